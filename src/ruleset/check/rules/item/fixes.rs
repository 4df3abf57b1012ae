//! The fixes that many rules offer, and trying each one before it is offered.
//!
//! The keys of an item lean on one another, so a remedy that suits one item breaks the next: taking the dice off a
//! modifier may leave it empty. A rule therefore offers whatever might help, and [`with_verified_fixes`] keeps what does.

use serde_json::{Value, json};

use crate::{
    document::{Address, Change, Document, Node, Pointer, Step, Text, number},
    ruleset::{
        check::rules::{RuleCx, check_shape},
        model::{SCHEMA, SYNTAX},
    },
    shape::{Code, Fix, Problem, Problems, Safety, Schema, Severity, Shape, codes},
    text::words::quoted,
};

/// A problem with a value that may not be where it is, which offers to remove it.
pub fn add_with_removal<'p>(
    problems: &'p mut Problems,
    code: &'static Code,
    node: Node<'_>,
    message: impl Into<String>,
) -> &'p mut Problem {
    problems.add(code, node, message).or_remove(node)
}

/// Guesses at what the author meant. Those that keep more of what was written come first.
pub trait OfferFix {
    fn or_remove(&mut self, node: Node<'_>) -> &mut Self;
    fn or_change(&mut self, label: impl Into<String>, changes: impl Into<Vec<Change>>) -> &mut Self;
    /// Sets a path under `object`.
    fn or_write(
        &mut self,
        label: impl Into<String>,
        object: Node<'_>,
        path: &str,
        value: impl Into<Value>,
    ) -> &mut Self;
    /// Sets the number at fault.
    fn or_use(&mut self, value: f64) -> &mut Self;
    /// Declares a missing key of the `combat` block, if there is such a block.
    fn or_declare(&mut self, cx: RuleCx<'_>, key: &str, label: &str, value: Value) -> &mut Self;
    fn or_declare_distance(&mut self, cx: RuleCx<'_>) -> &mut Self;
}

impl OfferFix for Problem {
    fn or_remove(&mut self, node: Node<'_>) -> &mut Self {
        if node.exists() {
            self.fixes.push(removal(node));
        }
        self
    }

    fn or_change(&mut self, label: impl Into<String>, changes: impl Into<Vec<Change>>) -> &mut Self {
        let position = self.fixes.iter().position(|fix| removed_by(fix).is_some()).unwrap_or(self.fixes.len());
        self.fixes.insert(position, Fix { label: label.into(), safety: Safety::Guess, changes: changes.into() });
        self
    }

    fn or_write(
        &mut self,
        label: impl Into<String>,
        object: Node<'_>,
        path: &str,
        value: impl Into<Value>,
    ) -> &mut Self {
        self.or_change(label, [Change::set(object.address().join(path), value)])
    }

    fn or_use(&mut self, value: f64) -> &mut Self {
        let value = number(value);
        self.or_change(format!("Use {value}"), [Change::Set(self.address.clone(), value)])
    }

    fn or_declare(&mut self, cx: RuleCx<'_>, key: &str, label: &str, value: Value) -> &mut Self {
        if cx.fight().is_object() {
            self.or_change(label, [Change::Set(cx.fight().address().join(key), value)]);
        }
        self
    }

    fn or_declare_distance(&mut self, cx: RuleCx<'_>) -> &mut Self {
        self.or_declare(cx, "distance", "Measure fights in metres, 2 to a cell", json!({ "label": "m", "perCell": 2 }))
    }
}

fn removal(node: Node<'_>) -> Fix {
    let address = node.address();
    let label = match (address.last(), node.str()) {
        (Some(Step::Key(key)), _) => format!("Remove {}", quoted(key)),
        (_, Some(text)) => format!("Remove {}", quoted(text)),
        _ => "Remove this one from the list".to_owned(),
    };
    Fix { label, safety: Safety::Guess, changes: vec![Change::Remove(address)] }
}

fn removed_by(fix: &Fix) -> Option<&Address> {
    if let [Change::Remove(address)] = &fix.changes[..] { Some(address) } else { None }
}

pub type Rules = fn(RuleCx<'_>, Node<'_>, &mut Problems);

/// Runs rules on a value. It leaves out the problems that only follow from a misspelt key, and the fixes inside the
/// value that fail to remove their problem or bring an error of their own.
pub fn with_verified_fixes(cx: RuleCx<'_>, node: Node<'_>, problems: &mut Problems, rules: Rules) {
    let first = problems.0.len();
    rules(cx, node, problems);
    let needs_trial =
        |problem: &Problem| problem.severity() == Severity::Error || (cx.tries_all_fixes && !problem.fixes.is_empty());
    if !problems.0[first..].iter().any(needs_trial) {
        return;
    }
    let Some(trial) = Trial::new(cx, node, rules) else { return };
    let mut found = problems.0.split_off(first);
    let before = trial.problems(&trial.copy);
    if let Some(respelt) = trial.respelt(&before) {
        found.retain(|problem| count(&respelt, problem.code) > 0);
    }
    for problem in &mut found {
        let fixes = std::mem::take(&mut problem.fixes).into_iter();
        problem.fixes = fixes.filter_map(|fix| trial.working(fix, problem.code, &before)).collect();
        problem.fixes.dedup();
    }
    problems.0.append(&mut found);
}

/// A copy of one value, as a document of its own, to try changes on.
struct Trial<'a> {
    cx: RuleCx<'a>,
    original: Node<'a>,
    address: Address,
    shape: &'static Shape,
    copy: Document,
    rules: Rules,
}

impl<'a> Trial<'a> {
    fn new(cx: RuleCx<'a>, original: Node<'a>, rules: Rules) -> Option<Self> {
        let address = original.address();
        let shape = SCHEMA.locate(cx.ruleset.document, &address)?.shape;
        let copy = Document::new(Text::new(&address.file, &original.raw(), SYNTAX));
        Some(Self { cx, original, address, shape, copy, rules })
    }

    fn problems(&self, copy: &Document) -> Vec<Problem> {
        let (root, mut problems) = (copy.main().root(), Problems::default());
        check_shape(self.cx, self.shape, root, &mut problems);
        (self.rules)(self.cx, root, &mut problems);
        problems.0
    }

    fn problems_after(&self, changes: &[Change]) -> Option<Vec<Problem>> {
        let mut copy = self.copy.clone();
        copy.apply(changes, &|_, _| Vec::new()).ok()?;
        Some(self.problems(&copy))
    }

    /// The problems that would be left with each misspelt key corrected, if there is such a key.
    fn respelt(&self, before: &[Problem]) -> Option<Vec<Problem>> {
        let fixes = before.iter().filter(|problem| *problem.code == codes::UNKNOWN_KEY).flat_map(|it| &it.fixes);
        let renames = fixes.flat_map(|fix| &fix.changes).filter(|change| matches!(change, Change::RenameKey(..)));
        let renames: Vec<Change> = renames.cloned().collect();
        if renames.is_empty() { None } else { self.problems_after(&renames) }
    }

    /// The fix if it works. A removal that would leave its list or object empty takes that away too.
    fn working(&self, fix: Fix, code: &Code, before: &[Problem]) -> Option<Fix> {
        let Some(changes) = fix.changes.iter().map(|change| self.on_copy(change)).collect::<Option<Vec<_>>>() else {
            return Some(fix);
        };
        let after = self.problems_after(&changes)?;
        let mut errors = after.iter().filter(|problem| problem.severity() == Severity::Error);
        if count(&after, code) < count(before, code)
            && errors.all(|error| count(&after, error.code) <= count(before, error.code))
        {
            return Some(fix);
        }
        let holder = self.cx.ruleset.document.node(removed_by(&fix)?).parent()?;
        let is_emptied = holder.len() == 1 && !holder.is_same(self.original);
        is_emptied.then(|| self.working(removal(holder), code, before))?
    }

    /// The same change to the copy; `None` for one that reaches outside the value.
    fn on_copy(&self, change: &Change) -> Option<Change> {
        let inside = |address: &Address| {
            let steps =
                address.steps().strip_prefix(self.address.steps()).filter(|_| self.address.contains(address))?;
            Some(Address { file: address.file.clone(), pointer: Pointer(steps.to_vec()) })
        };
        match change {
            Change::Set(address, value) => Some(Change::Set(inside(address)?, value.clone())),
            Change::Remove(address) => Some(Change::Remove(inside(address)?)),
            Change::RenameKey(address, key) => Some(Change::RenameKey(inside(address)?, key.clone())),
            _ => None,
        }
    }
}

fn count(problems: &[Problem], code: &Code) -> usize {
    problems.iter().filter(|problem| problem.code.id == code.id).count()
}
