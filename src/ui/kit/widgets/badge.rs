//! Severity, always as an icon and a colour together.

use egui::{Align2, FontId, Pos2, RichText, Ui, vec2};

use super::{Icon, icon};
use crate::{
    shape::{Severity, Tally},
    text::words::counted,
    ui::kit::theme::{self, SMALL, tokens},
};

pub fn severity_symbol(severity: Severity) -> Icon {
    match severity {
        Severity::Error => Icon::CircleX,
        Severity::Warning => Icon::TriangleAlert,
        Severity::Note => Icon::Info,
    }
}

pub fn severity_icon(ui: &Ui, severity: Severity) -> RichText {
    icon(severity_symbol(severity)).color(tokens(ui).severity(severity))
}

/// What a badge shows: the errors, or else the warnings. Notes get no badge.
pub fn worst(tally: Tally) -> Option<(Severity, usize)> {
    [(Severity::Error, tally.errors), (Severity::Warning, tally.warnings)].into_iter().find(|(_, count)| *count > 0)
}

pub(super) fn spoken(tally: Tally) -> Option<String> {
    worst(tally).map(|(severity, count)| counted(count, &severity.to_string()))
}

/// Paints a badge that ends at `right`, and returns its width.
pub fn paint_badge(ui: &Ui, right: Pos2, tally: Tally) -> f32 {
    let Some((severity, count)) = worst(tally) else { return 0.0 };
    let (colour, painter) = (tokens(ui).severity(severity), ui.painter());
    let number = painter.text(right, Align2::RIGHT_CENTER, count, FontId::proportional(SMALL), colour);
    let at = right - vec2(number.width() + 3.0, 0.0);
    right.x
        - painter
            .text(at, Align2::RIGHT_CENTER, severity_symbol(severity).unicode(), theme::icon_font(12.0), colour)
            .left()
}
