//! The exact odds of an attack in a fight, for dice that are added up and for pools.
//!
//! An [`Arena`] reads the ruleset into `Fighter`s and `Attack`s. A `Matchup` is one attack at one target, reduced to
//! plain numbers; the odds, the Engine's forecast and the turns to win are arithmetic on it, and read no document.
//! Whatever a reader passes over, it names as *left out*: a phrase that completes "The numbers leave out…".

mod action;
mod amount;
mod arena;
mod balance;
mod effects;
mod exact;
mod fighter;
mod forecast;
mod matchup;
mod pace;
mod profile;
mod rating;
mod report;
mod rules;
mod target_test;
#[cfg(test)]
mod tests;
mod turns;
mod weapon;

pub use arena::{Arena, AttackId, Foe, FoeId};
pub use balance::{Balance, Figures, Line, Narrowing};
pub use rating::Rating;
pub use report::{Bar, Report, figure, turns_figure};
pub use rules::NoOdds;
pub use weapon::Way;

use crate::document::Node;

/// No number that is read is larger than this, so that sums of them cannot overflow.
const LARGEST: f64 = 1e9;

/// A number without its fraction.
fn whole(value: f64) -> i64 {
    value.clamp(-LARGEST, LARGEST) as i64
}

fn whole_at(node: Node<'_>) -> Option<i64> {
    node.num().map(whole)
}

/// A damage type as the Engine compares it. Empty for untyped damage.
fn folded(damage_type: &str) -> String {
    damage_type.trim().to_lowercase()
}

fn owned_words(list: Node<'_>) -> Vec<String> {
    list.strs().map(str::to_owned).collect()
}

/// The phrase of each key that an object has.
fn phrases_for(object: Node<'_>, phrases: &[(&str, &str)]) -> Vec<String> {
    let present = phrases.iter().filter(|(key, _)| object.at(key).exists());
    present.map(|(_, phrase)| (*phrase).to_owned()).collect()
}
