use proptest::prelude::*;

use super::*;
use crate::{odds::Roller, testing::seeded};

type Drops = [(Loot, u64)];

fn wreck<'a>(world: &World<'a>) -> Table<'a> {
    Table::read(world, world.table("wreck").unwrap())
}

#[test]
fn odds_match_those_worked_out_by_hand() {
    with_world(json!({}), &[], |world| {
        let blade = (107.0 / 2592.0, 1.0 / 24.0);
        let wanted = [
            ("goods/tack", (4.0 / 9.0, 1.25)),
            ("goods/rum", (11.0 / 32.0, 0.375)),
            ("goods/chart", (17.0 / 72.0, 0.25)),
            ("goods/sabre", blade),
            ("goods/dirk", blade),
            ("goods/hook", blade),
            ("groat", (17.0 / 72.0, 0.875)),
        ];
        let odds = wreck(world).odds();
        assert_eq!(Vec::from_iter(odds.drops.iter().map(|drop| world.loot_id(drop.loot))), wanted.map(|(id, _)| id));
        for (drop, (_, (chance, mean))) in odds.drops.iter().zip(wanted) {
            assert_close(drop.chance, chance);
            assert_close(drop.mean, mean);
            assert_eq!(wreck(world).odds_of(drop.loot), Some(*drop));
        }
        assert_eq!(odds.nothing, 0.0);
        assert_close(world.mean_worth(&odds)[0], 1.25 + 0.375 * 45.0 + 0.25 * 12.0 + 240.0 / 24.0 + 0.875 * 12.0);
        assert_eq!(world.say_worths(world.mean_worth(&odds)), "3.47 groats");
    });
}

#[test]
fn a_line_that_gives_nothing_keeps_its_weight() {
    let lines = json!([{ "item": "goods/sabre" }, { "coins": "noble" }, { "filter": { "tag": "none" } }, { "item": "goods/rum" }]);
    with_world(
        json!({ "items/lootTables/0/rolls": 2, "items/lootTables/0/entries": lines }),
        &["poor", "peace"],
        |world| {
            let odds = wreck(world).odds();
            assert_eq!(odds.drops.len(), 1);
            assert_close(odds.nothing, 9.0 / 16.0);
        },
    );
}

#[test]
fn given_faces_replay_in_the_engines_order() {
    with_world(json!({}), &[], |world| {
        let dropped = |faces: &[u64]| {
            let mut roller = Roller::replaying(faces);
            let drops = wreck(world).roll(&mut roller).drops;
            assert_eq!(roller.thrown(), faces.len() as u64);
            Vec::from_iter(drops.iter().map(|(loot, count)| format!("{} ×{count}", world.loot_label(*loot)))).join(", ")
        };
        assert_eq!(dropped(&[1, 3, 3]), "Tack ×3");
        assert_eq!(dropped(&[2, 6, 7]), "Rum ×2");
        assert_eq!(dropped(&[1, 10, 2]), "Dirk ×1");
        assert_eq!(dropped(&[2, 11, 4, 8]), "groats ×4, Chart ×1");
    });
}

#[test]
fn the_largest_dice_take_bounded_work_and_say_what_is_estimated() {
    with_world(
        json!({ "items/lootTables/0/rolls": "999d9999", "items/lootTables/0/entries/0/count": "999d9999" }),
        &[],
        |world| {
            let mut roller = Roller::seeded(1);
            let roll = wreck(world).roll(&mut roller);
            assert!(!roll.is_whole && roller.thrown() < 102_000);
            assert_eq!(roll.drops.iter().map(|(_, count)| *count).max(), Some(999_999));
            assert!(wreck(world).odds().is_exact);
        },
    );
    with_world(json!({ "items/lootTables/0/rolls": "999d9999-9999" }), &[], |world| {
        assert!(!wreck(world).odds().is_exact)
    });
}

fn any_amount() -> impl Strategy<Value = Value> {
    let dice = (1..3, 2..5, -4..2).prop_map(|(count, sides, modifier)| json!(format!("{count}d{sides}{modifier:+}")));
    prop_oneof![(1..4).prop_map(Value::from), dice]
}

fn any_line() -> impl Strategy<Value = Value> {
    let gives = prop::sample::select(vec![
        json!({ "item": "goods/dirk" }),
        json!({ "item": "goods/sabre" }),
        json!({ "filter": { "category": "blade" } }),
        json!({ "filter": { "rarity": "fine" } }),
        json!({ "coins": "groat" }),
    ]);
    (gives, 1..6, any_amount()).prop_map(|(mut line, weight, count)| {
        (line["weight"], line["count"]) = (json!(weight), count);
        line
    })
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn exact_odds_agree_with_many_rolls(rolls in any_amount(), lines in prop::collection::vec(any_line(), 1..5), seed: u64) {
        with_world(json!({ "items/lootTables/0/rolls": rolls, "items/lootTables/0/entries": lines }), &["peace"], |world| {
            let (table, mut roller) = (wreck(world), Roller::seeded(seed));
            let (odds, samples) = (table.odds(), Vec::from_iter((0..3000).map(|_| table.roll(&mut roller).drops)));
            let agrees = |exact: f64, value: &dyn Fn(&Drops) -> f64| {
                let mean = samples.iter().map(|drops| value(drops)).sum::<f64>() / 3000.0;
                let variance = samples.iter().map(|drops| (value(drops) - mean).powi(2)).sum::<f64>() / 3000.0;
                assert!((mean - exact).abs() < 4.5 * (variance / 3000.0).sqrt() + 0.002, "rolled {mean}, not {exact}");
            };
            agrees(odds.nothing, &|drops| drops.is_empty().into());
            for drop in &odds.drops {
                let count = |drops: &Drops| drops.iter().find(|(loot, _)| *loot == drop.loot).map_or(0, |(_, count)| *count);
                agrees(drop.chance, &|drops| (count(drops) > 0).into());
                agrees(drop.mean, &|drops| count(drops) as f64);
            }
            assert!(samples.iter().flatten().all(|(loot, _)| odds.drops.iter().any(|drop| drop.loot == *loot)));
        });
    }
}
