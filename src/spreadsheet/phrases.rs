//! Cells as lists write them: `1/4 lb.`, `1d4 blunt`, `Thrown (range 20/60)`. Nothing here knows a ruleset.

use super::lexicon;
use crate::{
    odds::Dice,
    text::{number, vocabulary::JOINTS},
};

pub const OPENERS: [char; 4] = ['(', '（', '[', '【'];
pub const CLOSERS: [char; 4] = [')', '）', ']', '】'];

/// The members of a list. A comma inside brackets belongs to its member.
pub fn members(text: &str) -> Vec<&str> {
    let is_balanced = text.matches(OPENERS).count() == text.matches(CLOSERS).count();
    let mut depth = 0usize;
    let parts = text.split(|c: char| {
        depth = (depth + usize::from(OPENERS.contains(&c))).saturating_sub(usize::from(CLOSERS.contains(&c)));
        JOINTS.contains(&c) && (depth == 0 || !is_balanced)
    });
    parts.map(str::trim).filter(|part| !part.is_empty()).collect()
}

/// `5 lb. (full)` as `5 lb.` and `full`.
pub fn split_remark(text: &str) -> Option<(&str, &str)> {
    let (before, remark) = text.strip_suffix(CLOSERS)?.split_once(OPENERS)?;
    Some((before.trim(), remark.trim())).filter(|(before, _)| !before.is_empty())
}

/// Without the marks that lead to a footnote. A raised digit after a number is a power, and stays.
pub fn without_footnote(text: &str) -> &str {
    let bare = text.trim_end_matches(['*', '†', '‡']).trim_end();
    let unraised = bare.trim_end_matches(['¹', '²', '³', '⁴']);
    match unraised.chars().next_back() {
        Some(last) if !last.is_ascii_digit() => unraised,
        Some(_) => bare,
        None => text,
    }
}

/// A number and its unit, which may be empty.
#[derive(Clone, Debug, PartialEq)]
pub struct Quantity {
    pub digits: String,
    pub unit: String,
}

impl Quantity {
    pub fn read(text: &str) -> Option<Self> {
        const LONGEST_UNIT: usize = 12;
        let text = number::plain(text);
        let end = text.rfind(char::is_numeric).map(|at| at + text[at..].chars().next().map_or(0, char::len_utf8))?;
        let (digits, unit) = (&text[..end], text[end..].trim().trim_end_matches('.'));
        let is_number = number::read_with_fractions(digits, Some(number::Decimal::Point)).is_ok();
        let is_word = unit.chars().all(char::is_alphabetic) && unit.chars().count() <= LONGEST_UNIT;
        (is_number && (is_word || lexicon::unit(unit).is_some()))
            .then(|| Self { digits: digits.to_owned(), unit: unit.to_owned() })
    }
}

/// `20/60`, `range 30/120 ft.`, `100 ft`, or short, medium and long as in `5'–50' / 51'–100' / 101'–150'`.
#[derive(Clone, Debug, PartialEq)]
pub struct Range {
    pub normal: Quantity,
    pub long: Option<Quantity>,
}

impl Range {
    pub fn read(text: &str) -> Option<Self> {
        let text = number::plain(text);
        let (before, bands) = text.split_at(text.find(|c: char| c.is_ascii_digit())?);
        if !before.trim().is_empty() && !lexicon::RANGE.has(before) {
            return None;
        }
        let far_end = |band: &str| Quantity::read(band.rsplit(['-', '–']).next()?);
        let mut bands: Vec<Quantity> = bands.split('/').map(far_end).collect::<Option<_>>()?;
        let unit = bands.iter().map(|band| &band.unit).rfind(|unit| !unit.is_empty()).cloned().unwrap_or_default();
        for band in bands.iter_mut().filter(|band| band.unit.is_empty()) {
            band.unit.clone_from(&unit);
        }
        let long = bands.pop_if(|_| text.contains('/'));
        // Of three bands, the middle one is shot at without a penalty.
        Some(Self { normal: bands.pop()?, long })
    }
}

