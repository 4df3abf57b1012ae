//! The economy is tested on one small ruleset, `harbour.json`, with a few values changed.

mod income;
mod loot;
mod market;
mod money;
mod whole;

use serde_json::{Value, json};

use super::*;
use crate::{
    document::{Change, Document, Text},
    ruleset::model::{Amount, Ruleset, SYNTAX, id_of, label_of},
};

/// The ruleset with each path of the patch set to its value. Null removes.
fn harbour(patch: &Value) -> Document {
    let mut document = Document::new(Text::new("harbour.json", include_str!("harbour.json"), SYNTAX));
    let change = |(path, value): (&String, &Value)| match value {
        Value::Null => Change::Remove(document.main().address(path)),
        _ => Change::set(document.main().address(path), value.clone()),
    };
    let changes: Vec<Change> = patch.as_object().unwrap().iter().map(change).collect();
    document.apply(&changes, &|_, _| Vec::new()).unwrap();
    document
}

fn with_world<T>(patch: Value, layers: &[&str], test: impl FnOnce(&World<'_>) -> T) -> T {
    test(&World::new(Ruleset::new(&harbour(&patch)), layers))
}

fn with_market<T>(patch: Value, layers: &[&str], test: impl FnOnce(&Market<'_, '_>) -> T) -> T {
    with_world(patch, layers, |world| test(&Market::of(world).unwrap()))
}

fn good<'w, 'a>(world: &'w World<'a>, id: &str) -> &'w Good<'a> {
    world.good(&format!("goods/{id}")).unwrap()
}

#[track_caller]
fn assert_close(found: f64, wanted: f64) {
    assert!((found - wanted).abs() < 1e-12, "{found} is not {wanted}");
}

#[test]
fn hide_rules_read_the_entrys_own_filters() {
    let hidden = |rule: Value| {
        with_world(json!({ "layers/1/catalogs/0/hide": rule }), &["peace"], |world| {
            world.goods().iter().filter(|good| good.is_hidden).map(|good| good.item.id()).collect::<Vec<_>>().join(" ")
        })
    };
    assert_eq!(hidden(json!({ "filter": "age", "above": 2 })), "sabre");
    assert_eq!(hidden(json!({ "filter": "age", "below": 3 })), "dirk");
    assert_eq!(hidden(json!({ "filter": "from", "equals": "south" })), "sabre");
    assert_eq!(hidden(json!({ "filter": "from", "equals": "West" })), "");
    assert_eq!(hidden(json!({ "filter": "from", "notIn": ["east"] })), "dirk");
    assert_eq!(hidden(json!({ "filter": "category", "equals": "blade" })), "");
}

#[test]
fn a_layer_that_conflicts_or_breaks_the_ruleset_is_dropped() {
    let active = |patch: Value| {
        with_world(patch, &["famine", "peace", "poor", "unknown"], |world| {
            assert_eq!(world.layers.active.len() + world.layers.dropped.len(), 3);
            world.layers.active.iter().map(|layer| id_of(*layer)).collect::<Vec<_>>().join(" ")
        })
    };
    let narrows = |value: &str| json!([{ "id": "watch", "removeValues": [value] }]);
    assert_eq!(active(json!({})), "poor peace famine");
    assert_eq!(active(json!({ "layers/0/conflicts": ["famine"] })), "poor peace");
    assert_eq!(active(json!({ "layers/1/conflicts": ["poor", "famine"] })), "poor famine");
    assert_eq!(active(json!({ "layers/0/currencies/removeUnits": ["penny"] })), "peace famine");
    assert_eq!(active(json!({ "layers/0/fields": narrows("day"), "layers/2/fields": narrows("night") })), "poor peace");
}

#[test]
fn layers_that_would_remove_every_seller_remove_none() {
    with_world(json!({}), &["peace"], |world| assert_eq!(Vec::from_iter(world.sellers().map(id_of)), ["grocer"]));
    with_world(json!({}), &["peace", "famine"], |world| {
        assert_eq!(Vec::from_iter(world.sellers().map(id_of)), ["grocer", "cutler"]);
        assert_eq!(Vec::from_iter(world.tables().map(label_of)), ["Bare wreck", "Crate"]);
        assert_eq!(world.unsold().count(), 1);
    });
}
