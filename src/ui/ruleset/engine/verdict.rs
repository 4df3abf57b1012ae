//! The Engine's last verdict, which holds until the document changes or the Engine gives another.

use std::sync::Arc;

use egui::{Color32, RichText, Ui};

use crate::{
    engine::{CapabilityApi, Verdict},
    shape::{Problem, Severity},
    text::words::counted,
    ui::{
        editor::{cx::Cx, tab::place_name},
        kit::{
            modal::{Flow, close_button},
            theme::{GAP, tokens},
            widgets::{Icon, card, hint, icon, severity_icon, wrapped},
        },
    },
};

/// How many problems a dialog lists before the rest are only counted.
const LISTED: usize = 6;

#[derive(Default)]
pub struct LastVerdict {
    /// With the revision that it is about.
    verdict: Option<(u64, Verdict)>,
    /// Changes whenever the verdict does.
    version: u64,
}

impl LastVerdict {
    pub fn version(&self) -> u64 {
        self.version
    }

    fn at(&self, revision: u64) -> Option<&Verdict> {
        self.verdict.as_ref().filter(|(about, _)| *about == revision).map(|(_, verdict)| verdict)
    }

    /// Marked as the Engine's, to stand among our own.
    pub fn problems(&self, revision: u64) -> Vec<Arc<Problem>> {
        let marked = |problem: &Arc<Problem>| {
            Arc::new(Problem { message: format!("Your Engine says: {}", problem.message), ..Problem::clone(problem) })
        };
        self.at(revision).map_or(&[][..], Verdict::problems).iter().map(marked).collect()
    }
}

pub(super) fn remember(cx: &mut Cx<'_>, revision: u64, verdict: Verdict) {
    let last = cx.memory.get::<LastVerdict>();
    *last = LastVerdict { verdict: Some((revision, verdict)), version: last.version + 1 };
}

/// The Capability API that the Engine says the document needs, as it is now.
pub fn exact_api(cx: &mut Cx<'_>) -> Option<CapabilityApi> {
    match cx.memory.get::<LastVerdict>().at(cx.revision)? {
        Verdict::Accepted(api) => *api,
        Verdict::Refused(_) => None,
    }
}

/// One line with the verdict on the document as it is now. Returns whether there is one.
pub fn show_summary(ui: &mut Ui, cx: &mut Cx<'_>) -> bool {
    let verdict = cx.memory.get::<LastVerdict>().at(cx.revision);
    match verdict {
        Some(Verdict::Accepted(_)) => show_acceptance(ui),
        Some(Verdict::Refused(problems)) => refusal_line(ui, problems),
        None => {}
    }
    verdict.is_some()
}

pub(super) fn show_acceptance(ui: &mut Ui) {
    headline(ui, Icon::CircleCheck, tokens(ui).good, "Your Engine accepts the whole ruleset");
}

fn refusal_line(ui: &mut Ui, problems: &[Arc<Problem>]) {
    let words = format!("Your Engine refuses the ruleset, and names {}", counted(problems.len(), "problem"));
    headline(ui, Icon::CircleX, tokens(ui).error, &words);
}

pub(super) fn headline(ui: &mut Ui, symbol: Icon, colour: Color32, words: &str) {
    ui.horizontal(|ui| {
        ui.label(icon(symbol).color(colour));
        wrapped(ui, RichText::new(words).strong());
    });
}

/// The whole body of a dialog whose document has changed under it, as when another program saves the file.
pub(super) fn show_outdated(ui: &mut Ui) -> Flow {
    wrapped(ui, "The ruleset has changed since your Engine was asked. Ask it again.");
    close_button(ui, "Close")
}

/// The whole body of a dialog. It closes when a problem is gone to.
pub(super) fn show_refusal(ui: &mut Ui, cx: &mut Cx<'_>, problems: &[Arc<Problem>]) -> Flow {
    refusal_line(ui, problems);
    let mut flow = Flow::Stay;
    card(ui, |ui| {
        ui.spacing_mut().item_spacing.y = GAP;
        for problem in problems.iter().take(LISTED) {
            ui.horizontal_top(|ui| {
                ui.label(severity_icon(ui, Severity::Error));
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 2.0;
                    if !problem.address.steps().is_empty() && ui.link(place_name(cx, &problem.address)).clicked() {
                        cx.go_to_problem(problem);
                        flow = Flow::Close;
                    }
                    wrapped(ui, &problem.message);
                });
            });
        }
        if problems.len() > LISTED {
            hint(ui, format!("and {}", counted(problems.len() - LISTED, "more problem")));
        }
    });
    hint(
        ui,
        "They are in the list of problems until your next change. The Engine stops at the first part that fails, so \
         check again afterwards.",
    );
    close_button(ui, "Close").closed_if(flow == Flow::Close)
}
