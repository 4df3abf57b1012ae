//! The mean number of turns that an attack, made again and again, takes to bring a target down.

use super::{fighter::Fighter, pace::Pace};
use crate::odds::Distribution;

/// The most multiplications spent on an exact answer.
const MOST_WORK: u64 = 4_000_000;
/// The most attacks and idle turns that a pace is followed through.
const MOST_STEPS: u64 = 2_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turns {
    /// Infinite when the attack can deal nothing.
    pub mean: f64,
    pub is_exact: bool,
}

/// An attack, or a turn without one.
#[derive(Clone, Copy)]
struct Step {
    starts_turn: bool,
    attacks: bool,
}

/// Answers for any health. What it works out for one serves all lower ones, so keep it for many targets.
pub struct TurnCounter {
    damage: Distribution,
    /// The damage of an attack that deals some, lowest first.
    harms: Vec<(usize, f64)>,
    harm_chance: f64,
    attacks_per_turn: f64,
    /// Empty when the pace is too long to follow.
    steps: Vec<Step>,
    repeats_from: usize,
    /// For each step, the turns still to start when it comes next, by the health that is left.
    turns_left: Vec<Vec<f64>>,
    /// The multiplications made so far.
    pub work: u64,
}

impl TurnCounter {
    /// For targets that take damage as `target` does.
    pub fn new(damage: &Distribution, pace: &Pace, target: &Fighter) -> Self {
        let damage = if target.counts_blows { damage.map(|amount| amount.min(1)) } else { damage.clone() };
        let steps_in = |turns: &[u64]| turns.iter().map(|attacks| (*attacks).max(1)).sum::<u64>();
        let mut steps = Vec::new();
        if steps_in(&pace.turns) <= MOST_STEPS {
            for &attacks in &pace.turns {
                steps.extend((0..attacks.max(1)).map(|nth| Step { starts_turn: nth == 0, attacks: attacks > 0 }));
            }
        }
        let harms = damage.outcomes().filter(|(amount, _)| *amount > 0);
        Self {
            harms: harms.map(|(amount, chance)| (amount.try_into().unwrap_or(usize::MAX), chance)).collect(),
            harm_chance: damage.chance(|amount| amount > 0),
            damage,
            attacks_per_turn: pace.attacks_per_turn(),
            repeats_from: steps_in(&pace.turns[..pace.repeats_from]) as usize,
            turns_left: vec![vec![0.0]; steps.len()],
            steps,
            work: 0,
        }
    }

    pub fn turns(&mut self, health: &Distribution) -> Turns {
        let is_exact = self.damage.is_exact() && health.is_exact();
        if self.harms.is_empty() {
            return Turns { mean: f64::INFINITY, is_exact };
        }
        let most = health.bounds().map_or(1, |(_, most)| most.unsigned_abs());
        let lesser_harms = self.harms.partition_point(|(amount, _)| (*amount as u64) < most) as u64;
        let work_per_point = (lesser_harms + 1) * self.steps.len() as u64;
        self.work += health.size() as u64;
        if self.steps.is_empty() || most.saturating_mul(work_per_point) > MOST_WORK {
            return Turns { mean: self.estimate(health), is_exact: false };
        }
        while self.turns_left[0].len() as u64 <= most {
            self.add_point_of_health();
            self.work += work_per_point;
        }
        Turns { mean: health.mean_of(|health| self.turns_left[0][health as usize]), is_exact }
    }

    /// The health and the usual overkill, over the damage of a turn.
    fn estimate(&mut self, health: &Distribution) -> f64 {
        self.work += self.damage.size() as u64;
        let mean = self.damage.mean();
        let overkill = (self.damage.mean_of(|amount| (amount as f64).powi(2)) / mean - 1.0) / 2.0;
        let attacks = ((health.mean() + overkill) / mean).max(1.0 / self.harm_chance);
        (attacks / self.attacks_per_turn).max(1.0)
    }

    fn add_point_of_health(&mut self) {
        let (health, last) = (self.turns_left[0].len(), self.steps.len() - 1);
        // Each step costs what is already known, and with some chance leads on with the health unchanged.
        let known_and_harming = |(at, step): (usize, &Step)| {
            let next = &self.turns_left[if at == last { self.repeats_from } else { at + 1 }];
            let mut known = f64::from(step.starts_turn);
            if !step.attacks {
                return (known, 0.0);
            }
            for &(amount, chance) in &self.harms {
                if amount >= health {
                    break;
                }
                known += chance * next[health - amount];
            }
            (known, self.harm_chance)
        };
        let terms: Vec<(f64, f64)> = self.steps.iter().enumerate().map(known_and_harming).collect();
        // The repeating steps lead back to their first, which gives one equation for it.
        let (mut round, mut harmed) = (0.0, 0.0);
        for (known, harming) in &terms[self.repeats_from..] {
            round += (1.0 - harmed) * known;
            harmed += (1.0 - harmed) * harming;
        }
        let mut next = round / harmed;
        for ((known, harming), turns_left) in terms.iter().zip(&mut self.turns_left).rev() {
            next = known + (1.0 - harming) * next;
            turns_left.push(next);
        }
    }
}
