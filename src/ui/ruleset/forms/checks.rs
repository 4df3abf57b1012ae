//! How checks are rolled: the kind of roll, the dice and the modifier, each in one row.

use egui::Ui;

use crate::{
    document::{Change, Node},
    ruleset::{edit::resolution, schema::paths},
    text::words::quoted,
    ui::{
        editor::{
            cx::Cx,
            form::{Field, Form, Keys, PART, Reading, with_parents},
        },
        kit::widgets::{Icon, quiet_button},
    },
};

/// The keys that have a row of their own here, or a table.
const LAID_OUT: &[&str] = &["kind", "dice", "abilityModifier", "proficiencyTiers", "difficultyLadder"];
const LAID_OUT_FOR_POOLS: &[&str] =
    &["kind", "die", "target", "abilityModifier", "proficiencyTiers", "difficultyLadder"];
const LAID_OUT_FOR_OTHERS: &[&str] = &["kind", "abilityModifier", "proficiencyTiers", "difficultyLadder"];

/// Only dice this small are offered faces of their own, as Fate dice have.
const MOST_SPECIAL_FACES: u64 = 12;

pub fn page<'a>(form: &mut Form<'_, 'a>, ui: &mut Ui, checks: &Field<'a>) {
    let Some(kind) = checks.get("kind") else { return };
    form.row(ui, &kind, |form, ui| {
        let picked = form.pick_choice(ui, &kind).filter(|picked| picked.as_str() != kind.node.str());
        if let Some(picked) = picked.as_ref().and_then(|picked| picked.as_str()) {
            let changes = resolution::change_kind(form.cx.ruleset(), &form.cx.report.names, picked);
            form.cx.edit("Change the kind of roll", changes);
        }
    });
    let laid_out = match kind.node.str() {
        Some("dice-sum") => {
            dice(form, ui, checks.get("dice"));
            LAID_OUT
        }
        Some("dice-pool") => {
            dice(form, ui, checks.get("die"));
            target(form, ui, checks.get("target"));
            LAID_OUT_FOR_POOLS
        }
        _ => LAID_OUT_FOR_OTHERS,
    };
    modifier(form, ui, checks.get("abilityModifier"));
    form.keys_and_offers(ui, checks, Keys::Except(laid_out), |key| key.everyday);
}

/// The count, if one is written, and the sides of `2d6` or `d20`.
fn read_dice(text: &str) -> Option<(Option<u32>, u32)> {
    let (count, sides) = text.split_once(['d', 'D'])?;
    let count = if count.trim().is_empty() { None } else { Some(count.trim().parse().ok()?) };
    Some((count, sides.trim().parse().ok()?))
}

pub fn is_plain_throw(dice: Node<'_>) -> bool {
    dice.len() == 2 && ["count", "sides"].iter().all(|key| dice.get(key).to_value().is_u64())
}

/// The dice of a sum, typed as `2d6`, or the die of a pool, typed as `d10`.
pub fn dice<'a>(form: &mut Form<'_, 'a>, ui: &mut Ui, dice: Option<Field<'a>>) {
    let Some(dice) = dice else { return };
    let has_count = dice.get("count").is_some();
    let value = dice.node.present().map(|node| node.to_value()).or(dice.key.and_then(|key| key.default.clone()));
    let value = value.unwrap_or_default();
    let shown = match (value["count"].as_u64(), value["sides"].as_u64()) {
        _ if value.as_object().is_none_or(|keys| keys.len() > 1 + usize::from(has_count)) => None,
        (Some(count), Some(sides)) if has_count => Some(format!("{count}d{sides}")),
        (None, Some(sides)) if !has_count => Some(format!("d{sides}")),
        _ => None,
    };
    let Some(shown) = shown else { return form.field(ui, &dice) };
    let wanted = if has_count { "dice such as 1d20 or 2d6" } else { "one die, such as d10" };
    let read = |cx: &Cx<'_>, text: &str| {
        let read = read_dice(text).filter(|(count, _)| has_count || count.is_none_or(|count| count == 1));
        let (count, sides) = read.ok_or_else(|| format!("{} is not {wanted}", quoted(text)))?;
        let mut changes = with_parents(cx, Change::set(dice.address.child("sides"), sides));
        changes.extend(has_count.then(|| Change::set(dice.address.child("count"), count.unwrap_or(1))));
        Ok(changes)
    };
    // Where the Engine has usual dice, the box shows those without the key, so there is nothing to remove.
    let row = Field {
        removal: dice.removal.clone().filter(|_| dice.key.is_none_or(|key| key.default.is_none())),
        ..dice.clone()
    };
    form.row(ui, &row, |form, ui| {
        let reading = Reading { shown, hint: String::new(), wanted, read: &read };
        form.typed_box(ui, &Field { key: None, ..row.clone() }, PART, reading, None);
        let sides = value["sides"].as_u64().filter(|sides| (2..=MOST_SPECIAL_FACES).contains(sides));
        if let Some((faces, sides)) = dice.get("faces").filter(|_| dice.node.exists()).zip(sides) {
            let button = quiet_button(ui, Icon::Plus, &faces.name);
            if button.on_hover_text(faces.key.map_or("", |key| key.help)).clicked() {
                form.set(&faces, Vec::from_iter(1..=sides));
            }
        }
    });
}

/// The face that succeeds, and how far the Game Master may move it.
fn target<'a>(form: &mut Form<'_, 'a>, ui: &mut Ui, target: Option<Field<'a>>) {
    let Some(target) = target else { return };
    let parts = [("default", ""), ("min", "or more. The Game Master may ask"), ("max", "to")];
    if !target.node.is_object() || target.node.members().any(|(name, _)| parts.iter().all(|(key, _)| *key != name)) {
        return form.field(ui, &target);
    }
    form.row(ui, &target, |form, ui| {
        for (key, before) in parts {
            if !before.is_empty() {
                ui.weak(before);
            }
            if let Some(part) = target.get(key) {
                form.control(ui, &target.part(part), 40.0);
            }
        }
        if let Some(from) = target.get("from")
            && quiet_button(ui, Icon::Plus, &from.name).on_hover_text(from.key.map_or("", |key| key.help)).clicked()
        {
            form.add(&from);
        }
    });
}

fn modifier<'a>(form: &mut Form<'_, 'a>, ui: &mut Ui, modifier: Option<Field<'a>>) {
    match modifier {
        Some(modifier) if modifier.node.is_object() => {
            form.problems(ui, form.cx.report.at(&modifier.address));
            form.keys(ui, &modifier, Keys::ALL);
        }
        Some(modifier) => form.field(ui, &modifier),
        None => {}
    }
}

/// A layer's ladder starts as a copy of the ruleset's.
pub fn layer_ladder(cx: &Cx<'_>, field: &Field<'_>) -> Option<Change> {
    let (ruleset, layer) = (cx.ruleset(), field.address.parent()?);
    let is_of_layer = layer.parent() == Some(ruleset.address(paths::LAYERS));
    let own = ruleset.at(paths::DIFFICULTY_LADDER);
    (is_of_layer && field.address == layer.child(paths::LAYER_LADDER) && own.is_list())
        .then(|| Change::set(field.address.clone(), own.to_value()))
}

#[cfg(test)]
mod tests {
    use super::read_dice;

    #[test]
    fn dice_are_read_as_people_type_them() {
        assert_eq!(["2d6", "2 D 6", "d20"].map(read_dice), [Some((Some(2), 6)), Some((Some(2), 6)), Some((None, 20))]);
        assert_eq!(["2d", "20", "2d6+1", "-1d6", "xd6"].map(read_dice), [None; 5]);
    }
}
