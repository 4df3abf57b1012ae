//! A path as an author types or pastes it.

use std::path::{Path, PathBuf, is_separator};

use super::disk::DiskFolder;
use crate::shape::Folder;

pub struct TypedPath {
    pub path: PathBuf,
    pub is_file: bool,
    pub is_folder: bool,
    /// The folder above, then what the last folder of the path holds.
    pub near: Vec<Near>,
}

pub struct Near {
    pub name: String,
    pub path: PathBuf,
    pub is_folder: bool,
}

impl TypedPath {
    /// Takes `~` for the home folder, and the quotes that Windows puts round a copied path.
    pub fn new(text: &str) -> Self {
        let text = text.trim().trim_matches('"');
        let under_home = text.strip_prefix('~').filter(|rest| rest.is_empty() || rest.starts_with(is_separator));
        let path = match under_home.zip(dirs::home_dir()) {
            Some((rest, home)) => home.join(rest.trim_start_matches(is_separator)),
            None => std::path::absolute(text).unwrap_or_default(),
        };
        let (is_file, is_folder) = (path.is_file(), path.is_dir());
        let folder = if is_folder { &*path } else { path.parent().unwrap_or(Path::new("")) };
        let view = DiskFolder::new(folder, None, None);
        let within = |names: Vec<String>, is_folder| {
            names.into_iter().map(move |name| Near { path: folder.join(&name), name, is_folder })
        };
        let above =
            folder.parent().map(|above| Near { name: "..".to_owned(), path: above.to_owned(), is_folder: true });
        let near =
            above.into_iter().chain(within(view.folders(""), true)).chain(within(view.files(""), false)).collect();
        Self { path, is_file, is_folder, near }
    }
}

/// Where to start looking when nothing has been opened yet.
pub fn default_folder() -> PathBuf {
    dirs::document_dir().filter(|folder| folder.is_dir()).or_else(dirs::home_dir).unwrap_or_default()
}
