//! The first screen of a new ruleset, and what follows from its answers.

use egui::Key;
use serde_json::json;

use super::Driver;
use crate::{ui::editor::command::Command, workspace::tests::Scratch};

#[test]
fn the_answers_are_typed_over_the_defaults_from_box_to_box() {
    let mut window = Driver::start();
    window.click("New ruleset…").types("Marches").click("2d6").fill("Abilities", "Brawn, Grace, Wits");
    window.pick("Gives health", "Wits").fill("Coin 1", "pennies");
    for answer in ["shillings", "12", "crowns", "20"] {
        window.key(Key::Tab).types(answer);
    }
    window.key(Key::Enter);
    assert_eq!(window.value("resolution/dice"), json!({ "count": 2, "sides": 6 }));
    assert_eq!(window.value("sheet/derived/0/of/1"), json!({ "abilityMod": "wits" }));
    assert_eq!(
        window.value("items/currencies/0/units/2"),
        json!({ "id": "crowns", "label": "crowns", "one": "crown", "value": 240 })
    );
    assert_eq!(window.item_value("sword", "item/cost/unit"), "crowns");
    assert!(window.problems().is_empty());
}

#[test]
fn an_answer_that_cannot_stand_holds_the_dialog_and_says_why() {
    let mut window = Driver::start();
    window.click("New ruleset…").fill("Worth of coin 2", "a dozen").key(Key::Enter);
    assert!(window.sees("Give the worth of \"silver\" as a whole number") && window.app().session.is_none());
}

#[test]
fn ids_follow_their_labels_until_the_first_export() {
    let (scratch, mut window) = (Scratch::folder(), Driver::start());
    window.click("New ruleset…").key(Key::Enter).tab("Categories").fill("Name of Weapon", "Arms");
    assert_eq!([window.value("items/categories/0/id"), window.item_value("sword", "item/category")], ["arms", "arms"]);

    window.fill("Id of Armor", "plating").key(Key::Enter).fill("Name of Armor", "Harness");
    assert_eq!(window.value("items/categories/1"), json!({ "id": "plating", "label": "Harness" }));

    window.run(Command::Export).click("Export to…").give_path(&scratch, "first.json").click("Done");
    window.fill("Name of Arms", "Blades");
    assert_eq!(window.value("items/categories/0"), json!({ "id": "arms", "label": "Blades" }));
    assert!(window.problems().is_empty());
}
