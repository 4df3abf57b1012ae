//! The items as a table: the second view of the Items tab.

mod actions;
mod bar;
mod bulk;
mod editor;
mod header;
mod keys;
mod model;
mod paste;
mod selection;
mod table;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use egui::{Color32, Ui};
use rustc_hash::FxHashSet;

pub use self::bar::view_switch;
use self::{
    editor::Draft,
    model::{Model, Place, Shelf, View},
    selection::{Selection, Spot},
};
use super::context::ITEMS_TAB;
use crate::{
    document::{Address, Step},
    ruleset::model::Item,
    spreadsheet::{Column, Columns},
    ui::{
        editor::{command::Command, cx::Cx},
        kit::{
            theme,
            widgets::{Icon, empty_state},
        },
    },
};

/// Whether the author has switched the Items tab to the grid.
#[derive(Default)]
struct IsOn(bool);

/// Without a catalog, or with broken syntax, the form is shown instead and says what to do.
pub fn is_shown(cx: &mut Cx<'_>) -> bool {
    let tab = cx.navigation.tab();
    cx.memory.get::<IsOn>().0
        && tab.id == Some(ITEMS_TAB)
        && !tab.sections.is_empty()
        && !cx.document.texts().any(|text| text.is_broken())
}

/// Goes to the Items tab, as a grid or as a list and a form.
fn switch(cx: &mut Cx<'_>, on: bool) {
    cx.navigation.open_tab(cx.navigation.tab_with_id(ITEMS_TAB).unwrap_or(0));
    cx.memory.get::<IsOn>().0 = on;
    cx.navigation.show_row = true;
    let state = cx.memory.get::<State>();
    // Forms may have changed what the rows were sorted and filtered by.
    (state.model, state.followed, state.wants_focus) = (None, None, on);
}

#[derive(Default)]
struct State {
    view: View,
    model: Option<Model>,
    selection: Selection,
    draft: Option<Draft>,
    /// A key that ends an edit, pressed in the same frame as the text before it.
    deferred: Option<(egui::Key, egui::Modifiers)>,
    /// The handle of the window's selection when the cursor last agreed with it.
    followed: Option<u64>,
    /// A cell to bring into view.
    scroll_to: Option<Spot>,
    offset: egui::Vec2,
    size: egui::Vec2,
    wants_focus: bool,
    wants_search: bool,
    /// The cursor's item was removed on disk, so the grid does not take the focus until it is given it.
    is_interrupted: bool,
    /// How many rows fit.
    page: usize,
}

/// The grid as it is for one frame or one command.
struct Grid<'g, 'a> {
    cx: &'g mut Cx<'a>,
    state: &'g mut State,
    shelf: Shelf<'a>,
    columns: Arc<Columns>,
    /// Indexes into `columns`.
    shown: Vec<usize>,
}

fn with_grid<R>(cx: &mut Cx<'_>, work: impl FnOnce(&mut Grid<'_, '_>) -> R) -> R {
    cx.with_state(|cx, state: &mut State| {
        let (shelf, columns) = (Shelf::of(cx.ruleset()), state.refresh(cx));
        let mut grid = Grid { cx, state, shelf, columns, shown: Vec::new() };
        grid.choose_columns();
        work(&mut grid)
    })
}

pub fn show(ui: &mut Ui, cx: &mut Cx<'_>) {
    with_grid(cx, |grid| {
        grid.follow_navigation();
        theme::panel(Color32::TRANSPARENT, 6, 6).show(ui, |ui| grid.bar(ui));
        grid.choose_columns();
        if grid.state.model.as_ref().is_some_and(|model| model.total > 0) {
            grid.take_keys(ui);
            grid.table(ui);
            grid.lead_navigation();
        } else {
            let about = "Each item is a row here. Add one, import a spreadsheet, or paste rows with their header.";
            if empty_state(ui, Icon::Table, "No items yet", about, Some("Import a spreadsheet…")) {
                grid.cx.run(Command::ImportItems);
            }
            super::spreadsheet::take_clipboard_events(ui, grid.cx);
        }
    });
}

pub fn toggle(cx: &mut Cx<'_>) {
    let is_shown = is_shown(cx);
    switch(cx, !is_shown);
}

