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
    /// How many characters the label shares with the start of another's. A long one is cut so that the next ones show.
    pub shared_start: usize,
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
            shared_start: 0,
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
        if self.selected || (response.hovered() && self.role != Role::Heading) {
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
        if is_cut {
            let lay_out = |text: &str, mode| WidgetText::from(text).into_galley(ui, Some(mode), width, TextStyle::Body);
            let fits = |text: &str| lay_out(text, TextWrapMode::Extend).size().x <= width;
            if let Some(text) = without_middle(self.label.text(), self.shared_start, fits) {
                label = lay_out(&text, TextWrapMode::Truncate);
            }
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

/// The start of a text, an ellipsis, and all from the word in which it differs from another.
/// None when cutting off its end leaves that difference in sight.
fn without_middle(text: &str, shared_start: usize, fits: impl Fn(&str) -> bool) -> Option<String> {
    const LEAST_START: usize = 4;
    const LONGEST_WORD: usize = 12;
    let letters: Vec<char> = text.chars().collect();
    let part = |range: std::ops::Range<usize>| String::from_iter(&letters[range]);
    let differs = shared_start.min(letters.len().saturating_sub(1));
    if differs <= LEAST_START || fits(&format!("{}…", part(0..letters.len().min(differs + 3)))) {
        return None;
    }
    let starts_word = |at: &usize| letters[at - 1] == ' ' || matches!(letters[*at], '(' | '（');
    let word =
        (differs.saturating_sub(LONGEST_WORD).max(LEAST_START + 1)..=differs).rfind(starts_word).unwrap_or(differs);
    let keeping = |start: usize| format!("{}…{}", part(0..start).trim_end(), part(word..letters.len()));
    let starts: Vec<usize> = (LEAST_START..word).collect();
    Some(keeping(LEAST_START + starts.partition_point(|start| fits(&keeping(*start))).saturating_sub(1)))
}

#[cfg(test)]
mod tests {
    use super::without_middle;

    #[test]
    fn long_names_that_start_alike_stay_apart() {
        let cut = |text, shared, most| without_middle(text, shared, |text| text.chars().count() <= most);
        assert_eq!(cut("Pocket treasure (challenge 5 to 10)", 27, 21).unwrap(), "Pocket treas…5 to 10)");
        assert_eq!(cut("Pocket treasure (challenge 11 to 16)", 28, 21).unwrap(), "Pocket trea…11 to 16)");
        assert_eq!(cut("雾岭镖局特制金疮药（上品）", 10, 9).unwrap(), "雾岭镖局…（上品）");
        assert_eq!(cut("Belt of Fire Giant Strength", 9, 18), None);
        assert_eq!(cut("Twins alike", 11, 0).unwrap(), "Twin…alike");
    }
}
