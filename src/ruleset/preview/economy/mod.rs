//! What a ruleset's economy does in play: layers, coins, prices, loot and markets.
//!
//! Everything starts from a [`World`]. A part of the ruleset that cannot be read is passed over, so that previews
//! work on a ruleset with errors.

mod block;
mod changes;
mod encounter;
mod goods;
mod income;
mod loot;
mod market;
mod paying;
mod prices;
mod reasons;
mod sources;
mod stock;
mod survey;
#[cfg(test)]
mod tests;
mod world;

pub use block::Whereabouts;
pub use changes::LayerChange;
pub use encounter::{Encounter, LootSource};
pub use goods::Good;
pub use income::Income;
pub use loot::{Loot, Odds, Table};
pub use market::{ActiveSeller, Ban, Market, Terms};
pub use paying::Payment;
pub use prices::Price;
pub use reasons::Reason;
pub use sources::{Source, SourceKind, line_items};
pub use world::{World, all_creatures};

use crate::{document::Node, odds::Dice};

/// A whole number or dice, such as a loot line's `count`.
pub fn dice_in(node: Node<'_>) -> Option<Dice> {
    node.str().and_then(Dice::parse).or_else(|| node.int().and_then(|value| value.try_into().ok()).map(Dice::fixed))
}
