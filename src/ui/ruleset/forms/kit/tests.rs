use egui::{Key, Role};
use serde_json::json;

use crate::{ruleset::check::rules::testing::document, ui::tests::Driver};

const KIT: &str = "items/startingGear/0";

fn kit() -> Driver {
    let option = |label: &str, line| json!({ "label": label, "lines": [line] });
    let options = [option("Purse", json!({ "coins": "coin", "count": 5 })), option("Hat", json!({ "name": "Hat" }))];
    let patch = json!({
        "items/currencies": [{ "id": "money", "label": "Money", "units": [{ "id": "coin", "label": "coins", "value": 1 }] }],
        "items/lootTables": null, "CR/loot": null, "I/cost": { "amount": 3, "unit": "coin" }, "I/slots": { "body": 1 },
        "items/startingGear": [{ "id": "pack", "label": "Pack", "lines": [{ "item": "goods/thing" }],
            "choices": [{ "label": "Extra", "options": options }] }],
    });
    let mut window = Driver::open(document(&patch.to_string()));
    window.tab("Starting gear").select("Pack");
    window
}

#[test]
fn lines_are_edited_in_their_rows() {
    let mut window = kit();
    window.fill("Gives 1 how many", "2").click("Gives 1 equipped").pick("Add to Gives", "coins");
    assert_eq!(window.value(&format!("{KIT}/lines/0")), json!({ "item": "goods/thing", "count": 2, "equip": true }));
    assert_eq!(window.value(&format!("{KIT}/lines/1/coins")), "coin");
    window.pick("Gives 1 item", "coins");
    assert_eq!(window.value(&format!("{KIT}/lines/0")), json!({ "coins": "coin", "count": 2 }));
    window.fill("Gives 1 how many", "2d4").fill("Gives 1 times", "10");
    assert_eq!(window.value(&format!("{KIT}/lines/0")), json!({ "coins": "coin", "roll": "2d4", "times": 10 }));
    window.click("Add to Gives").types("3 wax candles").key(Key::Enter);
    assert!(window.find("Add to Gives", |_| true).is_focused(), "so that Enter adds the next line");
    assert_eq!(window.value(&format!("{KIT}/lines/2")), json!({ "name": "wax candles", "count": 3 }));
    assert_eq!(window.errors(), [""; 0]);
}

#[test]
fn a_typed_list_gives_a_line_for_each_of_its_things() {
    let mut window = kit();
    window.click("Add to Gives").types("2 things, 12 coins, a locket").key(Key::Enter);
    assert_eq!(
        window.value(&format!("{KIT}/lines")).as_array().unwrap()[1..],
        [
            json!({ "item": "goods/thing", "count": 2 }),
            json!({ "coins": "coin", "count": 12 }),
            json!({ "name": "a locket" })
        ]
    );
}

#[test]
fn a_click_on_a_number_selects_it() {
    let mut window = kit();
    window.type_in("Choice 1 option 1 gives 1 how many", "7");
    assert_eq!(window.value(&format!("{KIT}/choices/0/options/0/lines/0/count")), 7);
}

#[test]
fn options_stand_side_by_side() {
    let mut window = kit();
    let name =
        |window: &Driver, n| window.find(&format!("Choice 1 option {n} name"), |it| it == Role::TextInput).rect();
    let (first, second) = (name(&window, 1), name(&window, 2));
    assert!(first.top() == second.top() && first.right() < second.left());
    window.fill("Choice 1 option 1 gives 1 how many", "9").click("Add to Choice 1 options").types("Third");
    assert_eq!(window.value(&format!("{KIT}/choices/0/options/0/lines/0/count")), 9);
    assert_eq!(window.value(&format!("{KIT}/choices/0/options/2/label")), "Third");
}

#[test]
fn a_new_choice_is_valid_and_its_options_are_named_after_what_they_give() {
    let mut window = kit();
    window.click("Add to Choices").types("Keepsake");
    assert_eq!((window.value(&format!("{KIT}/choices/1/label")), window.errors()), (json!("Keepsake"), vec![]));
    window.click("Choice 2 option 2 gives 1 item").types("12 coins").key(Key::Enter);
    let option = json!({ "label": "12 coins", "lines": [{ "coins": "coin", "count": 12 }] });
    assert_eq!(window.value(&format!("{KIT}/choices/1/options/1")), option);
}

#[test]
fn the_worth_stays_when_the_bag_already_has_the_kit() {
    let mut window = kit();
    assert!(window.sees("The whole kit is worth 3 to 8 coins"));
    window.click("Purse").click("Take Pack");
    assert!(window.sees("Pack (Taken)") && window.sees("The whole kit is worth 3 to 8 coins"));
}
