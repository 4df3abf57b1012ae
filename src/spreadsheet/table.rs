//! Rows of cells, whichever file or clipboard they came from, and the mark that keeps text exactly as it is.

use unicode_normalization::UnicodeNormalization;

use crate::text::{number::unmistakable, words::numeral};

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Cell {
    #[default]
    Empty,
    /// As a person typed it, tidied. It may spell a number.
    Text(String),
    /// Text to be taken character for character.
    Exact(String),
    Number(f64),
    /// A number, and the coin or unit that its format shows beside it.
    Formatted(f64, String),
    /// What a spreadsheet program left where the value was, and what to do about it.
    Spoilt(String),
}

impl Cell {
    /// A cell of a file or of the clipboard.
    pub fn read(text: &str) -> Self {
        match text.strip_prefix('\'') {
            Some(rest) if is_fragile(rest) => Self::Exact(rest.to_owned()),
            _ if is_error(text.trim()) => Self::error(text.trim()),
            _ => Self::typed(text),
        }
    }

    pub fn typed(text: &str) -> Self {
        Some(tidy(text)).filter(|text| !text.is_empty()).map_or(Self::Empty, Self::Text)
    }

    pub(super) fn error(error: &str) -> Self {
        Self::Spoilt(format!("{error} is a spreadsheet error, not a value. Mend the formula, or type the value"))
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::Empty
    }

    pub fn text(&self) -> String {
        match self {
            Self::Empty | Self::Spoilt(_) => String::new(),
            Self::Text(text) | Self::Exact(text) => text.clone(),
            Self::Number(number) => numeral(*number),
            Self::Formatted(number, unit) => format!("{} {unit}", unmistakable(*number)),
        }
    }

    /// Its text, in which a number reads one way whatever the decimal mark.
    pub(super) fn exact_text(&self) -> String {
        if let Self::Number(number) = self { unmistakable(*number) } else { self.text() }
    }

    /// A bare number with a unit that is given elsewhere, as in its header. Any other cell stays as it is.
    pub fn with_unit(&self, unit: Option<&str>) -> Self {
        let is_bare = |text: &str| text.contains(char::is_numeric) && !text.contains(char::is_alphabetic);
        match (self, unit) {
            (Self::Number(number), Some(unit)) => Self::Formatted(*number, unit.to_owned()),
            (Self::Text(text), Some(unit)) if is_bare(text) && text.ends_with(char::is_numeric) => {
                Self::Text(format!("{text} {unit}"))
            }
            _ => self.clone(),
        }
    }

    /// Whether this cell, as it came back, is the one that was `written`.
    pub(super) fn repeats(&self, written: &Self) -> bool {
        let loose = |cell: &Self| tidy(&cell.text()).replace('\u{a0}', " ");
        match self {
            Self::Spoilt(_) => false,
            Self::Exact(text) => *text == written.text(),
            _ => loose(self) == loose(written),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row {
    /// As a spreadsheet program numbers it, from 1.
    pub number: usize,
    pub cells: Vec<Cell>,
    /// The name of the part that it came from, in a list of several parts.
    pub section: Option<String>,
}

impl Row {
    pub fn new(number: usize, cells: Vec<Cell>) -> Self {
        Self { number, cells, section: None }
    }

    pub(super) fn filled(&self) -> impl Iterator<Item = &Cell> {
        self.cells.iter().filter(|cell| !cell.is_empty())
    }

    /// The position and the cell, if just one is filled.
    pub(super) fn only_cell(&self) -> Option<(usize, &Cell)> {
        let mut filled = self.cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty());
        filled.next().filter(|_| filled.next().is_none())
    }

    pub fn is_empty(&self) -> bool {
        self.cells.iter().all(Cell::is_empty)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    /// The worksheet's name, or the heading above a Markdown table. Otherwise empty.
    pub name: String,
    /// Without the empty ones.
    pub rows: Vec<Row>,
    pub origin: Origin,
}

impl Table {
    pub(super) fn sheet(name: &str, rows: Vec<Row>) -> Self {
        Self { name: name.to_owned(), rows, origin: Origin::Sheet }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    /// A worksheet, CSV or TSV. Only there does an empty cell mean that an item has no such value.
    #[default]
    Sheet,
    Markdown,
    /// Its first row holds the keys, and each other row is numbered as its object.
    Json,
    /// A bulleted list. Its first row is made up, and each other is numbered as its line.
    Bullets,
}

impl Origin {
    /// Whether the reader made the header, and every other row is an item.
    pub fn has_made_header(self) -> bool {
        matches!(self, Self::Json | Self::Bullets)
    }
}

/// A column as a spreadsheet program names it: 0 is `A` and 26 is `AA`.
pub fn column_letters(index: usize) -> String {
    let before = (index / 26).checked_sub(1).map(column_letters).unwrap_or_default();
    format!("{before}{}", (b'A' + (index % 26) as u8) as char)
}

/// Without the space around it, and with accents joined to their letters.
fn tidy(text: &str) -> String {
    let text = text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'));
    if text.is_ascii() { text.to_owned() } else { text.nfc().collect() }
}

fn is_error(text: &str) -> bool {
    const ERRORS: [&str; 10] =
        ["#NAME?", "#REF!", "#VALUE!", "#DIV/0!", "#N/A", "#NUM!", "#NULL!", "#SPILL!", "#ERROR!", "#CALC!"];
    ERRORS.contains(&text) || (text.len() > 4 && text.bytes().all(|byte| byte == b'#'))
}

/// Whether text, less any apostrophes before it, would be changed by [`Cell::read`] or by a spreadsheet program.
fn is_fragile(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    is_misread(text) || is_converted(text)
}

fn is_misread(text: &str) -> bool {
    tidy(text) != text || is_error(text)
}

/// Whether a spreadsheet program would take the text for a formula, a number, a date, a time or a truth value.
fn is_converted(text: &str) -> bool {
    const MONTHS: [&str; 12] = [
        "january",
        "february",
        "march",
        "april",
        "may",
        "june",
        "july",
        "august",
        "september",
        "october",
        "november",
        "december",
    ];
    let lower = text.to_lowercase();
    let fits_number = |word: &str| {
        matches!(word, "" | "e" | "am" | "pm" | "年" | "月" | "日")
            || (word.len() >= 3 && MONTHS.iter().any(|month| month.starts_with(word)))
    };
    text.starts_with(['=', '+', '-', '@'])
        || matches!(lower.as_str(), "true" | "false")
        || (text.contains(char::is_numeric) && lower.split(|c: char| !c.is_alphabetic()).all(fits_number))
}

/// Text for a file without cell types. An apostrophe goes before text that would not survive without it.
pub(super) fn guarded(text: &str) -> String {
    format!("{}{text}", if is_fragile(text) { "'" } else { "" })
}

/// Text for a cell that is typed as text, where only our own reading could change it.
pub(super) fn guarded_in_text_cell(text: &str) -> String {
    if matches!(Cell::read(text), Cell::Text(read) if read == text) { text.to_owned() } else { guarded(text) }
}
