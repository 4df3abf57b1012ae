use egui::{Key, Modifiers};
use serde_json::json;

use crate::{
    document::Change,
    ruleset::{MARINARA, examples::EXAMPLES},
    ui::{
        editor::command::Command,
        tests::{Driver, key_events},
    },
    workspace::Workspace,
};

/// The example without some of its parts.
fn without(paths: &[&str]) -> Driver {
    let mut document = EXAMPLES[0].document();
    let changes: Vec<Change> = paths.iter().map(|path| Change::Remove(document.main().address(path))).collect();
    document.apply(&changes, &|_, _| Vec::new()).unwrap();
    Driver::open(document)
}

#[test]
fn a_poison_with_a_new_condition_takes_at_most_12_actions_and_one_undo() {
    let mut window = Driver::example();
    let before = window.text();
    window.click("Add item").select("Poison").types("Eel bile").key(Key::Tab).types("Queasy");
    assert!(window.sees("Add the condition \"Queasy\""));
    window.click("Stuns").type_in("Price", "25 sp").key(Key::Enter);
    assert!(window.actions() <= 12, "{}", window.actions());
    let usage = window.item_value("eel-bile", "item/use");
    assert_eq!(usage["applies"], json!([{ "condition": "queasy", "duration": { "rounds": 3 } }]));
    assert_eq!([&usage["targets"], &usage["save"]["save"]], ["enemy", "stamina"]);
    assert_eq!(window.item_value("eel-bile", "item/cost"), json!({ "amount": 25, "unit": "sprat" }));
    assert_eq!(window.value("combat/conditions/3"), json!({ "condition": "queasy", "effects": ["cannot-act"] }));
    assert_eq!((window.problems(), window.app().has_modal()), (vec![], false));
    assert_eq!(window.run(Command::Undo).text(), before);
}

#[test]
fn a_wand_that_regains_1d6_charges_takes_at_most_12_actions() {
    let mut window = Driver::starter();
    window.run(Command::NewItem).select("Wand").types("Wand of sparks").type_in("Regains", "1d6");
    window.type_in("Damage type", "lightning").key(Key::Enter);
    assert!(window.actions() <= 12, "{}", window.actions());
    assert_eq!(window.item_value("wand-of-sparks", "item/charges/recharge/amount"), json!({ "dice": "1d6" }));
    assert_eq!(window.item_value("wand-of-sparks", "item/use/damageType"), "lightning");
    assert_eq!(window.problems(), [""; 0]);
}

#[test]
fn a_crossbow_with_bolts_takes_at_most_10_actions() {
    let mut window = Driver::example();
    window.click("Add item").select("Ranged weapon").types("Arbalest").key(Key::Tab).types("1D10");
    window.type_in("Shoots", "Bolts").key(Key::Enter);
    assert!(window.actions() <= 10, "{}", window.actions());
    assert_eq!(window.item_value("arbalest", "item/attack/ammo/tag"), "bolts");
    assert_eq!(window.item_value("arbalest", "item/stats/damage"), "1d10");
    assert_eq!(window.item_value("bolts", "item/tags"), json!(["bolts"]));
    assert_eq!(window.problems(), [""; 0]);
}

#[test]
fn one_item_follows_another_without_closing_the_dialog() {
    let mut window = Driver::example();
    window.run(Command::NewItem).types("Gaff").key(Key::Tab).types("1d8").keys(Modifiers::COMMAND, Key::Enter);
    assert!(window.sees("Made \"Gaff\""));
    window.types("Quarrel").key(Key::ArrowDown).key(Key::ArrowDown).keys(Modifiers::COMMAND, Key::Enter);
    window.select("Monster").types("Bog hag").key(Key::Tab).types("ter").key(Key::Tab).key(Key::Enter);
    assert_eq!(window.item_value("gaff", "item/stats/damage"), "1d8");
    assert_eq!(window.item_value("quarrel", "item/tags"), json!(["arrow"]));
    assert_eq!(window.value("catalogs/1/entries/3/creature/tier"), "terror");
    assert_eq!((window.problems(), window.actions()), (vec![], 15));
}

#[test]
fn quick_arrows_in_the_name_go_through_the_templates() {
    let mut window = Driver::example();
    window.run(Command::NewItem).types("Lamp");
    window.at_once(std::iter::repeat_n(key_events(Modifiers::NONE, Key::ArrowDown), 12).flatten().collect());
    assert_eq!(window.key(Key::Enter).item_value("lamp", "item/worn/light"), json!({ "bright": 8, "dim": 8 }));
}

