//! The one kind of change a document undergoes: a batch of splices that can be played backwards.

use std::{ops::Range, sync::Arc};

use super::{Address, Document, Text};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EditError {
    #[error("there is no file named {0}")]
    NoSuchFile(Arc<str>),
    #[error("there is already a file named {0}")]
    FileExists(Arc<str>),
    #[error("{0} is the main file and cannot be removed")]
    MainFile(Arc<str>),
    #[error("{0} is only here for reference and cannot be changed")]
    ReadOnly(Arc<str>),
    #[error("{0} has broken syntax, which must be mended first")]
    BrokenSyntax(Arc<str>),
    #[error("this change would break the syntax of {0}, so it must be made in the text itself")]
    WouldBreak(Arc<str>),
    #[error("this change would alter more of {0} than the one value, so it must be made in the text itself")]
    WouldAlterMore(Arc<str>),
    /// The format cannot hold the value, for this reason.
    #[error("{0}")]
    Refused(String),
    #[error("{0} has no such range of text")]
    BadRange(Arc<str>),
    #[error("{0} would become too large")]
    TooLarge(Arc<str>),
    #[error("there is nothing at {0}")]
    NothingThere(Address),
    #[error("{0} is not {1}")]
    WrongType(Address, &'static str),
    #[error("{0} already exists")]
    KeyExists(Address),
}

#[derive(Clone, Debug)]
pub(super) enum Op {
    Splice { file: Arc<str>, at: usize, removed: Box<str>, inserted: Box<str> },
    Create { position: usize, text: Arc<Text> },
    Delete { position: usize, text: Arc<Text> },
    Rename { from: Arc<str>, to: Arc<str> },
}

impl Op {
    fn inverse(&self) -> Self {
        match self.clone() {
            Self::Splice { file, at, removed, inserted } => {
                Self::Splice { file, at, removed: inserted, inserted: removed }
            }
            Self::Create { position, text } => Self::Delete { position, text },
            Self::Delete { position, text } => Self::Create { position, text },
            Self::Rename { from, to } => Self::Rename { from: to, to: from },
        }
    }
}

/// What [`Document::apply`] did, in a form that can be undone and redone.
#[derive(Clone, Debug, Default)]
pub struct Edit {
    pub(super) ops: Vec<Op>,
}

impl Edit {
    pub fn is_empty(&self) -> bool {
        self.ops.is_empty()
    }
}

impl Document {
    pub(super) fn redo(&mut self, edit: &Edit) {
        edit.ops.iter().for_each(|op| self.play(op));
    }

    pub(super) fn undo(&mut self, edit: &Edit) {
        edit.ops.iter().rev().for_each(|op| self.play(&op.inverse()));
    }

    pub(super) fn record(&mut self, op: Op, edit: &mut Edit) {
        self.play(&op);
        edit.ops.push(op);
    }

    /// Replaces a range, recording only the bytes that differ.
    pub(super) fn splice(
        &mut self,
        file: &Arc<str>,
        range: Range<usize>,
        with: &str,
        edit: &mut Edit,
    ) -> Result<(), EditError> {
        let text = self.text(file).ok_or_else(|| EditError::NoSuchFile(file.clone()))?;
        if range.start > range.end || !text.is_char_boundary(range.start) || !text.is_char_boundary(range.end) {
            return Err(EditError::BadRange(file.clone()));
        }
        if text.len() + with.len() > Text::MAX_LEN {
            return Err(EditError::TooLarge(file.clone()));
        }
        let old = text.slice(range.clone());
        let head = shared_len(old.chars(), with.chars());
        let tail = shared_len(old[head..].chars().rev(), with[head..].chars().rev());
        let (removed, inserted) = (&old[head..old.len() - tail], &with[head..with.len() - tail]);
        if removed != inserted {
            let (file, at) = (text.name().clone(), range.start + head);
            self.record(Op::Splice { file, at, removed: removed.into(), inserted: inserted.into() }, edit);
        }
        Ok(())
    }

    fn play(&mut self, op: &Op) {
        match op {
            Op::Splice { file, at, removed, inserted } => {
                if let Some(index) = self.position(file) {
                    Arc::make_mut(&mut self.texts[index]).splice(*at..at + removed.len(), inserted);
                }
            }
            Op::Create { position, text } => self.texts.insert(*position, text.clone()),
            Op::Delete { position, .. } => drop(self.texts.remove(*position)),
            Op::Rename { from, to } => {
                if let Some(index) = self.position(from) {
                    Arc::make_mut(&mut self.texts[index]).rename(to.clone());
                }
            }
        }
    }
}

/// The length in bytes of the characters that both begin with.
fn shared_len(a: impl Iterator<Item = char>, b: impl Iterator<Item = char>) -> usize {
    a.zip(b).take_while(|(a, b)| a == b).map(|(c, _)| c.len_utf8()).sum()
}
