//! Each rule that goes into an attack, by itself.

use super::*;

fn rolls(duel: &Duel) -> String {
    duel.report().fact("Rolls")
}

fn deals(duel: &Duel) -> String {
    duel.report().fact("Deals")
}

fn sword() -> Duel {
    d20().plain(0, "1d8")
}

#[test]
fn to_hit_adds_the_skill_with_the_best_ability_and_every_bonus() {
    let duel = sword().score("might", 3).score("wits", 2).trained("lore");
    let with = |duel: &Duel, to_hit: Value| rolls(&duel.clone().attack(json!({ "toHit": to_hit })));
    assert_eq!(with(&duel, json!({ "skill": "lore" })), "1d20+3 against 13");
    assert_eq!(with(&duel, json!({ "skill": "lore", "abilities": ["wits", "might"] })), "1d20+4 against 13");
    assert_eq!(
        with(&duel, json!({ "bonus": { "stat": "armor" }, "sheetBonus": { "const": -1.9 } })),
        "1d20-1 against 13"
    );

    let adjust = json!([
        { "value": { "const": -2 }, "abilities": ["might"] }, { "value": { "const": 0.5 } }, { "value": { "const": 0.5 } },
    ]);
    let duel =
        duel.rule("resolution/adjust", adjust).rule("resolution/proficiency", json!({ "bonus": { "const": 4 } }));
    assert_eq!(with(&duel, json!({ "abilities": ["might", "wits"] })), "1d20+3 against 13");
    assert_eq!(with(&duel, json!({ "proficiency": { "const": 1 } })), "1d20+5 against 13");
    assert_eq!(with(&duel, json!({ "proficiency": { "const": 0 } })), "1d20+1 against 13");
}

#[test]
fn modifiers_come_from_items_requirements_conditions_and_levels() {
    let to_hit = |flat: i64| json!({ "modifiers": [{ "to": "attacks", "flat": flat }] });
    let duel = sword()
        .blade(json!({ "requires": [{ "value": { "abilityScore": "might" }, "atLeast": 2, "otherwise": to_hit(-1) }] }))
        .holding("charm", json!({ "carried": to_hit(2) }))
        .wearing(json!({ "keepsOn": ["dazed", { "condition": "burning", "when": { "const": 0 } }] }))
        .rule("combat/conditions", json!([
            { "condition": "dazed", "modifiers": to_hit(4)["modifiers"] }, { "condition": "burning", "effects": ["own-attacks-advantage"] },
        ]))
        .rule("combat/levels", json!([
            { "derived": "guard", "at": 6, "modifiers": to_hit(8)["modifiers"] },
            { "derived": "guard", "at": 7, "modifiers": to_hit(16)["modifiers"] },
        ]));
    assert_eq!(rolls(&duel), "1d20+13 against 13");
    let mut afflicted = duel;
    afflicted.tester.sheet.conditions.extend(["dazed", "burning"].map(str::to_owned));
    assert_eq!(rolls(&afflicted), "1d20+13 against 13, with advantage");
}

#[test]
fn a_modifier_is_narrowed_by_ability_sort_blow_and_target() {
    let duel = sword().attack(json!({ "toHit": { "abilities": ["might"] } })).foe(json!({ "type": "fiend" })).modifiers(json!([
        { "to": "attacks", "flat": 1, "ability": "might", "attacks": "weapon", "blow": "melee", "at": { "types": ["fiend"] } },
        { "to": "attacks", "flat": 2, "ability": "wits" },
        { "to": "attacks", "flat": 4, "attacks": "spell" },
        { "to": "attacks", "flat": 8, "blow": "ranged" },
        { "to": "attacks", "flat": 16, "at": { "types": ["beast"] } },
        { "to": "attacks", "add": { "const": 32 }, "dice": "1d4", "minus": true },
        { "to": "attacks", "flat": 64, "rescue": true },
    ]));
    assert_eq!(rolls(&duel), "1d20-31-1d4 against 13");
    assert_eq!(duel.report().left_out, ["a bonus that rescues a miss (Blade)"]);
    let thrown = duel.attack(json!({ "reach": 5, "range": { "normal": 20 } })).way(Way::Thrown);
    assert_eq!(thrown.fact("Rolls"), "1d20-24-1d4 against 13");
}

