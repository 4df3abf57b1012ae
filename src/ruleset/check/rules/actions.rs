//! How a creature's actions name one another, and which of their keys go together.

use super::{
    lookup::{dice, find, named, says},
    reports::{at_most, refuse_key},
};
use crate::{
    document::Node,
    shape::{
        Problems, Safety,
        codes::{OUT_OF_RANGE, declare_codes},
    },
    text::words::shown,
};

declare_codes! {
    Error SEQUENCE_EXTRA "sequence-extra" "A sequence only names other actions. What hits, harms or is saved against goes in those.";
    Error SEQUENCE_STEP "sequence-step" "An action can set off only another, plain action: not itself, a sequence, a reaction, or a signature or lair action.";
    Error SEQUENCE_NEEDS_ATTACK "sequence-needs-attack" "What depends on a hit needs an action that rolls to hit. A step can depend only on an earlier one.";
    Error ACTION_KEYS_CLASH "action-keys-clash" "An action does one sort of thing. One that heals, searches or sheds light does not attack as well.";
    Error ACTION_NEEDS_KEY "action-needs-key" "This part of an action builds on another, such as its save or its damage, which the action lacks.";
    Error CLAUSE_SAVE_DIFFICULTY "clause-save-difficulty" "A save against extra damage needs a difficulty: its own, or that of the action.";
    Error CREATURE_NEEDS_ACTION "creature-needs-action" "This key is about an action of a certain sort, such as a lair action or one that sheds light, and the creature has none.";
    Error SIGNATURE_POINTS "signature-points" "A signature action is paid for with the creature's signature points, so it needs enough of them.";
}

const STRIKES: &str = "toHit|autoHit|damage|save|applies";

pub fn check(creature: Node<'_>, problems: &mut Problems) {
    let actions = creature.get("actions");
    for action in actions.items().filter(|action| action.is_object()) {
        sequence(actions, action, problems);
        set_off(actions, action, problems);
        clashes(action, problems);
        needs(action, problems);
        damage(action, problems);
    }
    needs_action(creature, problems);
    let points = creature.get("signaturePoints");
    if let Some(points) = points.int() {
        for cost in find(actions, "*/signature/cost") {
            at_most(&SIGNATURE_POINTS, cost, points, "the creature has no more signature points", problems);
        }
    } else if let Some(action) = actions.items().find(|action| action.has("signature") && !points.exists()) {
        let message =
            format!("{} is a signature action, and the creature has no points for it", shown(action.get("id")));
        let cost = action.at("signature/cost").int().unwrap_or(1);
        problems.add_under(&SIGNATURE_POINTS, creature, "signaturePoints", message).fix_by_setting(Safety::Guess, cost);
    }
}

fn sequence(actions: Node<'_>, action: Node<'_>, problems: &mut Problems) {
    let steps = action.get("sequence");
    if steps.exists() {
        for key in
            find(action, "toHit|autoHit|damage|heal|targets|save|saveDifficulty applies|targetCount|area|reaction|self")
        {
            refuse_key(&SEQUENCE_EXTRA, key, "belongs in the actions that this sequence names", problems);
        }
    }
    // A step that names no action is a problem of its own.
    let may_hit = |step: Node<'_>| named(actions, step.get("action")).present().is_none_or(|taken| taken.has("toHit"));
    for (position, step) in steps.items().enumerate() {
        let earlier = step.get("ifHit").int().and_then(|index| usize::try_from(index).ok());
        if let Some(index) = earlier.filter(|index| *index >= position || !may_hit(steps.nth(*index))) {
            let why = format!("names step {index}, which is not an earlier step that rolls to hit");
            refuse_key(&SEQUENCE_NEEDS_ATTACK, step.get("ifHit"), &why, problems);
        }
        if step.has("perHead") || step.get("times").int() > Some(1) {
            refuse_key(&ACTION_KEYS_CLASH, step.get("dice"), "rolls how often, which this step says already", problems);
        }
    }
    if !steps.items().any(may_hit) {
        let why = "needs a sequence with a step that rolls to hit";
        refuse_key(&SEQUENCE_NEEDS_ATTACK, action.get("allHit"), why, problems);
    }
    let lent = action.at("calls/fromCaller/action");
    if named(actions, lent).present().is_some_and(|lent| !lent.has("toHit") || !lent.has("damage")) {
        problems.add(&SEQUENCE_NEEDS_ATTACK, lent, format!("{} must roll to hit and deal damage", shown(lent)));
    }
}

