//! What a player writes on a sheet.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Sheet, in_range};
use crate::{
    document::{Node, number},
    ruleset::model::id_of,
};

/// The cells of a row of a list, by column.
pub type Row = BTreeMap<String, Value>;

/// Everything is kept by id. Whatever is missing, or no longer suits the ruleset, is as on a blank sheet.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Character {
    pub abilities: BTreeMap<String, f64>,
    pub fields: BTreeMap<String, Value>,
    /// The proficiency tier of each skill and save.
    pub training: BTreeMap<String, String>,
    pub lists: BTreeMap<String, Vec<Row>>,
    /// Where each pool and track stands.
    pub meters: BTreeMap<String, f64>,
    pub states: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub conditions: BTreeSet<String>,
}

impl Character {
    pub fn blank() -> &'static Self {
        static BLANK: std::sync::LazyLock<Character> = std::sync::LazyLock::new(Character::default);
        &BLANK
    }

    /// The character that a creature is built as, from the creature's `sheet`.
    pub fn of_creature(sheet: Node<'_>) -> Self {
        let mut character = Self::deserialize(sheet.to_plain_value()).unwrap_or_default();
        let trained = sheet.get("skills").members().chain(sheet.get("saves").members());
        character.training.extend(trained.filter_map(|(id, tier)| Some((id.to_owned(), tier.str()?.to_owned()))));
        character
    }
}

/// What a field, a state or a column holds on a blank sheet.
pub fn blank_value(declaration: Node<'_>) -> Value {
    match declaration.get("type").str() {
        _ if declaration.has("default") => declaration.get("default").to_value(),
        _ if declaration.has("values") => declaration.get("values").nth(0).to_value(),
        Some("number") => number(in_range(0.0, declaration)),
        Some("boolean") => false.into(),
        _ => "".into(),
    }
}

/// Whether a written value is of the declared type.
fn suits(value: &Value, declaration: Node<'_>) -> bool {
    match declaration.get("type").str() {
        _ if declaration.has("values") => declaration.get("values").strs().any(|allowed| value == allowed),
        Some("number") => value.is_number(),
        Some("boolean") => value.is_boolean(),
        _ => value.is_string(),
    }
}

pub(super) fn equals(value: &Value, written: Node<'_>) -> bool {
    written.num().map_or_else(|| written.exists() && *value == written.to_value(), |n| value.as_f64() == Some(n))
}

/// A cell as written, or else its column's default. A `sum` column is worked out.
pub(super) fn cell(row: &Row, list: Node<'_>, column: &str) -> Value {
    let plain = |id: &str| {
        let column = list.get("columns").by_id(id);
        row.get(id).filter(|value| suits(value, column)).cloned().unwrap_or_else(|| column.get("default").to_value())
    };
    let declaration = list.get("columns").by_id(column);
    if !declaration.has("sum") {
        return plain(column);
    }
    let total = in_range(declaration.get("sum").strs().filter_map(|id| plain(id).as_f64()).sum(), declaration);
    number(if declaration.get("integer").bool() == Some(false) { total } else { total.floor() })
}

impl Sheet<'_> {
    /// Null for a field that is not declared.
    pub fn field(&self, id: &str) -> Value {
        let Some(field) = self.fields.get(id).copied() else { return Value::Null };
        self.character.fields.get(id).filter(|value| suits(value, field)).cloned().unwrap_or_else(|| blank_value(field))
    }

    /// The value that a live state is in.
    pub fn state(&self, state: Node<'_>) -> Value {
        let written = self.character.states.get(id_of(state)).map(|value| Value::from(value.as_str()));
        written.filter(|value| suits(value, state)).unwrap_or_else(|| blank_value(state))
    }

    /// Whether the `hideWhen` of a declaration holds.
    pub fn hides(&self, declaration: Node<'_>) -> bool {
        let test = declaration.get("hideWhen");
        test.get("field").str().map(|field| self.field(field)).is_some_and(|value| {
            equals(&value, test.get("equals"))
                || test.get("notEquals").present().is_some_and(|other| !equals(&value, other))
                || test.get("in").items().any(|listed| equals(&value, listed))
        })
    }

    /// The lowest and the highest that a pool or a track can stand at.
    pub fn span(&self, meter: Node<'_>) -> (f64, f64) {
        let (min, max) = (meter.get("min").num().unwrap_or(0.0), meter.get("max"));
        (min, max.num().unwrap_or_else(|| self.without_play().value(max).floor()).max(min))
    }

    /// Where a pool or a track stands. On a wound track that is the number of marks.
    pub fn standing(&self, meter: Node<'_>) -> f64 {
        let (min, max) = self.span(meter);
        let is_full_pool = !meter.has("min") && meter.get("start").str() != Some("empty");
        let start = match meter.get("startFrom").present() {
            _ if meter.has("kinds") => min,
            Some(reference) => self.without_play().value(reference).floor(),
            None => meter.get("default").num().unwrap_or(if is_full_pool { max } else { min }),
        };
        self.character.meters.get(id_of(meter)).copied().unwrap_or(start).min(max).max(min)
    }
}
