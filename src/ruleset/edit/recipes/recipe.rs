//! A plan in the making: a draft of its changes, and the sentences that explain them.

use std::ops::{Deref, DerefMut};

use super::{Plan, Planned};
use crate::{
    document::{Address, Node},
    ruleset::{
        edit::declare::declare,
        model::{Item, Ruleset, SCHEMA, label_of},
        schema::patterns,
    },
    shape::{Draft, Kind, Refusal, refuse},
    text::words::quoted,
};

pub struct Recipe {
    draft: Draft,
    steps: Vec<String>,
    cautions: Vec<String>,
    tags_items: bool,
}

impl Deref for Recipe {
    type Target = Draft;

    fn deref(&self) -> &Draft {
        &self.draft
    }
}

impl DerefMut for Recipe {
    fn deref_mut(&mut self) -> &mut Draft {
        &mut self.draft
    }
}

impl Recipe {
    pub fn new(ruleset: Ruleset<'_>) -> Self {
        Self {
            draft: Draft::new(ruleset.document, &SCHEMA),
            steps: Vec::new(),
            cautions: Vec::new(),
            tags_items: false,
        }
    }

    /// The ruleset as the plan so far leaves it.
    pub fn ruleset(&self) -> Ruleset<'_> {
        Ruleset::new(self.document())
    }

    /// The label of the thing at an address, in quotes.
    pub fn name(&self, address: &Address) -> String {
        quoted(label_of(self.node(address)))
    }

    pub fn say(&mut self, step: impl Into<String>) {
        self.steps.push(step.into());
    }

    pub fn caution(&mut self, caution: impl Into<String>) {
        self.cautions.push(caution.into());
    }

    pub fn mark_as_tagging(&mut self) {
        self.tags_items = true;
    }

    /// Declares the smallest valid thing of a kind, with an id made from `stem`. Gives its id and address.
    pub fn declare(&mut self, kind: &Kind, stem: &str, label: &str) -> Result<(String, Address), Refusal> {
        let list = self.ruleset().list_address(kind);
        let (id, label) = (self.free_id(&list, stem, None), self.checked_label(&list, label, kind.noun)?);
        declare(self, kind, &id, &label).map(|address| (id, address))
    }

    /// The address of the thing with this id.
    pub fn find(&self, kind: &Kind, id: &str) -> Result<Address, Refusal> {
        let found = self.ruleset().list(kind).by_id(id).present();
        found.map(Node::address).ok_or_else(|| Refusal(format!("There is no {} {}", kind.noun, quoted(id))))
    }

    pub fn finish(self) -> Planned {
        let Self { draft, steps, cautions, tags_items } = self;
        Ok(Plan { steps, cautions, tags_items, changes: draft.into_changes() })
    }
}

/// `catalog/entry`, if it is short enough for a loot line or a fake to name.
pub fn reference(item: Item<'_>) -> Result<String, Refusal> {
    let reference = item.reference().to_string();
    match (patterns::ITEM_REF.fault)(&reference) {
        Some(_) => refuse(format!("Mend the id {} first: nothing can name it as it is", quoted(&reference))),
        None if reference.len() > 81 => refuse("This item's id is too long for anything to name it. Shorten it first"),
        None => Ok(reference),
    }
}
