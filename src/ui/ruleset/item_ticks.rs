//! A long list of items to tick, with a search and filters above it.

use std::sync::Arc;

use egui::{Align, Align2, Checkbox, Layout, Rect, RichText, Ui, UiBuilder, vec2};

use super::preview::or_unnamed;
use crate::{
    document::Node,
    ruleset::{
        model::{Filter, Item, Ruleset, id_of, label_of},
        schema::paths,
    },
    text::words::joined,
    ui::kit::{
        theme::{GAP, RADIUS, ROW, tokens},
        widgets::{Choice, Icon, dropdown, icon_button, paint_text, pick_value, search_box},
    },
};

/// Which items a list shows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Narrowing {
    pub search: String,
    category: Option<String>,
    rarity: Option<String>,
    tag: Option<String>,
}

impl Narrowing {
    pub fn search_box(&mut self, ui: &mut Ui) {
        search_box(ui, &mut self.search, "Find an item");
    }

    pub fn pickers(&mut self, ui: &mut Ui, ruleset: Ruleset<'_>) {
        let pickers = [
            (&mut self.category, "category", ruleset.categories()),
            (&mut self.rarity, "rarity", ruleset.rarities()),
            (&mut self.tag, "tag", ruleset.at(paths::TAGS)),
        ];
        for (id, noun, list) in pickers.into_iter().filter(|(.., list)| !list.is_empty()) {
            if let Some(picked) = pick_or_any(ui, &format!("Items by {noun}"), noun, list, id.as_deref(), 0.0) {
                *id = picked;
            }
        }
    }

    pub fn search_only(&self) -> Self {
        Self { search: self.search.clone(), ..Self::default() }
    }

    pub fn test(&self) -> impl Fn(Item<'_>) -> bool {
        let search = self.search.trim().to_lowercase();
        let filter =
            Filter { category: self.category.as_deref(), rarity: self.rarity.as_deref(), tag: self.tag.as_deref() };
        move |item| filter.matches(item) && (search.is_empty() || item.label().to_lowercase().contains(&search))
    }
}

/// A dropdown for one thing of a list, or for any. Gives what was picked.
pub fn pick_or_any(
    ui: &mut Ui,
    name: &str,
    noun: &str,
    list: Node<'_>,
    id: Option<&str>,
    min_width: f32,
) -> Option<Option<String>> {
    let any = format!("Any {noun}");
    let things = list.items().map(|it| Choice::new(Some(id_of(it).to_owned()), or_unnamed(label_of(it)), ""));
    let current = id.map_or(any.as_str(), |id| list.by_id(id).get("label").str().unwrap_or(id));
    let choices = || [Choice::new(None, &any, "")].into_iter().chain(things).collect();
    let text = if id.is_some() { RichText::new(current) } else { RichText::new(current).weak() };
    pick_value(&dropdown(ui, name, text, "", min_width), choices)
}

pub struct TickRow {
    /// `catalog/entry`.
    pub reference: Arc<str>,
    pub label: String,
    /// Shown dim, before the value.
    pub note: String,
    pub value: String,
    /// False when it cannot be ticked, for the reason in its note.
    pub is_enabled: bool,
}

impl TickRow {
    pub fn new(item: Item<'_>) -> Self {
        Self {
            reference: item.reference().to_string().into(),
            label: or_unnamed(item.label()).to_owned(),
            note: String::new(),
            value: String::new(),
            is_enabled: true,
        }
    }
}

pub enum Clicked {
    Tick(usize),
    Open(usize),
}

/// Takes the height of all rows, and lays out only those in or next to the view.
pub fn show(ui: &mut Ui, rows: &[TickRow], can_open: bool, is_ticked: impl Fn(usize) -> bool) -> Option<Clicked> {
    let (_, whole) = ui.allocate_space(vec2(ui.available_width(), rows.len() as f32 * ROW));
    let row_at = |y: f32| (((y - whole.top()) / ROW).max(0.0) as usize).min(rows.len());
    let near = ui.clip_rect().y_range().expand(2.0 * ROW);
    let ui = &mut ui.new_child(UiBuilder::new().id_salt("ticks").max_rect(whole));
    // A row keeps its id, and so the focus, as the list scrolls.
    ui.skip_ahead_auto_ids(row_at(near.min));
    let mut clicked = None;
    for (index, row) in rows.iter().enumerate().take(row_at(near.max)).skip(row_at(near.min)) {
        let rect = Rect::from_min_size(whole.min + vec2(0.0, index as f32 * ROW), vec2(whole.width(), ROW));
        let builder = UiBuilder::new().id_salt(index).max_rect(rect.shrink2(vec2(4.0, 0.0)));
        let ui = &mut ui.new_child(builder.layout(Layout::left_to_right(Align::Center)));
        let is_pointed_at = ui.rect_contains_pointer(rect);
        if is_pointed_at {
            ui.painter().rect_filled(rect, RADIUS, tokens(ui).raised);
        }
        let right = rect.right() - if can_open { ROW + 4.0 } else { GAP };
        let value = rect.with_max_x(right).with_min_x(right - (rect.width() * 0.3).min(170.0));
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        ui.set_max_width(value.left() - rect.left() - GAP);
        let tick = ui.add_enabled(row.is_enabled, Checkbox::new(&mut is_ticked(index), &row.label));
        if tick.clicked() {
            clicked = Some(Clicked::Tick(index));
        }
        let note = rect.with_min_x(tick.rect.right() + GAP).with_max_x(value.left());
        if note.width() > 3.0 * GAP {
            paint_text(ui, RichText::new(&row.note).small(), note, Align2::LEFT_CENTER, tokens(ui).weak);
        }
        let colour = if is_ticked(index) { tokens(ui).text } else { tokens(ui).weak };
        paint_text(ui, &row.value, value, Align2::RIGHT_CENTER, colour);
        let spoken = joined([&row.value, &row.note], ", ");
        ui.ctx().accesskit_node_builder(tick.id, |node| node.set_description(spoken));
        if can_open {
            let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect.with_min_x(right + 4.0)));
            ui.multiply_opacity(if is_pointed_at { 1.0 } else { 0.35 });
            if icon_button(ui, Icon::ArrowUpRight, &format!("Go to {}", row.label)).clicked() {
                clicked = Some(Clicked::Open(index));
            }
        }
    }
    clicked
}
