//! White space as it looks, which takes in the odd spaces that YAML reads as letters.

use std::ops::Range;

use super::{line_end, quoted_end};
use crate::document::{Fault, FaultKind, is_odd_space, syntax::Splice};

/// The fault of a run of white space that has an odd character in it, and should be `width` plain spaces.
pub fn odd_space(source: &str, run: Range<usize>, width: usize) -> Option<Fault> {
    let name = match source[run.clone()].chars().find(|c| is_odd_space(*c))? {
        '\u{a0}' | '\u{202f}' => "a no-break space",
        '\u{3000}' => "a full-width space",
        '\u{200b}' | '\u{feff}' => "an invisible character",
        _ => "a special kind of space",
    };
    let message = format!("This is {name}, which YAML reads as a letter. It needs a plain space here");
    let fault = Fault::new(FaultKind::OddSpace, run.clone(), message);
    Some(fault.with_repair("Use plain spaces", true, [Splice::new(run, " ".repeat(width))]))
}

/// An odd space before a value that is a number or a name such as `ZOMBIE`. Before other text it may be meant.
pub fn odd_space_before_word(source: &str, value: usize) -> Option<Fault> {
    let start = space_end(source, value);
    odd_space(source, value..start, 0).filter(|_| is_word(&source[start..text_end(source, start)]))
}

/// An odd space after such a value, or between any unquoted text and its comment.
pub fn odd_space_after_text(source: &str, value: usize) -> Option<Fault> {
    let start = space_end(source, value);
    let end = text_end(source, start);
    let run = end..space_end(source, end);
    let has_comment = source[run.end..].starts_with('#');
    odd_space(source, run, usize::from(has_comment)).filter(|_| has_comment || is_word(&source[start..end]))
}

/// The odd spaces beside the commas, colons and brackets of a bracketed value.
pub fn odd_spaces_in_brackets(source: &str, value: Range<usize>) -> Vec<Fault> {
    let (mut faults, mut at) = (Vec::new(), value.start);
    while let Some(c) = source.get(at..value.end).and_then(|rest| rest.chars().next()) {
        let before = &source[..at];
        if matches!(c, '\'' | '"') && !before.ends_with(char::is_alphanumeric) {
            at = quoted_end(source, at);
        } else if is_space(c) {
            let run = at..space_end(source, at);
            at = run.end;
            if before.ends_with(['[', '{', ',', ':', '\n']) || source[at..].starts_with([']', '}', ',']) {
                faults.extend(odd_space(source, run.clone(), source[run].chars().count()));
            }
        } else {
            at += c.len_utf8();
        }
    }
    faults
}

fn is_word(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_ascii_graphic())
}

/// Where unquoted text ends on its line, before white space and what looks like a comment.
fn text_end(source: &str, start: usize) -> usize {
    let line = &source[start..line_end(source, start)];
    let is_comment = |at: &usize| line[..*at].ends_with(is_space) && line[at + 1..].starts_with(is_space);
    let text = line.match_indices('#').map(|(at, _)| at).find(is_comment).map_or(line, |at| &line[..at]);
    start + text.trim_end_matches(is_space).len()
}

/// How many columns a character of an indent seems to take.
pub fn indent_width(c: char) -> usize {
    match c {
        '\u{3000}' => 2,
        '\u{200b}' | '\u{feff}' => 0,
        _ => 1,
    }
}

pub fn is_space(c: char) -> bool {
    matches!(c, ' ' | '\t') || is_odd_space(c)
}

pub fn space_end(source: &str, at: usize) -> usize {
    source.len() - source[at..].trim_start_matches(is_space).len()
}

/// The white space after a dash or a colon. An odd space that follows a plain one is the start of a text.
pub fn gap_after_mark(source: &str, at: usize) -> Range<usize> {
    match source[at..].starts_with(is_odd_space) {
        true => at..space_end(source, at),
        false => at..source.len() - source[at..].trim_start_matches([' ', '\t']).len(),
    }
}

/// Whether nothing but a comment is left of a line.
pub fn ends_line(rest: &str) -> bool {
    rest.is_empty() || rest.starts_with(['\r', '\n', '#'])
}
