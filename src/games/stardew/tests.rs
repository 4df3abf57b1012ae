use proptest::prelude::*;
use serde_json::json;

use super::{codes::CODES, game, line};
use crate::{
    document::Change,
    games::{Setup, drops::tries_for, testing::*},
    shape::{Editor, Severity},
    testing::seeded,
};

const SLIME: &str =
    "24/5/0/0/false/1000/766 .75 766 .05 153 .1 66 .015 92 .15 96 .005 99 .001/1/.01/4/2/.00/true/3/Slime";

/// A whole table in which Green Slime has this line.
fn table_text(slime: &str) -> String {
    let line = |monster: &str| {
        let [least, most] = game::COINS.iter().find(|(key, _)| *key == monster).map_or([0, 0], |(_, coins)| *coins);
        format!("9/1/{least}/{most}/false/0/80 0/0/0/-1/1/0/true/1/{monster}")
    };
    let line = |monster| (monster, if monster == "Green Slime" { slime.to_owned() } else { line(monster) });
    format!("{:#}", serde_json::Value::from_iter(game::MONSTERS.map(line)))
}

fn table(slime: &str) -> Editor {
    open(&[("a.json", &table_text(slime))], "a.json")
}

/// The table after `index=text`.
fn with_field(change: &str) -> Editor {
    let (index, text) = change.split_once('=').unwrap();
    let mut fields = line::split(SLIME, b'/');
    fields[index.parse::<usize>().unwrap()] = text;
    table(&fields.join("/"))
}

fn pack(edits: &str) -> Editor {
    open(
        &[("a.json", &format!("{{ Changes: [{{ Action: 'EditData', Target: 'Maps/X, data/monsters', {edits} }}] }}"))],
        "a.json",
    )
}

fn with_setup(mut editor: Editor, setup: &Setup) -> Editor {
    editor.set_checker(game(&editor).checker_with(setup.clone()));
    editor
}

fn on_base() -> Setup {
    Setup { base: Some(table(SLIME).document().clone()), version: 0 }
}

const FIELD_CASES: &[(&str, &str, &str)] = &[
    ("sv-extra-fields", "14=A/B", "14=A B"),
    ("sv-bad-integer", "0=24.0", "0= +24 "),
    ("sv-bad-number", "8=5%", "8=1e-3"),
    ("sv-bad-number", "6=766 0.5f", "6=766 1."),
    ("sv-bad-boolean", "4=yes", "4= TRUE"),
    ("sv-decimal-comma", "6=766 0,05", "6=766 0.05"),
    ("sv-drops-odd", "6=766 .5 153", "6= 766  .5 "),
    ("sv-chance-out-of-range", "6=766 75", "6=766 1 766 .9 80 0"),
    ("sv-drop-pair-swapped", "6=.5 766", "6=Author.Mod_Item .5"),
    ("sv-negative-id-unknown", "6=-75 .5", "6=-382 .5 -0 .1"),
    ("sv-resource-id-unsigned", "6=4 .5", "6=-4 .5 (W)4 .1"),
    ("sv-health-not-positive", "0=0", "1=0"),
    ("sv-health-not-positive", "1=-2", "1=-1"),
    ("sv-coins-unused", "3=5", "3=0"),
    ("sv-never-hit", "11=.5", "11=.49"),
];

const OLDER_CASES: &[(&str, &str, &str)] = &[
    ("sv-drops-spacing", "6=", "6=80 0"),
    ("sv-drops-spacing", "6=766  .5", "6=766 .5"),
    ("sv-drop-id-not-integer", "6=(O)766 .5", "6=-4 .5"),
];

