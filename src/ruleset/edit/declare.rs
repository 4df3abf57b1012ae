//! The smallest valid new thing of each kind, with whatever must exist before it.

use serde_json::{Value, json};

use crate::{
    document::{Address, Change, Document, Node},
    ruleset::{
        model::{ItemData, Ruleset, SCHEMA, id_of},
        schema::{id_kinds::*, paths, roles},
    },
    shape::{Declare, Draft, Kind, Refusal, Schema, refuse},
    text::words::quoted,
};

#[rustfmt::skip]
static DECLARABLE: [&Kind; 34] = [
    &CATEGORY, &RARITY, &TAG, &STAT, &NUMBER_STAT, &DICE_STAT, &TEXT_STAT, &SLOT, &COIN, &FAMILY, &CATALOG, &TABLE,
    &PLACE, &SELLER, &PRICE_LEVEL, &GEAR, &REVEAL, &LAYER, &ABILITY, &SKILL, &SAVE, &FIELD, &NUMBER_FIELD, &TEXT_FIELD,
    &DERIVED, &SECTION, &POOL, &TRACK, &PLAIN_TRACK, &CONDITION, &REST, &BUDGET, &THREAT_TIER, &PROFICIENCY_TIER,
];

const FIRST_CATEGORY: &str = "gear";

pub fn declarer(kind: &Kind) -> Option<Declare> {
    (DECLARABLE.contains(&kind) || *kind == DAMAGE_TYPE).then_some(declaration)
}

/// The changes that declare a new thing. `None` when the id is taken, the list is full, or it cannot be made valid.
pub fn declaration(document: &Document, kind: &Kind, id: &str, label: &str) -> Option<Vec<Change>> {
    let mut draft = Draft::new(document, &SCHEMA);
    declare(&mut draft, kind, id, label).ok().map(|_| draft.into_changes())
}

/// Adds a new thing to a draft, and gives its address.
pub fn declare(draft: &mut Draft, kind: &Kind, id: &str, label: &str) -> Result<Address, Refusal> {
    if declarer(kind).is_none() {
        return refuse(format!("A new {} cannot be added here", kind.noun));
    }
    if kind.list.starts_with("combat/") && !Ruleset::new(draft.document()).at("combat").exists() {
        return refuse(format!("A {} needs fight rules, and this ruleset has none", kind.noun));
    }
    if *kind == DAMAGE_TYPE {
        return damage_type(draft, id);
    }
    let needs_items = kind.list.starts_with("items/") || [&CATALOG, &COIN].contains(&kind);
    if needs_items && *kind != CATEGORY && !Ruleset::new(draft.document()).root.has("items") {
        declare(draft, &CATEGORY, FIRST_CATEGORY, "Gear")?;
    }
    if *kind == COIN {
        return coin(draft, id, label);
    }
    let (list, keys) = (Ruleset::new(draft.document()).list_address(kind), other_keys(draft, kind, id, label)?);
    let address = append(draft, &list, id, label, keys)?;
    if kind.list.starts_with(paths::MARKET) {
        complete_market(draft)?;
    }
    Ok(address)
}

/// Appends `{id, label, …keys}` to a list.
pub fn append(draft: &mut Draft, list: &Address, id: &str, label: &str, keys: Value) -> Result<Address, Refusal> {
    let is_catalog_entries = list.last() == Some(&"entries".into());
    let rivals = if is_catalog_entries { Vec::new() } else { SCHEMA.rival_lists(draft.document(), list) };
    if rivals.into_iter().chain([draft.node(list)]).any(|list| list.by_id(id).exists()) {
        return refuse(format!("The id {} is taken", quoted(id)));
    }
    let mut thing = json!({"id": id, "label": label});
    for (key, value) in keys.as_object().into_iter().flatten() {
        thing[key] = value.clone();
    }
    draft.append(list, thing)
}

/// The keys that a new thing needs besides its id and label.
fn other_keys(draft: &Draft, kind: &Kind, id: &str, label: &str) -> Result<Value, Refusal> {
    let ruleset = Ruleset::new(draft.document());
    let some_filter = || json!({"category": first_id(ruleset.categories()).unwrap_or(FIRST_CATEGORY)});
    Ok(match kind {
        _ if *kind == DICE_STAT => json!({"type": "dice"}),
        _ if *kind == TEXT_STAT || *kind == TEXT_FIELD => json!({"type": "text", "maxLength": 80}),
        _ if *kind.owner() == STAT => json!({"type": "number", "min": 0, "max": 100}),
        _ if *kind.owner() == FIELD => json!({"type": "number", "min": 0, "max": 10}),
        _ if *kind.owner() == TRACK => json!({"min": 0, "max": 10}),
        _ if *kind == SLOT => json!({"count": 1}),
        _ if *kind == DERIVED => json!({"op": "sum", "of": [{"const": 0}]}),
        _ if *kind == POOL => json!({"max": {"const": 10}}),
        _ if *kind == BUDGET => json!({"per": "turn"}),
        _ if *kind == CATALOG => json!({"holds": "items", "entries": []}),
        _ if *kind == TABLE => json!({"entries": [{"filter": some_filter()}]}),
        _ if *kind == SELLER => json!({"sells": [some_filter()]}),
        _ if *kind == PRICE_LEVEL && ruleset.list(kind).is_empty() => json!({"times": 1, "default": true}),
        _ if *kind == PRICE_LEVEL => json!({"times": 1}),
        _ if *kind == FAMILY => {
            let units = ruleset.list_address(kind).child(ruleset.list(kind).len()).child("units");
            json!({"units": [{"id": draft.free_id(&units, id, None), "label": coin_label(label), "value": 1}]})
        }
        _ if *kind == ABILITY => ability_range(ruleset),
        _ if *kind == THREAT_TIER => threat_numbers(ruleset),
        _ if *kind == GEAR => json!({"lines": [gear_line(ruleset)?]}),
        _ => json!({}),
    })
}