/// Dice in the Engine's spelling, from `d6`, `2D6 + 1` or `1W8`.
pub fn dice(text: &str) -> Option<String> {
    let text = number::plain(text).to_lowercase().replace(' ', "").replace('–', "-").replace('w', "d");
    let text = if text.starts_with('d') { format!("1{text}") } else { text };
    Dice::parse(&text).map(|_| text)
}

#[derive(Clone, Debug, PartialEq)]
pub enum Amount {
    Dice(String),
    Flat(u16),
}

/// `1d8+1 slashing`, `1 piercing`, `1d6/1d8`, `1d8 + Str slashing plus 1d6 fire`.
#[derive(Clone, Debug, PartialEq)]
pub struct Damage {
    pub amount: Amount,
    /// What follows the amount, word by word.
    pub words: Vec<String>,
    /// Other dice, after a slash or in brackets.
    pub two_handed: Option<String>,
    /// Further dice that are added, each with its words.
    pub extra: Vec<(String, Vec<String>)>,
    /// What stood in brackets, and was not dice.
    pub remark: Option<String>,
}

impl Damage {
    pub fn read(text: &str) -> Option<Self> {
        let text = number::plain(text);
        let (mut two_handed, mut remark) = (None, None);
        let text = match text.split_once('(').and_then(|(before, rest)| Some((before, rest.split_once(')')?))) {
            Some((before, (inside, after))) => {
                two_handed = inside.split(' ').find_map(dice);
                match inside.trim() {
                    _ if two_handed.is_some() => format!("{before} {after}"),
                    word if lexicon::damage_type(word).is_some() => {
                        format!("{before} {word} {after}")
                    }
                    other => {
                        remark = Some(other.to_owned());
                        format!("{before} {after}")
                    }
                }
            }
            None => text,
        };
        let (amount, mut rest) = leading_amount(text.trim())?;
        if let Some((Amount::Dice(other), after)) = rest.trim_start().strip_prefix('/').and_then(leading_amount) {
            (two_handed, rest) = (Some(other), after);
        }
        let mut damage = Self { amount, words: Vec::new(), two_handed, extra: Vec::new(), remark };
        loop {
            rest = rest.trim_start_matches([' ', '+', ',', '/', '&']);
            if let Some((Amount::Dice(dice), after)) = leading_amount(rest) {
                damage.extra.push((dice, Vec::new()));
                rest = after;
                continue;
            }
            let (word, after) = rest.split_at(rest.find([' ', '+', ',', '/', '&']).unwrap_or(rest.len()));
            if word.is_empty() {
                return Some(damage);
            } else if word.contains(|c: char| c.is_ascii_digit()) || !word.contains(char::is_alphabetic) {
                return None;
            }
            let words = damage.extra.last_mut().map_or(&mut damage.words, |(_, words)| words);
            words.extend(meaningful(word));
            rest = after;
        }
    }
}

/// A word of a damage cell, less what only joins the others.
fn meaningful(word: &str) -> Option<String> {
    const FILLERS: [&str; 7] = ["damage", "dmg", "plus", "and", "or", "mod", "modifier"];
    let word = word.trim_end_matches('.').trim_start_matches('点').trim_end_matches("伤害");
    Some(word.to_owned()).filter(|word| !word.is_empty() && !FILLERS.contains(&word.to_lowercase().as_str()))
}

