//! A text box that offers words as they are typed, and takes any other.

use egui::{
    Align2, Frame, Id, Key, Margin, Modifiers, Popup, PopupCloseBehavior, Rect, Response, RichText, Role, ScrollArea,
    Sense, Stroke, TextEdit, Ui, WidgetInfo,
    text::{CCursor, CCursorRange},
    vec2,
};

use super::{Icon, Row, text_box};
use crate::ui::kit::theme::{self, GAP, RADIUS, ROW, tokens};

const VISIBLE_ROWS: usize = 8;
const LIST_JOINTS: [char; 3] = [',', '，', '、'];

/// Its text is selected when it gets the focus, so that typing replaces it.
#[must_use]
pub struct SuggestBox<'a> {
    pub id: Id,
    pub name: &'a str,
    pub hint: &'a str,
    /// Dim text at the right.
    pub suffix: &'a str,
    pub options: &'a [String],
    /// The list ends with a row that keeps what was typed as a new name.
    pub takes_new: bool,
    /// The text is a list, and its last word is the one that is completed.
    pub is_list: bool,
    /// A click in the box opens the list.
    pub is_pick: bool,
    pub is_faulty: bool,
}

/// The state of the list while it is open.
#[derive(Clone, Copy, Default)]
struct Open {
    /// Whether it shows only what the text matches.
    is_narrowed: bool,
    /// The row that Enter or Tab takes.
    lit: Option<usize>,
}