fn first_id(list: Node<'_>) -> Option<&str> {
    list.items().find_map(|member| member.get("id").str())
}

/// The range of the first ability, which suits the ruleset's dice.
fn ability_range(ruleset: Ruleset<'_>) -> Value {
    let first = ruleset.abilities().nth(0);
    let [min, max, default] = match ["min", "max", "default"].map(|key| first.get(key).int()) {
        [Some(min), Some(max), Some(default)] if (min..=max).contains(&default) => [min, max, default],
        _ => [0, 5, 0],
    };
    json!({"min": min, "max": max, "default": default})
}

/// A copy of the numbers of the last tier.
fn threat_numbers(ruleset: Ruleset<'_>) -> Value {
    let mut numbers = match ruleset.at("combat/kind").str() {
        Some("attack-vs-defense") => {
            json!({"health": [5, 12], "defense": 12, "toHit": 3, "damagePerRound": [2, 5], "saveDifficulty": 11})
        }
        _ => json!({"health": [2, 5], "defense": 1, "toHit": 4, "damagePerRound": [1, 2], "saveDifficulty": 1}),
    };
    if let (Some(last), Some(numbers)) = (ruleset.threat_tiers().items().last(), numbers.as_object_mut()) {
        for (key, value) in numbers.iter_mut().filter(|(key, _)| last.has(key)) {
            *value = last.get(key).to_value();
        }
    }
    numbers
}

fn gear_line(ruleset: Ruleset<'_>) -> Result<Value, Refusal> {
    if let Some(item) = ruleset.items().find(|item| !item.is_service()) {
        Ok(json!({"item": item.reference().to_string()}))
    } else if let Some(coin) = ruleset.coins().next() {
        Ok(json!({"coins": id_of(coin)}))
    } else if ruleset.at("items/freeform").str() != Some("refuse") {
        Ok(json!({"name": "Rations"}))
    } else {
        refuse("A kit needs an item or a coin to hand out. Add one first")
    }
}

/// A coin's label is shorter than most.
fn coin_label(label: &str) -> String {
    label.chars().take(40).collect()
}

/// It joins the first family, worth ten of that family's largest coin where that is allowed.
fn coin(draft: &mut Draft, id: &str, label: &str) -> Result<Address, Refusal> {
    let ruleset = Ruleset::new(draft.document());
    let (families, label) = (ruleset.list_address(&FAMILY), coin_label(label));
    let Some(family) = ruleset.currencies().nth(0).present() else {
        let units = json!({"units": [{"id": id, "label": label, "value": 1}]});
        return Ok(append(draft, &families, "money", "Money", units)?.join("units/0"));
    };
    let taken: Vec<i64> = family.get("units").items().filter_map(|coin| coin.get("value").int()).collect();
    let tenfold = taken.iter().max().filter(|most| (1..=100_000).contains(*most)).map(|most| most * 10);
    let value = tenfold.or_else(|| (1..).find(|value| !taken.contains(value)));
    append(draft, &families.join("0/units"), id, &label, json!({"value": value}))
}

/// Gives a new market the price level and the place that it cannot be without.
fn complete_market(draft: &mut Draft) -> Result<(), Refusal> {
    let needed = [
        (paths::PRICE_LEVELS, json!([{"id": "fair", "label": "Fair", "times": 1, "default": true}])),
        (paths::PLACES, json!([{"id": "town", "label": "Town"}])),
    ];
    for (path, members) in needed {
        let list = draft.document().main().address(path);
        if !draft.node(&list).exists() {
            draft.set(list, members)?;
        }
    }
    Ok(())
}

/// Once there is a list, every word must be in it, so the first one brings along all the words in use.
fn damage_type(draft: &mut Draft, word: &str) -> Result<Address, Refusal> {
    let ruleset = Ruleset::new(draft.document());
    let (list, address) = (ruleset.list(&DAMAGE_TYPE), ruleset.list_address(&DAMAGE_TYPE));
    if list.strs().any(|known| DAMAGE_TYPE.same_name(word, known)) {
        return refuse(format!("There is already a damage type {}", quoted(word)));
    } else if list.exists() {
        return draft.append(&address, word.into());
    }
    let mut words: Vec<String> = Vec::new();
    for found in damage_words(ruleset).into_iter().chain([word]).map(str::trim) {
        if !found.is_empty() && !words.iter().any(|known| DAMAGE_TYPE.same_name(found, known)) {
            words.push(found.to_owned());
            draft.require_room(&address, words.len())?;
        }
    }
    let position = words.iter().position(|known| DAMAGE_TYPE.same_name(word, known)).unwrap_or(0);
    draft.set(address.clone(), words).map(|()| address.child(position))
}

/// The damage types written anywhere, and the values of the stats that attacks read theirs from.
fn damage_words<'a>(ruleset: Ruleset<'a>) -> Vec<&'a str> {
    let mut words = Vec::new();
    for text in ruleset.document.texts() {
        let Some(shape) = SCHEMA.shape(ruleset.document, text) else { continue };
        shape.walk(text.root(), &mut |visit| {
            if let Some((rule, word)) = visit.text() {
                words.extend(rule.names.iter().filter(|naming| naming.kinds == [&DAMAGE_TYPE]).map(|_| word));
            } else if let Some(stat) = visit.node.get("stat").str().filter(|_| visit.shape.is(roles::READS_DAMAGE_TYPE))
            {
                words.extend(ruleset.stats().by_id(stat).get("values").strs());
            }
            true
        });
    }
    words
}
