//! The rows of one worksheet, gathered within the limits, whatever the type of its workbook.

use std::collections::{BTreeMap, btree_map::Entry};

use calamine::{Data, Dimensions, Range, SheetType, SheetVisible};

use super::limits::Budget;
use crate::spreadsheet::{Cell, ReadError, Row, column_letters};

/// Cells further right are not read. No header of ours is there, and each row is held at full width.
pub const MOST_COLUMNS: usize = 512;

/// A row and a column, from 0.
pub type Position = (u32, u32);

pub fn is_shown(sheet: &calamine::Sheet) -> bool {
    sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible
}

pub struct SheetBuilder<'b> {
    /// The rows that have a value, by index, each up to its last value.
    rows: BTreeMap<u32, Vec<Cell>>,
    pub budget: &'b mut Budget,
}

impl<'b> SheetBuilder<'b> {
    pub fn new(budget: &'b mut Budget) -> Self {
        Self { rows: BTreeMap::new(), budget }
    }

    pub fn put(&mut self, (row, column): Position, cell: Cell) -> Result<(), ReadError> {
        let column = column as usize;
        if column >= MOST_COLUMNS || cell.is_empty() {
            return Ok(());
        }
        self.budget.add_cell(&cell)?;
        let cells = match self.rows.entry(row) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                self.budget.add_rows(1)?;
                new.insert(Vec::new())
            }
        };
        if cells.len() < column {
            self.budget.add_padding(column - cells.len(), &column_letters(column))?;
        }
        cells.resize(cells.len().max(column + 1), Cell::Empty);
        cells[column] = cell;
        Ok(())
    }

    pub fn put_range(&mut self, range: &Range<Data>) -> Result<(), ReadError> {
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, data) in range.used_cells() {
            let cell = match data {
                Data::Float(number) => Cell::Number(as_shown(*number)),
                _ => cell_of(data),
            };
            self.put((top + row as u32, left + column as u32), cell)?;
        }
        Ok(())
    }

    /// Gives a number the coin or unit that its format shows.
    pub fn show_unit(&mut self, (row, column): Position, unit: &str) -> Result<(), ReadError> {
        if let Some(cell) = self.rows.get_mut(&row).and_then(|cells| cells.get_mut(column as usize))
            && let Cell::Number(number) = *cell
        {
            self.budget.add_text(unit.len())?;
            *cell = Cell::Formatted(number, unit.to_owned());
        }
        Ok(())
    }

    /// A cell merged down several rows is meant for each of them.
    pub fn finish(mut self, merged_areas: &[Dimensions]) -> Result<Vec<Row>, ReadError> {
        let width = self.rows.values().map(Vec::len).max().unwrap_or(0);
        let padding = self.rows.values().map(|cells| width - cells.len()).sum();
        self.budget.add_padding(padding, &column_letters(width.saturating_sub(1)))?;
        for cells in self.rows.values_mut() {
            cells.resize(width, Cell::Empty);
        }
        for area in merged_areas {
            let (top, column, bottom) = (area.start.0, area.start.1 as usize, area.end.0);
            let merged = self.rows.get(&top).and_then(|cells| cells.get(column));
            let Some(merged) = merged.filter(|cell| top < bottom && !cell.is_empty()).cloned() else { continue };
            for (_, cells) in self.rows.range_mut(top + 1..=bottom) {
                self.budget.add_cell(&merged)?;
                cells[column] = merged.clone();
            }
        }
        Ok(self.rows.into_iter().map(|(index, cells)| Row::new(index as usize + 1, cells)).collect())
    }
}

/// A spreadsheet shows 15 digits, which hides what 0.1 * 3 leaves behind.
pub fn as_shown(number: f64) -> f64 {
    format!("{number:.14e}").parse().unwrap_or(number)
}

pub fn cell_of(data: &Data) -> Cell {
    match data {
        Data::Empty => Cell::Empty,
        Data::Int(number) => Cell::Number(*number as f64),
        Data::Float(number) => Cell::Number(*number),
        Data::String(text) => Cell::read(text),
        Data::Bool(flag) => Cell::Text(flag.to_string().to_uppercase()),
        Data::Error(error) => Cell::error(&error.to_string()),
        Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_) => {
            Cell::Spoilt("The spreadsheet made a date of this. Format the cell as text and type it again".into())
        }
    }
}
