//! What is kept of the entries of one catalog, and checking those that have changed.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{Shared, sorted};
use crate::{
    document::{Address, ChunkId, Node},
    ruleset::{
        check::rules::{
            self, RuleCx,
            across::{CatalogFacts, Facts, NameKeys},
        },
        model::Catalog,
    },
};

/// Fewer entries than this are checked sooner than other threads could be woken.
pub const WORTH_THREADS: usize = 64;

/// Which entries must be checked again though they are unchanged.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stale {
    None,
    WithProblems,
    All,
}

/// What comes of one catalog's entries. Each list has a member for each entry.
#[derive(Default)]
pub struct Entries {
    list: Option<Address>,
    chunks: Vec<ChunkId>,
    problems: Vec<Shared>,
    judged_whole: Vec<bool>,
    pub contents: CatalogFacts,
    /// The members of `problems` in one list, sorted by address.
    pub joined: Shared,
}

#[derive(Default)]
pub struct Changed {
    pub facts: bool,
    /// Entries have come, gone, moved or changed their ids.
    pub order: bool,
    /// The names of items as they were and as they are.
    pub names: Vec<[NameKeys; 2]>,
}

impl Entries {
    pub fn partly_judged(&self) -> usize {
        self.judged_whole.iter().filter(|is_whole| !**is_whole).count()
    }

    pub fn refresh(&mut self, cx: RuleCx<'_>, catalog: Catalog<'_>, stale: Stale) -> Changed {
        let list = catalog.entries.present().map(Node::address);
        if stale == Stale::All || list != self.list {
            *self = Self { list, ..Self::default() };
        }
        let count = catalog.entries.len();
        let is_reshaped = count != self.chunks.len();
        let mut due: Vec<(usize, Node<'_>)> = Vec::new();
        for (position, entry) in catalog.entries.items().enumerate() {
            let is_kept = self.chunks.get(position).is_some_and(|chunk| entry.is_in(chunk));
            if !is_kept || (stale == Stale::WithProblems && !self.problems[position].is_empty()) {
                due.push((position, entry));
            }
        }
        if due.is_empty() && !is_reshaped {
            return Changed::default();
        }
        self.contents.facts.reserve(count.saturating_sub(self.chunks.len()));
        let mut changed = Changed { facts: is_reshaped, order: is_reshaped, names: Vec::new() };
        for (position, Checked { chunk, problems, is_judged_whole, facts, names }) in self.checked(cx, catalog, due) {
            changed.order |= self.contents.facts.get(position).is_none_or(|old| old.id != facts.id);
            if let Some(old) = self.contents.names.get(position).filter(|old| **old != names) {
                changed.names.push([old.clone(), names.clone()]);
            }
            changed.facts |= put(&mut self.contents.facts, position, facts);
            put(&mut self.contents.names, position, names);
            put(&mut self.chunks, position, chunk);
            put(&mut self.problems, position, problems);
            put(&mut self.judged_whole, position, is_judged_whole);
        }
        self.chunks.truncate(count);
        self.problems.truncate(count);
        self.judged_whole.truncate(count);
        self.contents.facts.truncate(count);
        self.contents.names.truncate(count);
        self.joined = self.problems.concat();
        if changed.facts {
            self.contents.reindex();
        }
        changed
    }

    /// The results for some entries. One that has only moved keeps its own, unless it has problems, which say where it is.
    fn checked(&self, cx: RuleCx<'_>, catalog: Catalog<'_>, due: Vec<(usize, Node<'_>)>) -> Vec<(usize, Checked)> {
        let is_clean = |position: &usize| self.problems.get(*position).is_some_and(Vec::is_empty);
        let vacated = due.iter().map(|(position, _)| *position).chain(catalog.entries.len()..self.chunks.len());
        let clean: FxHashMap<&ChunkId, usize> =
            vacated.filter(is_clean).map(|position| (&self.chunks[position], position)).collect();
        let check = |(position, entry): (usize, Node<'_>)| {
            let chunk = entry.chunk_id();
            let checked = match clean.get(&chunk).filter(|_| entry.is_object()) {
                Some(&old) => Checked {
                    chunk,
                    problems: Vec::new(),
                    is_judged_whole: self.judged_whole[old],
                    facts: self.contents.facts[old].clone(),
                    names: self.contents.names[old].clone(),
                },
                None => Checked::new(cx, catalog, entry, chunk),
            };
            (position, checked)
        };
        if due.len() < WORTH_THREADS {
            due.into_iter().map(check).collect()
        } else {
            due.into_par_iter().map(check).collect()
        }
    }
}

struct Checked {
    chunk: ChunkId,
    problems: Shared,
    is_judged_whole: bool,
    facts: Facts,
    names: NameKeys,
}

impl Checked {
    fn new(cx: RuleCx<'_>, catalog: Catalog<'_>, entry: Node<'_>, chunk: ChunkId) -> Self {
        entry.preload();
        let mut is_judged_whole = true;
        let problems = sorted(|problems| {
            if !rules::files::report_overgrown(entry, problems) {
                is_judged_whole = rules::check_entry(cx, catalog, entry, problems);
            }
        });
        Self { chunk, problems, is_judged_whole, facts: Facts::of(cx, entry), names: NameKeys::of(entry) }
    }
}

/// Sets a member, or adds it at the end. Says whether that made a difference.
fn put<T: PartialEq>(list: &mut Vec<T>, position: usize, value: T) -> bool {
    match list.get_mut(position) {
        Some(old) if *old == value => return false,
        Some(old) => *old = value,
        None => list.push(value),
    }
    true
}
