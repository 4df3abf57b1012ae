use std::{sync::mpsc, time::Duration};

use super::*;
use crate::document::Side;

#[test]
fn a_save_never_overwrites_what_it_has_not_seen() {
    let scratch = Scratch::folder();
    let mut workspace = scratch.open();
    set(&mut workspace, CATALOG, "entries/0/summary", "Mine");
    scratch.replace(CATALOG, "Rope", "Cord");
    assert!(matches!(workspace.save(), Err(FileError::ChangedOnDisk(_))));
    assert_eq!(sync(&mut workspace), Intake::Merged);
    workspace.save().unwrap();
    assert!(scratch.read(CATALOG).contains("Cord") && scratch.read(CATALOG).contains("Mine"));
    assert_eq!(sync(&mut workspace), Intake::Nothing);
}

#[test]
fn a_change_from_disk_is_one_undo_step() {
    let scratch = Scratch::folder();
    let mut workspace = scratch.open();
    scratch.replace(CATALOG, "Rope", "Cord");
    scratch.replace("ruleset.json", "Trial", "Other");
    assert_eq!((sync(&mut workspace), workspace.is_modified()), (Intake::Merged, false));
    workspace.editor.undo();
    assert_eq!(
        (value(&workspace, CATALOG, "entries/0/label"), value(&workspace, "ruleset.json", "name")),
        ("Rope".into(), "Trial".into())
    );
    assert!(workspace.is_modified());
}

#[test]
fn a_conflict_changes_nothing_until_it_is_settled() {
    let scratch = Scratch::single();
    let mut workspace = scratch.open();
    set(&mut workspace, "ruleset.json", "name", "Mine");
    scratch.replace("ruleset.json", "\"Trial\"", "\"Theirs\"");
    scratch.replace("ruleset.json", "Rope", "Cord");
    assert!(matches!(sync(&mut workspace), Intake::Conflicts(conflicts) if conflicts.len() == 1));
    assert!(matches!(workspace.save(), Err(FileError::ChangedOnDisk(_))));
    workspace.take_in(&workspace.store().unwrap().reread().unwrap(), |_| Some(Side::Ours)).unwrap();
    workspace.save().unwrap();
    assert!(scratch.read("ruleset.json").contains("Mine") && scratch.read("ruleset.json").contains("Cord"));
}

#[test]
fn deleted_files_are_kept_and_saved_again() {
    for deleted in [&[CATALOG][..], &["ruleset.json", CATALOG]] {
        let scratch = Scratch::folder();
        let (mut workspace, before) = (scratch.open(), scratch.read(CATALOG));
        deleted.iter().for_each(|name| fs::remove_file(scratch.path(name)).unwrap());
        assert_eq!((sync(&mut workspace), workspace.is_modified()), (Intake::Nothing, true));
        workspace.save().unwrap();
        assert_eq!((scratch.read(CATALOG), codes(&scratch.open()), workspace.is_modified()), (before, vec![], false));
    }
}

#[test]
fn the_watcher_follows_every_way_of_changing_a_file() {
    let (scratch, inline) = (Scratch::folder(), Scratch::single().read("ruleset.json"));
    let (mut workspace, (notify, notices)) = (scratch.open(), mpsc::channel());
    let _watcher = Watcher::new(workspace.store().unwrap(), move || notify.send(()).unwrap_or(()));
    let mut expect = |label: Option<&str>| loop {
        notices.recv_timeout(Duration::from_secs(20)).expect("the watcher stayed silent");
        workspace.take_in(&workspace.store().unwrap().reread_patiently().unwrap(), |_| None).unwrap();
        let shown =
            crate::ruleset::Ruleset::new(workspace.editor.document()).item("goods/rope").map(|item| item.label());
        if shown.filter(|_| !workspace.is_modified()) == label {
            break;
        }
    };
    let catalog = |label| Scratch::folder().read(CATALOG).replace("Rope", label);
    scratch.write(CATALOG, catalog("In place"));
    expect(Some("In place"));
    scratch.write("new.tmp", catalog("Renamed"));
    fs::rename(scratch.path("new.tmp"), scratch.path(CATALOG)).unwrap();
    expect(Some("Renamed"));
    scratch.write(CATALOG, &catalog("Half")[..30]);
    expect(None);
    scratch.write(CATALOG, catalog("Whole"));
    expect(Some("Whole"));
    fs::remove_dir_all(scratch.path("catalogs")).unwrap();
    expect(None);
    scratch.write(CATALOG, catalog("Back"));
    expect(Some("Back"));
    // Another branch, on which the catalog is inline.
    fs::remove_dir_all(scratch.path("catalogs")).unwrap();
    scratch.write("ruleset.json", inline.replace("Rope", "Branch"));
    expect(Some("Branch"));
    assert_eq!(workspace.editor.document().texts().len(), 1);
}

#[test]
fn the_watcher_ignores_reads_and_other_files() {
    let (scratch, (notify, notices)) = (Scratch::folder(), mpsc::channel());
    let _watcher = Watcher::new(scratch.open().store().unwrap(), move || notify.send(()).unwrap_or(()));
    scratch.open();
    scratch.write("notes.txt", "unrelated");
    assert!(notices.recv_timeout(Duration::from_millis(700)).is_err());
}
