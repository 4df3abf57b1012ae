use proptest::{prelude::*, sample::Index};
use serde_json::{Value, json};

use super::is_ambiguous;
use crate::{
    document::{Address, Change, Document, EditError, FaultKind, History, Syntax, Text, tests::change_both},
    testing::{any_json, same_data, seeded},
};

fn read(source: &str) -> Text {
    Text::new("a", source, Syntax::YAML)
}

fn at(pointer: &str) -> Address {
    Address::new("a", pointer)
}

#[track_caller]
fn check_edit(before: &str, change: Change, after: &str) {
    let mut document = Document::new(read(before));
    document.apply(&[change], &|_, _| Vec::new()).unwrap();
    assert_eq!(document.main().source(), after);
}

#[test]
fn scalars_have_the_types_of_yaml_1_1() {
    let text =
        read("[+5, -0, -10, 010, 0x10, 1_000, 1:30, 08, 0o10, 60.0, .05, 1e-5, 5%, yes, Off, y, ~, '+5', 1.2.3]");
    let expected =
        json!([5, 0, -10, 8, 16, 1000, 90, "08", "0o10", 60, 0.05, 1e-5, "5%", true, false, "y", null, "+5", "1.2.3"]);
    assert_eq!(text.root().to_value(), expected);
    assert_eq!(text.root().nth(9).as_text(), Some("60.0"));
    let text = read("a: &c\nb: &6Big Boss\nc: $level &bX\nd: #ff0000\ne:\n- a.yml:0.5\n- a.yml: 0.5\n");
    let expected = json!({"a": null, "b": "Boss", "c": "$level &bX", "d": null, "e": ["a.yml:0.5", {"a.yml": 0.5}]});
    assert_eq!(text.root().to_value(), expected);
    assert!(["010", "1_000", "1:30", "08", "0o10", "no", "2024-01-01"].into_iter().all(is_ambiguous));
    assert!(!["10", "+5", "0x10", "1e-5", "007", "true", "y", "nan", "5%"].into_iter().any(is_ambiguous));
}

#[test]
fn ranges_count_bytes_and_leave_out_comments() {
    let text = read("\u{feff}---\n名: '剑''s' # 注\nb: |-\n  x # y\n  z\nc: two\n  lines # no\nd: [é, {k: \"\\\"\"}]");
    let raw = |path| text.root().at(path).raw().into_owned();
    assert_eq!(["名", "b", "c", "d"].map(raw), ["'剑''s'", "|-\n  x # y\n  z", "two\n  lines", "[é, {k: \"\\\"\"}]"]);
}

#[test]
fn quotes_and_brackets_may_go_on_at_any_indent() {
    let text = read("a:\n  b: 'one\ntwo'\n  c: [\n  1,\n  'x'\n]\nd: 1");
    assert_eq!(
        (text.faults(), text.root().to_value()),
        (&[][..], json!({"a": {"b": "one two", "c": [1, "x"]}, "d": 1}))
    );
}

#[test]
fn broken_text_gives_one_fault() {
    let laughs = (1..12).fold("a0: &a0 [x, x]\n".to_owned(), |text, n| {
        format!("{text}a{n}: &a{n} [{}]\n", format!("*a{}, ", n - 1).repeat(9))
    });
    let deep = "- ".repeat(5000);
    for source in [
        "a:\n\tb: 1",
        "a: 1\n b: 2",
        "a: 'x\nb: 1",
        "a: [1\nb: 2",
        "a: 1\n...\nb: 2",
        "a: *x",
        "a: &x [*x]",
        &laughs,
        &deep,
    ] {
        let text = read(source);
        assert!(text.is_broken() && text.faults().len() == 1, "{source}");
    }
    let fault = read("name: &2[lvl 10] &3Climb\n").faults()[0].clone();
    assert_eq!((fault.kind, fault.repair.unwrap().as_str()), (FaultKind::Unquoted, "'&2[lvl 10] &3Climb'"));
}

