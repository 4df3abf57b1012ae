//! Text in a box that must be read as a value, such as a number or dice.
//!
//! A box shows the author's own spelling while they type. Text that is no value stays in it, and is an error until it
//! is mended or discarded, so that what is on screen is never other than what is exported.

use std::sync::Arc;

use super::{cx::Cx, form::removal};
use crate::{
    document::{Address, Change, Document, follow_edit},
    shape::{Code, Problem, Severity},
};

pub static UNFINISHED: Code = Code {
    id: "unfinished-value",
    severity: Severity::Error,
    help: "What is typed in a box is not a value, so the file does not have it. Finish it, or discard it to see what \
           the file has. Nothing is exported until then.",
};

#[derive(Default)]
pub struct TypedTexts {
    texts: Vec<Typed>,
    /// The document that their addresses are for.
    document: Option<Document>,
    /// Changes whenever their problems may have.
    version: u64,
}

pub struct Typed {
    pub address: Address,
    pub text: String,
    /// The document's text for the value, once the last keystroke is in it. If that changes by other means, this goes.
    pub written: Option<String>,
    /// Likewise, how the box would show the value.
    pub shown: Option<String>,
    pub state: State,
}

#[derive(Clone, PartialEq)]
pub enum State {
    /// The document has it, in its own spelling.
    Taken,
    /// The key is removed when the box is left.
    Emptied,
    /// With the message of its problem.
    Unfinished(String),
}

impl TypedTexts {
    pub fn version(&self) -> u64 {
        self.version
    }

    pub fn at(&mut self, address: &Address) -> Option<&mut Typed> {
        self.texts.iter_mut().find(|typed| typed.address == *address)
    }

    pub fn keep(&mut self, typed: Typed) {
        self.discard(&typed.address);
        self.texts.push(typed);
    }

    pub fn discard(&mut self, address: &Address) {
        self.texts.retain(|typed| typed.address != *address);
        self.version += 1;
    }

    /// Keeps each text with its value as the document changes.
    pub fn follow(&mut self, document: &Document) {
        let before = self.document.take().unwrap_or_else(|| document.clone());
        self.texts.retain_mut(|typed| {
            let Some(address) = follow_edit(&typed.address, &before, document) else { return false };
            typed.address = address;
            typed.written.as_ref().is_none_or(|written| *written == document.node(&typed.address).raw())
        });
        self.document = (!self.texts.is_empty()).then(|| document.clone());
    }

    pub fn problems(&self) -> Vec<Arc<Problem>> {
        let problem = |typed: &Typed| {
            let State::Unfinished(message) = &typed.state else { return None };
            let (address, message) = (typed.address.clone(), message.clone());
            Some(Arc::new(Problem {
                code: &UNFINISHED,
                address,
                range: None,
                is_about_key: false,
                message,
                fixes: Vec::new(),
            }))
        };
        self.texts.iter().filter_map(problem).collect()
    }
}

/// Does what leaving its box would do for each text: the key of an emptied one is removed.
pub fn commit(cx: &mut Cx<'_>) {
    let done = cx.memory.get::<TypedTexts>().texts.extract_if(.., |typed| !matches!(typed.state, State::Unfinished(_)));
    let emptied = done.filter(|typed| typed.state == State::Emptied);
    let emptied: Vec<Address> = emptied.map(|typed| typed.address).collect();
    let removals: Vec<Change> = emptied.iter().flat_map(|address| removal(cx, address)).collect();
    if !removals.is_empty() {
        cx.edit("Remove empty value", removals);
    }
}
