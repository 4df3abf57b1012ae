//! The lines of a kit or of an option, one to a row: what, how many, whether it is equipped and what it is worth.

use egui::{Align2, Rect, RichText, Sense, Ui, vec2};

use super::{Facts, cell, member_shape};
use crate::{
    document::Change,
    shape::has_right_type,
    ui::{
        editor::form::{Field, Form, TOOLS, fresh},
        kit::{
            theme::{INDENT, ROW, tokens},
            widgets::{Icon, icon, paint_text},
        },
    },
};

const GIVES: [&str; 4] = ["item", "coins", "oneOf", "name"];
/// The ways to say how many, of which a line has one.
const AMOUNTS: [(&str, &str); 3] =
    [("count", "A fixed number of coins"), ("roll", "Coins rolled"), ("countFrom", "Coins from the sheet")];
/// A narrower table has no grip and no worth, and says under a row that it is equipped.
const WIDE: f32 = 420.0;

struct Columns {
    grip: Rect,
    what: Rect,
    count: Rect,
    equip: Rect,
    worth: Rect,
}

impl Columns {
    fn of(row: Rect) -> Self {
        let widths = if row.width() < WIDE { [0.0, 40.0, 0.0, 0.0] } else { [18.0, 60.0, 56.0, 116.0] };
        let [grip, count, equip, worth] = widths;
        let before = |right: f32, width: f32| row.with_min_x(right - width).with_max_x(right);
        let worth = before(row.right() - TOOLS, worth);
        let equip = before(worth.left(), equip);
        let count = before(equip.left() - if equip.width() > 0.0 { 8.0 } else { 0.0 }, count);
        let grip = row.with_max_x(row.left() + grip);
        Self { what: row.with_min_x(grip.right()).with_max_x(count.left() - 4.0), grip, count, equip, worth }
    }
}

pub fn table<'a>(form: &mut Form<'_, 'a>, ui: &mut Ui, list: &Field<'a>, facts: &Facts) {
    let Some(shape) = member_shape(list) else { return form.field(ui, list) };
    if ui.available_width() >= WIDE && !list.node.is_empty() {
        let columns = Columns::of(ui.allocate_space(vec2(ui.available_width(), 14.0)).1);
        for (title, rect, align) in [
            ("What", columns.what, Align2::LEFT_CENTER),
            ("How many", columns.count, Align2::LEFT_CENTER),
            ("Equipped", columns.equip, Align2::LEFT_CENTER),
            ("Worth", columns.worth, Align2::RIGHT_CENTER),
        ] {
            paint_text(ui, RichText::new(title).small(), rect, align, tokens(ui).weak);
        }
    }
    form.problems(ui, form.cx.report.at(&list.address));
    for (index, line) in form.members(list, shape).into_iter().enumerate() {
        ui.push_id(index, |ui| match gives(&line) {
            Some(gives) => row(form, ui, (list, index), &line, gives, facts),
            None => form.object(ui, &line),
        });
    }
    form.wants_focus = form.take_reveal(&list.address);
    form.add_member_saying(ui, list, shape, "Add a line");
    form.wants_focus = false;
}

/// The keys that go with each thing that a line can give.
fn companions(gives: &str) -> &'static [&'static str] {
    match gives {
        "coins" => &["count", "roll", "countFrom", "times"],
        "name" => &["count"],
        _ => &["count", "equip"],
    }
}

