//! Reading Excel workbooks.

use std::io::Cursor;

use calamine::{DataRef, Reader, Style, Xlsx};

use super::{
    limits::{self, Budget},
    number_format::unit_in_format,
    sheet::{MOST_COLUMNS, SheetBuilder, as_shown, cell_of, is_shown},
};
use crate::spreadsheet::{Cell, ReadError, Row, Table};

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

/// `parts` is the number of files in the archive.
pub fn read(bytes: &[u8], parts: usize) -> Result<Vec<Table>, ReadError> {
    let mut workbook = Workbook::new(Cursor::new(bytes)).map_err(ReadError::workbook)?;
    let shown = workbook.sheets_metadata().iter().filter(|sheet| is_shown(sheet));
    let names: Vec<String> = shown.map(|sheet| sheet.name.clone()).collect();
    limits::check_sheets(names.len())?;
    if names.len() > parts {
        return Err(ReadError::workbook("it lists more worksheets than it holds"));
    }
    let mut budget = Budget::default();
    names.iter().map(|name| Ok(Table::sheet(name, rows_of(&mut workbook, name, &mut budget)?))).collect()
}

fn rows_of(workbook: &mut Workbook<'_>, name: &str, budget: &mut Budget) -> Result<Vec<Row>, ReadError> {
    let mut sheet = SheetBuilder::new(budget);
    read_values(workbook, name, &mut sheet)?;
    read_units(workbook, name, &mut sheet)?;
    sheet.finish(&workbook.merge_cells_by_sheet_name(name).map_err(ReadError::workbook)?)
}

fn read_values(workbook: &mut Workbook<'_>, name: &str, sheet: &mut SheetBuilder<'_>) -> Result<(), ReadError> {
    let mut reader = workbook.worksheet_cells_reader(name).map_err(ReadError::workbook)?;
    while let Some(found) = reader.next_cell_with_formula().map_err(ReadError::workbook)? {
        if found.pos.1 as usize >= MOST_COLUMNS {
            continue;
        }
        let cell = match found.value {
            DataRef::Empty if found.formula.is_some() => Cell::Spoilt(
                "This formula has no result yet. Open the file in a spreadsheet program and save it".into(),
            ),
            DataRef::Float(number) if found.formula.is_some() => Cell::Number(as_shown(number)),
            DataRef::SharedString(text) => {
                let cell = Cell::read(text);
                if cell.is_empty() {
                    // Spaces take as long to read as any other text.
                    sheet.budget.add_text(text.len())?;
                }
                cell
            }
            other => cell_of(&other.into()),
        };
        sheet.put(found.pos, cell)?;
    }
    Ok(())
}

fn read_units(workbook: &mut Workbook<'_>, name: &str, sheet: &mut SheetBuilder<'_>) -> Result<(), ReadError> {
    let mut reader = workbook.worksheet_cells_reader(name).map_err(ReadError::workbook)?;
    let unit_of = |style: &Style| unit_in_format(&style.number_format.as_ref()?.format_code);
    let units: Vec<Option<String>> = reader.styles().iter().map(unit_of).collect();
    if units.iter().all(Option::is_none) {
        return Ok(());
    }
    while let Some((row, column, style)) = reader.next_style_id().map_err(ReadError::workbook)? {
        if let Some(Some(unit)) = units.get(style) {
            sheet.show_unit((row, column), unit)?;
        }
    }
    Ok(())
}
