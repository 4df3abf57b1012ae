//! One box that runs any command and goes to any tab or thing.

use egui::{Align2, Context, Id, Modal};

use super::app::{App, Overlay};
use crate::{
    document::Step,
    ui::{
        editor::{
            command::{COMMANDS, Command},
            cx::Action,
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
    Tab(usize),
    Thing { tab: usize, section: usize, member: Option<Step> },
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
            Some(Picked::Value(Target::Tab(tab))) => app.in_document(|cx| cx.navigation.open_tab(tab)),
            Some(Picked::Value(Target::Thing { tab, section, member })) => {
                app.with_cx(|cx| {
                    cx.navigation.visit(tab, section, member, cx.document);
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
        for (tab, page) in cx.navigation.tabs.iter().enumerate() {
            choices.push(Choice::new(Target::Tab(tab), page.title, "Tab"));
            for (section, part) in page.sections.iter().enumerate() {
                let thing = |member| Target::Thing { tab, section, member };
                if part.title != page.title {
                    choices.push(Choice::new(thing(None), &part.title, page.title));
                }
                let list = cx.document.node(&part.address);
                for step in member_steps(list).into_iter().filter(|_| part.is_list()) {
                    let label = member_label(cx, list.step(&step), &step);
                    choices.push(Choice::new(thing(Some(step)), label, &part.title));
                }
            }
        }
    });
    choices
}
