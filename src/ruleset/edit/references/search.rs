//! One pass over all files that finds the uses of any number of things.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Thing, places};
use crate::{
    document::{Address, Change, Document, Node, Text},
    ruleset::{
        model::{Ruleset, SCHEMA},
        schema::{id_kinds::*, patterns},
    },
    shape::{
        Kind, Schema, Shape,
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
            Form::Sibling => new.rsplit('/').next().unwrap_or(new).to_owned(),
            Form::Exception => {
                let is_old = |word: &str| word.eq_ignore_ascii_case(old);
                cell_words(text()).map(|(word, is_tag)| if is_tag && is_old(word) { new } else { word }).collect()
            }
        };
        Change::set(self.address.clone(), text)
    }
}

/// The words of a cell and what stands between them, each with whether it comes after an `except`.
fn cell_words(cell: &str) -> impl Iterator<Item = (&str, bool)> {
    let pieces = cell.split_inclusive([' ', ',']).flat_map(|piece| {
        let (word, gap) = piece.split_at(piece.trim_end_matches([' ', ',']).len());
        [word, gap]
    });
    pieces.scan(false, |is_exception, piece| {
        let was = *is_exception;
        *is_exception = (was || piece.eq_ignore_ascii_case("except")) && piece != ",";
        Some((piece, was))
    })
}

