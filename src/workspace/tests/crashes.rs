use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

use super::*;
use crate::{document::Syntax, ruleset::MARINARA, shape::Schema};

/// Names the folder for a test that is being run as another test's victim.
const VICTIM: &str = "RULESMITH_TEST_VICTIM";

/// Runs one test of this module in a process of its own, until it prints "ready".
fn victim(test: &str, scratch: &Scratch) -> Child {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args([&format!("crashes::{test}"), "--nocapture"]).env(VICTIM, scratch.path("")).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    assert!(BufReader::new(child.stdout.as_mut().unwrap()).lines().any(|line| line.unwrap().ends_with("ready")));
    child
}

fn kill(mut child: Child) {
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn two_hundred_kills_in_mid_save_damage_nothing() {
    let long = |letter: &str| letter.repeat(100_000);
    if let Some(folder) = std::env::var_os(VICTIM) {
        let store = Store::load(folder.as_ref()).unwrap();
        let mut workspace = Workspace::untitled(store.document.clone(), &Unchecked);
        workspace.settle(store.document.clone(), store);
        for (round, letter) in ["a", "b"].into_iter().cycle().enumerate() {
            set(&mut workspace, CATALOG, "$comment", long(letter));
            set(&mut workspace, "ruleset.json", "name", letter);
            let job = workspace.begin_save(None).unwrap();
            if round == 0 {
                println!("ready");
            }
            workspace.finish_save(job.run().unwrap());
        }
    }
    let (scratch, mut random) = (Scratch::folder(), fastrand::Rng::with_seed(5));
    // A victim is killed at some time within its first two saves, however slow this machine is.
    let (mut workspace, mut one_save) = (scratch.open(), Duration::from_millis(2));
    let whole = ["a", "b"].map(|letter| {
        set(&mut workspace, CATALOG, "$comment", long(letter));
        set(&mut workspace, "ruleset.json", "name", letter);
        let start = Instant::now();
        workspace.save().unwrap();
        one_save = one_save.max(start.elapsed());
        [scratch.read(CATALOG), scratch.read("ruleset.json")]
    });
    for _ in 0..200 {
        let child = victim("two_hundred_kills", &scratch);
        std::thread::sleep(one_save.mul_f64(2.0 * random.f64()));
        kill(child);
        assert!([CATALOG, "ruleset.json"].iter().all(|name| whole.as_flattened().contains(&scratch.read(name))));
    }
    // What a killed save leaves behind shows that some kills did come in the middle of one.
    assert!(fs::read_dir(scratch.path("catalogs")).unwrap().count() > 1);
}

/// Spares each victim the time that checking takes.
struct Unchecked;

impl Schema for Unchecked {
    fn shape(&self, _: &Document, _: &Text) -> Option<&'static crate::shape::Shape> {
        None
    }
}

impl Format for Unchecked {
    fn id(&self) -> &'static str {
        "unchecked"
    }

    fn name(&self) -> &'static str {
        self.id()
    }

    fn checker(&self) -> Box<dyn crate::shape::Checker> {
        Box::new(Self)
    }

    fn codes(&self) -> Vec<&'static crate::shape::Code> {
        Vec::new()
    }
}

impl crate::shape::Checker for Unchecked {
    fn check(&mut self, _: &Document) -> crate::shape::Report {
        crate::shape::Report::default()
    }
}

#[test]
fn work_is_offered_after_a_kill_and_merges_with_what_the_disk_gained() {
    if let Some(folder) = std::env::var_os(VICTIM).map(PathBuf::from) {
        let (mut workspace, recovery) = (Workspace::open(&folder).unwrap(), Recovery::new(&folder.join("recovery")));
        for label in ["C", "Co", "Cord"] {
            set(&mut workspace, CATALOG, "entries/0/label", label);
            recovery.keep(Some(&workspace));
        }
        std::thread::sleep(Duration::from_secs(2));
        println!("ready");
        std::thread::sleep(Duration::from_secs(60));
    }
    let scratch = Scratch::folder();
    let (child, recovery) = (victim("work_is_offered", &scratch), Recovery::new(&scratch.path("recovery")));
    assert!(recovery.orphans().is_empty(), "the work of a running window was offered");
    kill(child);
    scratch.replace("ruleset.json", "\"Trial\"", "\"Since\"");
    let orphan = recovery.orphans().pop().unwrap();
    let mut workspace = orphan.open().unwrap();
    recovery.adopt(orphan, &workspace);
    sync(&mut workspace);
    workspace.save().unwrap();
    assert!(scratch.read(CATALOG).contains("Cord") && scratch.read("ruleset.json").contains("Since"));
    recovery.keep(Some(&workspace));
    drop(recovery);
    assert_eq!(fs::read_dir(scratch.path("recovery")).unwrap().count(), 0);
}

#[test]
fn two_untitled_documents_each_survive_a_panic() {
    let folder = tempfile::tempdir().unwrap();
    std::thread::scope(|scope| {
        let windows = ["One", "Two"].map(|name| {
            let recovery = Recovery::new(folder.path());
            scope.spawn(move || {
                let mut workspace = Workspace::untitled(STARTERS[0].document("Trial"), &MARINARA);
                let main = workspace.editor.document().main().name().clone();
                for name in ["Draft", name] {
                    set(&mut workspace, &main, "name", name);
                    recovery.keep(Some(&workspace));
                }
                std::panic::resume_unwind(Box::new(()))
            })
        });
        windows.into_iter().for_each(|window| assert!(window.join().is_err()));
    });
    let name = |orphan: &Orphan| orphan.open().unwrap().editor.document().main().root().get("name").raw().into_owned();
    // A process that another test is starting holds a copy of each lock for a moment.
    let all = (0..100).find_map(|_| {
        std::thread::sleep(Duration::from_millis(20));
        Some(Recovery::new(folder.path()).orphans()).filter(|orphans| orphans.len() == 2)
    });
    let mut names: Vec<String> = all.unwrap().iter().map(name).collect();
    names.sort();
    assert_eq!(names, ["\"One\"", "\"Two\""]);
}

#[test]
fn a_copy_in_format_1_opens() {
    let scratch = Scratch::single();
    let index = r#"{"version": 1, "title": "Untitled", "format": "marinara", "place": null,
        "saved": [{"name": "ruleset.json", "dialect": null, "file": 0}],
        "edited": [{"name": "ruleset.json", "dialect": null, "file": 1}, {"name": "locales/de.json", "dialect": "Json", "file": 0}]}"#;
    for (name, text) in [("index.json", index), ("0.txt", "{}"), ("1.txt", "{\"name\": 1}")] {
        scratch.write(&format!("recovery/window-a/{name}"), text);
    }
    let workspace = Recovery::new(&scratch.path("recovery")).orphans()[0].open().unwrap();
    let texts: Vec<_> = workspace.editor.document().texts().map(|text| (text.source(), text.syntax())).collect();
    assert_eq!(texts, [("{\"name\": 1}".to_owned(), crate::ruleset::model::SYNTAX), ("{}".to_owned(), Syntax::JSON)]);
}
