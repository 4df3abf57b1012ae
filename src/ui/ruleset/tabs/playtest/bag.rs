//! The test character's bag, and what it does to them.

use egui::{RichText, Ui};

use super::{
    line::Line,
    playing::{Spot, play, show_report},
};
use crate::{
    ruleset::{
        model::{id_of, label_of},
        preview::{
            economy::World,
            playtest::{EquippedCharacter, Shift, Thing},
        },
        schema::id_kinds,
    },
    shape::Severity,
    text::words::{joined, numeral},
    ui::{
        editor::cx::Cx,
        kit::{
            theme::tokens,
            widgets::{
                Choice, Icon, Picked, caption, chip, hint, icon_text_button, pick_from, quiet_button, severity_icon,
                wrapped,
            },
        },
        ruleset::preview::{
            or_unnamed, property,
            tester::{change, readout, test_character},
        },
    },
};

struct Bag {
    /// Each with whether it tells of trouble.
    chips: Vec<(String, bool)>,
    lines: Vec<Line>,
    shortfalls: Vec<String>,
    shifts: Vec<Shift>,
    effects: Vec<String>,
}

impl Bag {
    fn new(bearer: &EquippedCharacter<'_, '_>) -> Self {
        Self {
            chips: bearer.chips(),
            lines: (0..bearer.carried.len()).map(|index| Line::new(bearer, index)).collect(),
            shortfalls: bearer.shortfalls(),
            shifts: bearer.shifts(),
            effects: bearer.effects(),
        }
    }
}

/// What the player's picker lists: visible items but services, then coins.
fn choices(world: &World<'_>) -> Vec<Choice<Thing>> {
    let items = world.visible_goods().filter(|good| !good.is_service()).map(|good| {
        let reference = good.item.reference().to_string();
        Choice::new(Thing::Item(reference.clone()), good.item.label(), reference)
    });
    let coins = world.money.coins.iter().filter(|coin| coin.in_play);
    items
        .chain(
            coins.map(|coin| Choice::new(Thing::Coin(coin.id.to_owned()), coin.label, world.money.family(*coin).label)),
        )
        .collect()
}

pub fn show(ui: &mut Ui, cx: &mut Cx<'_>) {
    let bag = readout(cx, (), Bag::new);
    caption(ui, "Bag", |ui| {
        let add = icon_text_button(ui, Icon::Plus, "Add to bag…");
        match pick_from(&add, Some("A plain item"), || choices(&World::new(cx.ruleset(), &cx.layers()))) {
            Some(Picked::Value(thing)) => play(cx, Spot::Rests, |bearer, dice| Ok(bearer.receive(thing, 1, dice))),
            Some(Picked::New(name)) if !name.is_empty() => {
                change(cx, |character| _ = character.add(Thing::Plain(name), 1))
            }
            _ => {}
        }
        if !bag.lines.is_empty() && quiet_button(ui, Icon::Trash2, "Empty the bag").clicked() {
            change(cx, |character| (character.bag, character.kits) = Default::default());
        }
    });
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 0.0);
        for (text, is_trouble) in &bag.chips {
            if *is_trouble {
                ui.label(severity_icon(ui, Severity::Warning));
            }
            chip(ui, text).on_hover_text(text);
        }
    });
    if bag.lines.is_empty() {
        hint(
            ui,
            "Add items and coins, then equip and use them to see what they do. Starting gear can fill the bag too.",
        );
    }
    for (index, line) in bag.lines.iter().enumerate() {
        show_report(ui, cx, Spot::Gap(index));
        ui.push_id(index, |ui| line.show(ui, cx));
        show_report(ui, cx, Spot::Line(index));
    }
    show_report(ui, cx, Spot::Gap(bag.lines.len()));
    ui.push_id("rests", |ui| show_rests(ui, cx));
    ui.push_id("conditions", |ui| show_conditions(ui, cx));
    if !bag.shortfalls.is_empty() {
        caption(ui, "Unmet requirements", |_| {});
        for shortfall in &bag.shortfalls {
            wrapped(ui, RichText::new(shortfall).color(tokens(ui).warning));
        }
    }
    if !bag.shifts.is_empty() || !bag.effects.is_empty() {
        caption(ui, "What the bag changes", |_| {});
        for Shift { label, without, with, remark } in &bag.shifts {
            let numbers =
                if with == without { String::new() } else { format!("{} → {}", numeral(*without), numeral(*with)) };
            property(ui, label, |ui| _ = ui.label(joined([&numbers, remark], ", ")));
        }
        for effect in &bag.effects {
            wrapped(ui, effect);
        }
    }
}

fn show_rests(ui: &mut Ui, cx: &mut Cx<'_>) {
    let rests = cx.ruleset().rests();
    if rests.is_empty() {
        return;
    }
    caption(ui, "Take a rest", |_| {});
    ui.horizontal_wrapped(|ui| {
        for rest in rests.items() {
            if icon_text_button(ui, Icon::Moon, or_unnamed(label_of(rest))).clicked() {
                play(cx, Spot::Rests, |bearer, dice| Ok(bearer.rest(id_of(rest), dice)));
            }
        }
    });
    show_report(ui, cx, Spot::Rests);
}

/// Those that uses and rests have put on.
fn show_conditions(ui: &mut Ui, cx: &mut Cx<'_>) {
    let character = test_character(cx);
    if character.sheet.conditions.is_empty() {
        return;
    }
    caption(ui, "Conditions", |_| {});
    ui.horizontal_wrapped(|ui| {
        for id in &character.sheet.conditions {
            let label = cx.ruleset().label(&id_kinds::CONDITION, id);
            if icon_text_button(ui, Icon::X, or_unnamed(label)).accessible_name(format!("End {label}")).clicked() {
                change(cx, |character| _ = character.sheet.conditions.remove(id));
            }
        }
    });
}
