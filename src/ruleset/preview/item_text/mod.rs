//! The exact text that the Engine shows for an item, to the Game Master and to the player.
//!
//! The oddities (`1 rounds`, `a Arcana check`) are the Engine's and are kept. Broken data prints what it can.

mod attack;
mod describer;
mod effect;
mod gm;
mod part;
mod piece;
mod player;
#[cfg(test)]
mod tests;
mod text;
mod usage;

pub use describer::{Reader, charges_held, effect_phrases, rule_lines, threat_words, value_label, value_name};
pub use gm::GmEntry;
pub use part::Part;
pub use piece::{Counted, Counter, Piece};
pub use player::{Card, PickerRow};
pub use text::{aside, hundredths, prefixed, signed};

use serde::{Deserialize, Serialize};

use crate::ruleset::model::{Item, ItemData, Ruleset};

/// How much of an item a character has, and what they have done with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Holding {
    pub count: u32,
    pub equipped: u32,
    pub bound: u32,
    /// For a fake, whether it has been found out.
    pub unmasked: bool,
}

/// One new, unworn piece.
impl Default for Holding {
    fn default() -> Self {
        Self { count: 1, equipped: 0, bound: 0, unmasked: false }
    }
}

impl Holding {
    pub fn set_count(&mut self, count: u32) {
        *self = Self { count, equipped: self.equipped.min(count), bound: self.bound.min(count), ..*self };
    }

    /// Without the marks that the item, as it is now written, cannot have.
    pub fn as_allowed(self, item: Item<'_>) -> Self {
        let most = |is_allowed: bool| if is_allowed { self.count } else { 0 };
        let equipped = self.equipped.min(most(!item.slots().is_empty()));
        Self { equipped, bound: self.bound.min(most(item.binds())), ..self }
    }

    /// What the holder takes the item for, when that is another item.
    pub fn mask<'a>(self, ruleset: Ruleset<'a>, item: Item<'a>) -> Option<Item<'a>> {
        disguise(ruleset, item).filter(|_| !self.unmasked)
    }
}

/// The item that a fake passes for, when that exists.
pub fn disguise<'a>(ruleset: Ruleset<'a>, item: Item<'a>) -> Option<Item<'a>> {
    ruleset.item(item.passes_for().str()?)
}
