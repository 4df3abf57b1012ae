//! Attacks whose odds are known from the Engine's own tests, or from listing every throw.

use super::*;
use crate::ruleset::fixture::real_rulesets;

/// To hit, critical, the mean of an ordinary hit and of a critical one, and the mean of an attack.
#[track_caller]
fn assert_summed(report: &Report, wanted: [f64; 5]) {
    let odds = &report.odds;
    assert_exact([odds.hit, odds.critical, odds.mean_ordinary, odds.mean_critical, odds.mean()], wanted);
}

fn sword() -> Duel {
    d20().plain(7, "1d8+4")
}

#[test]
fn a_d20_against_a_defense() {
    assert_summed(&sword().report(), [0.75, 0.05, 8.5, 13.0, 6.6]);
    let against = |duel: Duel, defense: i64| duel.foe(json!({ "defense": defense })).report();
    assert_summed(&against(d20().plain(3, "1d8+1"), 18), [0.3, 0.05, 5.5, 10.0, 1.875]);
    assert_summed(&against(d20().plain(4, "1d6+2"), 18), [0.35, 0.05, 5.5, 9.0, 2.1]);
    assert_summed(&against(d20().plain(4, "1d6+2"), 23), [0.1, 0.05, 5.5, 9.0, 0.725]);
    assert_exact([against(sword(), 5).odds.hit], [0.95]);
    assert_eq!(sword().report().forecast.to_string(), "75% to hit, about 9 damage");
}

#[test]
fn a_d20_with_modifier_dice_and_advantage() {
    let with = |modifier: Value| sword().modifiers(json!([modifier])).report();
    assert_summed(&with(json!({ "to": "attacks", "dice": "1d4" })), [0.875, 0.05, 8.5, 13.0, 7.6625]);
    assert_summed(&with(json!({ "to": "attacks", "mode": "advantage" })), [0.9375, 0.0975, 8.5, 13.0, 8.4075]);
    assert_summed(&with(json!({ "to": "attacks", "mode": "disadvantage" })), [0.5625, 0.0025, 8.5, 13.0, 4.7925]);
}

#[test]
fn a_d20_with_other_criticals() {
    let from = |face: i64| {
        sword().rule("combat/attackRoll/criticalFrom", json!({ "const": face })).foe(json!({ "defense": 30 }))
    };
    assert_summed(&from(19).report(), [0.1, 0.1, 8.5, 13.0, 1.3]);
    assert_exact([25, 1].map(|face| from(face).report().odds.critical), [0.05, 0.05]);
    let max_dice = sword().rule("combat/attackRoll/critical", json!("max-dice"));
    assert_summed(&max_dice.report(), [0.75, 0.05, 8.5, 16.5, 6.775]);
}

#[test]
fn a_d20_with_two_hands_flames_and_rerolls() {
    let versatile = sword().attack(json!({ "versatile": { "dice": "1d10+4" } }));
    assert_summed(&versatile.clone().foe(json!({ "resist": ["cut"] })).report(), [0.75, 0.05, 4.5, 7.25, 3.5125]);
    let flaming = versatile.attack(json!({ "plus": [{ "dice": "2d6", "type": "fire", "when": "toggled" }] }));
    let flaming = flaming.with_shield().foe(json!({ "resist": ["fire"] }));
    assert_summed(&flaming.way(Way::SwitchedOn), [0.75, 0.05, 11.75, 19.75, 9.2125]);
    assert_summed(&flaming.report(), [0.75, 0.05, 8.5, 13.0, 6.6]);
    let great = sword().attack(json!({ "damage": { "dice": "2d6+4", "rerollUpTo": { "const": 2 } } }));
    assert_exact([great.report().odds.mean_ordinary], [11.0]);
    let great = great.blade(json!({ "slots": { "hand": 2 } }));
    assert_summed(&great.report(), [0.75, 0.05, 37.0 / 3.0, 62.0 / 3.0, 29.0 / 3.0]);
}

/// To hit, each amount of a hit with its weight among them, and the mean of an attack.
#[track_caller]
fn assert_spread(report: &Report, hit: f64, weights: impl IntoIterator<Item = (i64, u32)>, mean: f64) {
    let weights: Vec<_> = weights.into_iter().collect();
    let total = f64::from(weights.iter().map(|(_, weight)| weight).sum::<u32>());
    assert_exact([report.odds.hit, report.odds.critical, report.odds.mean()], [hit, 0.0, mean]);
    assert_exact([report.chance_of(0)], [1.0 - hit]);
    for (amount, weight) in weights {
        assert_exact([report.chance_of(amount)], [hit * f64::from(weight) / total]);
    }
}

