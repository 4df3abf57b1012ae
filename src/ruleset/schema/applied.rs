//! A condition as a use, a weapon or a creature's action puts it on.

use super::prelude::*;

/// Where it is written, which decides the names that the Engine checks.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Use,
    Slay,
    OnUser,
    FailedSave,
    Action,
    /// Elsewhere in a creature: after a badly failed save, or as it dies.
    Creature,
}

pub fn applied(place: Place) -> Shape {
    let on_target = |shape: Shape| match place {
        Place::Action => shape.unknown_names(Some(&DANGLING_NAME)),
        _ => checked_if(matches!(place, Place::Use | Place::Slay), shape),
    };
    let in_use = |shape| checked_if(matches!(place, Place::Use | Place::Action), shape);
    let (condition, save) = match place {
        Place::Action => (name_or(&CONDITION, &CREATURE_UNKNOWN_NAME), name_or(&SAVE, &CREATURE_UNKNOWN_NAME)),
        Place::Creature => (declared(&CONDITION), loose(&SAVE)),
        _ => (checked_if(place != Place::FailedSave, name(&CONDITION)), in_use(name(&SAVE))),
    };
    let ends_after = labelled(&[
        ("own-attack", "Its next attack"),
        ("own-hit", "Its next hit"),
        ("attacked", "The next attack on it"),
        ("attacked-by-source", "The user's next attack on it"),
        ("own-save", "Its next save"),
    ]);
    let holder = object! {
        opt "attacks" flag(), "Attacks", "It ends when the holder attacks";
        opt "casts" on_target(set(name(&CATALOG), 8)), "Casts from",
            "It ends when the holder casts from these catalogs";
        opt "castsAtFoes" flag(), "Only at foes", "Only casting at a foe ends it";
        opt "moves" flag(), "Moves", "It ends when the holder moves";
        opt "acts" flag(), "Acts", "It ends when the holder acts";
        opt "uses" some(either([("Entry", entry_ref(&ENTRY)), ("Action", id())]), 8), "Uses",
            "It ends when the holder uses one of these";
        opt "downed" flag(), "Goes down", "It ends when the holder goes down";
        opt "gains" on_target(set(name(&CONDITION), 8)), "Gains", "It ends when the holder gains one of these";
        opt "incapacitated" flag(), "Cannot act", "It ends when the holder can no longer act";
    };
    let away = object! {
        req "beyond" num(0, 100_000), "Beyond", "It ends at this distance from the user";
        opt "unseen" flag(), "And out of sight", "The user must be out of sight as well";
        opt "orUnseen" flag(), "Or out of sight", "Losing sight of the user is enough";
    };
    let check_ends = object! {
        req "check" on_target(name(&FIGHT_CHECK)), "Check", "What is rolled";
        req "difficulty" difficulty(0, 1000), "Difficulty", "What the roll must reach";
        opt "passes" loose_target_test(), "Always passes", "Such creatures need no roll";
        opt "by" labelled(&[("any", "Anyone nearby")]), "Made by", "Others may try it too";
        opt "spendsItem" flag(), "Destroys the item", "Getting free uses up the item";
        opt "failedRetryAfter" int(1, 14_400), "Retry after", "Rounds to wait after a failed try";
    };
    let rolled_days = object! {
        req "dice" dice(), "Dice", "How many days it lasts";
        opt "restingCounts" int(2, 7), "A day's rest counts", "A day of rest counts as this many";
    };
    let days =
        either([("Until midnight", only("midnight")), ("Rolled", rolled_days), ("Sheet value", unchecked_ref())]);
    let destroys = object! {
        req "tier" name(&THREAT_TIER), "Threat tier", "The highest tier that is destroyed";
        opt "when" bounds(live_ref()), "When", "Only while the user's sheet meets this";
    };
    let paid = object! {
        opt "atLeast" int(0, 20), "At least", "The fewest extra steps paid";
        opt "atMost" int(0, 20), "At most", "The most extra steps paid";
    };
    let raises = object! {
        opt "dice" dice(), "Dice", "What is rolled";
        opt "flat" int(1, 1000), "Fixed amount", "A number added to the dice, or used alone";
        opt "perStep" int(1, 1000), "Per step", "More for each extra step paid";
    };
    let escape =
        either([("Number", difficulty(1, 1000)), ("As the save", labelled(&[("save", "The save's difficulty")]))]);
    object! {
        req "condition" condition, "Condition", "What is put on", .everyday();
        req "duration" duration(), "Lasts", "How long it stays on", .everyday();
        opt "saveEnds" save_ends(save), "Save to end", "The holder may shake it off", .everyday();
        opt "endsAfter" ends_after, "Ends after", "It ends early after this", .everyday();
        opt "endsWith" id().names_any(&[&CONDITION], None), "Ends with",
            "It ends when this other condition of the list does";
        opt "endsWhenHolder" partly_known(holder), "Ends when the holder", "Things that the holder does that end it";
        opt "endsAway" partly_known(away), "Ends far away", "It ends when the holder gets far from the user";
        opt "endsOnTarget" on_target(set(name(&CONDITION), 8)), "Replaces",
            "Conditions that end when this one is put on";
        opt "unlessImposing" set(loose(&CONDITION), 8), "Unless imposing",
            "Not while the user keeps one of these on someone";
        opt "checkEnds" check_ends, "Check to end", "A check can end it";
        opt "escapeDc" escape, "Escape difficulty", "What it takes to break free";
        opt "escapeChecks" on_target(set(name(&FIGHT_CHECK), 4)), "Escape checks", "The checks that can break free";
        opt "chance" int(1, 99), "Chance", "The chance in 100 that it is put on", .start(50);
        opt "heldAtMost" int(1, 20), "Holders at most", "How many can have it from this user at once";
        opt "targetHealthAtMost" int(0, 100_000), "Health at most", "A healthier target is not affected";
        opt "withAdvantage" flag(), "Only with advantage", "Only after an attack made with advantage";
        opt "whileItemWorn" flag(), "While the item is worn", "It ends when the item is taken off", .since(664);
        opt "when" in_use(bounds(live_ref())), "Only when", "Only while the user's sheet meets this", .since(167);
        opt "value" in_use(live_ref()), "Value", "A number from the user's sheet that the condition carries";
        opt "targetIs" in_use(target_test()), "Only targets", "Only on such creatures", .since(168);
        opt "targetHolds" on_target(target_holds()), "Only if it has", "Only on a target that has certain conditions";
        opt "lastsDays" days, "Lasts days", "How long it lasts outside a fight";
        opt "destroysUpTo" in_use(some(destroys, 10)), "Destroys weak targets", "Weak creatures are destroyed instead";
        opt "paidSteps" partly_known(paid), "Only when paid", "Only for a certain number of extra steps paid";
        opt "raisesMax" partly_known(raises), "Raises maximum health",
            "Maximum health rises while it lasts", .start(json!({"flat": 5}));
        opt "harmsPerCostStep" partly_known(amount()), "Harm per step", "Its harm grows with each extra step paid";
        opt "harmsPuller" on_target(harm()), "Harms a rescuer", "Damage to whoever pulls the holder out";
    }
    .role(roles::APPLIED)
}

