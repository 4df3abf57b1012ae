//! Dice notation.

use std::fmt;

/// The sum of some fair dice and a modifier. With no dice it is a plain number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dice {
    count: u16,
    sides: u32,
    modifier: i32,
}

impl Dice {
    /// `None` for dice without sides.
    pub fn new(count: u16, sides: u32, modifier: i32) -> Option<Self> {
        (sides > 0).then_some(Self { count, sides, modifier })
    }

    pub const fn fixed(value: i32) -> Self {
        Self { count: 0, sides: 1, modifier: value }
    }

    /// Reads exactly `2d6`, `2d6+1` or `2d6-1`: 1 to 999 dice, 2 to 9999 sides and a modifier of up to four digits.
    pub fn parse(text: &str) -> Option<Self> {
        let (count, sides, modifier) = split(text, &['d'])?;
        let plain = |digits: &str, most: usize| (1..=most).contains(&digits.len()) && !digits.starts_with('0');
        let is_strict = plain(count, 3) && plain(sides, 4) && sides != "1" && modifier.len() <= 5;
        Self::parse_loose(text).filter(|_| is_strict)
    }

    /// Also reads `d6`, `2D6` and larger numbers.
    pub fn parse_loose(text: &str) -> Option<Self> {
        let (count, sides, modifier) = split(text, &['d', 'D'])?;
        let count = if count.is_empty() { 1 } else { count.parse().ok()? };
        let modifier = if modifier.is_empty() { 0 } else { modifier.parse().ok()? };
        Self::new(count, sides.parse().ok()?, modifier)
    }

    /// How many dice are thrown.
    pub fn count(self) -> u32 {
        self.count.into()
    }

    pub fn sides(self) -> u32 {
        self.sides
    }

    pub fn modifier(self) -> i64 {
        self.modifier.into()
    }

    pub fn min(self) -> i64 {
        i64::from(self.count) + self.modifier()
    }

    pub fn max(self) -> i64 {
        i64::from(self.count) * i64::from(self.sides) + self.modifier()
    }

    /// The mean total, negative totals counting as they are. See [`Count`](super::Count) for totals raised to 0.
    pub fn mean(self) -> f64 {
        (self.min() + self.max()) as f64 / 2.0
    }
}

/// The digits of the count, those of the sides, and the modifier with its sign.
fn split<'t>(text: &'t str, letters: &[char]) -> Option<(&'t str, &'t str, &'t str)> {
    let (count, rest) = text.split_once(letters)?;
    let (sides, modifier) = rest.split_at(rest.find(['+', '-']).unwrap_or(rest.len()));
    count.bytes().all(|byte| byte.is_ascii_digit()).then_some((count, sides, modifier))
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.count, self.modifier) {
            (0, value) => write!(f, "{value}"),
            (count, 0) => write!(f, "{count}d{}", self.sides),
            (count, modifier) => write!(f, "{count}d{}{modifier:+}", self.sides),
        }
    }
}
