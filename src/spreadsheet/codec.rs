//! How a value is written in a cell, and read from one.

use serde_json::{Map, Value, json};

use super::{Cell, reading::Reading};
use crate::{
    document,
    ruleset::{
        model::PriceReader,
        schema::patterns::{DICE, ENTRY_ID},
    },
    shape::{Kind, Number, TextRule},
    text::{
        number,
        vocabulary::{JOINTS, Vocabulary, fold},
        words::{numeral, quoted},
    },
};

#[derive(Clone, Debug)]
pub(super) enum Codec {
    Text(TextRule),
    Number(Number),
    Switch(Switch),
    Word(Words),
    /// `Light, Thrown`.
    List(Box<Codec>),
    /// `Hands: 2, Body`.
    Counts(Words, Number),
    Price(PriceReader),
    /// `[Damage]`, for a value that is read from one of the item's stats.
    Stat(Words),
    /// The first of these that fits.
    Any(Vec<Codec>),
    Json,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Switch {
    /// `true` or `false`.
    Bool,
    /// `true` or absent.
    Flag,
    /// An object, even an empty one, or absent.
    Presence,
}

#[derive(Clone, Debug)]
pub(super) struct Words {
    pub vocabulary: Vocabulary,
    pub noun: &'static str,
    pub others: Others,
}

/// What becomes of a word that is not in the vocabulary.
#[derive(Clone, Debug)]
pub(super) enum Others {
    Refused,
    Allowed(TextRule),
    /// Declared, when its label passes the rule.
    Declared(&'static Kind, TextRule),
}

const YES: [&str; 15] = ["yes", "y", "true", "1", "x", "on", "✓", "✔", "是", "有", "はい", "예", "ja", "wahr", "vrai"];
const NO: [&str; 13] =
    ["no", "n", "false", "0", "off", "否", "无", "いいえ", "아니요", "nein", "falsch", "non", "faux"];

impl Codec {
    /// A value that does not fit the column is written as JSON.
    pub fn write(&self, value: &Value) -> Cell {
        match self.spell(value) {
            Some(Cell::Text(text)) if text.is_empty() => Cell::Empty,
            cell => cell.unwrap_or_else(|| Cell::Text(value.to_string())),
        }
    }

    fn spell(&self, value: &Value) -> Option<Cell> {
        let text = match self {
            Self::Number(_) => return value.as_f64().map(Cell::Number),
            Self::Any(codecs) => return codecs.iter().find_map(|codec| codec.spell(value)),
            Self::Json => return None,
            Self::Text(_) => value.as_str()?.to_owned(),
            Self::Switch(Switch::Presence) => value.is_object().then_some("yes")?.to_owned(),
            Self::Switch(_) => if value.as_bool()? { "yes" } else { "no" }.to_owned(),
            Self::Word(words) => words.vocabulary.shown(value.as_str()?).to_owned(),
            Self::Stat(stats) => format!("[{}]", stats.vocabulary.shown(value["stat"].as_str()?)),
            Self::Price(coins) => coins.write(value)?,
            Self::List(member) => {
                let stands_alone = |text: &String| !text.contains(JOINTS) && text.trim() == text && !text.is_empty();
                let spelt = |value| member.spell(value).map(|cell| cell.text()).filter(stands_alone);
                value.as_array()?.iter().map(spelt).collect::<Option<Vec<_>>>()?.join(", ")
            }
            Self::Counts(words, _) => {
                let spelt = |(id, count): (&String, &Value)| match (words.vocabulary.shown(id), count.as_f64()?) {
                    (word, 1.0) => Some(word.to_owned()),
                    (word, count) => Some(format!("{word}: {}", numeral(count))),
                };
                let counts = value.as_object()?.iter().filter(|(key, _)| *key != "$comment");
                counts.map(spelt).collect::<Option<Vec<_>>>()?.join(", ")
            }
        };
        Some(Cell::Text(text))
    }

