//! A cost as people write it: `3 gp`, `25 sh`, `1 gp 5 sp`, `2.5 gold`, `2两50文`.

use serde_json::{Value, json};

use super::Money;
use crate::text::{
    number::{self, Decimal},
    vocabulary::{Vocabulary, fold},
    words::{listed, numeral, quoted},
};

/// Short forms that stand for a metal in most games, whatever the coin of that metal is called.
const METALS: [(&str, &str); 5] =
    [("cp", "copper"), ("sp", "silver"), ("ep", "electrum"), ("gp", "gold"), ("pp", "platinum")];
/// Words that may follow a coin's name, and say nothing more.
const PIECES: [&str; 4] = ["pieces", "piece", "coins", "coin"];
/// Words that count coins, and stand between the number and the name.
const COUNTERS: [char; 2] = ['枚', '个'];

const MOST: f64 = 1e9;

#[derive(Clone, Debug)]
struct Coin {
    one: Option<String>,
    value: f64,
    family: usize,
}

/// Reads and writes the `{amount, unit}` of a cost.
#[derive(Clone, Debug)]
pub struct PriceReader {
    pub names: Vocabulary,
    /// In the order of `names`.
    coins: Vec<Coin>,
}

impl PriceReader {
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

    /// A bare number is in the `implied` coin, which is given by any of its names.
    pub fn read(&self, text: &str, implied: Option<&str>, decimal: Option<Decimal>) -> Result<Value, String> {
        self.in_one_coin(text, &self.parts(text, implied, decimal)?)
    }

    /// Like [`read`](Self::read), for an amount that is a number already.
    pub fn read_number(&self, amount: f64, implied: Option<&str>) -> Result<Value, String> {
        let text = numeral(amount);
        self.in_one_coin(&text, &[(amount, self.implied_coin(&text, implied)?)])
    }

    /// The cost of so many of each of these coins, by their names. `text` is what messages call it.
    pub fn total(&self, text: &str, amounts: &[(f64, String)]) -> Result<Value, String> {
        let parts = amounts.iter().map(|(amount, name)| Ok((*amount, self.coin(name)?)));
        self.in_one_coin(text, &parts.collect::<Result<Vec<_>, String>>()?)
    }

    /// The id of the coin that a name or a short form of one means.
    pub fn coin_id(&self, name: &str) -> Result<&str, String> {
        Ok(&self.names.words[self.coin(name)?].id)
    }

    fn in_one_coin(&self, text: &str, parts: &[(f64, usize)]) -> Result<Value, String> {
        let coin_of = |(_, coin): &(f64, usize)| &self.coins[*coin];
        let smallest = parts.iter().map(coin_of).min_by(|a, b| a.value.total_cmp(&b.value));
        let smallest = smallest.ok_or_else(|| not_a_price(text))?;
        if parts.iter().any(|part| coin_of(part).family != smallest.family) {
            return Err(format!("{} mixes coins that do not change into each other", quoted(text)));
        }
        let worth: f64 = parts.iter().map(|part| part.0 * coin_of(part).value).sum();
        let is_whole = |amount: f64| (amount - amount.round()).abs() < 1e-7;
        let fitting = self.coins.iter().zip(&self.names.words).filter(|(coin, _)| {
            coin.family == smallest.family && coin.value <= smallest.value && is_whole(worth / coin.value)
        });
        let (coin, word) = fitting
            .max_by_key(|(coin, _)| change_rank(smallest.value as u128, coin.value as u128))
            .ok_or_else(|| format!("{} is not a whole number of any coin", quoted(text)))?;
        match (worth / coin.value).round() {
            amount @ 0.0..=MOST => Ok(json!({ "amount": amount as i64, "unit": word.id })),
            _ => Err(format!("{} is not allowed. A cost is from 0 to {MOST} coins", quoted(text))),
        }
    }

    /// Each amount in a text, with its coin.
    fn parts(&self, text: &str, implied: Option<&str>, decimal: Option<Decimal>) -> Result<Vec<(f64, usize)>, String> {
        // A coin's own name may hold a digit.
        let plain = number::plain(text);
        if let Some(("", amount, name)) = first_number(&plain).filter(|(.., name)| self.names.knows(name.trim())) {
            return Ok(vec![(number::read(amount, decimal)?, self.coin(name.trim())?)]);
        }
        let coin =
            |name: Option<String>| name.map_or_else(|| self.implied_coin(text, implied), |name| self.coin(&name));
        amounts_in(text, decimal)?.into_iter().map(|(amount, name)| Ok((amount, coin(name)?))).collect()
    }

