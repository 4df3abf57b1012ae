use egui::Key;
use serde_json::json;

use crate::{
    ruleset::check::rules::testing::document,
    ui::{editor::command::Command, tests::Driver},
};

fn on_the_item(patch: &str) -> Driver {
    let mut window = Driver::open(document(patch));
    window.tab("Items").select("Thing");
    window
}

#[test]
fn the_plan_is_shown_first_and_undone_in_one_step() {
    let mut window = on_the_item("{}");
    let before = window.text();
    window.click("Sell it at…");
    assert!(window.sees("Give the new seller a name"));
    window.types("Smith");
    assert!(window.sees("Add a market") && window.sees("Let \"Smith\" sell \""));
    assert_eq!(window.text(), before);

    window.key(Key::Enter);
    assert_eq!(
        window.value("items/market/sellers/0/sells"),
        json!([{ "category": window.item_value("thing", "item/category") }])
    );
    assert!(!window.text().contains("sold_by"));
    assert_eq!(window.run(Command::Undo).text(), before);
}

#[test]
fn a_refused_wish_says_why_and_changes_nothing() {
    let mut window = on_the_item(r#"{"base": "market"}"#);
    let before = window.text();
    window.click("Sell it at…").click("Sell it");
    assert!(window.sees("\"Shop\" already sells this"));
    assert_eq!(window.click("Cancel").text(), before);
}

#[test]
fn an_honest_seller_turns_dishonest_only_when_picked() {
    let mut window = on_the_item(r#"{"base": "market"}"#);
    window.click("Make a fake of it…");
    assert!(!window.sees("Make \"Shop\" dishonest"));
    assert!(window.click("Shop").sees("Make \"Shop\" dishonest"));
    window.click("Make the fake");
    assert_eq!(window.value("items/market/sellers/0/honest"), false);
    assert_eq!(window.value("catalogs/0/entries/1/item/passesFor"), "goods/thing");
    assert_eq!(window.problems(), [""; 0]);
}

#[test]
fn a_new_table_goes_from_the_item_to_the_creatures() {
    let mut window = on_the_item("{}");
    window.click("Drop it from…").click("New loot table").types("Hoard").click("Drop it");
    window.tab("Loot tables").select("Hoard").click("Dropped by…").click("Footpad").click("New creature").types("Rat");
    assert!(window.sees("Let \"Footpad\" drop \"Hoard\" instead of \"Pockets\""));
    window.click("Set the loot");
    assert_eq!(window.value("items/lootTables/1/entries"), json!([{ "item": "goods/thing" }]));
    assert_eq!([0, 1].map(|at| window.value(&format!("catalogs/1/entries/{at}/creature/loot"))), ["hoard", "hoard"]);
}

#[test]
fn a_stat_is_offered_only_the_values_that_may_read_items() {
    let mut window = Driver::open(document(r#"{"sheet/derived/1/of/2": null}"#));
    window.tab("Stats").click("More about Armor").click("Counts toward…").click("Whenever carried");
    assert!(window.sees("10 + Agility modifier + Armor of held items") && !window.sees("Maximum health"));
    window.click("Count it");
    assert_eq!(window.value("sheet/derived/1/of/2/itemStat/from"), "all");
}

#[test]
fn a_layer_hides_what_is_ticked_and_shows_it_again() {
    let mut window = Driver::example();
    window.tab("Layers").run(Command::Add).types("Peace");
    let (before, errors) = (window.text(), window.errors());
    window.click("Hide these items…").pick("Items by category", "Weapon").click("Tick all of these").click("Cutlass");
    assert!(window.sees("the filter \"Hidden by\""));
    assert_eq!(window.text(), before);
    window.click("Apply");
    let rule = json!([{ "id": "goods", "hide": { "filter": "hidden_by", "equals": "Peace" } }]);
    assert_eq!((window.value("layers/1/catalogs"), window.errors()), (rule, errors));
    assert_eq!(window.item_value("gutting-knife", "filters/hidden_by"), json!(["Peace"]));
    assert!(window.item_value("cutlass", "filters/hidden_by").is_null());
    assert_eq!(window.run(Command::Undo).text(), before);

    window.run(Command::Redo).tab("Layers").select("Peace");
    window.click("Hide these items…").click("Untick them").click("Apply");
    assert_eq!(window.value(""), serde_json::from_str::<serde_json::Value>(&before).unwrap());
}
