//! The test character's sheet.

use egui::{Align, Checkbox, DragValue, Layout, Ui, vec2};
use serde_json::Value;

use super::rows::{Control, Group, Row, groups};
use crate::{
    document::number,
    ruleset::preview::playtest::Company,
    ui::{
        editor::cx::Cx,
        kit::{
            theme::{self, GAP, ROW},
            widgets::{self, Choice, Icon, caption, hint, pick_one, quiet_button, text_box},
        },
        ruleset::preview::{
            property,
            tester::{change, readout, test_character},
        },
    },
};

const CONTROL_WIDTH: f32 = 170.0;

const COMPANIES: [(Company, &str); 4] = [
    (Company::Alone, "Playing alone"),
    (Company::Leader, "Leading a party"),
    (Company::Director, "Directing a whole party"),
    (Company::Companion, "The player's companion"),
];

pub fn show(ui: &mut Ui, cx: &mut Cx<'_>) {
    let character = test_character(cx);
    caption(ui, "Test character", |ui| {
        if character.sheet != Default::default() && quiet_button(ui, Icon::RotateCcw, "Blank sheet").clicked() {
            change(cx, |character| character.sheet = Default::default());
        }
    });
    hint(ui, "Kept with your settings, never in the ruleset.");
    ui.add_space(GAP / 2.0);
    property(ui, "Name", |ui| {
        let mut name = character.name.clone();
        let field = text_box(&mut name).hint_text(character.name()).desired_width(CONTROL_WIDTH);
        if ui.add(field).accessible_name("Character's name").changed() {
            change(cx, |character| character.name = name);
        }
    });
    property(ui, "Place in the party", |ui| {
        let current =
            COMPANIES.iter().find(|(company, _)| *company == character.company).map_or("", |(_, label)| label);
        let choices = || COMPANIES.map(|(company, label)| Choice::new(company, label, "")).into();
        if let Some(company) = pick_one(ui, "Place in the party", current, choices) {
            change(cx, |character| character.company = company);
        }
    });
    for (index, group) in readout(cx, (), groups).iter().enumerate() {
        ui.push_id((&group.title, index), |ui| show_group(ui, cx, group));
    }
}

fn show_group(ui: &mut Ui, cx: &mut Cx<'_>, group: &Group) {
    ui.add_space(GAP / 2.0);
    let id = ui.make_persistent_id("open");
    let is_open = ui.data_mut(|data| *data.get_temp_mut_or(id, group.starts_open));
    let mut heading =
        widgets::Row::new(theme::bold(&group.title)).icon(if is_open { Icon::ChevronDown } else { Icon::ChevronRight });
    (heading.role, heading.indent) = (egui::Role::DisclosureTriangle, -GAP);
    if heading.show(ui).clicked() {
        ui.data_mut(|data| data.insert_temp(id, !is_open));
    }
    for (index, row) in group.rows.iter().enumerate().filter(|_| is_open) {
        ui.push_id(index, |ui| show_row(ui, cx, row));
    }
}

fn show_row(ui: &mut Ui, cx: &mut Cx<'_>, row: &Row) {
    let label = property(ui, &row.label, |ui| {
        if let Some((target, control)) = &row.input {
            let room = vec2(CONTROL_WIDTH.min(ui.available_width() * 0.6), ROW);
            let edited = ui.allocate_ui_with_layout(room, Layout::right_to_left(Align::Center), |ui| {
                edit(ui, &row.label, control)
            });
            if let Some(value) = edited.inner {
                change(cx, |character| target.set(&mut character.sheet, value));
            }
        }
        match &row.input {
            _ if row.result.is_empty() => {}
            Some((_, Control::Number { .. })) => {
                ui.label(egui::RichText::new(&row.result).small().weak());
            }
            _ => {
                ui.label(&row.result);
            }
        }
    });
    if !row.help.is_empty() {
        label.on_hover_text(&row.help);
    }
    if !row.causes.is_empty() {
        widgets::wrapped(ui, egui::RichText::new(&row.causes).small().color(theme::tokens(ui).accent));
    }
}

/// Draws a control, and gives its new value when that changes.
fn edit(ui: &mut Ui, name: &str, control: &Control) -> Option<Value> {
    match control {
        &Control::Number { mut value, min, max, is_whole } => {
            let drag = DragValue::new(&mut value).range(min..=max).clamp_existing_to_range(false).speed(0.1);
            let changed = ui
                .add_sized([48.0, ROW], drag.max_decimals(if is_whole { 0 } else { 2 }))
                .accessible_name(name)
                .changed();
            changed.then(|| number(if is_whole { value.round() } else { value }))
        }
        Control::Choice(current, values) => {
            let choices = || values.iter().map(|(value, label)| Choice::new(value.clone(), label, "")).collect();
            pick_one(ui, name, current, choices).map(Value::from)
        }
        &Control::Flag(mut is_on) => {
            ui.add(Checkbox::without_text(&mut is_on)).accessible_name(name).changed().then(|| is_on.into())
        }
        Control::Text(text) => {
            let mut text = text.clone();
            ui.add(text_box(&mut text).desired_width(f32::INFINITY))
                .accessible_name(name)
                .changed()
                .then(|| text.into())
        }
        Control::Button(label) => ui.button(*label).clicked().then_some(Value::Null),
    }
}
