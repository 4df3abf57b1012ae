//! Previews of the economy: loot odds, markets, paying, layers and where items are found.
//!
//! Each is worked out on another thread, as text that is ready to draw, so a frame never reads the items.

mod chart;
mod found;
mod layers;
mod listing;
mod loot;
mod market;
mod money;
mod overview;
mod shelves;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use egui::{Label, Ui};

pub use found::found;
pub use layers::{layer, layer_switch};
pub use loot::loot;
pub use market::market;
pub use money::money;
pub use overview::overview;

use super::{
    cx::Cx,
    theme::bold,
    widgets::{Background, Icon, failure, hint, icon},
};
use crate::{
    document::Step,
    ruleset::{model::Ruleset, preview::economy::World},
};

/// The latest result of `work` on the document with the active layers on. Until the first, says that it is coming.
pub fn worked_out<K, T>(ui: &mut Ui, cx: &mut Cx<'_>, input: K, work: fn(&World<'_>, &K) -> T) -> Option<Arc<T>>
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
fn own_up(ui: &mut Ui, cx: &Cx<'_>) {
    if let Some(words) = World::plain(cx.ruleset()).blind_spot() {
        beside(ui, Icon::Info, |ui| drop(hint(ui, words)));
    }
}

/// The index of the selected member of the list at `path` in the ruleset's own file.
fn selected_in(cx: &Cx<'_>, path: &str) -> Option<usize> {
    let (list, selected) = (cx.ruleset().address(path), cx.selected()?);
    match selected.steps().get(list.steps().len()) {
        Some(Step::Index(index)) if list.contains(&selected) => Some(*index),
        _ => None,
    }
}

/// A control needs a name even while the author has emptied a label.
fn or_unnamed(label: &str) -> &str {
    if label.trim().is_empty() { "Unnamed" } else { label }
}

/// An icon, and beside it lines that wrap under one another.
fn beside(ui: &mut Ui, symbol: Icon, contents: impl FnOnce(&mut Ui)) {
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
fn facts(ui: &mut Ui, facts: &[(&str, String)]) {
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
