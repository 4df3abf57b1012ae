//! Finding the true end of a string that has quotes inside it, by what follows each quote.

use crate::document::{fault::are_quotes_in_text, is_odd_space, token::Tag};

const QUOTES: [char; 4] = ['"', '\'', '“', '”'];

/// The offsets of the quotes inside a string that seemed to end at `end`. `None` when its line has no better end, or
/// when the cause is more likely a lost comma or a lost closing quote.
pub fn find(source: &str, end: usize, closers: &[char], within: Tag) -> Option<Vec<usize>> {
    let (mut inner, mut is_escaped) = (Vec::new(), false);
    let first = source.floor_char_boundary(end - 1);
    for (offset, c) in source[first..].char_indices().take_while(|(_, c)| !matches!(c, '\r' | '\n')) {
        if is_escaped || !closers.contains(&c) {
            is_escaped = c == '\\' && !is_escaped;
            continue;
        }
        let (at, after) = (first + offset, &source[first + offset + c.len_utf8()..]);
        if after.trim_start().strip_prefix(':').is_some_and(|value| starts_value(value.trim_start())) {
            return None;
        }
        if !inner.is_empty() && is_end(source, &inner, after, within) {
            return (within == Tag::Object || are_quotes_in_text(source, &inner)).then_some(inner);
        }
        inner.push(at);
    }
    None
}

/// Whether the quote before `after` ends a string in which these quotes have come so far.
fn is_end(source: &str, inner: &[usize], after: &str, within: Tag) -> bool {
    match next_member(after) {
        Next::None => true,
        Next::Text => false,
        Next::Member(member) if within == Tag::Object => after_key(member).is_some_and(starts_value),
        // In `"say "yes", "no" or nothing"`, the quote after `yes` closes the one before it.
        Next::Member(member) => {
            let is_quoting = inner.len() % 2 == 1 && source[..inner[inner.len() - 1]].ends_with(' ');
            starts_value(member) && !is_quoting
        }
    }
}

/// Whether a text can follow a member of a list or an object. It holds for all that the scanner reads without stopping.
pub fn may_follow_member(after: &str, within: Tag) -> bool {
    match next_member(after) {
        Next::None => true,
        Next::Text => false,
        Next::Member(member) if within == Tag::Object => member.starts_with(QUOTES) || starts_with_key(member),
        Next::Member(member) => starts_value(member),
    }
}

/// What follows a quote on its line.
enum Next<'a> {
    /// Nothing, a comment or a closing bracket, perhaps after a comma.
    None,
    /// A comma, and then this.
    Member(&'a str),
    Text,
}

fn next_member(after: &str) -> Next<'_> {
    let is_space = |c: char| matches!(c, ' ' | '\t') || is_odd_space(c);
    let is_nothing = |text: &str| {
        text.is_empty()
            || text.starts_with(['\r', '\n', '}', ']', '｝', '］'])
            || text.starts_with("//")
            || text.starts_with("/*")
    };
    let after = after.trim_start_matches(is_space);
    match after.strip_prefix([',', '，']).map(|member| member.trim_start_matches(is_space)) {
        Some(member) if !is_nothing(member) => Next::Member(member),
        None if !is_nothing(after) => Next::Text,
        _ => Next::None,
    }
}

/// Whether a text begins with a key, in quotes or not, and its colon.
pub fn starts_with_key(text: &str) -> bool {
    after_key(text).is_some()
}

/// What follows the key that a text begins with, and its colon.
fn after_key(text: &str) -> Option<&str> {
    let (key, after) = match text.strip_prefix(QUOTES) {
        Some(quoted) => quoted.split_once(QUOTES).unwrap_or_default(),
        None => text.split_at(text.find(|c: char| !c.is_alphanumeric() && !matches!(c, '_' | '$')).unwrap_or(0)),
    };
    let colons: &[char] = if text.starts_with(QUOTES) { &[':', '：'] } else { &[':'] };
    after.trim_start().strip_prefix(colons).filter(|_| !key.is_empty()).map(str::trim_start)
}

fn starts_value(text: &str) -> bool {
    let is_word = |word: &&str| text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
    text.starts_with(|c: char| c.is_ascii_digit() || QUOTES.contains(&c) || "{[｛［-+.".contains(c))
        || ["true", "false", "null"].iter().any(is_word)
}