fn evenly(amounts: impl IntoIterator<Item = i64>) -> impl Iterator<Item = (i64, u32)> {
    amounts.into_iter().map(|amount| (amount, 1))
}

fn swung_with(ability: &str, dice: &str) -> Duel {
    let own = json!({ "stat": "swing" });
    let damage = json!({ "dice": { "stat": "die" }, "abilities": own, "type": "cut" });
    let weapon = two_d6().blade(json!({ "stats": { "swing": ability, "die": dice } }));
    weapon.attack(json!({ "toHit": { "abilities": own }, "damage": damage })).score("might", 2).score("wits", 1)
}

#[test]
fn two_d6_with_weapons() {
    let axe = swung_with("might", "1d6");
    assert_spread(&axe.clone().foe(json!({ "defense": 6 })).report(), 11.0 / 12.0, evenly(3..=8), 121.0 / 24.0);

    let axe = axe.foe(json!({ "defense": 7, "resist": ["cut"], "vulnerable": ["burn"] }));
    let spear = axe.clone().attack(json!({ "versatile": { "dice": "1d8" } }));
    assert_spread(&spear.report(), 5.0 / 6.0, [(1, 1), (2, 2), (3, 2), (4, 2), (5, 1)], 2.5);
    assert_spread(&spear.with_shield().report(), 5.0 / 6.0, [(1, 1), (2, 2), (3, 2), (4, 1)], 25.0 / 12.0);
    assert_spread(&axe.clone().attack(json!({ "floor": 9 })).report(), 5.0 / 6.0, evenly([4]), 10.0 / 3.0);
    let burning = axe.attack(json!({ "damage": { "dice": "1d6", "abilities": ["might"], "type": "burn" } }));
    assert_spread(&burning.report(), 5.0 / 6.0, evenly((6..=16).step_by(2)), 55.0 / 6.0);

    let bow = swung_with("wits", "1d8").attack(json!({ "modes": [{ "id": "volley", "toHit": -2, "targets": 2 }] }));
    assert_spread(&bow.foe(json!({ "defense": 5 })).way(Way::Mode(0)), 13.0 / 18.0, evenly(2..=9), 143.0 / 36.0);
}

#[test]
fn two_d6_with_two_strikes() {
    let axe = swung_with("might", "1d6").attack(json!({ "strikes": { "const": 2 } }));
    let report = axe.foe(json!({ "defense": 6, "health": 1 })).report();
    // Any hit ends this fight, so the turns tell the chance of at least one in a turn.
    assert_exact([report.damage_per_turn(), 1.0 / report.turns.unwrap().mean], [121.0 / 12.0, 143.0 / 144.0]);
}

#[test]
fn two_d6_with_a_bite_at_a_character_in_armor() {
    let bite =
        json!({ "toHit": 2, "damage": { "dice": "1d6", "type": "cut", "plus": [{ "flat": 1, "type": "rust" }] } });
    let coat = json!({ "slots": { "body": 1 }, "stats": { "armor": 1 } });
    let report = two_d6().action(bite).score("wits", 1).holding("coat", coat).riposte();
    assert_spread(&report, 13.0 / 18.0, evenly(2..=7), 13.0 / 4.0);
}

/// To hit, the Engine's average, the true mean of a hit and of an attack, and the chances of 0, 1 and 2.
#[track_caller]
fn assert_pooled(report: &Report, wanted: [f64; 7]) {
    let (odds, [none, one, two]) = (&report.odds, [0, 1, 2].map(|amount| report.chance_of(amount)));
    assert_near(
        [odds.hit, report.forecast.average, odds.mean_on_hit(), odds.mean(), none, one, two],
        wanted,
        0.000_051,
    );
    assert_near([report.forecast.hit, odds.critical], [odds.hit, 0.0], 0.0005);
}

fn against_armored(duel: Duel) -> Duel {
    duel.foe(json!({ "defense": 2, "soak": { "all": 1, "byKind": { "bruise": 3 } } }))
}

#[test]
fn a_pool_with_and_without_explosions() {
    let calm = pool().plain(4, "2d10").rule("resolution/explode", Value::Null);
    let report = calm.foe(json!({ "defense": 1, "soak": { "byKind": { "bruise": 1 } } })).report();
    assert_pooled(&report, [0.7152, 1.0, 1.4183, 1.0144, 0.4008, 0.2836, 0.2296]);
    assert_exact([report.odds.hit], [447.0 / 625.0]);
    let report = against_armored(pool().plain(4, "2d10")).report();
    assert_pooled(&report, [0.4451, 0.5, 0.9108, 0.4054, 0.7304, 0.1614, 0.0846]);
    assert!(!report.forecast_misleads(), "the menu rounds 0.5 to 1");
}

