//! Asking the Engine from a dialog: the wait with its Cancel, and what is shown when it could not be asked.

use std::sync::Arc;

use egui::{Context, RichText, Ui};

use super::{ConnectionForm, Link};
use crate::{
    engine::{Connection, CouldNotAsk, Engine, OPEN_BY_HAND},
    text::words::capitalised,
    ui::{
        editor::cx::Action,
        kit::{
            modal::button_row,
            task::Task,
            theme::{GAP, tokens},
            widgets::{Icon, caption, hint, icon, primary_button, wrapped},
        },
        ruleset::export::import_steps,
    },
    workspace::Settings,
};

/// Decides what the author is told meanwhile, and what they can do by hand instead.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Check,
    Import,
    Open,
}

pub enum Progress<T> {
    Pending,
    /// The author cancelled or gave up.
    Closed,
    Answered(T),
}

type Work<T> = Arc<dyn Fn(&Engine) -> Result<T, CouldNotAsk> + Send + Sync>;

/// Sent when it is first shown, and again only if the author says so. Dropping it cancels it.
pub struct Request<T> {
    purpose: Purpose,
    work: Work<T>,
    state: State<T>,
}

enum State<T> {
    Unsent,
    Waiting(Waiting<T>),
    Failed { why: String, form: ConnectionForm },
}

struct Waiting<T> {
    connection: Connection,
    task: Task<Result<T, CouldNotAsk>>,
}

impl<T> Drop for Waiting<T> {
    fn drop(&mut self) {
        self.connection.cancel();
    }
}

impl<T: Send + 'static> Request<T> {
    pub fn new(purpose: Purpose, work: impl Fn(&Engine) -> Result<T, CouldNotAsk> + Send + Sync + 'static) -> Self {
        Self { purpose, work: Arc::new(work), state: State::Unsent }
    }

    /// Draws the whole body of a dialog until there is an answer.
    pub fn show(&mut self, ui: &mut Ui, settings: &mut Settings, queue: &mut Vec<Action>) -> Progress<T> {
        // The wait is drawn once more with the answer, so that the dialog is never empty.
        let answer = self.advance(ui.ctx(), settings);
        let is_closed = match &mut self.state {
            State::Unsent => false,
            State::Waiting(waiting) => show_wait(ui, &waiting.connection, self.purpose),
            State::Failed { why, form } => {
                let is_entered = show_failure(ui, why, form, self.purpose);
                let (is_retried, is_closed) = button_row(ui, |ui| {
                    let retry = ui.add_enabled_ui(form.is_valid(), |ui| primary_button(ui, "Try again"));
                    (retry.inner.clicked(), ui.button("Close").clicked())
                });
                if is_retried || is_entered {
                    form.keep(ui.ctx(), settings, queue);
                    self.state = State::Unsent;
                }
                is_closed
            }
        };
        match answer {
            Some(answer) => Progress::Answered(answer),
            None if is_closed => Progress::Closed,
            None => Progress::Pending,
        }
    }

    fn advance(&mut self, ctx: &Context, settings: &Settings) -> Option<T> {
        let failed = |why: String| State::Failed { why: capitalised(&why), form: ConnectionForm::new(ctx, settings) };
        if matches!(self.state, State::Unsent) {
            self.state = match Link::of(ctx).connection(settings) {
                Ok(connection) => {
                    let (work, own) = (self.work.clone(), connection.clone());
                    State::Waiting(Waiting { connection, task: Task::spawn(ctx, move || work(&own.greet()?)) })
                }
                Err(error) => failed(error.to_string()),
            };
        }
        let State::Waiting(waiting) = &self.state else { return None };
        match waiting.task.poll()?.and_then(|answer| answer.map_err(|error| error.to_string())) {
            Ok(answer) => {
                ctx.request_repaint();
                return Some(answer);
            }
            Err(why) => self.state = failed(why),
        }
        None
    }
}

/// Returns whether it was cancelled.
fn show_wait(ui: &mut Ui, connection: &Connection, purpose: Purpose) -> bool {
    ui.horizontal(|ui| {
        ui.spinner();
        wrapped(ui, format!("Waiting for your Engine at {}…", connection.url()));
    });
    if purpose == Purpose::Import {
        hint(ui, "If you cancel now, it may still import the ruleset.");
    }
    button_row(ui, |ui| ui.button("Cancel").clicked())
}

/// Returns whether Enter was pressed in the form.
fn show_failure(ui: &mut Ui, why: &str, form: &mut ConnectionForm, purpose: Purpose) -> bool {
    ui.horizontal(|ui| {
        ui.label(icon(Icon::Unplug).color(tokens(ui).warning));
        ui.label(RichText::new("Could not ask your Engine").strong());
    });
    wrapped(ui, why);
    if purpose == Purpose::Import {
        hint(ui, "The ruleset may or may not have arrived. Trying again does no harm.");
    }
    ui.add_space(GAP);
    let is_entered = form.show(ui);
    if purpose == Purpose::Open {
        ui.add_space(GAP);
        hint(ui, OPEN_BY_HAND);
    } else {
        caption(ui, "To import it by hand, write its file with Export, and then", |_| {});
        import_steps(ui);
    }
    is_entered
}
