//! How checks are rolled: the keys that every kind of roll has, and the ladder of difficulties.

mod pool;
mod sum;

use super::prelude::*;

/// The keys that no override may set. In a symbol pool, `dice` is one too.
pub const LOCKED_KEYS: [&str; 10] = [
    "kind",
    "abilityModifier",
    "proficiency",
    "proficiencyTiers",
    "penaltyFrom",
    "spend",
    "adjust",
    "difficultyLadder",
    "overrides",
    "symbols",
];

pub fn resolution() -> Shape {
    let kind = Key::req("kind", anything(), "Kind of roll", "How the dice decide a check").everyday();
    let required = |key: Key| Key { need: Need::Required, ..key };
    let symbols = by_name("symbols dice success pool difficulty").into_iter().map(required);
    let symbols = symbols.chain(by_name("boost setback allowOwnUpgrade criticalSuccess criticalFailure")).collect();
    let highest = by_name("die pool keep zeroDice critical dark situationalDice");
    let against = by_name("dice against criticalSuccess criticalFailure tens");
    let ladder = |step, start| {
        let help = "The steps that the Game Master picks from when asking for a check";
        Key::req("difficultyLadder", some(step, 12), "Difficulties", help).start(start).everyday()
    };
    let totals = |[easy, fair, hard]: [i32; 3]| json!([{"label": "Easy", "dc": easy}, {"label": "Fair", "dc": fair}, {"label": "Hard", "dc": hard}]);
    let successes = json!([
        {"label": "Easy", "successes": 1}, {"label": "Fair", "successes": 2}, {"label": "Hard", "successes": 3}
    ]);
    let variant = |name, label, own, ladder| (name, label, with_shared_keys(own, ladder));
    tagged(
        "kind",
        &[kind],
        vec![
            variant("dice-sum", "Add up the dice", sum::keys(), ladder(total_step(), totals([8, 12, 16]))),
            variant("dice-pool", "Count successes in a pool", pool::keys(), ladder(pool_step(), successes)),
            variant("dice-highest", "Keep the highest dice", highest, ladder(total_step(), totals([3, 4, 6]))),
            variant("roll-against", "Roll against own score", against, ladder(shift_step(), totals([20, 0, -20]))),
            variant("symbol-pool", "Count symbols", symbols, ladder(total_step(), totals([1, 2, 3]))),
        ],
    )
}

/// A kind's everyday keys, then those of every kind, then its rarer ones.
fn with_shared_keys(own: Vec<Key>, ladder: Key) -> Vec<Key> {
    let proficiency = object! {
        req "bonus" basic_fixed_ref(), "Bonus", "The value that training ranks multiply",
            .start(json!({"const": 2})).everyday();
    };
    let adjustment = object! {
        req "value" basic_live_ref(), "Value", "What is added; in a pool, a number of dice", .everyday();
        opt "abilities" some(declared(&ABILITY), 12), "Only these abilities",
            "Checks of other abilities are not changed", .everyday();
    };
    let overrides = some(exception(&own), 12);
    let (mut keys, rarer): (Vec<Key>, Vec<Key>) = own.into_iter().partition(|key| key.everyday);
    keys.extend(keys! {
        req "abilityModifier" ability_modifier(), "Ability modifier",
            "How an ability's score becomes what it adds to a roll", .everyday();
        opt "proficiency" proficiency, "Proficiency bonus", "A bonus that grows with the character, for ranks to multiply";
        req "proficiencyTiers" some(rank(), 12), "Training ranks",
            "How well a character can know a skill or a save. The first means untrained",
            .start(json!([{"id": "untrained", "label": "Untrained"}, {"id": "trained", "label": "Trained", "flat": 2}]))
            .everyday();
    });
    keys.push(ladder);
    keys.extend(rarer);
    keys.extend(keys! {
        opt "penaltyFrom" declared(&TRACK).offering(&[&WOUND_TRACK]), "Wound penalty from",
            "The wound track whose penalty applies to every roll";
        opt "adjust" list(adjustment, 0, 8), "Standing modifiers", "Values from the sheet that are added to checks";
        opt "spend" list(spend(), 0, 4), "Points to spend", "What a player can buy on a check with points from a pool";
        opt "outcomes" outcomes(), "Degrees of success", "Finer results than success and failure", .since(135);
        opt "overrides" overrides, "Exceptions", "Checks that are rolled in another way", .since(140);
    });
    keys
}

fn ability_modifier() -> Shape {
    let rule = Key::req("op", anything(), "A score adds", "What an ability adds to a roll").everyday();
    let table = keys! {
        req "table" steps(), "Steps", "The modifier for each range of scores",
            .start(json!([[3, -1], [9, 0], [13, 1]])).everyday();
    };
    let rules = vec![
        ("identity", "The score itself", vec![]),
        ("floorHalfMinusTen", "Half of the score above 10 (d20 games)", vec![]),
        ("stepTable", "A number from a table", table),
    ];
    tagged("op", &[rule], rules)
}

fn rank() -> Shape {
    thing(
        &PROFICIENCY_TIER,
        keys! {
            opt "multiplier" num(0, 10), "Times the bonus", "How many times it adds the proficiency bonus",
                .default(0).start(1);
            opt "round" rounding(), "Rounded", "How a fraction of the bonus is rounded", .default("down");
            opt "flat" int(-50, 50), "Adds", "Added to the roll; in a pool, a number of dice",
                .default(0).start(1).everyday();
        },
    )
}

