//! A use's rarer keys, most of which need another key beside them or forbid one.

#[cfg(test)]
use super::testing;
use super::{
    fixes::{OfferFix, add_with_removal},
    usage::kind,
};
use crate::{
    document::{Change, Node},
    ruleset::{
        check::rules::{
            RuleCx,
            lookup::{has_any, has_no_members, is_blank, is_off, says},
        },
        schema::id_kinds,
    },
    shape::{Code, Problems, codes::declare_codes},
    text::words::counted,
};

declare_codes! {
    Error USE_MATERIAL "use-material" "An item's use cannot ask for a material: the item itself is what is needed. Remove `material`.";
    Error USE_REACTION_MOMENT "use-reaction-moment" "A reaction on an item must say what it answers. Write it as an object with `on`, not as `true`.";
    Error USE_REACTION_LEVEL "use-reaction-level" "A reaction that works up to the level paid needs the use to have a `level`, since an item pays no spell slot.";
    Error USE_STEP_CHARGES "use-step-charges" "`chargeStep` lets more charges buy more, so the use must be paid in `charges`.";
    Error USE_STEP_IDLE "use-step-idle" "Each further charge must buy something: more damage or healing, more targets, a longer push or more called creatures.";
    Error USE_PER_ROUND_APPLIES "use-per-round-applies" "A charge is spent each round that the use's condition lasts, so the use must apply a condition.";
    Error USE_TELEPORT "use-teleport" "A teleport needs a board (`combat.distance`). On an item it cannot have an `area` or end in a `strike`.";
    Error USE_KIND_CHOICE "use-kind-choice" "Letting the user choose a creature type needs `combat.creatureTypes`, and something to keep the choice on: a condition for `true`, a zone for `\"many\"`.";
    Error USE_TYPE_CHOICE "use-type-choice" "Letting the user choose a damage type needs damage to give it to: an `amount` or a `zone`.";
    Error USE_SELF_BUFF "use-self-buff" "`recovers` and `raises` change the user's own sheet, so the use must be a buff that targets `self`.";
    Error USE_RECOVERS_SHAPE "use-recovers-shape" "On an item, `recovers` gives back a set number at once. It needs `count`, and cannot wait for a rest (`atRest`).";
    Error USE_ENDS_LAYERS_PAIR "use-ends-layers-pair" "An item ends a wall's layers as some spell would, so `endsLayers` and `endsLayersAs` go together.";
    Error USE_AIMED_ONLY "use-aimed-only" "More targets, or the same target twice, need a use that is aimed at others: not an area, and not the user alone.";
    Error USE_SIZE_ON_AREA "use-size-on-area" "A limit on the target's size works for picked targets only. For an area, use `targetTypes`.";
    Error USE_CLEARS "use-clears" "`clears` removes growth from an area, so the use needs an `area`.";
    Error USE_PUSHES_OUT "use-pushes-out" "Those who make their save are pushed out of the area, so the use needs both an `area` and a `save`.";
    Error USE_REPEATS "use-repeats" "A use can be repeated on later turns only while it is concentrated on: `\"concentration\": true`.";
    Error USE_DUPLICATES "use-duplicates" "A use that duplicates a spell does nothing of its own. It must be a utility with no amount, conditions or area.";
    Error USE_KEEPS_CAUGHT "use-keeps-caught" "Keeping what was caught needs a reaction with `\"on\": \"caught\"`, and no amount or roll to hit.";
    Error USE_AMOUNT_AGAINST "use-amount-against" "`amountAgainst` replaces the use's `amount` for some targets, so the use needs an amount for the rest.";
    Error USE_INNER_AMOUNT_EMPTY "use-inner-amount-empty" "This amount must have `dice`, a `flat` number or both.";
    Error USE_ENDS_COUNT "use-ends-count" "A use cannot end more conditions than it lists, unless one of them is a kind of condition.";
    Error USE_ENDS_SPELLS_ABOVE "use-ends-spells-above" "`above` is the check for spells above the level that ends without one, so `upTo` must give that level.";
    Error USE_STABILIZES "use-stabilizes" "Only the dying can be stabilized, and the fight rules have no `combat.dying`.";
    Error USE_UNSEALS "use-unseals" "Unsealing lets sealed wounds heal again, which needs fight rules whose health is a pool.";
    Error USE_AGAIN_SAVE "use-again-save" "The save for using an item again before a rest is rolled only in a dice-sum ruleset.";
    Error USE_LASTS_LABELS "use-lasts-labels" "When made items can last for several spans, the user picks one by name, so each needs a `label`.";
    Error USE_WIELDS_CALLS "use-wields-calls" "Weapons are wielded for as long as a called creature stays, so the use needs `calls`.";
    Error USE_TAMED_SIDE "use-tamed-side" "Only a creature that comes on nobody's side can be tamed: `\"side\": \"none\"`.";
}

