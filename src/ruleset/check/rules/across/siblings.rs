//! Entries that clash with one another, or that must agree.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{IndexedCatalog, NameKeys, facts::LinkKind};
use crate::{
    ruleset::check::rules::{
        catalogs::ENTRY_EXCLUSIVE_DEFAULT,
        ids::{DUPLICATE_ID, offer_free_id, taken},
    },
    shape::{Problems, Safety, codes::declare_codes},
    text::words::quoted,
};

declare_codes! {
    Error ENTRY_VARIANT_LINK "entry-variant-link" "An entry and its variants name each other: it lists them in `variants`, and each names it in `variantOf`. All are in one catalog.";
    Warning ITEM_NAME_REPEATED "item-name-repeated" "The Game Master hands out items by name, and a name finds only the first item that has it. Labels are tried before aliases, and letter case does not count.";
}

pub fn check(indexed: IndexedCatalog<'_>, problems: &mut Problems) {
    let contents = indexed.contents;
    for &position in &contents.repeats {
        let id = contents.facts[position].id.as_deref().unwrap_or_default();
        let problem = problems.add_at(&DUPLICATE_ID, indexed.address(position).child("id"), taken(id));
        offer_free_id(problem, id, '-', |id| contents.find(id).is_some());
    }
    let mut defaults = FxHashSet::default();
    for (position, entry) in contents.linking.iter().map(|position| (*position, &contents.facts[*position])) {
        for link in &entry.links {
            let answers = |kind| {
                contents.find(&link.target).map(|other| other.targets(kind).any(|id| entry.id.as_deref() == Some(id)))
            };
            let (answer, key) = match link.kind {
                LinkKind::Variant => (answers(LinkKind::VariantOf), "variantOf"),
                LinkKind::VariantOf => (answers(LinkKind::Variant), "variants"),
                LinkKind::DefaultOf if !defaults.insert(&link.target) => {
                    let message = format!("The group {} has a default already", quoted(&link.target));
                    let address = indexed.address(position).child("exclusiveDefault");
                    problems.add_at(&ENTRY_EXCLUSIVE_DEFAULT, address, message).fix_by_removing(Safety::Guess);
                    continue;
                }
                _ => continue,
            };
            let message = match answer {
                Some(true) => continue,
                Some(false) => format!("{} does not name this entry in its \"{key}\"", quoted(&link.target)),
                None => format!("This catalog has no entry {}", quoted(&link.target)),
            };
            problems.add_at(&ENTRY_VARIANT_LINK, link.address(indexed, position), message);
        }
    }
}

/// Whether the one item whose names went from `old` to `new` shares none of either with another.
pub fn clashes_with_none(catalogs: &[IndexedCatalog<'_>], old: &NameKeys, new: &NameKeys) -> bool {
    let holders =
        |key| catalogs.iter().flat_map(|indexed| &indexed.contents.names).filter(|names| names.has(key)).count();
    old.all().chain(new.all()).all(|key| holders(key) == usize::from(new.has(key)))
}

pub fn same_names(catalogs: &[IndexedCatalog<'_>], problems: &mut Problems) {
    let count = catalogs.iter().map(|indexed| indexed.contents.names.len()).sum();
    let mut first = FxHashMap::<u64, (u32, u32)>::with_capacity_and_hasher(count, Default::default());
    let mut claim = |key: u64, catalog: usize, position: usize, path: &dyn Fn() -> String| {
        let own = (catalog as u32, position as u32);
        let earlier = *first.entry(key).or_insert(own);
        if earlier != own {
            let other = quoted(&catalogs[earlier.0 as usize].reference(earlier.1 as usize));
            let message = format!("{other} has this name too, and is the item that the name finds in play");
            problems.add_at(&ITEM_NAME_REPEATED, catalogs[catalog].address(position).join(&path()), message);
        }
    };
    let mut with_aliases = Vec::new();
    for (catalog, indexed) in catalogs.iter().enumerate() {
        for (position, names) in indexed.contents.names.iter().enumerate() {
            if let Some(key) = names.label {
                claim(key, catalog, position, &|| "label".to_owned());
            }
            if !names.aliases.is_empty() {
                with_aliases.push((catalog, position, &names.aliases));
            }
        }
    }
    for (catalog, position, aliases) in with_aliases {
        for (nth, key) in aliases.iter().enumerate() {
            if let Some(key) = key {
                claim(*key, catalog, position, &|| format!("aliases/{nth}"));
            }
        }
    }
}

#[cfg(test)]
pub const CASES: &[crate::ruleset::check::rules::testing::Case] = crate::ruleset::check::rules::testing::cases! {
    "duplicate-id" at "catalogs/0/entries/1/id": { "base": "fake", "catalogs/0/entries/1/id": "thing", "Y/passesFor": null } => { "catalogs/0/entries/1/id": "footpad" };
    "entry-variant-link" at "E/variants/0": { "base": "fake", "E/variants": ["fake"] } => { "catalogs/0/entries/1/variantOf": "thing" };
    "entry-variant-link" at "E/variantOf": { "base": "fake", "E/variantOf": "fake" } => { "catalogs/0/entries/1/variants": ["thing"] };
    "entry-exclusive-default" at "catalogs/0/entries/1/exclusiveDefault": {
        "base": "fake", "E/exclusive": "g", "E/exclusiveDefault": true, "catalogs/0/entries/1/exclusive": "g", "catalogs/0/entries/1/exclusiveDefault": true
    } => { "E/exclusive": "h" };
    "item-name-repeated" at "X/label": { "base": "file", "X/label": "THING " } => { "X/label": "Footpad" };
    "item-name-repeated" at "E/aliases/1": { "base": "file", "E/aliases": ["Thing", "Far"] } => { "E/aliases/1": "Near" };
};
