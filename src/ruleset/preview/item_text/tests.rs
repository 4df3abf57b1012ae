use proptest::prelude::*;
use serde_json::{Value, json};

use super::{player::Unlisted, text::shortened, *};
use crate::{
    ruleset::{fixture::ruleset_with, preview::economy::World},
    testing::{any_json, seeded},
    text::words::numeral,
};

fn with_thing<T>(items: &Value, layers: &[&str], read: impl for<'a> Fn(&World<'a>, Item<'a>) -> T) -> T {
    let document = ruleset_with(items, &json!({}));
    let world = World::new(Ruleset::new(&document), layers);
    read(&world, world.ruleset.item("kit/thing").unwrap())
}

fn gm(item: &Value) -> String {
    with_thing(&json!({ "thing": item }), &[], |world, item| GmEntry::new(world, item).to_string())
}

/// The Game Master's facts after the category, and the player's rule lines.
#[track_caller]
fn check(item: &Value, game_master: &str, player: &[&str]) {
    let (entry, card) =
        with_thing(&json!({ "thing": item }), &[], |world, item| (GmEntry::new(world, item), Card::new(world, item)));
    assert_eq!(entry.facts[1..].join("; "), game_master);
    assert_eq!(card.rules, player);
}

#[track_caller]
fn check_worn(effect: &Value, game_master: &str, player: &str) {
    check(&json!({ "worn": effect }), &format!("worn: {game_master}"), &[&format!("While worn: {player}")]);
}

#[test]
fn numbers_print_as_in_javascript() {
    let printed = [3.0, -0.0, 0.25, 50000.0, 1e21, 1.5e-7, 0.000_001].map(numeral);
    assert_eq!(printed, ["3", "0", "0.25", "50000", "1e+21", "1.5e-7", "0.000001"]);
    assert_eq!([0.125, 2.5, 5.0, -0.125].map(hundredths), ["0.13", "2.5", "5", "-0.12"]);
}

#[test]
fn stats_follow_the_declared_order_and_never_their_default() {
    let item = json!({ "rarity": "fine", "tags": ["cold_iron", "odd"], "stats": { "loud": true, "die": "1d6", "harm": "cut", "armor": 0 } });
    assert_eq!(gm(&item), "Thing [Gear, Fine, Cold iron, odd; Armor 0, Harm Cutting, Loud]");
    let card = with_thing(&json!({ "thing": item }), &[], |world, item| Card::new(world, item).to_string());
    assert_eq!(card, "Thing\nGear, Fine, Cold iron, odd\nArmor 0 · Harm Cutting · Die 1d6 · Loud");
    assert_eq!(gm(&json!({ "stats": { "loud": false, "die": "" } })), "Thing [Gear]");
}

#[test]
fn a_cost_follows_the_layers() {
    let items = json!({ "thing": { "cost": { "amount": 1, "unit": "mark" }, "stack": 5, "summary": "Small." } });
    let both = |layers| {
        with_thing(&items, layers, |world, item| {
            format!("{} | {}", GmEntry::new(world, item), PickerRow::new(world, item).unwrap())
        })
    };
    assert_eq!(both(&[]), "Thing [Gear; costs 1 mark; Small.] | Thing\nGear\nSmall.\nPrice in mark: 1 · Stacks of 5");
    assert_eq!(
        both(&["poor"]),
        "Thing [Gear; costs 10 bits; Small.] | Thing\nGear\nSmall.\nPrice in bits: 10 · Stacks of 5"
    );
    assert_eq!(both(&["barter"]), "Thing [Gear; Small.] | Thing\nGear\nSmall.\nStacks of 5");
}

#[test]
fn the_picker_leaves_out_services_and_hidden_items() {
    let row = |item: Value| with_thing(&json!({ "thing": item }), &["poor"], PickerRow::new);
    assert_eq!(row(json!({ "service": true })), Err(Unlisted::Service));
    assert_eq!(row(json!({ "filters": { "tier": 2 } })), Err(Unlisted::Hidden));
}

#[test]
fn the_game_master_gets_a_summary_only_without_rules() {
    assert_eq!(gm(&json!({ "summary": " A  lamp. ", "carried": { "light": {} } })), "Thing [Gear; A lamp.]");
    let toggled = json!({ "summary": "A lamp.", "toggle": { "label": "Flame", "budget": "swift" } });
    check(&toggled, "Flame turned on or off (Swift)", &["Flame: turned on or off (Swift)"]);
    assert_eq!(shortened(&"😀".repeat(160)), "😀".repeat(160));
    assert_eq!(shortened(&format!("{}. {}", "a".repeat(81), "😀".repeat(160))), "a".repeat(81) + ".");
    assert_eq!(shortened(&format!("a. b{}", "😀".repeat(160))), format!("a. b{}…", "😀".repeat(158)));
}