const PACK_CASES: &[(&str, &str, &str)] = &[
    ("json-syntax", "Fields: { Bat: { 0: +5 } }", "Fields: { Bat: { 0: 0x10, }, /* c */ }"),
    ("json-duplicate-key", "Fields: { Bat: { 0: 5, '0': 6 } }", "Fields: { Bat: { 0: 5, 1: 6 } }"),
    ("sv-too-few-fields", "Entries: { Bat: '9/1/0/0/true/0//0/0/1/1/0/true/1' }", "Entries: { Bat: '{{Line}}' }"),
    ("sv-unknown-monster", "Fields: { BigSlime: { 0: 5, 1: 5 } }", "Fields: { 'Big Slime': { 0: 30.0 } }"),
    (
        "sv-new-monster",
        "Entries: { Imp: '9/1/0/0/true/0//0/0/1/1/0/true/1/Imp' }, Fields: { Imp: { 0: 2 } }",
        "Fields: {}",
    ),
    ("sv-misspelt-key", "Field: { Bat: { 0: 5 } }", "Comment: 'x', TargetLocale: 'fr', FIELDS: {}"),
    ("sv-misspelt-key", "Edits: { Bat: { 0: 5 } }", "Update: 'OnDayStart'"),
    (
        "sv-unknown-word",
        "TextOperations: [{ Operation: 'Apend', Target: ['Field', 'Bat', 14], Value: '!' }]",
        "TextOperations: [{ Operation: 'append', Target: ['fields', 'Bat', 14], Value: '!' }]",
    ),
    (
        "sv-append-delimiter",
        "TextOperations: [{ Operation: 'Append', Target: ['Fields', 'Bat', 6], Value: '378 .1', Delimeter: ' ' }]",
        "Fields: {}",
    ),
    ("sv-monster-missing", "Entries: { Bat: null }", "Entries: { Imp: null }"),
    ("sv-field-index", "Fields: { Bat: { 15: 1 } }", "fields: { Bat: { 14: 1 } }"),
    ("sv-field-slash", "Fields: { Bat: { 14: 'a/b' } }", "Fields: { Bat: { 14: '{{i18n:{{a/b}} c/d}}' } }"),
    ("sv-replaces-drops", "Fields: { Bat: { 6: '767 1' } }", "Fields: { Bat: { 7: '{{Defence}}' } }"),
    (
        "sv-append-delimiter",
        "TextOperations: [{ Operation: 'Append', Target: ['Fields', 'Bat', 6], Value: '378 .1' }]",
        "TextOperations: [{ Operation: 'Append', Target: ['Fields', 'Bat', 6], Value: '378 .1', Delimiter: ' ' }]",
    ),
    (
        "sv-drops-odd",
        "TextOperations: [{ Operation: 'Prepend', Target: ['Fields', 'Bat', '6'], Value: '378', Delimiter: ' ' }]",
        "TextOperations: [{ Operation: 'Append', Target: ['Fields', 'Bat', 14], Value: '!' }]",
    ),
];

/// Whole patches, in a pack that also has `Code/More.json`, which edits the monsters.
const PATCH_CASES: &[(&str, &str, &str)] = &[
    ("sv-unknown-word", "Action: 'EditDate', Target: 'Data/Monsters'", "Action: 'EditDate', Target: 'Data/Fish'"),
    (
        "sv-unknown-word",
        "Action: 'Inclde', FromFile: 'code/more.json'",
        "Action: 'include', FromFile: 'code/more.json'",
    ),
    (
        "sv-misspelt-key",
        "Action: 'EditData', Targt: 'Data/Monsters'",
        "Action: 'EditData', Target: 'Data/Monsters.xnb'",
    ),
    ("sv-misspelt-target", "Action: 'EditData', Target: 'Data/Monster'", "Action: 'EditData', Target: 'Data/Movies'"),
    (
        "sv-file-missing",
        "Action: 'Include', FromFile: 'code/less.json'",
        "Action: 'Include', FromFile: '{{a, b}}.json'",
    ),
    (
        "sv-file-missing",
        "Action: 'Load', Target: 'Data/Monsters', FromFile: 'a.json'",
        "Action: 'Include', FromFile: 'a.json', When: { 'HasFile:a.json': true }",
    ),
];

fn with_patch(patch: &str) -> Editor {
    let main = format!("{{ Changes: [{{ Action: 'Include', FromFile: 'Code/More.json' }}, {{ {patch} }}] }}");
    open(
        &[
            ("content.json", &main),
            ("Code/More.json", "{ Changes: [{ Action: 'EditData', Target: 'Data/Monsters' }] }"),
        ],
        "",
    )
}

#[test]
fn each_code_fires_and_stays_quiet() {
    check_cases(with_field, FIELD_CASES);
    check_cases(|change| with_setup(with_field(change), &Setup { base: None, version: 1 }), OLDER_CASES);
    check_cases(pack, PACK_CASES);
    check_cases(with_patch, PATCH_CASES);
    check_covered(CODES, &[FIELD_CASES, OLDER_CASES, PACK_CASES, PATCH_CASES]);
}

