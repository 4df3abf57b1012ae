//! Replacing and removing several files, so that all of them change or none does.

use std::{
    fs,
    path::{Path, PathBuf},
};

use super::{
    FileError,
    atomic::Staged,
    held::{patiently, patiently_replace},
};

/// What is to become of some files, in order. Nothing changes before [`commit`](Self::commit).
#[derive(Default)]
pub struct Transaction {
    steps: Vec<Step>,
}

struct Step {
    path: PathBuf,
    /// `None` to remove the file.
    new: Option<Staged>,
}

impl Transaction {
    pub fn write(&mut self, staged: Staged) {
        self.steps.push(Step { path: staged.target().to_owned(), new: Some(staged) });
    }

    pub fn remove(&mut self, path: PathBuf) -> Result<(), FileError> {
        if fs::metadata(&path).is_ok_and(|file| file.permissions().readonly()) {
            return Err(FileError::Write { path, cause: std::io::Error::other("the file is read-only") });
        }
        self.steps.push(Step { path, new: None });
        Ok(())
    }

    pub fn commit(self) -> Result<(), FileError> {
        self.prepare()?.commit()
    }

    /// Stages a copy of each old file, so that putting one back takes no room on the disk.
    fn prepare(self) -> Result<Prepared, FileError> {
        // Nothing can fail after the last step, so that is never undone.
        let undoable = &self.steps[..self.steps.len().saturating_sub(1)];
        let undo = undoable.iter().map(|step| Step::restoring(&step.path)).collect::<Result<_, _>>()?;
        Ok(Prepared { steps: self.steps, undo })
    }
}

struct Prepared {
    steps: Vec<Step>,
    undo: Vec<Step>,
}

impl Prepared {
    fn commit(mut self) -> Result<(), FileError> {
        for (done, step) in self.steps.into_iter().enumerate() {
            if let Err(cause) = step.run() {
                self.undo.truncate(done);
                return Err(roll_back(self.undo, cause));
            }
        }
        Ok(())
    }
}

fn roll_back(undo: Vec<Step>, cause: FileError) -> FileError {
    let mut written = Vec::new();
    for step in undo.into_iter().rev() {
        let path = step.path.clone();
        if step.run().is_err() {
            written.push(path);
        }
    }
    if written.is_empty() { cause } else { FileError::PartlySaved { cause: Box::new(cause), written } }
}

impl Step {
    /// The step that makes a path what it is now.
    fn restoring(path: &Path) -> Result<Self, FileError> {
        let new = match patiently(|| fs::read(path)) {
            Ok(bytes) => Some(Staged::new(path, &bytes)?),
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => None,
            Err(cause) => return Err(FileError::Read { path: path.to_owned(), cause }),
        };
        Ok(Self { path: path.to_owned(), new })
    }

    fn run(self) -> Result<(), FileError> {
        match self.new {
            Some(staged) => staged.commit(),
            None => patiently_replace(|| fs::remove_file(&self.path))
                .map_err(|cause| FileError::Write { path: self.path, cause }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Replaces `a`, makes `b` and removes `c`, and then cannot replace `d`, which has become a folder.
    fn failing(folder: &Path) -> Prepared {
        let mut transaction = Transaction::default();
        for name in ["a", "c", "d"] {
            fs::write(folder.join(name), "old").unwrap();
        }
        transaction.write(Staged::new(&folder.join("a"), b"new").unwrap());
        transaction.write(Staged::new(&folder.join("b"), b"new").unwrap());
        transaction.remove(folder.join("c")).unwrap();
        transaction.write(Staged::new(&folder.join("d"), b"new").unwrap());
        let prepared = transaction.prepare().unwrap();
        fs::remove_file(folder.join("d")).unwrap();
        fs::create_dir(folder.join("d")).unwrap();
        prepared
    }

    #[test]
    fn when_a_later_file_fails_the_earlier_ones_are_put_back() {
        let folder = tempfile::tempdir().unwrap();
        let error = failing(folder.path()).commit().unwrap_err();
        assert!(matches!(error, FileError::Write { path, .. } if path.ends_with("d")));
        let read = |name| fs::read_to_string(folder.path().join(name)).ok();
        assert_eq!([read("a"), read("b"), read("c")], [Some("old".into()), None, Some("old".into())]);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
    }

    #[test]
    fn a_file_that_cannot_be_put_back_is_named() {
        let folder = tempfile::tempdir().unwrap();
        let prepared = failing(folder.path());
        fs::remove_file(prepared.undo[0].new.as_ref().unwrap().temporary()).unwrap();
        let message = prepared.commit().unwrap_err().to_string();
        assert!(
            message.ends_with(&format!("could not be put back: {}", folder.path().join("a").display())),
            "{message}"
        );
        assert!(folder.path().join("c").exists());
    }
}
