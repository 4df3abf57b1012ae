//! A use's everyday keys: what it costs, rolls, deals and restores, and the area that it covers.

#[cfg(test)]
use super::testing;
use super::{
    attack,
    fixes::{OfferFix, add_with_removal},
};
use crate::{
    document::{Change, Node},
    odds::Dice,
    ruleset::{
        check::rules::{
            RuleCx,
            lookup::{dice, has_any, has_no_members, is_blank, is_off},
        },
        schema::{AREA_SHAPES, USE_KINDS, id_kinds},
    },
    shape::{Problems, Safety, codes::declare_codes},
    text::words::{quoted, shown},
};

declare_codes! {
    Error USE_NEEDS_BUDGET "use-needs-budget" "In a ruleset with fights, a use must say what it takes of a turn: a `budget`, or `\"free\": true`.";
    Error USE_FREE_AND_BUDGET "use-free-and-budget" "A use is free or takes a budget. Keep one of the two.";
    Error USE_CONSUMES_AND_CHARGES "use-consumes-and-charges" "A use either uses the item up or spends its charges. Keep one of the two.";
    Error USE_PLUS "use-plus" "`plus` adds damage to the use's own `amount`, so it needs that amount, and a heal cannot have it.";
    Error USE_AMOUNT_ADD "use-amount-add" "`amountAdd` adds a sheet value to the use's `amount`, so it needs that amount.";
    Error USE_TO_HIT "use-to-hit" "`toHit` says what is added to the roll to hit, so the use must make that roll: `\"attackRoll\": true`.";
    Error USE_HALF_ON_MISS "use-half-on-miss" "Half damage on a miss needs a roll to hit (`attackRoll`) and damage (`amount`), and is not for a heal.";
    Error USE_NEEDS_DIFFICULTY "use-needs-difficulty" "A use that calls for a save must say how hard it is, as a number in `saveDifficulty` or from the user's sheet in `sheetDifficulty`.";
    Error USE_TWO_DIFFICULTIES "use-two-difficulties" "A save's difficulty comes from the item (`saveDifficulty`) or from the user's sheet (`sheetDifficulty`). Keep one of the two.";
    Error USE_RESTORE_AMOUNT "use-restore-amount" "Say how much of the pool comes back: `dice`, a `flat` number or both.";
    Error USE_RESTORE_KIND "use-restore-kind" "Only a heal or a buff can restore a pool.";
    Error USE_RESTORE_HEALTH "use-restore-health" "`restore` is for pools other than health. To give health back, make the use a heal with an `amount`.";
    Error USE_TEMPORARY_TRACK "use-temporary-track" "Temporary points sit on top of a pool, and this ruleset's health is a track.";
    Error USE_POOL_DIE "use-pool-die" "In a dice-pool fight, a use's damage dice are thrown as the ruleset's own die and counted for successes, so they must have its number of sides.";
    Error USE_UTILITY_IDLE "use-utility-idle" "A utility use must do one of the things that only it is for, such as teleporting, calling a creature, making items, ending spells or leaving a zone. For something that the Game Master only narrates, use a buff, or no use at all.";
    Error AREA_KEY_SHAPE "area-key-shape" "Some keys of an area suit only some shapes: `width` a line or a wall, `ring` a wall, `copies` a burst or a box, `around` and `oneCell` a single burst. `throughWalls`, `copiesWithin` and `ringOnly` need the key that they refine.";
    Warning USE_DOES_NOTHING "use-does-nothing" "The use helps or hinders in name only: it spends an action or the item, and changes nothing.";
    Warning USE_WITHOUT_AMOUNT "use-without-amount" "A heal or an attack with no `amount`, and nothing else to do, spends a turn and changes nothing. Give it dice or a number.";
}

/// A use's `kind`, if it is one that exists.
pub fn kind(usage: Node<'_>) -> Option<&str> {
    usage.get("kind").str().filter(|kind| USE_KINDS.iter().any(|(known, _)| known == kind))
}

