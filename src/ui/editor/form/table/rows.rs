//! One row of a table, and what opens under it.

use std::sync::Arc;

use egui::{
    Align2, Color32, CursorIcon, Frame, Id, Key as KeyPress, Margin, Rect, Role, Sense, Ui, UiBuilder, WidgetInfo,
};
use egui_extras::TableRow;

use super::{
    Table,
    columns::{Columns, Content, GRIP},
};
use crate::{
    shape::{Key, Problem, Tally, Type},
    text::words::shown,
    ui::{
        editor::form::{Field, Form, Keys, label_of},
        kit::{
            theme::{self, tokens},
            widgets::{Icon, icon_button, paint_text, severity_symbol, worst},
        },
    },
};

pub struct Row<'a> {
    pub field: Field<'a>,
    pub index: usize,
    /// Where egui keeps whether it is open. It goes by the member's id, so that it moves with the row.
    open_state: Id,
    is_open: bool,
    /// Whether the value to reveal is under it.
    pub is_wanted: bool,
    tally: Tally,
    /// Those that are written right under it. An open row leaves the others to their own fields.
    problems: Vec<Arc<Problem>>,
}

impl Row<'_> {
    pub fn has_more_under_it(&self) -> bool {
        self.is_open || !self.problems.is_empty()
    }
}

/// The field of a row's cell, if the row has such a key and one control can show its value.
fn cell_field<'a>(row: &Field<'a>, name: &str) -> Option<Field<'a>> {
    let field = row.get(name).filter(|_| row.node.is_object())?;
    let fits = field.is_scalar() && !field.has_wrong_type();
    fits.then(|| Field { name: format!("{} of {}", field.label, row.name), ..field })
}

