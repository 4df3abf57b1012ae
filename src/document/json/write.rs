//! The smallest splice that makes a change to a JSON tree.

use std::ops::Range;

use serde_json::Value;

use super::{
    spread::spread,
    style::{LINE_WIDTH, Style, quoted, scalar},
};
use crate::document::{
    Node, Text,
    syntax::{Fragment, Splice, Writer},
};

pub(in crate::document) struct JsonWriter;

impl Writer for JsonWriter {
    fn replace(&self, node: Node<'_>, with: &Fragment<'_>) -> Splice {
        let text = match with {
            Fragment::Value(value) if !value.is_object() && !value.is_array() => scalar(value),
            _ => {
                let indent = node.text().indent_at(node.range().start);
                render(with, &Style::of(node.text()), starts_own_line(node).then_some(&indent))
            }
        };
        Splice { range: node.range(), text }
    }

    fn make_room(&self, container: Node<'_>, key: Option<&str>, values: &[Value]) -> Option<Splice> {
        spread(container, key, values)
    }

    fn insert(&self, container: Node<'_>, position: usize, key: Option<&str>, value: &Fragment<'_>) -> Splice {
        let (text, style) = (container.text(), Style::of(container.text()));
        let member = |value: String| key.map_or(value.clone(), |key| style.member(key, &value));
        let Some(neighbour) = span(container, position.saturating_sub(1)) else {
            return insert_first(container, &style, key, value);
        };
        let lead_start = position.checked_sub(2).and_then(|at| span(container, at)).map(|span| span.end);
        let lead = text.slice(lead_start.unwrap_or(container.range().start)..neighbour.start);
        let line_indent = match lead.contains('\n') {
            true => Some(text.indent_at(neighbour.start)),
            false => indent_in_filled_list(container, &style),
        };
        let (gap, new) = if let Some(indent) = line_indent {
            let like_neighbour = key.is_none() && !text.slice(neighbour.clone()).contains('\n');
            let new = match value {
                Fragment::Value(value) if like_neighbour && style.one_line(value).len() <= 2 * neighbour.len() + 60 => {
                    style.one_line(value)
                }
                _ => render(value, &style, Some(&indent)),
            };
            (format!("{}{indent}", style.newline), new)
        } else {
            (style.space.to_owned(), render(value, &style, None))
        };
        match position {
            0 => Splice { range: neighbour.start..neighbour.start, text: format!("{},{gap}", member(new)) },
            _ => Splice { range: neighbour.end..neighbour.end, text: format!(",{gap}{}", member(new)) },
        }
    }

    fn remove(&self, container: Node<'_>, position: usize) -> Splice {
        let (text, inside) = (container.text(), interior(container));
        let own = span(container, position).unwrap_or(inside.start..inside.start);
        let previous = position.checked_sub(1).and_then(|at| span(container, at));
        let next = span(container, position + 1);
        let before = previous.as_ref().map_or(inside.start, |span| span.end)..own.start;
        let after = own.end..next.as_ref().map_or(inside.end, |span| span.start);
        let range = if previous.is_some() && is_plain_gap(text, &before) {
            before.start..own.end
        } else if next.is_some() && is_plain_gap(text, &after) {
            own.start..after.end
        } else if previous.is_none() && is_plain_gap(text, &before) && is_plain_gap(text, &after) {
            inside
        } else {
            // Comments stand on both sides, and they stay.
            let (before_text, after_text) = (text.slice(before.clone()), text.slice(after));
            return match (comma_in(&after_text), comma_in(&before_text)) {
                (Some(comma), _) => {
                    Splice { range: own.start..own.end + comma.end, text: after_text[..comma.start].into() }
                }
                (None, Some(comma)) => {
                    Splice { range: before.start + comma.start..own.end, text: before_text[comma.end..].into() }
                }
                (None, None) => Splice { range: own, text: String::new() },
            };
        };
        Splice { range, text: String::new() }
    }

    fn rename_key(&self, key: Node<'_>, to: &str) -> Splice {
        Splice { range: key.range(), text: quoted(to) }
    }
}

