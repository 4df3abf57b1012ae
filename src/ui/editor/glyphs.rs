//! Says so when the text in view has characters that no installed font can draw.

use egui::{FontId, Panel, RichText, Ui};

use super::cx::Cx;
use crate::ui::kit::{
    cached::Cached,
    theme::{self, TEXT, tokens},
    widgets::wrapped,
};

/// Enough of a thing's text to meet its script.
const SAMPLE: usize = 2000;

/// The first character that cannot be drawn, for a revision, a tab and a selection.
#[derive(Default)]
struct Missing(Cached<(u64, usize, u64), Option<char>>);

pub fn notice(ui: &mut Ui, cx: &mut Cx<'_>) {
    let key = (cx.revision, cx.navigation.current, cx.navigation.selection().handle);
    let shown = cx.selected().map_or(cx.document.main().root(), |selected| cx.document.node(&selected));
    let missing = *cx.memory.get::<Missing>().0.get(key, || {
        let start = shown.range().start;
        let text = shown.text().slice(start..shown.range().end.min(start + SAMPLE));
        let mut letters = text.chars().filter(|c| !c.is_ascii() && c.is_alphanumeric());
        ui.fonts_mut(|fonts| letters.find(|c| !fonts.has_glyph(&FontId::proportional(TEXT), *c)))
    });
    if let Some(character) = missing {
        let text = format!(
            "Some characters show as boxes, because no installed font has them (U+{:04X}). The text itself is intact. \
             Install a font for that script, such as Noto Sans CJK, and start Rulesmith again.",
            u32::from(character)
        );
        let bar = Panel::bottom("glyphs").resizable(false).frame(theme::panel(tokens(ui).raised, theme::PADDING, 6));
        bar.show(ui, |ui| wrapped(ui, RichText::new(text).small().color(tokens(ui).warning)));
    }
}
