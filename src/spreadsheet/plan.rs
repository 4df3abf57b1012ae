//! What a set of cells would change, item by item, before anything is changed.

use std::{fmt, sync::Arc};

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Value, json};

use super::{Cell, Column, Columns, Decimal, Declaring, Missing, column_letters, draft, reading::Reading};
use crate::{
    document::{Address, Change, Document, EditError},
    ruleset::{Catalog, Item, MARINARA, Ruleset},
    shape::{
        Editor, Problem, Severity,
        words::{counted, id_from_label, listed, quoted},
    },
};

#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub items: Vec<ItemChange>,
    /// How many rows match an item and change nothing.
    pub unchanged: usize,
    /// A row with an issue is left out whole.
    pub issues: Vec<Issue>,
    pub missing: Vec<Missing>,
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
}

impl Issue {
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
    /// `2 new items, 1 changed item and 30 unchanged`.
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

    /// The errors that the ruleset would have afterwards and has not now, each with the name of its item.
    pub fn new_errors(&self, document: &Document) -> Result<Vec<String>, EditError> {
        let mut editor = Editor::new(document.clone(), &MARINARA);
        let before = editor.report().clone();
        editor.apply("", &self.changes)?;
        let is_new = |problem: &&Arc<Problem>| {
            problem.severity() == Severity::Error
                && !before.at(&problem.address).iter().any(|old| old.code == problem.code)
        };
        let ruleset = Ruleset::new(editor.document());
        let said = |problem: &Arc<Problem>| {
            let label = ruleset.entry_at(&problem.address).and_then(|(_, entry)| entry.get("label").str());
            format!("{}: {}", label.map_or(problem.address.pointer.to_string(), str::to_owned), problem.message)
        };
        Ok(editor.report().problems().iter().filter(is_new).map(said).collect())
    }
}

/// One cell on its way into an item.
#[derive(Clone, Copy, Debug)]
pub struct Input<'c> {
    /// Its position in its row, for messages.
    pub position: usize,
    pub column: usize,
    pub cell: &'c Cell,
}

/// Builds a [`Plan`] a row at a time.
pub struct Planner<'a> {
    ruleset: Ruleset<'a>,
    columns: &'a Columns,
    pub(super) reading: Reading,
    /// The members of `reading.missing` that planned rows name.
    needed: FxHashSet<usize>,
    /// For each catalog that gains items: its ids, and how many entries it will have.
    growing: FxHashMap<&'a str, (FxHashSet<String>, usize)>,
    pub(super) plan: Plan,
}

impl<'a> Planner<'a> {
    pub fn new(ruleset: Ruleset<'a>, columns: &'a Columns, decimal: Option<Decimal>, declaring: Declaring) -> Self {
        let reading = Reading { decimal, declaring, ..Reading::default() };
        let (needed, growing, plan) = Default::default();
        Self { ruleset, columns, reading, needed, growing, plan }
    }

    /// Takes a cost that is a bare number to be in the coin that this item's cost is in.
    pub fn keep_coin_of(&mut self, item: Option<Item<'_>>) {
        self.reading.coin = item.and_then(|item| item.data.at("cost/unit").str()).map(str::to_owned);
    }

    pub fn refuse(&mut self, row: usize, input: Option<&Input<'_>>, message: String) {
        let column = input.map(|input| (input.position, self.columns[input.column].title.clone()));
        self.plan.issues.push(Issue { row, column, message });
    }

