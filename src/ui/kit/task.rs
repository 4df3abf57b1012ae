//! One piece of work off the UI thread.

use std::{
    any::Any,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Arc,
        mpsc::{Receiver, RecvTimeoutError, channel},
    },
    time::Duration,
};

use egui::{Context, Id};

pub type Job = Box<dyn FnOnce() + Send>;

/// Where and when the tasks of a window run.
pub trait Scheduler: Send + Sync {
    fn start(&self, job: Job);

    /// Whether work that takes this long would slow typing on few cores.
    fn is_slow(&self, took: Duration) -> bool;
}

/// A thread for each task.
struct Threads;

impl Scheduler for Threads {
    fn start(&self, job: Job) {
        std::thread::spawn(job);
    }

    fn is_slow(&self, took: Duration) -> bool {
        took > Duration::from_millis(8)
    }
}

/// The scheduler that is in the context's data under [`Id::NULL`], or else threads.
pub fn scheduler(ctx: &Context) -> Arc<dyn Scheduler> {
    ctx.data(|data| data.get_temp::<Arc<dyn Scheduler>>(Id::NULL)).unwrap_or_else(|| Arc::new(Threads))
}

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
    pub fn spawn(ctx: &Context, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, receiver) = channel();
        let waker = ctx.clone();
        scheduler(ctx).start(Box::new(move || {
            sender.send(catch_unwind(AssertUnwindSafe(work)).map_err(|panic| fault(&*panic))).ok();
            waker.request_repaint();
        }));
        Self(receiver)
    }

    /// What the work gave, once it is done, or that it panicked.
    pub fn poll(&self) -> Option<Result<T, String>> {
        self.wait(Duration::ZERO)
    }

    /// Like [`poll`](Self::poll), after waiting up to that long.
    pub fn wait(&self, patience: Duration) -> Option<Result<T, String>> {
        match self.0.recv_timeout(patience) {
            Ok(outcome) => Some(outcome),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => Some(Err(FAULT.to_owned())),
        }
    }
}
