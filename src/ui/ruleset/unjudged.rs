//! Says which parts of a ruleset the verdict leaves out.

use egui::Ui;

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

/// Draws nothing when every part is judged.
pub fn show(ui: &mut Ui, cx: &mut Cx<'_>) {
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