    /// Plans to give an item these cells. One that repeats what the item has is no change, whatever it says.
    pub fn update(&mut self, row: usize, item: Item<'a>, inputs: &[Input<'_>]) {
        let (columns, issues) = (self.columns, self.plan.issues.len());
        self.reading.named.clear();
        let mut edits = Vec::new();
        for input in inputs {
            let (column, old) = (&columns[input.column], columns[input.column].cell(item));
            match self.read_over(input, &old) {
                Ok(Some(value)) => edits.push((column, value)),
                Ok(None) => {}
                Err(message) => self.refuse(row, Some(input), message),
            }
        }
        if self.plan.issues.len() > issues {
            return;
        }
        let old = if edits.is_empty() { Value::Null } else { item.entry.to_value() };
        let new = draft::edited(columns, &old, edits);
        if new == old {
            self.plan.unchanged += 1;
        } else {
            draft::differences(&item.entry.address(), &old, &new, &mut self.plan.changes);
            self.record(row, item.catalog, item.entry.address(), &old, &new);
        }
    }

    /// The value that a cell gives, unless it is the one that is there.
    fn read_over(&mut self, input: &Input<'_>, old: &Cell) -> Result<Option<Option<Value>>, String> {
        let column = &self.columns[input.column];
        if input.cell.repeats(old) {
            return Ok(None);
        }
        let lost = |c: char| if c.is_ascii() { c } else { '?' };
        let outline = |cell: &Cell| cell.text().chars().map(lost).collect::<String>();
        let marks = |cell: &Cell| cell.text().matches('?').count();
        if marks(input.cell) > marks(old) && outline(input.cell) == outline(old) && !old.text().ends_with('？') {
            return Err(format!("Characters of {} became \"?\". Save the sheet as UTF-8", quoted(&old.text())));
        }
        match column.codec.read(input.cell, &mut self.reading)? {
            value if value.as_ref().map_or(Cell::Empty, |value| column.codec.write(value)) == *old => Ok(None),
            _ if input.column == Columns::ID => Err("An id is changed by renaming that one item".to_owned()),
            _ if input.column == Columns::CATALOG => Err("An item's catalog is changed by moving it".to_owned()),
            None if column.is_required => Err(format!("Every item needs a {}", column.title.to_lowercase())),
            value => Ok(Some(value)),
        }
    }

    /// Plans a new item at the end of a catalog. `reserved` holds ids that later rows will ask for.
    pub fn create(&mut self, row: usize, catalog: Catalog<'a>, inputs: &[Input<'_>], reserved: &dyn Fn(&str) -> bool) {
        let (columns, issues) = (self.columns, self.plan.issues.len());
        self.reading.named.clear();
        let mut edits: Vec<(&Column, Option<Value>)> = Vec::new();
        for input in inputs.iter().filter(|input| input.column != Columns::CATALOG) {
            match columns[input.column].codec.read(input.cell, &mut self.reading) {
                Ok(value) => edits.extend(value.map(|value| (&columns[input.column], Some(value)))),
                Err(message) => self.refuse(row, Some(input), message),
            }
        }
        let input_of = |column: usize| inputs.iter().find(|input| input.column == column);
        let is_given = |index: usize| edits.iter().any(|(column, _)| column.key == columns[index].key);
        let lacking = [Columns::NAME, columns.category].into_iter().find(|index| !is_given(*index));
        if let Some(index) = lacking.filter(|_| self.plan.issues.len() == issues) {
            let message =
                format!("This matches no item, and a new one needs a {}", columns[index].title.to_lowercase());
            self.refuse(row, input_of(index), message);
        }
        if self.plan.issues.len() > issues {
            return;
        }
        let mut new = draft::edited(columns, &json!({ "id": "" }), edits);
        let (ids, length) = self.growing.entry(catalog.id).or_insert_with(|| {
            let ids = catalog.entries.items().filter_map(|entry| entry.get("id").str());
            (ids.map(str::to_owned).collect(), catalog.entries.len())
        });
        let label = new["label"].as_str().unwrap_or_default();
        let id = match new["id"].as_str().unwrap_or_default() {
            "" => id_from_label(label, '-', "item", |id| ids.contains(id) || reserved(id)),
            own => own.to_owned(),
        };
        if !ids.insert(id.clone()) {
            return self.refuse(row, input_of(Columns::ID), format!("Another item has the id {}", quoted(&id)));
        }
        let address = catalog.entries_address().child(*length);
        *length += 1;
        new["id"] = id.into();
        self.record(row, catalog.id, address, &Value::Null, &new);
        self.plan.changes.push(Change::Append(catalog.entries_address(), new));
    }

    fn record(&mut self, row: usize, catalog: &str, address: Address, old: &Value, new: &Value) {
        self.needed.extend(self.reading.named.drain(..));
        let text = |column: &Column, value: Option<&Value>| {
            let text = column.codec.write(value?).text();
            // A word that is still to be declared is written as its id, which the author never saw.
            let missing = &self.reading.missing;
            let label = |id: &str| missing.iter().find(|word| word.id == id).map_or(id, |word| &word.label).to_owned();
            Some(match column.codec.vocabulary() {
                Some(_) => text.split(", ").map(label).collect::<Vec<_>>().join(", "),
                None => text,
            })
        };
        let difference = |column: &Column| {
            let (was, is) = (column.value_in(old), column.value_in(new));
            let (was, is) = (was != is).then(|| (text(column, was), text(column, is)))?;
            (was != is).then(|| (column.title.clone(), was.unwrap_or_default(), is.unwrap_or_default()))
        };
        // A new item's name and id are in its heading.
        let skipped = if old.is_null() { Columns::CATALOG } else { 0 };
        let string = |key: &str| new[key].as_str().unwrap_or_default();
        self.plan.items.push(ItemChange {
            row,
            reference: format!("{catalog}/{}", string("id")),
            label: string("label").to_owned(),
            is_new: old.is_null(),
            address,
            cells: self.columns.iter().skip(skipped).filter_map(difference).collect(),
        });
    }

    pub fn finish(mut self) -> Plan {
        let needed = self.reading.missing.iter().enumerate().filter(|(index, _)| self.needed.contains(index));
        let declarations =
            needed.filter_map(|(_, word)| (word.kind.declare?)(self.ruleset.document, &word.id, &word.label));
        self.plan.changes.extend(declarations.flatten());
        Plan { missing: self.reading.missing, ..self.plan }
    }
}
