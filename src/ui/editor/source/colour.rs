//! Telling the parts of a row apart by its characters alone, so that broken text is coloured too.

use std::ops::Range;

/// What a row begins inside of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Within {
    #[default]
    Nothing,
    Quotes(u8),
    LineComment,
    BlockComment,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Plain,
    Mark,
    Key,
    Text,
    Literal,
    Comment,
}

/// Calls `found` for each part of a row in turn, and says what the next row begins inside of.
pub fn parts(
    source: &str,
    row: Range<usize>,
    mut within: Within,
    is_yaml: bool,
    mut found: impl FnMut(Range<usize>, Part),
) -> Within {
    let (bytes, mut at) = (&source.as_bytes()[..row.end], row.start);
    let is_mark = |byte: u8| matches!(byte, b'{' | b'}' | b'[' | b']' | b',' | b':');
    while at < row.end {
        let start = at;
        if within == Within::Nothing {
            let starts_word = at == 0 || bytes[at - 1].is_ascii_whitespace() || is_mark(bytes[at - 1]);
            (within, at) = match bytes[at..] {
                [quote @ (b'"' | b'\''), ..] if starts_word || !is_yaml => (Within::Quotes(quote), at + 1),
                [b'#', ..] if is_yaml => (Within::LineComment, at),
                [b'/', b'/', ..] if !is_yaml => (Within::LineComment, at),
                [b'/', b'*', ..] if !is_yaml => (Within::BlockComment, at + 2),
                _ => (within, at),
            };
        }
        let run = |keeps: &dyn Fn(u8) -> bool| at + bytes[at..].iter().take_while(|byte| keeps(**byte)).count();
        let part;
        (part, at) = match within {
            Within::LineComment => (Part::Comment, row.end),
            Within::BlockComment => {
                let end = memchr::memmem::find(&bytes[at..], b"*/").inspect(|_| within = Within::Nothing);
                (Part::Comment, end.map_or(row.end, |end| at + end + 2))
            }
            Within::Quotes(quote) => {
                let is_escaped =
                    |end: usize| bytes[..end].iter().rev().take_while(|byte| **byte == b'\\').count() % 2 == 1;
                let end = memchr::memchr_iter(quote, &bytes[at..]).map(|end| at + end).find(|end| !is_escaped(*end));
                (Part::Text, end.inspect(|_| within = Within::Nothing).map_or(row.end, |end| end + 1))
            }
            Within::Nothing if bytes[at].is_ascii_whitespace() => {
                (Part::Plain, run(&|byte| byte.is_ascii_whitespace()))
            }
            Within::Nothing if is_mark(bytes[at]) => (Part::Mark, at + 1),
            Within::Nothing => {
                let end = run(&|byte| !byte.is_ascii_whitespace() && !is_mark(byte) && (is_yaml || byte != b'"'));
                let is_literal = matches!(bytes[at..end], [b'0'..=b'9', ..] | [b'-' | b'+', b'0'..=b'9', ..])
                    || matches!(&bytes[at..end], b"true" | b"false" | b"null");
                (if is_literal { Part::Literal } else { Part::Plain }, end)
            }
        };
        let is_key = !matches!(part, Part::Comment | Part::Mark)
            && match source.as_bytes()[at..] {
                [b':', next, ..] => !is_yaml || next.is_ascii_whitespace(),
                _ => false,
            };
        found(start..at, if is_key { Part::Key } else { part });
    }
    if bytes.ends_with(b"\n") && within != Within::BlockComment { Within::Nothing } else { within }
}
