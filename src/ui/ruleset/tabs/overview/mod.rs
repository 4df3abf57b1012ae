//! The Overview tab: the ruleset at a glance, with its details one click away.

mod chart;
mod contents;
mod damage;
mod economy;
mod header;
mod income;
mod next_steps;
mod problems;
#[cfg(test)]
mod tests;

use egui::{Align, Layout, Ui};

use super::sections;
use crate::{
    ruleset::model::Ruleset,
    ui::{
        editor::{cx::Cx, page, tab::Tab},
        kit::{
            theme::{self, GAP, tokens},
            widgets::{Icon, hint, icon},
        },
    },
};

/// The section that is laid out here. The others are plain forms.
const AT_A_GLANCE: usize = 0;

pub fn tab(ruleset: Ruleset<'_>) -> Tab {
    let sections = vec![
        sections::keys(ruleset, "At a glance", "", &["name"], ""),
        sections::keys(
            ruleset,
            "Details",
            "",
            &["id", "version", "edition", "license", "coverage"],
            "What the Engine lists this ruleset as.",
        ),
        sections::keys(
            ruleset,
            "Item rules",
            "items",
            &["propose", "native", "freeform", "drawOnUse", "needsWaivedBy"],
            "Switches that hold for all items.",
        ),
        sections::keys(
            ruleset,
            "Spotting fakes",
            "items",
            &["passiveBase", "warnBy", "namesItAt", "revealsFakes"],
            "How a character notices that an item is not what it seems.",
        ),
        sections::form(
            ruleset,
            "Game Master",
            "gm",
            &[],
            "What the Game Master is told about checks and about the sheet.",
        ),
    ];
    Tab { body: Some(body), ..Tab::new("Overview", Icon::LayoutDashboard, sections) }
}

fn body(ui: &mut Ui, cx: &mut Cx<'_>) {
    if cx.document.main().is_broken() {
        return page::show(ui, cx);
    }
    header::show(ui, cx);
    if cx.navigation.selection().section != AT_A_GLANCE {
        return page::show(ui, cx);
    }
    page::scrolled(ui, "overview", |ui| {
        contents::show(ui, cx);
        next_steps::show(ui, cx);
        problems::show(ui, cx);
        economy::show(ui, cx);
    });
}

/// The title of a part of the page. `actions` go at its right.
fn part(ui: &mut Ui, title: &str, actions: impl FnOnce(&mut Ui)) {
    ui.add_space(GAP);
    ui.horizontal(|ui| {
        ui.label(theme::bold(title).strong());
        ui.with_layout(Layout::right_to_left(Align::Center), actions);
    });
}

/// Says that a part has nothing to report.
fn all_clear(ui: &mut Ui, words: &str) {
    ui.horizontal(|ui| {
        ui.label(icon(Icon::CircleCheck).color(tokens(ui).good));
        hint(ui, words);
    });
}
