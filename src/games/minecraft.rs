//! What the two Minecraft plugins share: colour codes, and telling their files by their keys.

use super::preview::Span;
use crate::document::Text;

/// The colours of the codes `0` to `f`.
const COLOURS: [u32; 16] = [
    0x000000, 0x0000aa, 0x00aa00, 0x00aaaa, 0xaa0000, 0xaa00aa, 0xffaa00, 0xaaaaaa, 0x555555, 0x5555ff, 0x55ff55,
    0x55ffff, 0xff5555, 0xff55ff, 0xffff55, 0xffffff,
];

/// A text with `&` or `§` codes as the game colours it.
pub fn coloured(text: &str) -> Vec<Span> {
    let (mut spans, mut colour, mut rest) = (Vec::<Span>::new(), COLOURS[15], text);
    while let Some(c) = rest.chars().next() {
        rest = &rest[c.len_utf8()..];
        let code = rest.chars().next().filter(|_| matches!(c, '&' | '§')).map(|code| code.to_ascii_lowercase());
        let hex = rest.get(1..7).filter(|_| code == Some('#')).and_then(|hex| u32::from_str_radix(hex, 16).ok());
        let (len, next) = match (hex, code, code.and_then(|code| code.to_digit(16))) {
            (Some(hex), ..) => (7, hex),
            (_, _, Some(digit)) => (1, COLOURS[digit as usize]),
            (_, Some('k'..='o'), _) => (1, colour),
            (_, Some('r'), _) => (1, COLOURS[15]),
            _ => (0, colour),
        };
        (rest, colour) = (&rest[len..], next);
        let [_, rgb @ ..] = colour.to_be_bytes();
        match spans.last_mut() {
            _ if len > 0 => {}
            Some(span) if span.rgb == rgb => span.text.push(c),
            _ => spans.push(Span { text: c.into(), rgb }),
        }
    }
    spans
}

/// A text without its colour codes.
pub fn plain(text: &str) -> String {
    coloured(text).into_iter().map(|span| span.text).collect::<String>().trim().to_owned()
}

/// Whether the root has one of these keys. Broken text is judged by how its lines begin.
pub fn has_any(text: &Text, keys: &[&str]) -> bool {
    let is_key = |line: &str| line.split_once([':', '：']).is_some_and(|(key, _)| keys.contains(&key.trim_end()));
    keys.iter().any(|key| text.root().has(key))
        || (text.is_broken() && text.source().trim_start_matches('\u{feff}').lines().any(is_key))
}
