//! Saving, as a job that can run on another thread.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    FileError, Store, Workspace,
    atomic::{Staged, follow_links},
    disk,
    lock::FolderLock,
    store::split,
    transaction::Transaction,
};
use crate::{
    document::{Document, Text},
    ruleset::{
        model::{
            files::{ENVELOPE, MANIFEST},
            manifest,
        },
        package,
    },
};

pub struct SaveJob {
    document: Document,
    store: Store,
    /// The author chose this file, and agreed to replace whatever is there.
    is_new_place: bool,
    to_utf8: bool,
}

/// What a finished save hands back to its [`Workspace`].
pub struct Saved {
    document: Document,
    store: Store,
}

impl Workspace {
    /// Prepares to save the document as it is now, where it came from or else to `path`, with its other files
    /// beside that.
    pub fn begin_save(&self, path: Option<&Path>) -> Result<SaveJob, FileError> {
        let document = self.editor.document().clone();
        let absolute =
            |path: &Path| std::path::absolute(path).map_err(|cause| FileError::Write { path: path.to_owned(), cause });
        let new_place = path.map(absolute).transpose()?.filter(|path| Some(path) != self.path().as_ref());
        let store = match &new_place {
            Some(path) => {
                split(path).map(|(root, main)| Store::new(self.editor.format(), document.clone(), root, main))?
            }
            None => self.store.clone().ok_or(FileError::Untitled)?,
        };
        Ok(SaveJob { document, store, is_new_place: new_place.is_some(), to_utf8: false })
    }

    /// Edits made since the job began stay unsaved.
    pub fn finish_save(&mut self, saved: Saved) {
        self.settle(saved.document, saved.store);
    }

    pub fn save(&mut self) -> Result<(), FileError> {
        self.begin_save(None)?.run().map(|saved| self.finish_save(saved))
    }
}

impl SaveJob {
    /// Also converts every file to UTF-8.
    #[must_use]
    pub fn in_utf8(self) -> Self {
        Self { to_utf8: true, ..self }
    }

    /// Saves all of the files or none.
    pub fn run(self) -> Result<Saved, FileError> {
        let _locks = self.lock()?;
        let seen = if self.is_new_place { None } else { Some(self.unchanged()?) };
        let stored = if self.store.is_ruleset() { manifest::refreshed(&self.document) } else { self.document.clone() };
        let transaction = match self.store.is_package_file() {
            true => self.stage_package_file(&stored, seen.as_ref())?,
            false => self.stage_files(&stored, seen.as_ref())?,
        };
        transaction.commit()?;
        let mut store = Store { document: stored, missing: Vec::new(), ..self.store };
        // Reading back gives the faults of the files as they now are. Any change it finds is for the watcher.
        if let Ok(fresh) = store.reread() {
            (store.encodings, store.problems) = (fresh.encodings, fresh.problems);
        }
        Ok(Saved { document: self.document, store })
    }

    /// Locks the root, and the folder that a linked main file is really in. Every process takes them in one order.
    fn lock(&self) -> Result<Vec<FolderLock>, FileError> {
        let main = follow_links(&self.store.path()).unwrap_or_default();
        let folders = [Some(&*self.store.root), main.parent()].into_iter().flatten();
        let folders: BTreeSet<PathBuf> = folders.filter_map(|folder| folder.canonicalize().ok()).collect();
        folders.iter().map(|folder| FolderLock::acquire(folder)).collect()
    }

    fn stage_package_file(&self, stored: &Document, seen: Option<&Store>) -> Result<Transaction, FileError> {
        let is_same = |seen: &Store| {
            seen.problems.is_empty() && seen.missing.is_empty() && seen.document.differences(stored).next().is_none()
        };
        let (mut transaction, path) = (Transaction::default(), self.store.path());
        if !seen.is_some_and(is_same) {
            let reason = "The package's own text has broken syntax. Mend it on the Source tab, or undo".to_owned();
            let packed = package::pack(stored).ok_or(FileError::Refused { path: path.clone(), reason })?;
            transaction.write(Staged::new(&path, &self.encode(ENVELOPE, &path, packed)?)?);
        }
        Ok(transaction)
    }