#[test]
fn advantage_needs_the_rules_and_any_disadvantage_cancels_it() {
    let against =
        json!([{ "is": { "tags": ["winged"] }, "toHit": 2, "mode": "advantage" }, { "marked": "dazed", "toHit": 9 }]);
    let duel = sword().attack(json!({ "against": against }));
    assert_eq!(rolls(&duel), "1d20 against 13");
    let duel = duel.foe(json!({ "tags": ["winged"] }));
    assert_eq!(rolls(&duel), "1d20+2 against 13, with advantage");
    assert_eq!(rolls(&duel.clone().rule("combat/attackRoll/advantage", json!(false))), "1d20+2 against 13");
    let torn = duel.wearing(json!({ "effects": ["own-attacks-advantage", "own-attacks-disadvantage"] }));
    assert_eq!(rolls(&torn), "1d20+2 against 13");
}

#[test]
fn a_target_test_asks_for_any_sort_and_for_all_the_rest() {
    let sizes = json!({ "order": [{ "id": "small" }, { "id": "large" }] });
    let foe =
        json!({ "type": "beast", "tags": ["winged"], "size": "large", "speeds": { "fly": 30 }, "wears": ["bolt"] });
    let duel = sword().rule("combat/sizes", sizes).foe(foe);
    let fits = |clause: Value| deals(&duel.clone().attack(json!({ "plus": [clause] }))) != "1d8 cut";
    let is = |test: Value| fits(json!({ "flat": 1, "targetIs": test }));
    assert!(is(json!({ "types": ["fiend"], "tags": ["winged"] })));
    assert!(is(json!({ "atLeastSize": "large", "flying": true, "wears": { "tags": ["bolt"] } })));
    assert!(is(json!({ "anyOf": [{ "types": ["fiend"] }, { "flying": true }] })));
    assert!(!is(json!({ "types": ["beast"], "upToSize": "small" })));
    assert!(!is(json!({ "except": { "tags": ["winged"] } })));
    assert!(!is(json!({ "holding": ["dazed"] })));
    assert!(!fits(json!({ "flat": 1, "not": { "types": ["beast"] } })));
    assert!(!fits(json!({ "flat": 1, "blow": "ranged" })));
    assert!(!fits(json!({ "flat": 1, "marked": "dazed" })));
}

#[test]
fn the_sheets_bonus_to_damage_may_need_one_hand() {
    let damage = json!({ "dice": "1d8", "abilities": ["might", "wits"], "bonus": 1, "sheetBonus": { "const": 2 }, "oneHanded": true });
    let duel = sword().score("wits", 4).attack(json!({ "damage": damage, "versatile": { "dice": "1d10" } }));
    assert_eq!(deals(&duel), "1d10+5");
    assert_eq!(deals(&duel.clone().with_shield()), "1d8+7");
    let other_weapon = json!({ "slots": { "hand": 1 }, "attack": { "damage": {} } });
    assert_eq!(deals(&duel.holding("knife", other_weapon)), "1d10+5");
}

#[test]
fn a_two_handed_weapon_puts_the_shield_away() {
    let shield = json!({ "slots": { "hand": 1 }, "worn": { "modifiers": [{ "to": "attacks", "flat": -2 }] } });
    let duel = sword().holding("shield", shield);
    assert_eq!(rolls(&duel), "1d20-2 against 13");
    assert_eq!(rolls(&duel.blade(json!({ "slots": { "hand": 2 } }))), "1d20 against 13");
}

#[test]
fn a_weapon_is_wielded_even_by_someone_who_could_not_bind_it() {
    let needs = json!({ "needs": [{ "value": { "abilityScore": "wits" }, "atLeast": 5 }] });
    let duel = sword().blade(json!({ "binds": needs, "worn": { "abilities": { "might": { "set": 4 } } } }));
    let report = duel.attack(json!({ "toHit": { "abilities": ["might"] } })).report();
    assert_eq!(report.fact("Rolls"), "1d20+4 against 13");
    assert_eq!(report.left_out, ["that this character could not bind it"]);
}

