//! Names in the parts of a ruleset that the editor otherwise leaves alone.
//!
//! The editor can rename and delete what these name, so it must notice when one is left dangling.

use std::sync::LazyLock;

use super::{RuleCx, check_shape, each};
use crate::{
    document::Node,
    ruleset::{
        model::SCHEMA,
        schema::{self, codes::DANGLING_NAME, id_kinds::*, paths},
    },
    shape::{
        Kind, Problems, Safety, Schema, Shape, Type,
        build::{MANY, string},
        codes::{NOT_CHECKED, declare_codes},
    },
    text::words::{listed, quoted},
};

declare_codes! {
    Error BUILDER_NEEDS_GEAR "builder-needs-gear" "The character builder has a step for starting gear, so the ruleset needs at least one kit.";
    Note COVERAGE_DISAGREES "coverage-disagrees" "`coverage` tells players what a ruleset takes care of. It claims something that the file does not have.";
}

type Places = &'static [(&'static Kind, &'static [&'static str])];

static IN_RULESET: Places = &[
    (
        &TAG,
        &[
            "combat/levels/*/resist/*/except/*",
            "combat/levels/*/immune/*/except/*",
            "combat/damageKinds/remap/*/tags/*",
            "combat/conditions/*/behavior/drops/tags/*",
            "combat/conditions/*/grants/items/tags/*",
        ],
    ),
    (&SLOT, &["combat/conditions/*/behavior/drops/slots/*"]),
    (
        &ABILITY,
        &[
            "resolution/adjust/*/abilities/*",
            "resolution/overrides/*/abilities/*",
            "sheet/lists/*/checks/*/ability",
            "combat/jumping/ability",
            "combat/underwater/breath/ability",
        ],
    ),
    (&SKILL, &["resolution/stances/*/skills/*", "resolution/overrides/*/skills/*", "combat/levels/*/skills/*"]),
    (
        &SAVE,
        &[
            "resolution/overrides/*/saves/*",
            "combat/cover/saves/*",
            "combat/standardEffects/dodge/saves/*",
            "combat/levels/*/saves/*",
            "combat/levels/*/failsSaves/*",
            "combat/concentration/save",
            "combat/morale/check/save",
        ],
    ),
    (
        &FIELD,
        &[
            "sheet/lists/*/hideWhen/field",
            "sheet/live/tracks/*/hideWhen/field",
            "sheet/live/states/*/hideWhen/field",
            "sheet/advancement/fields/*",
            "sheet/totals/*/fields/*",
            "layers/*/fields/*/id",
            "combat/creatureTypes/field",
            "combat/conditions/*/resistIn/*",
        ],
    ),
    (&DERIVED, &["combat/levels/*/derived", "sheet/live/text/*/hideWhen/derived"]),
    (
        &POOL,
        &[
            "combat/spendLimits/*/pool",
            "combat/display/pools/*",
            "resolution/spend/*/pool",
            "battle/health/pool",
            "battle/energy/pool",
            "battle/slots/*/pool",
        ],
    ),
    (&CONDITION, &["combat/dying/condition", "combat/daze/condition", "combat/elevation/falling/prone"]),
    (&REST, &["combat/conditions/*/onRest/rests/*", "combat/conditions/*/blocksRests/*"]),
];

static IN_ENTRY: Places = &[
    (
        &TAG,
        &[
            "mechanics/qualities/*",
            "mechanics/zone/move/check/holding/tags/*",
            "creature/actions/*/qualities/*",
            "creature/held/*/tags/*",
        ],
    ),
    (&SLOT, &["mechanics/reaction/freeSlot", "mechanics/reaction/also/*/freeSlot"]),
    (&COIN, &["mechanics/material/worth/unit"]),
    (&ABILITY, &["creature/actions/*/ability"]),
    (&SKILL, &["creature/checkModes/*/skills/*"]),
    (&REST, &["mechanics/recovers/atRest"]),
];

static IN_ENTRY_WITH_COMBAT: Places =
    &[(&TAG, &["mechanics/rider/weapons/tags/*"]), (&BUDGET, &["mechanics/budget", "creature/refillsEveryTurn/*"])];

/// References that are worked out before play.
const FIXED: [&str; 5] = [
    "resolution/proficiency/bonus",
    "sheet/live/tracks/*/max",
    "sheet/live/tracks/*/startFrom",
    "sheet/lists/*/columns/*/pick",
    "sheet/lists/*/columns/*/roll/sides",
];

