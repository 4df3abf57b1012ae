//! Starting a ruleset from one of the starters.

use egui::{Context, Id, Key};

use super::app::{App, Overlay};
use crate::{
    ruleset::{MARINARA, examples::STARTERS},
    ui::kit::{
        modal::{Flow, buttons, modal},
        theme::GAP,
        widgets::{hint, text_box},
    },
    workspace::Workspace,
};

#[derive(Default)]
pub struct NewRuleset {
    name: String,
    starter: usize,
}

impl Overlay for NewRuleset {
    fn show(&mut self, ctx: &Context, app: &mut App) -> Flow {
        modal(ctx, Id::unique("new ruleset"), "New ruleset", 440.0, |ui| {
            let label = ui.label("Name");
            let name =
                ui.add(text_box(&mut self.name).hint_text("My ruleset").char_limit(80).desired_width(f32::INFINITY));
            let entered = name.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if ui.memory(|memory| memory.focused().is_none()) {
                name.request_focus();
            }
            name.labelled_by(label.id);
            ui.add_space(GAP);
            for (index, starter) in STARTERS.iter().enumerate() {
                ui.radio_value(&mut self.starter, index, starter.name);
                ui.indent(index, |ui| hint(ui, starter.summary));
            }
            let mut create = entered;
            let flow = buttons(ui, "Create", true, || create = true);
            if create {
                let name = Some(self.name.trim()).filter(|name| !name.is_empty()).unwrap_or("My ruleset");
                super::files::replace(app, Workspace::untitled(STARTERS[self.starter].document(name), &MARINARA));
                return Flow::Close;
            }
            flow
        })
    }
}
