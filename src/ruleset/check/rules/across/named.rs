//! The items that loot tables, starting gear and ways of revealing fakes name.

use super::{
    facts::{ItemFacts, Traits},
    index::Index,
};
use crate::{
    document::Node,
    ruleset::{
        check::rules::{RuleCx, gear, lookup::each},
        model::{Holds, Ruleset},
        schema::paths,
    },
    shape::{Problems, Safety, codes::declare_codes},
    text::words::shown,
};

declare_codes! {
    Error ITEM_REF_CATALOG "item-ref-catalog" "An item is named as `catalog/entry`, and the part before the slash must be a catalog that holds items.";
    Error ITEM_REF_ENTRY "item-ref-entry" "The catalog has no item with the id after the slash.";
    Error GEAR_SERVICE "gear-service" "A service is paid for and never held, so it cannot be starting gear.";
    Error GEAR_TOO_MANY_STACKS "gear-too-many-stacks" "One line of starting gear may start at most 50 stacks. Give fewer, or raise the item's `stack`.";
    Warning INSTALL_REVEAL_NOT_FAKE "install-reveal-not-fake" "The `items` of a way to reveal fakes are the fakes that it sees through, not the real things. An import lets any other pass, but the official catalog refuses it.";
    Warning ITEM_MISSING "item-missing" "No item has this name. The Engine does not look here on import, so in play this silently gives nothing, and a kit with such a line cannot be taken.";
    Warning GEAR_NOT_GIVEN "gear-not-given" "The item is a service, or would fill more than 50 stacks. The Engine does not look into catalog files on import, so this fails only when a player takes the kit.";
    Warning GEAR_EQUIP_IDLE "gear-equip-idle" "The item takes no slot, so it cannot be equipped and stays in the bag.";
}

/// The ruleset's loot tables and those that its layers put in their place.
pub fn all_tables(ruleset: Ruleset<'_>) -> impl Iterator<Item = Node<'_>> + Clone {
    let holders = std::iter::once(ruleset.root).chain(ruleset.layers().items());
    holders.flat_map(|holder| holder.at(paths::LOOT_TABLES).items())
}

pub fn check(RuleCx { ruleset, .. }: RuleCx<'_>, index: &Index<'_>, problems: &mut Problems) {
    for line in all_tables(ruleset).flat_map(|table| table.get("entries").items()) {
        item(index, line.get("item"), problems);
    }
    gear::lines(ruleset).for_each(|line| gear_line(index, line, problems));
    each(ruleset.root, "items/revealsFakes/*/items/*", &mut |name| {
        let Some(target) = name.str().and_then(|reference| index.target(reference)) else { return };
        if target.is_missing() {
            problems.add(&INSTALL_REVEAL_NOT_FAKE, name, target.missing());
        } else if target.item.is_some_and(|item| !item.traits.has_any(Traits::FAKE)) {
            problems.add(&INSTALL_REVEAL_NOT_FAKE, name, format!("{} is not a fake", shown(name)));
        }
    });
}

/// Checks that a reference names an item. Gives its facts, and whether the Engine sees them on import.
fn item(index: &Index<'_>, name: Node<'_>, problems: &mut Problems) -> Option<(ItemFacts, bool)> {
    let target = index.target(name.str()?)?;
    let code = match target.item {
        _ if target.indexed.is_none_or(|indexed| indexed.catalog.holds != Holds::Items) => &ITEM_REF_CATALOG,
        Some(item) => return Some((item, target.is_inline())),
        None if !target.is_missing() => return None,
        None if target.is_inline() => &ITEM_REF_ENTRY,
        None => &ITEM_MISSING,
    };
    index.suggest(&target, problems.add(code, name, target.missing()));
    None
}

fn gear_line(index: &Index<'_>, line: Node<'_>, problems: &mut Problems) {
    let (count, mut any_wearable) = (line.get("count").int().unwrap_or(1), false);
    for name in line.get("oneOf").items().chain(line.get("item").present()) {
        let found = item(index, name, problems);
        any_wearable |= found.is_none_or(|(item, _)| item.slots.iter().any(|taken| *taken > 0));
        let Some((item, is_seen)) = found else { continue };
        let coded = |code| if is_seen { code } else { &GEAR_NOT_GIVEN };
        if item.traits.has_any(Traits::SERVICE) {
            problems.add(coded(&GEAR_SERVICE), name, format!("{} is a service, which nobody can hold", shown(name)));
        } else if let Some(stack) = item.stack.filter(|stack| count > stack * 50) {
            let message = format!("{count} of {} would fill more than 50 stacks of {stack}", shown(name));
            problems.add(coded(&GEAR_TOO_MANY_STACKS), name, message);
        }
    }
    if line.get("equip").is_true() && !any_wearable {
        let message = "Nothing on this line takes a slot, so nothing is equipped";
        problems.add(&GEAR_EQUIP_IDLE, line.get("equip"), message).fix_by_removing(Safety::Guess);
    }
}

#[cfg(test)]
pub const CASES: &[crate::ruleset::check::rules::testing::Case] = crate::ruleset::check::rules::testing::cases! {
    "item-ref-catalog" at "T/item": { "T": {"item": "good/thing"} } => { "T/item": "goods/thing" };
    "item-ref-catalog" at "L/item": { "base": "gear", "L/item": "foes/footpad" } => { "L/item": "goods/thing" };
    "item-ref-entry" at "layers/0/items/lootTables/0/entries/0/item": {
        "base": "layer", "layers/0/items/lootTables": [{"id": "pockets", "label": "P", "entries": [{"item": "goods/thin"}]}]
    } => { "catalogs/0/from": {"ruleset": "a", "catalog": "b"} };
    "item-missing" at "T/item": { "base": "file", "T": {"item": "more/thing"} } => { "T/item": "more/far" };
    "gear-service" at "L/item": { "base": "gear market", "I/service": true } => { "I/service": null };
    "gear-too-many-stacks" at "L/item": { "base": "gear", "I/stack": 2, "L/count": 101 } => { "L/count": 100 };
    "gear-not-given" at "L/item": { "base": "gear file", "L/item": "more/far", "X/item/service": true } => { "X/item/service": null };
    "gear-equip-idle" at "L/equip": { "base": "gear", "L/equip": true } => { "I/slots/body": 1 };
    "install-reveal-not-fake" at "items/revealsFakes/0/items/0": {
        "base": "fake", "items/revealsFakes": [{"id": "a", "label": "A", "items": ["goods/thing"]}]
    } => { "items/revealsFakes/0/items/0": "goods/fake" };
};
