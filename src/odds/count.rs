//! Dice that say how many: a total below 0 counts as 0.

use super::{Dice, Distribution};

#[derive(Clone, Debug)]
pub struct Count {
    dice: Dice,
    /// Only dice that can fall below 0 need one. All others have closed forms, exact at any size.
    distribution: Option<Distribution>,
}

impl Count {
    pub fn of(dice: Dice) -> Self {
        Self { dice, distribution: (dice.min() < 0).then(|| Distribution::of(dice)) }
    }

    pub fn is_exact(&self) -> bool {
        self.distribution.as_ref().is_none_or(Distribution::is_exact)
    }

    pub fn mean(&self) -> f64 {
        self.distribution.as_ref().map_or(self.dice.mean(), |totals| totals.mean_of(|total| total.max(0) as f64))
    }

    /// The chance that at least one of this many tries succeeds. With tries that cannot fail, that of at least 1.
    pub fn chance_of_any(&self, chance_each: f64) -> f64 {
        if chance_each <= 0.0 {
            return 0.0;
        }
        let each = chance_each.min(1.0);
        let any_in = |tries: i64| match tries {
            ..=0 => 0.0,
            1 => each,
            _ => -(tries as f64 * (-each).ln_1p()).exp_m1(),
        };
        if let Some(totals) = &self.distribution {
            return totals.mean_of(any_in).min(1.0);
        }
        // The tries beyond the fewest possible come from each die independently, in a geometric series.
        let sides = self.dice.sides();
        let die_misses = (any_in(sides.into()) / (f64::from(sides) * each)).min(1.0);
        let certain = any_in(self.dice.min());
        certain + (1.0 - certain) * (1.0 - die_misses.powf(self.dice.count().into()))
    }
}
