//! How many attacks each turn holds, with strikes and reloading.

use crate::ruleset::model::Ruleset;

/// The attacks of each turn from a full clip on. The turns from `repeats_from` come round for ever.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pace {
    pub turns: Vec<u64>,
    pub repeats_from: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Clip {
    /// How many attacks it holds: at least 1.
    pub attacks: u64,
    /// How often a turn allows a reload that costs no attack. `None` when it spends the attack's budget.
    pub free_reloads: Option<u64>,
}

/// How often a budget can be spent in a turn. One that only something else gives counts as given once.
pub fn spends_of(ruleset: Ruleset<'_>, budget: Option<&str>) -> u64 {
    let count = ruleset.budgets().by_id(budget.unwrap_or_default()).get("count").int();
    count.unwrap_or(1).clamp(1, 10).unsigned_abs()
}

impl Default for Pace {
    fn default() -> Self {
        Self::steady(1)
    }
}

impl Pace {
    pub fn steady(attacks: u64) -> Self {
        Self { turns: vec![attacks], repeats_from: 0 }
    }

    /// The wielder shoots whenever they can, and fills the clip whenever that costs no attack.
    pub fn with_clip(spends: u64, strikes: u64, clip: Clip) -> Self {
        let (mut turns, mut loaded_at_start, mut loaded) = (Vec::new(), Vec::new(), clip.attacks);
        loop {
            if let Some(repeats_from) = loaded_at_start.iter().position(|earlier| *earlier == loaded) {
                return Self { turns, repeats_from };
            }
            loaded_at_start.push(loaded);
            turns.push(take_turn(spends, strikes, clip, &mut loaded));
        }
    }

    /// In the long run.
    pub fn attacks_per_turn(&self) -> f64 {
        let repeated = &self.turns[self.repeats_from..];
        repeated.iter().sum::<u64>() as f64 / repeated.len() as f64
    }
}

/// Gives the number of attacks made.
fn take_turn(mut spends: u64, strikes: u64, clip: Clip, loaded: &mut u64) -> u64 {
    let (mut attacks, mut strikes_left, mut free_reloads) = (0, 0, clip.free_reloads);
    loop {
        if *loaded == 0 {
            let budget = free_reloads.as_mut().unwrap_or(&mut spends);
            if *budget == 0 {
                break;
            }
            *budget -= 1;
            *loaded = clip.attacks;
        } else if strikes_left > 0 {
            let shots = strikes_left.min(*loaded);
            attacks += shots;
            strikes_left -= shots;
            *loaded -= shots;
        } else if spends > 0 {
            spends -= 1;
            strikes_left = strikes;
        } else {
            break;
        }
    }
    if free_reloads.is_some_and(|left| left > 0) {
        *loaded = clip.attacks;
    }
    attacks
}
