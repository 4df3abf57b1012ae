//! Opening small texts as the product does, and holding each code to a case that fires it and one that does not.

use std::path::Path;

use super::{
    Contents, Game, Section, Setup, Thing,
    preview::{Answers, Block},
};
use crate::{
    document::Change,
    shape::{Editor, Problem},
    workspace::Workspace,
};

/// Writes files to a new folder and opens one of them, or with `""` the folder.
pub fn open(files: &[(&str, &str)], path: &str) -> Editor {
    let folder = tempfile::tempdir().unwrap();
    for (name, source) in files {
        let file = folder.path().join(name);
        std::fs::create_dir_all(file.parent().unwrap()).unwrap();
        std::fs::write(file, source).unwrap();
    }
    Workspace::open(&folder.path().join(path)).unwrap().editor
}

pub fn corpus(path: &str) -> Workspace {
    Workspace::open(&Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/corpus")).join(path)).unwrap()
}

pub fn game(editor: &Editor) -> &'static dyn Game {
    super::of(editor.format()).unwrap()
}

pub fn codes(editor: &Editor) -> Vec<&'static str> {
    editor.report().problems().iter().map(|problem| problem.code.id).collect()
}

/// Expects the code, and no error or warning of another. Each of its fixes must remove it and add no error.
#[track_caller]
pub fn check_fires(mut editor: Editor, code: &str, case: &str) {
    let report = editor.report().clone();
    let (own, others): (Vec<&Problem>, Vec<_>) =
        report.problems().iter().map(|p| &**p).partition(|p| p.code.id == code);
    let is_loud = |problem: &&Problem| problem.severity() != crate::shape::Severity::Note;
    assert!(!own.is_empty() && !others.iter().any(is_loud), "{code} in {case}: {:#?}", report.problems());
    for fix in own.iter().flat_map(|problem| &problem.fixes) {
        editor.apply(&fix.label, &fix.changes).unwrap();
        let left = codes(&editor).into_iter().filter(|id| *id == code).count();
        assert!(left < own.len() && editor.report().tally().errors <= report.tally().errors, "{} in {case}", fix.label);
        editor.undo();
    }
}

/// For each code, a text in which it fires and a near twin in which it does not.
#[track_caller]
pub fn check_cases(open: impl Fn(&str) -> Editor, cases: &[(&str, &str, &str)]) {
    for (code, fires, quiet) in cases {
        check_fires(open(fires), code, fires);
        let quiet = open(quiet);
        let tally = quiet.report().tally();
        assert!(
            !codes(&quiet).contains(code) && tally.errors + tally.warnings == 0,
            "{code}: {:#?}",
            quiet.report().problems()
        );
    }
}

/// Fails if one of the codes has no case.
#[track_caller]
pub fn check_covered(codes: &[&crate::shape::Code], cases: &[&[(&str, &str, &str)]]) {
    let missing = codes.iter().map(|code| code.id).filter(|id| !cases.concat().iter().any(|case| case.0 == *id));
    assert_eq!(missing.collect::<Vec<_>>(), [""; 0]);
}

/// The main text after setting one value in it.
pub fn after_set(editor: &mut Editor, pointer: &str, value: impl Into<serde_json::Value>) -> String {
    editor.apply("Set", &[Change::set(editor.document().main().address(pointer), value)]).unwrap();
    editor.document().main().source()
}

/// All that the window lists.
pub fn things(editor: &Editor) -> Vec<Thing> {
    let members = |map: Thing| {
        editor.document().node(&map.address).members().map(|(key, node)| Thing::new(key, "", node.address()))
    };
    let things = |section: Section| match section.contents {
        Contents::Single(thing) => vec![thing],
        Contents::Keyed { maps, .. } => maps.into_iter().flat_map(members).collect(),
        Contents::Apart { things, .. } => things,
    };
    game(editor).sections(editor.document()).into_iter().flat_map(things).collect()
}

/// The preview of the thing with this label, a line for each note and each row.
pub fn previewed(editor: &Editor, setup: &Setup, label: &str, answers: &[(&str, f64)]) -> Vec<String> {
    let (game, document) = (game(editor), editor.document());
    let thing = things(editor).into_iter().find(|thing| thing.label == label);
    let answers: Answers = answers.iter().map(|(key, value)| ((*key).to_owned(), *value)).collect();
    let lines = |block| match block {
        Block::Heading(text) | Block::Note(text) => vec![text],
        Block::Table(table) => table.rows.iter().map(|row| row.join(" | ")).collect(),
        Block::Lines(lines) => lines.into_iter().map(|line| line.into_iter().map(|span| span.text).collect()).collect(),
        Block::Chart(_) | Block::Input(_) => Vec::new(),
    };
    game.previewed(document, setup, &thing.unwrap(), &answers).into_iter().flat_map(lines).collect()
}

#[track_caller]
pub fn check_shows(lines: &[String], expected: &[&str]) {
    for line in expected {
        assert!(lines.iter().any(|shown| shown.starts_with(line)), "no {line:?} in {lines:#?}");
    }
}

#[track_caller]
pub fn check_near(found: f64, expected: f64, within: f64) {
    assert!((found - expected).abs() <= within, "{found} is not {expected}");
}