pub fn check(cx: RuleCx<'_>, usage: Node<'_>, problems: &mut Problems) {
    let (has_amount, is_heal) = (usage.has("amount"), kind(usage) == Some("heal"));
    for (key, value) in usage.members() {
        match key {
            "free" if value.is_true() && usage.has("budget") => {
                let message =
                    format!("This is free and also takes {}. Keep one of the two", shown(usage.get("budget")));
                add_with_removal(problems, &USE_FREE_AND_BUDGET, value, message).or_remove(usage.get("budget"));
            }
            "charges" if usage.get("consumes").is_true() => {
                let message = "This uses the item up and also spends charges. Keep one of the two";
                problems
                    .add(&USE_CONSUMES_AND_CHARGES, value, message)
                    .or_remove(usage.get("consumes"))
                    .or_remove(value);
            }
            "plus" if is_heal => _ = add_with_removal(problems, &USE_PLUS, value, "A heal cannot deal extra damage"),
            "plus" if !has_amount => {
                add_with_removal(
                    problems,
                    &USE_PLUS,
                    value,
                    "This is extra damage, and the use has no amount to add it to",
                );
            }
            "amountAdd" if !has_amount => {
                add_with_removal(
                    problems,
                    &USE_AMOUNT_ADD,
                    value,
                    "This adds to the use's amount, and the use has none",
                );
            }
            "toHit" if is_off(usage.get("attackRoll")) => {
                let message = "This adds to a roll to hit, and the use makes none";
                add_with_removal(problems, &USE_TO_HIT, value, message).or_write(
                    "Let it roll to hit",
                    usage,
                    "attackRoll",
                    true,
                );
            }
            "toHit" if cx.fight().exists() => attack::target(cx, value.get("target"), problems),
            "halfOnMiss" if value.is_true() && (is_off(usage.get("attackRoll")) || !has_amount || is_heal) => {
                let message = "Half on a miss needs a use that rolls to hit and deals damage";
                add_with_removal(problems, &USE_HALF_ON_MISS, value, message).or_write(
                    "Let it roll to hit",
                    usage,
                    "attackRoll",
                    true,
                );
            }
            "sheetDifficulty" if usage.has("saveDifficulty") => {
                let message = "The difficulty comes from the sheet and also from the item. Keep one of the two";
                add_with_removal(problems, &USE_TWO_DIFFICULTIES, value, message)
                    .or_remove(usage.get("saveDifficulty"));
            }
            "restore" => restore(cx, usage, value, problems),
            "temporary"
                if cx.ruleset.health().get("track").str().is_some_and(|id| cx.names.accepts(&id_kinds::TRACK, id)) =>
            {
                add_with_removal(
                    problems,
                    &USE_TEMPORARY_TRACK,
                    value,
                    "Health is a track here, and a track has no temporary points",
                );
            }
            "area" => area(value, problems),
            _ => {}
        }
    }
    budget(cx, usage, problems);
    difficulty(cx, usage, problems);
    if !is_heal && cx.ruleset.fights_with_pools() && cx.ruleset.rolls_pools() {
        std::iter::once(usage.get("amount"))
            .chain(usage.get("plus").items())
            .for_each(|it| pool_die(cx, it.get("dice"), problems));
    }
    idle(usage, problems);
}

fn budget(cx: RuleCx<'_>, usage: Node<'_>, problems: &mut Problems) {
    if cx.fight().exists() && !has_any(usage, &["budget", "free"]) {
        let message = "Say what this takes of a turn: pick a budget, or make it free";
        let problem = problems.add_under(&USE_NEEDS_BUDGET, usage, "budget", message);
        if let Some(budget) = cx.first(&id_kinds::BUDGET) {
            problem.or_write(
                format!("Let it take {}", quoted(cx.ruleset.label(&id_kinds::BUDGET, budget))),
                usage,
                "budget",
                budget,
            );
        }
        problem.or_write("Make it free", usage, "free", true);
    }
}

fn difficulty(cx: RuleCx<'_>, usage: Node<'_>, problems: &mut Problems) {
    let asks_a_save = usage.has("save")
        || usage.get("applies").items().any(|applied| applied.has("saveEnds"))
        || usage.get("plus").items().map(|it| it.get("save")).any(|save| save.exists() && !save.has("difficulty"));
    if asks_a_save && !has_any(usage, &["saveDifficulty", "sheetDifficulty"]) {
        let problem = problems.add_under(
            &USE_NEEDS_DIFFICULTY,
            usage,
            "saveDifficulty",
            "This calls for a save, and does not say how hard it is",
        );
        let fair = cx.ruleset.fair_difficulty();
        problem.or_write(format!("Make the difficulty {fair}"), usage, "saveDifficulty", fair);
    }
}

