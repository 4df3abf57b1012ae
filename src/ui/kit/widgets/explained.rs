//! A searchable list in groups, whose every row says what it is for.

use egui::{Align2, Key, Modifiers, Response, RichText, Role, ScrollArea, Ui};

use super::{Row, hint, paint_text, picker::list_under, search_box};
use crate::ui::kit::theme::{self, GAP, ROW, tokens};

const WIDTH: f32 = 560.0;
const LABEL_WIDTH: f32 = 200.0;

pub struct Explained<T> {
    pub group: String,
    pub label: String,
    pub help: &'static str,
    /// A further word that a search finds it by.
    pub keyword: &'static str,
    pub value: T,
}

#[derive(Clone, Default)]
struct State {
    query: String,
    cursor: usize,
}

/// Opens the list under a button when that is clicked. `rows` is called only while it is open.
pub fn pick_explained<T>(button: &Response, rows: impl FnOnce() -> Vec<Explained<T>>) -> Option<T> {
    list_under(button, button.id.with("explained"), WIDTH, State::default, |ui, state| state.show(ui, rows()))
}

impl State {
    fn show<T>(&mut self, ui: &mut Ui, mut rows: Vec<Explained<T>>) -> Option<T> {
        ui.set_width(WIDTH);
        let [down, up, enter] = [Key::ArrowDown, Key::ArrowUp, Key::Enter]
            .map(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
        let search = search_box(ui, &mut self.query, "Search");
        if !search.has_focus() && !ui.is_sizing_pass() {
            search.request_focus();
        }
        let height = (ui.content_rect().height() * 0.42).min((rows.len() + 4) as f32 * ROW);
        let query = self.query.trim().to_lowercase();
        rows.retain(|row| {
            let text = [&row.label, row.help, row.keyword].join(" ").to_lowercase();
            query.split_whitespace().all(|word| text.contains(word))
        });
        let groups: Vec<String> = rows.iter().map(|row| row.group.clone()).collect();
        rows.sort_by_cached_key(|row| groups.iter().position(|group| *group == row.group));
        if search.changed() {
            self.cursor = rows.iter().position(|row| row.label.to_lowercase().starts_with(&query)).unwrap_or(0);
        }
        self.cursor =
            (self.cursor + usize::from(down)).saturating_sub(usize::from(up)).min(rows.len().saturating_sub(1));
        let mut picked = enter.then_some(self.cursor);
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false).animated(false).show(
            ui,
            |ui| {
                for (at, row) in rows.iter().enumerate() {
                    if at == 0 || rows[at - 1].group != row.group {
                        ui.add_space(GAP);
                        ui.label(theme::small_title(&row.group));
                        ui.add_space(2.0);
                    }
                    let response = show_row(ui, row, at == self.cursor);
                    if at == self.cursor && (down || up || search.changed()) {
                        ui.scroll_to_rect(response.rect.expand(ROW), None);
                    }
                    picked = picked.or(response.clicked().then_some(at));
                }
                if rows.is_empty() {
                    ui.add_space(GAP);
                    hint(ui, if query.is_empty() { "It has all that it can have" } else { "Nothing matches" });
                }
            },
        );
        rows.into_iter().nth(picked?).map(|row| row.value)
    }
}

fn show_row<T>(ui: &mut Ui, explained: &Explained<T>, is_current: bool) -> Response {
    let mut row = Row::new(&explained.label).selected(is_current);
    row.role = Role::MenuItem;
    row.reserve = ui.available_width() - LABEL_WIDTH;
    let response = row.show(ui);
    let room = response.rect.with_min_x(response.rect.left() + LABEL_WIDTH);
    let help = RichText::new(explained.help).small();
    let is_cut = ui.is_rect_visible(room) && paint_text(ui, help, room, Align2::LEFT_CENTER, tokens(ui).weak);
    if is_cut { response.on_hover_text(explained.help) } else { response }
}
