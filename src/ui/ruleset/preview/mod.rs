//! What the previews of several tabs share.

pub mod blank_sheet;
pub mod encounter;
pub mod item_card;
pub mod kept;
pub mod listing;
pub mod picked_fight;
pub mod sample_item;
pub mod stat_block;
pub mod tester;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use egui::{Align, Label, Layout, RichText, Ui};

use self::tester::test_character;
use super::context::PLAYTEST_TAB;
use crate::{
    document::Step,
    ruleset::{model::Ruleset, preview::economy::World},
    ui::{
        editor::cx::Cx,
        kit::{
            background::Background,
            theme::{self, GAP, ROW, bold},
            widgets::{Icon, failure, hint, icon},
        },
    },
};

/// The latest result of `work` on the document with the active layers on. Until the first, says that it is coming.
///
/// It runs on another thread and gives text that is ready to draw, so a frame never reads the items.
pub fn cached_preview<K, T>(ui: &mut Ui, cx: &mut Cx<'_>, input: K, work: fn(&World<'_>, &K) -> T) -> Option<Arc<T>>
where
    K: Clone + PartialEq + Send + 'static,
    T: Send + Sync + 'static,
{
    let (document, key) = (cx.document, (cx.revision, cx.layers(), input));
    let prepare = || {
        let (document, (_, layers, input)) = (document.clone(), key.clone());
        move || Arc::new(work(&World::new(Ruleset::new(&document), &layers), &input))
    };
    match cx.memory.get::<Background<_, Arc<T>>>().get(ui.ctx(), key.clone(), prepare) {
        Ok(Some(result)) => return Some(result.clone()),
        Ok(None) => {
            hint(ui, "Working it out…");
        }
        Err(why) => failure(ui, why),
    }
    None
}

/// Says so when the figures cannot take in every item.
pub fn note_borrowed_items(ui: &mut Ui, cx: &Cx<'_>) {
    if let Some(words) = World::plain(cx.ruleset()).blind_spot() {
        beside(ui, Icon::Info, |ui| {
            hint(ui, words);
        });
    }
}

/// The index of the selected member of the list at `path` in the ruleset's own file.
pub fn selected_in(cx: &Cx<'_>, path: &str) -> Option<usize> {
    let (list, selected) = (cx.ruleset().address(path), cx.selected()?);
    match selected.steps().get(list.steps().len()) {
        Some(Step::Index(index)) if list.contains(&selected) => Some(*index),
        _ => None,
    }
}

/// A control needs a name even while the author has emptied a label.
pub fn or_unnamed(label: &str) -> &str {
    if label.trim().is_empty() { "Unnamed" } else { label }
}

/// An icon, and beside it lines that wrap under one another.
pub fn beside(ui: &mut Ui, symbol: Icon, contents: impl FnOnce(&mut Ui)) {
    ui.horizontal_top(|ui| {
        ui.spacing_mut().interact_size.y = 0.0;
        ui.label(icon(symbol).weak());
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            contents(ui);
        });
    });
}

/// Names and values in two columns.
pub fn facts(ui: &mut Ui, facts: &[(&str, String)]) {
    for (name, value) in facts {
        ui.horizontal_top(|ui| {
            ui.allocate_ui(egui::vec2(116.0, 0.0), |ui| {
                ui.set_min_width(116.0);
                hint(ui, *name);
            });
            ui.add(Label::new(bold(value)).wrap());
        });
    }
}

/// A dim label at the left, and whatever `value` draws from the right.
pub fn property(ui: &mut Ui, label: impl Into<RichText>, value: impl FnOnce(&mut Ui)) -> egui::Response {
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
pub fn tester_link(ui: &mut Ui, cx: &mut Cx<'_>) {
    let name = format!("Test character: {}", test_character(cx).name());
    if ui.link(name).on_hover_text("The test character, set up in the Playtest tab").clicked() {
        cx.open_tab_with_id(PLAYTEST_TAB);
    }
}
