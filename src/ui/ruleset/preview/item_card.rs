//! An item as the Game Master and the player see it.

use egui::{CursorIcon, Label, RichText, Role, Sense, Shape, Ui, WidgetInfo, vec2};

use crate::{
    document::Address,
    ruleset::{
        model::Item,
        preview::{
            economy::World,
            item_text::{Card, GmEntry, PickerRow},
        },
    },
    ui::kit::{
        theme::{self, RADIUS, tokens},
        widgets::{caption, card, chip, copy_button, copyable, wrapped},
    },
};

/// The Game Master's line and the player's card. Gives the source of a line of the card that was clicked.
pub fn faces<'a>(ui: &mut Ui, world: &World<'a>, item: Item<'a>) -> Option<Address> {
    copyable(ui, "Game Master reads", &GmEntry::new(world, item).to_string());
    let face = Card::new(world, item);
    caption(ui, "Player sees", |ui| copy_button(ui, "Copy: player's card", || face.to_string()));
    card_with(ui, &face, Sense::click())
}

pub fn player_card(ui: &mut Ui, face: &Card) {
    card_with(ui, face, Sense::hover());
}

fn card_with(ui: &mut Ui, face: &Card, sense: Sense) -> Option<Address> {
    let (mut sources, mut clicked) = (face.sources.iter(), None);
    let mut sourced = |ui: &mut Ui, text: RichText| {
        let (source, behind) = (sources.next(), ui.painter().add(Shape::Noop));
        let spoken = text.text().to_owned();
        let line = ui.add(Label::new(text).wrap().sense(sense));
        if !sense.senses_click() {
            return;
        }
        line.widget_info(|| WidgetInfo::labeled(Role::Link, true, &spoken));
        if line.hovered() || line.has_focus() {
            ui.painter().set(behind, Shape::rect_filled(line.rect.expand2(vec2(4.0, 1.0)), RADIUS, tokens(ui).field));
        }
        if line.on_hover_cursor(CursorIcon::PointingHand).clicked() {
            clicked = source.cloned();
        }
    };
    card(ui, |ui| {
        title(ui, &face.name, &face.chips);
        lines(ui, &face.stats, &[]);
        for rule in &face.rules {
            sourced(ui, RichText::new(rule));
        }
        for counter in &face.counters {
            sourced(ui, RichText::new(counter).small().weak());
        }
        prose(ui, face.summary.as_deref());
        for note in &face.notes {
            sourced(ui, RichText::new(note).small().weak());
        }
    });
    clicked
}

pub fn picker_card(ui: &mut Ui, row: &PickerRow) {
    card(ui, |ui| {
        title(ui, &row.name, &row.chips);
        prose(ui, row.summary.as_deref());
        lines(ui, &row.stats, &row.rules);
        if !row.footer.is_empty() {
            wrapped(ui, RichText::new(row.footer.join(" · ")).small().weak());
        }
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