pub fn check(cx: RuleCx<'_>, usage: Node<'_>, problems: &mut Problems) {
    for (key, value) in usage.members() {
        match misplaced(cx, usage, key, value) {
            Some((code, message)) => {
                let problem = add_with_removal(problems, code, value, message);
                match key {
                    "repeats" => problem.or_write("Let it need concentration", usage, "concentration", true),
                    "duplicates" => problem.or_write("Make it a utility", usage, "kind", "utility"),
                    "teleport" if !cx.fight().has("distance") && !usage.has("area") && !value.has("strike") => {
                        problem.or_declare_distance(cx)
                    }
                    "teleport" => problem.or_remove(value.get("strike")),
                    "recovers" | "raises" if *code == USE_SELF_BUFF => {
                        let set = |key, word| Change::set(usage.address().child(key), word);
                        problem.or_change("Make it a buff on the user", [set("kind", "buff"), set("targets", "self")])
                    }
                    "recovers" => problem.or_write("Give back 1", value, "count", 1).or_remove(value.get("atRest")),
                    _ => problem,
                };
            }
            None => inside(cx, usage, key, value, problems),
        }
    }
}

/// Why a key may not be on this use.
fn misplaced(cx: RuleCx<'_>, usage: Node<'_>, key: &str, value: Node<'_>) -> Option<(&'static Code, &'static str)> {
    let has = |key| usage.has(key);
    let applies_nothing = || has_no_members(usage.get("applies"));
    let is_not = |wanted| kind(usage).is_some_and(|kind| kind != wanted);
    let targets_self = || usage.get("targets").str() == Some("self");
    Some(match key {
        "material" => (&USE_MATERIAL, "An item's use cannot ask for a material"),
        "reaction" if value.is_true() => {
            (&USE_REACTION_MOMENT, "Say what this reacts to, as in { \"on\": \"hit\" }, rather than true")
        }
        "chargeStep" if !has("charges") => {
            (&USE_STEP_CHARGES, "More charges can buy more only if the use spends charges")
        }
        "chargeStep" if step_is_idle(value, usage.get("calls")) => {
            (&USE_STEP_IDLE, "A further charge buys nothing. Give it an amount, more targets or a push")
        }
        "chargesPerRound" if applies_nothing() => {
            (&USE_PER_ROUND_APPLIES, "This spends a charge each round that a condition lasts, and the use applies none")
        }
        "teleport" if has("area") => (&USE_TELEPORT, "A use cannot both teleport and cover an area"),
        "teleport" if value.has("strike") => (&USE_TELEPORT, "An item's teleport cannot end in a strike"),
        "teleport" if !cx.fight().has("distance") => {
            (&USE_TELEPORT, "This teleports, and fights do not measure distance (\"combat.distance\")")
        }
        "kindChoice" if value.is_true() && applies_nothing() => {
            (&USE_KIND_CHOICE, "The chosen creature type is kept on a condition, and the use applies none")
        }
        "kindChoice" if value.str() == Some("many") && !has("zone") => {
            (&USE_KIND_CHOICE, "Several chosen creature types are kept on a zone, and the use leaves none")
        }
        "kindChoice" if !cx.fight().has("creatureTypes") => {
            (&USE_KIND_CHOICE, "There are no creature types to choose from (\"combat.creatureTypes\")")
        }
        "damageTypeChoice" if !has("amount") && !has("zone") => {
            (&USE_TYPE_CHOICE, "This lets the user choose a damage type, and the use deals no damage")
        }
        "recovers" | "raises" if is_not("buff") || !targets_self() => {
            (&USE_SELF_BUFF, "This changes the user's own sheet, so the use must be a buff that targets \"self\"")
        }
        "recovers" if value.is_object() && (!value.has("count") || value.has("atRest")) => {
            (&USE_RECOVERS_SHAPE, "On an item this needs a \"count\", and cannot have \"atRest\"")
        }
        "endsLayersAs" if !has("endsLayers") => (&USE_ENDS_LAYERS_PAIR, "This needs \"endsLayers\" beside it"),
        "targetsScale" | "targetsRepeat" if has("area") || targets_self() => {
            (&USE_AIMED_ONLY, "This is about picked targets, and the use covers an area or only its user")
        }
        "targetsUpTo" if has("area") => (&USE_SIZE_ON_AREA, "A limit on size is for picked targets, not for an area"),
        "clears" if !has("area") => (&USE_CLEARS, "This clears an area, and the use has none"),
        "pushesOutSaved" if !has("area") || !has("save") => {
            (&USE_PUSHES_OUT, "Pushing out those who save needs both an area and a save")
        }
        "repeats" if is_off(usage.get("concentration")) => (&USE_REPEATS, "A use repeats only under concentration"),
        "duplicates" if is_not("utility") || has("amount") || has("area") || !applies_nothing() => {
            (&USE_DUPLICATES, "A use that duplicates a spell must be a utility with no amount, conditions or area")
        }
        "keepsCaught"
            if usage.at("reaction/on").str() != Some("caught")
                || has("amount")
                || usage.get("attackRoll").is_true() =>
        {
            (&USE_KEEPS_CAUGHT, "This needs a reaction on \"caught\", with no amount and no roll to hit")
        }
        "amountAgainst" if !has("amount") => {
            (&USE_AMOUNT_AGAINST, "This replaces the use's amount for some targets, and the use has none")
        }
        "stabilizes" if !cx.fight().has("dying") => {
            (&USE_STABILIZES, "Nobody is ever dying: the fight rules have no \"combat.dying\"")
        }
        "unseals" if !cx.fight().exists() || cx.fight().at("health/track").exists() => {
            (&USE_UNSEALS, "Unsealing wounds needs fight rules whose health is a pool")
        }
        "wieldsWhileCalled" if cx.fight().exists() && !has("calls") => {
            (&USE_WIELDS_CALLS, "This lasts while a called creature stays, and the use calls none")
        }
        _ => return None,
    })
}

