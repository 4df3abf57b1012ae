//! Typing in a cell.
//!
//! One text box holds the grid's focus at all times, unseen until something is typed. That is what lets an input
//! method begin a word on a cell that is only selected.

use egui::{
    Area, EventFilter, Frame, Id, Key, Margin, Modifiers, Order, Rect, RichText, Stroke, TextEdit, Ui, UiBuilder,
    text::{CCursor, CCursorRange},
    vec2,
};

use super::{Grid, Place};
use crate::{
    ruleset::{edit::templates::UNNAMED, model::Item},
    spreadsheet::{Answers, Cell, Columns, Input, Planner, Unanswered},
    text::{
        number::Decimal,
        words::{id_from_label, quoted},
    },
    ui::{
        kit::{
            theme::{ROW, tokens},
            toast::Toast,
            widgets::{Row, hint, text_box, text_width, wrapped},
        },
        ruleset::references,
    },
};

const MOST_SUGGESTIONS: usize = 9;

pub fn id() -> Id {
    Id::unique("grid cell")
}

/// The cell that is being typed, by names that outlast a reordering. If one of them is gone, the text is dropped.
struct Target {
    catalog: String,
    item: String,
    column: String,
    /// Where the item was when typing began.
    place: Place,
}

pub struct Draft {
    target: Target,
    text: String,
    /// The suggestion that Enter takes.
    lit: Option<usize>,
    /// Until the author types, every word is offered.
    is_untouched: bool,
    fault: Option<String>,
    /// The words for unanswered what the text names.
    offer: Option<String>,
}

impl Draft {
    /// The text before the word that is being typed, and that word.
    fn split(&self, is_list: bool) -> (&str, &str) {
        let start = self.text.rmatch_indices([',', '，', '、']).next().map(|(at, joint)| at + joint.len());
        self.text.split_at(start.filter(|_| is_list).unwrap_or(0))
    }
}

/// Whether an item still has the name and the id that "New item" gave it, so that its id should follow its name.
fn has_starting_id(item: Item<'_>) -> bool {
    item.label().starts_with(UNNAMED) && item.id() == id_from_label(item.label(), '-', "item", |_| false)
}

fn has_input_method_event(ui: &Ui) -> bool {
    ui.input(|input| input.events.iter().any(|event| matches!(event, egui::Event::Ime(_))))
}

impl Grid<'_, '_> {
    /// Starts with what was typed, or else with what the cell holds.
    pub(super) fn begin_edit(&mut self, typed: Option<String>) {
        let cursor = self.state.selection.cursor;
        let Some((place, item)) = self.rows().get(cursor.row).copied().zip(self.item(cursor.row)) else { return };
        if self.shown[cursor.column] == Columns::CATALOG {
            return typed.map_or_else(|| self.offer_move(), drop);
        }
        let (column, is_untouched) = (self.column(cursor.column), typed.is_none());
        let text = typed.unwrap_or_else(|| column.cell(item).text());
        let catalog = self.shelf.0[place.catalog].id.to_owned();
        let target = Target { catalog, item: item.id().to_owned(), column: column.key.clone(), place };
        self.go_to(cursor);
        self.state.draft = Some(Draft { target, text, lit: None, is_untouched, fault: None, offer: None });
        self.state.wants_focus |= is_untouched;
    }

    /// The words that the one being typed could be, the likeliest first.
    fn suggestions(&self) -> Vec<String> {
        let (Some(draft), column) = (&self.state.draft, self.column(self.state.selection.cursor.column)) else {
            return Vec::new();
        };
        let typed = if draft.is_untouched { "" } else { draft.split(column.is_list()).1.trim() }.to_lowercase();
        let rank = |word: &&str| word.to_lowercase().find(&typed).map(|at| (at > 0, word.to_lowercase() != typed));
        let mut words = column.suggestions();
        words.retain(|word| {
            rank(word).is_some() && !(draft.is_untouched && column.is_list() && draft.text.contains(word))
        });
        words.sort_by_key(rank);
        words.into_iter().take(if typed.is_empty() { 24 } else { MOST_SUGGESTIONS }).map(str::to_owned).collect()
    }

    fn take_suggestion(&mut self, word: &str) {
        let is_list = self.column(self.state.selection.cursor.column).is_list();
        if let Some(draft) = &mut self.state.draft {
            let before = if is_list && draft.is_untouched { &draft.text } else { draft.split(is_list).0 };
            draft.text = if before.is_empty() { word.to_owned() } else { format!("{before}, {word}") };
        }
    }

