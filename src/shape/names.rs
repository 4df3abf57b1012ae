//! The kinds of thing that have ids, and which of them a document declares.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHashMap;

use super::{Code, Shape, Visit};
use crate::document::{Address, Change, Document, Node, key_class};

/// A kind of thing that is declared once and named elsewhere.
#[derive(Debug)]
pub struct Kind {
    /// Unique within a format, and its name on the command line.
    pub id: &'static str,
    /// In an author's words and in lower case: "loot table".
    pub noun: &'static str,
    /// The problem that an unknown name is, unless the place that names it says otherwise.
    pub unknown: Option<&'static Code>,
    /// Names match whatever their letter case and the white space around them.
    pub folded: bool,
    /// The kind that this is some of, as number stats are some of the stats. The ids are that kind's.
    pub whole: Option<&'static Kind>,
    /// The path of the list in the main file that declares them. Empty where there is no one such list.
    pub list: &'static str,
}

/// Gives the changes that declare a new thing of a kind.
pub type Declare = fn(document: &Document, kind: &Kind, id: &str, label: &str) -> Option<Vec<Change>>;

impl Kind {
    pub const fn new(id: &'static str, noun: &'static str, unknown: Option<&'static Code>) -> Self {
        Self { id, noun, unknown, folded: false, whole: None, list: "" }
    }

    /// The kind that owns the ids: this one, or the one that it is some of.
    pub fn owner(&self) -> &Self {
        self.whole.unwrap_or(self)
    }

    /// Whether `name` names the thing with this `id`.
    pub fn same_name(&self, name: &str, id: &str) -> bool {
        name == id || (self.folded && fold(name) == fold(id))
    }
}

impl PartialEq for Kind {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

fn fold(name: &str) -> String {
    name.trim().to_lowercase()
}

/// What a text names.
#[derive(Clone, Debug)]
pub struct Naming {
    pub kinds: Vec<&'static Kind>,
    pub unknown: Option<&'static Code>,
    pub only_with: Option<&'static str>,
    /// `kinds` are what to offer, but any name of their [owners](Kind::owner) passes.
    pub lenient: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Declared {
    pub id: String,
    /// Its label, or its id when it has none.
    pub label: String,
    /// Where the id is written.
    pub address: Address,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Declarations {
    list: Vec<Declared>,
    index: FxHashMap<String, usize>,
    accept_any: bool,
}

/// A kind's id. Every name that is checked looks its kind up, so this is quicker to hash and compare than a string.
#[derive(Clone, Debug, Eq)]
struct KindKey(&'static str);

impl PartialEq for KindKey {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0) || self.0 == other.0
    }
}

impl Hash for KindKey {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u16(key_class(self.0));
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Names {
    kinds: FxHashMap<KindKey, Declarations>,
    features: Vec<&'static str>,
}

impl Names {
    /// Adds all that the shape says a value declares. `enter` can keep the walk out of a part.
    pub fn collect(&mut self, shape: &Shape, node: Node<'_>, enter: &dyn Fn(&Shape) -> bool) {
        shape.walk(node, &mut |visit: &Visit<'_, '_>| {
            if let Some((rule, id)) = visit.text()
                && let Some(kind) = rule.declares
            {
                let label = visit.parent.filter(|_| visit.key.is_some_and(|key| key.name == "id"));
                let label = label.and_then(|parent| parent.get("label").str()).unwrap_or(id);
                self.add(kind, Declared { id: id.to_owned(), label: label.to_owned(), address: visit.node.address() });
            }
            enter(visit.shape)
        });
    }

    /// Of two with one id, the first stands.
    pub fn add(&mut self, kind: &Kind, declared: Declared) {
        let declarations = self.kinds.entry(KindKey(kind.id)).or_default();
        let key = if kind.folded { fold(&declared.id) } else { declared.id.clone() };
        if *declarations.index.entry(key).or_insert(declarations.list.len()) == declarations.list.len() {
            declarations.list.push(declared);
        }
    }

    /// Lets every name of a kind pass, as when the document keeps no list of them.
    pub fn accept_any(&mut self, kind: &Kind) {
        self.kinds.entry(KindKey(kind.id)).or_default().accept_any = true;
    }

    pub fn accepts_any(&self, kind: &Kind) -> bool {
        self.kinds.get(&KindKey(kind.id)).is_some_and(|declarations| declarations.accept_any)
    }

    /// Records that the document has a part on which the checking of some names depends.
    pub fn add_feature(&mut self, feature: &'static str) {
        self.features.push(feature);
    }

    /// In the order declared.
    pub fn all(&self, kind: &Kind) -> &[Declared] {
        self.kinds.get(&KindKey(kind.id)).map_or(&[], |declarations| &declarations.list)
    }

    pub fn find(&self, kind: &Kind, name: &str) -> Option<&Declared> {
        self.position(kind, name).map(|at| &self.all(kind)[at])
    }

    /// Where the thing with this name is among [`all`](Self::all) of its kind.
    pub fn position(&self, kind: &Kind, name: &str) -> Option<usize> {
        let index = &self.kinds.get(&KindKey(kind.id))?.index;
        index.get(name).or_else(|| kind.folded.then(|| index.get(&fold(name))).flatten()).copied()
    }

    pub fn accepts(&self, kind: &Kind, name: &str) -> bool {
        self.position(kind, name).is_some() || self.accepts_any(kind)
    }

    /// The problem that a name is at a place, if it is one.
    pub fn judge(&self, naming: &Naming, name: &str) -> Option<&'static Code> {
        let applies = || naming.only_with.is_none_or(|feature| self.features.contains(&feature));
        let accepts = |kind: &&Kind| self.accepts(if naming.lenient { kind.owner() } else { kind }, name);
        naming.unknown.filter(|_| !naming.kinds.iter().any(accepts) && applies())
    }
}
