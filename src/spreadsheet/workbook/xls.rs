//! Reading the workbooks of Excel 97 to 2003.
//!
//! The library unpacks a whole workbook at once and keeps no number formats. So its records are first gone through
//! here, for what the cells would take up and for the units that they show.

use std::io::{Cursor, Read};

use calamine::{Reader, Xls, XlsError, XlsOptions};
use rustc_hash::FxHashMap;

use super::{
    limits::{self, Budget},
    number_format::unit_in_format,
    sheet::{Position, SheetBuilder, is_shown},
};
use crate::spreadsheet::{ReadError, Table};

const FORMULA: usize = 0x0006;
const END: usize = 0x000a;
const PASSWORD: usize = 0x002f;
const CONTINUE: usize = 0x003c;
const WORKSHEET: usize = 0x0085;
const SHORT_NUMBERS: usize = 0x00bd;
const STYLE: usize = 0x00e0;
const SHARED_STRINGS: usize = 0x00fc;
const SHARED_STRING_CELL: usize = 0x00fd;
const NUMBER: usize = 0x0203;
const SHORT_NUMBER: usize = 0x027e;
const NUMBER_FORMAT: usize = 0x041e;
const BEGIN: usize = 0x0809;

pub fn read(bytes: &[u8]) -> Result<Vec<Table>, ReadError> {
    let stream = workbook_stream(bytes)?;
    let globals = Globals::read(&stream)?;
    limits::check_sheets(globals.sheet_offsets.len())?;
    let mut unpacked = Budget::default();
    let survey = |offset: &usize| globals.survey(stream.get(*offset..).unwrap_or_default(), &mut unpacked);
    let units = globals.sheet_offsets.iter().map(survey).collect::<Result<Vec<_>, _>>()?;

    let mut options = XlsOptions::default();
    options.max_cells = limits::MOST_CELLS;
    let mut workbook = Xls::new_with_options(Cursor::new(bytes), options).map_err(|error| match error {
        XlsError::CellLimitExceeded { .. } => limits::too_many_cells(),
        other => ReadError::workbook(other),
    })?;
    let (mut tables, mut budget) = (Vec::new(), Budget::default());
    let listed = workbook.sheets_metadata().to_vec();
    for (listed, units) in listed.iter().zip(units).filter(|(listed, _)| is_shown(listed)) {
        let mut sheet = SheetBuilder::new(&mut budget);
        sheet.put_range(&workbook.worksheet_range(&listed.name).map_err(ReadError::workbook)?)?;
        for (position, unit) in units {
            sheet.show_unit(position, unit)?;
        }
        let merged = workbook.merge_cells_by_sheet_name(&listed.name).map_err(ReadError::workbook)?;
        tables.push(Table::sheet(&listed.name, sheet.finish(&merged)?));
    }
    Ok(tables)
}

fn workbook_stream(bytes: &[u8]) -> Result<Vec<u8>, ReadError> {
    limits::check_unpacked(bytes.len() as u64)?;
    let mut file = cfb::CompoundFile::open(Cursor::new(bytes)).map_err(ReadError::workbook)?;
    // An xlsx file with a password comes in the same wrapping.
    if file.is_stream("EncryptedPackage") {
        return Err(ReadError::Password);
    }
    let stream = file.open_stream("Workbook").or_else(|_| file.open_stream("Book"));
    let mut content = Vec::new();
    let read = stream.and_then(|stream| stream.take(bytes.len() as u64).read_to_end(&mut content));
    read.map_err(ReadError::workbook)?;
    Ok(content)
}

/// The little-endian number of `size` bytes at an offset, or 0 past the end.
fn number_at(data: &[u8], offset: usize, size: usize) -> usize {
    let bytes = data.get(offset..offset + size).unwrap_or_default();
    bytes.iter().rev().fold(0, |number, byte| number << 8 | usize::from(*byte))
}

/// The type and the data of each record.
fn records(mut stream: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    std::iter::from_fn(move || {
        let (record, rest) = stream.split_at_checked(4 + number_at(stream, 2, 2))?;
        stream = rest;
        Some((number_at(record, 0, 2), &record[4..]))
    })
}

