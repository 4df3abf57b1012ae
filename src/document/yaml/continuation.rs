//! Indenting the later lines of quoted text and of brackets. The server lets them go on at any indent, and the parser
//! does not.

use super::{is_blank, line_end, property_end, quoted_end};

/// Lines are not indented further than this, which bounds the size of the result.
const MAX_INDENT: usize = 256;

/// The same YAML with each such line indented past the key or dash that it belongs to.
pub(super) fn indented(source: &str) -> String {
    let (mut result, mut copied) = (String::with_capacity(source.len()), 0);
    // `owner` is the column of the last key or dash, and `node` is where the present key or value began.
    let (mut at, mut line, mut owner, mut node) = (0, 0, None, None);
    while let Some(first) = source[at..].chars().next() {
        let rest = &source[at..];
        match first {
            '\r' | '\n' => (at, line, node) = (at + 1, at + 1, None),
            ' ' | '\t' => at += 1,
            '#' => at = line_end(source, at),
            '%' if at == line => at = line_end(source, at),
            '-' if at == line && starts_with_mark(rest, "---") => at += 3,
            '-' | '?' | ':' if starts_with_mark(rest, &rest[..1]) => {
                owner = Some(node.take().unwrap_or(at).saturating_sub(line));
                at += 1;
            }
            '&' | '!' | '*' => {
                node.get_or_insert(at);
                at = property_end(source, at);
            }
            '\'' | '"' | '[' | '{' => {
                node.get_or_insert(at);
                let end = if matches!(first, '[' | '{') { brackets_end(source, at) } else { quoted_end(source, at) };
                let indent = owner.map_or(0, |column: usize| column + 1).min(MAX_INDENT);
                result.push_str(&source[copied..at]);
                result.push_str(&source[at..end].replace('\n', &format!("\n{:indent$}", "")));
                (at, copied) = (end, end);
            }
            _ => {
                node.get_or_insert(at);
                at = match key_len(rest) {
                    Some(len) => at + len,
                    None => unquoted_end(source, at, owner),
                };
            }
        }
    }
    result + &source[copied..]
}

pub(super) fn starts_with_mark(text: &str, mark: &str) -> bool {
    text.strip_prefix(mark).is_some_and(|after| after.chars().next().is_none_or(is_blank))
}

/// The length of the unquoted key that a text begins with, up to its colon.
pub(super) fn key_len(text: &str) -> Option<usize> {
    let ends_line = |at: usize, c: char| matches!(c, '\r' | '\n') || (c == '#' && text[..at].ends_with(is_blank));
    let line = text.char_indices().take_while(|(at, c)| !ends_line(*at, *c));
    line.map(|(at, _)| at).find(|at| starts_with_mark(&text[*at..], ":"))
}

/// The end of unquoted text or of a `|` or `>` block: it takes every line that is indented past its owner.
pub(super) fn unquoted_end(source: &str, start: usize, owner: Option<usize>) -> usize {
    let mut end = line_end(source, start);
    while end < source.len() {
        let next_end = line_end(source, end + 1);
        let line = &source[end + 1..next_end];
        let indent = line.len() - line.trim_start_matches(' ').len();
        if !line.trim_matches(is_blank).is_empty() && owner.is_some_and(|column| indent <= column) {
            break;
        }
        end = next_end;
    }
    end
}

/// The end of the bracket that closes the one at an offset.
pub(super) fn brackets_end(source: &str, start: usize) -> usize {
    let (mut at, mut depth, mut in_word) = (start, 0usize, false);
    while let Some(c) = source[at..].chars().next() {
        let mut next = at + c.len_utf8();
        match c {
            ']' | '}' if depth <= 1 => return next,
            ']' | '}' => (depth, in_word) = (depth - 1, false),
            '[' | '{' => (depth, in_word) = (depth + 1, false),
            ',' => in_word = false,
            ':' if !in_word || starts_with_mark(&source[at..], ":") => in_word = false,
            '#' if source[..at].ends_with(is_blank) => next = line_end(source, at),
            '\'' | '"' if !in_word => next = quoted_end(source, at),
            '&' | '!' if !in_word => next = property_end(source, at),
            _ => in_word |= !is_blank(c),
        }
        at = next;
    }
    source.len()
}
