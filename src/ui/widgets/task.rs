//! One piece of work off the UI thread.

use std::{
    any::Any,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::mpsc::{Receiver, RecvTimeoutError, channel},
    time::Duration,
};

/// Tests wait for the answer, so that each step of theirs sees the last one done.
const PATIENCE: Duration = if cfg!(test) { Duration::from_secs(60) } else { Duration::ZERO };

/// What a caught panic said.
pub fn panic_message(panic: &(dyn Any + Send)) -> &str {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    formatted.or_else(|| panic.downcast_ref::<&str>().copied()).unwrap_or("no reason was given")
}

/// A caught panic, in words for the author.
pub fn fault(panic: &(dyn Any + Send)) -> String {
    format!("{FAULT}: {}", panic_message(panic))
}

const FAULT: &str = "a fault in Rulesmith stopped this";

pub struct Task<T>(Receiver<Result<T, String>>);

impl<T: Send + 'static> Task<T> {
    pub fn spawn(ctx: &egui::Context, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (ctx, (sender, receiver)) = (ctx.clone(), channel());
        std::thread::spawn(move || {
            sender.send(catch_unwind(AssertUnwindSafe(work)).map_err(|panic| fault(&*panic))).ok();
            ctx.request_repaint();
        });
        Self(receiver)
    }

    /// What the work gave, once it is done, or that it panicked.
    pub fn poll(&self) -> Option<Result<T, String>> {
        self.wait(Duration::ZERO)
    }

    /// Like [`poll`](Self::poll), after waiting up to that long.
    pub fn wait(&self, patience: Duration) -> Option<Result<T, String>> {
        match self.0.recv_timeout(PATIENCE.max(patience)) {
            Ok(outcome) => Some(outcome),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => Some(Err(FAULT.to_owned())),
        }
    }
}
