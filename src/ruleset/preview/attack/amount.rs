//! Dice with a flat part, as a fight reads them.

use std::fmt;

use super::{whole, whole_at};
use crate::{
    document::Node,
    odds::{Dice, Distribution},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Amount {
    pub count: u16,
    pub sides: u32,
    pub flat: i64,
}

impl Amount {
    /// A dice stat is free text. The Engine takes `2D6 + 1` and a plain number from it, but not `d6`.
    pub fn parse(text: &str) -> Option<Self> {
        let digits = |text: &str, most: usize| {
            let text = text.trim();
            text.parse::<u16>().ok().filter(|_| text.len() <= most && text.bytes().all(|byte| byte.is_ascii_digit()))
        };
        let Some((count, rest)) = text.split_once(['d', 'D']) else {
            let flat = text.trim().parse::<f64>().ok().filter(|flat| flat.is_finite() && *flat != 0.0)?;
            return Some(Self { flat: whole(flat), ..Self::default() });
        };
        let (sides, flat) = match rest.split_once(['+', '-']) {
            Some((sides, flat)) if rest.contains('-') => (sides, -i64::from(digits(flat, 4)?)),
            Some((sides, flat)) => (sides, digits(flat, 4)?.into()),
            None => (rest, 0),
        };
        Some(Self { count: digits(count, 3)?, sides: digits(sides, 4).filter(|sides| *sides > 0)?.into(), flat })
    }

    /// From the `dice` and `flat` of an object.
    pub fn read(holder: Node<'_>) -> Self {
        let dice = holder.get("dice").str().and_then(Self::parse).unwrap_or_default();
        dice.plus(whole_at(holder.get("flat")).unwrap_or(0))
    }

    pub fn plus(self, flat: i64) -> Self {
        Self { flat: self.flat + flat, ..self }
    }

    pub fn mean(self) -> f64 {
        f64::from(self.count) * f64::from(self.sides + 1) / 2.0 + self.flat as f64
    }

    pub fn totals(self) -> Distribution {
        self.totals_rerolling(0)
    }

    /// Each die that shows `reroll_up_to` or less is thrown once more, and the new face stands.
    pub fn totals_rerolling(self, reroll_up_to: u32) -> Distribution {
        let Some(dice) = Dice::new(self.count, self.sides, 0) else { return Distribution::certain(self.flat) };
        let thrown = if reroll_up_to == 0 {
            Distribution::of(dice)
        } else {
            let sides = f64::from(self.sides);
            let chance = |face| (f64::from(face > reroll_up_to) + f64::from(reroll_up_to) / sides) / sides;
            Distribution::listed((1..=self.sides).map(|face| (face.into(), chance(face)))).repeated(dice.count())
        };
        thrown.map(|total| total + self.flat)
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.count, self.flat) {
            (0, flat) => write!(f, "{flat}"),
            (count, 0) => write!(f, "{count}d{}", self.sides),
            (count, flat) => write!(f, "{count}d{}{flat:+}", self.sides),
        }
    }
}

/// What a modifier adds to a roll or to damage: a flat number, and dice that may be taken off instead.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bonus {
    pub flat: i64,
    pub dice: Amount,
    pub is_minus: bool,
}

impl Bonus {
    fn sign(self) -> i64 {
        if self.is_minus { -1 } else { 1 }
    }

    pub fn is_nothing(self) -> bool {
        self.flat == 0 && self.dice == Amount::default()
    }

    pub fn mean(self) -> f64 {
        self.flat as f64 + self.sign() as f64 * self.dice.mean()
    }

    pub fn totals(self) -> Distribution {
        self.dice.totals().map(|total| self.flat + self.sign() * total)
    }
}

/// With its sign: `+1d4`, `-1d4+2`, `+2`.
impl fmt::Display for Bonus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.dice.count > 0 {
            write!(f, "{:+}d{}", self.sign() * i64::from(self.dice.count), self.dice.sides)?;
        }
        match self.flat + self.sign() * self.dice.flat {
            0 => Ok(()),
            flat => write!(f, "{flat:+}"),
        }
    }
}
