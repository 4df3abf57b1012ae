//! The most that is read from a workbook. It is a zip archive, so a small file can stand for any amount.
//!
//! The Engine takes 24,000 items, which with 100 columns are 2.4 million cells.

use std::io::{self, Cursor, Read};

use crate::{
    spreadsheet::{Cell, ReadError},
    text::words::byte_size,
};

const MOST_UNPACKED: usize = 192 << 20;
const MOST_SHEETS: usize = 200;
const MOST_ROWS: usize = 100_000;
/// Empty cells count too, up to the last column that has a value.
const MOST_CELLS: usize = 8_000_000;
const MOST_TEXT: usize = 64 << 20;

/// Unpacks the archive without keeping it, since the sizes that it states may be false. Gives the number of its parts.
pub fn check_archive(bytes: &[u8]) -> Result<usize, ReadError> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(ReadError::workbook)?;
    let mut left = MOST_UNPACKED as u64;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(ReadError::workbook)?;
        let size = match part.size() {
            stated if stated > left => stated,
            _ => io::copy(&mut part.take(left + 1), &mut io::sink()).map_err(ReadError::workbook)?,
        };
        let too_large = || ReadError::TooLarge(format!("{} when unpacked", byte_size(MOST_UNPACKED)));
        left = left.checked_sub(size).ok_or_else(too_large)?;
    }
    Ok(archive.len())
}

pub fn check_sheets(sheets: usize, parts: usize) -> Result<(), ReadError> {
    if sheets > MOST_SHEETS {
        Err(ReadError::TooLarge(format!("{MOST_SHEETS} worksheets")))
    } else if sheets > parts {
        Err(ReadError::workbook("it lists more worksheets than it holds"))
    } else {
        Ok(())
    }
}

/// What has been read so far, from all worksheets.
#[derive(Default)]
pub struct Budget {
    rows: usize,
    cells: usize,
    text: usize,
}

impl Budget {
    pub fn add_row(&mut self) -> Result<(), ReadError> {
        self.rows += 1;
        check(self.rows, MOST_ROWS, || "100,000 rows".to_owned())
    }

    pub fn add_cell(&mut self, cell: &Cell) -> Result<(), ReadError> {
        if let Cell::Text(text) | Cell::Exact(text) | Cell::Spoilt(text) = cell {
            self.add_text(text)?;
        }
        self.cells += 1;
        check(self.cells, MOST_CELLS, || "8 million cells".to_owned())
    }

    pub fn add_text(&mut self, text: &str) -> Result<(), ReadError> {
        self.text += text.len();
        check(self.text, MOST_TEXT, || format!("{} of text", byte_size(MOST_TEXT)))
    }

    /// Counts the empty cells that make every row as wide as the widest.
    pub fn add_padding(&mut self, cells: usize, last_column: &str) -> Result<(), ReadError> {
        self.cells += cells;
        check(self.cells, MOST_CELLS, || format!("8 million cells, counting up to a value in column {last_column}"))
    }
}

fn check(used: usize, most: usize, limit: impl Fn() -> String) -> Result<(), ReadError> {
    if used > most { Err(ReadError::TooLarge(limit())) } else { Ok(()) }
}
