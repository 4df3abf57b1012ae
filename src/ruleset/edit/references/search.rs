//! One pass over all files that finds the uses of any number of things.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Thing,
    cells::{Column, cell_words, column_of, columns_naming},
};
use crate::{
    document::{Address, Change, Document, Node, Text},
    ruleset::{
        model::{Named, Ruleset, SCHEMA},
        schema::{
            id_kinds::*,
            patterns,
            places::{Name, Place, REFERENCE_NAMES, Reading, Target, reference_source},
        },
    },
    shape::{
        Kind, Schema, Shape, TextRule,
        uses::{Meaning, Mention, each_mention},
    },
};

#[derive(Clone, Debug, PartialEq)]
pub struct Use {
    pub address: Address,
    pub(super) form: Form,
    /// Which of the things searched for it names.
    pub thing: usize,
}

/// How a name is written at its address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Whole,
    /// As the key of that value.
    Key,
    /// A catalog, before the slash.
    Prefix,
    /// An entry by its id alone, from its own catalog.
    Sibling,
    /// An entry by its id alone, from elsewhere.
    IdAlone,
    /// A tag among the words of a cell such as `blunt except silver, cold`.
    Exception,
}

#[derive(Debug, Default)]
pub struct Found {
    /// In the order written.
    pub uses: Vec<Use>,
    /// Text that is spelt like one of the things, at a place whose meaning is not known.
    pub look_alikes: Vec<Address>,
}

impl Use {
    /// Makes it name `new` instead of `old`. Both are [spellings](Thing::spelling).
    pub(super) fn rewritten(&self, document: &Document, old: &str, new: &str) -> Change {
        let text = || document.node(&self.address).str().unwrap_or_default();
        let text = match self.form {
            Form::Key => return Change::RenameKey(self.address.clone(), new.to_owned()),
            Form::Whole => new.to_owned(),
            Form::Prefix => format!("{new}{}", text().strip_prefix(old).unwrap_or_default()),
            Form::Sibling | Form::IdAlone => new.rsplit('/').next().unwrap_or(new).to_owned(),
            Form::Exception => {
                let is_old = |word: &str| word.eq_ignore_ascii_case(old);
                cell_words(text()).map(|(word, is_tag)| if is_tag && is_old(word) { new } else { word }).collect()
            }
        };
        Change::set(self.address.clone(), text)
    }
}

pub fn search<'a>(document: &'a Document, things: &[Thing]) -> Found {
    let ruleset = Ruleset::new(document);
    let has = |kind: &Kind| things.iter().any(|thing| thing.kind == kind);
    let kinds = ALL.iter().copied().filter(|kind| has(kind));
    let columns: Vec<_> =
        kinds.flat_map(|kind| columns_naming(ruleset, kind).into_iter().map(move |column| (kind, column))).collect();
    let mut by_id: FxHashMap<String, Vec<usize>> = FxHashMap::default();
    for (index, thing) in things.iter().enumerate() {
        let id = if thing.kind.folded { thing.id.trim().to_lowercase() } else { thing.id.clone() };
        by_id.entry(id).or_default().push(index);
    }
    let folds = things.iter().any(|thing| thing.kind.folded) || columns.iter().any(|(kind, _)| **kind == CONDITION);
    let splits = has(&ITEM) || has(&CATALOG);
    let in_text = |text: &'a Text| {
        let mut search =
            Search { ruleset, things, by_id: &by_id, folds, splits, columns: &columns, found: Found::default() };
        if let Some(shape) = SCHEMA.shape(document, text) {
            each_mention(text.root(), &mut |mention| search.meet(mention, shape));
        }
        search.found
    };
    let mut all = Found::default();
    for found in document.texts().collect::<Vec<_>>().into_par_iter().map(in_text).collect::<Vec<_>>() {
        all.uses.extend(found.uses);
        all.look_alikes.extend(found.look_alikes);
    }
    let Found { uses, mut look_alikes } = all;
    if !look_alikes.is_empty() {
        // What is unknown as one of the things may be known as another.
        let known: FxHashSet<&Address> = uses.iter().map(|found| &found.address).collect();
        look_alikes.retain(|address| !known.contains(address));
        look_alikes.dedup();
    }
    Found { uses, look_alikes }
}

struct Search<'a> {
    ruleset: Ruleset<'a>,
    things: &'a [Thing],
    by_id: &'a FxHashMap<String, Vec<usize>>,
    /// Some of the things match in any letter case.
    folds: bool,
    /// Some of the things can be half of a `catalog/entry`.
    splits: bool,
    /// The columns of the sheet whose cells name things of these kinds.
    columns: &'a [(&'static Kind, Column<'a>)],
    found: Found,
}

enum Verdict {
    Use(Form),
    LookAlike,
    Other,
}