fn step_is_idle(step: Node<'_>, calls: Node<'_>) -> bool {
    let flat = step.at("amount/flat");
    step.is_object()
        && !has_any(step, &["targets", "push"])
        && !step.at("amount/dice").exists()
        && (!flat.exists() || flat.num() == Some(0.0))
        && !has_any(calls, &["perStep", "timesPerSteps"])
}

/// The rules that are reported inside a key, or at one that it lacks.
fn inside(cx: RuleCx<'_>, usage: Node<'_>, key: &str, value: Node<'_>, problems: &mut Problems) {
    match key {
        "reaction" if value.has("upTo") && !usage.has("level") => {
            let message = "The reaction works up to the level paid, so the use needs a level";
            problems.add_under(&USE_REACTION_LEVEL, usage, "level", message).or_write(
                "Make it level 1",
                usage,
                "level",
                1,
            );
        }
        "endsLayers" if !usage.has("endsLayersAs") => {
            let message = "Say which spell the item ends layers as";
            problems.add_under(&USE_ENDS_LAYERS_PAIR, usage, "endsLayersAs", message).or_remove(value);
        }
        "amountAgainst" | "backfires" if is_blank(value.get("amount")) => {
            let place = if key == "backfires" { value } else { value.get("amount") };
            let problem = problems.add(&USE_INNER_AMOUNT_EMPTY, place, "This amount is empty. Give dice or a number");
            problem.or_write("Make it 1", value, "amount/flat", 1).or_remove(value);
        }
        "ends" => ends(cx, value, problems),
        "endsSpells" if value.has("above") && !value.has("upTo") => {
            let message = "This is the check for spells above \"upTo\", which is not given";
            add_with_removal(problems, &USE_ENDS_SPELLS_ABOVE, value.get("above"), message);
        }
        "againBeforeRest" if value.has("save") && !says(cx.ruleset.resolution().get("kind"), "dice-sum") => {
            problems
                .add(&USE_AGAIN_SAVE, value.get("save"), "Only a dice-sum ruleset rolls this save")
                .or_remove(value);
        }
        "makesItems" => {
            let lasts = value.get("lasts");
            if lasts.len() > 1 && lasts.items().any(|span| span.is_object() && !span.has("label")) {
                problems.add(&USE_LASTS_LABELS, lasts, "The user picks one of these by name, so each needs a label");
            }
        }
        "calls" if value.has("tamedWhile") && value.get("side").str() != Some("none") && cx.fight().exists() => {
            let message = "Only a creature that comes on nobody's side can be tamed";
            add_with_removal(problems, &USE_TAMED_SIDE, value.get("tamedWhile"), message).or_write(
                "Let it come on nobody's side",
                value,
                "side",
                "none",
            );
        }
        _ => {}
    }
}

