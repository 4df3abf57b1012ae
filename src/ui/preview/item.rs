//! One item as the Game Master and the player see it.

use egui::{RichText, Ui};

use crate::{
    ruleset::{
        model::Item,
        preview::{
            economy::World,
            item_text::{Card, GmEntry, PickerRow},
        },
    },
    ui::{
        cx::Cx,
        economy, play, theme,
        widgets::{caption, card, chip, copy_button, copyable, hint, wrapped},
    },
};

pub fn selected<'a>(cx: &Cx<'a>) -> Option<Item<'a>> {
    let (catalog, entry) = cx.ruleset().entry_at(&cx.selected()?)?;
    Item::new(catalog.id, entry)
}

pub fn show(ui: &mut Ui, cx: &mut Cx<'_>) {
    let Some(item) = selected(cx) else {
        caption(ui, "Preview", |_| {});
        hint(ui, "Select an item to read what the Game Master and the player will see.");
        return;
    };
    let world = World::new(cx.ruleset(), &cx.layers());
    faces(ui, &world, item);
    play::item::show(ui, cx, item);
    economy::found(ui, cx, item);
    let row = PickerRow::new(&world, item);
    caption(ui, "In the player's picker", |ui| {
        row.as_ref().inspect(|row| copy_button(ui, "Copy: picker row", || row.to_string())).ok();
    });
    match &row {
        Ok(row) => card(ui, |ui| {
            title(ui, &row.name, &row.chips);
            prose(ui, row.summary.as_deref());
            lines(ui, &row.stats, &row.rules);
            dim(ui, &[row.footer.join(" · ")]);
        }),
        Err(reason) => drop(hint(ui, reason.to_string())),
    }
}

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

fn title(ui: &mut Ui, name: &str, chips: &[String]) {
    wrapped(ui, theme::bold(name).size(14.0));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 0.0);
        chips.iter().for_each(|word| drop(chip(ui, word)));
    });
}

fn lines(ui: &mut Ui, stats: &[String], rules: &[String]) {
    for line in std::iter::once(&stats.join(" · ")).chain(rules).filter(|line| !line.is_empty()) {
        wrapped(ui, line);
    }
}

fn prose(ui: &mut Ui, summary: Option<&str>) {
    summary.inspect(|summary| drop(wrapped(ui, RichText::new(*summary).weak())));
}

fn dim(ui: &mut Ui, lines: &[String]) {
    for line in lines.iter().filter(|line| !line.is_empty()) {
        wrapped(ui, RichText::new(line).small().weak());
    }
}
