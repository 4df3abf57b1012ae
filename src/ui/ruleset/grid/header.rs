//! The grid's titles, which sort and resize, and the filter under each.

use egui::{
    Align2, CursorIcon, Frame, Id, Margin, Rect, RichText, Role, Sense, Stroke, Ui, UiBuilder, WidgetInfo, vec2,
};

use super::{
    Grid, Selection, Spot,
    table::{Geometry, HEADER, PAD},
};
use crate::{
    spreadsheet::Filter,
    ui::kit::{
        theme::{self, RADIUS, ROW, SMALL, tokens},
        widgets::{Icon, paint_text},
    },
};

impl Grid<'_, '_> {
    pub(super) fn header(&mut self, ui: &mut Ui, at: &Geometry) {
        let area = at.view.with_max_y(at.view.top() + HEADER);
        ui.painter().rect_filled(area, 0, tokens(ui).panel);
        ui.painter().hline(area.x_range(), area.bottom() - 0.5, Stroke::new(1.0, tokens(ui).hover));
        for shown in at.columns_in_view() {
            ui.set_clip_rect(at.clip(shown, area));
            let title = Rect::from_x_y_ranges(at.span(shown), area.top()..=area.top() + ROW);
            self.title(ui, title, shown);
            self.filter(ui, title.translate(vec2(0.0, ROW)).shrink2(vec2(2.0, 1.0)), shown);
            self.edge(ui, title, shown);
        }
    }

    fn title(&mut self, ui: &Ui, rect: Rect, shown: usize) {
        let columns = self.columns.clone();
        let (column, tokens) = (&columns[self.shown[shown]], tokens(ui));
        let response = ui.interact(rect, Id::unique(("grid title", &column.key)), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::ColumnHeader, true, &column.title));
        if response.hovered() || response.has_focus() {
            ui.painter().rect_filled(rect, 0, tokens.hover);
        }
        let descends = self.state.view.query.sort.as_ref().filter(|(key, _)| *key == column.key).map(|sort| sort.1);
        let mut room = rect.shrink2(vec2(PAD, 0.0));
        if let Some(descends) = descends {
            let arrow = if descends { Icon::ArrowDown } else { Icon::ArrowUp }.unicode();
            ui.painter().text(room.right_center(), Align2::RIGHT_CENTER, arrow, theme::icon_font(12.0), tokens.accent);
            room.max.x -= 14.0;
        }
        let title = RichText::new(&column.title).font(theme::bold_font(SMALL));
        let align = if column.is_numeric() { Align2::RIGHT_CENTER } else { Align2::LEFT_CENTER };
        paint_text(ui, title, room, align, tokens.text);
        if response.clicked() {
            self.state.view.query.sort = (descends != Some(true)).then(|| (column.key.clone(), descends.is_some()));
        }
        response.context_menu(|ui| {
            if ui.button("Select the column").clicked() {
                let corner = Spot { column: shown, ..self.last() };
                self.state.selection = Selection { corner, ..Selection::at(Spot { row: 0, column: shown }) };
            }
            if shown > 0 && ui.button("Hide the column").clicked() {
                self.choose(&column.key, false);
            }
        });
        response.on_hover_ui(|ui| drop(ui.label(format!("{}\n{}", column.title, column.help))));
    }

    fn filter(&mut self, ui: &mut Ui, rect: Rect, shown: usize) {
        let (key, name) = (self.column(shown).key.clone(), format!("Filter {}", self.column(shown).title));
        let filters = &mut self.state.view.query.filters;
        let mut text = filters.remove(&key).unwrap_or_default();
        let fill = if text.is_empty() { tokens(ui).page } else { tokens(ui).selected };
        let frame = Frame::new().fill(fill).corner_radius(RADIUS).inner_margin(Margin::symmetric(4, 3));
        let edit = egui::TextEdit::singleline(&mut text).id(Id::unique(&name)).frame(frame).desired_width(rect.width());
        let prompt = if shown == 0 { "Filter" } else { "" };
        let response = ui.new_child(UiBuilder::new().max_rect(rect)).add(edit.hint_text(prompt));
        if response.accessible_name(&name).on_hover_text(Filter::HELP).changed() {
            ui.request_repaint();
        }
        filters.extend((!text.is_empty()).then_some((key, text)));
    }

    /// The handle that resizes a column. A double click gives back its usual width.
    fn edge(&mut self, ui: &Ui, title: Rect, shown: usize) {
        let (key, name) = (self.column(shown).key.clone(), format!("Width of {}", self.column(shown).title));
        let response =
            ui.interact(title.with_min_x(title.right() - PAD), Id::unique(&name), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Splitter, true, &name));
        let colour = if response.hovered() || response.dragged() { tokens(ui).accent } else { tokens(ui).hover };
        ui.painter().vline(title.right() - 0.5, title.y_range().shrink(4.0), Stroke::new(1.0, colour));
        if response.double_clicked() {
            self.state.view.widths.remove(&key);
        } else if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.dragged()) {
            self.state.view.widths.insert(key, (pointer.x - title.left()).clamp(40.0, 640.0));
        }
        response.on_hover_and_drag_cursor(CursorIcon::ResizeColumn);
    }

    /// Shows or hides a column from the next frame on. A hidden column filters nothing.
    pub(super) fn choose(&mut self, key: &str, is_shown: bool) {
        self.state.view.chosen.insert(key.to_owned(), is_shown);
        if !is_shown {
            self.state.view.query.filters.remove(key);
        }
    }
}
