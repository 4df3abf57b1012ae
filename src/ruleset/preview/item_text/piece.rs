//! What play has done to one piece of an item, and the counters that it runs down.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    document::Node,
    ruleset::model::{Item, ItemData},
};

/// The most charges that the Engine lets an item hold.
pub(super) const MOST_CHARGES: f64 = 100.0;

/// It counts what is spent, so a new piece is full and stays so when the author changes a maximum.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Piece {
    pub shots_fired: u32,
    pub charges_spent: u32,
    /// By the label of what has a counter of its own.
    pub uses_spent: BTreeMap<String, u32>,
    /// How often it has been used with no charge left, since it last regained some.
    pub overuses: u32,
    pub switched_on: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counted<'a> {
    Shots,
    Charges,
    /// Of the further use, or the extra on a hit, with this label.
    Uses(&'a str),
}

#[derive(Clone, Copy, Debug)]
pub struct Counter<'a> {
    pub counted: Counted<'a>,
    pub max: u32,
    /// The `clip`, `charges` or `uses` that declares it.
    pub node: Node<'a>,
}

impl<'a> Counter<'a> {
    pub fn all(item: Item<'a>) -> impl Iterator<Item = Self> {
        let owners = item.data.get("moreUses").items().chain(item.data.at("attack/spends").items());
        Self::clip(item).into_iter().chain(Self::charges(item)).chain(owners.filter_map(Self::uses))
    }

    pub fn clip(item: Item<'a>) -> Option<Self> {
        let node = item.data.at("attack/clip");
        Self::new(Counted::Shots, item.own_value(node.get("max")).num()?, node)
    }

    pub fn charges(item: Item<'a>) -> Option<Self> {
        let node = item.data.get("charges");
        Self::new(Counted::Charges, item.own_value(node.get("max")).num()?.min(MOST_CHARGES), node)
    }

    /// The own counter of a member of `moreUses` or of `attack.spends`.
    pub fn uses(owner: Node<'a>) -> Option<Self> {
        let node = owner.get("uses");
        Self::new(Counted::Uses(owner.get("label").str()?), node.get("max").num()?, node)
    }

    fn new(counted: Counted<'a>, max: f64, node: Node<'a>) -> Option<Self> {
        (max >= 1.0).then_some(Self { counted, max: max as u32, node })
    }

    /// `2 of 3 charges left`, or for several pieces `2 of 3, 3 of 3 charges left`.
    pub fn words(self, left: impl IntoIterator<Item = u32>) -> String {
        let counts = Vec::from_iter(left.into_iter().map(|left| format!("{left} of {}", self.max))).join(", ");
        match self.counted {
            Counted::Shots => format!("{counts} loaded"),
            Counted::Charges => format!("{counts} charges left"),
            Counted::Uses(label) => format!("{label}: {counts} uses left"),
        }
    }

    /// What one of a bag's pieces has left. Those beyond the listed ones are new.
    pub fn left_in(self, pieces: &[Piece], index: usize) -> u32 {
        pieces.get(index).map_or(self.max, |piece| piece.left(self))
    }
}

impl Piece {
    pub fn left(&self, counter: Counter<'_>) -> u32 {
        counter.max.saturating_sub(match counter.counted {
            Counted::Shots => self.shots_fired,
            Counted::Charges => self.charges_spent,
            Counted::Uses(label) => self.uses_spent.get(label).copied().unwrap_or(0),
        })
    }

    /// More than the counter holds fills it.
    pub fn set_left(&mut self, counter: Counter<'_>, left: u32) {
        let spent = counter.max.saturating_sub(left);
        match counter.counted {
            Counted::Shots => self.shots_fired = spent,
            Counted::Charges => (self.charges_spent, self.overuses) = (spent, if left > 0 { 0 } else { self.overuses }),
            Counted::Uses(label) if spent == 0 => {
                self.uses_spent.remove(label);
            }
            Counted::Uses(label) => {
                self.uses_spent.insert(label.to_owned(), spent);
            }
        }
    }
}
