//! An open document with all that the window remembers about it.

use std::sync::Arc;

use super::{bookmark, files::Disk};
use crate::{
    shape::{Problem, Report, Severity},
    ui::{
        editor::{
            cx::{Action, Cx, Memory, Outcome, ReportEdition},
            dialog::Dialog,
            format_ui::FormatUi,
            navigation::Navigation,
            tab,
            typed::TypedTexts,
        },
        games::GameUi,
        kit::{
            modal::{self, Flow},
            task::Task,
        },
        ruleset::{RulesetUi, engine::verdict::LastVerdict},
    },
    workspace::{Settings, Workspace},
};

pub struct Session {
    pub workspace: Workspace,
    /// The state of saving, and of taking in changes from disk.
    pub disk: Disk,
    /// Other files that views are waiting for.
    pub reads: Vec<Task<Outcome>>,
    format_ui: &'static dyn FormatUi,
    pub navigation: Navigation,
    pub memory: Memory,
    /// The last is on top.
    pub dialogs: Vec<Box<dyn Dialog>>,
    pub show_problems: bool,
    /// `None` until the author decides; the width of the window decides till then.
    pub show_preview: Option<bool>,
    report: Arc<Report>,
    /// What `report` and `navigation` were made for, and the codes that were muted then.
    seen: Option<(Versions, Vec<String>)>,
}

#[derive(PartialEq)]
struct Versions {
    document: u64,
    typed_texts: u64,
    engine_verdict: u64,
}

impl Session {
    pub fn new(workspace: Workspace, settings: &Settings) -> Self {
        let report = workspace.editor.report().clone();
        let is_game = crate::games::of(workspace.editor.format()).is_some();
        let mut session = Self {
            workspace,
            disk: Disk::default(),
            reads: Vec::new(),
            format_ui: if is_game { &GameUi } else { &RulesetUi },
            navigation: Navigation::default(),
            memory: Memory::default(),
            dialogs: Vec::new(),
            show_problems: report.tally().errors > 0,
            show_preview: None,
            report,
            seen: None,
        };
        session.refresh(settings);
        let document = session.workspace.editor.document();
        match session.report.problems().iter().find(|problem| problem.range.is_some()) {
            Some(fault) if document.texts().any(|text| text.is_broken()) => {
                session.navigation.go_to_problem(fault, document)
            }
            _ => {
                session.navigation.current = session.navigation.tabs.iter().position(|tab| tab.is_home).unwrap_or(0);
                if let Some(left_at) = session.workspace.path().and_then(|path| settings.bookmarks.get(&path)) {
                    bookmark::go_to(left_at, &mut session.navigation, document);
                }
            }
        }
        session
    }

    /// The problems that the author has not muted.
    pub fn report(&self) -> &Arc<Report> {
        &self.report
    }

    /// Catches up with the document. Costs nothing when that has not changed.
    pub fn refresh(&mut self, settings: &Settings) {
        let (editor, muted) = (&self.workspace.editor, &settings.muted);
        let state = Versions {
            document: editor.revision(),
            typed_texts: self.memory.get::<TypedTexts>().version(),
            engine_verdict: self.memory.get::<LastVerdict>().version(),
        };
        if self.seen.as_ref().is_some_and(|(seen, codes)| *seen == state && codes.iter().eq(muted)) {
            return;
        }
        let mut further = self.memory.get::<LastVerdict>().problems(editor.revision());
        let is_new_verdict = self.seen.as_ref().is_some_and(|(seen, _)| seen.engine_verdict != state.engine_verdict);
        self.show_problems |= is_new_verdict && !further.is_empty();
        self.seen = Some((state, muted.iter().cloned().collect()));
        let typed = self.memory.get::<TypedTexts>();
        typed.follow(editor.document());
        further.extend(typed.problems());
        let is_heard = |problem: &Problem| {
            problem.severity() == Severity::Error || !muted.iter().any(|code| code == problem.code.id)
        };
        self.report = match muted.is_empty() && further.is_empty() {
            true => editor.report().clone(),
            false => Arc::new(editor.report().only(is_heard).with(further)),
        };
        self.memory.get::<ReportEdition>().0 += 1;
        let tabs = tab::all(editor.document(), editor.format(), self.format_ui);
        self.navigation.refresh(tabs, editor.document(), &self.report);
    }

    pub fn cx<'a>(&'a mut self, settings: &'a mut Settings, queue: &'a mut Vec<Action>) -> Cx<'a> {
        self.refresh(settings);
        let editor = &self.workspace.editor;
        Cx {
            document: editor.document(),
            format: editor.format(),
            format_ui: self.format_ui,
            store: self.workspace.store(),
            report: &self.report,
            revision: editor.revision(),
            navigation: &mut self.navigation,
            memory: &mut self.memory,
            settings,
            queue,
        }
    }

    pub fn show_dialogs(&mut self, ctx: &egui::Context, settings: &mut Settings, queue: &mut Vec<Action>) {
        let (mut dialogs, mut depth) = (std::mem::take(&mut self.dialogs), 0);
        let mut cx = self.cx(settings, queue);
        dialogs.retain_mut(|dialog| {
            depth += 1;
            let title = dialog.title();
            let id = egui::Id::unique(("dialog", depth));
            let flow = modal::modal(ctx, id, &title, dialog.width(), |ui| dialog.show(ui, &mut cx));
            flow == Flow::Stay || dialog.is_waiting()
        });
        self.dialogs = dialogs;
    }
}
