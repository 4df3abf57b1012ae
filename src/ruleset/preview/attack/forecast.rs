//! What the Engine's fight menu promises for an attack.

use std::fmt;

use super::{
    exact::{AttackOdds, damage_dice, leaning, soak_dice},
    matchup::{Matchup, Pairing, Part, Roll},
};
use crate::{odds::PoolDie, ruleset::preview::sheet::nearest};

/// How far the Engine follows the explosions of each die.
const EXPLOSION_DEPTH: u32 = 3;
/// An average that is off by more than this share of the larger figure misleads.
const TOLERANCE: f64 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Forecast {
    pub hit: f64,
    pub average: f64,
}

impl Forecast {
    /// `matchup` is the pairing's own, with its saves failed.
    pub fn of(pairing: Pairing<'_>, matchup: &Matchup<'_>, odds: &AttackOdds) -> Self {
        let hit = match (pairing.rules.pool(), &matchup.roll) {
            (Some(rules), Roll::Pool(roll)) => {
                let worth = PoolDie { target: roll.target_face, ..rules.die }.pool_to_depth(roll.dice, EXPLOSION_DEPTH);
                leaning(worth, roll.lean).chance(|successes| successes >= roll.needed)
            }
            _ => odds.hit,
        };
        Self { hit, average: average(pairing, matchup) }
    }
}

/// The Engine's average for one ordinary hit. It knows no resistance, floor, reroll or extra dice of a pool.
pub fn average(pairing: Pairing<'_>, matchup: &Matchup<'_>) -> f64 {
    let part_average = |part: &Part<'_>| match pairing.rules.pool() {
        Some(rules) => {
            let dice = f64::from(damage_dice(rules, part, 0)) - f64::from(soak_dice(rules, part));
            (dice * rules.damage_die.worth().mean() + part.amount.flat as f64).max(0.0)
        }
        None => part.amount.mean(),
    };
    let (mut total, mut times) = (matchup.ordinary.iter().map(part_average).sum::<f64>(), 1.0);
    for modifier in pairing.attackers_damage_modifiers() {
        total += modifier.bonus.mean();
        times *= 2f64.powi(modifier.doublings);
    }
    (total * times).max(0.0)
}

/// The Engine keeps two decimals of an average, and its menu rounds those.
fn in_the_menu(average: f64) -> f64 {
    nearest(nearest(average * 100.0) / 100.0)
}

/// Whether the menu is far from the true mean of an ordinary hit, and further than its rounding explains.
pub fn misleads(average: f64, mean_ordinary: f64) -> bool {
    let said = in_the_menu(average);
    let miss = (said - mean_ordinary).abs();
    miss > 0.5 && miss > TOLERANCE * said.max(mean_ordinary)
}

/// In the menu's words.
impl fmt::Display for Forecast {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let percent = nearest(self.hit * 1000.0) / 10.0;
        write!(f, "{}% to hit, about {} damage", nearest(percent), in_the_menu(self.average))
    }
}