#[test]
fn includes_are_followed_in_any_letter_case_however_deep() {
    let include = |paths: &str| format!("{{ Changes: [{{ Action: 'Include', FromFile: '{paths}' }}] }}");
    let odd = "{ Changes: [{ Action: 'EditData', Target: 'Data/Monsters', Fields: { Bat: { 0: 'x' } } }] }";
    let (main, middle) =
        (include(r"CODE\\首领.json,  code/empty.json "), include("./code/b.JSON, Content.json, gone.json"));
    let files =
        [("content.json", &*main), ("Code/首领.json", &middle), ("Code/B.json", odd), ("Code/Empty.json", "{}")];
    let editor = open(&files, "");
    let found: Vec<_> = editor.report().problems().iter().map(|it| (&*it.address.file, it.code.id)).collect();
    assert_eq!(found, [("Code/B.json", "sv-bad-integer"), ("Code/首领.json", "sv-file-missing")]);
    assert_eq!(codes(&open(&[("content.json", &include("gone.json"))], "")), ["sv-file-missing"]);
    assert_eq!(codes(&open(&[("content.json", &odd.replace("Changes", "Change"))], "")), ["sv-misspelt-key"]);
    let part = odd.replace("'x' } } }", "1 } } }, { Action: 'Include', FromFile: 'code/b.json' }");
    assert_eq!(codes(&open(&[("code/a.json", &part)], "code/a.json")), ["not-checked"]);
}

#[test]
fn each_of_many_added_drops_is_judged_by_itself() {
    let append = |value: &str| {
        format!("{{ Operation: 'Append', Target: ['Fields', 'Green Slime', 6], Value: '{value}', Delimiter: ' ' }},")
    };
    let operations = append("766 .1").repeat(500) + &append("766 5") + &append("378") + &append(".1");
    let editor = with_setup(pack(&format!("TextOperations: [{operations}]")), &on_base());
    let found: Vec<_> =
        editor.report().problems().iter().map(|it| (it.code.id, it.address.pointer.to_string())).collect();
    assert_eq!(found, [("sv-chance-out-of-range", "/Changes/0/TextOperations/500".to_owned())]);
}

#[test]
fn severity_follows_what_the_game_does() {
    let severity = |editor: Editor| editor.report().problems()[0].severity();
    assert_eq!(
        ["0=x", "13=x", "5=x", "0=0", "0=-1"].map(with_field).map(severity),
        [Severity::Error, Severity::Warning, Severity::Warning, Severity::Warning, Severity::Error]
    );
    assert_eq!(severity(with_setup(with_field("5=x"), &Setup { base: None, version: 1 })), Severity::Error);
    let without = |key: &str| open(&[("a.json", &table_text(SLIME).replace(key, "\"Imp\""))], "a.json");
    assert_eq!(["\"Bat\"", "\"Truffle Crab\""].map(without).map(severity), [Severity::Warning, Severity::Note]);
}

#[test]
fn a_fault_in_a_pack_s_result_points_at_the_patch() {
    let remove = |word| {
        format!(
            "{{ Operation: 'RemoveDelimited', Target: ['Fields', 'Green Slime', 6], Search: '{word}', Delimiter: ' ' }}"
        )
    };
    let editor = with_setup(pack(&format!("TextOperations: [{}]", remove("153"))), &on_base());
    let problem = &editor.report().problems()[0];
    assert_eq!(
        (problem.code.id, &*problem.address.pointer.to_string()),
        ("sv-drops-odd", "/Changes/0/TextOperations/0")
    );
    assert_eq!(
        codes(&with_setup(pack(&format!("TextOperations: [{}, {}]", remove("153"), remove(".1"))), &on_base())),
        [""; 0]
    );
}

#[test]
fn an_edit_changes_one_field_and_keeps_the_spelling_of_the_rest() {
    let mut editor = table(SLIME);
    assert_eq!(
        after_set(&mut editor, "Green Slime/drops/2/chance", 0.25),
        table_text(&SLIME.replace("153 .1", "153 .25"))
    );
    editor.undo();
    let drops = editor.document().main().address("Green Slime/drops");
    editor
        .apply("", &[Change::Remove(drops.child(0)), Change::Append(drops, json!({"item": "-0", "chance": 1}))])
        .unwrap();
    assert_eq!(
        editor.document().main().source(),
        table_text(&SLIME.replace("766 .75 ", "").replace(".001/", ".001 -0 1/"))
    );
    for (pointer, value) in
        [("Green Slime/name", "a/b"), ("Green Slime/helth", "1"), ("Green Slime/drops/0/item", "a b")]
    {
        assert!(editor.apply("", &[Change::set(editor.document().main().address(pointer), value)]).is_err());
    }
    assert!(
        after_set(&mut pack("fields: { Bat: { 6: '767 .90' } }"), "Changes/0/Fields/Bat/6/0/item", "-4")
            .contains("-4 .90")
    );
}

