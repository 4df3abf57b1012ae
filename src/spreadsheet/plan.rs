//! What a set of cells would change, item by item, before anything is changed.

use std::{fmt, sync::Arc};

use super::{Question, column_letters};
use crate::{
    document::{Address, Change, Document, EditError},
    ruleset::{MARINARA, model::Ruleset},
    shape::{Editor, Problem},
    text::words::{counted, listed},
};

#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub items: Vec<ItemChange>,
    /// How many rows match an item and change nothing.
    pub unchanged: usize,
    /// A row with an issue is left out whole.
    pub issues: Vec<Issue>,
    /// What is left out of the rows that are imported, and the rows that are no items.
    pub losses: Vec<Issue>,
    pub questions: Vec<Question>,
    /// What the ruleset gains besides items, as sentences.
    pub declared: Vec<String>,
    /// The declarations and all of `items`, as one batch.
    pub changes: Vec<Change>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ItemChange {
    pub row: usize,
    /// `catalog/entry`.
    pub reference: String,
    pub label: String,
    pub is_new: bool,
    pub address: Address,
    /// Each column's title, with its old and its new text.
    pub cells: Vec<(String, String, String)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Issue {
    pub row: usize,
    /// The cell's position in its row, and its column's title.
    pub column: Option<(usize, String)>,
    pub message: String,
    /// The position in the plan of the question that it comes from.
    pub question: Option<usize>,
}

impl Issue {
    pub(super) fn of_row(row: usize, message: String) -> Self {
        Self { row, column: None, message, question: None }
    }

    /// `Row 7, column C (Cost)`.
    pub fn place(&self) -> String {
        let column = |(position, title): &(usize, String)| format!(", column {} ({title})", column_letters(*position));
        format!("Row {}{}", self.row, self.column.as_ref().map(column).unwrap_or_default())
    }
}

impl fmt::Display for Issue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.place(), self.message)
    }
}

impl Plan {
    /// `2 new items, 1 changed item and 30 unchanged items`.
    pub fn summary(&self) -> String {
        let new = self.items.iter().filter(|item| item.is_new).count();
        let parts = [
            (new, counted(new, "new item")),
            (self.items.len() - new, counted(self.items.len() - new, "changed item")),
            (self.unchanged, counted(self.unchanged, "unchanged item")),
        ];
        let said = listed(parts.into_iter().filter(|(count, _)| *count > 0).map(|(_, words)| words), "and");
        if said.is_empty() { "No items".to_owned() } else { said }
    }

    pub fn rows_left_out(&self) -> usize {
        self.issues.chunk_by(|a, b| a.row == b.row).count()
    }

    /// Each issue that no question is about, and the first issue of each question, with the number of rows that have it.
    pub fn distinct_issues(&self) -> Vec<(&Issue, usize)> {
        let mut seen = vec![false; self.questions.len()];
        let counted = |issue| match issue {
            &Issue { question: Some(position), .. } => {
                (!std::mem::replace(&mut seen[position], true)).then(|| (issue, self.questions[position].rows))
            }
            _ => Some((issue, 1)),
        };
        self.issues.iter().filter_map(counted).collect()
    }

    /// The errors that the ruleset would have afterwards and has not now, each with the name of its item.
    pub fn new_errors(&self, document: &Document) -> Result<Vec<String>, EditError> {
        let mut editor = Editor::new(document.clone(), &MARINARA);
        let before = editor.report().clone();
        editor.apply("", &self.changes)?;
        let ruleset = Ruleset::new(editor.document());
        let said = |problem: &Arc<Problem>| {
            let label = ruleset.entry_at(&problem.address).and_then(|(_, entry)| entry.get("label").str());
            format!("{}: {}", label.map_or(problem.address.pointer.to_string(), str::to_owned), problem.message)
        };
        Ok(editor.report().errors_since(&before).map(said).collect())
    }
}
