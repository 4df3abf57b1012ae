//! Typing reaches the thing that it was meant for: after a slow frame, and when the files change under it.

use egui::{Event, ImeEvent, Key, Modifiers, PointerButton, Role};
use serde_json::{Value, json};

use super::driver::{Driver, click_events, is_text_box, key_events, text_events};
use crate::{
    ruleset::examples::EXAMPLES,
    ui::editor::command::Command,
    workspace::{Workspace, tests::Scratch},
};

const FILE: &str = "ruleset.json";
const ITEMS: &str = "/catalogs/0/entries";

fn enter() -> Vec<Event> {
    key_events(Modifiers::NONE, Key::Enter)
}

fn shortcut(command: Command) -> Vec<Event> {
    let keys = command.info().shortcuts[0];
    key_events(keys.modifiers, keys.logical_key)
}

fn example_on_disk() -> (Scratch, Driver) {
    let scratch = Scratch::single();
    scratch.write(FILE, EXAMPLES[0].document().main().source());
    let window = Driver::start().showing(Workspace::open(&scratch.path(FILE)).unwrap());
    (scratch, window)
}

impl Driver {
    /// Changes a list in the file, as another program would, and waits until the window has taken that in.
    fn change_outside(&mut self, scratch: &Scratch, list: &str, change: impl FnOnce(&mut Vec<Value>)) -> &mut Self {
        let mut ruleset: Value = serde_json::from_str(&scratch.read(FILE)).unwrap();
        change(ruleset.pointer_mut(list).unwrap().as_array_mut().unwrap());
        scratch.write("next", format!("{ruleset:#}"));
        std::fs::rename(scratch.path("next"), scratch.path(FILE)).unwrap();
        for _ in 0..1000 {
            if self.settle().workspace().editor.history().undo_label() == Some("Change from disk") {
                return self.settle();
            }
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        panic!("the change was never taken in");
    }

    fn click_cell(&mut self, name: &str) -> &mut Self {
        let pos = self.find(name, |role| role == Role::GridCell).rect().center();
        self.at_once(click_events(pos, PointerButton::Primary, Modifiers::NONE))
    }
}

fn remove_cutlass(items: &mut Vec<Value>) {
    items.retain(|item| item["id"] != "cutlass");
}

#[test]
fn keys_right_after_a_shortcut_reach_the_box_that_it_opens() {
    let mut window = Driver::example();
    let before = window.fill("Name", "Knife").text();
    window.at_once([shortcut(Command::Palette), text_events("cutlass"), enter()].concat());
    assert_eq!(window.text(), before);
    assert_eq!(window.types("Hanger").item_value("cutlass", "label"), "Hanger");

    window.at_once([shortcut(Command::Find), text_events("boathook"), enter(), enter(), text_events("Gaff")].concat());
    assert_eq!(window.item_value("boathook", "label"), "Gaff");
    window.at_once([shortcut(Command::Duplicate), text_events("Pole")].concat());
    assert_eq!([window.item_value("boathook", "label"), window.item_value("pole", "label")], ["Gaff", "Pole"]);

    let (scratch, mut window) = (Scratch::single(), Driver::start());
    window.at_once([shortcut(Command::New), text_events("Moors"), enter()].concat());
    assert_eq!(window.value("name"), "Moors");
    let (select_all, path) = (key_events(Modifiers::COMMAND, Key::A), scratch.path(FILE).display().to_string());
    window.at_once([shortcut(Command::Open), select_all, text_events(&path), enter()].concat());
    assert_eq!(window.value("name"), "Trial");
}

#[test]
fn keys_in_the_frames_after_a_shortcut_wait_for_its_box_too() {
    let mut window = Driver::example();
    window.frame(shortcut(Command::Palette));
    for key in text_events("cutlass") {
        window.frame(vec![key]);
    }
    let prompt = "Type a command, or the name of an item, a table, a seller…";
    assert_eq!(window.at_once(Vec::new()).find(prompt, is_text_box).value().as_deref(), Some("cutlass"));
}

#[test]
fn keys_around_a_tab_or_a_click_in_one_frame_go_each_to_its_own_box() {
    let mut window = Driver::example();
    window.click("Grid").click_cell("Name of Boathook");
    window.at_once([text_events("Gaff"), enter(), text_events("Hanger"), enter()].concat());
    assert_eq!([window.item_value("boathook", "label"), window.item_value("cutlass", "label")], ["Gaff", "Hanger"]);

    window.click("List").select("Hanger").fill("Name", "Sab");
    let category = window.find("Category", |role| role == Role::ComboBox).rect().center();
    let click = click_events(category, PointerButton::Primary, Modifiers::NONE);
    window.at_once([text_events("re"), click, text_events("ammunition"), enter()].concat());
    assert_eq!(["label", "item/category"].map(|path| window.item_value("cutlass", path)), ["Sabre", "ammunition"]);
}

#[test]
fn two_clicks_in_one_frame_open_one_dialog() {
    let mut window = Driver::example();
    let button = window.find("Export…", |role| role == Role::Button).rect().center();
    let click = click_events(button, PointerButton::Primary, Modifiers::NONE);
    assert!(window.at_once([click.clone(), click].concat()).app().has_modal());
    assert!(!window.key(Key::Escape).app().has_modal());
}

#[test]
fn a_key_that_is_held_down_does_not_fall_behind() {
    let mut window = Driver::example();
    let press = key_events(Modifiers::NONE, Key::PageDown).swap_remove(1);
    for _ in 0..3 {
        window.frame(vec![press.clone()]);
    }
    let selected = window.app().with_cx(|cx| cx.selected()).flatten().unwrap();
    assert_eq!(selected.pointer.to_string(), format!("{ITEMS}/3"));
}

#[test]
fn typing_stops_when_its_item_is_deleted_outside() {
    let (scratch, mut window) = example_on_disk();
    window.select("Cutlass").fill("Name", "Cutlass").change_outside(&scratch, ITEMS, remove_cutlass);
    let before = window.text();
    assert!(window.sees("typing there has stopped"));
    assert_eq!(window.types("xyz").key(Key::Backspace).text(), before);
}

#[test]
fn typing_in_the_grid_stops_when_its_item_is_deleted_outside() {
    let (scratch, mut window) = example_on_disk();
    window.click("Grid").click_cell("Name of Cutlass").types("Han").change_outside(&scratch, ITEMS, remove_cutlass);
    let before = window.text();
    assert_eq!(window.types("ger").key(Key::Enter).types("Maul").key(Key::Enter).text(), before);
    window.click_cell("Name of Boathook").types("Gaff").key(Key::Enter);
    assert_eq!(window.item_value("boathook", "label"), "Gaff");
}

#[test]
fn an_id_or_a_cell_being_typed_follows_its_item_through_an_outside_reorder() {
    let (scratch, mut window) = example_on_disk();
    window.select("Cutlass").fill("Id", "hanger").change_outside(&scratch, ITEMS, |items| items.swap(0, 2));
    assert_eq!(window.key(Key::Enter).item_value("hanger", "label"), "Cutlass");

    let (scratch, mut window) = example_on_disk();
    window.click("Grid").click_cell("Name of Cutlass").types("Han");
    window.change_outside(&scratch, ITEMS, |items| items.swap(0, 2)).types("ger").key(Key::Enter);
    assert_eq!(window.item_value("cutlass", "label"), "Hanger");

    let (scratch, mut window) = example_on_disk();
    window.click("Grid").click_cell("Name of Cutlass");
    window.change_outside(&scratch, ITEMS, |items| items.swap(0, 2)).types("Hanger").key(Key::Enter);
    assert_eq!(window.item_value("cutlass", "label"), "Hanger");
}

#[test]
fn the_focus_follows_a_line_that_moves_outside_and_leaves_one_that_is_removed() {
    const LINES: &str = "/items/lootTables/0/entries";
    let weights =
        |window: &Driver| Value::from_iter((0..3).map(|line| window.value(&format!("{LINES}/{line}/weight"))));
    let at_second_line = || {
        let (scratch, mut window) = example_on_disk();
        window.tab("Loot tables").fill("Line 2 weight", "3");
        (scratch, window)
    };
    let (scratch, mut window) = at_second_line();
    window.change_outside(&scratch, LINES, |lines| lines.swap(0, 1)).types("0");
    assert_eq!(weights(&window), json!([30, 5, 2]));

    let (scratch, mut window) = at_second_line();
    window.change_outside(&scratch, LINES, |lines| lines.retain(|line| line["weight"] != 3)).types("0");
    assert_eq!(weights(&window), json!([5, 2, null]));
}

#[test]
fn a_dialog_about_an_item_is_closed_by_an_outside_reorder() {
    let (scratch, mut window) = example_on_disk();
    window.select("Cutlass").click("Category").types("Zzz").key(Key::Enter);
    let before = window.change_outside(&scratch, ITEMS, |items| items.swap(0, 2)).text();
    assert!(!window.app().has_modal() && window.sees("typing there has stopped"));
    assert_eq!(window.key(Key::Enter).text(), before);
}

#[test]
fn the_palette_lists_things_as_they_are_after_an_outside_change() {
    let (scratch, mut window) = example_on_disk();
    window.run(Command::Palette).types("cutlass").change_outside(&scratch, ITEMS, |items| items.swap(1, 2));
    assert_eq!(window.key(Key::Enter).types("Hanger").item_value("cutlass", "label"), "Hanger");
}

#[test]
fn a_cancelled_word_of_an_input_method_leaves_the_cell_as_it_was() {
    let preedit = |text: &str| Event::Ime(ImeEvent::Preedit { text: text.into(), active_range_chars: None });
    for cancel in [preedit(""), Event::Ime(ImeEvent::Commit(String::new()))] {
        let mut window = Driver::example();
        let before = window.text();
        window.click("Grid").click_cell("Cost of Cutlass").at_once(vec![preedit("dao")]).at_once(vec![cancel]);
        assert_eq!(window.click_cell("Name of Boathook").text(), before);
    }
}

#[test]
fn ctrl_and_alt_together_type_a_character_and_run_no_command() {
    let mut window = Driver::example();
    let ctrl = Modifiers { ctrl: true, ..Modifiers::COMMAND };
    assert!(!window.keys(ctrl | Modifiers::ALT, Key::E).app().has_modal());
    assert!(window.keys(ctrl, Key::E).app().has_modal());
}
