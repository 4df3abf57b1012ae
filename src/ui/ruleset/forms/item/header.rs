//! What every item has: a name, what sort of thing it is, a price, a weight, slots and stats.

use std::sync::LazyLock;

use egui::{Label, Ui};
use serde_json::Value;

use super::{
    controls::{DICE, NUMBER, keep_together, part, word},
    lines::{Lines, at},
};
use crate::{
    document::{Change, Node, Step, number},
    ruleset::{model::ItemData, schema::paths},
    shape::{Key, Shape, Type, build, has_right_type},
    text::words::{in_sentence, shown},
    ui::{
        editor::form::Field,
        kit::{
            theme::{GAP, ROW},
            widgets::{Choice, Icon, dropdown, icon_button, pick_value, text_width},
        },
        ruleset::forms::cost::amount_box,
    },
};

const ID_WIDTH: f32 = 180.0;
const LEAD: f32 = 40.0;

pub fn show<'a>(lines: &mut Lines<'_, '_, 'a>, ui: &mut Ui, entry: &Field<'a>, item: &Field<'a>) {
    lines.lead = 0.0;
    lines.line(ui, "", |lines, ui| {
        lines.boxed(ui, at(entry, "label"), (ui.available_width() - ID_WIDTH - 24.0).max(ID_WIDTH), "Name");
        ui.add_space(GAP / 2.0);
        word(ui, "Id");
        lines.boxed(ui, at(entry, "id"), ui.available_size_before_wrap().x.floor().max(2.0 * DICE), "");
    });
    lines.line(ui, "", |lines, ui| {
        lines.boxed(ui, at(entry, "summary"), f32::INFINITY, "A line or two that players read");
    });
    lines.line(ui, "", |lines, ui| {
        lines.pick(ui, at(item, "category"), "");
        lines.pick(ui, at(item, "rarity"), "No rarity");
        if item.node.get("tags").is_empty() {
            next(ui, "Tags", ROW);
        }
        ui.spacing_mut().button_padding.x = 6.0;
        lines.chips(ui, at(item, "tags"));
    });
    lines.lead = LEAD;
    let is_carried = !item.node.is_service();
    lines.line(ui, "Cost", |lines, ui| {
        cost(lines, ui, item);
        if is_carried {
            weight(lines, ui, item);
        }
    });
    // With no stat but the weight, the button for a first one needs no line of its own.
    let weight = lines.form.cx.ruleset().weight_stat();
    let shares_line = is_carried && item.node.get("stats").members().all(|(id, _)| Some(id) == weight);
    if is_carried {
        lines.line(ui, "Slots", |lines, ui| {
            slots(lines, ui, item);
            next(ui, "Stacks to", DICE);
            lines.boxed(ui, at(item, "stack"), DICE - GAP, "any");
            if shares_line {
                next(ui, "Stats", DICE);
                stats(lines, ui, item);
            }
        });
    }
    if !shares_line {
        lines.line(ui, "Stats", |lines, ui| stats(lines, ui, item));
    }
}

/// The label of a further control in a line, which is about `width` wide.
fn next(ui: &mut Ui, label: &str, width: f32) {
    ui.add_space(GAP);
    keep_together(ui, text_width(ui, label) + width + GAP);
    word(ui, label);
}

fn remove_button<'a>(lines: &mut Lines<'_, '_, 'a>, ui: &mut Ui, field: &Field<'a>) {
    let Some(removal) = field.removal.clone() else { return };
    if icon_button(ui, Icon::X, &format!("Remove {}", field.name)).clicked() {
        lines.form.cx.edit(format!("Remove {}", in_sentence(&field.name)), [removal]);
    }
}

fn cost<'a>(lines: &mut Lines<'_, '_, 'a>, ui: &mut Ui, item: &Field<'a>) {
    let Some(cost) = at(item, "cost") else { return };
    if let Some(amount) = part(&cost, "amount") {
        lines.begin(&amount);
        // A first price is most likely in the coin of the item above.
        amount_box(lines.form, ui, &cost, coin_above(lines.item.entry));
    }
    if cost.node.exists() {
        lines.pick(ui, part(&cost, "unit"), "");
        remove_button(lines, ui, &cost);
    }
    if cost.node.members().all(|(key, _)| at(&cost, key).is_some()) {
        lines.cover(&cost);
    }
}

fn coin_above(entry: Node<'_>) -> Option<&str> {
    let (entries, Some(Step::Index(index))) = (entry.parent()?, entry.address().last().cloned()) else { return None };
    (0..index).rev().find_map(|above| entries.nth(above).at("item/cost/unit").str())
}

fn weight<'a>(lines: &mut Lines<'_, '_, 'a>, ui: &mut Ui, item: &Field<'a>) {
    static WEIGHT: LazyLock<Key> =
        LazyLock::new(|| Key::opt("stats", build::any_num(), "Weight", "What one piece weighs"));
    let ruleset = lines.form.cx.ruleset();
    next(ui, "Weight", NUMBER + 3.0 * GAP);
    let Some(stat) = ruleset.weight_stat() else {
        let link = ui.link("not counted").accessible_name("Count weight");
        if link.on_hover_text("This ruleset does not weigh what is carried. Click to set that up").clicked() {
            lines.form.cx.go(ruleset.address(paths::CARRY));
        }
        return;
    };
    let Some(stats) = at(item, "stats") else { return };
    let field = Field::new(&WEIGHT.shape, Some(&WEIGHT), stats.node.get(stat), stats.address.child(stat));
    if !field.node.exists() || field.node.num().is_some() {
        lines.boxed(ui, Some(field), NUMBER, "0");
        word(ui, ruleset.carry().get("unit").str().unwrap_or_default());
    }
}

