//! Finding a part by a designer's word for it, and coming back to where a file was left.

use egui::{Key, ViewportId};

use super::Driver;
use crate::{
    ruleset::examples::EXAMPLES,
    ui::editor::command::Command,
    workspace::{Bookmark, Settings, tests::Scratch},
};

impl Driver {
    fn tab_in_view(&mut self) -> &'static str {
        self.app().with_cx(|cx| cx.navigation.tab().title).unwrap()
    }

    /// The pointer of the selected section or thing.
    fn selected_pointer(&mut self) -> String {
        self.app().with_cx(|cx| cx.selected().unwrap().pointer.to_string()).unwrap()
    }

    fn selected_id(&mut self) -> serde_json::Value {
        let pointer = self.selected_pointer();
        self.value(&format!("{pointer}/id"))
    }
}

#[test]
fn the_palette_knows_designers_words() {
    let mut window = Driver::starter();
    for (word, pointer) in [
        ("monsters", "/catalogs/1/entries"),
        ("Shop", "/items/market/sellers"),
        ("attunement", "/items/binding"),
        ("difficulty", "/resolution/difficultyLadder"),
        ("gold", "/items/currencies"),
        ("encumb", "/items/carry"),
        ("hit points", "/sheet/live/pools"),
    ] {
        assert_eq!(window.run(Command::Palette).types(word).key(Key::Enter).selected_pointer(), pointer, "{word}");
    }
    assert!(window.run(Command::Palette).types("copyright").key(Key::Enter).sees("What the Engine lists this"));
}

#[test]
fn a_lists_search_leads_to_other_tabs() {
    let mut window = Driver::starter();
    assert!(!window.fill("Search this list", "treasure").sees("Nothing matches"));
    assert_eq!(window.click("Loot tables").tab_in_view(), "Loot tables");
    assert_eq!(window.fill("Search this list", "playtest").key(Key::Enter).tab_in_view(), "Playtest");
    assert!(window.tab("Items").fill("Search this list", "xyzzy").sees("Nothing matches"));
}

#[test]
fn a_file_reopens_on_the_same_thing_even_if_that_has_moved() {
    let (scratch, name) = (Scratch::single(), "tidewrack.json");
    scratch.write(name, EXAMPLES[0].document().main().source());
    let mut window = Driver::start();
    window.app().settings = Settings::load(&scratch.path("settings"));
    window.run(Command::Open).give_path(&scratch, name).tab("Sellers").run(Command::NextThing);
    let seller = window.selected_id();
    eframe::App::on_exit(window.app());

    let mut ruleset = window.value("");
    ruleset["items"]["market"]["sellers"].as_array_mut().unwrap().rotate_right(1);
    scratch.write(name, ruleset.to_string());
    let mut window = Driver::start();
    window.app().settings = Settings::load(&scratch.path("settings"));
    window.run(Command::Open).give_path(&scratch, name);
    assert_eq!((window.selected_id(), &window.selected_pointer()[..]), (seller, "/items/market/sellers/2"));
    assert_eq!(window.tab("Playtest").run(Command::Close).select(name).tab_in_view(), "Playtest");
}

#[test]
fn a_bookmark_goes_as_far_as_the_file_still_allows() {
    let scratch = Scratch::single();
    for (tab, expected) in [("Sellers", "Sellers"), ("No such tab", "Items")] {
        let (mut window, workspace) = (Driver::start(), scratch.open());
        let bookmark = Bookmark { tab: tab.to_owned(), section: Some("Gone".into()), thing: Some("gone".into()) };
        window.app().settings.bookmarks.insert(workspace.path().unwrap(), bookmark);
        assert_eq!(window.showing(workspace).tab_in_view(), expected);
    }
}

#[test]
fn a_maximised_window_is_remembered_with_the_size_that_it_had_before() {
    let mut window = Driver::any_script();
    window.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default().maximized = Some(true);
    window.harness.set_size([1900.0, 1000.0].into());
    let settings = &window.settle().app().settings;
    assert!(settings.maximised && settings.window_size.is_some_and(|[width, _]| width <= 1280.0));
}

#[test]
fn binding_is_titled_and_found_by_the_authors_word() {
    let mut window = Driver::starter();
    window
        .run(Command::Palette)
        .types("binding")
        .key(Key::Enter)
        .click("Set up binding")
        .fill("Called", "Swo")
        .types("rn");
    assert_eq!(window.value("items/binding/label"), "Sworn");
    window.tab("Items").run(Command::Palette).types("sworn").key(Key::Enter);
    assert_eq!(window.selected_pointer(), "/items/binding");
}