fn duration() -> Shape {
    let word = labelled(&[
        ("instant", "No set time"),
        ("until-save", "Until it saves"),
        ("this-action", "For this action"),
        ("until-dispelled", "Until dispelled"),
    ]);
    let step = either([("Rounds", int(1, 14_400)), ("Until dispelled", only("until-dispelled"))]);
    let rounds = object! {
        req "rounds" int(1, 14_400), "Rounds", "How many rounds it lasts", .everyday();
        opt "at" labelled(&[("turn-start", "Start of the turn")]), "Counted at",
            "Rounds count down as a turn starts", .everyday();
        opt "of" by_source(), "Rounds of", "Whose turns the rounds are counted by";
        opt "untilLair" flag(), "Until the lair acts", "It ends at the next lair action";
        opt "perStep" int(1, 1000), "Rounds per step", "More rounds for each extra step paid";
        opt "bySteps" some(step, 9), "Rounds by step", "The duration for each extra step paid";
        opt "remainingOf" loose(&CONDITION), "As long as", "It lasts as long as this condition still does";
        opt "times" dice(), "Times", "The rounds are multiplied by this roll";
    };
    either([("A number of rounds", rounds), ("Until something happens", word)])
}

fn save_ends(save: Shape) -> Shape {
    let moment = labelled(&[
        ("turn-end", "End of its turn"),
        ("turn-start", "Start of its turn"),
        ("damaged", "When damaged"),
        ("action", "As an action"),
        ("source-turn-start", "Start of the user's turn"),
        ("days", "After some days"),
    ]);
    let failures = object! {
        req "count" int(1, 10), "Failures", "How many failed saves it takes";
        opt "becomes" loose(&CONDITION), "Becomes", "The condition that it then turns into";
        opt "dismisses" flag(), "Dismisses", "The holder is then sent away";
    };
    partly_known(object! {
        req "save" save, "Save", "What the holder rolls", .everyday();
        req "at" moment, "When", "When the holder may try", .everyday();
        opt "days" int(1, 3650), "Days", "The days between tries";
        opt "successes" int(2, 10), "Successes needed", "How many saves it takes";
        opt "harmsOnFail" unchecked(harm()), "Harm on a failure", "Damage for each failed save";
        opt "failures" failures, "After failures", "What repeated failures lead to";
        opt "unseen" flag(), "Only out of sight", "Only while the user is out of sight";
        opt "seenLean" advantage(), "While in sight", "How the save is rolled while the user is in sight";
        opt "beyond" span(), "Only beyond", "Only at this distance from the user or more";
        opt "bySource" flag(), "Only from the user", "Only damage from the user's side allows a save";
    })
}
