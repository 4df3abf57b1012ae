//! Measures the core on the largest ruleset that the Engine takes, and prints each figure beside its target.
//!
//! `benches/run` also installs the peer. Arguments pick rows by name: `cargo bench --features bench -- keystroke`.

mod balance;
mod fifth_edition;
mod generate;
mod peer;
#[cfg(feature = "gui")]
mod stalls;
#[cfg(feature = "gui")]
mod window;

use std::{
    env, fs,
    hint::black_box,
    path::{Path, PathBuf},
    process::{Command, ExitCode},
    time::Instant,
};

use generate::{Plan, reference};
use rulesmith::bench::{Card, Change, GmEntry, Ruleset, Run, Thing, Workspace, World, id_kinds, rename};
use serde_json::Value;

/// As in `src/main.rs`.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const RULESMITH: &str = env!("CARGO_BIN_EXE_rulesmith");
const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");
/// Set in a copy of this program that does one job and then says how much memory it took.
const CHILD: &str = "RULESMITH_BENCH_CHILD";
const MB: f64 = (1 << 20) as f64;

struct Sample {
    folder: PathBuf,
    items: usize,
    bytes: usize,
}

impl Sample {
    fn new(name: &str, plan: Plan) -> Self {
        let folder = Path::new(SCRATCH).join(name);
        let sample = Self { bytes: plan.write(&folder).unwrap(), items: plan.items, folder };
        let report = sample.open().editor.report().clone();
        assert_eq!(report.tally().errors, 0, "{:#?}", &report.problems()[..1]);
        sample
    }

    fn open(&self) -> Workspace {
        Workspace::open(&self.folder).unwrap()
    }

    fn files(&self) -> Vec<PathBuf> {
        let catalogs = fs::read_dir(self.folder.join("catalogs")).unwrap().map(|file| file.unwrap().path());
        catalogs.chain([self.folder.join("ruleset.json")]).collect()
    }
}

type Measure = fn(&Samples);

struct Samples {
    whole: Sample,
    tenth: Sample,
}

fn main() -> ExitCode {
    match env::var(CHILD).as_deref() {
        Ok("check") => {
            let status = rulesmith::run();
            eprint!("{}", own_memory("VmHWM"));
            return status;
        }
        #[cfg(feature = "gui")]
        Ok("start") => rulesmith::bench::exit_once_usable(env::args_os().nth(1).map(PathBuf::from)),
        Ok(folder) => {
            eprint!("{}", undo_growth(Path::new(folder)));
            return ExitCode::SUCCESS;
        }
        Err(_) => {}
    }
    let samples =
        Samples { whole: Sample::new("whole", Plan::of(24_000)), tenth: Sample::new("tenth", Plan::of(2400)) };
    let Sample { folder, items, bytes } = &samples.whole;
    println!("{items} items, {:.1} MB, in {}\n", *bytes as f64 / MB, folder.display());
    println!("| What | Measured | Target | Met |\n|---|---|---|---|");
    let wanted: Vec<String> = env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let rows: &[(&str, Measure)] = &[
        ("check", peer::check),
        ("open", open),
        ("keystroke", keystroke),
        #[cfg(feature = "gui")]
        ("typing", window::typing),
        ("rename", rename_category),
        #[cfg(feature = "gui")]
        ("renaming", window::renaming),
        #[cfg(feature = "gui")]
        ("frames", window::frames),
        #[cfg(feature = "gui")]
        ("search", window::search),
        #[cfg(feature = "gui")]
        ("start", window::start),
        #[cfg(feature = "gui")]
        ("stalls", stalls::stalls),
        ("balance", balance::table),
        ("memory", memory),
        ("declarations", declarations),
    ];
    for (_, measure) in rows.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|word| word == name)) {
        measure(&samples);
    }
    ExitCode::SUCCESS
}

fn row(what: &str, measured: String, target: &str, is_met: bool) {
    println!("| {what} | {measured} | {target} | {} |", if is_met { "yes" } else { "**no**" });
}

fn growth(what: &str, whole: f64, tenth: f64, unit: &str) {
    let measured = format!("{:.1} times ({tenth:.0} {unit} for the tenth)", whole / tenth);
    row(&format!("{what}, from the tenth to the whole"), measured, "12 times", whole <= 12.0 * tenth);
}

/// Milliseconds, without the time that dropping the result takes.
fn timed<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    let _result = black_box(work());
    start.elapsed().as_secs_f64() * 1000.0
}

fn percentile(mut times: Vec<f64>, percent: usize) -> f64 {
    times.sort_by(f64::total_cmp);
    times[(times.len() * percent).div_ceil(100) - 1]
}

fn median(runs: usize, mut once: impl FnMut() -> f64) -> f64 {
    percentile((0..runs).map(|_| once()).collect(), 50)
}

/// The median of each. They take turns, so that both meet the same changes in the machine's speed.
fn medians(runs: usize, mut one: impl FnMut() -> f64, mut other: impl FnMut() -> f64) -> (f64, f64) {
    let (ones, others) = (0..runs).map(|_| (one(), other())).unzip();
    (percentile(ones, 50), percentile(others, 50))
}

fn open(Samples { whole, tenth }: &Samples) {
    let texts: Vec<Vec<u8>> = whole.files().iter().map(|file| fs::read(file).unwrap()).collect();
    let parse = || texts.iter().map(|text| serde_json::from_slice(text).unwrap()).collect::<Vec<Value>>();
    let baseline = median(9, || timed(parse));
    let [own, small] = [whole, tenth].map(|sample| median(9, || timed(|| sample.open())));
    let measured = format!("{own:.0} ms; serde_json takes {baseline:.0} ms, so {:.2} times", own / baseline);
    row("Opening: read, parse, check, index", measured, "2 times serde_json", own <= 2.0 * baseline);
    growth("Opening", own, small, "ms");
}

