//! Writing an export.

use std::path::{Path, PathBuf, is_separator};

use super::{FileError, Store, Workspace, read_bytes, write_file};
use crate::{
    document::Document,
    ruleset::{MARINARA, model::files::RULESET, preview::handout::is_handout},
};

/// The file to write when the author gave a file or a folder.
pub fn export_path(given: &Path, file_name: &str) -> PathBuf {
    let is_folder = given.is_dir() || given.to_string_lossy().ends_with(is_separator);
    if is_folder { given.join(file_name) } else { given.to_owned() }
}

/// Where the manual is written, for a browser to show.
pub fn manual_path() -> PathBuf {
    super::data_folder().join("manual.html")
}

/// Writes a file made from a document, anywhere but over one of the document's own files.
pub fn write_export(store: Option<&Store>, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    if store.is_some_and(|store| store.text_at(path).is_some()) {
        let reason = "This is the file that is being exported. Choose another name".to_owned();
        return Err(FileError::Refused { path: path.to_owned(), reason });
    }
    write_file(path, bytes)
}

/// Like [`write_export`]. A ruleset's folder also has pages of its own, such as its README and its licence, so there
/// only an earlier handout is replaced.
pub fn write_handout(store: Option<&Store>, path: &Path, text: &str) -> Result<(), FileError> {
    let folder = |file: &Path| Some(file.canonicalize().ok()?.parent()?.to_owned());
    let own_folder = store.map(Store::path).filter(|main| main.ends_with(RULESET)).and_then(|main| folder(&main));
    let is_beside_ruleset = own_folder.is_some() && own_folder == folder(path);
    if is_beside_ruleset && std::fs::read(path).is_ok_and(|old| !is_handout(&String::from_utf8_lossy(&old))) {
        let reason = "This file belongs to the ruleset's folder, and is no handout. Choose another name".to_owned();
        return Err(FileError::Refused { path: path.to_owned(), reason });
    }
    write_export(store, path, text.as_bytes())
}

/// Writes all of a ruleset's files in a folder, or none. A different file that is already there is not replaced.
pub fn write_ruleset_folder(document: Document, folder: &Path) -> Result<(), FileError> {
    let path = folder.join(RULESET);
    let is_same = || read_bytes(&path).is_ok_and(|bytes| bytes == document.main().source().as_bytes());
    if path.is_symlink() || (path.exists() && !is_same()) {
        let reason = "Another file is already there. Choose another folder".to_owned();
        return Err(FileError::Refused { path, reason });
    }
    Workspace::untitled(document, &MARINARA).begin_save(Some(&path))?.run().map(drop)
}

impl Store {
    /// Refuses a document whose characters may have been misread.
    pub fn require_known_encoding(&self) -> Result<(), FileError> {
        let Some((name, encoding)) = self.encodings.iter().find(|(_, encoding)| self.is_guess(**encoding)) else {
            return Ok(());
        };
        let reason = format!("The file seems to be in {encoding}. See that it reads right, and convert it to UTF-8");
        Err(FileError::Refused { path: self.path_of(name), reason })
    }
}
