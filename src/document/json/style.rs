//! How a JSON text is laid out, and new values laid out the same way.

use serde_json::Value;

use crate::document::{Node, Text, number};

/// A container that would make a line longer than this is written over several lines.
pub(super) const LINE_WIDTH: usize = 100;
/// How many values are looked at to learn a text's habits.
const SAMPLE: usize = 600;

pub(super) fn quoted(text: &str) -> String {
    Value::from(text).to_string()
}

pub(super) struct Style {
    pub newline: &'static str,
    /// One level of indent. `None` when the whole text is on one line.
    pub unit: Option<String>,
    /// What follows a colon or, within a line, a comma.
    pub space: &'static str,
    /// What stands inside the braces of an object on one line. `None` when the text has no such objects.
    brace_pad: Option<&'static str>,
    short_lists: bool,
}

impl Style {
    pub fn of(text: &Text) -> Self {
        let root = text.root();
        let gap = |from: usize, to: Node<'_>| text.slice(from..to.range().start);
        let mut style =
            Self { newline: text.newline(), unit: Some("  ".into()), space: " ", brace_pad: None, short_lists: false };
        let Some((key, value)) = root.written().next() else {
            return Self { brace_pad: Some(" "), short_lists: true, ..style };
        };
        let first = key.unwrap_or(value);
        style.unit = gap(root.range().start, first).contains('\n').then(|| text.indent_at(first.range().start));
        if key.is_some_and(|key| !gap(key.range().end, value).ends_with(' ')) {
            style.space = "";
        }
        let (mut pending, mut long_objects, mut long_lists) = (vec![root], false, false);
        for _ in 0..SAMPLE {
            let Some(node) = pending.pop() else { break };
            pending.extend(node.written().take(20).map(|(_, member)| member).filter(|member| !member.is_empty()));
            let Some((key, value)) = node.written().next() else { continue };
            let opening = gap(node.range().start, key.unwrap_or(value));
            let is_flat = || !node.is_same(root) && node.written().take(20).all(|(_, member)| member.is_empty());
            match (node.is_object(), opening.contains('\n')) {
                (true, false) => style.brace_pad = Some(if opening.ends_with(' ') { " " } else { "" }),
                (false, false) => style.short_lists = true,
                (true, true) => long_objects |= is_flat(),
                (false, true) => long_lists |= is_flat(),
            }
        }
        // A text that has not shown its habit gets short containers on one line.
        style.brace_pad = style.brace_pad.or((!long_objects).then_some(style.space));
        style.short_lists |= !long_lists && style.brace_pad.is_some();
        style
    }

    /// A value on a line that begins with `indent`: on that line if it is short and the text does so, else spread out.
    pub fn value(&self, value: &Value, indent: &str) -> String {
        let line = self.one_line(value);
        let Some(unit) = &self.unit else { return line };
        if self.may_be_one_line(value) && indent.len() + line.chars().count() <= LINE_WIDTH {
            return line;
        }
        let inner = format!("{indent}{unit}");
        let (open, close, members): (_, _, Vec<String>) = match value {
            Value::Array(items) if !items.is_empty() => {
                ('[', ']', items.iter().map(|item| self.value(item, &inner)).collect())
            }
            Value::Object(members) if !members.is_empty() => {
                ('{', '}', members.iter().map(|(key, value)| self.member(key, &self.value(value, &inner))).collect())
            }
            _ => return line,
        };
        let (newline, members) = (self.newline, members.join(&format!(",{}{inner}", self.newline)));
        format!("{open}{newline}{inner}{members}{newline}{indent}{close}")
    }

    /// A list of objects gets a line for each, and so an object that holds one is spread out too.
    fn may_be_one_line(&self, value: &Value) -> bool {
        match value {
            Value::Array(items) => items.is_empty() || (self.short_lists && !items.iter().any(Value::is_object)),
            Value::Object(members) => {
                // An empty list is about to grow.
                let is_short = |member: &Value| {
                    !member.is_object() && !member.as_array().is_some_and(Vec::is_empty) && self.may_be_one_line(member)
                };
                self.brace_pad.is_some() && members.values().all(|member| is_short(member) || members.len() == 1)
            }
            _ => true,
        }
    }

    pub fn one_line(&self, value: &Value) -> String {
        let join = |members: Vec<String>| members.join(&format!(",{}", self.space));
        match value {
            Value::Array(items) => format!("[{}]", join(items.iter().map(|item| self.one_line(item)).collect())),
            Value::Object(members) if !members.is_empty() => {
                let members = members.iter().map(|(key, value)| self.member(key, &self.one_line(value))).collect();
                format!("{{{pad}{}{pad}}}", join(members), pad = self.brace_pad.unwrap_or(self.space))
            }
            _ => scalar(value),
        }
    }

    pub fn member(&self, key: &str, value: &str) -> String {
        format!("{}:{}{value}", quoted(key), self.space)
    }
}

pub(super) fn scalar(value: &Value) -> String {
    value.as_f64().filter(|_| value.is_f64()).map_or_else(|| value.to_string(), |float| number(float).to_string())
}
