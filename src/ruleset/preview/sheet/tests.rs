use proptest::prelude::*;
use serde::Deserialize;
use serde_json::{Value, json};

use super::*;
use crate::{
    ruleset::{fixture::ruleset_with, preview::item_text::Holding},
    testing::{any_json, seeded},
};

/// A ruleset with this formula as the derived value `x`, and a few more things to read.
fn with_formula(formula: &Value, items: &Value) -> crate::document::Document {
    let mut formula = formula.clone();
    formula["id"] = "x".into();
    let number =
        |id: &str, label: &str| json!({ "id": id, "label": label, "type": "number", "min": 0, "max": 9, "default": 1 });
    let changes = json!({
        "sheet/derived/-": formula,
        "sheet/fields/-": { "id": "gift", "label": "Gift", "type": "enum", "values": ["might", "luck"] },
        "sheet/fields/+": { "id": "past", "label": "Past", "type": "text" },
        "sheet/lists": [{ "id": "pack", "label": "Pack", "hideWhen": { "field": "level", "in": [9] }, "columns": [
            number("a", "Bulk"), number("b", "Spare"), { "id": "on", "label": "Packed", "type": "boolean" },
            { "id": "both", "type": "number", "min": 0, "max": 5, "sum": ["a", "b"] },
        ] }],
        "sheet/live/tracks": [{ "id": "harm", "label": "Harm", "min": 0, "max": 2, "kinds": [], "levels": [{ "penalty": -1 }, { "penalty": -3 }] }],
        "sheet/live/states": [{ "id": "light", "label": "Light", "values": ["lit", "out"] }],
        "sheet/skills/-": { "id": "hex", "ability": "wits", "untrained": { "by": -2 }, "cap": { "const": 5.5 } },
        "resolution/proficiency": { "bonus": { "const": 3 } },
        "resolution/proficiencyTiers/-": { "id": "half", "multiplier": 0.5, "round": "up", "flat": 1 },
    });
    ruleset_with(items, &changes)
}

fn result(formula: &Value, character: &Value) -> f64 {
    let (document, character) = (with_formula(formula, &json!({})), Character::deserialize(character).unwrap());
    Sheet::fixed(Ruleset::new(&document), &character).holding(&[]).derived("x")
}

fn value(reference: &Value, character: &Value) -> f64 {
    result(&json!({ "op": "sum", "of": [reference] }), character)
}

/// The value of a reference for someone with two of each item, one of them equipped and bound.
fn value_holding(reference: &Value, items: &Value) -> f64 {
    let document = with_formula(&json!({ "op": "sum", "of": [reference] }), items);
    let ruleset = Ruleset::new(&document);
    let holding = Holding { count: 2, equipped: 1, bound: 1, unmasked: false };
    let held: Vec<_> = ruleset.items().map(|item| Held { item, holding }).collect();
    Sheet::blank(ruleset).holding(&held).derived("x")
}

#[test]
fn references_on_a_blank_sheet() {
    let cases = [
        (json!({ "field": "level" }), 1.0),
        (json!({ "derived": "guard" }), 6.0),
        (json!({ "abilityScore": "might" }), 10.0),
        (json!({ "livePool": "mana" }), 4.0),
        (json!({ "liveTrack": "harm", "read": "remaining" }), 2.0),
        (json!({ "skillMod": "hex" }), -2.0),
        (json!({ "itemStat": { "from": "all", "pick": "max", "stat": "armor", "default": 7 } }), 7.0),
        (json!({ "abilityMod": "missing" }), 0.0),
        (json!({ "derived": "x" }), 0.0),
    ];
    for (reference, expected) in cases {
        assert_eq!(value(&reference, &json!({})), expected, "{reference}");
    }
}

#[test]
fn references_on_a_filled_sheet() {
    let character = json!({
        "abilities": { "might": 7, "wits": 19 }, "fields": { "level": 25, "gift": "gone" }, "training": { "lore": "half", "hex": "half" },
        "meters": { "harm": 5, "mana": 1 }, "lists": { "pack": [{ "a": 4, "b": 4, "on": true }, {}] },
    });
    let cases = [
        (json!({ "field": "level" }), 25.0),
        (json!({ "abilityModFromField": "gift" }), -2.0),
        (json!({ "skillMod": "lore" }), 7.0),
        (json!({ "skillMod": "hex" }), 5.0),
        (json!({ "livePool": "mana" }), 1.0),
        (json!({ "liveTrack": "harm", "read": "penalty" }), -3.0),
        (json!({ "listSum": { "list": "pack", "column": "a" } }), 5.0),
        (json!({ "listSum": { "list": "pack", "column": "both", "onlyWhen": "on" } }), 5.0),
        (json!({ "listSum": { "list": "pack", "count": true, "where": { "column": "b", "equals": 1 } } }), 1.0),
    ];
    for (reference, expected) in cases {
        assert_eq!(value(&reference, &character), expected, "{reference}");
    }
    let hidden = json!({ "fields": { "level": 9 }, "lists": { "pack": [{}] } });
    assert_eq!(value(&json!({ "listSum": { "list": "pack", "count": true } }), &hidden), 0.0);
}

