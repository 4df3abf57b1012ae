//! Everything in the window that has to do with files: opening, saving, exporting, outside changes and recovery.

pub mod banners;
mod catalogs;
mod changes;
mod conflicts;
mod disk;
mod export;
mod pick;
mod prompts;

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use egui::{Context, ViewportCommand};
pub use pick::{Pick, choose};

use self::{
    disk::{Disk, Save},
    prompts::{Offer, Unsaved},
};
use super::{
    app::App,
    command::Command,
    cx::{Action, AppAction},
    session::Session,
    toast::Toast,
    widgets::Task,
};
use crate::{
    ruleset::model::files::{ENVELOPE, RULESET},
    workspace::{FileError, Recovery, Workspace},
};

#[derive(Default)]
pub struct Files {
    recovery: Option<Recovery>,
    recovery_folder: PathBuf,
    opening: Option<(PathBuf, Task<Result<Workspace, FileError>>)>,
    /// What is to be done once unsaved work is saved or given up.
    after_prompt: Option<AppAction>,
    shows_conflicts: bool,
    /// The author has dealt with any unsaved work, and the window is closing.
    is_quitting: bool,
}

/// The revision that the recovery copy was last made for, and whether that was unsaved.
#[derive(Default)]
struct Kept(Option<(u64, bool)>);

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

fn with_disk<R>(app: &mut App, work: impl FnOnce(&mut Disk, &mut Workspace, &mut Vec<Action>) -> R) -> Option<R> {
    let session = app.session.as_mut()?;
    Some(work(session.memory.get(), &mut session.workspace, &mut app.queue))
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
    let is_done = early.is_finished();
    let task = Task::spawn(ctx, move || early.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
    app.files.opening = Some((path, task));
    if is_done {
        take_opened(app, Duration::from_millis(50));
    }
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

pub fn is_saving(session: &mut Session) -> bool {
    session.memory.get::<Disk>().is_saving()
}

/// Once a frame, after its edits are made.
pub fn tick(app: &mut App, ctx: &Context) {
    if let Some(file) = ctx.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()))
        && !app.has_modal()
        && !super::spreadsheet::take_dropped(app, &file)
    {
        open(app, file, ctx);
    }
    take_opened(app, Duration::ZERO);
    super::outside::keeping_place(app, ctx, |app| {
        with_disk(app, |disk, workspace, queue| disk.advance(workspace, queue, ctx));
    });
    app.run_queue(ctx);
    if let (Some(session), Some(recovery)) = (&mut app.session, &app.files.recovery) {
        let state = Some((session.workspace.editor.revision(), session.workspace.is_modified()));
        if std::mem::replace(&mut session.memory.get::<Kept>().0, state) != state {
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
            run(app, Command::Quit);
        }
    }
}

pub fn open(app: &mut App, path: PathBuf, ctx: &Context) {
    app.files.opening = Some((path.clone(), Task::spawn(ctx, move || Workspace::open(&path))));
    ctx.request_repaint();
}

/// Shows a document in place of the open one, once any unsaved work is dealt with.
pub fn replace(app: &mut App, workspace: Workspace) {
    unless_unsaved(
        app,
        Box::new(|app, _| {
            app.show_workspace(workspace);
            remember(app);
        }),
    );
}

fn unless_unsaved(app: &mut App, then: AppAction) {
    // Going through the queue commits text that is still being typed.
    app.queue.push(Action::With(Box::new(|app, ctx| match &app.session {
        Some(session) if session.workspace.is_modified() => {
            if app.files.after_prompt.replace(then).is_none() {
                app.overlays.push(Box::new(Unsaved));
            }
        }
        _ => then(app, ctx),
    })));
}

fn remember(app: &mut App) {
    if let Some(path) = app.session.as_ref().and_then(|session| session.workspace.path()) {
        app.settings.add_recent(&path);
        // A failure is reported when they are saved again on closing.
        app.settings.save().ok();
    }
}

fn close(app: &mut App) {
    app.session = None;
    app.files.recovery.iter().for_each(|recovery| recovery.keep(None));
}

fn save(app: &mut App, then: Option<AppAction>) {
    if app.session.as_ref().is_some_and(|session| session.workspace.path().is_none()) {
        return save_as(app, then);
    }
    with_disk(app, |disk, _, queue| {
        disk.wanted = Some(Save { then, ..Save::default() });
        queue.extend(disk.pending_conflicts.is_some().then(conflicts::ConflictDialog::open));
    });
}

fn save_as(app: &mut App, then: Option<AppAction>) {
    let Some(workspace) = app.session.as_ref().map(|session| &session.workspace) else { return };
    let document = workspace.editor.document();
    let is_folder = document.texts().len() > 1 && document.text(ENVELOPE).is_none();
    let name = match (workspace.path(), document.main().root().get("id").str()) {
        (Some(path), _) => path.file_name().unwrap_or_default().display().to_string(),
        (None, Some(id)) if !is_folder => format!("{id}.json"),
        (None, _) => RULESET.to_owned(),
    };
    let title = if is_folder { "Save as, with the other files beside it" } else { "Save as" };
    app.queue.push(choose(Pick::save(title, &name), |path, app, _| {
        with_disk(app, |disk, workspace, _| {
            let path = Some(path).filter(|path| Some(path) != workspace.path().as_ref());
            disk.wanted = Some(Save { path, then, in_utf8: false });
        });
    }));
}

/// Runs a command of the File menu.
pub fn run(app: &mut App, command: Command) {
    let opened = |path, app: &mut App, ctx: &Context| open(app, path, ctx);
    let workspace = app.session.as_ref().map(|session| &session.workspace);
    match (command, workspace) {
        (Command::Open, _) => app.queue.push(choose(Pick::open("Open", &["json", "yml", "yaml"]), opened)),
        (Command::OpenFolder, _) => app.queue.push(choose(Pick::folder("Open a folder"), opened)),
        (Command::Save, _) => save(app, None),
        (Command::SaveAs, _) => save_as(app, None),
        (Command::Export, Some(workspace)) => {
            app.queue.push(Action::Dialog(Box::new(export::ExportDialog::new(workspace, app))))
        }
        (Command::Changes, Some(workspace)) => {
            app.queue.push(Action::Dialog(Box::new(changes::Changes::since(workspace.saved()))))
        }
        (Command::CatalogFiles, _) => app.queue.push(Action::Dialog(Box::new(catalogs::CatalogFiles))),
        (Command::Close, _) => unless_unsaved(app, Box::new(|app, _| close(app))),
        (Command::Quit, _) => unless_unsaved(
            app,
            Box::new(|app, ctx| {
                close(app);
                app.files.is_quitting = true;
                ctx.send_viewport_cmd(ViewportCommand::Close);
            }),
        ),
        _ => {}
    }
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
