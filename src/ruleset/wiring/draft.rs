//! A plan in the making, with a copy of the document that already has its changes.

use rustc_hash::FxHashSet;
use serde_json::Value;

use super::{Plan, Planned, Refusal, refuse};
use crate::{
    document::{Address, Change, Document, Node},
    ruleset::{Item, MARINARA, Ruleset, economy::label_of, shape::patterns, templates},
    shape::{
        Format, Kind, Type,
        words::{id_from_label, plural, quoted},
    },
};

pub struct Draft {
    document: Document,
    plan: Plan,
}

impl Draft {
    pub fn new(ruleset: Ruleset<'_>) -> Self {
        Self { document: ruleset.document.clone(), plan: Plan::default() }
    }

    /// The ruleset as the plan so far leaves it.
    pub fn ruleset(&self) -> Ruleset<'_> {
        Ruleset::new(&self.document)
    }

    pub fn node(&self, address: &Address) -> Node<'_> {
        self.document.node(address)
    }

    /// The label of the thing at an address, in quotes.
    pub fn name(&self, address: &Address) -> String {
        quoted(label_of(self.node(address)))
    }

    pub fn say(&mut self, step: impl Into<String>) {
        self.plan.steps.push(step.into());
    }

    pub fn caution(&mut self, caution: impl Into<String>) {
        self.plan.cautions.push(caution.into());
    }

    pub fn apply(&mut self, changes: impl Into<Vec<Change>>) -> Result<(), Refusal> {
        let mut changes = changes.into();
        let order = |document: &Document, address: &Address| MARINARA.key_order(document, address);
        self.document.apply(&changes, &order).map_err(|error| Refusal(error.to_string()))?;
        self.plan.changes.append(&mut changes);
        Ok(())
    }

    pub fn set(&mut self, address: Address, value: impl Into<Value>) -> Result<(), Refusal> {
        self.apply([Change::set(address, value)])
    }

    pub fn has_room(&self, list: &Address) -> bool {
        let shape = MARINARA.locate(&self.document, list).map(|located| &located.shape.ty);
        matches!(shape, Some(Type::List { max, .. }) if self.node(list).len() < *max)
    }

    /// Adds to a list before `index`. `full` is the start of the refusal: "The table has as many lines".
    pub fn insert(&mut self, list: &Address, index: usize, value: Value, full: &str) -> Result<Address, Refusal> {
        if !self.has_room(list) {
            return refuse(format!("{full} as the Engine allows"));
        }
        self.apply([Change::Insert(list.child(index), value)])?;
        Ok(list.child(index))
    }

    pub fn push(&mut self, list: &Address, value: Value, full: &str) -> Result<Address, Refusal> {
        self.insert(list, self.node(list).len(), value, full)
    }

    /// Declares the smallest valid thing of a kind at the end of the list at `path`, and gives its id and address.
    pub fn declare(&mut self, kind: &Kind, path: &str, stem: &str, label: &str) -> Result<(String, Address), Refusal> {
        let list = self.ruleset().at(path);
        let label = checked_label(label, 80, kind.noun, list)?;
        let (id, address) = (free_id(list, stem, '_', kind.id), self.ruleset().address(path).child(list.len()));
        match kind.declare.and_then(|declare| declare(&self.document, &id, &label)) {
            Some(changes) => self.apply(changes).map(|()| (id, address)),
            None => refuse(format!("The ruleset has as many {} as the Engine allows", plural(kind.noun))),
        }
    }

    /// The address of the member with this id of the list at `path`.
    pub fn find(&self, kind: &Kind, path: &str, id: &str) -> Result<Address, Refusal> {
        let found = self.ruleset().at(path).by_id(id).present();
        found.map(Node::address).ok_or_else(|| Refusal(format!("There is no {} {}", kind.noun, quoted(id))))
    }

    pub fn finish(self) -> Planned {
        Ok(self.plan)
    }
}

/// An id made from a label, which no member of the list has.
pub fn free_id(list: Node<'_>, label: &str, joint: char, fallback: &str) -> String {
    let taken: FxHashSet<&str> = list.items().filter_map(|member| member.get("id").str()).collect();
    id_from_label(label, joint, fallback, |id| taken.contains(id))
}

/// A label cut to length, if the Engine takes it and no member of the list has it.
pub fn checked_label(label: &str, most: usize, noun: &str, list: Node<'_>) -> Result<String, Refusal> {
    let label: String = label.trim().chars().take(most).collect();
    if label.is_empty() {
        refuse(format!("Give the new {noun} a name"))
    } else if let Some(fault) = (patterns::PROMPT_SAFE.fault)(&label) {
        refuse(fault)
    } else if has_label(list, &label) {
        refuse(format!("There is already a {noun} called {}", quoted(&label)))
    } else {
        Ok(label)
    }
}

/// A label that the editor makes up, cut to fit and numbered if a member of the list has it.
pub fn free_label(list: Node<'_>, label: &str, most: usize) -> String {
    let stem: String = label.chars().take(most - 5).collect();
    templates::free_label(&stem, |label| has_label(list, label))
}

fn has_label(list: Node<'_>, label: &str) -> bool {
    let label = label.trim().to_lowercase();
    list.items().any(|member| label_of(member).trim().to_lowercase() == label)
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
