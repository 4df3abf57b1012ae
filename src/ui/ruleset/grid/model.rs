//! Which items and columns the grid shows, and in what order.

use std::{collections::BTreeMap, sync::Arc};

use rustc_hash::FxHashMap;

use crate::{
    document::{Address, ChunkId},
    ruleset::model::{Catalog, Item, Ruleset},
    shape::Tally,
    spreadsheet::{Column, Columns, Filter, SortKey},
    ui::{
        editor::{cx::Cx, search::Search},
        kit::widgets::worst,
    },
};

/// Where an item is: its catalog among those of items, and its entry there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    pub catalog: usize,
    pub entry: usize,
}

/// The catalogs of items, found once so that each row costs only an index.
pub struct Shelf<'a>(pub Vec<Catalog<'a>>);

impl<'a> Shelf<'a> {
    pub fn of(ruleset: Ruleset<'a>) -> Self {
        Self(ruleset.item_catalogs().collect())
    }

    pub fn item(&self, place: Place) -> Option<Item<'a>> {
        let catalog = self.0.get(place.catalog)?;
        Item::new(catalog.id, catalog.entries.nth(place.entry))
    }

    pub fn address(&self, place: Place) -> Option<Address> {
        Some(self.0.get(place.catalog)?.entries_address().child(place.entry))
    }

    /// Finds an item by the ids of its catalog and itself. Where several have them, the one at `likely` is meant.
    pub fn find(&self, catalog: &str, id: &str, likely: Place) -> Option<(Place, Item<'a>)> {
        let is_it = |(place, item): &(Place, Item<'a>)| item.id() == id && self.0[place.catalog].id == catalog;
        self.item(likely).map(|item| (likely, item)).filter(is_it).or_else(|| self.places().find(is_it))
    }

    fn places(&self) -> impl Iterator<Item = (Place, Item<'a>)> {
        let of_catalog =
            |(catalog, it): (usize, &Catalog<'a>)| (0..it.entries.len()).map(move |entry| Place { catalog, entry });
        self.0.iter().enumerate().flat_map(of_catalog).filter_map(|place| Some((place, self.item(place)?)))
    }
}

/// Columns are named by their keys, which outlast a change to the stats.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Query {
    pub search: Search,
    pub filters: BTreeMap<String, String>,
    /// A column, and whether it descends.
    pub sort: Option<(String, bool)>,
}

impl Query {
    pub fn narrows(&self) -> bool {
        !self.search.is_empty() || !self.filters.is_empty()
    }

    pub fn widen(&mut self) {
        *self = Self { sort: self.sort.take(), ..Self::default() };
    }
}

/// What the author has asked to see.
#[derive(Default)]
pub struct View {
    pub query: Query,
    /// The columns that were switched on or off.
    pub chosen: BTreeMap<String, bool>,
    pub widths: FxHashMap<String, f32>,
}

impl View {
    pub fn shows(&self, column: &Column, catalogs: usize) -> bool {
        let by_default = column.is_basic() && (column.key != "catalog" || catalogs > 1);
        column.key == "label" || *self.chosen.get(&column.key).unwrap_or(&by_default)
    }
}

/// Room for a column's title and for nearly all of its cells among some items.
fn usual_width(column: &Column, items: &[Item<'_>]) -> f32 {
    let width = |text: &str| text.chars().map(|c| if c.is_ascii() { 6.8 } else { 13.0 }).sum::<f32>();
    let mut cells: Vec<f32> = items.iter().map(|item| width(&column.cell(*item).text())).collect();
    cells.sort_by(f32::total_cmp);
    let (least, most) = match column.key.as_str() {
        "label" => (130.0, 220.0),
        "id" => (60.0, 110.0),
        "summary" => (200.0, 420.0),
        _ => (if column.is_numeric() { 48.0 } else { 70.0 }, 170.0),
    };
    let cell = cells.get(cells.len() * 19 / 20).copied().unwrap_or_default();
    cell.max(width(&column.title) + 12.0).clamp(least, most) + 16.0
}

pub struct Model {
    pub columns: Arc<Columns>,
    /// One for each column.
    pub usual_widths: Arc<[f32]>,
    pub rows: Vec<Place>,
    /// How many items there are, shown or not.
    pub total: usize,
    /// Editing a cell changes no frame, so it costs no sorting, and its row stays where it is.
    frames: Vec<ChunkId>,
    query: Query,
}

impl Model {
    pub fn is_current(&self, cx: &Cx<'_>, query: &Query) -> bool {
        self.query == *query && self.has_frames_of(cx)
    }

    pub fn has_frames_of(&self, cx: &Cx<'_>) -> bool {
        cx.document.texts().map(|text| text.frame_id()).eq(self.frames.iter().cloned())
    }

    pub fn new(cx: &Cx<'_>, query: &Query, old: Option<&Self>) -> Self {
        let old = old.filter(|old| old.has_frames_of(cx));
        let kept = old.map(|old| old.columns.clone());
        let columns = kept.unwrap_or_else(|| Arc::new(Columns::new(cx.ruleset(), &cx.report.names)));
        let column = |key: &str| columns.position(key).map(|index| &columns[index]);
        let filter = |(key, text): (&String, &String)| column(key).map(|column| (column, Filter::parse(column, text)));
        let filters: Vec<_> = query.filters.iter().filter_map(filter).collect();
        let (shelf, matches) = (Shelf::of(cx.ruleset()), query.search.matcher());
        let has_problem = |place| shelf.address(place).and_then(|at| worst(Tally::of(cx.report.under(&at)))).is_some();
        let mut found: Vec<_> = shelf.places().collect();
        let total = found.len();
        let usual_widths = old.map(|old| old.usual_widths.clone()).unwrap_or_else(|| {
            let sample: Vec<Item<'_>> = found.iter().step_by(total / 60 + 1).map(|(_, item)| *item).collect();
            columns.iter().map(|column| usual_width(column, &sample)).collect()
        });
        found.retain(|(place, item)| {
            matches(item.entry, &place.entry.into())
                && filters.iter().all(|(column, filter)| filter.passes(column, *item))
                && (!query.search.only_problems || has_problem(*place))
        });
        let rows = match query.sort.as_ref().and_then(|(key, descending)| Some((column(key)?, *descending))) {
            Some((column, descending)) => {
                let mut keyed: Vec<_> =
                    found.iter().map(|(place, item)| (SortKey::of(column, *item), *place)).collect();
                keyed.sort_by(|a, b| a.0.compare(&b.0, descending));
                keyed.into_iter().map(|(_, place)| place).collect()
            }
            None => found.iter().map(|(place, _)| *place).collect(),
        };
        let frames = cx.document.texts().map(|text| text.frame_id()).collect();
        Self { rows, total, frames, query: query.clone(), columns, usual_widths }
    }
}
