use proptest::prelude::*;
use serde_json::{Value, json};

use crate::{
    document::{Dialect, FaultKind, Syntax, Text, tests::repaired},
    testing::{any_json, same_data, seeded},
};

fn strict(source: &str) -> Text {
    Text::new("a.json", source, Syntax::JSON)
}

#[track_caller]
fn check_slip(source: &str, kind: FaultKind, meant: Value) {
    let text = strict(source);
    assert_eq!(text.faults().iter().map(|fault| fault.kind).collect::<Vec<_>>()[..1], [kind]);
    assert_eq!(text.root().to_value(), meant);
    let mended = repaired(&text);
    assert_eq!(serde_json::from_str::<Value>(&mended).unwrap(), meant);
}

#[test]
fn slips_are_named_read_as_meant_and_repaired() {
    check_slip("{\"a\": 1 // one\n}", FaultKind::Comment, json!({"a": 1}));
    check_slip("[1, /* two */ 2]", FaultKind::Comment, json!([1, 2]));
    check_slip("[1, 2,]", FaultKind::TrailingComma, json!([1, 2]));
    check_slip("[1，]", FaultKind::TrailingComma, json!([1]));
    check_slip("{'a': 'b\"'}", FaultKind::SingleQuotes, json!({"a": "b\""}));
    check_slip("{“a”: “b”}", FaultKind::CurlyQuotes, json!({"a": "b"}));
    check_slip("{a: 1}", FaultKind::BareKey, json!({"a": 1}));
    check_slip("[\u{3000}1,\u{a0}2]", FaultKind::OddSpace, json!([1, 2]));
    check_slip("｛\"a\"：1，\"b\": 2｝", FaultKind::FullWidth, json!({"a": 1, "b": 2}));
    check_slip("```json\n[1]\n```\n", FaultKind::Fence, json!([1]));
    check_slip("{\"a\": 1\n\"b\": 2}", FaultKind::MissingComma, json!({"a": 1, "b": 2}));
    check_slip("[\"a\tb\nc\"]", FaultKind::RawControl, json!(["a\tb\nc"]));
    check_slip(r#"["C:\dir"]"#, FaultKind::BadEscape, json!(["C:\\dir"]));
    check_slip("[+5, .5, 007]", FaultKind::BadNumber, json!([5, 0.5, 7]));
    check_slip("[True]", FaultKind::MiscasedWord, json!([true]));
}

#[test]
fn a_repair_keeps_every_character_of_a_path_and_every_digit() {
    check_slip(r#"["C:\notes\items"]"#, FaultKind::BadEscape, json!([r"C:\notes\items"]));
    check_slip(r"['it\'s']", FaultKind::SingleQuotes, json!(["it's"]));
    check_slip("[007]", FaultKind::LeadingZero, json!([7]));
    assert_eq!(repaired(&strict("+12345678901234567891")), "12345678901234567891");
}

/// Expects one fault, whose likeliest repair gives `after`, with either line end.
#[track_caller]
fn check_cause(before: &str, kind: FaultKind, is_sure: bool, after: &str) {
    for newline in ["\n", "\r\n"] {
        let text = strict(&before.replace('\n', newline));
        let found: Vec<_> = text.faults().iter().map(|it| (it.kind, it.repairs.first().map(|it| it.is_sure))).collect();
        assert_eq!(found, [(kind, Some(is_sure))], "{before}");
        assert_eq!(repaired(&text), after.replace('\n', newline));
        assert_eq!(text.root().to_value(), serde_json::from_str::<Value>(after).unwrap());
    }
}

#[track_caller]
fn check_broken(source: &str) {
    let text = strict(source);
    let is_misnamed = |kind| matches!(kind, FaultKind::Prose | FaultKind::InnerQuote | FaultKind::NumberComma);
    assert!(text.is_broken() && !text.faults().iter().any(|it| is_misnamed(it.kind)), "{source}: {:?}", text.faults());
}

#[test]
fn the_json_in_a_chat_reply_is_found() {
    const JSON: &str = "{\n  \"id\": \"长剑\",\n  \"tags\": [{\"a\": 1}]\n}\n";
    for (before, after, is_sure) in [
        ("Sure! Here is {your} ruleset:\n\n```json\n", "```\n\nWant {more} [items]?\n", true),
        ("好的，规则如下：\n```\n", "```\n祝你玩得开心！", true),
        ("\"Tides\" is ready.\n```json\n", "```", true),
        ("```json\n", "```\nEnjoy.", true),
        ("1. Here it is:\n", "", false),
        ("{Name} follows: ", "That's all }", false),
        ("", "\nP.S. raise the prices", false),
        ("Each is like {\"id\": \"x\"} or {\"id\": ...}:\n```json\n", "```", false),
        ("Here:\n```json\n", "```\nAnd:\n```json\n[1]\n```", false),
        ("// mine\nHere:\n```json\n", "```", false),
    ] {
        check_cause(&format!("{before}{JSON}{after}"), FaultKind::Prose, is_sure, JSON);
    }
    for (opening, closing) in [("```json\n", "```\n"), ("``` json\n", "```"), ("`", "`"), ("", "`")] {
        check_cause(&format!("{opening}{JSON}{closing}"), FaultKind::Fence, true, JSON);
    }
    let kinds = |source: &str| strict(source).faults().iter().map(|fault| fault.kind).collect::<Vec<_>>();
    assert_eq!(kinds("Here:\n{\n\"a\": [\n{\"b\": 1"), [FaultKind::Prose, FaultKind::Unclosed]);
    assert_eq!(kinds("Here:\n{\"a\": 1,}"), [FaultKind::Prose, FaultKind::TrailingComma]);
}

#[test]
fn json_with_a_bracket_too_few_or_too_many_is_not_taken_for_prose() {
    for source in
        ["\"a\": 1,\n\"b\": {\"c\": 2}\n}", "{\"a\": 1},\n\"b\": 2}", "{\"a\": 1}\n\"b\": 2}", "{}{}", "Sorry, no."]
    {
        check_broken(source);
    }
}

#[test]
fn quotes_inside_a_text_are_kept_as_text() {
    for (meant, is_sure) in [
        ("Sailors call it \"the long tail\", and trust it.", true),
        ("\"Rope\" or \"Cord\"", true),
        ("Say \"yes\", \"no\", or \"maybe\".", true),
        ("A 5\", thin nail", true),
        ("他说\"你好\"，然后走了", true),
        ("Marked \"note\": keep dry", true),
        ("Named \"Hope\", \"Joy\": both", true),
        ("A \"pike\", note: long", true),
        ("x\" or \"y", false),
        ("an \"open one", false),
    ] {
        for layout in ["{\n  \"a\": @,\n  \"b\": \"c\"\n}", "{\"a\":@,\"b\":\"c\"}", "{ \"a\": @ }"] {
            let [before, after] = [format!("\"{meant}\""), json!(meant).to_string()].map(|it| layout.replace('@', &it));
            check_cause(&before, FaultKind::InnerQuote, is_sure, &after);
        }
    }
    let (list, mended) = (r#"["say "yes", "no" now", "\u00e9"]"#, r#"["say \"yes\", \"no\" now", "\u00e9"]"#);
    check_cause(list, FaultKind::InnerQuote, true, mended);
    check_cause("{\"a\": 'it's'}", FaultKind::InnerQuote, false, "{\"a\": \"it's\"}");
    for lost in [r#"{"a": "x" "b": "y"}"#, r#"{"a": "x, "b": "y"}"#, r#"["a" "b"]"#, r#"["a, "b", "c"]"#] {
        check_broken(lost);
    }
}

#[test]
fn a_backslash_before_a_mark_is_removed() {
    check_cause(
        r#"["A sailor\'s, \u00e9\n dog\'s"]"#,
        FaultKind::NeedlessEscape,
        true,
        r#"["A sailor's, \u00e9\n dog's"]"#,
    );
    check_cause(r#"["snake\_case"]"#, FaultKind::NeedlessEscape, false, r#"["snake_case"]"#);
    assert!(!strict(r#"["C:\notes\'s"]"#).faults()[0].repairs[0].is_sure);
}

#[test]
fn a_comma_in_a_number_is_named_and_one_between_numbers_is_no_fault() {
    for (written, is_sure, meant) in [
        ("1,500,000", true, "1500000"),
        ("-1,500.25", true, "-1500.25"),
        ("1,500", false, "1500"),
        ("1，000", false, "1000"),
        ("0,5", false, "0.5"),
        ("0,125", false, "0.125"),
        ("1.500,50", false, "1500.50"),
    ] {
        for layout in ["{\"a\": @,\n\"b\": [1,500]}", "{\"a\":@}"] {
            check_cause(&layout.replace('@', written), FaultKind::NumberComma, is_sure, &layout.replace('@', meant));
        }
    }
    assert_eq!(strict("[1,000]").faults()[0].kind, FaultKind::NumberComma);
    check_broken("{\"a\": 1,2,3}");
    let text = Text::new("a", "{0: 30,100: 2,1 : 5}", Syntax::plain(Dialect::LenientJson));
    assert_eq!((text.faults(), text.root().to_value()), (&[][..], json!({"0": 30, "100": 2, "1": 5})));
}

#[test]
fn each_text_of_many_raw_lines_finds_its_own_end() {
    let lines = "a line\n".repeat(50_000);
    check_slip(&format!("[\"{lines}\", \"a\nb\"]"), FaultKind::RawControl, json!([lines, "a\nb"]));
    assert!(strict("{\"a\": \"x\ny\", \"b\": \"z,\n\"c\": 1}").faults().iter().any(|f| f.kind == FaultKind::Unclosed));
}

#[test]
fn the_members_of_wide_containers_are_found_by_key_by_index_and_by_address() {
    let members: Vec<String> = (0..300).map(|n| format!("\"k{}\": [{n}]", n % 200)).collect();
    let items = vec!["{\"a\": [0]}"; 300].join(",");
    let text = strict(&format!("{{{}, \"list\": [{items}]}}", members.join(",")));
    let root = text.root();
    assert_eq!(["k0", "k150", "k200"].map(|key| root.get(key).nth(0).int()), [Some(200), Some(150), None]);
    for pointer in ["k7/0", "k199", "list/0", "list/299/a/0"] {
        assert_eq!(root.follow(&text.address(pointer).pointer).address(), text.address(pointer));
    }
    assert_eq!(text.slice(root.get("k150").key_range().unwrap()), "\"k150\"");
    assert_eq!(root.get_any_case("K0").nth(0).int(), Some(200));
    assert!(!root.get("list").nth(300).exists());
}

#[test]
fn broken_text_gives_one_fault_and_what_came_before() {
    let deep = "[".repeat(100_000);
    for (source, kind) in [
        ("", FaultKind::Empty),
        ("{\"a\": 1, \"b\": ", FaultKind::Unclosed),
        ("{\"a\": 1, \"b\": \"x,\n\"c\": 2}", FaultKind::Unclosed),
        ("{\"a\": 1, \"b\": [2\n\"c\": 3}", FaultKind::Unexpected),
        ("{\"a\": 1}}", FaultKind::Unexpected),
        ("{\"a\": 1,\n<<<<<<< HEAD\n", FaultKind::ConflictMarker),
        (&deep, FaultKind::TooDeep),
    ] {
        let text = strict(source);
        assert_eq!(text.faults().iter().map(|fault| fault.kind).collect::<Vec<_>>(), [kind], "{source}");
        assert_eq!(text.root().get("a").int(), source.starts_with('{').then_some(1));
    }
}

#[test]
fn the_lenient_dialect_reads_what_json_net_reads() {
    let text = Text::new("a", "{0: 010, b: [0x10, .5, 'x',], /* c */}", Syntax::plain(Dialect::LenientJson));
    assert_eq!(text.faults(), []);
    assert_eq!(text.root().to_value(), json!({"0": 8, "b": [16, 0.5, "x"]}));
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn the_scanner_agrees_with_serde_json(
        value in any_json(),
        pretty: bool,
        damage in prop::collection::vec((any::<prop::sample::Index>(), "[\\[\\]{}\",:\\\\/ \t\n01.+'`u，“\u{a0}-]?"), 0..3),
    ) {
        let mut source = if pretty { format!("{value:#}") } else { value.to_string() };
        for (index, with) in damage {
            let at = source.floor_char_boundary(index.index(source.len() + 1));
            source.replace_range(at..source.ceil_char_boundary((at + 1).min(source.len())), &with);
        }
        let text = strict(&source);
        prop_assert_eq!(text.source(), source.clone());
        match serde_json::from_str::<Value>(&source) {
            Ok(expected) => {
                prop_assert_eq!(text.faults(), []);
                prop_assert!(same_data(&text.root().to_value(), &expected));
            }
            // JavaScript reads a huge number as infinity, so that is no fault of syntax.
            Err(error) => prop_assert!(!text.faults().is_empty() || error.to_string().contains("out of range")),
        }
    }
}
