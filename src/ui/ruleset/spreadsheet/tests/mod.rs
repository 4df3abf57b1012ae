mod real_lists;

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
        importing("Name,Type,Price,Heft\nCutlass,Weapon,9 gulls,4\nEel pie,Food,3 sprats,1\nOar,Gear,lots,6\n");
    let before = driver.text();
    assert!(driver.sees("Cost 4 gulls → 9 gulls") && driver.sees("Declare the stat \"Heft\""));
    assert!(driver.sees("Row 4, column C (Cost) \"lots\" is not a price") && driver.sees("1 row left out"));
    driver.click("Columns").pick("Meaning of column D", "Not imported");
    assert!(driver.sees("The column \"Heft\" is not imported"));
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
fn a_word_is_settled_once_for_all_its_rows() {
    let mut driver = importing("Name,Category\nEel pie,Food\nStew,food\nTonic,Drink\nOar,Gear\n");
    assert!(driver.sees("Nothing is left out"));
    driver.pick("Category \"Food\"", "Remedy").pick("Category \"Drink\"", "Leave these rows out");
    driver.click("Apply the rest");
    assert_eq!(
        ["eel-pie", "stew", "oar"].map(|id| driver.item_value(id, "item/category")),
        ["remedy", "remedy", "gear"]
    );
    assert!(["Tonic", "Drink", "Food"].iter().all(|word| !driver.text().contains(word)));
}

#[test]
fn nothing_is_applied_until_a_unit_and_a_bare_price_are_settled() {
    let mut driver = importing("Name,Price,Weight (kg)\nOar,3,2\nSail,7,10\n");
    let before = driver.text();
    assert!(driver.sees("Answer 2 questions first"));
    assert_eq!(driver.click("Apply").text(), before);
    driver.click("gulls").click("Convert: 1 kg = 2.2046 lb").pick("Rows without a category", "Charm").click("Apply");
    let oar = json!({ "category": "charm", "stats": { "weight": 4.41 }, "cost": { "amount": 3, "unit": "gull" } });
    assert_eq!(driver.item_value("oar", "item"), oar);
}

#[test]
fn a_new_coin_is_given_its_worth() {
    let mut driver = importing("Name,Category,Cost\nOar,Gear,2 crowns\n");
    driver.pick("Coin \"crowns\"", "Add as a new coin, with a worth").pick("Coin that crowns is counted in", "gulls");
    driver.click("Worth of crowns").types("5").key(Key::Enter).click("Apply");
    assert_eq!(driver.value("items/currencies/0/units/2"), json!({ "id": "crowns", "label": "crowns", "value": 60 }));
    assert_eq!(driver.item_value("oar", "item/cost"), json!({ "amount": 2, "unit": "crowns" }));
}

#[test]
fn a_row_can_go_in_without_the_cell_that_cannot_be_read() {
    let mut driver = importing("Name,Category,Cost\nOar,Gear,2-3 gulls\nSail,Gear,1 gull\n");
    driver.pick("Cells that cannot be read", "Leave only these cells out");
    assert!(driver.sees("Oar, Cost \"2-3 gulls\" is not a price"));
    assert_eq!(driver.click("Apply").item_value("oar", "item"), json!({ "category": "gear" }));
}

#[test]
fn a_markdown_table_or_a_json_list_is_pasted() {
    for text in ["| Name | Category |\n|---|---|\n| Oar | Gear |", r#"[{ "name": "Oar", "category": "Gear" }]"#] {
        let mut driver = Driver::example();
        assert_eq!(driver.tab("Items").paste(text).click("Apply").item_value("oar", "item/category"), "gear");
    }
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
