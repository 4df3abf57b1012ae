//! Keeping the open document and its files in step. One job runs at a time, so no reading can be older than a save.

use std::{
    collections::HashMap,
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use egui::Context;

use super::{Files, Leave, Request};
use crate::{
    document::{Conflict, EditError, Side},
    text::encoding::Encoding,
    ui::kit::{
        task::Task,
        toast::{Toast, Toasts},
    },
    workspace::{FileError, MergeOutcome, Saved, Store, Watcher, Workspace},
};

#[derive(Default)]
pub struct Save {
    /// For "Save as".
    pub path: Option<PathBuf>,
    pub in_utf8: bool,
    /// Asked for again once the save has succeeded, since more may be typed while it runs.
    pub then: Option<Leave>,
}

enum Job {
    Read(Task<Result<Store, FileError>>),
    Save(Task<Result<Saved, FileError>>, Save),
}

/// A reading of the disk that waits for the author's choices.
pub struct PendingConflicts {
    pub fresh: Store,
    pub conflicts: Vec<Conflict>,
    pub choices: HashMap<Conflict, Side>,
}

#[derive(Default)]
pub struct Disk {
    watcher: Option<Watcher>,
    is_stale: Arc<AtomicBool>,
    /// Another program held a file through the last reading. Nothing tells when it lets go, so readings go on.
    was_held: bool,
    job: Option<Job>,
    pub wanted: Option<Save>,
    /// The code page that the author chose for the next reading.
    encoding: Option<Encoding>,
    pub pending_conflicts: Option<PendingConflicts>,
    pub save_failure: Option<String>,
    pub read_failure: Option<String>,
    /// The revision that the recovery copy was last made for, and whether that was unsaved.
    pub kept_for_recovery: Option<(u64, bool)>,
}

impl Disk {
    pub fn is_saving(&self) -> bool {
        matches!(self.job, Some(Job::Save(..))) || (self.wanted.is_some() && self.pending_conflicts.is_none())
    }

    pub fn read_as(&mut self, encoding: Encoding) {
        self.encoding = Some(encoding);
        self.is_stale.store(true, Ordering::Relaxed);
    }

    /// Takes in a finished job and starts the next.
    pub fn advance(&mut self, workspace: &mut Workspace, files: &mut Files, toasts: &mut Toasts, ctx: &Context) {
        if self.watcher.is_none() {
            self.watch(workspace, ctx);
        }
        self.start(workspace, ctx);
        match self.job.take() {
            Some(Job::Read(task)) => match task.poll() {
                None => {
                    self.job = Some(Job::Read(task));
                    return;
                }
                Some(Ok(Ok(fresh))) => {
                    files.request(Request::Merge(Box::new(fresh)));
                    return;
                }
                Some(Ok(Err(error))) => {
                    self.was_held = error.is_held();
                    self.fail_to_read(error.to_string());
                }
                Some(Err(panic)) => self.fail_to_read(panic),
            },
            Some(Job::Save(task, save)) => match task.poll() {
                None => {
                    self.job = Some(Job::Save(task, save));
                    return;
                }
                Some(Ok(Ok(saved))) => {
                    workspace.finish_save(saved);
                    self.save_failure = None;
                    self.read_failure = None;
                    self.pending_conflicts = None;
                    toasts.push(Toast::done(format!("Saved {}", workspace.title())));
                    files.request(Request::Remember);
                    if let Some(leave) = save.then {
                        files.request(Request::AskToLeave(leave));
                    }
                }
                Some(Ok(Err(FileError::ChangedOnDisk(_)))) => {
                    self.wanted.get_or_insert(save);
                    self.is_stale.store(true, Ordering::Relaxed);
                }
                Some(Ok(Err(error))) => self.save_failure = Some(error.to_string()),
                Some(Err(panic)) => self.save_failure = Some(panic),
            },
            None => return,
        }
        self.watch(workspace, ctx);
        ctx.request_repaint();
    }

    pub fn watch(&mut self, workspace: &Workspace, ctx: &Context) {
        let is_watched = |store: &&Store| self.watcher.as_ref().is_some_and(|watcher| watcher.covers(store));
        let Some(store) = workspace.store().filter(|store| !is_watched(store)) else { return };
        let (is_stale, ctx) = (self.is_stale.clone(), ctx.clone());
        self.watcher = Some(Watcher::new(store, move || {
            is_stale.store(true, Ordering::Relaxed);
            ctx.request_repaint();
        }));
        // The files may have changed between being read and being watched.
        self.is_stale.store(true, Ordering::Relaxed);
    }

    fn start(&mut self, workspace: &mut Workspace, ctx: &Context) {
        if self.job.is_some() {
            return;
        }
        let tries_again = self.wanted.is_none() && std::mem::take(&mut self.was_held);
        if let Some(store) = workspace.store().filter(|_| self.is_stale.swap(false, Ordering::Relaxed) || tries_again) {
            let mut store = store.clone();
            store.chosen_encoding = self.encoding.or(store.chosen_encoding);
            self.job = Some(Job::Read(Task::spawn(ctx, move || store.reread_patiently())));
        } else if let Some(save) = self.wanted.take_if(|save| self.pending_conflicts.is_none() || save.path.is_some()) {
            workspace.editor.end_run();
            let (job, in_utf8) = (workspace.begin_save(save.path.as_deref()), save.in_utf8);
            let task = Task::spawn(ctx, move || if in_utf8 { job?.in_utf8().run() } else { job?.run() });
            self.job = Some(Job::Save(task, save));
        }
    }

    fn fail_to_read(&mut self, reason: String) {
        self.read_failure = Some(reason);
        self.pending_conflicts = None;
    }

    pub fn finish_merge(
        &mut self,
        outcome: Result<MergeOutcome, EditError>,
        fresh: Store,
        files: &mut Files,
        toasts: &mut Toasts,
    ) {
        let choices = self.pending_conflicts.take().map(|pending| pending.choices).unwrap_or_default();
        self.read_failure = None;
        match outcome {
            Ok(MergeOutcome::Nothing) => {}
            Ok(MergeOutcome::Merged) => {
                toasts.push(Toast::done("Took in changes from disk. Undo takes them out again"))
            }
            Ok(MergeOutcome::Conflicts(conflicts)) => {
                self.pending_conflicts = Some(PendingConflicts { fresh, conflicts, choices });
                if self.wanted.is_some() {
                    files.request(Request::ShowConflicts);
                }
            }
            Err(error) => {
                self.wanted = None;
                self.fail_to_read(error.to_string());
            }
        }
    }
}
