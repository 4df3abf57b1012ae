//! What a set of cells would change, item by item, before anything is changed.

use std::{collections::BTreeMap, fmt, sync::Arc};

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Value, json};

use super::{
    Cell, Column, Columns, Declaring, Missing, column_letters,
    draft::{self, Fillers},
    reading::Reading,
};
use crate::{
    document::{Address, Change, Document, EditError},
    ruleset::{
        MARINARA,
        edit::declare,
        model::{Catalog, Item, Ruleset},
    },
    shape::{Editor, Problem, Severity},
    text::{
        number::Decimal,
        words::{counted, ids_from_label, listed, quoted},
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

/// A catalog that gains items.
struct GrowingCatalog {
    list: Address,
    old_len: usize,
    added: Vec<Value>,
    ids: FxHashSet<String>,
    /// The ids not yet tried, by the first of them. Thousands of labels without Latin letters all share one series.
    untried_ids: FxHashMap<String, Box<dyn Iterator<Item = String>>>,
}

impl GrowingCatalog {
    fn new(catalog: Catalog<'_>) -> Self {
        let ids = catalog.entries.items().filter_map(|entry| entry.get("id").str()).map(str::to_owned).collect();
        let (list, old_len) = (catalog.entries_address(), catalog.entries.len());
        Self { list, old_len, added: Vec::new(), ids, untried_ids: FxHashMap::default() }
    }

    fn free_id(&mut self, label: &str, is_reserved: &dyn Fn(&str) -> bool) -> String {
        let series = || ids_from_label(label, '-', "item");
        let untried = self.untried_ids.entry(series().next().unwrap_or_default()).or_insert_with(|| Box::new(series()));
        untried.find(|id| !self.ids.contains(id) && !is_reserved(id)).unwrap_or_default()
    }
}

/// Builds a [`Plan`] a row at a time.
pub struct Planner<'a> {
    ruleset: Ruleset<'a>,
    columns: &'a Columns,
    pub(super) reading: Reading,
    /// The members of `reading.missing` that planned rows name.
    needed: FxHashSet<usize>,
    growing: BTreeMap<&'a str, GrowingCatalog>,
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
        let (inputs, mut edits) = (&self.without_empty_parents(inputs), Vec::new());
        for input in inputs {
            let (column, old) = (&columns[input.column], columns[input.column].cell(item));
            match self.read_over(input, &old) {
                Ok(Some(value)) => edits.push((column, value)),
                Ok(None) => {}
                Err(message) => self.refuse(row, Some(input), message),
            }
        }
        self.refuse_contradictions(row, inputs, &edits);
        if self.plan.issues.len() > issues {
            return;
        }
        let old = if edits.is_empty() { Value::Null } else { item.entry.to_value() };
        let fillers = if inputs.iter().all(|input| input.cell.is_empty()) { Fillers::Remove } else { Fillers::Keep };
        let new = draft::edited(columns, &old, edits, fillers);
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
        self.refuse_contradictions(row, &self.without_empty_parents(inputs), &edits);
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
        let mut new = draft::edited(columns, &json!({ "id": "" }), edits, Fillers::Keep);
        let growing = self.growing.entry(catalog.id).or_insert_with(|| GrowingCatalog::new(catalog));
        let id = match new["id"].as_str().unwrap_or_default() {
            "" => growing.free_id(new["label"].as_str().unwrap_or_default(), reserved),
            own => own.to_owned(),
        };
        if !growing.ids.insert(id.clone()) {
            return self.refuse(row, input_of(Columns::ID), format!("Another item has the id {}", quoted(&id)));
        }
        let address = growing.list.child(growing.old_len + growing.added.len());
        new["id"] = id.into();
        growing.added.push(new.clone());
        self.record(row, catalog.id, address, &Value::Null, &new);
    }

    /// The cells of a row, less any empty one that stands for an object whose keys other cells fill. An empty "Must be
    /// bound" beside a restriction would otherwise take the restriction away on every second import.
    fn without_empty_parents<'c>(&self, inputs: &[Input<'c>]) -> Vec<Input<'c>> {
        let has_filled_key = |parent: &Input<'_>| {
            inputs.iter().any(|input| self.is_key_of(input, parent) && !self.columns[input.column].says_no(input.cell))
        };
        inputs.iter().filter(|input| !(input.cell.is_empty() && has_filled_key(input))).copied().collect()
    }

    /// Refuses a new value for a key of an object that another cell of the row says the item does not have.
    fn refuse_contradictions(&mut self, row: usize, inputs: &[Input<'_>], edits: &[(&Column, Option<Value>)]) {
        let columns = self.columns;
        for input in inputs.iter().filter(|input| !columns[input.column].says_no(input.cell)) {
            let is_denial =
                |parent: &&Input<'_>| self.is_key_of(input, parent) && columns[parent.column].says_no(parent.cell);
            let is_edited = || edits.iter().any(|(column, _)| column.key == columns[input.column].key);
            if let Some(parent) = inputs.iter().find(is_denial).filter(|_| is_edited()) {
                let message = format!("{} says no, so this must be empty", quoted(&columns[parent.column].title));
                self.refuse(row, Some(input), message);
            }
        }
    }

    fn is_key_of(&self, input: &Input<'_>, parent: &Input<'_>) -> bool {
        let (path, parent) = (&self.columns[input.column].path, &self.columns[parent.column].path);
        !parent.is_empty() && path.len() > parent.len() && path.starts_with(parent)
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
        let additions = self.growing.into_values().map(|catalog| Change::AppendAll(catalog.list, catalog.added));
        self.plan.changes.extend(additions);
        let needed = self.reading.missing.iter().enumerate().filter(|(index, _)| self.needed.contains(index));
        let declarations = needed
            .filter_map(|(_, word)| declare::declaration(self.ruleset.document, word.kind, &word.id, &word.label));
        self.plan.changes.extend(declarations.flatten());
        Plan { missing: self.reading.missing, ..self.plan }
    }
}
