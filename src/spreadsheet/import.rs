//! Matching the rows of a table to items: by id, else by name.

use rustc_hash::FxHashMap;

use super::{
    Cell, Columns, Declaring, Input, Mapping, Plan, Planner, Row, Table, Target, column_letters, header::split_unit,
};
use crate::{
    ruleset::model::{Catalog, Item, Ruleset},
    text::{
        number::Decimal,
        words::{listed, quoted},
    },
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ImportOptions {
    /// The id of the catalog that new items go to. Without it, each goes to its row's catalog, or to the only one.
    pub catalog: Option<String>,
    /// Without it, the mark that the sheet's other numbers show.
    pub decimal: Option<Decimal>,
    /// An empty cell leaves a value as it is, instead of removing it.
    pub skip_empty: bool,
    pub declaring: Declaring,
}

pub fn plan_import(
    ruleset: Ruleset<'_>,
    columns: &Columns,
    table: &Table,
    mapping: &Mapping,
    options: &ImportOptions,
) -> Plan {
    let Some((header, rows)) = table.rows.get(mapping.header..).and_then(<[Row]>::split_first) else {
        return Plan::default();
    };
    let numbers = rows.iter().flat_map(|row| inputs(row, mapping)).map(|input| (input.column, input.cell));
    let decimal = options.decimal.or_else(|| columns.decimal_shown_by(numbers));
    let mut planner = Planner::new(ruleset, columns, decimal, options.declaring.clone());
    match header_fault(columns, mapping) {
        Some(message) => planner.refuse(header.number, None, message),
        None => {
            let mut importer = Importer::new(ruleset, columns, mapping, options, rows);
            // A long printed table repeats its header.
            for row in rows.iter().filter(|row| row.cells != header.cells) {
                if let Err((column, message)) = importer.row(&mut planner, header, row) {
                    let input = inputs(row, mapping).find(|input| Some(input.column) == column);
                    planner.refuse(row.number, input.as_ref(), message);
                }
            }
        }
    }
    planner.finish()
}

fn header_fault(columns: &Columns, mapping: &Mapping) -> Option<String> {
    if !mapping.can_tell_items_apart() {
        return Some("No column is headed Name or Id, so the rows cannot be matched to items".to_owned());
    }
    let mut seen = FxHashMap::default();
    let mut mapped = mapping.targets.iter().enumerate().filter(|(_, target)| **target != Target::Ignored);
    mapped.find_map(|(position, target)| {
        let (first, second) = (column_letters(seen.insert(target, position)?), column_letters(position));
        Some(format!("Columns {first} and {second} both mean {}. Keep one of them", target.title(columns)))
    })
}

fn inputs<'r>(row: &'r Row, mapping: &'r Mapping) -> impl Iterator<Item = Input<'r>> {
    let input = |(position, (target, cell)): (usize, (&Target, &'r Cell))| match *target {
        Target::Column(column) => Some(Input { position, column, cell }),
        Target::Ignored | Target::Coin => None,
    };
    mapping.targets.iter().zip(&row.cells).enumerate().filter_map(input)
}

/// A message, and the column that it is about.
type Refusal = (Option<usize>, String);

struct Importer<'a> {
    ruleset: Ruleset<'a>,
    columns: &'a Columns,
    mapping: &'a Mapping,
    options: &'a ImportOptions,
    items: Vec<Item<'a>>,
    /// Indexes into `items`, by id and by name in lower case.
    by_id: FxHashMap<String, Vec<usize>>,
    by_name: FxHashMap<String, Vec<usize>>,
    /// How many rows give each id.
    ids_in_sheet: FxHashMap<String, usize>,
    /// The row that each item was matched to, and the row that each new name came from.
    matched: FxHashMap<usize, usize>,
    added: FxHashMap<(&'a str, String), usize>,
}

fn key(text: &str) -> String {
    Cell::typed(text).text().to_lowercase().replace('\u{a0}', " ")
}

impl<'a> Importer<'a> {
    fn new(
        ruleset: Ruleset<'a>,
        columns: &'a Columns,
        mapping: &'a Mapping,
        options: &'a ImportOptions,
        rows: &[Row],
    ) -> Self {
        let items: Vec<Item<'a>> = ruleset.items().collect();
        let (by_id, by_name, ids_in_sheet, matched, added) = Default::default();
        let mut this = Self { ruleset, columns, mapping, options, items, by_id, by_name, ids_in_sheet, matched, added };
        for (index, item) in this.items.iter().enumerate() {
            this.by_id.entry(key(item.id())).or_default().push(index);
            this.by_name.entry(key(item.label())).or_default().push(index);
        }
        for id in rows.iter().filter_map(|row| mapping.cell(row, Target::Column(Columns::ID))) {
            *this.ids_in_sheet.entry(key(&id.text())).or_default() += 1;
        }
        this
    }

    fn key_in(&self, row: &Row, column: usize) -> Option<String> {
        self.mapping.cell(row, Target::Column(column)).map(|cell| key(&cell.text()))
    }

    fn row(&mut self, planner: &mut Planner<'a>, header: &Row, row: &Row) -> Result<(), Refusal> {
        if row.cells.iter().skip(header.cells.len()).any(|cell| !cell.is_empty()) {
            return Err((None, "This row is longer than the header. Put quotes around text with a comma in it".into()));
        }
        let is_read = |input: &Input<'_>| !(self.options.skip_empty && input.cell.is_empty());
        let mut inputs: Vec<Input<'_>> = inputs(row, self.mapping).filter(is_read).collect();
        if inputs.iter().all(|input| input.cell.is_empty()) {
            return Ok(());
        }
        let cost_header = self.mapping.cell(header, Target::Column(self.columns.cost)).map(Cell::text);
        let coin_in_header = cost_header.as_deref().and_then(split_unit).map(|(_, coin)| coin.to_owned());
        planner.reading.coin = self.mapping.cell(row, Target::Coin).map(Cell::text).or(coin_in_header);
        let own_catalog = self.own_catalog(row)?;
        if let Some(index) = self.find(row, own_catalog, &inputs)? {
            if let Some(earlier) = self.matched.insert(index, row.number) {
                return Err((None, format!("Row {earlier} is about {} too", quoted(self.items[index].label()))));
            }
            // A name that only served to find the item is no reason to change its letter case.
            let by_name = self.key_in(row, Columns::ID) != Some(key(self.items[index].id()));
            inputs.retain(|input| match input.column {
                Columns::ID | Columns::CATALOG => false,
                column => !(by_name && column == Columns::NAME),
            });
            planner.update(row.number, self.items[index], &inputs);
            return Ok(());
        }
        let catalog = self.catalog_for_new(own_catalog)?;
        if let (None, Some(name)) = (self.key_in(row, Columns::ID), self.key_in(row, Columns::NAME))
            && let Some(earlier) = self.added.insert((catalog.id, name), row.number)
        {
            return Err((Some(Columns::NAME), format!("Row {earlier} has this name too. Give each its own id")));
        }
        planner.create(row.number, catalog, &inputs, &|id| self.ids_in_sheet.contains_key(id));
        Ok(())
    }

    /// The catalog that a row names. One of another ruleset is passed over when a catalog was chosen.
    fn own_catalog(&self, row: &Row) -> Result<Option<&'a str>, Refusal> {
        let cell = self.mapping.cell(row, Target::Column(Columns::CATALOG));
        let Some((cell, catalogs)) = cell.zip(self.columns[Columns::CATALOG].codec.vocabulary()) else {
            return Ok(None);
        };
        let found = catalogs.find(&cell.text()).map_err(|message| (Some(Columns::CATALOG), message))?;
        if found.is_none() && self.options.catalog.is_none() {
            let message = format!("There is no catalog {}. Choose the catalog for new items", quoted(&cell.text()));
            return Err((Some(Columns::CATALOG), message));
        }
        Ok(found)
    }

    fn catalog_for_new(&self, own: Option<&str>) -> Result<Catalog<'a>, Refusal> {
        let wanted = self.options.catalog.as_deref().or(own);
        let fitting: Vec<_> = self.ruleset.item_catalogs().filter(|it| wanted.is_none_or(|id| it.id == id)).collect();
        match fitting.as_slice() {
            [] => Err((None, "This matches no item, and there is no catalog of items to add it to".to_owned())),
            [first, rest @ ..] if rest.is_empty() || wanted.is_some() => Ok(*first),
            _ => {
                let ids = listed(fitting.iter().map(|catalog| catalog.id), "or");
                Err((None, format!("This matches no item. Choose the catalog for new items: {ids}")))
            }
        }
    }

    /// The item that a row is about.
    fn find(&self, row: &Row, catalog: Option<&str>, inputs: &[Input<'_>]) -> Result<Option<usize>, Refusal> {
        let (id, name) = (self.key_in(row, Columns::ID), self.key_in(row, Columns::NAME));
        let listed_under = |index: &FxHashMap<String, Vec<usize>>, key: &Option<String>| {
            key.as_ref().and_then(|key| index.get(key)).cloned().unwrap_or_default()
        };
        let is_in = |index: &usize, catalog: Option<&str>| catalog.is_none_or(|id| self.items[*index].catalog == id);
        let (mut found, elsewhere): (Vec<_>, Vec<_>) =
            listed_under(&self.by_id, &id).into_iter().partition(|index| is_in(index, catalog));
        if let ([], [other, ..], Some(id)) = (found.as_slice(), elsewhere.as_slice(), &id)
            && self.ids_in_sheet.get(id) == Some(&1)
        {
            let message = format!("This item is {}. A sheet cannot move it", self.items[*other].reference());
            return Err((Some(Columns::CATALOG), message));
        }
        let column = if found.is_empty() { Columns::NAME } else { Columns::ID };
        if found.is_empty() {
            // A row with a new id is a copy when the item of that name has a row of its own.
            let is_free =
                |index: &usize| id.is_none() || !self.ids_in_sheet.contains_key(&key(self.items[*index].id()));
            found = listed_under(&self.by_name, &name);
            found.retain(|index| is_in(index, catalog) && is_free(index));
        }
        if found.iter().any(|index| is_in(index, self.options.catalog.as_deref())) {
            found.retain(|index| is_in(index, self.options.catalog.as_deref()));
        }
        if found.len() < 2 {
            return Ok(found.first().copied());
        }
        let is_repeated = |index: &usize| {
            let repeats = |input: &Input<'_>| input.cell.repeats(&self.columns[input.column].cell(self.items[*index]));
            !self.matched.contains_key(index) && inputs.iter().all(repeats)
        };
        found.iter().copied().find(is_repeated).map(Some).ok_or_else(|| {
            let references = listed(found.iter().map(|index| self.items[*index].reference()), "or");
            (Some(column), format!("This could be {references}. Give its id and its catalog"))
        })
    }
}
