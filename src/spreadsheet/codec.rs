//! How a value is written in a cell, and read from one.

use serde_json::{Map, Value, json};

use super::{
    Cell, lexicon, phrases,
    reading::Reading,
    words::{Others, Words},
};
use crate::{
    document,
    ruleset::{
        model::PriceReader,
        schema::patterns::{DICE, ENTRY_ID},
    },
    shape::{Number, TextRule},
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
        let is_nothing = lexicon::is_nothing(&text) && !self.takes_as_text(&text);
        Ok(Some(match (self, cell) {
            (_, Cell::Spoilt(message)) => return Err(message.clone()),
            _ if text.is_empty() || is_nothing => return Ok(None),
            (Self::Text(rule), _) => read_text(rule, &text)?.into(),
            (Self::Number(rule), Cell::Number(number) | Cell::Formatted(number, _)) => allowed(*rule, *number)?,
            (Self::Number(rule), _) => allowed(*rule, number::read_with_fractions(&text, reading.decimal)?)?,
            (Self::Switch(switch), _) => match (switch, read_switch(&text)?) {
                (Switch::Presence, true) => json!({}),
                (Switch::Presence | Switch::Flag, false) => return Ok(None),
                (_, on) => on.into(),
            },
            (Self::Word(words), _) => return Ok(words.read(&text, reading)?.map(Value::from)),
            (Self::Price(coins), Cell::Number(amount)) => coins.read_number(*amount, reading.coin.as_deref())?,
            (Self::Price(coins), _) => coins.read(&text, reading.coin.as_deref(), reading.decimal)?,
            (Self::Stat(stats), _) => {
                let name = stat_name(&text).ok_or("A stat is written in brackets, as in [Damage]")?;
                return Ok(stats.read(name, reading)?.map(|stat| json!({ "stat": stat })));
            }
            (Self::Any(codecs), _) => return read_any(codecs, cell, reading),
            (Self::Json, _) => read_json(&text)?,
            (Self::List(_) | Self::Counts(..), _) if text.starts_with(['[', '{']) => read_json(&text)?,
            (Self::List(member), _) => return read_list(member, &text, reading),
            (Self::Counts(words, rule), _) => {
                let counts = read_counts(words, *rule, &text, reading)?;
                return Ok((!counts.is_empty()).then(|| counts.into()));
            }
        }))
    }

    /// The words that a cell of this kind is made of.
    pub fn vocabulary(&self) -> Option<&Vocabulary> {
        match self {
            Self::Price(coins) => Some(&coins.names),
            _ => self.words().map(|words| &words.vocabulary),
        }
    }

    pub fn words(&self) -> Option<&Words> {
        match self {
            Self::Word(words) | Self::Counts(words, _) => Some(words),
            Self::List(member) => member.words(),
            Self::Any(codecs) => codecs.iter().find_map(Self::words),
            _ => None,
        }
    }

    /// Whether its cells hold a plain number, unlike a price.
    pub fn takes_number(&self) -> bool {
        self.is_numeric() && !matches!(self, Self::Price(_))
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
            Self::Word(Words { others: Others::Allowed(_), .. }) if !lexicon::is_dash(text) => true,
            Self::Word(words) | Self::Counts(words, _) => words.vocabulary.knows(text),
            Self::List(member) => member.takes_as_text(text),
            Self::Any(codecs) => codecs.iter().any(|codec| codec.takes_as_text(text)),
            Self::Switch(_) => read_switch(text).is_ok(),
            _ => false,
        }
    }
}

pub(super) fn read_text(rule: &TextRule, text: &str) -> Result<String, String> {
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
    rule.allows(number).then(|| document::number(number)).ok_or_else(|| rule.refusal(number))
}

pub(super) fn read_switch(text: &str) -> Result<bool, String> {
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
    let Some((first, others)) = codecs.split_first() else { return Ok(None) };
    let asked_before = reading.questions.list.len();
    first.read(cell, reading).or_else(|fault| {
        // Only the first reading may leave a question, and only if no other fits.
        let (asked, blocking) = (reading.questions.list.len(), reading.questions.blocking);
        let other = others.iter().find_map(|codec| codec.read(cell, reading).ok());
        reading.questions.truncate(if other.is_some() { asked_before } else { asked });
        reading.questions.blocking = blocking.filter(|_| other.is_none());
        other.ok_or(fault)
    })
}

fn read_list(member: &Codec, text: &str, reading: &mut Reading) -> Result<Option<Value>, String> {
    // All are read before one is refused, so that each unknown word gets its question. The last one is then blocking.
    let read = parts(text, member.vocabulary()).into_iter().map(|part| member.read(&Cell::typed(part), reading));
    let (mut values, mut fault) = (Vec::new(), None);
    for result in read {
        match result {
            Ok(value) => values.extend(value.filter(|value| member.vocabulary().is_none() || !values.contains(value))),
            Err(message) => fault = Some(message),
        }
    }
    fault.map_or(Ok((!values.is_empty()).then(|| values.into())), Err)
}

/// The members of a list. A label with a comma in it is one member when it stands alone.
fn parts<'t>(text: &'t str, vocabulary: Option<&Vocabulary>) -> Vec<&'t str> {
    if vocabulary.is_some_and(|vocabulary| vocabulary.knows(text)) {
        return vec![text];
    }
    phrases::members(text)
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
        let Some(id) = words.read(name, reading)? else { continue };
        if counts.insert(id, allowed(rule, count)?).is_some() {
            return Err(format!("{} is named twice", quoted(name)));
        }
    }
    Ok(counts)
}
