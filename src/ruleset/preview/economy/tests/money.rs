use proptest::prelude::*;

use super::*;
use crate::{ruleset::model::money::worth_of, testing::seeded};

fn amounts<'a>(world: &World<'a>, list: &[(u128, &str)]) -> Vec<Amount<'a>> {
    list.iter().map(|(count, coin)| world.money.coin(coin).unwrap().times(*count)).collect()
}

fn said(layers: &[&str], cost: (u128, &str), times: f64, count: u128) -> String {
    with_world(json!({}), layers, |world| world.say(Price::of(amounts(world, &[cost])[0], times).for_count(count)))
}

#[test]
fn prices_round_as_floats_before_the_count() {
    assert_eq!(said(&[], (45, "penny"), 0.7, 1), "31 pennies");
    assert_eq!(said(&[], (3, "penny"), 0.5, 10), "20 pennies");
    assert_eq!(said(&[], (1, "penny"), 0.01, 1), "1 pennies");
    assert_eq!(said(&[], (0, "groat"), 2.0, 1), "0 groats");
    assert_eq!(said(&[], (1_000_000_000, "noble"), 100.0, 1_000_000_000), "100000000000000000000 nobles");
}

#[test]
fn prices_are_said_in_their_own_coin_then_in_priced_ones() {
    assert_eq!(said(&[], (1, "groat"), 1.0, 1), "1 groat");
    assert_eq!(said(&[], (5, "groat"), 1.0, 2), "10 groats");
    assert_eq!(said(&[], (5, "groat"), 1.5, 1), "7 groats and 6 pennies");
    assert_eq!(said(&[], (3, "noble"), 0.75, 1), "2 nobles and 1 groat and 3 pennies");
    assert_eq!(said(&[], (1, "noble"), 0.6, 1), "3 groats");
    assert_eq!(said(&[], (1, "groat"), 0.5, 1), "6 pennies");
    assert_eq!(said(&["poor"], (3, "noble"), 1.0, 1), "15 groats");
}

#[test]
fn unpriced_coins_are_used_when_priced_ones_leave_a_remainder() {
    let patch = json!({ "catalogs/0/entries/3/item/cost": null, "catalogs/0/entries/4/item/cost": null });
    with_world(patch, &[], |world| {
        let groat = world.money.coin("groat").unwrap();
        assert_eq!(world.say(Price { coin: groat, owed: 19 }), "1 groat and 1 half-groats and 1 pennies");
        assert_eq!(world.say(Price { coin: groat, owed: 6 }), "1 half-groats");
    });
}

#[test]
fn layers_restate_or_remove_a_cost() {
    with_world(json!({}), &["poor"], |world| {
        assert_eq!(world.shown_cost(good(world, "sabre").item).unwrap().to_string(), "15 groats");
        assert_eq!(world.shown_cost(good(world, "berth").item), None);
        let purse = amounts(world, &[(1, "noble"), (2, "groat"), (9, "cowrie")]);
        assert_eq!(world.money.purse_text(&purse).unwrap(), "Coin worth 24 pennies");
        assert_eq!(world.money.purse_text(&[]).unwrap(), "no coins");
    });
}

#[test]
fn a_coin_is_named_by_id_or_label_in_either_number() {
    with_world(json!({}), &["poor"], |world| {
        let named =
            ["PENNIES", "groats", "half-groat", "noble", "pen"].map(|name| world.money.named(name).map(|coin| coin.id));
        assert_eq!(named, [Some("penny"), Some("groat"), Some("half"), None, None]);
    });
}

#[test]
fn paying_breaks_the_smallest_coin_left_and_nets_nothing() {
    with_world(json!({}), &[], |world| {
        let note = |price, purse: &[(u128, &str)]| {
            world.pay(amounts(world, &[price])[0], &amounts(world, purse)).map(|paid| paid.note().unwrap_or_default())
        };
        let purse = [(3, "penny"), (1, "groat"), (1, "noble"), (99, "cowrie")];
        assert_eq!(note((5, "penny"), &purse).unwrap(), "Paid with groats ×1 and pennies ×3; pennies ×10 back.");
        assert_eq!(note((75, "penny"), &purse).unwrap(), "Paid with nobles ×1, groats ×1 and pennies ×3.");
        assert_eq!(note((0, "penny"), &purse).unwrap(), "");
        assert_eq!(note((2, "noble"), &purse), Err(45));
    });
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn paying_conserves_worth(
        values in prop::array::uniform3(2..90u32), held in prop::array::uniform4(0..6u128), owed in 0..400u128,
    ) {
        let patch = values.iter().enumerate().map(|(at, value)| (format!("items/currencies/0/units/{at}/value"), *value));
        with_world(Value::from_iter(patch), &[], |world| {
            let purse: Vec<Amount<'_>> = world.money.coins.iter().zip(held).map(|(coin, count)| coin.times(count)).collect();
            match world.pay(purse[3].coin.times(owed), &purse) {
                Err(short) => assert_eq!(worth_of(&purse) + short, owed),
                Ok(Payment { paid, change }) => {
                    assert_eq!(worth_of(&paid), owed + worth_of(&change));
                    assert!(paid.iter().all(|paid| purse.iter().any(|held| held.coin == paid.coin && held.count >= paid.count)));
                    assert!(change.is_empty() || paid.iter().any(|paid| paid.coin.value > worth_of(&change)));
                }
            }
        });
    }
}
