//! The chance of each total of some dice, and arithmetic on such chances.

use super::Dice;

/// The most steps spent on an exact distribution: the number of dice times the number of totals.
const MOST_STEPS: i64 = 2_000_000;

/// How many totals stand for each half of a bell curve, and how many standard deviations they reach.
const BELL_POINTS: i32 = 400;
const BELL_REACH: f64 = 8.0;

/// The most pairs of totals that an exact sum goes through.
const MOST_PAIRS: usize = 2_000_000;
/// How many totals stand for each side of a larger sum, and for its result.
const COARSE_TERM: usize = 128;
const COARSE_SUM: usize = 800;

/// The chances add up to 1, except in a part of a larger whole, such as what [`Self::filter_map`] gives.
#[derive(Clone, Debug, PartialEq)]
pub struct Distribution {
    /// Totals in rising order, with their chances.
    outcomes: Vec<(i64, f64)>,
    is_exact: bool,
}

impl Distribution {
    /// Exact up to about `140d100`. For larger dice it is a bell curve of the same mean and spread.
    pub fn of(dice: Dice) -> Self {
        let is_exact = steps(dice) <= MOST_STEPS;
        Self::merged(if is_exact { convolved(dice) } else { bell(dice) }, is_exact)
    }

    /// About how many multiplications it takes to make that of some dice, change it a few times and add it to another.
    pub fn work_of(dice: Dice) -> u64 {
        let totals = if steps(dice) <= MOST_STEPS { dice.max() - dice.min() + 1 } else { 2 * i64::from(BELL_POINTS) };
        (totals * (i64::from(dice.count()) + 100) + (totals * totals).min(MOST_PAIRS as i64)).unsigned_abs()
    }

    pub fn certain(total: i64) -> Self {
        Self { outcomes: vec![(total, 1.0)], is_exact: true }
    }

    /// From totals in any order, which may repeat.
    pub fn listed(outcomes: impl IntoIterator<Item = (i64, f64)>) -> Self {
        Self::merged(outcomes.into_iter().collect(), true)
    }

