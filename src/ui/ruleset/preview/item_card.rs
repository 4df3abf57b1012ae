//! An item as the Game Master and the player see it.

use egui::{RichText, Ui};

use crate::{
    ruleset::{
        model::Item,
        preview::{
            economy::World,
            item_text::{Card, GmEntry, PickerRow},
        },
    },
    ui::kit::{
        theme,
        widgets::{caption, card, chip, copy_button, copyable, wrapped},
    },
};

/// The Game Master's line and the player's card.
pub fn faces<'a>(ui: &mut Ui, world: &World<'a>, item: Item<'a>) {
    copyable(ui, "Game Master reads", &GmEntry::new(world, item).to_string());
    let face = Card::new(world, item);
    caption(ui, "Player sees", |ui| copy_button(ui, "Copy: player's card", || face.to_string()));
    player_card(ui, &face);
}

pub fn player_card(ui: &mut Ui, face: &Card) {
    card(ui, |ui| {
        title(ui, &face.name, &face.chips);
        lines(ui, &face.stats, &face.rules);
        dim(ui, &face.counters);
        prose(ui, face.summary.as_deref());
        dim(ui, &face.notes);
    });
}

pub fn picker_card(ui: &mut Ui, row: &PickerRow) {
    card(ui, |ui| {
        title(ui, &row.name, &row.chips);
        prose(ui, row.summary.as_deref());
        lines(ui, &row.stats, &row.rules);
        dim(ui, &[row.footer.join(" · ")]);
    });
}

fn title(ui: &mut Ui, name: &str, chips: &[String]) {
    wrapped(ui, theme::bold(name).size(14.0));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 0.0);
        for word in chips {
            chip(ui, word);
        }
    });
}

fn lines(ui: &mut Ui, stats: &[String], rules: &[String]) {
    for line in std::iter::once(&stats.join(" · ")).chain(rules).filter(|line| !line.is_empty()) {
        wrapped(ui, line);
    }
}

fn prose(ui: &mut Ui, summary: Option<&str>) {
    if let Some(summary) = summary {
        wrapped(ui, RichText::new(summary).weak());
    }
}

fn dim(ui: &mut Ui, lines: &[String]) {
    for line in lines.iter().filter(|line| !line.is_empty()) {
        wrapped(ui, RichText::new(line).small().weak());
    }
}
