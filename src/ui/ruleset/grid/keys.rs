//! The keyboard and the clipboard, while the grid has the focus and no cell is being typed.

use egui::{Event, Key, Modifiers, Ui};

use super::{Grid, Selection, Spot, editor};
use crate::{
    spreadsheet::{Cell, write_block},
    ui::ruleset::spreadsheet::has_selected_text,
};

const FAR: isize = isize::MAX / 2;

impl Grid<'_, '_> {
    /// Takes the events that mean something here. Text is left for the cell's box, which begins an edit.
    pub(super) fn take_keys(&mut self, ui: &Ui) {
        if !ui.memory(|memory| memory.has_focus(editor::id()) && memory.top_modal_layer().is_none())
            || self.rows().is_empty()
        {
            return;
        }
        let mut is_typing = false;
        let mut events = ui.input_mut(|input| std::mem::take(&mut input.events));
        let count = events.len();
        events.retain(|event| {
            // What follows typed text in one frame must wait until the box has taken that text.
            let waits = is_typing && matches!(event, Event::Key { key: Key::Enter | Key::Tab, pressed: true, .. });
            is_typing |= matches!(event, Event::Text(_) | Event::Ime(egui::ImeEvent::Commit(_)));
            match (event, self.state.draft.is_some()) {
                (Event::Key { key, modifiers, .. }, _) if waits => {
                    self.state.deferred.replace((*key, *modifiers)).is_some()
                }
                _ if is_typing => true,
                (Event::Key { key, pressed: true, modifiers, .. }, true) => !self.editing_key(*key, *modifiers),
                (Event::Key { key, pressed: true, modifiers, .. }, false) => !self.key(*key, *modifiers),
                (Event::Copy | Event::Cut, false) if !has_selected_text(ui) => {
                    self.copy_cells(ui);
                    if *event == Event::Cut {
                        self.fill(Cell::Empty);
                    }
                    false
                }
                (Event::Paste(text), false) => {
                    self.paste(text);
                    false
                }
                _ => true,
            }
        });
        if events.len() < count {
            ui.request_repaint();
        }
        ui.input_mut(|input| input.events = events);
    }

    fn key(&mut self, key: Key, modifiers: Modifiers) -> bool {
        let (by, extends) = (if modifiers.command { FAR } else { 1 }, modifiers.shift);
        let far_rows = if modifiers.command { FAR } else { 0 };
        match key {
            Key::ArrowUp => self.step(-by, 0, extends),
            Key::ArrowDown => self.step(by, 0, extends),
            Key::ArrowLeft => self.step(0, -by, extends),
            Key::ArrowRight => self.step(0, by, extends),
            Key::Home => self.step(-far_rows, -FAR, extends),
            Key::End => self.step(far_rows, FAR, extends),
            Key::Tab => self.step(0, if modifiers.shift { -1 } else { 1 }, false),
            Key::Enter if modifiers.command => self.open_form(),
            Key::Enter | Key::F2 => self.begin_edit(None),
            Key::Delete | Key::Backspace => self.fill(Cell::Empty),
            Key::A if modifiers.command => self.select_all(),
            Key::Escape => self.state.wants_search = true,
            _ => return false,
        }
        true
    }

    /// Moves the cursor, or the block's other corner.
    pub(super) fn step(&mut self, rows: isize, columns: isize, extends: bool) {
        let (last, selection) = (self.last(), &mut self.state.selection);
        let from = if extends { selection.corner } else { selection.cursor };
        let to = Spot {
            row: from.row.saturating_add_signed(rows).min(last.row),
            column: from.column.saturating_add_signed(columns).min(last.column),
        };
        *selection = if extends { Selection { corner: to, ..selection.clone() } } else { Selection::at(to) };
        self.state.scroll_to = Some(to);
    }

    pub(super) fn select_all(&mut self) {
        self.state.selection = Selection { corner: self.last(), ..Selection::default() };
    }

    pub(super) fn copy_cells(&self, ui: &Ui) {
        let cells = |item| self.state.selection.columns().map(|shown| self.column(shown).cell(item)).collect();
        ui.copy_text(write_block(&self.selected_items().into_iter().map(cells).collect::<Vec<_>>()));
    }
}