#[test]
fn an_attack_with_every_part() {
    let save = json!({ "save": "grit", "difficulty": 9 });
    let attack = json!({
        "budget": "action",
        "toHit": { "abilities": ["might", "wits"], "skill": "lore", "bonus": -1, "sheetBonus": { "const": -1 }, "proficiency": {}, "target": 7 },
        "damage": { "dice": "1d6+1", "abilities": { "stat": "swing" }, "bonus": 2, "type": { "stat": "harm" } },
        "reach": 5, "range": { "normal": 20, "long": 60 }, "versatile": { "dice": { "stat": "die" } },
        "ammo": { "tag": "bolt", "recover": 0.125 }, "clip": { "max": 2, "reload": "swift" },
        "modes": [{ "label": "Spray", "ammo": 1, "toHit": 0, "target": 1, "targets": 2 }, { "label": "Lob" }],
        "offHand": true, "floor": 1,
        "plus": [
            { "flat": -2, "when": "critical", "save": { "save": "grit", "difficulty": 9, "onSuccess": "none" } },
            { "dice": "1d4", "flat": 1, "type": "fire", "when": "toggled", "targetIs": { "tags": ["winged"], "types": ["fiend"] } },
        ],
        "spends": [
            { "label": "Flare", "charges": 1, "amount": { "dice": "1d6" }, "type": "fire", "chargeStep": { "max": 2, "amount": { "flat": 3 } } },
            { "label": "Stun", "uses": { "max": 2 }, "onHit": [{ "condition": "dazed", "rounds": 1, "save": save }] },
        ],
        "onHit": [{ "condition": "burning", "atLeast": 0, "save": save, "saveEnds": { "save": "dodge", "difficulty": 8, "at": "damaged" } }],
    });
    let stats = json!({ "swing": "wits", "harm": "cut", "die": "1d8" });
    let item = json!({ "stats": stats, "attack": attack, "toggle": { "label": "Flame", "budget": "swift" } });
    let blow = "Might/Wits + Lore - 1 + -1 + proficiency to hit at 7, 1d6+1 + Wits + 2 Cutting";
    let modes = "Spray (1 shots, 0 to hit, target +1, up to 2 targets), Lob";
    let burning = "Burning when a hit deals 0 or more, Grit 9 resists, until a Dodge 8 save each time it takes damage";
    let game_master = format!(
        "Swing wits, Harm Cutting; attack (Action): {blow}, reach 5 ft, range 20 to 60 ft, 1d8 with a hand free, \
         ammunition Bolt (1 an attack, 13% picked up after a won fight), holds 2, reload (Swift), modes {modes}, \
         off hand (Swift), at least 1 on a hit before resistance, +-2 on a critical hit (Grit 9 negates), \
         +1d4+1 fire against Fiend or Winged while Flame is on, \
         Flare: on a hit, 1 charge for +1d6 fire, up to 2 more for +3 each, \
         Stun: on a hit, one of its 2 uses, Dazed for 1 rounds (Grit 9 resists), {burning}; Flame turned on or off (Swift)"
    );
    let player = [
        &format!("Attack (Action): {blow} damage"),
        "Reach 5 ft, Range 20 to 60 ft, 1d8 with a hand free",
        "Ammunition: Bolt, 1 an attack, 13% picked up after a won fight, Holds 2, reload (Swift)",
        &format!("Modes: {modes}"),
        &format!(
            "Off hand (Swift), At least 1 on a hit, before resistance, +-2 on a critical hit (Grit 9 negates), \
             +1d4+1 fire against Fiend, Winged while Flame is on, {burning}"
        ),
        "Flame: turned on or off (Swift)",
    ];
    check(&item, &game_master, &player);
}

#[test]
fn a_stat_the_item_lacks_counts_as_not_written() {
    let lacking = json!({ "stat": "weight" });
    let attack = json!({ "budget": "action", "toHit": { "bonus": lacking }, "damage": {}, "reach": lacking, "range": { "normal": 5, "long": 5 } });
    check(
        &json!({ "attack": attack }),
        "attack (Action): 0 to hit, 0, range 5 ft",
        &["Attack (Action): 0 to hit, 0 damage", "Range 5 ft"],
    );
}

