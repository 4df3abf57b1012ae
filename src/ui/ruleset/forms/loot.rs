//! The lines of a loot table, one to a row.

use egui::{Align, Layout, Rect, Sense, Ui, UiBuilder, vec2};
use serde_json::{Value, json};

use super::gifts::{LineSort, name_given, replaced};
use crate::{
    ruleset::{
        edit::gifts::{Gift, nothing_line},
        model::{gives_nothing, id_of, label_of, loot_weight},
        schema::paths,
    },
    shape::Shape,
    text::words::in_sentence,
    ui::{
        editor::{
            cx::Cx,
            form::{Field, Form, TOOLS},
        },
        kit::{
            theme::{self, GAP, ROW},
            widgets::{Choice, Icon, icon},
        },
    },
};

const LINES: LineSort = LineSort { others, typed: Gift::loot_line, typed_label: "With an amount, as in 2d6 gold" };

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
        cell(ui, rect, Layout::left_to_right(Align::Center)).label(theme::small_title(title));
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
            Some(height) => {
                ui.allocate_space(vec2(1.0, height));
            }
            None => {
                let drawn = ui.push_id(index, |ui| row(form, ui, field, &line, index, weight_of(&line) / total));
                ui.data_mut(|data| data.insert_temp(id, drawn.response.rect.height()));
            }
        }
    }
    ui.horizontal(|ui| {
        ui.add_space(10.0);
        form.wants_focus = form.take_reveal(&field.address);
        LINES.add_button(form, ui, field);
        form.wants_focus = false;
    });
}

fn row<'a>(form: &mut Form<'_, 'a>, ui: &mut Ui, list: &Field<'a>, line: &Field<'a>, index: usize, share: f64) {
    let is_revealed = form.take_reveal(&line.address);
    let row = Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), ROW));
    let [what, weight, count, share_cell] = columns(row);
    let part = |key: &str| line.get(key).map(|part| line.part(part));
    let (is_nothing, filter) = (gives_nothing(line.node), part("filter").filter(|filter| filter.node.is_object()));
    let filter = filter.filter(|_| !is_nothing);
    let words = match name_given(form.cx.ruleset(), line.node) {
        _ if is_nothing => "Nothing",
        _ if filter.is_some() => "Any",
        name => name.unwrap_or_default(),
    };

    let mut inner = cell(ui, what, Layout::top_down(Align::Min));
    form.wants_focus = is_revealed;
    inner.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        if let Some(new) = LINES.picker(form, ui, line, words, 0.0) {
            let kept: &[&str] = if is_nothing { &["weight"] } else { &["weight", "count"] };
            form.cx.edit("Change line", replaced(form.cx, line, new, kept));
        }
        if let Some(filter) = &filter {
            form.inline_controls(ui, filter);
        }
    });
    let row = row.with_max_y(inner.min_rect().bottom().max(row.bottom()));
    let [mut weight, mut count] = [weight, count].map(|rect| cell(ui, rect, Layout::left_to_right(Align::Center)));
    if let Some(part) = part("weight") {
        form.control(&mut weight, &part, NUMBER);
    }
    // A count that is being typed may be one that gives nothing for a moment.
    match part("count").filter(|count| !is_nothing || ui.memory(|memory| memory.has_focus(form.id_of(count)))) {
        Some(_) if line.node.has("coins") => LINES.coins_box(form, &mut count, line, NUMBER),
        Some(part) => form.control(&mut count, &part, NUMBER),
        None => {}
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
    form.tools(ui, line, row);
    ui.advance_cursor_after_rect(row);
    let problems = form.cx.report.under(&line.address);
    if !problems.is_empty() {
        ui.indent("problems", |ui| form.problems(ui, problems));
    }
    if is_revealed {
        ui.scroll_to_rect(row.expand(2.0 * ROW), None);
    }
}

/// Nothing, and any item of each category, rarity or tag.
fn others(cx: &Cx<'_>, _: &Field<'_>) -> Vec<Choice<Value>> {
    let ruleset = cx.ruleset();
    let mut choices = vec![Choice::new(nothing_line(ruleset), "Nothing", "")];
    for (key, list) in
        [("category", ruleset.categories()), ("rarity", ruleset.rarities()), ("tag", ruleset.at(paths::TAGS))]
    {
        for word in list.items() {
            let label = format!("Any {}{}", in_sentence(label_of(word)), if key == "category" { "" } else { " item" });
            choices.push(Choice::new(json!({ "filter": { key: id_of(word) } }), label, key));
        }
    }
    choices
}
