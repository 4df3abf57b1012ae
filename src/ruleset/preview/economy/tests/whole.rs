use proptest::prelude::*;

use super::*;
use crate::{
    odds::{Roller, percent},
    ruleset::fixture::real_rulesets,
    testing::{any_json, seeded},
};

fn found(id: &str, layers: &[&str]) -> Vec<String> {
    with_world(json!({}), layers, |world| {
        let line = |source: Source| {
            format!("{}: {} {}", source.label, source.detail, source.chance.map(percent).unwrap_or_default())
        };
        world.sources(good(world, id)).into_iter().map(|source| line(source).trim().to_owned()).collect()
    })
}

#[test]
fn every_kind_of_source_is_listed_with_its_odds() {
    let sabre = [
        "cutler: a port, 2 a day, to officers only",
        "Wreck: 0.042 a roll on average 4.1%",
        "Wrecker: drops it 4.1%",
        "Wrecker: carries it 8.1%",
        "Deck hand: if picked, with A blade",
    ];
    assert_eq!(found("sabre", &[]), sabre);
    assert_eq!(found("sabre", &["peace"]), [""; 0]);
    assert_eq!(found("rum", &["famine"]), ["Wrecker: carries it 50%"]);
    assert_eq!(found("berth", &[]), ["grocer: any place"]);
    assert_eq!(found("djinn", &[]), ["Lamp: turns into it"]);
}

#[test]
fn each_reason_for_not_selling_points_at_its_cause() {
    let why = |id, layers: &[&str]| {
        with_market(json!({}), layers, |market| {
            let reasons = market.why_not_sold(good(market.world, id), 0).into_iter();
            Vec::from_iter(reasons.map(|reason| format!("{} {}", reason.words, reason.address.pointer))).join("; ")
        })
    };
    assert_eq!(why("rum", &[]), "");
    assert_eq!(
        why("sabre", &[]),
        "A rule sells Fine items only in a port /items/market/sold/1/place; \
         The cutler keeps shop only in a fishing quay or larger /items/market/sellers/1/place"
    );
    assert_eq!(why("sabre", &["peace"]), "The layer Peace hides it /layers/1/catalogs");
    assert_eq!(
        why("dirk", &["peace"]),
        "The layer Peace removes the cutler, who sells it /layers/1/items/market/removeSellers"
    );
    assert_eq!(why("rum", &["famine"]), "The layer Famine never sells Store /layers/2/items/market/unsold/0");
    assert_eq!(why("berth", &["poor"]), "The layer Poor removes the coins it is priced in /layers/0/currencies");
    assert_eq!(why("hook", &[]), "It has no cost /catalogs/0/entries/2/item");
    assert!(why("chart", &[]).starts_with("No seller deals") && why("idol", &[]).starts_with("It is cursed"));
}

#[test]
fn each_reason_names_the_places_where_it_holds() {
    let places = |id| {
        with_market(json!({}), &[], |market| {
            Vec::from_iter(market.where_not_sold(good(market.world, id)).into_iter().map(|(places, _)| places))
        })
    };
    assert_eq!(places("sabre"), ["a fishing quay or smaller", "a cove"]);
    assert_eq!(places("hook"), ["any place"]);
}

#[test]
fn a_layers_changes_are_counted_against_the_plain_game() {
    let changes = |id: &str| {
        with_world(json!({}), &[], |plain| {
            let changes = World::new(plain.ruleset, &[id]).changes(plain, plain.ruleset.at("layers").by_id(id));
            Vec::from_iter(changes.iter().map(|change| format!("{} ({})", change.what.words, change.effect)))
        })
    };
    let peace = [
        "Hides some of goods (1 of 11 entries)",
        "Removes the cutler ()",
        "Leaves fewer wares (Fishing quay: 3, not 4\nPort: 3, not 5)",
        "Affects Wreck (Worth 2.95 groats, not 3.47 groats)",
    ];
    assert_eq!(changes("peace"), peace);
    let poor = changes("poor");
    assert_eq!(
        poor[..2],
        ["Removes Shells (1 item left with no price)", "Removes nobles (2 items priced in other coins)"]
    );
    assert_eq!(poor[3..], ["Affects Crate (Worth 1.1 nobles, not 1.6 nobles)"]);
    let famine = changes("famine");
    assert_eq!(famine[1], "Never sells Store (4 items)");
    assert_eq!(famine[3..], ["Replaces Wreck (Worth nothing, not 3.47 groats)"]);
}

