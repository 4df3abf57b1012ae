//! Files that released versions stored. They must open whole in every later one, so they are never edited.

use super::*;

/// A copy of the files of one format version, since opening them may write beside them.
fn stored(files: &[&str]) -> Scratch {
    let (scratch, source) = (Scratch::single(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/format-1"));
    for file in files {
        scratch.write(file, fs::read(source.join(file)).unwrap());
    }
    scratch
}

#[test]
fn settings_of_format_1_open_and_are_saved_whole() {
    let scratch = stored(&["settings.json"]);
    let json = || serde_json::from_str::<serde_json::Value>(&scratch.read("settings.json")).unwrap();
    let (mut settings, mut expected) = (Settings::load(&scratch.path("")), json());
    assert_eq!((settings.theme, settings.window_size), (Theme::Light, Some([1366.0, 775.0])));
    let mut saved = settings.rulesets["tidewrack"]["testCharacter"].clone();
    assert_eq!(saved.as_object_mut().unwrap().shift_remove("version"), Some(1.into()));
    let character: crate::ruleset::preview::playtest::TestCharacter = serde_json::from_value(saved.clone()).unwrap();
    assert_eq!(serde_json::to_value(character).unwrap(), saved);
    settings.theme = Theme::Dark;
    settings.save().unwrap();
    expected["theme"] = "dark".into();
    assert_eq!(json(), expected);
}

#[test]
fn a_recovery_copy_of_format_1_opens_with_its_edits() {
    let files = ["recovery/window/index.json", "recovery/window/0.txt", "recovery/window/2.txt"];
    let scratch = stored(&files);
    let orphans = Recovery::new(&scratch.path("recovery")).orphans();
    let mut workspace = orphans[0].open().unwrap();
    assert_eq!(
        (orphans[0].title(), workspace.editor.document().main().source()),
        ("Tidewrack", scratch.read(files[2]))
    );
    workspace.editor.undo();
    assert_eq!(workspace.editor.document().main().source(), scratch.read(files[1]));
}
