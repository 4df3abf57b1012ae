//! The lines of a use.

use egui::Ui;

use super::{
    attack::{extra_damage, to_hit, written_save},
    controls::{NUMBER, keep_together, named, part, word},
    lines::{Lines, at, given},
};
use crate::{ruleset::edit::item_keys::suits_use, ui::editor::form::Field};

/// The keys that get an add button of their own.
pub fn usual(usage: &Field<'_>) -> &'static [&'static str] {
    match usage.node.get("kind").str() {
        Some("heal") => &["amount", "ends", "restore", "temporary"],
        Some("buff") => &["applies", "temporary", "ends", "restore"],
        Some("attack") => &["amount", "save", "area", "applies"],
        _ => &["applies", "save", "area"],
    }
}

pub fn show<'a>(lines: &mut Lines<'_, '_, 'a>, ui: &mut Ui, usage: &Field<'a>) {
    let (ruleset, item) = (lines.form.cx.ruleset(), lines.item.data);
    let shown =
        |key: &str| at(usage, key).filter(|field| field.node.exists() || suits_use(ruleset, item, usage.node, key));
    lines.line(ui, "It", |lines, ui| {
        lines.kind_of_use(ui, usage);
        lines.pick(ui, at(usage, "targets"), "Target…");
        if usage.node.has("range") || usage.node.get("targets").str() != Some("self") {
            keep_together(ui, 120.0);
            word(ui, "within");
            lines.distance(ui, at(usage, "range"));
        }
    });
    lines.line(ui, "Takes", |lines, ui| {
        lines.budget_or_free(ui, usage);
        if let Some(charges) = shown("charges") {
            word(ui, "and");
            lines.boxed(ui, Some(charges), NUMBER - 8.0, "0");
            word(ui, "of its charges");
        }
        lines.tick(ui, shown("consumes"));
    });
    if let Some(roll) = given(usage, "toHit") {
        lines.line_of(ui, "Hits with", &roll, |lines, ui| to_hit(lines, ui, &roll));
    }
    if let Some(amount) = given(usage, "amount") {
        let lead = match usage.node.get("kind").str() {
            Some("heal") => "Heals",
            Some("attack") => "Deals",
            _ => "Amount",
        };
        lines.line_of(ui, lead, &amount, |lines, ui| {
            lines.amount(ui, &amount);
            lines.pick(ui, shown("damageType"), "No type");
        });
    }
    lines.each(ui, at(usage, "plus"), extra_damage);
    if let Some(area) = given(usage, "area") {
        lines.line_of(ui, "Area", &area, |lines, ui| {
            lines.pick(ui, part(&area, "shape"), "");
            word(ui, "of");
            lines.distance(ui, part(&area, "size"));
        });
    }
    if let Some(save) = given(usage, "save") {
        lines.line_of(ui, "Save", &save, |lines, ui| {
            lines.pick(ui, at(&save, "save"), "");
            if let Some(difficulty) = shown("saveDifficulty") {
                word(ui, "against");
                lines.boxed(ui, Some(difficulty), NUMBER - 8.0, "");
            }
            keep_together(ui, 140.0);
            word(ui, "for");
            lines.pick(ui, at(&save, "onSuccess"), "");
        });
    }
    lines.each(ui, at(usage, "applies"), applied);
    boons(lines, ui, usage);
    if let Some(gate) = given(usage, "gate") {
        lines.line_of(ui, "First roll", &gate, |lines, ui| {
            lines.check(ui, named(&gate, "check", &gate.name));
            word(ui, "against");
            lines.boxed(ui, part(&gate, "difficulty"), NUMBER, "");
        });
    }
}

fn applied<'a>(lines: &mut Lines<'_, '_, 'a>, ui: &mut Ui, applied: &Field<'a>) {
    lines.line_of(ui, "Puts on", applied, |lines, ui| {
        lines.pick(ui, part(applied, "condition"), "");
        let Some(duration) = part(applied, "duration") else { return };
        if duration.node.is_object() {
            word(ui, "for");
            lines.boxed(ui, part(applied, "duration/rounds"), NUMBER + 12.0, "");
        }
        lines.word_or_object(ui, &duration, "Rounds");
    });
    if let Some(save) = given(applied, "saveEnds") {
        written_save(lines, ui, "Ended by", &applied.part(save));
    }
}

/// What it gives besides health.
fn boons<'a>(lines: &mut Lines<'_, '_, 'a>, ui: &mut Ui, usage: &Field<'a>) {
    if let Some(temporary) = given(usage, "temporary") {
        lines.line_of(ui, "Gives", &temporary, |lines, ui| {
            lines.amount(ui, &temporary);
            word(ui, "temporary health");
        });
    }
    if let Some(restore) = given(usage, "restore") {
        lines.line_of(ui, "Restores", &restore, |lines, ui| {
            if let Some(amount) = named(&restore, "amount", "Restored") {
                lines.amount(ui, &amount);
            }
            lines.pick(ui, at(&restore, "pool"), "");
        });
    }
    if let Some(ends) = given(usage, "ends") {
        lines.line_of(ui, "Cures", &ends, |lines, ui| lines.chips(ui, named(&ends, "conditions", &ends.name)));
    }
}
