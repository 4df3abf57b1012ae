//! Compact cases for rules: a patch in which a code fires, and a second on top of it in which it stays quiet.
//!
//! A patch maps paths to values. `null` removes, a last step `-` appends, and missing parents are made. It is set into
//! the dice-sum starter with one item, `goods/thing`. Paths may start with one of [`PREFIXES`].
//!
//! | Written | Means |
//! |---|---|
//! | `"base": "pool gear"` | Start from the dice-pool starter if it says `pool`, and add each of [`EXTRAS`] it names |
//! | `"catalogs/x.json": {…}` | Another file. A string is its raw text |
//! | `"catalogs/x.json#entries/0"` | A path in that file |
//! | `"replace": ["a", "b"]` | A replacement in the ruleset's compact text, made last |
//! | `"<null>"`, `["<text>", n]`, `["<list>", n, value]`, `["<nest>", n]` | A null, `n` letters, `n` copies, `n` lists in one another |

use std::{collections::BTreeMap, sync::Arc};

use serde_json::{Map, Value, json};

use crate::{
    document::{Address, Document, Text},
    ruleset::{MARINARA, fixture::STARTERS, model::SYNTAX},
    shape::{Editor, Format, Problem, Severity},
};

const MAIN: &str = "ruleset.json";

const PREFIXES: [(&str, &str); 21] = [
    ("RS", "resolution"),
    ("TR", "sheet/live/tracks/0"),
    ("B", "sheet/builder/steps/0"),
    ("ME", "SP/mechanics"),
    ("G", "SP/grants"),
    ("SP", "catalogs/2/entries/0"),
    ("CS", "CR/sheet"),
    ("M", "F/modifiers/0"),
    ("F", "I/worn"),
    ("A", "I/attack"),
    ("U", "I/use"),
    ("I", "E/item"),
    ("E", "catalogs/0/entries/0"),
    ("AC", "CR/actions/0"),
    ("CR", "catalogs/1/entries/0/creature"),
    ("K", "combat/conditions/0"),
    ("L", "items/startingGear/0/lines/0"),
    ("S", "items/market/sellers/0"),
    ("T", "items/lootTables/0/entries/0"),
    ("Y", "catalogs/0/entries/1/item"),
    ("X", "catalogs/more.json#entries/0"),
];

const EXTRAS: [(&str, &str); 13] = [
    (
        "forms",
        r#"{"I/stack": 1, "I/forms": {"label": "Turn", "budget": "action", "into": [{"label": "Far", "item": "more/far"}]}}"#,
    ),
    ("layer", r#"{"layers": [{"id": "dark", "label": "Dark"}]}"#),
    (
        "list",
        r#"{"sheet/lists": [{"id": "feats", "label": "Feats", "maxItems": 9, "columns": [
            {"id": "name", "label": "Name", "type": "text", "maxLength": 40},
            {"id": "rank", "label": "Rank", "type": "number", "min": 0, "max": 5},
            {"id": "ready", "label": "Ready", "type": "boolean"}]}]}"#,
    ),
    ("gear", r#"{"items/startingGear": [{"id": "kit", "label": "Kit", "lines": [{"item": "goods/thing"}]}]}"#),
    (
        "market",
        r#"{"I/cost": {"amount": 1, "unit": "silver"}, "items/market": {
            "prices": [{"id": "fair", "label": "Fair", "times": 1, "default": true}],
            "places": [{"id": "town", "label": "Town"}],
            "sellers": [{"id": "shop", "label": "Shop", "sells": [{"category": "supply"}]}]}}"#,
    ),
    (
        "file",
        r#"{"catalogs/-": {"id": "more", "label": "More", "holds": "items", "asset": "catalogs/more.json"},
            "catalogs/more.json": {"schemaVersion": 1, "catalog": "more", "entries": [
                {"id": "far", "label": "Far", "item": {"category": "supply", "cost": {"amount": 1, "unit": "silver"}}}]}}"#,
    ),
    (
        "fake",
        r#"{"I/cost": {"amount": 1, "unit": "silver"},
            "catalogs/0/entries/-": {"id": "fake", "label": "Fake", "item": {"category": "supply", "passesFor": "goods/thing"}}}"#,
    ),
    (
        "wounds",
        r#"{"sheet/live/tracks/-": {"id": "harm", "label": "Harm", "min": 0, "max": 1,
                "levels": [{"label": "Down", "penalty": -1}], "kinds": [{"id": "cut", "label": "C", "severity": 0}]},
            "combat/health": {"track": "harm"}, "combat/damageKinds": {"default": "cut", "marks": "per-blow"}}"#,
    ),
    ("heat", r#"{"sheet/live/tracks/-": {"id": "heat", "label": "Heat", "min": 0, "max": 5}}"#),
    (
        "degrees",
        r#"{"resolution/outcomes/tiers": [{"id": "great", "label": "Great", "atLeast": 5, "success": true},
            {"id": "good", "label": "Good", "atLeast": 1, "success": true}, {"id": "bad", "label": "Bad"}]}"#,
    ),
    (
        "spell",
        r#"{"catalogs/-": {"id": "spells", "label": "Spells", "feeds": ["feats"], "entries": [
            {"id": "spark", "label": "Spark", "rows": [{"list": "feats", "values": {"name": "Spark"}}]}]}}"#,
    ),
    ("npc", r#"{"CR/health": null, "CR/defense": null, "CR/initiativeModifier": null, "CR/speed": null, "CS": {}}"#),
    (
        "budget",
        r#"{"sheet/fields/-": {"id": "level", "label": "Level", "type": "number", "min": 1, "max": 9},
            "combat/threat/tiers/0/worth": 1, "combat/threat/budget": {"level": ["level"],
                "steps": [{"id": "fair", "label": "Fair"}], "byLevel": [{"level": 1, "worth": [1]}]}}"#,
    ),
];

