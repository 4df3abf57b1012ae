//! Effects: what an item does while worn or carried, or to someone who falls short of what it requires.

use serde_json::json;

#[cfg(test)]
use super::testing;
use super::{
    fixes::{OfferFix, add_with_removal},
    modifier,
};
use crate::{
    document::{Change, Node},
    ruleset::{
        check::rules::{RuleCx, lookup::is_blank},
        model::range_of,
        preview::item_text::{Reader, effect_phrases},
        schema::id_kinds,
    },
    shape::{Problems, codes::declare_codes},
    text::words::{listed, nearest, quoted, shown},
};

declare_codes! {
    Error REQUIRES_NO_ABILITIES "requires-no-abilities" "What happens to someone who falls short of a requirement cannot change abilities, since requirements read them. Use a modifier instead.";
    Error EFFECT_MOUNT "effect-mount" "An effect worn by a mount can only keep conditions on it: `wornBy` needs `keepsOn`, and no other key.";
    Error EFFECT_EMPTY "effect-empty" "An effect has to do something. `saves`, `skills`, `whileLeft` and `paysSlotsMax` only narrow other keys, so they are not enough. Add a modifier or another effect, or remove the whole key.";
    Error EFFECT_TOO_MANY_ABILITIES "effect-too-many-abilities" "One effect may change at most 12 abilities.";
    Error EFFECT_ADD_ZERO "effect-add-zero" "Adding 0 to an ability changes nothing. Give another number, or remove the ability from the effect.";
    Error EFFECT_SAVES_IDLE "effect-saves-idle" "`saves` says which saves the effect's advantage, disadvantage or modifier is about, so the effect needs one of those on saves.";
    Error EFFECT_SKILLS_IDLE "effect-skills-idle" "`skills` says which checks the effect's advantage, disadvantage or modifier is about, so the effect needs one of those on checks.";
    Error EFFECT_SET_RANGE "effect-set-range" "An item can set an ability only to a score between that ability's `min` and `max`.";
    Error EFFECT_SLIP_DISTANCE "effect-slip-distance" "Slipping free at a cost in movement needs the fight to measure distance. Declare `combat.distance`, or make the cost 0.";
    Error EFFECT_WORN_ONLY "effect-worn-only" "Absorbing spells into charges, a lifetime limit on absorbing and paying for spell slots work only while an item is worn. Move the key to `worn`.";
    Error EFFECT_PAYS_MAX "effect-pays-max" "`paysSlotsMax` names the highest pool that the item pays for, so it needs `paysSlots` and must be a pool of that group.";
    Error WHILE_LEFT_KEY "while-left-key" "`whileLeft` switches off other keys of the same effect when something runs out, so each name in `keys` must be a key that the effect has.";
    Error WHILE_LEFT_USES "while-left-uses" "`whileLeft.uses` must be the exact label of a further use that has a counter of its own. Capital letters count.";
    Warning OTHERWISE_SAYS_NOTHING "otherwise-says-nothing" "The Game Master is told of a requirement as \"needs …, otherwise …\". None of this effect's keys is ever put into words, so the sentence stops at \"otherwise\". Add a modifier with a `label` that says what happens.";
}

pub fn check(cx: RuleCx<'_>, item: Node<'_>, problems: &mut Problems) {
    for effect in [item.get("worn"), item.get("carried")].into_iter().filter(|effect| effect.is_object()) {
        of_an_item(cx, effect, problems);
        set_scores(cx, effect.get("abilities"), problems);
        pays_max(cx, effect, problems);
        effect.get("whileLeft").items().for_each(|limit| while_left(item, effect, limit, problems));
    }
    for path in ["absorbs/charges", "absorbs/lifetime", "paysSlots"] {
        if let Some(key) = item.get("carried").at(path).present() {
            add_with_removal(
                problems,
                &EFFECT_WORN_ONLY,
                key,
                "This works only while the item is worn, not while it is carried",
            );
        }
    }
    for effect in item.get("requires").items().map(|it| it.get("otherwise")).filter(|effect| effect.is_object()) {
        let before = problems.0.len();
        if let Some(abilities) = effect.get("abilities").present() {
            let message = "Falling short of a requirement cannot change abilities. Use a modifier instead";
            add_with_removal(problems, &REQUIRES_NO_ABILITIES, abilities, message);
        }
        of_an_item(cx, effect, problems);
        if problems.0.len() == before && effect_phrases(cx.ruleset, effect, Reader::GameMaster).is_empty() {
            says_nothing(cx, effect, problems);
        }
    }
}

