//! YAML as a Minecraft server reads it: the syntax of YAML 1.2, with the scalar types of YAML 1.1.
//!
//! A value's range takes in its anchor and tag. An alias is a copy of what it names, and every token of the copy has
//! the range of the alias.

mod causes;
mod continuation;
mod marks;
mod scalar;
mod scan;
mod slips;
mod spaces;
mod style;
#[cfg(test)]
mod tests;
mod write;

pub use causes::misreadings;
pub use scalar::{is_ambiguous, is_coloured_word, single_quoted};
pub(super) use scan::scan;
pub(super) use write::YamlWriter;

/// The offset of the next character that is neither white space nor part of a comment.
fn skip_trivia(source: &str, mut at: usize) -> usize {
    loop {
        at = source.len() - source[at..].trim_start_matches(is_blank).len();
        if !source[at..].starts_with('#') {
            return at;
        }
        at = line_end(source, at);
    }
}

fn is_blank(c: char) -> bool {
    matches!(c, ' ' | '\t' | '\r' | '\n')
}

fn line_start(source: &str, at: usize) -> usize {
    source[..at].rfind(['\r', '\n']).map_or(super::pasted::text_start(source).min(at), |end| end + 1)
}

/// Where the line that holds an offset ends, before its line break.
fn line_end(source: &str, at: usize) -> usize {
    source[at..].find(['\r', '\n']).map_or(source.len(), |len| at + len)
}

/// The end of the anchor, alias or tag that starts at an offset.
fn property_end(source: &str, at: usize) -> usize {
    let is_verbatim = source[at..].starts_with("!<");
    let ends = |c: char| is_blank(c) || (!is_verbatim && matches!(c, ',' | '[' | ']' | '{' | '}'));
    source[at..].find(ends).map_or(source.len(), |len| at + len)
}

/// The end of the quoted scalar that starts at an offset.
fn quoted_end(source: &str, start: usize) -> usize {
    let (bytes, mut at) = (source.as_bytes(), start + 1);
    while let Some(&byte) = bytes.get(at) {
        match (bytes[start], byte, bytes.get(at + 1)) {
            (b'"', b'\\', _) | (b'\'', b'\'', Some(b'\'')) => at += 2,
            (quote, ..) if quote == byte => return at + 1,
            _ => at += 1,
        }
    }
    source.len()
}
