//! A searchable list to pick from, in a popup or in place.

use std::sync::Arc;

use egui::{Id, Key, Modifiers, Popup, PopupCloseBehavior, Response, RichText, ScrollArea, Ui, vec2};
use nucleo_matcher::{
    Config, Matcher, Utf32Str,
    pattern::{AtomKind, CaseMatching, Normalization, Pattern},
};

use super::{Icon, Row, dropdown, hint, search_box};
use crate::{
    text::keywords::{KeywordMatch, keyword_match},
    ui::kit::theme::ROW,
};

const VISIBLE_ROWS: usize = 12;

#[derive(Clone)]
pub struct Choice<T> {
    pub value: T,
    pub label: String,
    /// Shown dim, and searched too: an id, a kind or a shortcut.
    pub detail: String,
    /// Other words that it is found by. They are not shown.
    pub keywords: Vec<String>,
    pub help: &'static str,
    pub enabled: bool,
}

impl<T> Choice<T> {
    pub fn new(value: T, label: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { value, label: label.into(), detail: detail.into(), keywords: Vec::new(), help: "", enabled: true }
    }

    pub fn help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }
}

pub enum Picked<T> {
    Value(T),
    /// The last row, with what was typed.
    New(String),
}

/// The state of one open list. The choices are made once, however many there are.
#[derive(Clone)]
pub struct Picker<T> {
    choices: Arc<[Choice<T>]>,
    matches: Arc<[usize]>,
    query: String,
    cursor: usize,
}

impl<T: Clone> Picker<T> {
    pub fn new(choices: Vec<Choice<T>>) -> Self {
        Self { matches: (0..choices.len()).collect(), choices: choices.into(), query: String::new(), cursor: 0 }
    }

    /// Lists other choices, and keeps what was typed.
    pub fn set_choices(&mut self, choices: Vec<Choice<T>>) {
        self.choices = choices.into();
        self.search();
    }

    /// Draws the search field and the rows. `new` labels a last row that makes something instead.
    pub fn show(&mut self, ui: &mut Ui, prompt: &str, new: Option<&str>) -> Option<Picked<T>> {
        let [down, up, enter] = [Key::ArrowDown, Key::ArrowUp, Key::Enter]
            .map(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
        let search = search_box(ui, &mut self.query, prompt);
        if !search.has_focus() && !ui.is_sizing_pass() {
            search.request_focus();
        }
        if search.changed() {
            self.search();
        }
        let last = (self.matches.len() + usize::from(new.is_some())).saturating_sub(1);
        self.cursor = (self.cursor + usize::from(down)).saturating_sub(usize::from(up)).min(last);
        let mut picked = enter.then_some(self.cursor);

        ui.add_space(2.0);
        ui.spacing_mut().item_spacing.y = 0.0;
        let room = (ui.content_rect().height() * 0.45).min(VISIBLE_ROWS as f32 * ROW);
        let height = room.min(self.matches.len() as f32 * ROW);
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink([false, true]).show_rows(
            ui,
            ROW,
            self.matches.len(),
            |ui, rows| {
                if down || up || search.changed() {
                    let top = ui.cursor().min + vec2(0.0, (self.cursor as f32 - rows.start as f32) * ROW);
                    ui.scroll_to_rect(egui::Rect::from_min_size(top, vec2(1.0, ROW)), None);
                }
                for at in rows {
                    let choice = &self.choices[self.matches[at]];
                    let label =
                        if choice.enabled { RichText::new(&choice.label) } else { RichText::new(&choice.label).weak() };
                    let mut row = Row::new(label).detail(&choice.detail).selected(at == self.cursor);
                    row.role = egui::Role::MenuItem;
                    let response = row.show(ui);
                    picked = picked.or(response.clicked().then_some(at));
                    if !choice.help.is_empty() {
                        response.on_hover_text(choice.help);
                    }
                }
            },
        );
        if self.matches.is_empty() {
            ui.add_space(4.0);
            hint(ui, if self.query.is_empty() { "There are none yet" } else { "Nothing matches" });
            ui.add_space(4.0);
        }
        if let Some(new) = new {
            let mut row =
                Row::new(new).icon(Icon::Plus).detail(&self.query).selected(self.cursor == self.matches.len());
            row.role = egui::Role::MenuItem;
            picked = picked.or(row.show(ui).clicked().then_some(self.matches.len()));
        }
        match self.matches.get(picked?).map(|index| &self.choices[*index]) {
            Some(choice) => choice.enabled.then(|| Picked::Value(choice.value.clone())),
            None => new.map(|_| Picked::New(self.query.trim().to_owned())),
        }
    }

    /// Best matches first: the whole label, a whole keyword, part of the label, the start of a keyword, the detail, and
    /// last a scattered match.
    fn search(&mut self) {
        let mut config = Config::DEFAULT;
        config.prefer_prefix = true;
        let (mut matcher, mut buffer) = (Matcher::new(config), Vec::new());
        let pattern = |kind| Pattern::new(&self.query, CaseMatching::Ignore, Normalization::Smart, kind);
        let (exact, fuzzy) = (pattern(AtomKind::Substring), pattern(AtomKind::Fuzzy));
        let mut score = |pattern: &Pattern, text: &str| pattern.score(Utf32Str::new(text, &mut buffer), &mut matcher);
        let query = self.query.trim();
        let mut rank = |choice: &Choice<T>| match (score(&exact, &choice.label), keyword_match(query, &choice.keywords))
        {
            _ if choice.label.eq_ignore_ascii_case(query) => Some((0, 0, 0)),
            (_, Some(KeywordMatch::Whole)) => Some((1, 0, 0)),
            (Some(score), _) => Some((2, !score, choice.label.len())),
            (None, Some(KeywordMatch::Start)) => Some((3, 0, 0)),
            (None, None) => (score(&exact, &choice.detail).map(|_| (4, 0, 0)))
                .or_else(|| score(&fuzzy, &choice.label).map(|score| (5, !score, 0))),
        };
        let mut ranked: Vec<_> =
            self.choices.iter().enumerate().filter_map(|(at, choice)| Some((rank(choice)?, at))).collect();
        if !self.query.trim().is_empty() {
            ranked.sort_unstable();
        }
        self.matches = ranked.into_iter().map(|(_, at)| at).collect();
        self.cursor = 0;
    }
}

/// Opens a [`Picker`] under a button when that is clicked. `choices` is called once for each opening.
pub fn pick_from<T: Clone + Send + Sync + 'static>(
    button: &Response,
    new: Option<&str>,
    choices: impl FnOnce() -> Vec<Choice<T>>,
) -> Option<Picked<T>> {
    let (id, width) = (button.id.with("picker"), button.rect.width().max(300.0));
    list_under(button, id, width, || Picker::new(choices()), |ui, picker| picker.show(ui, "Search", new))
}