pub struct Case {
    pub code: &'static str,
    pub at: &'static str,
    /// Other errors that the first patch may give.
    pub also: &'static [&'static str],
    /// A patch that goes under both of the others.
    pub given: &'static str,
    pub fires: &'static str,
    pub quiet: &'static str,
}

/// `"code" at "path" also ["other-code"]: { fires } => { quiet };`, where `also` is optional.
/// A first line `given { patch };` is shared by all of them.
macro_rules! cases {
    (given $given:tt; $($code:literal at $at:literal $(also [$($also:literal),*])?: $fires:tt => $quiet:tt;)*) => {
        &[$($crate::ruleset::check::rules::testing::Case {
            code: $code,
            at: $at,
            also: &[$($($also),*)?],
            given: stringify!($given),
            fires: stringify!($fires),
            quiet: stringify!($quiet),
        }),*]
    };
    ($($cases:tt)*) => { $crate::ruleset::check::rules::testing::cases! { given {}; $($cases)* } };
}
pub(crate) use cases;

fn address(path: &str) -> Address {
    let expand = |path: String, (short, long): &(&str, &str)| match path.strip_prefix(short) {
        Some(rest) if rest.is_empty() || rest.starts_with('/') => format!("{long}{rest}"),
        _ => path,
    };
    let path = PREFIXES.iter().fold(path.to_owned(), expand);
    let (file, pointer) = path.split_once('#').unwrap_or((MAIN, &path));
    Address::new(file, pointer)
}

fn expanded(value: &Value) -> Value {
    let count = || value[1].as_u64().expect("a count") as usize;
    match value {
        _ if value == "<null>" => Value::Null,
        _ if value[0] == "<text>" => "x".repeat(count()).into(),
        _ if value[0] == "<list>" => vec![expanded(&value[2]); count()].into(),
        _ if value[0] == "<nest>" => (0..count()).fold(json!(0), |inner, _| json!([inner])),
        Value::Array(members) => members.iter().map(expanded).collect(),
        Value::Object(members) => members.iter().map(|(key, value)| (key.clone(), expanded(value))).collect(),
        _ => value.clone(),
    }
}

fn put(target: &mut Value, steps: &[String], value: &Value) {
    let Some((step, rest)) = steps.split_first() else { return *target = expanded(value) };
    if target.is_null() {
        *target = if step == "-" || step == "0" { json!([]) } else { json!({}) };
    }
    let removes = rest.is_empty() && value.is_null();
    match target {
        Value::Array(members) => match step.parse().unwrap_or(members.len()) {
            index if removes => drop(members.remove(index)),
            index if index == members.len() => put(members.push_mut(Value::Null), rest, value),
            index => put(&mut members[index], rest, value),
        },
        Value::Object(members) if removes => drop(members.shift_remove(step)),
        _ => put(&mut target[step], rest, value),
    }
}