impl<'a> Search<'a> {
    fn meet(&mut self, mention: &Mention<'_, 'a>, shape: &Shape) {
        let text = mention.text;
        self.consider(mention, shape, text, |search, thing, meaning| search.whole(mention, thing, meaning));
        if let Some(folded) = self.folds.then(|| text.trim().to_lowercase()).filter(|folded| folded != text) {
            self.consider(mention, shape, &folded, |search, thing, meaning| {
                let is_folded = thing.kind.folded || (*thing.kind == CONDITION && search.is_cell(mention, &CONDITION));
                if is_folded { search.whole(mention, thing, meaning) } else { Verdict::Other }
            });
        }
        if let Some((catalog, entry)) = self.splits.then(|| text.split_once('/')).flatten() {
            self.consider(mention, shape, catalog, |search, thing, meaning| {
                let is_reference = *thing.kind == CATALOG && search.names_entry(mention, meaning, entry);
                if is_reference { Verdict::Use(Form::Prefix) } else { Verdict::Other }
            });
            self.consider(mention, shape, entry, |search, thing, meaning| {
                let is_it = *thing.kind == ITEM && thing.owner.as_deref() == Some(catalog);
                if is_it && search.names_entry(mention, meaning, entry) {
                    Verdict::Use(Form::Whole)
                } else {
                    Verdict::Other
                }
            });
        }
        if !mention.is_key && self.is_cell(mention, &TAG) {
            let mut tags: Vec<String> =
                cell_words(text).filter(|(_, is_tag)| *is_tag).map(|(word, _)| word.to_lowercase()).collect();
            tags.sort();
            tags.dedup();
            for tag in tags {
                self.consider(mention, shape, &tag, |_, thing, _| {
                    if *thing.kind == TAG { Verdict::Use(Form::Exception) } else { Verdict::Other }
                });
            }
        }
    }

    /// Judges a mention against each thing that has this id.
    fn consider(
        &mut self,
        mention: &Mention<'_, 'a>,
        shape: &Shape,
        id: &str,
        judge: impl Fn(&Self, &Thing, &Meaning<'_>) -> Verdict,
    ) {
        let Some(candidates) = self.by_id.get(id) else { return };
        let meaning = mention.meaning(shape);
        for &thing in candidates {
            match judge(self, &self.things[thing], &meaning) {
                Verdict::Use(form) => self.found.uses.push(Use { address: mention.address(), form, thing }),
                Verdict::LookAlike => self.found.look_alikes.push(mention.address()),
                Verdict::Other => {}
            }
        }
    }

    /// A mention that is the thing's id and no more.
    fn whole(&self, mention: &Mention<'_, 'a>, thing: &Thing, meaning: &Meaning<'_>) -> Verdict {
        let form = if mention.is_key { Form::Key } else { Form::Whole };
        let if_named = |is_named| if is_named { Verdict::Use(form) } else { Verdict::Other };
        if let Some(owner) = self.owner_named(mention, thing.kind) {
            return if_named(thing.owner.as_deref() == Some(owner));
        }
        match meaning {
            _ if *thing.kind != TAG && self.is_cell(mention, thing.kind) => Verdict::Use(form),
            Meaning::Fixed => Verdict::Other,
            // A pool group is declared anew by each pool that is in it.
            Meaning::Text(rule) if rule.declares == Some(thing.kind) => {
                if_named([&POOL_GROUP, &CONDITION_KIND].contains(&thing.kind) && mention.address() != thing.address)
            }
            Meaning::Text(rule) if thing.owner.is_none() && kinds_of(rule).any(|kind| kind.owner() == thing.kind) => {
                if_named(self.ruleset.party_list(thing.kind, mention.node).is_none())
            }
            _ => match self.at_place(mention, thing, form) {
                Some(verdict) => verdict,
                None if matches!(meaning, Meaning::Text(_)) => Verdict::Other,
                None => self.undescribed(mention, thing, form),
            },
        }
    }

    fn places(&self, mention: &Mention<'_, 'a>) -> &'static [Place] {
        let address = mention.address();
        let branch = self.ruleset.places_of(&address).follow(address.steps());
        branch.map_or(&[], |branch| if mention.is_key { &branch.as_key } else { &branch.as_value })
    }

    /// `None` for a mention that is at none of the places.
    fn at_place(&self, mention: &Mention<'_, 'a>, thing: &Thing, form: Form) -> Option<Verdict> {
        let name =
            Name { text: mention.text, node: mention.node, is_key: mention.is_key, places: self.places(mention) };
        let meanings = name.places.iter().filter_map(|place| self.ruleset.named(name, place.target));
        let mut verdicts = meanings.filter_map(|named| self.as_named(mention, named, thing, form));
        (!name.places.is_empty()).then(|| verdicts.next().unwrap_or(Verdict::Other))
    }

