//! The core of the `combat` block.

use rustc_hash::FxHashSet;

use super::{
    RuleCx,
    lookup::{folded, later_repeats},
};
use crate::{
    document::{Change, Node},
    ruleset::{
        model::{Ruleset, is_wound_track},
        schema::{
            codes::{COMBAT_UNKNOWN_BUDGET, INITIATIVE_STRAY_KEY},
            id_kinds, paths,
        },
    },
    shape::{Code, Problems, Safety, codes::declare_codes},
    text::words::{quoted, shown},
};

declare_codes! {
    Error COMBAT_KIND "combat-kind" "The kind of fight must suit how checks are rolled. A dice-pool or symbol-pool fight needs that same resolution, a symbol-pool ruleset fights only with symbols, and `dice-highest` has no fights.";
    Error COMBAT_ROLL_BLOCK "combat-roll-block" "Each kind of fight has its own block for rolls, and only that one: `attackRoll`, `pool` or `symbols`.";
    Error HEALTH_STARTS_DOWN "health-starts-down" "Health must start out with something to lose: a pool that starts full, or a track with room left on it.";
    Error HEALTH_DAMAGE_KINDS "health-damage-kinds" "When health is a wound track, `damageKinds` says how harm marks it. With any other health there is nothing for it to say.";
    Error DAMAGE_KINDS_NAME "damage-kinds-name" "`damageKinds` maps declared damage types, each once, to kinds of the health track.";
    Error ATTACK_ROLL_NATURALS "attack-roll-naturals" "A natural highest or lowest roll needs a single attack die, and `criticalFrom` also needs the highest roll to be a critical hit.";
    Error POOL_DAMAGE_TARGET "pool-damage-target" "The number that a damage die must reach cannot be higher than its sides.";
    Error POOL_SOAK "pool-soak" "Soaking needs a value for all harm, or for kinds of the wound track that is health.";
    Error DAMAGE_TYPE_TWICE "damage-type-twice" "Damage types are compared without letter case or spaces at the ends, and must differ even so.";
    Error COMBAT_NEEDS_DISTANCE "combat-needs-distance" "Ranges, cover, height, senses and pushes need a board, and a fight has one only with `combat.distance`.";
    Error THREAT_RANGE "threat-range" "A threat tier's ranges are written lowest first.";
    Error THREAT_BUDGET_WORTH "threat-budget-worth" "A budget for encounters needs at least one threat tier that says what it is worth.";
    Warning BOARD_WITHOUT_MOVEMENT "board-without-movement" "A fight with a board needs `economy.movement`, or no character can move on it.";
    Warning MAIN_BUDGET_EMPTY "main-budget-empty" "The first budget is the one that ordinary actions spend. With a count of 0, nobody can take one.";
    Note SUMMED_FIGHT_IN_POOL "summed-fight-in-pool" "Checks in this ruleset count successes, and its fights add dice up. The Engine allows that, but the same sheet numbers then serve both.";
}

pub fn check(cx: RuleCx<'_>, problems: &mut Problems) {
    let Some(combat) = cx.ruleset.at("combat").present().filter(|combat| combat.is_object()) else { return };
    kind(cx.ruleset, combat, problems);
    health(cx.ruleset, combat, problems);
    damage_kinds(cx, combat.get("damageKinds"), problems);
    initiative(combat, problems);
    naturals(combat.get("attackRoll"), problems);
    pool(cx.ruleset, combat.get("pool"), problems);
    for repeat in later_repeats(combat.get("damageTypes"), folded) {
        problems
            .add(&DAMAGE_TYPE_TWICE, repeat, format!("{} is listed already", shown(repeat)))
            .fix_by_removing(Safety::Safe);
    }
    budgets(cx, combat, problems);
    board(combat, problems);
    threat(combat.get("threat"), problems);
}

/// The sides of a dice-pool ruleset's die.
pub fn pool_die(ruleset: Ruleset<'_>) -> Option<i64> {
    ruleset.rolls_pools().then(|| ruleset.pool_sides())
}

pub fn is_kind_of(track: Node<'_>, kind: &str) -> bool {
    track.get("kinds").by_id(kind).exists()
}

