//! Strings and keys, in any kind of quotes or none.

use super::{inner_quotes, runs, scan::Scanner, style::quoted};
use crate::document::{
    Fault, FaultKind,
    fault::are_quotes_in_text,
    syntax::Splice,
    token::{Tag, Token},
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Quotes {
    Double,
    Single,
    Curly,
}

impl Quotes {
    /// The kind that a text begins with.
    fn opening(text: &str) -> Option<Self> {
        match text.chars().next()? {
            '"' => Some(Self::Double),
            '\'' => Some(Self::Single),
            '“' | '”' => Some(Self::Curly),
            _ => None,
        }
    }

    fn closers(self) -> &'static [char] {
        match self {
            Self::Double => &['"'],
            Self::Single => &['\''],
            Self::Curly => &['”', '“', '"'],
        }
    }
}

/// What is between the quotes of a string.
#[derive(Default)]
struct Decoded {
    value: String,
    /// The text with `\n`, `\t` and the like left as they are typed.
    as_path: String,
    /// Each backslash that escapes nothing: its offset in the source, and in `value`.
    stray_backslashes: Vec<(usize, usize)>,
    has_control: bool,
}

impl Scanner<'_> {
    /// Takes a string in any kind of quotes.
    #[inline]
    pub fn string(&mut self) -> bool {
        let start = self.at;
        if self.peek() == Some(b'"') {
            let body = &self.source.as_bytes()[start + 1..];
            let len = runs::plain_text(body);
            if body.get(len) == Some(&b'"') {
                self.at += len + 2;
                self.tree.tokens.push(Token::new(Tag::String, start..self.at));
                return true;
            }
        }
        let Some(quotes) = self.peek().and_then(|_| Quotes::opening(self.rest())) else { return false };
        self.decoded_string(quotes, &[]);
        true
    }

    /// Like [`string`](Self::string), but reads on past a quote that cannot be the end of a member.
    #[inline]
    pub fn string_value(&mut self, within: Option<Tag>) -> bool {
        let (start, faults) = (self.at, self.faults.len());
        if !self.string() {
            return false;
        }
        let is_plain_end = matches!(self.rest().as_bytes(), [b',', b'\n' | b'\r' | b'"', ..] | [b'\n' | b'}', ..]);
        if let Some(within) = within.filter(|_| !is_plain_end && !self.stopped && self.seeks_inner_quotes)
            && !inner_quotes::may_follow_member(self.rest(), within)
            && let Some(quotes) = Quotes::opening(&self.source[start..])
        {
            match inner_quotes::find(self.source, self.at, quotes.closers(), within) {
                Some(inner) => {
                    self.at = start;
                    self.tree.tokens.pop();
                    self.faults.truncate(faults);
                    self.decoded_string(quotes, &inner);
                }
                None => self.seeks_inner_quotes = false,
            }
        }
        true
    }

    /// `inner` has the offsets of the quotes that do not close it.
    fn decoded_string(&mut self, quotes: Quotes, inner: &[usize]) {
        let (start, mut text) = (self.at, Decoded::default());
        self.next_char();
        loop {
            if quotes == Quotes::Double {
                let run = &self.rest()[..runs::plain_text(self.rest().as_bytes())];
                text.value.push_str(run);
                text.as_path.push_str(run);
                self.at += run.len();
            }
            let at = self.at;
            let c = match self.next_char() {
                Some(c) if quotes.closers().contains(&c) && inner.last().is_none_or(|last| at > *last) => break,
                Some('\\') => self.escape(quotes).unwrap_or_else(|| {
                    text.stray_backslashes.push((at, text.value.len()));
                    '\\'
                }),
                Some('\n' | '\r') if !self.is_lenient() && !self.string_goes_on() => {
                    return self.unclosed(start, text.value);
                }
                Some(c) => {
                    text.has_control |= c < ' ';
                    c
                }
                None => return self.unclosed(start, text.value),
            };
            text.value.push(c);
            if c < ' ' {
                text.as_path.push_str(&self.source[at..self.at]);
            } else {
                text.as_path.push(c);
            }
        }
        let (range, has_control) = (start..self.at, text.has_control);
        // The repair of a backslash or an inner quote comes first, and may leave nothing else to mend.
        let is_otherwise_sound = text.stray_backslashes.is_empty() && inner.is_empty();
        let value = self.settle_backslashes(start, text);
        if !inner.is_empty() {
            self.report_inner_quotes(start, quotes, inner, &value);
        }
        let slip = match quotes {
            _ if !is_otherwise_sound => None,
            _ if has_control => Some((
                FaultKind::RawControl,
                "This text holds a raw tab or line break. JSON writes them as \\t and \\n",
            )),
            Quotes::Single => Some((FaultKind::SingleQuotes, "JSON needs double quotes")),
            Quotes::Curly => Some((FaultKind::CurlyQuotes, "These are curly quotes. JSON needs straight ones")),
            Quotes::Double => None,
        };
        if let Some((kind, message)) = slip {
            self.slip(kind, range.clone(), message, &quoted(&value));
        }
        self.tree.push_decoded(Tag::String, range, value);
    }

    /// Reports the backslashes that escape nothing in the string just taken, and returns the text as it was meant.
    fn settle_backslashes(&mut self, start: usize, text: Decoded) -> String {
        let (source, strays) = (self.source, &text.stray_backslashes);
        let Some(&(first, _)) = strays.first() else { return text.value };
        let escaped = || strays.iter().filter_map(|(at, _)| source[at + 1..].chars().next());
        if !escaped().all(|c| c.is_ascii_punctuation() || c == '’') {
            // Whoever wrote `\i` in `C:\notes\items` meant no line break by `\n`.
            let value = if escaped().any(char::is_alphanumeric) { text.as_path } else { text.value };
            let message = "A backslash in this text must be written twice";
            self.slip(FaultKind::BadEscape, start..self.at, message, &quoted(&value));
            return value;
        }
        let is_sure = escaped().all(|c| matches!(c, '\'' | '’')) && !source[start..self.at].contains(":\\");
        let mark = first..source.ceil_char_boundary(first + 2);
        let message = format!("JSON allows no backslash before `{}`", &source[first + 1..mark.end]);
        let each = |with: &'static str| strays.iter().map(move |(at, _)| Splice::new(*at..at + 1, with));
        let fault =
            Fault::new(FaultKind::NeedlessEscape, mark, message).with_repair("Remove the backslash", is_sure, each(""));
        self.faults.push(if is_sure { fault } else { fault.with_repair("Keep it as text", false, each("\\\\")) });
        let is_stray = |at: usize| strays.binary_search_by_key(&at, |(_, in_value)| *in_value).is_ok();
        text.value.char_indices().filter(|(at, _)| !is_stray(*at)).map(|(_, c)| c).collect()
    }

    fn report_inner_quotes(&mut self, start: usize, quotes: Quotes, inner: &[usize], value: &str) {
        let first = inner[0]..self.source.ceil_char_boundary(inner[0] + 1);
        let fault = |advice: &str| {
            Fault::new(FaultKind::InnerQuote, first, format!("This quote inside the text ends it too soon. {advice}"))
        };
        self.faults.push(if quotes == Quotes::Double {
            let escapes = inner.iter().map(|at| Splice::new(*at..*at, "\\"));
            let is_sure = are_quotes_in_text(self.source, inner);
            fault("JSON writes it as \\\"").with_repair("Keep the quotes as text", is_sure, escapes)
        } else {
            let whole = Splice::new(start..self.at, quoted(value));
            fault("Put straight double quotes around the text").with_repair("Write it as JSON does", false, [whole])
        });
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
    fn escape(&mut self, quotes: Quotes) -> Option<char> {
        let unit = |text: &str| {
            let digits =
                text.strip_prefix('u')?.get(..4).filter(|digits| digits.bytes().all(|b| b.is_ascii_hexdigit()));
            u16::from_str_radix(digits?, 16).ok()
        };
        let (c, len) = match self.rest().chars().next()? {
            c @ ('"' | '\\' | '/') => (c, 1),
            '\'' if self.is_lenient() || quotes == Quotes::Single => ('\'', 1),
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
}
