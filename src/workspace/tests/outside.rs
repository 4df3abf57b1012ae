use std::{sync::mpsc, time::Duration};

use super::*;
use crate::{
    document::Side,
    ruleset::{edit::catalog_files, model::Ruleset},
};

#[test]
fn a_save_never_overwrites_what_it_has_not_seen() {
    let scratch = Scratch::folder();
    let mut workspace = scratch.open();
    set(&mut workspace, CATALOG, "entries/0/summary", "Mine");
    scratch.replace(CATALOG, "Rope", "Cord");
    assert!(matches!(workspace.save(), Err(FileError::ChangedOnDisk(_))));
    assert_eq!(sync(&mut workspace), MergeOutcome::Merged);
    workspace.save().unwrap();
    assert!(scratch.read(CATALOG).contains("Cord") && scratch.read(CATALOG).contains("Mine"));
    assert_eq!(sync(&mut workspace), MergeOutcome::Nothing);
}

#[test]
fn a_change_from_disk_is_one_undo_step() {
    let scratch = Scratch::folder();
    let mut workspace = scratch.open();
    scratch.replace(CATALOG, "Rope", "Cord");
    scratch.replace("ruleset.json", "Trial", "Other");
    assert_eq!((sync(&mut workspace), workspace.is_modified()), (MergeOutcome::Merged, false));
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
    assert!(matches!(sync(&mut workspace), MergeOutcome::Conflicts(conflicts) if conflicts.len() == 1));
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
        assert_eq!((sync(&mut workspace), workspace.is_modified()), (MergeOutcome::Nothing, true));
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
        let shown = crate::ruleset::model::Ruleset::new(workspace.editor.document())
            .item("goods/rope")
            .map(|item| item.label());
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

#[test]
fn a_catalog_changed_while_the_ruleset_is_deleted_is_not_overwritten() {
    let scratch = Scratch::folder();
    let mut workspace = scratch.open();
    set(&mut workspace, CATALOG, "entries/0/summary", "Mine");
    fs::remove_file(scratch.path("ruleset.json")).unwrap();
    sync(&mut workspace);
    scratch.replace(CATALOG, "Rope", "Cord");
    assert!(matches!(workspace.save(), Err(FileError::ChangedOnDisk(_))));
    assert_eq!(sync(&mut workspace), MergeOutcome::Merged);
    workspace.save().unwrap();
    assert!(scratch.read(CATALOG).contains("Cord") && scratch.read(CATALOG).contains("Mine"));
    assert_eq!(codes(&scratch.open()), [""; 0]);
}

/// The summary of the rope, and the catalog files, as the next person to open the folder finds them.
fn on_disk(scratch: &Scratch) -> (serde_json::Value, Vec<String>) {
    let workspace = scratch.open();
    assert_eq!(codes(&workspace), [""; 0]);
    let rope = Ruleset::new(workspace.editor.document()).items().next();
    let files = fs::read_dir(scratch.path("catalogs")).unwrap();
    let mut files: Vec<String> = files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    files.sort();
    (rope.map(|rope| rope.entry.get("summary").to_value()).into(), files)
}

#[test]
fn an_edit_follows_a_catalog_that_the_other_side_renamed() {
    for we_rename in [false, true] {
        let scratch = Scratch::folder();
        let (mut renamer, mut editor) = (scratch.open(), scratch.open());
        rename_catalog(&mut renamer, "wares");
        set(&mut editor, CATALOG, "entries/0/summary", "Edited");
        let (mut ours, mut theirs) = if we_rename { (renamer, editor) } else { (editor, renamer) };
        theirs.save().unwrap();
        assert_eq!(sync(&mut ours), MergeOutcome::Merged);
        ours.save().unwrap();
        assert_eq!(on_disk(&scratch), ("Edited".into(), vec!["wares.json".to_owned()]));
    }
}

#[test]
fn keeping_an_edit_to_a_catalog_that_the_other_side_removed_keeps_the_catalog() {
    for (moves_inline, side) in [(false, Side::Ours), (true, Side::Ours), (false, Side::Theirs), (true, Side::Theirs)] {
        let scratch = Scratch::folder();
        let (mut remover, mut editor) = (scratch.open(), scratch.open());
        let catalog = Ruleset::new(remover.editor.document()).catalog("goods").unwrap();
        let deletion = vec![Change::Remove(catalog.header.address()), Change::Delete(CATALOG.into())];
        let changes = if moves_inline { catalog_files::move_inline(catalog).unwrap() } else { deletion };
        remover.editor.apply("", &changes).unwrap();
        set(&mut editor, CATALOG, "entries/0/summary", "Edited");
        let (mut ours, mut theirs) = if side == Side::Ours { (editor, remover) } else { (remover, editor) };
        theirs.save().unwrap();
        assert!(matches!(sync(&mut ours), MergeOutcome::Conflicts(_)));
        ours.take_in(&ours.store().unwrap().reread().unwrap(), |_| Some(side)).unwrap();
        ours.save().unwrap();
        assert_eq!(on_disk(&scratch), ("Edited".into(), vec!["goods.json".to_owned()]));
    }
}

#[test]
fn a_saved_catalog_file_that_nothing_names_is_a_warning() {
    let scratch = Scratch::folder();
    let (mut ours, mut theirs) = (scratch.open(), scratch.open());
    rename_catalog(&mut ours, "mine");
    rename_catalog(&mut theirs, "wares");
    theirs.save().unwrap();
    ours.take_in(&ours.store().unwrap().reread().unwrap(), |_| Some(Side::Theirs)).unwrap();
    ours.save().unwrap();
    let mut problems = ours.editor.report().problems().iter();
    assert!(problems.any(|it| it.code.id == "catalog-file-unnamed" && it.message.contains("catalogs/mine.json")));
}