#[test]
fn edits_keep_comments_quoting_and_line_ends() {
    check_edit("a: \"x\" # c\r\nb: 1", Change::set(at("a"), "y"), "a: \"y\" # c\r\nb: 1");
    check_edit("a: +5 # c\n", Change::set(at("a"), "+5"), "a: '+5' # c\n");
    check_edit("a: &6Big Boss\n", Change::set(at("a"), "&6Boss"), "a: '&6Boss'\n");
    check_edit("a: 1 # c\r\nz: 1", Change::set(at("b/0/k"), 1), "a: 1 # c\r\nz: 1\r\nb:\r\n- k: 1");
    check_edit("a: # c\nb: 1\n", Change::Append(at("a"), json!("x")), "a: # c\n- x\nb: 1\n");
    check_edit("a: [1, 2] # c\n", Change::Append(at("a"), json!(0.00001)), "a: [1, 2, 0.00001] # c\n");
    check_edit("a: \"x\" #!String\n", Change::set(at("b"), "y"), "a: \"x\" #!String\nb: \"y\" #!String\n");
    check_edit("a: |-\n  x\n  y\nb: 1", Change::set(at("a"), "x\n\nz"), "a: |-\n  x\n\n  z\nb: 1");
    check_edit("- a: 1\n  b: 2\n", Change::Remove(at("0/a")), "- b: 2\n");
    check_edit("a: # c\n  - 1\n# d\nb: 2", Change::Remove(at("a/0")), "a: [] # c\n# d\nb: 2");
    check_edit(
        "- a: 010 # one\n  b: 1 # two\n- x\n",
        Change::Move { list: at(""), from: 0, to: 1 },
        "- x\n- a: 010 # one\n  b: 1 # two\n",
    );
    check_edit("# only a comment", Change::set(at("a"), 1), "# only a comment\na: 1");
}

#[test]
fn an_edit_through_an_alias_changes_only_that_place() {
    let source = "a: &x\n  k: 1\nb: *x\nc:\n  <<: *x\n  j: 2\n";
    assert_eq!(read(source).root().at("c/k").int(), Some(1));
    check_edit(source, Change::set(at("b/k"), 2), &source.replace("b: *x", "b:\n  k: 2"));
    check_edit(source, Change::set(at("c/k"), 3), &format!("{source}  k: 3\n"));
    let refused = Document::new(read(source)).apply(&[Change::Remove(at("a"))], &|_, _| Vec::new());
    assert_eq!(refused.unwrap_err(), EditError::WouldBreak("a".into()));
}

#[test]
fn a_block_keeps_the_comment_on_its_first_line() {
    check_edit("a: >- # c\n  Big\nb: 1\n", Change::set(at("a"), "New"), "a: New # c\nb: 1\n");
    check_edit("a: | # c\n  Big\nb: 1\n", Change::set(at("a"), json!(["x"])), "a: # c\n- x\nb: 1\n");
    check_edit("a: |- # c\n  Big\nb: 1\n", Change::set(at("a"), "x\ny"), "a: |- # c\n  x\n  y\nb: 1\n");
}

#[test]
fn a_new_key_goes_after_the_blank_lines_that_a_block_keeps() {
    check_edit("a: |+\n  Big\n\n\n", Change::set(at("b"), 2), "a: |+\n  Big\n\n\nb: 2\n");
    check_edit("a:\r\n- >+\r\n  x\r\n\r\n", Change::set(at("b"), 2), "a:\r\n- >+\r\n  x\r\n\r\nb: 2\r\n");
}

#[test]
fn an_edit_that_would_alter_another_value_is_refused() {
    for (source, change) in
        [("a: 1\n? b\n", Change::set(at("b"), "v")), ("a: |+\n  x\nb: 1\n\nc: 2\n", Change::Remove(at("b")))]
    {
        let mut document = Document::new(read(source));
        let refused = document.apply(&[change], &|_, _| Vec::new());
        assert_eq!(refused.unwrap_err(), EditError::WouldAlterMore("a".into()));
        assert_eq!(document.main().source(), source);
    }
}

#[test]
fn a_plan_that_would_alter_another_value_is_left_out_of_the_rest() {
    let mut document = Document::new(read("a: 1\n? b\nc: 1\n"));
    let plans = ["a", "b", "c"].map(|key| document.plan(&[Change::set(at(key), 2)], &|_, _| Vec::new()).unwrap());
    let (change, made) = document.main().join_plans(&plans).unwrap();
    document.apply(&[change], &|_, _| Vec::new()).unwrap();
    assert_eq!((made, document.main().source().as_str()), (vec![0, 2], "a: 2\n? b\nc: 2\n"));
}

