//! Zones: areas that stay on the board after a use.

use serde_json::json;

#[cfg(test)]
use super::testing;
use super::{
    fixes::{OfferFix, add_with_removal},
    properties::outside_catalogs,
    usage::shape,
};
use crate::{
    document::Node,
    ruleset::check::rules::{
        RuleCx,
        lookup::{dice, has_any},
    },
    shape::{Code, Problem, Problems, codes::declare_codes},
};

declare_codes! {
    Error ZONE_CHOOSES "zone-chooses" "A zone acts on a creature type that its user chooses, or on those that `inside.is` describes, not both. Choosing also needs `combat.creatureTypes`.";
    Error ZONE_WARD_ENTRY "zone-ward-entry" "`wards.entries` picks from the catalogs that the zone wards against, so each entry's catalog must be in `wards.catalogs`.";
    Error ZONE_STAGE_CONCENTRATION "zone-stage-concentration" "A stage can break concentration only if the fight rules have `combat.concentration`.";
    Error ZONE_MISSING_FOR_WALL "zone-missing-for-wall" "A wall stays on the board, so the use needs a `zone` that says for how long.";
    Error ZONE_NEEDS_AREA "zone-needs-area" "A zone is the use's area, left in place. Give the use an `area`.";
    Error ZONE_WALL_ONLY "zone-wall-only" "Only a wall can block movement or sight, or have a harmful `side`. Make the area a wall, or remove those.";
    Error ZONE_WALL_PARTS "zone-wall-parts" "Breakable `sections` need a wall that blocks movement or sight, and a `material` one that blocks sight.";
    Error ZONE_NEEDS_SAVE "zone-needs-save" "A zone rolls its saves against the use's own, so the use needs a `save` when a broken section, a stage, a touch or broken concentration calls for one.";
    Error ZONE_STAYS_PUT "zone-stays-put" "Some zones cannot leave their place. A wall and a zone that detonates neither follow their user nor move; copies neither follow nor drift; and a zone that moves must be a burst that does not follow its user.";
    Error ZONE_CARRIED "zone-carried" "A zone cast on a carried object must be a single burst that neither follows its user nor moves by itself.";
    Error ZONE_OUTLASTS "zone-outlasts" "A zone that outlasts the fight cannot depend on its user: no concentration, no anchor on the caster and no `endsWithCaller`.";
    Error ZONE_SWEEP "zone-sweep" "A barrier can be swept onto a creature only if it travels with somebody: anchor it on the caster, or make it `carried`.";
    Error ZONE_GROWS "zone-grows" "What a zone gains before it detonates is added to the use's `amount`, so the use needs one, with dice of the same sides.";
    Error ZONE_BURN_TYPE "zone-burn-type" "The damage that a burning zone deals needs a type, in `burns.damageType`.";
    Error ZONE_DAMAGE_TYPE "zone-damage-type" "A zone's own `damageType` is for the use's `amount` as the zone deals it again. It needs that amount, and a trigger, a `side` or a ram to deal it.";
    Error ZONE_DISPELS_LIGHT "zone-dispels-light" "Only darkness puts out light, so `dispelsLight` needs `obscures.darkness`.";
    Error ZONE_ANCHOR_SHAPE "zone-anchor-shape" "A box or a wall cannot follow its user, and only a cone or a line that follows its user can be turned.";
    Error ZONE_TOWARD_CASTER "zone-toward-caster" "`towardCaster` limits hard ground to steps toward the user, so the terrain needs `difficult` or `costTimes`.";
    Error ZONE_ON_REACTION "zone-on-reaction" "A reaction cannot leave a zone.";
    Error ZONE_IDLE "zone-idle" "A zone must do something while it stays: act again on a trigger, or change the ground, the light, cover or those inside it.";
    Error ZONE_CONCENTRATION_TRIGGER "zone-concentration-trigger" "A zone breaks concentration when it is triggered, so it needs at least one trigger.";
}

pub fn check(cx: RuleCx<'_>, usage: Node<'_>, problems: &mut Problems) {
    let (zone, area) = (usage.get("zone"), usage.get("area"));
    if !zone.exists() && shape(area) == Some("wall") {
        let problem = problems.add_under(
            &ZONE_MISSING_FOR_WALL,
            usage,
            "zone",
            "A wall needs a zone that says how long it stays",
        );
        problem.or_write("Let it stay 10 rounds", usage, "zone", json!({ "rounds": 10, "triggers": [] }));
    }
    if !zone.is_object() {
        return;
    }
    parts(cx, zone, problems);
    if !area.exists() {
        add_with_removal(problems, &ZONE_NEEDS_AREA, zone, "A zone is an area that stays, and the use has no area")
            .or_write("Give it a small burst", usage, "area", json!({ "shape": "burst", "size": 2 }));
    } else if let Some(shape) = shape(area) {
        placement(usage, zone, shape, problems);
        workings(usage, zone, shape, problems);
    }
}

