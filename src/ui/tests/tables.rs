//! Small things as tables.

use egui::{Key, Modifiers, PointerButton, Role};
use serde_json::{Value, json};

use super::{Driver, driver::is_text_box};
use crate::ui::editor::command::Command;

fn ids(window: &Driver, list: &str) -> Vec<String> {
    let members = window.value(list).as_array().cloned().unwrap_or_default();
    members.iter().map(|member| member["id"].as_str().unwrap().to_owned()).collect()
}

fn last(window: &Driver, list: &str) -> Value {
    window.value(list).as_array().unwrap().last().unwrap().clone()
}

#[test]
fn enter_adds_a_row_and_leaves_the_box_ready_for_the_next() {
    let mut window = Driver::example();
    window.tab("Categories").fill("New tag", "Cold iron").key(Key::Enter).types("Holy").key(Key::Enter);
    assert!(ids(&window, "items/tags").ends_with(&["cold_iron".into(), "holy".into()]));
    assert_eq!((last(&window, "items/tags"), window.errors()), (json!({"id": "holy", "label": "Holy"}), vec![]));
}

#[test]
fn enter_in_a_cell_goes_down_its_column_and_then_to_a_new_row() {
    let mut window = Driver::example();
    window.tab("Slots").fill("How many of Body", "2").key(Key::Enter).types("4").key(Key::Enter);
    window.types("Feet").key(Key::Enter);
    let counts = ["1", "2", "3"].map(|row| window.value(&format!("items/slots/{row}/count")));
    assert_eq!((counts, ids(&window, "items/slots").pop().unwrap()), ([2, 4, 1].map(Value::from), "feet".into()));
}

#[test]
fn a_pasted_list_is_one_undo_step_and_fills_the_columns() {
    let mut window = Driver::example();
    let before = window.text();
    window.tab("Slots").fill("New slot", "").paste("- Fingers\t2\r\nbody\r\nHead\r\n");
    assert_eq!(ids(&window, "items/slots"), ["hands", "body", "neck", "fingers", "head"]);
    assert_eq!(window.value("items/slots/3/count"), 2);
    assert!(window.sees("already in the list: \"body\""));
    assert_eq!(window.run(Command::Undo).text(), before);
}

#[test]
fn a_list_that_does_not_fit_adds_nothing_and_says_why() {
    let mut window = Driver::example();
    let (before, many) = (window.text(), Vec::from_iter((1..=10).map(|number| format!("Slot {number}"))));
    window.tab("Slots").fill("New slot", "").paste(&many.join("\n"));
    assert!(window.sees("holds at most 12"));
    window.paste("Head\tlots\nFeet");
    assert!(window.sees("No column takes \"lots\""));
    assert_eq!(window.text(), before);
}

#[test]
fn a_name_left_in_the_box_is_added_unless_it_is_cancelled() {
    let mut window = Driver::example();
    let before = window.text();
    assert_eq!(window.tab("Categories").fill("New tag", "Holy").key(Key::Escape).text(), before);
    window.fill("New tag", "Holy").tab("Stats");
    assert_eq!(ids(&window, "items/tags").pop().unwrap(), "holy");
}

#[test]
fn a_row_is_dragged_by_its_grip() {
    let mut window = Driver::example();
    window.tab("Slots");
    let [from, to] = ["Neck", "Hands"].map(|row| window.find(row, |role| role == Role::Row).rect().center());
    let button = |pos, pressed| egui::Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    let beside = to + egui::vec2(60.0, 0.0);
    for event in [
        egui::Event::PointerMoved(from),
        button(from, true),
        egui::Event::PointerMoved(to),
        egui::Event::PointerMoved(beside),
        button(beside, false),
    ] {
        window.frame(vec![event]);
    }
    assert_eq!(ids(window.settle(), "items/slots"), ["neck", "hands", "body"]);
}

#[test]
fn a_row_counts_its_items_and_a_new_id_reaches_them() {
    let mut window = Driver::example();
    assert!(window.tab("Categories").sees("Ammunition: 2 items"));
    window.fill("Id of Weapon", "arms").key(Key::Enter);
    assert_eq!((window.item_value("cutlass", "item/category"), window.errors()), (json!("arms"), vec![]));
    assert!(window.sees("Weapon: 8 items"));
}