    /// `None` stands for a key that is left out.
    pub fn read(&self, cell: &Cell, reading: &mut Reading) -> Result<Option<Value>, String> {
        let text = cell.text();
        let is_dash = matches!(text.as_str(), "-" | "–" | "—" | "/") && !self.takes_as_text(&text);
        Ok(Some(match (self, cell) {
            (_, Cell::Spoilt(message)) => return Err(message.clone()),
            _ if text.is_empty() || is_dash => return Ok(None),
            (Self::Text(rule), _) => read_text(rule, &text)?.into(),
            (Self::Number(rule), Cell::Number(number)) => allowed(*rule, *number)?,
            (Self::Number(rule), _) => allowed(*rule, number::read(&text, reading.decimal)?)?,
            (Self::Switch(switch), _) => match (switch, read_switch(&text)?) {
                (Switch::Presence, true) => json!({}),
                (Switch::Presence | Switch::Flag, false) => return Ok(None),
                (_, on) => on.into(),
            },
            (Self::Word(words), _) => words.read(&text, reading)?.into(),
            (Self::Price(coins), Cell::Number(amount)) => coins.read_number(*amount, reading.coin.as_deref())?,
            (Self::Price(coins), _) => coins.read(&text, reading.coin.as_deref(), reading.decimal)?,
            (Self::Stat(stats), _) => {
                let name = stat_name(&text).ok_or("A stat is written in brackets, as in [Damage]")?;
                json!({ "stat": stats.read(name, reading)? })
            }
            (Self::Any(codecs), _) => return read_any(codecs, cell, reading),
            (Self::Json, _) => read_json(&text)?,
            (Self::List(_) | Self::Counts(..), _) if text.starts_with(['[', '{']) => read_json(&text)?,
            (Self::List(member), _) => {
                let mut values = Vec::new();
                for part in parts(&text, member.vocabulary()) {
                    let value = member.read(&Cell::typed(part), reading)?;
                    values.extend(value.filter(|value| member.vocabulary().is_none() || !values.contains(value)));
                }
                return Ok((!values.is_empty()).then(|| values.into()));
            }
            (Self::Counts(words, rule), _) => read_counts(words, *rule, &text, reading)?.into(),
        }))
    }

    /// The words that a cell of this kind is made of.
    pub fn vocabulary(&self) -> Option<&Vocabulary> {
        match self {
            Self::Word(words) | Self::Counts(words, _) => Some(&words.vocabulary),
            Self::Price(coins) => Some(&coins.names),
            Self::List(member) => member.vocabulary(),
            Self::Any(codecs) => codecs.iter().find_map(Self::vocabulary),
            _ => None,
        }
    }

    pub fn is_numeric(&self) -> bool {
        match self {
            Self::Any(codecs) => codecs.first().is_some_and(Self::is_numeric),
            _ => matches!(self, Self::Number(_) | Self::Price(_)),
        }
    }

