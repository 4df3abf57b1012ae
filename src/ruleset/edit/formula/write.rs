//! From a formula to a reference or a derived value, with the helpers that it needs.

use rustc_hash::FxHashSet;
use serde_json::{Value, json};

use super::{Formula, Operation, Rounding, helpers};
use crate::{
    document::{Address, Change, Node, Step, number},
    ruleset::{
        model::{Ruleset, SCHEMA, id_of, label_of},
        preview::sheet::inputs_of,
        schema::paths,
    },
    shape::{Draft, Refusal, Schema},
    text::words::id_from_label,
};

/// The keys of a derived value that say how it is worked out.
pub(super) const WORKING: [&str; 7] = ["op", "of", "multiplier", "round", "from", "table", "default"];
/// In characters. It leaves room in a label for the number of a part.
const LONGEST_NAME: usize = 60;

/// Where a formula is kept.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Home {
    /// A place that takes a value reference. It need not have one yet.
    Reference(Address),
    Derived(Address),
}

impl Home {
    pub fn address(&self) -> &Address {
        let (Self::Reference(address) | Self::Derived(address)) = self;
        address
    }
}

/// The changes that put a formula in its home. The helpers of the one that was there go, unless something else reads them.
pub fn write(ruleset: Ruleset<'_>, home: &Home, formula: &Formula) -> Result<Vec<Change>, Refusal> {
    let mut writer = Writer::new(ruleset, home);
    let changes = match home {
        Home::Reference(address) => vec![Change::Set(address.clone(), writer.reference(formula))],
        Home::Derived(address) => set_working(address, &writer.working(formula)),
    };
    writer.finish(changes)
}

/// Gives a derived value these keys of [`WORKING`], and none of the others.
pub(super) fn set_working(derived: &Address, working: &Value) -> Vec<Change> {
    let change = |key: &str| match working.get(key) {
        Some(value) => Change::Set(derived.child(key), value.clone()),
        None => Change::Remove(derived.child(key)),
    };
    WORKING.map(change).into()
}

pub(super) struct Writer<'a> {
    ruleset: Ruleset<'a>,
    /// The position of the derived value that the formula is of, or is an input of.
    owner: Option<usize>,
    /// The positions of the helpers that go, the last first.
    going: Vec<usize>,
    /// The new helpers, each after those that it reads. They have no labels yet.
    added: Vec<Value>,
    free_ids: Box<dyn Iterator<Item = String> + 'a>,
    /// What the helpers are called after.
    name: String,
}

impl<'a> Writer<'a> {
    pub(super) fn new(ruleset: Ruleset<'a>, home: &Home) -> Self {
        let (address, list) = (home.address(), ruleset.address(paths::DERIVED));
        let owner = match address.steps().get(list.steps().len()) {
            Some(Step::Index(position)) if list.contains(address) => Some(*position),
            _ => None,
        };
        let going = helpers::needed_only_by(ruleset, ruleset.document.node(address));
        let staying = ruleset.derived().items().enumerate().filter(|(position, _)| !going.contains(position));
        let taken: FxHashSet<&str> =
            staying.map(|(_, derived)| derived).chain(ruleset.fields().items()).map(id_of).collect();
        let (name, known_as) = match owner.map(|position| ruleset.derived().nth(position)) {
            Some(derived) => (label_of(derived).to_owned(), id_of(derived).to_owned()),
            None => place_names(ruleset, address),
        };
        let stem = id_from_label(&known_as, '_', "value", |_| false);
        let free_ids = Box::new(helpers::ids(&stem).filter(move |id| !taken.contains(id.as_str())));
        Self { ruleset, owner, going, added: Vec::new(), free_ids, name: name.chars().take(LONGEST_NAME).collect() }
    }

    pub(super) fn reference(&mut self, formula: &Formula) -> Value {
        match formula {
            Formula::Number(value) => json!({ "const": number(*value) }),
            Formula::Term(term) => term.reference.clone(),
            _ => {
                // The id is taken first, so that the whole has the plainest one.
                let id = self.free_ids.next().unwrap_or_default();
                let working = self.working(formula);
                self.added.push(json!({ "id": id, "working": working }));
                json!({ "derived": id })
            }
        }
    }

