//! The Playtest tab, and the previews that try the ruleset on its test character.

mod bag;
pub mod blank;
pub mod caps;
pub mod gear;
pub mod item;
mod rows;
mod sheet;
mod tester;
#[cfg(test)]
mod tests;

use egui::{Align, Label, Layout, RichText, ScrollArea, Ui};

pub use self::tester::readout;
use self::tester::{keep, test_character};
use super::{
    cx::Cx,
    theme::{self, GAP, PADDING, ROW},
    widgets::{caption, copyable, hint, wrapped},
};
use crate::ruleset::{
    model::Item,
    preview::playtest::{Carried, EquippedCharacter, caps_told, in_engine_fights},
};

/// Below this width the bag goes above the sheet instead of beside it.
const TWO_COLUMNS: f32 = 620.0;

pub fn tab(ui: &mut Ui, cx: &mut Cx<'_>) {
    keep(ui, cx);
    let mut column = |ui: &mut Ui, name: &str, views: &[fn(&mut Ui, &mut Cx<'_>)]| {
        ScrollArea::vertical().id_salt(name).auto_shrink(false).show(ui, |ui| {
            theme::panel(egui::Color32::TRANSPARENT, PADDING, 6)
                .show(ui, |ui| views.iter().for_each(|view| view(ui, cx)));
        });
    };
    if ui.available_width() < TWO_COLUMNS {
        column(ui, "both", &[bag::show, sheet::show]);
    } else {
        ui.columns(2, |halves| {
            for (half, (name, view)) in
                halves.iter_mut().zip([("sheet", sheet::show as super::tabs::View), ("bag", bag::show)])
            {
                half.with_layout(Layout::top_down(Align::Min), |ui| column(ui, name, &[view]));
            }
        });
    }
}

/// What the Game Master is given for the test character.
struct Prompt {
    block: Option<String>,
    instructions: String,
    /// Each usable item's name, and what it does in the Engine's own fights.
    fights: Vec<(String, String)>,
}

impl Prompt {
    fn new(bearer: &EquippedCharacter<'_, '_>) -> Self {
        let ruleset = bearer.world.ruleset;
        let in_fights = |item: Item<'_>| Some((item.label().to_owned(), in_engine_fights(ruleset, item)?));
        let instructions: Vec<_> = bearer.world.instructions().into_iter().chain(caps_told(ruleset)).collect();
        let fights = bearer.carried.iter().copied().filter_map(Carried::item).filter_map(in_fights).collect();
        Self { block: bearer.block(), instructions: instructions.join("\n"), fights }
    }
}

pub fn preview(ui: &mut Ui, cx: &mut Cx<'_>) {
    let prompt = readout(cx, (), Prompt::new);
    match &prompt.block {
        Some(block) => copyable(ui, "Game Master's inventory", block),
        None => {
            caption(ui, "Game Master's inventory", |_| {});
            hint(ui, "With an empty bag and no coins in the game, the Game Master is told nothing.");
        }
    }
    if !prompt.fights.is_empty() {
        caption(ui, item::ENGINE_FIGHTS, |_| {});
        for (name, effect) in &prompt.fights {
            wrapped(ui, theme::bold(name));
            wrapped(ui, effect);
        }
    }
    if !prompt.instructions.is_empty() {
        copyable(ui, "Game Master's instructions", &prompt.instructions);
        hint(ui, "“…” stands for the Engine's fixed wording.");
    }
}

/// A dim label at the left, and whatever `value` draws from the right.
fn property(ui: &mut Ui, label: impl Into<RichText>, value: impl FnOnce(&mut Ui)) -> egui::Response {
    let size = egui::vec2(ui.available_width(), ROW);
    let row = ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        value(ui);
        ui.add_space(GAP / 2.0);
        ui.visuals_mut().override_text_color = Some(theme::tokens(ui).weak);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(label.into()).truncate())).inner
    });
    row.inner
}

/// Names the test character, and leads to their tab.
fn tester_link(ui: &mut Ui, cx: &mut Cx<'_>) {
    let name = format!("Test character: {}", test_character(cx).name());
    if ui.link(name).on_hover_text("The test character, set up in the Playtest tab").clicked() {
        let tab = cx.navigation.tabs.iter().position(|tab| tab.title == TITLE);
        cx.open_tab(tab.unwrap_or(cx.navigation.current));
    }
}

pub const TITLE: &str = "Playtest";
