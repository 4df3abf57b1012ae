//! Checking a ruleset again and again, redoing only what an edit can have changed.
//!
//! | Kept | Until |
//! |---|---|
//! | Declarations, and the problems outside the entries | The frame of any text changes |
//! | An entry's problems and facts | It changes, it moves while it has problems, or what it reads of the frame changes |
//! | The problems across entries | Any entry's facts change, or a frame does |

mod entries;
mod entry_inputs;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use entries::{Changed, Entries, Stale, WORTH_THREADS};
use entry_inputs::EntryInputs;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::{
    rules::{
        self, CommonParts, Formulas, PartySheet, RuleCx,
        across::{self, IndexedCatalog},
    },
    unjudged::Unjudged,
};
use crate::{
    document::{ChunkId, Document, Text},
    ruleset::model::{self, Catalog, Ruleset, files::Member},
    shape::{Checker, Fix, Names, Problem, Problems, Report, Severity, syntax_problems},
};

type Shared = Vec<Arc<Problem>>;

#[derive(Default)]
pub struct RulesetChecker {
    frames: Frames,
    of_frames: OfFrames,
    catalogs: Vec<Entries>,
    across: Across,
    leaves_fixes_untried: bool,
}

/// What rules read of the texts without their entries.
#[derive(Default)]
struct Frames {
    ids: Vec<(Arc<str>, ChunkId)>,
    names: Arc<Names>,
    formulas: Formulas,
    party: Option<PartySheet>,
    entry_inputs: EntryInputs,
}

/// What the check of those texts finds.
#[derive(Default)]
struct OfFrames {
    problems: Shared,
    unjudged: Unjudged,
}

/// The problems that only several entries can show.
#[derive(Default)]
struct Across {
    problems: Shared,
    same_names: Shared,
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
        let kept = self.of_frames.problems.iter().chain(of_entries).cloned();
        let mut local = Report::new(kept.chain(fresh.into_shared()).collect(), self.frames.names.clone());
        let partly_judged = ruleset.catalogs().zip(self.catalogs.iter().map(Entries::partly_judged));
        local.unjudged = self.of_frames.unjudged.parts(partly_judged);
        let is_sound =
            |found: &&Arc<Problem>| local.at(&found.address).iter().all(|own| own.severity() != Severity::Error);
        let across: Shared =
            self.across.problems.iter().chain(&self.across.same_names).filter(is_sound).cloned().collect();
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
            rules::check_entry(self.frames.cx(ruleset, &CommonParts::of(ruleset)), catalog, entry, &mut again);
        }
        let is_same = |own: &&Problem| {
            own.code == problem.code && own.address == problem.address && own.message == problem.message
        };
        again.0.iter().find(is_same).unwrap_or(problem).fixes.clone()
    }

    fn refresh(&mut self, ruleset: Ruleset<'_>, files: &[&Text]) {
        let stale = self.frames.refresh(ruleset);
        let (is_new_frame, stale) = (stale.is_some(), stale.unwrap_or(Stale::None));
        let (common, catalogs) = (CommonParts::of(ruleset), readable_catalogs(ruleset));
        let cx = self.frames.cx(ruleset, &common);
        let mut check_frames = || {
            if is_new_frame {
                self.of_frames = OfFrames::new(cx, files);
            }
        };
        self.catalogs.resize_with(catalogs.len(), Entries::default);
        let entries_cx = cx.trying_all_fixes(!self.leaves_fixes_untried);
        let refresh = |(entries, (catalog, _)): (&mut Entries, &(Catalog<'_>, bool))| {
            entries.refresh(entries_cx, *catalog, stale)
        };
        let is_large =
            stale == Stale::All && catalogs.iter().any(|(catalog, _)| catalog.entries.len() >= WORTH_THREADS);
        let of_catalogs: Vec<Changed> = if is_large {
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
        if is_large {
            let (problems, same_names) =
                rayon::join(|| Across::problems(cx, &indexed), || Across::same_names(&indexed));
            self.across = Across { problems, same_names };
        } else {
            self.across.refresh(cx, &indexed, &changed);
        }
    }
}

impl OfFrames {
    fn new(cx: RuleCx<'_>, files: &[&Text]) -> Self {
        let sound: Vec<&Text> = files.iter().copied().filter(|text| !text.is_broken()).collect();
        let mut unjudged = Vec::new();
        let problems = sorted(|problems| unjudged = rules::check_frames(cx, &sound, problems));
        Self { problems, unjudged: Unjudged::new(cx.ruleset, &unjudged) }
    }
}

impl Across {
    fn refresh(&mut self, cx: RuleCx<'_>, catalogs: &[IndexedCatalog<'_>], changed: &Changed) {
        if changed.facts {
            self.problems = Self::problems(cx, catalogs);
        }
        let has_same_clashes = match &changed.names[..] {
            [] => true,
            [[old, new]] => across::clashes_with_none(catalogs, old, new),
            _ => false,
        };
        if changed.order || !has_same_clashes {
            self.same_names = Self::same_names(catalogs);
        }
    }

    fn problems(cx: RuleCx<'_>, catalogs: &[IndexedCatalog<'_>]) -> Shared {
        sorted(|problems| across::check(cx, catalogs, problems))
    }

    fn same_names(catalogs: &[IndexedCatalog<'_>]) -> Shared {
        sorted(|problems| across::same_names(catalogs, problems))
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
    /// Says which entries that makes stale, or `None` if no frame has changed.
    fn refresh(&mut self, ruleset: Ruleset<'_>) -> Option<Stale> {
        let ids: Vec<_> = ruleset.document.texts().map(|text| (text.name().clone(), text.frame_id())).collect();
        if ids == self.ids {
            return None;
        }
        let (names, formulas) = (Arc::new(model::names(ruleset)), Formulas::new(ruleset));
        let entry_inputs = EntryInputs::of(ruleset);
        let stale = entry_inputs.staleness_since(&self.entry_inputs);
        *self = Self { ids, names, formulas, party: PartySheet::of(ruleset), entry_inputs };
        Some(stale)
    }

    fn cx<'a>(&'a self, ruleset: Ruleset<'a>, common: &'a CommonParts<'a>) -> RuleCx<'a> {
        RuleCx::new(ruleset, &self.names, &self.formulas, common).with_party(self.party.as_ref())
    }
}
