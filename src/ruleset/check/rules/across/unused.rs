//! Words of the `items` block that no item has.

use rustc_hash::FxHashSet;

use super::{
    facts::{Traits, WORDS},
    index::Index,
};
use crate::{
    document::Node,
    ruleset::check::rules::RuleCx,
    shape::{Declared, Problems, codes::declare_codes},
    text::words::{listed, plural, quoted},
};

declare_codes! {
    Note UNUSED_WORD "unused-word" "No item has this category, rarity, tag, stat or slot, and no formula, filter or fight rule names it. The Game Master is still told about it, and can give it to an invented item.";
}

pub fn check(cx: RuleCx<'_>, index: &Index<'_>, problems: &mut Problems) {
    if !index.is_complete || !index.has_items() {
        return;
    }
    let mut named = None;
    for (kind, ..) in WORDS {
        let mut is_unused = |word: &&Declared| {
            Traits::word(cx.names, kind, &word.id).is_some_and(|word| !index.uses.has_any(word))
                && !named.get_or_insert_with(|| named_words(cx)).contains(word.id.as_str())
        };
        let unused: Vec<&Declared> = cx.names.all(kind).iter().filter(|word| is_unused(word)).collect();
        if let Some(first) = unused.first() {
            let noun = if unused.len() == 1 { kind.noun.to_owned() } else { plural(kind.noun) };
            let labels = listed(unused.iter().map(|word| quoted(&word.label)), "and");
            problems.add_at(&UNUSED_WORD, first.address.clone(), format!("No item has the {noun} {labels}"));
        }
    }
}

/// Every string outside the entries that could name a word, whatever it is there for.
fn named_words(cx: RuleCx<'_>) -> FxHashSet<&str> {
    let (root, mut found) = (cx.ruleset.root, FxHashSet::default());
    let mut pending: Vec<Node<'_>> =
        root.members().filter(|(key, _)| *key != "catalogs").map(|(_, node)| node).collect();
    while let Some(node) = pending.pop() {
        found.extend(node.str());
        pending.extend(node.items());
        pending.extend(node.members().filter(|(key, _)| !matches!(*key, "id" | "label")).map(|(_, member)| member));
    }
    found
}

#[cfg(test)]
pub const CASES: &[crate::ruleset::check::rules::testing::Case] = crate::ruleset::check::rules::testing::cases! {
    "unused-word" at "items/categories/0/id": { "items/slots/1": null } => { "I/slots/hands": 1, "T": {"filter": {"category": "weapon"}} };
};
