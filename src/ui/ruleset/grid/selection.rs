//! The selected cells: a block, and any further rows picked one by one.

use std::{collections::BTreeSet, ops::RangeInclusive};

/// A cell, by its row and column among those shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spot {
    pub row: usize,
    pub column: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// The cell that typing goes to. It is one corner of the block.
    pub cursor: Spot,
    pub corner: Spot,
    pub picked: BTreeSet<usize>,
}

impl Selection {
    pub fn at(spot: Spot) -> Self {
        Self { cursor: spot, corner: spot, picked: BTreeSet::new() }
    }

    fn block_rows(&self) -> RangeInclusive<usize> {
        self.cursor.row.min(self.corner.row)..=self.cursor.row.max(self.corner.row)
    }

    pub fn columns(&self) -> RangeInclusive<usize> {
        self.cursor.column.min(self.corner.column)..=self.cursor.column.max(self.corner.column)
    }

    pub fn has_row(&self, row: usize) -> bool {
        self.block_rows().contains(&row) || self.picked.contains(&row)
    }

    /// From the top.
    pub fn rows(&self) -> BTreeSet<usize> {
        self.block_rows().chain(self.picked.iter().copied()).collect()
    }

    pub fn row_count(&self) -> usize {
        let block = self.block_rows();
        block.end() - block.start() + 1 + self.picked.len() - self.picked.range(block).count()
    }

    /// Adds a cell's row, or takes it out unless it is the last.
    pub fn toggle(&mut self, spot: Spot) {
        let mut picked = self.rows();
        let row = if picked.remove(&spot.row) { picked.last().copied().unwrap_or(spot.row) } else { spot.row };
        *self = Self { picked, ..Self::at(Spot { row, ..spot }) };
    }

    /// Keeps the selection inside a grid whose last cell this is.
    pub fn clamp(&mut self, last: Spot) {
        for spot in [&mut self.cursor, &mut self.corner] {
            *spot = Spot { row: spot.row.min(last.row), column: spot.column.min(last.column) };
        }
        self.picked.split_off(&(last.row + 1));
    }
}
