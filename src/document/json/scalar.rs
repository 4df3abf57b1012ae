//! Strings, numbers and the three words of JSON.

use super::{scan::Scanner, style::quoted};
use crate::document::{
    FaultKind,
    token::{Tag, Token},
};

impl Scanner<'_> {
    /// Takes a string in any kind of quotes.
    #[inline]
    pub fn string(&mut self) -> bool {
        let start = self.at;
        match self.peek() {
            Some(b'"') => {
                let body = &self.source.as_bytes()[start + 1..];
                match body.iter().position(|byte| matches!(byte, b'"' | b'\\' | ..0x20)) {
                    Some(len) if body[len] == b'"' => {
                        self.at += len + 2;
                        self.tree.tokens.push(Token::new(Tag::String, start..self.at));
                    }
                    _ => self.decoded_string(&['"'], None),
                }
            }
            Some(b'\'') => self.decoded_string(&['\''], Some((FaultKind::SingleQuotes, "JSON needs double quotes"))),
            Some(0xe2) if self.rest().starts_with(['“', '”']) => {
                let slip = (FaultKind::CurlyQuotes, "These are curly quotes. JSON needs straight ones");
                self.decoded_string(&['”', '“', '"'], Some(slip));
            }
            _ => return false,
        }
        true
    }

    fn decoded_string(&mut self, closers: &[char], wrong_quotes: Option<(FaultKind, &str)>) {
        let start = self.at;
        let mut slip = wrong_quotes;
        let mut value = String::new();
        self.next_char();
        loop {
            match self.next_char() {
                Some(c) if closers.contains(&c) => break,
                Some('\\') => value.push(self.escape().unwrap_or_else(|| {
                    slip.get_or_insert((FaultKind::BadEscape, "A backslash in this text must be written twice"));
                    '\\'
                })),
                Some('\n' | '\r') if !self.is_lenient() && !self.string_goes_on() => {
                    return self.unclosed(start, value);
                }
                Some(c) => {
                    if c < ' ' {
                        let message = "This text holds a raw tab or line break. JSON writes them as \\t and \\n";
                        slip.get_or_insert((FaultKind::RawControl, message));
                    }
                    value.push(c);
                }
                None => return self.unclosed(start, value),
            }
        }
        if let Some((kind, message)) = slip {
            self.slip(kind, start..self.at, message, &quoted(&value));
        }
        self.tree.push_decoded(Tag::String, start..self.at, value);
    }

    /// After a line break in a string: whether the next quote is followed by what follows the end of a value.
    fn string_goes_on(&self) -> bool {
        self.rest().split_once('"').is_some_and(|(_, after)| after.trim_start().starts_with([',', '}', ']']))
    }

    fn unclosed(&mut self, start: usize, value: String) {
        let message = match value.contains(['“', '”']) {
            true => "This text has no closing quote. A curly quote does not close it",
            false => "This text has no closing quote",
        };
        let first_line = self.source[start..].lines().next().unwrap_or_default();
        self.stop(FaultKind::Unclosed, start..start + first_line.len(), message.to_owned());
        self.tree.push_decoded(Tag::String, start..self.at, value);
    }

    fn next_char(&mut self) -> Option<char> {
        self.rest().chars().next().inspect(|c| self.at += c.len_utf8())
    }

    /// Takes what follows a backslash, or nothing when that is no escape.
    fn escape(&mut self) -> Option<char> {
        let unit = |text: &str| {
            let digits =
                text.strip_prefix('u')?.get(..4).filter(|digits| digits.bytes().all(|b| b.is_ascii_hexdigit()));
            u16::from_str_radix(digits?, 16).ok()
        };
        let (c, len) = match self.rest().chars().next()? {
            c @ ('"' | '\\' | '/') => (c, 1),
            '\'' if self.is_lenient() => ('\'', 1),
            'b' => ('\u{8}', 1),
            'f' => ('\u{c}', 1),
            'n' => ('\n', 1),
            'r' => ('\r', 1),
            't' => ('\t', 1),
            _ => {
                let first = unit(self.rest())?;
                let second = self.rest()[5..].strip_prefix('\\').and_then(unit);
                // JavaScript accepts half of a surrogate pair. It is one character long there too.
                let c = char::decode_utf16([first].into_iter().chain(second)).next()?.unwrap_or('\u{fffd}');
                (c, c.len_utf16() * 6 - 1)
            }
        };
        self.at += len;
        Some(c)
    }

    pub fn bare_key(&mut self) -> bool {
        let is_part = |c: char| c.is_alphanumeric() || matches!(c, '_' | '$');
        let key = self.rest().split(|c| !is_part(c)).next().unwrap_or_default();
        let range = self.at..self.at + key.len();
        if key.is_empty() || self.peek().is_none() || !self.rest()[key.len()..].trim_start().starts_with([':', '：']) {
            return false;
        }
        self.slip(FaultKind::BareKey, range.clone(), "A key needs double quotes around it", &quoted(key));
        self.at = range.end;
        self.tree.tokens.push(Token { flags: Token::BARE, ..Token::new(Tag::String, range) });
        true
    }

    /// Takes a number, `true`, `false` or `null`.
    pub fn word(&mut self) -> bool {
        let is_part = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'+' | b'.');
        let word = &self.rest()[..self.rest().bytes().take_while(is_part).count()];
        let range = self.at..self.at + word.len();
        let words = [("true", Tag::True), ("false", Tag::False), ("null", Tag::Null)];
        if self.peek().is_none() {
            return false;
        } else if is_json_number(word) {
            self.tree.tokens.push(Token::new(Tag::Number, range.clone()));
        } else if let Some((right, tag)) = words.into_iter().find(|(right, _)| right.eq_ignore_ascii_case(word)) {
            if right != word {
                self.slip(FaultKind::MiscasedWord, range.clone(), &format!("JSON writes `{word}` as `{right}`"), right);
            }
            self.tree.tokens.push(Token::new(tag, range.clone()));
        } else if let Some(value) = loose_number(word, self.is_lenient()) {
            let right = value.to_string();
            if !self.is_lenient() || word.starts_with('+') {
                self.slip(FaultKind::BadNumber, range.clone(), &format!("JSON writes `{word}` as `{right}`"), &right);
            }
            self.tree.push_decoded(Tag::Number, range.clone(), right);
        } else {
            return false;
        }
        self.at = range.end;
        true
    }
}