#[test]
fn a_pool_with_its_own_target_and_a_floor() {
    let spade = against_armored(pool()).score("might", 3).trained("climb").attack(json!({
        "toHit": { "abilities": ["might"], "skill": "climb", "target": 6 },
        "damage": { "dice": "1d10", "type": "blunt" }, "floor": 1,
    }));
    assert_pooled(&spade.report(), [0.5772, 0.0, 1.0494, 0.6057, 0.4228, 0.5533, 0.0199]);
    assert!(spade.report().forecast_misleads());
    let helped = spade.clone().blade(json!({ "worn": { "effects": ["own-attacks-advantage"] } }));
    assert_pooled(&helped.report(), [0.8212, 0.0, 1.0638, 0.8737, 0.1788, 0.7777, 0.0357]);

    let hit = |defense: i64| spade.clone().foe(json!({ "defense": defense })).report().odds.hit;
    assert_exact([hit(0)], [hit(1)]);
    let soaked = spade.foe(json!({ "soak": { "all": 40 } })).rule("combat/pool/soak/roll", json!(false));
    assert_exact([soaked.report().odds.mean_on_hit()], [1.0]);
}

#[test]
fn a_pool_against_a_resistance_with_an_exception() {
    let wight = pool().foe(json!({ "defense": 2, "resist": [{ "type": "cut", "except": ["cold_iron"] }] }));
    assert_pooled(&wight.clone().plain(2, "2d10").report(), [0.1927, 1.0, 0.2997, 0.0577, 0.9426, 0.0570, 0.0004]);
    let nail = wight.plain(3, "1d6").blade(json!({ "tags": ["cold_iron"] }));
    assert_pooled(&nail.report(), [0.3323, 0.5, 0.7043, 0.2341, 0.8037, 0.1627, 0.0298]);
}

#[test]
fn a_pool_against_a_character_who_soaks() {
    let grip = pool().score("might", 3).action(json!({ "toHit": 6, "damage": { "dice": "2d10", "type": "blunt" } }));
    assert_pooled(&grip.riposte(), [0.8054, 0.0, 0.7147, 0.5756, 0.6574, 0.1847, 0.1023]);
    let unrolled = grip.rule("combat/pool/soak/roll", json!(false));
    assert_pooled(&unrolled.riposte(), [0.8054, 0.0, 0.4240, 0.3414, 0.7504, 0.1768, 0.0570]);
}

#[test]
#[ignore = "needs ../shared/corpus"]
fn real_rulesets_give_the_same_odds() {
    let [gravewatch, ember_roads, fifth] = real_rulesets();
    let mean = |document: &Document, scores: &[(&str, f64)], weapon: &str, foe: &str| {
        let mut tester = TestCharacter::default();
        tester.sheet.abilities.extend(scores.iter().map(|(id, score)| ((*id).to_owned(), *score)));
        tester.sheet.training.extend(["dig", "wrestle"].map(|skill| (skill.to_owned(), "rating_1".to_owned())));
        let world = World::plain(Ruleset::new(document));
        let arena = Arena::new(&world, &tester).unwrap();
        let foe = arena.foes().into_iter().find(|known| known.entry.unwrap().get("id").str() == Some(foe)).unwrap();
        let weapon = arena.weapons().find(|known| known.id() == weapon).unwrap();
        arena.weapon_report(weapon, Way::Usual, &foe).unwrap().odds.mean()
    };
    let summed = [("hand-axe", "rust-jackal"), ("boar-spear", "glass-wader")];
    assert_exact(summed.map(|(weapon, foe)| mean(&ember_roads, &[("brawn", 2.0)], weapon, foe)), [121.0 / 24.0, 2.5]);
    let pooled = [("grave-spade", "hollow-warden"), ("watch-pistol", "grave-wight"), ("silver-nail", "grave-wight")];
    let pooled = pooled.map(|(weapon, foe)| mean(&gravewatch, &[("sinew", 3.0), ("nerve", 2.0)], weapon, foe));
    assert_near(pooled, [0.6057, 0.0577, 0.2341], 0.000_051);

    let world = World::plain(Ruleset::new(&fifth));
    let balance = Balance::of_weapons(&Arena::new(&world, TestCharacter::blank()).unwrap(), &Narrowing::default());
    assert!(balance.is_practice() && balance.passed_over.is_empty());
    assert_eq!(balance.ratings().len(), 52);
}
