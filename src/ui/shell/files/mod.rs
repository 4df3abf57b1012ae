//! Opening, saving and closing a document, outside changes and recovery.

pub mod banners;
mod changes;
mod conflicts;
mod disk;
mod pick;
mod prompts;
mod system_dialog;
mod writes;

use std::{
    collections::VecDeque,
    path::{Path, PathBuf},
    time::Duration,
};

use egui::{Context, ViewportCommand};

pub use self::disk::Disk;
use self::{
    disk::Save,
    prompts::{Offer, Unsaved},
    writes::Writes,
};
use super::{app::App, busy::is_large, outside};
use crate::{
    ruleset::model::files::{ENVELOPE, RULESET},
    ui::{
        editor::{
            command::Command,
            cx::{Action, WithPath},
            pick::Pick,
        },
        kit::{task::Task, toast::Toast},
        ruleset::{references::IdsFollowLabels, spreadsheet},
    },
    workspace::{FileError, Orphan, Recovery, Store, Workspace},
};

/// What takes the place of the open document.
pub enum Leave {
    Show(Box<Workspace>),
    /// Shows a ruleset that has just been made.
    ShowNew(Box<Workspace>),
    Restore(Box<Orphan>, Box<Workspace>),
    Close,
    Quit,
}

/// What a path is asked for.
pub enum Purpose {
    Open,
    SaveAs(Option<Leave>),
    View(WithPath),
}

/// Done once the queue of actions is empty.
pub enum Request {
    /// Asks first if there is unsaved work.
    AskToLeave(Leave),
    Leave(Leave),
    AskForPath(Pick, Purpose),
    UsePath(PathBuf, Purpose),
    /// Takes in a reading of the disk.
    Merge(Box<Store>),
    ShowConflicts,
    /// Puts the document among the recent files.
    Remember,
}

#[derive(Default)]
pub struct Files {
    /// The system's file dialog, which knows its parent window. Without it, paths are typed.
    pub system_dialog: Option<rfd::FileDialog>,
    /// Whether files that are dropped on the window arrive.
    pub takes_drops: bool,
    pub writes: Writes,
    requests: VecDeque<Request>,
    recovery: Option<Recovery>,
    recovery_folder: PathBuf,
    opening: Option<(PathBuf, Task<Result<Workspace, FileError>>)>,
    /// What is to be done once unsaved work is saved or given up.
    after_prompt: Option<Leave>,
    shows_conflicts: bool,
    /// The author has dealt with any unsaved work, and the window is closing.
    is_quitting: bool,
}

impl Files {
    pub fn has_requests(&self) -> bool {
        !self.requests.is_empty()
    }

    /// Whether text that is still being typed must be in the document first. Typing goes on through what the author
    /// did not ask for.
    pub fn next_needs_typed_text(&self) -> bool {
        !matches!(self.requests.front(), None | Some(Request::Merge(_) | Request::Remember))
    }

    pub fn next_request(&mut self) -> Option<Request> {
        self.requests.pop_front()
    }

    pub fn drop_requests(&mut self) {
        self.requests.clear();
    }

    fn request(&mut self, request: Request) {
        self.requests.push_back(request);
    }
}

/// Keeps copies of unsaved work in a folder, and offers any that a crash left there.
pub fn start_recovery(app: &mut App, folder: &Path) {
    app.files.recovery_folder = folder.to_owned();
    let orphans = app.files.recovery.insert(Recovery::new(folder)).orphans();
    if !orphans.is_empty() {
        app.overlays.push(Box::new(Offer { orphans, doomed: None }));
    }
}

/// Writes the recovery copy now and gives it up for the next window to offer. Gives its folder if it can be read back.
pub fn write_last_recovery_copy(app: &mut App) -> Option<PathBuf> {
    let (recovery, workspace) = (app.files.recovery.take()?, &app.session.as_ref()?.workspace);
    recovery.keep(Some(workspace));
    // This waits for the copy to be written.
    drop(recovery);
    let latest = Recovery::new(&app.files.recovery_folder).orphans().into_iter().next()?;
    (latest.title() == workspace.title()).then(|| app.files.recovery_folder.clone())
}

/// What is being opened, in an author's words.
pub fn opening(app: &App) -> Option<String> {
    app.files.opening.as_ref().map(|(path, _)| format!("Opening {}…", path.file_name().unwrap_or_default().display()))
}

