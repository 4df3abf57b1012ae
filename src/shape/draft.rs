//! An edit in the making. Each step sees a copy of the document that already has the steps before it.

use rustc_hash::FxHashSet;
use serde_json::Value;

use super::{Schema, TextRule, Type};
use crate::{
    document::{Address, Change, Document, EditError, Node, Step},
    text::words::{self, quoted},
};

/// Why an edit cannot be made, in an author's words.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

impl From<EditError> for Refusal {
    fn from(error: EditError) -> Self {
        Self(error.to_string())
    }
}

pub fn refuse<T>(reason: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal(reason.into()))
}

/// Making one is cheap, so it also serves only to ask for room or for a free name.
pub struct Draft {
    document: Document,
    schema: &'static dyn Schema,
    changes: Vec<Change>,
}

impl Draft {
    pub fn new(document: &Document, schema: &'static dyn Schema) -> Self {
        Self { document: document.clone(), schema, changes: Vec::new() }
    }

    /// The document as the steps so far leave it.
    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn node(&self, address: &Address) -> Node<'_> {
        self.document.node(address)
    }

    /// All steps, to be applied to the original as one batch.
    pub fn into_changes(self) -> Vec<Change> {
        self.changes
    }

    pub fn apply(&mut self, changes: impl Into<Vec<Change>>) -> Result<(), Refusal> {
        let mut changes = changes.into();
        self.schema.apply(&mut self.document, &changes)?;
        self.changes.append(&mut changes);
        Ok(())
    }

    pub fn set(&mut self, address: Address, value: impl Into<Value>) -> Result<(), Refusal> {
        self.apply([Change::set(address, value)])
    }

    /// How many more members a list or a map takes.
    pub fn room(&self, list: &Address) -> usize {
        self.limit(list).map_or(usize::MAX, |(_, most)| most.saturating_sub(self.node(list).len()))
    }

    pub fn require_room(&self, list: &Address, members: usize) -> Result<(), Refusal> {
        match self.limit(list).filter(|_| self.room(list) < members) {
            Some((label, most)) => refuse(format!("There is no room: {} holds at most {most}", quoted(label))),
            None => Ok(()),
        }
    }

    /// A list's label, and the most members that it may have.
    fn limit(&self, list: &Address) -> Option<(&'static str, usize)> {
        let located = self.schema.locate(&self.document, list)?;
        match located.shape.resolve(self.node(list)).ty {
            Type::List { max, .. } | Type::Map { max, .. } => Some((located.key.map_or("List", |key| key.label), max)),
            _ => None,
        }
    }

    /// Adds to a list before `index`, and gives the new member's address.
    pub fn insert(&mut self, list: &Address, index: usize, value: Value) -> Result<Address, Refusal> {
        self.require_room(list, 1)?;
        self.apply([Change::Insert(list.child(index), value)])?;
        Ok(list.child(index))
    }

    pub fn append(&mut self, list: &Address, value: Value) -> Result<Address, Refusal> {
        self.insert(list, self.node(list).len(), value)
    }

    /// Copies a member of a list to just after itself, with an id and a label of its own, or that of a map to a new key.
    pub fn duplicate(&mut self, member: &Address) -> Result<Address, Refusal> {
        let Some((list, step)) = member.parent().zip(member.last()) else {
            return refuse("A whole file cannot be duplicated here");
        };
        if self.schema.holds_named_things(&self.document, member) {
            return refuse("A copy would repeat the names of all that this holds. Add a new one, and duplicate those");
        }
        self.require_room(&list, 1)?;
        let copy = match step {
            Step::Index(index) => list.child(index + 1),
            Step::Key(key) => list.child(&*words::free_label(&format!("{key} copy"), |key| self.node(&list).has(key))),
        };
        let original = self.node(member);
        let mut changes = vec![Change::Copy { from: member.clone(), to: copy.clone() }];
        // An `id` that names another thing says what the member is about, and stays.
        let is_own_id = self.text_rule(&member.child("id")).is_some_and(|rule| rule.names.is_none());
        if let Some(id) = original.get("id").str().filter(|_| is_own_id) {
            changes.push(Change::set(copy.child("id"), self.free_id(&list, &format!("{id} copy"), None)));
            if let Some(label) = original.get("label").str() {
                changes.push(Change::set(copy.child("label"), self.free_label(&list, &format!("{label} copy"))));
            }
        }
        self.apply(changes).map(|()| copy)
    }

    /// A valid id for a new member of a list, made from a label. `own` counts as free.
    pub fn free_id(&self, list: &Address, label: &str, own: Option<&str>) -> String {
        self.free_id_by(self.member_rule(list, "id"), list, label, own)
    }

    /// Like [`free_id`](Self::free_id), for a list whose shape the document does not yet settle.
    pub fn free_id_by(&self, rule: Option<&TextRule>, list: &Address, label: &str, own: Option<&str>) -> String {
        let taken: FxHashSet<&str> = self.rivals(list).filter_map(|member| member.get("id").str()).collect();
        let joint = if rule.is_none_or(|rule| rule.allows("a_b")) { '_' } else { '-' };
        let fallback = rule.and_then(|rule| rule.declares).map_or("new", |kind| kind.id);
        words::id_from_label(label, joint, fallback, |id| own != Some(id) && taken.contains(id))
    }

    /// A label that the editor makes up for a new member of a list: cut to fit, and numbered if it is taken.
    pub fn free_label(&self, list: &Address, label: &str) -> String {
        const ROOM_FOR_NUMBER: usize = 5;
        let most = self.member_rule(list, "label").map_or(usize::MAX, |rule| rule.max.saturating_sub(ROOM_FOR_NUMBER));
        let (stem, taken) = (label.chars().take(most).collect::<String>(), folded_labels(self.rivals(list)));
        words::free_label(stem.trim_end(), |label| taken.contains(&folded(label)))
    }

    /// A label that the author typed for a new member of a list, cut to length, if it is valid and free.
    pub fn checked_label(&self, list: &Address, label: &str, noun: &str) -> Result<String, Refusal> {
        let rule = self.member_rule(list, "label");
        let label: String = label.trim().chars().take(rule.map_or(usize::MAX, |rule| rule.max)).collect();
        if label.is_empty() {
            refuse(format!("Give the new {noun} a name"))
        } else if let Some(fault) = rule.and_then(|rule| (rule.pattern?.fault)(&label)) {
            refuse(fault)
        } else if folded_labels(self.node(list).items()).contains(&folded(&label)) {
            refuse(format!("There is already a {noun} called {}", quoted(&label)))
        } else {
            Ok(label)
        }
    }

    /// Refuses a text that breaks the rule of its place.
    pub fn require_valid(&self, address: &Address) -> Result<(), Refusal> {
        let text = self.node(address).str().unwrap_or_default();
        let Some(rule) = self.text_rule(address).filter(|rule| !rule.allows(text)) else { return Ok(()) };
        match rule.pattern.and_then(|pattern| (pattern.fault)(text)) {
            Some(fault) => refuse(fault),
            None => refuse(format!("{} must be {} to {} characters long", quoted(text), rule.min, rule.max)),
        }
    }

    /// The members that a new one of this list must differ from.
    fn rivals(&self, list: &Address) -> impl Iterator<Item = Node<'_>> {
        let own = self.node(list);
        let others = self.schema.rival_lists(&self.document, list).into_iter().filter(move |other| !other.is_same(own));
        others.chain([own]).flat_map(Node::items)
    }

    /// The rule for a text key of a member that is still to be added.
    fn member_rule(&self, list: &Address, key: &str) -> Option<&'static TextRule> {
        let member = list.child(self.node(list).len());
        let shape = self.schema.locate(&self.document, &member)?.shape.resolve(self.node(&member));
        match &shape.known_keys(self.node(&member))?.key(key)?.shape.ty {
            Type::Text(rule) => Some(rule),
            _ => None,
        }
    }

    fn text_rule(&self, address: &Address) -> Option<&'static TextRule> {
        match &self.schema.locate(&self.document, address)?.shape.ty {
            Type::Text(rule) => Some(rule),
            _ => None,
        }
    }
}

fn folded(label: &str) -> String {
    label.trim().to_lowercase()
}

fn folded_labels<'a>(members: impl Iterator<Item = Node<'a>>) -> FxHashSet<String> {
    members.filter_map(|member| member.get("label").str().or(member.get("id").str())).map(folded).collect()
}
