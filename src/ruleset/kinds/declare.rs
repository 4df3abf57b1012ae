//! The smallest valid new thing of each kind, with whatever must exist before it.
//!
//! Each function gives `None` when the id is taken, the list is full, or the thing cannot be made valid.

use serde_json::{Value, json};

use super::DAMAGE_TYPE;
use crate::{
    document::{Change, Document, Node},
    ruleset::{MARINARA, Ruleset, roles},
    shape::{Format, Type, words::id_from_label},
};

type Changes = Option<Vec<Change>>;

/// Lists of which no two members, across both, may share an id.
const RIVALS: [[&str; 2]; 3] =
    [["sheet/skills", "sheet/saves"], ["sheet/fields", "sheet/derived"], ["sheet/live/pools", "sheet/live/tracks"]];

/// Appends `{id, label, …rest}` to the list at `path`.
fn append(document: &Document, path: &str, id: &str, label: &str, rest: Value) -> Changes {
    let ruleset = Ruleset::new(document);
    let mut rivals = RIVALS.iter().filter(|pair| pair.contains(&path)).flatten();
    let address = ruleset.address(path);
    if document.node(&address).by_id(id).exists() || rivals.any(|path| ruleset.at(path).by_id(id).exists()) {
        return None;
    }
    let mut thing = json!({"id": id, "label": label});
    thing.as_object_mut()?.extend(rest.as_object().cloned().unwrap_or_default());
    let mut changes = if path.starts_with("items/") && path != "items/categories" { block(ruleset) } else { vec![] };
    changes.push(push(document, path, thing)?);
    Some(changes)
}

/// Adds to a list that has room.
fn push(document: &Document, path: &str, member: Value) -> Option<Change> {
    let address = document.main().address(path);
    let Type::List { max, .. } = MARINARA.locate(document, &address)?.shape.ty else { return None };
    let list = document.node(&address);
    (list.len() < max && (list.is_list() || !list.exists())).then_some(Change::Append(address, member))
}

const FIRST_CATEGORY: &str = "gear";

/// The `items` block, if there is none yet. It cannot be without a category.
fn block(ruleset: Ruleset<'_>) -> Vec<Change> {
    let categories = json!([{"id": FIRST_CATEGORY, "label": "Gear"}]);
    Vec::from_iter((!ruleset.root.has("items")).then(|| Change::Set(ruleset.address("items/categories"), categories)))
}

fn some_filter(document: &Document) -> Value {
    json!({"category": first_id(Ruleset::new(document).at("items/categories")).unwrap_or(FIRST_CATEGORY)})
}

fn first_id(list: Node<'_>) -> Option<&str> {
    list.items().find_map(|member| member.get("id").str())
}

/// One function to a line: its name, the list, and the keys besides `id` and `label`.
macro_rules! appending {
    ($($name:ident $path:literal $rest:tt;)*) => {
        $(pub fn $name(document: &Document, id: &str, label: &str) -> Changes {
            append(document, $path, id, label, json!($rest))
        })*
    };
}

appending! {
    category "items/categories" {};
    rarity "items/rarities" {};
    tag "items/tags" {};
    number_stat "items/stats" {"type": "number", "min": 0, "max": 100};
    dice_stat "items/stats" {"type": "dice"};
    text_stat "items/stats" {"type": "text", "maxLength": 80};
    slot "items/slots" {"count": 1};
    reveal "items/revealsFakes" {};
    layer "layers" {};
    skill "sheet/skills" {};
    save "sheet/saves" {};
    section "sheet/sections" {};
    number_field "sheet/fields" {"type": "number", "min": 0, "max": 10};
    text_field "sheet/fields" {"type": "text", "maxLength": 80};
    derived "sheet/derived" {"op": "sum", "of": [{"const": 0}]};
    pool "sheet/live/pools" {"max": {"const": 10}};
    track "sheet/live/tracks" {"min": 0, "max": 10};
    condition "sheet/live/conditions" {};
    rest "rests" {};
}

/// It takes the range of the first ability, which suits the ruleset's dice.
pub fn ability(document: &Document, id: &str, label: &str) -> Changes {
    let first = Ruleset::new(document).at("sheet/abilities").nth(0);
    let [min, max, default] = match ["min", "max", "default"].map(|key| first.get(key).int()) {
        [Some(min), Some(max), Some(default)] if (min..=max).contains(&default) => [min, max, default],
        _ => [0, 5, 0],
    };
    append(document, "sheet/abilities", id, label, json!({"min": min, "max": max, "default": default}))
}

pub fn catalog(document: &Document, id: &str, label: &str) -> Changes {
    let catalog = append(document, "catalogs", id, label, json!({"holds": "items", "entries": []}))?;
    Some([block(Ruleset::new(document)), catalog].concat())
}

fn has_coin(document: &Document, id: &str) -> bool {
    Ruleset::new(document).at("items/currencies").items().any(|family| family.get("units").by_id(id).exists())
}

/// A coin's label is shorter than most.
fn new_coin(id: &str, label: &str, value: i64) -> Value {
    json!({"id": id, "label": label.chars().take(40).collect::<String>(), "value": value})
}

pub fn family(document: &Document, id: &str, label: &str) -> Changes {
    let coin = id_from_label(id, '_', "coin", |id| has_coin(document, id));
    append(document, "items/currencies", id, label, json!({"units": [new_coin(&coin, label, 1)]}))
}

