//! The lines of a loot table, one to a row.

use egui::{Align, Layout, Rect, RichText, Sense, Ui, UiBuilder, vec2};

use crate::{
    ruleset::model::loot_weight,
    shape::Shape,
    ui::{
        editor::form::{Field, Form, TOOLS},
        kit::{
            theme::{self, GAP, ROW},
            widgets::{Icon, icon},
        },
    },
};

const NUMBER: f32 = 56.0;
const SHARE: f32 = 40.0;

/// The columns of a row: what it gives, weight, count and share.
fn columns(row: Rect) -> [Rect; 4] {
    let share = row.with_max_x(row.right() - TOOLS).with_min_x(row.right() - TOOLS - SHARE);
    let count = Rect::from_min_size(share.min - vec2(NUMBER + 4.0, 0.0), vec2(NUMBER, ROW));
    let weight = count.translate(vec2(-NUMBER - 4.0, 0.0));
    [row.with_min_x(row.left() + 18.0).with_max_x(weight.left() - GAP), weight, count, share]
}

fn cell(ui: &mut Ui, rect: Rect, layout: Layout) -> Ui {
    ui.new_child(UiBuilder::new().max_rect(rect).layout(layout))
}

pub fn lines<'a>(form: &mut Form<'_, 'a>, ui: &mut Ui, field: &Field<'a>, line: &'static Shape) {
    ui.add_space(GAP);
    let (_, heading) = ui.allocate_space(vec2(ui.available_width(), ROW));
    for (rect, title) in columns(heading).into_iter().zip(["Each roll gives one of", "Weight", "Count", "Share"]) {
        cell(ui, rect, Layout::left_to_right(Align::Center))
            .label(RichText::new(title).font(theme::bold_font(theme::SMALL)).weak());
    }
    form.problems(ui, form.cx.report.at(&field.address));
    let weight_of = |line: &Field<'_>| f64::from(loot_weight(line.node));
    let lines = form.members(field, line);
    let total: f64 = lines.iter().map(weight_of).sum();
    for (index, line) in lines.into_iter().enumerate() {
        let line = line.named(format!("Line {}", index + 1));
        // A line far out of view keeps its last height and is not laid out.
        let (id, top) = (form.id_of(&line).with("height"), ui.cursor().top());
        let is_near = ui.clip_rect().y_range().expand(6.0 * ROW).contains(top) || form.holds_reveal(&line.address);
        match ui.data(|data| data.get_temp::<f32>(id)).filter(|_| !is_near) {
            Some(height) => drop(ui.allocate_space(vec2(1.0, height))),
            None => {
                let drawn = ui.push_id(index, |ui| row(form, ui, field, &line, index, weight_of(&line) / total));
                ui.data_mut(|data| data.insert_temp(id, drawn.response.rect.height()));
            }
        }
    }
    ui.horizontal(|ui| {
        ui.add_space(10.0);
        form.add_member(ui, field, line);
    });
}

fn row<'a>(form: &mut Form<'_, 'a>, ui: &mut Ui, list: &Field<'a>, line: &Field<'a>, index: usize, share: f64) {
    let is_revealed = form.take_reveal(&line.address);
    let row = Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), ROW));
    let [what, weight, count, share_cell] = columns(row);
    let part = |key: &str| line.get(key).map(|part| line.part(part));
    let gives = ["item", "filter", "coins"]
        .into_iter()
        .filter_map(part)
        .find(|part| part.node.exists())
        .or_else(|| part("item"));
    let Some(gives) = gives.map(|gives| form.with_rivals(line, gives)) else { return };

    let mut inner = cell(ui, what, Layout::top_down(Align::Min));
    form.wants_focus = is_revealed;
    inner.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        if gives.is_scalar() {
            form.control(ui, &Field { key: None, ..gives.clone() }, what.width())
        } else {
            form.inline_controls(ui, &gives)
        }
    });
    let row = row.with_max_y(inner.min_rect().bottom().max(row.bottom()));
    for (rect, part) in [weight, count].into_iter().zip(["weight", "count"].map(part)) {
        part.inspect(|part| form.control(&mut cell(ui, rect, Layout::left_to_right(Align::Center)), part, NUMBER));
    }
    if share.is_finite() {
        cell(ui, share_cell, Layout::right_to_left(Align::Center)).weak(format!("{:.0}%", share * 100.0));
    }
    let grip = row.with_max_x(what.left()).with_max_y(row.top() + ROW);
    cell(ui, grip, Layout::left_to_right(Align::Center)).label(icon(Icon::GripVertical).weak());
    let handle = ui.interact(grip, ui.scope_id().with("grip"), Sense::DRAG).on_hover_cursor(egui::CursorIcon::Grab);
    let target = ui.interact(row, ui.scope_id().with("target"), Sense::hover());
    form.drop_on(ui, &handle, list, index);
    form.drop_on(ui, &target, list, index);
    form.tools(ui, &Field { swaps: gives.swaps, ..line.clone() }, row);
    ui.advance_cursor_after_rect(row);
    let problems = form.cx.report.under(&line.address);
    if !problems.is_empty() {
        ui.indent("problems", |ui| form.problems(ui, problems));
    }
    if is_revealed {
        ui.scroll_to_rect(row.expand(2.0 * ROW), None);
    }
}
