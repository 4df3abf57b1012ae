//! What an unquoted scalar means in YAML 1.1, and how to write a text so that it stays one.

use crate::document::token::Tag;

/// The type of an unquoted scalar and, for a number, its value as Java would print it.
pub(super) fn resolve(text: &str) -> (Tag, Option<String>) {
    match text {
        "" | "~" | "null" | "Null" | "NULL" => (Tag::Null, None),
        "true" | "True" | "TRUE" | "yes" | "Yes" | "YES" | "on" | "On" | "ON" => (Tag::True, None),
        "false" | "False" | "FALSE" | "no" | "No" | "NO" | "off" | "Off" | "OFF" => (Tag::False, None),
        _ => number(text).map_or((Tag::String, None), |number| (Tag::Number, Some(number))),
    }
}

fn number(text: &str) -> Option<String> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let sign = if text.starts_with('-') { -1 } else { 1 };
    if !unsigned.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
        return None;
    }
    let digits = unsigned.replace('_', "");
    let whole = |digits: &str, radix: u32| {
        let plain = digits.chars().all(|c| c.is_digit(radix));
        i128::from_str_radix(digits, radix).ok().filter(|_| plain).map(|n| (n * sign).to_string())
    };
    let float = |value: f64| format!("{:?}", value * sign as f64);
    match unsigned.as_bytes() {
        b".inf" | b".Inf" | b".INF" => Some(float(f64::INFINITY)),
        b".nan" | b".NaN" | b".NAN" => (text == unsigned).then(|| float(f64::NAN)),
        [b'0', b'x', ..] => whole(&digits[2..], 16),
        [b'0', b'b', ..] => whole(&digits[2..], 2),
        _ if digits.contains(':') => {
            let (places, fraction) = digits.split_once('.').map_or((&*digits, None), |(a, b)| (a, Some(b)));
            let total = places.split(':').enumerate().try_fold(0i128, |total, (index, place)| {
                let value = place.parse::<u32>().ok().filter(|_| !place.starts_with('+'))?;
                (index == 0 || (value < 60 && place.len() <= 2)).then_some(())?;
                total.checked_mul(60)?.checked_add(value.into())
            })?;
            match fraction {
                Some(fraction) => format!("{total}.{fraction}").parse().ok().map(float),
                None => (!digits.starts_with('0')).then(|| (total * sign).to_string()),
            }
        }
        _ if digits.contains(['.', 'e', 'E']) => digits.parse().ok().map(float),
        [b'0', _, ..] => whole(&digits, 8),
        _ => whole(&digits, 10),
    }
}

fn is_date(text: &str) -> bool {
    let day = text.split(['T', 't', ' ']).next().unwrap_or_default();
    let parts: Vec<&str> = day.split('-').collect();
    let has_time = text.len() > day.len() && text.matches(':').count() >= 2;
    parts.iter().all(|part| part.bytes().all(|byte| byte.is_ascii_digit()))
        && match parts.iter().map(|part| part.len()).collect::<Vec<_>>()[..] {
            [4, 2, 2] => text == day || has_time,
            [4, 1 | 2, 1 | 2] => has_time,
            _ => false,
        }
}

/// Whether YAML 1.1 and 1.2 read this unquoted scalar differently.
pub fn is_ambiguous(text: &str) -> bool {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let in_radix = |prefix, radix| text.strip_prefix(prefix).and_then(|digits| u64::from_str_radix(digits, radix).ok());
    let newer = match in_radix("0x", 16).or_else(|| in_radix("0o", 8)) {
        Some(whole) => Some(whole as f64),
        None => text.parse::<f64>().ok().filter(|_| unsigned.starts_with(|c: char| c.is_ascii_digit() || c == '.')),
    };
    match resolve(text) {
        (Tag::True | Tag::False, _) => !text.eq_ignore_ascii_case("true") && !text.eq_ignore_ascii_case("false"),
        (_, Some(older)) => older.parse::<f64>().is_ok_and(|older| older.is_finite() && Some(older) != newer),
        _ => newer.is_some() || is_date(text),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Quotes {
    None,
    Single,
    Double,
}

impl Quotes {
    pub fn of(raw: &str) -> Self {
        match raw.as_bytes().first() {
            Some(b'\'') => Self::Single,
            Some(b'"') => Self::Double,
            _ => Self::None,
        }
    }

    /// A text in these quotes, or in stronger ones when it needs them.
    pub fn write(self, text: &str, in_flow: bool) -> String {
        let needs_escape =
            |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}');
        if self == Self::Double || text.contains(needs_escape) {
            let escaped = text.chars().map(|c| match c {
                '"' | '\\' => format!("\\{c}"),
                '\n' => "\\n".to_owned(),
                _ if needs_escape(c) => format!("\\u{:04x}", u32::from(c)),
                _ => c.to_string(),
            });
            format!("\"{}\"", escaped.collect::<String>())
        } else if self == Self::None && can_be_plain(text, in_flow) {
            text.to_owned()
        } else {
            single_quoted(text)
        }
    }
}

/// Whether an anchor is a colour code and a word, like `6Big` or `cHard`, and not a name that one gives, like `base` or `a1`.
pub fn is_coloured_word(anchor: &str) -> bool {
    let mut chars = anchor.chars();
    match (chars.next(), chars.next()) {
        (Some('0'..='9' | '#'), Some(_)) => true,
        (Some('a'..='z'), Some(next)) => !matches!(next, 'a'..='z' | '0'..='9' | '_' | '-'),
        _ => false,
    }
}

pub fn single_quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', "''"))
}

fn can_be_plain(text: &str, in_flow: bool) -> bool {
    let reads_otherwise = resolve(text).0 != Tag::String || is_ambiguous(text) || ["<<", "="].contains(&text);
    let breaks_syntax = text.starts_with(|c| "-?:,[]{}#&*!|>'\"%@` ".contains(c))
        || text.starts_with("...")
        || text.ends_with([':', ' '])
        || text.contains(": ")
        || text.contains(" #")
        || (in_flow && text.contains([',', '[', ']', '{', '}', ':', '?']));
    !reads_otherwise && !breaks_syntax
}