impl SuggestBox<'_> {
    /// Fills the room that it has. Enter is left for the caller, unless it takes a word from the list.
    pub fn show(self, ui: &mut Ui, text: &mut String) -> Response {
        let popup = self.id.with("list");
        let mut open = ui.data(|data| data.get_temp::<Open>(popup)).filter(|_| Popup::is_id_open(ui, popup));
        let mut taken = None;
        let has_focus = ui.memory(|memory| memory.has_focus(self.id));
        let has_moved = has_focus && !self.options.is_empty() && self.keys(ui, text, &mut open, &mut taken);
        let (mut response, is_toggled) = self.frame(ui, text, open.is_some());
        let is_toggled = is_toggled || (self.is_pick && open.is_none() && response.clicked());

        if is_toggled {
            open = open.is_none().then(|| self.whole(text));
            response.request_focus();
        } else if response.changed() {
            open = self.narrowed(text);
        }
        if let Some(state) = open {
            let rows = self.rows(text, state);
            let list = Popup::from_response(&response).id(popup).open_memory(egui::SetOpenCommand::Bool(true));
            let list = list.close_behavior(PopupCloseBehavior::IgnoreClicks).gap(2.0);
            let shown = list
                .width(response.rect.width().max(180.0))
                .show(|ui| self.list(ui, text, &rows, state, has_moved || is_toggled));
            let is_on_list = shown.as_ref().is_some_and(|shown| shown.response.contains_pointer())
                && ui.input(|input| input.pointer.any_down() || input.pointer.any_released());
            let has_left = !response.has_focus() && !is_toggled && !is_on_list;
            match shown.and_then(|shown| shown.inner) {
                Some(row) => {
                    taken = Some(row);
                    response.request_focus();
                }
                None if has_left && !ui.input(|input| input.key_pressed(Key::Escape)) => {
                    taken = Some(state.lit.and_then(|lit| *rows.get(lit)?));
                }
                None => {}
            }
        }
        if let Some(row) = taken {
            open = None;
            if let Some(index) = row {
                *text = format!("{}{}", self.split(text).0, self.options[index]);
                self.select(ui, CCursorRange::one(CCursor::new(text.chars().count())));
                response.mark_changed();
            }
        }
        match open {
            Some(state) => ui.data_mut(|data| *data.get_temp_mut_or_default(popup) = state),
            None => Popup::close_id(ui, popup),
        }
        response
    }

    /// The box itself, and whether its chevron was clicked.
    fn frame(&self, ui: &mut Ui, text: &mut String, is_open: bool) -> (Response, bool) {
        let (tokens, has_focus) = (tokens(ui), ui.memory(|memory| memory.has_focus(self.id)));
        let outline = match (self.is_faulty, has_focus) {
            (true, _) => tokens.error,
            (false, true) => tokens.accent,
            (false, false) => tokens.field,
        };
        let right = if self.options.is_empty() { GAP as i8 } else { ROW as i8 - 2 };
        let frame = Frame::new().fill(tokens.field).stroke(Stroke::new(1.0, outline)).corner_radius(RADIUS);
        let frame = frame.inner_margin(Margin { left: GAP as i8 - 1, right, top: 3, bottom: 3 });
        let keys = egui::EventFilter { tab: false, horizontal_arrows: true, vertical_arrows: true, escape: is_open };
        let edit = text_box(text).id(self.id).frame(frame).hint_text(self.hint.to_owned()).return_key(None);
        let edit = edit.suffix(RichText::new(self.suffix).small().color(tokens.weak)).event_filter(keys);
        let response = ui.add(edit.desired_width(f32::INFINITY)).accessible_name(self.name);

        // The click that gives the focus moves the cursor too, both when the button goes down and when it comes up.
        let is_focused = response.has_focus();
        let was_focused =
            ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(self.id.with("focused"), false), is_focused));
        let is_arriving = is_focused && !was_focused;
        let is_untouched = self.id.with("untouched");
        if is_arriving
            || (response.clicked() && ui.data_mut(|data| data.remove_temp::<bool>(is_untouched)) == Some(true))
        {
            if !response.changed() {
                self.select(ui, CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count())));
            }
            let is_pressed = ui.input(|input| input.pointer.any_down());
            ui.data_mut(|data| data.insert_temp(is_untouched, is_pressed));
        }
        if self.options.is_empty() {
            return (response, false);
        }
        let rect = Rect::from_min_max(response.rect.right_top() - vec2(ROW, 0.0), response.rect.right_bottom());
        let chevron = ui.interact(rect, self.id.with("chevron"), Sense::CLICK);
        chevron.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Choose: {}", self.name)));
        let colour = if chevron.hovered() { tokens.strong } else { tokens.weak };
        ui.painter().text(
            rect.center(),
            Align2::CENTER_CENTER,
            Icon::ChevronDown.unicode(),
            theme::icon_font(12.0),
            colour,
        );
        if chevron.is_pointer_button_down_on() {
            response.request_focus();
        }
        (response, chevron.clicked())
    }

    fn select(&self, ui: &Ui, range: CCursorRange) {
        let mut state = TextEdit::load_state(ui, self.id).unwrap_or_default();
        state.cursor.set_char_range(Some(range));
        state.store(ui, self.id);
    }

    /// The arrows open the list and move in it, and Enter takes a word. Says whether the lit row moved.
    fn keys(&self, ui: &Ui, text: &str, open: &mut Option<Open>, taken: &mut Option<Option<usize>>) -> bool {
        let consume = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let (down, up) = (consume(Key::ArrowDown), consume(Key::ArrowUp));
        if (down || up) && open.is_none() {
            *open = Some(self.whole(text));
        } else if let Some(state) = open.as_mut().filter(|_| down || up) {
            let last = self.rows(text, *state).len().saturating_sub(1);
            state.lit =
                Some(state.lit.map_or(0, |lit| (lit + usize::from(down)).saturating_sub(usize::from(up)).min(last)));
        } else if let Some(state) = open.filter(|state| state.lit.is_some())
            && ui.input(|input| input.key_pressed(Key::Enter))
        {
            *taken = Some(state.lit.and_then(|lit| *self.rows(text, state).get(lit)?));
            consume(Key::Enter);
        }
        down || up
    }

    /// The text before the word that is being typed, and that word.
    fn split<'t>(&self, text: &'t str) -> (String, &'t str) {
        match text.rsplit_once(LIST_JOINTS).filter(|_| self.is_list) {
            Some((before, word)) => (format!("{before}, "), word.trim()),
            None => (String::new(), text.trim()),
        }
    }

    /// The list of all options, with the one that the text names lit.
    fn whole(&self, text: &str) -> Open {
        Open { is_narrowed: false, lit: self.options.iter().position(|option| option == self.split(text).1) }
    }

    /// The list for a text that was just typed: none if nothing is left to complete.
    fn narrowed(&self, text: &str) -> Option<Open> {
        let (word, state) = (self.split(text).1.to_lowercase(), Open { is_narrowed: true, lit: None });
        let first = (*self.rows(text, state).first()?).filter(|_| !word.is_empty())?;
        let is_complete = self.options.iter().any(|option| option.to_lowercase() == word);
        let completes = self.options[first].to_lowercase().starts_with(&word) || !self.takes_new;
        (!is_complete).then_some(Open { lit: completes.then_some(0), ..state })
    }

    /// Each row's option, those that begin with the typed word first. `None` is the row for a new name.
    fn rows(&self, text: &str, state: Open) -> Vec<Option<usize>> {
        let word = if state.is_narrowed { self.split(text).1.to_lowercase() } else { String::new() };
        let found = self.options.iter().enumerate();
        let mut found: Vec<_> =
            found.filter_map(|(at, option)| Some((option.to_lowercase().find(&word)? > 0, at))).collect();
        found.sort_unstable();
        let new = (state.is_narrowed && self.takes_new).then_some(None);
        found.into_iter().map(|(_, at)| Some(at)).chain(new).collect()
    }

    /// Gives the row that was clicked.
    fn list(
        &self,
        ui: &mut Ui,
        text: &str,
        rows: &[Option<usize>],
        state: Open,
        has_moved: bool,
    ) -> Option<Option<usize>> {
        let mut clicked = None;
        ui.spacing_mut().item_spacing.y = 0.0;
        let height = rows.len().min(VISIBLE_ROWS) as f32 * ROW;
        let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink([false, true]);
        area.show_rows(ui, ROW, rows.len(), |ui, shown| {
            if let Some(lit) = state.lit.filter(|_| has_moved) {
                let top = ui.cursor().min + vec2(0.0, (lit as f32 - shown.start as f32) * ROW);
                ui.scroll_to_rect(Rect::from_min_size(top, vec2(1.0, ROW)), None);
            }
            for at in shown {
                let mut row = match rows[at] {
                    Some(index) => Row::new(&self.options[index]),
                    None => Row::new(format!("New: {}", self.split(text).1)).icon(Icon::Plus),
                };
                (row.role, row.sense) = (Role::MenuItem, Sense::CLICK);
                if row.selected(state.lit == Some(at)).show(ui).clicked() {
                    clicked = Some(rows[at]);
                }
            }
        });
        clicked
    }
}
