//! Taking in what other programs did to the files.

use std::time::Duration;

use super::{FileError, Store, Workspace};
use crate::{
    document::{Change, Conflict, Document, EditError, Side, merge},
    ruleset::edit::catalog_files,
};

/// What came of [`Workspace::take_in`].
#[derive(Debug, PartialEq)]
pub enum MergeOutcome {
    /// The disk holds nothing that the document lacks.
    Nothing,
    /// The changes are in, as one undo step.
    Merged,
    /// Nothing was done. Every conflict is listed, settled or not.
    Conflicts(Vec<Conflict>),
}

impl Store {
    /// Like [`reread`](Self::reread), but gives a file that has just broken a moment to be written to its end.
    pub fn reread_patiently(&self) -> Result<Self, FileError> {
        let is_whole = |fresh: &Self| {
            let mut changed = self.document.differences(&fresh.document);
            fresh.missing.len() <= self.missing.len() && !changed.any(|(_, new)| new.is_some_and(|new| new.is_broken()))
        };
        for _ in 0..4 {
            match self.reread() {
                Ok(fresh) if is_whole(&fresh) => return Ok(fresh),
                Err(error) if error.is_held() => return Err(error),
                _ => std::thread::sleep(Duration::from_millis(100)),
            }
        }
        self.reread()
    }
}

impl Workspace {
    /// Merges a fresh reading of the disk with any unsaved edits, once `choice` settles every conflict.
    pub fn take_in(
        &mut self,
        fresh: &Store,
        choice: impl Fn(&Conflict) -> Option<Side>,
    ) -> Result<MergeOutcome, EditError> {
        // Going by what changed on disk hides the refreshing of a manifest by our own saves.
        let mut theirs = self.saved.clone();
        for (old, new) in self.store.iter().flat_map(|store| store.document.differences(&fresh.document)) {
            match (old, new) {
                (_, Some(new)) => theirs.add(new.clone()),
                (Some(old), None) => theirs.remove(old.name()),
                (None, None) => {}
            }
        }
        let (mut conflicts, mut is_settled) = (Vec::new(), true);
        let mut changes = merge(&self.saved, self.editor.document(), &theirs, &mut |conflict| {
            let side = choice(&conflict);
            is_settled &= side.is_some();
            conflicts.push(conflict);
            side.unwrap_or(Side::Ours)
        });
        if !is_settled {
            return Ok(MergeOutcome::Conflicts(conflicts));
        }
        if fresh.is_ruleset() {
            changes.extend(self.headers_of_kept_files(&changes, &conflicts, &theirs)?);
        }
        let revision = self.editor.revision();
        self.editor.reload("Change from disk", &changes)?;
        let intake = if self.editor.revision() == revision { MergeOutcome::Nothing } else { MergeOutcome::Merged };
        let saved = sharing(theirs, self.editor.document());
        self.settle(saved, fresh.clone());
        Ok(intake)
    }

    /// A catalog file that one side removed and the author chose to keep needs its header back as well.
    fn headers_of_kept_files(
        &self,
        merging: &[Change],
        conflicts: &[Conflict],
        theirs: &Document,
    ) -> Result<Vec<Change>, EditError> {
        let disputed: Vec<&Conflict> = conflicts.iter().filter(|conflict| conflict.place.is_empty()).collect();
        if disputed.is_empty() {
            return Ok(Vec::new());
        }
        let mut merged = self.editor.document().clone();
        self.editor.format().apply(&mut merged, merging)?;
        let restore = |conflict: &Conflict| {
            let keeper = if conflict.ours.is_some() { self.editor.document() } else { theirs };
            catalog_files::restore_header(&merged, &conflict.file, keeper)
        };
        Ok(disputed.into_iter().filter_map(restore).collect())
    }
}

/// The same bytes, in the chunks of `other` where they are equal, which makes comparing the two quick.
fn sharing(mut document: Document, other: &Document) -> Document {
    for text in other.texts() {
        if document.text(text.name()).is_some_and(|own| own.same_bytes(text)) {
            document.add(text.clone());
        }
    }
    document
}
