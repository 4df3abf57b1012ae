//! The first few kinds of error and warning, each leading to its field.

use std::sync::Arc;

use egui::Ui;
use rustc_hash::FxHashSet;

use super::{all_clear, part};
use crate::{
    shape::{Problem, Report, Severity},
    text::words::{counted, listed},
    ui::{
        editor::{command::Command, cx::Cx, problems::problem_row},
        kit::{
            cached::Cached,
            widgets::{Icon, card, hint, quiet_button},
        },
    },
};

const MOST_SHOWN: usize = 5;

#[derive(Clone)]
struct Worst {
    /// Errors before warnings. Of many, only the first of each kind.
    first: Vec<Arc<Problem>>,
    title: String,
    /// How many errors and warnings are left out.
    more: usize,
}

impl Worst {
    fn of(report: &Report) -> Self {
        let (severities, tally) = ([Severity::Error, Severity::Warning], report.tally());
        let of_severity = |severity| report.problems().iter().filter(move |problem| problem.severity() == severity);
        let is_room_for_all = tally.errors + tally.warnings <= MOST_SHOWN;
        let mut seen = FxHashSet::default();
        let shown =
            severities.into_iter().flat_map(of_severity).filter(|it| is_room_for_all || seen.insert(it.code.id));
        let first: Vec<_> = shown.take(MOST_SHOWN).cloned().collect();
        let present = severities.into_iter().filter(|severity| tally.count(*severity) > 0);
        let title = listed(present.map(|severity| counted(tally.count(severity), &severity.to_string())), "and");
        Self { more: tally.errors + tally.warnings - first.len(), first, title }
    }
}

pub fn show(ui: &mut Ui, cx: &mut Cx<'_>) {
    let (report, key) = (cx.report, cx.report_key());
    let worst = cx.memory.get::<Cached<_, Worst>>().get(key, || Worst::of(report)).clone();
    if worst.first.is_empty() {
        part(ui, "Problems", |_| {});
        return all_clear(ui, "No errors or warnings");
    }
    part(ui, &format!("Problems: {}", worst.title), |ui| {
        if quiet_button(ui, Icon::PanelBottom, "Show or hide the full list").clicked() {
            cx.run(Command::Problems);
        }
    });
    card(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for problem in &worst.first {
            problem_row(ui, cx, problem, false);
        }
        if worst.more > 0 {
            ui.indent("more", |ui| hint(ui, format!("and {} more", worst.more)));
        }
    });
}