pub fn duplicate(cx: &mut Cx<'_>) {
    with_grid(cx, |grid| grid.duplicate());
}

pub fn delete(cx: &mut Cx<'_>) {
    with_grid(cx, |grid| grid.delete());
}

pub fn offer_move(cx: &mut Cx<'_>) {
    with_grid(cx, |grid| grid.offer_move());
}

pub fn focus_search(cx: &mut Cx<'_>) {
    cx.memory.get::<State>().wants_search = true;
}

/// Moves the cursor down by so many pages.
pub fn turn_page(cx: &mut Cx<'_>, by: isize) {
    with_grid(cx, |grid| grid.step(by * grid.state.page.max(1) as isize, 0, false));
}

/// The items that a command is about: the grid's selected rows, or the one in the form.
pub fn selected_items<'a>(cx: &mut Cx<'a>) -> Vec<Item<'a>> {
    let places = match is_shown(cx) {
        true => with_grid(cx, |grid| grid.selected_places()),
        false => Vec::from_iter(cx.selected().and_then(|address| place_of(&Shelf::of(cx.ruleset()), &address))),
    };
    items_at(cx, places)
}

/// The rows of the grid in their order, or none while it is not shown.
pub fn shown_items<'a>(cx: &mut Cx<'a>) -> Vec<Item<'a>> {
    let places = if is_shown(cx) { with_grid(cx, |grid| grid.rows().to_vec()) } else { Vec::new() };
    items_at(cx, places)
}

fn items_at<'a>(cx: &Cx<'a>, places: Vec<Place>) -> Vec<Item<'a>> {
    let shelf = Shelf::of(cx.ruleset());
    places.into_iter().filter_map(|place| shelf.item(place)).collect()
}

/// Puts a cell that is still being typed into the document.
pub fn commit_pending_cell(cx: &mut Cx<'_>) {
    if cx.memory.get::<State>().draft.is_some() {
        with_grid(cx, |grid| grid.leave_cell());
    }
}

/// Drops a cell that is being typed, and keeps further keys from the item that takes its place.
pub fn stop_typing(cx: &mut Cx<'_>) {
    let state = cx.memory.get::<State>();
    (state.draft, state.is_interrupted) = (None, true);
}

fn place_of(shelf: &Shelf<'_>, address: &Address) -> Option<Place> {
    shelf.0.iter().enumerate().find_map(|(catalog, it)| {
        let list = it.entries_address();
        match address.steps().get(list.steps().len()).filter(|_| list.contains(address))? {
            Step::Index(entry) => Some(Place { catalog, entry: *entry }),
            Step::Key(_) => None,
        }
    })
}

impl State {
    /// Catches up with the document and the query. The same items stay selected while none comes or goes.
    fn refresh(&mut self, cx: &Cx<'_>) -> Arc<Columns> {
        let old = match self.model.take() {
            Some(model) if model.is_current(cx, &self.view.query) => return self.model.insert(model).columns.clone(),
            old => old,
        };
        let new = Model::new(cx, &self.view.query, old.as_ref());
        let column = self.selection.cursor.column;
        // The window's selection follows its item when the items are reordered, and the cursor must go with it.
        let selected = cx.selected().and_then(|address| place_of(&Shelf::of(cx.ruleset()), &address));
        let has_moved = |old: &Model| {
            let under_cursor = old.rows.get(self.selection.cursor.row);
            !old.has_frames_of(cx) && selected.as_ref().zip(under_cursor).is_some_and(|(now, before)| now != before)
        };
        match old.filter(|old| old.total == new.total && !has_moved(old)) {
            Some(old) if old.rows == new.rows => {}
            Some(old) => {
                let was: FxHashSet<&Place> =
                    self.selection.rows().iter().filter_map(|row| old.rows.get(*row)).collect();
                let picked = (0..new.rows.len()).filter(|row| was.contains(&new.rows[*row])).collect();
                self.selection = Selection { picked, ..Selection::default() };
                let spot = Spot { row: self.selection.picked.first().copied().unwrap_or(0), column };
                (self.selection.cursor, self.selection.corner) = (spot, spot);
                self.scroll_to = Some(Spot { row: 0, column: 0 });
            }
            None => (self.selection, self.followed) = (Selection::at(self.selection.cursor), None),
        }
        self.model.insert(new).columns.clone()
    }
}

