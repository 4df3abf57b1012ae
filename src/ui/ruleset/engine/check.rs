//! The dialog that asks the Engine for its verdict.

use egui::Ui;

use super::{Progress, Purpose, Request, verdict};
use crate::{
    engine::{Form, Submission, Verdict},
    ruleset::model::manifest::refreshed,
    ui::{
        editor::{command::Command, cx::Cx, dialog::Dialog},
        kit::{
            modal::{Flow, close_button},
            toast::Toast,
            widgets::{Icon, hint, quiet_button},
        },
    },
};

pub struct CheckWithEngine {
    /// The revision that was sent.
    revision: u64,
    stage: Stage,
}

enum Stage {
    Asking(Box<Request<Answer>>),
    Answered(Answer),
}

struct Answer {
    verdict: Verdict,
    /// Which Engine gave it.
    judge: String,
}

impl CheckWithEngine {
    pub fn button(ui: &mut Ui, cx: &mut Cx<'_>) {
        if quiet_button(ui, Icon::Plug, Command::CheckWithEngine.info().label).clicked() {
            cx.run(Command::CheckWithEngine);
        }
    }

    pub fn start(cx: &mut Cx<'_>) {
        if let Some(Err(misread)) = cx.store.map(|store| store.require_known_encoding()) {
            return cx.toast(Toast::failed(misread));
        }
        let document = cx.document.clone();
        let request = Request::new(Purpose::Check, move |engine| {
            let verdict = engine.check(&Submission::new(refreshed(&document), Form::AsKept)?)?;
            Ok(Answer { verdict, judge: engine.description() })
        });
        cx.open(Self { revision: cx.revision, stage: Stage::Asking(Box::new(request)) });
    }
}

impl Dialog for CheckWithEngine {
    fn title(&self) -> String {
        "Check with my Engine".to_owned()
    }

    fn width(&self) -> f32 {
        560.0
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) -> Flow {
        if cx.revision != self.revision {
            return verdict::show_outdated(ui);
        }
        match &mut self.stage {
            Stage::Asking(request) => match request.show(ui, cx.settings, cx.queue) {
                Progress::Pending => Flow::Stay,
                Progress::Closed => Flow::Close,
                Progress::Answered(answer) => {
                    verdict::remember(cx, self.revision, answer.verdict.clone());
                    self.stage = Stage::Answered(answer);
                    Flow::Stay
                }
            },
            Stage::Answered(Answer { verdict: Verdict::Refused(problems), .. }) => {
                verdict::show_refusal(ui, cx, problems)
            }
            Stage::Answered(Answer { verdict: Verdict::Accepted(api), judge }) => {
                verdict::show_acceptance(ui);
                if let Some(api) = api {
                    ui.label(format!("It needs an Engine of feature level {api} or newer."));
                }
                hint(ui, format!("Checked by {judge}. Nothing was imported."));
                close_button(ui, "Close")
            }
        }
    }
}
