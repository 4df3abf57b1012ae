//! The oldest Capability API that can read the item side of a ruleset, and the features that raise it.
//!
//! Most versions stand beside their keys in the shape. Those that depend on a value are here. The Engine has gates in
//! parts that the editor does not judge, so the result is a lower bound.

use std::fmt;

use rustc_hash::FxHashMap;

use crate::{
    document::{Address, ChunkId, Document, Node},
    ruleset::{
        model::Ruleset,
        schema::{self, roles},
    },
    shape::{Shape, Visit},
};

/// Capability API 1.n. It is no decimal: 1.79 is older than 1.170.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version(pub u32);

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "1.{}", self.0)
    }
}

const FIRST: Version = Version(20);

#[derive(Clone, Debug, PartialEq)]
pub struct Feature {
    pub version: Version,
    pub label: &'static str,
    /// Where it is first used.
    pub address: Address,
    /// How many entries use it. All that is outside the entries counts as one.
    pub count: usize,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct MinVersion {
    /// The newest first.
    pub features: Vec<Feature>,
}

impl MinVersion {
    pub fn of(document: &Document) -> Self {
        VersionScan::default().measure(document)
    }

    pub fn oldest(&self) -> Version {
        self.features.first().map_or(FIRST, |feature| feature.version)
    }
}

type Used = (Version, &'static str);

/// Measures one document again and again, looking only into the entries that changed.
#[derive(Default)]
pub struct VersionScan {
    entries: FxHashMap<ChunkId, Vec<Used>>,
    /// A weapon without damage dice is new only where damage is summed.
    is_pool: bool,
}

impl VersionScan {
    pub fn measure(&mut self, document: &Document) -> MinVersion {
        let ruleset = Ruleset::new(document);
        let is_pool = ruleset.rolls_pools();
        let mut known = std::mem::take(&mut self.entries);
        if std::mem::replace(&mut self.is_pool, is_pool) != is_pool {
            known.clear();
        }
        let mut features: FxHashMap<Used, Feature> = FxHashMap::default();
        let mut add = |used: Used, node: &dyn Fn() -> Address| {
            let first = || Feature { version: used.0, label: used.1, address: node(), count: 0 };
            features.entry(used).or_insert_with(first).count += 1;
        };
        let mut own = features_in(schema::ruleset(), ruleset.root, is_pool);
        own.extend(of_whole(ruleset));
        own.into_iter().for_each(|(used, node)| add(used, &|| node.address()));
        for entry in ruleset.catalogs().flat_map(|catalog| catalog.entries.items()).filter(|entry| entry.is_object()) {
            let (id, inside) = (entry.chunk_id(), || features_in(schema::entry(), entry, is_pool));
            let all = known.remove(&id).unwrap_or_else(|| inside().into_iter().map(|(used, _)| used).collect());
            for used in &all {
                add(*used, &|| inside().iter().find(|(own, _)| own == used).map_or(entry, |(_, node)| *node).address());
            }
            self.entries.insert(id, all);
        }
        let mut features: Vec<Feature> = features.into_values().collect();
        features.sort_by_key(|feature| (std::cmp::Reverse(feature.version), feature.label));
        MinVersion { features }
    }
}

/// Each feature under a value once, with the first value that uses it. Catalogs' entries are left out.
fn features_in<'a>(shape: &Shape, root: Node<'a>, is_pool: bool) -> Vec<(Used, Node<'a>)> {
    let mut found: Vec<(Used, Node<'a>)> = Vec::new();
    shape.walk(root, &mut |visit| {
        let by_key = visit.key.map(|key| (key.since, key.label));
        for (minor, label) in by_key.into_iter().chain(by_value(visit, is_pool)).filter(|(minor, _)| *minor > FIRST.0) {
            if !found.iter().any(|(used, _)| *used == (Version(minor), label)) {
                found.push(((Version(minor), label), visit.node));
            }
        }
        !visit.shape.is(roles::ENTRIES)
    });
    found
}

/// The newest feature that a value uses by what it is, rather than by being there.
fn by_value(visit: &Visit<'_, '_>, is_pool: bool) -> Option<(u32, &'static str)> {
    let (node, parent) = (visit.node, visit.parent?);
    let is = |role| visit.shape.is(role);
    let on_rolls = |word: &str| word.starts_with("own-checks") || word.starts_with("own-saves");
    if is(roles::MODIFIER) {
        return modifier(node);
    }
    let in_fights = |modifier: Node<'_>| matches!(modifier.get("to").str(), Some("defense" | "attacks" | "speed"));
    if is(roles::EFFECT) && (!node.get("effects").strs().all(on_rolls) || node.get("modifiers").items().any(in_fights))
    {
        return Some((56, "An effect on fights"));
    }
    Some(match (visit.key?.name, node.str().unwrap_or_default()) {
        ("holds", "items") => (49, "A catalog of items"),
        ("holds", "creatures") => (27, "A catalog of creatures"),
        ("kind", "dice-pool") if parent.has("health") => (47, "Fights with pools of dice"),
        ("kind", "utility") => (181, "A use of the kind \"Something else\""),
        ("op", "enumTable") => (42, "A table by choice"),
        ("op", "multiply") => (82, "A product of values"),
        ("op", "wordsTable") => (690, "A table by words"),
        ("shape", "box" | "wall") => (177, "An area that is a box or a wall"),
        ("when", "toggled") => (170, "Damage while switched on"),
        ("resolution", _) if is_pool => (24, "Pools of dice"),
        ("count", _) if parent.has("sides") && node.int() == Some(0) => (825, "Checks without dice"),
        ("sold", _) if node.is_object() && !node.has("place") => (69, "Sold without a place"),
        ("applies", _) if node.len() > 4 && parent.has("kind") => (277, "More than 4 conditions in a use"),
        ("moreUses", _) if node.len() > 8 => (519, "More than 8 further uses"),
        ("moreUsesRolled", _) if !parent.has("use") => (749, "Rolled further uses without a use"),
        ("needs" | "userNeeds", _) if node.len() > 4 => (691, "More than 4 needs"),
        ("spends", _) if node.items().any(|spend| !spend.has("amount")) => (534, "Spending without damage"),
        ("onHit", _) if node.items().any(|hit| hit.get("atLeast").int() == Some(0)) => (511, "A condition on any hit"),
        ("attack", _) if !is_pool && !node.get("damage").has("dice") => (511, "A weapon without damage dice"),
        ("mechanics", _) if node.has("material") => (790, "A spell's material"),
        ("mechanics", _) if node.has("makesItems") => (721, "A spell that makes items"),
        ("mechanics", _) if node.at("rider/weapons").exists() => (70, "Extra damage with certain weapons"),
        ("grants", _) if node.has("itemAccess") => (215, "Granting access to items"),
        _ => return None,
    })
}

fn modifier(modifier: Node<'_>) -> Option<(u32, &'static str)> {
    Some(match modifier.get("to").str()? {
        "attacks" | "checks" | "saves" if modifier.has("add") => (429, "A sheet value added to rolls"),
        "health-max" => (115, "A modifier to maximum health"),
        "damage" | "damage-taken" => (133, "A modifier to damage"),
        "attacks-taken" => (185, "A modifier to attacks against the wearer"),
        "checks-taken" => (290, "A modifier to checks against the wearer"),
        "save-difficulty" => (328, "A modifier to the difficulty of saves"),
        _ => return None,
    })
}

/// The features that are a matter of whole files.
fn of_whole(ruleset: Ruleset<'_>) -> Vec<(Used, Node<'_>)> {
    let files = ruleset.catalogs().filter_map(|catalog| ruleset.document.text(catalog.header.get("asset").str()?));
    let limits = files.map(|file| (file, 1 << 20)).chain([(ruleset.document.main(), 256 << 10)]);
    let large = limits.filter(|(text, limit)| text.len() > *limit);
    large.map(|(text, _)| ((Version(340), "A large file"), text.root())).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::{document::Change, ruleset::fixture::STARTERS};

    fn set(document: &mut Document, path: &str, value: Value) {
        document.apply(&[Change::Set(document.main().address(path), value)], &|_, _| Vec::new()).unwrap();
    }

    fn with_item(starter: usize, item: Value) -> Document {
        let mut document = STARTERS[starter].document("Trial");
        set(&mut document, "catalogs/0/entries", json!([{"item": item}]));
        document
    }

    #[test]
    fn the_newest_feature_decides() {
        let weapon = |on_hit: i32| json!({"attack": {"damage": {"dice": "1d6"}, "onHit": [{"atLeast": on_hit}]}});
        let cases = [
            (json!({}), "1.64"),
            (json!({"sold": {"place": "town"}}), "1.65"),
            (json!({"sold": {"limited": 1}, "risky": "Banned"}), "1.79"),
            (json!({"worn": {"modifiers": [{"to": "damage"}]}, "risky": "Banned"}), "1.133"),
            (json!({"worn": {"modifiers": [{"to": "damage", "add": {"const": 1}}]}}), "1.413"),
            (json!({"worn": {"modifiers": [{"to": "saves", "add": {"const": 1}}]}}), "1.429"),
            (json!({"use": {"kind": "utility"}}), "1.181"),
            (json!({"use": {"kind": "buff", "applies": [{}, {}, {}, {}, {}]}}), "1.277"),
            (weapon(1), "1.64"),
            (weapon(0), "1.511"),
            (json!({"attack": {"damage": {}}}), "1.511"),
        ];
        for (item, wanted) in cases {
            assert_eq!(MinVersion::of(&with_item(0, item.clone())).oldest().to_string(), wanted, "{item}");
        }
        assert_eq!(MinVersion::of(&with_item(1, json!({"attack": {"damage": {}}}))).oldest(), Version(64));
    }

    #[test]
    fn remembering_entries_changes_no_answer() {
        let (mut document, mut gauge) = (with_item(0, json!({"attack": {"damage": {}}})), VersionScan::default());
        let edits = [
            ("catalogs/0/entries/1", json!({"aliases": ["Cord"]})),
            ("catalogs/0/entries/0/aliases", json!(["Line"])),
            ("resolution/kind", json!("dice-pool")),
            ("catalogs/0/entries/0", json!({})),
        ];
        for (path, value) in edits {
            set(&mut document, path, value);
            assert_eq!(gauge.measure(&document), MinVersion::of(&document));
        }
        let address = document.main().address("catalogs/0/entries/1/aliases");
        let newest = Feature { version: Version(788), label: "Other names", address, count: 1 };
        assert_eq!(gauge.measure(&document).features[0], newest);
    }
}
