use egui::Key;
use egui_kittest::kittest::Queryable as _;
use serde_json::json;

use crate::{
    ruleset::fixture::ruleset_with,
    ui::{ruleset::context::ActiveLayers, tests::Driver},
};

fn dialog() -> Driver {
    let cost = json!({ "amount": 2, "unit": "mark" });
    let items = json!({ "ring": { "cost": cost }, "band": { "passesFor": "kit/ring" }, "bomb": { "cost": cost, "filters": { "tier": 2 } } });
    let market = json!({
        "prices": [{ "id": "fair", "times": 1 }], "places": [{ "id": "camp" }, { "id": "town" }],
        "sellers": [{ "id": "smith", "sells": [{ "category": "gear" }], "place": "town" }],
    });
    let mut window = Driver::open(ruleset_with(&items, &json!({ "items/market": market })));
    window.app().with_cx(|cx| cx.memory.get::<ActiveLayers>().0.push("poor".to_owned()));
    window.tab("Playtest").click("File").click("Handout…");
    window
}

#[test]
fn the_preview_follows_the_reader_and_says_why_a_request_is_unfit() {
    let mut window = dialog();
    let is_listed = |name| window.harness.query_all_by_label(name).next().is_some();
    assert_eq!(["Ring", "20 bits", "Band", "Bomb"].map(is_listed), [true, true, false, false]);
    assert!(window.click("The Game Master").sees("FAKE: passes for Ring"));
    assert!(window.pick("Place", "camp").pick("Seller", "smith").sees("The seller smith is found only in a town"));
}

#[test]
fn it_is_saved_in_the_chosen_format_under_the_active_layers() {
    let (mut window, folder) = (dialog(), tempfile::tempdir().unwrap());
    window.click("Markdown (.md)").click("Save handout…");
    window.fill("Type or paste a path", &folder.path().join("list").display().to_string()).key(Key::Enter);
    assert!(window.sees("Wrote 1 item to"));
    let text = std::fs::read_to_string(folder.path().join("list.md")).unwrap();
    assert!(text.contains("#### Ring") && text.contains("20 bits") && !text.contains("Bomb"), "{text}");
}
