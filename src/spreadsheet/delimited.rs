//! CSV, TSV and the blocks of cells that spreadsheet programs put on the clipboard.

use encoding_rs::{Encoding, UTF_8, UTF_16LE};

use super::{Cell, ReadError, Row, table::guarded};
use crate::text::{encoding, number};

const SEPARATORS: [char; 4] = [',', '\t', ';', '|'];

/// What spreadsheet programs commonly save text in.
pub fn encodings() -> impl Iterator<Item = &'static Encoding> {
    [UTF_8].into_iter().chain(encoding::CODE_PAGES).chain([UTF_16LE])
}

/// Says whether a text is a word of the ruleset or the name of a column.
pub(super) type IsKnown<'a> = &'a dyn Fn(&str) -> bool;

pub(super) fn write(rows: &[Vec<Cell>], separator: u8) -> String {
    let spelt = |cell: &Cell| match cell {
        Cell::Number(number) => number::unmistakable(*number),
        _ => guarded(&cell.text()),
    };
    let mut writer = csv::WriterBuilder::new();
    let mut writer = writer.delimiter(separator).terminator(csv::Terminator::CRLF).flexible(true).from_writer(vec![]);
    for row in rows {
        writer.write_record(row.iter().map(spelt)).expect("writing to memory cannot fail");
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

/// The encoding that a file declares, or else the one in which most of its words are known ones.
pub(super) fn encoding_of(bytes: &[u8], is_known: IsKnown<'_>) -> &'static Encoding {
    if let Some(form) = encoding::unicode_form(bytes) {
        return form;
    }
    let known_words = |encoding: &&'static Encoding| {
        let text = encoding.decode_without_bom_handling_and_without_replacement(bytes)?;
        let words = text.split(|c| SEPARATORS.contains(&c) || matches!(c, '"' | '\r' | '\n'));
        Some(words.filter(|word| !word.is_ascii()).take(2000).filter(|word| is_known(word)).count())
    };
    // Of equals the last wins, and that is the detector's.
    let candidates = encodings().chain([encoding::likeliest_code_page(bytes)]);
    candidates.max_by_key(known_words).unwrap_or(UTF_8)
}

/// The rows of a file, cut at whichever separator gives the most known words.
pub(super) fn read(text: &str, is_known: IsKnown<'_>) -> Result<Vec<Row>, ReadError> {
    let fit = |separator: &char| {
        let rows: Vec<Row> = Records::new(text, *separator).map_while(Result::ok).take(30).collect();
        let known = |row: &Row| row.cells.iter().filter(|cell| is_known(&cell.text())).count();
        (rows.iter().map(known).max(), rows.iter().filter(|row| row.cells.len() > 1).count())
    };
    let separator = SEPARATORS.into_iter().rev().max_by_key(fit).unwrap_or(',');
    let is_fence = |row: &Row| row.cells.len() == 1 && row.cells[0].text().starts_with("```");
    Records::new(text, separator).filter(|row| !row.as_ref().is_ok_and(|row| row.is_empty() || is_fence(row))).collect()
}

/// Whether commas, tabs or semicolons part known words in the first row, as they do in a header.
pub(super) fn has_header(text: &str, is_known: IsKnown<'_>) -> bool {
    let names_columns = |row: Row| row.cells.iter().filter(|cell| is_known(&cell.text())).count() > 1;
    [',', '\t', ';'].into_iter().any(|mark| Records::new(text, mark).map_while(Result::ok).take(1).any(names_columns))
}

/// A block of cells from the clipboard, empty rows included.
pub fn read_block(text: &str) -> Vec<Vec<Cell>> {
    // Not every program quotes a cell that starts with a quotation mark.
    let unquoted = |_| text.lines().map(|line| line.split('\t').map(Cell::read).collect()).collect();
    Records::new(text, '\t').map(|row| row.map(|row| row.cells)).collect::<Result<_, _>>().unwrap_or_else(unquoted)
}

pub fn write_block(rows: &[Vec<Cell>]) -> String {
    // A row of one empty cell is written as two quotation marks, which not every program takes for nothing.
    let line = |row: &Vec<Cell>| match row.as_slice() {
        [Cell::Empty] => "\r\n".to_owned(),
        _ => write(std::slice::from_ref(row), b'\t'),
    };
    rows.iter().map(line).collect()
}

/// Unlike the `csv` crate's reader, this counts empty rows, allows spaces around a quoted cell, and refuses a
/// quotation mark that is never closed instead of taking the rest of the file for one cell.
struct Records<'a> {
    rest: &'a str,
    separator: char,
    number: usize,
}

impl<'a> Records<'a> {
    fn new(text: &'a str, separator: char) -> Self {
        Self { rest: text, separator, number: 0 }
    }

    fn cell(&mut self) -> Result<Cell, ReadError> {
        let ends = [self.separator, '\r', '\n'];
        if let Some(inside) = self.rest.trim_start_matches(' ').strip_prefix('"') {
            let unclosed = ReadError::UnclosedQuote(self.number);
            let Some(close) = closing_quote(inside) else { return Err(unclosed) };
            let after = inside[close + 1..].trim_start_matches(' ');
            if after.is_empty() || after.starts_with(ends) {
                self.rest = after;
                return Ok(Cell::read(&inside[..close].replace("\"\"", "\"")));
            } else if inside[..close].contains(ends) {
                return Err(unclosed);
            }
        }
        let (text, rest) = self.rest.split_at(self.rest.find(ends).unwrap_or(self.rest.len()));
        self.rest = rest;
        Ok(Cell::read(text.trim_start_matches(' ')))
    }
}

fn closing_quote(text: &str) -> Option<usize> {
    let mut quotes = memchr::memchr_iter(b'"', text.as_bytes()).peekable();
    loop {
        let at = quotes.next()?;
        if quotes.next_if_eq(&(at + 1)).is_none() {
            return Some(at);
        }
    }
}

impl Iterator for Records<'_> {
    type Item = Result<Row, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.rest.is_empty() {
            return None;
        }
        self.number += 1;
        let mut row = Row::new(self.number, Vec::new());
        loop {
            match self.cell() {
                Ok(cell) => row.cells.push(cell),
                Err(error) => {
                    self.rest = "";
                    return Some(Err(error));
                }
            }
            let Some(rest) = self.rest.strip_prefix(self.separator) else { break };
            self.rest = rest;
        }
        self.rest = self.rest.strip_prefix("\r\n").or(self.rest.get(1..)).unwrap_or_default();
        Some(Ok(row))
    }
}