#[test]
fn a_use_with_every_part() {
    let using = json!({
        "kind": "attack", "amount": { "dice": "2d6", "flat": -1 }, "damageType": "fire", "attackRoll": true, "toHit": {},
        "save": { "save": "dodge", "onSuccess": "negates" }, "saveDifficulty": 12, "applies": [{ "condition": "dazed" }],
        "temporary": { "flat": 2 }, "restore": { "pool": "mana", "amount": { "dice": "1d4" } }, "range": 0,
        "area": { "shape": "box", "size": 10 }, "consumes": true, "concentration": true, "zone": { "rounds": 1 },
        "ends": { "conditions": ["dazed", "burning"], "count": 1 }, "stabilizes": true,
        "backfires": { "chance": 5, "amount": { "flat": 3 }, "damageType": "fire", "destroys": true },
        "revives": { "withinRounds": 10, "health": { "flat": 1 } },
    });
    let (middle, late) = (
        "Dazed, 2 temporary, restores 1d4 Mana, range 0 ft",
        "used up, concentration, the area stays 1 round, ends 1 of Dazed, Burning, stabilizes the dying",
    );
    let last = "revives one dead no longer than 10 rounds at 1";
    check(
        &json!({ "use": using }),
        &format!(
            "use (free): 2d6 - 1 fire, 0 to hit, Dodge 12 save negates it, {middle}, box 10 ft, {late}, \
             5% each use to backfire for 3 fire to its user and be destroyed, {last}"
        ),
        &[&format!(
            "Use (free): 2d6 - 1 fire damage, 0 to hit, Dodge save of 12 negates it, {middle}, cube 10 ft, {late}, {last}"
        )],
    );
    check(&json!({ "use": { "kind": "heal", "budget": "swift" } }), "use (Swift): heals", &["Use (Swift): "]);
    assert_eq!(gm(&json!({ "use": { "kind": "buff" } })), "Thing [Gear; use (free):]");
}

#[test]
fn charges() {
    let charges = json!({
        "max": { "stat": "weight" },
        "recharge": { "rests": ["nap", "sleep"], "amount": "max", "after": { "days": 1, "hours": { "dice": "1d4" } } },
        "breaksOn": { "die": 20, "atMost": 2, "becomes": "kit/thing", "regains": { "atLeast": 20, "amount": { "flat": 1 } } },
        "overuse": { "chance": 20, "cumulative": true },
    });
    check(
        &json!({ "stats": { "weight": 250.5 }, "use": { "kind": "buff", "charges": 1 }, "charges": charges }),
        "Weight 250.5; use (free): spends 1 of 100 charges, regains all on Nap or Sleep or once 1 days and 1d4 hours of game \
         time have passed since it ran out, becomes Thing on 1 to 2 on a d20 when emptied, may be used with none left, 20% \
         more each time to tear apart for nothing, regains 1 on a 20 on a d20 when emptied",
        &[
            "Use (free): spends 1 of 100 charges, comes back 1 days of game time after running out, comes back 1d4 hours of \
           game time after running out, regains all on Nap, Sleep, breaks on 1 to 2 on a d20 when emptied",
        ],
    );
    assert_eq!(gm(&json!({ "charges": { "max": 3 } })), "Thing [Gear]");
}

#[test]
fn gates() {
    let bolts = json!({ "itemStat": { "from": "all", "pick": "count", "tag": "bolt" } });
    let gate = json!({ "check": { "value": bolts }, "difficulty": { "stat": "armor" }, "unless": { "value": bolts, "atLeast": 2 } });
    check(
        &json!({ "use": { "kind": "buff", "gate": gate } }),
        "use (free): needs a Bolt check first, unless Bolt is 2 or more; failed, it is used up for nothing",
        &[
            "Use (free): needs a Bolt check against ? first unless Bolt items is 2 or more, and a failed one uses it up for nothing",
        ],
    );
}

#[test]
fn effects_come_in_a_fixed_order() {
    let effect = json!({
        "conditionImmunities": ["dazed"], "immune": [{ "type": "cut", "except": ["bolt", "cold_iron"] }], "vulnerable": ["fire"],
        "resist": ["cold", "acid"], "abilities": { "wits": { "add": -1 }, "might": { "set": 19 } }, "failsSaves": ["grit"],
        "modifiers": [{ "to": "checks", "dice": "1d4", "minus": true, "flat": 1, "mode": "advantage" }],
        "effects": ["own-checks-advantage", "cannot-heal", "speed-zero"], "skills": ["lore"],
    });
    let same = [
        "advantage on checks (Lore)",
        "cannot-heal",
        "cannot move",
        "-1d4+1 on checks (Lore)",
        "advantage on checks (Lore)",
        "fails saves (Grit)",
        "-1 Wits",
        "Might at least 19",
        "resists cold, acid",
        "vulnerable to fire",
    ];
    check_worn(
        &effect,
        &format!("{}, immune to cut except bolt cold_iron, immune to Dazed", same.join(", ")),
        &format!("{}; immune to cut (not from bolt or cold iron); immune to Dazed", same.join("; ")),
    );
}