pub fn search<'a>(document: &'a Document, things: &[Thing]) -> Found {
    let ruleset = Ruleset::new(document);
    let has = |kind: &Kind| things.iter().any(|thing| thing.kind == kind);
    let cells = ruleset.at("combat/sheetHides").items().filter_map(|source| source.get("column").str());
    let mut by_id: FxHashMap<String, Vec<usize>> = FxHashMap::default();
    for (index, thing) in things.iter().enumerate() {
        let id = if thing.kind.folded { thing.id.trim().to_lowercase() } else { thing.id.clone() };
        by_id.entry(id).or_default().push(index);
    }
    let (folds, splits) = (things.iter().any(|thing| thing.kind.folded), has(&ITEM) || has(&CATALOG));
    let cells: Vec<&str> = cells.filter(|_| has(&TAG)).collect();
    let in_text = |text: &'a Text| {
        let mut search =
            Search { ruleset, things, by_id: &by_id, folds, splits, cells: &cells, found: Found::default() };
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
    /// The columns of the sheet whose cells can name tags.
    cells: &'a [&'a str],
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
            self.consider(mention, shape, &folded, |search, thing, meaning| match thing.kind.folded {
                true => search.whole(mention, thing, meaning),
                false => Verdict::Other,
            });
        }
        if let Some((catalog, entry)) = self.splits.then(|| text.split_once('/')).flatten() {
            self.consider(mention, shape, catalog, |_, thing, meaning| {
                let is_reference = *thing.kind == CATALOG && names_entry(mention, meaning, entry);
                if is_reference { Verdict::Use(Form::Prefix) } else { Verdict::Other }
            });
            self.consider(mention, shape, entry, |_, thing, meaning| {
                let is_it = *thing.kind == ITEM && thing.owner.as_deref() == Some(catalog);
                if is_it && names_entry(mention, meaning, entry) { Verdict::Use(Form::Whole) } else { Verdict::Other }
            });
        }
        if !mention.is_key && self.cells.iter().any(|column| mention.is_at(column)) {
            let mut tags: Vec<String> =
                cell_words(text).filter(|(_, is_tag)| *is_tag).map(|(word, _)| word.to_lowercase()).collect();
            tags.sort();
            tags.dedup();
            for tag in tags {
                self.consider(mention, shape, &tag, |_, thing, meaning| match meaning {
                    Meaning::Unknown if *thing.kind == TAG => Verdict::Use(Form::Exception),
                    _ => Verdict::Other,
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
        let meaning = match mention.meaning(shape) {
            // The shape describes these texts, but what they name depends on their neighbours.
            Meaning::Text(rule) if rule.names.is_none() && rule.declares.is_none() && is_cell(mention) => {
                Meaning::Unknown
            }
            meaning => meaning,
        };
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
        if let Some(owner) = thing.owner.as_deref() {
            match self.owner_named(mention, thing.kind) {
                Some(named) if named == owner && *thing.kind == ITEM => return Verdict::Use(Form::Sibling),
                Some(named) => return if_named(named == owner),
                None if !matches!(meaning, Meaning::Unknown) => return Verdict::Other,
                None => {}
            }
        }
        match meaning {
            Meaning::Fixed => Verdict::Other,
            // A pool group is declared anew by each pool that is in it.
            Meaning::Text(rule) if rule.declares == Some(thing.kind) => {
                if_named([&POOL_GROUP, &CONDITION_KIND].contains(&thing.kind) && mention.address() != thing.address)
            }
            Meaning::Text(rule) => {
                if_named(rule.names.iter().flat_map(|naming| &naming.kinds).any(|kind| kind.owner() == thing.kind))
            }
            Meaning::Unknown if self.column_names(mention, thing.kind) => Verdict::Use(form),
            Meaning::Unknown => match places::kinds_at(mention) {
                Some(kinds) => if_named(kinds.contains(&thing.kind)),
                // Only the sheet's ids are used as keys there. Keys such as `damage` would drown the rest.
                None if mention.is_key && thing.address.steps().first() != Some(&"sheet".into()) => Verdict::Other,
                None => Verdict::LookAlike,
            },
        }
    }

    /// Whether a mention is a value of a column from which the sheet's own attacks read such a thing.
    fn column_names(&self, mention: &Mention<'_, 'a>, kind: &Kind) -> bool {
        let readings: &[&str] = match kind {
            _ if *kind == ABILITY => &["toHit/ability", "damage/ability"],
            _ if *kind == SKILL => &["toHit/skill"],
            _ if *kind == DAMAGE_TYPE => &["damage/type"],
            _ => return false,
        };
        let key = |depth: usize| mention.holders().nth(depth).map(|(_, key)| key);
        let beside = |depth: usize, key: &str| mention.holders().nth(depth)?.0.get(key).str();
        let (list, column) = match () {
            () if mention.is_at("/sheet/lists/columns/values|default") => (beside(1, "id"), beside(0, "id")),
            () if mention.is_at("/sheet/lists/columns/valueLabels/#") => (beside(2, "id"), beside(1, "id")),
            () if mention.is_at("rows/values/*") => (beside(1, "list"), key(0)),
            () if mention.is_at("creature/sheet/lists/*/*") => (key(1), key(0)),
            () => return false,
        };
        let mut attacks = self.ruleset.at("combat/attacks").items().filter(|attack| attack.get("list").str() == list);
        column.is_some()
            && attacks.any(|attack| readings.iter().any(|path| attack.at(path).get("column").str() == column))
    }

    /// At a place that names a thing within its owner, the id of that owner.
    fn owner_named(&self, mention: &Mention<'_, 'a>, kind: &Kind) -> Option<&'a str> {
        let holder = |depth: usize| mention.holders().nth(depth);
        let beside = |depth: usize, path: &str| holder(depth)?.0.at(path).str();
        let key = || holder(0).map(|(_, key)| key);
        let catalog = |depth: usize| {
            let list: Node<'a> = holder(depth)?.0.get("entries");
            self.ruleset.catalogs().find(|catalog| catalog.entries.is_same(list)).map(|catalog| catalog.id)
        };
        let at = |place| mention.is_at(place);
        match kind {
            _ if *kind == ITEM && at("entries/variants|variantOf") => catalog(1),
            _ if *kind == CATALOG_FILTER && at("entries/filters/#") => catalog(2),
            _ if *kind == CATALOG_FILTER && at("/layers/catalogs/hide/filter") => beside(1, "id"),
            _ if *kind == STAT_VALUE && at("item/stats/*") => key(),
            _ if *kind == STAT_VALUE && at("/items/stats/default") => beside(0, "id"),
            _ if *kind == STAT_VALUE && at("/items/stats/valueLabels/#") => beside(1, "id"),
            _ if *kind != FIELD_VALUE => None,
            _ if at("/sheet/fields/default") || at("/layers/fields/removeValues|default") => beside(0, "id"),
            _ if at("/sheet/fields/valueLabels/#") => beside(1, "id"),
            _ if at("/sheet/derived/table/#") => beside(1, "from/field"),
            _ if at("equals|notEquals|in") => beside(0, "field"),
            _ if at("creature/sheet/fields/*") => key(),
            _ => None,
        }
    }
}

/// Whether a mention is a value that a field or a column can have.
fn is_cell(mention: &Mention<'_, '_>) -> bool {
    let places = [
        "rows/values/*",
        "rows/standsFor",
        "creature/sheet/fields/*",
        "creature/sheet/lists/*/*",
        "/sheet/lists/columns/values|default",
        "/sheet/lists/columns/valueLabels/#",
        "/layers/fields/removeValues|default",
    ];
    places.iter().any(|place| mention.is_at(place))
}

/// Whether a text with a slash is a reference to an entry, or to all entries of a catalog.
fn names_entry(mention: &Mention<'_, '_>, meaning: &Meaning<'_>, entry: &str) -> bool {
    match meaning {
        _ if mention.is_key => false,
        Meaning::Text(rule) => rule.names.iter().flat_map(|naming| &naming.kinds).any(|kind| is_entry(kind)),
        Meaning::Fixed => false,
        Meaning::Unknown => {
            (entry == "*" || (patterns::ENTRY_ID.fault)(entry).is_none()) && !mention.is_at("label|name|summary")
        }
    }
}