fn restore(cx: RuleCx<'_>, usage: Node<'_>, restore: Node<'_>, problems: &mut Problems) {
    if is_blank(restore.get("amount")) {
        problems.add(&USE_RESTORE_AMOUNT, restore, "This restores nothing. Give dice or a number").or_write(
            "Make it 1",
            restore,
            "amount/flat",
            1,
        );
    }
    if let Some(kind) = kind(usage).filter(|kind| !matches!(*kind, "heal" | "buff")) {
        let message = format!("Only a heal or a buff restores a pool, and this use is of the kind {}", quoted(kind));
        add_with_removal(problems, &USE_RESTORE_KIND, restore, message).or_write(
            "Make it a buff",
            usage,
            "kind",
            "buff",
        );
    }
    let pool = restore.get("pool");
    if pool.str().is_some() && pool.str() == cx.ruleset.health().get("pool").str() {
        let message = format!("{} is health, which comes back through a heal's own amount", shown(pool));
        let problem = problems.add(&USE_RESTORE_HEALTH, pool, message).or_remove(restore);
        if !usage.has("amount") {
            let changes = [
                Change::set(usage.address().child("kind"), "heal"),
                Change::Set(usage.address().child("amount"), restore.get("amount").to_value()),
                Change::Remove(restore.address()),
            ];
            problem.or_change("Make it a heal of that amount", changes);
        }
    }
}

fn pool_die(cx: RuleCx<'_>, written: Node<'_>, problems: &mut Problems) {
    let Some(dice) = dice(written) else { return };
    let (own, sides) = (cx.ruleset.at("resolution/die/sides"), cx.ruleset.pool_sides());
    if sides == i64::from(dice.sides()) || own.exists() && own.int().is_none() {
        return;
    }
    let message = format!("Damage in this ruleset's fights is thrown as d{sides}, not d{}", dice.sides());
    let problem = problems.add(&USE_POOL_DIE, written, message);
    let right =
        u32::try_from(sides).ok().and_then(|sides| Dice::new(dice.count() as u16, sides, dice.modifier() as i32));
    if let Some(right) = right {
        problem.fix_by_setting(Safety::Guess, right.to_string());
    }
}

fn idle(usage: Node<'_>, problems: &mut Problems) {
    const UTILITIES: [&str; 9] = [
        "teleport",
        "clears",
        "calls",
        "endsSpells",
        "rollsTable",
        "endsLayers",
        "keepsCaught",
        "duplicates",
        "makesItems",
    ];
    /// Keys that say when, at whom and at what cost, but not what happens.
    const FRAMING: [&str; 22] = [
        "kind",
        "budget",
        "free",
        "label",
        "title",
        "consumes",
        "charges",
        "targets",
        "targetCount",
        "range",
        "longRange",
        "area",
        "friendlyFire",
        "attackRoll",
        "autoHit",
        "toHit",
        "damageType",
        "save",
        "saveDifficulty",
        "sheetDifficulty",
        "gate",
        "targetTypes",
    ];
    let only_frames = |(key, value): (&str, Node<'_>)| match key {
        "amount" => is_blank(value),
        "applies" => has_no_members(value),
        _ => FRAMING.contains(&key) && !value.has("failedBy"),
    };
    match kind(usage) {
        Some("utility")
            if !(has_any(usage, &UTILITIES)
                || usage.at("reaction/cancels").exists()
                || (usage.has("zone") && usage.has("area"))) =>
        {
            let message =
                "A utility use must teleport, call, make, clear or end something, or leave a zone. Pick another kind";
            problems.add(&USE_UTILITY_IDLE, usage.get("kind"), message).or_write(
                "Make it a buff",
                usage,
                "kind",
                "buff",
            );
        }
        Some(kind @ ("buff" | "debuff")) if usage.members().all(only_frames) => {
            let verb = if kind == "buff" { "helps" } else { "hinders" };
            let message =
                format!("This {verb} in name only. Give it a condition to put on, a cure or temporary health");
            problems.add(&USE_DOES_NOTHING, usage, message);
        }
        Some(kind @ ("heal" | "attack")) if usage.members().all(only_frames) => {
            let message = format!("This {kind} has no amount, so it does nothing. Give it dice or a number");
            problems.add_under(&USE_WITHOUT_AMOUNT, usage, "amount", message).or_write(
                "Make it 1d6",
                usage,
                "amount/dice",
                "1d6",
            );
        }
        _ => {}
    }
}

/// An area's `shape`, if it is one that exists.
pub fn shape(area: Node<'_>) -> Option<&str> {
    area.get("shape").str().filter(|shape| AREA_SHAPES.contains(shape))
}

fn area(area: Node<'_>, problems: &mut Problems) {
    let Some(shape) = shape(area) else { return };
    for (key, value) in area.members() {
        let wanted = match key {
            "around" if shape != "burst" || area.has("copies") => "a burst without copies",
            "oneCell" if shape != "burst" || has_any(area, &["around", "copies"]) => {
                "a burst that has no copies and is not around the user"
            }
            "throughWalls" if !area.has("around") => "a burst around the user",
            "copies" if !matches!(shape, "burst" | "box") => "a burst or a box",
            "copiesWithin" if !area.has("copies") => "an area with copies",
            "width" if !matches!(shape, "line" | "wall") => "a line or a wall",
            "ring" if shape != "wall" => "a wall",
            "ringOnly" if !area.has("ring") => "a wall with a ring",
            _ => continue,
        };
        add_with_removal(problems, &AREA_KEY_SHAPE, value, format!("Only {wanted} can have \"{key}\""));
    }
}

