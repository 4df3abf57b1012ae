//! What must come with a key that a form adds: charges need a stack of one and a use that spends them.

use egui::Id;

use crate::{
    document::{Address, Change},
    ruleset::{edit::weight, schema::paths},
    shape::{Code, Problem},
    text::words::in_sentence,
    ui::editor::{cx::Cx, form::Field},
};

/// Errors that adding a key brings about, and whose first fix only adds what that key cannot be without.
const MENDED_AT_ONCE: [&str; 6] = [
    "stack-must-be-one",
    "spend-uses-stack",
    "charges-never-spent",
    "attack-never-worn",
    "item-binds-needs-binding",
    "use-needs-difficulty",
];

/// Makes the changes that add a field, and those that must come with it, as one undo step.
pub fn add(cx: &mut Cx<'_>, field: &Field<'_>, mut changes: Vec<Change>) {
    changes.extend(other_clock(cx, field).map(Change::Remove));
    let (run, label) = (Id::unique((&field.address, cx.revision)), format!("Add {}", in_sentence(&field.name)));
    cx.edit_in(run, &label, super::checks::layer_ladder(cx, field).map_or(changes, |copy| vec![copy]));
    if field.address == cx.ruleset().address(paths::CARRY) {
        cx.then(move |cx| cx.edit_in(run, label, weight::weigh_by_weight(cx.ruleset())));
    } else if let Some((_, entry)) = cx.ruleset().entry_at(&field.address) {
        let entry = entry.address();
        let known = cx.report.under(&entry).iter().map(|problem| problem.code).collect();
        mend_next(cx, run, label, entry, known);
    }
}

/// A condition that a hit puts on ends either after some rounds or with a save, so one takes the place of the other.
fn other_clock(cx: &Cx<'_>, field: &Field<'_>) -> Option<Address> {
    let other = match field.key?.name {
        "rounds" => "saveEnds",
        "saveEnds" => "rounds",
        _ => return None,
    };
    let (hit, (_, entry)) = (field.address.parent()?, cx.ruleset().entry_at(&field.address)?);
    (hit.parent()? == entry.address().join("item/attack/onHit")).then(|| hit.child(other))
}

/// Mends one problem of an entry whose code is not `known`, and then looks again.
fn mend_next(cx: &mut Cx<'_>, run: Id, label: String, entry: Address, mut known: Vec<&'static Code>) {
    cx.then(move |cx| {
        let is_new = |problem: &Problem| MENDED_AT_ONCE.contains(&problem.code.id) && !known.contains(&problem.code);
        let Some(problem) = cx.report.under(&entry).iter().find(|problem| is_new(problem)) else { return };
        let only_adds = |changes: &&[Change]| changes.iter().all(|change| matches!(change, Change::Set(..)));
        if let Some(changes) = problem.fixes.first().map(|fix| &fix.changes[..]).filter(only_adds) {
            cx.edit_in(run, &label, changes);
        }
        known.push(problem.code);
        mend_next(cx, run, label, entry, known);
    });
}

#[cfg(test)]
mod tests {
    use crate::{ruleset::MARINARA, shape::Format};

    #[test]
    fn the_codes_that_are_mended_at_once_exist() {
        let codes = MARINARA.codes();
        assert_eq!(super::MENDED_AT_ONCE.iter().find(|id| !codes.iter().any(|code| code.id == **id)), None);
    }
}
