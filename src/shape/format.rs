//! What the editor needs to know about a kind of file.

use super::{Code, Declared, Folder, Kind, Located, Names, Needed, Recognised, Report, Role, Shape};
use crate::document::{Address, Change, Document, Edit, EditError, Text};

pub trait Format: Sync {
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

    /// The shape of one text of a document. `None` for a text that is only kept.
    fn shape(&self, document: &Document, text: &Text) -> Option<&'static Shape>;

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

    /// The keys of a map with this role as the document declares them, each with its label and its own shape.
    fn declared_keys(&self, _document: &Document, _role: Role) -> Option<Vec<(Declared, Shape)>> {
        None
    }

    /// The shape at an address, whether or not a value is there.
    fn locate(&self, document: &Document, address: &Address) -> Option<Located<'static>> {
        let text = document.text(&address.file)?;
        self.shape(document, text)?.locate(text.root(), address.steps())
    }

    /// Makes all of the changes or none. Their addresses may reach inside packed strings.
    fn apply(&self, document: &mut Document, changes: &[Change]) -> Result<Edit, EditError> {
        let order = |document: &Document, address: &Address| self.key_order(document, address);
        document.apply_translated(changes, &order, &|document, change| super::inside::translate(self, document, change))
    }

    /// The usual order of the keys of the object at an address.
    fn key_order(&self, document: &Document, address: &Address) -> Vec<&'static str> {
        let object = self.locate(document, address).and_then(|located| located.shape.object(document.node(address)));
        object.map(|object| object.keys.iter().map(|key| key.name).collect()).unwrap_or_default()
    }
}

/// Checks one document again and again. It may remember earlier work, which must never change an answer.
pub trait Checker: Send {
    fn check(&mut self, document: &Document) -> Report;
}
