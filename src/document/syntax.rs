//! How a text is read and written.

use std::ops::Range;

use serde_json::Value;

use super::{Fault, Node, json, token::Tree, yaml};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Dialect {
    /// RFC 8259.
    Json,
    /// JSON as Json.NET reads it: comments, trailing commas, single quotes, bare keys, and hex and octal numbers.
    LenientJson,
    /// YAML with the scalar types of version 1.1.
    Yaml,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Syntax {
    pub dialect: Dialect,
    /// A key that holds a remark and is no part of the data. Reading skips it and edits keep it.
    pub comment_key: Option<&'static str>,
    /// Paths of long lists (`*` is any index) whose objects are each scanned and cached alone. JSON only.
    pub long_lists: &'static [&'static str],
}

impl Syntax {
    pub const JSON: Self = Self::plain(Dialect::Json);
    pub const YAML: Self = Self::plain(Dialect::Yaml);

    pub const fn plain(dialect: Dialect) -> Self {
        Self { dialect, comment_key: None, long_lists: &[] }
    }

    /// Always gives a tree with a root token, whatever the text.
    pub(super) fn scan(self, source: &str) -> (Tree, Vec<Fault>) {
        match self.dialect {
            Dialect::Json | Dialect::LenientJson => json::scan(source, self),
            Dialect::Yaml => yaml::scan(source),
        }
    }

    pub(super) fn writer(self) -> &'static dyn Writer {
        match self.dialect {
            Dialect::Json | Dialect::LenientJson => &json::JsonWriter,
            Dialect::Yaml => &yaml::YamlWriter,
        }
    }
}

/// A replacement of one byte range of a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Splice {
    pub range: Range<usize>,
    pub text: String,
}

impl Splice {
    pub fn new(range: Range<usize>, text: impl Into<String>) -> Self {
        Self { range, text: text.into() }
    }
}

/// What a writer is asked to put into a text.
pub(super) enum Fragment<'a> {
    Value(&'a Value),
    /// Source in the same dialect, from a line that began with `indent`.
    Raw {
        source: String,
        indent: String,
        /// What it says, for a place where it cannot stand as it is spelt.
        data: Value,
    },
}

impl Fragment<'_> {
    pub fn data(&self) -> &Value {
        match self {
            Self::Value(data) => data,
            Self::Raw { data, .. } => data,
        }
    }
}

/// Turns a change to the tree into a change to the text, in the style of its neighbours.
///
/// Positions count every member written, comment keys and repeated keys too.
pub(super) trait Writer {
    fn replace(&self, node: Node<'_>, with: &Fragment<'_>) -> Splice;
    /// What must be done to the layout of a container before these values are put into it, if anything.
    fn make_room(&self, _container: Node<'_>, _key: Option<&str>, _values: &[Value]) -> Option<Splice> {
        None
    }
    fn insert(&self, container: Node<'_>, position: usize, key: Option<&str>, value: &Fragment<'_>) -> Splice;
    fn remove(&self, container: Node<'_>, position: usize) -> Splice;
    fn rename_key(&self, key: Node<'_>, to: &str) -> Splice;

    /// A value as it is spelt, to be written again elsewhere.
    fn fragment(&self, node: Node<'_>) -> Fragment<'static> {
        let indent = node.text().indent_at(node.range().start);
        Fragment::Raw { source: node.raw().into_owned(), indent, data: node.to_value() }
    }
}
