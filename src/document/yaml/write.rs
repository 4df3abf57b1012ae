//! The smallest splice that makes a change to a YAML tree. Comments, quoting and line ends stay.

use std::{iter::successors, ops::Range};

use serde_json::Value;

use super::{
    is_blank, line_end, line_start, property_end,
    scalar::{Quotes, is_coloured_word},
    skip_trivia,
    style::{Style, column, flow, key_text},
};
use crate::document::{
    Node, Pointer,
    syntax::{Fragment, Splice, Writer},
};

pub(in crate::document) struct YamlWriter;

impl Writer for YamlWriter {
    fn replace(&self, node: Node<'_>, with: &Fragment<'_>) -> Splice {
        let lacks_colon = node.range().is_empty() && in_flow(node);
        match opaque_holder(node).filter(|holder| !holder.is_same(node) || is_inherited(node)) {
            Some(holder) => rewrite(holder, node, |old| *old = with.data().clone()),
            None if lacks_colon => rewrite(node.parent().unwrap_or(node), node, |old| *old = with.data().clone()),
            None => replace(node, with.data()),
        }
    }

    fn insert(&self, container: Node<'_>, position: usize, key: Option<&str>, value: &Fragment<'_>) -> Splice {
        let is_blank = container.written().next().is_none() && !container.raw().contains('#');
        let Some(holder) = opaque_holder(container).or(is_blank.then_some(container)) else {
            return insert(container, position, key, value);
        };
        rewrite(holder, container, |old| match (old, key) {
            (Value::Object(members), Some(key)) => drop(members.insert(key.to_owned(), value.data().clone())),
            (Value::Array(items), _) => items.insert(position.min(items.len()), value.data().clone()),
            _ => {}
        })
    }

    fn remove(&self, container: Node<'_>, position: usize) -> Splice {
        let Some(holder) = opaque_holder(container) else { return remove(container, position) };
        let key = container.written_at(position).and_then(|(key, _)| key?.str());
        rewrite(holder, container, |old| match (old, key) {
            (Value::Object(members), Some(key)) => drop(members.shift_remove(key)),
            (Value::Array(items), _) if position < items.len() => drop(items.remove(position)),
            _ => {}
        })
    }

    fn rename_key(&self, key: Node<'_>, to: &str) -> Splice {
        Splice { range: key.range(), text: key_text(to, Quotes::of(&key.raw()), true) }
    }

    /// All that follows the member's dash or colon, that mark included, and the comment that ends its last line.
    fn fragment(&self, node: Node<'_>) -> Fragment<'static> {
        let (source, data) = (source(node), node.to_value());
        match member_of(node).filter(|_| !in_flow(node) && opaque_holder(node).is_none()) {
            Some(member) => Fragment::Raw {
                source: source[member.lead - 1..line_end(source, node.range().end)].to_owned(),
                indent: " ".repeat(column(source, member.start)),
                data,
            },
            None => Fragment::Raw { source: String::new(), indent: String::new(), data },
        }
    }
}

#[derive(Clone, Copy)]
struct Member<'a> {
    key: Option<Node<'a>>,
    value: Node<'a>,
    /// Where its key or dash is.
    start: usize,
    /// The end of its colon or dash.
    lead: usize,
}

impl Member<'_> {
    fn end(&self) -> usize {
        self.value.range().end
    }
}

fn source(node: Node<'_>) -> &str {
    &node.text().frame.source
}

/// Where a value begins after its anchor and tag.
fn body(node: Node<'_>) -> usize {
    let (source, Range { start: mut at, end }) = (source(node), node.range());
    let first_key = node.written().next().and_then(|(key, _)| key).map(|key| key.range().start);
    while at < end && source[at..].starts_with(['&', '!']) && Some(at) != first_key {
        at = skip_trivia(source, property_end(source, at)).min(end);
    }
    at
}

fn has_brackets(node: Node<'_>) -> bool {
    (node.is_list() || node.is_object()) && source(node)[body(node)..].starts_with(['[', '{'])
}

fn in_flow(node: Node<'_>) -> bool {
    successors(node.parent(), |node| node.parent()).any(has_brackets)
}

