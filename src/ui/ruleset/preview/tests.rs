use egui::{Key, Modifiers, Role};
use egui_kittest::kittest::NodeT as _;
use serde_json::{Value, json};

use crate::{
    document::Change,
    ruleset::examples::EXAMPLES,
    ui::{editor::command::Command, tests::Driver},
};

/// The first example with one value changed.
fn example_with(path: &str, value: Value) -> Driver {
    let mut document = EXAMPLES[0].document();
    document.apply(&[Change::Set(document.main().address(path), value)], &|_, _| Vec::new()).unwrap();
    Driver::open(document)
}

/// The rows of the tables in view, as a screen reader says them.
fn rows(window: &Driver) -> Vec<String> {
    let nodes = window.harness.root().children_recursive().map(|node| node.accesskit_node());
    nodes.filter(|node| node.role() == Role::Link).filter_map(|node| node.label()).collect()
}

fn selected(window: &mut Driver, key: &str) -> Value {
    window.app().with_cx(|cx| cx.document.node(&cx.selected().unwrap()).get(key).to_value()).unwrap()
}

fn switch_layer(window: &mut Driver) {
    window.click("Layers in previews").click("A plain sea").key(Key::Escape);
}

#[test]
fn odds_are_sorted_and_lead_to_their_items() {
    let mut window = Driver::example();
    window.tab("Loot tables");
    assert_eq!(rows(&window)[..2], ["sprats, 45.5%, 3.18", "Tot of rum, 27.3%, 0.273"]);
    assert!(rows(&window).contains(&"sprats, 2d6, 45.5%".to_owned()));
    window.click("Sort by Drop");
    assert_eq!(rows(&window)[0], "Gutting knife, 9.1%, 0.0909");
    window.click("Sort by Drop");
    assert_eq!(rows(&window)[0], "Tot of rum, 27.3%, 0.273");
    window.click("Tot of rum, 27.3%, 0.273");
    assert_eq!(selected(&mut window, "id"), "tot-of-rum");
}

#[test]
fn odds_follow_an_edit_and_rolling_makes_none() {
    let mut window = Driver::example();
    window.tab("Loot tables").click("Roll").click("Roll");
    assert!(window.sees("Roll 2: ") && window.workspace().editor.history().undo_label().is_none());
    window.app().with_cx(|cx| cx.edit("Set", [Change::set(cx.ruleset().address("items/lootTables/0/rolls"), 0)]));
    assert!(window.settle().sees("Nothing can drop") && window.sees("Roll 2: nothing"));
    assert!(!window.run(Command::Undo).sees("Nothing can drop"));
}

#[test]
fn odds_say_when_they_are_approximate() {
    assert!(
        example_with("items/lootTables/0/rolls", json!("999d9999-1000")).tab("Loot tables").sees("are approximate")
    );
}

#[test]
fn the_switch_turns_a_layer_on_in_every_preview() {
    let mut window = Driver::example();
    assert!(window.tab("Sellers").sees("- marsh wife (to those with"));
    switch_layer(&mut window);
    assert!(window.sees("- anchor smith: ") && !window.sees("- marsh wife"));
    assert!(window.tab("Loot tables").select("What the deep kept").sees("A layer replaces this table"));
    assert!(window.tab("Money").select("Marsh debts").sees("A layer that is on removes these coins"));
    switch_layer(&mut window);
    assert!(window.sees("Pay a price of"));
}

#[test]
fn the_market_follows_the_place_and_the_day() {
    let block = |window: &Driver| {
        let lines = window
            .harness
            .root()
            .children_recursive()
            .filter(|node| node.accesskit_node().role() == egui::Role::Label)
            .filter_map(|node| node.value());
        lines.filter(|line| line.starts_with("MARKET") || line.starts_with("- ")).collect::<String>()
    };
    let mut window = Driver::example();
    assert!(window.tab("Sellers").sees("MARKET: Here, a great port."));
    assert!(window.pick("Size of place", "cove").sees("MARKET: Here, a cove."));
    let first = block(window.select("Place sizes").select("harbor"));
    assert!(first.starts_with("MARKET: Here, a harbor."));
    assert!((0..4).any(|_| block(window.click("New day")) != first));
}

#[test]
fn a_shelf_shows_wares_and_stock_of_the_selected_seller() {
    let mut window = Driver::example();
    window.tab("Sellers").click("Shelf").select("beachcomber");
    assert_eq!(rows(&window)[0], "Tot of rum, 2 sprats, –");
    assert!(rows(&window).iter().any(|row| row.ends_with(", as Samphire cordial, 67.3%")), "{:?}", rows(&window));
    assert!(window.select("anchor smith").pick("Size of place", "cove").sees("Keeps shop only in a harbor or larger"));
}

