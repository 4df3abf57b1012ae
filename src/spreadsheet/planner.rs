//! Building a [`Plan`] a row at a time.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Value, json};

use super::{
    Answer, Answers, Cell, Column, Columns, Issue, ItemChange, Plan, Question, Topic, Unanswered,
    entry::{self, Fillers},
    needs::Needs,
    questions::Questions,
    reading::Reading,
};
use crate::{
    document::{Address, Change},
    ruleset::model::{Catalog, Item, Ruleset},
    text::{
        number::Decimal,
        words::{ids_from_label, quoted},
    },
};

/// One cell on its way into an item.
#[derive(Clone, Copy, Debug)]
pub struct Input<'c> {
    /// Its position in its row, for messages. `None` for a value that was given for all rows.
    pub position: Option<usize>,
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

pub struct Planner<'a> {
    ruleset: Ruleset<'a>,
    columns: &'a Columns,
    pub(super) reading: Reading,
    /// The parts of an `item` object that the current row gets where it says nothing of them.
    pub(super) defaults: Option<Value>,
    /// What the rows that are planned need of the ruleset.
    needs: Needs,
    growing: BTreeMap<&'a str, GrowingCatalog>,
    pub(super) plan: Plan,
}

impl<'a> Planner<'a> {
    pub fn new(ruleset: Ruleset<'a>, columns: &'a Columns, decimal: Option<Decimal>, answers: Answers) -> Self {
        let reading = Reading { decimal, questions: Questions::new(answers), ..Reading::default() };
        let (defaults, needs, growing, plan) = Default::default();
        Self { ruleset, columns, reading, defaults, needs, growing, plan }
    }

    /// Takes a cost that is a bare number to be in the coin that this item's cost is in.
    pub fn keep_coin_of(&mut self, item: Option<Item<'_>>) {
        self.reading.coin = item.and_then(|item| item.data.at("cost/unit").str()).map(str::to_owned);
    }

    fn issue(&self, row: usize, input: Option<&Input<'_>>, message: String) -> Issue {
        let column = input.and_then(|input| Some((input.position?, self.columns[input.column].title.clone())));
        Issue { column, ..Issue::of_row(row, message) }
    }

    fn refuse(&mut self, row: usize, input: Option<&Input<'_>>, message: String) {
        let question = self.reading.questions.blocking.take();
        self.plan.issues.push(Issue { question, ..self.issue(row, input, message) });
    }

    /// Refuses the row for a cell that cannot be read, unless the author would rather have the row without the cell.
    pub(super) fn refuse_cell(&mut self, row: usize, input: &Input<'_>, message: String) {
        let questions = &mut self.reading.questions;
        let is_offered = questions.answers.unanswered == Unanswered::Suggested;
        if is_offered && questions.blocking.is_none() && !self.columns[input.column].is_required {
            let question = || {
                let question = Question::new(Topic::Unreadable, "", "Cells that cannot be read");
                question.option(Answer::Drop, "Leave only these cells out").or_refuse().suggesting(Answer::Refuse)
            };
            if questions.ask(Topic::Unreadable, "", question).is_some() {
                return self.lose(row, input, message);
            }
            // Each of these has a cause of its own.
            questions.blocking = None;
        }
        self.refuse(row, Some(input), message);
    }

    pub(super) fn lose(&mut self, row: usize, input: &Input<'_>, message: String) {
        self.plan.losses.push(self.issue(row, Some(input), message));
    }

    /// Reads a cell, and reports what was wrong with it or left out of it.
    pub(super) fn reported<T>(
        &mut self,
        row: usize,
        input: &Input<'_>,
        read: impl FnOnce(&mut Reading) -> Result<T, String>,
    ) -> Option<T> {
        (self.reading.questions.row, self.reading.questions.blocking) = (row, None);
        let result = read(&mut self.reading);
        for (message, question) in std::mem::take(&mut self.reading.losses) {
            self.plan.losses.push(Issue { question, ..self.issue(row, Some(input), message) });
        }
        result.map_err(|message| self.refuse_cell(row, input, message)).ok()
    }

    fn is_refused(&self, row: usize) -> bool {
        self.plan.issues.last().is_some_and(|issue| issue.row == row)
    }

    /// Forgets what was gathered for a row. One that is left out needs nothing, and loses nothing more.
    fn end_row(&mut self, row: usize) {
        (self.reading.needs, self.defaults) = Default::default();
        if self.is_refused(row) {
            while self.plan.losses.pop_if(|loss| loss.row == row).is_some() {}
        }
    }

