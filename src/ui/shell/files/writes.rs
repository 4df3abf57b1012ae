//! Writing the settings and exported files off the UI thread.

use std::time::Duration;

use egui::Context;

use crate::{
    ui::kit::{
        task::Task,
        toast::{Toast, Toasts},
    },
    workspace::{FileError, Settings},
};

/// How long a closing window waits for each write.
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Default)]
pub struct Writes {
    files: Vec<Task<Toast>>,
    /// Gives back the copy that it saved. One runs at a time, so that an older copy never lands last.
    settings: Option<Task<Result<Settings, FileError>>>,
    pub wants_settings_saved: bool,
    /// Settings that cannot be written are reported once, and not at every try.
    has_failed: bool,
}

impl Writes {
    pub fn start(&mut self, ctx: &Context, job: impl FnOnce() -> Toast + Send + 'static) {
        self.files.push(Task::spawn(ctx, job));
    }

    /// Takes in the writes that are done, and starts to save the settings if that is wanted.
    pub fn advance(&mut self, ctx: &Context, settings: &mut Settings, toasts: &mut Toasts) {
        self.files.retain(|task| {
            let Some(outcome) = task.poll() else { return true };
            toasts.push(outcome.unwrap_or_else(Toast::failed));
            ctx.request_repaint();
            false
        });
        if let Some(outcome) = self.settings.as_ref().and_then(Task::poll) {
            self.settings = None;
            let outcome = outcome.and_then(|saved| saved.map_err(|error| error.to_string()));
            let had_failed = std::mem::replace(&mut self.has_failed, outcome.is_err());
            match outcome {
                Ok(copy) => settings.note_saved(copy),
                Err(_) if had_failed => {}
                Err(why) => {
                    toasts.push(Toast::failed(format!("The settings were not kept: {why}")));
                    ctx.request_repaint();
                }
            }
        }
        if self.settings.is_none() && std::mem::take(&mut self.wants_settings_saved) {
            let mut copy = settings.clone();
            self.settings = Some(Task::spawn(ctx, move || copy.save().map(|()| copy)));
        }
    }

    /// Waits for all that is being written, before the program ends.
    pub fn finish(&mut self, settings: &mut Settings) {
        for task in self.files.drain(..) {
            task.wait(PATIENCE);
        }
        if let Some(Ok(Ok(copy))) = self.settings.take().and_then(|task| task.wait(PATIENCE)) {
            settings.note_saved(copy);
        }
    }
}
