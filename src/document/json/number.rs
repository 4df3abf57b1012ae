//! Numbers and the three words of JSON.

use super::scan::Scanner;
use crate::document::{
    Fault, FaultKind,
    syntax::Splice,
    token::{Tag, Token},
};

const COMMAS: [char; 2] = [',', '，'];

impl Scanner<'_> {
    /// Takes a number, `true`, `false` or `null`.
    pub fn word(&mut self, within: Option<Tag>) -> bool {
        let is_part = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'+' | b'.');
        let word = &self.rest()[..self.rest().bytes().take_while(is_part).count()];
        let range = self.at..self.at + word.len();
        let words = [("true", Tag::True), ("false", Tag::False), ("null", Tag::Null)];
        if self.peek().is_none() {
            return false;
        } else if within == Some(Tag::Object) && self.number_with_commas(word) {
            return true;
        } else if is_json_number(word) {
            self.tree.tokens.push(Token::new(Tag::Number, range.clone()));
        } else if let Some((right, tag)) = words.into_iter().find(|(right, _)| right.eq_ignore_ascii_case(word)) {
            if right != word {
                self.slip(FaultKind::MiscasedWord, range.clone(), &format!("JSON writes `{word}` as `{right}`"), right);
            }
            self.tree.tokens.push(Token::new(tag, range.clone()));
        } else if let Some(value) = loose_number(word, self.is_lenient()) {
            let right = respelt_number(word).unwrap_or_else(|| value.to_string());
            if !self.is_lenient() && is_group_of_thousands(&self.source[..self.at], word) {
                let message = "A number has no commas in JSON. In a list, this one is read as two numbers";
                self.faults.push(Fault::new(FaultKind::NumberComma, range.start - 1..range.end, message));
            } else if !self.is_lenient() || word.starts_with('+') {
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

    /// Takes `1,500` or `0,5` as the value of a key. `word` is what stands before the first comma.
    #[inline]
    fn number_with_commas(&mut self, word: &str) -> bool {
        let rest = self.rest();
        let is_digit = |c: char| c.is_ascii_digit();
        if !rest[word.len()..].strip_prefix(COMMAS).is_some_and(|after| after.starts_with(is_digit)) {
            return false;
        }
        let after = rest[word.len()..].trim_start_matches(|c| is_digit(c) || c == '.' || COMMAS.contains(&c));
        let mut written = &rest[..rest.len() - after.len()];
        // What follows the last comma may be the next key, which some files write without quotes.
        if !written.ends_with(is_digit) || after.trim_start().starts_with(':') || after.starts_with(char::is_alphabetic)
        {
            written = written.rsplit_once(COMMAS).map_or(written, |(number, _)| number);
        }
        let (readings, is_sure) = comma_readings(written);
        let Some(likeliest) = readings.first() else { return false };
        let range = self.at..self.at + written.len();
        let message = format!("A number has no commas in JSON. Write `{written}` as `{}`", readings.join("` or `"));
        let mut fault = Fault::new(FaultKind::NumberComma, range.clone(), message);
        for reading in &readings {
            fault = fault.with_repair(format!("Use {reading}"), is_sure, [Splice::new(range.clone(), reading)]);
        }
        self.faults.push(fault);
        self.at = range.end;
        self.tree.push_decoded(Tag::Number, range, likeliest.clone());
        true
    }
}

/// The numbers that one with commas may mean, the likeliest first, and whether that one is certain.
fn comma_readings(written: &str) -> (Vec<String>, bool) {
    let groups: Vec<&str> = written.split(COMMAS).collect();
    let [first, between @ .., last] = &groups[..] else { return (Vec::new(), false) };
    let last_digits = last.split('.').next().unwrap_or_default().len();
    let whole = Some(groups.concat()).filter(|whole| last_digits >= 3 && !first.contains('.') && is_json_number(whole));
    let is_thousands = whole.is_some()
        && first.trim_start_matches('-').len() <= 3
        && last_digits == 3
        && between.iter().all(|group| group.len() == 3);
    // With one comma and no point, `1,500` is one and a half in much of the world.
    if is_thousands && (!between.is_empty() || last.contains('.')) {
        return (Vec::from_iter(whole), true);
    }
    let fraction = Some(format!("{}.{last}", first.replace('.', "")));
    let fraction = fraction.filter(|fraction| between.is_empty() && is_json_number(fraction));
    (whole.into_iter().chain(fraction).collect(), false)
}

/// Whether a word is the `000` of `1,000`.
fn is_group_of_thousands(before: &str, word: &str) -> bool {
    matches!(word.as_bytes(), [b'0', _, _]) && matches!(before.as_bytes(), [.., b'0'..=b'9', b','])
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