fn says_nothing(cx: RuleCx<'_>, effect: Node<'_>, problems: &mut Problems) {
    let keys = listed(effect.members().map(|(key, _)| quoted(key)), "or");
    let message = format!("The Game Master's line stops at \"otherwise\": the Engine has no words for {keys} here");
    let problem = problems.add(&OTHERWISE_SAYS_NOTHING, effect, message);
    let kept = effect.get("keepsOn").strs().map(|id| cx.ruleset.label(&id_kinds::CONDITION, id));
    let label = listed(kept, "and");
    if !label.is_empty() {
        // A modifier with a label is told as that label, and one that adds 0 changes no roll.
        let words = json!({ "to": "checks", "add": { "const": 0 }, "label": label });
        let place = effect.address().child("modifiers").child(effect.get("modifiers").len());
        problem.or_change(format!("Let the line end in {}", quoted(&label)), [Change::Set(place, words)]);
    }
}

fn of_an_item(cx: RuleCx<'_>, effect: Node<'_>, problems: &mut Problems) {
    let only_narrows = |(key, value): (&str, Node<'_>)| {
        matches!(key, "saves" | "skills" | "whileLeft" | "paysSlotsMax") || (key == "abilities" && is_blank(value))
    };
    if let Some(wearer) = effect.get("wornBy").present() {
        if !effect.has("keepsOn") || effect.len() > 2 {
            let message = "An effect on a mount must have \"keepsOn\" and nothing else";
            add_with_removal(problems, &EFFECT_MOUNT, wearer, message);
        }
    } else if effect.members().all(only_narrows) {
        let message = "This effect does nothing. Add a modifier, a resistance or another effect, or remove it";
        problems.add_under(&EFFECT_EMPTY, effect, "effects", message).or_remove(effect);
    } else {
        shared_rules(cx, effect, problems);
        effect.get("modifiers").items().for_each(|each| modifier::pool_dice(cx, each, problems));
    }
}

/// The rules that also hold for what a condition does.
pub fn shared_rules(cx: RuleCx<'_>, effect: Node<'_>, problems: &mut Problems) {
    for (key, value) in effect.members() {
        match key {
            "modifiers" => value.items().for_each(|each| modifier::check(each, problems)),
            "abilities" => abilities(value, problems),
            "saves" if !touches(effect, "own-saves-", "saves") => {
                let message = "These saves are named, and nothing in the effect changes saves. Add a modifier to saves";
                add_with_removal(problems, &EFFECT_SAVES_IDLE, value, message);
            }
            "skills" if !touches(effect, "own-checks-", "checks") => {
                let message =
                    "These skills are named, and nothing in the effect changes checks. Add a modifier to checks";
                add_with_removal(problems, &EFFECT_SKILLS_IDLE, value, message);
            }
            "slipsFree" if value.get("cost").num() > Some(0.0) && !cx.fight().has("distance") => {
                let message = "This costs movement, and fights do not measure distance (\"combat.distance\")";
                problems.add(&EFFECT_SLIP_DISTANCE, value.get("cost"), message).or_declare_distance(cx).or_use(0.0);
            }
            _ => {}
        }
    }
}

/// Whether an effect has a word that starts so, or a modifier to `target`.
fn touches(effect: Node<'_>, word_start: &str, target: &str) -> bool {
    effect.get("effects").strs().any(|word| word.starts_with(word_start))
        || effect.get("modifiers").items().any(|each| modifier::target(each).is_none_or(|to| to == target))
}

