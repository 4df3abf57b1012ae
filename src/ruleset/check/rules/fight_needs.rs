//! What the parts of a fight need of the rest of the ruleset: its health, its tracks, its dice and its conditions.
//!
//! These parts are in `combat`, in creatures and in the `mechanics` of spells, and most are known by name only.

use super::{
    RuleCx,
    combat::pool_die,
    lookup::{above, find, named, says},
    reports::{at_most, refuse_key, within},
};
use crate::{
    document::Node,
    odds::Dice,
    ruleset::{
        model::{Ruleset, id_of, is_wound_track},
        schema::paths,
    },
    shape::{Code, Problems, Safety, codes::declare_codes},
    text::words::{quoted, shown},
};

declare_codes! {
    Error NEEDS_HEALTH_POOL "needs-health-pool" "Regeneration, temporary points, a lowered maximum and the like work on a pool, so they need health to be one.";
    Error ENTRY_RESTORES_HEALTH "entry-restores-health" "Health comes back by healing. `restore` is for any other pool.";
    Error NEEDS_PLAIN_TRACK "needs-plain-track" "Only damage marks a wound track. Whatever counts a track up or down needs a plain one.";
    Error LEVEL_UNREACHABLE "level-unreachable" "A level of effects starts at a value that its track can reach.";
    Error DYING_TRACK "dying-track" "Successes and failures against death are counted on two different tracks, each always shown and with a written maximum above its start.";
    Error NEEDS_POOL_FIGHT "needs-pool-fight" "This rule is about successes, so it needs a fight with pools of dice.";
    Error NEEDS_OTHER_FIGHT "needs-other-fight" "This rule belongs to another way of rolling: most to dice that are added up, and upgrades to a pool of symbols.";
    Error HARDNESS_NEEDS_SPENDING "hardness-needs-spending" "Hardness stops blows that spend initiative, so it needs a style of attack that does.";
    Error ENTRY_POOL_DIE "entry-pool-die" "Where checks and fights roll pools, damage is rolled with the ruleset's own die.";
    Error ENTRY_CHECK_EFFECT "entry-check-effect" "An entry can change a check only in a ruleset that rolls pools, and only as far as the rules for those pools allow.";
    Error ENTRY_NEEDS_DISTANCE "entry-needs-distance" "Teleporting, pushing and spending movement need a board, and a fight has one only with `combat.distance`.";
    Error BUDGET_ROLE "budget-role" "A condition can change only a budget that comes back each turn. Standard actions are already taken with the first budget, so they can be granted only on another.";
    Error CONDITION_NEEDS_EFFECT "condition-needs-effect" "This key narrows or reacts to one of the condition's effects, and the condition does not have that effect.";
    Error CONDITION_ENTRY_NEEDED "condition-entry-needed" "Changing shape needs a condition whose fight rules have `shape`, and pulling someone out needs one whose rules have `inside`.";
    Error ABILITY_CHOICE_CLASH "ability-choice-clash" "A cell names either an ability or a choice of abilities, so no choice may have an ability's id.";
}

/// The parts of `combat` and of the sheet.
pub fn check(RuleCx { ruleset, .. }: RuleCx<'_>, problems: &mut Problems) {
    let combat = ruleset.at("combat");
    let on_health = "conditions/*/onRest|regenerates|temporary conditions|levels/*/hangsOn conditions|levels/*/fellsGrant/temporary";
    needs_health_pool(ruleset, find(combat, on_health), problems);
    let counted = "levels/*/track dying/successes|failures conditions/*/onEnd/tracks/*/track symbols/spends/*/track/id";
    plain_tracks(ruleset, find(combat, counted), problems);
    plain_tracks(ruleset, find(ruleset.sheet_lists(), "*/contextual/cost/*/track"), problems);
    tracks(ruleset, combat, problems);
    kind_of_fight(ruleset, combat, problems);
    hardness(ruleset, combat.at("pool/hardness"), problems);
    for effect in find(ruleset.sheet_lists(), "*/contextual/check") {
        contextual_check(ruleset, effect, problems);
    }
    for condition in ruleset.at(paths::CONDITION_EFFECTS).items() {
        condition_needs(ruleset, condition, problems);
        condition_effects(ruleset, condition, problems);
    }
    for contest in combat.get("contests").items().filter(|contest| contest.has("pulls")) {
        holds_inside(ruleset, contest.get("targetHolds"), contest.get("targetHolds"), problems);
    }
    for (key, choice) in find(combat, "attacks/*/abilityChoices").into_iter().flat_map(Node::members) {
        if ruleset.abilities().by_id(key).exists() {
            problems.add(&ABILITY_CHOICE_CLASH, choice, format!("{} is the id of an ability", quoted(key)));
        }
    }
}