/// The key that says what a line gives, if the line has only what a row can show. Any other is drawn as a group.
fn gives(line: &Field<'_>) -> Option<&'static str> {
    let gives = GIVES.into_iter().find(|key| line.node.has(key))?;
    let has_place = |key| key == gives || companions(gives).contains(&key);
    let is_sound = |key| line.get(key).is_some_and(|part| has_right_type(part.shape, part.node));
    let amounts = AMOUNTS.iter().filter(|(key, _)| line.node.has(key)).count();
    (amounts <= 1 && line.node.members().all(|(key, _)| has_place(key) && is_sound(key))).then_some(gives)
}

fn row<'a>(
    form: &mut Form<'_, 'a>,
    ui: &mut Ui,
    (list, index): (&Field<'a>, usize),
    line: &Field<'a>,
    gives: &'static str,
    facts: &Facts,
) {
    let part = |key: &str| line.get(key).map(|part| line.part(part));
    let amount = AMOUNTS.into_iter().map(|(key, _)| key).find(|key| line.node.has(key)).unwrap_or("count");
    let (Some(what), Some(how_many), Some(equip)) = (part(gives), part(amount), part("equip")) else { return };
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW));
    let (columns, is_wide) = (Columns::of(rect), rect.width() >= WIDE);
    let is_revealed = form.cx.navigation.reveal.take_if(|target| *target == line.address).is_some();
    if gives == "oneOf" {
        paint_text(ui, "A pick of these", columns.what, Align2::LEFT_CENTER, tokens(ui).text);
    } else {
        cell(form, ui, &Field { key: None, ..what.clone() }, columns.what, is_revealed);
    }
    if amount != "countFrom" {
        cell(form, ui, &how_many, columns.count, is_revealed && gives == "oneOf");
    }
    let can_equip = equip.node.exists() || facts.wearable.contains(&line.address);
    if is_wide {
        if can_equip {
            cell(form, ui, &Field { label: String::new(), ..equip.clone() }, columns.equip, false);
        }
        let worth = facts.worth(line).unwrap_or_default();
        if paint_text(ui, worth, columns.worth, Align2::RIGHT_CENTER, tokens(ui).weak) {
            ui.interact(columns.worth, ui.scope_id().with("worth"), Sense::hover()).on_hover_text(worth);
        }
        paint_text(ui, icon(Icon::GripVertical), columns.grip, Align2::LEFT_CENTER, tokens(ui).weak);
        let grip = ui.interact(columns.grip, ui.scope_id().with("grip"), Sense::DRAG);
        form.drop_on(ui, &grip.on_hover_cursor(egui::CursorIcon::Grab), list, index);
        form.drop_on(ui, &ui.interact(rect, ui.scope_id().with("target"), Sense::hover()), list, index);
    }
    form.tools(ui, &Field { swaps: swaps(form, line, gives, amount), ..line.clone() }, rect);

    let indent = columns.what.left() + if is_wide { INDENT } else { 0.0 };
    let mut below = Vec::new();
    below.extend((gives == "oneOf").then_some(what));
    below.extend((amount == "countFrom").then_some(how_many));
    for field in &below {
        let field = Field { label: String::new(), removal: None, ..field.clone() };
        form.with_split(indent, |form| form.field(ui, &field));
    }
    if let Some(times) = part("times").filter(|times| times.node.exists() || amount != "count") {
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW));
        let count = Columns::of(rect).count;
        paint_text(ui, "multiplied by", rect.with_max_x(count.left() - 8.0), Align2::RIGHT_CENTER, tokens(ui).weak);
        cell(form, ui, &times, count, false);
    }
    if can_equip && !is_wide {
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW));
        cell(form, ui, &equip, rect, false);
    }
    let mut problems = form.cx.report.under(&line.address).to_vec();
    problems.retain(|problem| below.iter().all(|field| !field.address.contains(&problem.address)));
    form.problems(ui, &problems);
}

/// What else a line could give, and for coins how else their number could be said. Each drops the keys it cannot use.
fn swaps(form: &Form<'_, '_>, line: &Field<'_>, gives: &str, amount: &str) -> Vec<(String, Vec<Change>)> {
    let swap = |key: &str, keeps: &dyn Fn(&str) -> bool| {
        let new = line.get(key)?;
        let gone = line.node.members().filter(|(key, _)| !keeps(key)).map(|(_, node)| Change::Remove(node.address()));
        let set = Change::Set(new.address.clone(), fresh(form.cx, &new));
        Some((new.name, [set].into_iter().chain(gone).collect::<Vec<_>>()))
    };
    let mut swaps = Vec::new();
    for (key, label) in AMOUNTS.into_iter().filter(|(key, _)| gives == "coins" && *key != amount) {
        let keeps = |other: &str| other == "coins" || other == "times" && key != "count";
        swaps.extend(swap(key, &keeps).map(|(_, changes)| (label.to_owned(), changes)));
    }
    for key in GIVES.into_iter().filter(|key| *key != gives) {
        swaps.extend(swap(key, &|other| companions(key).contains(&other)));
    }
    swaps
}
