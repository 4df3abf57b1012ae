//! What a ruleset claims to have, and what of it is not checked.

use super::{RuleCx, lookup::each};
use crate::{
    document::Node,
    ruleset::schema::{self, paths},
    shape::{
        Problems, Safety, Type,
        codes::{NOT_CHECKED, declare_codes},
    },
    text::words::{listed, quoted},
};

declare_codes! {
    Error BUILDER_NEEDS_GEAR "builder-needs-gear" "The character builder has a step for starting gear, so the ruleset needs at least one kit.";
    Note COVERAGE_DISAGREES "coverage-disagrees" "`coverage` tells players what a ruleset takes care of. It claims something that the file does not have.";
}

pub fn check(cx: RuleCx<'_>, problems: &mut Problems) {
    let root = cx.ruleset.root;
    each(root, "sheet/builder/steps/*/kind", &mut |kind| {
        if kind.str() == Some("startingGear") && !root.at(paths::STARTING_GEAR).exists() {
            problems.add(&BUILDER_NEEDS_GEAR, kind, "This step offers starting gear, and the ruleset has none");
        }
    });
    for (claim, part) in [("combat", "combat"), ("rests", "rests"), ("saves", paths::SAVES)] {
        let claim = root.get("coverage").get(claim);
        if claim.is_true() && root.at(part).is_empty() {
            let problem =
                problems.add(&COVERAGE_DISAGREES, claim, format!("This is claimed, and the ruleset has no \"{part}\""));
            problem.fix_by_setting(Safety::Guess, false);
        }
    }
    for key in ["resolution", "sheet", "combat"] {
        unjudged_keys(root, key, problems);
    }
}

fn unjudged_keys(root: Node<'_>, key: &str, problems: &mut Problems) {
    let node = root.get(key);
    let Some(object) = schema::ruleset().step(root, &key.into()).and_then(|located| located.shape.object(node)) else {
        return;
    };
    let is_opaque = |name: &&str| object.key(name).is_some_and(|key| matches!(key.shape.ty, Type::Opaque(_)));
    let mut unknown = node.members().map(|(name, _)| name).filter(is_opaque).peekable();
    if unknown.peek().is_some() {
        problems.add(
            &NOT_CHECKED,
            node,
            format!("Kept as written and not checked: {}", listed(unknown.map(quoted), "and")),
        );
    }
}

#[cfg(test)]
pub const CASES: &[super::testing::Case] = super::testing::cases! {
    "builder-needs-gear" at "sheet/builder/steps/0/kind": { "sheet/builder/steps": [{"kind": "startingGear"}] } => { "base": "gear" };
    "coverage-disagrees" at "coverage/rests": { "rests": null } => { "coverage/rests": false };
    "not-checked" at "combat": { "combat/dying": {} } => { "combat/dying": null };
};
