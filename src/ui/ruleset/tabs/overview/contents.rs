//! A tile for each sort of thing that the ruleset holds, which leads to it.

use egui::{Align2, CursorIcon, RichText, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};

use crate::{
    ruleset::preview::overview::{Count, contents},
    text::words::{counted, plural},
    ui::{
        editor::cx::Cx,
        kit::{
            theme::{self, GAP, HEADING, tokens},
            widgets::paint_text,
        },
        ruleset::context::ITEMS_TAB,
    },
};

const LEAST_WIDTH: f32 = 80.0;
const HEIGHT: f32 = 52.0;

pub fn show(ui: &mut Ui, cx: &mut Cx<'_>) {
    let (counts, room) = (contents(cx.ruleset()), ui.available_width());
    let most_across = (((room + GAP) / (LEAST_WIDTH + GAP)) as usize).max(1);
    let across = counts.len().div_ceil(counts.len().div_ceil(most_across));
    let width = (room + GAP) / across as f32 - GAP;
    for row in counts.chunks(across) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = GAP;
            for count in row {
                if !tile(ui, count, width) {
                    continue;
                }
                match &count.address {
                    Some(address) => cx.go(address.clone()),
                    None => cx.open_tab_with_id(ITEMS_TAB),
                }
            }
        });
    }
}

/// Returns whether it was clicked.
fn tile(ui: &mut Ui, &Count { noun, count, .. }: &Count, width: f32) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(width, HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Link, true, counted(count, noun)));
    let tokens = tokens(ui);
    let fill = if response.hovered() { tokens.field } else { tokens.raised };
    let outline = if response.has_focus() { ui.visuals().selection.stroke } else { Stroke::new(1.0, tokens.line) };
    ui.painter().rect(rect, 6, fill, outline, StrokeKind::Inside);
    let room = rect.shrink2(vec2(GAP + 2.0, GAP - 1.0));
    let number = RichText::new(count.to_string()).font(theme::bold_font(HEADING));
    paint_text(ui, number, room, Align2::LEFT_TOP, if count == 0 { tokens.weak } else { tokens.strong });
    let noun = if count == 1 { noun.to_owned() } else { plural(noun) };
    paint_text(ui, RichText::new(noun).small(), room, Align2::LEFT_BOTTOM, tokens.weak);
    response.on_hover_cursor(CursorIcon::PointingHand).clicked()
}