#[test]
fn a_problem_in_a_rarer_key_opens_its_row_and_takes_the_focus() {
    let mut window = Driver::example();
    window.tab("Categories").click("More about Workaday").fill("Highest bonus", "-3").click("Less about Workaday");
    assert_eq!((window.badge("Categories"), window.errors().len()), (Some("1 error".into()), 1));
    window.tab("Items").run(Command::NextProblem);
    assert!(window.find("Highest bonus", is_text_box).is_focused());
}

#[test]
fn a_coin_joins_the_family_under_which_it_is_typed() {
    let mut window = Driver::example();
    window.tab("Money").fill("New coin", "eel marks").key(Key::Enter);
    assert_eq!(
        last(&window, "items/currencies/1/units"),
        json!({"id": "eel_marks", "label": "eel marks", "value": 10})
    );
    assert_eq!(window.errors(), [""; 0]);
}

#[test]
fn a_d20_game_needs_no_source() {
    let mut window = Driver::example();
    window.tab("Checks").fill("Dice", "2d6");
    assert_eq!(window.value("resolution/dice"), json!({"count": 2, "sides": 6}));
    window.fill("Dice", "d20").pick("A score adds", "Half of the score above 10 (d20 games)");
    window.fill("New difficulty", "Hopeless").key(Key::Enter);
    assert_eq!(window.value("resolution/abilityModifier"), json!({"op": "floorHalfMinusTen"}));
    assert_eq!(last(&window, "resolution/difficultyLadder"), json!({"label": "Hopeless", "dc": 24}));
    // A score of 1 gives -5, so 8 takes a 13: eight faces of twenty.
    assert!(window.sees("Calm (8)") && window.sees("40%") && window.sees("Green -5"));
    assert_eq!(window.errors(), [""; 0]);
}

#[test]
fn another_kind_of_roll_keeps_the_names_of_the_ladder() {
    let mut window = Driver::starter();
    let before = window.text();
    let first = window.value("resolution/difficultyLadder/0/label");
    window.tab("Checks").pick("Kind of roll", "Count successes in a pool");
    assert_eq!(window.value("resolution/difficultyLadder/0"), json!({"label": first, "successes": 1}));
    let report = window.workspace().editor.report().clone();
    let in_checks =
        report.problems().iter().filter(|problem| problem.address.pointer.to_string().contains("resolution"));
    assert_eq!(Vec::from_iter(in_checks.map(|problem| problem.code.id)), [""; 0]);
    assert_eq!(window.run(Command::Undo).text(), before);
}

#[test]
fn text_that_is_no_value_is_an_error_that_stops_export() {
    let mut window = Driver::example();
    let before = window.text();
    window.tab("Slots").fill("How many of Neck", "3d6").tab("Items");
    assert_eq!((window.badge("Slots"), window.text()), (Some("1 error".into()), before.clone()));
    window.run(Command::Export);
    assert!(window.sees("\"3d6\" is not a number. The file still has 1") && !window.sees("Export to…"));

    // It stays with its row when that moves.
    window.click("Close").tab("Slots").click("Options for Neck").click("Move up");
    assert_eq!(window.find("How many of Neck", is_text_box).value().as_deref(), Some("3d6"));
    window.click("Discard what is typed");
    assert_eq!((window.badge("Slots"), window.run(Command::Undo).text()), (None, before));
    assert!(window.run(Command::Export).sees("Export to…"));
}

#[test]
fn an_emptied_box_is_empty_in_what_is_exported() {
    let mut window = Driver::example();
    window.tab("Money").fill("Coins per weight of Coin", "").run(Command::Export);
    assert_eq!(window.value("items/currencies/0/perWeight"), Value::Null);
}

#[test]
fn the_export_dialog_names_what_is_not_judged() {
    let mut window = Driver::example();
    assert!(!window.run(Command::Export).sees("Not judged"));
    let mut document = window.document().clone();
    let change = crate::document::Change::set(document.main().address("combat/dying"), json!({}));
    document.apply(&[change], &|_, _| Vec::new()).unwrap();
    assert!(Driver::open(document).run(Command::Export).sees("may still refuse them: Combat › Dying"));
}

#[test]
fn a_layer_starts_with_the_rulesets_ladder_and_previews_its_own() {
    let mut window = Driver::example();
    window.tab("Layers").click("Add Difficulties");
    assert_eq!(window.value("layers/0/difficultyLadder"), window.value("resolution/difficultyLadder"));
    window.fill("Number of Calm", "11");
    assert_eq!((window.value("layers/0/difficultyLadder/0/dc"), window.errors()), (json!(11), vec![]));
    assert!(window.sees("Calm (11)"));
}
