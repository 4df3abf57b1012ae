use super::{
    codes::CODES,
    config::{Config, Reading, Totals, Upgrade},
};
use crate::{
    games::{Setup, testing::*},
    shape::Editor,
};

/// A configuration with these keys, and one affix unless they give their own.
fn config(keys: &str) -> Editor {
    let pool = if keys.contains("affix-pool") { "" } else { "affix-pool: {edge: {attribute: LUCK}}" };
    open(&[("config.yml", &format!("{keys}\n{pool}\n"))], "")
}

fn affix(keys: &str) -> Editor {
    config(&format!(
        "levels: {{max: 2}}\ncombat-groups: {{UNDEAD_DAMAGE: [ZOMBIE]}}\naffix-pool: {{a: {{attribute: LUCK}}, b: {{{keys}}}}}"
    ))
}

const CASES: &[(&str, &str, &str)] = &[
    ("eq-flattened", "costs:\nmoney: 5", "costs:\n  money: 5\ngui:"),
    ("eq-wrong-type", "levels: {upgrade-chance: {default: 5%}}", "lang: 5"),
    ("eq-wrong-type", "affix-slots: 3.5", "affix-slots: 4"),
    ("eq-unknown-key", "costs: {per_level_money: 5}", "pity-count: 0"),
    ("eq-enum", "level-mode: ITEMS", "level-mode: item"),
    ("eq-negative-cost", "costs: {money: -1}", "costs: {money: 0}"),
    ("eq-multipliers-short", "costs: {lock-multipliers: [1, 2, 4]}", "costs: {lock-multipliers: [1, 2, 4, 4]}"),
    ("eq-multipliers-fall", "costs: {lock-multipliers: [1, 4, 2, 8]}", "costs: {lock-multipliers: [1, 1, 1, 1]}"),
    ("eq-slots-range", "affix-slots: 5", "affix-slots: 4"),
    ("eq-lock-all", "affix-slots: 3", "affix-slots: 3\nmax-locked-affixes: 2"),
    ("eq-level-range", "levels: {start: 11}", "levels: {start: 10}"),
    ("eq-level-key", "levels: {pity: {11: 200}}", "levels: {pity: {'10': 200, default: 5}}"),
    ("eq-chance-out-of-range", "levels: {upgrade-chance: {1: 5}}", "levels: {upgrade-chance: {1: 1}}"),
    (
        "eq-level-unreachable",
        "levels: {upgrade-chance: {10: 0}, pity: {10: 0}}",
        "levels: {upgrade-chance: {10: 0}, pity: {10: 0}}\naffix-slots: 1\nmax-locked-affixes: 0",
    ),
    ("eq-curve-reversed", "levels: {upgrade-chance: {1: 0.001}}", "levels: {upgrade-chance: {1: 0.01}}"),
    ("eq-curve-reversed", "levels: {pity: {1: 200}}", "levels: {pity: {10: 0}}"),
    ("eq-pity-overridden", "levels: {pity-count: 30}", "levels: {pity-count: 0}"),
    ("eq-pool-empty", "affix-pool:\nslot-pools: {1: [edge]}", ""),
    ("eq-unknown-affix", "slot-pools: {1: [edgy]}", "slot-pools: {1: [ALL], 2: [edge], 3: []}"),
    (
        "eq-affix-unused",
        "affix-slots: 1\nmax-locked-affixes: 0\nslot-pools: {1: [a], 2: [b]}\naffix-pool: {a: {attribute: X}, b: {attribute: X}}",
        "slot-pools: {1: [edge]}",
    ),
    ("eq-slot-key", "slot-pools: {5: [edge]}", "slot-pools: {'4': [edge]}"),
    (
        "eq-slot-no-candidates",
        "affix-pool: {a: {attribute: X, targets: [BOW]}}",
        "allowed-item-types: [BOW]\naffix-pool: {a: {attribute: X, targets: [BOW]}}",
    ),
    ("yaml-colour-anchor", "gui:\n  title: &c", "gui:\n  title: '&c'"),
];

