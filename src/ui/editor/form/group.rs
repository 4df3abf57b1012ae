//! A heading that folds, with rows under it.

use egui::{
    Align, Align2, Layout, Rect, Response, Role, Sense, Stroke, StrokeKind, TextStyle, TextWrapMode, Ui, UiBuilder,
    WidgetInfo, WidgetText, vec2,
};

use super::{Field, Form, TOOLS, row::help, summary::summary};
use crate::{
    shape::Tally,
    ui::kit::{
        theme::{self, GAP, INDENT, RADIUS, ROW, tokens},
        widgets::{Icon, paint_badge},
    },
};

/// The room that an open heading keeps for its add button.
const ADDER: f32 = 124.0;

impl<'a> Form<'_, 'a> {
    pub fn group(&mut self, ui: &mut Ui, field: &Field<'a>, body: impl FnOnce(&mut Self, &mut Ui)) {
        self.group_with(ui, field, true, |_, _| {}, body);
    }

    /// A group with an add button in its heading. Returns the heading, which can be dragged.
    pub fn group_with(
        &mut self,
        ui: &mut Ui,
        field: &Field<'a>,
        starts_open: bool,
        adder: impl FnOnce(&mut Self, &mut Ui),
        body: impl FnOnce(&mut Self, &mut Ui),
    ) -> Response {
        let id = self.id_of(field).with("group");
        let mut is_open =
            ui.data_mut(|data| *data.get_temp_mut_or(id, starts_open)) || self.holds_reveal(&field.address);
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW));
        let heading = ui.interact(rect.with_max_x(rect.right() - TOOLS), id, Sense::click_and_drag());
        is_open ^= heading.clicked();
        ui.data_mut(|data| data.insert_temp(id, is_open));
        heading.widget_info(|| WidgetInfo::selected(Role::DisclosureTriangle, true, is_open, &field.name));
        let label_end = self.paint_heading(ui, field, &heading, is_open);
        if is_open {
            let room = heading.rect.with_min_x(label_end.max(self.split));
            let builder = UiBuilder::new().id_salt(id).max_rect(room).layout(Layout::left_to_right(Align::Center));
            let ui = &mut ui.new_child(builder);
            self.rival_picker(ui, field);
            self.way_picker(ui, field);
            adder(self, ui);
        }
        self.tools(ui, field, rect);
        let is_target = self.cx.navigation.reveal.as_ref() == Some(&field.address);
        if is_open {
            let inner = ui.indent(id, |ui| {
                self.problems(ui, self.cx.report.at(&field.address));
                body(self, ui);
            });
            let guide = inner.response.rect;
            ui.painter().vline(guide.left() - INDENT + 6.0, guide.y_range(), Stroke::new(1.0, tokens(ui).line));
            if self.take_reveal(&field.address) {
                let height = if is_target { guide.height().min(260.0) } else { 0.0 };
                ui.scroll_to_rect(Rect::from_min_size(rect.min, vec2(1.0, 2.0 * ROW + height)), None);
                heading.request_focus();
            }
        }
        heading.on_hover_ui(|ui| help(ui, field))
    }

    /// Returns where the label ends.
    fn paint_heading(&self, ui: &Ui, field: &Field<'a>, heading: &Response, is_open: bool) -> f32 {
        let (rect, tokens, painter) = (heading.rect, tokens(ui), ui.painter());
        if heading.hovered() || heading.has_focus() {
            let outline = if heading.has_focus() { ui.visuals().selection.stroke } else { Stroke::NONE };
            painter.rect(rect.with_min_x(rect.left() - 3.0), RADIUS, tokens.panel, outline, StrokeKind::Inside);
        }
        let chevron = if is_open { Icon::ChevronDown } else { Icon::ChevronRight };
        painter.text(rect.left_center(), Align2::LEFT_CENTER, chevron.unicode(), theme::icon_font(12.0), tokens.weak);
        let tally = if is_open { Tally::default() } else { Tally::of(self.cx.report.under(&field.address)) };
        let right = rect.right()
            - if is_open { ADDER } else { GAP }
            - paint_badge(ui, rect.right_center() - vec2(4.0, 0.0), tally);
        let write = |text: WidgetText, left: f32, colour| {
            let galley = text.into_galley(ui, Some(TextWrapMode::Truncate), right - left, TextStyle::Body);
            let size = galley.size();
            painter.galley(egui::pos2(left, rect.center().y - size.y / 2.0), galley, colour);
            left + size.x
        };
        let end = write(theme::bold(&field.label).into(), rect.left() + INDENT + 2.0, tokens.strong);
        let left = (end + GAP).max(self.split + GAP);
        if !is_open && right - left > 30.0 && ui.is_rect_visible(rect) {
            // The heading may be the summary's own first part.
            let summary = summary(self.cx, field.shape, field.node);
            let repeats = summary
                .split_at_checked(field.label.len())
                .filter(|(first, _)| first.eq_ignore_ascii_case(&field.label));
            write(repeats.and_then(|(_, rest)| rest.strip_prefix(", ")).unwrap_or(&summary).into(), left, tokens.weak);
        }
        end + GAP
    }
}
