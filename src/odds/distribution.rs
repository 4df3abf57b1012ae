//! The chance of each total of some dice.

use super::Dice;

/// The most steps spent on an exact distribution: the number of dice times the number of totals.
const MOST_STEPS: i64 = 2_000_000;

/// How many totals stand for each half of a bell curve, and how many standard deviations they reach.
const BELL_POINTS: i32 = 400;
const BELL_REACH: f64 = 8.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Distribution {
    /// Totals in rising order, with their chances.
    outcomes: Vec<(i64, f64)>,
    is_exact: bool,
}

impl Distribution {
    /// Exact up to about `140d100`. For larger dice it is a bell curve of the same mean and spread.
    pub fn of(dice: Dice) -> Self {
        let steps = i64::from(dice.count()).saturating_mul(dice.max() - dice.min() + 1);
        let is_exact = steps <= MOST_STEPS;
        Self { outcomes: if is_exact { convolved(dice) } else { bell(dice) }, is_exact }
    }

    pub fn is_exact(&self) -> bool {
        self.is_exact
    }

    /// Each total, lowest first, with its chance.
    pub fn outcomes(&self) -> impl Iterator<Item = (i64, f64)> + Clone {
        self.outcomes.iter().copied()
    }

    /// The mean of a function of the total.
    pub fn mean_of(&self, value: impl Fn(i64) -> f64) -> f64 {
        self.outcomes().map(|(total, chance)| chance * value(total)).sum()
    }
}

fn convolved(dice: Dice) -> Vec<(i64, f64)> {
    let sides = dice.sides() as usize;
    let mut chances = vec![1.0];
    for _ in 0..dice.count() {
        let len = chances.len() + sides - 1;
        let mut next = vec![0.0; len];
        let mut window = 0.0;
        // The falling half is mirrored, since a running sum would lose its small chances to rounding.
        for at in 0..len.div_ceil(2) {
            window += chances.get(at).unwrap_or(&0.0) - at.checked_sub(sides).map_or(0.0, |gone| chances[gone]);
            next[at] = window / sides as f64;
            next[len - 1 - at] = next[at];
        }
        chances = next;
    }
    (dice.min()..).zip(chances).collect()
}

fn bell(dice: Dice) -> Vec<(i64, f64)> {
    let deviation = (f64::from(dice.count()) * (f64::from(dice.sides()).powi(2) - 1.0) / 12.0).sqrt();
    let points = (-BELL_POINTS..=BELL_POINTS).map(|point| f64::from(point) / f64::from(BELL_POINTS) * BELL_REACH);
    let height = |z: f64| (-z * z / 2.0).exp();
    let area: f64 = points.clone().map(height).sum();
    let total = |z: f64| ((dice.mean() + z * deviation).round() as i64).clamp(dice.min(), dice.max());
    points.map(|z| (total(z), height(z) / area)).collect()
}
