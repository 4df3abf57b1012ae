//! Addresses that the text does not spell out: fields inside a packed string, and keys in another letter case.

use serde_json::Value;

use super::{Packing, Schema, Type};
use crate::document::{Address, Change, Document, EditError, Node, Step, Syntax, Text};

impl Packing {
    /// A stand-in for the text that holds `node`, in which that address leads to the fields and not to the string.
    pub fn unpacked(&self, node: Node<'_>) -> Document {
        self.stand_in(node, |index, inner| std::iter::repeat_n(Value::Null, index).chain([inner]).collect())
    }

    /// `at_index` makes a container that has a value at an index.
    fn stand_in(&self, node: Node<'_>, at_index: impl Fn(usize, Value) -> Value) -> Document {
        let address = node.address();
        let fields = (self.unpack)(node.as_text().unwrap_or_default());
        let whole = address.steps().iter().rev().fold(fields, |inner, step| match step {
            Step::Key(key) => Value::from_iter([(&**key, inner)]),
            Step::Index(index) => at_index(*index, inner),
        });
        Document::new(Text::new(&address.file, &whole.to_string(), Syntax::JSON))
    }
}

/// The change to the text that a change to such an address amounts to. `None` for any other change.
pub(super) fn translate<F: Schema + ?Sized>(
    format: &F,
    document: &Document,
    change: &Change,
) -> Result<Option<Change>, EditError> {
    match target(format, document, change) {
        Some(Target::Packed(string, change)) => string.changed(&[change]).map(Some),
        Some(Target::Respelt(change)) => Ok(Some(change)),
        None => Ok(None),
    }
}

pub(super) enum Target<'a> {
    /// A change to the fields of a packed string.
    Packed(PackedString<'a>, Change),
    /// A change with its keys in the letter case of the text.
    Respelt(Change),
}

#[derive(Clone, Copy)]
pub(super) struct PackedString<'a> {
    pub node: Node<'a>,
    packing: &'static Packing,
}

impl PackedString<'_> {
    /// The change to the whole string that makes these changes to its fields. None may depend on another.
    pub fn changed(self, changes: &[Change]) -> Result<Change, EditError> {
        // An index also finds a key, which spares padding a long list.
        let mut fields =
            self.packing.stand_in(self.node, |index, inner| Value::from_iter([(index.to_string(), inner)]));
        let address = self.node.address();
        match as_one_change(&fields, changes) {
            Some(joined) => fields.apply(&[joined], &|_, _| Vec::new())?,
            None => fields.apply(changes, &|_, _| Vec::new())?,
        };
        let packed = (self.packing.pack)(self.node.str().unwrap_or_default(), &fields.node(&address).to_value());
        packed.map(|text| Change::set(address, text)).map_err(EditError::Refused)
    }
}

/// Several changes as one splice, if all of them can be joined.
fn as_one_change(fields: &Document, changes: &[Change]) -> Option<Change> {
    if changes.len() < 2 {
        return None;
    }
    let plans = changes.iter().map(|change| fields.plan(std::slice::from_ref(change), &|_, _| Vec::new()));
    let (joined, made) = fields.main().join_plans(&plans.collect::<Option<Vec<_>>>()?)?;
    (made.len() == changes.len()).then_some(joined)
}

/// What a change is really about, when the text does not spell out its address.
pub(super) fn target<'a, F: Schema + ?Sized>(
    format: &F,
    document: &'a Document,
    change: &Change,
) -> Option<Target<'a>> {
    let address = change.address()?;
    let text = document.text(&address.file)?;
    let (mut node, mut spelt) = (text.root(), address.clone());
    let shape_of = |node: Node<'_>| format.locate(document, &node.address()).map(|located| located.shape.resolve(node));
    let is_about_members = matches!(change, Change::Append(..) | Change::Move { .. });
    for depth in 0..address.steps().len() + usize::from(is_about_members) {
        if node.str().is_some()
            && let Some(Type::Packed(packing, _)) = shape_of(node).map(|shape| &shape.ty)
        {
            return Some(Target::Packed(PackedString { node, packing }, readdressed(change, spelt)));
        }
        let Some(step) = address.steps().get(depth) else { break };
        if let (Step::Key(key), false) = (step, node.step(step).exists())
            && let Some((written, _)) = node.members().filter(|(name, _)| name.eq_ignore_ascii_case(key)).last()
            && shape_of(node).and_then(|shape| shape.object(node)).is_some_and(|object| object.any_case)
        {
            spelt.pointer.0[depth] = written.into();
        }
        node = node.step(&spelt.steps()[depth]);
    }
    (spelt != *address).then(|| Target::Respelt(readdressed(change, spelt)))
}

fn readdressed(change: &Change, to: Address) -> Change {
    match change.clone() {
        Change::Set(_, value) => Change::Set(to, value),
        Change::Remove(_) => Change::Remove(to),
        Change::Insert(_, value) => Change::Insert(to, value),
        Change::Append(_, value) => Change::Append(to, value),
        Change::AppendAll(_, values) => Change::AppendAll(to, values),
        other => other,
    }
}
