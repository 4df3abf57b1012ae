//! One piece of work off the UI thread.

use std::{
    sync::mpsc::{Receiver, RecvTimeoutError, channel},
    time::Duration,
};

/// Tests wait for the answer, so that each step of theirs sees the last one done.
const PATIENCE: Duration = if cfg!(test) { Duration::from_secs(60) } else { Duration::ZERO };

pub struct Task<T>(Receiver<T>);

impl<T: Send + 'static> Task<T> {
    pub fn spawn(ctx: &egui::Context, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (ctx, (sender, receiver)) = (ctx.clone(), channel());
        std::thread::spawn(move || {
            if let Ok(result) = std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)) {
                sender.send(result).ok();
            }
            drop(sender);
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
            Ok(result) => Some(Ok(result)),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => Some(Err("a fault in Rulesmith stopped this".to_owned())),
        }
    }
}