    /// Returns whether the key was one that the text box must not see.
    pub(super) fn editing_key(&mut self, key: Key, modifiers: Modifiers) -> bool {
        let (words, back) = (self.suggestions(), if modifiers.shift { -1 } else { 1 });
        let Some(draft) = &mut self.state.draft else { return false };
        let (rows, columns) = match key {
            Key::Escape => {
                self.state.draft = None;
                return true;
            }
            Key::ArrowDown | Key::ArrowUp if !words.is_empty() => {
                let next = draft.lit.map_or(0, |lit| (lit + 1).min(words.len() - 1));
                draft.lit =
                    if key == Key::ArrowDown { Some(next) } else { draft.lit.and_then(|lit| lit.checked_sub(1)) };
                return true;
            }
            Key::ArrowDown => (1, 0),
            Key::ArrowUp => (-1, 0),
            Key::Enter => (back, 0),
            Key::Tab => (0, back),
            _ => return false,
        };
        let unanswered =
            if draft.offer.is_some() && key == Key::Enter { Unanswered::Declared } else { Unanswered::Refused };
        if let Some(word) = draft.lit.and_then(|lit| words.get(lit)) {
            self.take_suggestion(word);
        }
        if self.commit(unanswered) {
            self.step(rows, columns, false);
        }
        true
    }

    /// Writes the draft to its item. If it is not a value, the draft stays and says why.
    fn commit(&mut self, unanswered: Unanswered) -> bool {
        let Some(mut draft) = self.state.draft.take() else { return true };
        let Target { catalog, item, column, place } = &draft.target;
        let Some(((place, item), column)) = self.shelf.find(catalog, item, *place).zip(self.columns.position(column))
        else {
            self.cx.toast(Toast::failed(format!("{} was not entered. Its cell is gone", quoted(&draft.text))));
            return true;
        };
        let cell = Cell::typed(&draft.text);
        let id_address = item.entry.address().child("id");
        if column == Columns::ID && cell.text() != item.id() {
            references::rename(self.cx, &id_address, &cell.text());
            return true;
        }
        let mut planner =
            Planner::new(self.cx.ruleset(), &self.columns, Some(Decimal::Point), Answers::new(unanswered));
        planner.keep_coin_of(Some(item));
        planner.update(0, item, &[Input { position: None, column, cell: &cell }]);
        let plan = planner.finish();
        let Some(issue) = plan.issues.first() else {
            self.cx.edit(format!("Set {}", self.columns[column].title), plan.changes);
            if column == Columns::NAME && !plan.items.is_empty() && has_starting_id(item) {
                let is_taken = |id: &str| self.shelf.0[place.catalog].entries.by_id(id).exists();
                let id = id_from_label(&cell.text(), '-', "item", is_taken);
                self.cx.then(move |cx| references::rename(cx, &id_address, &id));
            }
            return true;
        };
        let new_word = plan.questions.iter().find_map(|question| question.new_thing.as_ref());
        draft.offer = new_word.map(|word| format!("Add the {} {}", word.kind.noun, quoted(&word.label)));
        self.state.draft = Some(Draft { fault: Some(issue.message.clone()), lit: None, ..draft });
        false
    }

    /// Ends an edit because the author went elsewhere.
    pub(super) fn leave_cell(&mut self) {
        self.commit(Unanswered::Refused);
        if let Some(Draft { fault: Some(fault), text, .. }) = self.state.draft.take() {
            self.cx.toast(Toast::failed(format!("{} was not entered. {fault}", quoted(&text))));
        }
    }

