//! Prices that a list spreads over a column for each coin: `GP`, `SP` and `CP`.

use std::borrow::Cow;

use super::{Mapping, Target, header::meaning};
use crate::{
    spreadsheet::{Cell, Columns, Row, Table, lexicon},
    text::{
        number,
        words::{joined, quoted},
    },
};

impl Mapping {
    /// Lets the further columns of coins add to the cost, unless they may only give the same price again.
    pub(super) fn find_split_prices(&mut self, rows: &[Row], columns: &Columns) {
        let cost = Target::Column(columns.cost);
        let coin_of = |position: usize| {
            let heading = self.sources[position].heading.trim();
            meaning(heading, columns)
                .filter(|it| it.target == cost)?
                .unit
                .filter(|coin| coin.eq_ignore_ascii_case(heading))
        };
        let Some(first) = self.position(cost).and_then(|first| Some((first, coin_of(first)?))) else { return };
        let unused = (0..self.sources.len()).filter(|position| self.sources[*position].target == Target::Ignored);
        let others: Vec<(usize, String)> = unused.filter_map(|position| Some((position, coin_of(position)?))).collect();
        let is_filled = |row: &Row, (position, _): &(usize, String)| row.cells.get(*position).is_some_and(is_part);
        let starts_later = |row: &Row| !is_filled(row, &first) && others.iter().any(|other| is_filled(row, other));
        let worth = |row: &Row, (position, coin): &(usize, String)| {
            Some(amount(row.cells.get(*position)?)? * f64::from(lexicon::metal(coin)?.worth))
                .filter(|worth| *worth > 0.0)
        };
        let repeats = |row: &Row| {
            let is_same = |other| worth(row, &first).zip(worth(row, other)).is_some_and(|(a, b)| (a - b).abs() < 1e-6);
            others.iter().any(is_same)
        };
        if rows.iter().any(starts_later) && !rows.iter().any(repeats) {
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
        let cells = mapping.sources.iter().zip(&row.cells).enumerate();
        let parts =
            cells.filter(|(at, (source, cell))| (*at == cost || source.target == Target::MoreCost) && is_part(cell));
        let parts: Vec<_> = parts.map(|(_, (source, cell))| (cell, source.unit.as_deref())).collect();
        if let Some(price) = price_of(&parts) {
            row.cells[cost] = price;
        }
    }
    Cow::Owned(whole)
}

/// Each part is a cell and the coin of its column.
fn price_of(parts: &[(&Cell, Option<&str>)]) -> Option<Cell> {
    let words = |(cell, coin): &(&Cell, Option<&str>)| {
        amount(cell).map_or((*cell).clone(), Cell::Number).with_unit(*coin).text()
    };
    match (parts, parts.iter().find(|(cell, _)| !cell.text().contains(char::is_numeric))) {
        ([], _) => None,
        ([(cell, coin)], _) => Some(cell.with_unit(*coin)),
        (_, Some((spoilt @ Cell::Spoilt(_), _))) => Some((*spoilt).clone()),
        (_, Some((odd, _))) => Some(Cell::Spoilt(format!("{} is not a number of coins", quoted(&odd.text())))),
        (_, None) => Some(Cell::Text(joined(parts.iter().map(words), " "))),
    }
}

/// A bare number that reads only one way.
fn amount(cell: &Cell) -> Option<f64> {
    number::read_with_fractions(&cell.exact_text(), None).ok()
}

fn is_part(cell: &Cell) -> bool {
    matches!(cell, Cell::Spoilt(_))
        || !(cell.is_empty() || amount(cell) == Some(0.0) || lexicon::is_nothing(&cell.text()))
}
