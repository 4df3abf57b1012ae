//! Finding the JSON in a text that has sentences around it.

use super::{inner_quotes::starts_with_key, scan::Scanner};
use crate::document::Syntax;

/// How many of a text's brackets are tried as the start of its JSON.
const MOST_TRIED: usize = 32;

/// Where the JSON begins, if what begins at `first` is something else. Sentences may hold scraps of JSON too, so the
/// longest piece is taken.
pub fn json_start(source: &str, first: usize, syntax: Syntax) -> Option<usize> {
    if opens_json(&source[first..]) || starts_with_quoted_key(&source[first..]) {
        return None;
    }
    let (mut from, mut longest) = (first + 1, first..first);
    for _ in 0..MOST_TRIED {
        let Some(start) = next_start(source, from) else { break };
        let mut trial = Scanner::new(source, syntax, start);
        trial.root();
        let has_own_line = source[..start].ends_with('\n');
        let is_member = !trial.stopped && !has_own_line && trial.rest().starts_with([',', '}', ']']);
        if !is_member && trial.at - start > longest.len() {
            longest = start..trial.at;
        }
        // What follows a break in the JSON itself is more of the same JSON.
        if trial.stopped && has_own_line && source[start..trial.at].contains('\n') {
            break;
        }
        from = trial.at.max(start + 1);
    }
    (!longest.is_empty()).then_some(longest.start)
}

/// Whether what follows the root is more likely the rest of the JSON, after a bracket too many, than a sentence.
pub fn is_more_json(rest: &str) -> bool {
    rest.starts_with([',', ':', '}', ']']) || opens_json(rest) || starts_with_quoted_key(rest)
}

fn next_start(source: &str, from: usize) -> Option<usize> {
    let is_start = |at: &usize| {
        let object = source[*at..].strip_prefix('[').map_or(&source[*at..], str::trim_start);
        object.strip_prefix('{').is_some_and(|members| starts_with_quoted_key(members.trim_start()))
            || (source[..*at].ends_with('\n') && opens_json(&source[*at..]))
    };
    memchr::memchr2_iter(b'{', b'[', source.as_bytes().get(from..)?).map(|offset| from + offset).find(is_start)
}

/// Whether a text begins with a bracket that is not a sentence's own, as in `{name}` or `[a link]`.
fn opens_json(text: &str) -> bool {
    let Some(inside) = text.strip_prefix(['{', '[', '｛', '［']) else { return false };
    let inside = inside.trim_start_matches([' ', '\t']);
    inside.is_empty()
        || inside.starts_with(|c: char| c.is_ascii_digit() || "\r\n\"'“[/}".contains(c))
        || (text.starts_with('[') && inside.starts_with('{'))
        || starts_with_key(inside)
}

fn starts_with_quoted_key(text: &str) -> bool {
    text.starts_with(['"', '“', '\'']) && starts_with_key(text)
}
