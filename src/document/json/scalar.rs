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
        // `as_path` is the text with `\n`, `\t` and the like left as they are typed.
        let (mut value, mut as_path) = (String::new(), String::new());
        let (mut has_bad_escape, mut is_path, mut has_control) = (false, false, false);
        self.next_char();
        loop {
            let at = self.at;
            let c = match self.next_char() {
                Some(c) if closers.contains(&c) => break,
                Some('\\') => self.escape(closers).unwrap_or_else(|| {
                    has_bad_escape = true;
                    is_path |= self.rest().starts_with(char::is_alphanumeric);
                    '\\'
                }),
                Some('\n' | '\r') if !self.is_lenient() && !self.string_goes_on() => {
                    return self.unclosed(start, value);
                }
                Some(c) => {
                    has_control |= c < ' ';
                    c
                }
                None => return self.unclosed(start, value),
            };
            value.push(c);
            if c < ' ' {
                as_path.push_str(&self.source[at..self.at]);
            } else {
                as_path.push(c);
            }
        }
        // Whoever wrote `\i` in `C:\notes\items` meant no line break by `\n`.
        let value = if is_path { as_path } else { value };
        // One repair mends the whole string, so it goes by the slip that is least sure.
        let slip = if has_bad_escape {
            Some((FaultKind::BadEscape, "A backslash in this text must be written twice"))
        } else if has_control {
            Some((FaultKind::RawControl, "This text holds a raw tab or line break. JSON writes them as \\t and \\n"))
        } else {
            wrong_quotes
        };
        if let Some((kind, message)) = slip {
            self.slip(kind, start..self.at, message, &quoted(&value));
        }
        self.tree.push_decoded(Tag::String, start..self.at, value);
    }

    /// After a line break in a string: whether the next quote is followed by what follows the end of a value.
    fn string_goes_on(&mut self) -> bool {
        if self.at > self.closing_quote {
            let Some((before, after)) = self.rest().split_once('"') else { return false };
            if !after.trim_start().starts_with([',', '}', ']']) {
                return false;
            }
            self.closing_quote = self.at + before.len();
        }
        true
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
    fn escape(&mut self, closers: &[char]) -> Option<char> {
        let unit = |text: &str| {
            let digits =
                text.strip_prefix('u')?.get(..4).filter(|digits| digits.bytes().all(|b| b.is_ascii_hexdigit()));
            u16::from_str_radix(digits?, 16).ok()
        };
        let (c, len) = match self.rest().chars().next()? {
            c @ ('"' | '\\' | '/') => (c, 1),
            '\'' if self.is_lenient() || closers.contains(&'\'') => ('\'', 1),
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
            let right = respelt_number(word).unwrap_or_else(|| value.to_string());
            if !self.is_lenient() || word.starts_with('+') {
                let has_zeros = matches!(word.trim_start_matches(['+', '-']).as_bytes(), [b'0', b'0'..=b'9', ..]);
                let kind = if has_zeros { FaultKind::LeadingZero } else { FaultKind::BadNumber };
                self.slip(kind, range.clone(), &format!("JSON writes `{word}` as `{right}`"), &right);
            }
            self.tree.push_decoded(Tag::Number, range.clone(), value.to_string());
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

/// `+5`, `.5` or `5.` as JSON writes it, with every digit kept.
fn respelt_number(word: &str) -> Option<String> {
    let (sign, digits) = word.strip_prefix('-').map_or(("", word.trim_start_matches('+')), |digits| ("-", digits));
    let zero = if digits.starts_with('.') { "0" } else { "" };
    Some(format!("{sign}{zero}{}", digits.trim_end_matches('.'))).filter(|right| is_json_number(right))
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
