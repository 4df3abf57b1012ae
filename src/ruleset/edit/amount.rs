//! Dice, a number or both, as people type them: `3`, `d6`, `2D6 + 1`, `-1d4`.

use std::fmt;

use serde_json::Value;

use crate::{
    odds::Dice,
    text::{number, words::quoted},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TypedAmount {
    /// How many, and of how many sides. A count below 0 takes them away.
    pub dice: Option<(i64, u32)>,
    pub flat: i64,
}

impl TypedAmount {
    pub fn read(text: &str) -> Result<Self, String> {
        let unreadable = || format!("{} is not a whole number or dice, such as 3, 2d6 or 2d6+1", quoted(text));
        let plain = number::plain(text).replace('–', "-").replace('-', "+-");
        let mut amount = Self::default();
        for part in plain.strip_prefix('+').unwrap_or(&plain).split('+').map(str::trim) {
            let (sign, part) = part.strip_prefix('-').map_or((1, part), |rest| (-1, rest.trim()));
            let is_whole = |number: &f64| number.fract() == 0.0 && number.abs() < 1e9;
            if let Some(flat) = number::typed(part).filter(is_whole) {
                amount.flat += sign * flat as i64;
                continue;
            }
            let (count, sides) = part.split_once(['d', 'D']).ok_or_else(unreadable)?;
            let dice = Dice::parse_loose(&format!("{}d{}", count.trim(), sides.trim())).ok_or_else(unreadable)?;
            let (before, sides) = amount.dice.unwrap_or((0, dice.sides()));
            if sides != dice.sides() {
                return Err(format!("{} has two kinds of dice, and the Engine rolls one kind here", quoted(text)));
            }
            amount.dice = Some((before + sign * i64::from(dice.count()), sides));
        }
        match amount.dice_alone() {
            Some(dice) if Dice::parse(&dice).is_none() => {
                Err("The Engine rolls 1 to 999 dice of 2 to 9999 sides".to_owned())
            }
            _ => Ok(amount),
        }
    }

    /// The amount that a text begins with, and the words after it.
    pub fn split(text: &str) -> Option<(Self, &str)> {
        let ends = text.char_indices().map(|(at, last)| at + last.len_utf8()).take(24).collect::<Vec<_>>();
        ends.into_iter().rev().find_map(|end| Some((Self::read(&text[..end]).ok()?, text[end..].trim())))
    }

    /// `2d6`, without the number and without a sign.
    pub fn dice_alone(self) -> Option<String> {
        self.dice.map(|(count, sides)| format!("{}d{sides}", count.abs()))
    }

    pub fn takes_dice_away(self) -> bool {
        self.dice.is_some_and(|(count, _)| count < 0)
    }

    /// As one value: a number, or dice with the number in their text.
    pub fn to_value(self) -> Result<Value, String> {
        match self.to_string() {
            _ if self.dice.is_none() => Ok(self.flat.into()),
            _ if self.takes_dice_away() => Err(NOT_TAKEN_AWAY.to_owned()),
            text if Dice::parse(&text).is_some() => Ok(text.into()),
            _ => Err("At most 9999 can be added to dice".to_owned()),
        }
    }
}

pub const NOT_TAKEN_AWAY: &str = "Dice cannot be taken away here";

impl fmt::Display for TypedAmount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.dice, self.flat) {
            (None, flat) => write!(f, "{flat}"),
            (Some((count, sides)), 0) => write!(f, "{count}d{sides}"),
            (Some((count, sides)), flat) => write!(f, "{count}d{sides}{flat:+}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::TypedAmount;

    #[test]
    fn an_amount_is_read_as_people_type_it() {
        let read = |text| TypedAmount::read(text).map(|amount| amount.to_string());
        for (text, amount) in [
            ("3", "3"),
            ("+2", "2"),
            ("−1", "-1"),
            ("D6", "1d6"),
            ("２d６ ＋ １", "2d6+1"),
            ("1 + 2 d 6 - 3", "2d6-2"),
            ("1d6+1d6", "2d6"),
            ("-1d4", "-1d4"),
        ] {
            assert_eq!(read(text).as_deref(), Ok(amount), "{text}");
        }
        for text in ["", "2d", "1.5", "2d6+", "1 2d6", "1d1", "0d6", "1000d6", "1d6+1d4", "lots", "1e30"] {
            assert!(read(text).is_err(), "{text}");
        }
    }

    #[test]
    fn words_may_follow_it() {
        let split = |text| TypedAmount::split(text).map(|(amount, rest)| (amount.to_string(), rest));
        assert_eq!(split("2d6+1 ducats"), Some(("2d6+1".into(), "ducats")));
        assert_eq!([split("20支箭"), split("dagger")], [Some(("20".into(), "支箭")), None]);
    }
}
