//! Says which parts of a ruleset the verdict leaves out.

use egui::Ui;

use super::engine::verdict;
use crate::{
    ruleset::check::unjudged::unjudged_sentence,
    ui::{
        editor::cx::Cx,
        kit::{
            background::Background,
            widgets::{failure, hint},
        },
    },
};

#[derive(Default)]
struct Unjudged(Background<u64, Option<String>>);

/// Draws nothing when every part is judged. The Engine's own verdict leaves nothing out, and takes the place of this.
pub fn show(ui: &mut Ui, cx: &mut Cx<'_>) {
    if verdict::show_summary(ui, cx) {
        return;
    }
    let document = cx.document;
    let sentence = cx.memory.get::<Unjudged>().0.get(ui.ctx(), cx.revision, || {
        let document = document.clone();
        move || unjudged_sentence(&document)
    });
    match sentence {
        Ok(Some(Some(sentence))) => {
            hint(ui, sentence);
        }
        Ok(_) => {}
        Err(why) => failure(ui, why),
    }
}
