//! A value worked out off the UI thread. The last one stays on screen until the next is ready.

use std::{
    sync::mpsc::{Receiver, RecvTimeoutError, channel},
    time::Duration,
};

/// How long a frame waits for new work, so that quick answers never flicker. Tests wait for the answer.
const PATIENCE: Duration = if cfg!(test) { Duration::from_secs(60) } else { Duration::from_micros(800) };

pub struct Background<K, T> {
    ready: Option<(K, T)>,
    running: Option<(K, Receiver<T>)>,
    /// Work that panicked is not tried again for the same key.
    failed: Option<K>,
}

impl<K, T> Default for Background<K, T> {
    fn default() -> Self {
        Self { ready: None, running: None, failed: None }
    }
}

impl<K: PartialEq, T: Send + 'static> Background<K, T> {
    /// The latest value. When that is not for `key`, `prepare` gives the work to run; only one job runs at a time.
    pub fn get<W: FnOnce() -> T + Send + 'static>(
        &mut self,
        ctx: &egui::Context,
        key: K,
        prepare: impl FnOnce() -> W,
    ) -> Option<&T> {
        self.collect(Duration::ZERO);
        let is_current =
            self.ready.as_ref().is_some_and(|(ready, _)| *ready == key) || self.failed.as_ref() == Some(&key);
        if !is_current && self.running.is_none() {
            let (work, ctx, (sender, receiver)) = (prepare(), ctx.clone(), channel());
            std::thread::spawn(move || {
                if sender.send(work()).is_ok() {
                    ctx.request_repaint();
                }
            });
            self.running = Some((key, receiver));
            self.collect(PATIENCE);
        }
        self.ready.as_ref().map(|(_, value)| value)
    }

    fn collect(&mut self, patience: Duration) {
        let Some((key, receiver)) = self.running.take() else { return };
        match receiver.recv_timeout(patience) {
            Ok(value) => self.ready = Some((key, value)),
            Err(RecvTimeoutError::Timeout) => self.running = Some((key, receiver)),
            Err(RecvTimeoutError::Disconnected) => self.failed = Some(key),
        }
    }
}
