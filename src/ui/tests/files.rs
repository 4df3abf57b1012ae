//! Opening, saving, exporting, outside changes and recovery, on real files.

use std::time::Duration;

use egui::{Key, ViewportCommand, ViewportEvent, ViewportId};

use super::Driver;
use crate::{
    text::encoding::Encoding,
    ui::{editor::command::Command, shell::files},
    workspace::tests::Scratch,
};

const FILE: &str = "ruleset.json";

impl Driver {
    /// Opens a path through the dialog, and shows the items.
    fn opened(scratch: &Scratch, name: &str) -> Self {
        let mut driver = Self::start();
        driver.run(Command::Open).give_path(scratch, name).tab("Items");
        driver
    }

    pub fn give_path(&mut self, scratch: &Scratch, name: &str) -> &mut Self {
        self.fill("Type or paste a path", &format!("\"{}\"", scratch.path(name).display())).key(Key::Enter)
    }

    /// Lets the watcher do its work.
    #[track_caller]
    fn wait_for(&mut self, words: &str) -> &mut Self {
        for _ in 0..1000 {
            if self.settle().sees(words) {
                return self;
            }
            std::thread::sleep(Duration::from_millis(20));
        }
        panic!("the window never showed {words:?}");
    }
}

#[test]
fn text_in_a_focused_field_is_saved_and_the_file_becomes_recent() {
    let scratch = Scratch::single();
    let (before, mut driver) = (scratch.read(FILE), Driver::opened(&scratch, FILE));
    driver.fill("Id", "cord").run(Command::Save);
    assert_eq!(scratch.read(FILE), before.replace("\"rope\"", "\"cord\""));
    driver.run(Command::Close).select(FILE);
    assert_eq!(driver.text(), scratch.read(FILE));
}

#[test]
fn a_file_that_cannot_be_opened_leaves_the_open_one_alone() {
    let (scratch, mut driver) = (Scratch::single(), Driver::starter());
    scratch.write("other.json", "{\"a\": 1}");
    driver.run(Command::Open).give_path(&scratch, "other.json");
    assert!(driver.sees("not a Marinara ruleset") && driver.value("name") == "Test");
}

#[test]
fn unsaved_work_is_dropped_only_with_consent() {
    let scratch = Scratch::single();
    let mut driver = Driver::opened(&scratch, FILE);
    driver.fill("Name", "Cord").run(Command::New).click("Create").click("Cancel");
    assert!(driver.text().contains("Cord"));
    driver.run(Command::Close).click("Save changes");
    assert!(driver.app().session.is_none() && scratch.read(FILE).contains("Cord"));
    driver.select(FILE).fill("Name", "Twine").run(Command::Close).click("Don't save");
    assert!(driver.app().session.is_none() && !scratch.read(FILE).contains("Twine"));
}

#[test]
fn closing_the_window_asks_first_and_an_untitled_document_asks_where() {
    let (scratch, mut driver) = (Scratch::single(), Driver::example());
    driver.fill("Id", "half-typed");
    driver.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
    driver.harness.step();
    assert!(
        driver.harness.output().viewport_output[&ViewportId::ROOT].commands.contains(&ViewportCommand::CancelClose)
    );
    driver.settle().click("Save changes").give_path(&scratch, FILE);
    assert!(driver.sees("is there already") && !scratch.read(FILE).contains("half-typed"));
    driver.give_path(&scratch, "new");
    assert!(scratch.read("new.json").contains("half-typed") && driver.app().session.is_none());
}

#[test]
fn an_outside_change_shows_with_the_selection_kept_and_can_be_undone() {
    let scratch = Scratch::folder();
    let mut driver = Driver::opened(&scratch, "");
    let first = "[{\"id\": \"axe\", \"label\": \"Axe\", \"item\": {}},";
    scratch.write(
        "catalogs/goods.json",
        scratch.read("catalogs/goods.json").replacen('[', first, 1).replace("Rope", "Cord"),
    );
    driver.wait_for("Cord");
    let selected = driver.app().with_cx(|cx| cx.selected()).flatten().unwrap();
    assert_eq!(selected.to_string(), "catalogs/goods.json#/entries/1");
    assert!(!driver.workspace().is_modified() && driver.run(Command::Undo).sees("Rope"));
}

