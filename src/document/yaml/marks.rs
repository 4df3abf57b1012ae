//! Colons, dashes and quotes as people mistype them.

use std::ops::Range;

use super::{
    continuation::{key_len, starts_with_mark},
    line_end, quoted_end, single_quoted,
    spaces::{ends_line, gap_after_mark, is_space, odd_space, space_end},
};
use crate::document::{Fault, FaultKind, fault::are_quotes_in_text, is_odd_space, syntax::Splice};

pub struct Key {
    /// Where its value begins.
    pub value: usize,
    pub faulty_colon: Option<Fault>,
}

/// The key that begins at an offset, or what was meant as one.
pub fn key_at(source: &str, at: usize) -> Option<Key> {
    let rest = &source[at..];
    if ends_line(rest) || rest.starts_with(['[', '{']) {
        return None;
    }
    let is_quoted = rest.starts_with(['\'', '"']);
    let in_word = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-');
    let name_end =
        if is_quoted { quoted_end(source, at) } else { source.len() - rest.trim_start_matches(in_word).len() };
    let colon = source.len() - source[name_end..].trim_start_matches(' ').len();
    let true_colon = match is_quoted {
        true => starts_with_mark(&source[colon..], ":").then_some(colon),
        false => key_len(rest).map(|len| at + len),
    };
    let key = |value: usize, fault: Option<Fault>| Some(Key { value, faulty_colon: fault });
    let mut marks = source[colon..].chars();
    match (marks.next().filter(|_| name_end > at), marks.next(), true_colon) {
        (Some('：'), ..) => {
            let (mark, value) = (colon..colon + '：'.len_utf8(), space_end(source, colon + '：'.len_utf8()));
            let is_last = source[value..].chars().next().is_none_or(|c| matches!(c, '\r' | '\n'));
            let plain = Splice::new(colon..value, if is_last { ":" } else { ": " });
            let fault = Fault::new(FaultKind::FullWidth, mark, "This is a full-width `：`. YAML needs `:` and a space");
            key(value, Some(fault.with_repair("Use a plain colon", true, [plain])))
        }
        (Some(':'), Some(next), _) if is_odd_space(next) => {
            let gap = gap_after_mark(source, colon + 1);
            key(gap.end, odd_space(source, gap, 1))
        }
        (.., Some(colon)) => key(gap_after_mark(source, colon + 1).end, None),
        (Some(':'), ..) if !source[colon..].starts_with("://") => {
            key(colon + 1, Some(missing_space(colon, "the colon of a key")))
        }
        _ => None,
    }
}

/// The fault of the mark at an offset, which the message calls `name`.
pub fn missing_space(mark: usize, name: &str) -> Fault {
    let fault = Fault::new(FaultKind::MissingSpace, mark..mark + 1, format!("YAML needs a space after {name}"));
    fault.with_repair("Add the space", true, [Splice::new(mark + 1..mark + 1, " ")])
}

/// The fault of a line that reads `key = value`, or `key value`.
pub fn missing_colon(source: &str, line: Range<usize>) -> Option<Fault> {
    let text = source[line.clone()].trim_end();
    let (key, rest) = text.split_at(text.find([' ', '='])?);
    let value = rest.trim_start_matches([' ', '=']);
    let is_key = key.starts_with(|c: char| c.is_ascii_lowercase()) && (rest.contains('=') || !value.contains(' '));
    let colon = Splice::new(line.start + key.len()..line.start + text.len() - value.len(), ": ");
    let fault = Fault::new(FaultKind::MissingColon, line, "A key needs `: ` between it and its value");
    is_key.then(|| fault.with_repair("Add the colon", false, [colon]))
}

/// The fault of a value that begins with a quote and does not end with the one that closes it.
pub fn faulty_quotes(source: &str, value: Range<usize>, quote: char) -> Fault {
    let closed = quoted_end(source, value.start);
    let line = value.start..value.start + source[value.start..line_end(source, value.start)].trim_end().len();
    if closed > value.end {
        let closer = Splice::new(line.end..line.end, quote);
        let fault = Fault::new(FaultKind::Unclosed, line, "This text has no closing quote");
        return fault.with_repair("Close it at the end of the line", false, [closer]);
    }
    let mut later = source[closed..value.end].match_indices(quote).map(|(offset, _)| closed + offset);
    let Some(closer) = later.find(|at| ends_quoted_value(&source[at + 1..])) else {
        let in_quotes = Splice::new(line.clone(), single_quoted(&source[line.clone()]));
        let fault = Fault::new(FaultKind::Unquoted, line, "This text goes on after its closing quote");
        return fault.with_repair("Put all of it in quotes", false, [in_quotes]);
    };
    let (mut inner, mut splices, mut at) = (Vec::new(), Vec::new(), value.start + 1);
    while at < closer {
        match (quote, &source.as_bytes()[at..closer]) {
            ('\'', [b'\\', b'\'', ..]) => {
                splices.push(Splice::new(at..at + 1, "'"));
                at += 1;
            }
            ('\'', [b'\'', b'\'', ..]) | ('"', [b'\\', ..]) => at += 1,
            ('\'', [b'\'', ..]) | ('"', [b'"', ..]) => {
                inner.push(at);
                splices.push(Splice::new(at..at, if quote == '"' { "\\" } else { "'" }));
            }
            _ => {}
        }
        at += 1;
    }
    let (message, label) = match quote {
        '"' => ("This quote inside the text ends it too soon. YAML writes it as \\\"", "Keep the quotes as text"),
        _ => ("This apostrophe ends the text too soon. Inside single quotes, write it twice", "Write it twice"),
    };
    let fault = Fault::new(FaultKind::InnerQuote, closed - 1..closed, message);
    fault.with_repair(label, are_quotes_in_text(source, &inner), splices)
}

pub fn ends_quoted_value(after: &str) -> bool {
    ends_line(after.trim_start_matches(is_space))
}
