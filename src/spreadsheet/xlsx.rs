//! Excel workbooks.

use std::{collections::BTreeMap, io::Cursor};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use rust_xlsxwriter::{Format, Workbook, XlsxError};

use super::{Cell, Row, Table, table::guarded_in_text_cell};

/// Cells further right are not read. No header of ours is there, and each row is held at full width.
const MOST_COLUMNS: u32 = 512;

/// One worksheet whose first row is the header.
pub(super) fn write(rows: &[Vec<Cell>]) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet().set_name("Items")?;
    // Excel leaves alone what is typed into a cell formatted as text.
    let (text, bold) = (Format::new().set_num_format("@"), Format::new().set_bold());
    let width = rows.first().map_or(0, Vec::len);
    for column in 0..width {
        let cells = || rows.iter().map(|row| &row[column]);
        let longest = cells().map(|cell| cell.text().len()).max().unwrap_or(0);
        sheet.set_column_width(column as u16, (longest as f64 + 3.0).clamp(8.0, 40.0))?;
        if !cells().any(|cell| matches!(cell, Cell::Number(_))) {
            sheet.set_column_format(column as u16, &text)?;
        }
        for (row, cell) in (0..).zip(cells()).filter(|(_, cell)| !cell.is_empty()) {
            if let Cell::Number(number) = cell {
                sheet.write_number(row, column as u16, *number)?;
            } else {
                let format = if row == 0 { &bold } else { &text };
                sheet.write_string_with_format(row, column as u16, guarded_in_text_cell(&cell.text()), format)?;
            }
        }
    }
    sheet.set_freeze_panes(1, 1)?;
    sheet.autofilter(0, 0, rows.len().saturating_sub(1) as u32, width.saturating_sub(1) as u16)?;
    workbook.save_to_buffer()
}

/// Each worksheet that is not hidden.
pub(super) fn read(bytes: &[u8]) -> Result<Vec<Table>, calamine::XlsxError> {
    let mut workbook = Xlsx::new(Cursor::new(bytes))?;
    let shown = |sheet: &&calamine::Sheet| sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible;
    let names: Vec<String> = workbook.sheets_metadata().iter().filter(shown).map(|sheet| sheet.name.clone()).collect();
    names.into_iter().map(|name| Ok(Table { rows: rows_of(&mut workbook, &name)?, name })).collect()
}

fn rows_of(workbook: &mut Xlsx<Cursor<&[u8]>>, name: &str) -> Result<Vec<Row>, calamine::XlsxError> {
    let merged = workbook.merge_cells_by_sheet_name(name)?;
    let mut rows: BTreeMap<u32, BTreeMap<u32, Cell>> = BTreeMap::new();
    let mut reader = workbook.worksheet_cells_reader(name)?;
    while let Some(found) = reader.next_cell_with_formula()? {
        let ((row, column), cell) = (found.pos, cell_of(&found.value, found.formula.is_some()));
        if !cell.is_empty() && column < MOST_COLUMNS {
            rows.entry(row).or_default().insert(column, cell);
        }
    }
    // A cell merged down several rows is meant for each of them.
    for area in merged.iter().filter(|area| area.start.0 < area.end.0) {
        let ((top, column), bottom) = (area.start, area.end.0);
        if let Some(cell) = rows.get(&top).and_then(|row| row.get(&column)).cloned() {
            rows.range_mut(top..=bottom).for_each(|(_, row)| drop(row.insert(column, cell.clone())));
        }
    }
    let width = rows.values().filter_map(|row| row.keys().next_back()).max().map_or(0, |last| last + 1);
    let filled = |(index, mut row): (u32, BTreeMap<u32, Cell>)| Row {
        number: index as usize + 1,
        cells: (0..width).map(|column| row.remove(&column).unwrap_or_default()).collect(),
    };
    Ok(rows.into_iter().map(filled).collect())
}

fn cell_of(data: &DataRef<'_>, has_formula: bool) -> Cell {
    match data {
        DataRef::Empty if has_formula => {
            Cell::Spoilt("This formula has no result yet. Open the file in a spreadsheet program and save it".into())
        }
        DataRef::Empty => Cell::Empty,
        DataRef::Int(number) => Cell::Number(*number as f64),
        DataRef::Float(number) if has_formula => {
            // A spreadsheet shows 15 digits, which hides what 0.1 * 3 leaves behind.
            Cell::Number(format!("{number:.14e}").parse().unwrap_or(*number))
        }
        DataRef::Float(number) => Cell::Number(*number),
        DataRef::String(text) => Cell::read(text),
        DataRef::SharedString(text) => Cell::read(text),
        DataRef::Bool(flag) => Cell::Text(flag.to_string().to_uppercase()),
        DataRef::Error(error) => Cell::error(&error.to_string()),
        DataRef::DateTime(_) | DataRef::DateTimeIso(_) | DataRef::DurationIso(_) => {
            Cell::Spoilt("The spreadsheet made a date of this. Format the cell as text and type it again".into())
        }
    }
}
