//! Reading files, within the editor's limits and within the document's folder.

use std::{
    fs,
    io::{self, Read},
    path::{Path, PathBuf},
};

use super::{
    FileError,
    held::{is_held, patiently},
};
use crate::{
    shape::Folder,
    text::{
        encoding::{self, Encoding},
        words::byte_size,
    },
};

/// The largest file that the editor opens. The largest that the Engine takes is 132 MB.
pub const MAX_FILE: usize = 160 << 20;

pub fn read_bytes(path: &Path) -> Result<Vec<u8>, FileError> {
    let refuse = |reason: String| FileError::Refused { path: path.to_owned(), reason };
    let failed = |cause| FileError::Read { path: path.to_owned(), cause };
    let metadata = fs::metadata(path).map_err(failed)?;
    // Reading a pipe or a device may never end.
    if !metadata.is_file() {
        return Err(failed(io::Error::other("it is not an ordinary file")));
    }
    let len = usize::try_from(metadata.len()).unwrap_or(usize::MAX);
    if len > MAX_FILE {
        return Err(refuse(format!("The file is {}; Rulesmith opens up to {}", byte_size(len), byte_size(MAX_FILE))));
    }
    let read = || {
        let mut bytes = Vec::with_capacity(len + 1);
        fs::File::open(path)?.take(MAX_FILE as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    patiently(read).map_err(failed)
}

/// Fails only if a file is there and another program goes on holding it.
pub fn wait_until_free(path: &Path) -> Result<(), FileError> {
    match path.is_file().then(|| patiently(|| fs::File::open(path))) {
        Some(Err(cause)) if is_held(&cause) => Err(FileError::Read { path: path.to_owned(), cause }),
        _ => Ok(()),
    }
}

pub fn read(path: &Path, preferred: Option<Encoding>) -> Result<(String, Option<Encoding>), FileError> {
    let refuse = |reason: String| FileError::Refused { path: path.to_owned(), reason };
    let bytes = read_bytes(path)?;
    if bytes.starts_with(b"PK\x03\x04") {
        return Err(refuse("This is a zip archive. Unpack it, and open what is inside".to_owned()));
    }
    encoding::decode(bytes, preferred).ok_or_else(|| refuse("This is not a text file, or it is damaged".to_owned()))
}

/// A name from a document as a path under `root`. `None` if on any system it could lead elsewhere.
fn join(root: &Path, name: &str) -> Option<PathBuf> {
    let is_plain = |part: &&str| !part.trim_end_matches(['.', ' ']).is_empty() && !part.contains(['\\', ':', '\0']);
    name.split('/').try_fold(root.to_owned(), |path, part| is_plain(&part).then(|| path.join(part)))
}

/// Like [`join`], and no link along the way may lead out of `root` either.
pub fn contained(root: &Path, name: &str) -> Result<PathBuf, FileError> {
    let is_inside = |path: &PathBuf| {
        let Ok(real_root) = root.canonicalize() else { return true };
        let existing = path.ancestors().find(|ancestor| ancestor.symlink_metadata().is_ok());
        existing.and_then(|existing| existing.canonicalize().ok()).is_some_and(|real| real.starts_with(real_root))
    };
    join(root, name).filter(is_inside).ok_or_else(|| FileError::Refused {
        path: root.to_owned(),
        reason: format!("{name} leads outside this folder, so it is neither read nor written"),
    })
}

/// A folder on disk, as formats see it.
pub struct DiskFolder {
    path: PathBuf,
    /// The file that the author chose, which may be a link to anywhere.
    chosen: Option<String>,
    preferred: Option<Encoding>,
}

impl DiskFolder {
    pub fn new(path: &Path, chosen: Option<&str>, preferred: Option<Encoding>) -> Self {
        Self { path: path.to_owned(), chosen: chosen.map(str::to_owned), preferred }
    }

    fn list(&self, path: &str, keep: fn(&Path) -> bool) -> Vec<String> {
        let folder = if path.is_empty() { Some(self.path.clone()) } else { contained(&self.path, path).ok() };
        let entries = folder.and_then(|folder| fs::read_dir(folder).ok()).into_iter().flatten().flatten();
        let names =
            entries.filter(|entry| keep(&entry.path())).filter_map(|entry| entry.file_name().into_string().ok());
        let mut names: Vec<String> = names.filter(|name| !name.starts_with('.')).collect();
        names.sort();
        names
    }
}

impl Folder for DiskFolder {
    fn name(&self) -> &str {
        self.path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
    }

    fn parent(&self) -> Option<Box<dyn Folder>> {
        Some(Box::new(Self::new(self.path.parent()?, None, self.preferred)))
    }

    fn read(&self, path: &str) -> Option<String> {
        let is_chosen = self.chosen.as_deref() == Some(path);
        let path = if is_chosen { self.path.join(path) } else { contained(&self.path, path).ok()? };
        read(&path, self.preferred).ok().map(|(text, _)| text)
    }

    fn files(&self, path: &str) -> Vec<String> {
        self.list(path, Path::is_file)
    }

    // Links are left out, so that no walk goes round in circles.
    fn folders(&self, path: &str) -> Vec<String> {
        self.list(path, |path| path.is_dir() && !path.is_symlink())
    }
}