/// The actions that this one sets off.
fn set_off(actions: Node<'_>, action: Node<'_>, problems: &mut Problems) {
    let places: [(&str, &[&str]); 4] = [
        ("sequence/*/action", &["sequence", "reaction", "signature", "lair"]),
        ("byUse/*", &["sequence", "reaction", "signature", "lair", "byUse"]),
        ("teleport/strike", &["sequence", "reaction", "signature", "lair", "teleport"]),
        ("allHit/uses", &["sequence"]),
    ];
    for (path, barred) in places {
        for name in find(action, path) {
            let Some(other) = named(actions, name).present() else { continue };
            if other.is_same(action) {
                problems.add(&SEQUENCE_STEP, name, format!("{} is this very action", shown(name)));
            } else if let Some(key) = barred.iter().find(|key| other.has(key)) {
                let message = format!("{} has \"{key}\", so another action cannot set it off", shown(name));
                problems.add(&SEQUENCE_STEP, name, message);
            }
        }
    }
}

fn clashes(action: Node<'_>, problems: &mut Problems) {
    let keeps_out = [("byUse", STRIKES), ("heal", "toHit|damage|save"), ("self", "targetCount")];
    for (key, others) in keeps_out.into_iter().filter(|(key, _)| action.has(key)) {
        for other in find(action, others) {
            refuse_key(&ACTION_KEYS_CLASH, other, &format!("cannot go with \"{key}\""), problems);
        }
    }
    let plain_move = if action.has("signature") { "" } else { "move" };
    let kept_out = [
        ("contest charge/save", "save"),
        ("engulf", "toHit|save"),
        ("sheds|search|casting", STRIKES),
        (plain_move, STRIKES),
    ];
    for (keys, others) in kept_out {
        let Some(other) = others.split('|').find(|other| action.has(other)) else { continue };
        for key in find(action, keys) {
            refuse_key(&ACTION_KEYS_CLASH, key, &format!("cannot go with \"{other}\""), problems);
        }
    }
}

fn needs(action: Node<'_>, problems: &mut Problems) {
    let has = |paths| !find(action, paths).is_empty();
    let is_one_attack = (action.has("toHit") || action.get("autoHit").is_true())
        && !action.has("area")
        && action.get("targetCount").int() <= Some(1);
    let on_saves = "slaysOnFailedSave|dropsOnFailedSave oncePerTarget/whenSaved reducesMax/onFailedSave";
    let needs = [
        ("byUse", action.has("uses"), "a limited number of uses"),
        (on_saves, action.has("save"), "a save"),
        ("drain|reducesMax|perCallerStep", action.has("damage"), "damage"),
        ("oncePerTarget/whenEnds", has("applies/*"), "a condition that the action puts on"),
        ("sustains", has("applies/*/duration/rounds"), "a condition that lasts a number of rounds"),
        ("ridersIs", has("applies/* push|pull|contest|dismisses"), "a condition, a push, a pull or the like"),
        ("charge", is_one_attack, "an attack on one target"),
    ];
    for (keys, _, what) in needs.into_iter().filter(|(_, is_met, _)| !is_met) {
        for key in find(action, keys) {
            refuse_key(&ACTION_NEEDS_KEY, key, &format!("needs {what}"), problems);
        }
    }
}

fn damage(action: Node<'_>, problems: &mut Problems) {
    let sides = |path| dice(action.at(path)).map(|dice| dice.sides());
    if let Some((own, _)) = sides("damage/dice").zip(sides("perCallerStep/dice")).filter(|(own, more)| own != more) {
        let why = format!("must add d{own}, as the damage rolls");
        refuse_key(&ACTION_NEEDS_KEY, action.get("perCallerStep"), &why, problems);
    }
    if !action.has("save") && !action.has("saveDifficulty") {
        for save in find(action, "damage/plus/*/save").into_iter().filter(|save| !save.has("difficulty")) {
            let message = "This save needs a difficulty, as the action has none";
            problems.add_under(&CLAUSE_SAVE_DIFFICULTY, save, "difficulty", message);
        }
    }
    for share in find(action, "damage/alternatives/*/when/selfHealthAtMost") {
        if share.num() == Some(1.0) {
            problems.add(&OUT_OF_RANGE, share, "1 is all of its health. This must be below 1");
        }
    }
}

