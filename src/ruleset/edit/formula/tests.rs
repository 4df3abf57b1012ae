use proptest::prelude::*;
use serde_json::{Value, json};

use super::*;
use crate::{
    document::Document,
    ruleset::{
        check::rules::testing::{document, problems},
        model::{Ruleset, SCHEMA, id_of},
        preview::sheet::{Sheet, nearest},
        schema::paths,
    },
    shape::{Schema, Severity},
    testing::seeded,
};

/// The names that the property test uses, with their values on a blank sheet.
const VALUES: [(&str, f64); 6] = [
    ("Strength", 13.0),
    ("Strength save", 13.0),
    ("身法", -3.0),
    ("Sea legs", 7.0),
    ("Hit dice (max)", 2.5),
    ("Guard", 20.0),
];

fn sheet() -> Document {
    let ability = |id, label, default| json!({ "id": id, "label": label, "min": -20, "max": 20, "default": default });
    let patch = json!({
        "sheet/abilities": [ability("might", "Strength", 13), ability("agility", "身法", -3), ability("mind", "Sea legs", 7)],
        "sheet/saves/0/label": "Strength",
        "sheet/fields": [
            { "id": "dice", "label": "Hit dice (max)", "type": "number", "min": 0, "max": 9, "default": 2.5, "integer": false },
            { "id": "folk", "label": "Folk", "type": "enum", "values": ["elf", "orc"] },
        ],
        "sheet/derived/-": { "id": "guard", "label": "Guard", "op": "sum", "of": [{ "const": 20 }] },
        "items/binding": { "label": "Bound", "max": { "const": 3 } },
    });
    let mut document = document(&patch.to_string());
    let own = json!({ "id": "own", "label": "Own", "op": "sum", "of": [{ "const": 0 }] });
    let append = crate::document::Change::Append(document.main().address(paths::DERIVED), own);
    SCHEMA.apply(&mut document, &[append]).unwrap();
    document
}

fn own(document: &Document) -> Home {
    Home::Derived(Ruleset::new(document).derived().by_id("own").address())
}

fn binding(document: &Document) -> Home {
    Home::Reference(Ruleset::new(document).binding().get("max").address())
}

fn type_in(document: &mut Document, home: fn(&Document) -> Home, text: &str) {
    let ruleset = Ruleset::new(document);
    let formula = Terms::new(ruleset).parse(text).unwrap_or_else(|why| panic!("{text}: {why}"));
    let changes = write(ruleset, &home(document), &formula).unwrap();
    SCHEMA.apply(document, &changes).unwrap();
}

/// The text that is shown for a home, and its value on a blank sheet.
fn read_back(document: &Document, home: fn(&Document) -> Home) -> (String, f64) {
    let (ruleset, home) = (Ruleset::new(document), home(document));
    let (mut terms, sheet, node) = (Terms::new(ruleset), Sheet::blank(ruleset), document.node(home.address()));
    match home {
        Home::Derived(_) => (terms.formula_of_derived(ruleset, node).unwrap().to_string(), sheet.derived(id_of(node))),
        Home::Reference(_) => (terms.formula_of_reference(ruleset, node).unwrap().to_string(), sheet.value(node)),
    }
}

fn errors(document: &Document) -> Vec<String> {
    let found = problems(document).into_iter().filter(|problem| problem.severity() == Severity::Error);
    found.map(|problem| problem.message.clone()).collect()
}

fn last_derived(document: &Document, count: usize) -> Value {
    let all: Vec<Value> = Ruleset::new(document).derived().items().map(|derived| derived.to_value()).collect();
    all[all.len() - count..].into()
}

#[test]
fn a_formula_becomes_the_derived_values_that_it_needs() {
    let mut document = sheet();
    type_in(&mut document, own, "10 + Strength * 2");
    let expected = json!([
        { "id": "own_formula", "label": "Own, part 1", "op": "scale", "of": { "abilityScore": "might" }, "multiplier": 2 },
        { "id": "own", "label": "Own", "op": "sum", "of": [{ "const": 10 }, { "derived": "own_formula" }] },
    ]);
    assert_eq!(last_derived(&document, 2), expected);
}

