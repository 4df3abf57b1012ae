//! Says which parts of a ruleset the verdict leaves out.

use egui::Ui;

use super::engine::verdict;
use crate::{
    ruleset::check::unjudged::unjudged_sentence,
    ui::{editor::cx::Cx, kit::widgets::hint},
};

/// Draws nothing when every part is judged. The Engine's own verdict leaves nothing out, and takes the place of this.
pub fn show(ui: &mut Ui, cx: &mut Cx<'_>) {
    if !verdict::show_summary(ui, cx)
        && let Some(sentence) = unjudged_sentence(cx.report)
    {
        hint(ui, sentence);
    }
}
