//! Which stats of worn items protect their wearer.

use rustc_hash::FxHashSet;

use super::{Template, peers::hand_slot};
use crate::{
    document::Node,
    ruleset::model::{ItemData, Ruleset},
};

/// An `itemStat` that a character's defense or soak reads from what they wear.
#[derive(Clone, Copy)]
pub struct Guard<'a> {
    pub stat: &'a str,
    /// It may count only the items of one slot, category or tag.
    pub read: Node<'a>,
    is_soak: bool,
}

impl Guard<'_> {
    /// Whether every item adds its own. Otherwise only the best one counts.
    fn adds_up(self) -> bool {
        self.read.get("pick").str() == Some("sum")
    }
}

/// Those of the defense first.
pub fn guards(ruleset: Ruleset<'_>) -> Vec<Guard<'_>> {
    let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
    for (path, is_soak) in [("combat/defense", false), ("combat/pool/soak", true)] {
        let mut open = vec![ruleset.at(path)];
        while let Some(node) = open.pop() {
            let read = node.get("itemStat");
            if let Some(stat) = read.get("stat").str() {
                let raises = matches!(read.get("pick").str(), Some("sum" | "max"));
                let is_number = ruleset.stats().by_id(stat).get("type").str() == Some("number");
                if raises && is_number && read.get("from").str() == Some("worn") && ruleset.weight_stat() != Some(stat)
                {
                    found.push(Guard { stat, read, is_soak });
                }
            } else if let Some(id) = node.get("derived").str() {
                let value = ruleset.derived().by_id(id);
                let is_taken_off = value.get("multiplier").num().is_some_and(|times| times <= 0.0);
                if seen.insert(id) && !is_taken_off {
                    open.push(value.get("of"));
                }
            } else {
                let inner: Vec<Node<'_>> = node.items().chain(node.members().map(|(_, inner)| inner)).collect();
                open.extend(inner.into_iter().rev());
            }
        }
    }
    found
}

/// The guard that the most armor gives, or the most shields. A shield's must add to that of armor, and to the defense.
pub fn guard_for(ruleset: Ruleset<'_>, template: Template) -> Option<Guard<'_>> {
    let (hand, is_shield) = (hand_slot(ruleset), template == Template::Shield);
    let suits = |guard: &Guard<'_>| {
        let slot = guard.read.get("slot").str();
        let counts_in_hand = slot.is_none() || slot == hand;
        if is_shield { guard.adds_up() && !guard.is_soak && counts_in_hand } else { slot.is_none() || slot != hand }
    };
    let givers = |guard: &Guard<'_>| {
        let giving = ruleset.items().filter(|item| !item.binds() && item.stat(guard.stat).num() > Some(0.0));
        giving.filter(|item| hand.is_some_and(|hand| item.slots().has(hand)) == is_shield).count()
    };
    guards(ruleset).into_iter().filter(suits).min_by_key(|guard| (std::cmp::Reverse(givers(guard)), !guard.adds_up()))
}