#[test]
fn a_formula_reads_back_as_it_was_typed() {
    let many = ["Strength"; 30].join(" + ");
    for (text, value) in [
        ("10 + Strength * 2", 36.0),
        ("2 * Strength - Sea legs - 1", 18.0),
        ("-Strength", -13.0),
        ("Guard - (Strength + 身法 modifier)", 10.0),
        ("Guard - Strength * 2", -6.0),
        ("(Strength - 10) / 2", 1.0),
        ("Guard - Strength / 3", 16.0),
        ("Strength * 2 / 3", 8.0),
        ("(Strength / 2) * 3", 18.0),
        ("ceil(Strength / 2)", 7.0),
        ("ceil(Strength / 2 + Sea legs / 4)", 9.0),
        ("round(Hit dice (max))", 3.0),
        ("Hit dice (max) * 3", 7.5),
        ("floor(Strength * 1.5)", 19.0),
        ("max(1, min(身法, 5) + 2)", 1.0),
        ("Strength * Sea legs * Sea legs / 49", 13.0),
        ("Sea legs * Sea legs / 49", 1.0),
        ("Strength save + Armor of worn items", 13.0),
        (many.as_str(), 390.0),
    ] {
        let mut document = sheet();
        type_in(&mut document, own, text);
        assert_eq!((read_back(&document, own), errors(&document)), ((text.to_owned(), value), vec![]));
    }
}

#[test]
fn other_spellings_mean_the_same() {
    let terms = Terms::new(Ruleset::new(&sheet()));
    for (typed, shown) in [
        ("=10+might  MOD x2", "10 + Strength modifier * 2"),
        ("（身法＋２）×３", "(身法 + 2) * 3"),
        ("向上取整(身法调整值÷2)", "ceil(身法 modifier / 2)"),
        ("Round up (sea legs/2)", "ceil(Sea legs / 2)"),
        ("Strength / 2 * 3", "Strength * 3 / 2"),
        ("1/2 * Strength", "1 * Strength / 2"),
        ("(1/2) * Strength", "0.5 * Strength"),
    ] {
        assert_eq!(terms.parse(typed).map(|formula| formula.to_string()).as_deref(), Ok(shown));
    }
}

#[test]
fn what_a_sheet_cannot_do_is_said_plainly() {
    let (terms, deep) = (Terms::new(Ruleset::new(&sheet())), "(".repeat(500));
    for (typed, why) in [
        ("10 / Strength", "A sheet can divide only by a number, not by \"Strength\""),
        ("Strength / (2 - 2)", "Nothing can be divided by 0"),
        ("1d6 + Strength", "A sheet cannot roll dice, so a formula cannot have \"1d6\""),
        ("Strength ^ 2", "A sheet has no powers"),
        ("Strength > 2", "A formula cannot compare values"),
        ("sqrt(Strength)", "A sheet cannot do \"sqrt\""),
        ("10 + Strenght", "The sheet has no \"strenght\". Did you mean \"Strength\"?"),
        ("10 + Armor", "The sheet has no \"armor\". Did you mean \"Armor of worn items\"?"),
        ("10 +", "The formula is not finished"),
        ("max(1, 2", "A bracket is not closed"),
        ("max(1)", "max(…) takes two or more values"),
        ("1,5 * Strength", "Commas go only inside"),
        ("2 Strength", "A sign such as + or * is missing before \"strength\""),
        (deep.as_str(), "This formula has too many brackets"),
    ] {
        let said = terms.parse(typed).unwrap_err();
        assert!(said.starts_with(why), "{typed}: {said}");
    }
}

#[test]
fn a_name_is_completed_from_where_it_begins() {
    let terms = Terms::new(Ruleset::new(&sheet()));
    let complete = |text: &str| {
        let (start, found) = terms.completions(text);
        (text[..start].to_owned(), Vec::from_iter(found.iter().map(|term| term.name.as_str())).join("; "))
    };
    assert_eq!(complete("10 + stre"), ("10 + ".into(), "Strength; Strength modifier; Strength save".into()));
    assert_eq!(complete("2＊身"), ("2＊".into(), "身法; 身法 modifier".into()));
    assert_eq!(complete("1 + hit dice (m"), ("1 + ".into(), "Hit dice (max)".into()));
    assert_eq!([complete("10 + ").1, complete("1").1], ["", ""]);
}

#[test]
fn a_helper_that_something_else_reads_stays() {
    let mut document = sheet();
    type_in(&mut document, binding, "(Strength + 1) * 2");
    let summary = document.main().address("gm/sheetSummary/derived");
    let helper = last_derived(&document, 2)[0]["id"].clone();
    SCHEMA.apply(&mut document, &[crate::document::Change::Append(summary, helper.clone())]).unwrap();
    type_in(&mut document, binding, "3");
    assert_eq!((&last_derived(&document, 1)[0]["id"], errors(&document)), (&helper, vec![]));
}

#[test]
fn what_goes_into_a_skill_stands_above_what_reads_one() {
    let mut document = sheet();
    type_in(&mut document, own, "10 + Strength save");
    type_in(
        &mut document,
        |document| Home::Reference(Ruleset::new(document).skills().nth(0).address().child("cap")),
        "Guard / 2",
    );
    assert_eq!(errors(&document), [""; 0]);
}

