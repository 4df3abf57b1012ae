//! What to ask the author for, when a path is needed.

use std::path::{Path, PathBuf};

#[derive(Clone)]
pub struct Pick {
    pub title: String,
    pub kind: Kind,
}

#[derive(Clone, PartialEq)]
pub enum Kind {
    Open(&'static [&'static str]),
    Folder,
    Save(String),
}

impl Pick {
    pub fn open(title: &str, extensions: &'static [&'static str]) -> Self {
        Self { title: title.to_owned(), kind: Kind::Open(extensions) }
    }

    pub fn folder(title: &str) -> Self {
        Self { title: title.to_owned(), kind: Kind::Folder }
    }

    pub fn save(title: &str, file_name: &str) -> Self {
        Self { title: title.to_owned(), kind: Kind::Save(file_name.to_owned()) }
    }

    /// A name to save under gets the suggested extension if it has none.
    pub fn completed(&self, path: PathBuf) -> PathBuf {
        match &self.kind {
            Kind::Save(name) if path.extension().is_none() => {
                path.with_extension(Path::new(name).extension().unwrap_or_default())
            }
            _ => path,
        }
    }
}