impl<'a> Grid<'_, 'a> {
    fn choose_columns(&mut self) {
        let is_shown = |index: &usize| self.state.view.shows(&self.columns[*index], self.shelf.0.len());
        self.shown = (0..self.columns.len()).filter(is_shown).collect();
        let last = self.last();
        self.state.selection.clamp(last);
    }

    fn rows(&self) -> &[Place] {
        self.state.model.as_ref().map_or(&[], |model| &model.rows)
    }

    fn last(&self) -> Spot {
        Spot { row: self.rows().len().saturating_sub(1), column: self.shown.len().saturating_sub(1) }
    }

    fn item(&self, row: usize) -> Option<Item<'a>> {
        self.shelf.item(*self.rows().get(row)?)
    }

    fn column(&self, shown: usize) -> &Column {
        &self.columns[self.shown[shown]]
    }

    fn selected_places(&self) -> Vec<Place> {
        self.state.selection.rows().into_iter().filter_map(|row| self.rows().get(row).copied()).collect()
    }

    fn selected_items(&self) -> Vec<Item<'a>> {
        self.selected_places().into_iter().filter_map(|place| self.shelf.item(place)).collect()
    }

    fn go_to(&mut self, spot: Spot) {
        (self.state.selection, self.state.scroll_to) = (Selection::at(spot), Some(spot));
    }

    /// Moves the cursor to where a link, a problem or undo has led.
    fn follow_navigation(&mut self) {
        let (handle, reveal) = (self.cx.navigation.selection().handle, self.cx.navigation.reveal.take());
        let was_led = self.state.followed.is_some_and(|followed| followed != handle) || reveal.is_some();
        if self.state.followed.replace(handle) == Some(handle) && reveal.is_none() {
            return;
        }
        let place = self.cx.selected().and_then(|address| place_of(&self.shelf, &address));
        let mut column = self.state.selection.cursor.column;
        if let Some(address) = reveal.filter(|to| self.shelf.0.iter().all(|it| it.entries_address() != *to)) {
            let Some(found) = place.and_then(|place| self.column_at(place, &address)) else {
                // Only a form shows it.
                self.cx.navigation.reveal = Some(address);
                return self.cx.then(|cx| switch(cx, false));
            };
            self.state.view.chosen.insert(self.columns[found].key.clone(), true);
            self.choose_columns();
            column = self.shown.iter().position(|shown| *shown == found).unwrap_or(0);
            self.state.wants_focus = true;
        }
        let Some(place) = place else { return };
        if was_led && !self.rows().contains(&place) {
            self.state.view.query.widen();
            self.state.refresh(self.cx);
        }
        if let Some(row) = self.rows().iter().position(|own| *own == place) {
            self.go_to(Spot { row, column });
        }
    }

    /// The column that shows a value of an item, or a part of it.
    fn column_at(&self, place: Place, address: &Address) -> Option<usize> {
        let entry = self.shelf.address(place)?;
        let columns =
            || self.columns.iter().map(|column| (!column.path.is_empty()).then(|| address_of(column, &entry)));
        let holders =
            columns().enumerate().filter_map(|(index, own)| Some((own.filter(|own| own.contains(address))?, index)));
        holders
            .max()
            .map(|(_, index)| index)
            .or_else(|| columns().position(|own| own.is_some_and(|own| address.contains(&own))))
    }

    /// Makes the cursor's item the window's selection, which the preview shows.
    fn lead_navigation(&mut self) {
        let address = self.rows().get(self.state.selection.cursor.row).and_then(|place| self.shelf.address(*place));
        let navigation = &mut *self.cx.navigation;
        if let Some(address) = address.filter(|_| self.state.followed == Some(navigation.selection().handle))
            && navigation.selected().as_ref() != Some(&address)
            && navigation.reveal.is_none()
            && let Some((_, section)) = navigation.owner(&address).filter(|(tab, _)| *tab == navigation.current)
        {
            navigation.select(section, address.last().cloned(), self.cx.document);
            self.state.followed = Some(navigation.selection().handle);
        }
    }
}

fn address_of(column: &Column, entry: &Address) -> Address {
    column.path.iter().fold(entry.clone(), |address, key| address.child(key.as_str()))
}
