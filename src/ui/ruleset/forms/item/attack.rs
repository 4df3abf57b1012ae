//! The lines of an attack.

use egui::Ui;

use super::{
    controls::{DICE, NUMBER, keep_together, named, part, word},
    lines::{Lines, at, given},
};
use crate::{
    ruleset::edit::item_keys::suits_attack,
    ui::{editor::form::Field, kit::theme::GAP},
};

/// The keys that get an add button of their own.
pub const USUAL: &[&str] = &["plus", "onHit", "range", "ammo"];

pub fn show<'a>(lines: &mut Lines<'_, '_, 'a>, ui: &mut Ui, attack: &Field<'a>) {
    let roll = at(attack, "toHit");
    let has_skill = roll.as_ref().is_some_and(|roll| shows_skill(lines, roll));
    lines.line(ui, "Takes", |lines, ui| {
        lines.pick(ui, named(attack, "budget", "Attack takes"), "");
        if let Some(roll) = roll.as_ref().filter(|_| !has_skill) {
            word(ui, "and hits with");
            to_hit(lines, ui, roll);
        }
    });
    if let Some(roll) = roll.as_ref().filter(|_| has_skill) {
        lines.line(ui, "Hits with", |lines, ui| to_hit(lines, ui, roll));
    }
    if let Some(damage) = at(attack, "damage") {
        lines.line(ui, "Deals", |lines, ui| {
            if !lines.amount_in(ui, &damage, "dice") {
                lines.boxed(ui, part(&damage, "dice"), DICE, "dice");
                word(ui, "+");
                lines.boxed(ui, part(&damage, "bonus"), NUMBER - 8.0, "0");
            }
            word(ui, "+");
            lines.pick_few(ui, part(&damage, "abilities"), "No ability");
            lines.pick(ui, at(&damage, "type"), "No type");
        });
    }
    lines.each(ui, at(attack, "plus"), extra_damage);
    lines.each(ui, at(attack, "onHit"), on_hit);
    let has_reach = attack.node.has("reach") || suits_attack(lines.form.cx.ruleset(), lines.item.data, "reach");
    let reach = at(attack, "reach").filter(|_| has_reach);
    match given(attack, "versatile") {
        Some(versatile) => lines.line_of(ui, if reach.is_some() { "Reach" } else { "" }, &versatile, |lines, ui| {
            if reach.is_some() {
                lines.distance(ui, reach);
                ui.add_space(GAP);
            }
            word(ui, "In two hands it deals");
            lines.boxed(ui, part(&versatile, "dice"), DICE, "dice");
        }),
        None if reach.is_some() => lines.line(ui, "Reach", |lines, ui| lines.distance(ui, reach)),
        None => {}
    }
    if let Some(range) = given(attack, "range") {
        lines.line_of(ui, "Range", &range, |lines, ui| {
            lines.distance(ui, part(&range, "normal"));
            word(ui, "and at most");
            lines.distance(ui, part(&range, "long"));
        });
    }
    if let Some(ammo) = given(attack, "ammo") {
        lines.line_of(ui, "Shoots", &ammo, |lines, ui| {
            lines.boxed(ui, part(&ammo, "perAttack"), NUMBER, "1");
            word(ui, "an attack of items tagged");
            lines.pick(ui, part(&ammo, "tag"), "");
        });
    }
    if let Some(clip) = given(attack, "clip") {
        lines.line_of(ui, "Holds", &clip, |lines, ui| {
            lines.boxed(ui, part(&clip, "max"), NUMBER, "");
            word(ui, "shots, and reloading takes");
            lines.pick(ui, at(&clip, "reload"), "");
        });
    }
}

fn shows_skill(lines: &Lines<'_, '_, '_>, roll: &Field<'_>) -> bool {
    roll.node.has("skill") || lines.form.cx.ruleset().rolls_pools()
}

pub fn to_hit<'a>(lines: &mut Lines<'_, '_, 'a>, ui: &mut Ui, roll: &Field<'a>) {
    lines.pick_few(ui, part(roll, "abilities"), "No ability");
    if shows_skill(lines, roll) {
        word(ui, "+");
        lines.pick(ui, part(roll, "skill"), "No skill");
    }
    keep_together(ui, NUMBER + GAP);
    word(ui, "+");
    lines.boxed(ui, part(roll, "bonus"), NUMBER - 8.0, "0");
    if roll.node.has("target") {
        keep_together(ui, 150.0);
        word(ui, "succeeding on");
        lines.boxed(ui, part(roll, "target"), NUMBER - 8.0, "–");
    }
}

/// For an attack or a use. Only an attack's says when it counts.
pub fn extra_damage<'a>(lines: &mut Lines<'_, '_, 'a>, ui: &mut Ui, extra: &Field<'a>) {
    lines.line_of(ui, "Plus", extra, |lines, ui| {
        lines.amount_in(ui, extra, "dice");
        lines.pick(ui, part(extra, "type"), "No type");
        lines.pick(ui, part(extra, "when"), "Any hit");
    });
    if let Some(save) = given(extra, "save") {
        written_save(lines, ui, "Save", &extra.part(save));
    }
}

fn on_hit<'a>(lines: &mut Lines<'_, '_, 'a>, ui: &mut Ui, hit: &Field<'a>) {
    lines.line_of(ui, "On a hit", hit, |lines, ui| {
        lines.pick(ui, part(hit, "condition"), "");
        if hit.node.has("rounds") || !hit.node.has("saveEnds") {
            word(ui, "for");
            lines.boxed(ui, part(hit, "rounds"), NUMBER - 8.0, "–");
            word(ui, "rounds");
        }
        keep_together(ui, 170.0);
        word(ui, "if it deals");
        lines.boxed(ui, part(hit, "atLeast"), NUMBER - 8.0, "");
        word(ui, "or more");
    });
    for (lead, key) in [("Avoided by", "save"), ("Ended by", "saveEnds")] {
        if let Some(save) = given(hit, key) {
            written_save(lines, ui, lead, &hit.part(save));
        }
    }
}

/// A save with whichever it has of a difficulty, a moment and an outcome.
pub fn written_save<'a>(lines: &mut Lines<'_, '_, 'a>, ui: &mut Ui, lead: &str, save: &Field<'a>) {
    lines.line_of(ui, lead, save, |lines, ui| {
        lines.pick(ui, named(save, "save", &save.name), "");
        if let Some(difficulty) = part(save, "difficulty") {
            word(ui, "against");
            lines.boxed(ui, Some(difficulty), NUMBER, "–");
        }
        lines.pick(ui, part(save, "at"), "");
        if let Some(outcome) = part(save, "onSuccess") {
            word(ui, "for");
            lines.pick(ui, Some(outcome), "");
        }
    });
}
