use super::*;

fn block(patch: Value, layers: &[&str], rank: usize) -> Vec<String> {
    with_market(patch, layers, |market| market.block(Whereabouts::At(rank), 1).lines().map(str::to_owned).collect())
}

fn fence() -> Value {
    json!({ "items/market/sellers/0/honest": false, "items/market/sellers/0/stock": { "table": "crate" } })
}

#[test]
fn the_block_lists_each_present_sellers_wares_cheapest_first() {
    let cove = block(json!({}), &[], 0);
    assert_eq!(cove[0], "MARKET: Here, a cove. Prices at fair, the default level (low ×0.75, fair ×1).");
    assert_eq!(
        cove[1],
        "- grocer: Tack 1 pennies, Berth 1 cowries (a service), Rum 45 pennies (warn the buyer first: it burns)"
    );
    assert!(cove[2].starts_with("Never name a price"));
    assert_eq!(
        cove[3..],
        [
            "Selling: sellers here buy what they sell at ×0.5 of the fair price, up to 1 groat a day (1 groat left today)."
        ]
    );
    assert_eq!(block(json!({}), &[], 1)[2], "- cutler (to officers only): Dirk 5 groats");
    assert_eq!(block(json!({}), &[], 2)[2], "- cutler (to officers only): Dirk 5 groats, Sabre 3 nobles (2 left)");
    assert_eq!(block(json!({}), &["famine"], 0)[1], "- No seller keeps shop in a place this size.");
    assert_eq!(block(json!({}), &["famine", "peace"], 0)[1], "- grocer: nothing");
    assert_eq!(
        block(json!({ "items/market/sellers": [] }), &["famine"], 0)[1],
        "- Sold here: Chart 1 groat, Dirk 5 groats"
    );
}

#[test]
fn an_items_own_terms_beat_the_rules() {
    let patch = json!({ "catalogs/0/entries/0/item/sold": { "place": "cove", "limited": "1d2-9" } });
    assert!(block(patch, &[], 1)[2].ends_with("Sabre 3 nobles (0 left)"));
}

#[test]
fn wares_past_the_twelfth_are_counted() {
    let entry =
        |n| json!({ "id": format!("n{n}"), "item": { "category": "store", "cost": { "amount": n, "unit": "penny" } } });
    let line = &block(json!({ "catalogs/0/entries": Value::from_iter((1..=14).rev().map(entry)) }), &[], 0)[1];
    assert!(line.ends_with("n11 11 pennies, n12 12 pennies, and 2 more"), "{line}");
}

#[test]
fn spotting_lines_follow_tells_and_ways_to_reveal() {
    let starts = |patch| {
        let text = with_market(patch, &[], |market| market.block(Whereabouts::NoMarket, 0));
        Vec::from_iter(text.lines().map(|line| &line[..7])).join("|")
    };
    assert_eq!(starts(json!({})), "MARKET:");
    assert_eq!(starts(json!({ "catalogs/0/entries/7/item/tells": [{ "dc": 1 }] })), "MARKET:|Looking|A buy a");
    assert_eq!(starts(json!({ "items/revealsFakes": [{ "id": "lens" }] })), "MARKET:|Looking|A way o");
}

#[test]
fn a_dishonest_seller_passes_a_fake_off_in_place_of_the_real_thing() {
    let mut patch = fence();
    patch["items/lootTables/1/rolls"] = json!(20);
    let lines = block(patch, &[], 0);
    let (wares, stock) = lines[1].split_once("; in stock today: Chart ×").unwrap();
    assert!(wares.starts_with("- grocer (dishonest): ") && wares.ends_with("Rum 45 pennies"));
    assert_eq!(
        stock.split_once(' ').unwrap().1,
        "1 groat (FAKE: really Forgery; this seller passes it off as the real thing)"
    );
    assert!(lines[4].starts_with("A dishonest seller buys"));
}

#[test]
fn stock_chances_agree_with_many_days() {
    let check = |patch: Value, wanted: &[(&str, f64)]| {
        with_market(patch, &[], |market| {
            let (seller, chances) = (&market.sellers[0], market.stock_chances(&market.sellers[0]));
            let stocked = Vec::from_iter((0..2000).flat_map(|day| market.stock(seller, 0, day)));
            assert_eq!(chances.len(), wanted.len());
            for ((entry, chance), (id, wanted)) in chances.iter().zip(wanted) {
                assert_eq!(entry.good.item.id(), *id);
                assert_close(*chance, *wanted);
                let days = stocked.iter().filter(|(entry, _)| entry.good.item.id() == *id).count();
                assert!((days as f64 / 2000.0 - chance).abs() < 0.04, "{id} on {days} days");
            }
        });
    };
    check(fence(), &[("chart", 5.0 / 16.0), ("forgery", 7.0 / 16.0)]);
    check(json!({ "items/market/sellers/0/stock": { "table": "crate" } }), &[("chart", 7.0 / 16.0)]);
    let mut unlike = fence();
    unlike["catalogs/0/entries/7/item/binds"] = json!({});
    check(unlike, &[("chart", 7.0 / 16.0)]);
}

#[test]
fn sellers_buy_back_what_they_deal_in() {
    with_market(json!({}), &[], |market| {
        let offer = |id| market.offer(&market.sellers[0], good(market.world, id));
        let owed = ["tack", "rum", "idol", "berth", "dirk"].map(|id| offer(id).map(|price| price.owed));
        assert_eq!(owed, [Some(1), Some(23), Some(60), None, None]);
        assert_eq!([0, 1].map(|rank| market.exceeds_purse(rank, offer("rum").unwrap())), [true, false]);
    });
}

#[test]
fn places_and_levels_are_named_loosely() {
    with_market(json!({}), &[], |market| {
        assert_eq!(["quay", " Fishing  QUAY", "dock"].map(|name| market.place_named(name)), [Some(1), Some(1), None]);
        assert_eq!(market.level_named("LOW").unwrap().times, 0.75);
    });
}

#[test]
fn instructions_hold_the_authors_data_as_the_layers_leave_it() {
    let lines = with_world(json!({}), &["famine"], |world| world.instructions());
    assert!(lines[0].contains(r#""5 pennies""#) && lines[0].contains(r#""12 groats""#));
    assert!(lines[0].contains("(Coin: nobles, groats, half-groats, pennies; Shells: cowries)"));
    assert!(lines[1].contains(r#"size="port"] - … one of: cove, fishing quay, port (smallest first)"#));
    assert!(lines[2].ends_with("Levels: low ×0.75, fair ×1 (the default); …"));
    assert!(lines[3].ends_with("Tables: wreck (Bare wreck), crate (Crate). …"));
    assert!(
        with_world(json!({}), &["poor"], |world| world.instructions())[0]
            .contains("(Coin: groats, half-groats, pennies)")
    );
}
