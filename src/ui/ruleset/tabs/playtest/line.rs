//! One line of the test character's bag, with all that can be done with it.

use egui::{Align, Button, Checkbox, DragValue, Label, Layout, RichText, Ui};

use super::playing::{Spot, play};
use crate::{
    document::Address,
    ruleset::preview::{
        item_text::{Card, Piece},
        playtest::{EquippedCharacter, MOST_HELD, Offer, Thing, What},
    },
    text::words::joined,
    ui::{
        editor::cx::Cx,
        kit::{
            theme::{ROW, tokens},
            widgets::{Icon, chip, icon_button, wrapped},
        },
        ruleset::preview::{item_card::player_card, or_unnamed, tester::change},
    },
};

pub struct Line {
    index: usize,
    thing: Thing,
    name: String,
    count: u32,
    /// Its weight, or what is wrong with it.
    note: String,
    item: Option<(Address, Card)>,
    gauges: Vec<String>,
    offers: Vec<Offer>,
    curse: Option<String>,
}

impl Line {
    pub fn new(bearer: &EquippedCharacter<'_, '_>, index: usize) -> Self {
        let (carried, ruleset) = (bearer.carried[index], bearer.world.ruleset);
        let (holding, weight) = (carried.holding, carried.weight * f64::from(carried.holding.count));
        let notes = [
            matches!(carried.what, What::Missing(_)).then(|| "not in the ruleset".to_owned()),
            (holding.equipped > 0 && holding.count == 1).then(|| "equipped".to_owned()),
            (holding.equipped > 0 && holding.count > 1).then(|| format!("{} equipped", holding.equipped)),
            (holding.bound > 1).then(|| format!("{} ×{}", ruleset.binding_word(), holding.bound)),
            (weight > 0.0).then(|| bearer.weight_text(weight)),
        ];
        let first = carried.pieces.first().cloned().unwrap_or_else(Piece::default);
        Self {
            index,
            thing: bearer.character.bag[index].thing.clone(),
            name: carried.name().to_owned(),
            count: holding.count,
            note: joined(notes.into_iter().flatten(), " · "),
            item: carried.item().map(|item| (item.entry.address(), Card::in_play(ruleset, item, holding, &first))),
            gauges: bearer.gauges(index),
            offers: bearer.offers(index),
            curse: bearer.curse(index),
        }
    }

    pub fn show(&self, ui: &mut Ui, cx: &mut Cx<'_>) {
        ui.add(egui::Separator::default().spacing(2.0));
        let size = egui::vec2(ui.available_width(), ROW);
        ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| self.show_heading(ui, cx));
        if !self.offers.is_empty() {
            ui.horizontal_wrapped(|ui| self.offers.iter().for_each(|offer| self.show_offer(ui, cx, offer)));
        }
        if !self.gauges.is_empty() {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing = egui::vec2(4.0, 0.0);
                for gauge in &self.gauges {
                    chip(ui, gauge).on_hover_text(gauge);
                }
            });
        }
        for refused in self.offers.chunk_by(|a, b| a.refusal == b.refusal) {
            if let Some(why) = &refused[0].refusal {
                let labels = joined(refused.iter().map(|offer| &offer.label), ", ");
                wrapped(ui, RichText::new(format!("{labels}: {why}")).small().weak());
            }
        }
        if let Some(curse) = &self.curse {
            wrapped(ui, RichText::new(curse).color(tokens(ui).warning));
        }
    }

    fn show_heading(&self, ui: &mut Ui, cx: &mut Cx<'_>) {
        let index = self.index;
        if icon_button(ui, Icon::X, &format!("Remove {}", self.name)).clicked() {
            change(cx, |character| {
                if index < character.bag.len() {
                    character.bag.remove(index);
                }
            });
        }
        let mut count = self.count;
        let drag = DragValue::new(&mut count).range(1..=MOST_HELD).speed(0.1).prefix("×");
        ui.add(drag).accessible_name(format!("Count of {}", self.name));
        if count > self.count {
            play(cx, Spot::Line(index), |bearer, dice| {
                Ok(bearer.receive(self.thing.clone(), count - self.count, dice))
            });
        } else if count < self.count {
            change(cx, |character| {
                if let Some(line) = character.bag.get_mut(index) {
                    line.set_count(count);
                }
            });
        }
        ui.label(RichText::new(&self.note).small().weak());
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| match &self.item {
            Some((address, card)) => {
                let name = Label::new(RichText::new(&self.name).color(tokens(ui).accent))
                    .truncate()
                    .show_tooltip_when_elided(false);
                let name = ui.add(name.sense(egui::Sense::click())).on_hover_cursor(egui::CursorIcon::PointingHand);
                if name.on_hover_ui(|ui| player_card(ui, card)).clicked() {
                    cx.go(address.clone());
                }
            }
            None => {
                ui.add(Label::new(&self.name).truncate());
            }
        });
    }

    /// A box to tick for a state, and a button for all else.
    fn show_offer(&self, ui: &mut Ui, cx: &mut Cx<'_>, Offer { deed, label, refusal }: &Offer) {
        let (label, is_allowed) = (or_unnamed(label), refusal.is_none());
        let control = match deed.state_before() {
            Some(mut is_on) => ui.add_enabled(is_allowed, Checkbox::new(&mut is_on, label)),
            None => ui.add_enabled(is_allowed, Button::new(label)),
        };
        let control = control.accessible_name(format!("{label} {}", self.name));
        if control.on_disabled_hover_text(refusal.as_deref().unwrap_or_default()).clicked() {
            play(cx, Spot::Line(self.index), |bearer, dice| bearer.perform(self.index, *deed, dice));
        }
    }
}