#[test]
fn formulas_and_their_words() {
    let of = json!([{ "const": -5 }, { "field": "level" }]);
    let past = json!({ "old": 1, " sea  DOG": 2, "7": 3, "dog": 4 });
    let cases = [
        (json!({ "op": "sum", "of": [{ "livePool": "mana" }, { "const": -5 }] }), -1.0, "Mana left - 5"),
        (json!({ "op": "multiply", "of": of }), -5.0, "-5 × Level"),
        (json!({ "op": "min", "of": of }), -5.0, "the lowest of -5 and Level"),
        (json!({ "op": "max", "of": of }), 1.0, "the highest of -5 and Level"),
        (
            json!({ "op": "scale", "of": { "const": -5 }, "multiplier": 0.5, "round": "nearest" }),
            -2.0,
            "-5 × 0.5, rounded to the nearest",
        ),
        (
            json!({ "op": "stepTable", "from": { "field": "level" }, "table": [[2, 7], [3, 8]] }),
            7.0,
            "by Level: 7 from 2 or 8 from 3",
        ),
        (
            json!({ "op": "enumTable", "from": { "liveState": "light" }, "table": { "lit": 2 }, "default": 1 }),
            2.0,
            "by Light: 2 for lit, otherwise 1",
        ),
        (
            json!({ "op": "wordsTable", "from": { "field": "past" }, "table": { "old": 1 } }),
            0.0,
            "by Past: 1 with \"old\", otherwise 0",
        ),
        (
            json!({ "op": "sum", "of": [{ "listSum": { "list": "pack", "column": "a", "onlyWhen": "on" } }, {}] }),
            0.0,
            "total Bulk in Pack marked Packed + ?",
        ),
    ];
    for (formula, expected, said) in cases {
        assert_eq!(result(&formula, &json!({})), expected, "{formula}");
        let document = with_formula(&formula, &json!({}));
        let ruleset = Ruleset::new(&document);
        assert_eq!(formula_words(ruleset, ruleset.at("sheet/derived").nth(1)), said);
        assert_eq!(
            formula_words(ruleset, ruleset.at("sheet/derived").nth(0)),
            "6 + Wits modifier + Armor of worn items"
        );
    }
    let phrases = json!({ "op": "wordsTable", "from": { "field": "past" }, "table": past });
    let found =
        ["A bold Sea\tdog", "old dog of 7"].map(|text| result(&phrases, &json!({ "fields": { "past": text } })));
    assert_eq!(found, [2.0, 3.0]);
}

#[test]
fn a_fixed_sheet_has_no_live_state() {
    let document = with_formula(&json!({ "op": "sum", "of": [{ "livePool": "mana" }] }), &json!({}));
    let sheet = Sheet::blank(Ruleset::new(&document));
    assert_eq!((sheet.derived("x"), sheet.without_play().derived("x")), (4.0, 0.0));
}

#[test]
fn derived_values_see_a_computed_ability() {
    let wits =
        json!({ "id": "wits", "min": 1, "max": 16, "default": 1, "value": [{ "const": 17.5 }, { "field": "level" }] });
    let document = ruleset_with(&json!({}), &json!({ "sheet/abilities": [wits] }));
    assert_eq!(Sheet::blank(Ruleset::new(&document)).derived("guard"), 9.0);
}

#[test]
fn item_stats() {
    let items = json!({
        "mail": { "slots": { "body": 1 }, "stats": { "armor": 3, "loud": true } },
        "ring": { "binds": {}, "tags": ["bolt"], "stats": { "armor": 0, "loud": false } },
        "crown": { "binds": { "needs": [{ "value": { "field": "level" }, "atLeast": 5 }] }, "stats": { "armor": 5 } },
        "rope": {},
    });
    let cases = [
        (json!({ "from": "worn", "pick": "sum", "stat": "armor" }), 3.0),
        (json!({ "from": "carried", "pick": "sum", "stat": "armor" }), 13.0),
        (json!({ "from": "all", "pick": "max", "stat": "armor", "slot": "body" }), 3.0),
        (json!({ "from": "all", "pick": "min", "stat": "weight", "default": 9 }), 9.0),
        (json!({ "from": "all", "pick": "count" }), 8.0),
        (json!({ "from": "all", "pick": "count", "stat": "loud" }), 2.0),
        (json!({ "from": "worn", "pick": "count", "stat": "armor", "tag": "bolt" }), 1.0),
    ];
    for (query, expected) in cases {
        assert_eq!(value_holding(&json!({ "itemStat": query }), &items), expected, "{query}");
    }
}

#[test]
fn items_change_an_ability_once_each() {
    let might = |changes: &[Value]| {
        let item = |(n, change)| (format!("i{n}"), json!({ "carried": { "abilities": { "might": change } } }));
        value_holding(&json!({ "abilityScore": "might" }), &changes.iter().enumerate().map(item).collect())
    };
    assert_eq!(might(&[json!({ "add": 2 }), json!({ "set": 11 })]), 12.0);
    assert_eq!(might(&[json!({ "add": 2, "max": 18 }), json!({ "set": 17 })]), 18.0);
    assert_eq!(might(&[json!({ "add": 2, "max": 18 }), json!({ "add": 50 })]), 20.0);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_broken_or_circular_sheet_still_has_values(junk in any_json()) {
        let changes = json!({
            "sheet/abilities/-": { "id": "odd", "min": 5, "max": -5, "value": [{ "abilityScore": "odd" }, junk] },
            "sheet/skills/-": { "id": "loop", "cap": { "skillMod": "loop" }, "untrained": junk },
            "sheet/live/pools/-": { "id": "well", "max": { "livePool": "well" }, "startFrom": junk },
            "sheet/derived/-": { "id": "x", "op": "sum", "of": [{ "skillMod": "loop" }, { "livePool": "well" }, { "itemStat": junk }, { "listSum": junk }] },
            "sheet/derived/+": { "id": "y", "op": "stepTable", "from": { "derived": "y" }, "table": junk },
            "resolution/proficiency": { "bonus": { "skillMod": "loop" } },
        });
        let document = ruleset_with(&json!({}), &changes);
        let sheet = Sheet::blank(Ruleset::new(&document));
        prop_assert_eq!((sheet.derived("x"), sheet.derived("guard")), (0.0, 6.0));
    }
}
