//! A JSON list of objects as a table: a row for each object, and a column for each key.

use std::ops::Range;

use rustc_hash::FxHashMap;
use serde_json::{Map, Value};

use super::{Cell, Origin, ReadError, Row, Table, lexicon, workbook::check_size};
use crate::{
    document::{Dialect, Syntax, Text},
    text::{
        number::unmistakable,
        vocabulary::fold,
        words::{self, from_id},
    },
};

const NAME_KEYS: [&str; 3] = ["name", "label", "title"];
/// Keys that only say where else a named thing is found.
const LINK_KEYS: [&str; 6] = ["index", "id", "key", "slug", "url", "href"];
const AMOUNT_KEYS: [&str; 5] = ["quantity", "amount", "value", "qty", "count"];
const UNIT_KEYS: [&str; 5] = ["unit", "units", "denomination", "currency", "coin"];

/// Where the JSON in a text is: from the first line that starts as JSON does, and not as a title in brackets does, to
/// the last closing bracket. A chat model puts sentences and a code fence around it.
pub fn find(text: &str) -> Option<Range<usize>> {
    const MOST_LINES_ABOVE: usize = 30;
    let is_json = |start: &usize| {
        let mut marks = text[*start..].chars().filter(|c| !c.is_whitespace());
        let marks = (marks.next(), marks.next());
        matches!(marks, (Some('['), Some('{' | '[' | '"' | ']' | '/')) | (Some('{'), Some('"' | '}' | '/')))
    };
    let mut line_starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).take(MOST_LINES_ABOVE);
    let start = line_starts.find(is_json)?;
    let fence = text[start..].find("\n```").map_or(text.len(), |at| start + at);
    Some(start..text[start..fence].rfind([']', '}']).map_or(fence, |last| start + last + 1))
}

/// Comments and trailing commas are taken too.
fn parse(text: &str, json: Range<usize>) -> Result<Vec<Value>, ReadError> {
    // With as many lines above it as in the file, so that an error names the right one.
    let source = "\n".repeat(text[..json.start].matches('\n').count()) + &text[json];
    serde_json::Deserializer::from_str(&source).into_iter().collect::<Result<_, _>>().or_else(|error| {
        let lenient = Text::new("list.json", &source, Syntax::plain(Dialect::LenientJson));
        if lenient.is_broken() { Err(ReadError::Json(error.to_string())) } else { Ok(vec![lenient.root().to_value()]) }
    })
}

/// Reads one list, lists under keys, objects under their names, or one object on each line.
pub fn read(text: &str, json: Range<usize>) -> Result<Table, ReadError> {
    let values = parse(text, json)?;
    let mut objects = Vec::new();
    for value in &values {
        gather(value, None, None, &mut objects)?;
    }
    if objects.is_empty() {
        return Err(ReadError::NoObjects);
    }
    let has_sections = objects.iter().any(|found| found.section != objects[0].section);
    let (mut header, mut positions, mut rows) = (Vec::new(), FxHashMap::default(), Vec::new());
    for (index, found) in objects.iter().enumerate() {
        let mut cells: Vec<(String, Cell)> = Vec::new();
        cells
            .extend(found.key.filter(|_| name_of(found.object).is_none()).map(|key| ("name".into(), Cell::typed(key))));
        flatten("", found.object, &mut cells);
        let mut row = Row::new(index + 1, Vec::new());
        row.section = found.section.filter(|_| has_sections).map(from_id);
        for (path, cell) in cells {
            let position = *positions.entry(path).or_insert_with_key(|path| {
                header.push(Cell::Text(path.clone()));
                header.len() - 1
            });
            row.cells.resize(row.cells.len().max(position + 1), Cell::Empty);
            row.cells[position] = cell;
        }
        check_size(objects.len(), header.len())?;
        rows.push(row);
    }
    rows.retain(|row| !row.is_empty());
    rows.insert(0, Row::new(0, header));
    Ok(Table { name: String::new(), rows, origin: Origin::Json })
}

/// An object that is a row.
struct Found<'v> {
    object: &'v Map<String, Value>,
    /// The key that it stands under, and the key that its list does.
    key: Option<&'v str>,
    section: Option<&'v str>,
}

fn gather<'v>(
    value: &'v Value,
    key: Option<&'v str>,
    section: Option<&'v str>,
    found: &mut Vec<Found<'v>>,
) -> Result<(), ReadError> {
    match value {
        Value::Array(members) if members.iter().all(|member| !is_plain(member) || member.is_null()) => {
            members.iter().try_for_each(|member| gather(member, None, key.or(section), found))
        }
        Value::Array(members) if members.iter().any(Value::is_object) => Err(ReadError::NoObjects),
        Value::Object(object) if holds_rows(object, key.is_none() && section.is_none() && found.is_empty()) => {
            let section = name_of(object).or(key).or(section);
            object.iter().try_for_each(|(key, member)| gather(member, Some(key), section, found))
        }
        Value::Object(object) => {
            found.push(Found { object, key, section });
            Ok(())
        }
        _ => Ok(()),
    }
}

