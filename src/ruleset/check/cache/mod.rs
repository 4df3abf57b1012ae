//! Checking a ruleset again and again, redoing only what an edit can have changed.
//!
//! | Kept | Until |
//! |---|---|
//! | Declarations, and the problems outside the entries | The frame of any text changes |
//! | An entry's problems and facts | It changes, it moves while it has problems, or what it reads of the frame changes |
//! | The problems across entries | Any entry's facts change, or a frame does |

mod entry_inputs;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use entry_inputs::EntryInputs;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::rules::{
    self, Formulas, PartySheet, RuleCx,
    across::{self, CatalogFacts, Facts, IndexedCatalog, NameKeys},
};
use crate::{
    document::{Address, ChunkId, Document, Node, Text},
    ruleset::model::{self, Catalog, Ruleset, files::Member},
    shape::{Checker, Fix, Names, Problem, Problems, Report, Severity, syntax_problems},
};

type Shared = Vec<Arc<Problem>>;

/// Fewer entries than this are checked sooner than other threads could be woken.
const WORTH_THREADS: usize = 64;

#[derive(Default)]
pub struct RulesetChecker {
    frames: Frames,
    /// The problems outside the entries.
    of_frames: Shared,
    catalogs: Vec<Entries>,
    across: Shared,
    same_names: Shared,
    leaves_fixes_untried: bool,
}

/// What comes of the texts without their entries.
#[derive(Default)]
struct Frames {
    ids: Vec<(Arc<str>, ChunkId)>,
    names: Arc<Names>,
    formulas: Formulas,
    party: Option<PartySheet>,
    entry_inputs: EntryInputs,
}

/// Which entries must be checked again though they are unchanged.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stale {
    None,
    WithProblems,
    All,
}

/// What comes of one catalog's entries. Each list has a member for each entry.
#[derive(Default)]
struct Entries {
    list: Option<Address>,
    chunks: Vec<ChunkId>,
    problems: Vec<Shared>,
    contents: CatalogFacts,
    /// The members of `problems` in one list, sorted by address.
    joined: Shared,
}

#[derive(Default)]
struct Changed {
    facts: bool,
    /// Entries have come, gone, moved or changed their ids.
    order: bool,
    /// The names of items as they were and as they are.
    names: Vec<[NameKeys; 2]>,
}

impl Checker for RulesetChecker {
    fn check(&mut self, document: &Document) -> Report {
        let ruleset = Ruleset::new(document);
        let is_asset =
            |text: &&Text| ruleset.catalogs().any(|catalog| catalog.header.get("asset").str() == Some(text.name()));
        let files: Vec<&Text> = document.texts().skip(1).filter(is_asset).collect();
        let mut fresh = Problems::default();
        for (text, member) in
            files.iter().map(|text| (*text, Member::Catalog)).chain([(document.main(), Member::Ruleset)])
        {
            syntax_problems(text, &mut fresh);
            rules::files::size(text, member, &mut fresh);
        }
        super::package::check(document, &mut fresh);
        let mut roots = files.iter().map(|text| text.root()).chain([ruleset.root]);
        if roots.any(|root| rules::files::report_overgrown(root, &mut fresh)) {
            return Report::new(fresh.into_shared(), Arc::default());
        }
        if document.main().is_broken() {
            return Report::new(fresh.into_shared(), Arc::new(model::names(ruleset)));
        }
        rules::needs_feeds(ruleset, &mut fresh);
        self.refresh(ruleset, &files);
        let of_entries = self.catalogs.iter().flat_map(|entries| &entries.joined);
        let kept = self.of_frames.iter().chain(of_entries).cloned();
        let local = Report::new(kept.chain(fresh.into_shared()).collect(), self.frames.names.clone());
        let is_sound =
            |found: &&Arc<Problem>| local.at(&found.address).iter().all(|own| own.severity() != Severity::Error);
        let across: Shared = self.across.iter().chain(&self.same_names).filter(is_sound).cloned().collect();
        local.with(across)
    }
}

