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
    /// A dot of colour in the indent.
    pub dot: Option<Color32>,
    /// The detail is never dropped, and the label gives way to it.
    pub keeps_detail: bool,
    /// A long label loses its middle and not its end, where names that start alike differ.
    pub keeps_end: bool,
    pub is_dim: bool,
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
        Self {
            label: label.into(),
            detail: "",
            icon: None,
            dot: None,
            keeps_detail: false,
            keeps_end: false,
            is_dim: false,
            tally: Tally::default(),
            selected: false,
            indent: 0.0,
            reserve: 0.0,
            role: Role::ListBoxOption,
            sense: Sense::click(),
            id: None,
        }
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
        let fade = |colour: Color32| if self.is_dim { colour.gamma_multiply(0.45) } else { colour };
        let colour = fade(if self.selected { tokens.strong } else { tokens.text });
        let mut left = rect.left_center() + vec2(GAP + self.indent, 0.0);
        let mut right = rect.right_center() - vec2(GAP + self.reserve, 0.0);
        if let Some(dot) = self.dot {
            painter.circle_filled(left - vec2(GAP + 2.0, 0.0), 3.5, fade(dot));
        }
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
        let small =
            |room| WidgetText::from(self.detail).into_galley(ui, Some(TextWrapMode::Truncate), room, TextStyle::Small);
        let kept = (self.keeps_detail && !self.detail.is_empty()).then(|| small((right.x - left.x) * 0.45));
        let width = right.x - left.x - kept.as_ref().map_or(0.0, |detail| detail.size().x + GAP);
        let mut label = self.label.clone().into_galley(ui, Some(TextWrapMode::Truncate), width, TextStyle::Body);
        let is_cut = label.elided;
        if is_cut && self.keeps_end {
            let lay_out =
                |text: &str| WidgetText::from(text).into_galley(ui, Some(TextWrapMode::Extend), width, TextStyle::Body);
            label = lay_out(&without_middle(self.label.text(), |text| lay_out(text).size().x <= width));
        }
        let room = right.x - left.x - label.size().x - 2.0 * GAP;
        painter.galley(left - vec2(0.0, label.size().y / 2.0), label, colour);
        let fitting = || {
            (!self.detail.is_empty() && room > 0.0).then(|| small(room)).filter(|detail| !detail.elided || room > 120.0)
        };
        if let Some(detail) = kept.or_else(fitting) {
            painter.galley(right - vec2(detail.size().x, detail.size().y / 2.0), detail, fade(tokens.weak));
        }
        if is_cut { response.on_hover_text(self.label.text()) } else { response }
    }
}

/// As much of both ends of a text as `fits`, around an ellipsis. The end starts at a word where one is near.
fn without_middle(text: &str, fits: impl Fn(&str) -> bool) -> String {
    const LONGEST: usize = 120;
    let letters: Vec<char> = text.chars().collect();
    let keeping = |count: usize| {
        let half = letters.len() - count.div_ceil(2);
        let starts_word = |at: &usize| letters[at - 1] == ' ' || matches!(letters[*at], '(' | '（');
        let near = (half.saturating_sub(count / 6).max(1)..(half + count / 6).min(letters.len())).filter(starts_word);
        let tail = near.min_by_key(|at| at.abs_diff(half)).unwrap_or(half);
        let head: String = letters[..count.saturating_sub(letters.len() - tail)].iter().collect();
        format!("{}…{}", head.trim_end(), String::from_iter(&letters[tail..]))
    };
    let counts: Vec<usize> = (0..letters.len().min(LONGEST)).collect();
    keeping(counts.partition_point(|count| fits(&keeping(*count))).saturating_sub(1))
}

#[cfg(test)]
mod tests {
    use super::without_middle;

    #[test]
    fn long_names_that_start_alike_stay_apart() {
        let cut = |text| without_middle(text, |text| text.chars().count() <= 21);
        assert_eq!(cut("Pocket treasure (challenge 5 to 10)"), "Pocket treas…5 to 10)");
        assert_eq!(cut("Pocket treasure (challenge 11 to 16)"), "Pocket trea…11 to 16)");
        assert_eq!(without_middle("雾岭镖局特制金疮药（上品）", |text| text.chars().count() <= 9), "雾岭镖局…（上品）");
        assert_eq!(without_middle("Anything", |_| false), "…");
    }
}