/// Whether an object only wraps others. The outermost may say more about them, such as their count.
fn holds_rows(object: &Map<String, Value>, is_outermost: bool) -> bool {
    const LIST_KEYS: [&str; 2] = ["items", "entries"];
    let is_list = |value: &Value| value.as_array().and_then(|members| members.first()).is_some_and(Value::is_object);
    let has_items = LIST_KEYS.iter().any(|key| object.get(*key).is_some_and(is_list));
    match name_of(object) {
        Some(_) => has_items && (is_outermost || object.len() == 2),
        None if is_outermost && object.values().any(is_list) => true,
        None => object.values().all(|value| is_list(value) || value.as_object().is_some_and(|it| !is_one_value(it))),
    }
}

fn is_plain(value: &Value) -> bool {
    !value.is_object() && !value.is_array()
}

fn member<'v>(object: &'v Map<String, Value>, keys: &[&str]) -> Option<&'v Value> {
    object.iter().find(|(key, _)| keys.contains(&fold(key).as_str())).map(|(_, value)| value)
}

fn name_of(object: &Map<String, Value>) -> Option<&str> {
    member(object, &NAME_KEYS)?.as_str()
}

fn is_one_value(object: &Map<String, Value>) -> bool {
    amount_with_unit(object).is_some()
}

/// `15 gp` for `{"quantity": 15, "unit": "gp"}`.
fn amount_with_unit(object: &Map<String, Value>) -> Option<String> {
    let (amount, unit) = (member(object, &AMOUNT_KEYS)?, member(object, &UNIT_KEYS)?.as_str()?);
    (object.len() == 2 && is_plain(amount) && !amount.is_null()).then(|| format!("{} {unit}", text_of(amount)))
}

/// The text of an object that stands for one value: an amount, a range, a price by coin, or a link to a named thing.
fn as_one_value(path: &str, object: &Map<String, Value>) -> Option<String> {
    let has_only = |allowed: &dyn Fn(&str) -> bool| object.keys().all(|key| allowed(&fold(key)));
    let link = || name_of(object).filter(|_| has_only(&|key| NAME_KEYS.contains(&key) || LINK_KEYS.contains(&key)));
    let range = || {
        let normal = member(object, &["normal"]).filter(|_| has_only(&|key| ["normal", "long"].contains(&key)))?;
        let long = member(object, &["long"]).filter(|long| !long.is_null());
        Some(long.map_or_else(|| text_of(normal), |long| format!("{}/{}", text_of(normal), text_of(long))))
    };
    let counts = || {
        let is_counted = path.ends_with("slots") || has_only(&|key| lexicon::metal(key).is_some());
        let said = object.iter().map(|(word, count)| Some(format!("{} {word}", unmistakable(count.as_f64()?))));
        Some(said.collect::<Option<Vec<_>>>().filter(|_| is_counted)?.join(", "))
    };
    amount_with_unit(object).or_else(|| link().map(str::to_owned)).or_else(range).or_else(counts)
}

fn flatten(path: &str, object: &Map<String, Value>, cells: &mut Vec<(String, Cell)>) {
    for (key, value) in object.iter().filter(|(key, _)| *key != "$comment") {
        let path = if path.is_empty() { key.clone() } else { format!("{path}.{key}") };
        let cell = match value {
            Value::Object(inner) => match as_one_value(&path, inner) {
                Some(text) => Cell::typed(&text),
                None => {
                    flatten(&path, inner, cells);
                    continue;
                }
            },
            // A ruleset's own entries have lists, such as modifiers, whose columns take JSON.
            Value::Array(members) if path.starts_with("item.") && members.iter().any(Value::is_object) => {
                Cell::Text(value.to_string())
            }
            Value::Number(number) => number.as_f64().map_or(Cell::Empty, Cell::Number),
            _ => Cell::typed(&text_of(value)),
        };
        if !cell.is_empty() {
            cells.push((path, cell));
        }
    }
}

fn text_of(value: &Value) -> String {
    let joined = |values: &mut dyn Iterator<Item = &Value>, joint| words::joined(values.map(text_of), joint);
    match value {
        Value::Null => String::new(),
        Value::Bool(flag) => flag.to_string(),
        Value::Number(number) => number.as_f64().map(unmistakable).unwrap_or_default(),
        Value::String(text) => text.clone(),
        Value::Array(members) => {
            let is_sentence =
                |member: &Value| member.as_str().is_some_and(|text| text.ends_with(['.', '。', '!', '?']));
            joined(&mut members.iter(), if members.iter().any(is_sentence) { " " } else { "; " })
        }
        Value::Object(object) => as_one_value("", object).unwrap_or_else(|| joined(&mut object.values(), " ")),
    }
}
