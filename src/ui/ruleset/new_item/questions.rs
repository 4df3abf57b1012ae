//! The boxes of a template's questions.

use egui::{Id, Label, RichText, Ui, vec2};

use crate::{
    ruleset::edit::templates::{Asked, Interview, Question, Typed},
    ui::kit::{
        theme::{GAP, ROW},
        widgets::{SuggestBox, segmented},
    },
};

pub fn box_id(question: Question) -> Id {
    Id::unique(("template question", question))
}

/// Keeps what is typed or picked. Says whether one of the text boxes has the focus.
pub fn show(ui: &mut Ui, interview: &Interview, typed: &mut Typed, wants_focus: &mut Option<Question>) -> bool {
    ui.spacing_mut().item_spacing = vec2(GAP, 2.0);
    for (index, line) in interview.own.iter().chain(&interview.common).enumerate() {
        if index == interview.own.len() {
            ui.separator();
            ui.add_space(GAP / 2.0);
        }
        ui.columns(line.len(), |columns| {
            for (ui, asked) in columns.iter_mut().zip(line) {
                ui.vertical(|ui| ask(ui, asked, typed));
            }
        });
        ui.add_space(GAP);
    }
    // A new dialog is first drawn only to be measured, and a click elsewhere takes the focus as it ends.
    if !ui.is_sizing_pass() && !ui.input(|input| input.pointer.any_down() || input.pointer.any_released()) {
        let wanted = wants_focus.take().filter(|question| interview.asked().any(|it| it.question == *question));
        // Asking for the focus again would let the next arrow key move it away.
        if let Some(id) = wanted.map(box_id).filter(|id| !ui.memory(|memory| memory.has_focus(*id))) {
            ui.memory_mut(|memory| memory.request_focus(id));
        }
    }
    if wants_focus.is_some() {
        ui.request_repaint();
    }
    interview.asked().any(|asked| ui.memory(|memory| memory.has_focus(box_id(asked.question))))
}

fn ask(ui: &mut Ui, asked: &Asked, typed: &mut Typed) {
    ui.add(Label::new(RichText::new(&asked.label).small().weak()).truncate());
    if asked.question.is_switch() {
        let options: Vec<(&str, &str)> = asked.options.iter().map(|word| (word.as_str(), word.as_str())).collect();
        let mut picked = asked.text.as_str();
        ui.horizontal(|ui| {
            ui.set_height(ROW);
            if segmented(ui, &mut picked, &options) {
                typed.insert(asked.question, picked.to_owned());
            }
        });
        return;
    }
    let suggest = SuggestBox {
        id: box_id(asked.question),
        name: &asked.label,
        hint: asked.hint,
        suffix: &asked.suffix,
        options: &asked.options,
        takes_new: asked.question.takes_new_names(),
        is_list: asked.question == Question::Tags,
        is_pick: asked.question.is_pick(),
        is_faulty: asked.fault.is_some(),
    };
    let mut text = asked.text.clone();
    if suggest.show(ui, &mut text).changed() {
        typed.insert(asked.question, text);
        ui.request_repaint();
    }
}