fn patched(patches: &[&str]) -> Document {
    let parse = |patch: &&str| serde_json::from_str(patch).unwrap_or_else(|error| panic!("{error} in {patch}"));
    let steps_of = |patches: &[&str]| patches.iter().map(parse).flat_map(|patch: Map<_, _>| patch).collect::<Vec<_>>();
    let steps = steps_of(patches);
    let last = |key: &str| steps.iter().rfind(|(path, _)| path == key).map_or(&Value::Null, |(_, value)| value);
    let has_base = |name: &str| last("base").as_str().is_some_and(|base| base.contains(name));
    let extras: Vec<&str> = EXTRAS.iter().filter(|(name, _)| has_base(name)).map(|(_, patch)| *patch).collect();
    let starter = &STARTERS[usize::from(has_base("pool"))];
    let mut main: Value = serde_json::from_str(starter.source).unwrap();
    main["catalogs"][0]["entries"] = json!([{ "id": "thing", "label": "Thing", "item": { "category": "supply" } }]);
    let mut files = BTreeMap::from([(Arc::from(MAIN), main)]);
    for (path, value) in steps_of(&extras).iter().chain(&steps).filter(|(path, _)| path != "base" && path != "replace")
    {
        let Address { file, pointer } = if path.ends_with(".json") { Address::new(path, "") } else { address(path) };
        put(files.entry(file).or_default(), &pointer.0.iter().map(ToString::to_string).collect::<Vec<_>>(), value);
    }
    let source = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let mut main = files.remove(MAIN).as_ref().map(source).unwrap();
    if let (Some(from), Some(to)) = (last("replace")[0].as_str(), last("replace")[1].as_str()) {
        assert!(main.contains(from), "nothing to replace: {from}");
        main = main.replacen(from, to, 1);
    }
    let mut document = Document::new(Text::new(MAIN, &main, SYNTAX));
    for (name, value) in files.iter().filter(|(_, value)| !value.is_null()) {
        document.add(Text::new(name, &source(value), SYNTAX));
    }
    document
}

/// The small valid ruleset with a patch set into it.
pub fn document(patch: &str) -> Document {
    patched(&[patch])
}

pub fn problems(document: &Document) -> Vec<Arc<Problem>> {
    MARINARA.checker().check(document).problems().to_vec()
}

fn is_error(problem: &Problem) -> bool {
    problem.severity() == Severity::Error
}

fn listing(problems: &[Arc<Problem>]) -> String {
    problems.iter().map(|found| format!("\n    {} at {}: {}", found.code.id, found.address, found.message)).collect()
}

/// What is wrong with the fixes of a document's problems: each must remove its problem and add no error.
pub fn faults_of_fixes(document: &Document) -> Vec<String> {
    let before = problems(document);
    let count = |all: &[Arc<Problem>], like: &Problem| all.iter().filter(|other| other.code == like.code).count();
    let mut faults = Vec::new();
    for (problem, fix) in before.iter().flat_map(|problem| problem.fixes.iter().map(move |fix| (problem, fix))) {
        let mut editor = Editor::new(document.clone(), &MARINARA);
        let outcome = editor.apply(&fix.label, &fix.changes);
        let after = editor.report().problems();
        let adds_error = after.iter().any(|new| is_error(new) && count(after, new) > count(&before, new));
        if outcome.is_err() || adds_error || count(after, problem) >= count(&before, problem) {
            faults.push(format!("the fix {:?} of {} gives {outcome:?}{}", fix.label, problem.code.id, listing(after)));
        }
    }
    faults
}

