//! Reading OpenDocument spreadsheets.
//!
//! The library writes out every repeated row and cell, and keeps neither merged cells nor what a number shows. So the
//! XML is first gone through here, for what the cells would take up and for those two things.

use std::io::{BufRead, BufReader, Cursor};

use calamine::{Dimensions, Ods, Reader};
use quick_xml::events::{BytesStart, Event};

use super::{
    limits::{self, Archive, Budget},
    number_format::unit_in_text,
    sheet::{MOST_COLUMNS, Position, SheetBuilder, is_shown},
};
use crate::spreadsheet::{ReadError, Table, column_letters};

pub const CONTENT: &str = "content.xml";
const MANIFEST: &str = "META-INF/manifest.xml";

pub fn read(bytes: &[u8], archive: &mut Archive<'_>) -> Result<Vec<Table>, ReadError> {
    let manifest = archive.by_name(MANIFEST).ok().and_then(|part| std::io::read_to_string(part).ok());
    if manifest.is_some_and(|manifest| manifest.contains("encryption-data")) {
        return Err(ReadError::Password);
    }
    let layouts = survey(BufReader::new(archive.by_name(CONTENT).map_err(ReadError::workbook)?))?;
    let mut workbook = Ods::new(Cursor::new(bytes)).map_err(ReadError::workbook)?;
    let (mut tables, mut budget) = (Vec::new(), Budget::default());
    let listed = workbook.sheets_metadata().to_vec();
    for (listed, layout) in listed.iter().zip(layouts).filter(|(listed, _)| is_shown(listed)) {
        let mut sheet = SheetBuilder::new(&mut budget);
        sheet.put_range(&workbook.worksheet_range(&listed.name).map_err(ReadError::workbook)?)?;
        for (position, unit) in &layout.units {
            sheet.show_unit(*position, unit)?;
        }
        tables.push(Table::sheet(&listed.name, sheet.finish(&layout.merged)?));
    }
    Ok(tables)
}

/// What the library leaves out of a worksheet.
#[derive(Default)]
struct Layout {
    units: Vec<(Position, String)>,
    merged: Vec<Dimensions>,
}

/// Rows or columns that are written once, and repeated.
#[derive(Clone, Copy, Default)]
struct Run {
    first: usize,
    count: usize,
}

impl Run {
    fn end(self) -> usize {
        self.first.saturating_add(self.count)
    }

    fn followed_by(self, count: usize) -> Self {
        Self { first: self.end(), count }
    }
}

/// The cell that is being read.
#[derive(Default)]
struct OpenCell {
    has_value: bool,
    is_number: bool,
    /// Its text, and the size of all that it holds.
    shown: String,
    size: usize,
}

#[derive(Default)]
struct Survey {
    layouts: Vec<Layout>,
    budget: Budget,
    rows: Run,
    columns: Run,
    cell: OpenCell,
    /// The rows and columns up to the worksheet's last value, all of which the library holds.
    extent: (usize, usize),
}

fn survey(content: impl BufRead) -> Result<Vec<Layout>, ReadError> {
    let (mut reader, mut buffer, mut survey) = (quick_xml::Reader::from_reader(content), Vec::new(), Survey::default());
    reader.config_mut().expand_empty_elements = true;
    loop {
        match reader.read_event_into(&mut buffer).map_err(ReadError::workbook)? {
            Event::Start(element) => survey.start(&element)?,
            Event::Text(text) => survey.cell.shown.push_str(&text.xml10_content()),
            Event::GeneralRef(_) => survey.cell.size += 1,
            Event::End(element) if is_cell(element.name().as_ref()) => survey.end_cell()?,
            Event::Eof => return Ok(survey.layouts),
            _ => {}
        }
        buffer.clear();
    }
}

fn is_cell(name: &str) -> bool {
    matches!(name, "table:table-cell" | "table:covered-table-cell")
}

impl Survey {
    fn start(&mut self, element: &BytesStart<'_>) -> Result<(), ReadError> {
        let attribute = |name: &str| element.try_get_attribute(name).ok().flatten().map(|found| found.value);
        let count = |name: &str| match attribute(name) {
            Some(text) => text.parse::<usize>().map_err(ReadError::workbook),
            None => Ok(1),
        };
        match element.name().as_ref() {
            "table:table" => {
                self.layouts.push(Layout::default());
                (self.rows, self.extent) = Default::default();
                limits::check_sheets(self.layouts.len())?;
            }
            "table:table-row" => {
                self.rows = self.rows.followed_by(count("table:number-rows-repeated")?.max(1));
                self.columns = Run::default();
                self.budget.add_cells(1)?;
            }
            "text:s" => self.cell.size = self.cell.size.saturating_add(count("text:c")?),
            "text:p" | "text:tab" | "text:line-break" => self.cell.size = self.cell.size.saturating_add(1),
            name if is_cell(name) => {
                self.columns = self.columns.followed_by(count("table:number-columns-repeated")?);
                let held = ["value-type", "value", "string-value", "date-value", "time-value", "boolean-value"];
                let held = held.iter().filter_map(|name| attribute(&format!("office:{name}")));
                let sizes: Vec<usize> = held.chain(attribute("table:formula")).map(|value| value.len()).collect();
                let is_number = attribute("office:value").is_some();
                self.cell = OpenCell {
                    has_value: !sizes.is_empty(),
                    is_number,
                    shown: String::new(),
                    size: sizes.iter().sum(),
                };
                let spanned = count("table:number-rows-spanned")?;
                if let Some(layout) = self.layouts.last_mut().filter(|_| spanned > 1) {
                    let (row, column) = (self.rows.first as u32, self.columns.first as u32);
                    let end = (row.saturating_add((spanned - 1) as u32), column);
                    layout.merged.push(Dimensions { start: (row, column), end });
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn end_cell(&mut self) -> Result<(), ReadError> {
        let cell = std::mem::take(&mut self.cell);
        if !cell.has_value {
            return Ok(());
        }
        let area = |(rows, columns): (usize, usize)| rows.saturating_mul(columns);
        let extent = (self.extent.0.max(self.rows.end()), self.extent.1.max(self.columns.end()));
        self.budget.add_padding(area(extent) - area(self.extent), &column_letters(extent.1.saturating_sub(1)))?;
        self.extent = extent;
        let copies = area((self.rows.count, self.columns.count));
        self.budget.add_text(cell.size.saturating_add(cell.shown.len()).saturating_mul(copies))?;
        if let Some((layout, unit)) = self.layouts.last_mut().filter(|_| cell.is_number).zip(unit_in_text(&cell.shown))
        {
            for row in self.rows.first..self.rows.end() {
                let columns = self.columns.first..self.columns.end().min(MOST_COLUMNS);
                layout.units.extend(columns.map(|column| ((row as u32, column as u32), unit.clone())));
            }
        }
        Ok(())
    }
}
