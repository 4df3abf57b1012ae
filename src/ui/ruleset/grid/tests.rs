use egui::{Event, ImeEvent, Key, Modifiers, Role};
use serde_json::{Value, json};

use crate::ui::{editor::command::Command, tests::Driver};

fn grid() -> Driver {
    let mut driver = Driver::example();
    driver.click("Grid");
    driver
}

impl Driver {
    fn cell(&mut self, name: &str) -> &mut Self {
        self.cell_with(name, Modifiers::NONE)
    }

    fn cell_with(&mut self, name: &str, modifiers: Modifiers) -> &mut Self {
        self.find(name, |role| role == Role::GridCell).click_modifiers(modifiers);
        self.settle()
    }

    fn heading(&mut self, title: &str) -> &mut Self {
        self.find(title, |role| role == Role::ColumnHeader).click();
        self.settle()
    }

    /// The names, from the top.
    fn names(&mut self) -> String {
        self.find("Items", |role| role == Role::Grid).click();
        self.settle().keys(Modifiers::COMMAND, Key::Home).keys(Modifiers::COMMAND | Modifiers::SHIFT, Key::ArrowDown);
        self.copied().trim().replace("\r\n", ", ")
    }
}

#[test]
fn cells_are_edited_from_the_keyboard() {
    let mut driver = grid();
    let before = driver.text();
    driver
        .cell("Rarity of Cutlass")
        .types("pri")
        .key(Key::Tab)
        .types("light, two")
        .key(Key::Tab)
        .types("7")
        .key(Key::Enter);
    assert_eq!(driver.item_value("cutlass", "item/rarity"), "prized");
    assert_eq!(driver.item_value("cutlass", "item/tags"), json!(["light", "two_handed"]));
    assert_eq!(driver.item_value("cutlass", "item/cost"), json!({ "amount": 7, "unit": "gull" }));
    driver.key(Key::Delete).key(Key::Home).key(Key::F2).types(" of Kent").run(Command::Undo).run(Command::Redo);
    assert_eq!(driver.item_value("caulking-maul", "item/cost"), Value::Null);
    assert_eq!(driver.item_value("caulking-maul", "label"), "Caulking maul of Kent");
    driver.types("dropped").key(Key::Escape);
    (0..5).for_each(|_| _ = driver.run(Command::Undo));
    assert_eq!(driver.text(), before);
}

#[test]
fn an_input_method_begins_an_edit_on_a_selected_cell() {
    let mut driver = grid();
    let preedit = ImeEvent::Preedit { text: "da".into(), active_range_chars: None };
    driver.cell("Name of Cutlass").harness.event(Event::Ime(preedit));
    driver.settle().harness.event(Event::Ime(ImeEvent::Commit("Dao".into())));
    assert_eq!(driver.settle().key(Key::Enter).item_value("cutlass", "label"), "Dao");
}

#[test]
fn text_that_is_no_value_stays_and_says_why() {
    let mut driver = grid();
    let before = driver.text();
    driver.cell("Weight of Cutlass").types("heavy").key(Key::Enter);
    assert!(driver.sees("\"heavy\" is not a number"));
    assert_eq!(driver.key(Key::Escape).text(), before);
    driver.cell("Tags of Cutlass").types("Rusty").key(Key::Enter).click("Add the tag \"Rusty\"");
    assert_eq!(driver.item_value("cutlass", "item/tags"), json!(["rusty"]));
    assert_eq!(driver.value("items/tags/6/label"), "Rusty");
}

#[test]
fn a_new_id_is_a_rename() {
    let mut driver = grid();
    driver.cell("Id of Cutlass").types("hanger").key(Key::Enter);
    assert!(driver.text().contains("goods/hanger") && !driver.text().contains("goods/cutlass"));
}

#[test]
fn rows_are_sorted_and_filtered_and_columns_chosen() {
    let mut driver = grid();
    driver.fill("Filter Category", "armor").heading("Cost");
    assert_eq!(driver.names(), "Barrel-lid buckler, Oilskin coat, Cork jack, Diver's brass");
    driver.heading("Cost").fill("Filter Weight", "< 10");
    assert_eq!(driver.names(), "Cork jack, Oilskin coat, Barrel-lid buckler");
    driver.click("Columns").fill("Find a column", "service").click("Service").key(Key::Escape);
    assert!(driver.sees("Service of Cork jack"));
}

