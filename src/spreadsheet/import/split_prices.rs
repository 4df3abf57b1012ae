//! Prices that a list spreads over a column for each coin: `GP`, `SP` and `CP`.

use std::borrow::Cow;

use super::{Mapping, Target, header::meaning};
use crate::{
    spreadsheet::{Cell, Columns, Row, Table, lexicon},
    text::words::joined,
};

impl Mapping {
    /// Lets the further columns of coins add to the cost. If the first is never blank where another is filled, they may
    /// only give the same price again, and are left alone.
    pub(super) fn find_split_prices(&mut self, rows: &[Row], columns: &Columns) {
        let cost = Target::Column(columns.cost);
        let coin_of = |position: usize| {
            let heading = self.sources[position].heading.trim();
            meaning(heading, columns)
                .filter(|it| it.target == cost)?
                .unit
                .filter(|coin| coin.eq_ignore_ascii_case(heading))
        };
        let Some(first) = self.position(cost).filter(|first| coin_of(*first).is_some()) else { return };
        let unused = (0..self.sources.len()).filter(|position| self.sources[*position].target == Target::Ignored);
        let others: Vec<(usize, String)> = unused.filter_map(|position| Some((position, coin_of(position)?))).collect();
        let has_amount = |row: &Row, position: usize| row.cells.get(position).is_some_and(is_amount);
        if rows.iter().any(|row| !has_amount(row, first) && others.iter().any(|(other, _)| has_amount(row, *other))) {
            for (position, coin) in others {
                (self.sources[position].target, self.sources[position].unit) = (Target::MoreCost, Some(coin));
            }
        }
    }
}

/// The table with each row's whole price in the column of the cost.
pub(super) fn joined_prices<'t>(table: &'t Table, mapping: &Mapping, columns: &Columns) -> Cow<'t, Table> {
    let cost = mapping.position(Target::Column(columns.cost)).filter(|_| mapping.position(Target::MoreCost).is_some());
    let Some(cost) = cost else { return Cow::Borrowed(table) };
    let (mut whole, header) = (table.clone(), mapping.header_row(table));
    let is_item = |row: &&mut Row| header.is_none_or(|header| header.cells != row.cells) && row.cells.len() > cost;
    for row in whole.rows.iter_mut().filter(is_item).filter(|row| row.only_cell().is_none()) {
        let parts = mapping.sources.iter().zip(&row.cells).enumerate();
        let parts =
            parts.filter(|(at, (source, cell))| (*at == cost || source.target == Target::MoreCost) && is_amount(cell));
        let parts: Vec<Cell> = parts.map(|(_, (source, cell))| cell.with_unit(source.unit.as_deref())).collect();
        if let Some(spoilt) = parts.iter().find(|part| matches!(part, Cell::Spoilt(_))) {
            row.cells[cost] = spoilt.clone();
        } else if !parts.is_empty() {
            row.cells[cost] = Cell::Text(joined(parts.iter().map(Cell::text), " "));
        }
    }
    Cow::Owned(whole)
}

fn is_amount(cell: &Cell) -> bool {
    let text = cell.text();
    matches!(cell, Cell::Spoilt(_)) || !(text.is_empty() || text == "0" || lexicon::is_nothing(&text))
}