fn abilities(abilities: Node<'_>, problems: &mut Problems) {
    if abilities.is_object() && abilities.len() > 12 {
        let message = format!("This changes {} abilities; the most allowed is 12", abilities.len());
        problems.add(&EFFECT_TOO_MANY_ABILITIES, abilities, message);
    }
    for (_, change) in abilities.members().filter(|(_, change)| change.get("add").num() == Some(0.0)) {
        problems.add(&EFFECT_ADD_ZERO, change.get("add"), "Adding 0 changes nothing").or_use(1.0).or_remove(change);
    }
}

fn set_scores(cx: RuleCx<'_>, abilities: Node<'_>, problems: &mut Problems) {
    for (id, change) in abilities.members() {
        let (ability, set) = (cx.ruleset.abilities().by_id(id), change.get("set"));
        if let Some((score, (min, max))) = set.num().zip(range_of(ability))
            && !(min..=max).contains(&score)
        {
            let label = quoted(cx.ruleset.label(&id_kinds::ABILITY, id));
            let message = format!("{label} goes from {min} to {max}, so it cannot be set to {}", shown(set));
            problems.add(&EFFECT_SET_RANGE, set, message).or_use(score.clamp(min, max));
        }
    }
}

fn pays_max(cx: RuleCx<'_>, effect: Node<'_>, problems: &mut Problems) {
    let (highest, group) = (effect.get("paysSlotsMax"), effect.get("paysSlots"));
    let Some(pool) = highest.str() else { return };
    let own_group = cx.ruleset.pools().by_id(pool).get("group").str();
    let message = match group.str() {
        _ if !group.exists() => {
            "This limits what the item pays for, and there is no \"paysSlots\" beside it".to_owned()
        }
        Some(group) if own_group != Some(group) && cx.names.accepts(&id_kinds::POOL_GROUP, group) => {
            format!("{} is not a pool of the group {}", quoted(pool), quoted(group))
        }
        _ => return,
    };
    let problem = add_with_removal(problems, &EFFECT_PAYS_MAX, highest, message);
    if let Some(own_group) = own_group {
        problem.or_write(format!("Pay for the group {}", quoted(own_group)), effect, "paysSlots", own_group);
    }
}

fn while_left(item: Node<'_>, effect: Node<'_>, limit: Node<'_>, problems: &mut Problems) {
    let keys = limit.get("keys");
    let is_stranger = |key: &str| !effect.members().any(|(own, _)| own == key.trim() && own != "whileLeft");
    if let Some(key) = keys.items().find(|key| key.str().is_some_and(is_stranger)) {
        let message = format!("{} is not another key of this effect, so it cannot be switched off", shown(key));
        problems.add(&WHILE_LEFT_KEY, keys, message).or_remove(if keys.len() == 1 { limit } else { key });
    }
    let Some(label) = limit.get("uses").str() else { return };
    let counted = item.get("moreUses").items().filter(|further| further.has("uses"));
    let mut labels = counted.filter_map(|further| further.get("label").str());
    if !labels.clone().any(|own| own == label) {
        let message = format!("No further use with a counter of its own is called exactly {}", quoted(label));
        let problem = problems.add(&WHILE_LEFT_USES, limit.get("uses"), message).or_remove(limit);
        if let Some(meant) = nearest(label, labels.clone()).or_else(|| labels.next()) {
            problem.or_write(format!("Use {}", quoted(meant)), limit, "uses", meant);
        }
    }
}

