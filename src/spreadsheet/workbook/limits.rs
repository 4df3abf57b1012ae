//! The most that is read from a workbook. It is packed, so a small file can stand for any amount.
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
pub const MOST_CELLS: usize = 8_000_000;
const MOST_TEXT: usize = 64 << 20;

pub type Archive<'a> = zip::ZipArchive<Cursor<&'a [u8]>>;

/// Unpacks the archive without keeping it, since the sizes that it states may be false.
pub fn open_archive(bytes: &[u8]) -> Result<Archive<'_>, ReadError> {
    let mut archive = Archive::new(Cursor::new(bytes)).map_err(ReadError::workbook)?;
    let mut total = 0u64;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(ReadError::workbook)?;
        check_unpacked(total.saturating_add(part.size()))?;
        let room = MOST_UNPACKED as u64 - total;
        total += io::copy(&mut part.take(room + 1), &mut io::sink()).map_err(ReadError::workbook)?;
        check_unpacked(total)?;
    }
    Ok(archive)
}

pub fn check_unpacked(size: u64) -> Result<(), ReadError> {
    let size = usize::try_from(size).unwrap_or(usize::MAX);
    check(size, MOST_UNPACKED, || format!("{} when unpacked", byte_size(MOST_UNPACKED)))
}

pub fn check_sheets(sheets: usize) -> Result<(), ReadError> {
    check(sheets, MOST_SHEETS, || format!("{MOST_SHEETS} worksheets"))
}

pub fn too_many_cells() -> ReadError {
    ReadError::TooLarge("8 million cells".to_owned())
}

/// What has been read so far, from all worksheets.
#[derive(Default)]
pub struct Budget {
    rows: usize,
    cells: usize,
    text: usize,
    unpacked: u64,
}

impl Budget {
    pub fn add_rows(&mut self, rows: usize) -> Result<(), ReadError> {
        self.rows = self.rows.saturating_add(rows);
        check(self.rows, MOST_ROWS, || "100,000 rows".to_owned())
    }

    pub fn add_cell(&mut self, cell: &Cell) -> Result<(), ReadError> {
        if let Cell::Text(text) | Cell::Exact(text) | Cell::Spoilt(text) | Cell::Formatted(_, text) = cell {
            self.add_text(text.len())?;
        }
        self.add_cells(1)
    }

    pub fn add_cells(&mut self, cells: usize) -> Result<(), ReadError> {
        self.cells = self.cells.saturating_add(cells);
        if self.cells > MOST_CELLS { Err(too_many_cells()) } else { Ok(()) }
    }

    pub fn add_text(&mut self, bytes: usize) -> Result<(), ReadError> {
        self.text = self.text.saturating_add(bytes);
        check(self.text, MOST_TEXT, || format!("{} of text", byte_size(MOST_TEXT)))
    }

    pub fn add_unpacked(&mut self, bytes: usize) -> Result<(), ReadError> {
        self.unpacked += bytes as u64;
        check_unpacked(self.unpacked)
    }

    /// Counts the empty cells that make every row as wide as the widest.
    pub fn add_padding(&mut self, cells: usize, last_column: &str) -> Result<(), ReadError> {
        self.cells = self.cells.saturating_add(cells);
        check(self.cells, MOST_CELLS, || format!("8 million cells, counting up to a value in column {last_column}"))
    }
}

fn check(used: usize, most: usize, limit: impl Fn() -> String) -> Result<(), ReadError> {
    if used > most { Err(ReadError::TooLarge(limit())) } else { Ok(()) }
}

/// Holds a table that is put together from parts, where each part may bring columns of its own, to the same limit.
pub fn check_size(rows: usize, columns: usize) -> Result<(), ReadError> {
    Budget::default().add_cells(rows.saturating_mul(columns))
}
