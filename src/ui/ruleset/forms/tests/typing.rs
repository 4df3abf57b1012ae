//! Fields take what people type.

use egui::{Key, Role};
use serde_json::{Value, json};

use super::showing;
use crate::ui::{
    editor::command::Command,
    tests::{Driver, text_events},
};

const ITEM: &str = "catalogs/0/entries/0/item";

impl Driver {
    /// Replaces what is in a box, one character to a frame.
    fn retype(&mut self, name: &str, text: &str) -> &mut Self {
        self.fill(name, &text[..1]);
        for event in text_events(&text[1..]) {
            self.frame(vec![event]);
        }
        self.settle()
    }

    fn box_text(&self, name: &str) -> String {
        self.find(name, |role| matches!(role, Role::TextInput | Role::MultilineTextInput)).value().unwrap_or_default()
    }

    fn derived_ids(&self) -> Vec<Value> {
        self.value("sheet/derived").as_array().unwrap().iter().map(|derived| derived["id"].clone()).collect()
    }
}

#[test]
fn an_item_without_a_cost_gets_one_as_it_is_put_on_sale() {
    let mut window = Driver::example();
    window.tab("Items").select("Boathook").click("Remove Cost").click("Sell it at…");
    assert!(window.fill("Cost of the item", "3 gul").sees("Give \"Boathook\" a cost of 3 gulls"));
    assert_eq!(window.click("Sell it").item_value("boathook", "item/cost/amount"), 3);
}

#[test]
fn one_box_takes_a_number_dice_or_all() {
    let use_it = json!({ "kind": "heal", "budget": "action", "charges": 1, "amount": { "dice": "1d6" } });
    let charges = json!({ "max": 3, "recharge": { "rests": ["sleep"], "amount": "max" } });
    let mut window =
        showing(&json!({ "I/stack": 1, "I/use": use_it, "I/charges": charges }), &format!("{ITEM}/charges/max"));
    for (text, amount) in
        [("d6 + 1", json!({ "dice": "1d6", "flat": 1 })), ("2", json!({ "flat": 2 })), ("All", json!("max"))]
    {
        window.retype("Regains", text);
        assert_eq!((window.value(&format!("{ITEM}/charges/recharge/amount")), window.errors()), (amount, vec![]));
    }
    assert!(window.retype("Regains", "1d6+1d4").sees("two kinds of dice"));
}

#[test]
fn a_creature_takes_amounts_in_the_generic_form() {
    const CREATURE: &str = "catalogs/1/entries/0/creature";
    let mut window = showing(&json!({}), &format!("{CREATURE}/health"));
    assert_eq!(
        window.retype("Health", "2d8+2").value(&format!("{CREATURE}/health")),
        json!({ "dice": "2d8", "flat": 2 })
    );
    assert_eq!(window.retype("Health", "11").value(&format!("{CREATURE}/health")), 11);
    let damage = window.retype("Amount", "4").value(&format!("{CREATURE}/actions/0/damage"));
    assert_eq!([&damage["dice"], &damage["flat"]], [&json!(null), &json!(4)]);
}

#[test]
fn a_modifier_takes_dice_away() {
    let worn = json!({ "modifiers": [{ "to": "checks", "flat": 1 }] });
    let mut window = showing(&json!({ "I/slots": { "body": 1 }, "I/worn": worn }), &format!("{ITEM}/worn"));
    let modifier = |window: &Driver| window.value(&format!("{ITEM}/worn/modifiers/0"));
    window.retype("Modifiers 1 bonus or penalty", "-1d4");
    assert_eq!(modifier(&window), json!({ "to": "checks", "dice": "1d4", "minus": true }));
    window.retype("Modifiers 1 bonus or penalty", "+2");
    assert_eq!(modifier(&window), json!({ "to": "checks", "flat": 2 }));
}

#[test]
fn a_cost_takes_its_coin() {
    let coin = |id, label, value| json!({ "id": id, "label": label, "value": value });
    let units = [coin("silver", "shillings", 1), coin("gold", "gold", 10)];
    let mut window = showing(&json!({ "items/currencies/0/units": units }), ITEM);
    for (text, amount, unit) in
        [("2 gp", 2, "gold"), ("7", 7, "gold"), ("25 sh", 25, "silver"), ("1 gp 5 sp", 15, "silver")]
    {
        window.retype("Cost amount", text);
        assert_eq!(window.value(&format!("{ITEM}/cost")), json!({ "amount": amount, "unit": unit }), "{text}");
    }
    assert_eq!(window.key(Key::Tab).box_text("Cost amount"), "15");
}

