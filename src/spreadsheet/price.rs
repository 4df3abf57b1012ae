//! A cost in one cell: `3 gp`, `12 shillings`, `1.5 gp`, `2两50文`.

use serde_json::{Value, json};

use super::{Cell, reading::Reading, vocabulary::Vocabulary};
use crate::{
    ruleset::model::Money,
    text::{
        number,
        words::{numeral, quoted},
    },
};

const MOST: f64 = 1e9;

#[derive(Clone, Debug)]
struct Coin {
    one: Option<String>,
    value: f64,
    family: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Coins {
    pub names: Vocabulary,
    /// In the order of `names`.
    coins: Vec<Coin>,
}

impl Coins {
    pub fn new(money: &Money<'_>) -> Self {
        // "Gold" will do for "gold pieces".
        let is_free = |word: &&str| !money.coins.iter().any(|coin| [coin.id, coin.label].contains(word));
        let words = money.coins.iter().map(|coin| {
            let first_word = coin.label.split(' ').next().filter(is_free);
            (coin.id, [coin.label].into_iter().chain(coin.one).chain(first_word).collect())
        });
        let names = Vocabulary::new(words);
        let coins = money.coins.iter().map(|coin| Coin {
            one: coin.one.filter(|one| names.find(one) == Ok(Some(coin.id))).map(str::to_owned),
            value: coin.value as f64,
            family: coin.family,
        });
        Self { coins: coins.collect(), names }
    }

    pub fn write(&self, cost: &Value) -> Option<String> {
        let (amount, unit) = (cost["amount"].as_f64()?, cost["unit"].as_str()?);
        let one = self.names.position(unit).and_then(|at| self.coins[at].one.as_deref()).filter(|_| amount == 1.0);
        Some(format!("{} {}", numeral(amount), one.unwrap_or(self.names.shown(unit))))
    }

    /// A cost's family, and its worth in that family's smallest coin.
    pub fn worth(&self, cost: &Value) -> Option<(usize, f64)> {
        let coin = &self.coins[self.names.position(cost["unit"].as_str()?)?];
        Some((coin.family, cost["amount"].as_f64()? * coin.value))
    }

    pub fn read(&self, cell: &Cell, reading: &Reading) -> Result<Value, String> {
        let text = cell.text();
        let parts = match cell {
            Cell::Number(amount) => vec![(*amount, self.implied_coin(&text, reading)?)],
            _ => self.parts(&text, reading)?,
        };
        let coin_of = |(_, coin): &(f64, usize)| &self.coins[*coin];
        let smallest = parts.iter().map(coin_of).min_by(|a, b| a.value.total_cmp(&b.value));
        let smallest = smallest.ok_or_else(|| not_a_price(&text))?;
        if parts.iter().any(|part| coin_of(part).family != smallest.family) {
            return Err(format!("{} mixes coins that do not change into each other", quoted(&text)));
        }
        let worth: f64 = parts.iter().map(|part| part.0 * coin_of(part).value).sum();
        let is_whole = |amount: f64| (amount - amount.round()).abs() < 1e-7;
        let fitting = self.coins.iter().zip(&self.names.words).filter(|(coin, _)| {
            coin.family == smallest.family && coin.value <= smallest.value && is_whole(worth / coin.value)
        });
        let (coin, word) = fitting
            .max_by_key(|(coin, _)| change_rank(smallest.value as u128, coin.value as u128))
            .ok_or_else(|| format!("{} is not a whole number of any coin", quoted(&text)))?;
        match (worth / coin.value).round() {
            amount @ 0.0..=MOST => Ok(json!({ "amount": amount as i64, "unit": word.id })),
            _ => Err(format!("{} is not allowed. A cost is from 0 to {MOST} coins", quoted(&text))),
        }
    }

    /// Each amount in a text, with its coin.
    fn parts(&self, text: &str, reading: &Reading) -> Result<Vec<(f64, usize)>, String> {
        let plain = number::plain(text);
        let (before, amount, after) = first_number(&plain).ok_or_else(|| not_a_price(text))?;
        let amount = number::read(amount, reading.decimal)?;
        match (before.trim(), after.trim()) {
            ("", "") => Ok(vec![(amount, self.implied_coin(text, reading)?)]),
            (name, "") => Ok(vec![(amount, self.coin(name)?)]),
            ("", name) if self.names.knows(name) => Ok(vec![(amount, self.coin(name)?)]),
            ("", _) => {
                let (mut parts, mut amount, mut rest) = (Vec::new(), amount, after);
                while let Some((name, next, after)) = first_number(rest) {
                    let name = name.trim_end_matches([' ', ',', '+', '&']).trim_end_matches(" and");
                    if name.trim().is_empty() || after.trim().is_empty() {
                        return Err(not_a_price(text));
                    }
                    parts.push((amount, self.coin(name.trim())?));
                    (amount, rest) = (number::read(next, reading.decimal)?, after);
                }
                parts.push((amount, self.coin(rest.trim())?));
                Ok(parts)
            }
            _ => Err(not_a_price(text)),
        }
    }

    fn coin(&self, name: &str) -> Result<usize, String> {
        let id = self.names.find(name)?.ok_or_else(|| self.names.refusal("coin", name))?;
        Ok(self.names.position(id).unwrap_or_default())
    }

    fn implied_coin(&self, text: &str, reading: &Reading) -> Result<usize, String> {
        match (&reading.coin, self.names.words.as_slice()) {
            (Some(coin), _) => self.coin(coin),
            (None, [_]) => Ok(0),
            (None, []) => Err("Nothing can have a cost until the ruleset has a coin".to_owned()),
            (None, [first, ..]) => Err(format!("{} needs a coin, as in \"{text} {}\"", quoted(text), first.shown)),
        }
    }
}

/// How well a smaller coin stands in for one of this value: tenths and hundredths first, then the largest. So half a
/// gold piece is 5 silver, although it is also 1 electrum.
pub(super) fn change_rank(own: u128, smaller: u128) -> (bool, u128) {
    (own.is_multiple_of(smaller) && 10u128.pow((own / smaller).max(1).ilog10()) == own / smaller, smaller)
}

fn not_a_price(text: &str) -> String {
    format!("{} is not a price. Write one amount and its coin", quoted(text))
}

/// The first run of digits, with its sign and the marks inside it, and what stands before and after.
fn first_number(text: &str) -> Option<(&str, &str, &str)> {
    let is_digit_at = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    let first = text.find(|c: char| c.is_ascii_digit())?;
    let goes_on = |at: &usize| {
        is_digit_at(*at) || (text.as_bytes().get(*at).is_some_and(|byte| b"., '".contains(byte)) && is_digit_at(at + 1))
    };
    let end = first + (first..).take_while(goes_on).count();
    let before = &text[..first];
    let before = before.strip_suffix('.').filter(|rest| !rest.ends_with(char::is_alphabetic)).unwrap_or(before);
    let before = before.strip_suffix('-').unwrap_or(before);
    Some((before, &text[before.len()..end], &text[end..]))
}
