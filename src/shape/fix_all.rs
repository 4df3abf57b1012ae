//! Applying every fix that cannot change what the author meant.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
    sync::Arc,
};

use super::{
    Fix, Format, Problem, Safety,
    inside::{self, PackedString, Target},
};
use crate::document::{Address, Change, Document, Plan, Step, Text};

/// One fix uncovers another only a few levels deep, so fixes that are still going by now undo each other.
const MOST_ROUNDS: usize = 32;

/// The safe fixes of a document, as one batch for one undo step.
#[derive(Debug, Default)]
pub struct SafeFixes {
    pub changes: Vec<Change>,
    /// The problems that the changes mend. One that an earlier fix uncovered has its address as of then.
    pub mended: Vec<Arc<Problem>>,
}

impl Problem {
    pub fn safe_fix(&self) -> Option<&Fix> {
        self.fixes.iter().find(|fix| fix.safety == Safety::Safe)
    }
}

/// Tries safe fixes on a copy, checking again after each round, until none is left.
pub fn safe_fixes(document: &Document, format: &dyn Format) -> SafeFixes {
    let (mut document, mut checker, mut all) = (document.clone(), format.checker(), SafeFixes::default());
    for _ in 0..MOST_ROUNDS {
        let report = checker.check(&document);
        let batches = Some(splices(&document, report.problems()))
            .filter(|batches| !batches.is_empty())
            .unwrap_or_else(|| joined_by_file(&document, format, independent_fixes(report.problems())));
        let before = all.changes.len();
        for batch in batches {
            let edit = format.apply(&mut document, &batch.changes);
            if edit.is_ok_and(|edit| !edit.is_empty()) {
                all.changes.extend(batch.changes);
                all.mended.extend(batch.mended);
            }
        }
        if all.changes.len() == before {
            break;
        }
    }
    all
}

/// The fixes that replace bytes, joined into one splice for each file so that none moves another.
fn splices(document: &Document, problems: &[Arc<Problem>]) -> Vec<SafeFixes> {
    let of_text = |text: &Text| {
        let mut found: Vec<(&Range<usize>, &str, &Arc<Problem>)> = Vec::new();
        for problem in problems {
            if let Some([Change::Splice { file, range, text: with }]) = problem.safe_fix().map(|fix| &fix.changes[..])
                && file == text.name()
            {
                found.push((range, with, problem));
            }
        }
        found.sort_by_key(|(range, ..)| (range.start, range.end));
        let start = found.first()?.0.start;
        let (mut end, mut joined, mut mended) = (start, String::new(), Vec::new());
        for (range, with, problem) in found {
            if range.start >= end {
                joined.extend([&*text.slice(end..range.start), with]);
                end = range.end;
                mended.push(problem.clone());
            }
        }
        let changes = vec![Change::Splice { file: text.name().clone(), range: start..end, text: joined }];
        Some(SafeFixes { changes, mended })
    };
    document.texts().filter_map(of_text).collect()
}

/// The fixes whose addresses are still true after those before them. Going backwards keeps most of them so.
fn independent_fixes(problems: &[Arc<Problem>]) -> Vec<SafeFixes> {
    let mut disturbed = Disturbed::default();
    let batch = |problem: &Arc<Problem>| {
        let changes = &problem.safe_fix()?.changes;
        let mut places = changes.iter().filter_map(Change::address).chain([&problem.address]);
        if places.any(|place| disturbed.reaches(place)) {
            return None;
        }
        changes.iter().for_each(|change| disturbed.add(change));
        Some(SafeFixes { changes: changes.clone(), mended: vec![problem.clone()] })
    };
    problems.iter().rev().filter_map(batch).collect()
}

/// The fixes as one splice for each file, which is then scanned once however many there are. Those that cannot be
/// joined wait for a round in which no other is left, and are then given as they are.
fn joined_by_file(document: &Document, format: &dyn Format, fixes: Vec<SafeFixes>) -> Vec<SafeFixes> {
    let order = |document: &Document, address: &Address| format.key_order(document, address);
    let mut planned: BTreeMap<Arc<str>, (Vec<Plan>, Vec<SafeFixes>)> = BTreeMap::new();
    let mut one_by_one = Vec::new();
    for fix in as_written(document, format, fixes) {
        match document.plan(&fix.changes, &order).zip(fix.changes.first()) {
            Some((plan, first)) => {
                let (plans, fixes) = planned.entry(first.file().clone()).or_default();
                plans.push(plan);
                fixes.push(fix);
            }
            None => one_by_one.push(fix),
        }
    }
    let join = |text: &Text| {
        let (plans, fixes) = planned.get(text.name())?;
        let (change, made) = text.join_plans(plans)?;
        let whole = made.into_iter().filter(|position| !plans[*position].is_partial());
        let mended = whole.flat_map(|position| fixes[position].mended.iter().cloned()).collect();
        Some(SafeFixes { changes: vec![change], mended })
    };
    let joined: Vec<SafeFixes> = document.texts().filter_map(join).collect();
    if joined.is_empty() { one_by_one } else { joined }
}

