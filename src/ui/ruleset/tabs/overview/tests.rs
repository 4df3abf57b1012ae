use egui::Role;
use serde_json::json;

use crate::{
    document::Change,
    ruleset::fixture::STARTERS,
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

#[test]
fn the_picked_fight_says_when_each_item_is_afforded_and_is_kept() {
    let items = json!({ "mail": { "cost": { "amount": 9, "unit": "mark" } } });
    let creature = |id: &str, loot: &str| json!({ "id": id, "label": id, "creature": { "loot": loot } });
    let changes = json!({
        "id": "trial",
        "items/lootTables": [
            { "id": "purse", "entries": [{ "coins": "bit", "count": 6 }] },
            { "id": "rack", "entries": [{ "item": "kit/mail" }] },
        ],
        "items/market": { "prices": [{ "id": "dear", "times": 2 }], "places": [{ "id": "town" }], "buyBack": 0.1 },
        "catalogs/-": { "id": "foes", "holds": "creatures", "entries": [creature("Thug", "purse"), creature("Knight", "rack")] },
    });
    let mut window = Driver::open(crate::ruleset::fixture::ruleset_with(&items, &changes));
    let before = window.text();
    assert!(window.tab("Items").select("Mail").sees("After 30 fights like this one"));
    window.tab("Overview").pick("Add to the fight…", "Thug").pick("Add to the fight…", "Knight");
    assert!(window.sees("1.2 marks") && window.sees("1.8 marks") && window.sees("3 marks"));
    assert!(window.tab("Items").select("Mail").sees("After 6 fights like this one"));
    assert!(window.click("Take Thug out of the fight").sees("After 10 fights like this one"));
    let kept = window.app().settings.rulesets["trial"]["encounter"]["members"].clone();
    assert_eq!(kept, json!([{ "source": { "creature": "foes/Knight" }, "count": 1 }]));
    assert_eq!(window.text(), before);
}
