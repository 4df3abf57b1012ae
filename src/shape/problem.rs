//! What is wrong, where, and what would mend it.

use std::{fmt, ops::Range, sync::Arc};

use crate::document::{Address, Change, Document, Node};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// The game refuses the file.
    Error,
    /// It loads, then misbehaves.
    Warning,
    Note,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        })
    }
}

/// A kind of problem. Scripts rely on the id, so it never changes.
#[derive(Debug, PartialEq, Eq)]
pub struct Code {
    pub id: &'static str,
    pub severity: Severity,
    /// What the rule asks for and why, for `explain`, the window and the manual.
    pub help: &'static str,
}

/// Declares a static for each code, and `CODES`, which lists them.
///
/// ```text
/// declare_codes! {
///     Error UNKNOWN_TAG "unknown-tag" "A tag must be declared before an item can have it.";
/// }
/// ```
macro_rules! declare_codes {
    ($($severity:ident $name:ident $id:literal $help:expr;)*) => {
        $(pub static $name: $crate::shape::Code =
            $crate::shape::Code { id: $id, severity: $crate::shape::Severity::$severity, help: $help };)*
        pub static CODES: &[&$crate::shape::Code] = &[$(&$name),*];
    };
}
pub(crate) use declare_codes;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Safety {
    /// It keeps every character that the author meant and brings no new error, so "Fix all" applies it.
    Safe,
    /// It is a guess, and takes a click.
    Guess,
}

impl Safety {
    pub fn safe_if(is_certain: bool) -> Self {
        if is_certain { Self::Safe } else { Self::Guess }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    pub label: String,
    pub safety: Safety,
    pub changes: Vec<Change>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub code: &'static Code,
    /// The value at fault. It may be a key that is missing.
    pub address: Address,
    /// The bytes at fault, for a problem of syntax.
    pub range: Option<Range<usize>>,
    /// The value's key is at fault, and not the value.
    pub is_about_key: bool,
    /// In an author's words, naming the offending value and what would be right. No full stop at the end.
    pub message: String,
    /// The likeliest first.
    pub fixes: Vec<Fix>,
}

impl Problem {
    pub fn severity(&self) -> Severity {
        self.code.severity
    }

    /// The bytes to point at in its file. For a missing key, those of the object that lacks it.
    pub fn range_in(&self, document: &Document) -> Range<usize> {
        let node = document.node(&self.address);
        self.range.clone().or_else(|| node.key_range().filter(|_| self.is_about_key)).unwrap_or_else(|| node.range())
    }

    /// Points at the value's key.
    pub fn at_key(&mut self) -> &mut Self {
        self.is_about_key = true;
        self
    }

    pub fn fix(&mut self, safety: Safety, label: impl Into<String>, changes: impl Into<Vec<Change>>) -> &mut Self {
        self.fixes.push(Fix { label: label.into(), safety, changes: changes.into() });
        self
    }

    /// Offers to set the value at fault.
    pub fn fix_by_setting(&mut self, safety: Safety, value: impl Into<serde_json::Value>) -> &mut Self {
        let value = value.into();
        self.fix(safety, format!("Use {value}"), [Change::Set(self.address.clone(), value)])
    }

    /// Offers to give the value at fault another key.
    pub fn fix_by_renaming(&mut self, safety: Safety, key: &str) -> &mut Self {
        self.fix(safety, format!("Rename it \"{key}\""), [Change::RenameKey(self.address.clone(), key.to_owned())])
    }

    /// Offers to remove the value at fault.
    pub fn fix_by_removing(&mut self, safety: Safety) -> &mut Self {
        self.fix(safety, "Remove it", [Change::Remove(self.address.clone())])
    }
}

/// Problems as a check finds them.
#[derive(Debug, Default)]
pub struct Problems(pub Vec<Problem>);

impl Problems {
    pub fn add(&mut self, code: &'static Code, node: Node<'_>, message: impl Into<String>) -> &mut Problem {
        self.add_at(code, node.address(), message)
    }

    /// A problem at a path under `node`, such as `"damage/dice"`, whether or not a value is there.
    pub fn add_under(
        &mut self,
        code: &'static Code,
        node: Node<'_>,
        path: &str,
        message: impl Into<String>,
    ) -> &mut Problem {
        self.add_at(code, node.address().join(path), message)
    }

    pub fn add_at(&mut self, code: &'static Code, address: Address, message: impl Into<String>) -> &mut Problem {
        let message = message.into();
        self.0.push_mut(Problem { code, address, range: None, is_about_key: false, message, fixes: Vec::new() })
    }

    /// Whether so many have been found that another is not worth a search for what was meant, which reads every name.
    pub fn is_crowded(&self) -> bool {
        self.0.len() >= 200
    }

    /// In the form that caches and reports share.
    pub fn into_shared(self) -> Vec<Arc<Problem>> {
        self.0.into_iter().map(Arc::new).collect()
    }
}