#[cfg(test)]
pub const CASES: &[testing::Case] = testing::cases! {
    "requires-no-abilities" at "I/requires/0/otherwise/abilities": {
        "I/requires": [{ "value": { "abilityScore": "might" }, "atLeast": 2, "otherwise": { "effects": ["speed-zero"], "abilities": {} } }]
    } => { "I/requires/0/otherwise/abilities": null };
    "effect-mount" at "F/wornBy": { "F": { "wornBy": "mount", "keepsOn": ["dazed"], "alerts": 4 } } => { "F/alerts": null };
    "effect-mount" at "F/wornBy": { "F": { "wornBy": "mount" } } => { "F/keepsOn": ["dazed"] };
    "effect-empty" at "F/effects": { "F": { "saves": ["endurance"], "abilities": {} } } => { "F/effects": ["own-saves-advantage"] };
    "effect-too-many-abilities" at "K/abilities" also ["unknown-ability"]: { "K/abilities": {
        "a": { "add": 1 }, "b": { "add": 1 }, "c": { "add": 1 }, "d": { "add": 1 }, "e": { "add": 1 }, "f": { "add": 1 }, "g": { "add": 1 },
        "h": { "add": 1 }, "i": { "add": 1 }, "j": { "add": 1 }, "k": { "add": 1 }, "l": { "add": 1 }, "m": { "add": 1 }
    } } => { "K/abilities": { "might": { "add": 1 } } };
    "effect-add-zero" at "F/abilities/might/add": { "F/abilities": { "might": { "add": 0 } } } => { "F/abilities/might/add": -1 };
    "effect-saves-idle" at "F/saves": { "F": { "saves": ["endurance"], "effects": ["own-checks-advantage"] } }
        => { "F/modifiers": [{ "to": "saves", "flat": 1 }] };
    "effect-skills-idle" at "K/skills": { "K/skills": ["noticing"] } => { "K/effects": ["own-checks-disadvantage"] };
    "effect-set-range" at "F/abilities/might/set": { "F/abilities": { "might": { "set": 6 } } } => { "F/abilities/might/set": 5 };
    "effect-slip-distance" at "F/slipsFree/cost": { "combat/distance": null, "F/slipsFree": { "conditions": ["dazed"], "cost": 2 } }
        => { "F/slipsFree/cost": 0 };
    "effect-worn-only" at "I/carried/absorbs/lifetime": { "I/carried": { "absorbs": { "catalogs": ["goods"], "maxLevel": 3, "lifetime": 9 } } }
        => { "I/carried": null, "F/absorbs": { "catalogs": ["goods"], "maxLevel": 3, "lifetime": 9 } };
    "effect-pays-max" at "F/paysSlotsMax": {
        "sheet/live/pools/-": { "id": "mana", "label": "Mana", "max": { "const": 3 }, "group": "magic" },
        "I/stack": 1, "I/charges": { "max": 3 }, "U": { "kind": "buff", "free": true, "charges": 1 },
        "F": { "paysSlots": "magic", "paysSlotsMax": "health" }
    } => { "F/paysSlotsMax": "mana" };
    "effect-pays-max" at "F/paysSlotsMax": { "F": { "alerts": 4, "paysSlotsMax": "health" } } => { "F/paysSlotsMax": null };
    "while-left-key" at "F/whileLeft/0/keys": {
        "I/stack": 1, "I/charges": { "max": 3 }, "U": { "kind": "buff", "free": true, "charges": 1 },
        "F": { "alerts": 4, "whileLeft": [{ "keys": ["alerts", "whileLeft"], "charges": true }] }
    } => { "F/whileLeft/0/keys": [" alerts"] };
    "while-left-uses" at "F/whileLeft/0/uses": {
        "I/stack": 1, "U": { "kind": "buff", "free": true },
        "I/moreUses": [{ "label": "Spark", "use": { "kind": "buff", "free": true }, "uses": { "max": 3 } }],
        "F": { "alerts": 4, "whileLeft": [{ "keys": ["alerts"], "uses": "spark" }] }
    } => { "F/whileLeft/0/uses": "Spark" };
    "otherwise-says-nothing" at "I/requires/0/otherwise": {
        "I/requires": [{ "value": { "abilityScore": "might" }, "atLeast": 2, "otherwise": { "keepsOn": ["dazed"] } }]
    } => { "I/requires/0/otherwise/modifiers": [{ "to": "speed", "flat": -2 }] };
};