fn ends(cx: RuleCx<'_>, ends: Node<'_>, problems: &mut Problems) {
    let (count, conditions) = (ends.get("count"), ends.get("conditions"));
    let is_one = |id| cx.names.accepts(&id_kinds::CONDITION, id) && !cx.names.accepts(&id_kinds::CONDITION_KIND, id);
    if conditions.is_list() && count.num() > Some(conditions.len() as f64) && conditions.strs().all(is_one) {
        let message = format!("This ends {} of only {}", count.raw(), counted(conditions.len(), "condition"));
        add_with_removal(problems, &USE_ENDS_COUNT, count, message);
    }
}

#[cfg(test)]
pub const CASES: &[testing::Case] = testing::cases! {
    given { "U": { "kind": "buff", "free": true } };
    "use-material" at "U/material": { "U/material": {} } => { "U/material": null };
    "use-reaction-moment" at "U/reaction": { "U/reaction": true } => { "U/reaction": false };
    "use-reaction-level" at "U/level": { "U/reaction": { "on": "used", "upTo": "paid" } } => { "U/level": 0 };
    "use-step-charges" at "U/chargeStep": { "U/chargeStep": { "max": 2, "targets": 1 } } => { "I/stack": 1, "I/charges": { "max": 3 }, "U/charges": 1 };
    "use-step-idle" at "U/chargeStep": { "I/stack": 1, "I/charges": { "max": 3 }, "U/charges": 1, "U/chargeStep": { "max": 2, "amount": { "flat": 0 } } }
        => { "U/calls": { "creature": "foes/footpad", "perStep": 1 } };
    "use-per-round-applies" at "U/chargesPerRound": { "I/stack": 1, "I/charges": { "max": 3 }, "U/charges": 1, "U/chargesPerRound": true, "U/applies": [] }
        => { "U/applies/-": { "condition": "dazed", "duration": "until-dispelled" } };
    "use-teleport" at "U/teleport": { "U/teleport": { "distance": 9 }, "U/area": { "shape": "burst", "size": 2 } } => { "U/area": null };
    "use-teleport" at "U/teleport": { "U/teleport": { "distance": 9, "strike": "action" } } => { "U/teleport/strike": null };
    "use-teleport" at "U/teleport": { "U/teleport": { "distance": 9 }, "combat/distance": null } => { "combat/distance": { "label": "ft", "perCell": 5 } };
    "use-kind-choice" at "U/kindChoice": { "U/kindChoice": true, "U/applies": [{ "condition": "dazed", "duration": "instant" }] }
        => { "combat/creatureTypes": { "types": [{ "id": "beast", "label": "Beast" }] } };
    "use-kind-choice" at "U/kindChoice": { "U/kindChoice": "many", "combat/creatureTypes": { "types": [{ "id": "beast", "label": "Beast" }] } }
        => { "U/area": { "shape": "burst", "size": 2 }, "U/zone": { "rounds": 2, "triggers": ["enter"] } };
    "use-type-choice" at "U/damageTypeChoice": { "U/damageTypeChoice": ["fire", "sharp"] } => { "U/amount": {} };
    "use-self-buff" at "U/raises": { "U/raises": { "might": { "by": 1 } } } => { "U/targets": "self" };
    "use-recovers-shape" at "U/recovers": {
        "sheet/live/pools/-": { "id": "mana", "label": "Mana", "max": { "const": 3 }, "group": "magic" },
        "U/targets": "self", "U/recovers": { "group": "magic", "upTo": { "const": 3 } }
    } => { "U/recovers/count": 1 };
    "use-ends-layers-pair" at "U/endsLayersAs": { "U/endsLayers": true } => { "U/endsLayersAs": "goods/thing" };
    "use-ends-layers-pair" at "U/endsLayersAs": { "U/endsLayersAs": "goods/thing" } => { "U/endsLayers": true };
    "use-aimed-only" at "U/targetsRepeat": { "U/targetsRepeat": true, "U/targets": "self" } => { "U/targets": "ally" };
    "use-size-on-area" at "U/targetsUpTo": {
        "combat/sizes": { "order": [{ "id": "small", "label": "Small" }, { "id": "large", "label": "Large" }] },
        "U/targetsUpTo": "small", "U/area": { "shape": "cone", "size": 4 }
    } => { "U/area": null };
    "use-clears" at "U/clears": { "U/clears": "growth" } => { "U/area": { "shape": "cone", "size": 4 } };
    "use-pushes-out" at "U/pushesOutSaved": { "U/pushesOutSaved": true, "U/area": { "shape": "burst", "size": 4 } }
        => { "U/save": { "save": "endurance", "onSuccess": "negates" }, "U/saveDifficulty": 9 };
    "use-repeats" at "U/repeats": { "U/repeats": { "budget": "action" }, "U/concentration": false } => { "U/concentration": true };
    "use-duplicates" at "U/duplicates": { "U/duplicates": { "catalog": "goods", "upTo": 2 } } => { "U/kind": "utility", "U/applies": [] };
    "use-keeps-caught" at "U/keepsCaught": { "U/keepsCaught": true, "U/reaction": { "on": "hit" } } => { "U/reaction/on": "caught", "U/attackRoll": false };
    "use-amount-against" at "U/amountAgainst": { "U/amountAgainst": { "is": { "flying": true }, "amount": { "flat": 2 } } } => { "U/amount": {} };
    "use-inner-amount-empty" at "U/backfires": { "U/backfires": { "chance": 5, "amount": {} } } => { "U/backfires/amount/flat": 2 };
    "use-inner-amount-empty" at "U/amountAgainst/amount": { "U/amount": {}, "U/amountAgainst": { "is": { "flying": true }, "amount": {} } }
        => { "U/amountAgainst/amount/dice": "1d4" };
    "use-ends-count" at "U/ends/count": { "U/ends": { "conditions": ["dazed"], "count": 2 } } => { "K/kinds": ["curse"], "U/ends/conditions": ["curse"] };
    "use-ends-spells-above" at "U/endsSpells/above": { "U/endsSpells": { "catalogs": ["goods"], "above": { "check": { "const": 1 }, "dc": 10 } } }
        => { "U/endsSpells/upTo": 0 };
    "use-stabilizes" at "U/stabilizes": { "U/stabilizes": true } => { "combat/dying": { "kind": "saves" } };
    "use-unseals" at "U/unseals": { "U/unseals": true, "sheet/live/tracks": [{ "id": "hurt", "label": "Hurt", "min": 0, "max": 5 }], "combat/health": { "track": "hurt" } }
        => { "combat/health": { "pool": "health" } };
    "use-again-save" at "U/againBeforeRest/save": {
        "base": "pool", "U/againBeforeRest": { "rests": ["sleep"], "save": { "save": "endurance", "difficulty": 2 }, "conditions": ["dazed"] }
    } => { "U/againBeforeRest": null };
    "use-lasts-labels" at "U/makesItems/lasts": {
        "U/makesItems": { "item": "goods/thing", "count": 1, "lasts": [{ "label": "A day", "minutes": 1440 }, { "minutes": 60 }] }
    } => { "U/makesItems/lasts/0": null };
    "use-wields-calls" at "U/wieldsWhileCalled": {
        "I/slots": { "hands": 1 }, "A": { "budget": "action", "damage": { "dice": "1d6" } }, "U/wieldsWhileCalled": { "items": ["goods/thing"] }
    } => { "U/calls": { "creature": "foes/footpad" } };
    "use-tamed-side" at "U/calls/tamedWhile": { "U/calls": { "creature": "foes/footpad", "tamedWhile": "dazed" } } => { "U/calls/side": "none" };
};