const AFFIX_CASES: &[(&str, &str, &str)] = &[
    ("eq-affix-kind", "name: B", "effect: RANGED_DAMAGE"),
    ("eq-affix-kind", "effect: RANGED_DAMAGE, attribute: LUCK", "attribute: GENERIC_LUCK"),
    ("eq-unknown-effect", "effect: ARMOUR_PIERCE", "effect: ARMOR_PIERCE"),
    ("eq-group-missing", "effect: ARTHROPOD_DAMAGE", "effect: UNDEAD_DAMAGE"),
    ("eq-weight", "attribute: X, weight: 0", "attribute: X, weight: 0.5"),
    ("eq-range-shape", "attribute: X, values: {1: [1], 2: [1, 2]}", "attribute: X, values: {1: [1, 1], 2: [1, 2]}"),
    ("eq-range-shape", "attribute: X, value-min: 2, value-max: 1", "attribute: X, value-min: 1, value-max: 2"),
    ("eq-values-gap", "attribute: X, values: {1: [1, 2]}", "attribute: X, values: {1: [1, 2], '2': [1, 2]}"),
    ("eq-values-fall", "attribute: X, values: {1: [1, 4], 2: [2, 3]}", "attribute: X, values: {1: [1, 3], 2: [2, 4]}"),
    (
        "eq-percent-scale",
        "attribute: X, operation: MULTIPLY_SCALAR_1, value-min: 1, value-max: 5",
        "attribute: X, value-min: 1, value-max: 5",
    ),
];

#[test]
fn each_code_fires_and_stays_quiet() {
    check_cases(config, CASES);
    check_cases(affix, AFFIX_CASES);
    check_covered(CODES, &[CASES, AFFIX_CASES]);
}

#[test]
fn the_manual_s_values_give_the_expected_costs() {
    let editor = config("");
    let config = Config(editor.document().main().root());
    assert_eq!(
        [0, 1, 2, 3].map(|locks| (config.gold(1, locks), config.material(locks))),
        [(550.0, 1.0), (1100.0, 2.0), (2200.0, 4.0), (8800.0, 16.0)]
    );
    for (level, tries, by_pity) in
        [(1, 10.7342, 0.4877), (2, 18.2093, 0.8262), (5, 50.5161, 0.4998), (9, 70.0620, 0.3024), (10, 119.9286, 0.9988)]
    {
        check_near(config.upgrade(level, Reading::default()).expected_tries(), tries, 1e-4);
        check_near(config.upgrade(level, Reading::default()).by_pity(), by_pity, 1e-4);
    }
    check_near(Upgrade { chance: 0.05, certain_on: 5.0 }.expected_tries(), 4.5244, 1e-4);
    let climb = |from: &[i64], to, pity_after, by_lowest| {
        let mut totals = Totals::default();
        config.climb(&mut from.to_vec(), to, 0, Reading { pity_after, by_lowest }, &mut totals);
        totals
    };
    check_near(climb(&[7, 7, 8, 8], 8, false, false).gold, 126_111.53, 0.01);
    check_near(climb(&[1], 10, false, false).gold, 344_502.39, 0.01);
    check_near(climb(&[1; 4], 10, true, false).tries, 2047.41, 0.01);
    check_near(climb(&[1; 4], 10, false, true).tries, 1700.95, 0.01);
    let shown = previewed(&editor, &Setup::default(), "Levels", &[]);
    check_shows(
        &shown,
        &[
            "2 | 65.36 | 38,681 | 75 | 44,250",
            "6 | 757.94 | 547,579 | 1,055 | 772,250",
            "10 | 2,028.53 | 1,720,084 | 2,975 | 2,524,250",
        ],
    );
}

#[test]
fn an_affix_shows_its_lore_and_what_a_good_roll_costs() {
    let others = "b: {attribute: X}, c: {attribute: X}, d: {attribute: X, targets: [MACE]}";
    let editor = config(&format!(
        "affix-pool: {{a: {{name: Edge, attribute: X, values: {{3: [1, 1.4], 10: [5, 6]}}}}, {others}}}"
    ));
    let shown = |label, answers: &[(&str, f64)]| previewed(&editor, &Setup::default(), label, answers);
    check_shows(
        &shown("a", &[("level", 10.0), ("at-least", 5.8), ("locked", 3.0)]),
        &["Edge [Lv.3] +1.20", "1 | 5% | 20 | 320,000"],
    );
    check_shows(&shown("Slots", &[]), &["Edge | 25%", "d | 25%"]);
    check_shows(&shown("Slots", &[("item", 1.0)]), &["Edge | 33.3%", "d | 0%"]);
}
