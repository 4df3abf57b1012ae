//! The places outside the items at which a ruleset names things. Checks, uses, renaming and deleting all read them.
//!
//! [`table`] lists them as paths. These are compiled once into a tree that is followed in step with a value.

mod table;
mod tree;

pub use tree::Branch;

use super::{effect::EFFECT_WORDS, id_kinds::*};
use crate::{document::Node, shape::Kind};

/// What a name at some place names, and what comes of it when there is no such thing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub target: Target,
    pub dangling: Dangling,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    /// A thing of any of these kinds.
    Declared(&'static [&'static Kind]),
    /// A skill or a save, as the `what` beside it says.
    Trainable,
    /// A list that the sheet's own attacks come from.
    AttackList,
    /// What a step of a migration leads to, unless a later step moves it on.
    Migrated,
    /// A value of a choice field.
    FieldValue(Whose),
    /// A kind of wound of a track.
    WoundKind(Whose),
    /// A pool, or the name of a row that some entry writes into a list with pools.
    PoolOrRow,
    ConditionOrEffect,
    /// The condition of another member of its list.
    AppliedBeside,
    /// A condition in the `applies` of the object that is this many further out than its own.
    AppliedBy(usize),
    /// An action of the creature that it is in, and outside a creature of any.
    OwnAction,
    /// An action of any creature.
    AnyAction,
    /// `catalog/entry`, or `catalog/*` for all of them.
    Entry,
    /// The id of an entry of the same catalog.
    Sibling,
    /// The id of an entry of the `catalog` beside it.
    EntryOfCatalogBeside,
    /// The id or the name of an entry of any catalog.
    AnyEntry,
}

/// Where to find the id of the field or track within which a name counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Whose {
    /// At this key of the object that is so many further out than the name's own.
    Beside(usize, &'static str),
    /// It is the key that many steps before the last on the way to the name.
    Key(usize),
    /// It is what a table by choice reads.
    TableSource,
    /// It is the track that health is.
    Health,
}

/// What the Engine does about a name that names nothing, from the strictest down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Dangling {
    /// Like `Refused`, and it also looks for the entry in the files of a package.
    RefusedInPackage,
    /// It refuses the ruleset. It looks for an entry only in a catalog that is written in the ruleset's own file.
    Refused,
    /// It refuses a missing catalog, and does not look for the entry.
    RefusedWithoutCatalog,
    Ignored,
}

/// How the Engine reads the value references in a part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    Live,
    /// Before play, so they may read nothing that changes in it.
    Fixed,
    /// It does not look up their names.
    Unchecked,
    /// What looks like one is a map, or reads another sheet.
    NoReferences,
}

/// What a walk meets.
#[derive(Clone, Copy)]
pub enum Met<'a> {
    Name(Name<'a>),
    Reference(Node<'a>, Reading),
}

#[derive(Clone, Copy)]
pub struct Name<'a> {
    pub text: &'a str,
    /// For a key, that key's value.
    pub node: Node<'a>,
    pub is_key: bool,
    /// All that it could name, the strictest first.
    pub places: &'static [Place],
}

/// The keys at which a value reference names something, from the reference inward.
pub static REFERENCE_NAMES: [(&str, &Kind); 14] = [
    ("field", &FIELD),
    ("derived", &DERIVED),
    ("abilityScore", &ABILITY),
    ("abilityMod", &ABILITY),
    ("abilityModFromField", &FIELD),
    ("skillMod", &SKILL),
    ("saveMod", &SAVE),
    ("livePool", &POOL),
    ("liveTrack", &TRACK),
    ("listSum/list", &LIST),
    ("itemStat/stat", &STAT),
    ("itemStat/slot", &SLOT),
    ("itemStat/category", &CATEGORY),
    ("itemStat/tag", &TAG),
];

/// The source of an object that is written like a value reference, unless that is a constant.
pub fn reference_source(node: Node<'_>) -> Option<&str> {
    let (key, value) = node.members().find(|(key, _)| *key != "read")?;
    let is_source = match key {
        "listSum" | "itemStat" => value.is_object(),
        _ => value.str().is_some() && REFERENCE_NAMES.iter().any(|(source, _)| *source == key),
    };
    (is_source && node.len() == 1 + usize::from(key == "liveTrack" && node.has("read"))).then_some(key)
}

/// Whether a word is one of a condition's `effects`. No id has a hyphen, and the Engine has more such words.
pub fn is_effect_word(word: &str) -> bool {
    word.contains('-') || EFFECT_WORDS.iter().any(|(effect, _)| *effect == word)
}

/// One walk over the ruleset's own file or over an entry.
pub struct Walk<'v, 'a> {
    pub has_combat: bool,
    pub visit: &'v mut dyn FnMut(Met<'a>),
}

impl<'a> Walk<'_, 'a> {
    /// Meets the names and the value references of a ruleset's own file, outside its entries.
    pub fn frame(&mut self, root: Node<'a>) {
        self.value(root, Some(Branch::root()), Reading::Live);
    }

    pub fn entry(&mut self, entry: Node<'a>) {
        self.value(entry, Some(Branch::entry()), Reading::Live);
    }

    fn value(&mut self, node: Node<'a>, branch: Option<&'static Branch>, outer: Reading) {
        if branch.is_some_and(|branch| !branch.is_walked || (branch.needs_combat && !self.has_combat)) {
            return;
        }
        let reading = branch.and_then(|branch| branch.reading).unwrap_or(outer);
        if branch.is_none() && (reading == Reading::NoReferences || node.token_count() == 1) {
            return;
        }
        if let Some(text) = node.str() {
            self.name(text, node, false, branch.map_or(&[], |branch| &branch.as_value));
        } else if node.is_list() {
            let inner = branch.and_then(Branch::member);
            for member in node.items() {
                self.value(member, inner, reading);
            }
        } else if is_reference(node, branch, reading) {
            (self.visit)(Met::Reference(node, reading));
        } else {
            for (key, member) in node.members() {
                let inner = branch.and_then(|branch| branch.key(key));
                self.name(key, member, true, inner.map_or(&[], |inner| &inner.as_key));
                self.value(member, inner, reading);
            }
        }
    }

    fn name(&mut self, text: &'a str, node: Node<'a>, is_key: bool, places: &'static [Place]) {
        if !places.is_empty() {
            (self.visit)(Met::Name(Name { text, node, is_key, places }));
        }
    }
}

/// An object whose one key is a place of its own, as in `{"field": "size"}` for a filter to start from, is none.
fn is_reference(node: Node<'_>, branch: Option<&'static Branch>, reading: Reading) -> bool {
    let is_place = |key| branch.and_then(|branch| branch.key(key)).is_some_and(Branch::is_place);
    reading != Reading::NoReferences && reference_source(node).is_some_and(|key| !is_place(key))
}
