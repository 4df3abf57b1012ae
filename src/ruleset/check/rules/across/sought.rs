//! The names at the [places](crate::ruleset::schema::places) outside the items that only entries can confirm.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;

use super::{
    IndexedCatalog,
    facts::{Facts, LinkKind},
};
use crate::{
    document::Node,
    ruleset::{
        check::rules::{
            RuleCx,
            dangling_names::{add_unreported, code_of},
            lookup::folded,
        },
        model::{Holds, ItemRef, Named},
        schema::{
            id_kinds::POOL,
            places::{Dangling, Met, Walk},
        },
    },
    shape::{Code, Problems},
    text::words::quoted,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sought {
    /// `catalog/entry`.
    Entry,
    /// An entry of the catalog that is named beside it, which is missed there if need be. It is kept as `catalog/entry`.
    EntryOfCatalog,
    AnyEntry,
    Action,
    /// A row of a list with pools, by its name.
    PoolRow,
}

/// Passes on the names that a walk meets and that the declarations cannot settle.
pub fn seek<'a>(cx: RuleCx<'a>, met: Met<'a>, found: &mut dyn FnMut(Node<'a>, Sought, Dangling, &str)) {
    let Met::Name(name) = met else { return };
    for place in name.places {
        let mut found = |sought, text: &str| found(name.node, sought, place.dangling, text);
        match cx.ruleset.named(name, place.target) {
            Some(Named::Entry) => found(Sought::Entry, name.text),
            Some(Named::EntryById(Some(catalog))) => found(Sought::EntryOfCatalog, &format!("{catalog}/{}", name.text)),
            Some(Named::EntryById(None)) => found(Sought::AnyEntry, name.text),
            Some(Named::AnyAction) => found(Sought::Action, name.text),
            Some(Named::PoolOrRow) if !cx.names.accepts(&POOL, name.text) => found(Sought::PoolRow, name.text),
            _ => {}
        }
    }
}

pub fn check(cx: RuleCx<'_>, catalogs: &[IndexedCatalog<'_>], problems: &mut Problems) {
    let supply = Supply { catalogs, actions: OnceCell::new(), pool_rows: OnceCell::new() };
    let (root, mut found) = (cx.ruleset.root, Problems::default());
    let mut judge = |node, sought, dangling, text: &str| {
        if let Some((code, message)) = supply.fault(sought, dangling, text) {
            found.add(code, node, message);
        }
    };
    Walk { has_combat: root.has("combat"), visit: &mut |met| seek(cx, met, &mut judge) }.frame(root);
    for &indexed in catalogs {
        for &position in &indexed.contents.linking {
            for link in &indexed.contents.facts[position].links {
                if let LinkKind::Place(sought, dangling) = link.kind
                    && let Some((code, message)) = supply.fault(sought, dangling, &link.target)
                {
                    found.add_at(code, link.address(indexed, position), message);
                }
            }
        }
    }
    add_unreported(found, problems);
}

/// What the entries have to offer. Few rulesets ask for actions or rows, so these are gathered on demand.
struct Supply<'a> {
    catalogs: &'a [IndexedCatalog<'a>],
    actions: OnceCell<FxHashSet<&'a str>>,
    pool_rows: OnceCell<FxHashSet<&'a str>>,
}

impl<'a> Supply<'a> {
    fn fault(&self, sought: Sought, dangling: Dangling, name: &str) -> Option<(&'static Code, String)> {
        let knows_all = |holds| self.catalogs.iter().all(|other| other.catalog.holds != holds || other.is_complete());
        let (is_missing, noun) = match sought {
            Sought::Entry | Sought::EntryOfCatalog => return self.entry_fault(sought, dangling, ItemRef::parse(name)?),
            Sought::AnyEntry => {
                (self.catalogs.iter().all(|other| other.is_complete() && other.contents.find(name).is_none()), "entry")
            }
            Sought::Action => {
                let actions = self.actions.get_or_init(|| self.gathered(|facts| &facts.actions));
                (knows_all(Holds::Creatures) && !actions.contains(name), "creature with the action")
            }
            Sought::PoolRow => {
                let rows = self.pool_rows.get_or_init(|| self.gathered(|facts| &facts.pool_rows));
                (knows_all(Holds::Rows) && !rows.contains(&*folded(name)), "pool, nor a row with a pool, called")
            }
        };
        is_missing.then(|| (code_of(dangling), format!("There is no {noun} {}", quoted(name))))
    }

    fn entry_fault(&self, sought: Sought, dangling: Dangling, name: ItemRef<'_>) -> Option<(&'static Code, String)> {
        let Some(indexed) = self.catalogs.iter().find(|indexed| indexed.catalog.id == name.catalog) else {
            let fault = || (code_of(dangling), format!("There is no catalog {}", quoted(name.catalog)));
            return (sought == Sought::Entry).then(fault);
        };
        if name.entry == "*" || !indexed.is_complete() || indexed.contents.find(name.entry).is_some() {
            return None;
        }
        let is_refused =
            dangling == Dangling::RefusedInPackage || (dangling == Dangling::Refused && indexed.catalog.is_inline());
        let message = format!("The catalog {} has no entry {}", quoted(name.catalog), quoted(name.entry));
        Some((code_of(if is_refused { dangling } else { Dangling::Ignored }), message))
    }

    fn gathered(&self, words: fn(&Facts) -> &Vec<Box<str>>) -> FxHashSet<&'a str> {
        let entries = self.catalogs.iter().flat_map(|indexed| &indexed.contents.facts);
        entries.flat_map(words).map(|word| &**word).collect()
    }
}

#[cfg(test)]
pub const CASES: &[crate::ruleset::check::rules::testing::Case] = crate::ruleset::check::rules::testing::cases! {
    "dangling-name" at "K/noDamageFrom/0": { "K/noDamageFrom": ["spells/dart"] } => { "K/noDamageFrom/0": "goods/dart" };
    "unresolved-name" at "K/noDamageFrom/0": { "K/noDamageFrom": ["goods/dart"] } => { "E/id": "dart" };
    "unresolved-name" at "K/shapeKeeps/1": { "K/shapeKeeps": ["goods/*", "howl"] } => { "AC/id": "howl" };
    "dangling-name" at "K/hangsOn/spends": {
        "base": "list", "sheet/lists/0/pools": {"nameColumn": "name", "maxColumn": "rank"}, "K/hangsOn/spends": "second wind"
    } => {
        "catalogs/-": {"id": "feats", "label": "Feats", "feeds": ["feats"], "entries": [
            {"id": "wind", "label": "Wind", "rows": [{"list": "feats", "values": {"name": "Second Wind "}}]}]}
    };
};
