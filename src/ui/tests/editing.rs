//! Each tab, used as an author would use it.

use egui::{ImeEvent, Key, Modifiers, Role};
use serde_json::json;

use super::Driver;
use crate::{ruleset::examples::EXAMPLES, ui::editor::command::Command};

#[test]
fn one_click_opens_an_example() {
    let mut window = Driver::start();
    window.click(EXAMPLES[0].name);
    assert!(window.sees("Game Master reads"));
}

#[test]
fn a_new_thing_takes_its_id_from_its_label_and_typing_is_one_step() {
    let mut window = Driver::starter();
    let named = |window: &Driver| ["id", "label"].map(|key| window.value(&format!("sheet/fields/0/{key}")));
    window.tab("Character").click("Add field").types("Two").types("-handed");
    assert_eq!(named(&window), ["two_handed", "Two-handed"]);
    assert_eq!(named(window.run(Command::Undo))[1], "New field");
    window.fill("Id", "heavy").key(Key::Enter).fill("Name", "Hefty");
    assert_eq!(named(&window), ["heavy", "Hefty"]);
}

#[test]
fn a_label_from_an_input_method_gets_a_valid_id() {
    let mut window = Driver::any_script().showing_starter();
    window.tab("Categories").fill("New tag", "");
    let composing = ImeEvent::Preedit { text: "shuang shou".into(), active_range_chars: None };
    for event in [composing, ImeEvent::Commit("双手".into())] {
        window.harness.event(egui::Event::Ime(event));
        window.settle();
    }
    assert_eq!(window.key(Key::Enter).value("items/tags"), json!([{"id": "tag_1", "label": "双手"}]));
}

#[test]
fn an_id_still_being_typed_is_kept_when_the_selection_changes() {
    let mut window = Driver::starter();
    window.tab("Categories").fill("Id of Supply", "kit").select("Weapon");
    assert_eq!(window.value("items/categories/2/id"), "kit");
    window.fill("Id of Weapon", "Not an id").key(Key::Enter);
    assert_eq!(window.value("items/categories/0/id"), "weapon");
    assert!(window.sees("The id was not changed"));
}

