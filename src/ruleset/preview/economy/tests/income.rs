use super::*;

/// The mean number of each thing that a roll of `wreck` drops, at what a seller pays, in pennies.
const COINS: f64 = 0.875 * 12.0;
const TACKS: f64 = 1.25;
const RUM: f64 = 0.375 * 23.0;
const BLADES: f64 = (90.0 + 30.0) / 24.0;

fn encounter(stored: Value) -> Encounter {
    serde_json::from_value(stored).unwrap()
}

fn wreckers(count: u32) -> Encounter {
    encounter(json!({ "members": [{ "source": { "creature": "foes/wrecker" }, "count": count }] }))
}

fn unbought(world: &World<'_>, income: &Income) -> String {
    Vec::from_iter(income.unbought.iter().map(|loot| world.loot_label(*loot))).join(", ")
}

#[test]
fn goods_count_at_what_a_seller_pays_and_as_nothing_when_no_one_buys() {
    with_world(json!({}), &[], |world| {
        let income = world.table_income(&Table::read(world, world.table("wreck").unwrap()).odds());
        assert_close(income.coins[0], COINS);
        assert_close(income.goods[0], TACKS + RUM + BLADES);
        assert_eq!(unbought(world, &income), "Chart, Hook");
    });
    for patch in [json!({ "items/market/buyBack": null }), json!({ "items/market": null })] {
        with_world(patch, &[], |world| assert_close(wreckers(1).income(world).total()[0], COINS));
    }
}

#[test]
fn a_place_buys_only_what_its_sellers_deal_in_and_its_purse_covers() {
    with_world(json!({}), &[], |world| {
        let at = |place: &str| Encounter { sold_at: Some(place.to_owned()), ..wreckers(1) }.income(world);
        assert_close(at("cove").goods[0], TACKS);
        assert_eq!(unbought(world, &at("cove")), "Sabre, Dirk, Hook, Rum, Chart");
        assert_close(at("quay").goods[0], TACKS + RUM + BLADES);
    });
}

#[test]
fn an_encounter_adds_up_its_creatures_and_tables() {
    with_world(json!({}), &[], |world| {
        let mut fight = wreckers(2);
        fight.add(LootSource::Creature("foes/wrecker".to_owned()));
        fight.add(LootSource::Table("crate".to_owned()));
        fight.add(LootSource::Creature("foes/gone".to_owned()));
        let income = fight.income(world);
        assert_close(income.coins[0], 3.0 * COINS + 0.5 * 60.0);
        // The cursed idol sells like any other store, as long as it is not bound.
        assert_close(income.goods[0], 3.0 * (TACKS + RUM + BLADES) + 0.5 * 60.0);
        assert_eq!(fight.members[2].source.label(world), "foes/gone (not in this game)");
    });
}

#[test]
fn an_inventory_counts_only_when_it_is_taken() {
    with_world(json!({}), &[], |world| {
        let income = Encounter { takes_inventory: true, ..wreckers(1) }.income(world);
        assert_close(income.total()[0], 3.0 * (COINS + TACKS + RUM + BLADES) + 0.5 * 23.0);
    });
}

#[test]
fn layers_change_what_drops_and_who_buys() {
    with_world(json!({}), &["peace"], |world| assert_close(wreckers(1).income(world).goods[0], TACKS + RUM));
    with_world(json!({}), &["famine"], |world| assert_eq!(wreckers(1).income(world).total(), [0.0, 0.0]));
}

#[test]
fn fights_are_counted_against_the_asking_price_in_its_own_coins() {
    with_world(json!({ "items/market/prices/1/times": 2 }), &[], |world| {
        let income = wreckers(1).income(world);
        assert_close(income.total()[0], COINS + TACKS + 0.375 * 45.0 + 10.0);
        let prices = world.asking_prices().into_iter();
        let fights = Vec::from_iter(prices.map(|(good, price)| (good.item.id(), income.times_to_pay(price))));
        let expected = [("sabre", Some(10)), ("dirk", Some(4)), ("rum", Some(3)), ("tack", Some(1)), ("berth", None)];
        assert_eq!(fights, expected);
    });
}

#[test]
fn a_price_that_the_income_divides_takes_no_extra_fight() {
    with_world(json!({}), &[], |world| {
        let income = Income { coins: vec![0.7 + 0.1, 0.0], goods: vec![0.0; 2], unbought: Vec::new() };
        let price = |owed| Price { coin: world.money.coin("penny").unwrap(), owed };
        assert_eq!([0, 8, 9].map(|owed| income.times_to_pay(price(owed))), [Some(0), Some(10), Some(12)]);
    });
}

#[test]
fn the_suggested_encounter_is_a_creature_with_loot_or_else_a_table() {
    with_world(json!({}), &[], |world| assert_eq!(Encounter::suggested(world), wreckers(1)));
    let patch = json!({ "catalogs/1": null, "items/market/sellers/0/stock": { "table": "wreck" } });
    let source = with_world(patch, &[], |world| Encounter::suggested(world).members[0].source.clone());
    assert_eq!(source, LootSource::Table("crate".to_owned()));
}