pub fn creature(ruleset: Ruleset<'_>, creature: Node<'_>, problems: &mut Problems) {
    needs_health_pool(ruleset, find(creature, "hangsOn actions/*/reducesMax"), problems);
    hardness(ruleset, creature.get("hardness"), problems);
    pool_dice(ruleset, find(creature, "riders/*/amount/dice actions/*/charge/plus/*/dice"), &ENTRY_POOL_DIE, problems);
    for action in creature.get("actions").items() {
        if !says(ruleset.at("combat/kind"), "symbol-pool") {
            refuse_key(&NEEDS_OTHER_FIGHT, action.get("upgrades"), "needs a fight with pools of symbols", problems);
        }
        action_or_spell(ruleset, action, &find(action, "allHit/applies/*"), problems);
    }
}

pub fn mechanics(ruleset: Ruleset<'_>, mechanics: Node<'_>, problems: &mut Problems) {
    let combat = ruleset.at("combat");
    needs_health_pool(ruleset, find(mechanics, "reducesMax|unseals|temporary"), problems);
    if !combat.exists() {
        for key in find(mechanics, "reducesMax|unseals") {
            refuse_key(&NEEDS_HEALTH_POOL, key, "needs fight rules whose health is a pool", problems);
        }
    }
    if !combat.at("health/track").exists() && ruleset.at("battle/health/track").exists() {
        let why = "needs health to be a pool, and it is a track";
        refuse_key(&NEEDS_HEALTH_POOL, mechanics.get("temporary"), why, problems);
    }
    let health = ruleset.health().get("pool");
    let restored = mechanics.at("restore/pool");
    if health.str().is_some_and(|id| says(restored, id)) {
        problems.add(&ENTRY_RESTORES_HEALTH, restored, format!("{} is health, so heal it instead", shown(restored)));
    }
    plain_tracks(ruleset, find(mechanics, "tracks/*/track contextual/cost/*/track"), problems);
    if !says(mechanics.get("kind"), "heal") {
        let dice = find(mechanics, "amount|perCostStep/dice plus/*/dice rider/amount/dice");
        pool_dice(ruleset, dice, &ENTRY_POOL_DIE, problems);
    }
    check_effect(ruleset, mechanics.get("check"), problems);
    contextual_check(ruleset, mechanics.at("contextual/check"), problems);
    needs_distance(ruleset, find(mechanics, "teleport amends/*/range|push"), problems);
    not_main_budget(ruleset, mechanics.at("standard/budget"), problems);
    action_or_spell(ruleset, mechanics, &find(mechanics, "applies/*"), problems);
}