    /// `None` unless what is named can be the thing.
    fn as_named(&self, mention: &Mention<'_, 'a>, named: Named<'a>, thing: &Thing, form: Form) -> Option<Verdict> {
        let is_entry_of = |catalog: &str| *thing.kind == ITEM && thing.owner.as_deref() == Some(catalog);
        let (is_it, form) = match named {
            Named::Declared(kinds) => (kinds.iter().any(|kind| kind.owner() == thing.kind), form),
            Named::Member(kind, list) => {
                (kind == thing.kind && list.exists() && list.address().contains(&thing.address), form)
            }
            Named::Repeated { kind, .. } => (kind == thing.kind, form),
            Named::PoolOrRow => (*thing.kind == POOL, form),
            // Other creatures may have an action with this id too.
            Named::AnyAction => return (*thing.kind == ACTION).then_some(Verdict::LookAlike),
            Named::Entry => return None,
            Named::Sibling => (is_entry_of(self.ruleset.entry_at(&mention.address())?.0.id), Form::Sibling),
            Named::EntryById(Some(catalog)) => (is_entry_of(catalog), Form::IdAlone),
            Named::EntryById(None) if *thing.kind != ITEM => return None,
            Named::EntryById(None) => {
                let mut others = self.ruleset.catalogs().filter(|catalog| !is_entry_of(catalog.id));
                let is_ambiguous = others.any(|catalog| catalog.entries.by_id(&thing.id).exists());
                return Some(if is_ambiguous { Verdict::LookAlike } else { Verdict::Use(Form::IdAlone) });
            }
        };
        is_it.then_some(Verdict::Use(form))
    }

    /// A mention of which neither the shape nor the places say anything.
    fn undescribed(&self, mention: &Mention<'_, 'a>, thing: &Thing, form: Form) -> Verdict {
        if let Some(kind) = self.read_by_reference(mention) {
            let is_it = kind == thing.kind && self.ruleset.party_list(kind, mention.node).is_none();
            return if is_it { Verdict::Use(form) } else { Verdict::Other };
        }
        // Only the sheet's ids are used as keys there. Keys such as `damage` would drown the rest.
        let is_plain_key = mention.is_key && thing.address.steps().first() != Some(&"sheet".into());
        if is_plain_key || NO_NAMES.iter().any(|place| mention.is_at(place)) {
            Verdict::Other
        } else {
            Verdict::LookAlike
        }
    }

    /// The kind that a mention names as a part of a value reference.
    fn read_by_reference(&self, mention: &Mention<'_, 'a>) -> Option<&'static Kind> {
        let (path, kind) = REFERENCE_NAMES.iter().find(|(path, _)| mention.is_at(path))?;
        let (reference, _) = mention.holders().nth(path.matches('/').count())?;
        let address = reference.address();
        let reading = self.ruleset.places_of(&address).reading_at(address.steps());
        (reference_source(reference).is_some() && reading != Reading::NoReferences).then_some(*kind)
    }

    fn is_cell(&self, mention: &Mention<'_, 'a>, kind: &Kind) -> bool {
        self.columns.iter().any(|(named, column)| *named == kind && column_of(mention) == Some(*column))
    }

    /// At a place on the item side that names a thing within its owner, the id of that owner.
    fn owner_named(&self, mention: &Mention<'_, 'a>, kind: &Kind) -> Option<&'a str> {
        let holder = |depth: usize| mention.holders().nth(depth);
        let beside = |depth: usize, path: &str| holder(depth)?.0.at(path).str();
        let catalog = |depth: usize| {
            let list: Node<'a> = holder(depth)?.0.get("entries");
            self.ruleset.catalogs().find(|catalog| catalog.entries.is_same(list)).map(|catalog| catalog.id)
        };
        let at = |place| mention.is_at(place);
        match kind {
            _ if *kind == CATALOG_FILTER && at("entries/filters/#") => catalog(2),
            _ if *kind == CATALOG_FILTER && at("/layers/catalogs/hide/filter") => beside(1, "id"),
            _ if *kind == STAT_VALUE && at("item/stats/*") => holder(0).map(|(_, key)| key),
            _ if *kind == STAT_VALUE && at("/items/stats/default") => beside(0, "id"),
            _ if *kind == STAT_VALUE && at("/items/stats/valueLabels/#") => beside(1, "id"),
            _ => None,
        }
    }

    /// Whether a text with a slash is a reference to an entry, or to all entries of a catalog.
    fn names_entry(&self, mention: &Mention<'_, 'a>, meaning: &Meaning<'_>, entry: &str) -> bool {
        let is_place = || self.places(mention).iter().any(|place| place.target == Target::Entry);
        match meaning {
            _ if mention.is_key => false,
            Meaning::Text(rule) => kinds_of(rule).any(is_entry) || is_place(),
            Meaning::Fixed => false,
            Meaning::Unknown => {
                (entry == "*" || (patterns::ENTRY_ID.fault)(entry).is_none()) && !mention.is_at("label|name|summary")
            }
        }
    }
}

/// Words that only look like names, as [`Mention::is_at`] reads them. They are not worth reporting.
const NO_NAMES: [&str; 3] =
    ["save|modifiers/against/qualities", "rows/values/#", "id|label|name|summary|column|nameColumn|blow"];

fn kinds_of(rule: &TextRule) -> impl Iterator<Item = &'static Kind> {
    rule.names.iter().flat_map(|naming| &naming.kinds).copied()
}