    /// One of several distributions, each by its chance.
    pub fn mixed<'d>(parts: impl IntoIterator<Item = (&'d Self, f64)>) -> Self {
        let (mut outcomes, mut is_exact) = (Vec::new(), true);
        for (part, share) in parts {
            outcomes.extend(part.outcomes().map(|(total, chance)| (total, chance * share)));
            is_exact &= part.is_exact || share <= 0.0;
        }
        Self::merged(outcomes, is_exact)
    }

    fn merged(mut outcomes: Vec<(i64, f64)>, is_exact: bool) -> Self {
        outcomes.retain(|(_, chance)| *chance > 0.0);
        outcomes.sort_by_key(|(total, _)| *total);
        outcomes.dedup_by(|later, kept| {
            let is_repeat = later.0 == kept.0;
            if is_repeat {
                kept.1 += later.1;
            }
            is_repeat
        });
        Self { outcomes, is_exact }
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

    pub fn mean(&self) -> f64 {
        self.mean_of(|total| total as f64)
    }

    /// The chance of a total that passes a test.
    pub fn chance(&self, test: impl Fn(i64) -> bool) -> f64 {
        self.outcomes().filter(|(total, _)| test(*total)).fold(0.0, |sum, (_, chance)| sum + chance).min(1.0)
    }

    pub fn at_least(&self, least: f64) -> f64 {
        self.chance(|total| total as f64 >= least)
    }

    /// How many totals can come up.
    pub fn size(&self) -> usize {
        self.outcomes.len()
    }

    /// The lowest and the highest total.
    pub fn bounds(&self) -> Option<(i64, i64)> {
        Some((self.outcomes.first()?.0, self.outcomes.last()?.0))
    }

    pub fn map(&self, change: impl Fn(i64) -> i64) -> Self {
        self.filter_map(|total| Some(change(total)))
    }

    /// The part whose totals `change` keeps. Their chances stay as they are.
    pub fn filter_map(&self, change: impl Fn(i64) -> Option<i64>) -> Self {
        let kept = self.outcomes().filter_map(|(total, chance)| Some((change(total)?, chance)));
        Self::merged(kept.collect(), self.is_exact)
    }

    /// The same chances, marked as an estimate.
    pub fn approximate(self) -> Self {
        Self { is_exact: false, ..self }
    }

    /// The sum of this and an independent other. Where that is too much work, neighbouring totals are joined.
    pub fn plus(&self, other: &Self) -> Self {
        let (Some((low, high)), Some((other_low, other_high))) = (self.bounds(), other.bounds()) else {
            return Self::listed([]);
        };
        let (pairs, is_exact) = (self.size().saturating_mul(other.size()), self.is_exact && other.is_exact);
        let span = high.abs_diff(low).saturating_add(other_high.abs_diff(other_low));
        if is_exact && pairs <= MOST_PAIRS && span < MOST_PAIRS.min(8 * pairs) as u64 {
            let mut chances = vec![0.0; span as usize + 1];
            for (total, chance) in &self.outcomes {
                for (other_total, other_chance) in &other.outcomes {
                    chances[((total - low) + (other_total - other_low)) as usize] += chance * other_chance;
                }
            }
            let total = |at: usize| low.saturating_add(other_low).saturating_add(at as i64);
            return Self::listed(chances.into_iter().enumerate().map(|(at, chance)| (total(at), chance)));
        }
        if pairs <= COARSE_TERM * COARSE_TERM {
            let sums =
                self.outcomes().flat_map(|(a, p)| other.outcomes().map(move |(b, q)| (a.saturating_add(b), p * q)));
            let sum = Self::merged(sums.collect(), is_exact);
            return if is_exact { sum } else { sum.coarse(COARSE_SUM) };
        }
        self.coarse(COARSE_TERM).plus(&other.coarse(COARSE_TERM))
    }

    /// The sum of so many independent throws.
    pub fn repeated(&self, times: u32) -> Self {
        if times == 0 {
            return Self::certain(0);
        }
        let half = self.repeated(times / 2);
        let even = half.plus(&half);
        if times.is_multiple_of(2) { even } else { even.plus(self) }
    }

    /// The sum of a number of throws that is itself a matter of chance. Each throw is a step, so keep the number small.
    pub fn repeated_by(&self, times: &Self) -> Self {
        let (mut thrown, mut sum, mut sums) = (0, Self::certain(0), Vec::new());
        for (count, chance) in times.outcomes() {
            while thrown < count {
                sum = sum.plus(self);
                thrown += 1;
            }
            sums.push((sum.clone(), chance));
        }
        Self::mixed(sums.iter().map(|(sum, chance)| (sum, *chance)))
    }

    /// The higher of two throws.
    pub fn better_of_two(&self) -> Self {
        let mut below = 0.0;
        let kept = self.outcomes().map(|(total, chance)| {
            let kept = chance * (2.0 * below + chance);
            below += chance;
            (total, kept)
        });
        Self::merged(kept.collect(), self.is_exact)
    }

    /// The lower of two throws.
    pub fn worse_of_two(&self) -> Self {
        self.map(i64::saturating_neg).better_of_two().map(i64::saturating_neg)
    }

    /// At most so many totals, each the mean of the neighbours that it stands for.
    fn coarse(&self, most: usize) -> Self {
        let Some((low, high)) = self.bounds().filter(|_| self.size() > most) else { return self.clone() };
        let width = high.abs_diff(low) / most as u64 + 1;
        let groups = self.outcomes.chunk_by(|a, b| a.0.abs_diff(low) / width == b.0.abs_diff(low) / width);
        let joined = groups.map(|group| {
            let chance: f64 = group.iter().map(|(_, chance)| chance).sum();
            let mean: f64 = group.iter().map(|(total, share)| *total as f64 * (share / chance)).sum();
            (mean.round() as i64, chance)
        });
        Self::merged(joined.collect(), false)
    }
}

fn steps(dice: Dice) -> i64 {
    i64::from(dice.count()).saturating_mul(dice.max() - dice.min() + 1)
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