/// The pool or track that health is, when it is declared.
fn health_of(ruleset: Ruleset<'_>) -> Option<Node<'_>> {
    declared_health(ruleset, ruleset.at("combat/health"))
}

fn declared_health<'a>(ruleset: Ruleset<'a>, health: Node<'_>) -> Option<Node<'a>> {
    let named = |key, list| health.get(key).str().map(|id| ruleset.at(list).by_id(id));
    named("pool", paths::POOLS).or(named("track", paths::TRACKS))?.present()
}

/// Checks that a name is a kind of harm on the wound track that is health.
pub fn health_kind(ruleset: Ruleset<'_>, name: &str, node: Node<'_>, code: &'static Code, problems: &mut Problems) {
    if health_of(ruleset).is_some_and(|health| !is_kind_of(health, name)) {
        problems.add(code, node, format!("{} is not a kind of harm on a wound track that is health", quoted(name)));
    }
}

fn kind(ruleset: Ruleset<'_>, combat: Node<'_>, problems: &mut Problems) {
    const BLOCKS: [(&str, &str); 3] =
        [("attack-vs-defense", "attackRoll"), ("dice-pool", "pool"), ("symbol-pool", "symbols")];
    let node = combat.get("kind");
    let Some((kind, own_block)) = BLOCKS.into_iter().find(|(kind, _)| node.str() == Some(kind)) else { return };
    let resolution = ruleset.at("resolution/kind").str().unwrap_or(kind);
    if resolution == "dice-highest" {
        problems.add(&COMBAT_KIND, node, "A ruleset that rolls \"dice-highest\" cannot have fights of its own");
    } else if kind != resolution && (kind != "attack-vs-defense" || resolution == "symbol-pool") {
        problems.add(
            &COMBAT_KIND,
            node,
            format!("A \"{kind}\" fight does not suit checks rolled as {}", quoted(resolution)),
        );
    } else if kind != resolution && resolution == "dice-pool" {
        problems.add(&SUMMED_FIGHT_IN_POOL, node, "Checks count successes, and fights add dice up");
    }
    if !combat.has(own_block) {
        problems.add_under(&COMBAT_ROLL_BLOCK, combat, own_block, format!("A \"{kind}\" fight needs \"{own_block}\""));
    }
    for (other, block) in BLOCKS.into_iter().filter(|(other, block)| *other != kind && combat.has(block)) {
        let problem =
            problems.add(&COMBAT_ROLL_BLOCK, combat.get(block), format!("\"{block}\" belongs to a \"{other}\" fight"));
        problem.fix_by_removing(Safety::Guess);
    }
}

/// Checks that the pool or track that `block` names as health starts with something to lose.
pub fn starts_down(ruleset: Ruleset<'_>, block: Node<'_>, code: &'static Code, problems: &mut Problems) {
    let (Some(health), Some((key, name))) = (declared_health(ruleset, block), block.members().next()) else { return };
    let start = health.get("default").num().into_iter().chain(health.get("min").num());
    let is_full = health.get("max").num().is_some_and(|max| start.clone().any(|start| max <= start));
    if health.get("start").str() == Some("empty") {
        let problem = problems.add(code, name, format!("{} starts empty, so everyone would start down", shown(name)));
        problem.fix(Safety::Guess, "Start it full", [Change::Remove(health.get("start").address())]);
    } else if key == "track" && !is_wound_track(health) && (health.has("startFrom") || is_full) {
        let message = format!("{} must start below its maximum, and not from a sheet value", shown(name));
        problems.add(code, name, message);
    }
}

fn health(ruleset: Ruleset<'_>, combat: Node<'_>, problems: &mut Problems) {
    starts_down(ruleset, combat.get("health"), &HEALTH_STARTS_DOWN, problems);
    let Some(health) = health_of(ruleset) else { return };
    if is_wound_track(health) && !combat.has("damageKinds") {
        problems.add_under(
            &HEALTH_DAMAGE_KINDS,
            combat,
            "damageKinds",
            "Health is a wound track, so say how harm marks it",
        );
    } else if !is_wound_track(health) && combat.has("damageKinds") {
        let message = "Only a wound track has kinds of harm, and health is not one";
        problems.add(&HEALTH_DAMAGE_KINDS, combat.get("damageKinds"), message).fix_by_removing(Safety::Guess);
    }
}

fn damage_kinds(RuleCx { ruleset, names, .. }: RuleCx<'_>, block: Node<'_>, problems: &mut Problems) {
    if !health_of(ruleset).is_some_and(is_wound_track) {
        return;
    }
    let mut seen = FxHashSet::default();
    for (word, kind) in block.get("byType").members() {
        let is_unknown = !names.all(&id_kinds::DAMAGE_TYPE).is_empty() && !names.accepts(&id_kinds::DAMAGE_TYPE, word);
        if !seen.insert(folded(word)) || is_unknown {
            let fault = if is_unknown { "is not a damage type" } else { "is here already" };
            problems.add(&DAMAGE_KINDS_NAME, kind, format!("{} {fault}", quoted(word))).fix_by_removing(Safety::Guess);
        }
    }
    for node in block.get("byType").members().map(|(_, kind)| kind).chain([block.get("default")]) {
        if let Some(kind) = node.str() {
            health_kind(ruleset, kind, node, &DAMAGE_KINDS_NAME, problems);
        }
    }
}

fn initiative(combat: Node<'_>, problems: &mut Problems) {
    let initiative = combat.get("initiative");
    if initiative.has("dice") == initiative.has("pool") {
        return;
    }
    for (key, partner) in [("modifier", "dice"), ("checkAbility", "dice"), ("plus", "pool")] {
        if initiative.has(key) && !initiative.has(partner) {
            let message = format!("\"{key}\" goes only with \"{partner}\"");
            problems.add(&INITIATIVE_STRAY_KEY, initiative.get(key), message).fix_by_removing(Safety::Guess);
        }
    }
    if initiative.has("pool") && combat.get("kind").str() == Some("attack-vs-defense") {
        problems.add(
            &INITIATIVE_STRAY_KEY,
            initiative.get("pool"),
            "A fight that adds dice up rolls \"dice\" for initiative",
        );
    }
}

fn naturals(roll: Node<'_>, problems: &mut Problems) {
    let (naturals, has_many) = (roll.get("naturals"), roll.at("dice/count").int() > Some(1));
    if has_many && naturals.members().any(|(_, effect)| effect.str().is_some_and(|effect| effect != "none")) {
        let message = "Only a single attack die has a natural highest or lowest roll";
        problems.add(&ATTACK_ROLL_NATURALS, naturals, message).fix_by_removing(Safety::Guess);
    }
    if roll.has("criticalFrom") && (has_many || naturals.get("max").str() != Some("critical")) {
        let message = "This needs a single attack die whose highest roll is a critical hit";
        problems.add(&ATTACK_ROLL_NATURALS, roll.get("criticalFrom"), message).fix_by_removing(Safety::Guess);
    }
}

fn pool(ruleset: Ruleset<'_>, pool: Node<'_>, problems: &mut Problems) {
    let (target, soak) = (pool.get("damageTarget"), pool.get("soak"));
    if let Some(sides) = pool_die(ruleset).filter(|sides| target.int() > Some(*sides)) {
        let message = format!("A d{sides} can never reach {}", shown(target));
        problems.add(&POOL_DAMAGE_TARGET, target, message).fix_by_removing(Safety::Guess);
    }
    if soak.is_object() && !soak.has("all") && !soak.has("byKind") {
        problems.add(&POOL_SOAK, soak, "This needs \"all\" or \"byKind\"").fix_by_removing(Safety::Guess);
    }
    soak.get("byKind").members().for_each(|(kind, node)| health_kind(ruleset, kind, node, &POOL_SOAK, problems));
}

fn budgets(cx: RuleCx<'_>, combat: Node<'_>, problems: &mut Problems) {
    let lists = ["attacks", "abilities", "contests"].into_iter().flat_map(|key| combat.get(key).items());
    for name in lists.chain([combat.get("opportunity"), combat.get("readying")]).map(|spender| spender.get("budget")) {
        if name.str().is_some_and(|id| !cx.names.accepts(&id_kinds::BUDGET, id)) {
            problems.add(&COMBAT_UNKNOWN_BUDGET, name, format!("There is no budget {}", shown(name)));
        }
    }
    let count = combat.at("economy/budgets").nth(0).get("count");
    if count.int() == Some(0) {
        let message = "This is the main budget, so with a count of 0 nobody can act";
        problems.add(&MAIN_BUDGET_EMPTY, count, message).fix_by_setting(Safety::Guess, 1);
    }
}

fn board(combat: Node<'_>, problems: &mut Problems) {
    if combat.has("distance") {
        if combat.get("economy").is_object() && !combat.get("economy").has("movement") {
            let message = "Fights have a board, and nothing says how far a character moves on it";
            problems.add_under(&BOARD_WITHOUT_MOVEMENT, combat, "economy/movement", message);
        }
        return;
    }
    let first = ["ranged", "cover", "elevation", "opportunity"].into_iter().find_map(|key| combat.get(key).present());
    let each = |list, paths: &'static [&str]| {
        combat.get(list).items().flat_map(|member| paths.iter().map(move |path| member.at(path)))
    };
    let inner =
        each("attacks", &["reach", "range"]).chain(each("contests", &["reach", "onWin/push", "onWin/pushRead"]));
    for node in first.into_iter().chain([combat.get("senses")]).chain(inner).filter(|node| node.exists()) {
        problems.add(&COMBAT_NEEDS_DISTANCE, node, "This needs a board. Give fights a unit of distance");
    }
}