fn is_json_number(word: &str) -> bool {
    fn after_digits(text: &str) -> Option<&str> {
        Some(text.trim_start_matches(|c: char| c.is_ascii_digit())).filter(|rest| rest.len() < text.len())
    }
    let unsigned = word.strip_prefix('-').unwrap_or(word);
    let rest = unsigned.strip_prefix('0').or_else(|| after_digits(unsigned));
    let rest = rest.and_then(|rest| rest.strip_prefix('.').map_or(Some(rest), after_digits));
    let exponent = |rest| after_digits(str::strip_prefix(rest, ['+', '-']).unwrap_or(rest));
    rest.and_then(|rest| rest.strip_prefix(['e', 'E']).map_or(Some(rest), exponent)) == Some("")
}

/// Reads `+5`, `.5`, `5.` and `007`; with `radixes`, also `0x10` and octal `010`.
fn loose_number(word: &str, radixes: bool) -> Option<f64> {
    let in_radix = |digits: &str, radix| u32::from_str_radix(digits, radix).ok().map(f64::from);
    match word.as_bytes() {
        [b'0', b'x' | b'X', ..] if radixes => in_radix(&word[2..], 16),
        [b'0', rest @ ..] if radixes && rest.iter().all(u8::is_ascii_digit) => in_radix(word, 8),
        _ => word.parse().ok().filter(|value: &f64| value.is_finite()),
    }
}