/// What the window does for one key typed into an item: the edit, the badges and the previews.
fn type_into(workspace: &mut Workspace, item: usize, path: &str, value: Value, run: Option<Run>) -> f64 {
    let entry = Ruleset::new(workspace.editor.document()).item(&reference(item)).unwrap().entry.address();
    timed(|| {
        workspace.editor.apply_in(run, "Type", &[Change::Set(entry.join(path), value)]).unwrap();
        let (document, report) = (workspace.editor.document(), workspace.editor.report());
        let ruleset = Ruleset::new(document);
        let (world, item) = (World::plain(ruleset), ruleset.item_at(&entry).unwrap());
        let badges = (report.tally(), report.under(&entry).len(), workspace.is_modified());
        (badges, GmEntry::new(&world, item).to_string(), Card::new(&world, item).to_string())
    })
}

/// The 99th percentile over runs of ten keys each, in fields and items all over the ruleset.
fn keystroke_time(sample: &Sample) -> f64 {
    let (mut workspace, mut random) = (sample.open(), fastrand::Rng::with_seed(1));
    let mut times = Vec::new();
    for run in 0..300 {
        let item = random.usize(..sample.items);
        for key in 1..=10 {
            let (path, value): (_, Value) = match run % 4 {
                0 => ("label", format!("Run {run} {}", "x".repeat(key)).into()),
                1 => ("summary", "y".repeat(key).into()),
                2 => ("item/cost/amount", key.pow(3).into()),
                _ => ("item/stats/weight", (key * 15).into()),
            };
            times.push(type_into(&mut workspace, item, path, value, Some(Run(run))));
        }
    }
    percentile(times, 99)
}

fn keystroke(samples: &Samples) {
    let [own, small] = [&samples.whole, &Sample::new("small", Plan::of(25))].map(keystroke_time);
    let measured = format!("{own:.2} ms; {small:.2} ms with 25 items");
    let is_met = own <= 4.0 && (own < 1.0 || own <= 2.0 * small);
    row("A keystroke in an item, 99th percentile", measured, "4 ms, and under 1 ms or 2 times the small", is_met);
}

/// Edits outside the items, for which there is no target.
fn declarations(samples: &Samples) {
    let mut workspace = samples.whole.open();
    type Nth = fn(usize) -> Value;
    let edits: [(&str, &str, Nth); 3] = [
        ("A keystroke in a seller's label", "items/market/sellers/0/label", |n| "x".repeat(n).into()),
        ("Picking an item's rarity", "", |n| ["common", "rare"][n % 2].into()),
        ("Changing a stat's limit, which checks every item again", "items/stats/0/max", |n| (100 + n).into()),
    ];
    for (what, path, value) in edits {
        let document = workspace.editor.document();
        let rarity = Ruleset::new(document).items().next().unwrap().data.get("rarity").address();
        let address = if path.is_empty() { rarity } else { document.main().address(path) };
        let edit = |n| timed(|| workspace.editor.apply("Edit", &[Change::Set(address.clone(), value(n))]).unwrap());
        println!("| {what} | {:.1} ms | none | |", percentile((1..=15).map(edit).collect(), 50));
    }
}

fn rename_category(_: &Samples) {
    let sample = Sample::new("one-category", Plan { one_category: true, ..Plan::of(24_000) });
    let own = median(5, || {
        let mut workspace = sample.open();
        timed(|| {
            let document = workspace.editor.document();
            let category = Thing::find(document, &id_kinds::CATEGORY, "weapon").unwrap();
            let renaming = rename(document, &category, "arms").unwrap();
            workspace.editor.apply("Rename", &renaming.changes).unwrap();
            assert!(renaming.uses > sample.items && workspace.editor.report().tally().errors == 0);
        })
    });
    row("Renaming a category that every item has, with the new check", format!("{own:.0} ms"), "300 ms", own <= 300.0);
}

/// A line of `/proc/self/status` in MB. Not a number on other systems than Linux.
fn own_memory(field: &str) -> f64 {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let line = status.lines().find(|line| line.starts_with(field));
    line.and_then(|line| line.split_whitespace().nth(1)?.parse().ok()).unwrap_or(f64::NAN) / 1024.0
}

fn undo_growth(folder: &Path) -> f64 {
    let mut workspace = Workspace::open(folder).unwrap();
    let before = own_memory("VmRSS");
    for step in 0..1000 {
        type_into(&mut workspace, step * 23, "summary", format!("Step {step}").into(), None);
    }
    own_memory("VmRSS") - before
}

fn memory(Samples { whole, tenth }: &Samples) {
    let in_child = |job: &Path, sample: &Sample| -> f64 {
        let output =
            Command::new(env::current_exe().unwrap()).env(CHILD, job).arg("check").arg(&sample.folder).output();
        String::from_utf8(output.unwrap().stderr).unwrap().parse().unwrap()
    };
    let [peak, small] = [whole, tenth].map(|sample| in_child(Path::new("check"), sample));
    let times = peak * MB / whole.bytes as f64;
    row("Peak memory of `check`", format!("{peak:.0} MB, {times:.1} times the files"), "8 times", times <= 8.0);
    growth("Peak memory", peak, small, "MB");
    let undo = in_child(&whole.folder, whole);
    row("Memory that 1,000 undo steps add", format!("{undo:.1} MB"), "50 MB", undo < 50.0);
}
