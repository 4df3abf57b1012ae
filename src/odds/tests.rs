use proptest::prelude::*;

use super::*;
use crate::testing::seeded;

fn dice(text: &str) -> Dice {
    Dice::parse(text).unwrap()
}

#[test]
fn strict_notation_is_narrow() {
    for text in ["2d6", "1d8+3", "999d9999-9999", "1d2"] {
        assert_eq!(dice(text).to_string(), text);
    }
    assert_eq!(dice("1d4-0"), dice("1d4+0000"));
    let refused = "d6 1d1 0d6 01d6 1d06 2D6 1d6x10 3 1d6+ 1d6+-1 +1d6 1d+6 1000d6 1d10000 1d6+10000 １d6 1d6+1+1 1d";
    for text in refused.split(' ').chain(["", "2d6 + 1", " 2d6"]) {
        assert_eq!(Dice::parse(text), None, "{text}");
    }
}

#[test]
fn loose_notation_takes_a_bare_die_and_either_case() {
    assert_eq!(Dice::parse_loose("D6+1"), Some(dice("1d6+1")));
    assert_eq!(Dice::parse_loose("1d0"), None);
    assert_eq!(Dice::parse_loose("99999999999d6"), None);
}

#[test]
fn the_largest_dice_are_exact_unless_they_can_fall_below_zero() {
    let plain = Count::of(dice("999d9999"));
    assert!(plain.is_exact());
    assert_eq!(plain.mean(), 4_995_000.0);
    assert!((plain.chance_of_any(1e-7) - 0.3931).abs() < 1e-3);

    let lowered = Count::of(dice("999d9999-9999"));
    assert!(!lowered.is_exact());
    assert!((lowered.mean() - 4_985_001.0).abs() < 1.0);
    assert!(!Distribution::of(Dice::new(u16::MAX, u32::MAX, i32::MIN).unwrap()).is_exact());
}

#[test]
fn keys_give_independent_repeatable_rolls() {
    let roll = |seed, key: &[&str]| Roller::keyed(seed, key).face(u64::MAX);
    assert_eq!(roll(1, &["a", "b"]), roll(1, &["a", "b"]));
    assert_ne!(roll(1, &["a", "b"]), roll(1, &["ab"]));
    assert_ne!(roll(1, &["a"]), roll(2, &["a"]));
}

#[test]
fn percentages_never_round_to_certainty() {
    let shown = [0.0, 1e-9, 0.000_123, 4.0 / 9.0, 0.5, 0.9999, 1.0].map(percent);
    assert_eq!(shown, ["0%", "<0.0001%", "0.012%", "44.4%", "50%", ">99.9%", "100%"]);
    assert_eq!([0.0, 1.0 / 24.0, 1.25, 1234.5].map(|value| rounded(value, 3)), [0.0, 0.0417, 1.25, 1235.0]);
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn odds_agree_with_listing_every_throw(
        count in 0..4u16, sides in 1..7u32, modifier in -9..4, each in prop_oneof![Just(1.0), 0.0..1.0f64],
    ) {
        let dice = Dice::new(count, sides, modifier).unwrap();
        let totals = (0..count).fold(vec![modifier], |totals, _| {
            totals.iter().flat_map(|total| (1..=sides as i32).map(move |face| total + face)).collect()
        });
        let mean = |value: &dyn Fn(i32) -> f64| totals.iter().map(|total| value(*total)).sum::<f64>() / totals.len() as f64;
        let pairs = [
            (dice.mean(), mean(&f64::from)),
            (Distribution::of(dice).mean_of(|total| f64::from(total >= 3)), mean(&|total| f64::from(total >= 3))),
            (Count::of(dice).mean(), mean(&|total| total.max(0).into())),
            (Count::of(dice).chance_of_any(each), mean(&|total| 1.0 - (1.0 - each).powi(total.max(0)))),
        ];
        for (worked_out, listed) in pairs {
            prop_assert!((worked_out - listed).abs() < 1e-12, "{worked_out} is not {listed}");
        }
    }
}

#[test]
fn a_sum_too_large_to_be_exact_keeps_its_mean_and_spread() {
    let (term, exact) = (Distribution::of(dice("1d9999")), Distribution::of(dice("3d9999")));
    let sum = term.repeated(3);
    let square = |totals: &Distribution| totals.mean_of(|total| (total as f64 - 15_000.0).powi(2));
    assert!(exact.is_exact() && !sum.is_exact());
    assert!((sum.mean() - exact.mean()).abs() < 1.0 && (square(&sum) / square(&exact) - 1.0).abs() < 0.001);
}

#[test]
fn explosions_stop_at_their_limit() {
    // Every face succeeds and explodes, so two dice and three more are always five successes.
    let wild = PoolDie { explode_from: Some(1), ..PoolDie::plain(2, 1) };
    assert_eq!(wild.pool(2, 3), Distribution::certain(5));
    let coin = PoolDie { explode_from: Some(2), ..PoolDie::plain(2, 2) };
    assert_eq!(coin.pool(1, 2), Distribution::listed([(0, 0.5), (1, 0.25), (2, 0.125), (3, 0.125)]));
}

#[test]
fn the_number_of_throws_may_be_a_matter_of_chance() {
    let (coin, times) = (Distribution::of(dice("1d2")), Distribution::listed([(-1, 0.5), (2, 0.5)]));
    assert_eq!(coin.repeated_by(&times), Distribution::listed([(0, 0.5), (2, 0.125), (3, 0.25), (4, 0.125)]));
}