    /// Plans to give an item these cells. One that repeats what the item has is no change, whatever it says.
    pub fn update(&mut self, row: usize, item: Item<'a>, inputs: &[Input<'_>]) {
        self.plan_update(row, item, inputs);
        self.end_row(row);
    }

    fn plan_update(&mut self, row: usize, item: Item<'a>, inputs: &[Input<'_>]) {
        let columns = self.columns;
        let (inputs, mut edits) = (&self.without_empty_parents(inputs), Vec::new());
        for input in inputs {
            let (column, old) = (&columns[input.column], columns[input.column].cell(item));
            let value = self.reported(row, input, |reading| read_over(column, input, &old, reading));
            edits.extend(value.flatten().map(|value| (column, value)));
        }
        self.refuse_contradictions(row, inputs, &edits);
        if self.is_refused(row) {
            return;
        }
        let old = if edits.is_empty() { Value::Null } else { item.entry.to_value() };
        let fillers = if inputs.iter().all(|input| input.cell.is_empty()) { Fillers::Remove } else { Fillers::Keep };
        let mut new = entry::edited(columns, &old, edits, fillers);
        if let Some(defaults) = self.defaults.as_ref().filter(|_| !old.is_null()) {
            new = entry::completed(&new, defaults);
        }
        if new == old {
            self.plan.unchanged += 1;
        } else {
            entry::differences(&item.entry.address(), &old, &new, &mut self.plan.changes);
            self.record(row, item.catalog, item.entry.address(), &old, &new);
        }
    }

    /// Plans a new item at the end of a catalog. `reserved` holds ids that later rows will ask for.
    pub fn create(&mut self, row: usize, catalog: Catalog<'a>, inputs: &[Input<'_>], reserved: &dyn Fn(&str) -> bool) {
        self.plan_new(row, catalog, inputs, reserved);
        self.end_row(row);
    }

    fn plan_new(&mut self, row: usize, catalog: Catalog<'a>, inputs: &[Input<'_>], reserved: &dyn Fn(&str) -> bool) {
        let columns = self.columns;
        let mut edits: Vec<(&Column, Option<Value>)> = Vec::new();
        for input in inputs.iter().filter(|input| input.column != Columns::CATALOG) {
            let column = &columns[input.column];
            let value = self.reported(row, input, |reading| column.read(input.cell, reading));
            edits.extend(value.flatten().map(|value| (column, Some(value))));
        }
        self.refuse_contradictions(row, &self.without_empty_parents(inputs), &edits);
        let input_of = |column: usize| inputs.iter().find(|input| input.column == column);
        let is_given = |index: usize| edits.iter().any(|(column, _)| column.key == columns[index].key);
        let lacking = [Columns::NAME, columns.category].into_iter().find(|index| !is_given(*index));
        if let Some(index) = lacking.filter(|_| !self.is_refused(row)) {
            let message =
                format!("This matches no item, and a new one needs a {}", columns[index].title.to_lowercase());
            self.refuse(row, input_of(index), message);
        }
        if self.is_refused(row) {
            return;
        }
        let mut new = entry::edited(columns, &json!({ "id": "" }), edits, Fillers::Keep);
        if let Some(defaults) = &self.defaults {
            new = entry::completed(&new, defaults);
        }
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
        self.needs.include(std::mem::take(&mut self.reading.needs));
        let text = |column: &Column, value: Option<&Value>| {
            let text = column.codec.write(value?).text();
            // A word that is still to be declared is written as its id, which the author never saw.
            let new_things = || self.reading.questions.list.iter().filter_map(|question| question.new_thing.as_ref());
            let label = |id: &str| new_things().find(|new| new.id == id).map_or(id, |new| &new.label).to_owned();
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
        let questions = self.reading.questions.list;
        match self.needs.declare(self.ruleset, &questions, &mut self.plan.declared) {
            Ok(changes) => self.plan.changes.extend(changes),
            Err(why) => {
                self.plan.issues.push(Issue::of_row(self.reading.questions.row, why.0));
                self.plan.changes.clear();
            }
        }
        Plan { questions, ..self.plan }
    }
}

/// The value that a cell gives, unless it is the one that is there.
fn read_over(
    column: &Column,
    input: &Input<'_>,
    old: &Cell,
    reading: &mut Reading,
) -> Result<Option<Option<Value>>, String> {
    if input.cell.repeats(old) {
        return Ok(None);
    }
    let lost = |c: char| if c.is_ascii() { c } else { '?' };
    let outline = |cell: &Cell| cell.text().chars().map(lost).collect::<String>();
    let marks = |cell: &Cell| cell.text().matches('?').count();
    if marks(input.cell) > marks(old) && outline(input.cell) == outline(old) && !old.text().ends_with('？') {
        return Err(format!("Characters of {} became \"?\". Save the sheet as UTF-8", quoted(&old.text())));
    }
    match column.read(input.cell, reading)? {
        value if value.as_ref().map_or(Cell::Empty, |value| column.codec.write(value)) == *old => Ok(None),
        _ if input.column == Columns::ID => Err("An id is changed by renaming that one item".to_owned()),
        _ if input.column == Columns::CATALOG => Err("An item's catalog is changed by moving it".to_owned()),
        None if column.is_required => Err(format!("Every item needs a {}", column.title.to_lowercase())),
        value => Ok(Some(value)),
    }
}
