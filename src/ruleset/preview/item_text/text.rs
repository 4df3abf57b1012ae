//! Numbers, sums and lists as the Engine writes them.

use std::fmt::Display;

use crate::{
    document::Node,
    text::words::{joined, numeral},
};

/// A value after its lead-in, or nothing without a value.
pub fn prefixed(lead: &str, value: Option<impl Display>) -> String {
    value.map(|value| format!("{lead}{value}")).unwrap_or_default()
}

/// ` (text)`, or nothing for no text.
pub fn aside(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!(" ({text})") }
}

/// The text when a flag is on, otherwise nothing.
pub fn flagged(flag: Node<'_>, text: &str) -> String {
    if flag.is_true() { text.to_owned() } else { String::new() }
}

/// The text for a key that is there, otherwise nothing.
pub fn given<'a>(node: Node<'a>, text: impl FnOnce(Node<'a>) -> String) -> String {
    node.present().map(text).unwrap_or_default()
}

pub fn word(node: Node<'_>) -> Option<&str> {
    node.str().filter(|text| !text.is_empty())
}

pub fn figure(node: Node<'_>) -> Option<String> {
    node.num().map(numeral)
}

/// The number under a key that must have one, and a blank where it is missing.
pub fn number_at(node: Node<'_>, key: &str) -> String {
    figure(node.get(key)).unwrap_or_default()
}

/// `1 round`, `2 rounds`.
pub fn plural(count: Node<'_>, noun: &str) -> String {
    format!("{} {noun}{}", figure(count).unwrap_or_default(), if count.num() == Some(1.0) { "" } else { "s" })
}

/// `+2`, `-2`, `0`.
pub fn signed(n: f64) -> String {
    format!("{}{}", if n > 0.0 { "+" } else { "" }, numeral(n))
}

/// A weight, to two decimals at most.
pub fn hundredths(n: f64) -> String {
    numeral((n * 100.0 + 0.5).floor() / 100.0)
}

/// A sum with spaces round its signs: `1d4 + Brawn - 1`.
#[derive(Default)]
pub struct Sum(String);

impl Sum {
    pub fn word(mut self, word: Option<impl AsRef<str>>) -> Self {
        self.0 = joined([self.0.as_str(), word.as_ref().map_or("", AsRef::as_ref)], " + ");
        self
    }

    pub fn number(self, n: Option<f64>) -> Self {
        match n.filter(|n| *n != 0.0) {
            Some(n) if n < 0.0 && !self.0.is_empty() => Self(format!("{} - {}", self.0, numeral(-n))),
            n => self.word(n.map(numeral)),
        }
    }

    pub fn text(self) -> String {
        if self.0.is_empty() { "0".to_owned() } else { self.0 }
    }
}

/// `{dice, flat}` as `1d4 + 1`.
pub fn spaced(amount: Node<'_>) -> String {
    Sum::default().word(amount.get("dice").str()).number(amount.get("flat").num()).text()
}

/// `{dice, flat}` as `1d4+1`.
pub fn tight(amount: Node<'_>) -> String {
    let flat = amount.get("flat").num().unwrap_or(0.0);
    match word(amount.get("dice")) {
        Some(dice) => prefixed(dice, Some(if flat == 0.0 { String::new() } else { signed(flat) })),
        None => numeral(flat),
    }
}

/// White space as JavaScript knows it.
pub fn is_space(c: char) -> bool {
    c == '\u{feff}' || (c.is_whitespace() && c != '\u{85}')
}

/// A summary on one line, cut to 320 UTF-16 units, at the end of a sentence if there is one late enough.
pub fn shortened(summary: &str) -> String {
    let whole = joined(summary.split(is_space), " ");
    let units: Vec<u16> = whole.encode_utf16().collect();
    let Some(head) = units.get(..320).filter(|head| head.len() < units.len()) else { return whole };
    match head.windows(2).rposition(|pair| pair == [b'.', b' '].map(u16::from)) {
        Some(stop) if stop > 80 => String::from_utf16_lossy(&head[..=stop]),
        _ => format!("{}…", String::from_utf16_lossy(head).trim_end_matches(is_space)),
    }
}
