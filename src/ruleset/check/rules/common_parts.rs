//! The parts of a ruleset that the check of nearly every entry reads, found once for all of them.

use super::RuleCx;
use crate::{
    document::{Node, is_same_key},
    ruleset::{model::Ruleset, schema::paths},
};

pub struct CommonParts<'a> {
    fight: Node<'a>,
    stats: Vec<(&'a str, Node<'a>)>,
    pub(super) rarity_caps: Node<'a>,
    pub(super) weight_stat: Option<&'a str>,
}

impl<'a> CommonParts<'a> {
    pub fn of(ruleset: Ruleset<'a>) -> Self {
        Self {
            fight: ruleset.root.get("combat"),
            stats: ruleset.stats().items().filter_map(|stat| Some((stat.get("id").str()?, stat))).collect(),
            rarity_caps: ruleset.at(paths::RARITY_CAPS),
            weight_stat: ruleset.weight_stat(),
        }
    }
}

impl<'a> RuleCx<'a> {
    /// The `combat` block, which may be absent.
    pub(super) fn fight(self) -> Node<'a> {
        self.common.fight
    }

    /// The declaration of an item stat.
    pub(super) fn stat(self, id: &str) -> Option<Node<'a>> {
        self.common.stats.iter().find(|(own, _)| is_same_key(own.as_bytes(), id)).map(|(_, stat)| *stat)
    }
}
