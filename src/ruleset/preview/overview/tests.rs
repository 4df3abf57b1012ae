use serde_json::{Value, json};

use super::*;
use crate::ruleset::{fixture::ruleset_with, model::Ruleset};

fn buttons(items: &Value, changes: &Value) -> Vec<&'static str> {
    let document = ruleset_with(items, changes);
    next_steps(Ruleset::new(&document), false).iter().map(|step| step.button).collect()
}

fn priced() -> Value {
    json!({ "cost": { "amount": 2, "unit": "bit" } })
}

/// A seller of everything, a table that gives the rope, and a kit.
fn complete() -> Value {
    json!({
        "items/market": {
            "prices": [{ "id": "fair", "label": "Fair", "times": 1, "default": true }],
            "places": [{ "id": "town", "label": "Town" }],
            "sellers": [{ "id": "store", "label": "Store", "sells": [{ "category": "gear" }] }],
        },
        "items/lootTables": [{ "id": "chest", "entries": [{ "item": "kit/rope" }] }],
        "items/startingGear": [{ "id": "pack", "lines": [{ "item": "kit/rope" }] }],
    })
}

#[test]
fn items_come_before_all_else_and_a_catalog_before_them() {
    assert_eq!(buttons(&json!({}), &json!({}))[0], "Add an item…");
    assert_eq!(buttons(&json!({}), &json!({ "catalogs": null })), ["Add a catalog"]);
    let borrowed = json!({ "catalogs/0/from": { "ruleset": "other", "catalog": "gear" } });
    assert!(!buttons(&json!({}), &borrowed).contains(&"Add an item…"));
}

#[test]
fn money_comes_before_prices_and_prices_before_sellers() {
    assert_eq!(buttons(&json!({ "rope": {} }), &json!({ "items/currencies": null }))[0], "Add money");
    assert_eq!(buttons(&json!({ "rope": {} }), &json!({}))[..2], ["Open the first", "Add a loot table"]);
    let half_priced = json!({ "rope": priced(), "relic": {} });
    assert_eq!(buttons(&half_priced, &json!({}))[..3], ["Add a seller", "Add a loot table", "Add a kit"]);
}

#[test]
fn loot_of_coins_alone_still_lacks_items() {
    let mut changes = complete();
    changes["items/lootTables"][0]["entries"] = json!([{ "coins": "bit" }]);
    assert_eq!(buttons(&json!({ "rope": priced() }), &changes)[0], "Open the loot table");
}

#[test]
fn only_an_item_that_the_game_master_may_not_give_needs_a_source() {
    assert_eq!(buttons(&json!({ "rope": priced(), "relic": {} }), &complete())[0], "Open Playtest");
    let document = ruleset_with(&json!({ "rope": priced(), "tonic": { "use": { "consumes": true } } }), &complete());
    let tonic = document.main().address("catalogs/0/entries/1");
    assert_eq!(next_steps(Ruleset::new(&document), false)[0].deed, Deed::Show(tonic));
}

#[test]
fn rarities_are_suggested_once_there_are_many_items() {
    let mut changes = complete();
    changes["items/rarities"] = Value::Null;
    let items = |count| Value::Object((0..count).map(|index| (format!("item{index}"), priced())).collect());
    assert!(!buttons(&items(7), &changes).contains(&"Add a rarity"));
    assert!(buttons(&items(8), &changes).contains(&"Add a rarity"));
}

#[test]
fn a_whole_ruleset_is_to_be_tried_and_unless_it_has_errors_exported() {
    let document = ruleset_with(&json!({ "rope": priced() }), &complete());
    let deeds =
        |has_errors| Vec::from_iter(next_steps(Ruleset::new(&document), has_errors).into_iter().map(|it| it.deed));
    assert_eq!(deeds(false), [Deed::Playtest, Deed::Export]);
    assert_eq!(deeds(true), [Deed::Playtest]);
}

#[test]
fn a_count_leads_to_the_first_thing_or_to_its_empty_list() {
    let document = ruleset_with(&json!({ "rope": {}, "lamp": {} }), &json!({}));
    let counts = contents(Ruleset::new(&document));
    for (noun, count, path) in
        [("item", 2, "catalogs/0/entries/0"), ("coin", 2, "items/currencies/0"), ("seller", 0, "items/market/sellers")]
    {
        assert!(counts.contains(&Count { noun, count, address: Some(document.main().address(path)) }), "{noun}");
    }
}