/// It joins the first family, worth ten of that family's largest coin where that is allowed.
pub fn coin(document: &Document, id: &str, label: &str) -> Changes {
    let Some(family) = Ruleset::new(document).at("items/currencies").nth(0).present() else {
        return append(document, "items/currencies", "money", "Money", json!({"units": [new_coin(id, label, 1)]}));
    };
    let taken: Vec<i64> = family.get("units").items().filter_map(|coin| coin.get("value").int()).collect();
    let tenfold = taken.iter().max().filter(|most| (1..=100_000).contains(*most)).map(|most| most * 10);
    let value = tenfold.or_else(|| (1..).find(|value| !taken.contains(value))).filter(|_| !has_coin(document, id))?;
    Some(vec![push(document, "items/currencies/0/units", new_coin(id, label, value))?])
}

pub fn loot_table(document: &Document, id: &str, label: &str) -> Changes {
    append(document, "items/lootTables", id, label, json!({"entries": [{"filter": some_filter(document)}]}))
}

/// Adds to a list of the market, and gives a new market the price level and the place that it cannot be without.
fn in_market(document: &Document, list: &str, id: &str, label: &str, rest: Value) -> Changes {
    let ruleset = Ruleset::new(document);
    let mut changes = append(document, &format!("items/market/{list}"), id, label, rest)?;
    let needed = [
        ("prices", json!([{"id": "fair", "label": "Fair", "times": 1, "default": true}])),
        ("places", json!([{"id": "town", "label": "Town"}])),
    ];
    let lacking = needed.into_iter().filter(|(key, _)| *key != list && !ruleset.at("items/market").has(key));
    changes.extend(lacking.map(|(key, value)| Change::Set(ruleset.address("items/market").child(key), value)));
    Some(changes)
}

pub fn place(document: &Document, id: &str, label: &str) -> Changes {
    in_market(document, "places", id, label, json!({}))
}

pub fn seller(document: &Document, id: &str, label: &str) -> Changes {
    in_market(document, "sellers", id, label, json!({"sells": [some_filter(document)]}))
}

pub fn price_level(document: &Document, id: &str, label: &str) -> Changes {
    let is_first = Ruleset::new(document).at("items/market/prices").is_empty();
    let rest = if is_first { json!({"times": 1, "default": true}) } else { json!({"times": 1}) };
    in_market(document, "prices", id, label, rest)
}

pub fn gear(document: &Document, id: &str, label: &str) -> Changes {
    let ruleset = Ruleset::new(document);
    let coin = || first_id(ruleset.at("items/currencies").nth(0).get("units")).map(|coin| json!({"coins": coin}));
    let item = || {
        let item = ruleset.items().find(|item| !item.data.has("service"))?;
        Some(json!({"item": item.reference().to_string()}))
    };
    let plain = || (ruleset.at("items/freeform").str() != Some("refuse")).then(|| json!({"name": "Rations"}));
    append(document, "items/startingGear", id, label, json!({"lines": [item().or_else(coin).or_else(plain)?]}))
}

pub fn budget(document: &Document, id: &str, label: &str) -> Changes {
    Ruleset::new(document).at("combat").present()?;
    append(document, "combat/economy/budgets", id, label, json!({"per": "turn"}))
}

/// It starts as a copy of the numbers of the last tier.
pub fn threat_tier(document: &Document, id: &str, label: &str) -> Changes {
    let combat = Ruleset::new(document).at("combat").present()?;
    let mut numbers = match combat.get("kind").str() {
        Some("attack-vs-defense") => {
            json!({"health": [5, 12], "defense": 12, "toHit": 3, "damagePerRound": [2, 5], "saveDifficulty": 11})
        }
        _ => json!({"health": [2, 5], "defense": 1, "toHit": 4, "damagePerRound": [1, 2], "saveDifficulty": 1}),
    };
    if let Some(last) = combat.at("threat/tiers").items().last() {
        let known = numbers.as_object_mut()?.iter_mut().filter(|(key, _)| last.has(key));
        known.for_each(|(key, value)| *value = last.get(key).to_value());
    }
    append(document, "combat/threat/tiers", id, label, numbers)
}

/// Once there is a list, every word must be in it, so the first one brings along all the words in use.
pub fn damage_type(document: &Document, word: &str, _label: &str) -> Changes {
    let ruleset = Ruleset::new(document);
    let list = ruleset.at("combat").present()?.get("damageTypes");
    if list.exists() {
        let is_new = !list.strs().any(|known| DAMAGE_TYPE.same_name(word, known));
        return Some(vec![push(document, "combat/damageTypes", word.into()).filter(|_| is_new)?]);
    }
    let mut words: Vec<&str> = Vec::new();
    for found in damage_words(ruleset).into_iter().chain([word]).map(str::trim) {
        if !found.is_empty() && !words.iter().any(|known| DAMAGE_TYPE.same_name(found, known)) {
            words.push(found);
        }
        if words.len() > 40 {
            return None;
        }
    }
    Some(vec![Change::set(ruleset.address("combat/damageTypes"), words)])
}

/// The damage types written anywhere, and the values of the stats that attacks read theirs from.
fn damage_words<'a>(ruleset: Ruleset<'a>) -> Vec<&'a str> {
    let mut words = Vec::new();
    for text in ruleset.document.texts() {
        let Some(shape) = MARINARA.shape(ruleset.document, text) else { continue };
        shape.walk(text.root(), &mut |visit| {
            if let Some((rule, word)) = visit.text() {
                words.extend(rule.names.iter().filter(|naming| naming.kinds == [&DAMAGE_TYPE]).map(|_| word));
            } else if let Some(stat) = visit.node.get("stat").str().filter(|_| visit.shape.is(roles::READS_DAMAGE_TYPE))
            {
                words.extend(ruleset.at("items/stats").by_id(stat).get("values").strs());
            }
            true
        });
    }
    words
}
