//! `rulesmith check` beside VS Code's JSON service.

use std::{
    fs,
    path::Path,
    process::{Command, Stdio},
};

use crate::{RULESMITH, SCRATCH, Sample, Samples, fifth_edition, growth, median, medians, row, timed};

const PEER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/peer");

pub fn check(Samples { whole, tenth }: &Samples) {
    let schema = Command::new(RULESMITH).arg("schema").arg(&whole.folder).output().unwrap().stdout;
    let peer = peer_command(&schema, whole).map(|mut peer| move || process_time(&mut peer));
    compare("`rulesmith check`, beside the peer with our schema and its start-up", whole, peer, 5.0);
    let (own, small) = medians(9, || check_time(whole), || check_time(tenth));
    growth("`rulesmith check`", own, small, "ms");

    let (folder, what) = (Path::new(SCRATCH).join("5e"), "`rulesmith check` on 22,000 real 5e items");
    let Ok(bytes) = fifth_edition::write_filled(&folder) else {
        return println!("| {what} | needs the test data | 6 times as fast | |");
    };
    let real = Sample { folder, items: fifth_edition::ITEMS, bytes };
    let time_inside = |peer: &mut Command| String::from_utf8(peer.output().unwrap().stdout).unwrap().parse().unwrap();
    let peer = peer_command(br#"{"type": "object"}"#, &real).map(|mut peer| move || time_inside(&mut peer));
    compare(&format!("{what}, beside the peer with a minimal schema and no start-up"), &real, peer, 6.0);
}

fn compare(what: &str, sample: &Sample, peer_time: Option<impl FnMut() -> f64>, times: f64) {
    let target = format!("{times} times as fast");
    let Some(peer_time) = peer_time else {
        let own = median(9, || check_time(sample));
        return println!("| {what} | {own:.0} ms | {target} | `benches/run` times the peer |");
    };
    let (own, peer) = medians(9, warmed(|| check_time(sample)), warmed(peer_time));
    let measured = format!("{own:.0} ms; the peer takes {peer:.0} ms, {:.1} times as long", peer / own);
    row(what, measured, &target, peer >= times * own);
}

/// Gives the time of the second of two runs. A virtual machine's host may take back memory that lies idle while the
/// other side runs, and the first run pays for getting it again.
fn warmed(mut run: impl FnMut() -> f64) -> impl FnMut() -> f64 {
    move || {
        run();
        run()
    }
}

fn check_time(sample: &Sample) -> f64 {
    process_time(Command::new(RULESMITH).arg("check").arg(&sample.folder))
}

fn process_time(command: &mut Command) -> f64 {
    timed(|| assert!(command.stdout(Stdio::null()).status().unwrap().success(), "{command:?} failed"))
}

/// `None` if the peer is not installed.
fn peer_command(schema: &[u8], sample: &Sample) -> Option<Command> {
    let schema_path = Path::new(SCRATCH).join("schema.json");
    fs::write(&schema_path, schema).unwrap();
    let mut command = Command::new("node");
    command.arg(Path::new(PEER).join("validate.cjs")).arg(schema_path).args(sample.files());
    Path::new(PEER).join("node_modules").exists().then_some(command)
}
