//! How many of each sort of thing a ruleset holds.

use crate::{
    document::Address,
    ruleset::{
        model::{Holds, Ruleset},
        schema::paths,
    },
};

#[derive(Clone, Debug, PartialEq)]
pub struct Count {
    pub noun: &'static str,
    pub count: usize,
    /// The first of them, or else where they belong. Items belong nowhere until there is a catalog.
    pub address: Option<Address>,
}

/// Reads only the lengths of lists, so it costs the same at any size.
pub fn contents(ruleset: Ruleset<'_>) -> Vec<Count> {
    let listed = |noun, path| {
        let (count, list) = (ruleset.at(path).len(), ruleset.address(path));
        Count { noun, count, address: Some(if count == 0 { list } else { list.child(0) }) }
    };
    let entries = |noun, holds| {
        let catalogs = ruleset.catalogs().filter(|catalog| catalog.holds == holds);
        let first = catalogs.clone().find_map(|catalog| catalog.entries.items().next()).map(|entry| entry.address());
        let address = first.or_else(|| Some(catalogs.clone().next()?.entries_address()));
        Count { noun, count: catalogs.map(|catalog| catalog.entries.len()).sum(), address }
    };
    let mut creatures = entries("creature", Holds::Creatures);
    creatures.address.get_or_insert_with(|| ruleset.address("combat"));
    vec![
        entries("item", Holds::Items),
        listed("category", paths::CATEGORIES),
        listed("rarity", paths::RARITIES),
        listed("tag", paths::TAGS),
        listed("stat", paths::STATS),
        listed("slot", paths::SLOTS),
        Count { count: ruleset.coins().count(), ..listed("coin", paths::CURRENCIES) },
        listed("loot table", paths::LOOT_TABLES),
        listed("seller", paths::SELLERS),
        listed("kit", paths::STARTING_GEAR),
        creatures,
        listed("layer", paths::LAYERS),
    ]
}