impl RulesetChecker {
    /// Finds the same problems sooner, for a caller that wants few of their fixes. It must take those from
    /// [`tried_fixes`](Self::tried_fixes), since a problem's own may not work.
    pub fn with_untried_fixes() -> Self {
        Self { leaves_fixes_untried: true, ..Self::default() }
    }

    /// The fixes that work, for a problem of the document that was last checked.
    pub fn tried_fixes(&self, document: &Document, problem: &Problem) -> Vec<Fix> {
        let (ruleset, mut again) = (Ruleset::new(document), Problems::default());
        let is_untried = problem.severity() != Severity::Error && !problem.fixes.is_empty();
        if let Some((catalog, entry)) = is_untried.then(|| ruleset.entry_at(&problem.address)).flatten() {
            rules::check_entry(self.frames.cx(ruleset), catalog, entry, &mut again);
        }
        let is_same = |own: &&Problem| {
            own.code == problem.code && own.address == problem.address && own.message == problem.message
        };
        again.0.iter().find(is_same).unwrap_or(problem).fixes.clone()
    }

    fn refresh(&mut self, ruleset: Ruleset<'_>, files: &[&Text]) {
        let ids: Vec<_> = ruleset.document.texts().map(|text| (text.name().clone(), text.frame_id())).collect();
        let is_new_frame = ids != self.frames.ids;
        let mut stale = Stale::None;
        if is_new_frame {
            let frames = Frames::new(ruleset, ids);
            stale = frames.entry_inputs.staleness_since(&self.frames.entry_inputs);
            self.frames = frames;
        }
        let cx = self.frames.cx(ruleset);
        let catalogs = readable_catalogs(ruleset);
        self.catalogs.resize_with(catalogs.len(), Entries::default);
        let mut check_frames = || {
            if is_new_frame {
                let sound: Vec<&Text> = files.iter().copied().filter(|text| !text.is_broken()).collect();
                self.of_frames = sorted(|problems| rules::check_frames(cx, &sound, problems));
            }
        };
        let entries_cx = cx.trying_all_fixes(!self.leaves_fixes_untried);
        let refresh = |(entries, (catalog, _)): (&mut Entries, &(Catalog<'_>, bool))| {
            entries.refresh(entries_cx, *catalog, stale)
        };
        let has_many = || catalogs.iter().any(|(catalog, _)| catalog.entries.len() >= WORTH_THREADS);
        let of_catalogs: Vec<Changed> = if stale == Stale::All && has_many() {
            rayon::join(check_frames, || self.catalogs.par_iter_mut().zip(&catalogs).map(refresh).collect()).1
        } else {
            check_frames();
            self.catalogs.iter_mut().zip(&catalogs).map(refresh).collect()
        };
        let changed = Changed {
            facts: is_new_frame || of_catalogs.iter().any(|changed| changed.facts),
            order: is_new_frame || of_catalogs.iter().any(|changed| changed.order),
            names: of_catalogs.into_iter().flat_map(|changed| changed.names).collect(),
        };
        let with_entries = catalogs.into_iter().zip(&self.catalogs);
        let indexed: Vec<_> = with_entries
            .map(|((catalog, is_read), entries)| IndexedCatalog { catalog, contents: &entries.contents, is_read })
            .collect();
        if changed.facts {
            self.across = sorted(|problems| across::check(cx, &indexed, problems));
        }
        let has_same_clashes = match &changed.names[..] {
            [] => true,
            [[old, new]] => across::clashes_with_none(&indexed, old, new),
            _ => false,
        };
        if changed.order || !has_same_clashes {
            self.same_names = sorted(|problems| across::same_names(&indexed, problems));
        }
    }
}

/// Each catalog, and whether its entries can be read. It has none if its file is broken or an earlier catalog's.
fn readable_catalogs(ruleset: Ruleset<'_>) -> Vec<(Catalog<'_>, bool)> {
    let mut taken = FxHashSet::default();
    let read = |catalog: Catalog<'_>| {
        let file = catalog.entries.text();
        let is_own = catalog.header.has("entries")
            || (file.name() != ruleset.document.main().name() && taken.insert(file.name().clone()));
        catalog.entries.is_list() && is_own && !file.is_broken()
    };
    let flags: Vec<bool> = ruleset.catalogs().map(read).collect();
    let emptied = |(catalog, is_read)| {
        (if is_read { catalog } else { Catalog { entries: ruleset.root.absent(), ..catalog } }, is_read)
    };
    ruleset.catalogs().zip(flags).map(emptied).collect()
}

