//! What can be wrong with the syntax of a text, and what would mend it.

use std::ops::Range;

use super::{Change, Text, plan::joined, syntax::Splice};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FaultKind {
    Comment,
    TrailingComma,
    SingleQuotes,
    CurlyQuotes,
    /// A quote that is part of a text, and ends it too soon.
    InnerQuote,
    BareKey,
    /// A no-break, ideographic or zero-width space between values.
    OddSpace,
    /// A full-width comma, colon or bracket.
    FullWidth,
    /// A Markdown code fence.
    Fence,
    /// Sentences before or after the data.
    Prose,
    MissingComma,
    /// `key 4` or `key = 4` in YAML.
    MissingColon,
    /// `key:4` or `-item` in YAML.
    MissingSpace,
    /// A YAML key that stands to the left of the list entry that it belongs to.
    Outdented,
    /// A raw tab or line break in a string.
    RawControl,
    BadEscape,
    /// A backslash before a mark that needs none, as in `\'`.
    NeedlessEscape,
    BadNumber,
    /// `1,500` or `0,5`.
    NumberComma,
    /// `007`, which may be a code or an octal number.
    LeadingZero,
    /// `True`, `NULL` and the like.
    MiscasedWord,
    ConflictMarker,
    /// YAML text that needs quotes around it.
    Unquoted,
    Unclosed,
    Unexpected,
    TooDeep,
    Empty,
}

impl FaultKind {
    /// Whether the JSON scanner stops at such a fault. It reads past any other as that was meant.
    pub(super) fn ends_scan(self) -> bool {
        matches!(self, Self::ConflictMarker | Self::Unclosed | Self::Unexpected | Self::TooDeep | Self::Empty)
    }
}

/// A place where the text breaks its syntax.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub kind: FaultKind,
    pub range: Range<usize>,
    pub message: String,
    /// The likeliest first.
    pub repairs: Vec<Repair>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Repair {
    pub label: String,
    /// Whether it keeps every character that the author meant, with no guess at what that was.
    pub is_sure: bool,
    pub(super) splices: Vec<Splice>,
}

impl Fault {
    pub(super) fn new(kind: FaultKind, range: Range<usize>, message: impl Into<String>) -> Self {
        Self { kind, range, message: message.into(), repairs: Vec::new() }
    }

    pub(super) fn with_repair(
        mut self,
        label: impl Into<String>,
        is_sure: bool,
        splices: impl IntoIterator<Item = Splice>,
    ) -> Self {
        self.repairs.push(Repair { label: label.into(), is_sure, splices: splices.into_iter().collect() });
        self
    }
}

impl Repair {
    /// The one splice that carries it out in the text that has the fault.
    pub fn change(&self, text: &Text) -> Option<Change> {
        let Splice { range, text: with } = joined(text, &self.splices)?;
        Some(Change::Splice { file: text.name().clone(), range, text: with })
    }
}

/// Makes every repair a guess. In a text that cannot be read to its end, any slip may have been misread.
pub(super) fn doubt_repairs(faults: &mut [Fault]) {
    for repair in faults.iter_mut().flat_map(|fault| &mut fault.repairs) {
        repair.is_sure = false;
    }
}

/// Whether a character passes for a space, or for nothing, to the eye but not to a parser.
pub fn is_odd_space(c: char) -> bool {
    !c.is_ascii() && (c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'))
}

/// Whether the quotes at these offsets, all inside one text, can only be part of it: they stand in pairs around words,
/// or each is an apostrophe or an inch mark.
pub(super) fn are_quotes_in_text(source: &str, quotes: &[usize]) -> bool {
    let after = |at: usize| source.ceil_char_boundary(at + 1);
    let holds_words = |pair: &[usize]| {
        let inside = pair.get(1).map_or("", |closer| &source[after(pair[0])..*closer]);
        inside.trim() == inside && inside.contains(char::is_alphanumeric)
    };
    let is_mark = |at: &usize| {
        let (before, is_apostrophe) = (&source[..*at], source[*at..].starts_with('\''));
        let is_in_word =
            before.ends_with(char::is_alphanumeric) && source[after(*at)..].starts_with(char::is_alphabetic);
        before.ends_with(|c: char| c.is_ascii_digit()) || (is_apostrophe && (is_in_word || before.ends_with('s')))
    };
    quotes.chunks(2).all(holds_words) || quotes.iter().all(is_mark)
}