#[test]
fn odds_are_exact() {
    for (drops, chance, mean, with_ring, kills) in [
        ("766 .75 (O)766 .05", 0.7625, 0.8, 0.94359375, [1.0, 2.0]),
        ("99 .001", 0.001, 0.001, 0.001999, [693.0, 2302.0]),
        ("767 .9 767 .4", 0.94, 1.3, 0.9964, [1.0, 1.0]),
        ("386 .9 386 .5 386 .25 386 .1", 0.96625, 1.75, 0.99886094, [1.0, 1.0]),
        ("-4 .1 382 0", 0.1, 0.2, 0.19, [7.0, 22.0]),
        ("-6 .2", 0.2, 0.4, 0.36, [4.0, 11.0]),
        ("74 .0005", 0.0005, 0.0005, 0.00099975, [1386.0, 4605.0]),
    ] {
        let editor = with_field(&format!("6={drops}"));
        let list = game(&editor).loot(editor.document(), &Setup::default(), "Green Slime", None).unwrap();
        let [drop] = &list.odds(1).drops[..] else { panic!("{drops} is one item") };
        check_near(drop.chance, chance, 1e-8);
        check_near(drop.mean, mean, 1e-8);
        check_near(list.odds(2).drops[0].chance, with_ring, 1e-8);
        assert_eq!([0.5, 0.9].map(|confidence| tries_for(confidence, drop.chance)), kills);
    }
    let shown = previewed(&table(SLIME), &Setup::default(), "Green Slime", &[]);
    check_shows(
        &shown,
        &["Slime | 76.3% | 0.8 | 1 / 2", "Nothing at all: 17.8%", "Health | 24 | 24 to 47", "Damage | 5 | 5 to 6"],
    );
}

#[test]
fn patches_apply_by_priority_through_includes_and_conditions() {
    let patch = |more: &str| format!("{{ Action: 'EditData', Target: 'Data/Monsters', {more} }}");
    let late = patch("LogName: 'Late', Priority: 'Late - 10', Fields: { 'Green Slime': { 0: 30 } }");
    let coal = patch(
        "Fields: { 'Green Slime': { 0: 1 } }, TextOperations: [{ Operation: 'Append', Target: ['Fields', 'Green Slime', 6], Value: ' -4 .1', Delimiter: ' ' }]",
    );
    let main = format!(
        "{{ Changes: [{late}, {{ Action: 'Include', FromFile: 'code/more.json', When: {{ Season: 'winter' }} }}] }}"
    );
    let editor = open(&[("content.json", &main), ("code/more.json", &format!("{{ Changes: [{coal}] }}"))], "");
    assert!(!previewed(&editor, &on_base(), "Late", &[]).concat().contains("Coal"));
    check_shows(
        &previewed(&editor, &on_base(), "Late", &[("when/Season=winter", 1.0)]),
        &["Health | 24 | 30", "Coal | 10% | 0.2"],
    );
}

#[test]
fn the_newer_model_opens_and_is_not_called_broken() {
    assert_eq!(
        codes(&open(&[("a.json", r#"{"Bat": {"Health": 1, "Attack": 2, "Drops": []}}"#)], "a.json")),
        ["not-checked"]
    );
}

#[test]
#[ignore = "needs the real files in ../shared/corpus"]
fn the_sample_pack_changes_two_lines_of_the_real_table() {
    let (pack, base) = (corpus("stardew/sample-content.json").editor, corpus("stardew/Monsters-1.5.1.json").editor);
    let setup = Setup { base: Some(base.document().clone()), version: 0 };
    let after = super::result(pack.document(), &setup, &mut super::Preview::new(&super::Answers::new()));
    let changed = after.monsters.iter().filter(|(key, fields)| super::base(&setup).get(key) != Some(fields));
    let changed: Vec<String> = changed.filter_map(|(_, fields)| super::pack::line_of(fields)).collect();
    assert_eq!(changed.len(), 2);
    assert!(
        changed[0].starts_with("30/8/0/0/") && changed[0].contains("99 .001 -4 .1/") && changed[1].starts_with("45/5/")
    );
    check_near(game(&base).loot(base.document(), &setup, "Green Slime", None).unwrap().odds(1).nothing, 0.177889, 1e-6);
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn packing_an_unchanged_line_gives_the_same_text(text in "([-0-9.,{} ]{0,5}/|true/|é/){0,17}[a1 ]{0,3}") {
        prop_assert_eq!((line::LINE.pack)(&text, &(line::LINE.unpack)(&text)), Ok(text));
    }
}
