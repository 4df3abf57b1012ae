//! A monster's line: its fields, how the game parses each, and how an edit to one is written back.

use rustc_hash::FxHashMap;
use serde_json::{Map, Value, json};

use crate::{document::number, shape::Packing};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Int,
    Number,
    Bool,
    Drops,
    Text,
}

/// Each field's name in forms and pointers, and what it holds.
pub const FIELDS: [(&str, Sort); 15] = [
    ("health", Sort::Int),
    ("damage", Sort::Int),
    ("minCoins", Sort::Int),
    ("maxCoins", Sort::Int),
    ("flies", Sort::Bool),
    ("moveLength", Sort::Int),
    ("drops", Sort::Drops),
    ("defence", Sort::Int),
    ("jitter", Sort::Number),
    ("range", Sort::Int),
    ("speed", Sort::Int),
    ("missChance", Sort::Number),
    ("mineMonster", Sort::Bool),
    ("experience", Sort::Int),
    ("name", Sort::Text),
];
pub const HEALTH: usize = 0;
pub const DAMAGE: usize = 1;
pub const FLIES: usize = 4;
pub const DROPS: usize = 6;
pub const DEFENCE: usize = 7;
pub const MISS_CHANCE: usize = 11;
pub const MINE_MONSTER: usize = 12;

/// A line for a new monster, and for the fields that a short line lacks.
pub const BLANK: &str = "24/5/0/0/false/1000/766 .5/1/.01/4/2/.00/true/3/Monster";

pub static LINE: Packing = Packing { unpack, pack };
pub static DROP_LIST: Packing = Packing { unpack: unpack_drops, pack: pack_drops };

/// Whether a text holds a Content Patcher token, whose value only the game knows.
pub fn has_token(text: &str) -> bool {
    text.contains("{{")
}

/// Splits at a mark, except inside tokens.
pub fn split(text: &str, mark: u8) -> Vec<&str> {
    let (mut parts, mut start, mut depth, mut at) = (Vec::new(), 0, 0usize, 0);
    while at < text.len() {
        match &text.as_bytes()[at..] {
            [b'{', b'{', ..] => (depth, at) = (depth + 1, at + 1),
            [b'}', b'}', ..] if depth > 0 => (depth, at) = (depth - 1, at + 1),
            [byte, ..] if *byte == mark && depth == 0 => parts.push(&text[std::mem::replace(&mut start, at + 1)..at]),
            _ => {}
        }
        at += 1;
    }
    parts.push(&text[start..]);
    parts
}

/// The ids and chances of a drop list, in turn.
pub fn words(drops: &str) -> Vec<&str> {
    split(drops, b' ').into_iter().filter(|word| !word.is_empty()).collect()
}

pub fn int(text: &str) -> Option<i32> {
    text.trim().parse().ok()
}

/// As .NET reads it: a comma before the point is a thousands mark.
pub fn float(text: &str) -> Option<f64> {
    let text = text.trim();
    let (whole, rest) = text.split_at(text.find(['.', 'e', 'E']).unwrap_or(text.len()));
    let digits = whole.trim_start_matches(['+', '-']);
    let is_misplaced = digits.starts_with(',') || digits.eq_ignore_ascii_case("inf");
    format!("{}{rest}", whole.replace(',', "")).parse().ok().filter(|_| !is_misplaced)
}

pub fn boolean(text: &str) -> Option<bool> {
    text.trim().to_ascii_lowercase().parse().ok()
}

/// A field as data. What does not read cleanly stays text, for the form to show as it is.
fn read(sort: Sort, text: &str) -> Value {
    let value = match sort {
        Sort::Int => int(text).map(Value::from),
        Sort::Number => float(text).filter(|value| value.is_finite() && !text.contains(',')).map(number),
        Sort::Bool => boolean(text).map(Value::from),
        Sort::Drops => Some(unpack_drops(text)),
        Sort::Text => None,
    };
    value.unwrap_or_else(|| text.into())
}

