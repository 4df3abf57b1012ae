//! Writing Excel workbooks.

use rust_xlsxwriter::{Format, Workbook, XlsxError};

use crate::spreadsheet::{Cell, table::guarded_in_text_cell};

/// One worksheet whose first row is the header.
pub fn write(rows: &[Vec<Cell>]) -> Result<Vec<u8>, XlsxError> {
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
