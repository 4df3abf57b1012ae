//! Why a file could not be opened or saved.

use std::{io, path::PathBuf};

use crate::{shape::codes::declare_codes, text::encoding::Encoding};

declare_codes! {
    Error ENCODING "encoding" "The file is not UTF-8, which is what the game reads. Rulesmith saves it in the encoding it has until you convert it: in the window, or with `rulesmith fix`. For a code page such as GBK, which can only be guessed, look at the text first and name it with `--encoding`.";
    Error CANNOT_OPEN "cannot-open" "The file is of no kind that Rulesmith edits, is too large, or lies outside the ruleset's folder.";
}

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("cannot read {}: {cause}", path.display())]
    Read { path: PathBuf, cause: io::Error },
    #[error("cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
    /// The file can be read, and what it holds is the trouble.
    #[error("{}: {reason}", path.display())]
    Refused { path: PathBuf, reason: String },
    #[error("{} was changed by another program, and saving would overwrite that", .0.display())]
    ChangedOnDisk(PathBuf),
    #[error("{} is in {encoding}, which cannot hold this text. Convert it to UTF-8", path.display())]
    Unencodable { path: PathBuf, encoding: Encoding },
    #[error(
        "{} is in {encoding}, and saving it so would change bytes that you did not edit. Convert it to UTF-8",
        path.display()
    )]
    WouldRespell { path: PathBuf, encoding: Encoding },
    #[error(
        "{cause}. These files were already saved, and could not be put back: {}",
        written.iter().map(|path| path.display().to_string()).collect::<Vec<_>>().join(", ")
    )]
    PartlySaved { cause: Box<Self>, written: Vec<PathBuf> },
    #[error("this has not been given a file yet")]
    Untitled,
}

impl FileError {
    /// Whether another program had the file, so that a later reading may succeed.
    pub fn is_held(&self) -> bool {
        matches!(self, Self::Read { cause, .. } if super::held::is_held(cause))
    }

    pub fn is_missing(&self) -> bool {
        matches!(self, Self::Read { cause, .. } if cause.kind() == io::ErrorKind::NotFound)
    }
}
