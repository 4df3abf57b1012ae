//! How a format finds its files without knowing the disk.

use crate::document::{Syntax, Text};

/// A read-only view of a folder. Paths are relative to it, with `/` between names and never a `..`.
pub trait Folder {
    /// Its own name, such as `catalogs`.
    fn name(&self) -> &str;

    fn parent(&self) -> Option<Box<dyn Folder>>;

    /// A file's text, whatever its encoding. `None` when it cannot be read.
    fn read(&self, path: &str) -> Option<String>;

    /// The sorted names of the files directly in a subfolder, or in this one for `""`.
    fn files(&self, path: &str) -> Vec<String>;

    /// Like [`files`](Self::files), for folders. Hidden ones are left out.
    fn folders(&self, path: &str) -> Vec<String>;

    fn text(&self, path: &str, syntax: Syntax) -> Option<Text> {
        Some(Text::new(path, &self.read(path)?, syntax))
    }
}

/// What a format makes of a file or folder that it knows.
#[derive(Debug)]
pub enum Recognised {
    Opens {
        /// How many levels above the folder in view the document's root is. Texts are named by their path from it.
        up: usize,
        main: Text,
    },
    /// It cannot be opened as it is. One sentence says why, and what to do.
    Refused(String),
}

/// A file that a document needs beside its main one. Nothing outside the root is ever loaded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Needed {
    pub path: String,
    pub syntax: Syntax,
}
