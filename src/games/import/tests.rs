use proptest::prelude::*;
use serde_json::json;

use super::{Import, Selection, plan, table};
use crate::{
    document::Document,
    games::{
        Setup,
        drops::{Draw, DropList, Good, Line, Offer},
        preview::{Answers, Preview},
        testing::*,
    },
    ruleset::{MARINARA, fixture::STARTERS},
    shape::{Editor, Format, Schema},
    testing::seeded,
};

fn alone(pairs: &[(&str, f64)]) -> DropList {
    let lines = pairs.iter().map(|(id, chance)| Line { good: Good::new(*id, *id), chance: *chance, count: (1.0, 1.0) });
    DropList { label: "Foe".to_owned(), draw: Draw::EachAlone, lines: lines.collect() }
}

/// Imports up to 24 lists into a starter, and expects no error in the result.
#[track_caller]
fn import(offer: &Offer) -> (Import, Document) {
    let mut ruleset = STARTERS[0].document("Test");
    let selection =
        Selection { label: "Borrowed".to_owned(), lists: (0..offer.lists.len().min(20)).collect(), all_items: true };
    let import = plan(&ruleset, offer, &selection).unwrap();
    MARINARA.apply(&mut ruleset, &import.changes).unwrap();
    assert_eq!(MARINARA.checker().check(&ruleset).tally().errors, 0);
    (import, ruleset)
}

fn offer_of(editor: &Editor) -> Offer {
    game(editor).offer(editor.document(), &Setup::default(), &mut Preview::new(&Answers::new()))
}

#[test]
fn separate_rolls_become_weighted_picks_with_the_same_means() {
    let weights = |list: &DropList| {
        (table::picks(list).rolls, table::picks(list).lines.iter().map(|(_, weight)| *weight).collect::<Vec<_>>())
    };
    let slime = alone(&[
        ("a", 0.75),
        ("a", 0.05),
        ("b", 0.1),
        ("c", 0.015),
        ("d", 0.15),
        ("e", 0.005),
        ("f", 0.001),
        ("g", 0.0),
    ]);
    assert_eq!(weights(&slime), (2, vec![807, 54, 108, 16, 161, 5, 1, 1000]));
    assert_eq!(
        weights(&alone(&[("a", 0.15), ("b", 0.4), ("c", 0.005), ("d", 0.001)])),
        (1, vec![338, 901, 11, 2, 1000])
    );
    assert_eq!(weights(&alone(&[("a", 0.2), ("b", 0.2)])), (1, vec![333, 333, 1000]));
    let (import, _) = import(&Offer { lists: vec![slime, alone(&[("a", 0.5), ("rare", 0.0001)])], ..Offer::default() });
    let first = &import.tables[0].drops[0];
    [(first.chance[0], 0.7625), (first.chance[1], 0.6401), (first.mean[1], 0.80019)]
        .into_iter()
        .for_each(|(found, expected)| check_near(found, expected, 1e-4));
    assert_eq!(import.left_behind, ["Foe: the mean of rare moves by more than 10%"]);
}

#[test]
fn items_bring_their_price_slot_and_counts() {
    let entities =
        r#"{"Axe": {"Tooltip": {"text": "[Old] axe"}, "Item": {"slot": "belt"}, "Cost": {"raw": 40}, "Mods": []}}"#;
    let lists =
        r#"{"Loot1": [{"obj": "Axe", "min": 2, "max": 4, "chance": 30}, {"obj": "Gold", "min": 5, "chance": 10}]}"#;
    let (import, ruleset) = import(&offer_of(&open(&[("game.json", entities), ("list.json", lists)], "")));
    let root = ruleset.main().root();
    let entry = root.get("catalogs").by_id("borrowed").get("entries").nth(0);
    let coin = entry.at("item/cost/unit").str().unwrap();
    assert_eq!(
        (entry.get("label").str(), entry.at("item/slots/belt").int(), entry.at("item/cost/amount").int()),
        (Some("(Old) axe"), Some(1), Some(40))
    );
    let lines = json!([{"item": "borrowed/old-axe", "weight": 30, "count": "1d3+1"}, {"coins": coin, "weight": 10, "count": 5}]);
    assert_eq!(root.at("items/lootTables").by_id("loot1").get("entries").to_value(), lines);
    assert!(import.left_behind.contains(&"Modifiers: Axe".to_owned()));
}

#[test]
fn a_boss_gives_a_table_for_each_difficulty_and_an_affix_gives_a_stat() {
    let boss =
        "name: $level &cOgre\nuniqueLootList:\n- {filename: club, difficultyID: 1}\n- currencyAmount=50:chance=0.5";
    let (from_boss, _) = import(&offer_of(&open(&[("a.yml", boss)], "a.yml")));
    let tables: Vec<_> = from_boss.tables.iter().map(|table| (table.label.as_str(), table.drops.len())).collect();
    assert_eq!(tables, [("Ogre (Normal)", 1), ("Ogre (Hard)", 2), ("Ogre (Mythic)", 1)]);
    let (_, ruleset) =
        import(&offer_of(&open(&[("config.yml", "affix-pool: {edge: {name: 锋利, values: {1: [1, 2]}}}")], "")));
    assert_eq!(
        ruleset
            .main()
            .root()
            .get("catalogs")
            .by_id("borrowed")
            .get("entries")
            .by_id("edge")
            .at("item/stats/edge_1")
            .num(),
        Some(1.5)
    );
}

#[test]
fn more_tables_than_fit_are_refused() {
    let offer = Offer { lists: vec![alone(&[("a", 0.5)]); 25], ..Offer::default() };
    let selection = Selection { label: "Borrowed".to_owned(), lists: (0..25).collect(), all_items: false };
    assert!(plan(&STARTERS[0].document("Test"), &offer, &selection).unwrap_err().0.contains("has room for"));
}

#[test]
#[ignore = "needs the real files in ../shared/corpus"]
fn every_game_of_the_corpus_imports_and_passes() {
    for path in
        ["stardew/Monsters.id.yaml", "stardew/sample-content.json", "elitemobs/the-climb", "equipmod", "next-run"]
    {
        assert!(!import(&offer_of(&corpus(path).editor)).0.tables.is_empty(), "{path}");
    }
}

fn any_line() -> impl Strategy<Value = Line> {
    let count = || prop::sample::select(&[-3.0, 0.0, 1.0, 2.5, 7.0, 1e5, 1e300][..]);
    let good = ("[a-c剑\\[{\n ]{0,3}", any::<bool>(), prop::option::of(count())).prop_map(|(id, is_coin, cost)| Good {
        is_coin,
        cost,
        ..Good::new(&id, &id)
    });
    (good, prop_oneof![0.0..1.5, count()], count(), count()).prop_map(|(good, chance, low, high)| Line {
        good,
        chance,
        count: (low, high),
    })
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn whatever_a_list_holds_the_result_passes(lines in prop::collection::vec(any_line(), 8..120), one_pick: bool) {
        let list = DropList { label: "[x]".to_owned(), draw: if one_pick { Draw::OnePick } else { Draw::EachAlone }, lines };
        prop_assume!(super::has_drops(&list));
        import(&Offer { lists: vec![list], ..Offer::default() });
    }
}