#[test]
fn any_number_of_shallow_lines_is_read_and_other_text_is_left_alone() {
    let member =
        "- it's: \"a\nb\" # it's\n  block: |\n    'x\n    y\n  plain: one\n    'two\n  list: [it's, # ]\n']',\n2]\n";
    let text = read(&format!("all:\n{}", member.repeat(500)));
    let expected = json!({"it's": "a b", "block": "'x\ny\n", "plain": "one 'two", "list": ["it's", "]", 2]});
    assert_eq!(text.faults(), []);
    assert_eq!(text.root().to_value(), json!({"all": vec![expected; 500]}));
}

const LAYOUTS: [&str; 4] = [
    "# top\na: 1 # one\nb:\n- x: 'q'\n  y:\n  - 1\n  -\n- - 2\n  - 3\nc:\nd: >-\n  folded\n  text",
    "\u{feff}a:\r\n    b: # why\r\n        - \r\n            k: \"v\" #!String\r\n\r\n        - z\r\n    c: {}\r\n",
    "a: [1, [2, x: y], {k: v, e}] # end\nb: {\n  c: 1, # one\n  d: [ # none\n  ],\n}\n",
    "---\n- &unused 1\n- !!str 2\n- k: &list\n  - 3\n",
];

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn random_edits_give_the_value_expected_and_undo_restores_every_byte(
        before in prop::sample::select(&LAYOUTS[..]),
        steps in prop::collection::vec((any::<Index>(), 0..4u8, any_json()), 1..8),
    ) {
        let (mut document, mut history) = (Document::new(read(before)), History::default());
        let mut model = document.main().root().to_value();
        for (pick, action, new) in steps {
            let change = change_both(&document, &mut model, pick, action, new);
            let old = document.main().source();
            let edit = document.apply(std::slice::from_ref(&change), &|_, _| Vec::new());
            prop_assert!(edit.is_ok(), "{change:?} on {old:?}");
            history.push("Edit", edit.unwrap(), None, None);
            let text = document.main();
            prop_assert!(same_data(&text.root().to_value(), &model), "{change:?} on {old:?} gave {:?}", text.source());
        }
        while history.undo_label().is_some() {
            history.undo(&mut document);
        }
        prop_assert_eq!(document.main().source(), before);
    }

    #[test]
    fn any_text_reads_back_as_written(text in "[-a1 :#&'\"\n\t,.\\[_ex+é]{0,6}|yes|~|0o7|2024-01-01", pointer in "[abc]|b/0") {
        let mut document = Document::new(read("a: x\nb: [x]\nc: |\n  x\nd: 1\n"));
        document.apply(&[Change::set(at(&pointer), text.as_str())], &|_, _| Vec::new()).unwrap();
        prop_assert_eq!(document.node(&at(&pointer)).to_value(), Value::from(text));
    }

    #[test]
    fn damaged_text_still_gives_a_tree_and_refuses_or_takes_an_edit(
        source in prop::sample::select(&LAYOUTS[..]),
        damage in prop::collection::vec((any::<Index>(), "[-\\[\\]{}\"',:?&*!|>#% \t\r\n\u{feff}剑]{0,2}"), 1..4),
        (pick, action, new) in (any::<Index>(), 0..4u8, any_json()),
    ) {
        let mut source = source.to_owned();
        for (index, with) in damage {
            let at = source.floor_char_boundary(index.index(source.len() + 1));
            source.replace_range(at..source.ceil_char_boundary((at + 1).min(source.len())), &with);
        }
        let mut document = Document::new(read(&source));
        let mut model = document.main().root().to_value();
        prop_assert_eq!(document.main().source(), source);
        if !document.main().is_broken() {
            let change = change_both(&document, &mut model, pick, action, new);
            let _refused = document.apply(&[change], &|_, _| Vec::new());
            prop_assert!(!document.main().is_broken());
        }
    }
}
