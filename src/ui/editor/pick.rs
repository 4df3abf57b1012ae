//! What to ask the author for, when a path is needed.

use std::{
    ffi::OsStr,
    path::{Path, PathBuf},
};

/// Anything else after a dot is part of the name, as in "copy 1.2".
const EXTENSIONS: [&str; 10] = ["json", "yml", "yaml", "csv", "tsv", "xlsx", "html", "htm", "md", "txt"];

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

    /// A name to save under gets the suggested extension, unless it has one of a file that is written here.
    pub fn completed(&self, path: PathBuf) -> PathBuf {
        let Kind::Save(name) = &self.kind else { return path };
        let suggested = Path::new(name).extension().unwrap_or_default();
        let is_known = |ending: &OsStr| {
            EXTENSIONS.iter().map(OsStr::new).chain([suggested]).any(|known| ending.eq_ignore_ascii_case(known))
        };
        match path.extension() {
            Some(ending) if ending.is_empty() => path.with_extension(suggested),
            Some(ending) if is_known(ending) => path,
            _ => path.with_added_extension(suggested),
        }
    }
}

#[test]
fn a_name_with_a_dot_in_it_still_gets_its_extension() {
    let completed = |typed: &str| Pick::save("Save as", "a.json").completed(typed.into());
    let typed = ["copy", "copy 1.2", "Mr. Vane's", "copy.", "copy.JSON", "loot.yml"];
    let saved = ["copy.json", "copy 1.2.json", "Mr. Vane's.json", "copy.json", "copy.JSON", "loot.yml"];
    assert_eq!(typed.map(completed), saved.map(PathBuf::from));
}
