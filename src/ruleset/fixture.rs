//! Small rulesets for tests.

use serde_json::{Value, json};

use super::model::SYNTAX;
use crate::{
    document::{Change, Document, Text},
    text::words::id_from_label,
};

/// A whole ruleset with three abilities, one coin, one creature and no items.
#[derive(Debug)]
pub struct Starter {
    pub source: &'static str,
}

/// With summed dice, and with a pool.
pub static STARTERS: &[Starter] = &[
    Starter { source: include_str!("../../tests/fixtures/dice-sum.json") },
    Starter { source: include_str!("../../tests/fixtures/dice-pool.json") },
];

impl Starter {
    /// With this name, and an id made from it.
    pub fn document(&self, name: &str) -> Document {
        let id = id_from_label(name, '-', "ruleset", |_| false);
        let mut document = Document::new(Text::new(&format!("{id}.json"), self.source, SYNTAX));
        let set = |key, value: &str| Change::set(document.main().address(key), value);
        document.apply(&[set("id", &id), set("name", name)], &|_, _| Vec::new()).unwrap();
        document
    }
}

fn labelled(ids: &[&str]) -> Value {
    ids.iter().map(|id| json!({ "id": id, "label": crate::text::words::from_id(id) })).collect()
}

fn base() -> Value {
    let ability = |id: &str, label: &str| json!({ "id": id, "label": label, "min": 1, "max": 20, "default": 10 });
    json!({
        "resolution": {
            "kind": "dice-sum",
            "dice": { "count": 1, "sides": 20 },
            "abilityModifier": { "op": "floorHalfMinusTen" },
            "proficiencyTiers": [{ "id": "none", "label": "Untrained" }],
        },
        "sheet": {
            "abilities": [ability("might", "Might"), ability("wits", "Wits")],
            "skills": [{ "id": "lore", "label": "Lore", "ability": "wits" }, { "id": "climb", "label": "Climb" }],
            "saves": labelled(&["grit", "dodge"]),
            "fields": [{ "id": "level", "label": "Level", "type": "number", "min": 1, "max": 20 }],
            "derived": [{ "id": "guard", "label": "Guard", "op": "sum", "of": [
                { "const": 6 }, { "abilityMod": "wits" }, { "itemStat": { "from": "worn", "pick": "sum", "stat": "armor" } },
            ] }],
            "live": { "conditions": labelled(&["dazed", "burning"]), "pools": [{ "id": "mana", "label": "Mana", "max": { "const": 4 } }] },
        },
        "rests": labelled(&["nap", "sleep"]),
        "combat": {
            "economy": { "budgets": labelled(&["action", "swift"]) },
            "distance": { "label": "ft" },
            "defense": { "derived": "guard" },
            "offHand": { "budget": "swift" },
            "creatureTypes": { "types": labelled(&["beast", "fiend"]), "tags": labelled(&["winged"]) },
        },
        "items": {
            "categories": labelled(&["gear"]),
            "rarities": labelled(&["plain", "fine"]),
            "tags": labelled(&["bolt", "cold_iron"]),
            "stats": [
                { "id": "weight", "label": "Weight", "type": "number", "min": 0, "max": 99, "integer": false, "default": 1 },
                { "id": "armor", "label": "Armor", "type": "number", "min": 0, "max": 9 },
                { "id": "swing", "label": "Swing", "type": "enum", "values": ["might", "wits"] },
                { "id": "harm", "label": "Harm", "type": "enum", "values": ["cut"], "valueLabels": { "cut": "Cutting" } },
                { "id": "die", "label": "Die", "type": "dice", "promptVisible": false },
                { "id": "loud", "label": "Loud", "type": "boolean" },
            ],
            "slots": [{ "id": "hand", "label": "Hands", "count": 2 }, { "id": "body", "label": "Body", "count": 1 }],
            "binding": { "label": "Attuned", "max": { "const": 1.5 } },
            "carry": { "stat": "weight", "encumberedAbove": { "abilityScore": "might" }, "limit": { "const": 15 }, "unit": "lb" },
            "currencies": [{ "id": "coin", "label": "Coin", "perWeight": 50, "units": [
                { "id": "bit", "label": "bits", "value": 1 }, { "id": "mark", "label": "marks", "one": "mark", "value": 10 },
            ] }],
        },
        "catalogs": [{ "id": "kit", "holds": "items", "entries": [] }],
        "layers": [
            { "id": "poor", "currencies": { "removeUnits": ["mark"] }, "catalogs": [{ "id": "kit", "hide": { "filter": "tier", "above": 1 } }] },
            { "id": "barter", "currencies": { "removeFamilies": ["coin"] } },
        ],
    })
}

/// The ruleset with these items in its catalog `kit`, and with values set at paths such as `items/binding`.
///
/// An item's key is its id and gives its label. It is of the category `gear`, and its `summary` and `filters` move up to
/// its entry. Null at a path removes the key, and any last step into a list appends to it.
pub fn ruleset_with(items: &Value, changes: &Value) -> Document {
    let mut root = base();
    let entry = |(id, item): (&String, &Value)| {
        let mut entry = labelled(&[id])[0].clone();
        entry["item"] = json!({ "category": "gear" });
        for (key, value) in item.as_object().into_iter().flatten() {
            let holder = if ["summary", "filters"].contains(&key.as_str()) { &mut entry } else { &mut entry["item"] };
            holder[key] = value.clone();
        }
        entry
    };
    root["catalogs"][0]["entries"] = items.as_object().into_iter().flatten().map(entry).collect();
    for (path, value) in changes.as_object().into_iter().flatten() {
        let (parent, key) =
            path.rsplit_once('/').map_or((String::new(), &path[..]), |(parent, key)| (format!("/{parent}"), key));
        match root.pointer_mut(&parent).unwrap() {
            Value::Array(list) => list.push(value.clone()),
            Value::Object(object) if value.is_null() => drop(object.remove(key)),
            object => object[key] = value.clone(),
        }
    }
    Document::new(Text::new("ruleset.json", &root.to_string(), SYNTAX))
}

/// Gravewatch, Ember Roads and the 5e folder, for tests that are ignored unless asked for.
pub fn real_rulesets() -> [Document; 3] {
    ["gravewatch.json", "ember-roads.json", "5e"].map(|name| {
        let corpus = std::path::Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/corpus/marinara"));
        crate::workspace::Store::load(&corpus.join(name)).unwrap().document
    })
}