#[test]
fn a_dice_stat_is_read_as_the_engine_reads_it() {
    let with = |text: &str| {
        let duel = sword().attack(json!({ "damage": { "dice": { "stat": "die" }, "bonus": 1 } }));
        duel.blade(json!({ "stats": { "die": text } })).report()
    };
    assert_eq!([" 2D6 - 3 ", "4", "d6", "两颗"].map(|text| with(text).fact("Deals")), ["2d6-2", "5", "1", "1"]);
    assert_eq!(with("d6").left_out, ["its damage \"d6\", which the Engine cannot read as dice"]);
}

#[test]
fn a_stat_grows_while_its_needs_are_met() {
    let grows = json!([{ "needs": [{ "value": { "abilityScore": "wits" }, "atLeast": 1 }], "add": { "armor": 2 } }]);
    let duel = sword().blade(json!({ "stats": { "armor": 1 }, "statsIf": grows }));
    let duel = duel.attack(json!({ "toHit": { "bonus": { "stat": "armor" } } }));
    assert_eq!([rolls(&duel), rolls(&duel.clone().score("wits", 1))], ["1d20+1 against 13", "1d20+3 against 13"]);
}

#[test]
fn ammunition_and_modes_add_to_a_shot() {
    let modes = json!([{ "id": "hot", "toHit": -3, "plus": [{ "dice": "1d4", "type": "fire" }] }]);
    let bolt = json!({ "tags": ["bolt"], "ammoRider": { "toHit": 1, "plus": [{ "flat": 2 }] } });
    let report =
        sword().attack(json!({ "ammo": { "tag": "bolt" }, "modes": modes })).holding("bolt", bolt).way(Way::Mode(0));
    assert_eq!(report.fact("Rolls"), "1d20-2 against 13");
    assert_eq!(report.fact("Deals"), "1d8 cut, plus 1d4 fire, plus 2 cut");
}

#[test]
fn the_off_hand_strikes_once_and_may_keep_only_a_penalty() {
    let attack =
        json!({ "damage": { "dice": "4", "abilities": ["might"] }, "offHand": true, "strikes": { "const": 3 } });
    let duel = sword().attack(attack).rule("combat/offHand/ability", json!("penalty-only"));
    let off_hand = |duel: Duel| duel.way(Way::OffHand).fact("Deals");
    assert_eq!([2, -2].map(|might| off_hand(duel.clone().score("might", might))), ["4", "2"]);
    assert_eq!(off_hand(duel.clone().score("might", 2).rule("combat/offHand/fullWhen", json!({ "const": 1 }))), "6");
    assert_exact([duel.way(Way::OffHand).attacks_per_turn, duel.report().off_hand_mean.unwrap()], [1.0, 1.6]);
}

#[test]
fn each_part_is_resisted_by_itself() {
    let duel = sword().plain(0, "5").attack(json!({ "plus": [{ "flat": 5 }, { "flat": 3, "type": " Fire" }] }));
    let dealt = |duel: &Duel, foe: Value| duel.clone().foe(foe).report().odds.mean_ordinary;
    assert_exact([dealt(&duel, json!({ "resist": ["CUT", "cut"], "vulnerable": ["fire"] }))], [10.0]);
    assert_exact([dealt(&duel, json!({ "resist": ["cut"], "vulnerable": ["cut"], "immune": ["fire"] }))], [10.0]);
    let keen = duel.attack(json!({ "ignoresResistance": true }));
    assert_exact(
        [dealt(&keen, json!({ "resist": ["cut", "fire"] })), dealt(&keen, json!({ "immune": ["cut"] }))],
        [11.0, 3.0],
    );
}

#[test]
fn clauses_on_a_critical_and_with_a_save() {
    let save = |on_success: &str| json!({ "save": "grit", "difficulty": 10, "onSuccess": on_success });
    let clauses = json!([
        { "dice": "1d4+1", "when": "critical" }, { "flat": 7, "save": save("half") }, { "flat": 20, "save": save("none") }, { "flat": -9 },
    ]);
    let report = sword().plain(0, "1").attack(json!({ "plus": clauses })).report();
    assert_exact([report.odds.mean_ordinary, report.odds.mean_critical], [28.0, 34.0]);
    assert_exact([report.mean_if_saved.unwrap()], [0.35 * 4.0 + 0.05 * 10.0]);
}