fn parts(cx: RuleCx<'_>, zone: Node<'_>, problems: &mut Problems) {
    let (inside, wards) = (zone.get("inside"), zone.get("wards"));
    if inside.has("chooses") && (inside.has("is") || cx.fight().at("creatureTypes/types").is_empty()) {
        let message = match inside.has("is") {
            true => "The user chooses whom this acts on, and \"is\" also says so. Keep one of the two",
            false => "There are no creature types to choose from (\"combat.creatureTypes\")",
        };
        add_with_removal(problems, &ZONE_CHOOSES, inside.get("chooses"), message);
    }
    for entry in wards.get("entries").items() {
        outside_catalogs(&ZONE_WARD_ENTRY, entry, wards.get("catalogs"), problems);
    }
    let breaking = zone.get("stages").items().map(|stage| stage.get("breaksConcentration"));
    for breaks in breaking.filter(|breaks| breaks.is_true() && !cx.fight().has("concentration")) {
        add_with_removal(
            problems,
            &ZONE_STAGE_CONCENTRATION,
            breaks,
            "The fight rules have no concentration to break (\"combat.concentration\")",
        );
    }
}

/// A problem of the whole zone, which offers to remove the keys at these paths.
fn refuse<'p>(
    problems: &'p mut Problems,
    code: &'static Code,
    zone: Node<'_>,
    paths: &[&str],
    message: &str,
) -> &'p mut Problem {
    paths.iter().fold(problems.add(code, zone, message), |problem, path| problem.or_remove(zone.at(path)))
}

/// Where the zone is, and whether it goes anywhere.
fn placement(usage: Node<'_>, zone: Node<'_>, shape: &str, problems: &mut Problems) {
    let (is_wall, is_burst, has_copies) = (shape == "wall", shape == "burst", usage.at("area/copies").exists());
    let (is_anchored, moves) = (zone.get("anchor").str() == Some("caster"), has_any(zone, &["move", "drift"]));
    let blocks = |what| zone.get("blocks").strs().any(|blocked| blocked == what);
    let is_solid = blocks("move") || blocks("sight");
    let mut refuse = |code, paths: &[&str], message| _ = refuse(problems, code, zone, paths, message);
    if !is_wall && (is_solid || zone.has("side")) {
        refuse(&ZONE_WALL_ONLY, &["blocks", "side"], "Only a wall can block movement or sight, or have a side");
    }
    if zone.has("sections") && !is_solid {
        refuse(&ZONE_WALL_PARTS, &["sections"], "Only a wall that blocks movement or sight has sections to break");
    } else if zone.has("material") && !blocks("sight") {
        refuse(&ZONE_WALL_PARTS, &["material"], "Only a wall that blocks sight has a material");
    }
    let stays_put = match () {
        () if is_wall && (is_anchored || moves) => Some("A wall cannot follow its user or move"),
        () if has_copies && (is_anchored || zone.has("drift")) => {
            Some("An area with copies cannot follow its user or drift")
        }
        () if zone.has("detonates") && (is_anchored || moves || is_wall) => {
            Some("A zone that detonates cannot be a wall, follow its user or move")
        }
        () if moves && (is_anchored || !is_burst) => {
            Some("Only a burst that does not follow its user can move or drift")
        }
        () => None,
    };
    if let Some(message) = stays_put {
        refuse(&ZONE_STAYS_PUT, &["anchor", "move", "drift", "detonates"], message);
    }
    if zone.has("carried") && (is_anchored || moves || !is_burst || has_copies) {
        refuse(
            &ZONE_CARRIED,
            &["carried"],
            "A carried zone must be a single burst that is not anchored and does not move",
        );
    }
    if zone.has("outlasts") && (usage.get("concentration").is_true() || is_anchored || zone.has("endsWithCaller")) {
        let message = "A zone that outlasts the fight cannot need concentration, follow its user or end with them";
        refuse(&ZONE_OUTLASTS, &["outlasts"], message);
    }
    if zone.at("keepsOut/endsOnSweep").exists() && !is_anchored && !zone.has("carried") {
        refuse(
            &ZONE_SWEEP,
            &["keepsOut/endsOnSweep"],
            "Only a zone that follows its user or is carried can be swept onto somebody",
        );
    }
    // An anchored wall has been reported as one that must stay put.
    if is_anchored && shape == "box" {
        refuse(&ZONE_ANCHOR_SHAPE, &["anchor"], "A box cannot follow its user");
    } else if zone.has("turn") && (!is_anchored || is_burst) {
        refuse(&ZONE_ANCHOR_SHAPE, &["turn"], "Only a cone or a line that follows its user can be turned");
    }
}

