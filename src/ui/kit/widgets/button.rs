//! Buttons. A plain `ui.button` is the filled, secondary one.

use egui::{
    Align2, Button, Response, RichText, Role, Sense, StrokeKind, TextStyle, TextWrapMode, Ui, WidgetInfo, WidgetText,
    vec2,
};

use super::Icon;
use crate::ui::kit::theme::{self, GAP, RADIUS, ROW, tokens};

pub fn icon(icon: Icon) -> RichText {
    RichText::new(icon.unicode()).font(theme::icon_font(14.0))
}

/// An icon alone. `name` is its tooltip and what a screen reader says.
pub fn icon_button(ui: &mut Ui, symbol: Icon, name: &str) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ROW - 2.0, ROW), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), name));
    let lit = response.hovered() || response.has_focus();
    if lit {
        let visuals = ui.style().interact(&response);
        ui.painter().rect(rect, RADIUS, visuals.weak_bg_fill, visuals.bg_stroke, StrokeKind::Inside);
    }
    let colour = if lit { tokens(ui).strong } else { tokens(ui).weak };
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, symbol.unicode(), theme::icon_font(14.0), colour);
    response.on_hover_text(name)
}

/// An icon and dim text, with no fill until it is pointed at.
pub fn quiet_button(ui: &mut Ui, symbol: Icon, text: &str) -> Response {
    let weak = tokens(ui).weak;
    let button = Button::new((icon(symbol).color(weak), RichText::new(text).color(weak)));
    ui.add(button.frame_when_inactive(false).gap(4.0).wrap_mode(TextWrapMode::Extend)).accessible_name(text)
}

pub fn icon_text_button(ui: &mut Ui, symbol: Icon, text: &str) -> Response {
    ui.add(Button::new((icon(symbol), text)).wrap_mode(TextWrapMode::Extend)).accessible_name(text)
}

/// At most one in view.
pub fn primary_button(ui: &mut Ui, text: &str) -> Response {
    let label = RichText::new(text).font(theme::bold_font(theme::TEXT)).color(tokens(ui).on_accent);
    ui.add(Button::new(label).fill(tokens(ui).accent).min_size(vec2(72.0, ROW)))
}

/// Copies text, and shows a tick for a moment.
pub fn copy_button(ui: &mut Ui, name: &str, text: impl FnOnce() -> String) {
    let (id, now) = (ui.make_persistent_id(name), ui.input(|input| input.time));
    let is_fresh = ui.data(|data| data.get_temp::<f64>(id)).is_some_and(|at| now - at < 1.0);
    if icon_button(ui, if is_fresh { Icon::Check } else { Icon::Copy }, name).clicked() {
        ui.copy_text(text());
        ui.data_mut(|data| data.insert_temp(id, now));
        ui.request_repaint_after_secs(1.1);
    }
}

/// The closed face of a picker: a value, a dim detail and a chevron. It is as wide as its text, within the limits.
pub fn dropdown(ui: &mut Ui, name: &str, value: impl Into<WidgetText>, detail: &str, min_width: f32) -> Response {
    let (value, limit) = (value.into(), ui.available_width().max(48.0));
    let spoken = value.text().to_owned();
    let value = value.into_galley(ui, Some(TextWrapMode::Truncate), limit - 32.0, TextStyle::Body);
    let detail = WidgetText::from(detail).into_galley(ui, Some(TextWrapMode::Extend), limit, TextStyle::Small);
    let detail = Some(detail).filter(|detail| !detail.is_empty() && value.size().x + detail.size().x + 40.0 <= limit);
    let width = value.size().x + detail.as_ref().map_or(0.0, |detail| detail.size().x + GAP) + 32.0;
    let (rect, response) = ui.allocate_exact_size(vec2(width.max(min_width).min(limit), ROW), Sense::click());
    response.widget_info(|| WidgetInfo {
        current_text_value: Some(spoken.clone()),
        ..WidgetInfo::labeled(Role::ComboBox, ui.is_enabled(), name)
    });
    let (visuals, weak, painter) = (ui.style().interact(&response), tokens(ui).weak, ui.painter());
    painter.rect(rect, RADIUS, visuals.weak_bg_fill, visuals.bg_stroke, StrokeKind::Inside);
    let after_value = rect.left_center() + vec2(2.0 * GAP + value.size().x, 0.0);
    painter.galley(rect.left_center() + vec2(GAP, -value.size().y / 2.0), value, visuals.text_color());
    if let Some(detail) = detail {
        painter.galley(after_value - vec2(0.0, detail.size().y / 2.0), detail, weak);
    }
    let chevron = rect.right_center() - vec2(12.0, 0.0);
    painter.text(chevron, Align2::CENTER_CENTER, Icon::ChevronDown.unicode(), theme::icon_font(12.0), weak);
    response
}

/// A few alternatives side by side. Returns whether the value changed.
pub fn segmented<T: PartialEq + Copy>(ui: &mut Ui, value: &mut T, options: &[(T, &str)]) -> bool {
    let before = *value;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let reversed = ui.layout().prefer_right_to_left();
        for index in 0..options.len() {
            let (option, label) = options[if reversed { options.len() - 1 - index } else { index }];
            ui.selectable_value(value, option, label);
        }
    });
    *value != before
}
