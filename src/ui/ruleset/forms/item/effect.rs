//! The lines of an effect: what an item does while worn or carried, or to a wearer who falls short.

use egui::Ui;

use super::{
    controls::{keep_together, part, word},
    lines::{Lines, at, given},
};
use crate::{ruleset::check::rules::modifier_takes, ui::editor::form::Field};

/// The keys that get an add button of their own.
pub const USUAL: &[&str] = &["modifiers", "effects", "resist", "abilities"];

const LISTS: [(&str, &str); 8] = [
    ("Gives", "effects"),
    ("In skills", "skills"),
    ("In saves", "saves"),
    ("Fails", "failsSaves"),
    ("Resists", "resist"),
    ("Immune to", "immune"),
    ("Weak to", "vulnerable"),
    ("Never", "conditionImmunities"),
];

pub fn show<'a>(lines: &mut Lines<'_, '_, 'a>, ui: &mut Ui, effect: &Field<'a>) {
    lines.each(ui, at(effect, "modifiers"), modifier);
    for (lead, key) in LISTS {
        lines.chip_line(ui, lead, at(effect, key));
    }
    if let Some(light) = given(effect, "light") {
        lines.line_of(ui, "Light", &light, |lines, ui| {
            word(ui, "bright for");
            lines.distance(ui, at(&light, "bright"));
            keep_together(ui, 150.0);
            word(ui, "then dim for");
            lines.distance(ui, at(&light, "dim"));
        });
    }
}

fn modifier<'a>(lines: &mut Lines<'_, '_, 'a>, ui: &mut Ui, modifier: &Field<'a>) {
    let (node, is_against_wearer) =
        (modifier.node, matches!(modifier.node.get("to").str(), Some("attacks-taken" | "checks-taken")));
    lines.line_of(ui, "Changes", modifier, |lines, ui| {
        lines.pick(ui, part(modifier, "to"), "");
        if node.has("flat") || node.has("dice") || !(is_against_wearer || node.has("atLeast") || node.has("times")) {
            word(ui, "by");
            lines.amount_in(ui, modifier, "bonus or penalty");
        }
        if node.has("times") {
            word(ui, "to");
            lines.pick(ui, part(modifier, "times"), "The same");
        }
        if node.has("mode") || (modifier_takes(node, "mode") && !node.has("atLeast")) {
            lines.pick(ui, part(modifier, "mode"), "No advantage");
        }
        for narrowed in ["skills", "saves"].into_iter().filter(|key| node.has(key)) {
            keep_together(ui, 140.0);
            word(ui, "only in");
            lines.chips(ui, part(modifier, narrowed));
        }
    });
}
