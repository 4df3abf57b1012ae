//! What the common keys of a ruleset mean, said once: thin `Copy` views over the document's nodes.
//!
//! A key earns an accessor when several modules read it. Any other is read from its node where it is needed.

mod catalog;
pub mod files;
mod filter;
mod item;
mod layers;
pub mod manifest;
pub mod money;
mod named;
mod names;
mod price;
mod ruleset;
mod sell_rule;
mod seller;
mod shapes;

pub use catalog::{Catalog, Holds};
pub use files::SYNTAX;
pub use filter::Filter;
pub use item::{Item, ItemData, ItemRef};
pub use layers::{Layers, layer_hides, rule_hides};
pub use money::{Amount, Coin, Family, Money};
pub use named::Named;
pub use names::{choices, find, names, stat_shapes};
pub use price::{PriceReader, amounts_in, change_rank};
pub use ruleset::{Ruleset, pool_sides};
pub use sell_rule::SellRule;
pub use seller::Seller;
pub use shapes::SCHEMA;

use crate::{document::Node, odds::Dice};

/// The `id` of a declaration, empty when it has none.
pub fn id_of(node: Node<'_>) -> &str {
    node.get("id").str().unwrap_or_default()
}

/// The `label` of a declaration, or else its id.
pub fn label_of(node: Node<'_>) -> &str {
    node.get("label").str().unwrap_or(id_of(node))
}

/// A loot line's weight. One that the Engine would refuse counts as 1.
pub fn loot_weight(line: Node<'_>) -> u32 {
    line.get("weight").int().and_then(|weight| weight.try_into().ok()).unwrap_or(1)
}

/// Whether a loot line stands for nothing: its count can never be rolled above 0.
pub fn gives_nothing(line: Node<'_>) -> bool {
    line.get("count").str().and_then(Dice::parse).is_some_and(|count| count.max() <= 0)
}

/// A whole number that is not negative.
pub fn whole(node: Node<'_>) -> Option<u128> {
    node.int().and_then(|value| value.try_into().ok())
}

/// Whether a track counts wounds. Any other is plain.
pub fn is_wound_track(track: Node<'_>) -> bool {
    track.has("levels") || track.has("boxes")
}

/// The limits of a number, when both are written and in order.
pub fn range_of(thing: Node<'_>) -> Option<(f64, f64)> {
    thing.get("min").num().zip(thing.get("max").num()).filter(|(min, max)| min <= max)
}

/// Whether a number stat, field or column refuses fractions.
pub fn takes_whole_numbers(thing: Node<'_>) -> bool {
    thing.get("integer").bool() != Some(false)
}

/// Whether a step of a builder picks from the catalog with this id.
pub fn builder_reads(builder: Node<'_>, catalog: &str) -> bool {
    builder.get("steps").items().any(|step| ["catalog", "from"].iter().any(|key| step.get(key).str() == Some(catalog)))
}
