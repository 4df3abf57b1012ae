use egui::Key;
use serde_json::json;

use super::Driver;
use crate::ui::command::Command;

#[test]
fn one_click_opens_an_example() {
    let mut window = Driver::start();
    window.click(crate::ruleset::examples::EXAMPLES[0].name);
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
