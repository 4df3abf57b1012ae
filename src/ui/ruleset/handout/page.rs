//! A handout's text as a preview. Only what is in view is laid out.

use egui::{Align, Color32, Id, Label, Layout, Rect, RichText, Ui, vec2};

use crate::{
    ruleset::preview::handout::{Body, Handout, ItemCard, Row, Section},
    text::words::joined,
    ui::kit::{
        theme::{GAP, bold, tokens},
        widgets::{card, hint, wrapped},
    },
};

/// What a row and a card are taken to measure until they have been seen.
const ROW_HEIGHT: f32 = 20.0;
const CARD_HEIGHT: f32 = 120.0;

pub fn show(ui: &mut Ui, handout: &Handout) {
    ui.spacing_mut().interact_size.y = 0.0;
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.set_max_width(ui.available_width() - 1.5 * GAP);
    ui.vertical_centered(|ui| {
        wrapped(ui, bold(&handout.title).size(22.0).strong());
        line(ui, &handout.subtitle, tokens(ui).weak);
    });
    for chapter in &handout.chapters {
        ui.add_space(1.5 * GAP);
        ui.vertical_centered(|ui| {
            ui.label(bold(chapter.title).size(15.0).color(tokens(ui).accent));
            line(ui, &chapter.intro.join("\n"), tokens(ui).weak);
        });
        for (index, section) in chapter.sections.iter().enumerate() {
            show_section(ui, ui.make_persistent_id((chapter.title, index)), section);
        }
    }
    if let Some(credit) = &handout.credit {
        ui.separator();
        wrapped(ui, RichText::new(credit).small().weak());
    }
}

fn show_section(ui: &mut Ui, id: Id, section: &Section) {
    ui.add_space(GAP);
    wrapped(ui, bold(&section.title).size(14.0).strong());
    line(ui, &section.notes.join(" "), tokens(ui).weak);
    line(ui, &section.secrets.join("\n"), tokens(ui).warning);
    ui.separator();
    match &section.body {
        Body::Table { rows, .. } => {
            for (index, row) in rows.iter().enumerate() {
                when_in_view(ui, id.with(index), ROW_HEIGHT, |ui| show_row(ui, row));
            }
        }
        Body::Cards(cards) => {
            for (index, item) in cards.iter().enumerate() {
                when_in_view(ui, id.with(index), CARD_HEIGHT, |ui| card(ui, |ui| show_card(ui, item)));
            }
        }
    }
}

/// Out of view, it only takes the room that it took when it was last seen.
fn when_in_view(ui: &mut Ui, id: Id, guess: f32, contents: impl FnOnce(&mut Ui)) {
    let (top, height) = (ui.cursor().min, ui.data(|data| data.get_temp(id)).unwrap_or(guess));
    if !ui.is_rect_visible(Rect::from_min_size(top, vec2(ui.available_width(), height))) {
        return ui.add_space(height);
    }
    ui.push_id(id, contents);
    let height = ui.cursor().top() - top.y;
    ui.data_mut(|data| data.insert_temp(id, height));
}

/// Something at the right, and what is left of the line for a name.
fn name_and_figure(ui: &mut Ui, figure: RichText, name: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 0.0), Layout::right_to_left(Align::Min), |ui| {
        ui.add(Label::new(figure).truncate());
        ui.with_layout(Layout::left_to_right(Align::Min).with_main_wrap(true), name);
    });
}

fn show_row(ui: &mut Ui, row: &Row) {
    name_and_figure(ui, RichText::new(joined(&row.figures, " · ")), |ui| {
        ui.label(&row.name);
        if !row.note.is_empty() {
            hint(ui, &row.note);
        }
    });
    line(ui, &row.secret, tokens(ui).warning);
}

fn show_card(ui: &mut Ui, item: &ItemCard) {
    let tokens = tokens(ui);
    let price = bold(item.price.clone().unwrap_or_default()).color(tokens.accent);
    name_and_figure(ui, price, |ui| _ = ui.label(bold(&item.name).strong()));
    line(ui, &item.kind, tokens.rank(item.tier));
    line(ui, &joined([&item.stats].into_iter().chain(&item.rules), "\n"), tokens.text);
    line(ui, item.summary.as_deref().unwrap_or_default(), tokens.weak);
    line(ui, &item.secrets.join("\n"), tokens.warning);
}

/// Nothing, for no text.
fn line(ui: &mut Ui, text: &str, colour: Color32) {
    if !text.is_empty() {
        wrapped(ui, RichText::new(text).color(colour));
    }
}
