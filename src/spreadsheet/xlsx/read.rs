//! Reading Excel workbooks.

use std::{
    collections::{BTreeMap, btree_map::Entry},
    io::Cursor,
};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};

use super::limits::{self, Budget};
use crate::spreadsheet::{Cell, ReadError, Row, Table, column_letters};

/// Cells further right are not read. No header of ours is there, and each row is held at full width.
const MOST_COLUMNS: usize = 512;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

/// Each worksheet that is not hidden.
pub fn read(bytes: &[u8]) -> Result<Vec<Table>, ReadError> {
    let parts = limits::check_archive(bytes)?;
    let mut workbook = Workbook::new(Cursor::new(bytes)).map_err(ReadError::workbook)?;
    let shown = |sheet: &&calamine::Sheet| sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible;
    let names: Vec<String> = workbook.sheets_metadata().iter().filter(shown).map(|sheet| sheet.name.clone()).collect();
    limits::check_sheets(names.len(), parts)?;
    let mut budget = Budget::default();
    names.into_iter().map(|name| Ok(Table { rows: rows_of(&mut workbook, &name, &mut budget)?, name })).collect()
}

fn rows_of(workbook: &mut Workbook<'_>, name: &str, budget: &mut Budget) -> Result<Vec<Row>, ReadError> {
    let mut rows = filled_rows(workbook, name, budget)?;
    let width = rows.values().map(Vec::len).max().unwrap_or(0);
    let padding = rows.values().map(|cells| width - cells.len()).sum();
    budget.add_padding(padding, &column_letters(width.saturating_sub(1)))?;
    for cells in rows.values_mut() {
        cells.resize(width, Cell::Empty);
    }
    // A cell merged down several rows is meant for each of them.
    for area in workbook.merge_cells_by_sheet_name(name).map_err(ReadError::workbook)? {
        let (top, column, bottom) = (area.start.0, area.start.1 as usize, area.end.0);
        let merged = rows.get(&top).and_then(|cells| cells.get(column)).filter(|cell| top < bottom && !cell.is_empty());
        let Some(merged) = merged.cloned() else { continue };
        for (_, cells) in rows.range_mut(top + 1..=bottom) {
            budget.add_cell(&merged)?;
            cells[column] = merged.clone();
        }
    }
    Ok(rows.into_iter().map(|(index, cells)| Row { number: index as usize + 1, cells }).collect())
}

/// The rows that have a value, by index, each up to its last value.
fn filled_rows(
    workbook: &mut Workbook<'_>,
    name: &str,
    budget: &mut Budget,
) -> Result<BTreeMap<u32, Vec<Cell>>, ReadError> {
    let mut rows = BTreeMap::new();
    let mut reader = workbook.worksheet_cells_reader(name).map_err(ReadError::workbook)?;
    while let Some(found) = reader.next_cell_with_formula().map_err(ReadError::workbook)? {
        let (row, column) = (found.pos.0, found.pos.1 as usize);
        if column >= MOST_COLUMNS {
            continue;
        }
        let cell = cell_of(&found.value, found.formula.is_some());
        if cell.is_empty() {
            // Spaces take as long to read as any other text.
            if let DataRef::SharedString(spaces) = found.value {
                budget.add_text(spaces)?;
            }
            continue;
        }
        budget.add_cell(&cell)?;
        let cells: &mut Vec<Cell> = match rows.entry(row) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                budget.add_row()?;
                new.insert(Vec::new())
            }
        };
        if cells.len() < column {
            budget.add_padding(column - cells.len(), &column_letters(column))?;
        }
        cells.resize(cells.len().max(column + 1), Cell::Empty);
        cells[column] = cell;
    }
    Ok(rows)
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