/// What the zone does while it stays.
fn workings(usage: Node<'_>, zone: Node<'_>, shape: &str, problems: &mut Problems) {
    const LASTING: [&str; 16] = [
        "terrain",
        "obscures",
        "disperses",
        "inside",
        "forbids",
        "wards",
        "keepsOut",
        "cover",
        "turnsShots",
        "stages",
        "detonates",
        "burns",
        "lights",
        "dispelsDark",
        "blocks",
        "sealsAir",
    ];
    let has = |path| zone.at(path).exists();
    let (amount, is_untriggered) =
        (usage.get("amount"), zone.get("triggers").is_list() && zone.get("triggers").is_empty());
    let rolls_save = ["sections/broken/save", "detonates/touched", "breaksConcentration"].into_iter().any(has)
        || zone.get("stages").items().any(|stage| stage.has("save"));
    if rolls_save && !usage.has("save") {
        let message = "This zone calls for a save, and the use has no \"save\" to roll it by";
        refuse(problems, &ZONE_NEEDS_SAVE, zone, &["breaksConcentration", "detonates/touched"], message);
    }
    let sides = |amount: Node<'_>| dice(amount.get("dice")).map(|dice| dice.sides());
    let grows = zone.at("detonates/grows");
    if grows.exists() && (!amount.exists() || (sides(grows).is_some() && sides(grows) != sides(amount))) {
        let message = "What this gains is added to the use's amount, which must have dice of the same sides";
        refuse(problems, &ZONE_GROWS, zone, &["detonates/grows"], message);
    }
    if has("burns/amount") && !has("burns/damageType") {
        let problem =
            refuse(problems, &ZONE_BURN_TYPE, zone, &["burns/amount"], "The damage of this zone's burning has no type");
        if let Some(word) = zone.at("burns/by").strs().next() {
            problem.or_write(format!("Let it deal {word} damage"), zone, "burns/damageType", word);
        }
    }
    if has("damageType") && (!amount.exists() || (is_untriggered && !has("side") && !has("move/ram"))) {
        let message = "This zone has a damage type, and deals no damage: that takes an amount and a trigger";
        refuse(problems, &ZONE_DAMAGE_TYPE, zone, &["damageType"], message);
    }
    if has("dispelsLight") && !has("obscures/darkness") {
        refuse(problems, &ZONE_DISPELS_LIGHT, zone, &["dispelsLight"], "Only a zone of darkness puts out light")
            .or_write("Make it darkness", zone, "obscures/darkness", true);
    }
    if has("terrain/towardCaster") && !has_any(zone.get("terrain"), &["difficult", "costTimes"]) {
        refuse(
            problems,
            &ZONE_TOWARD_CASTER,
            zone,
            &[],
            "The ground is hard only toward the user, and it is not hard at all",
        )
        .or_write("Make the ground hard", zone, "terrain/difficult", true);
    }
    // `true` is an error of its own.
    if usage.get("reaction").is_object() {
        add_with_removal(problems, &ZONE_ON_REACTION, zone, "A reaction cannot leave a zone")
            .or_remove(usage.get("reaction"));
    }
    if is_untriggered && has("breaksConcentration") {
        refuse(
            problems,
            &ZONE_CONCENTRATION_TRIGGER,
            zone,
            &["breaksConcentration"],
            "This breaks concentration when triggered, and has no trigger",
        )
        .or_write("Trigger it at the start of a turn", zone, "triggers", json!(["turn-start"]));
    } else if is_untriggered && shape != "wall" && !has_any(zone, &LASTING) {
        add_with_removal(
            problems,
            &ZONE_IDLE,
            zone,
            "This zone does nothing while it stays. Give it a trigger or a lasting effect",
        )
        .or_write("Trigger it on entering", zone, "triggers", json!(["enter"]));
    }
}

