//! One frame of the window: take the shortcuts, draw, then do what was queued.

use std::time::Duration;

use egui::{Context, Id, Ui, ViewportCommand};

use super::{
    busy::Busy,
    command::{Command, Needs},
    cx::{Action, Cx},
    dialog::Flow,
    files::{self, Files},
    form, games, grid, help,
    input::InputQueue,
    new_ruleset::NewRuleset,
    palette::Palette,
    panes, problems,
    session::Session,
    spreadsheet, start, tabs, theme,
    toast::{Toast, Toasts},
    toolbar,
};
use crate::{
    document::Address,
    shape::Editor,
    workspace::{Settings, Theme, Workspace},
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
    focused: Option<Id>,
    title: String,
}

impl App {
    pub fn new(ctx: &Context, settings: Settings) -> Self {
        theme::install(ctx);
        ctx.options_mut(|options| options.zoom_with_keyboard = false);
        ctx.set_zoom_factor(settings.zoom.unwrap_or(1.0));
        ctx.set_theme(theme::preference(settings.theme));
        let (session, queue, overlays, toasts, files, focused, title) = Default::default();
        Self {
            busy: Busy::default(),
            input: InputQueue::default(),
            settings,
            session,
            queue,
            overlays,
            toasts,
            files,
            focused,
            title,
        }
    }

    /// Shows a document in place of the open one, whatever state that is in.
    pub fn show_workspace(&mut self, workspace: Workspace) {
        self.session = Some(Session::new(workspace, &self.settings));
    }