#[test]
fn damage_modifiers_join_a_part_and_a_half_is_rounded_once() {
    let modifiers = json!([{ "to": "damage", "flat": 1 }, { "to": "damage", "dice": "1d4", "damageType": "fire" }]);
    let duel = sword().plain(0, "3").modifiers(modifiers).foe(json!({ "resist": ["cut"] }));
    let report = duel.report();
    assert_exact([report.odds.mean_ordinary, report.odds.mean_critical, report.forecast.average], [4.5, 7.0, 6.5]);

    let bite = json!({ "toHit": 0, "damage": { "flat": 3, "type": "cut", "plus": [{ "flat": 3, "type": "fire" }] } });
    let taken = |effect: Value| d20().action(bite.clone()).wearing(effect).riposte().odds.mean_ordinary;
    let halved = json!([{ "to": "damage-taken", "times": 0.5 }]);
    assert_exact(
        [taken(json!({ "modifiers": halved })), taken(json!({ "modifiers": halved, "immune": ["cut"] }))],
        [3.0, 2.0],
    );
    assert_exact([taken(json!({ "modifiers": [{ "to": "damage-taken", "flat": -5, "onTypes": ["fire"] }] }))], [3.0]);
    assert_exact([taken(json!({ "effects": ["resist-all"] }))], [2.0]);
}

#[test]
fn armor_changes_the_defense_and_the_criticals() {
    let duel = d20().action(json!({ "toHit": 0, "reach": 5, "damage": { "dice": "1d6" } }));
    let wearing = |effect: Value| duel.clone().wearing(effect).riposte();
    let plus_two = json!({ "to": "defense", "flat": 2 });
    let rolls = |other: Value| wearing(json!({ "modifiers": [plus_two, other] })).fact("Rolls");
    assert_eq!(rolls(json!({ "to": "defense", "flat": 5, "blow": "ranged" })), "1d20 against 8");
    assert_eq!(rolls(json!({ "to": "defense", "atLeast": 9 })), "1d20 against 9");
    assert_eq!(rolls(json!({ "to": "attacks-taken", "mode": "disadvantage" })), "1d20 against 8, with disadvantage");
    let critical = |word: &str| wearing(json!({ "effects": [word] })).odds.critical;
    assert_exact(["criticals-against-normal", "attacks-from-adjacent-critical"].map(critical), [0.0, 0.75]);
    assert_eq!(duel.rule("combat/defense", json!({ "const": 6.5 })).riposte().fact("Rolls"), "1d20 against 7");
}

#[test]
fn an_action_without_a_roll_always_lands() {
    let save = json!({ "save": "dodge", "difficulty": 12, "onSuccess": "half" });
    let report = d20()
        .action(json!({ "toHit": 3, "autoHit": true, "damage": { "flat": 9 }, "save": save, "recharge": {} }))
        .riposte();
    assert_exact(
        [report.odds.hit, report.odds.critical, report.odds.mean(), report.mean_if_saved.unwrap()],
        [1.0, 0.0, 9.0, 4.0],
    );
    assert_eq!(report.left_out, ["the wait until it recharges"]);
}

#[test]
fn a_pool_is_held_to_its_limits_and_loses_dice_to_wounds() {
    let with = |to_hit: Value| rolls(&pool().attack(json!({ "toHit": to_hit })));
    assert_eq!(with(json!({ "bonus": 40, "target": 2 })), "15 dice at 5, needing 13");
    assert_eq!(with(json!({ "bonus": -4, "target": 10 })), "1 die at 9, needing 13");
    let track =
        json!({ "id": "harm", "min": 0, "max": 2, "levels": [{ "penalty": -1 }, { "penalty": -2 }], "kinds": [] });
    let mut hurt =
        pool().plain(5, "1d10").rule("sheet/live/tracks", json!([track])).rule("resolution/penaltyFrom", json!("harm"));
    hurt.tester.sheet.meters.insert("harm".to_owned(), 2.0);
    assert_eq!(rolls(&hurt), "3 dice at 7, needing 13");
}

