use egui::Key;
use serde_json::{Value, json};

use crate::{
    ruleset::examples::EXAMPLES,
    ui::{editor::command::Command, tests::Driver},
};

fn importing(sheet: &str) -> Driver {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("loot.csv");
    std::fs::write(&path, sheet).unwrap();
    let mut driver = Driver::example();
    driver.run(Command::ImportItems).fill("Type or paste a path", &path.display().to_string()).click("Open");
    driver
}

#[test]
fn an_import_is_reviewed_and_then_applied_as_one_step() {
    let mut driver =
        importing("Name,Type,Price,Heft\nCutlass,Weapon,9 gulls,4\nEel pie,Food,3 sprats,1\nOar,Gear,3,6\n");
    let before = driver.text();
    assert!(driver.sees("Cost 4 gulls → 9 gulls") && driver.sees("1 of 4 columns not imported"));
    assert!(driver.sees("Row 4, column C (Cost) \"3\" needs a coin") && driver.sees("1 row left out"));
    driver.pick("Meaning of column D", "Weight");
    assert!(driver.sees("Weight 3 → 4"));
    assert_eq!(driver.text(), before);

    driver.click("Apply the rest");
    assert_eq!(driver.item_value("cutlass", "item/cost/amount"), 9);
    assert_eq!(driver.item_value("eel-pie", "item/stats"), json!({ "weight": 1 }));
    assert_eq!(driver.value("items/categories/7"), json!({ "id": "food", "label": "Food" }));
    assert_eq!(driver.item_value("oar", "id"), Value::Null);
    assert_eq!(driver.run(Command::Undo).text(), before);
}

#[test]
fn a_word_that_is_not_added_keeps_its_rows_out() {
    let mut driver = importing("Name,Category\nEel pie,Food\nOar,Gear\n");
    driver.click("Add the category \"Food\"").click("Apply the rest");
    assert_eq!(driver.item_value("oar", "label"), "Oar");
    assert!(!driver.text().contains("Eel pie") && !driver.text().contains("Food"));
}

#[test]
fn a_file_that_cannot_be_read_says_why() {
    assert!(importing("Name\n\"Oar\nSail\n").sees("Row 2 opens a quotation mark that is never closed"));
}

#[test]
fn the_items_that_the_grid_shows_can_be_exported() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("armor.tsv");
    let mut driver = Driver::example();
    driver.run(Command::Grid).fill("Filter Category", "armor").run(Command::ExportItems);
    driver
        .click("Shown: 4 items")
        .click("Export…")
        .fill("Type or paste a path", &path.display().to_string())
        .key(Key::Enter);
    let written = std::fs::read_to_string(path).unwrap();
    let names: Vec<_> = written.lines().skip(1).filter_map(|line| line.split('\t').next()).collect();
    assert_eq!(names, ["Oilskin coat", "Cork jack", "Diver's brass", "Barrel-lid buckler"]);
}

#[test]
fn an_item_is_copied_into_another_ruleset_with_what_it_needs() {
    let mut source = Driver::open(EXAMPLES[2].document());
    let text = source.select("Rivet").copied();
    let mut driver = Driver::starter();
    driver.paste(&text).click("Add the rarity \"Surplus\"").click("Paste");
    assert_eq!(driver.item_value("rivet", "item/stack"), 200);
    assert_eq!(driver.value("items/stats/1/label"), "Mass");
    let errors = driver.workspace().editor.report().problems().iter().map(|problem| problem.code.id);
    assert!(errors.clone().any(|code| code == "unknown-rarity") && errors.clone().all(|code| code != "unknown-tag"));
}

#[test]
fn an_entry_from_the_docs_is_pasted_through_the_dialog() {
    let mut driver = Driver::starter();
    driver
        .run(Command::PasteItems)
        .paste("```json\n{ \"id\": \"rope\", \"label\": \"Rope\", \"item\": { \"category\": \"supply\" } },\n```");
    assert_eq!(driver.click("Paste").item_value("rope", "label"), "Rope");
}

#[test]
fn a_new_item_starts_from_a_template() {
    let mut driver = Driver::starter();
    driver.click("Add item").types("Pike").key(egui::Key::Enter);
    assert_eq!(driver.item_value("pike", "item/attack/budget"), "action");
    assert_eq!(driver.problems(), [""; 0]);
}
