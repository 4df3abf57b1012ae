use egui::{Key, Role};
use egui_kittest::kittest::NodeT as _;
use serde_json::json;

use crate::{
    ruleset::{
        check::rules::testing::document,
        model::Ruleset,
        preview::economy::{Market, Whereabouts, World},
    },
    ui::{editor::command::Command, tests::Driver},
};

const SELLS: &str = "items/market/sellers/0/sells";

/// A shop that sells armor, in a ruleset with a rare axe and two plain weapons.
fn shop() -> Driver {
    let entry = |label: &str, category: &str, rarity: &str| {
        let item = json!({ "category": category, "rarity": rarity, "cost": { "amount": 7, "unit": "coin" } });
        json!({ "id": label.to_lowercase(), "label": label, "item": item })
    };
    let rarities = ["Common", "Rare", "Epic"].map(|label| json!({ "id": label.to_lowercase(), "label": label }));
    let patch = json!({
        "base": "market", "S/sells": [{ "category": "armor" }], "items/lootTables": null, "CR/loot": null,
        "items/currencies": [{ "id": "money", "label": "Money", "units": [{ "id": "coin", "label": "coins", "value": 1 }] }],
        "items/rarities": rarities,
        "catalogs/0/entries": [entry("Mail", "armor", "common"), entry("Axe", "weapon", "rare"),
            entry("Club", "weapon", "common"), entry("Pike", "weapon", "common")],
    });
    let mut window = Driver::open(document(&patch.to_string()));
    window.tab("Sellers").select("Shop");
    window
}

#[test]
fn a_tick_that_touches_nothing_else_is_made_at_once() {
    let mut window = shop();
    let mail = window.find("Mail", |role| role == Role::CheckBox).accesskit_node().description();
    assert_eq!(mail.as_deref(), Some("7 coins"));
    let before = window.text();
    window.click("All items").click("Axe");
    assert_eq!(window.value(SELLS), json!([{ "category": "armor" }, { "category": "weapon", "rarity": "rare" }]));
    window.find("Axe", |role| role == Role::CheckBox).focus();
    assert_eq!(window.settle().key(Key::Space).text(), before);
}

#[test]
fn a_tick_that_takes_a_tag_asks_first_and_offers_to_do_without() {
    let mut window = shop();
    let before = window.text();
    window.fill("Find an item", "clu").click("Club");
    assert!(window.sees("Put the tag \"Sold by Shop\" on \"Club\"") && window.text() == before);
    window.click("Put it on the shelf");
    assert_eq!(window.item_value("club", "item/tags"), json!(["sold_by_shop"]));
    assert_eq!(window.run(Command::Undo).text(), before);

    window.tab("Sellers").click("Club").click("Also the items like it, with no tag");
    assert!(window.sees("will also sell 1 other item: \"Pike\""));
    window.click("Put it on the shelf");
    assert_eq!(window.value(SELLS), json!([{ "category": "armor" }, { "category": "weapon", "rarity": "common" }]));
}

#[test]
fn the_last_ware_stays_and_says_why() {
    let mut window = shop();
    let before = window.text();
    assert!(window.click("Mail").sees("nothing left to sell") && window.text() == before);
}

#[test]
fn rare_or_better_is_one_row_and_several_filters() {
    let mut window = shop();
    window.pick("Add a rule", "Rare or better").pick("Rule 2 category", "Weapon");
    let weapons = |rarity| json!({ "category": "weapon", "rarity": rarity });
    assert_eq!(window.value(SELLS), json!([{ "category": "armor" }, weapons("rare"), weapons("epic")]));
    assert!(!window.sees("Rule 3"));
    window.pick("Rule 2 rarity", "Rare or commoner").click("Remove rule 1");
    assert_eq!(window.value(SELLS), json!([weapons("common"), weapons("rare")]));
}

#[test]
fn a_problem_behind_the_fold_is_counted_and_revealed() {
    let mut window = Driver::open(document(r#"{"base": "market", "S/stock": {"table": "nowhere"}}"#));
    window.tab("Sellers").select("Shop");
    assert_eq!(window.find("Stock and buyers", |_| true).value().as_deref(), Some("1 error"));
    window.app().with_cx(|cx| cx.go(cx.ruleset().address("items/market/sellers/0/stock/table")));
    assert!(window.settle().find("Daily stock loot table", |role| role == Role::ComboBox).is_focused());
}

#[test]
fn the_market_block_is_copied_exactly() {
    let mut window = shop();
    let world = World::plain(Ruleset::new(window.document()));
    let market = Market::of(&world).unwrap();
    let block = market.block(Whereabouts::At(market.places.len() - 1), 1);
    assert!(block.contains("Mail") && block.lines().all(|line| window.sees(line)));
    window.find("Copy: Game Master reads", |_| true).click();
    window.harness.step();
    assert_eq!(window.harness.output().platform_output.commands, [egui::OutputCommand::CopyText(block)]);
}