#[test]
fn a_conflict_is_settled_value_by_value_and_the_save_goes_on() {
    let scratch = Scratch::single();
    let mut driver = Driver::opened(&scratch, FILE);
    driver.fill("Name", "Mine");
    scratch.write(FILE, scratch.read(FILE).replace("Rope", "Theirs").replace("\"Trial\"", "\"Renamed\""));
    driver.wait_for("that you changed too").run(Command::Save);
    assert!(driver.sees("\"Theirs\"") && driver.sees("\"Mine\"") && !scratch.read(FILE).contains("Mine"));
    driver.click("Mine").click("Merge").wait_for("Saved");
    assert!(scratch.read(FILE).contains("Mine") && scratch.read(FILE).contains("Renamed"));
}

#[test]
fn a_failed_save_stays_in_view_until_one_succeeds() {
    let scratch = Scratch::single();
    let source = scratch.read(FILE).replace("Rope", "结实的麻绳，可以用来攀爬城墙");
    scratch.write(FILE, Encoding::Legacy(encoding_rs::GBK).encode(&source).unwrap());
    let mut driver = Driver::with(egui_kittest::Harness::builder().with_size([1400.0, 1400.0]).allow_missing_glyphs());
    driver.run(Command::Open).give_path(&scratch, FILE).fill("Name", "한").run(Command::Save);
    assert!(driver.sees("Not saved") && driver.sees("seems to be in GBK") && driver.sees("1 error"));
    driver.click("Convert and save");
    assert!(!driver.sees("Not saved") && !driver.sees("GBK") && scratch.read(FILE).contains("한"));
}

#[test]
fn export_shows_errors_then_writes_and_next_time_raises_the_version() {
    let scratch = Scratch::folder();
    scratch.replace(FILE, "\"version\": 1,", "\"version\": 1, \"weather\": true,");
    let mut driver = Driver::opened(&scratch, "");
    assert!(driver.run(Command::Export).click("Export to…").sees("Unknown key \"weather\""));
    let anyway = "Export anyway: the unknown keys may be newer than this editor";
    driver.click(anyway).click("Export to…").give_path(&scratch, "out.json");
    assert!(driver.sees("Import agents") && scratch.read("out.json").contains("marinara-ruleset"));
    driver
        .click("Done")
        .run(Command::Export)
        .click(anyway)
        .click("Single file")
        .click("Export to…")
        .give_path(&scratch, "two.json");
    assert!(scratch.read("two.json").contains("\"version\": 2") && scratch.read("two.json").contains("Rope"));
    assert_eq!(driver.value("version"), 2);
}

#[test]
fn a_catalog_moves_to_its_own_file_and_the_changes_are_listed() {
    let scratch = Scratch::single();
    let mut driver = Driver::opened(&scratch, FILE);
    driver.fill("Name", "Cord").run(Command::Changes);
    assert!(driver.sees("Catalogs › Goods › Entries › Cord › Name") && driver.sees("\"Rope\""));
    driver
        .key(Key::Escape)
        .run(Command::CatalogFiles)
        .click("Move to its own file: Goods")
        .click("Done")
        .run(Command::Save);
    assert!(scratch.read("catalogs/goods.json").contains("Cord") && !scratch.read(FILE).contains("Cord"));
}

#[test]
fn work_that_a_crash_left_is_offered_and_restored() {
    let scratch = Scratch::single();
    let mut crashed = Driver::starter();
    files::start_recovery(crashed.app(), &scratch.path("recovery"));
    crashed.tab("Overview").fill("Name", "Months of work");
    drop(crashed);
    let mut driver = Driver::start();
    // A process that another test is starting holds a copy of the lock for a moment.
    for _ in 0..100 {
        files::start_recovery(driver.app(), &scratch.path("recovery"));
        if driver.settle().sees("Unsaved work was found") {
            break;
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    assert_eq!(driver.click("Restore").value("name"), "Months of work");
    driver.run(Command::Quit).click("Don't save");
    drop(driver);
    assert_eq!(std::fs::read_dir(scratch.path("recovery")).unwrap().count(), 0);
}

#[test]
fn a_dropped_folder_opens() {
    #[derive(Debug)]
    struct Dropped(std::path::PathBuf);

    impl egui::DroppedFile for Dropped {
        fn path(&self) -> &std::path::Path {
            &self.0
        }

        fn bytes(&self) -> Result<Vec<u8>, String> {
            Err("a folder has no bytes".to_owned())
        }
    }
    let (scratch, mut driver) = (Scratch::folder(), Driver::start());
    driver.harness.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(scratch.path(""))));
    assert_eq!(driver.settle().document().texts().len(), 2);
}

