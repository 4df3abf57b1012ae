//! Writing a file so that it is at every moment wholly old or wholly new.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use tempfile::TempPath;

use super::{
    FileError,
    held::{patiently, patiently_replace},
    permissions,
};

const PREFIX: &str = ".rulesmith-";
const SUFFIX: &str = ".tmp";

/// New content that is safely on disk beside the file it is to replace. Dropping it leaves no trace.
pub struct Staged {
    temporary: TempPath,
    target: PathBuf,
}

impl Staged {
    pub fn new(path: &Path, bytes: &[u8]) -> Result<Self, FileError> {
        Self::modelled_on(path, bytes, path)
    }

    /// Like [`new`](Self::new), but a file that is not there yet gets the owner and permissions of `model`.
    pub fn modelled_on(path: &Path, bytes: &[u8], model: &Path) -> Result<Self, FileError> {
        Self::stage(path, bytes, model).map_err(|cause| FileError::Write { path: path.to_owned(), cause })
    }

    /// The file that it replaces, with links followed.
    pub fn target(&self) -> &Path {
        &self.target
    }

    #[cfg(test)]
    pub fn temporary(&self) -> &Path {
        &self.temporary
    }

    fn stage(path: &Path, bytes: &[u8], model: &Path) -> io::Result<Self> {
        let target = follow_links(&std::path::absolute(path)?)?;
        let folder = target.parent().ok_or(io::ErrorKind::IsADirectory)?;
        let old = fs::metadata(&target).ok();
        // A rename would get past all of these.
        match &old {
            Some(old) if !old.is_file() => return Err(io::Error::other("it is not an ordinary file")),
            Some(old) if old.permissions().readonly() => return Err(io::Error::other("the file is read-only")),
            Some(_) => drop(patiently(|| File::options().write(true).open(&target))?),
            None => fs::create_dir_all(folder)?,
        }
        sweep(folder);
        let mut file =
            tempfile::Builder::new().prefix(PREFIX).suffix(SUFFIX).make_in(folder, |path| File::create_new(path))?;
        permissions::copy(if old.is_some() { &target } else { model }, &file);
        file.as_file_mut().write_all(bytes)?;
        file.as_file().sync_all()?;
        Ok(Self { temporary: file.into_temp_path(), target })
    }

    pub fn commit(self) -> Result<(), FileError> {
        let Self { mut temporary, target } = self;
        if let Err(cause) = patiently_replace(|| fs::rename(&temporary, &target)) {
            return Err(FileError::Write { path: target, cause });
        }
        temporary.disable_cleanup(true);
        // This makes the rename itself last. Not every system lets a folder be opened.
        target.parent().and_then(|folder| File::open(folder).ok()).map(|folder| folder.sync_all());
        Ok(())
    }
}

/// Writes, syncs and renames. Permissions are kept and links are followed.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    Staged::new(path, bytes)?.commit()
}

/// Where a chain of links ends, whether or not a file is there.
pub fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..40 {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path = path.parent().map_or(target.clone(), |folder| folder.join(&target));
    }
    Err(io::Error::other("its links go round in a circle"))
}

/// Removes what a killed save left behind.
fn sweep(folder: &Path) {
    let is_ours = |name: &str| name.starts_with(PREFIX) && name.ends_with(SUFFIX);
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if entry.file_name().to_str().is_some_and(is_ours) && age().is_some_and(|age| age > Duration::from_secs(600)) {
            fs::remove_file(entry.path()).ok();
        }
    }
}
