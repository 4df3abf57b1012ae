use egui::Role;
use serde_json::json;

use crate::{
    document::Change,
    ruleset::examples::STARTERS,
    ui::{editor::command::Command, tests::Driver},
};

fn place(window: &mut Driver) -> (&'static str, String) {
    let place = window.app().with_cx(|cx| (cx.navigation.tab().title, cx.selected().unwrap().pointer.to_string()));
    place.unwrap()
}

#[test]
fn a_count_leads_to_its_things() {
    let mut window = Driver::starter();
    assert_eq!(place(window.tab("Overview").click("1 creature")), ("Combat", "/catalogs/1/entries/0".to_owned()));
    assert_eq!(place(window.tab("Overview").click("0 sellers")), ("Sellers", "/items/market/sellers".to_owned()));
}

#[test]
fn the_next_steps_furnish_a_new_ruleset() {
    let mut window = Driver::starter();
    window.tab("Overview").click("Add an item…").types("Dirk").key(egui::Key::Enter);
    assert_eq!(window.value("catalogs/0/entries/0/label"), "Dirk");
    assert!(!window.tab("Overview").sees("Write your first item"));
    window.click("Add a kit").types("Scout");
    assert_eq!(window.value("items/startingGear/0/label"), "Scout");
    assert!(!window.tab("Overview").sees("Pack starting gear"));
}

#[test]
fn a_problem_leads_to_its_field_behind_the_details() {
    for (path, value, field) in [("version", json!(0), "Version"), ("name", json!(""), "Name")] {
        let mut document = STARTERS[0].document("Test");
        document.apply(&[Change::Set(document.main().address(path), value)], &|_, _| Vec::new()).unwrap();
        let mut window = Driver::open(document);
        let row = window.app().with_cx(|cx| {
            let problem = &cx.report.at(&cx.ruleset().address(path))[0];
            format!("{}   {}", crate::ui::editor::tab::place_name(cx, &problem.address), problem.message)
        });
        window.run(Command::Problems).tab("Overview").select(&row.unwrap());
        assert!(window.find(field, |role| role == Role::TextInput).is_focused(), "{field}");
    }
}