    /// The keys of [`WORKING`] for a derived value that comes to this formula.
    fn working(&mut self, formula: &Formula) -> Value {
        match formula {
            Formula::Number(_) | Formula::Term(_) => json!({ "op": "sum", "of": [self.reference(formula)] }),
            Formula::Rounded(inner, by, rounding) => self.scaled(inner, *by, *rounding),
            Formula::Combined(operation, parts) => match (operation, &parts[..]) {
                // Older Engines have no products, so a value is scaled wherever rounding cannot change it.
                (Operation::Product, [inner, Formula::Number(by)] | [Formula::Number(by @ -1.0), inner])
                    if formula.is_whole() =>
                {
                    self.scaled(inner, *by, Rounding::Down)
                }
                _ => json!({ "op": operation.op(), "of": self.inputs(*operation, parts) }),
            },
        }
    }

    fn scaled(&mut self, inner: &Formula, by: f64, rounding: Rounding) -> Value {
        let mut working = json!({ "op": "scale", "of": self.reference(inner), "multiplier": number(by) });
        if by.fract() != 0.0 || !inner.is_whole() {
            working["round"] = rounding.word().into();
        }
        working
    }

    /// Where there are more parts than one derived value takes, the first ones become a helper.
    pub(super) fn inputs(&mut self, operation: Operation, parts: &[Formula]) -> Vec<Value> {
        let (first, rest) = parts.split_at(parts.len().saturating_sub(operation.most_inputs()) + 1);
        let first = Formula::combined(operation, first.to_vec());
        [&first].into_iter().chain(rest).map(|part| self.reference(part)).collect()
    }

    /// The changes at the home, while its address holds, and then those that take old helpers out and put new ones in.
    pub(super) fn finish(self, mut changes: Vec<Change>) -> Result<Vec<Change>, Refusal> {
        let list = self.ruleset.address(paths::DERIVED);
        let growth = self.added.len().saturating_sub(self.going.len());
        Draft::new(self.ruleset.document, &SCHEMA).require_room(&list, growth)?;
        let place = self.owner.unwrap_or_else(|| self.place_for_helpers());
        let place = place - self.going.iter().filter(|position| **position < place).count();
        changes.extend(self.going.iter().map(|position| Change::Remove(list.child(*position))));
        for (index, added) in self.added.iter().enumerate() {
            let is_whole = self.owner.is_none() && index + 1 == self.added.len();
            let label = if is_whole { self.name.clone() } else { format!("{}, part {}", self.name, index + 1) };
            let mut helper = json!({ "id": added["id"], "label": label });
            for key in WORKING.into_iter().filter(|key| added["working"].get(key).is_some()) {
                helper[key] = added["working"][key].clone();
            }
            changes.push(Change::Insert(list.child(place + index), helper));
        }
        Ok(changes)
    }

    /// Last, or above the first value that reads a skill if they can stand there. What goes into a skill must.
    fn place_for_helpers(&self) -> usize {
        let derived: Vec<Node<'_>> = self.ruleset.derived().items().collect();
        let reads_skill =
            |derived: &Node<'_>| inputs_of(*derived).any(|input| input.has("skillMod") || input.has("saveMod"));
        let first = derived.iter().position(reads_skill).unwrap_or(derived.len());
        let inputs = self.added.iter().map(|added| &added["working"]["of"]);
        let mut inputs = inputs.flat_map(|of| of.as_array().map_or(std::slice::from_ref(of), Vec::as_slice));
        let must_be_below = inputs.any(|input| {
            let is_read = |derived: &Node<'_>| input["derived"] == id_of(*derived) && !helpers::is_helper(*derived);
            input.get("skillMod").or(input.get("saveMod")).is_some() || derived[first..].iter().any(is_read)
        });
        if must_be_below { derived.len() } else { first }
    }
}

/// What a place is called, and the same with the id of the thing that it is in: `Health: maximum`, `health Maximum`.
fn place_names(ruleset: Ruleset<'_>, address: &Address) -> (String, String) {
    let outward = || (1..=address.steps().len()).rev().map(|depth| address.prefix(depth));
    let key = outward().find_map(|place| SCHEMA.locate(ruleset.document, &place)?.key).map_or("Value", |key| key.label);
    let holder = outward().skip(1).map(|place| ruleset.document.node(&place)).find(|node| node.has("label"));
    match holder {
        Some(holder) => (format!("{}: {}", label_of(holder), key.to_lowercase()), format!("{} {key}", id_of(holder))),
        None => (key.to_owned(), key.to_owned()),
    }
}