/// What all worksheets share.
#[derive(Default)]
struct Globals {
    sheet_offsets: Vec<usize>,
    string_lengths: Vec<usize>,
    /// The number format of each style, and the unit of each format that shows one.
    style_formats: Vec<usize>,
    format_units: FxHashMap<usize, String>,
}

impl Globals {
    fn read(stream: &[u8]) -> Result<Self, ReadError> {
        let mut globals = Self::default();
        let mut records = records(stream).take_while(|(record, _)| *record != END).peekable();
        while let Some((record, data)) = records.next() {
            match record {
                PASSWORD => return Err(ReadError::Password),
                WORKSHEET => globals.sheet_offsets.push(number_at(data, 0, 4)),
                STYLE => globals.style_formats.push(number_at(data, 2, 2)),
                NUMBER_FORMAT => {
                    let size = character_size(number_at(data, 4, 1));
                    let characters = data.get(5..).unwrap_or_default().chunks_exact(size);
                    let code: Vec<u16> = characters.map(|bytes| number_at(bytes, 0, size) as u16).collect();
                    let unit = unit_in_format(&String::from_utf16_lossy(&code));
                    globals.format_units.extend(unit.map(|unit| (number_at(data, 0, 2), unit)));
                }
                SHARED_STRINGS => {
                    let more = std::iter::from_fn(|| records.next_if(|(record, _)| *record == CONTINUE));
                    let first = data.get(8..).unwrap_or_default();
                    globals.string_lengths = string_lengths(first, more.map(|(_, data)| data));
                }
                _ => {}
            }
        }
        Ok(globals)
    }

    /// Counts a worksheet's cells and text, and gives the numbers that show a unit.
    fn survey(&self, sheet: &[u8], budget: &mut Budget) -> Result<Vec<(Position, &str)>, ReadError> {
        let (mut units, mut depth) = (Vec::new(), 0);
        for (record, data) in records(sheet) {
            budget.add_cells(1)?;
            budget.add_unpacked(data.len())?;
            let (row, column) = (number_at(data, 0, 2), number_at(data, 2, 2));
            let numbers = match record {
                // A chart lies inside its worksheet, with a beginning and an end of its own.
                BEGIN => {
                    depth += 1;
                    0
                }
                END if depth <= 1 => break,
                END => {
                    depth -= 1;
                    0
                }
                SHARED_STRING_CELL => {
                    budget.add_text(self.string_lengths.get(number_at(data, 6, 4)).copied().unwrap_or(0))?;
                    0
                }
                NUMBER | SHORT_NUMBER | FORMULA => 1,
                SHORT_NUMBERS => data.len().saturating_sub(6) / 6,
                _ => 0,
            };
            budget.add_cells(numbers.saturating_sub(1))?;
            for index in 0..numbers {
                let format = self.style_formats.get(number_at(data, 4 + 6 * index, 2));
                let unit = format.and_then(|format| self.format_units.get(format));
                units.extend(unit.map(|unit| ((row as u32, (column + index) as u32), unit.as_str())));
            }
        }
        Ok(units)
    }
}

fn character_size(flags: usize) -> usize {
    1 + (flags & 1)
}

/// How many characters each shared string has. A string may go on in the next record, whose first byte then says
/// anew how wide its characters are.
fn string_lengths<'a>(mut data: &'a [u8], mut more: impl Iterator<Item = &'a [u8]>) -> Vec<usize> {
    let mut next_length = || {
        while data.is_empty() {
            data = more.next()?;
        }
        let (length, flags) = (number_at(data, 0, 2), number_at(data, 2, 1));
        let (runs_size, phonetic_size) = (if flags & 8 == 0 { 0 } else { 2 }, if flags & 4 == 0 { 0 } else { 4 });
        let mut trailer = 4 * number_at(data, 3, runs_size) + number_at(data, 3 + runs_size, phonetic_size);
        data = data.get(3 + runs_size + phonetic_size..)?;
        let (mut left, mut size) = (length, character_size(flags));
        while left * size > data.len() {
            left -= data.len() / size;
            let (flags, rest) = more.next()?.split_first()?;
            (size, data) = (character_size(usize::from(*flags)), rest);
        }
        data = &data[left * size..];
        while trailer > data.len() {
            trailer -= data.len();
            data = more.next()?;
        }
        data = &data[trailer..];
        Some(length)
    };
    std::iter::from_fn(&mut next_length).collect()
}
