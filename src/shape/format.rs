//! What the editor needs to know about a kind of file.

use super::{Code, Declare, Declared, Folder, Kind, Names, Needed, Recognised, Report, Role, Schema, Shape};
use crate::document::{Change, Document, Text};

pub trait Format: Schema {
    /// Stable, for stored settings: `"marinara"`.
    fn id(&self) -> &'static str;

    /// In an author's words: "Marinara ruleset".
    fn name(&self) -> &'static str;

    /// Tells by content whether a file of a folder, or with no `file` the folder itself, is of this format.
    fn recognise(&self, _folder: &dyn Folder, _file: Option<&str>) -> Option<Recognised> {
        None
    }

    /// The other files of the document. Asked again whenever the disk changes. Those that are absent are left out.
    fn needs(&self, _main: &Text, _root: &dyn Folder) -> Vec<Needed> {
        Vec::new()
    }

    /// Whether a text is only there to be looked at, like a game's own data. It is never edited or saved.
    fn is_read_only(&self, _document: &Document, _file: &str) -> bool {
        false
    }

    fn checker(&self) -> Box<dyn Checker>;

    /// The codes of its own that its checker can give.
    fn codes(&self) -> Vec<&'static Code>;

    /// What a picker offers for a kind. A format overrides this for things too many to keep in [`Names`].
    fn choices(&self, _document: &Document, names: &Names, kind: &Kind) -> Vec<Declared> {
        names.all(kind).to_vec()
    }

    /// The one of [`choices`](Self::choices) that a name names.
    fn find(&self, _document: &Document, names: &Names, kind: &Kind, name: &str) -> Option<Declared> {
        names.find(kind, name).cloned()
    }

    /// What declares a new thing of a kind, if that can be done.
    fn declarer(&self, _kind: &Kind) -> Option<Declare> {
        None
    }

    /// The changes that declare a new thing. `None` when the id is taken, or there is no room or no way.
    fn declare(&self, document: &Document, kind: &Kind, id: &str, label: &str) -> Option<Vec<Change>> {
        self.declarer(kind)?(document, kind, id, label)
    }

    /// The keys of a map with this role as the document declares them, each with its label and its own shape.
    fn declared_keys(&self, _document: &Document, _role: Role) -> Option<Vec<(Declared, Shape)>> {
        None
    }
}

/// Checks one document again and again. It may remember earlier work, which must never change an answer.
pub trait Checker: Send {
    fn check(&mut self, document: &Document) -> Report;
}