static FIXED_REF: LazyLock<Shape> = LazyLock::new(schema::basic_fixed_ref);
static LIVE_REF: LazyLock<Shape> = LazyLock::new(schema::basic_live_ref);

/// The fixed references that the shape of a ruleset does not describe.
pub fn fixed_references(root: Node<'_>) -> Vec<Node<'_>> {
    // The sides of a roll may also be read from another column.
    let is_reference = |node: Node<'_>| node.is_object() && !node.has("column");
    let mut found = Vec::new();
    FIXED.iter().for_each(|path| each(root, path, &mut |node| found.extend(is_reference(node).then_some(node))));
    found
}

pub fn check(cx: RuleCx<'_>, problems: &mut Problems) {
    let root = cx.ruleset.root;
    names(cx, root, IN_RULESET, problems);
    let fixed = fixed_references(root);
    fixed.iter().for_each(|reference| check_shape(cx, &FIXED_REF, *reference, problems));
    for key in ["resolution", "sheet", "combat", "battle"] {
        references(cx, root.get(key), &fixed, problems);
    }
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
    ["resolution", "sheet", "combat"].into_iter().for_each(|key| unjudged_keys(root, key, problems));
}

pub fn entry(cx: RuleCx<'_>, entry: Node<'_>, problems: &mut Problems) {
    names(cx, entry, IN_ENTRY, problems);
    if cx.ruleset.root.has("combat") {
        names(cx, entry, IN_ENTRY_WITH_COMBAT, problems);
    }
}

fn names<'a>(cx: RuleCx<'a>, root: Node<'a>, places: Places, problems: &mut Problems) {
    for (kind, path) in places.iter().flat_map(|(kind, paths)| paths.iter().map(move |path| (*kind, path))) {
        each(root, path, &mut |node| {
            if node.str().is_some_and(|name| !cx.names.accepts(kind, name)) {
                check_shape(cx, &string(0, MANY).names_any(&[kind], Some(&DANGLING_NAME)), node, problems);
            }
        });
    }
}

/// Checks each value reference that the shape has not reached. These keys occur nowhere else, since ids have no capitals.
fn references<'a>(cx: RuleCx<'a>, node: Node<'a>, done: &[Node<'_>], problems: &mut Problems) {
    let is_named = |key| node.len() == 1 && node.get(key).str().is_some();
    let is_reference = node.get("itemStat").is_object()
        || ["abilityScore", "abilityMod", "skillMod", "saveMod"].into_iter().any(is_named);
    if !is_reference {
        let inner = node.items().chain(node.members().map(|(_, member)| member));
        inner.filter(|member| member.token_count() > 1).for_each(|member| references(cx, member, done, problems));
    } else if SCHEMA.locate(cx.ruleset.document, &node.address().child("itemStat")).is_none()
        && !done.iter().any(|fixed| fixed.is_same(node))
    {
        check_shape(cx, &LIVE_REF, node, problems);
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
    "dangling-name" at "resolution/adjust/0/abilities/0": { "resolution/adjust": [{"value": {"const": 1}, "abilities": ["mihgt"]}] } => { "resolution/adjust/0/abilities/0": "might" };
    "dangling-name" at "catalogs/2/entries/0/mechanics/qualities/0": {
        "catalogs/-": {"id": "spells", "label": "Spells", "entries": [{"id": "a", "label": "A", "grants": {}, "mechanics": {"qualities": ["magic"]}}]}
    } => { "items/tags": [{"id": "magic", "label": "Magic"}] };
    "basic-ref" at "resolution/adjust/0/value/itemStat/stat": {
        "resolution/adjust": [{"value": {"itemStat": {"stat": "bulk", "from": "all", "pick": "sum"}}}]
    } => { "resolution/adjust/0/value/itemStat/stat": "armor" };
    "builder-needs-gear" at "sheet/builder/steps/0/kind": { "sheet/builder/steps": [{"kind": "startingGear"}] } => { "base": "gear" };
    "coverage-disagrees" at "coverage/rests": { "rests": null } => { "coverage/rests": false };
    "not-checked" at "combat": { "combat/dying": {} } => { "combat/dying": null };
};
