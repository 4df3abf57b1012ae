//! Drawing the cells in view, and what the pointer does to them. The names and the header stay put while it scrolls.

use std::ops::Range;

use egui::{
    Align2, FontId, Id, Pos2, Rect, Response, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui, UiBuilder, Vec2,
    WidgetInfo, vec2,
};

use super::{Grid, Selection, Spot, address_of, editor};
use crate::{
    document::Address,
    ruleset::model::Item,
    shape::Tally,
    spreadsheet::Columns,
    ui::kit::{
        theme::{ROW, SMALL, tokens},
        widgets::{Icon, hint, paint_badge, paint_text, quiet_button, worst},
    },
};

/// The width of the row numbers.
pub const GUTTER: f32 = 44.0;
/// A row of titles and a row of filters.
pub const HEADER: f32 = 2.0 * ROW + 4.0;
pub const PAD: f32 = 6.0;

/// Where things are on the screen.
pub struct Geometry {
    /// All that is in view.
    pub view: Rect,
    offset: Vec2,
    /// Where each column starts in the unscrolled table, and last where the table ends.
    edges: Vec<f32>,
}

impl Geometry {
    pub fn span(&self, column: usize) -> egui::Rangef {
        let left = self.view.left() - if column == 0 { 0.0 } else { self.offset.x };
        (left + self.edges[column]..=left + self.edges[column + 1]).into()
    }

    fn cell(&self, spot: Spot) -> Rect {
        let top = self.body().top() + spot.row as f32 * ROW - self.offset.y;
        Rect::from_x_y_ranges(self.span(spot.column), top..=top + ROW)
    }

    fn body(&self) -> Rect {
        self.view.with_min_y(self.view.top() + HEADER)
    }

    /// The part of an area in which a column can be seen.
    pub fn clip(&self, column: usize, area: Rect) -> Rect {
        if column == 0 { area } else { area.with_min_x(self.span(0).max) }
    }

    pub fn columns_in_view(&self) -> impl Iterator<Item = usize> {
        let room = self.clip(1, self.view).x_range();
        (0..self.edges.len() - 1).filter(move |column| *column == 0 || self.span(*column).intersects(room))
    }

    fn rows_in_view(&self, count: usize) -> Range<usize> {
        let row_at = |y: f32| ((y / ROW) as usize).min(count);
        row_at(self.offset.y)..row_at(self.offset.y + self.body().height() + ROW)
    }

    fn spot_at(&self, at: Pos2, last: Spot) -> Spot {
        let row = ((at.y - self.body().top() + self.offset.y) / ROW) as usize;
        let column = (0..=last.column).find(|column| at.x < self.span(*column).max).unwrap_or(last.column);
        Spot { row: row.min(last.row), column }
    }

    /// The least scrolling that shows a cell.
    fn offset_showing(&self, spot: Spot) -> Vec2 {
        let (cell, room) = (self.cell(spot), self.clip(spot.column, self.body()));
        let shift =
            |cell: egui::Rangef, room: egui::Rangef| (cell.max - room.max + 8.0).max(0.0).min(cell.min - room.min);
        let across = if spot.column == 0 { 0.0 } else { shift(cell.x_range(), room.x_range()) };
        (self.offset + vec2(across, shift(cell.y_range(), room.y_range()))).max(Vec2::ZERO)
    }
}

impl Grid<'_, '_> {
    pub(super) fn table(&mut self, ui: &mut Ui) {
        let mut edges = vec![GUTTER];
        for shown in 0..self.shown.len() {
            let usual = self.state.model.as_ref().map_or(0.0, |model| model.usual_widths[self.shown[shown]]);
            edges.push(edges[shown] + self.state.view.widths.get(&self.column(shown).key).unwrap_or(&usual));
        }
        let size = vec2(edges[self.shown.len()] + 40.0, HEADER + (self.rows().len() + 1) as f32 * ROW);
        let mut at = Geometry { view: ui.available_rect_before_wrap(), offset: self.state.offset, edges };
        let mut area = ScrollArea::both().id_salt("grid").auto_shrink(false).animated(false);
        // A scroll area knows the last frame's size, and would bounce back from an offset beyond that.
        if std::mem::replace(&mut self.state.size, size) != size {
            ui.request_repaint();
        } else if let Some(spot) = self.state.scroll_to.take().filter(|spot| spot.column < self.shown.len()) {
            area = area.scroll_offset(at.offset_showing(spot).min((size - at.view.size()).max(Vec2::ZERO)));
        }
        self.state.page = (at.body().height() / ROW - 1.0) as usize;
        area.show_viewport(ui, |ui, viewport| {
            ui.set_min_size(size);
            (at.offset, self.state.offset) = (viewport.min.to_vec2(), viewport.min.to_vec2());
            let ui = &mut ui.new_child(UiBuilder::new().max_rect(at.view));
            self.body(ui, &at);
            ui.set_clip_rect(at.view);
            self.header(ui, &at);
        });
        if self.rows().is_empty() {
            let ui = &mut ui.new_child(UiBuilder::new().max_rect(at.body().shrink(2.0 * PAD)));
            hint(ui, "No item matches");
            if quiet_button(ui, Icon::X, "Clear the search and the filters").clicked() {
                self.state.view.query.widen();
            }
        } else {
            let cursor = self.state.selection.cursor;
            self.editor(ui, at.cell(cursor), at.clip(cursor.column, at.body()));
        }
    }