    /// Runs a view or a command against the open document, if there is one.
    pub fn with_cx<R>(&mut self, view: impl FnOnce(&mut Cx<'_>) -> R) -> Option<R> {
        Some(view(&mut self.session.as_mut()?.cx(&mut self.settings, &mut self.queue)))
    }

    pub fn is_available(&self, command: Command) -> bool {
        let Some(Session { workspace: Workspace { editor, .. }, navigation, .. }) = &self.session else {
            return command.info().needs == Needs::Nothing;
        };
        match command {
            Command::Undo => editor.history().undo_label().is_some(),
            Command::Redo => editor.history().redo_label().is_some(),
            Command::Back => navigation.can_go_back(),
            Command::Forward => navigation.can_go_forward(),
            Command::ShowSource => navigation.selected().is_some(),
            Command::Add => navigation.section().is_some_and(|section| section.is_list()),
            Command::MoveToCatalog => {
                navigation.selection().member.is_some()
                    && navigation.section().is_some_and(|list| list.header.is_some())
            }
            Command::Find | Command::NextThing | Command::PreviousThing => navigation.tab().body.is_none(),
            Command::Duplicate | Command::Delete | Command::MoveUp | Command::MoveDown => {
                navigation.selection().member.is_some()
            }
            _ => command.info().needs != Needs::Ruleset || tabs::is_ruleset(editor.format()),
        }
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
        self.with_cx(grid::commit_pending_cell);
        self.queue.extend(later);
    }

    /// Does what is queued, and at once whatever each action queues in its turn.
    pub fn run_queue(&mut self, ctx: &Context) {
        if self.busy.is_working() {
            return;
        }
        if self.queue.iter().any(|action| matches!(action, Action::Command(_) | Action::With(_))) {
            self.commit_pending_text();
        }
        let mut actions = std::mem::take(&mut self.queue).into_iter();
        while !self.busy.is_working()
            && let Some(action) = actions.next()
        {
            ctx.request_repaint();
            self.perform(action, ctx);
            self.run_queue(ctx);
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
            (Action::Go(address), _) => drop(self.with_cx(|cx| cx.navigation.go(&address, cx.document))),
            (Action::Reveal(address), Some(session)) => session.navigation.reveal = Some(address),
            (Action::Dialog(dialog), Some(session)) => session.dialogs.push(dialog),
            (Action::Command(command), _) => self.run(command, ctx),
            (Action::Toast(toast), _) => self.toasts.push(toast),
            (Action::With(action), _) => action(self, ctx),
            (Action::Edit { .. } | Action::Reveal(_) | Action::Dialog(_), None) => {}
        }
    }

    fn run(&mut self, command: Command, ctx: &Context) {
        if !self.is_available(command) {
            return;
        }
        match command {
            Command::New => self.overlays.push(Box::new(NewRuleset::default())),
            Command::Undo => self.travel(ctx, Editor::undo),
            Command::Redo => self.travel(ctx, Editor::redo),
            Command::Palette => self.overlays.push(Box::new(Palette::default())),
            Command::Problems => self.session.iter_mut().for_each(|session| session.show_problems ^= true),
            Command::Preview => self.session.iter_mut().for_each(|session| panes::toggle_preview(session, ctx)),
            Command::ZoomIn => self.set_zoom(ctx, ctx.zoom_factor() + 0.1),
            Command::ZoomOut => self.set_zoom(ctx, ctx.zoom_factor() - 0.1),
            Command::ZoomReset => self.set_zoom(ctx, 1.0),
            Command::LightTheme => self.set_theme(ctx, Theme::Light),
            Command::DarkTheme => self.set_theme(ctx, Theme::Dark),
            Command::SystemTheme => self.set_theme(ctx, Theme::System),
            Command::Shortcuts => self.overlays.push(Box::new(help::Shortcuts)),
            Command::About => self.overlays.push(Box::new(help::About)),
            Command::Open
            | Command::OpenFolder
            | Command::Save
            | Command::SaveAs
            | Command::Export
            | Command::Changes
            | Command::CatalogFiles
            | Command::Close
            | Command::Quit => files::run(self, command),
            _ => drop(self.with_cx(|cx| run_in_document(command, cx))),
        }
    }

    fn set_zoom(&mut self, ctx: &Context, zoom: f32) {
        ctx.set_zoom_factor(*self.settings.zoom.insert((zoom * 10.0).round().clamp(5.0, 30.0) / 10.0));
    }

    fn set_theme(&mut self, ctx: &Context, theme: Theme) {
        self.settings.theme = theme;
        ctx.set_theme(theme::preference(theme));
    }

    /// Undoes or redoes, and shows where the change was unless the view has no forms to show it in.
    fn travel(&mut self, ctx: &Context, step: fn(&mut Editor) -> Option<Address>) {
        self.work(
            ctx,
            move |editor| (editor.document().clone(), step(editor)),
            |app, (before, place)| {
                app.with_cx(|cx| match place {
                    _ if cx.navigation.tab().body.is_some() => tabs::source::show_change(cx, &before),
                    Some(place) if cx.navigation.owner(&place).is_some() => cx.go(place),
                    _ => {}
                });
            },
        );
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

/// The commands that need no more than a view has.
fn run_in_document(command: Command, cx: &mut Cx<'_>) {
    let (tab, count) = (cx.navigation.current, cx.navigation.tabs.len());
    match command {
        _ if grid::run(cx, command) => {}
        Command::ImportItems | Command::ExportItems | Command::CopyItems | Command::PasteItems => {
            spreadsheet::run(cx, command);
        }
        Command::Add => tabs::members::add(cx, cx.navigation.selection().section),
        Command::Duplicate => tabs::members::duplicate(cx),
        Command::Delete => tabs::members::delete(cx),
        Command::MoveToCatalog => super::uses::offer_move(cx, cx.selected().as_slice()),
        Command::MoveUp => tabs::members::shift(cx, -1),
        Command::MoveDown => tabs::members::shift(cx, 1),
        Command::ShowSource => cx.selected().into_iter().for_each(|address| cx.navigation.go_to_source(&address)),
        Command::Find => tabs::list::focus_search(cx),
        Command::NextThing => tabs::list::step(cx, 1),
        Command::PreviousThing => tabs::list::step(cx, -1),
        Command::Back => cx.navigation.go_back(cx.document),
        Command::Forward => cx.navigation.go_forward(cx.document),
        Command::NextTab => cx.navigation.open_tab((tab + 1) % count),
        Command::PreviousTab => cx.navigation.open_tab((tab + count - 1) % count),
        Command::ImportGame => games::import::start(cx),
        Command::FixAll => problems::fix_all(cx),
        Command::NextProblem => problems::go_to_next(cx),
        _ => {}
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
        if ui.input(|input| input.viewport().maximized != Some(true)) {
            self.settings.window_size = Some((ui.content_rect().size() * ui.zoom_factor()).round().into());
        }
    }

    fn on_exit(&mut self) {
        if let Err(error) = self.settings.save() {
            eprintln!("the settings were not kept: {error}");
        }
    }
}