#[cfg(test)]
pub const CASES: &[testing::Case] = testing::cases! {
    given { "U": { "kind": "buff", "free": true } };
    "use-does-nothing" at "U": { "U/consumes": true, "U/applies": [] } => { "U/temporary": { "flat": 2 } };
    "use-needs-budget" at "U/budget": { "U/free": null } => { "combat": null, "catalogs/1": null };
    "unknown-key" at "U/budgte": { "U/free": null, "U/budgte": "action" } => { "U/budgte": null, "U/budget": "action" };
    "use-free-and-budget" at "U/free": { "U/budget": "action" } => { "U/free": null };
    "use-consumes-and-charges" at "U/charges": { "I/stack": 1, "I/charges": { "max": 2 }, "U/charges": 1, "U/consumes": true } => { "U/consumes": null };
    "use-plus" at "U/plus": { "U/plus": [] } => { "U/amount": {} };
    "use-plus" at "U/plus": { "U/kind": "heal", "U/amount": { "flat": 2 }, "U/plus": [{ "flat": 1 }] } => { "U/kind": "attack" };
    "use-amount-add" at "U/amountAdd": { "U/amountAdd": { "const": 1 } } => { "U/amount": { "dice": "1d4" } };
    "use-to-hit" at "U/toHit": { "U/toHit": {}, "U/attackRoll": false } => { "U/attackRoll": true };
    "wrong-type" at "U/attackRoll": { "U/toHit": {}, "U/attackRoll": "true" } => { "U/attackRoll": true };
    "use-half-on-miss" at "U/halfOnMiss": { "U/halfOnMiss": true, "U/amount": { "flat": 4 } } => { "U/attackRoll": true };
    "use-needs-difficulty" at "U/saveDifficulty": { "U/save": { "save": "endurance", "onSuccess": "none" } } => { "U/sheetDifficulty": { "const": 12 } };
    "use-needs-difficulty" at "U/saveDifficulty": { "U/amount": { "flat": 1 }, "U/plus": [{ "flat": 1, "save": { "save": "endurance", "onSuccess": "half" } }] }
        => { "U/plus/0/save/difficulty": 9 };
    "use-two-difficulties" at "U/sheetDifficulty": { "U/saveDifficulty": 9, "U/sheetDifficulty": { "const": 12 } } => { "U/saveDifficulty": null };
    "use-restore-amount" at "U/restore": {
        "sheet/live/pools/-": { "id": "mana", "label": "Mana", "max": { "const": 3 } }, "U/restore": { "pool": "mana", "amount": {} }
    } => { "U/restore/amount/flat": 1 };
    "use-restore-kind" at "U/restore": {
        "sheet/live/pools/-": { "id": "mana", "label": "Mana", "max": { "const": 3 } },
        "U/kind": "debuff", "U/restore": { "pool": "mana", "amount": { "flat": 1 } }
    } => { "U/kind": "heal" };
    "use-restore-health" at "U/restore/pool": { "U/restore": { "pool": "health", "amount": { "flat": 1 } } } => { "combat": null, "catalogs/1": null };
    "use-temporary-track" at "U/temporary": {
        "sheet/live/tracks": [{ "id": "hurt", "label": "Hurt", "min": 0, "max": 5 }], "combat/health": { "track": "hurt" }, "U/temporary": { "flat": 2 }
    } => { "combat/health": { "pool": "health" } };
    "use-pool-die" at "U/amount/dice": { "base": "pool", "U/amount": { "dice": "2d8+1" } } => { "U/kind": "heal" };
    "use-utility-idle" at "U/kind": { "U/kind": "utility" } => { "U/teleport": { "distance": 10 } };
    "area-key-shape" at "U/area/width": { "U/area": { "shape": "cone", "size": 6, "width": 2 } } => { "U/area/shape": "line" };
    "area-key-shape" at "U/area/around": { "U/area": { "shape": "burst", "size": 6, "around": true, "copies": 2 } }
        => { "U/area/copies": null, "U/area/throughWalls": true };
    "use-without-amount" at "U/amount": { "U/kind": "heal", "U/consumes": true } => { "U/ends": { "conditions": ["dazed"] } };
};