    fn stage_files(&self, stored: &Document, seen: Option<&Store>) -> Result<Transaction, FileError> {
        let removed = seen.map_or(Ok(Vec::new()), |seen| self.removed_files(stored, seen))?;
        let mut texts: Vec<&Text> = stored.texts().filter(|text| self.is_writable(text)).collect();
        texts.retain(|text| !seen.is_some_and(|seen| self.holds(seen, text)));
        // No file is replaced before those it names.
        texts.sort_by_key(|text| (&**text.name() == MANIFEST, text.name() == stored.main().name()));
        let mut transaction = Transaction::default();
        for text in texts {
            let path = self.target(text, seen)?;
            let bytes = self.encode(text.name(), &path, text.source())?;
            // A renamed file is one that goes and one that comes, of nearly the same size.
            let renamed_from = removed.iter().min_by_key(|(old, _)| old.len().abs_diff(text.len()));
            transaction.write(Staged::modelled_on(&path, &bytes, renamed_from.map_or(&path, |(_, old)| old))?);
        }
        for (_, path) in removed {
            transaction.remove(path)?;
        }
        Ok(transaction)
    }

    /// The files on disk that the document no longer has.
    fn removed_files<'a>(&self, stored: &Document, seen: &'a Store) -> Result<Vec<(&'a Text, PathBuf)>, FileError> {
        let is_removed = |text: &&Text| stored.text(text.name()).is_none() && !seen.missing.contains(text.name());
        let mut removed = Vec::new();
        for text in seen.document.texts().filter(is_removed).filter(|text| self.is_writable(text)) {
            let path = disk::contained(&seen.root, text.name())?;
            // Through a link, or where letter case does not count, two names can be one file.
            let is_twin = |kept: &Text| seen.path_of(kept.name()).canonicalize().ok() == path.canonicalize().ok();
            if !stored.texts().any(is_twin) {
                removed.push((text, path));
            }
        }
        Ok(removed)
    }

    /// The disk as it is now, provided that it holds no change that has not been seen.
    fn unchanged(&self) -> Result<Store, FileError> {
        let fresh = self.store.reread()?;
        let is_unseen = |text: &&Text| {
            !self.store.format.is_read_only(&fresh.document, text.name())
                && self.store.document.text(text.name()).is_some_and(|old| !old.same_bytes(text))
        };
        let is_new = |text: &&Text| self.store.document.text(text.name()).is_none();
        let changed = fresh.document.texts().find(|text| is_unseen(text) || (fresh.is_package_file() && is_new(text)));
        match changed {
            Some(text) => Err(FileError::ChangedOnDisk(self.store.path_of(text.name()))),
            None => Ok(Store { missing: self.gone(&fresh), problems: fresh.problems, ..self.store.clone() }),
        }
    }

    fn gone(&self, fresh: &Store) -> Vec<Arc<str>> {
        let names = self.store.document.texts().map(Text::name);
        names.filter(|name| fresh.missing.contains(name) || fresh.document.text(name).is_none()).cloned().collect()
    }

    fn is_writable(&self, text: &Text) -> bool {
        !self.store.format.is_read_only(&self.document, text.name())
    }

    /// Whether the disk already holds a text as it is to be saved.
    fn holds(&self, seen: &Store, text: &Text) -> bool {
        let needs_converting = self.to_utf8 && seen.encodings.contains_key(text.name());
        let is_same = seen.document.text(text.name()).is_some_and(|old| old.same_bytes(text));
        is_same && !needs_converting && !seen.missing.contains(text.name())
    }

    /// Where a text goes. A file that was never part of the document is not replaced.
    fn target(&self, text: &Text, seen: Option<&Store>) -> Result<PathBuf, FileError> {
        if text.name() == self.document.main().name() {
            return Ok(self.store.path());
        }
        let path = disk::contained(&self.store.root, text.name())?;
        let is_ours = seen.is_some_and(|seen| seen.document.text(text.name()).is_some());
        if !is_ours && path.exists() && !fs::read(&path).is_ok_and(|bytes| bytes == text.source().as_bytes()) {
            let reason = "Another file is already there, and saving would overwrite it".to_owned();
            return Err(FileError::Refused { path, reason });
        }
        Ok(path)
    }

    /// A text's bytes, in the encoding of the file that they replace.
    fn encode(&self, name: &str, path: &Path, source: String) -> Result<Vec<u8>, FileError> {
        let Some(encoding) = self.store.encodings.get(name).copied().filter(|_| !self.to_utf8) else {
            return Ok(source.into_bytes());
        };
        if fs::read(path).is_ok_and(|old| encoding.respells(&old)) {
            return Err(FileError::WouldRespell { path: path.to_owned(), encoding });
        }
        encoding.encode(&source).ok_or(FileError::Unencodable { path: path.to_owned(), encoding })
    }
}