    fn body(&mut self, ui: &mut Ui, at: &Geometry) {
        if self.rows().is_empty() {
            return;
        }
        let response = ui.interact(at.body(), Id::unique("grid body"), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Grid, true, "Items"));
        self.point(ui, &response, at);
        response.context_menu(|ui| self.menu(ui));
        let columns: Vec<usize> = at.columns_in_view().collect();
        for row in at.rows_in_view(self.rows().len()) {
            let Some((item, entry)) = self.item(row).zip(self.shelf.address(self.rows()[row])) else { continue };
            ui.set_clip_rect(at.body());
            self.row_start(ui, at, row, &entry);
            for column in columns.iter().copied() {
                ui.set_clip_rect(at.clip(column, at.body()));
                self.cell(ui, at.cell(Spot { row, column }), Spot { row, column }, item, &entry);
            }
        }
        let cursor = self.state.selection.cursor;
        let colour =
            if ui.memory(|memory| memory.has_focus(editor::id())) { tokens(ui).accent } else { tokens(ui).weak };
        ui.set_clip_rect(at.clip(cursor.column, at.body()));
        ui.painter().rect_stroke(at.cell(cursor), 0, Stroke::new(1.5, colour), StrokeKind::Inside);
    }

    /// A row's number, or the badge for all of its item's problems.
    fn row_start(&self, ui: &Ui, at: &Geometry, row: usize, entry: &Address) {
        let (tokens, name) = (tokens(ui), at.cell(Spot { row, column: 0 }));
        let gutter = name.with_min_x(at.view.left()).with_max_x(name.left());
        let is_selected = self.state.selection.has_row(row);
        ui.painter().rect_filled(gutter, 0, if is_selected { tokens.selected } else { tokens.panel });
        let right = gutter.right_center() - vec2(PAD, 0.0);
        if paint_badge(ui, right, Tally::of(self.cx.report.under(entry))) == 0.0 {
            ui.painter().text(right, Align2::RIGHT_CENTER, row + 1, FontId::proportional(SMALL), tokens.weak);
        }
    }

    fn cell(&self, ui: &Ui, rect: Rect, spot: Spot, item: Item<'_>, entry: &Address) {
        let (tokens, column, selection) = (tokens(ui), self.column(spot.column), &self.state.selection);
        let is_selected = selection.has_row(spot.row) && selection.columns().contains(&spot.column);
        if selection.has_row(spot.row) {
            ui.painter().rect_filled(rect, 0, tokens.selected.gamma_multiply(if is_selected { 1.0 } else { 0.3 }));
        }
        let corners = [rect.left_bottom(), rect.right_bottom(), rect.right_top()];
        ui.painter().line(corners.map(|corner| corner - vec2(0.5, 0.5)).to_vec(), Stroke::new(1.0, tokens.line));
        let problems = match column.path.is_empty() || self.cx.report.under(entry).is_empty() {
            true => &[],
            false => self.cx.report.under(&address_of(column, entry)),
        };
        let (tally, mut room) = (Tally::of(problems), rect.shrink2(vec2(PAD, 0.0)));
        if let Some((severity, _)) = worst(tally) {
            ui.painter().rect_filled(rect, 0, tokens.severity(severity).gamma_multiply(0.12));
            room.max.x -= paint_badge(ui, room.right_center(), tally) + PAD;
        }
        let text = column.cell(item).text();
        let align = if column.is_numeric() { Align2::RIGHT_CENTER } else { Align2::LEFT_CENTER };
        let colour = match self.shown[spot.column] {
            Columns::NAME => tokens.strong,
            Columns::ID | Columns::CATALOG => tokens.weak,
            _ => tokens.text,
        };
        let start = &text[..text.floor_char_boundary(400)];
        let is_cut = !text.is_empty() && paint_text(ui, start, room, align, colour);
        let response = ui.interact(rect, Id::unique(("grid", spot.row, spot.column)), Sense::hover());
        response.widget_info(|| WidgetInfo {
            current_text_value: Some(text.clone()),
            ..WidgetInfo::labeled(Role::GridCell, true, format!("{} of {}", column.title, item.label()))
        });
        if is_cut || !problems.is_empty() {
            response.on_hover_ui(|ui| {
                ui.set_max_width(360.0);
                is_cut.then(|| ui.label(start));
                for problem in problems.iter().take(5) {
                    ui.colored_label(tokens.severity(problem.severity()), &problem.message);
                }
            });
        }
    }

    fn point(&mut self, ui: &Ui, response: &Response, at: &Geometry) {
        let Some(pointer) = response.interact_pointer_pos() else { return };
        let (last, (modifiers, is_pressed, is_secondary)) = (
            self.last(),
            ui.input(|input| (input.modifiers, input.pointer.any_pressed(), input.pointer.secondary_pressed())),
        );
        let spot = at.spot_at(pointer, last);
        let origin = ui.input(|input| input.pointer.press_origin()).unwrap_or(pointer);
        let in_gutter = origin.x < at.view.left() + GUTTER;
        let corner = if in_gutter { Spot { column: last.column, ..spot } } else { spot };
        if is_pressed {
            self.leave_cell();
        }
        let selection = &mut self.state.selection;
        if is_pressed && modifiers.command {
            selection.toggle(spot);
        } else if is_pressed && modifiers.shift {
            selection.corner = corner;
        } else if is_pressed && !(is_secondary && selection.has_row(spot.row)) {
            *selection = Selection { corner, ..Selection::at(spot) };
        } else if response.dragged_by(egui::PointerButton::Primary) && !modifiers.command {
            selection.corner = corner;
            self.state.scroll_to = (!at.body().contains(pointer)).then_some(spot);
            ui.request_repaint();
        }
        match (response.double_clicked(), in_gutter) {
            (true, true) => self.open_form(),
            (true, false) => self.begin_edit(None),
            (false, _) => self.state.wants_focus = true,
        }
    }
}
