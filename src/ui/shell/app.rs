//! One frame of the window: take the shortcuts, draw, then do what was queued.

use std::{path::PathBuf, time::Duration};

use egui::{Context, Id, Ui, ViewportCommand};

use super::{
    bookmark,
    busy::Busy,
    files::{self, Files},
    input::InputQueue,
    panes,
    session::Session,
    start, toolbar,
};
use crate::{
    shape::Editor,
    ui::{
        editor::{
            command::Command,
            cx::{Action, Cx},
            form, typed,
        },
        kit::{
            modal::Flow,
            task::Task,
            theme,
            toast::{Toast, Toasts},
        },
        ruleset::grid,
    },
    workspace::{Settings, Workspace},
};

/// Something shown over the whole window, with or without an open document. It draws its own modal.
pub trait Overlay {
    fn show(&mut self, ctx: &Context, app: &mut App) -> Flow;

    #[cfg(test)]
    fn type_name(&self) -> &'static str {
        std::any::type_name::<Self>()
    }
}

pub struct App {
    pub settings: Settings,
    pub session: Option<Session>,
    pub queue: Vec<Action>,
    pub overlays: Vec<Box<dyn Overlay>>,
    pub toasts: Toasts,
    pub busy: Busy,
    pub input: InputQueue,
    pub files: Files,
    /// Where the manual is written for the browser. Without it, none is opened.
    pub manual_path: Option<PathBuf>,
    focused: Option<Id>,
    title: String,
}

impl App {
    pub fn new(ctx: &Context, settings: Settings) -> Self {
        theme::install(ctx);
        ctx.options_mut(|options| options.zoom_with_keyboard = false);
        ctx.set_zoom_factor(settings.zoom.unwrap_or(1.0));
        ctx.set_theme(theme::preference(settings.theme));
        Self {
            settings,
            session: None,
            queue: Vec::new(),
            overlays: Vec::new(),
            toasts: Toasts::default(),
            busy: Busy::default(),
            input: InputQueue::default(),
            files: Files::default(),
            manual_path: None,
            focused: None,
            title: String::new(),
        }
    }

    /// Shows a document in place of the open one, whatever state that is in.
    pub fn show_workspace(&mut self, workspace: Workspace) {
        self.keep_bookmark();
        self.session = Some(Session::new(workspace, &self.settings));
    }

    /// Notes where the author is in the open file, before it goes.
    pub fn keep_bookmark(&mut self) {
        if let Some(path) = self.session.as_ref().and_then(|session| session.workspace.path()) {
            self.in_document(|cx| cx.settings.set_bookmark(path, bookmark::of(cx.navigation, cx.document)));
            self.files.writes.wants_settings_saved = true;
        }
    }