#[cfg(test)]
pub const CASES: &[testing::Case] = testing::cases! {
    given { "U": { "kind": "debuff", "free": true, "area": { "shape": "burst", "size": 4 }, "zone": { "rounds": 2, "triggers": ["enter"] } } };
    "zone-chooses" at "U/zone/inside/chooses": { "U/zone/inside": { "conditions": ["dazed"], "chooses": "type" } }
        => { "combat/creatureTypes": { "types": [{ "id": "beast", "label": "Beast" }] } };
    "zone-ward-entry" at "U/zone/wards/entries/0": { "U/zone/wards": { "catalogs": ["goods"], "maxLevel": 2, "entries": ["foes/footpad"] } }
        => { "U/zone/wards/entries/0": "goods/thing" };
    "zone-stage-concentration" at "U/zone/stages/0/breaksConcentration": { "U/zone/stages": [{ "from": 2, "label": "Hail", "breaksConcentration": true }] }
        => { "combat/concentration": { "save": "endurance" } };
    "zone-missing-for-wall" at "U/zone": { "U/zone": null, "U/area/shape": "wall" } => { "U/zone": { "rounds": 1, "triggers": [] } };
    "zone-needs-area" at "U/zone": { "U/area": null, "U/zone/drift": { "distance": 2 } } => { "U/area": { "shape": "burst", "size": 1 } };
    "zone-wall-only" at "U/zone": { "U/zone/blocks": ["sight"] } => { "U/zone/blocks": ["spells", "ranged"] };
    "zone-wall-parts" at "U/zone": { "U/area/shape": "wall", "U/zone/sections": { "every": 2, "health": 9, "defense": 9 } } => { "U/zone/blocks": ["move"] };
    "zone-wall-parts" at "U/zone": { "U/area/shape": "wall", "U/zone/blocks": ["move"], "U/zone/material": { "of": "stone", "inches": 6 } }
        => { "U/zone/blocks/-": "sight" };
    "zone-needs-save" at "U/zone": { "U/zone/breaksConcentration": true } => { "U/save": { "save": "endurance", "onSuccess": "none" }, "U/saveDifficulty": 9 };
    "zone-stays-put" at "U/zone": { "U/area/shape": "wall", "U/zone/anchor": "caster" } => { "U/zone/anchor": "point" };
    "zone-stays-put" at "U/zone": { "U/area/copies": 2, "U/zone/drift": { "distance": 2 } }
        => { "U/zone/drift": null, "U/zone/move": { "budget": "action", "distance": 2 } };
    "zone-stays-put" at "U/zone": { "U/area/shape": "cone", "U/zone/drift": { "distance": 2 } } => { "U/area/shape": "burst" };
    "zone-carried" at "U/zone": { "U/zone/carried": "own", "U/area/copies": 2 } => { "U/area/copies": null };
    "zone-outlasts" at "U/zone": { "U/zone/outlasts": true, "U/concentration": true } => { "U/concentration": false };
    "zone-sweep" at "U/zone": { "U/zone/keepsOut": { "is": { "flying": true }, "endsOnSweep": true } } => { "U/zone/anchor": "caster" };
    "zone-grows" at "U/zone": { "U/amount": { "dice": "2d8" }, "U/zone/detonates": { "grows": { "dice": "1d6" } } } => { "U/amount/dice": "2d6" };
    "zone-burn-type" at "U/zone": { "U/zone/burns": { "by": ["fire"], "amount": { "flat": 2 } } } => { "U/zone/burns/damageType": "fire" };
    "zone-damage-type" at "U/zone": { "U/zone/damageType": "fire" } => { "U/amount": {} };
    "zone-damage-type" at "U/zone": { "U/amount": {}, "U/zone": { "rounds": 2, "triggers": [], "cover": "half", "damageType": "fire" } }
        => { "U/zone/move": { "budget": "action", "distance": 2, "ram": true } };
    "zone-dispels-light" at "U/zone": { "U/zone/dispelsLight": { "upTo": 2 } } => { "U/zone/obscures": { "darkness": true } };
    "zone-anchor-shape" at "U/zone": { "U/zone/anchor": "caster", "U/area/shape": "box" } => { "U/area/shape": "cone" };
    "zone-anchor-shape" at "U/zone": { "U/zone/anchor": "caster", "U/zone/turn": { "budget": "action" } } => { "U/area/shape": "line" };
    "zone-toward-caster" at "U/zone": { "U/zone/terrain": { "towardCaster": true } } => { "U/zone/terrain/costTimes": 2 };
    "zone-on-reaction" at "U/zone": { "U/reaction": { "on": "hit" } } => { "U/reaction": false };
    "zone-idle" at "U/zone": { "U/zone/triggers": [] } => { "U/zone/sealsAir": true };
    "zone-concentration-trigger" at "U/zone": {
        "U/save": { "save": "endurance", "onSuccess": "none" }, "U/saveDifficulty": 9, "U/zone/triggers": [], "U/zone/breaksConcentration": true
    } => { "U/zone/triggers": ["turn-end"] };
};
