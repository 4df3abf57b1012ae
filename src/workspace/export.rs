//! Writing an export.

use std::path::Path;

use super::{FileError, Store, write_file};

/// Writes a file made from a document, anywhere but over one of the document's own files.
pub fn write_export(store: Option<&Store>, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let own = store.iter().flat_map(|store| store.document.texts().map(|text| store.path_of(text.name())));
    if path.canonicalize().is_ok_and(|real| own.filter_map(|own| own.canonicalize().ok()).any(|own| own == real)) {
        let reason = "This is the file that is being exported. Choose another name".to_owned();
        return Err(FileError::Refused { path: path.to_owned(), reason });
    }
    write_file(path, bytes)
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
