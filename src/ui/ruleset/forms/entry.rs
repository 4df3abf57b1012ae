//! A catalog entry as one page, and an item's stats as the controls that their types call for.

use std::sync::LazyLock;

use egui::Ui;
use serde_json::Value;

use crate::{
    document::{Change, Node, number},
    shape::{Key, Shape, TextRule, build, has_right_type},
    ui::{
        editor::form::{Field, Form, Keys},
        kit::{
            theme::GAP,
            widgets::{Choice, hint, pick_one},
        },
    },
};

/// The keys of an item that get an add button of their own.
const USUAL: &[&str] =
    &["rarity", "tags", "stats", "slots", "stack", "cost", "binds", "worn", "attack", "use", "charges"];

/// The entry's name comes first, then the item or creature itself, then the entry's rarer keys.
pub fn page<'a>(form: &mut Form<'_, 'a>, ui: &mut Ui, entry: &Field<'a>) {
    let inner = ["item", "creature"].into_iter().filter_map(|key| entry.get(key)).find(|inner| inner.node.is_object());
    let Some(inner) = inner else {
        form.keys(ui, entry, Keys::ALL);
        return form.add_buttons(ui, std::slice::from_ref(entry), Keys::ALL, |key| key.everyday);
    };
    let is_item = entry.node.get("item").is_object();
    let rest = Keys::Except(if is_item {
        &["label", "id", "summary", "item"]
    } else {
        &["label", "id", "summary", "creature"]
    });
    form.keys(ui, entry, Keys::Only(&["label", "id", "summary"]));
    ui.add_space(GAP);
    form.problems(ui, form.cx.report.at(&inner.address));
    form.keys(ui, &inner, Keys::ALL);
    form.keys(ui, entry, rest);
    let is_usual = |key: &Key| if is_item { USUAL.contains(&key.name) } else { key.everyday };
    form.add_buttons(
        ui,
        &[inner, entry.clone()],
        Keys::Except(&["label", "id", "summary", "item", "creature"]),
        is_usual,
    );
}

pub fn stats<'a>(
    form: &mut Form<'_, 'a>,
    ui: &mut Ui,
    field: &Field<'a>,
    key: &'static TextRule,
    value: &'static Shape,
) {
    static NUMBER: LazyLock<Shape> = LazyLock::new(build::any_num);
    static SWITCH: LazyLock<Shape> = LazyLock::new(build::boolean);
    static TEXT: LazyLock<Shape> = LazyLock::new(|| build::string(0, 100));
    let declared = form.cx.ruleset().stats();
    let adder = |form: &mut Form<'_, 'a>, ui: &mut Ui| {
        let starts: Vec<(String, Value)> =
            declared.items().filter_map(|stat| Some((stat.get("id").str()?.to_owned(), start_of(stat)))).collect();
        let address = field.address.clone();
        let place = move |id: &str| {
            let start = starts.iter().find(|(known, _)| known == id).map_or(1.into(), |(_, start)| start.clone());
            vec![Change::Set(address.child(id), start)]
        };
        form.add_entry(ui, field, key, place);
    };
    form.group_with(ui, field, true, adder, |form, ui| {
        for (entry, (id, _)) in form.entries(field, key, value).into_iter().zip(field.node.members()) {
            let stat = declared.by_id(id);
            let shape: &Shape = match stat.get("type").str() {
                Some("number") => &NUMBER,
                Some("boolean") => &SWITCH,
                Some(_) => &TEXT,
                None => value,
            };
            let entry = Field { shape, ..entry };
            form.row(ui, &entry, |form, ui| match stat.get("type").str() {
                Some("enum") => {
                    let label = |value: &'a str| stat.get("valueLabels").get(value).str().unwrap_or(value);
                    let choices = || {
                        stat.get("values").strs().map(|value| Choice::new(value.to_owned(), label(value), "")).collect()
                    };
                    if let Some(value) = pick_one(ui, &entry.name, entry.node.str().map_or("Choose…", label), choices)
                    {
                        form.set(&entry, value);
                    }
                }
                _ if has_right_type(shape, entry.node) => form.control(ui, &entry, f32::INFINITY),
                _ => {
                    hint(ui, entry.node.raw());
                    if ui.button("Start afresh").clicked() {
                        form.set(&entry, start_of(stat));
                    }
                }
            });
        }
    });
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
