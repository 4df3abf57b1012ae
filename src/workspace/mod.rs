//! The only code that touches the disk: opening, saving, exporting, watching and recovering.

mod atomic;
mod crash_report;
mod disk;
mod error;
mod export;
mod held;
mod lock;
mod permissions;
mod recovery;
mod save;
mod settings;
mod store;
mod sync;
#[cfg(test)]
pub mod tests;
mod transaction;
mod typed_path;
mod watch;

use std::{
    cell::Cell,
    path::{Path, PathBuf},
};

pub use atomic::write_file;
pub use crash_report::{crash_report_folder, write_crash_report};
pub use disk::read_bytes;
pub use error::{CANNOT_OPEN, CODES, FileError};
pub use export::{export_path, manual_path, write_export, write_handout, write_ruleset_folder};
pub use recovery::{Orphan, Recovery};
pub use save::Saved;
pub use settings::{Bookmark, Settings, Theme};
pub use store::{Store, resolved};
pub use sync::MergeOutcome;
pub use typed_path::{Near, TypedPath, default_folder};
pub use watch::Watcher;

use crate::{
    document::{Document, Text},
    shape::{Editor, Format},
};

/// Where the program keeps files that it can afford to lose.
fn data_folder() -> PathBuf {
    dirs::data_local_dir().unwrap_or_else(std::env::temp_dir).join("rulesmith")
}

/// A document under edit, and the files it belongs to.
pub struct Workspace {
    pub editor: Editor,
    /// `None` until an untitled document is saved.
    store: Option<Store>,
    /// The document as it was opened or last saved. A stored manifest may be fresher than the one in here.
    saved: Document,
    /// Whether the document differs from `saved`, and at which revision.
    differs: Cell<Option<(u64, bool)>>,
}

impl Workspace {
    /// Opens a file or a folder of any format.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        Store::load(path).map(Self::from)
    }

    pub fn untitled(document: Document, format: &'static dyn Format) -> Self {
        Self { saved: document.clone(), editor: Editor::new(document, format), store: None, differs: Cell::default() }
    }

    /// A copy to draw while this one is worked on by another thread. See [`Editor::stand_in`].
    pub fn stand_in(&self) -> Self {
        let (store, saved, differs) = (self.store.clone(), self.saved.clone(), self.differs.clone());
        Self { editor: self.editor.stand_in(), store, saved, differs }
    }

    pub fn store(&self) -> Option<&Store> {
        self.store.as_ref()
    }

    /// The main file.
    pub fn path(&self) -> Option<PathBuf> {
        self.store().map(Store::path)
    }

    /// The file's name, with its folder's when it is one of several.
    pub fn title(&self) -> String {
        let Some(store) = self.store() else {
            return self.editor.document().main().root().get("name").str().unwrap_or("Untitled").to_owned();
        };
        let is_folder = store.document.texts().len() > 1 && !store.is_package_file();
        match store.root.file_name().filter(|_| is_folder) {
            Some(folder) => format!("{}/{}", folder.display(), store.main),
            None => store.main.clone(),
        }
    }

    /// The document as it was opened or last saved.
    pub fn saved(&self) -> &Document {
        &self.saved
    }

    /// Whether closing now would lose anything.
    pub fn is_modified(&self) -> bool {
        let revision = self.editor.revision();
        let known = self.differs.get().filter(|(at, _)| *at == revision);
        let differs = known.map_or_else(|| self.changed_texts().next().is_some(), |(_, differs)| differs);
        self.differs.set(Some((revision, differs)));
        differs || self.store().is_some_and(|store| !store.missing.is_empty())
    }

    /// Each text that differs from the last save: as it was then, and as it is now.
    pub fn changed_texts(&self) -> impl Iterator<Item = (Option<&Text>, Option<&Text>)> {
        let document = self.editor.document();
        let is_writable = |text: &&Text| !self.editor.format().is_read_only(document, text.name());
        self.saved.differences(document).filter(move |(old, new)| old.or(*new).filter(is_writable).is_some())
    }

    fn settle(&mut self, saved: Document, store: Store) {
        self.editor.set_file_faults(&store.problems);
        (self.saved, self.store) = (saved, Some(store));
        self.differs.set(None);
    }
}

impl From<Store> for Workspace {
    fn from(store: Store) -> Self {
        let mut workspace = Self::untitled(store.document.clone(), store.format);
        workspace.settle(store.document.clone(), store);
        workspace
    }
}
