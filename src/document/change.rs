//! Changes by address, and how each becomes splices.

use std::{ops::Range, sync::Arc};

use serde_json::Value;

use super::{
    Address, Dialect, Document, Edit, EditError, Node, Step, Syntax, Text,
    edit::Op,
    effect::{Effect, has_only_effects},
    plan::{joined, overridden_removals},
    syntax::{Fragment, Splice},
};

/// One thing to do to a document. In a batch, each change sees the result of those before it.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    /// Sets a value, making missing parents. Only what differs is rewritten, and comment keys stay.
    Set(Address, Value),
    /// Removes a member. Nothing happens when it is absent.
    Remove(Address),
    /// Adds to a list before the index that the address ends in.
    Insert(Address, Value),
    /// Adds to the end of a list, making the list if need be.
    Append(Address, Value),
    /// Like an [`Append`](Self::Append) of each value, but JSON text is scanned again once and not for each.
    AppendAll(Address, Vec<Value>),
    /// Writes a value again as it is spelt, as a new key or before an index.
    Copy {
        from: Address,
        to: Address,
    },
    /// Moves a list member so that its index becomes `to`.
    Move {
        list: Address,
        from: usize,
        to: usize,
    },
    RenameKey(Address, String),
    /// Removes the members of an object that a later one with the same key overrides.
    RemoveOverridden(Address),
    /// Replaces bytes, whatever they mean.
    Splice {
        file: Arc<str>,
        range: Range<usize>,
        text: String,
    },
    /// Replaces a whole text.
    Rewrite {
        file: Arc<str>,
        text: String,
    },
    Create {
        file: Arc<str>,
        text: String,
        syntax: Syntax,
    },
    Delete(Arc<str>),
    Rename {
        from: Arc<str>,
        to: Arc<str>,
    },
}

impl Change {
    pub fn set(address: Address, value: impl Into<Value>) -> Self {
        Self::Set(address, value.into())
    }

    /// The text that this changes.
    pub fn file(&self) -> &Arc<str> {
        self.target().0
    }

    /// The value this change is about, if it is about one.
    pub fn address(&self) -> Option<&Address> {
        self.target().1
    }

    fn target(&self) -> (&Arc<str>, Option<&Address>) {
        match self {
            Self::Set(address, _)
            | Self::Remove(address)
            | Self::Insert(address, _)
            | Self::Append(address, _)
            | Self::AppendAll(address, _)
            | Self::Copy { to: address, .. }
            | Self::Move { list: address, .. }
            | Self::RenameKey(address, _)
            | Self::RemoveOverridden(address) => (&address.file, Some(address)),
            Self::Splice { file, .. }
            | Self::Rewrite { file, .. }
            | Self::Create { file, .. }
            | Self::Delete(file)
            | Self::Rename { from: file, .. } => (file, None),
        }
    }
}

/// A number as a value that is written `3`, never `3.0`.
pub fn number(value: f64) -> Value {
    if value.fract() == 0.0 && value.abs() < 2f64.powi(53) { (value as i64).into() } else { value.into() }
}

/// The usual order of the keys of the object at an address. A new key goes after the last that precedes it here.
pub type KeyOrder<'a> = &'a dyn Fn(&Document, &Address) -> Vec<&'static str>;

type Translate<'a> = &'a dyn Fn(&Document, &Change) -> Result<Option<Change>, EditError>;

impl Document {
    /// Makes all of the changes or none.
    pub fn apply(&mut self, changes: &[Change], order: KeyOrder<'_>) -> Result<Edit, EditError> {
        self.apply_translated(changes, order, &|_, _| Ok(None))
    }

    /// Like [`apply`](Self::apply), but `translate` may put another change in the place of each when its turn comes.
    pub fn apply_translated(
        &mut self,
        changes: &[Change],
        order: KeyOrder<'_>,
        translate: Translate<'_>,
    ) -> Result<Edit, EditError> {
        let at_once = self.removals_as_one(changes, order, translate);
        let changes = at_once.as_ref().map_or(changes, std::slice::from_ref);
        let mut batch = Batch { document: self, order, edit: Edit::default() };
        let result = changes.iter().try_for_each(|change| {
            let translated = translate(batch.document, change)?;
            batch.apply(translated.as_ref().unwrap_or(change))
        });
        let edit = batch.edit;
        if result.is_err() {
            self.undo(&edit);
        }
        result.map(|()| edit)
    }