/// Like [`pick_from`], with no row that makes something.
pub fn pick_value<T: Clone + Send + Sync + 'static>(
    button: &Response,
    choices: impl FnOnce() -> Vec<Choice<T>>,
) -> Option<T> {
    match pick_from(button, None, choices)? {
        Picked::Value(value) => Some(value),
        Picked::New(_) => None,
    }
}

/// A dropdown that shows `current` and gives the value picked.
pub fn pick_one<T: Clone + Send + Sync + 'static>(
    ui: &mut Ui,
    name: &str,
    current: &str,
    choices: impl FnOnce() -> Vec<Choice<T>>,
) -> Option<T> {
    pick_value(&dropdown(ui, name, current, "", 0.0), choices)
}

/// The popup of a button, whose state is kept under `id` while it is open. A pick or Escape closes it.
pub(super) fn list_under<S: Clone + Send + Sync + 'static, T>(
    button: &Response,
    id: Id,
    width: f32,
    open: impl FnOnce() -> S,
    show: impl FnOnce(&mut Ui, &mut S) -> Option<T>,
) -> Option<T> {
    let ctx = &button.ctx;
    let popup = Popup::from_toggle_button_response(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let shown = popup.gap(2.0).width(width).show(|ui| {
        let kept = ctx.data(|data| data.get_temp::<S>(id));
        if kept.is_none() {
            // The Enter that opened the list must not also pick from it.
            ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
        }
        let mut state = kept.unwrap_or_else(open);
        let picked = show(ui, &mut state);
        ctx.data_mut(|data| data.insert_temp(id, state));
        picked
    });
    let Some(shown) = shown else {
        ctx.data_mut(|data| data.remove::<S>(id));
        return None;
    };
    if shown.inner.is_some() || ctx.input(|input| input.key_pressed(Key::Escape)) {
        Popup::close_id(ctx, Popup::default_response_id(button));
        ctx.data_mut(|data| data.remove::<S>(id));
        button.request_focus();
    }
    shown.inner
}