#[test]
fn what_only_an_unobtainable_item_makes_is_unobtainable() {
    let lost = |patch, layers: &[&str]| {
        with_world(patch, layers, |world| {
            Vec::from_iter(world.unobtainable().iter().map(|good| good.item.id())).join(" ")
        })
    };
    assert_eq!(lost(json!({}), &[]), "lamp djinn");
    assert_eq!(lost(json!({}), &["famine"]), "tack berth lamp djinn");
    assert_eq!(lost(json!({ "items/lootTables/1/entries/0/item": "goods/lamp" }), &[]), "");
    assert_eq!(lost(json!({ "items/lootTables/1/rolls": 0 }), &[]), "forgery idol lamp djinn");
    with_world(json!({}), &[], |world| {
        assert_eq!(["lamp", "djinn"].map(|id| world.is_gm_to_give(good(world, id))), [true, false])
    });
}

#[test]
fn a_level_below_the_buy_back_price_is_a_loop() {
    with_market(json!({ "items/market/buyBack": 0.75 }), &[], |market| assert!(market.price_loops().is_empty()));
    with_market(json!({ "items/market/buyBack": 0.9 }), &[], |market| {
        let [found] = &market.price_loops()[..] else { panic!("not one loop") };
        assert_eq!((found.level.label, found.items, found.best.item.id()), ("low", 3, "sabre"));
        assert_eq!((found.bought.owed, found.sold.owed), (135, 162));
    });
}

/// Works out every preview, and holds those that answer one question in two ways against each other.
fn preview_everything(world: &World<'_>) {
    for table in world.tables().map(|table| Table::read(world, table)) {
        let odds = table.odds();
        assert!(
            odds.drops.iter().all(|drop| drop.chance <= 1.0 - odds.nothing + 1e-9 && drop.chance <= drop.mean + 1e-9)
        );
        assert!(!world.say_worths(world.mean_worth(&odds)).contains("NaN"));
        assert!(table.roll(&mut Roller::seeded(1)).drops.iter().all(|(loot, _)| table.odds_of(*loot).is_some()));
    }
    let lost = world.unobtainable();
    assert!(lost.iter().take(12).flat_map(|good| world.sources(good)).all(|source| source.kind == SourceKind::Item));
    assert!(world.instructions().iter().all(|line| line.starts_with("- [")));
    let Some(market) = Market::of(world) else { return };
    assert!(market.price_loops().iter().all(|found| found.sold.owed > found.bought.owed));
    for rank in 0..market.places.len() {
        assert!(market.block(Whereabouts::At(rank), 1).starts_with("MARKET: Here, a "));
        for good in world.goods() {
            let is_sold = market.sold_from(good).is_some_and(|from| from <= rank);
            assert_eq!(market.why_not_sold(good, rank).is_empty(), is_sold, "{:?}", good.item.reference());
        }
    }
}

fn pointers(node: Node<'_>, found: &mut Vec<String>) {
    for child in node.items().chain(node.members().map(|(_, child)| child)) {
        found.push(child.address().pointer.to_string());
        pointers(child, found);
    }
}

fn any_pointer() -> impl Strategy<Value = String> {
    let mut all = Vec::new();
    pointers(harbour(&json!({})).main().root(), &mut all);
    prop::sample::select(all)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn previews_hold_together_whatever_value_is_wrong(
        pointer in any_pointer(),
        value in prop_oneof![any_json(), Just(json!(0)), Just(json!(9e15)), Just(json!(1e300))],
        layers in prop::sample::subsequence(vec!["poor", "peace", "famine"], 0..3),
    ) {
        with_world(json!({ "items/market/sellers/0/stock": { "table": "crate" }, pointer: value }), &layers, preview_everything);
    }
}

#[test]
#[ignore = "needs the real rulesets in ../shared/corpus"]
fn the_largest_real_ruleset_previews_with_and_without_its_layer() {
    let [.., document] = real_rulesets();
    let [usual, low] = [&[][..], &["low_magic"]].map(|layers| {
        let world = World::new(Ruleset::new(&document), layers);
        preview_everything(&world);
        let market = Market::of(&world).unwrap();
        assert_eq!((world.tables().count(), market.places.len()), (7, 4));
        assert!(world.tables().all(|table| !Table::read(&world, table).odds().drops.is_empty()));
        market.block(Whereabouts::At(3), 1)
    });
    assert!(usual.contains("- magic dealer: ") && !low.contains("- magic dealer"));
}