fn faults_of(case: &Case) -> Vec<String> {
    let broken = patched(&[case.given, case.fires]);
    let (found, mut faults) = (problems(&broken), faults_of_fixes(&broken));
    let is_meant = |found: &&Arc<Problem>| found.address.to_string() == address(case.at).to_string();
    let is_stray =
        |found: &Arc<Problem>| is_error(found) && found.code.id != case.code && !case.also.contains(&found.code.id);
    if !found.iter().filter(is_meant).any(|found| found.code.id == case.code) || found.iter().any(is_stray) {
        faults.push(format!("should fire alone in {}{}", case.fires, listing(&found)));
    }
    let left = problems(&patched(&[case.given, case.fires, case.quiet]));
    if left.iter().any(|found| is_error(found) || found.code.id == case.code) {
        faults.push(format!("should be quiet after {}{}", case.quiet, listing(&left)));
    }
    faults.into_iter().map(|fault| format!("{} at {}: {fault}", case.code, case.at)).collect()
}

#[track_caller]
pub fn check_cases<'a>(cases: impl IntoIterator<Item = &'a Case>) {
    let faults: Vec<String> = cases.into_iter().flat_map(faults_of).collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

fn own_cases() -> impl Iterator<Item = &'static Case> {
    use super::*;
    let families = [
        files::CASES,
        unmeant_checks::CASES,
        actions::CASES,
        builder_choices::CASES,
        field_types::CASES,
        fight_needs::CASES,
        fight_tables::CASES,
        layer_fields::CASES,
        migrations::CASES,
        sheet_values::CASES,
        tracks::CASES,
        party::CASES,
        ids::CASES,
        stats_and_fields::CASES,
        block::CASES,
        gear::CASES,
        catalogs::CASES,
        layers::CASES,
        refs::CASES,
        sheet::CASES,
        builder::CASES,
        rests::CASES,
        combat::CASES,
        conditions::CASES,
        creatures::CASES,
        dangling_names::CASES,
        coverage::CASES,
    ];
    families.into_iter().chain(across::CASES).flatten().chain(resolution::cases())
}

fn all_cases() -> impl Iterator<Item = &'static Case> {
    own_cases().chain(super::item::cases()).chain(crate::ruleset::schema::tests::cases::CASES)
}

#[test]
fn each_rule_fires_stays_quiet_and_is_mended_by_its_fixes() {
    check_cases(own_cases());
}

#[test]
fn each_rule_on_an_item_fires_stays_quiet_and_is_mended_by_its_fixes() {
    check_cases(super::item::cases());
}

#[test]
fn every_code_has_a_case_and_its_own_id() {
    let mut ids: Vec<&str> = MARINARA.codes().iter().map(|code| code.id).collect();
    // What makes a package's codes fire is on disk, so they are tested with the workspace.
    let untested: Vec<_> = super::codes()
        .iter()
        .chain(crate::ruleset::schema::CODES)
        .map(|code| code.id)
        .filter(|id| !all_cases().any(|case| case.code == *id))
        .collect();
    assert!(untested.is_empty(), "no case for {untested:?}");
    ids.sort_unstable();
    assert_eq!(ids.windows(2).find(|pair| pair[0] == pair[1]), None);
}

proptest::proptest! {
    #![proptest_config(crate::testing::seeded(60))]

    /// Two cases' items are merged, so that each fix meets keys that its own case lacks.
    #[test]
    fn a_fix_on_an_item_works_whatever_else_the_item_has(picks: [proptest::sample::Index; 2]) {
        fn merge(own: &mut Value, other: &Value) {
            for (key, value) in other.as_object().into_iter().flatten() {
                if let Some(members) = own.as_object_mut() {
                    merge(members.entry(key).or_insert_with(|| value.clone()), value);
                }
            }
        }
        // An item that names another would lose it in the merge.
        let cases: Vec<&Case> = super::item::cases().filter(|case| !case.fires.contains("goods/")).collect();
        let [mut mixed, other] = picks.map(|pick| pick.get(&cases)).map(|case| patched(&[case.given, case.fires]));
        let mut item = mixed.node(&address("I")).to_value();
        merge(&mut item, &other.node(&address("I")).to_value());
        mixed.apply(&[crate::document::Change::Set(address("I"), item)], &|_, _| Vec::new()).unwrap();
        let codes = super::item::codes();
        let is_own = |fault: &&String| codes.iter().any(|code| fault.contains(&format!(" of {} gives", code.id)));
        let faults = faults_of_fixes(&mixed);
        assert_eq!(faults.iter().find(is_own), None);
    }
}
