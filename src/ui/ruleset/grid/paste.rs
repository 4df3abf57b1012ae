//! Many cells at once: a pasted block, or one value for all that is selected.

use std::sync::Arc;

use super::{Grid, Place, Shelf};
use crate::{
    document::Document,
    ruleset::model::Ruleset,
    spreadsheet::{Answers, Cell, Columns, Input, Plan, Planner, read_block},
    text::{number::Decimal, words::counted},
    ui::{
        editor::cx::Cx,
        kit::toast::Toast,
        ruleset::spreadsheet::{self, ReviewCells},
    },
};

/// Cells on their way into rows of the grid.
pub struct Block {
    pub columns: Arc<Columns>,
    /// For each cell of a row: its position in the grid, and its column.
    pub targets: Vec<(usize, usize)>,
    /// Each row's index in the grid, its item unless it lies past the end, and its cells.
    pub rows: Vec<(usize, Option<Place>, Vec<Cell>)>,
    /// Where new items go.
    pub catalog: usize,
    pub decimal: Option<Decimal>,
}

impl Block {
    pub fn plan(&self, ruleset: Ruleset<'_>, answers: &Answers) -> Plan {
        let shelf = Shelf::of(ruleset);
        let mut planner = Planner::new(ruleset, &self.columns, self.decimal, answers.clone());
        for (row, place, cells) in &self.rows {
            let input = |(&(position, column), cell)| Input { position: Some(position), column, cell };
            let inputs: Vec<Input<'_>> = self.targets.iter().zip(cells).map(input).collect();
            let item = place.and_then(|place| shelf.item(place));
            planner.keep_coin_of(item);
            match (item, shelf.0.get(self.catalog)) {
                (Some(item), _) => planner.update(row + 1, item, &inputs),
                (None, Some(catalog)) if !cells.iter().all(Cell::is_empty) => {
                    planner.create(row + 1, *catalog, &inputs, &|_| false);
                }
                (None, _) => {}
            }
        }
        planner.finish()
    }

    /// Makes the changes at once when there is nothing to decide, and otherwise shows them first.
    pub fn apply(self, cx: &mut Cx<'_>, label: String) {
        // A typed cell must be in the document before the next key is.
        if self.rows.len() == 1 {
            let plan = self.plan(cx.ruleset(), &Answers::default());
            return self.carry_out(cx, plan, label);
        }
        let plan = |document: &Document| (self.plan(Ruleset::new(document), &Answers::default()), self);
        cx.compute(plan, |cx, (plan, block)| block.carry_out(cx, plan, label));
    }

    fn carry_out(self, cx: &mut Cx<'_>, plan: Plan, label: String) {
        if plan.issues.is_empty() && plan.questions.is_empty() && !plan.items.iter().any(|item| item.is_new) {
            if self.rows.len() > 1 {
                cx.toast(Toast::done(format!("Changed {}", counted(plan.items.len(), "item"))));
            }
            cx.edit(label, plan.changes);
        } else if let ([issue], [_]) = (&plan.issues[..], &self.rows[..])
            && plan.questions.iter().all(|question| question.new_thing.is_none())
        {
            cx.toast(Toast::failed(&issue.message));
        } else {
            let review = ReviewCells::new(cx, label, move |ruleset, answers| self.plan(ruleset, answers));
            cx.open(review);
        }
    }
}

impl Grid<'_, '_> {
    /// One value for the selected rows, in these columns.
    pub(super) fn block_of(&self, cell: &Cell, targets: Vec<(usize, usize)>) -> Block {
        let rows = self.state.selection.rows().into_iter();
        let rows = rows.filter_map(|row| Some((row, Some(*self.rows().get(row)?), vec![cell.clone(); targets.len()])));
        Block {
            columns: self.columns.clone(),
            rows: rows.collect(),
            targets,
            catalog: 0,
            decimal: Some(Decimal::Point),
        }
    }

    /// Gives every selected cell one value. Emptying passes over the cells that no item can do without.
    pub(super) fn fill(&mut self, cell: Cell) {
        let mut targets: Vec<_> = self.state.selection.columns().map(|shown| (shown, self.shown[shown])).collect();
        if cell.is_empty() && targets.len() > 1 {
            targets.retain(|(_, column)| !self.columns[*column].is_required && *column != Columns::CATALOG);
        }
        let (label, decimal) = (if cell.is_empty() { "Clear cells" } else { "Paste cells" }, None);
        Block { decimal, ..self.block_of(&cell, targets) }.apply(self.cx, label.to_owned());
    }

    pub(super) fn paste(&mut self, text: &str) {
        if spreadsheet::paste(self.cx, text) {
            return;
        }
        let block = read_block(text);
        let (left, width) = (*self.state.selection.columns().start(), block.iter().map(Vec::len).max().unwrap_or(0));
        if let ([row], 1) = (block.as_slice(), width) {
            return self.fill(row[0].clone());
        }
        if left + width > self.shown.len() {
            let (wide, room) = (counted(width, "column"), self.shown.len() - left);
            return self
                .cx
                .toast(Toast::failed(format!("Nothing was pasted. It is {wide} wide, and {room} fit from here")));
        }
        // The selected rows take it when they are as many; otherwise it runs down from the first.
        let selected = self.state.selection.rows();
        let top = selected.first().copied().unwrap_or(0);
        let rows: Vec<usize> = if selected.len() == block.len() {
            selected.into_iter().collect()
        } else {
            (top..top + block.len()).collect()
        };
        let targets: Vec<_> = (left..left + width).map(|shown| (shown, self.shown[shown])).collect();
        let cells = block.iter().flat_map(|row| targets.iter().map(|(_, column)| *column).zip(row));
        let block = Block {
            decimal: self.columns.decimal_shown_by(cells),
            catalog: self.rows().get(top).map_or(0, |place| place.catalog),
            rows: rows.into_iter().zip(block).map(|(row, cells)| (row, self.rows().get(row).copied(), cells)).collect(),
            columns: self.columns.clone(),
            targets,
        };
        block.apply(self.cx, "Paste cells".to_owned());
    }
}