#[test]
fn modifiers() {
    let against = json!({ "conditions": ["dazed"], "damage": ["fire"], "magic": true });
    let cases = [
        (
            json!({ "to": "saves", "flat": 1, "saves": ["grit"], "against": against }),
            "+1 on saves (Grit) against Dazed or fire or magic",
            None,
        ),
        (json!({ "to": "checks-taken", "mode": "disadvantage" }), "disadvantage on checks to find them", None),
        (json!({ "to": "defense", "flat": 1 }), "+1 Guard", None),
        (json!({ "to": "speed", "times": 2 }), "double speed", None),
        (json!({ "to": "health-max", "times": 0.5 }), "half health maximum", None),
        (json!({ "to": "attacks", "flat": 1, "label": "Keen" }), "Keen", None),
        (
            json!({ "to": "defense", "atLeast": { "field": "level" } }),
            "defense at least Level",
            Some("Defense at least Level"),
        ),
        (
            json!({ "to": "save-difficulty", "flat": 2 }),
            "+2 on the difficulty of their saves",
            Some("+2 to the difficulty of the saves they call for"),
        ),
        (
            json!({ "to": "damage", "criticalDice": 1, "attacks": "weapon", "blow": "melee", "ability": "might" }),
            " damage dealt on attack hits (weapon, melee, using Might)",
            Some("+1 weapon die on a critical hit (weapon, melee, using Might)"),
        ),
        (
            json!({ "to": "damage-taken", "times": 0.5, "attacks": "any", "fromSource": true, "onTypes": ["a", "b"], "spentOnUse": true }),
            "half damage taken on attack hits (from the condition's source only, only on a or b damage, once)",
            Some("Half damage taken on attack hits (from the condition’s source only)"),
        ),
    ];
    for (modifier, game_master, player) in cases {
        check_worn(&json!({ "modifiers": [modifier] }), game_master, player.unwrap_or(game_master));
    }
    check(&json!({ "worn": { "modifiers": [{ "to": "damage", "diceTimes": 2 }] } }), "", &[]);
}

#[test]
fn a_requirement_prints_even_without_phrases() {
    let requires = json!([{ "value": { "abilityMod": "might" }, "atLeast": 2, "otherwise": { "keepsOn": ["dazed"] } }]);
    check(
        &json!({ "requires": requires }),
        "needs Might modifier 2, otherwise ",
        &["Needs Might modifier 2, otherwise: "],
    );
}

#[test]
fn a_held_fake_has_its_own_facts_and_the_real_card() {
    let wand = json!({ "use": { "kind": "buff", "charges": 1 }, "charges": { "max": 3 }, "stack": 1, "binds": {} });
    let items = json!({ "wand": wand, "thing": { "passesFor": "kit/wand", "binds": { "cursed": true, "restriction": "Mages only" } } });
    let both = |holding| {
        with_thing(&items, &[], |world, item| {
            format!("{} | {}", GmEntry::held(world, item, holding), Card::held(world.ruleset, item, holding))
        })
    };
    let holding = Holding { count: 2, equipped: 1, bound: 1, unmasked: false };
    assert_eq!(
        both(holding),
        "Wand (FAKE: really Thing) ×2 (1 worn, 1 attuned, 3 of 3, 3 of 3 charges left) [Gear] | \
         Wand\nGear\nUse (free): spends 1 of 3 charges\n3 of 3 charges left\nOne stack holds up to 1."
    );
    assert_eq!(
        both(Holding { unmasked: true, ..holding }),
        "Thing ×2 (1 worn, 1 attuned) [Gear] | Thing\nGear\nMages only\nCursed: it stays bound."
    );
}

#[test]
fn a_card_counts_shots_uses_and_stores() {
    let more = json!([{ "label": "Zap", "uses": { "max": 2 } }, { "label": "Hum" }]);
    let item = json!({ "attack": { "clip": { "max": 6 } }, "moreUses": more, "stores": { "levels": 5 } });
    let counters = with_thing(&json!({ "thing": item }), &[], |world, item| Card::new(world, item).counters);
    assert_eq!(counters, ["6 of 6 loaded", "Zap: 2 of 2 uses left", "Holds nothing yet, up to 5 levels"]);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_data_still_names_the_item(junk in any_json()) {
        let inner = |keys: &str| keys.split(' ').map(|key| (key, junk.clone())).collect::<Value>();
        let item = json!({
            "stats": junk, "tags": junk, "cost": junk, "requires": junk, "toggle": junk, "moreUses": junk, "passesFor": junk,
            "attack": inner("toHit damage range ammo clip modes plus spends onHit"),
            "use": inner("amount save applies area ends gate charges backfires"),
            "charges": inner("max recharge breaksOn overuse"),
            "worn": inner("effects modifiers abilities resist"),
        });
        let (entry, card) = with_thing(&json!({ "thing": item }), &[], |world, item| (GmEntry::new(world, item), Card::new(world, item)));
        prop_assert!(entry.to_string().starts_with("Thing") && card.to_string().starts_with("Thing\nGear"));
    }
}