#[test]
fn a_pool_ruleset_in_chinese_takes_its_own_words() {
    let mut window = Driver::any_script().showing(Workspace::untitled(EXAMPLES[1].document(), &MARINARA));
    window.run(Command::NewItem).select("Ranged weapon").types("神臂弓").type_in("Damage", "３ｄ６");
    window.type_in("Shoots", "铁箭").type_in("Price", "2两50文");
    assert!(window.sees("so this deals 3d10") && window.sees("It costs 250 文"));
    window.key(Key::Enter);
    let labels = [28, 29].map(|index| window.value(&format!("catalogs/0/entries/{index}/label")));
    assert_eq!((labels, window.problems()), ([json!("神臂弓"), json!("铁箭")], vec![]));
}

#[test]
fn a_word_is_picked_from_the_list_or_kept_as_new() {
    let mut window = Driver::example();
    window.run(Command::NewItem).types("Pike").click("Choose: Damage type").click("point");
    window.type_in("Tags", "light, sea").key(Key::Enter).type_in("Category", "Wea").click("New: Wea");
    window.click("Choose: Rarity").key(Key::Escape).click("Create");
    let item = window.item_value("pike", "item");
    assert_eq!([&item["attack"]["damage"]["type"], &item["category"]], ["point", "wea"]);
    assert_eq!(item["tags"], json!(["light", "sea_touched"]));
}

#[test]
fn what_is_not_an_answer_is_told_and_makes_nothing() {
    let mut window = Driver::example();
    let before = window.text();
    window.run(Command::NewItem).types("Boathook").key(Key::Enter);
    assert!(window.sees("The name is taken by \"Boathook\""));
    window.types(" II").type_in("Damage", "lots").type_in("Price", "3 gulls").key(Key::Enter);
    assert!(window.sees("Damage: \"lots\" is not a whole number or dice") && window.text() == before);
    window.types("2d4 + 1").key(Key::Enter);
    assert_eq!(window.item_value("boathook-ii", "item/stats/damage"), "2d4+1");
}

#[test]
fn what_the_ruleset_lacks_is_told_and_added() {
    let mut window =
        without(&["combat", "catalogs", "items", "layers", "sheet/saves", "sheet/derived", "sheet/live", "rests"]);
    let before = window.problems();
    window.run(Command::NewItem).select("Poison").types("Hemlock").click("Add a save").click("Add coins");
    assert!(window.sees("This ruleset has no item categories or catalog of items"));
    window.types("4 groats").click("Create and make another").select("Monster");
    assert!(window.sees("no health pool, fight rules, threat tiers or catalog of creatures"));
    window.select("Shield").click("Add what is missing and create");
    assert_eq!(window.item_value("hemlock", "item/cost"), json!({ "amount": 4, "unit": "groats" }));
    assert_eq!(window.item_value("hemlock", "item/use/save/save"), "endurance");
    assert_eq!(window.value("combat/defense"), json!({ "derived": "defense" }));
    assert!(window.problems().iter().all(|code| before.contains(code)), "{:?}", window.problems());
}

#[test]
fn any_item_serves_as_a_template() {
    let mut window = Driver::example();
    window.select("Powder keg").run(Command::UseAsTemplate).types("Great keg").type_in("Damage", "5d6").key(Key::Enter);
    assert_eq!(window.item_value("great-keg", "item/use/amount"), json!({ "dice": "5d6" }));
    assert_eq!(window.item_value("great-keg", "item/use/area"), window.item_value("powder-keg", "item/use/area"));
}

#[test]
fn a_new_creature_has_no_problem_however_it_is_added() {
    let mut window = Driver::example();
    window.tab("Combat").click("Add creature").types("Gull swarm").key(Key::Enter);
    window.run(Command::Add).types("Drowned dog");
    let ids = [3, 4].map(|index| window.value(&format!("catalogs/1/entries/{index}/id")));
    assert_eq!((ids, window.problems()), ([json!("gull-swarm"), json!("drowned-dog")], vec![]));
}

#[test]
fn what_a_monster_is_said_to_drop_becomes_its_loot_table() {
    let mut window = Driver::starter();
    window.run(Command::NewItem).select("Monster").types("Hag");
    window.type_in("Drops", "2d6 silver").click("Create");
    assert_eq!(window.value("catalogs/1/entries/1/creature/loot"), "hag_loot");
    assert_eq!(window.value("items/lootTables/1/entries"), json!([{ "coins": "silver", "count": "2d6" }]));
}