fn slots<'a>(lines: &mut Lines<'_, '_, 'a>, ui: &mut Ui, item: &Field<'a>) {
    let Some(slots) = at(item, "slots") else { return };
    let Type::Map { key, value, .. } = &slots.shape.ty else { return };
    for slot in lines.form.entries(&slots, key, value) {
        keep_together(ui, text_width(ui, &slot.label) + NUMBER + 3.0 * GAP);
        ui.add(Label::new(&slot.label).extend());
        value_or_afresh(lines, ui, &slot, NUMBER - 12.0, 1.into());
        remove_button(lines, ui, &slot);
    }
    let address = slots.address.clone();
    lines.begin(&slots);
    lines.form.add_entry(ui, &slots, key, move |slot| vec![Change::set(address.child(slot), 1)]);
}

/// Every stat but the weight, each as the control that its type calls for.
fn stats<'a>(lines: &mut Lines<'_, '_, 'a>, ui: &mut Ui, item: &Field<'a>) {
    static ANY_NUMBER: LazyLock<Shape> = LazyLock::new(build::any_num);
    static SWITCH: LazyLock<Shape> = LazyLock::new(build::boolean);
    static TEXT: LazyLock<Shape> = LazyLock::new(|| build::string(0, 100));
    let Some(stats) = at(item, "stats") else { return };
    let Type::Map { key, value, .. } = &stats.shape.ty else { return };
    let declared = lines.form.cx.ruleset().stats();
    for (entry, (id, _)) in lines.form.entries(&stats, key, value).into_iter().zip(stats.node.members()) {
        if lines.controls.iter().any(|drawn| drawn.address == entry.address) {
            continue;
        }
        let stat = declared.by_id(id);
        let (shape, width): (&Shape, _) = match stat.get("type").str() {
            Some("number") => (&ANY_NUMBER, NUMBER),
            Some("boolean") => (&SWITCH, 20.0),
            Some("dice") => (&TEXT, DICE),
            Some(_) => (&TEXT, 2.0 * DICE),
            None => (value, DICE),
        };
        let entry = Field { shape, ..entry };
        keep_together(ui, text_width(ui, &entry.label) + width + 4.0 * GAP);
        match stat.get("type").str() {
            Some("boolean") if entry.node.bool().is_some() => lines.tick(ui, Some(entry.clone())),
            Some("enum") => {
                ui.add(Label::new(&entry.label).extend());
                choice_stat(lines, ui, &entry, stat);
            }
            _ => {
                ui.add(Label::new(&entry.label).extend());
                value_or_afresh(lines, ui, &entry, width, start_of(stat));
            }
        }
        remove_button(lines, ui, &entry);
    }
    let starts: Vec<(String, Value)> =
        declared.items().filter_map(|stat| Some((stat.get("id").str()?.to_owned(), start_of(stat)))).collect();
    let address = stats.address.clone();
    lines.begin(&stats);
    lines.form.add_entry(ui, &stats, key, move |id| {
        let start = starts.iter().find(|(known, _)| known == id).map_or(1.into(), |(_, start)| start.clone());
        vec![Change::Set(address.child(id), start)]
    });
}

fn choice_stat<'a>(lines: &mut Lines<'_, '_, 'a>, ui: &mut Ui, entry: &Field<'a>, stat: Node<'a>) {
    let label = |value: &'a str| stat.get("valueLabels").get(value).str().unwrap_or(value);
    lines.begin(entry);
    let button = dropdown(ui, &entry.name, entry.node.str().map_or("Choose…", label), "", 0.0);
    lines.form.claim(&button);
    let choices = || stat.get("values").strs().map(|value| Choice::new(value.to_owned(), label(value), "")).collect();
    if let Some(value) = pick_value(&button, choices) {
        lines.form.set(entry, value);
    }
}

/// A box, or for a value of the wrong type, that value and a button that replaces it.
fn value_or_afresh<'a>(lines: &mut Lines<'_, '_, 'a>, ui: &mut Ui, entry: &Field<'a>, width: f32, start: Value) {
    if has_right_type(entry.shape, entry.node) {
        return lines.boxed(ui, Some(entry.clone()), width, "");
    }
    lines.begin(entry);
    word(ui, &shown(entry.node));
    let button = ui.button("Start afresh");
    lines.form.claim(&button);
    if button.clicked() {
        lines.form.set(entry, start);
    }
}

/// The value that an item first gives a stat.
fn start_of(stat: Node<'_>) -> Value {
    let default = stat.get("default").present().map(Node::to_value);
    match stat.get("type").str() {
        Some("boolean") => true.into(),
        Some("enum") => default.unwrap_or_else(|| stat.get("values").nth(0).to_value()),
        Some("dice") => default.unwrap_or_else(|| stat.get("example").str().unwrap_or("1d6").into()),
        Some("text") => default.unwrap_or_else(|| "".into()),
        _ => default.unwrap_or_else(|| {
            number(1f64.min(stat.get("max").num().unwrap_or(1.0)).max(stat.get("min").num().unwrap_or(0.0)))
        }),
    }
}