#[test]
fn an_edit_made_during_a_save_stays_unsaved() {
    let scratch = Scratch::single();
    let mut driver = Driver::opened(&scratch, FILE);
    driver.fill("Name", "Cord").tasks.hold();
    assert!(driver.run(Command::Save).sees("saving…"));
    driver.fill("Name", "Twine").tasks.release();
    driver.wait_for("Saved");
    assert!(driver.text().contains("Twine") && scratch.read(FILE).contains("Cord"));
    assert!(driver.sees("unsaved changes"));
    driver.run(Command::Save);
    assert!(scratch.read(FILE).contains("Twine") && !driver.workspace().is_modified());
}

#[test]
fn a_reading_of_the_disk_is_dropped_with_its_document() {
    let scratch = Scratch::single();
    let workspace = scratch.open();
    scratch.replace(FILE, "Rope", "Theirs");
    let mut driver = Driver::start();
    driver.tasks.hold();
    // A document is read again as soon as its files are watched.
    driver = driver.showing(workspace);
    assert!(driver.sees("Rope") && driver.run(Command::Close).app().session.is_none());
    driver = driver.showing_starter();
    let before = driver.text();
    driver.tasks.release();
    assert!(!driver.settle().sees("Took in changes") && driver.text() == before);
}

/// Asks to import a spreadsheet, and holds the reading of it back.
fn reading_a_sheet(scratch: &Scratch) -> Driver {
    scratch.write("new.csv", "Name,Category\nOar,Gear\n");
    let mut driver = Driver::opened(scratch, FILE);
    driver.run(Command::ImportItems).fill("Type or paste a path", &scratch.path("new.csv").display().to_string());
    driver.tasks.hold();
    assert!(driver.click("Open").sees("Reading…"));
    driver
}

#[test]
fn editing_goes_on_while_a_spreadsheet_is_read() {
    let scratch = Scratch::single();
    let mut driver = reading_a_sheet(&scratch);
    driver.fill("Name", "Cord").tasks.release();
    assert!(driver.settle().sees("Import new.csv") && driver.text().contains("Cord"));
}

#[test]
fn a_spreadsheet_that_is_being_read_does_not_reach_the_next_document() {
    let scratch = Scratch::single();
    let mut driver = reading_a_sheet(&scratch);
    driver.run(Command::Close).run(Command::New).click("Create").tasks.release();
    assert!(!driver.settle().sees("Import new.csv") && driver.value("name") == "My ruleset");
}

#[test]
fn a_change_on_disk_to_a_large_file_is_taken_in() {
    let scratch = Scratch::single();
    let padding = format!("{{\"$comment\": \"{}\",", " ".repeat(4 << 20));
    scratch.write(FILE, scratch.read(FILE).replacen('{', &padding, 1));
    let workspace = scratch.open();
    scratch.replace(FILE, "Rope", "Theirs");
    let mut driver = Driver::start();
    driver.app().show_workspace(workspace);
    driver.frame(Vec::new()).app().await_work(Duration::MAX);
    assert!(driver.text().contains("Theirs") && !driver.workspace().is_modified());
    assert_eq!(driver.workspace().editor.history().undo_label(), Some("Change from disk"));
}

#[test]
fn export_and_save_as_each_offer_the_folder_that_they_last_used() {
    let (scratch, mut driver) = (Scratch::folder(), Driver::starter());
    let offered = |driver: &Driver| driver.find("Type or paste a path", super::driver::is_text_box).value().unwrap();
    for folder in ["drafts", "out"] {
        std::fs::create_dir(scratch.path(folder)).unwrap();
    }
    driver.run(Command::Export).click("Export to…").give_path(&scratch, "out/first.json").click("Done");
    driver.run(Command::Save).give_path(&scratch, "drafts/first.json");
    driver.run(Command::Export).click("Export to…");
    assert_eq!(std::path::Path::new(&offered(&driver)).parent(), Some(&*scratch.path("out")));

    driver.click("Cancel").run(Command::Open).give_path(&scratch, FILE);
    driver = driver.showing_starter();
    driver.run(Command::Save);
    assert_eq!(std::path::Path::new(&offered(&driver)).parent(), Some(&*scratch.path("drafts")));
}
