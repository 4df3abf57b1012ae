//! The lines of a kit or of an option, one to a row: what, how many, whether it is equipped and what it is worth.

use egui::{Align2, Rect, RichText, Sense, Ui, vec2};
use serde_json::{Value, json};

use super::{Facts, cell, cell_with, member_shape};
use crate::{
    document::Change,
    ruleset::{
        edit::{gifts::Gift, starts::option_label},
        schema::id_kinds::COIN,
    },
    shape::has_right_type,
    ui::{
        editor::{
            cx::Cx,
            form::{Field, Form, TOOLS, fresh},
        },
        kit::{
            theme::{INDENT, ROW, tokens},
            widgets::{Choice, Icon, icon, paint_text},
        },
        ruleset::forms::gifts::{LineSort, name_given, replaced},
    },
};

const LINES: LineSort =
    LineSort { others, typed: Gift::kit_line, typed_label: "As typed: 20 arrows, 25 gold, a locket" };
const GIVES: [&str; 4] = ["item", "coins", "oneOf", "name"];
/// The ways to say how many, of which a line has one.
const AMOUNTS: [&str; 3] = ["count", "roll", "countFrom"];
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
    LINES.add_button(form, ui, list);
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
    let amounts = AMOUNTS.iter().filter(|key| line.node.has(key)).count();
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
    let amount = AMOUNTS.into_iter().find(|key| line.node.has(key)).unwrap_or("count");
    let (Some(what), Some(how_many), Some(equip)) = (part(gives), part(amount), part("equip")) else { return };
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW));
    let (columns, is_wide) = (Columns::of(rect), rect.width() >= WIDE);
    let is_revealed = form.cx.navigation.reveal.take_if(|target| *target == line.address).is_some();
    let words = match gives {
        "oneOf" => "A pick of these",
        "name" => "Plain",
        _ => name_given(form.cx.ruleset(), line.node).unwrap_or_default(),
    };
    // The name of a plain thing is typed after the dropdown.
    let (picker, name) = columns.what.split_left_right_at_x(columns.what.left() + 68.0);
    let picker = if gives == "name" { picker.shrink2(vec2(2.0, 0.0)).translate(vec2(-2.0, 0.0)) } else { columns.what };
    let takes_focus = gives != "name" && gives != "oneOf" && form.take_reveal(&what.address);
    cell_with(form, ui, line, picker, is_revealed || takes_focus, |form, ui| {
        if let Some(new) = LINES.picker(form, ui, line, words, picker.width()) {
            form.cx.edit("Change line", changed(form.cx, line, new));
        }
    });
    if gives == "name" {
        cell(form, ui, &Field { key: None, ..what.clone() }, name, false);
    }
    match (gives, amount) {
        (_, "countFrom") => {}
        ("coins", _) => {
            let takes_focus = ["count", "roll"].iter().any(|key| form.take_reveal(&line.address.child(*key)));
            let Some(count) = part("count") else { return };
            cell_with(form, ui, &count, columns.count, takes_focus, |form, ui| {
                LINES.coins_box(form, ui, line, columns.count.width());
            });
        }
        _ => cell(form, ui, &how_many, columns.count, false),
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
    form.tools(ui, line, rect);

    let indent = columns.what.left() + if is_wide { INDENT } else { 0.0 };
    let mut below = Vec::new();
    below.extend((gives == "oneOf").then_some(what));
    below.extend((amount == "countFrom").then_some(how_many));
    for field in &below {
        // Without its formula, a line of coins has a fixed number again.
        let removal = field.removal.clone().filter(|_| amount == "countFrom" && !line.node.has("times"));
        let field = Field { label: String::new(), removal, ..field.clone() };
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

/// A pick among several items, and each coin in a number that the sheet says.
fn others(cx: &Cx<'_>, line: &Field<'_>) -> Vec<Choice<Value>> {
    let start = |key: &str| line.get(key).map(|part| fresh(cx, &part)).unwrap_or_default();
    let mut choices = vec![Choice::new(json!({ "oneOf": start("oneOf") }), "A pick of several items", "")];
    for coin in cx.report.names.all(&COIN) {
        let line = json!({ "coins": coin.id, "countFrom": start("countFrom") });
        choices.push(Choice::new(line, format!("{} by a formula", coin.label), "coins"));
    }
    choices
}

/// A line keeps what its new sort can use. An option that is named after its first line goes on being so.
fn changed(cx: &Cx<'_>, line: &Field<'_>, new: Value) -> Vec<Change> {
    let gives = GIVES.into_iter().find(|key| new.get(key).is_some()).unwrap_or_default();
    let has_amount = AMOUNTS.iter().any(|key| new.get(key).is_some());
    let is_kept = |key: &&str| *key == "equip" || !has_amount && *key != "countFrom" && !line.node.has("countFrom");
    let kept: Vec<&str> = companions(gives).iter().copied().filter(is_kept).collect();
    let option = line.node.parent().and_then(|lines| lines.parent()).filter(|holder| !holder.has("id"));
    let label = option.filter(|option| option.get("lines").nth(0).is_same(line.node)).map(|option| option.get("label"));
    let label = label.filter(|label| label.str() == option_label(cx.ruleset(), &line.node.to_value()).as_deref());
    let renaming = label.zip(option_label(cx.ruleset(), &new)).map(|(label, name)| Change::set(label.address(), name));
    renaming.into_iter().chain(replaced(cx, line, new, &kept)).collect()
}
