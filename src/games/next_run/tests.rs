use super::{
    codes::CODES,
    merge::{Merged, World},
};
use crate::{
    games::{Setup, testing::*},
    shape::{Editor, Severity},
};

const GAME: &str = r#"{"Axe": {"Cost": {"raw": 40}, "Total": {"max": 5}}, "Ore": {"Cost": {"raw": 4}}, "Tea": {}, "Gold": {},
    "Hand": {"Slot": {"name": "hand"}}, "Thief": {"Mob": {"type": "Warriors"}}}"#;
const LISTS: &str = r#"{"RndEvents": ["Rain", "Fair"], "Gold1": [{"obj": "Gold", "min": 10, "max": 20}], "Shop1": [{"obj": "Ore"}],
    "Loot1": [{"obj": "Tea", "min": 1, "max": 2, "chance": 30}, {"obj": "Ore", "min": 2, "max": 4, "chance": 60}, {"obj": "Axe", "chance": 10}],
    "Warriors_1": {"list": [{"obj": "Axe", "chance": 75}, {"obj": "Tea", "chance": 25}]}}"#;

/// A game folder with these files in its `Mods`, beside a mod of order 1 and another of order 2.
fn with_mods(files: &[(&str, &str)], path: &str) -> Editor {
    let infos =
        [("a/modinfo.json", r#"{"title": "A", "order": 1}"#), ("b/modinfo.json", r#"{"title": "B", "order": 2}"#)];
    let mods: Vec<(String, &str)> =
        infos.iter().chain(files).map(|(name, text)| (format!("Mods/{name}"), *text)).collect();
    let base = [("data/game.json", GAME), ("data/list.json", LISTS)];
    open(&mods.iter().map(|(name, text)| (name.as_str(), *text)).chain(base).collect::<Vec<_>>(), path)
}

fn entity(components: &str) -> Editor {
    with_mods(&[("a/data/game.json", &format!("{{\"Axe\": {{{components}}}}}"))], "")
}

fn lists(lists: &str) -> Editor {
    with_mods(&[("a/data/list.json", &format!("{{{lists}}}"))], "")
}

/// One more file, given as `path=text`, while both mods set a price.
fn file(file: &str) -> Editor {
    let prices = [
        ("a/data/game.json", r#"{"Axe": {"Cost": {"raw": 1}}}"#),
        ("b/data/game.json", r#"{"Axe": {"Cost": {"raw": 2}}}"#),
    ];
    with_mods(&[prices[0], prices[1], file.split_once('=').unwrap()], "")
}

const ENTITY_CASES: &[(&str, &str, &str)] = &[
    ("nr-loose-json", r#""Res": {},"#, r#""Res": {}"#),
    ("nr-unknown-component", r#""Tome": {}"#, r#""Tom": {}"#),
    ("nr-unknown-field", r#""Cost": {"Raw": 1}"#, r#""Mods": {"any": [1]}"#),
    ("nr-wrong-type", r#""Cost": {"raw": "25"}"#, r#""Childs": ["Ore"]"#),
    ("nr-null", r#""Cost": null"#, r#""Cost": {}"#),
    ("nr-enum", r#""Mob": {"type": "Warrior"}"#, r#""Mob": {"type": "Mages"}"#),
    ("nr-min-max", r#""Total": {"min": 6}"#, r#""Total": {"min": 5}"#),
    ("nr-negative", r#""Cost": {"raw": -1}"#, r#""Total": {"now": -1}"#),
    ("nr-cost-pair", r#""Blueprint": {"costNum2": 1}"#, r#""Blueprint": {"costNum2": 1, "costName2": "Ore"}"#),
    ("nr-unknown-entity", r#""Addon": {"item": "Ores"}"#, r#""Addon": {"item": "Random", "unit": "Thief"}"#),
    ("nr-unknown-list", r#""Shop": {"type": "Shop2"}"#, r#""Shop": {"type": "Shop"}"#),
    ("nr-unknown-slot", r#""Item": {"slot": "hands"}"#, r#""Item": {"slot": "hand"}"#),
    (
        "nr-learn-too-many",
        r#""GameClass": {"learnList": "Loot1", "learnNum": 4}"#,
        r#""GameClass": {"learnList": "Loot1", "learnNum": 3}"#,
    ),
    ("nr-no-change", r#""Cost": {"raw": 40.0}"#, r#""Cost": {"raw": 41}"#),
];

const LIST_CASES: &[(&str, &str, &str)] = &[
    ("nr-entry-no-obj", r#""Loot1": [{"chance": 5}]"#, r#""Loot1": {"Ore": {"chance": 5}}, "LevelMobs1": [{"a": 1}]"#),
    ("nr-chance-scale", r#""Loot1": [{"obj": "Ore", "chance": 0.5}]"#, r#""Loot1": [{"obj": "Ore", "chance": 0}]"#),
    ("nr-list-replaced", r#""RndEvents": ["Fair"]"#, r#""Loot1": [{"obj": "Gold"}]"#),
    ("nr-list-dead", r#""Shop1": [{"obj": "Ore", "chance": 0}]"#, r#""Shop1": [{"obj": "Ore", "chance": 2}]"#),
    ("nr-no-price", r#""Shop1": [{"obj": "Tea"}]"#, r#""Shop1": [{"obj": "Axe"}]"#),
];

const FILE_CASES: &[(&str, &str, &str)] = &[
    ("json-syntax", r#"a/data/more.json="Ore": {"Res": {}}"#, r#"a/data/more.json={"Ore": {"Res": {}}}"#),
    ("nr-modinfo-missing", r#"c/data/game.json={"Ore": {"Res": {}}}"#, r#"c/modinfo.json={"title": "C"}"#),
    ("nr-modinfo-title", r#"c/modinfo.json={"order": 1}"#, r#"c/modinfo.json={"title": "C"}"#),
    ("nr-order-type", r#"c/modinfo.json={"order": "3"}"#, r#"c/modinfo.json={"order": 3.5}"#),
    ("nr-order-tie", r#"b/modinfo.json={"order": 1}"#, r#"c/modinfo.json={"order": 1}"#),
    ("nr-overridden", "b/preview.png=", r#"b/data/game.json={"Axe": {"Cost": {"raw": 1}}}"#),
    (
        "nr-workshop-copy",
        r#"90071992547409931/modinfo.json={"order": 1, "steam_id": 90071992547409931}"#,
        r#"c/modinfo.json={"order": 1, "steam_id": 5}"#,
    ),
    ("nr-language-file", "a/texts/en-US.json={}", "a/texts/enUS.json=left as it is"),
];

#[test]
fn each_code_fires_and_stays_quiet() {
    check_cases(entity, ENTITY_CASES);
    check_cases(lists, LIST_CASES);
    check_cases(file, FILE_CASES);
    check_covered(CODES, &[ENTITY_CASES, LIST_CASES, FILE_CASES]);
}

#[test]
fn without_the_game_s_data_a_mod_may_name_anything() {
    let files = [
        ("a/data/game.json", r#"{"Axe": {"Item": {"slot": "x"}, "Secret": {}}}"#),
        ("a/data/list.json", r#"{"RndEvents": []}"#),
    ];
    let grades = |path| {
        with_mods(&files, path).report().problems().iter().map(|p| (p.code.id, p.severity())).collect::<Vec<_>>()
    };
    assert_eq!(grades("Mods/a"), [("nr-unknown-component", Severity::Note), ("nr-list-replaced", Severity::Note)]);
    assert_eq!(grades("")[2], ("nr-list-replaced", Severity::Warning));
    assert_eq!(grades("Mods/b"), []);
}

#[test]
fn mods_merge_by_order_and_rewards_follow() {
    let files = [
        ("a/data/game.json", r#"{"Axe": {"Cost": {"raw": 55}}, "Pike": {}, "Thief": {}}"#),
        ("a/data/list.json", r#"{"Loot1": [{"obj": "Pike", "chance": 25}]}"#),
        ("b/data/game.json", r#"{"Axe": {"Cost": {"raw": 20}}}"#),
        ("b/data/list.json", r#"{"Loot1": [{"obj": "Ore", "chance": 35}]}"#),
    ];
    let shown = |label, answers: &[(&str, f64)]| previewed(&with_mods(&files, ""), &Setup::default(), label, answers);
    check_shows(&shown("Axe", &[]), &["Cost › raw | 20 (was 55) | B", "Total › max | 5 | The game"]);
    check_shows(
        &shown("Loot1", &[]),
        &["Tea | 30% | 0.45", "Ore | 35% | 1.05", "Pike | 25% | 0.25", "Gold | 50% | 7.5"],
    );
    check_shows(
        &shown("Thief", &[]),
        &["Tea | 27.5% | 0.35", "Ore | 17.5% | 0.525", "Axe | 42.5% | 0.425", "Pike | 12.5% | 0.125"],
    );
    check_shows(&shown("Loot1", &[("draw", 1.0)]), &["Ore | 35% | 1.05", "Nothing at all: 30.7%"]);
    let swapped = with_mods(&[&files[..], &[("a/modinfo.json", r#"{"title": "A", "order": 3}"#)]].concat(), "");
    check_shows(&previewed(&swapped, &Setup::default(), "Axe", &[]), &["Cost › raw | 55 (was 20) | A"]);
}

#[test]
#[ignore = "needs the real files in ../shared/corpus"]
fn the_samples_merge_into_the_expected_files() {
    fn flat(world: &World<'_>) -> Vec<(String, serde_json::Value)> {
        let mut values = Vec::new();
        let mut visit = |path: &[&str], merged: &Merged<'_>| {
            values.extend(
                merged.node().filter(|_| merged.members.is_empty()).map(|node| (path.join("/"), node.to_value())),
            );
        };
        [&world.entities, &world.lists].into_iter().for_each(|merged| merged.walk(&mut Vec::new(), &mut visit));
        values
    }
    let (mods, expected) = (corpus("next-run").editor, corpus("next-run/merged").editor);
    assert_eq!(flat(&World::new(mods.document(), None)), flat(&World::new(expected.document(), None)));
    assert_eq!(codes(&mods), ["nr-list-replaced", "nr-overridden"]);
    assert_eq!(codes(&corpus("next-run/Mods").editor), codes(&mods));
}
