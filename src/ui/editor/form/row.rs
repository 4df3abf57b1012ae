//! A property row: a label, a value, its tools, and its problems under it.

use std::sync::Arc;

use egui::{Align, Label, Layout, Popup, Rect, RichText, Ui, UiBuilder, vec2};

use super::{Field, Form, fresh, start_on};
use crate::{
    document::{Address, Step},
    shape::{Key, Problem, Shape, Tally, Type},
    text::words::shown,
    ui::{
        editor::problems,
        kit::{
            theme::{GAP, ROW, tokens},
            widgets::{Icon, icon_button, quiet_button, worst},
        },
    },
};

/// The room that a row keeps at its right for its menu and its remove button.
pub const TOOLS: f32 = 46.0;

impl<'a> Form<'_, 'a> {
    pub fn row(&mut self, ui: &mut Ui, field: &Field<'a>, value: impl FnOnce(&mut Self, &mut Ui)) {
        self.row_with(ui, field, self.cx.report.under(&field.address), value);
    }

    /// A row that shows only the problems given, because other rows show those of its parts.
    pub fn row_with(
        &mut self,
        ui: &mut Ui,
        field: &Field<'a>,
        problems: &[Arc<Problem>],
        value: impl FnOnce(&mut Self, &mut Ui),
    ) {
        let is_revealed = self.take_reveal(&field.address);
        self.wants_focus = is_revealed;
        let whole = Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), ROW));
        let label_bottom = self.label(ui, field, whole.with_max_x(self.split - GAP), Tally::of(problems));
        let column = Rect::from_x_y_ranges(self.split..=whole.right() - TOOLS, whole.top()..=whole.top() + ROW);
        let builder = UiBuilder::new().id_salt(self.id_of(field)).max_rect(column).layout(Layout::top_down(Align::Min));
        let mut inner = ui.new_child(builder);
        inner.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            self.way_picker(ui, field);
            value(self, ui);
        });
        problems::inline(&mut inner, self.cx, problems);
        self.wants_focus = false;
        let whole = whole.with_max_y(inner.min_rect().bottom().max(label_bottom));
        self.tools(ui, field, whole);
        ui.advance_cursor_after_rect(whole);
        if is_revealed {
            ui.scroll_to_rect(whole.expand(2.0 * ROW), None);
        }
    }

    /// Draws rows whose values start at `split`, as those in a narrow column must.
    pub fn with_split(&mut self, split: f32, rows: impl FnOnce(&mut Self)) {
        let shared = std::mem::replace(&mut self.split, split);
        rows(self);
        self.split = shared;
    }

    /// A long label wraps. Returns where the label ends, and at least where the row does.
    fn label(&mut self, ui: &mut Ui, field: &Field<'a>, rect: Rect, tally: Tally) -> f32 {
        if field.rivals.len() > 1 {
            let builder = UiBuilder::new().id_salt(self.id_of(field).with("rivals")).max_rect(rect);
            self.rival_picker(&mut ui.new_child(builder.layout(Layout::left_to_right(Align::Center))), field);
        }
        if field.label.is_empty() || field.rivals.len() > 1 {
            return rect.bottom();
        }
        let colour = worst(tally).map_or(tokens(ui).weak, |(severity, _)| tokens(ui).severity(severity));
        let mut ui =
            ui.new_child(UiBuilder::new().max_rect(rect.shrink2(vec2(0.0, 4.0))).layout(Layout::top_down(Align::Min)));
        let label =
            ui.add(Label::new(RichText::new(&field.label).color(colour)).wrap()).on_hover_ui(|ui| help(ui, field));
        rect.bottom().max(label.rect.bottom() + 2.0)
    }

    /// The remove button and the menu, at the top right of `row`. They are faint until the row is pointed at.
    pub fn tools(&mut self, ui: &mut Ui, field: &Field<'a>, row: Rect) {
        let rect = Rect::from_min_size(row.right_top() - vec2(TOOLS, 0.0), vec2(TOOLS, ROW));
        let builder = UiBuilder::new().id_salt(self.id_of(field).with("tools")).max_rect(rect);
        let ui = &mut ui.new_child(builder.layout(Layout::right_to_left(Align::Center)));
        ui.spacing_mut().item_spacing.x = 0.0;
        if !ui.rect_contains_pointer(row) {
            ui.multiply_opacity(0.5);
        }
        match field.removal {
            Some(_) if icon_button(ui, Icon::X, &format!("Remove {}", field.name)).clicked() => self.remove(field),
            Some(_) => {}
            None => ui.add_space(ROW - 2.0),
        }
        if let Some((list, index, len)) = self.place_in_list(&field.address) {
            let button = icon_button(ui, Icon::Ellipsis, &format!("Options for {}", field.name));
            Popup::menu(&button).show(|ui| self.member_menu(ui, &list, index, len));
        }
    }

    /// The list that a value is in, its index and the list's length.
    fn place_in_list(&self, address: &Address) -> Option<(Address, usize, usize)> {
        let (Some(Step::Index(index)), Some(list)) = (address.last(), address.parent()) else { return None };
        let node = self.cx.document.node(&list);
        let is_list =
            matches!(self.cx.format.locate(self.cx.document, &list)?.shape.resolve(node).ty, Type::List { .. });
        is_list.then(|| (list, *index, node.len()))
    }

    /// Problems that belong to no single row.
    pub fn problems(&mut self, ui: &mut Ui, problems: &[Arc<Problem>]) {
        problems::inline(ui, self.cx, problems);
    }

    /// Whether the value to reveal is this one or lies inside it.
    pub fn holds_reveal(&self, address: &Address) -> bool {
        self.cx.navigation.reveal.as_ref().is_some_and(|target| address.contains(target))
    }

    pub fn take_reveal(&mut self, address: &Address) -> bool {
        self.cx.navigation.reveal.take_if(|target| address.contains(target)).is_some()
    }

    /// Sets an absent field to its blank value.
    pub(super) fn add_button(&mut self, ui: &mut Ui, field: &Field<'a>) {
        let button = quiet_button(ui, Icon::Plus, "Add").accessible_name(format!("Add {}", field.name));
        self.claim(&button);
        if button.clicked() {
            self.add(field);
        }
    }

    pub fn add(&mut self, field: &Field<'_>) {
        let changes = self.setting(field, fresh(self.cx, field));
        self.cx.format_ui.add_field(self.cx, field, changes);
        start_on(self.cx, field.address.clone());
    }

    /// A value of a type that its shape cannot take. It stays as it is until the author replaces it.
    pub(super) fn wrong_type_row(&mut self, ui: &mut Ui, field: &Field<'a>) {
        self.row(ui, field, |form, ui| {
            ui.label(shown(field.node));
            if quiet_button(ui, Icon::RotateCcw, "Start afresh").clicked() {
                form.set(field, fresh(form.cx, field));
            }
        });
    }

    /// A value that has no form.
    pub(super) fn source_link(&mut self, ui: &mut Ui, field: &Field<'a>) {
        ui.label(RichText::new(shown(field.node)).weak());
        if quiet_button(ui, Icon::Code, "Edit in Source").clicked() {
            self.cx.go_to_source(field.address.clone());
        }
    }
}

/// The tooltip of a label: what the key is for, its limits, and its name in the file.
pub(super) fn help(ui: &mut Ui, field: &Field<'_>) {
    ui.strong(&field.name);
    if let Some(key) = field.key {
        key_help(ui, key, field.resolved());
    }
}

pub(super) fn key_help(ui: &mut Ui, key: &Key, shape: &Shape) {
    ui.set_max_width(320.0);
    ui.label(key.help);
    let limits =
        if let Type::Number(number) = shape.ty { format!(" · {}", number.described()) } else { String::new() };
    let default = key.default.as_ref().map(|value| format!(" · {value} when not set")).unwrap_or_default();
    ui.label(RichText::new(format!("{}{limits}{default}", key.name)).small().weak());
}
