use egui::Key;
use egui_kittest::kittest::NodeT as _;
use serde_json::{Value, json};

use crate::{
    document::Change,
    ruleset::fixture::STARTERS,
    ui::{editor::command::Command, tests::Driver},
};

fn driver() -> Driver {
    let labelled = |id: &str, label: &str| json!({"id": id, "label": label});
    let item = |id: &str, label: &str, item: Value| json!({"id": id, "label": label, "item": item});
    let values = [
        ("items/tags", json!([labelled("loud", "Loud"), labelled("spare", "Spare")])),
        ("items/lootTables/0/entries/1", json!({"item": "goods/bell"})),
        ("combat/novel", json!("armor")),
        ("catalogs/0/entries/0", item("bell", "Bell", json!({"category": "supply", "tags": ["loud"]}))),
        ("catalogs/0/entries/1", item("mail", "Mail", json!({"category": "armor", "risky": "Banned"}))),
        ("catalogs/2", json!({"id": "relics", "label": "Relics", "holds": "items", "entries": []})),
    ];
    let mut document = STARTERS[0].document("Test");
    let changes = values.map(|(path, value)| Change::Set(document.main().address(path), value));
    document.apply(&changes, &|_, _| Vec::new()).unwrap();
    Driver::open(document)
}

const BELL: &str = "catalogs/0/entries/0/item";

#[test]
fn editing_an_id_rewrites_its_uses_in_one_undo_step() {
    let mut driver = driver();
    let before = driver.text();
    driver.tab("Categories").fill("Id of Supply", "ware").key(Key::Enter);
    assert_eq!(driver.text(), before.replace("\"supply\"", "\"ware\""));
    assert_eq!(driver.run(Command::Undo).text(), before);
}

#[test]
fn a_clash_is_refused_and_a_look_alike_is_shown() {
    let mut driver = driver();
    let before = driver.text();
    driver.tab("Categories").fill("Id of Armor", "weapon").key(Key::Enter);
    assert!(driver.sees("There is already the category \"weapon\"") && driver.text() == before);
    driver.fill("Id of Armor", "plate").key(Key::Enter);
    assert!(driver.sees("Some text was left as it is"));
    assert_eq!([driver.value("combat/novel"), driver.value("items/stats/0/id")], ["armor"; 2]);
    assert_eq!(driver.value("catalogs/0/entries/1/item/category"), "plate");
}

#[test]
fn used_by_leads_to_the_use() {
    let mut driver = driver();
    assert!(driver.tab("Categories").select("Spare").sees("Nothing refers to this tag"));
    driver.select("Loud").click("Go to Bell");
    let selected = driver.app().session.as_ref().unwrap().navigation.selected().unwrap();
    assert_eq!(selected.pointer.to_string(), "/catalogs/0/entries/0");
}

#[test]
fn deleting_asks_only_about_a_thing_in_use() {
    let mut driver = driver();
    driver.tab("Categories").select("Spare").run(Command::Delete);
    assert_eq!(driver.value("items/tags"), json!([{"id": "loud", "label": "Loud"}]));
    let before = driver.text();
    assert!(driver.select("Loud").run(Command::Delete).sees("It is used in 1 place"));
    assert_eq!(driver.click("Cancel").text(), before);
    driver.run(Command::Delete).click("Delete");
    assert_eq!((driver.value(BELL), driver.value("items/tags")), (json!({"category": "supply"}), json!([])));
    assert_eq!(driver.run(Command::Undo).text(), before);
}

#[test]
fn the_uses_of_a_deleted_thing_can_be_handed_over_or_left() {
    let mut driver = driver();
    driver.tab("Categories").select("Supply").run(Command::Delete).pick("Replacement", "Weapon").click("Delete");
    assert_eq!(driver.value(BELL)["category"], "weapon");
    assert!(!driver.problems().contains(&"unknown-category"));
    driver.select("Loud").run(Command::Delete).click("Leave them, and fix them later").click("Delete");
    assert!(driver.problems().contains(&"unknown-tag"));
}

#[test]
fn a_moved_item_is_still_named_and_selected() {
    let mut driver = driver();
    driver.select("Bell").run(Command::MoveToCatalog).click("Move");
    assert_eq!(driver.value("catalogs/2/entries/0/id"), "bell");
    assert_eq!(driver.value("items/lootTables/0/entries/1/item"), "relics/bell");
    let selected = driver.app().session.as_ref().unwrap().navigation.selected().unwrap();
    assert_eq!(selected.pointer.to_string(), "/catalogs/2/entries/0");
}

#[test]
fn the_status_bar_tells_what_raises_the_capability_api() {
    let mut driver = driver();
    driver
        .harness
        .root()
        .children_recursive()
        .find(|node| node.value().is_some_and(|text| text.contains("feature level 1.79")))
        .unwrap()
        .click();
    driver.settle().click("Go to 1.79  Risk of buying");
    let selected = driver.app().session.as_ref().unwrap().navigation.selected().unwrap();
    assert_eq!(selected.pointer.to_string(), "/catalogs/0/entries/1");
}
