//! A value worked out off the UI thread. The last one stays on screen until the next is ready or has failed.

use std::time::{Duration, Instant};

use super::task::{Task, scheduler};

/// How long a frame waits for new work, so that quick answers never flicker.
const PATIENCE: Duration = Duration::from_micros(800);

/// Slow work waits for a pause of this many seconds.
const PAUSE: f64 = 0.2;

pub struct Background<K, T> {
    ready: Option<(K, T)>,
    running: Option<(K, Task<(T, Duration)>)>,
    is_slow: bool,
    /// The key that slow work is wanted for, and since when.
    wanted: Option<(K, f64)>,
    /// Work that panicked is not tried again for the same key, and this says why.
    failed: Option<(K, String)>,
}

impl<K, T> Default for Background<K, T> {
    fn default() -> Self {
        Self { ready: None, running: None, failed: None, is_slow: false, wanted: None }
    }
}

impl<K: PartialEq, T: Send + 'static> Background<K, T> {
    /// The latest value, or why the work for `key` failed.
    ///
    /// When the value is not for `key`, `prepare` gives the work to run; only one job runs at a time.
    pub fn get<W: FnOnce() -> T + Send + 'static>(
        &mut self,
        ctx: &egui::Context,
        key: K,
        prepare: impl FnOnce() -> W,
    ) -> Result<Option<&T>, &str> {
        self.collect(ctx, Duration::ZERO);
        self.failed.take_if(|(failed, _)| *failed != key);
        let is_current = self.ready.as_ref().is_some_and(|(ready, _)| *ready == key) || self.failed.is_some();
        if !is_current
            && self.running.is_none()
            && let Some(key) = self.after_pause(ctx, key)
        {
            let work = prepare();
            let task = Task::spawn(ctx, move || {
                let start = Instant::now();
                (work(), start.elapsed())
            });
            self.running = Some((key, task));
            self.collect(ctx, PATIENCE);
        }
        match &self.failed {
            Some((_, why)) => Err(why),
            None => Ok(self.ready.as_ref().map(|(_, value)| value)),
        }
    }

    /// Gives the key back once work on it should start.
    fn after_pause(&mut self, ctx: &egui::Context, key: K) -> Option<K> {
        // The first frame is painted before anything competes with it.
        if ctx.cumulative_frame_nr() == 0 {
            ctx.request_repaint();
            return None;
        }
        let now = ctx.input(|input| input.time);
        let since = self.wanted.take().filter(|(wanted, _)| *wanted == key).map_or(now, |(_, since)| since);
        if !self.is_slow || now - since >= PAUSE {
            return Some(key);
        }
        self.wanted = Some((key, since));
        ctx.request_repaint_after_secs(PAUSE as f32);
        None
    }

    fn collect(&mut self, ctx: &egui::Context, patience: Duration) {
        let Some((key, task)) = self.running.take() else { return };
        match task.wait(patience) {
            Some(Ok((value, took))) => {
                self.ready = Some((key, value));
                self.is_slow = scheduler(ctx).is_slow(took);
            }
            None => self.running = Some((key, task)),
            Some(Err(why)) => {
                self.ready = None;
                self.failed = Some((key, why));
            }
        }
    }
}
