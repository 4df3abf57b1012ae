//! Undo and redo.

use super::{Address, Document, Edit};

/// Names a run of typing or one drag. Consecutive edits of one run make one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run(pub u64);

#[derive(Debug)]
struct Revision {
    label: String,
    edit: Edit,
    place: Option<Address>,
    run: Option<Run>,
}

#[derive(Debug, Default)]
pub struct History {
    done: Vec<Revision>,
    undone: Vec<Revision>,
}

impl History {
    /// Records an edit that was just applied. `place` is where undoing or redoing it should take the author.
    pub fn push(&mut self, label: &str, edit: Edit, place: Option<Address>, run: Option<Run>) {
        if edit.is_empty() {
            return;
        }
        self.undone.clear();
        match self.done.last_mut() {
            Some(last) if run.is_some() && last.run == run => last.edit.ops.extend(edit.ops),
            _ => self.done.push(Revision { label: label.to_owned(), edit, place, run }),
        }
    }

    /// Makes the next edit a step of its own.
    pub fn end_run(&mut self) {
        if let Some(last) = self.done.last_mut() {
            last.run = None;
        }
    }

    pub fn undo_label(&self) -> Option<&str> {
        self.done.last().map(|revision| revision.label.as_str())
    }

    pub fn redo_label(&self) -> Option<&str> {
        self.undone.last().map(|revision| revision.label.as_str())
    }

    /// Undoes the last step, if there is one, and says where it was.
    pub fn undo(&mut self, document: &mut Document) -> Option<Address> {
        self.end_run();
        let revision = self.done.pop()?;
        self.end_run();
        document.undo(&revision.edit);
        self.undone.push_mut(revision).place.clone()
    }

    pub fn redo(&mut self, document: &mut Document) -> Option<Address> {
        let revision = self.undone.pop()?;
        document.redo(&revision.edit);
        self.done.push_mut(revision).place.clone()
    }
}