/// The fixes with addresses that the text spells out. Neighbours in one packed string become one fix of that string.
fn as_written(document: &Document, format: &dyn Format, fixes: Vec<SafeFixes>) -> Vec<SafeFixes> {
    let mut groups: Vec<(Option<PackedString<'_>>, SafeFixes)> = Vec::new();
    for mut fix in fixes {
        let target = match &fix.changes[..] {
            [change] => inside::target(format, document, change),
            _ => None,
        };
        match (target, groups.last_mut()) {
            (Some(Target::Packed(string, change)), Some((Some(last), group))) if last.node.is_same(string.node) => {
                group.changes.push(change);
                group.mended.append(&mut fix.mended);
            }
            (Some(Target::Packed(string, change)), _) => {
                groups.push((Some(string), SafeFixes { changes: vec![change], ..fix }));
            }
            (Some(Target::Respelt(change)), _) => groups.push((None, SafeFixes { changes: vec![change], ..fix })),
            (None, _) => groups.push((None, fix)),
        }
    }
    let packed = |(string, fix): (Option<PackedString<'_>>, SafeFixes)| match string {
        Some(string) => Some(SafeFixes { changes: vec![string.changed(&fix.changes).ok()?], ..fix }),
        None => Some(fix),
    };
    groups.into_iter().filter_map(packed).collect()
}

/// The places that the fixes of one round have changed.
#[derive(Default)]
struct Disturbed {
    values: BTreeSet<Address>,
    /// For a list, the first index whose member has moved.
    shifted: BTreeMap<Address, usize>,
}

impl Disturbed {
    fn add(&mut self, change: &Change) {
        let Some(address) = change.address() else { return };
        if let (Change::Remove(_) | Change::Insert(..) | Change::Copy { .. }, Some(Step::Index(index)), Some(list)) =
            (change, address.last(), address.parent())
        {
            self.shifted.entry(list).and_modify(|first| *first = (*first).min(*index)).or_insert(*index);
        }
        self.values.insert(address.clone());
    }

    fn reaches(&self, address: &Address) -> bool {
        let inside = self.values.range(address..).next().is_some_and(|value| address.contains(value));
        inside
            || address.steps().iter().enumerate().any(|(depth, step)| {
                let outer = address.prefix(depth);
                let moved = self.shifted.get(&outer).is_some_and(|first| *step >= Step::Index(*first));
                moved || self.values.contains(&outer)
            })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        document::Syntax,
        shape::{Checker, Code, Editor, Problems, Report, Schema, Shape, codes, syntax_problems},
    };

    /// Its files are lists in which 0 is removed, 1 becomes 0, 2 removes the first member, and 3 is only a guess.
    struct Lists;

    impl Checker for Lists {
        fn check(&mut self, document: &Document) -> Report {
            let (text, mut problems) = (document.main(), Problems::default());
            syntax_problems(text, &mut problems);
            for member in text.root().items().filter(|member| member.int().is_some_and(|n| n < 4)) {
                let problem = problems.add(&codes::BAD_CHOICE, member, "");
                let both = [Change::Remove(member.address()), Change::Remove(text.address("0"))];
                match member.int() {
                    Some(0) => problem.fix_by_removing(Safety::Safe),
                    Some(1) => problem.fix_by_setting(Safety::Safe, 0),
                    Some(2) => problem.fix(Safety::Safe, "", both),
                    _ => problem.fix_by_removing(Safety::Guess),
                };
            }
            Report::new(problems.into_shared(), Arc::default())
        }
    }

    impl Schema for Lists {
        fn shape(&self, _: &Document, _: &Text) -> Option<&'static Shape> {
            None
        }
    }

    impl Format for Lists {
        fn id(&self) -> &'static str {
            "lists"
        }
        fn name(&self) -> &'static str {
            "Lists"
        }
        fn checker(&self) -> Box<dyn Checker> {
            Box::new(Self)
        }
        fn codes(&self) -> Vec<&'static Code> {
            Vec::new()
        }
    }

    #[track_caller]
    fn check(before: &str, mended: usize, after: &str) {
        let mut editor = Editor::new(Document::new(Text::new("a", before, Syntax::JSON)), &Lists);
        let fixes = safe_fixes(editor.document(), &Lists);
        editor.apply("Fix all", &fixes.changes).unwrap();
        assert_eq!((fixes.mended.len(), editor.document().main().source().as_str()), (mended, after));
        editor.undo();
        assert_eq!(editor.document().main().source(), before);
    }

    #[test]
    fn safe_fixes_settle_in_one_undo_step() {
        check("[7, 3]", 0, "[7, 3]");
        check("[0, 7, 0, 0, 8]", 3, "[7, 8]");
        check("[7, 1, 8]", 2, "[7, 8]");
    }

    #[test]
    fn a_fix_waits_when_another_has_moved_its_value() {
        check("[7, 0, 8, 2, 9]", 2, "[8, 9]");
    }

    #[test]
    fn splices_do_not_shift_one_another() {
        check("[7，0，8，9,]", 5, "[7,8,9]");
    }
}
