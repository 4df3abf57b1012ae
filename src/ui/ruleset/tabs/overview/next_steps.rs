//! A card for each of the next few steps, with a button that takes it.

use egui::Ui;

use super::part;
use crate::{
    document::Address,
    ruleset::{
        model::Holds,
        preview::{
            economy::World,
            overview::{Deed, NextStep, next_steps},
        },
    },
    ui::{
        editor::{command::Command, cx::Cx},
        kit::{
            theme::{self, GAP},
            widgets::{card, hint, primary_button, wrapped},
        },
        ruleset::{context::PLAYTEST_TAB, preview::cached_preview, tabs::catalogs},
    },
};

const MOST_STEPS: usize = 3;
const LEAST_WIDTH: f32 = 240.0;

pub fn show(ui: &mut Ui, cx: &mut Cx<'_>) {
    part(ui, "What to do next", |_| {});
    let has_errors = (0..cx.navigation.tabs.len()).any(|tab| cx.navigation.tab_tally(tab).errors > 0);
    let work = |world: &World<'_>, has_errors: &bool| next_steps(world.ruleset, *has_errors);
    let Some(steps) = cached_preview(ui, cx, has_errors, work) else { return };
    let across = ((ui.available_width() / LEAST_WIDTH) as usize).clamp(1, MOST_STEPS).min(steps.len().max(2));
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = GAP;
        ui.columns(across, |columns| {
            let shown = &steps[..steps.len().min(across)];
            let room = columns[0].available_width() - 22.0;
            let height_of = |step: &NextStep| {
                let why = egui::WidgetText::from(&step.why);
                why.into_galley(&columns[0], Some(egui::TextWrapMode::Wrap), room, egui::TextStyle::Body).size().y
            };
            let text_height = shown.iter().map(height_of).fold(0.0, f32::max);
            for (index, (ui, step)) in columns.iter_mut().zip(shown).enumerate() {
                ui.vertical(|ui| card(ui, |ui| show_step(ui, cx, step, text_height, index == 0)));
            }
        });
    });
}

/// Every card keeps the same height for its text, so that the buttons line up.
fn show_step(ui: &mut Ui, cx: &mut Cx<'_>, step: &NextStep, text_height: f32, is_first: bool) {
    wrapped(ui, theme::bold(step.title));
    let why = hint(ui, &step.why);
    ui.add_space((text_height - why.rect.height()).max(0.0) + 2.0);
    let button = if is_first { primary_button(ui, step.button) } else { ui.button(step.button) };
    if !button.clicked() {
        return;
    }
    match &step.deed {
        Deed::Add(list) => add_to(cx, list),
        Deed::AddCatalog => catalogs::add(cx, Holds::Items),
        Deed::Show(address) => cx.go(address.clone()),
        Deed::ImportItems => cx.run(Command::ImportItems),
        Deed::Playtest => cx.open_tab_with_id(PLAYTEST_TAB),
        Deed::Export => cx.run(Command::Export),
    }
}

/// Does what the list's own add button does, in the list's tab.
fn add_to(cx: &mut Cx<'_>, list: &Address) {
    let Some((tab, section)) = cx.navigation.owner(list) else { return };
    match cx.navigation.tabs[tab].sections[section].add_dialog {
        Some(open) => open(cx, list),
        None => {
            cx.go(list.clone());
            cx.then(move |cx| cx.format_ui.add(cx, section));
        }
    }
}