/// Shows a document that began to open before the window did.
pub fn await_opening(
    app: &mut App,
    path: PathBuf,
    early: std::thread::JoinHandle<Result<Workspace, FileError>>,
    ctx: &Context,
) {
    let task = Task::spawn(ctx, move || early.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
    app.files.opening = Some((path, task));
    // A moment's wait is shorter than painting the start page first.
    take_opened(app, Duration::from_millis(150));
}

fn take_opened(app: &mut App, patience: Duration) {
    if let Some(outcome) = app.files.opening.as_ref().and_then(|(_, task)| task.wait(patience)) {
        let path = app.files.opening.take().map(|(path, _)| path);
        match outcome {
            Ok(Ok(workspace)) => replace(app, workspace),
            Ok(Err(error)) => {
                app.settings.recent.retain(|recent| !error.is_missing() || Some(recent) != path.as_ref());
                app.toasts.push(Toast::failed(error));
            }
            Err(panic) => app.toasts.push(Toast::failed(panic)),
        }
    }
}

/// Runs what the finished reads of views lead to.
fn take_reads(app: &mut App) {
    let Some(session) = &mut app.session else { return };
    session.reads.retain(|task| {
        let Some(outcome) = task.poll() else { return true };
        app.queue.push(match outcome {
            Ok(next) => Action::Then(next),
            Err(panic) => Action::Toast(Toast::failed(panic)),
        });
        false
    });
}

/// Once a frame, after its edits are made.
pub fn tick(app: &mut App, ctx: &Context) {
    if let Some(file) = ctx.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()))
        && !app.has_modal()
    {
        if spreadsheet::is_spreadsheet(&file) && app.is_available(Command::ImportItems) {
            app.in_document(|cx| spreadsheet::import(cx, file));
        } else {
            open(app, file, ctx);
        }
    }
    take_opened(app, Duration::ZERO);
    take_reads(app);
    if let Some(session) = &mut app.session {
        session.disk.advance(&mut session.workspace, &mut app.files, &mut app.toasts, ctx);
    }
    app.run_queue(ctx);
    app.files.writes.advance(ctx, &mut app.settings, &mut app.toasts);
    if let (Some(session), Some(recovery)) = (&mut app.session, &app.files.recovery) {
        let state = Some((session.workspace.editor.revision(), session.workspace.is_modified()));
        if std::mem::replace(&mut session.disk.kept_for_recovery, state) != state {
            recovery.keep(Some(&session.workspace));
        }
    }
}

/// Keeps the window open until unsaved work is dealt with.
pub fn guard_closing(app: &mut App, ctx: &Context) {
    if ctx.input(|input| input.viewport().close_requested()) && !app.files.is_quitting {
        app.commit_pending_text();
        app.run_queue(ctx);
        if app.session.as_ref().is_some_and(|session| session.workspace.is_modified()) {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
            unless_unsaved(app, Leave::Quit);
        }
    }
}

pub fn open(app: &mut App, path: PathBuf, ctx: &Context) {
    app.files.opening = Some((path.clone(), Task::spawn(ctx, move || Workspace::open(&path))));
    ctx.request_repaint();
}

/// Shows a document in place of the open one, once any unsaved work is dealt with.
pub fn replace(app: &mut App, workspace: Workspace) {
    unless_unsaved(app, Leave::Show(Box::new(workspace)));
}

pub fn unless_unsaved(app: &mut App, leave: Leave) {
    app.files.request(Request::AskToLeave(leave));
}

pub fn ask_for_path(app: &mut App, pick: Pick, purpose: Purpose) {
    app.files.request(Request::AskForPath(pick, purpose));
}

pub fn ask_for_file(app: &mut App) {
    ask_for_path(app, Pick::open("Open", &["json", "yml", "yaml"]), Purpose::Open);
}

pub fn ask_for_folder(app: &mut App) {
    ask_for_path(app, Pick::folder("Open a folder"), Purpose::Open);
}

pub fn show_changes(app: &mut App) {
    if let Some(session) = &mut app.session {
        session.dialogs.push(Box::new(changes::Changes::since(session.workspace.saved())));
    }
}

