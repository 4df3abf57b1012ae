//! A typed box that offers to finish the word before its cursor.

use egui::{
    Area, Context, EventFilter, Frame, Id, Key, Modifiers, Order, Rect, Role, TextEdit, Ui,
    text::{CCursor, CCursorRange},
};

use super::{BoxLook, Field, Form, Reading, focus::keep_cursor};
use crate::ui::{editor::cx::Cx, kit::widgets::Row};

const MOST_ROWS: usize = 8;
const WIDTH: f32 = 300.0;

pub struct Completion {
    /// What takes the place of the word.
    pub text: String,
    pub detail: &'static str,
}

/// The list of the box that is being typed in.
#[derive(Default)]
struct OpenList(Option<List>);

struct List {
    widget: Id,
    /// The box's text before the word, the word, and the text after the cursor.
    parts: [String; 3],
    rows: Vec<Completion>,
    /// The row that Enter or Tab takes.
    lit: Option<usize>,
    /// Where the box is, and where the list was last drawn.
    under: Rect,
    area: Rect,
}

impl<'a> Form<'_, 'a> {
    /// `complete` is given the text before the cursor. It says at which byte the last word begins, and what it could be.
    pub fn completing_box(
        &mut self,
        ui: &mut Ui,
        field: &Field<'a>,
        look: BoxLook,
        reading: Reading<'_>,
        complete: impl FnOnce(&Cx<'_>, &str) -> (usize, Vec<Completion>),
    ) {
        let widget = self.id_of(field);
        let open = self.cx.memory.get::<OpenList>().0.take_if(|list| list.widget == widget);
        let mut list = open.filter(|list| list.is_wanted(ui));
        let taken = list.as_mut().and_then(|list| list.show(ui));
        let replacement = taken.and_then(|row| list.take().map(|list| list.completed(ui, row)));
        let response = self.typed_in(ui, field, look, reading, replacement);
        if taken.is_some() {
            response.request_focus();
            keep_cursor(ui, widget);
        } else if response.changed() {
            let text = self.typed_text(field, "");
            let cursor = cursor_of(ui, widget).and_then(|cursor| text.char_indices().nth(cursor));
            let (typed, after) = text.split_at(cursor.map_or(text.len(), |(at, _)| at));
            let (start, rows) = complete(self.cx, typed);
            let (before, word) = typed.split_at_checked(start).unwrap_or((typed, ""));
            // A word that is whole already is left alone unless another row is chosen.
            let is_whole = rows.first().is_some_and(|row| row.text.to_lowercase() == word.trim().to_lowercase());
            let (parts, lit) = ([before, word, after].map(str::to_owned), (!is_whole).then_some(0));
            list = (rows.len() > usize::from(is_whole)).then_some(List {
                widget,
                parts,
                rows,
                lit,
                under: response.rect,
                area: Rect::NOTHING,
            });
        }
        if let Some(list) = list {
            let keys =
                EventFilter { tab: list.lit.is_some(), horizontal_arrows: true, vertical_arrows: true, escape: true };
            ui.memory_mut(|memory| memory.set_focus_lock_filter(widget, keys));
            self.cx.memory.get::<OpenList>().0 = Some(List { under: response.rect, ..list });
        }
    }
}

/// In characters.
fn cursor_of(ctx: &Context, widget: Id) -> Option<usize> {
    Some(TextEdit::load_state(ctx, widget)?.cursor.char_range()?.primary.index.0)
}

impl List {
    /// While the cursor is still after the word, or a row is being clicked. Escape closes it.
    fn is_wanted(&self, ui: &Ui) -> bool {
        let word_end = self.parts[0].chars().count() + self.parts[1].chars().count();
        let is_pressed = ui.input(|input| {
            let is_on_list = input.pointer.interact_pos().is_some_and(|at| self.area.contains(at));
            is_on_list && (input.pointer.any_down() || input.pointer.any_released())
        });
        let is_typed_in =
            ui.memory(|memory| memory.has_focus(self.widget)) && cursor_of(ui, self.widget) == Some(word_end);
        is_pressed || is_typed_in && !ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape))
    }

    /// Returns the row that is taken.
    fn show(&mut self, ui: &Ui) -> Option<usize> {
        let is_pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        if is_pressed(Key::ArrowDown) {
            self.lit = Some(self.lit.map_or(0, |lit| lit + 1).min(self.rows.len() - 1));
        } else if is_pressed(Key::ArrowUp) {
            self.lit = self.lit.and_then(|lit| lit.checked_sub(1));
        }
        let mut taken = self.lit.filter(|_| is_pressed(Key::Enter) || is_pressed(Key::Tab));
        let first = self.lit.unwrap_or(0).saturating_sub(MOST_ROWS - 1);
        let rows = |ui: &mut Ui| {
            ui.set_width(WIDTH);
            ui.spacing_mut().item_spacing.y = 0.0;
            for (index, completion) in self.rows.iter().enumerate().skip(first).take(MOST_ROWS) {
                let mut row = Row::new(&completion.text).detail(completion.detail).selected(self.lit == Some(index));
                (row.role, row.sense) = (Role::MenuItem, egui::Sense::CLICK);
                if row.show(ui).clicked() {
                    taken = Some(index);
                }
            }
        };
        let is_room_below = self.under.bottom() + self.area.height().max(0.0) < ui.content_rect().bottom();
        let (pivot, at) = match is_room_below {
            true => (egui::Align2::LEFT_TOP, self.under.left_bottom()),
            false => (egui::Align2::LEFT_BOTTOM, self.under.left_top()),
        };
        let area = Area::new(self.widget.with("completions")).order(Order::Foreground).pivot(pivot).fixed_pos(at);
        self.area = area.show(ui, |ui| Frame::menu(ui.style()).show(ui, rows)).response.rect;
        taken
    }

    /// The box's text with a row in place of the word. The cursor is put after that.
    fn completed(self, ctx: &Context, row: usize) -> String {
        let [before, _, after] = self.parts;
        let text = before + &self.rows[row].text;
        let mut state = TextEdit::load_state(ctx, self.widget).unwrap_or_default();
        state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(text.chars().count()))));
        state.store(ctx, self.widget);
        text + &after
    }
}