    /// The removal of many texts from one list as a single splice, so that the file is not scanned again for each.
    fn removals_as_one(&self, changes: &[Change], order: KeyOrder<'_>, translate: Translate<'_>) -> Option<Change> {
        const FEW: usize = 16;
        let list = changes.get(FEW)?.address()?.parent().filter(|list| self.node(list).is_list())?;
        let removes_text = |change: &Change| {
            matches!(change, Change::Remove(member) if list.contains(member) && self.node(member).str().is_some())
                && matches!(translate(self, change), Ok(None))
        };
        let plan = changes.iter().all(removes_text).then(|| self.plan(changes, order))??;
        self.text(&list.file)?.join_plans(&[plan]).map(|(splice, _)| splice)
    }
}

struct Batch<'a> {
    document: &'a mut Document,
    order: KeyOrder<'a>,
    edit: Edit,
}

type Outcome = Result<(), EditError>;

impl Batch<'_> {
    fn apply(&mut self, change: &Change) -> Outcome {
        match change {
            Change::Set(address, value) => self.set(address, value),
            Change::Remove(address) => self.remove(address),
            Change::Insert(address, value) => self.add(address, &Fragment::Value(value)),
            Change::Append(list, value) => self.append(list, value),
            Change::AppendAll(list, values) => self.append_all(list, values),
            Change::Copy { from, to } => self.add(to, &self.raw(from)?),
            Change::Move { from, to, .. } if from == to => Ok(()),
            Change::Move { list, from, to } => {
                self.insert(&list.child(to + usize::from(to > from)), &self.raw(&list.child(*from))?)?;
                self.remove(&list.child(from + usize::from(to < from)))
            }
            Change::RenameKey(address, to) => self.rename_key(address, to),
            Change::RemoveOverridden(object) => self.remove_overridden(object, None),
            Change::Splice { file, range, text } => self.document.splice(file, range.clone(), text, &mut self.edit),
            Change::Rewrite { file, text } => {
                let whole = 0..self.document.texts[self.position(file)?].len();
                self.document.splice(file, whole, text, &mut self.edit)
            }
            Change::Create { file, .. } | Change::Rename { to: file, .. } if self.document.text(file).is_some() => {
                Err(EditError::FileExists(file.clone()))
            }
            Change::Create { file, text, syntax } => {
                let text = Arc::new(Text::new(file, text, *syntax));
                self.record(Op::Create { position: self.document.texts.len(), text })
            }
            Change::Delete(file) => match self.position(file)? {
                0 => Err(EditError::MainFile(file.clone())),
                position => self.record(Op::Delete { position, text: self.document.texts[position].clone() }),
            },
            Change::Rename { from, to } => {
                self.position(from)?;
                self.record(Op::Rename { from: from.clone(), to: to.clone() })
            }
        }
    }

    fn record(&mut self, op: Op) -> Outcome {
        self.document.record(op, &mut self.edit);
        Ok(())
    }

    fn position(&self, file: &Arc<str>) -> Result<usize, EditError> {
        self.document.position(file).ok_or_else(|| EditError::NoSuchFile(file.clone()))
    }

    fn node(&self, address: &Address) -> Result<Node<'_>, EditError> {
        let text = &self.document.texts[self.position(&address.file)?];
        if text.is_broken() {
            return Err(EditError::BrokenSyntax(address.file.clone()));
        }
        Ok(text.root().follow(&address.pointer))
    }

    fn existing(&self, address: &Address) -> Result<Node<'_>, EditError> {
        self.node(address)?.present().ok_or_else(|| EditError::NothingThere(address.clone()))
    }

    fn raw(&self, address: &Address) -> Result<Fragment<'static>, EditError> {
        let node = self.existing(address)?;
        Ok(node.text().syntax().writer().fragment(node))
    }

    fn splice(&mut self, address: &Address, splice: Splice, effect: &Effect) -> Outcome {
        let root = address.prefix(0);
        // What YAML means depends on the lines around it, so a splice may reach further than its own value.
        let before = self.node(&root)?;
        let before = (before.text().syntax().dialect == Dialect::Yaml).then(|| before.to_value());
        self.document.splice(&address.file, splice.range, &splice.text, &mut self.edit)?;
        let after = self.node(&root).map_err(|_| EditError::WouldBreak(address.file.clone()))?;
        if before.is_some_and(|before| !has_only_effects(before, [effect], after.text())) {
            return Err(EditError::WouldAlterMore(address.file.clone()));
        }
        Ok(())
    }

    fn set(&mut self, address: &Address, value: &Value) -> Outcome {
        let node = self.node(address)?;
        match value {
            _ if !node.exists() => self.add(address, &Fragment::Value(value)),
            Value::Object(members) if node.is_object() && node.written().next().is_some() => {
                let dropped = node.members().filter(|(key, _)| !members.contains_key(*key));
                let dropped: Vec<Address> = dropped.map(|(key, _)| address.child(key)).collect();
                members.iter().try_for_each(|(key, value)| self.set(&address.child(key.as_str()), value))?;
                dropped.iter().try_for_each(|member| self.remove(member))
            }
            Value::Array(items) if node.is_list() && !node.is_empty() => {
                let old_len = node.len();
                items.iter().enumerate().try_for_each(|(index, item)| self.set(&address.child(index), item))?;
                (items.len()..old_len).rev().try_for_each(|index| self.remove(&address.child(index)))
            }
            Value::Number(new) if new.is_f64() && node.num() == new.as_f64() => Ok(()),
            _ if node.to_value() == *value => Ok(()),
            _ => {
                let splice = node.text().syntax().writer().replace(node, &Fragment::Value(value));
                self.splice(address, splice, &Effect::Set(address.pointer.clone(), value.clone()))
            }
        }
    }

    fn append(&mut self, list: &Address, value: &Value) -> Outcome {
        match self.node(list)?.filled().present() {
            Some(node) if node.is_list() => self.add(&list.child(node.len()), &Fragment::Value(value)),
            Some(_) => Err(EditError::WrongType(list.clone(), "a list")),
            None => self.set(list, &Value::Array(vec![value.clone()])),
        }
    }

    fn append_all(&mut self, list: &Address, values: &[Value]) -> Outcome {
        let Some((first, rest)) = values.split_first() else { return Ok(()) };
        self.append(list, first)?;
        if self.node(list)?.text().syntax().dialect == Dialect::Yaml {
            return rest.iter().try_for_each(|value| self.append(list, value));
        }
        self.make_room(list, None, rest)?;
        // Each of the others is written as if it came right after the first, so their splices all begin at one place.
        let node = self.node(list)?;
        let (writer, end) = (node.text().syntax().writer(), node.len());
        let mut splices = rest.iter().map(|value| writer.insert(node, end, None, &Fragment::Value(value)));
        let Some(mut joined) = splices.next() else { return Ok(()) };
        joined.text.extend(splices.map(|splice| splice.text));
        self.splice(list, joined, &Effect::Nothing)
    }

    fn make_room(&mut self, container: &Address, key: Option<&str>, values: &[Value]) -> Outcome {
        let node = self.node(container)?;
        match node.text().syntax().writer().make_room(node, key, values) {
            Some(splice) => self.splice(container, splice, &Effect::Nothing),
            None => Ok(()),
        }
    }

    /// Inserts into a container that grows by it.
    fn add(&mut self, address: &Address, fragment: &Fragment<'_>) -> Outcome {
        if let Some((container, step)) = address.parent().zip(address.last()) {
            let key = if let Step::Key(key) = step { Some(&**key) } else { None };
            self.make_room(&container, key, std::slice::from_ref(fragment.data()))?;
        }
        self.insert(address, fragment)
    }

    fn insert(&mut self, address: &Address, fragment: &Fragment<'_>) -> Outcome {
        let missing = || EditError::NothingThere(address.clone());
        let (parent, step) = address.parent().zip(address.last()).ok_or_else(missing)?;
        let container = self.node(&parent)?.filled();
        let writer = container.text().syntax().writer();
        let splice = match (step, fragment) {
            (Step::Index(0), Fragment::Value(value)) if !container.exists() => {
                return self.set(&parent, &Value::Array(vec![(*value).clone()]));
            }
            (Step::Key(key), Fragment::Value(value)) if !container.exists() => {
                return self.set(&parent, &[(&**key, (*value).clone())].into_iter().collect());
            }
            _ if !container.exists() => return Err(missing()),
            _ if container.is_object() && container.step(step).exists() => {
                return Err(EditError::KeyExists(address.clone()));
            }
            _ if container.is_object() => {
                let key = step.to_string();
                let position = usual_position(container, &key, &(self.order)(self.document, &parent));
                writer.insert(container, position, Some(&key), fragment)
            }
            (Step::Index(index), _) if container.is_list() && *index <= container.len() => {
                writer.insert(container, *index, None, fragment)
            }
            (Step::Index(_), _) if container.is_list() => return Err(missing()),
            (Step::Index(_), _) => return Err(EditError::WrongType(parent, "a list")),
            (Step::Key(_), _) => return Err(EditError::WrongType(parent, "an object")),
        };
        self.splice(address, splice, &Effect::Insert(address.pointer.clone(), fragment.data().clone()))
    }

    fn remove(&mut self, address: &Address) -> Outcome {
        let (parent, step) = address.parent().zip(address.last()).ok_or(EditError::MainFile(address.file.clone()))?;
        // An earlier member with the same key would otherwise come into force.
        self.remove_overridden(&parent, Some(&step.to_string()))?;
        let container = self.node(&parent)?;
        let position = container.step(step).present().and_then(|member| container.position_of(member));
        let Some(position) = position else { return Ok(()) };
        let splice = container.text().syntax().writer().remove(container, position);
        self.splice(address, splice, &Effect::Remove(address.pointer.clone()))
    }

    fn remove_overridden(&mut self, object: &Address, only: Option<&str>) -> Outcome {
        // Each pass removes at least one member, and as a rule all but the first.
        for _ in 0..self.node(object)?.overridden().count() {
            let node = self.node(object)?;
            let (splices, _) = overridden_removals(node, only);
            let Some(splice) = joined(node.text(), &splices) else { break };
            self.splice(object, splice, &Effect::Nothing)?;
        }
        Ok(())
    }

    fn rename_key(&mut self, address: &Address, to: &str) -> Outcome {
        let missing = || EditError::NothingThere(address.clone());
        let (parent, step) = address.parent().zip(address.last()).ok_or_else(missing)?;
        if step.to_string() == to {
            return Ok(());
        }
        self.remove_overridden(&parent, Some(&step.to_string()))?;
        let (object, member) = (self.node(&parent)?, self.existing(address)?);
        if object.has(to) {
            return Err(EditError::KeyExists(parent.child(to)));
        }
        let key = member.key().ok_or(EditError::WrongType(parent, "an object"))?;
        let splice = key.text().syntax().writer().rename_key(key, to);
        self.splice(address, splice, &Effect::RenameKey(address.pointer.clone(), to.to_owned()))
    }
}

/// Where a new key belongs: after the last key that usually precedes it, or at the end when it has no usual place.
pub(super) fn usual_position(object: Node<'_>, key: &str, order: &[&str]) -> usize {
    let rank = |key: &str| order.iter().position(|known| *known == key);
    let ranks: Vec<Option<usize>> = object.written().map(|(key, _)| key.and_then(Node::str).and_then(rank)).collect();
    let Some(own) = rank(key) else { return ranks.len() };
    let after_earlier = ranks.iter().rposition(|rank| rank.is_some_and(|rank| rank < own)).map(|at| at + 1);
    after_earlier.or_else(|| ranks.iter().position(Option::is_some)).unwrap_or(ranks.len())
}