#[test]
fn many_items_are_edited_at_once() {
    let mut driver = grid();
    let before = driver.text();
    driver.cell("Weight of Gutting knife").cell_with("Weight of Boathook", Modifiers::SHIFT);
    driver.cell_with("Weight of Hemp line", Modifiers::COMMAND);
    let values = |driver: &Driver, path| {
        json!(["gutting-knife", "boathook", "hemp-line", "cutlass"].map(|id| driver.item_value(id, path)))
    };

    driver.click("Set a value…").fill("Value", "2,5").click("Set");
    assert_eq!(values(&driver, "item/stats/weight"), json!([2.5, 2.5, 2.5, 3]));
    driver.pick("Add a tag", "Bell metal").pick("Remove a tag", "Light");
    assert_eq!(values(&driver, "item/tags"), json!([["bell_metal"], ["bell_metal"], ["bell_metal"], null]));
    driver.click("Scale prices…").click("Half").click("Scale");
    assert_eq!(values(&driver, "item/cost/amount"), json!([3, 6, 4, 4]));
    driver.click("Duplicate");
    assert_eq!(driver.value("catalogs/0/entries/3/label"), "Boathook copy");
    assert_eq!(driver.item_value("hemp-line-copy", "item/cost/amount"), 4);
    driver.cell("Name of Boathook copy").cell_with("Name of Hemp line copy", Modifiers::COMMAND).click("Delete");
    assert!(driver.text().contains("Gutting knife copy") && !driver.text().contains("line copy"));

    (0..6).for_each(|_| _ = driver.run(Command::Undo));
    assert_eq!(driver.text(), before);
}

#[test]
fn blocks_are_copied_and_pasted() {
    let mut driver = grid();
    driver.cell("Cost of Gutting knife").keys(Modifiers::SHIFT, Key::ArrowRight).keys(Modifiers::SHIFT, Key::ArrowDown);
    let block = driver.copied();
    assert_eq!(block, "6 sprats\t0.5\r\n1 gull\t4\r\n");
    driver.cell("Cost of Cutlass").paste(&block);
    assert_eq!(driver.item_value("cutlass", "item/cost"), json!({ "amount": 6, "unit": "sprat" }));
    assert_eq!(driver.item_value("caulking-maul", "item/stats/weight"), 4);

    driver.paste("2 gulls\t1\n3 gulls\tlots\n");
    assert!(driver.sees("(Weight) \"lots\" is not a number"));
    driver.click("Apply the rest");
    assert_eq!(driver.item_value("cutlass", "item/cost/amount"), 2);
    assert_eq!(driver.item_value("caulking-maul", "item/cost/amount"), 1);
}

#[test]
fn rows_pasted_with_a_header_or_past_the_end_become_items() {
    let mut driver = grid();
    driver.paste("Category\tName\nGear\tOar\n").click("Apply");
    driver.cell("Name of Oar").paste("Oar\toar\tWeapon\nSail\t\tGear\n").click("Apply");
    assert_eq!(driver.item_value("oar", "item/category"), "weapon");
    assert_eq!(driver.item_value("sail", "item/category"), "gear");
}

#[test]
fn a_problem_leads_to_its_cell() {
    let mut driver = grid();
    driver
        .cell("Name of Fog whistle")
        .key(Key::End)
        .key(Key::ArrowLeft)
        .key(Key::Delete)
        .cell("Name of Cutlass")
        .run(Command::NextProblem);
    assert_eq!(driver.problems(), ["stack-must-be-one"]);
    assert_eq!(driver.types("1").key(Key::Enter).problems(), [""; 0]);
}

#[test]
fn the_shortcut_that_windows_sends_as_cut_deletes_the_item_and_erases_no_cell() {
    let (mut by_key, mut by_cut) = (grid(), grid());
    by_key.cell("Rarity of Cutlass").run(Command::Delete);
    let held = Modifiers { ctrl: true, ..Modifiers::COMMAND | Modifiers::SHIFT };
    let events = vec![Event::ModifiersChanged(held), Event::Cut, Event::ModifiersChanged(Modifiers::NONE)];
    by_cut.cell("Rarity of Cutlass").at_once(events);
    assert!(by_cut.app().has_modal() && by_cut.text() == by_key.text());
}