    fn takes_as_text(&self, text: &str) -> bool {
        match self {
            Self::Text(rule) => rule.allows(text),
            Self::Word(words) => words.vocabulary.knows(text),
            _ => false,
        }
    }
}

impl Words {
    fn read(&self, text: &str, reading: &mut Reading) -> Result<String, String> {
        let refusal = || self.vocabulary.refusal(self.noun, text);
        match (self.vocabulary.find(text)?, &self.others) {
            (Some(id), _) => Ok(id.to_owned()),
            (None, Others::Allowed(rule)) => read_text(rule, text),
            (None, Others::Declared(kind, label)) if label.allows(text) && text.contains(char::is_alphabetic) => {
                reading.declare(kind, &self.vocabulary, text).ok_or_else(refusal)
            }
            (None, _) => Err(refusal()),
        }
    }
}

fn read_text(rule: &TextRule, text: &str) -> Result<String, String> {
    // Dice and ids come in any letter case and spacing.
    let is_code = rule.pattern.is_some_and(|own| [&DICE, &ENTRY_ID].iter().any(|code| code.regex == own.regex));
    let squeezed = || number::plain(text).to_lowercase().replace(" +", "+").replace("+ ", "+").replace(" - ", "-");
    let one_line = || text.replace("\r\n", " ").replace(['\r', '\n', '\t'], " ");
    match rule.pattern.and_then(|pattern| (pattern.fault)(text)) {
        _ if text.contains('\u{fffd}') => Err(format!("{} has characters that were lost in saving", quoted(text))),
        Some(_) if is_code && rule.allows(&squeezed()) => Ok(squeezed()),
        Some(_) if rule.allows(&one_line()) => Ok(one_line()),
        Some(fault) => Err(fault),
        None if rule.allows(text) => Ok(text.to_owned()),
        None => Err(format!("This is {} characters long; the most allowed is {}", text.chars().count(), rule.max)),
    }
}

fn allowed(rule: Number, number: f64) -> Result<Value, String> {
    let refusal = || format!("{} is not allowed. This takes {}", numeral(number), rule.described());
    rule.allows(number).then(|| document::number(number)).ok_or_else(refusal)
}

fn read_switch(text: &str) -> Result<bool, String> {
    match fold(text).as_str() {
        word if YES.contains(&word) && !text.contains(['-', '.']) => Ok(true),
        word if NO.contains(&word) => Ok(false),
        _ => Err(format!("{} is neither yes nor no", quoted(text))),
    }
}

fn read_json(text: &str) -> Result<Value, String> {
    let value = serde_json::from_str(text).ok().filter(|value: &Value| value.is_object() || value.is_array());
    value.ok_or_else(|| format!("{} is not a JSON list or object, which this column takes", quoted(text)))
}

fn stat_name(text: &str) -> Option<&str> {
    text.strip_prefix('[')?.strip_suffix(']').map(str::trim).filter(|name| !name.starts_with(['"', '{']))
}

fn read_any(codecs: &[Codec], cell: &Cell, reading: &mut Reading) -> Result<Option<Value>, String> {
    let text = cell.text();
    if let Some(stat) = codecs.iter().find(|codec| matches!(codec, Codec::Stat(_)) && stat_name(&text).is_some()) {
        return stat.read(cell, reading);
    }
    if text.starts_with(['[', '{']) {
        return read_json(&text).map(Some);
    }
    let mut results = codecs.iter().map(|codec| codec.read(cell, reading));
    let first = results.next().unwrap_or(Ok(None));
    first.or_else(|fault| results.find(Result::is_ok).unwrap_or(Err(fault)))
}

/// The members of a list. A label with a comma in it is one member when it stands alone.
fn parts<'t>(text: &'t str, vocabulary: Option<&Vocabulary>) -> Vec<&'t str> {
    if vocabulary.is_some_and(|vocabulary| vocabulary.knows(text)) {
        return vec![text];
    }
    text.split(JOINTS).map(str::trim).filter(|part| !part.is_empty()).collect()
}

/// Reads `Hands`, `Hands: 2`, `hands x2` or `2 hands`, or several of them.
fn read_counts(words: &Words, rule: Number, text: &str, reading: &mut Reading) -> Result<Map<String, Value>, String> {
    let mut counts = Map::new();
    for part in parts(&number::plain(text), Some(&words.vocabulary)) {
        let name = match words.vocabulary.knows(part) {
            true => part,
            false => part.trim_matches(|c: char| c.is_ascii_digit()),
        };
        let count = Some(part.replacen(name, " ", 1)).filter(|count| count != " ");
        let count = count.map_or(Ok(1.0), |count| number::read(&count, None))?;
        let name = name.trim_matches([' ', ':', '=', '×', '*']).trim_end_matches(" x").trim_start_matches("x ");
        if counts.insert(words.read(name, reading)?, allowed(rule, count)?).is_some() {
            return Err(format!("{} is named twice", quoted(name)));
        }
    }
    Ok(counts)
}