#[test]
fn text_that_is_not_a_number_yet_stays_a_draft() {
    let mut window = Driver::any_script().showing_starter();
    let before = window.text();
    window.tab("Stats").fill("Lowest of Armor", "-");
    assert_eq!(window.text(), before);
    assert!(window.sees("is not a number"));
    window.types("２").key(Key::ArrowDown);
    assert_eq!(window.text(), before.replace(r#""number", "min": 0"#, r#""number", "min": -3"#));
}

#[test]
fn a_stat_keeps_its_name_through_all_five_types() {
    let mut window = Driver::starter();
    window.tab("Stats").add_row("stat", "Edge");
    for (index, name) in ["text", "boolean", "enum", "dice", "number"].into_iter().enumerate() {
        window.click("Type of Edge");
        for _ in 0..(index + 1) % 5 {
            window.key(Key::ArrowDown);
        }
        window.key(Key::Enter);
        assert_eq!([window.value("items/stats/1/type"), window.value("items/stats/1/label")], [name, "Edge"]);
        assert_eq!(window.errors(), [""; 0]);
    }
}

#[test]
fn dragging_reorders_and_the_selection_follows_its_thing() {
    let mut window = Driver::starter();
    window.tab("Categories").select("Weapon");
    let [from, to] = ["Weapon", "Supply"].map(|label| window.find(label, |role| role == Role::Row).rect().center());
    window.harness.hover_at(from);
    window.harness.drag_at(from);
    window.harness.hover_at(from.lerp(to, 0.5));
    window.harness.hover_at(to);
    window.harness.drop_at(to);
    assert_eq!(window.settle().value("items/categories/2/id"), "weapon");
    assert_eq!(window.run(Command::Duplicate).value("items/categories/3/id"), "weapon_copy");
}

#[test]
fn the_keyboard_alone_finds_duplicates_moves_and_deletes() {
    let mut window = Driver::starter();
    let before = window.text();
    window.run(Command::Palette).types("body").key(Key::Enter).run(Command::Duplicate).types("Cloak");
    window.key(Key::Tab).key(Key::Tab).types("3").keys(Modifiers::ALT, Key::ArrowUp);
    assert_eq!(window.value("items/slots/1"), json!({"id": "cloak", "label": "Cloak", "count": 3}));
    assert!(window.find("Name of Cloak", |role| role == Role::TextInput).is_focused());
    window.run(Command::Find).types("cloak").key(Key::Enter).run(Command::Delete);
    assert_eq!(window.text(), before);
}

#[test]
fn undo_returns_to_where_the_change_was() {
    let mut window = Driver::starter();
    window.tab("Slots").fill("How many of Body", "4").tab("Overview").run(Command::Undo);
    assert_eq!(window.value("items/slots/1/count"), 1);
    assert!(window.find("How many of Body", |role| role == Role::TextInput).is_focused());
}

#[test]
fn switching_off_a_flag_or_emptying_a_list_removes_the_key() {
    let mut window = Driver::starter();
    window.new_item("Rope");
    let before = window.text();
    window.click("Add Tags").pick_new("Add to Tags", "New tag…", "Long");
    assert_eq!(window.value("catalogs/0/entries/0/item/tags"), json!(["long"]));
    window.click("Remove Long from Tags").pick("Add property", "Service");
    assert_eq!(window.value("catalogs/0/entries/0/item/service"), true);
    window.click("Service").tab("Categories").select("Long").run(Command::Delete);
    assert_eq!(window.text().replace(",\n    \"tags\": []", ""), before);
}

#[test]
fn a_formula_is_picked_in_words_and_only_from_what_is_legal() {
    let mut window = Driver::starter();
    window.tab("Slots").click("Set up binding").click("At most");
    assert!(window.sees("Maximum health") && !window.sees("Defense"));
    window.key(Key::Escape).pick("At most", "Mind modifier");
    assert_eq!(window.value("items/binding/max"), json!({"abilityMod": "mind"}));
    assert!(window.sees("= 1"));
}

#[test]
fn the_other_tabs_edit_their_own_parts() {
    let mut window = Driver::starter();
    window.tab("Overview").fill("Name", "Salt Roads").select("Item rules").click("GM invents items");
    assert_eq!([window.value("name"), window.value("items/propose")], [json!("Salt Roads"), json!(false)]);
    window.tab("Character").click("Add condition").types("Soaked").click("Give it an effect in a fight");
    assert_eq!(window.value("combat/conditions/1"), json!({"condition": "soaked"}));
    window.tab("Combat").click("Add budget").types("Quick action");
    assert_eq!(window.value("combat/economy/budgets/1/id"), "quick_action");
    window.tab("Layers").click("New layer").types("Hard times");
    assert_eq!(window.value("layers"), json!([{"id": "hard_times", "label": "Hard times"}]));
    assert_eq!(window.errors(), [""; 0]);
}

#[test]
fn tabbing_through_a_long_form_keeps_the_focus_in_view() {
    let builder = egui_kittest::Harness::builder().with_size([1280.0, 400.0]);
    let mut window = Driver::with(builder).showing_starter();
    window.tab("Combat").find("Defense", |role| role == Role::ComboBox).focus();
    for _ in 0..40 {
        let ctx = window.key(Key::Tab).harness.ctx.clone();
        let focused = ctx.read_response(ctx.memory(|memory| memory.focused()).unwrap()).unwrap();
        assert!(ctx.content_rect().contains_rect(focused.rect));
    }
}

#[test]
fn a_search_finds_a_property_inside_another_and_brings_what_it_needs() {
    let mut window = Driver::starter();
    window.new_item("Ring").pick("Add property", "Must be bound › Cursed").click("Add Charges");
    let ring = window.value("catalogs/0/entries/0/item");
    assert_eq!((&ring["binds"], &ring["use"]["charges"]), (&json!({"cursed": true}), &json!(1)));
    window.tab("Loot tables").pick("Add to Lines", "Ring").tab("Money").add_row("coin", "gold");
    assert_eq!(window.value("items/lootTables/0/entries/1"), json!({"item": "goods/ring"}));
    assert_eq!((window.value("items/currencies/0/units/1/value"), window.errors()), (10.into(), Vec::new()));
}

#[test]
fn enter_leads_from_a_list_into_its_form() {
    let mut window = Driver::starter();
    window.tab("Character").select("Defense").key(Key::Enter).types("Guard");
    assert_eq!(window.value("sheet/derived/1/label"), "Guard");
}
