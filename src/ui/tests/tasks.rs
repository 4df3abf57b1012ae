//! The scheduler that tests run tasks on.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use egui::{Context, Id};

use crate::ui::kit::task::{Job, Scheduler};

/// Runs each task as it is started, so that each step of a test sees the last one done, unless it is told to hold.
#[derive(Default)]
pub struct Tasks {
    held: Mutex<Option<Vec<Job>>>,
}

impl Tasks {
    pub fn install(self: &Arc<Self>, ctx: &Context) {
        ctx.data_mut(|data| data.insert_temp::<Arc<dyn Scheduler>>(Id::NULL, self.clone()));
    }

    /// Tasks that start from now on wait.
    pub fn hold(&self) {
        *self.held.lock().unwrap() = Some(Vec::new());
    }

    /// Runs those that waited, and holds no more.
    pub fn release(&self) {
        let jobs = self.held.lock().unwrap().take().unwrap_or_default();
        assert!(!jobs.is_empty(), "no task was held");
        for job in jobs {
            job();
        }
    }
}

impl Scheduler for Tasks {
    fn start(&self, job: Job) {
        if let Some(held) = self.held.lock().unwrap().as_mut() {
            held.push(job);
            return;
        }
        job();
    }

    fn is_slow(&self, _took: Duration) -> bool {
        false
    }
}
