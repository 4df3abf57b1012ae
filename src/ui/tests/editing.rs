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
    window.tab("Categories").click("Add tag").types("Two").types("-handed");
    assert_eq!(window.value("items/tags"), json!([{"id": "two_handed", "label": "Two-handed"}]));
    window.run(Command::Undo);
    assert_eq!(window.value("items/tags/0/label"), "New tag");
    window.fill("Id", "heavy").key(Key::Enter).fill("Name", "Hefty");
    assert_eq!(window.value("items/tags"), json!([{"id": "heavy", "label": "Hefty"}]));
}

#[test]
fn a_label_from_an_input_method_gets_a_valid_id() {
    let mut window = Driver::any_script().showing_starter();
    window.tab("Categories").click("Add tag");
    let composing = ImeEvent::Preedit { text: "shuang shou".into(), active_range_chars: None };
    for event in [composing, ImeEvent::Commit("双手".into())] {
        window.harness.event(egui::Event::Ime(event));
        window.settle();
    }
    assert_eq!(window.value("items/tags"), json!([{"id": "tag_1", "label": "双手"}]));
}

#[test]
fn an_id_still_being_typed_is_kept_when_the_selection_changes() {
    let mut window = Driver::starter();
    window.tab("Categories").select("Supply").fill("Id", "kit").select("Weapon");
    assert_eq!(window.value("items/categories/2/id"), "kit");
    window.fill("Id", "Not an id").key(Key::Enter);
    assert_eq!(window.value("items/categories/0/id"), "weapon");
    assert!(window.sees("The id was not changed"));
}

#[test]
fn text_that_is_not_a_number_yet_stays_a_draft() {
    let mut window = Driver::any_script().showing_starter();
    let before = window.text();
    window.tab("Stats").fill("Lowest", "-");
    assert_eq!(window.text(), before);
    assert!(window.sees("Not a number yet"));
    window.types("２").key(Key::ArrowDown);
    assert_eq!(window.text(), before.replace(r#""number", "min": 0"#, r#""number", "min": -3"#));
}

#[test]
fn a_stat_keeps_its_name_through_all_five_types() {
    let mut window = Driver::starter();
    window.tab("Stats").click("Add stat").types("Edge");
    for (index, name) in ["text", "boolean", "enum", "dice", "number"].into_iter().enumerate() {
        window.click("Type");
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
    let [from, to] =
        ["Weapon", "Supply"].map(|label| window.find(label, |role| role == Role::ListBoxOption).rect().center());
    window.harness.hover_at(from);
    window.harness.drag_at(from);
    window.harness.hover_at(from.lerp(to, 0.5));
    window.harness.hover_at(to);
    window.harness.drop_at(to);
    window.settle().fill("Name", "Arms");
    assert_eq!(window.value("items/categories/2"), json!({"id": "weapon", "label": "Arms"}));
}

#[test]
fn the_keyboard_alone_finds_duplicates_moves_and_deletes() {
    let mut window = Driver::starter();
    let before = window.text();
    window.run(Command::Palette).types("body").key(Key::Enter).run(Command::Duplicate).types("Cloak");
    window.key(Key::Tab).key(Key::Tab).types("3").keys(Modifiers::ALT, Key::ArrowUp);
    assert_eq!(window.value("items/slots/1"), json!({"id": "cloak", "label": "Cloak", "count": 3}));
    window.run(Command::Find).types("clo").key(Key::Enter).key(Key::Delete);
    assert_eq!(window.text(), before);
}

#[test]
fn undo_returns_to_where_the_change_was() {
    let mut window = Driver::starter();
    window.tab("Slots").select("Body").fill("How many", "4").tab("Overview").run(Command::Undo);
    assert_eq!(window.value("items/slots/1/count"), 1);
    assert!(window.find("How many", |role| role == Role::TextInput).is_focused());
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
    window.tab("Slots").select("Binding").click("Set it up").click("At most");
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
    window.tab("Loot tables").pick("Add to Lines", "Ring").tab("Money").click("Add to Coins");
    assert_eq!(window.value("items/lootTables/0/entries/1"), json!({"item": "goods/ring"}));
    assert_eq!((window.value("items/currencies/0/units/1/value"), window.errors()), (10.into(), Vec::new()));
}

#[test]
fn enter_leads_from_a_list_into_its_form() {
    let mut window = Driver::starter();
    window.tab("Slots").select("Body").key(Key::Enter).types("Torso");
    assert_eq!(window.value("items/slots/1/label"), "Torso");
}