pub fn perform(app: &mut App, request: Request, ctx: &Context) {
    match request {
        Request::AskToLeave(next) if app.session.as_ref().is_some_and(|session| session.workspace.is_modified()) => {
            if app.files.after_prompt.replace(next).is_none() {
                app.overlays.push(Box::new(Unsaved));
            }
        }
        Request::AskToLeave(next) | Request::Leave(next) => leave(app, next, ctx),
        Request::AskForPath(pick, purpose) => pick::start(app, pick, purpose, ctx),
        Request::UsePath(path, Purpose::Open) => open(app, path, ctx),
        Request::UsePath(path, Purpose::View(next)) => app.in_document(|cx| next(cx, path)),
        Request::UsePath(path, Purpose::SaveAs(then)) => {
            if let Some(session) = &mut app.session {
                let path = Some(path).filter(|path| Some(path) != session.workspace.path().as_ref());
                session.disk.wanted = Some(Save { path, then, in_utf8: false });
            }
        }
        Request::Merge(fresh) => merge(app, *fresh, ctx),
        Request::ShowConflicts => {
            if !std::mem::replace(&mut app.files.shows_conflicts, true) {
                app.overlays.push(Box::new(conflicts::ConflictDialog));
            }
        }
        Request::Remember => remember(app),
    }
}

fn leave(app: &mut App, leave: Leave, ctx: &Context) {
    // A reading of the disk is about the document that goes.
    app.files.requests.retain(|request| !matches!(request, Request::Merge(_)));
    match leave {
        Leave::Show(workspace) => {
            app.show_workspace(*workspace);
            remember(app);
        }
        Leave::ShowNew(workspace) => {
            app.show_workspace(*workspace);
            app.in_document(|cx| cx.memory.get::<IdsFollowLabels>().0 = true);
        }
        Leave::Restore(orphan, workspace) => {
            if let Some(recovery) = &app.files.recovery {
                recovery.adopt(*orphan, &workspace);
            }
            app.show_workspace(*workspace);
        }
        Leave::Close => close(app),
        Leave::Quit => {
            close(app);
            app.files.is_quitting = true;
            ctx.send_viewport_cmd(ViewportCommand::Close);
        }
    }
}

/// Takes in a reading of the disk, with the sides that the author has chosen so far.
fn merge(app: &mut App, fresh: Store, ctx: &Context) {
    let (Some(before), Some(session)) = (app.with_cx(outside::Before::of), &app.session) else { return };
    let choices = session.disk.pending_conflicts.as_ref().map(|pending| pending.choices.clone()).unwrap_or_default();
    let is_long = is_large(&fresh.document) || is_large(session.workspace.editor.document());
    let job =
        move |workspace: &mut Workspace| (workspace.take_in(&fresh, |conflict| choices.get(conflict).copied()), fresh);
    let waker = ctx.clone();
    app.work_on_workspace(ctx, is_long, job, move |app, (outcome, fresh)| {
        if let Some(session) = &mut app.session {
            session.disk.finish_merge(outcome, fresh, &mut app.files, &mut app.toasts);
            session.disk.watch(&session.workspace, &waker);
        }
        outside::keep_place(app, &waker, before);
    });
}

fn remember(app: &mut App) {
    if let Some(path) = app.session.as_ref().and_then(|session| session.workspace.path()) {
        app.settings.add_recent(&path);
        app.files.writes.wants_settings_saved = true;
    }
}

fn close(app: &mut App) {
    app.keep_bookmark();
    app.session = None;
    if let Some(recovery) = &app.files.recovery {
        recovery.keep(None);
    }
}

pub fn save(app: &mut App, then: Option<Leave>) {
    let Some(session) = &mut app.session else { return };
    if session.workspace.path().is_none() {
        return save_as(app, then);
    }
    session.disk.wanted = Some(Save { then, ..Save::default() });
    if session.disk.pending_conflicts.is_some() {
        app.files.request(Request::ShowConflicts);
    }
}

pub fn save_as(app: &mut App, then: Option<Leave>) {
    let Some(workspace) = app.session.as_ref().map(|session| &session.workspace) else { return };
    let document = workspace.editor.document();
    let is_folder = document.texts().len() > 1 && document.text(ENVELOPE).is_none();
    let name = match (workspace.path(), document.main().root().get("id").str()) {
        (Some(path), _) => path.file_name().unwrap_or_default().display().to_string(),
        (None, Some(id)) if !is_folder => format!("{id}.json"),
        (None, _) => RULESET.to_owned(),
    };
    let title = if is_folder { "Save as, with the other files beside it" } else { "Save as" };
    ask_for_path(app, Pick::save(title, &name), Purpose::SaveAs(then));
}

/// The recent files, as a menu of the File menu.
pub fn recent_menu(ui: &mut egui::Ui, app: &mut App) {
    ui.add_enabled_ui(!app.settings.recent.is_empty(), |ui| {
        ui.menu_button("Open recent", |ui| {
            for path in app.settings.recent.clone() {
                if ui.add(egui::Button::new(path.display().to_string()).wrap_mode(egui::TextWrapMode::Extend)).clicked()
                {
                    open(app, path, ui.ctx());
                }
            }
        });
    });
}
