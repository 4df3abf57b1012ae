//! What a ruleset's economy does in play: layers, coins, prices, loot and markets.
//!
//! Everything starts from a [`World`]. A part of the ruleset that cannot be read is passed over, so that previews
//! work on a ruleset with errors.

mod block;
mod changes;
mod goods;
mod layers;
mod loot;
mod market;
mod money;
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
pub use goods::{Filter, Good};
pub use layers::Layers;
pub use loot::{Loot, Odds, Table};
pub use market::{Market, Seller};
pub use money::{Amount, Coin, Family, Money};
pub use paying::Payment;
pub use prices::Price;
pub use reasons::Reason;
pub use sources::{Source, SourceKind};
pub use survey::mean_damage;
pub use world::World;

use crate::{document::Node, odds::Dice};

/// A whole number or dice, such as a loot line's `count`.
pub fn dice_in(node: Node<'_>) -> Option<Dice> {
    node.str().and_then(Dice::parse).or_else(|| node.int().and_then(|value| value.try_into().ok()).map(Dice::fixed))
}

/// The `id` of a declaration, empty when it has none.
pub fn id_of(node: Node<'_>) -> &str {
    node.get("id").str().unwrap_or_default()
}

/// The `label` of a declaration, or else its id.
pub fn label_of(node: Node<'_>) -> &str {
    node.get("label").str().unwrap_or(id_of(node))
}

fn whole(node: Node<'_>) -> Option<u128> {
    node.int().and_then(|value| value.try_into().ok())
}
