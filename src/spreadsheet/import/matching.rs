//! Matching the rows of a table to items: by id, else by name.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::{ImportOptions, Mapping, Target, sections::ItemRow};
use crate::{
    ruleset::{
        model::{Catalog, Item, Ruleset},
        schema::patterns::ENTRY_ID,
    },
    spreadsheet::{Cell, Columns, Issue, Row, phrases::without_footnote},
    text::words::{id_from_label, listed, quoted},
};

pub(super) enum Match<'a> {
    /// `index` counts the ruleset's items.
    Existing {
        index: usize,
        by_name: bool,
    },
    New {
        catalog: &'a str,
    },
}

/// Why a row cannot be matched: the column at fault, and a message.
type Mismatch = (Option<usize>, String);

pub(super) struct Matcher<'a> {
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

/// An id or a name, without the differences that do not tell items apart.
fn match_key(text: &str) -> String {
    Cell::typed(text).text().to_lowercase().replace('\u{a0}', " ")
}

impl<'a> Matcher<'a> {
    pub fn new(ruleset: Ruleset<'a>, columns: &'a Columns, mapping: &'a Mapping, options: &'a ImportOptions) -> Self {
        let items: Vec<Item<'a>> = ruleset.items().collect();
        let (by_id, by_name, ids_in_sheet, matched, added) = Default::default();
        let mut this = Self { ruleset, columns, mapping, options, items, by_id, by_name, ids_in_sheet, matched, added };
        for (index, item) in this.items.iter().enumerate() {
            this.by_id.entry(match_key(item.id())).or_default().push(index);
            this.by_name.entry(match_key(item.label())).or_default().push(index);
        }
        this
    }

    pub fn count_ids(&mut self, rows: &[ItemRow<'_>]) {
        for id in rows.iter().filter_map(|item| self.mapping.cell(&item.row, Target::Column(Columns::ID))) {
            *self.ids_in_sheet.entry(match_key(&id.text())).or_default() += 1;
        }
    }

    pub fn is_in_sheet(&self, id: &str) -> bool {
        self.ids_in_sheet.contains_key(id)
    }

    /// Whether a text is the name or the id of an item.
    pub fn knows(&self, text: &str) -> bool {
        self.by_name.contains_key(&match_key(text)) || self.by_id.contains_key(&match_key(text))
    }

    /// The row with its name and id as the Engine takes them: `**Arrows [20]**` is `Arrows (20)`, and `WPN_01` is `wpn-01`.
    pub fn with_valid_names<'r>(&self, row: &'r Row) -> Cow<'r, Row> {
        let mut row = Cow::Borrowed(row);
        for column in [Columns::NAME, Columns::ID].into_iter().filter(|_| !self.mapping.is_export()) {
            let Some(position) = self.mapping.position(Target::Column(column)) else { continue };
            let Some(Cell::Text(text)) = row.cells.get(position) else { continue };
            let valid = match column {
                _ if self.knows(text) => continue,
                Columns::NAME => {
                    without_footnote(text.strip_prefix("**").unwrap_or(text)).replace('[', "(").replace(']', ")")
                }
                _ if (ENTRY_ID.fault)(&text.to_lowercase()).is_none() => continue,
                _ if text.is_ascii() && text.contains(char::is_alphanumeric) => {
                    id_from_label(text, '-', "item", |_| false)
                }
                _ => continue,
            };
            if valid != *text {
                row.to_mut().cells[position] = Cell::typed(&valid);
            }
        }
        row
    }

    /// `None` for a row with nothing in the columns that are read.
    pub fn find(&mut self, row: &Row) -> Result<Option<Match<'a>>, Issue> {
        self.match_row(row).map_err(|(column, message)| {
            let place =
                |column| Some((self.mapping.position(Target::Column(column))?, self.columns[column].title.clone()));
            Issue { column: column.and_then(place), ..Issue::of_row(row.number, message) }
        })
    }

    fn key_in(&self, row: &Row, column: usize) -> Option<String> {
        self.mapping.cell(row, Target::Column(column)).map(|cell| match_key(&cell.text()))
    }

    /// The cells of a row that go to a column of the ruleset, each with that column.
    fn cells<'r>(&self, row: &'r Row) -> impl Iterator<Item = (usize, &'r Cell)> {
        let placed = self.mapping.sources.iter().zip(&row.cells);
        placed.filter_map(
            |(source, cell)| if let Target::Column(column) = source.target { Some((column, cell)) } else { None },
        )
    }

    fn match_row(&mut self, row: &Row) -> Result<Option<Match<'a>>, Mismatch> {
        if row.cells.iter().skip(self.mapping.sources.len()).any(|cell| !cell.is_empty()) {
            return Err((None, "This row is longer than the header. Put quotes around text with a comma in it".into()));
        }
        if self.cells(row).all(|(_, cell)| cell.is_empty()) {
            return Ok(None);
        }
        let own_catalog = self.own_catalog(row)?;
        if let Some(index) = self.existing(row, own_catalog)? {
            if let Some(earlier) = self.matched.insert(index, row.number) {
                return Err((None, format!("Row {earlier} is about {} too", quoted(self.items[index].label()))));
            }
            let by_name = self.key_in(row, Columns::ID) != Some(match_key(self.items[index].id()));
            return Ok(Some(Match::Existing { index, by_name }));
        }
        let catalog = self.catalog_for_new(own_catalog)?.id;
        if let (None, Some(name)) = (self.key_in(row, Columns::ID), self.key_in(row, Columns::NAME))
            && let Some(earlier) = self.added.insert((catalog, name), row.number)
        {
            return Err((Some(Columns::NAME), format!("Row {earlier} has this name too. Give each its own id")));
        }
        Ok(Some(Match::New { catalog }))
    }

    /// The catalog that a row names. One of another ruleset is passed over when a catalog was chosen.
    fn own_catalog(&self, row: &Row) -> Result<Option<&'a str>, Mismatch> {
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

    fn catalog_for_new(&self, own: Option<&str>) -> Result<Catalog<'a>, Mismatch> {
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
    fn existing(&self, row: &Row, catalog: Option<&str>) -> Result<Option<usize>, Mismatch> {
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
                |index: &usize| id.is_none() || !self.ids_in_sheet.contains_key(&match_key(self.items[*index].id()));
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
            let repeats = |(column, cell): (usize, &Cell)| {
                (self.options.skip_empty && cell.is_empty())
                    || cell.repeats(&self.columns[column].cell(self.items[*index]))
            };
            !self.matched.contains_key(index) && self.cells(row).all(repeats)
        };
        found.iter().copied().find(is_repeated).map(Some).ok_or_else(|| {
            let references = listed(found.iter().map(|index| self.items[*index].reference()), "or");
            (Some(column), format!("This could be {references}. Give its id and its catalog"))
        })
    }
}
