//! Where a value is, by keys and indexes. An address stays true while other values are edited.

use std::{fmt, sync::Arc};

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Step {
    Key(Arc<str>),
    Index(usize),
}

impl From<&str> for Step {
    fn from(key: &str) -> Self {
        Self::Key(key.into())
    }
}

impl From<usize> for Step {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key(key) => f.write_str(key),
            Self::Index(index) => write!(f, "{index}"),
        }
    }
}

/// A path from the root of one text. It prints as a JSON pointer (RFC 6901).
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Pointer(pub Vec<Step>);

impl Pointer {
    /// Reads a JSON pointer; the leading slash is optional. A step of digits is an index, which also finds a key.
    pub fn parse(text: &str) -> Self {
        if text.is_empty() {
            return Self::default();
        }
        let step = |part: &str| match part.parse::<usize>() {
            Ok(index) if index.to_string() == part => Step::Index(index),
            _ => Step::Key(part.replace("~1", "/").replace("~0", "~").into()),
        };
        Self(text.strip_prefix('/').unwrap_or(text).split('/').map(step).collect())
    }
}

impl fmt::Display for Pointer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|step| write!(f, "/{}", step.to_string().replace('~', "~0").replace('/', "~1")))
    }
}

/// A text's name and a pointer into it. Sorting puts a value directly before everything inside it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Address {
    pub file: Arc<str>,
    pub pointer: Pointer,
}

impl Address {
    pub fn new(file: &str, pointer: &str) -> Self {
        Self { file: file.into(), pointer: Pointer::parse(pointer) }
    }

    /// One step further: a key or an index.
    #[must_use]
    pub fn child(&self, step: impl Into<Step>) -> Self {
        let mut child = self.clone();
        child.pointer.0.push(step.into());
        child
    }

    /// Several steps further, such as `"market/sellers/0"`.
    #[must_use]
    pub fn join(&self, path: &str) -> Self {
        let mut joined = self.clone();
        joined.pointer.0.extend(Pointer::parse(path).0);
        joined
    }

    pub fn parent(&self) -> Option<Self> {
        self.steps().len().checked_sub(1).map(|depth| self.prefix(depth))
    }

    /// The first `depth` steps.
    #[must_use]
    pub fn prefix(&self, depth: usize) -> Self {
        Self { file: self.file.clone(), pointer: Pointer(self.steps().iter().take(depth).cloned().collect()) }
    }

    pub fn steps(&self) -> &[Step] {
        &self.pointer.0
    }

    pub fn last(&self) -> Option<&Step> {
        self.steps().last()
    }

    /// Whether `other` is this value or lies inside it.
    pub fn contains(&self, other: &Self) -> bool {
        self.file == other.file && other.steps().starts_with(self.steps())
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}#{}", self.file, self.pointer)
    }
}