fn step(rest: Vec<Key>) -> Shape {
    let name = Key::req("label", label(), "Name", "What the Game Master calls this difficulty");
    object_of([vec![name.start("Average").everyday()], rest].concat())
}

fn total_step() -> Shape {
    step(keys! { req "dc" int(-100, 1000), "Number to reach", "What the roll must come to", .start(10).everyday(); })
}

fn pool_step() -> Shape {
    step(keys! {
        req "successes" int(1, 100), "Successes needed", "How many dice must succeed", .everyday();
        opt "target" face(), "Succeeds from", "The face that a die must show, if not the usual one", .start(6);
    })
}

fn shift_step() -> Shape {
    step(keys! {
        req "dc" int(-1000, 1000), "Number", "The difficulty as a number", .start(10).everyday();
        opt "divide" int(2, 10), "Divides the score by", "For rolls against a score: 2 halves it";
    })
}

/// A layer's ladder. Its steps may have the shape of any kind's; rules hold them to the ruleset's own.
pub fn layer_ladder() -> Shape {
    some(either([("Number to reach", shift_step()), ("Successes", pool_step())]), 12)
}

fn face() -> Shape {
    int(2, 100)
}

fn note() -> Key {
    Key::opt("text", text(200), "Guidance", "What the Game Master is told about it")
}

/// An object of these keys and a [`note`].
fn noted(keys: Vec<Key>) -> Shape {
    object_of([keys, vec![note()]].concat())
}

fn reroll_keys() -> Vec<Key> {
    keys! {
        req "upTo" int(1, 999), "Faces up to", "Dice that show this or less are rolled again", .everyday();
        req "mode" labelled(&[("once", "Once"), ("until", "Until they show more")]), "How often",
            "Whether a low die is rolled again more than once", .everyday();
    }
}

fn spend() -> Shape {
    let limit = either([
        ("Number", int(1, 10)),
        ("Sheet value", basic_live_ref()),
        ("Size of the pool", labelled(&[("pool", "As many as the dice")])),
    ]);
    object! {
        req "pool" declared(&POOL), "Paid from", "The pool that the points come from", .everyday();
        req "amount" int(1, 100), "Costs", "The points that one purchase takes", .everyday();
        req "perCheck" limit, "At most per check", "How often it can be bought for one check", .everyday();
        opt "successes" int(1, 10), "Successes", "The successes that one purchase adds", .everyday();
        opt "dice" int(1, 10), "Dice", "The dice that one purchase adds", .everyday().usual();
        opt "reroll" object_of(reroll_keys()), "Reroll", "A purchase lets low dice be rolled again";
    }
}

fn outcomes() -> Shape {
    let critical = labelled(&[("critical-success", "A critical success"), ("critical-failure", "A critical failure")]);
    let mut band = keys! {
        opt "atLeast" int(-1000, 1000), "From", "The lowest result that earns it. The last degree has none", .everyday();
        opt "on" critical, "Only on", "It is earned by a critical roll, whatever the result";
        opt "success" boolean(), "Succeeds", "The check counts as passed", .default(false).everyday();
        opt "critical" boolean(), "Critical", "It counts as a critical result", .default(false);
    };
    band.push(note());
    let by = labelled(&[
        ("margin", "How far the roll beats the difficulty"),
        ("total", "The roll's total"),
        ("fraction", "A fraction of the score"),
    ]);
    let start = json!([
        {"id": "strong", "label": "Strong success", "atLeast": 5, "success": true},
        {"id": "success", "label": "Success", "atLeast": 0, "success": true},
        {"id": "failure", "label": "Failure"}
    ]);
    object! {
        opt "by" by, "Measured by", "What decides the degree", .default("margin").everyday();
        req "tiers" list(part(band), 2, 8), "Degrees", "From the best to the worst", .start(start).everyday();
        opt "naturals" labelled(&[("shift", "Move it one degree")]), "Natural rolls",
            "The highest face raises the degree, and the lowest lowers it";
    }
}

/// An override, which may set any of a kind's `own` keys or switch it off with `null`.
fn exception(own: &[Key]) -> Shape {
    let degrees = Key::opt("outcomes", outcomes(), "Degrees of success", "Finer results than success and failure");
    let settable = own.iter().chain([&degrees]).filter(|key| !LOCKED_KEYS.contains(&key.name));
    let replaced = |key: &Key| Key {
        need: Need::Optional,
        shape: either([("Replaced", key.shape.clone()), ("Switched off", null())]),
        start: key.start.clone().or(key.default.clone()),
        default: None,
        name_only: false,
        ..key.clone()
    };
    let locked = LOCKED_KEYS.into_iter().map(Key::name_only);
    let mut keys = keys! {
        req "set" object_of(settable.map(replaced).chain(locked).collect()), "Rolled with",
            "Each of these replaces the usual rule whole", .everyday();
        opt "skills" some(declared(&SKILL), 60), "Skills", "It holds for checks of these skills", .everyday().usual();
        opt "saves" some(declared(&SAVE), 60), "Saves", "It holds for these saves", .everyday();
        opt "abilities" some(declared(&ABILITY), 12), "Abilities", "It holds for checks of these abilities", .everyday();
        opt "when" basic_live_ref(), "Only while", "It holds while this value is above 0";
    };
    keys.push(note());
    part(keys)
}