    fn coin(&self, name: &str) -> Result<usize, String> {
        let folded = fold(name.trim_start_matches(COUNTERS));
        let short = PIECES.iter().find_map(|word| folded.strip_suffix(word).filter(|rest| !rest.is_empty()));
        let short = short.unwrap_or(&folded);
        let metal = METALS.iter().find(|(letters, _)| *letters == short).map(|(_, metal)| *metal);
        for spelling in [name, &folded, short] {
            if let Some(position) = self.names.find(spelling)?.and_then(|id| self.names.position(id)) {
                return Ok(position);
            }
        }
        let by_metal = metal.map(|metal| self.names.beginning_with(metal)).filter(|found| !found.is_empty());
        match &by_metal.unwrap_or_else(|| self.names.beginning_with(short))[..] {
            [] => Err(self.names.refusal("coin", name)),
            [only] => Ok(*only),
            several => {
                let names = several.iter().map(|position| &self.names.words[*position].shown);
                Err(format!("{} could be {}", quoted(name), listed(names, "or")))
            }
        }
    }

    fn implied_coin(&self, text: &str, implied: Option<&str>) -> Result<usize, String> {
        match (implied, self.names.words.as_slice()) {
            (Some(coin), _) => self.coin(coin),
            (None, [_]) => Ok(0),
            (None, []) => Err("Nothing can have a cost until the ruleset has a coin".to_owned()),
            (None, [first, ..]) => Err(format!("{} needs a coin, as in \"{text} {}\"", quoted(text), first.shown)),
        }
    }
}

/// Each amount in a price, with the name that it gives its coin. Only an amount that stands alone may have none.
pub fn amounts_in(text: &str, decimal: Option<Decimal>) -> Result<Vec<(f64, Option<String>)>, String> {
    let plain = number::plain(text);
    let (before, amount, after) = first_number(&plain).ok_or_else(|| not_a_price(text))?;
    let amount = number::read(amount, decimal)?;
    match (before.trim(), after.trim()) {
        ("", "") => Ok(vec![(amount, None)]),
        (name, "") => Ok(vec![(amount, Some(name.to_owned()))]),
        ("", _) => {
            let (mut parts, mut amount, mut rest) = (Vec::new(), amount, after);
            while let Some((name, next, after)) = first_number(rest) {
                let name = name.trim_end_matches([' ', ',', '+', '&']).trim_end_matches(" and");
                if name.trim().is_empty() || after.trim().is_empty() {
                    return Err(not_a_price(text));
                }
                parts.push((amount, Some(name.trim().to_owned())));
                (amount, rest) = (number::read(next, decimal)?, after);
            }
            parts.push((amount, Some(rest.trim().to_owned())));
            Ok(parts)
        }
        _ => Err(not_a_price(text)),
    }
}

/// How well a smaller coin stands in for one of this value: tenths and hundredths first, then the largest. So half a
/// gold piece is 5 silver, although it is also 1 electrum.
pub fn change_rank(own: u128, smaller: u128) -> (bool, u128) {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        document::{Document, Syntax, Text},
        ruleset::model::{Layers, Ruleset},
    };

    fn read(coins: &[(&str, &str, u32)], text: &str) -> Result<String, String> {
        let units =
            Value::from_iter(coins.iter().map(|(id, label, n)| json!({ "id": id, "label": label, "value": n })));
        let source = json!({ "items": { "currencies": [{ "id": "money", "units": units }] } }).to_string();
        let document = Document::new(Text::new("ruleset.json", &source, Syntax::JSON));
        let reader = PriceReader::new(&Money::read(Ruleset::new(&document), &Layers::default()));
        let cost = reader.read(text, Some(coins[0].0), None)?;
        Ok(format!("{} {}", cost["amount"], cost["unit"].as_str().unwrap()))
    }

    #[test]
    fn a_coin_is_found_by_any_short_form_that_only_it_has() {
        let coins =
            [("copper", "coppers", 1), ("silver", "silver", 10), ("bob", "shillings", 12), ("gold", "gold", 100)];
        for (text, cost) in [
            ("25", "25 copper"),
            ("25 sh", "25 bob"),
            ("25SH.", "25 bob"),
            ("1 gp 5 sp", "15 silver"),
            ("2.5 gold", "25 silver"),
            ("3 gold pieces", "3 gold"),
            ("2g, 3c", "203 copper"),
        ] {
            assert_eq!(read(&coins, text).as_deref(), Ok(cost), "{text}");
        }
        assert_eq!(read(&coins, "4 s").unwrap_err(), "\"s\" could be silver or shillings");
        assert!(read(&coins, "4 pp").unwrap_err().starts_with("There is no coin \"pp\""));
    }

    #[test]
    fn coins_are_named_in_any_language() {
        let coins = [("coin_1", "铜钱", 1), ("coin_2", "银两", 100)];
        for (text, cost) in [("25银", "25 coin_2"), ("２银两５０铜钱", "250 coin_1"), ("3枚铜钱", "3 coin_1")]
        {
            assert_eq!(read(&coins, text).as_deref(), Ok(cost), "{text}");
        }
    }
}