    /// Draws the text box over the cursor's cell, and under it the suggestions or what is wrong.
    pub(super) fn editor(&mut self, ui: &mut Ui, cell: Rect, room: Rect) {
        let is_on_list = self.state.draft.is_some() && self.under_editor(ui, cell);
        let cursor = self.state.selection.cursor;
        let label = self.item(cursor.row).map_or("", |item| item.label());
        let name = format!("{} of {label}", self.column(cursor.column).title);
        let mut text = self.state.draft.as_ref().map(|draft| draft.text.clone()).unwrap_or_default();
        let is_free = ui.memory(|memory| memory.focused().is_none() && memory.top_modal_layer().is_none());
        let takes_focus = std::mem::take(&mut self.state.wants_focus)
            || is_on_list
            || (is_free && !self.state.is_interrupted && !ui.any_popup_open() && self.state.draft.is_none());
        if takes_focus {
            let mut state = TextEdit::load_state(ui, id()).unwrap_or_default();
            state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(text.chars().count()))));
            state.store(ui, id());
        }
        let (is_open, fault) = self.state.draft.as_ref().map_or((false, false), |draft| (true, draft.fault.is_some()));
        let wanted = (text_width(ui, &text) + 24.0).min(room.right() - cell.left());
        let size = if is_open { vec2(cell.width().max(wanted), ROW) } else { vec2(2.0, ROW) };
        let mut ui = ui.new_child(UiBuilder::new().max_rect(Rect::from_min_size(cell.min, size)));
        ui.set_clip_rect(room);
        ui.set_opacity(if is_open { 1.0 } else { 0.0 });
        ui.visuals_mut().text_cursor.blink &= is_open;
        let outline = Stroke::new(1.5, if fault { tokens(&ui).error } else { tokens(&ui).accent });
        let frame = Frame::new().fill(tokens(&ui).raised).stroke(outline);
        let frame = if is_open { frame.inner_margin(Margin::symmetric(5, 2)) } else { Frame::NONE };
        let keys = EventFilter { tab: true, horizontal_arrows: true, vertical_arrows: true, escape: true };
        let edit = text_box(&mut text).id(id()).frame(frame).desired_width(size.x).return_key(None).event_filter(keys);
        let response = ui.add(edit).accessible_name(&name);
        if takes_focus {
            response.request_focus();
        }
        self.state.is_interrupted &= !response.has_focus();
        if response.changed() {
            if text.is_empty() && has_input_method_event(&ui) {
                // The word that was being composed was cancelled, which is no wish to empty the cell.
                self.state.draft = None;
            } else {
                self.typed(text);
            }
            ui.request_repaint();
        }
        if let Some((key, modifiers)) = self.state.deferred.take() {
            self.editing_key(key, modifiers);
        }
        if self.state.draft.is_some() && !ui.memory(|memory| memory.has_focus(id())) {
            self.leave_cell();
        }
    }

    fn typed(&mut self, text: String) {
        let Some(draft) = self.state.draft.take() else {
            self.begin_edit(Some(text));
            return self.light_completion();
        };
        self.state.draft = Some(Draft { text, is_untouched: false, fault: None, offer: None, ..draft });
        self.light_completion();
    }

    /// Lights the first suggestion when the word being typed is its beginning.
    fn light_completion(&mut self) {
        let (words, is_list) = (self.suggestions(), self.column(self.state.selection.cursor.column).is_list());
        if let Some(draft) = &mut self.state.draft {
            let typed = draft.split(is_list).1.trim().to_lowercase();
            let begins = words.first().is_some_and(|word| word.to_lowercase().starts_with(&typed));
            draft.lit = (begins && !typed.is_empty()).then_some(0);
        }
    }

    /// Returns whether the pointer is pressed on what was drawn.
    fn under_editor(&mut self, ui: &Ui, cell: Rect) -> bool {
        let words = self.suggestions();
        let Some(Draft { fault, offer, lit, .. }) = &self.state.draft else { return false };
        if words.is_empty() && fault.is_none() {
            return false;
        }
        let (mut taken, mut declares) = (None, false);
        let height = words.len().min(MOST_SUGGESTIONS) as f32 * ROW + if fault.is_some() { 90.0 } else { 20.0 };
        let (pivot, at) = match cell.bottom() + height < ui.content_rect().bottom() {
            true => (egui::Align2::LEFT_TOP, cell.left_bottom()),
            false => (egui::Align2::LEFT_BOTTOM, cell.left_top()),
        };
        let area = Area::new(id().with("under")).order(Order::Foreground).pivot(pivot).fixed_pos(at);
        let contents = |ui: &mut Ui| {
            ui.set_width(if fault.is_some() { 300.0 } else { cell.width().clamp(150.0, 300.0) });
            if let Some(fault) = fault {
                wrapped(ui, RichText::new(fault).color(tokens(ui).error));
                declares = offer.as_ref().is_some_and(|offer| ui.button(offer).clicked());
                hint(ui, if offer.is_some() { "Enter adds it, Escape cancels" } else { "Escape cancels" });
                return;
            }
            ui.spacing_mut().item_spacing.y = 0.0;
            let first = lit.unwrap_or(0).saturating_sub(MOST_SUGGESTIONS - 1);
            for (index, word) in words.iter().enumerate().skip(first).take(MOST_SUGGESTIONS) {
                if Row::new(word).selected(*lit == Some(index)).show(ui).clicked() {
                    taken = Some(word);
                }
            }
            if words.len() > MOST_SUGGESTIONS {
                hint(ui, "Type to find others");
            }
        };
        let response = area.show(ui, |ui| Frame::menu(ui.style()).show(ui, contents)).response;
        taken.inspect(|word| self.take_suggestion(word));
        if taken.is_some() || declares {
            self.commit(if declares { Unanswered::Declared } else { Unanswered::Refused });
        }
        response.contains_pointer() && ui.input(|input| input.pointer.any_down() || input.pointer.any_released())
    }
}