#[test]
fn a_choosy_seller_is_tried_on_the_test_character() {
    for (least, verdict) in [(0, "and may buy"), (99, "and is turned away")] {
        let mut window = example_with("items/market/sellers/3/only/atLeast", json!(least));
        assert!(window.tab("Sellers").click("Shelf").select("marsh wife").sees(verdict));
    }
}

#[test]
fn the_wide_view_has_every_price_and_every_place() {
    let mut window = Driver::example();
    window.tab("Sellers").click("All prices…").fill("Find an item or a seller", "CUTL");
    assert_eq!(rows(&window), ["Cutlass, anchor smith, always, 2 gulls, 4 gulls, 6 gulls, 2 gulls"]);
    window.click("Items by place").click("Cutlass, –, always, always");
    assert_eq!(selected(&mut window, "id"), "cutlass");
    assert!(!window.sees("The whole market"));
}

#[test]
fn paying_shows_coins_and_change_or_the_shortfall() {
    let mut window = Driver::example();
    assert!(window.tab("Money").sees("Paid with anchors ×1; gulls ×9 and sprats ×11 back."));
    window.click("anchors in the purse").types("0").key(Key::Enter).pick("Coin of the price", "gulls");
    assert!(window.sees("The purse is 1 gull short"));
}

#[test]
fn an_item_links_to_its_sources_and_to_what_keeps_it_from_a_place() {
    let mut window = Driver::example();
    window.select("Cutlass");
    assert!(window.sees("Sold in a harbor or larger") && window.sees("Not a regular ware in a cove"));
    window.click("The anchor smith keeps shop only in a harbor or larger");
    assert_eq!(selected(&mut window, "id"), "smith");
    assert!(window.tab("Items").select("Tot of rum").sees("Drops in 27.3% of rolls"));
    window.click("A wrecker's pockets");
    assert_eq!(selected(&mut window, "id"), "pockets");
}

#[test]
fn a_layer_lists_what_it_changes() {
    let mut window = Driver::example();
    assert!(window.tab("Layers").sees("Removes the marsh wife"));
    assert!(rows(&window).iter().any(|row| row.ends_with(", hidden")));
    assert!(!window.click("On in every preview").tab("Sellers").sees("- marsh wife"));
}

#[test]
fn the_overview_finds_loops_and_items_no_one_can_get() {
    assert!(!Driver::example().tab("Overview").sees("Buy low, sell high"));
    assert!(
        example_with("items/market/buyBack", json!(0.75))
            .tab("Overview")
            .sees("At after a wreck (×0.5) there is a gain on")
    );
    let mut window = example_with("items/market/unsold", json!([{ "category": "service" }]));
    window.harness.set_size(egui::vec2(1280.0, 2600.0));
    assert!(rows(window.tab("Overview")).contains(&"Pilot over the bar, no".to_owned()));
}

/// Clicks the rightmost point of a chart of these items, which have costs and no rarity.
fn click_dearest(costs: &[(&str, u32)]) -> Driver {
    let item = |(id, amount): &(&str, u32)| json!({ "id": id, "label": id, "item": { "category": "gear", "cost": { "amount": amount, "unit": "sprat" } } });
    let entries = Value::from_iter(costs.iter().map(item));
    let mut window =
        example_with("catalogs", json!([{ "id": "goods", "label": "Goods", "holds": "items", "entries": entries }]));
    let corner = window.tab("Overview").find("Cost by rarity", |role| role != Role::Label).rect().right_bottom();
    let near = (1..16).flat_map(|left| (1..4).map(move |up| corner - egui::vec2(left as f32, up as f32) * 10.0));
    for pos in near {
        window.harness.hover_at(pos);
        if window.settle().sees(": 900 sprats") {
            for pressed in [true, false] {
                let button = egui::PointerButton::Primary;
                window.harness.event(egui::Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
            }
            window.settle();
            return window;
        }
    }
    panic!("no point names its cost when pointed at");
}

#[test]
fn a_click_on_a_point_opens_its_item_or_asks_which() {
    assert_eq!(selected(&mut click_dearest(&[("pin", 1), ("mast", 900)]), "id"), "mast");
    let mut window = click_dearest(&[("pin", 1), ("mast", 900), ("keel", 900)]);
    assert_eq!(selected(window.click("keel"), "id"), "keel");
}

#[test]
fn borrowed_items_are_said_to_be_left_out() {
    let mut window = example_with("catalogs/0/from", json!({ "ruleset": "other", "catalog": "gear" }));
    assert!(["Overview", "Loot tables", "Sellers"].iter().all(|tab| window.tab(tab).sees("Items borrowed from")));
}

#[test]
fn every_preview_has_something_to_say_of_an_empty_ruleset() {
    let mut window = example_with("items", json!({}));
    for (tab, words) in
        [("Loot tables", "exact odds show here"), ("Sellers", "With a market"), ("Money", "With some coins")]
    {
        assert!(window.tab(tab).sees(words), "{tab}");
    }
}
