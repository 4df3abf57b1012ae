//! The one list row: tabs, things, problems and the lines of a picker.

use egui::{
    Align2, Color32, Id, Response, Role, Sense, StrokeKind, TextStyle, TextWrapMode, Ui, WidgetInfo, WidgetText, vec2,
};

use super::{Icon, badge};
use crate::{
    shape::Tally,
    ui::kit::theme::{self, GAP, RADIUS, ROW, tokens},
};

#[must_use]
pub struct Row<'a> {
    label: WidgetText,
    /// Dim text at the right, dropped when there is no room.
    pub detail: &'a str,
    pub icon: Option<(Icon, Option<Color32>)>,
    pub tally: Tally,
    pub selected: bool,
    pub indent: f32,
    /// Room kept free at the right for the caller's own buttons.
    pub reserve: f32,
    pub role: Role,
    pub sense: Sense,
    pub id: Option<Id>,
}

impl<'a> Row<'a> {
    pub fn new(label: impl Into<WidgetText>) -> Self {
        let (label, tally, role, sense) = (label.into(), Tally::default(), Role::ListBoxOption, Sense::click());
        Self { label, detail: "", icon: None, tally, selected: false, indent: 0.0, reserve: 0.0, role, sense, id: None }
    }

    pub fn detail(self, detail: &'a str) -> Self {
        Self { detail, ..self }
    }

    pub fn icon(self, icon: Icon) -> Self {
        Self { icon: Some((icon, None)), ..self }
    }

    pub fn tally(self, tally: Tally) -> Self {
        Self { tally, ..self }
    }

    pub fn selected(self, selected: bool) -> Self {
        Self { selected, ..self }
    }

    /// The row is as wide as the room it has, and [`ROW`] high.
    pub fn show(self, ui: &mut Ui) -> Response {
        let (auto_id, rect) = ui.allocate_space(vec2(ui.available_width(), ROW));
        let response = ui.interact(rect, self.id.unwrap_or(auto_id), self.sense);
        response.widget_info(|| WidgetInfo {
            current_text_value: badge::spoken(self.tally),
            ..WidgetInfo::selected(self.role, ui.is_enabled(), self.selected, self.label.text())
        });
        if !ui.is_rect_visible(rect) {
            return response;
        }
        let (tokens, painter) = (tokens(ui), ui.painter());
        if self.selected || response.hovered() {
            painter.rect_filled(rect, RADIUS, if self.selected { tokens.selected } else { tokens.field });
        }
        if response.has_focus() {
            painter.rect_stroke(rect, RADIUS, ui.visuals().selection.stroke, StrokeKind::Inside);
        }
        let colour = if self.selected { tokens.strong } else { tokens.text };
        let mut left = rect.left_center() + vec2(GAP + self.indent, 0.0);
        let mut right = rect.right_center() - vec2(GAP + self.reserve, 0.0);
        let is_narrow = rect.width() < 2.0 * ROW;
        if let Some((icon, tint)) = self.icon {
            let alarm = badge::worst(self.tally).filter(|_| is_narrow).map(|(severity, _)| tokens.severity(severity));
            let tint = alarm.or(tint).unwrap_or(if self.selected { colour } else { tokens.weak });
            painter.text(left, Align2::LEFT_CENTER, icon.unicode(), theme::icon_font(14.0), tint);
            left.x += 14.0 + GAP;
        }
        if is_narrow {
            return response.on_hover_text(self.label);
        }
        let badge_width = badge::paint_badge(ui, right, self.tally);
        right.x -= if badge_width > 0.0 { badge_width + GAP } else { 0.0 };
        let label = self.label.clone().into_galley(ui, Some(TextWrapMode::Truncate), right.x - left.x, TextStyle::Body);
        let (room, is_cut) = (right.x - left.x - label.size().x - 2.0 * GAP, label.elided);
        painter.galley(left - vec2(0.0, label.size().y / 2.0), label, colour);
        if !self.detail.is_empty() && room > 0.0 {
            let detail =
                WidgetText::from(self.detail).into_galley(ui, Some(TextWrapMode::Truncate), room, TextStyle::Small);
            if !detail.elided || room > 120.0 {
                painter.galley(right - vec2(detail.size().x, detail.size().y / 2.0), detail, tokens.weak);
            }
        }
        if is_cut { response.on_hover_text(self.label.text()) } else { response }
    }
}
