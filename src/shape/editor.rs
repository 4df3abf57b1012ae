//! A document under edit: every change goes through its history, and its report is never stale.

use std::sync::Arc;

use super::{Checker, Format, Problem, Report};
use crate::document::{Address, Change, Document, EditError, History, Run};

pub struct Editor {
    document: Document,
    format: &'static dyn Format,
    history: History,
    checker: Box<dyn Checker>,
    report: Arc<Report>,
    /// Faults of the files on disk, which no check of the document can see.
    file_faults: Vec<Arc<Problem>>,
    revision: u64,
    is_stale: bool,
}

impl Editor {
    pub fn new(document: Document, format: &'static dyn Format) -> Self {
        let mut checker = format.checker();
        let report = Arc::new(checker.check(&document));
        Self {
            document,
            format,
            history: History::default(),
            checker,
            report,
            file_faults: Vec::new(),
            revision: 0,
            is_stale: false,
        }
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn format(&self) -> &'static dyn Format {
        self.format
    }

    pub fn report(&self) -> &Arc<Report> {
        &self.report
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    /// Rises with every change, undo and redo. A key for caches.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Makes the changes as one undo step, or none of them.
    pub fn apply(&mut self, label: &str, changes: &[Change]) -> Result<(), EditError> {
        self.apply_in(None, label, changes)
    }

    /// Like [`apply`](Self::apply), but joins the step before when that belongs to the same run.
    pub fn apply_in(&mut self, run: Option<Run>, label: &str, changes: &[Change]) -> Result<(), EditError> {
        self.write(run, label, changes).map(|()| self.check())
    }

    /// The quick half of [`apply_in`](Self::apply_in). The report is stale until [`check`](Self::check) is called.
    pub fn write(&mut self, run: Option<Run>, label: &str, changes: &[Change]) -> Result<(), EditError> {
        match changes.iter().map(Change::file).find(|file| self.format.is_read_only(&self.document, file)) {
            Some(file) => Err(EditError::ReadOnly(file.clone())),
            None => self.record(run, label, changes),
        }
    }

    /// Takes in what changed on disk as one undo step. Read-only texts may change too.
    pub fn reload(&mut self, label: &str, changes: &[Change]) -> Result<(), EditError> {
        self.record(None, label, changes).map(|()| self.check())
    }

    fn record(&mut self, run: Option<Run>, label: &str, changes: &[Change]) -> Result<(), EditError> {
        let edit = self.format.apply(&mut self.document, changes)?;
        if !edit.is_empty() {
            self.history.push(label, edit, changes.iter().find_map(Change::address).cloned(), run);
            self.revision += 1;
            self.is_stale = true;
        }
        Ok(())
    }

    /// Judges the document in another way from now on, such as against another version of its game.
    pub fn set_checker(&mut self, checker: Box<dyn Checker>) {
        self.checker = checker;
        self.changed();
    }

    /// Puts these in every report, until others take their place.
    pub fn set_file_faults(&mut self, faults: &[Arc<Problem>]) {
        if self.file_faults != faults {
            self.file_faults = faults.to_vec();
            self.changed();
        }
    }

    pub fn end_run(&mut self) {
        self.history.end_run();
    }

    /// Undoes one step and says where it was.
    pub fn undo(&mut self) -> Option<Address> {
        let place = self.history.undo(&mut self.document);
        self.changed();
        place
    }

    pub fn redo(&mut self) -> Option<Address> {
        let place = self.history.redo(&mut self.document);
        self.changed();
        place
    }

    fn changed(&mut self) {
        self.is_stale = true;
        self.check();
    }

    /// Brings the report up to date, if it is not.
    pub fn check(&mut self) {
        if std::mem::take(&mut self.is_stale) {
            self.revision += 1;
            self.report = Arc::new(self.checker.check(&self.document).with(self.file_faults.clone()));
        }
    }

    /// An editor with the same document and report and no history, to draw while this one is on another thread.
    pub fn stand_in(&self) -> Self {
        let (document, report) = (self.document.clone(), self.report.clone());
        Self {
            document,
            report,
            history: History::default(),
            checker: self.format.checker(),
            file_faults: Vec::new(),
            ..*self
        }
    }
}