fn sorted(check: impl FnOnce(&mut Problems)) -> Shared {
    let mut problems = Problems::default();
    check(&mut problems);
    problems.0.sort_by(|a, b| a.address.cmp(&b.address));
    problems.into_shared()
}

impl Frames {
    fn new(ruleset: Ruleset<'_>, ids: Vec<(Arc<str>, ChunkId)>) -> Self {
        let (names, formulas) = (Arc::new(model::names(ruleset)), Formulas::new(ruleset));
        Self { ids, names, formulas, party: PartySheet::of(ruleset), entry_inputs: EntryInputs::of(ruleset) }
    }

    fn cx<'a>(&'a self, ruleset: Ruleset<'a>) -> RuleCx<'a> {
        RuleCx::new(ruleset, &self.names, &self.formulas).with_party(self.party.as_ref())
    }
}

impl Entries {
    fn refresh(&mut self, cx: RuleCx<'_>, catalog: Catalog<'_>, stale: Stale) -> Changed {
        let mut changed = Changed::default();
        let list = catalog.entries.present().map(Node::address);
        let is_reset = stale == Stale::All || list != self.list;
        if is_reset {
            *self = Self { list, ..Self::default() };
        }
        let is_reshaped = catalog.entries.len() != self.chunks.len();
        let mut due: Vec<(usize, Node<'_>)> = Vec::new();
        for (position, entry) in catalog.entries.items().enumerate() {
            let is_kept = self.chunks.get(position).is_some_and(|chunk| entry.is_in(chunk));
            if !is_kept || (stale == Stale::WithProblems && !self.problems[position].is_empty()) {
                due.push((position, entry));
            }
        }
        if due.is_empty() && !is_reshaped {
            return changed;
        }
        let mut has_new_facts = is_reshaped;
        changed.order |= is_reshaped;
        for (position, Checked { chunk, problems, facts, names }) in self.checked(cx, catalog, due) {
            changed.order |= self.contents.facts.get(position).is_none_or(|old| old.id != facts.id);
            if let Some(old) = self.contents.names.get(position).filter(|old| **old != names) {
                changed.names.push([old.clone(), names.clone()]);
            }
            has_new_facts |= put(&mut self.contents.facts, position, facts);
            put(&mut self.contents.names, position, names);
            put(&mut self.chunks, position, chunk);
            put(&mut self.problems, position, problems);
        }
        let count = catalog.entries.len();
        self.chunks.truncate(count);
        self.problems.truncate(count);
        self.contents.facts.truncate(count);
        self.contents.names.truncate(count);
        self.joined = self.problems.concat();
        if has_new_facts {
            self.contents.reindex();
            changed.facts = true;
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
                    facts: self.contents.facts[old].clone(),
                    names: self.contents.names[old].clone(),
                },
                None => {
                    let problems = sorted(|problems| {
                        if !rules::files::report_overgrown(entry, problems) {
                            rules::check_entry(cx, catalog, entry, problems);
                        }
                    });
                    Checked { chunk, problems, facts: Facts::of(cx, entry), names: NameKeys::of(entry) }
                }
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
    facts: Facts,
    names: NameKeys,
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