    /// Runs a view or a command against the open document, if there is one.
    pub fn with_cx<R>(&mut self, view: impl FnOnce(&mut Cx<'_>) -> R) -> Option<R> {
        Some(view(&mut self.session.as_mut()?.cx(&mut self.settings, &mut self.queue)))
    }

    /// Like [`with_cx`](Self::with_cx), for what gives no result.
    pub fn in_document(&mut self, action: impl FnOnce(&mut Cx<'_>)) {
        self.with_cx(action);
    }

    pub fn has_modal(&self) -> bool {
        !self.overlays.is_empty() || self.session.as_ref().is_some_and(|session| !session.dialogs.is_empty())
    }

    pub fn frame(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        self.await_work(Duration::ZERO);
        self.run_queue(&ctx);
        let is_blocked = self.has_modal() || ctx.any_popup_open();
        // Undo is taken even when there is nothing to undo, so that no text field runs a history of its own.
        let is_history = |command| matches!(command, Command::Undo | Command::Redo);
        let pressed =
            Command::take_pressed(&ctx, |command| !is_blocked && (is_history(command) || self.is_available(command)));

        toolbar::show(ui, self);
        files::banners::show(ui, self);
        match &mut self.session {
            Some(session) => {
                panes::show(ui, session, &mut self.settings, &mut self.queue);
                session.show_dialogs(&ctx, &mut self.settings, &mut self.queue);
            }
            None => start::show(ui, self),
        }
        let mut overlays = std::mem::take(&mut self.overlays);
        overlays.retain_mut(|overlay| overlay.show(&ctx, self) == Flow::Stay);
        self.overlays.splice(0..0, overlays);
        self.toasts.show(&ctx);

        self.queue.extend(pressed.into_iter().map(Action::Command));
        let focused = ctx.memory(|memory| memory.focused());
        if self.with_cx(|cx| form::pending_id_field(cx).is_some_and(|field| Some(field) != focused)) == Some(true) {
            self.commit_pending_text();
        }
        self.run_queue(&ctx);
        if self.busy.is_working() {
            return;
        }
        if std::mem::replace(&mut self.focused, focused) != focused
            && let Some(session) = &mut self.session
        {
            session.workspace.editor.end_run();
        }
        files::tick(self, &ctx);
        self.update_title(&ctx);
    }

    /// Puts an id that is still being typed into the document, ahead of all that is queued.
    pub fn commit_pending_text(&mut self) {
        let later = std::mem::take(&mut self.queue);
        self.with_cx(form::commit_pending_id);
        self.with_cx(typed::commit);
        self.with_cx(grid::commit_pending_cell);
        self.queue.extend(later);
    }

    /// Does the queued actions, and after them what is requested of the files.
    pub fn run_queue(&mut self, ctx: &Context) {
        self.run_actions(ctx);
        while !self.busy.is_working() && self.files.has_requests() {
            if self.files.next_needs_typed_text() {
                self.commit_pending_text();
                self.run_actions(ctx);
            }
            if !self.busy.is_working()
                && let Some(request) = self.files.next_request()
            {
                ctx.request_repaint();
                files::perform(self, request, ctx);
                self.run_actions(ctx);
            }
        }
    }

    /// Does each action, and at once whatever it queues in its turn.
    fn run_actions(&mut self, ctx: &Context) {
        if self.busy.is_working() {
            return;
        }
        if self.queue.iter().any(Action::needs_typed_text) {
            self.commit_pending_text();
        }
        let mut actions = std::mem::take(&mut self.queue).into_iter();
        while !self.busy.is_working()
            && let Some(action) = actions.next()
        {
            ctx.request_repaint();
            self.perform(action, ctx);
            self.run_actions(ctx);
        }
        self.queue.extend(actions);
    }

    fn perform(&mut self, action: Action, ctx: &Context) {
        match (action, &mut self.session) {
            (Action::Edit { label, changes, run }, Some(session)) => {
                let failure = format!("{label} was not done");
                // Typed text must be in the very next frame, so only its check may come later.
                let typed = run.map(|_| session.workspace.editor.write(run, &label, &changes));
                let job = move |editor: &mut Editor| {
                    typed.unwrap_or_else(|| editor.write(None, &label, &changes)).map(|()| editor.check())
                };
                self.work(ctx, job, move |app, outcome| {
                    if let Err(error) = outcome {
                        app.toasts.push(Toast::failed(format!("{failure}: {error}")));
                    }
                });
            }
            (Action::Go(address), _) => self.in_document(|cx| cx.navigation.go(&address, cx.document)),
            (Action::Reveal(address), Some(session)) => session.navigation.reveal = Some(address),
            (Action::Dialog(dialog), Some(session)) => session.dialogs.push(dialog),
            (Action::Command(command), _) => self.run(command, ctx),
            (Action::Toast(toast), _) => self.toasts.push(toast),
            (Action::Then(next), _) => self.in_document(next),
            (Action::Compute(job), _) => {
                self.work(ctx, |editor| job(editor.document()), |app, next| app.in_document(next))
            }
            (Action::Read(job), Some(session)) => session.reads.push(Task::spawn(ctx, job)),
            (Action::Write(job), _) => self.files.writes.start(ctx, job),
            (Action::PickPath(pick, next), _) => files::ask_for_path(self, pick, files::Purpose::View(next)),
            (Action::CopyText(text), _) => ctx.copy_text(text),
            (Action::SetChecker(checker), Some(session)) => session.workspace.editor.set_checker(checker),
            (Action::SaveSettings, _) => self.files.writes.wants_settings_saved = true,
            (
                Action::Edit { .. } | Action::Reveal(_) | Action::Dialog(_) | Action::Read(_) | Action::SetChecker(_),
                None,
            ) => {}
        }
    }

    fn keep_window_state(&mut self, ctx: &Context) {
        // The window is hidden until its first frame is drawn, and X11 does not maximise a hidden window.
        if ctx.cumulative_frame_nr() <= 1 && self.settings.maximised {
            ctx.send_viewport_cmd(ViewportCommand::Maximized(true));
            ctx.request_repaint();
            return;
        }
        let (maximised, minimised) = ctx.input(|input| (input.viewport().maximized, input.viewport().minimized));
        if let Some(maximised) = maximised.filter(|_| minimised != Some(true)) {
            self.settings.maximised = maximised;
        }
        if !self.settings.maximised {
            self.settings.window_size = Some((ctx.content_rect().size() * ctx.zoom_factor()).round().into());
        }
    }

    fn update_title(&mut self, ctx: &Context) {
        let title = self
            .session
            .as_ref()
            .map_or_else(|| "Rulesmith".to_owned(), |session| format!("{} – Rulesmith", toolbar::title(session)));
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

impl eframe::App for App {
    // Unlike `ui`, this also runs while the window is minimised.
    fn logic(&mut self, ctx: &Context, _frame: &mut eframe::Frame) {
        while self.busy.is_working() && ctx.input(|input| input.viewport().close_requested()) {
            self.await_work(Duration::MAX);
            self.run_queue(ctx);
        }
        files::guard_closing(self, ctx);
    }

    fn raw_input_hook(&mut self, ctx: &Context, input: &mut egui::RawInput) {
        if self.busy.is_working() {
            self.input.hold(input);
        } else {
            let has_modal = self.has_modal();
            self.input.pace(ctx, input, has_modal);
        }
    }

    fn ui(&mut self, ui: &mut Ui, _frame: &mut eframe::Frame) {
        self.frame(ui);
        self.keep_window_state(ui.ctx());
    }

    fn on_exit(&mut self) {
        self.keep_bookmark();
        self.files.writes.finish(&mut self.settings);
        if let Err(error) = self.settings.save() {
            eprintln!("the settings were not kept: {error}");
        }
    }
}
