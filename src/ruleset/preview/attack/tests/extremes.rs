//! The largest numbers that the format allows, and values that it does not.

use proptest::prelude::*;

use super::*;
use crate::testing::{any_json, seeded};

#[track_caller]
fn assert_whole(report: &Report) {
    assert_near([report.odds.damage.mean_of(|_| 1.0)], [1.0], 1e-6);
    assert!(report.bars(40).len() <= 42);
}

#[test]
fn the_largest_dice_are_approximate_and_say_so() {
    let huge = json!({ "dice": "999d9999+9999" });
    let duel = d20()
        .attack(json!({ "damage": { "dice": "999d9999", "rerollUpTo": { "const": 1 } }, "plus": [huge, huge, huge] }));
    let duel = duel.blade(json!({ "slots": { "hand": 2 } })).foe(json!({ "health": { "dice": "999d9999" } }));
    let report = duel.modifiers(json!([{ "to": "attacks", "dice": "999d9999" }])).report();
    assert_whole(&report);
    assert_near([report.odds.hit, report.odds.mean_ordinary / (4.0 * 4_995_000.0 + 29_997.0)], [0.95, 1.0], 1e-4);
    assert_eq!(report.fact("Turns to win"), "≈1.05");
    assert_eq!(
        report.caveats(),
        [
            "The numbers leave out that the Engine throws only the first 100 dice of an amount.",
            "The numbers are approximate, since the dice are very large.",
        ]
    );
}

#[test]
fn large_dice_are_still_exact() {
    for (dice, mean) in [("1d9999", 5000.0), ("60d100", 3030.0), ("100d6", 350.0)] {
        let report = d20().plain(0, dice).report();
        assert!(report.caveats().is_empty(), "{dice}");
        assert_near([report.odds.mean()], [mean * 0.45], 1e-6);
    }
}

#[test]
fn the_largest_pool_is_exact() {
    let duel = pool().rule("resolution/die", json!({ "sides": 100 })).rule("resolution/pool/max", json!(100));
    let duel = duel.rule("resolution/explode", json!({ "from": 2 })).rule("resolution/double", json!({ "from": 50 }));
    let report = duel.plain(100, "999d9999").foe(json!({ "defense": 250, "soak": { "all": 100 } })).report();
    assert_whole(&report);
    assert!(report.is_exact() && report.odds.hit > 0.99);
}

#[test]
fn a_very_long_fight_is_estimated() {
    let sure = two_d6().plain(20, "1d99").foe(json!({ "health": 100_000 }));
    let report = sure.clone().report();
    assert_eq!(report.fact("Turns to win"), "≈2001");
    assert_eq!(report.caveats(), ["The turns to win are approximate, since the fight is very long."]);
    let flurry = json!({ "strikes": { "const": 1e300 }, "clip": { "max": 1000, "reload": "swift" } });
    assert_exact([sure.clone().attack(flurry).report().attacks_per_turn], [1000.0]);
    assert_eq!(sure.foe(json!({ "immune": ["cut"] })).report().fact("Turns to win"), "never");
}

#[test]
fn a_blow_may_be_halved_or_doubled_many_times() {
    let times = |times: f64, count: usize| {
        d20().plain(0, "1d2+1023").modifiers(vec![json!({ "to": "damage", "times": times }); count].into()).report()
    };
    assert_exact([times(0.5, 3).odds.mean_ordinary, times(0.5, 10).odds.mean_ordinary], [128.0, 1.0]);
    assert!(times(0.5, 3).is_exact() && !times(0.5, 90).is_exact() && !times(2.0, 90).is_exact());
}

#[test]
fn a_table_ends_when_its_work_is_spent() {
    let mut duel = d20().plain(0, "1d6");
    for copy in 0..9 {
        duel.items[format!("copy{copy}")] = duel.items["blade"].clone();
    }
    let cut = duel.in_arena(|arena| Ok(Balance::of_weapons_within(arena, &Narrowing::default(), 300_000))).unwrap();
    assert!(cut.is_cut_short && (1..10).contains(&cut.lines.len()));
    assert!(!duel.balance().is_cut_short);
}

#[test]
fn a_weapon_with_the_largest_dice_leaves_room_for_the_rest_of_a_table() {
    let mut duel = d20().plain(0, "999d9999");
    for defense in 0..100 {
        duel.creatures[format!("foe{defense}")] = json!({ "defense": defense, "health": 50 });
    }
    let balance =
        duel.in_arena(|arena| Ok(Balance::of_weapons_within(arena, &Narrowing::default(), 600_000_000))).unwrap();
    assert!(!balance.is_cut_short && !balance.lines[0].figures[0].is_damage_exact);
}

const SPOILT: &[&str] = &[
    "/items/blade/attack/toHit",
    "/items/blade/attack/toHit/bonus",
    "/items/blade/attack/damage",
    "/items/blade/attack/damage/dice",
    "/items/blade/attack/clip/max",
    "/items/blade/attack/strikes/const",
    "/items/blade/attack/modes",
    "/items/blade/attack/modes/0/ammo",
    "/items/blade/attack/plus/0/flat",
    "/items/blade/slots",
    "/items/blade/worn/modifiers/0/flat",
    "/items/blade/worn/modifiers/0/times",
    "/creatures/foe/defense",
    "/creatures/foe/health",
    "/creatures/foe/soak/all",
    "/creatures/foe/actions/0/toHit",
    "/creatures/foe/actions/0/damage",
];

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn no_value_makes_it_panic(
        is_pool: bool,
        pointer in prop::sample::select(SPOILT),
        value in prop_oneof![any_json(), Just(json!(1e308)), Just(json!(-1e308)), Just(json!(0)), Just(json!("0d0"))],
    ) {
        let mut duel = if is_pool { pool() } else { d20() }
            .plain(3, "1d6")
            .attack(json!({
                "clip": { "max": 2, "reload": "action" }, "strikes": { "const": 2 }, "plus": [{ "flat": 1 }],
                "modes": [{ "id": "burst", "ammo": 2 }],
            }))
            .modifiers(json!([{ "to": "damage", "flat": 1, "times": 2 }]))
            .foe(json!({ "defense": 2, "soak": { "all": 1 } }))
            .action(json!({ "toHit": 3, "damage": { "dice": "1d4" } }));
        let mut both = json!({ "items": duel.items, "creatures": duel.creatures });
        *both.pointer_mut(pointer).unwrap() = value;
        (duel.items, duel.creatures) = (both["items"].take(), both["creatures"].take());
        if let Ok(report) = duel.try_way(Way::Usual) {
            assert_whole(&report);
            prop_assert!(report.facts().iter().all(|(_, words)| !words.contains("NaN")));
        }
        let threats = duel.in_arena(|arena| Ok(Balance::of_creatures(arena, &Narrowing::default()))).unwrap();
        for line in duel.balance().lines.iter().chain(&threats.lines) {
            prop_assert!(line.figures.iter().all(|it| it.damage_per_turn >= 0.0 && it.turns.is_none_or(|turns| turns > 0.99)));
        }
    }
}