#[test]
fn helpers_that_read_each_other_have_no_formula() {
    let circle = json!({ "id": "a_formula", "label": "A", "op": "sum", "of": [{ "derived": "a_formula" }, { "derived": "a_formula" }] });
    let document = document(&json!({ "sheet/derived/0": circle }).to_string());
    let ruleset = Ruleset::new(&document);
    assert_eq!(Terms::new(ruleset).formula_of_derived(ruleset, ruleset.derived().nth(0)), None);
}

#[test]
fn another_kind_keeps_the_input() {
    let change = |document: &mut Document, op| {
        let ruleset = Ruleset::new(document);
        let changes = change_kind(ruleset, ruleset.derived().by_id("own"), op).unwrap();
        SCHEMA.apply(document, &changes).unwrap();
        assert_eq!(errors(document), [""; 0], "{op}");
    };
    for (typed, ops, shown) in [
        ("Strength", &["scale", "stepTable", "sum"][..], "Strength"),
        ("Strength * 3", &["multiply", "scale"], "Strength * 3"),
        ("Strength / 2", &["max"], "max(Strength, 0)"),
        ("10 + Strength * 2", &["min"], "min(10, Strength * 2)"),
        ("10 + Strength * 2", &["stepTable", "sum"], "10 + Strength * 2"),
    ] {
        let mut document = sheet();
        type_in(&mut document, own, typed);
        for op in ops {
            change(&mut document, op);
        }
        assert_eq!(read_back(&document, own).0, shown);
    }
    let mut document = sheet();
    change(&mut document, "enumTable");
    change(&mut document, "wordsTable");
    let table = &last_derived(&document, 1)[0];
    assert_eq!([&table["from"], &table["table"]], [&json!({ "field": "folk" }), &json!({ "elf": 0, "orc": 0 })]);
}

/// Typed text with what it comes to, worked out here and not by the code under test.
fn typed_formula() -> impl Strategy<Value = (String, f64)> {
    let leaf = prop_oneof![
        (0..40).prop_map(|halves| f64::from(halves) / 2.0).prop_map(|number| (number.to_string(), number)),
        prop::sample::select(&VALUES[..]).prop_map(|(name, value)| (name.to_owned(), value)),
        prop::sample::select(&VALUES[..]).prop_map(|(name, value)| (name.to_uppercase(), value)),
    ];
    leaf.prop_recursive(4, 24, 8, |inner| {
        let signed = prop::collection::vec((any::<bool>(), inner.clone()), 2..15);
        let sum = signed.prop_map(|parts| {
            let text =
                parts.iter().map(|(is_added, (text, _))| format!("{} {text}", if *is_added { '+' } else { '-' }));
            let value = parts.iter().map(|(is_added, (_, value))| if *is_added { *value } else { -value });
            (format!("({})", Vec::from_iter(text).join(" ")), value.sum::<f64>())
        });
        let pair = (inner.clone(), inner.clone(), 0..3).prop_map(|((a, x), (b, y), how)| match how {
            0 => (format!("({a} * {b})"), x * y),
            1 => (format!("min({a}, {b})"), x.min(y)),
            _ => (format!("max({a},{b})"), x.max(y)),
        });
        let divided = (inner, prop::sample::select(&[2.0, 3.0, 4.0, 5.0, 10.0][..]), 0..3).prop_map(
            |((a, x), by, how)| match how {
                0 => (format!("floor({a} / {by})"), (x / by).floor()),
                1 => (format!("ceil({a}/{by})"), (x / by).ceil()),
                _ => (format!("round({a} / {by})"), nearest(x / by)),
            },
        );
        prop_oneof![sum, pair, divided]
    })
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn the_values_made_come_to_what_was_typed((text, value) in typed_formula(), is_own: bool) {
        prop_assume!(text.len() < 1000);
        let (mut document, home) = (sheet(), if is_own { own } else { binding });
        let (untouched, start) = (document.main().source(), read_back(&document, home).0);
        type_in(&mut document, home, &text);
        let (shown, made) = read_back(&document, home);
        prop_assert_eq!((made, errors(&document)), (value, vec![]), "{}", shown);

        type_in(&mut document, home, &shown);
        prop_assert_eq!(read_back(&document, home).1, value, "{}", shown);

        type_in(&mut document, home, &start);
        let data = |source: &str| serde_json::from_str::<Value>(source).unwrap();
        prop_assert_eq!(data(&document.main().source()), data(&untouched), "a helper is left");
    }

    #[test]
    fn no_text_makes_the_reader_panic(text in "[-+*/()., x0-9d身法e]{0,12}|\\PC{0,12}") {
        let terms = Terms::new(Ruleset::new(&sheet()));
        let (start, _) = terms.completions(&text);
        prop_assert!(text.is_char_boundary(start));
        if let Ok(formula) = terms.parse(&text) {
            prop_assert!(terms.parse(&formula.to_string()).is_ok(), "{}", formula);
        }
    }
}