/// Whether this is a member that a `<<` key brought.
fn is_inherited(node: Node<'_>) -> bool {
    node.key_range() == Some(node.range()) && node.is_alias()
}

/// The outermost value around this one, itself included, whose members cannot be edited in place: an alias, or a pair
/// in a bracketed list.
fn opaque_holder(node: Node<'_>) -> Option<Node<'_>> {
    let is_pair = |node: Node<'_>| node.is_object() && !has_brackets(node) && in_flow(node);
    successors(Some(node), |node| node.parent()).filter(|node| node.is_alias() || is_pair(*node)).last()
}

/// A member that is written in a container. Those that `<<` brings come last, and do not count.
fn member_at(container: Node<'_>, position: usize) -> Option<Member<'_>> {
    let source = source(container);
    let (key, value) = container.written_at(position).filter(|(key, _)| !key.is_some_and(Node::is_alias))?;
    let start = if has_brackets(container) {
        key.unwrap_or(value).range().start
    } else {
        let previous = position.checked_sub(1).and_then(|previous| container.written_at(previous));
        skip_trivia(source, previous.map_or_else(|| body(container), |(_, value)| value.range().end))
    };
    let mark = key.map_or(start, |key| skip_trivia(source, key.range().end));
    Some(Member { key, value, start, lead: (mark + 1).min(value.range().start) })
}

fn members(container: Node<'_>) -> Vec<Member<'_>> {
    (0..).map_while(|position| member_at(container, position)).collect()
}

fn member_of(node: Node<'_>) -> Option<Member<'_>> {
    let container = node.parent()?;
    member_at(container, container.position_of(node)?)
}

/// The first line of a `|` or `>` block, split into its indicators and its comment.
fn block_header(body: &str) -> Option<(&str, &str)> {
    let header = body.strip_prefix(['|', '>'])?.lines().next()?;
    let comment = header.trim_start_matches(|c: char| c.is_ascii_digit() || matches!(c, '+' | '-'));
    Some((&header[..header.len() - comment.len()], comment.trim_end()))
}

/// Where the indicators are of the `|` or `>` block that a value ends in, if it ends in one.
fn last_block_indicators(value: Node<'_>) -> Option<Range<usize>> {
    let innermost = successors(Some(value), |node| {
        node.written().filter(|(key, _)| !key.is_some_and(Node::is_alias)).last().map(|(_, member)| member)
    });
    let last = innermost.last()?;
    let (indicators, _) = block_header(source(value).get(body(last)..last.range().end)?)?;
    Some(body(last) + 1..body(last) + 1 + indicators.len())
}

/// Adds lines after a value. A block that ended with the file had no last line break, and is marked to keep none.
fn append_after(value: Node<'_>, lines: &str) -> Splice {
    let (source, end) = (source(value), last_line_end(value));
    let is_cut_off = |marks: &Range<usize>| value.range().end == source.len() && !source[marks.clone()].contains('-');
    match last_block_indicators(value).filter(is_cut_off) {
        Some(marks) => {
            let text = format!("{}-{}{lines}", source[marks.clone()].replace('+', ""), &source[marks.end..]);
            Splice::new(marks.start..end, text)
        }
        None => Splice::new(end..end, lines),
    }
}

/// The end of a value's last line. The blank lines after a `|+` or `>+` block are part of its text.
fn last_line_end(value: Node<'_>) -> usize {
    let source = source(value);
    let mut end = line_end(source, value.range().end);
    if last_block_indicators(value).is_some_and(|marks| source[marks].contains('+')) {
        let after = &source[end..];
        let blank = &after[..after.len() - after.trim_start_matches(is_blank).len()];
        end += blank.rfind('\n').map_or(0, |last| last - usize::from(blank[..last].ends_with('\r')));
    }
    end
}

/// Writes all of `holder` afresh, with a change made to `target`, which is in it.
fn rewrite(holder: Node<'_>, target: Node<'_>, change: impl FnOnce(&mut Value)) -> Splice {
    let (mut value, outer) = (holder.to_value(), holder.address());
    let inner = Pointer(target.address().steps()[outer.steps().len()..].to_vec());
    value.pointer_mut(&inner.to_string()).map(change);
    match holder.parent().zip(outer.last()).filter(|_| is_inherited(holder)) {
        Some((object, key)) => insert(object, usize::MAX, Some(&key.to_string()), &Fragment::Value(&value)),
        None => replace(holder, &value),
    }
}

fn replace(node: Node<'_>, value: &Value) -> Splice {
    let (source, style, range) = (source(node), Style::of(node.text()), node.range());
    let old = &source[body(node)..range.end];
    let quotes = Quotes::of(old);
    let header_comment = block_header(old).map_or("", |(_, comment)| comment);
    // An anchor stays, unless no alias names it and it was meant as the first word of the text that is now replaced.
    let anchor = source[range.start..body(node)].split(is_blank).find_map(|word| word.strip_prefix('&'));
    let was_text = |name: &str| {
        old.is_empty()
            || is_coloured_word(name)
            || value.as_str().is_some_and(|new| new.starts_with(&format!("&{name}")))
    };
    let anchor = anchor.filter(|name| !was_text(name) || source.contains(&format!("*{name}")));
    let anchor = anchor.map(|name| format!(" &{name}"));
    let anchor = anchor.unwrap_or_default();
    if in_flow(node) {
        return Splice { range, text: format!("{anchor} {}", flow(value, quotes)).trim_start().to_owned() };
    }
    let Some(member) = member_of(node) else {
        let is_first = column(source, range.start) == 0;
        let gap = if is_first { "" } else { style.newline };
        return Splice { range, text: format!("{gap}{}", style.block(value, 0, quotes)) };
    };
    let (indent, gap) = (column(source, member.start), &source[member.lead..range.start]);
    if style.is_block(value) {
        let end = line_end(source, range.end);
        let comments = format!("{}{header_comment}{}", gap.trim_end(), source[range.end..end].trim_end());
        let text = match member.key {
            Some(_) => style.after_key(value, indent, quotes),
            None if anchor.is_empty() && comments.is_empty() => format!(" {}", style.block(value, indent + 2, quotes)),
            None => style.line(indent + 2) + &style.block(value, indent + 2, quotes),
        };
        return Splice { range: member.lead..end, text: format!("{anchor}{comments}{text}") };
    }
    let needs_break = range.end == source.len() && value.as_str().is_some_and(|text| text.ends_with('\n'));
    let block = literal(old, value, &style).map(|block| block + if needs_break { style.newline } else { "" });
    let new = block.unwrap_or_else(|| style.block(value, indent, quotes) + header_comment);
    match gap.contains('\n') || gap.is_empty() {
        true => Splice { range: member.lead..range.end, text: format!("{anchor} {new}{}", gap.trim_end()) },
        false => Splice { range, text: format!("{anchor} {new}").trim_start().to_owned() },
    }
}

/// A text of several lines in the place of a `|` block, when it can be written as one.
fn literal(old: &str, value: &Value, style: &Style) -> Option<String> {
    let (_, rest) = old.strip_prefix('|')?.split_once('\n')?;
    let indent = rest
        .lines()
        .find(|line| !line.trim().is_empty())
        .map(|line| line.len() - line.trim_start_matches(' ').len())?;
    let text = value.as_str()?;
    let (chomp, text) = text.strip_suffix('\n').map_or(("-", text), |text| ("", text));
    let is_plain = text.trim() == text && !text.is_empty() && !text.contains(|c: char| c.is_control() && c != '\n');
    let comment = block_header(old).map_or("", |(_, comment)| comment);
    let line = |line: &str| style.line(if line.is_empty() { 0 } else { indent }) + line;
    is_plain.then(|| format!("|{chomp}{comment}{}", text.split('\n').map(line).collect::<String>()))
}

fn insert(container: Node<'_>, position: usize, key: Option<&str>, value: &Fragment<'_>) -> Splice {
    let (source, style, members) = (source(container), Style::of(container.text()), members(container));
    let (is_flow, data) = (has_brackets(container), value.data());
    let position = position.min(members.len());
    let at = |offset: usize, text: String| Splice { range: offset..offset, text };
    let neighbour = members.get(position.saturating_sub(1));
    let quotes = |node: Option<Node<'_>>| node.map_or(Quotes::None, |node| Quotes::of(&node.raw()));
    let key = key.map(|key| key_text(key, quotes(neighbour.and_then(|member| member.key)), is_flow));
    // Quotes that every member has are a habit; others were needed.
    let habit = quotes(neighbour.map(|member| member.value));
    let habit = if members.iter().all(|member| quotes(Some(member.value)) == habit) { habit } else { Quotes::None };
    let Some(neighbour) = neighbour.filter(|_| !is_flow) else {
        let new = key.map(|key| key + ": ").unwrap_or_default() + &flow(data, habit);
        let Some(neighbour) = neighbour else { return at(body(container) + 1, new) };
        let starts_line = source[line_start(source, neighbour.start)..neighbour.start].trim().is_empty();
        let gap = if starts_line { style.line(column(source, neighbour.start)) } else { " ".to_owned() };
        return match position {
            0 => at(neighbour.start, format!("{new},{gap}")),
            _ => at(neighbour.end(), format!(",{gap}{new}")),
        };
    };
    let (indent, end) = (column(source, neighbour.start), line_end(source, neighbour.end()));
    // Unpackers end each line with a mark of its type, which a new line needs too.
    let tail = &source[neighbour.end()..end];
    let mark = if tail.trim_start().starts_with("#!") && data.is_string() { tail } else { "" };
    let new = match (value, key) {
        (Fragment::Raw { source, indent: old, .. }, key)
            if source.starts_with(if key.is_some() { ':' } else { '-' }) =>
        {
            let moved =
                |line: &str| line.strip_prefix(old).map_or(line.to_owned(), |rest| format!("{:indent$}{rest}", ""));
            let lines = source.lines().enumerate().map(|(n, line)| if n == 0 { line.to_owned() } else { moved(line) });
            key.unwrap_or_default() + &lines.collect::<Vec<_>>().join(style.newline)
        }
        (_, Some(key)) => format!("{key}:{}{mark}", style.after_key(data, indent, habit)),
        (_, None) => format!("- {}{mark}", style.block(data, indent + 2, habit)),
    };
    match position {
        0 => at(neighbour.start, new + &style.line(indent)),
        _ => append_after(neighbour.value, &(style.line(indent) + &new)),
    }
}

fn remove(container: Node<'_>, position: usize) -> Splice {
    let source = source(container);
    let cut = |range: Range<usize>| Splice { range, text: String::new() };
    let Some(own) = member_at(container, position) else { return cut(0..0) };
    let after_blanks = |at: usize| source.len() - source[at..].trim_start_matches(is_blank).len();
    if has_brackets(container) {
        let comma = skip_trivia(source, own.end());
        return match position.checked_sub(1).and_then(|previous| member_at(container, previous)) {
            Some(previous) if !source[previous.end()..own.start].contains('#') => cut(previous.end()..own.end()),
            _ if source[comma..].starts_with(',') => {
                let end = if source[after_blanks(comma + 1)..].starts_with('#') {
                    comma + 1
                } else {
                    after_blanks(comma + 1)
                };
                Splice { range: own.start..end, text: source[own.end()..comma].to_owned() }
            }
            _ => cut(own.start..own.end()),
        };
    }
    let (line, end) = (line_start(source, own.start), line_end(source, own.end()));
    // The line break before the file's last line may be part of a block's text.
    let follows_block =
        || member_at(container, position - 1).is_some_and(|previous| last_block_indicators(previous.value).is_some());
    if member_at(container, 1).is_none() {
        let empty = if container.is_list() { Value::Array(Vec::new()) } else { Value::Object(Default::default()) };
        let splice = replace(container, &empty);
        Splice { range: splice.range.start..end, ..splice }
    } else if position == 0 && !source[line..own.start].trim().is_empty() {
        cut(own.start..after_blanks(end))
    } else if position == 0 || (end == source.len() && follows_block()) {
        cut(line..source[end..].find('\n').map_or(end, |len| end + len + 1))
    } else {
        let before = source[..line].strip_suffix('\n').unwrap_or(&source[..line]);
        cut(before.strip_suffix('\r').unwrap_or(before).len()..end)
    }
}