#[test]
fn a_formula_is_one_undo_step_and_leaves_no_helper_behind() {
    let mut window =
        showing(&json!({ "items/binding": { "label": "Bound", "max": { "const": 3 } } }), "items/binding/max");
    let (before, ids) = (window.text(), window.derived_ids());
    window.retype("At most", "10 + might * 2").key(Key::Tab);
    assert_eq!((window.box_text("At most"), window.errors()), ("10 + Might * 2".to_owned(), vec![]));
    assert_eq!(window.derived_ids().len(), ids.len() + 2);
    assert_eq!(window.run(Command::Undo).text(), before);
    assert_eq!(window.run(Command::Redo).retype("At most", "4").derived_ids(), ids);
    assert!(window.retype("At most", "Defense + 1").sees("\"Defense\" cannot be used here"));
}

#[test]
fn a_derived_value_is_typed_with_completion_and_stays_selected() {
    let mut window = showing(&json!({}), "sheet/derived/1/label");
    window.retype("Formula", "2 * agi").key(Key::ArrowDown).key(Key::Tab).types(" + min");
    window.click("Mind").types(" / 2");
    assert_eq!(window.box_text("Formula"), "2 * Agility modifier + Mind / 2");
    assert_eq!((window.box_text("Name"), window.errors()), ("Defense".to_owned(), vec![]));
    window.pick("Worked out as", "Highest");
    assert_eq!(window.box_text("Formula"), "max(2 * Agility modifier, Mind / 2)");
    window.tab("Combat").retype("Defense", "12 + Might");
    assert_eq!(window.value("combat/defense"), json!({ "derived": "defense" }));
    assert_eq!(window.value("sheet/derived/1/of"), json!([{ "const": 12 }, { "abilityScore": "might" }]));
}

#[test]
fn helpers_go_with_the_value_that_needed_them() {
    let mut window = showing(&json!({ "sheet/skills/0/cap": { "const": 5 } }), "sheet/skills/0/cap");
    let ids = window.derived_ids();
    window.retype("At most", "Might * 2 + 1").key(Key::Tab).click("Remove At most");
    assert_eq!((window.derived_ids(), window.errors()), (ids, vec![]));
}

#[test]
fn a_difficulty_is_typed_or_picked_by_its_name() {
    let gate = json!({ "check": { "ability": "mind" }, "difficulty": 3 });
    let usage = json!({ "kind": "heal", "budget": "action", "amount": { "flat": 1 }, "gate": gate });
    let mut window = showing(&json!({ "I/use": usage }), &format!("{ITEM}/use/gate"));
    let (ladder, path) = (window.value("resolution/difficultyLadder"), format!("{ITEM}/use/gate/difficulty"));
    let name = |step: usize| ladder[step]["label"].as_str().unwrap();
    assert_eq!(window.pick("Check to use difficulty", name(2)).value(&path), ladder[2]["dc"]);
    assert_eq!(window.fill("Check to use difficulty", &name(0).to_lowercase()).value(&path), ladder[0]["dc"]);
}

#[test]
fn the_other_forms_of_a_value_are_in_a_dropdown_and_keep_its_input() {
    const RANGE: &str = "catalogs/1/entries/0/creature/actions/0/range";
    let mut window = showing(&json!({ "AC/range": 30 }), RANGE);
    assert_eq!(window.pick("Range is given as", "Normal and long").value(RANGE), json!({ "normal": 30 }));
    assert_eq!(window.pick("Range is given as", "Number").value(RANGE), 30);
    window.app().with_cx(|cx| cx.go(cx.ruleset().address("rests/0/restore/0/to")));
    assert_eq!(window.settle().pick("Instead of To", "By").value("rests/0/restore/0/by"), json!({ "const": 1 }));
}

#[test]
fn a_loot_table_takes_typed_lines_and_a_line_for_nothing() {
    let mut window = showing(&json!({}), "items/lootTables/0/label");
    window
        .click("Add to Lines")
        .types("d4 things")
        .key(Key::Enter)
        .pick("Add to Lines", "Nothing")
        .fill("Line 3 weight", "2");
    assert_eq!(window.value("items/lootTables/0/entries/1"), json!({ "item": "goods/thing", "count": "1d4" }));
    assert_eq!((window.sees("Chance of nothing") && window.sees("50%"), window.problems()), (true, vec![]));
    window.pick("Line 3 item", "Any supply");
    assert_eq!(
        window.value("items/lootTables/0/entries/2"),
        json!({ "filter": { "category": "supply" }, "weight": 2 })
    );
}