/// A field as text: the old spelling if it says the same, and a new fraction without its leading zero.
fn write(sort: Sort, old: Option<&str>, value: &Value) -> Result<String, String> {
    let text = match value {
        _ if old.is_some_and(|old| read(sort, old) == *value) => return Ok(old.unwrap_or_default().to_owned()),
        Value::String(text) => text.clone(),
        Value::Array(_) if sort == Sort::Drops => pack_drops(old.unwrap_or_default(), value)?,
        Value::Number(given) => {
            let text = given.as_f64().unwrap_or_default().to_string();
            text.strip_prefix("0.").map_or(text.clone(), |fraction| format!(".{fraction}"))
        }
        Value::Bool(flag) => flag.to_string(),
        _ => return Err(format!("a field of a monster cannot hold {value}")),
    };
    match split(&text, b'/').len() {
        1 => Ok(text),
        _ => Err("a field of a monster cannot hold a slash, which is what separates the fields".to_owned()),
    }
}

fn unpack(line: &str) -> Value {
    let parts = split(line, b'/');
    let mut fields: Map<_, _> =
        FIELDS.iter().zip(&parts).map(|((name, sort), text)| ((*name).to_owned(), read(*sort, text))).collect();
    if parts.len() > FIELDS.len() {
        fields.insert("extra".to_owned(), parts[FIELDS.len()..].into());
    }
    fields.into()
}

fn pack(old: &str, fields: &Value) -> Result<String, String> {
    let is_known = |name: &&String| *name == "extra" || FIELDS.iter().any(|(known, _)| known == name);
    if let Some(unknown) = fields.as_object().and_then(|fields| fields.keys().find(|name| !is_known(name))) {
        return Err(format!(
            "a monster has no field \"{unknown}\". Its fields are {}",
            FIELDS.map(|(name, _)| name).join(", ")
        ));
    }
    let (old, blank) = (split(old, b'/'), split(BLANK, b'/'));
    let extra = fields["extra"].as_array().map_or(&[][..], Vec::as_slice);
    let len =
        FIELDS.iter().rposition(|(name, _)| !extra.is_empty() || fields.get(name).is_some()).map_or(0, |last| last + 1);
    let field = |(index, (name, sort)): (usize, &(&str, Sort))| match fields.get(name) {
        Some(value) => write(*sort, old.get(index).copied(), value),
        None if *sort == Sort::Drops => Ok(String::new()),
        None => Ok(blank[index].to_owned()),
    };
    let parts =
        FIELDS[..len].iter().enumerate().map(field).chain(extra.iter().map(|value| write(Sort::Text, None, value)));
    Ok(parts.collect::<Result<Vec<_>, _>>()?.join("/"))
}

fn unpack_drops(text: &str) -> Value {
    let row = |pair: &[&str]| match pair {
        [item, chance] => json!({"item": item, "chance": read(Sort::Number, chance)}),
        _ => json!({"item": pair[0]}),
    };
    words(text).chunks(2).map(row).collect()
}

fn pack_drops(old: &str, rows: &Value) -> Result<String, String> {
    let (old, mut new) = (words(old), Vec::new());
    let mut spellings = FxHashMap::default();
    for [item, chance] in old.as_chunks().0 {
        spellings.entry((*item, read(Sort::Number, chance))).or_insert(*chance);
    }
    for (index, row) in rows.as_array().into_iter().flatten().enumerate() {
        let is_known = |name: &String| name == "item" || name == "chance";
        let row =
            row.as_object().filter(|row| row.keys().all(is_known)).ok_or("a drop has an \"item\" and a \"chance\"")?;
        let item = write(Sort::Text, None, row.get("item").unwrap_or(&Value::Null))?;
        if split(&item, b' ').len() != 1 || item.is_empty() {
            return Err("an item's id is one word, with no spaces".to_owned());
        }
        // A row that has only moved keeps its spelling too.
        let spelt = |chance: &Value| {
            let in_place = old.get(2 * index + 1).filter(|old| read(Sort::Number, old) == *chance);
            in_place.or_else(|| spellings.get(&(item.as_str(), chance.clone()))).copied()
        };
        let chance = row.get("chance").map(|chance| write(Sort::Number, spelt(chance), chance)).transpose()?;
        new.push(item);
        new.extend(chance);
    }
    Ok(new.join(" "))
}