fn threat(threat: Node<'_>, problems: &mut Problems) {
    let tiers = threat.get("tiers");
    for range in tiers.items().flat_map(|tier| [tier.get("health"), tier.get("damagePerRound")]) {
        if let Some((low, high)) = range.nth(0).int().zip(range.nth(1).int()).filter(|(low, high)| low > high) {
            let problem =
                problems.add(&THREAT_RANGE, range.nth(0), format!("The lowest, {low}, is above the highest, {high}"));
            problem.fix(Safety::Guess, "Swap them", [Change::set(range.address(), [high, low])]);
        }
    }
    if threat.has("budget") && !tiers.items().any(|tier| tier.has("worth")) {
        problems.add(&THREAT_BUDGET_WORTH, threat.get("budget"), "No threat tier says what it is worth");
    }
}

#[cfg(test)]
pub const CASES: &[super::testing::Case] = super::testing::cases! {
    "combat-kind" at "combat/kind": { "combat/kind": "dice-pool", "combat/attackRoll": null, "combat/pool": {} } => { "base": "pool" };
    "combat-kind" at "combat/kind": {
        "RS/kind": "dice-highest", "RS/dice": null, "RS/advantage": null, "RS/difficultyLadder": [{"label": "Hard", "dc": 6}]
    } => { "RS/kind": "roll-against" };
    "summed-fight-in-pool" at "combat/kind": {
        "base": "pool", "combat/kind": "attack-vs-defense", "combat/pool": null, "combat/attackRoll/dice": {"count": 1, "sides": 20}
    } => { "base": "sum" };
    "combat-roll-block" at "combat/attackRoll": { "combat/attackRoll": null } => { "base": "pool" };
    "combat-roll-block" at "combat/pool": { "combat/pool": {} } => { "base": "pool" };
    "health-starts-down" at "combat/health/pool": { "sheet/live/pools/0/start": "empty" } => { "sheet/live/pools/0/start": "full" };
    "health-starts-down" at "combat/health/track": {
        "sheet/live/tracks": [{"id": "t", "label": "T", "min": 0, "max": 3, "default": 3}], "combat/health": {"track": "t"}
    } => { "sheet/live/tracks/0/default": 2 };
    "health-damage-kinds" at "combat/damageKinds": { "base": "wounds", "combat/damageKinds": null } => { "combat/health": {"pool": "health"} };
    "health-damage-kinds" at "combat/damageKinds": { "base": "wounds", "combat/health": {"pool": "health"} } => { "combat/health": {"track": "harm"} };
    "damage-kinds-name" at "combat/damageKinds/default": { "base": "wounds", "combat/damageKinds/default": "burn" } => { "combat/damageKinds/default": "cut" };
    "damage-kinds-name" at "combat/damageKinds/byType/Fire": {
        "base": "wounds", "combat/damageKinds/byType": {"fire": "cut", "Fire": "cut"}
    } => { "combat/damageKinds/byType/fire": null };
    "initiative-stray-key" at "combat/initiative/plus": { "combat/initiative/plus": 3 } => { "base": "pool", "combat/initiative": {"pool": {"const": 2}, "plus": 3} };
    "initiative-stray-key" at "combat/initiative/pool": { "combat/initiative": {"pool": {"const": 2}} } => { "base": "pool" };
    "attack-roll-naturals" at "combat/attackRoll/naturals": { "combat/attackRoll/dice/count": 2, "combat/attackRoll/naturals": {"max": "hit"} } => { "combat/attackRoll/naturals/max": "none" };
    "attack-roll-naturals" at "combat/attackRoll/criticalFrom": { "combat/attackRoll/criticalFrom": {"const": 19} } => { "combat/attackRoll/naturals/max": "critical" };
    "pool-damage-target" at "combat/pool/damageTarget": { "base": "pool", "combat/pool/damageTarget": 7 } => { "combat/pool/damageTarget": 6 };
    "pool-soak" at "combat/pool/soak": { "base": "pool", "combat/pool/soak": {"roll": true} } => { "combat/pool/soak/all": {"const": 1} };
    "pool-soak" at "combat/pool/soak/byKind/cut": { "base": "pool", "combat/pool/soak": {"roll": true, "byKind": {"cut": {"const": 1}}} } => { "base": "pool wounds" };
    "damage-type-twice" at "combat/damageTypes/3": { "combat/damageTypes/-": "Fire " } => { "combat/damageTypes/3": "Ice" };
    "combat-unknown-budget" at "combat/readying/budget": { "combat/readying": {"budget": "bonus"} } => { "combat/readying/budget": "action" };
    "combat-needs-distance" at "combat/cover": { "combat/distance": null, "combat/cover": {} } => { "combat/distance": {"label": "m", "perCell": 1} };
    "threat-range" at "combat/threat/tiers/0/health/0": { "combat/threat/tiers/0/health": [12, 5] } => { "combat/threat/tiers/0/health": [9, 9] };
    "threat-budget-worth" at "combat/threat/budget": { "base": "budget", "combat/threat/tiers/0/worth": null } => { "combat/threat/tiers/0/worth": 0 };
    "board-without-movement" at "combat/economy/movement": { "combat/economy/movement": null } => { "combat/distance": null };
    "main-budget-empty" at "combat/economy/budgets/0/count": { "combat/economy/budgets/0/count": 0 } => { "combat/economy/budgets/0/count": 2 };
};
