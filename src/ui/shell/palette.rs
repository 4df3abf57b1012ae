//! One box that runs any command and goes to any tab, section or thing.

use egui::{Align2, Context, Id, Modal};

use super::app::{App, Overlay};
use crate::{
    document::Step,
    ui::{
        editor::{
            command::{COMMANDS, Command},
            cx::Action,
            signposts::{self, Destination},
            tab::{member_label, member_steps},
        },
        kit::{
            modal::Flow,
            widgets::{Choice, Picked, Picker},
        },
    },
};

#[derive(Clone)]
enum Target {
    Command(Command),
    Place(Destination),
    Thing { tab: usize, section: usize, member: Step },
}

#[derive(Default)]
pub struct Palette {
    picker: Option<Picker<Target>>,
    /// The revision whose things the picker lists.
    revision: Option<u64>,
}

impl Overlay for Palette {
    fn show(&mut self, ctx: &Context, app: &mut App) -> Flow {
        let revision = app.with_cx(|cx| cx.revision);
        if std::mem::replace(&mut self.revision, revision) != revision
            && let Some(picker) = &mut self.picker
        {
            picker.set_choices(targets(ctx, app));
        }
        let (id, picker) = (Id::unique("palette"), self.picker.get_or_insert_with(|| Picker::new(targets(ctx, app))));
        let area = Modal::default_area(id).anchor(Align2::CENTER_TOP, [0.0, 56.0]);
        let response = Modal::new(id).area(area).show(ctx, |ui| {
            ui.set_width(520f32.min(ctx.content_rect().width() - 40.0));
            picker.show(ui, "Type a command, or the name of an item, a table, a seller…", None)
        });
        let should_close = response.should_close();
        match response.inner {
            Some(Picked::Value(Target::Command(command))) => app.queue.push(Action::Command(command)),
            Some(Picked::Value(Target::Place(destination))) => app.in_document(|cx| destination.go(cx)),
            Some(Picked::Value(Target::Thing { tab, section, member })) => {
                app.with_cx(|cx| {
                    cx.navigation.visit(tab, section, Some(member), cx.document);
                    cx.navigation.enter_form(cx.document);
                });
            }
            _ if should_close => {}
            _ => return Flow::Stay,
        }
        ctx.request_repaint();
        Flow::Close
    }
}

fn targets(ctx: &Context, app: &mut App) -> Vec<Choice<Target>> {
    let commands = COMMANDS.iter().filter(|info| info.command != Command::Palette).map(|info| Choice {
        enabled: app.is_available(info.command),
        ..Choice::new(Target::Command(info.command), info.label, info.command.shortcut_text(ctx))
    });
    let mut choices: Vec<_> = commands.collect();
    app.with_cx(|cx| {
        for signpost in signposts::all(cx) {
            let choice = Choice::new(Target::Place(signpost.destination), signpost.title, signpost.detail);
            choices.push(Choice { keywords: signpost.keywords, ..choice });
        }
        for (tab, page) in cx.navigation.tabs.iter().enumerate() {
            for (section, part) in page.sections.iter().enumerate().filter(|(_, part)| part.is_list()) {
                let list = cx.document.node(&part.address);
                for member in member_steps(list) {
                    let label = member_label(cx, list.step(&member), &member);
                    choices.push(Choice::new(Target::Thing { tab, section, member }, label, &part.title));
                }
            }
        }
    });
    choices
}
