//! A test character in play: their bag, starting gear, fakes, invented items and the Engine's own fights.

mod caps;
mod difficulty;
mod equipped;
mod fakes;
mod fights;
mod gear;
mod inventory;
mod kit_worth;
mod play;
mod roll;
mod roll_changes;
mod taking;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

pub use caps::{Invention, caps_told};
pub use difficulty::{LadderOdds, Rank, ladder_odds};
pub use equipped::{Carried, EquippedCharacter, Shift, What};
pub use fakes::{Clue, Spotting};
pub use fights::in_engine_fights;
pub use gear::{Kit, LineAt, Picks, heaviest, kit_sections};
pub use kit_worth::KitPricer;
pub use play::{Offer, Played};
pub use roll_changes::{RollChanges, Rolled};
pub use taking::Taken;

use super::{
    item_text::{Holding, Piece},
    sheet::Character,
};
use crate::ruleset::model::{Item, ItemRef, Ruleset};

/// The most of one thing that a bag holds.
pub const MOST_HELD: u32 = 999_999;

/// Someone to try a ruleset on. They are kept with the editor's settings, so fields are only ever added.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TestCharacter {
    pub name: String,
    pub company: Company,
    pub sheet: Character,
    /// In the order each thing was first added.
    pub bag: Vec<BagLine>,
    /// The ids of the starting gear taken.
    pub kits: Vec<String>,
}

/// The character's place in the party, which decides how the Game Master's inventory block is headed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Company {
    #[default]
    Alone,
    /// The player, with party members who carry nothing.
    Leader,
    /// A player who directs the whole party, which shares one pack.
    Director,
    /// A party member beside a player who carries nothing.
    Companion,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BagLine {
    pub thing: Thing,
    #[serde(flatten)]
    pub holding: Holding,
    /// What play has done to its first pieces. The others are new. Equipped and bound pieces come first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pieces: Vec<Piece>,
}

impl BagLine {
    pub fn set_count(&mut self, count: u32) {
        self.holding.set_count(count);
        self.pieces.truncate(count as usize);
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Thing {
    /// By `catalog/entry`.
    Item(String),
    Coin(String),
    /// By name: something that is no item of the ruleset.
    Plain(String),
}

impl Thing {
    fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Plain(name), Self::Plain(other)) => name.to_lowercase() == other.to_lowercase(),
            _ => self == other,
        }
    }
}

impl TestCharacter {
    /// Of the stored form. Version 1 had no pieces and no conditions, and reads as all new and none.
    pub const VERSION: u64 = 2;

    pub fn blank() -> &'static Self {
        static BLANK: LazyLock<TestCharacter> = LazyLock::new(TestCharacter::default);
        &BLANK
    }

    pub fn name(&self) -> &str {
        let unnamed = if self.company == Company::Companion { "Companion" } else { "Player" };
        Some(self.name.trim()).filter(|name| !name.is_empty()).unwrap_or(unnamed)
    }

    /// Adds to what the bag has of a thing, and gives its line. A fake arrives as what it is.
    pub fn add(&mut self, thing: Thing, count: u32) -> usize {
        let line = self.bag.iter().position(|line| line.thing.is(&thing)).unwrap_or_else(|| {
            let holding = Holding { count: 0, unmasked: true, ..Holding::default() };
            self.bag.push(BagLine { thing, holding, pieces: Vec::new() });
            self.bag.len() - 1
        });
        let held = self.bag[line].holding.count;
        self.bag[line].holding.set_count(held.saturating_add(count).min(MOST_HELD));
        line
    }
}

/// The items that some references name, found in one pass over their catalogs.
#[derive(Clone, Debug)]
struct Found<'a>(FxHashMap<ItemRef<'a>, Option<Item<'a>>>);

impl<'a> Found<'a> {
    fn new(ruleset: Ruleset<'a>, references: impl Iterator<Item = &'a str>) -> Self {
        let mut found: FxHashMap<_, _> = references.filter_map(ItemRef::parse).map(|wanted| (wanted, None)).collect();
        for catalog in ruleset.item_catalogs() {
            if found.keys().any(|wanted| wanted.catalog == catalog.id) {
                for item in catalog.items() {
                    found.entry(item.reference()).and_modify(|first| *first = first.or(Some(item)));
                }
            }
        }
        Self(found)
    }

    fn get(&self, reference: &'a str) -> Option<Item<'a>> {
        *self.0.get(&ItemRef::parse(reference)?)?
    }
}

/// Whether a load passes a limit. Being exactly at it is fine.
pub fn exceeds(load: f64, limit: f64) -> bool {
    load > limit + 1e-9
}
