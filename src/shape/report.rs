//! The result of checking a document, arranged for badges.

use std::{iter::Sum, ops::Range, sync::Arc};

use super::{Names, Problem, Severity};
use crate::document::Address;

#[derive(Clone, Debug, Default)]
pub struct Report {
    /// Sorted by address, so that those under one value are neighbours.
    problems: Vec<Arc<Problem>>,
    pub names: Arc<Names>,
    /// The parts that are kept as they are and not judged, in an author's words.
    pub unjudged: Vec<String>,
}

impl Report {
    pub fn new(mut problems: Vec<Arc<Problem>>, names: Arc<Names>) -> Self {
        problems.sort_by(|a, b| a.address.cmp(&b.address));
        Self { problems, names, unjudged: Vec::new() }
    }

    /// The same with more problems.
    #[must_use]
    pub fn with(mut self, mut more: Vec<Arc<Problem>>) -> Self {
        if more.is_empty() {
            return self;
        }
        self.problems.append(&mut more);
        Self { unjudged: self.unjudged, ..Self::new(self.problems, self.names) }
    }

    pub fn problems(&self) -> &[Arc<Problem>] {
        &self.problems
    }

    /// The problems of a value and of all that is inside it.
    pub fn under(&self, address: &Address) -> &[Arc<Problem>] {
        &self.problems[self.span_under(address)]
    }

    /// Where [`under`](Self::under) lies in [`problems`](Self::problems).
    pub fn span_under(&self, address: &Address) -> Range<usize> {
        let start = self.problems.partition_point(|problem| problem.address < *address);
        start..start + self.problems[start..].partition_point(|problem| address.contains(&problem.address))
    }

    /// The same report with only some of its problems.
    pub fn only(&self, keep: impl Fn(&Problem) -> bool) -> Self {
        Self {
            problems: self.problems.iter().filter(|problem| keep(problem)).cloned().collect(),
            names: self.names.clone(),
            unjudged: self.unjudged.clone(),
        }
    }

    /// The problems of that very value.
    pub fn at(&self, address: &Address) -> &[Arc<Problem>] {
        let under = self.under(address);
        &under[..under.partition_point(|problem| problem.address == *address)]
    }

    /// The errors that an earlier report does not have under the same code at the same address.
    pub fn errors_since<'r>(&'r self, earlier: &'r Self) -> impl Iterator<Item = &'r Arc<Problem>> {
        let is_old = |problem: &Problem| earlier.at(&problem.address).iter().any(|old| old.code == problem.code);
        self.problems.iter().filter(move |problem| problem.severity() == Severity::Error && !is_old(problem))
    }

    pub fn tally(&self) -> Tally {
        Tally::of(&self.problems)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub errors: usize,
    pub warnings: usize,
    pub notes: usize,
}

impl Tally {
    pub fn of<'a>(problems: impl IntoIterator<Item = &'a Arc<Problem>>) -> Self {
        let mut tally = Self::default();
        problems.into_iter().for_each(|problem| tally.add(problem.severity()));
        tally
    }

    pub fn add(&mut self, severity: Severity) {
        match severity {
            Severity::Error => self.errors += 1,
            Severity::Warning => self.warnings += 1,
            Severity::Note => self.notes += 1,
        }
    }

    pub fn count(self, severity: Severity) -> usize {
        match severity {
            Severity::Error => self.errors,
            Severity::Warning => self.warnings,
            Severity::Note => self.notes,
        }
    }
}

impl Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), |a, b| Self {
            errors: a.errors + b.errors,
            warnings: a.warnings + b.warnings,
            notes: a.notes + b.notes,
        })
    }
}