impl<'a> Form<'_, 'a> {
    pub(super) fn row_of(
        &mut self,
        ui: &Ui,
        list: &Field<'a>,
        member: Field<'a>,
        index: usize,
        table: &Table,
        columns: &Columns,
    ) -> Row<'a> {
        let name = label_of(member.node).unwrap_or(&member.name).to_owned();
        let field = member.named(name);
        let companion = table.companion.and_then(|companion| companion(self.cx, &field));
        let cells: Vec<_> = columns.keys().filter_map(|key| cell_field(&field, key.name)).collect();
        let is_in_a_cell =
            |address: &_| *address == field.address || cells.iter().any(|cell| cell.address.contains(address));
        let parts = || [&field.address].into_iter().chain(&companion);

        let target = self.cx.navigation.reveal.as_ref();
        let is_wanted = target.is_some_and(|target| parts().any(|part| part.contains(target)) && !is_in_a_cell(target));
        let own_id = field.node.get("id").str().filter(|_| !table.rows_start_open).ok_or(index);
        let open_state = self.id_of(list).with(("open", own_id));
        let is_open = ui.data_mut(|data| {
            let is_open = data.get_temp_mut_or(open_state, table.rows_start_open);
            *is_open |= is_wanted;
            *is_open
        });
        let mut problems: Vec<_> = parts().flat_map(|part| self.cx.report.under(part)).cloned().collect();
        let tally = Tally::of(&problems);
        // A value that no cell can show is mended under the row, even in a table whose rows do not open.
        let is_open = is_open && columns.can_open
            || !columns.can_open && problems.iter().any(|problem| !is_in_a_cell(&problem.address));
        problems.retain(|problem| !is_open || is_in_a_cell(&problem.address));
        Row { field, index, open_state, is_open, is_wanted, tally, problems }
    }

    /// Returns the area of the row.
    pub(super) fn cells(
        &mut self,
        cells: &mut TableRow<'_, '_>,
        list: &Field<'a>,
        row: &Row<'a>,
        columns: &Columns,
    ) -> Rect {
        let id = self.id_of(&row.field);
        let mut area = Rect::NOTHING;
        let mut is_lit = false;
        cells.col(|ui| {
            area = ui.max_rect().with_max_x(ui.max_rect().left() + columns.width());
            is_lit = ui.ctx().rect_contains_pointer(ui.layer_id(), area);
            self.grip(ui, list, row, area);
        });
        for (place, column) in columns.shown.iter().enumerate() {
            cells.col(|ui| {
                // The id does not depend on the stretch that the row is in, so a control keeps the focus.
                let ui = &mut ui.new_child(UiBuilder::new().scope_id(id.with(column.title)));
                if !is_lit {
                    ui.visuals_mut().text_edit_bg_color = Some(Color32::TRANSPARENT);
                    ui.visuals_mut().widgets.inactive.weak_bg_fill = Color32::TRANSPARENT;
                }
                match column.content {
                    Content::Key(key) => self.cell(ui, list, row, key, place == 0),
                    Content::Computed(cell) => cell(self, ui, &row.field),
                }
            });
        }
        cells.col(|ui| {
            let ui = &mut ui.new_child(UiBuilder::new().scope_id(id.with("tools")));
            if columns.can_open {
                let (symbol, verb) =
                    if row.is_open { (Icon::ChevronDown, "Less") } else { (Icon::ChevronRight, "More") };
                if icon_button(ui, symbol, &format!("{verb} about {}", row.field.name)).clicked() {
                    ui.data_mut(|data| data.insert_temp(row.open_state, !row.is_open));
                    ui.request_repaint();
                }
            }
            self.tools(ui, &row.field, area.with_max_x(ui.max_rect().right()));
        });
        area
    }

    /// What a row is dragged by. It gives way to the row's badge.
    fn grip(&mut self, ui: &mut Ui, list: &Field<'a>, row: &Row<'a>, area: Rect) {
        let (id, tokens) = (self.id_of(&row.field), tokens(ui));
        let (symbol, colour) = match worst(row.tally) {
            Some((severity, _)) => (severity_symbol(severity), tokens.severity(severity)),
            None => (Icon::GripVertical, tokens.weak.gamma_multiply(0.6)),
        };
        ui.painter().text(
            ui.max_rect().center(),
            Align2::CENTER_CENTER,
            symbol.unicode(),
            theme::icon_font(13.0),
            colour,
        );
        let handle = ui.interact(ui.max_rect(), id.with("grip"), Sense::DRAG).on_hover_cursor(CursorIcon::Grab);
        handle.widget_info(|| WidgetInfo::labeled(Role::Row, true, &row.field.name));
        let ui = &mut ui.new_child(UiBuilder::new());
        ui.set_clip_rect(ui.clip_rect().with_max_x(area.right()));
        let target = ui.interact(area, id.with("target"), Sense::hover());
        self.drop_on(ui, &handle, list, row.index);
        self.drop_on(ui, &target, list, row.index);
    }

    fn cell(&mut self, ui: &mut Ui, list: &Field<'a>, row: &Row<'a>, key: &'static Key, is_first: bool) {
        let is_row_wanted = is_first && self.cx.navigation.reveal.as_ref() == Some(&row.field.address);
        let Some(mut field) = cell_field(&row.field, key.name) else {
            let value = row.field.node.get(key.name);
            if value.exists() {
                paint_text(ui, shown(value), ui.max_rect().shrink(4.0), Align2::LEFT_CENTER, tokens(ui).weak);
            }
            return;
        };
        let is_revealed = self.take_reveal(if is_row_wanted { &row.field.address } else { &field.address });
        if is_revealed {
            ui.scroll_to_rect(ui.max_rect().expand(2.0 * theme::ROW), None);
        }
        self.wants_focus = is_revealed;
        let id = self.id_of(&field);
        let had_focus = ui.memory(|memory| memory.has_focus(id));
        if row.field.is_tag(key) {
            self.tag_control(ui, &row.field, &field);
        } else {
            // The column's title says what it is. A picker still needs the word, for its empty state.
            if !matches!(&key.shape.ty, Type::Text(rule) if rule.names.is_some()) {
                field.label.clear();
            }
            if field.is_switch() {
                ui.add_space(theme::GAP);
            }
            self.control(ui, &field, ui.max_rect().width());
        }
        self.wants_focus = false;
        if had_focus && ui.input(|input| input.key_pressed(KeyPress::Enter)) {
            let next = list.address.child(row.index + 1);
            // Past the last row, the box for a new one takes it.
            self.cx.reveal(if list.node.nth(row.index + 1).has(key.name) { next.child(key.name) } else { next });
        }
    }

    /// Returns the area that it takes.
    pub(super) fn under_row(&mut self, ui: &mut Ui, row: &Row<'a>, table: &Table, columns: &Columns) -> Rect {
        let margin = Margin { left: (GRIP + theme::GAP) as i8 + 3, right: 0, top: 4, bottom: 6 };
        let builder = UiBuilder::new().scope_id(self.id_of(&row.field).with("under"));
        let drawn = ui.scope_builder(builder, |ui| {
            ui.spacing_mut().item_spacing = ui.global_style().spacing.item_spacing;
            Frame::new().inner_margin(margin).show(ui, |ui| {
                self.problems(ui, &row.problems);
                if row.is_open {
                    self.rarer_keys(ui, &row.field, columns);
                    if let Some(more) = table.under_row {
                        more(self, ui, &row.field);
                    }
                }
            });
        });
        let area = drawn.response.rect;
        if row.is_open {
            let guide = area.y_range().shrink(4.0);
            ui.painter().vline(area.left() + GRIP / 2.0 + 1.0, guide, egui::Stroke::new(1.0, tokens(ui).line));
        }
        area
    }

    fn rarer_keys(&mut self, ui: &mut Ui, row: &Field<'a>, columns: &Columns) {
        let Some(object) = row.shape.object(row.node).filter(|_| row.node.is_object()) else {
            return self.field(ui, row);
        };
        let has_cell = |key: &Key| columns.has(key.name) && cell_field(row, key.name).is_some();
        let gets_row = |field: &Field<'_>, key: &Key| key.everyday && field.is_scalar();
        for key in object.keys.iter().filter(|key| !has_cell(key)) {
            let field = row.child(key);
            if gets_row(&field, key) || self.is_shown(&field, key) {
                self.key(ui, row, field);
            }
        }
        self.unknown_keys(ui, row, object);
        let mut absent = self.absent_keys(row, Keys::ALL);
        absent.retain(|field| field.key.is_some_and(|key| !has_cell(key) && !gets_row(field, key)));
        self.offer(ui, &absent, |key| key.everyday);
    }
}