/// A fragment on a line with that indent, or within a line when there is none.
fn render(fragment: &Fragment<'_>, style: &Style, indent: Option<&String>) -> String {
    match (fragment, indent) {
        (Fragment::Value(value), Some(indent)) => style.value(value, indent),
        (Fragment::Value(value), None) => style.one_line(value),
        (Fragment::Raw { source, indent: old, .. }, _) => {
            let lines = source.lines().enumerate().map(|(number, line)| match line.strip_prefix(old) {
                Some(rest) if number > 0 => format!("{}{rest}", indent.unwrap_or(old)),
                _ => line.to_owned(),
            });
            lines.collect::<Vec<_>>().join(style.newline)
        }
    }
}

/// In a list of several lines that puts more than one member on a line, a new member starts a line with this indent.
fn indent_in_filled_list(list: Node<'_>, style: &Style) -> Option<String> {
    let unit = style.unit.as_ref().filter(|_| list.is_list() && list.raw().contains('\n'))?;
    let (text, start) = (list.text(), list.range().start);
    let last = span(list, list.len().checked_sub(1)?)?;
    match text.slice(start..last.start).contains('\n') {
        true => Some(text.indent_at(last.start)),
        false => Some(text.indent_at(start) + unit),
    }
}

/// Puts the first member into an empty container.
fn insert_first(container: Node<'_>, style: &Style, key: Option<&str>, value: &Fragment<'_>) -> Splice {
    let (text, inside) = (container.text(), interior(container));
    let (indent, is_blank) = (text.indent_at(container.range().start), is_plain_gap(text, &inside));
    if let (Fragment::Value(value), true) = (value, is_blank) {
        let whole = key.map_or_else(
            || Value::Array(vec![(*value).clone()]),
            |key| [(key, (*value).clone())].into_iter().collect(),
        );
        let is_long = container.is_list() && indent.len() + style.one_line(&whole).chars().count() > LINE_WIDTH;
        let text = render(&Fragment::Value(&whole), style, (is_long || starts_own_line(container)).then_some(&indent));
        return Splice { range: container.range(), text };
    }
    let inner = style.unit.as_ref().map(|unit| format!("{indent}{unit}"));
    let new = render(value, style, inner.as_ref());
    let member = key.map_or(new.clone(), |key| style.member(key, &new));
    let text = inner.map_or(member.clone(), |inner| format!("{0}{inner}{member}{0}{indent}", style.newline));
    Splice { range: if is_blank { inside } else { inside.start..inside.start }, text }
}

/// Whether the container that holds this value gives each member a line.
pub(super) fn starts_own_line(node: Node<'_>) -> bool {
    node.parent().is_none_or(|parent| {
        span(parent, 0).is_some_and(|first| node.text().slice(parent.range().start..first.start).contains('\n'))
    })
}

/// The bytes of one member, from its key to the end of its value.
pub(super) fn span(container: Node<'_>, position: usize) -> Option<Range<usize>> {
    let (key, value) = container.written_at(position)?;
    Some(key.unwrap_or(value).range().start..value.range().end)
}

/// The bytes between a container's brackets, which may be full-width ones.
pub(super) fn interior(container: Node<'_>) -> Range<usize> {
    let Range { start, end } = container.range();
    let width = |range: Range<usize>| if container.text().slice(range).len() == 1 { 1 } else { 3 };
    start + width(start..start + 1)..end - width(end - 1..end)
}

fn is_plain_gap(text: &Text, range: &Range<usize>) -> bool {
    text.slice(range.clone()).chars().all(|c| c.is_whitespace() || matches!(c, ',' | '，'))
}

/// The comma between two members, skipping any inside comments.
fn comma_in(gap: &str) -> Option<Range<usize>> {
    let mut rest = gap;
    loop {
        rest = match rest.chars().next()? {
            c @ (',' | '，') => return Some(gap.len() - rest.len()..gap.len() - rest.len() + c.len_utf8()),
            _ if rest.starts_with("//") => rest.split_once('\n')?.1,
            _ if rest.starts_with("/*") => rest[2..].split_once("*/")?.1,
            c => &rest[c.len_utf8()..],
        };
    }
}