fn needs_action(creature: Node<'_>, problems: &mut Problems) {
    let actions = creature.get("actions");
    let sheds = find(actions, "*/sheds");
    let needs = [
        ("lairInitiative", actions.items().any(|action| action.has("lair")), "a lair action"),
        ("unlit", sheds.iter().any(|light| light.is_object()), "an action that sheds light"),
        ("lightOutWhile", creature.has("light") || !sheds.is_empty(), "a light, or an action that sheds one"),
    ];
    for (key, _, what) in needs.into_iter().filter(|(_, is_met, _)| !is_met) {
        refuse_key(&CREATURE_NEEDS_ACTION, creature.get(key), &format!("needs {what}"), problems);
    }
    let groups = find(actions, "*/recharge/group");
    for (group, name) in groups.iter().filter_map(|group| Some((*group, group.str()?))) {
        if groups.iter().filter(|other| says(**other, name)).count() == 1 {
            problems.add(
                &CREATURE_NEEDS_ACTION,
                actions,
                format!("Only one action recharges in the group {}", shown(group)),
            );
        }
    }
    for name in find(actions, "*/brokenNextLair */brokenNextLair/*") {
        if named(actions, name).present().is_some_and(|action| !action.has("lair")) {
            problems.add(&CREATURE_NEEDS_ACTION, name, format!("{} is not a lair action", shown(name)));
        }
    }
}

#[cfg(test)]
pub const CASES: &[super::testing::Case] = super::testing::cases! {
    given { "CR/actions/-": {"id": "flurry", "name": "Flurry", "budget": "action", "sequence": [{"action": "knife"}, {"action": "knife"}]} };
    "sequence-extra" at "CR/actions/1/damage": { "CR/actions/1/damage/flat": 1 } => { "CR/actions/1/damage": null, "CR/actions/1/reach": 2 };
    "sequence-step" at "CR/actions/1/sequence/0/action": { "CR/actions/1/sequence/0/action": "flurry" } => { "CR/actions/1/sequence/0/action": "knife" };
    "sequence-step" at "CR/actions/1/sequence/0/action": { "AC/lair": true } => { "AC/lair": null };
    "sequence-needs-attack" at "CR/actions/1/sequence/1/ifHit": { "CR/actions/1/sequence/1/ifHit": 1 } => { "CR/actions/1/sequence/1/ifHit": 0 };
    "sequence-needs-attack" at "CR/actions/1/allHit": { "CR/actions/1/allHit": {}, "AC/toHit": null } => { "AC/toHit": 1 };
    "action-keys-clash" at "AC/damage": { "AC/heal": {"flat": 1} } => { "AC/damage": null, "AC/toHit": null };
    "action-keys-clash" at "AC/move": { "CR/actions/1": null, "AC/move": {} } => { "AC/signature": {"cost": 1}, "CR/signaturePoints": 1 };
    "action-needs-key" at "AC/slaysOnFailedSave": { "AC/slaysOnFailedSave": true } => { "AC/save": {"save": "endurance", "difficulty": 9, "onSuccess": "half"} };
    "action-needs-key" at "AC/charge": { "AC/charge": {}, "AC/targetCount": 2 } => { "AC/targetCount": 1 };
    "clause-save-difficulty" at "AC/damage/plus/0/save/difficulty": { "AC/damage/plus": [{"flat": 1, "save": {"save": "endurance", "onSuccess": "half"}}] }
        => { "AC/saveDifficulty": 11 };
    "creature-needs-action" at "CR/lairInitiative": { "CR/lairInitiative": 20 } => { "CR/actions/1/lair": true };
    "creature-needs-action" at "CR/actions": { "AC/recharge/group": "breath" } => { "CR/actions/1/recharge/group": "breath" };
    "signature-points" at "CR/signaturePoints": { "CR/actions/1/signature/cost": 2 } => { "CR/signaturePoints": 2 };
    "signature-points" at "CR/actions/1/signature/cost": { "CR/actions/1/signature/cost": 2, "CR/signaturePoints": 1 } => { "CR/signaturePoints": 3 };
};
