//! What happens when the window panics: unsaved work is kept, a report is written, and the author is told where.

use std::{
    any::Any,
    backtrace::Backtrace,
    cell::Cell,
    panic::{AssertUnwindSafe, catch_unwind},
    path::{Path, PathBuf},
    rc::Rc,
    time::Duration,
};

use egui::{CentralPanel, Context, Id, RawInput, Ui, ViewportCommand};

use super::{app::App, files, platform};
use crate::{
    ui::{
        editor::cx::Action,
        kit::{
            modal::{Flow, close_button, modal},
            task::panic_message,
            theme::GAP,
            widgets::wrapped,
        },
    },
    workspace::{Recovery, write_crash_report},
};

const TITLE: &str = "Rulesmith has stopped";
/// How long an edit that is under way on another thread is given to end.
const PATIENCE: Duration = Duration::from_secs(10);

thread_local! {
    /// The place and the backtrace of this thread's last panic, which are gone by the time it is caught.
    static LAST_PANIC: Cell<Option<String>> = const { Cell::new(None) };
}

/// From now on, a report also says where its panic happened.
pub fn record_panics() {
    let print = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        LAST_PANIC.set(Some(format!("{panic}\n\n{}", Backtrace::force_capture())));
        print(panic);
    }));
}

/// Writes the report of a panic that was just caught, and says where it is.
fn report(panic: &(dyn Any + Send), folder: &Path) -> String {
    let details = LAST_PANIC.take().unwrap_or_else(|| panic_message(panic).to_owned());
    match write_crash_report(folder, &details) {
        Ok(path) => format!("A report of the fault is in {}", path.display()),
        Err(error) => format!("No report of the fault could be written: {error}"),
    }
}

/// For a panic that took the window with it. The recovery copy was written as the application was dropped.
pub fn tell_without_window(panic: &(dyn Any + Send), reports: &Path) {
    let work = Recovery::user_folder().map(|folder| {
        format!("Any unsaved work is kept in {}, and is offered when Rulesmith starts again.", folder.display())
    });
    let words = format!("{}\n{}", work.unwrap_or_default(), report(panic, reports));
    eprintln!("{TITLE}.\n{words}");
    platform::show_error_box(TITLE, &words);
}

/// The application, and after it has panicked a message in its place.
pub struct CrashGuard {
    app: Option<App>,
    reports: PathBuf,
    message: Vec<String>,
    /// Outlives the window, for the exit status.
    has_crashed: Rc<Cell<bool>>,
}

impl CrashGuard {
    pub fn new(app: App, reports: PathBuf, has_crashed: Rc<Cell<bool>>) -> Self {
        Self { app: Some(app), reports, message: Vec::new(), has_crashed }
    }

    fn guarded(&mut self, ctx: &Context, work: impl FnOnce(&mut App)) {
        let Some(app) = &mut self.app else { return };
        let Err(panic) = catch_unwind(AssertUnwindSafe(|| work(app))) else { return };
        let report = report(&*panic, &self.reports);
        self.message = vec![rescue(app, ctx), report];
        eprintln!("{TITLE}.\n{}", self.message.join("\n"));
        eframe::App::on_exit(app);
        self.app = None;
        self.has_crashed.set(true);
        ctx.request_repaint();
    }

    fn show_message(&self, ui: &mut Ui) {
        CentralPanel::default().show(ui, |_| {});
        let flow = modal(ui.ctx(), Id::unique("crash"), TITLE, 560.0, |ui| {
            for paragraph in &self.message {
                ui.add_space(GAP);
                wrapped(ui, paragraph);
            }
            close_button(ui, "Quit")
        });
        if flow == Flow::Close {
            ui.send_viewport_cmd(ViewportCommand::Close);
        }
    }
}

/// Writes the recovery copy, and says what became of the author's work.
fn rescue(app: &mut App, ctx: &Context) -> String {
    // The last keys typed may not be in the document yet. If they are what panics, the rest is still kept.
    let finish_typing = AssertUnwindSafe(|| {
        app.await_work(PATIENCE);
        app.queue.retain(|action| matches!(action, Action::Edit { .. }));
        app.files.drop_requests();
        app.commit_pending_text();
        while !app.queue.is_empty() && !app.busy.is_working() {
            app.run_queue(ctx);
            app.await_work(PATIENCE);
        }
    });
    catch_unwind(finish_typing).ok();
    if app.session.as_ref().is_none_or(|session| !session.workspace.is_modified()) {
        return "There was no unsaved work.".to_owned();
    }
    match files::write_last_recovery_copy(app) {
        Some(folder) => {
            format!("Your unsaved work is offered when Rulesmith starts again. It is kept in {}", folder.display())
        }
        None => "Your unsaved work could not be kept. The files are as you last saved them.".to_owned(),
    }
}

impl eframe::App for CrashGuard {
    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        visuals.panel_fill.to_normalized_gamma_f32()
    }

    fn logic(&mut self, ctx: &Context, frame: &mut eframe::Frame) {
        self.guarded(ctx, |app| app.logic(ctx, frame));
    }

    fn raw_input_hook(&mut self, ctx: &Context, input: &mut RawInput) {
        self.guarded(ctx, |app| app.raw_input_hook(ctx, input));
    }

    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        if self.app.is_none() {
            return self.show_message(ui);
        }
        self.guarded(&ui.ctx().clone(), |app| app.ui(ui, frame));
    }

    fn on_exit(&mut self) {
        if let Some(app) = &mut self.app {
            app.on_exit();
        }
    }
}
