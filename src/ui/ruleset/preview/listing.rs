//! A sortable table of any length. It is sorted and packed off the UI thread, and only visible rows are drawn.

use std::cmp::Ordering;

use egui::{Align, Ui};

use crate::{
    document::{Address, Node},
    odds::{percent, rounded},
    ruleset::preview::economy::{Price, World},
    ui::{
        editor::cx::Cx,
        kit::table::{Column, Links, NO_VALUE, Order, Table},
    },
};

#[derive(Clone, Debug, Default)]
pub struct Cell {
    text: String,
    /// What it sorts by, when not by its text.
    number: Option<f64>,
}

impl Cell {
    pub fn text(text: impl Into<String>) -> Self {
        Self { text: text.into(), number: None }
    }

    pub fn ranked(text: impl Into<String>, number: f64) -> Self {
        Self { text: text.into(), number: Some(number) }
    }

    pub fn number(number: f64) -> Self {
        Self::ranked(rounded(number, 3).to_string(), number)
    }

    pub fn chance(chance: f64) -> Self {
        Self::ranked(percent(chance), chance)
    }

    /// In the coins that the Engine says it in, with commas to keep the column narrow.
    pub fn price<'a>(world: &World<'a>, price: Price<'a>) -> Self {
        let parts: Vec<String> = world.said_in(price).iter().map(ToString::to_string).collect();
        Self::ranked(parts.join(", "), price.owed as f64)
    }

    pub fn none() -> Self {
        Self::text(NO_VALUE)
    }

    /// Empty cells of a column of numbers count as least.
    fn compare(&self, other: &Self) -> Ordering {
        let by_text =
            || self.text.chars().flat_map(char::to_lowercase).cmp(other.text.chars().flat_map(char::to_lowercase));
        self.number.partial_cmp(&other.number).unwrap_or(Ordering::Equal).then_with(by_text)
    }
}

pub struct Entry {
    /// Where a click leads.
    pub address: Address,
    /// The length of its bar, against the longest.
    pub bar: f64,
    pub cells: Vec<Cell>,
}

impl Entry {
    pub fn new(target: Node<'_>, name: impl Into<String>, others: impl IntoIterator<Item = Cell>) -> Self {
        Self { address: target.address(), bar: 0.0, cells: [Cell::text(name)].into_iter().chain(others).collect() }
    }

    pub fn bar(self, bar: f64) -> Self {
        Self { bar, ..self }
    }
}

/// All of its text is one string, so that replacing a long listing costs the UI thread next to nothing.
#[derive(Debug, Default)]
pub struct Listing {
    /// Each column's title and its longest text.
    columns: Vec<(String, String)>,
    /// For each row its cells, then the file and the pointer of its address.
    text: String,
    ends: Vec<usize>,
    bars: Vec<f32>,
    /// Whether cells that hold something are tinted, so that a pattern shows.
    is_matrix: bool,
}

impl Listing {
    pub fn new<T: ToString>(
        titles: impl IntoIterator<Item = T>,
        entries: impl IntoIterator<Item = Entry>,
        order: Order,
    ) -> Self {
        let columns: Vec<_> = titles.into_iter().map(|title| (title.to_string(), String::new())).collect();
        let mut entries: Vec<Entry> = entries.into_iter().collect();
        if let Some(column) = order.column.filter(|column| *column < columns.len()) {
            entries.sort_by(|a, b| {
                let (first, second) = if order.is_falling { (b, a) } else { (a, b) };
                first.cells[column].compare(&second.cells[column])
            });
        }
        let longest_bar = entries.iter().map(|entry| entry.bar).fold(f64::MIN_POSITIVE, f64::max);
        let mut listing = Self { columns, ends: vec![0], ..Self::default() };
        for Entry { address, bar, cells } in entries {
            for (cell, (_, longest)) in cells.iter().zip(&mut listing.columns) {
                if cell.text.len() > longest.len() {
                    longest.clone_from(&cell.text);
                }
            }
            for part in
                cells.iter().map(|cell| cell.text.as_str()).chain([&*address.file, &address.pointer.to_string()])
            {
                listing.text.push_str(part);
                listing.ends.push(listing.text.len());
            }
            listing.bars.push((bar / longest_bar) as f32);
        }
        listing
    }

    pub fn matrix(self) -> Self {
        Self { is_matrix: true, ..self }
    }

    pub fn len(&self) -> usize {
        self.bars.len()
    }

    pub fn is_empty(&self) -> bool {
        self.bars.is_empty()
    }

    fn part(&self, row: usize, column: usize) -> &str {
        let at = row * (self.columns.len() + 2) + column;
        &self.text[self.ends[at]..self.ends[at + 1]]
    }

    fn cells(&self, row: usize) -> impl Iterator<Item = &str> {
        (0..self.columns.len()).map(move |column| self.part(row, column))
    }

    /// Tab-separated, for a spreadsheet.
    pub fn to_text(&self) -> String {
        let titles: Vec<&str> = self.columns.iter().map(|(title, _)| title.as_str()).collect();
        let rows = (0..self.len()).map(|row| self.cells(row).collect::<Vec<_>>());
        [titles].into_iter().chain(rows).map(|cells| cells.join("\t") + "\n").collect()
    }

    /// Shows up to `most_rows` at a time. Returns whether a row was followed.
    pub fn show(&self, ui: &mut Ui, cx: &mut Cx<'_>, name: &str, order: &mut Order, most_rows: usize) -> bool {
        let (mut columns, mut longest) = (Vec::new(), Vec::new());
        for (title, text) in &self.columns {
            // Names go at the left and all else at the right.
            columns.push(Column { title, align: if columns.is_empty() { Align::Min } else { Align::Max } });
            longest.push(text.as_str());
        }
        let table = Table { name, columns, len: self.len(), text: &|row, column| self.part(row, column) };
        let links = Links { longest, bars: &self.bars, is_matrix: self.is_matrix, order, most_rows };
        let Some(row) = table.show_links(ui, links) else { return false };
        let last = self.columns.len();
        cx.go(Address::new(self.part(row, last), self.part(row, last + 1)));
        true
    }
}
