//! Which columns a table has, and how wide each is.

use egui::{Margin, Ui};

use super::Table;
use crate::{
    document::Node,
    shape::{Key, Need, Shape, Type},
    ui::{
        editor::form::{Extra, TOOLS, is_scalar, scalar::LONG_TEXT},
        kit::{
            theme::{self, GAP, ROW, SMALL},
            widgets::text_width,
        },
    },
};

pub const CELL_MARGIN: Margin = Margin::symmetric(1, 1);
/// Lines a title up with the text in the boxes under it.
pub const TITLE_INSET: f32 = GAP;
pub const GRIP: f32 = 16.0;
pub const CHEVRON: f32 = ROW - 2.0;

#[derive(Clone, Copy)]
pub enum Content {
    Key(&'static Key),
    Computed(Extra),
}

pub struct Column {
    pub title: &'static str,
    pub width: f32,
    /// How wide it grows where there is room.
    widest: f32,
    pub content: Content,
}

pub struct Columns {
    pub shown: Vec<Column>,
    /// Whether rows have something to open: keys without a column, or what the table adds.
    pub can_open: bool,
}

impl Columns {
    /// The last keys give up their columns where there is no room, and open under the row.
    pub fn fitted(ui: &Ui, table: &Table, member: &'static Shape, list: Node<'_>) -> Self {
        let mut shown: Vec<Column> = keys(table, member).into_iter().map(|key| of_key(ui, key)).collect();
        if let Some(names) = shown.first_mut() {
            // Names get their room first, but no more than this share of it.
            let wanted = longest_name(ui, list).min(ui.available_width() / 3.0).floor();
            names.width = names.width.max(wanted);
            names.widest = names.widest.max(names.width);
        }
        shown.extend(table.computed.iter().map(|computed| Column {
            title: computed.title,
            width: computed.width.min(title_width(ui, computed.title)),
            widest: computed.width,
            content: Content::Computed(computed.cell),
        }));
        let mut columns = Self { shown, can_open: false };
        loop {
            columns.can_open = table.under_row.is_some() || member.keys().any(|key| !columns.has(key.name));
            let last_key = columns.shown.iter().rposition(|column| matches!(column.content, Content::Key(_)));
            match last_key.filter(|last| *last > 0 && columns.width() > ui.available_width()) {
                Some(last) => columns.shown.remove(last),
                None => break,
            };
        }
        let wanted: f32 = columns.shown.iter().map(|column| column.widest - column.width).sum();
        let share = ((ui.available_width() - columns.width()) / wanted.max(1.0)).clamp(0.0, 1.0);
        for column in &mut columns.shown {
            column.width += ((column.widest - column.width) * share).floor();
        }
        columns
    }

    /// Of the grip, each column and the tools.
    pub fn widths(&self) -> impl Iterator<Item = f32> {
        let tools = TOOLS + if self.can_open { CHEVRON } else { 0.0 };
        [GRIP].into_iter().chain(self.shown.iter().map(|column| column.width)).chain([tools])
    }

    pub fn width(&self) -> f32 {
        self.widths().map(|width| width + CELL_MARGIN.sum().x).sum()
    }

    pub fn keys(&self) -> impl Iterator<Item = &'static Key> {
        self.shown.iter().filter_map(|column| match column.content {
            Content::Key(key) => Some(key),
            Content::Computed(_) => None,
        })
    }

    pub fn has(&self, name: &str) -> bool {
        self.keys().any(|key| key.name == name)
    }
}

/// Whether the members of a list are named, and hold nothing but single values.
pub fn is_flat(member: &Shape) -> bool {
    let Type::Object(object) = &member.ty else { return false };
    object.key("label").is_some_and(|label| label.need == Need::Required)
        && object.keys.iter().all(|key| is_scalar(&key.shape))
}

fn keys(table: &Table, member: &'static Shape) -> Vec<&'static Key> {
    let named = |name: &&str| member.keys().find(|key| key.name == *name);
    if !table.keys.is_empty() {
        return table.keys.iter().filter_map(named).collect();
    }
    let mut keys: Vec<&'static Key> = ["label", "id"].iter().filter_map(named).collect();
    for key in member.keys().filter(|key| key.everyday && fits_a_cell(&key.shape)) {
        if keys.iter().all(|known| known.name != key.name) {
            keys.push(key);
        }
    }
    keys
}

fn fits_a_cell(shape: &Shape) -> bool {
    match &shape.ty {
        Type::Text(rule) => rule.max <= LONG_TEXT,
        _ => is_scalar(shape),
    }
}

fn of_key(ui: &Ui, key: &'static Key) -> Column {
    let (least, widest): (f32, f32) = match &key.shape.ty {
        _ if key.name == "label" => (84.0, 210.0),
        Type::Text(rule) if rule.names.is_some() => (100.0, 150.0),
        Type::Text(rule) if rule.max <= 16 => (56.0, 64.0),
        Type::Text(_) => (72.0, 140.0),
        Type::Number(_) => (44.0, 72.0),
        Type::Choice(choices) if choices.len() > 1 => (96.0, 120.0),
        _ => (32.0, 32.0),
    };
    let width = least.max(title_width(ui, key.label));
    Column { title: key.label, width, widest: widest.max(width), content: Content::Key(key) }
}

fn longest_name(ui: &Ui, list: Node<'_>) -> f32 {
    let names = list.items().filter_map(|member| member.get("label").str());
    let longest = names.max_by_key(|name| name.len()).unwrap_or_default();
    text_width(ui, longest) + 2.0 * GAP + 2.0
}

fn title_width(ui: &Ui, title: &str) -> f32 {
    let galley = ui.painter().layout_no_wrap(title.to_owned(), theme::bold_font(SMALL), egui::Color32::PLACEHOLDER);
    (galley.size().x + TITLE_INSET + 2.0).ceil()
}
