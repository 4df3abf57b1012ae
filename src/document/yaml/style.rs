//! A text's habits of layout, and new values written in them.

use serde_json::Value;

use super::{line_start, scalar::Quotes};
use crate::document::{Node, Text, number};

/// How many containers, and how many members of each, are looked at to learn a text's habits.
const SAMPLE: usize = 100;

pub(super) struct Style {
    pub newline: &'static str,
    /// How far the keys of an object are indented under its own key.
    unit: usize,
    /// How far the dashes of a list are indented under its key.
    list_indent: usize,
    /// Lists of single values are written in brackets.
    short_lists: bool,
}

/// How many characters precede an offset on its line.
pub(super) fn column(source: &str, at: usize) -> usize {
    source[line_start(source, at)..at].chars().count()
}

impl Style {
    pub fn of(text: &Text) -> Self {
        let source = &*text.frame.source;
        let (mut unit, mut list_indent, mut short_lists) = (None, None, false);
        let mut pending = vec![text.root()];
        for _ in 0..SAMPLE {
            let Some(node) = pending.pop() else { break };
            for (key, value) in node.written().take(SAMPLE).filter(|(_, value)| !value.is_empty()) {
                let depth =
                    |key: Node<'_>| column(source, value.range().start).checked_sub(column(source, key.range().start));
                match source.as_bytes()[value.range().start] {
                    b'[' => short_lists = true,
                    b'{' | b'&' | b'*' | b'!' => continue,
                    _ if value.is_list() => list_indent = list_indent.or_else(|| key.and_then(depth)),
                    _ => unit = unit.or_else(|| key.and_then(depth)),
                }
                pending.push(value);
            }
        }
        Self {
            newline: text.newline(),
            unit: unit.unwrap_or(2).max(1),
            list_indent: list_indent.unwrap_or(0),
            short_lists,
        }
    }

    /// Whether a value needs lines of its own.
    pub fn is_block(&self, value: &Value) -> bool {
        match value {
            Value::Object(members) => !members.is_empty(),
            Value::Array(items) if self.short_lists => items.iter().any(|item| item.is_object() || item.is_array()),
            Value::Array(items) => !items.is_empty(),
            _ => false,
        }
    }

    /// A line break and the indent up to a column.
    pub fn line(&self, column: usize) -> String {
        format!("{}{:column$}", self.newline, "")
    }

    /// A value whose first character stands at that column.
    pub fn block(&self, value: &Value, column: usize, quotes: Quotes) -> String {
        let members: Vec<String> = match value {
            Value::Array(items) if self.is_block(value) => {
                items.iter().map(|item| format!("- {}", self.block(item, column + 2, Quotes::None))).collect()
            }
            Value::Object(members) if self.is_block(value) => {
                let member = |(key, value)| {
                    format!("{}:{}", key_text(key, Quotes::None, false), self.after_key(value, column, Quotes::None))
                };
                members.iter().map(|(key, value)| member((key.as_str(), value))).collect()
            }
            Value::String(text) => return quotes.write(text, false),
            _ => return flow(value, quotes),
        };
        members.join(&self.line(column))
    }

    /// What follows the colon of a key at that column.
    pub fn after_key(&self, value: &Value, column: usize, quotes: Quotes) -> String {
        let inner = column + if value.is_array() { self.list_indent } else { self.unit };
        let gap = if self.is_block(value) { self.line(inner) } else { " ".to_owned() };
        gap + &self.block(value, inner, quotes)
    }
}

/// A value as it is written between brackets.
pub(super) fn flow(value: &Value, quotes: Quotes) -> String {
    match value {
        Value::String(text) => quotes.write(text, true),
        Value::Array(items) => {
            format!("[{}]", items.iter().map(|item| flow(item, Quotes::None)).collect::<Vec<_>>().join(", "))
        }
        Value::Object(members) => {
            let member = |(key, value): (&String, _)| {
                format!("{}: {}", key_text(key, Quotes::None, true), flow(value, Quotes::None))
            };
            format!("{{{}}}", members.iter().map(member).collect::<Vec<_>>().join(", "))
        }
        Value::Number(float) if float.is_f64() => match float.as_f64().unwrap_or_default() {
            small if small.abs() < 1.0 && small.abs() > 1e-12 => small.to_string(),
            other => number(other).to_string(),
        },
        _ => value.to_string(),
    }
}

/// A whole number needs no quotes to be a key.
pub(super) fn key_text(key: &str, quotes: Quotes, in_flow: bool) -> String {
    let is_number = key.parse::<u32>().is_ok_and(|number| number.to_string() == key);
    if is_number && quotes == Quotes::None { key.to_owned() } else { quotes.write(key, in_flow) }
}