/// What holds for both. `applied` are the conditions that no other rule holds to the fight's.
fn action_or_spell(ruleset: Ruleset<'_>, owner: Node<'_>, applied: &[Node<'_>], problems: &mut Problems) {
    if ruleset.fights_with_any_pool() {
        for key in applied.iter().map(|applied| applied.get("escapeDc")).chain([owner.at("reaction/above")]) {
            refuse_key(&NEEDS_OTHER_FIGHT, key, "needs a fight that adds its dice up", problems);
        }
    }
    for applied in applied.iter().filter(|applied| applied.has("harmsPuller")) {
        holds_inside(ruleset, applied.get("condition"), applied.get("harmsPuller"), problems);
    }
    let changes_shape = |name: Node<'_>| name.str().is_some_and(|id| ruleset.fight_rules(id).has("shape"));
    if owner.has("forms")
        && ruleset.root.has("combat")
        && !find(owner, "applies/*/condition").into_iter().any(changes_shape)
    {
        let message = "This changes shape, and none of the conditions that it puts on has \"shape\" in the fight rules";
        problems.add(&CONDITION_ENTRY_NEEDED, owner.get("forms"), message);
    }
}

fn holds_inside(ruleset: Ruleset<'_>, condition: Node<'_>, place: Node<'_>, problems: &mut Problems) {
    let Some(id) = named(ruleset.conditions(), condition).present().map(id_of) else { return };
    if ruleset.root.has("combat") && !ruleset.fight_rules(id).has("inside") {
        let message = format!("{} does not put its holder inside anything, so nobody pulls them out", quoted(id));
        problems.add(&CONDITION_ENTRY_NEEDED, place, message);
    }
}

fn needs_health_pool(ruleset: Ruleset<'_>, keys: Vec<Node<'_>>, problems: &mut Problems) {
    let Some(track) = ruleset.at("combat/health/track").present() else { return };
    for key in keys {
        let why = format!("needs health to be a pool, and it is the track {}", shown(track));
        refuse_key(&NEEDS_HEALTH_POOL, key, &why, problems);
    }
}

fn needs_distance(ruleset: Ruleset<'_>, keys: Vec<Node<'_>>, problems: &mut Problems) {
    for key in keys.into_iter().filter(|_| !ruleset.at("combat/distance").exists()) {
        problems.add(&ENTRY_NEEDS_DISTANCE, key, "This needs a board. Give fights a unit of distance");
    }
}

fn plain_tracks(ruleset: Ruleset<'_>, names: Vec<Node<'_>>, problems: &mut Problems) {
    for name in names.into_iter().filter(|name| is_wound_track(named(ruleset.tracks(), *name))) {
        problems.add(&NEEDS_PLAIN_TRACK, name, format!("{} is a wound track, and this needs a plain one", shown(name)));
    }
}

fn tracks(ruleset: Ruleset<'_>, combat: Node<'_>, problems: &mut Problems) {
    let health = named(ruleset.tracks(), combat.at("health/track"));
    for name in find(combat, "symbols/spends/*/track/id") {
        if health.exists() && !is_wound_track(health) && says(name, id_of(health)) {
            problems.add(&NEEDS_PLAIN_TRACK, name, format!("{} is health, which only damage moves", shown(name)));
        }
    }
    for level in combat.get("levels").items() {
        if let Some(highest) = named(ruleset.tracks(), level.get("track")).get("max").int() {
            at_most(&LEVEL_UNREACHABLE, level.get("at"), highest, "the track goes no higher", problems);
        }
    }
    let (successes, failures) = (combat.at("dying/successes"), combat.at("dying/failures"));
    for name in [successes, failures] {
        let track = named(ruleset.tracks(), name);
        let fault = match track.get("max").int() {
            _ if !track.exists() || is_wound_track(track) => continue,
            _ if track.has("hideWhen") => "can be hidden",
            None => "has no plain number as its highest value",
            Some(max) if max < 1 || above(track.get("max"), track.get("min")).is_none() => "has no room to count",
            _ if name.is_same(failures) && name.str() == successes.str() => "counts the successes already",
            _ => continue,
        };
        problems.add(&DYING_TRACK, name, format!("{} {fault}", shown(name)));
    }
}

fn kind_of_fight(ruleset: Ruleset<'_>, combat: Node<'_>, problems: &mut Problems) {
    if !ruleset.fights_with_pools() {
        for key in find(combat, "daze damage/minimum damageKinds/remap initiative/resource") {
            refuse_key(&NEEDS_POOL_FIGHT, key, "needs a fight with pools of dice", problems);
        }
    }
    let mut summed = Vec::new();
    if let Some(sides) = pool_die(ruleset) {
        summed.extend(find(combat, "contests/*/difficulty|pulls"));
        let why = format!("damage is rolled with d{sides}");
        within(&ENTRY_POOL_DIE, combat.at("elevation/falling/dice/sides"), (sides, sides), &why, problems);
    }
    if !says(ruleset.resolution().get("kind"), "dice-sum") {
        summed.extend(find(combat, "conditions/*/onRest/save"));
    }
    for reroll in find(combat, "conditions|levels/*/rerollsFace") {
        match combat.at("attackRoll/dice/sides").int() {
            Some(sides) => {
                at_most(&NEEDS_OTHER_FIGHT, reroll.get("face"), sides, "the attack die has no such face", problems)
            }
            None => summed.extend(Some(reroll).filter(|_| !combat.has("attackRoll"))),
        }
    }
    for key in summed {
        refuse_key(&NEEDS_OTHER_FIGHT, key, "needs dice that are added up", problems);
    }
}

fn hardness(ruleset: Ruleset<'_>, hardness: Node<'_>, problems: &mut Problems) {
    if hardness.exists() && find(ruleset.root, "combat/initiative/resource/styles/*/spends").is_empty() {
        refuse_key(&HARDNESS_NEEDS_SPENDING, hardness, "needs a style of attack that spends initiative", problems);
    }
}

/// Checks that damage is rolled with the die of a ruleset whose checks and fights roll pools.
pub fn pool_dice(ruleset: Ruleset<'_>, rolls: Vec<Node<'_>>, code: &'static Code, problems: &mut Problems) {
    let Some(sides) = pool_die(ruleset).filter(|_| ruleset.fights_with_pools()) else { return };
    for (node, text) in rolls.into_iter().filter_map(|node| Some((node, node.str()?))) {
        if let Some(own) = Dice::parse(text).map(|dice| dice.sides()).filter(|own| i64::from(*own) != sides) {
            let right = text.replacen(&format!("d{own}"), &format!("d{sides}"), 1);
            let message = format!("Damage here is rolled with d{sides}, not d{own}");
            problems.add(code, node, message).fix_by_setting(Safety::Guess, right);
        }
    }
}

fn contextual_check(ruleset: Ruleset<'_>, effect: Node<'_>, problems: &mut Problems) {
    if !(effect.len() == 1 && effect.has("best") && says(ruleset.resolution().get("kind"), "dice-highest")) {
        check_effect(ruleset, effect, problems);
    }
}

fn check_effect(ruleset: Ruleset<'_>, effect: Node<'_>, problems: &mut Problems) {
    let (resolution, code) = (ruleset.resolution(), &ENTRY_CHECK_EFFECT);
    let Some(sides) = pool_die(ruleset) else {
        return refuse_key(code, effect, "changes a pool of dice, and checks here roll none", problems);
    };
    at_most(
        code,
        effect.at("reroll/upTo"),
        sides - 1,
        &format!("every face of a d{sides} would be rerolled"),
        problems,
    );
    if let Some(limits) = resolution.at("target/min").int().zip(resolution.at("target/max").int()) {
        within(code, effect.get("threshold"), limits, "the ruleset's target goes no further", problems);
    }
    for rule in ["explode", "double"] {
        match resolution.get(rule).get("min").int() {
            Some(lowest) => within(code, effect.get(rule), (lowest, sides), "the rule goes no further", problems),
            None => refuse_key(code, effect.get(rule), "moves a face that the rules for checks keep fixed", problems),
        }
    }
    if !resolution.has("cancel") {
        refuse_key(code, effect.get("cancel"), "needs checks in which low faces cancel successes", problems);
    }
}

fn not_main_budget(ruleset: Ruleset<'_>, name: Node<'_>, problems: &mut Problems) {
    if says(name, id_of(ruleset.budgets().nth(0))) {
        let message = format!("{} is the first budget, which takes the standard actions already", shown(name));
        problems.add(&BUDGET_ROLE, name, message);
    }
}

/// What a condition needs of the board and of the budgets.
fn condition_needs(ruleset: Ruleset<'_>, condition: Node<'_>, problems: &mut Problems) {
    let mut on_board = find(condition, "inside/corpse");
    on_board.extend(Some(condition.at("slipsFree/cost")).filter(|cost| cost.num() > Some(0.0)));
    needs_distance(ruleset, on_board, problems);
    for name in find(condition, "budgets/*/budget") {
        if says(named(ruleset.budgets(), name).get("per"), "round") {
            problems.add(&BUDGET_ROLE, name, format!("{} comes back each round, not each turn", shown(name)));
        }
    }
    if condition.get("grants").has("standard") {
        not_main_budget(ruleset, condition.at("grants/budget"), problems);
    }
}

fn condition_effects(ruleset: Ruleset<'_>, condition: Node<'_>, problems: &mut Problems) {
    let has_any = |words: &[&str]| condition.get("effects").strs().any(|effect| words.contains(&effect));
    for effect in condition.get("whileSourceInSight").items() {
        if effect.str().is_some_and(|word| !has_any(&[word])) {
            let message = format!("{} is not among this condition's effects", shown(effect));
            problems.add(&CONDITION_NEEDS_EFFECT, effect, message);
        }
    }
    let changes_saves = find(condition, "modifiers/*/to").into_iter().any(|to| says(to, "saves"));
    if !changes_saves && !has_any(&["own-saves-advantage", "own-saves-disadvantage", "attacks-against-disadvantage"]) {
        let why = "needs an effect on saves, or disadvantage for attackers";
        refuse_key(&CONDITION_NEEDS_EFFECT, condition.get("whenSeen"), why, problems);
    }
    let restrains =
        condition.has("forbids") || condition.has("behavior") || has_any(&["cannot-harm", "cannot-approach-source"]);
    if says(condition.at("harms/at"), "defies") && !restrains {
        problems.add(&CONDITION_NEEDS_EFFECT, condition.at("harms/at"), "This condition forbids nothing to defy");
    }
    let lets_out_prone = find(condition, "inside/prone inside/*/prone").iter().any(|prone| prone.is_true());
    let is_prone = |effect: Node<'_>| says(effect, "half-move-to-stand");
    if lets_out_prone && !find(ruleset.at(paths::CONDITION_EFFECTS), "*/effects/*").into_iter().any(is_prone) {
        let message = "This lets its holder out prone, and no condition has the effect \"half-move-to-stand\"";
        problems.add(&CONDITION_NEEDS_EFFECT, condition.get("inside"), message);
    }
}

#[cfg(test)]
pub const CASES: &[super::testing::Case] = super::testing::cases! {
    given { "base": "list spell" };
    "needs-health-pool" at "K/regenerates": { "base": "wounds", "K/regenerates": {"flat": 1} } => { "base": "sum" };
    "needs-health-pool" at "ME/unseals": { "ME/unseals": true, "combat": null, "catalogs/1/holds": "items", "catalogs/1/entries": [] } => { "ME/unseals": null };
    "entry-restores-health" at "ME/restore/pool": { "ME/restore/pool": "health" }
        => { "sheet/live/pools/-": {"id": "mana", "label": "Mana", "max": {"const": 1}}, "ME/restore/pool": "mana" };
    "needs-plain-track" at "combat/levels/0/track": { "base": "wounds heat", "combat/levels": [{"track": "harm", "at": 1}] } => { "combat/levels/0/track": "heat" };
    "level-unreachable" at "combat/levels/0/at": { "base": "heat", "combat/levels": [{"track": "heat", "at": 6}] } => { "TR/max": {"const": 5} };
    "dying-track" at "combat/dying/failures": { "base": "heat", "combat/dying": {"successes": "heat", "failures": "heat"} }
        => { "sheet/live/tracks/-": {"id": "doom", "label": "Doom", "min": 0, "max": 3}, "combat/dying/failures": "doom" };
    "needs-pool-fight" at "combat/daze": { "combat/daze/condition": "dazed" } => { "base": "pool" };
    "needs-other-fight" at "K/onRest/save": { "base": "pool", "K/onRest/save": {"save": "endurance"} } => { "base": "sum" };
    "needs-other-fight" at "K/rerollsFace/face": { "K/rerollsFace/face": 21 } => { "K/rerollsFace/face": 1 };
    "hardness-needs-spending" at "CR/hardness": { "base": "pool", "CR/hardness": 0 } => {
        "combat/initiative": {"pool": {"const": 2}, "resource": {"base": 3, "styles": [{"id": "a", "label": "A", "takes": {}}, {"id": "b", "label": "B", "spends": {}}]}}
    };
    "entry-pool-die" at "ME/amount/dice": { "base": "pool list spell", "ME": {"kind": "attack", "amount": {"dice": "1d8"}} } => { "ME/kind": "heal" };
    "entry-check-effect" at "ME/check": { "ME/check/dice": 1 } => { "base": "pool list spell" };
    "entry-check-effect" at "ME/check/explode": { "base": "pool list spell", "ME/check/explode": 5 } => { "RS/explode": {"from": 6, "min": 5} };
    "entry-needs-distance" at "ME/teleport": { "ME/teleport": {}, "combat/distance": null } => { "combat/distance": {"label": "m", "perCell": 1} };
    "budget-role" at "K/budgets/0/budget": { "K/budgets": [{"budget": "action", "flat": 1}], "combat/economy/budgets/0/per": "round" } => { "combat/economy/budgets/0/per": "turn" };
    "budget-role" at "ME/standard/budget": { "ME/standard/budget": "action" }
        => { "combat/economy/budgets/-": {"id": "swift", "label": "Swift", "per": "turn"}, "ME/standard/budget": "swift" };
    "condition-needs-effect" at "K/whileSourceInSight/0": { "K/whileSourceInSight": ["cannot-act"] } => { "K/effects": ["cannot-act"] };
    "condition-entry-needed" at "AC/forms": { "AC/forms": {}, "AC/applies": [{"condition": "dazed", "duration": "instant"}] } => { "K/shape": {} };
    "ability-choice-clash" at "combat/attacks/0/abilityChoices/might": { "combat/attacks": [{"budget": "action", "abilityChoices": {"might": ["agility"]}}] }
        => { "combat/attacks/0/abilityChoices": {"finesse": ["agility"]} };
};