#[test]
fn a_layer_changes_the_blank_characters_choices() {
    let field = json!({ "id": "style", "type": "enum", "values": ["might", "wits"], "default": "might" });
    let layer = json!({ "id": "clever", "fields": [{ "id": "style", "removeValues": ["might"], "default": "wits" }] });
    let mut duel = sword().score("wits", 2).rule("sheet/fields/-", field).rule("layers/-", layer);
    duel = duel.attack(json!({ "toHit": { "sheetBonus": { "abilityModFromField": "style" } } }));
    assert_eq!(rolls(&duel), "1d20 against 13");
    duel.layers.push("clever");
    assert_eq!(rolls(&duel), "1d20+2 against 13");
}

#[test]
fn a_creature_with_a_sheet_defends_with_it() {
    let report = sword().foe(json!({ "defense": null, "sheet": { "abilities": { "wits": 3 } } })).report();
    assert_eq!(report.fact("Rolls"), "1d20 against 9");
    assert_eq!(report.left_out, ["the entries and bonuses on the creature's sheet"]);
}

#[test]
fn a_comment_on_a_creatures_sheet_changes_nothing() {
    let sheet = json!({ "abilities": { "$comment": "Quick for its size.", "wits": 3 } });
    assert_eq!(rolls(&sword().foe(json!({ "defense": null, "sheet": sheet }))), "1d20 against 9");
}

#[test]
fn reloading_slows_a_weapon_unless_another_budget_pays() {
    // A weapon that always deals 1, against 3 health.
    let sure = two_d6().plain(20, "1").foe(json!({ "health": 3 }));
    let pace = |max: i64, reload: &str, strikes: i64| {
        let clip = json!({ "clip": { "max": max, "reload": reload }, "strikes": { "const": strikes } });
        let report = sure.clone().attack(clip).report();
        [report.damage_per_turn(), report.turns.unwrap().mean]
    };
    assert_exact(pace(1, "action", 1), [0.5, 5.0]);
    assert_exact(pace(3, "action", 2), [1.0, 2.0]);
    assert_exact(pace(1, "swift", 1), [1.0, 3.0]);
    assert_exact(pace(1, "swift", 2), [1.0, 2.0]);
    let two_actions = sure.clone().rule("combat/economy/budgets/0/count", json!(2));
    assert_exact([two_actions.report().damage_per_turn()], [2.0]);
    let unset = sure.attack(json!({ "clip": { "max": { "stat": "armor" }, "reload": "action" } }));
    assert_eq!(unset.try_way(Way::Usual).err(), Some(NoOdds::EmptyClip));
}

#[test]
fn a_wound_track_may_count_blows() {
    let track = json!({ "id": "harm", "min": 0, "max": 3, "levels": [{}, {}, {}], "kinds": [] });
    let duel = pool().rule("sheet/live/tracks", json!([track])).rule("combat/health", json!({ "track": "harm" }));
    let duel = duel.action(json!({ "damage": { "flat": 2 } }));
    let turns = |marks: &str| duel.clone().rule("combat/damageKinds/marks", json!(marks)).riposte().turns.unwrap().mean;
    assert_exact(["per-point", "per-blow"].map(turns), [2.0, 3.0]);
}

#[test]
fn other_fights_have_no_odds_and_initiative_styles_no_damage() {
    let why = |duel: Duel| duel.try_way(Way::Usual).err();
    assert_eq!(why(sword().rule("combat", Value::Null)), Some(NoOdds::NoFights));
    assert_eq!(why(sword().rule("resolution/kind", json!("roll-against"))), Some(NoOdds::OtherFight));
    assert_eq!(why(sword().rule("combat/attackRoll/dice/sides", json!(0))), Some(NoOdds::NoDice));
    let report = sword().rule("combat/initiative", json!({ "resource": {} })).report();
    assert_eq!((report.summary(), report.forecast_words()), ("40% to hit".to_owned(), None));
    assert_eq!(report.facts().len(), 2);
}