/// The longest start of a text that is dice or a whole number, and the rest.
fn leading_amount(text: &str) -> Option<(Amount, &str)> {
    const LONGEST: usize = 20;
    let is_digit = |c: char| c.is_ascii_digit();
    let ends = text.char_indices().take(LONGEST).filter(|(_, c)| is_digit(*c)).map(|(at, _)| text.split_at(at + 1));
    // In `1d8 + 1d6`, the second 1 starts other dice.
    let goes_on = |rest: &str| {
        rest.starts_with(is_digit) || rest.strip_prefix(['d', 'D']).is_some_and(|it| it.starts_with(is_digit))
    };
    let amounts = ends.filter(|(_, rest)| !goes_on(rest)).filter_map(|(start, rest)| {
        let flat = || start.trim().parse().ok().map(Amount::Flat);
        let has_gap = start
            .split(' ')
            .zip(start.split(' ').skip(1))
            .any(|(a, b)| a.ends_with(is_digit) && b.starts_with(is_digit));
        Some((dice(start).filter(|_| !has_gap).map(Amount::Dice).or_else(flat)?, rest))
    });
    amounts.last()
}

/// One of a weapon's properties, with what stands in its brackets or after it: `Versatile (1d10)`, `thrown 10 ft.`.
pub fn split_property(text: &str) -> (&str, Option<&str>) {
    let known = || {
        let first_digit = text.find(|c: char| c.is_ascii_digit())?;
        let (name, detail) = text.split_at(text[..first_digit].rfind(' ').unwrap_or(first_digit));
        lexicon::PROPERTIES.iter().any(|property| property.has(name)).then(|| (name.trim(), detail.trim()))
    };
    split_remark(text).or_else(known).map_or((text, None), |(name, detail)| (name, Some(detail)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn damage_is_read_as_lists_write_it() {
        let cases = [
            ("1d4 blunt", "1d4 blunt"),
            ("d6", "1d6"),
            ("2D6 + 1 Fire damage", "2d6+1 Fire"),
            ("1", "flat 1"),
            ("1 piercing", "flat 1 piercing"),
            ("1d8挥砍伤害", "1d8 挥砍"),
            ("1d8 (1d10) S", "1d8 S or 1d10"),
            ("1d6/1d8", "1d6 or 1d8"),
            ("1d6 (fire)", "1d6 fire"),
            ("1d6 B/P", "1d6 B P"),
            ("1d8 + Str slashing plus 1d6 fire", "1d8 Str slashing, 1d6 fire"),
            ("1d8+1d6", "1d8, 1d6"),
        ];
        for (text, expected) in cases {
            let Damage { amount, words, two_handed, extra, .. } = Damage::read(text).unwrap();
            let amount = match amount {
                Amount::Dice(dice) => dice,
                Amount::Flat(flat) => format!("flat {flat}"),
            };
            let said = |(amount, words): (String, Vec<String>)| [vec![amount], words].concat().join(" ");
            let parts: Vec<String> = [(amount, words)].into_iter().chain(extra).map(said).collect();
            assert_eq!(parts.join(", ") + &two_handed.map(|dice| format!(" or {dice}")).unwrap_or_default(), expected);
        }
        for text in ["sharp", "1-6", "1.5", "1d1", "1d6 x2", "1d6 2", ""] {
            assert_eq!(Damage::read(text), None, "{text}");
        }
    }

    #[test]
    fn a_range_has_a_normal_and_a_long_end() {
        let cases = [
            ("range 20/60", "20 60"),
            ("30/120 ft.", "30ft 120ft"),
            ("射程 80/320尺", "80尺 320尺"),
            ("100 ft.", "100ft"),
            ("5’–50’ / 51’–100’ / 101’–150’", "100’ 150’"),
        ];
        for (text, expected) in cases {
            let Range { normal, long } = Range::read(text).unwrap();
            let ends: Vec<String> = [normal].into_iter().chain(long).map(|end| end.digits + &end.unit).collect();
            assert_eq!(ends.join(" "), expected);
        }
        assert_eq!([Range::read("1d10"), Range::read("reload 1")], [None, None]);
    }

    #[test]
    fn a_list_is_not_split_inside_brackets() {
        assert_eq!(members("Ammunition (range 30/120; bullet), Light"), ["Ammunition (range 30/120; bullet)", "Light"]);
        assert_eq!(members("Sad :(, Light"), ["Sad :(", "Light"]);
    }
}
