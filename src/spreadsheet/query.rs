//! Sorting and filtering items by a column.

use std::cmp::Ordering;

use super::{Cell, Column, codec::Codec, reading::Reading};
use crate::{ruleset::model::Item, text::number::Decimal};

/// Where an item stands in a column's order.
#[derive(Clone, Debug, PartialEq, PartialOrd)]
pub enum SortKey {
    /// With the family of its coin first, for a cost.
    Number(usize, f64),
    Text(String),
    Empty,
}

impl SortKey {
    pub fn of(column: &Column, item: Item<'_>) -> Self {
        let Some(value) = column.value(item) else { return Self::Empty };
        Self::of_number(column, &value).unwrap_or_else(|| match column.codec.write(&value) {
            Cell::Empty => Self::Empty,
            cell => Self::Text(padded(&cell.text().to_lowercase())),
        })
    }

    fn of_number(column: &Column, value: &serde_json::Value) -> Option<Self> {
        let (family, number) = match &column.codec {
            Codec::Price(coins) => coins.worth(value)?,
            Codec::Word(words) if column.key == "rarity" => (0, words.vocabulary.position(value.as_str()?)? as f64),
            _ => (0, value.as_f64()?),
        };
        Some(Self::Number(family, number))
    }

    /// Empty cells come last in either direction.
    pub fn compare(&self, other: &Self, descending: bool) -> Ordering {
        let order = self.partial_cmp(other).unwrap_or(Ordering::Equal);
        if descending && *self != Self::Empty && *other != Self::Empty { order.reverse() } else { order }
    }
}

/// With zeros before each number, so that `1d8` comes before `1d10`.
fn padded(text: &str) -> String {
    let mut padded = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        let (before, from) = rest.split_at(start);
        let (digits, after) = from.split_at(from.find(|c: char| !c.is_ascii_digit()).unwrap_or(from.len()));
        padded.extend([before, &"00000000"[digits.len().min(8)..], digits]);
        rest = after;
    }
    padded + rest
}

#[derive(Clone, Debug, PartialEq)]
pub enum Filter {
    Holds(String),
    Equals(String),
    /// The orders that pass, against a number, a cost or a rarity.
    Compares(&'static [Ordering], SortKey),
    Not(Box<Filter>),
}

impl Filter {
    pub const HELP: &str =
        "Text to look for. Also: > 5, <= 2 gold, = exactly this, ! not this, = alone for empty cells";

    pub fn parse(column: &Column, text: &str) -> Self {
        use Ordering::{Equal, Greater, Less};
        const SIGNS: [(&str, &[Ordering]); 5] =
            [(">=", &[Greater, Equal]), ("<=", &[Less, Equal]), (">", &[Greater]), ("<", &[Less]), ("=", &[Equal])];
        let text = text.trim().to_lowercase();
        let compares = |(sign, orders): (&str, &'static [Ordering])| {
            let mut reading = Reading { decimal: Some(Decimal::Point), ..Reading::default() };
            let value = column.codec.read(&Cell::typed(text.strip_prefix(sign)?), &mut reading).ok().flatten();
            let bare = || Some(SortKey::Number(0, text.strip_prefix(sign)?.trim().parse().ok()?));
            let key = value.and_then(|value| SortKey::of_number(column, &value));
            Some(Self::Compares(orders, key.or_else(|| bare().filter(|_| matches!(column.codec, Codec::Number(_))))?))
        };
        let rest = text.trim_start_matches('!');
        if rest.len() < text.len() {
            let inner = if rest.is_empty() { Self::Equals(String::new()) } else { Self::parse(column, rest) };
            return Self::Not(Box::new(inner));
        }
        SIGNS.into_iter().find_map(compares).unwrap_or_else(|| match text.strip_prefix('=') {
            Some(exact) => Self::Equals(exact.trim().to_owned()),
            None => Self::Holds(text.clone()),
        })
    }

    pub fn passes(&self, column: &Column, item: Item<'_>) -> bool {
        let text = || column.cell(item).text().to_lowercase();
        match self {
            Self::Holds(part) => text().contains(part),
            Self::Equals(whole) => text() == *whole,
            Self::Not(inner) => !inner.passes(column, item),
            Self::Compares(orders, bound) => match (SortKey::of(column, item), bound) {
                (SortKey::Number(family, number), SortKey::Number(wanted, bound)) if family == *wanted => {
                    orders.contains(&number.total_cmp(bound))
                }
                _ => false,
            },
        }
    }
}
