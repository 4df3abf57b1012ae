use proptest::{prelude::*, sample::Index};
use serde_json::{Value, json};

use super::is_ambiguous;
use crate::{
    document::{
        Address, Change, Document, EditError, FaultKind, History, LineCounter, Syntax, Text,
        tests::{change_both, repaired},
    },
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
    let text = read("name: &2[lvl 10] &3Climb\n");
    assert_eq!(
        (text.faults()[0].kind, repaired(&text).as_str()),
        (FaultKind::Unquoted, "name: '&2[lvl 10] &3Climb'\n")
    );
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
fn a_block_that_ends_with_the_file_has_no_last_line_break() {
    assert_eq!(read("a: |\n  Big").root().to_value(), json!({"a": "Big"}));
    check_edit("a: | # c\n  Big", Change::set(at("b"), 2), "a: |- # c\n  Big\nb: 2");
    check_edit("a:\n- >+\n  Big", Change::set(at("b"), 2), "a:\n- >-\n  Big\nb: 2");
    check_edit("a: |\n  Big", Change::set(at("a"), "x\ny\n"), "a: |\n  x\n  y\n");
    check_edit("a: |\n  Big\nb: 2", Change::Remove(at("b")), "a: |\n  Big\n");
}

#[test]
fn an_anchor_that_no_alias_uses_stays_unless_it_was_text() {
    check_edit("a: &hp 30\n", Change::set(at("a"), 40), "a: &hp 40\n");
    check_edit("a: [&base x]\n", Change::set(at("a/0"), "z"), "a: [&base z]\n");
    check_edit("a: &ared boss\n", Change::set(at("a"), "&ared boss"), "a: '&ared boss'\n");
    check_edit("a: &c\n", Change::set(at("a"), "x"), "a: x\n");
}

/// Expects faults of one kind at these lines, whose repairs give `after`, with either line end.
#[track_caller]
fn check_slips(before: &str, kind: FaultKind, lines: &[usize], is_sure: bool, after: &str) {
    for newline in ["\n", "\r\n"] {
        let text = read(&before.replace('\n', newline));
        let mut index = LineCounter::new(&text);
        let found = text.faults().iter().map(|it| (it.kind, index.position(it.range.start).0, it.repairs[0].is_sure));
        assert_eq!(Vec::from_iter(found), Vec::from_iter(lines.iter().map(|line| (kind, *line, is_sure))), "{before}");
        assert_eq!(repaired(&text), after.replace('\n', newline));
        assert!(text.is_broken() && !read(after).is_broken());
    }
}

#[test]
fn a_quote_inside_a_text_is_named_at_its_line() {
    let check = |before, lines, is_sure, after| check_slips(before, FaultKind::InnerQuote, lines, is_sure, after);
    check("a: 1\nb: '&6Warden's Shade' # it's\n", &[2], true, "a: 1\nb: '&6Warden''s Shade' # it's\n");
    check("a:\n- 'it''s the dogs' day'\n- 'I\\'m'\n", &[2, 3], true, "a:\n- 'it''s the dogs'' day'\n- 'I''m'\n");
    check("a: 'one\n  it's two'\nb: 1", &[2], true, "a: 'one\n  it''s two'\nb: 1");
    check("a: \"他说\"你好\"，走了\"\n", &[1], true, "a: \"他说\\\"你好\\\"，走了\"\n");
    check("a: 'x' or 'y'\n", &[1], false, "a: 'x'' or ''y'\n");
    check_slips("a: 'x\nb: 'y'\n", FaultKind::Unclosed, &[1], false, "a: 'x'\nb: 'y'\n");
    check_slips("a: 'Big' Boss\n", FaultKind::Unquoted, &[1], false, "a: '''Big'' Boss'\n");
    assert!(read("a: ['it's']").faults()[0].message.contains("apostrophe"));
}

#[test]
fn a_faulty_colon_is_named_at_its_line_and_text_with_a_colon_is_left_alone() {
    let check = |before, lines, after| check_slips(before, FaultKind::MissingSpace, lines, true, after);
    check("a: 1\nb:4\nc:\n- x.yml:0.5\n- summon:y\n", &[2], "a: 1\nb: 4\nc:\n- x.yml:0.5\n- summon:y\n");
    check("a:1\nb:2\n", &[1, 2], "a: 1\nb: 2\n");
    check("a:\n- file:x\n  chance: 1\n  amount:2", &[2, 4], "a:\n- file: x\n  chance: 1\n  amount: 2");
    check("a: |\n  k:v\nb: one\n  k:v\nc:\n  k:v\nd:1\n", &[7], "a: |\n  k:v\nb: one\n  k:v\nc:\n  k:v\nd: 1\n");
    let (wide, plain) =
        ("a：1\nb：\n- 注意：小心\n力量： 3\nc: 甲：乙\n", "a: 1\nb:\n- 注意：小心\n力量: 3\nc: 甲：乙\n");
    check_slips(wide, FaultKind::FullWidth, &[1, 2, 4], true, plain);
}

#[test]
fn a_line_with_no_key_is_named_and_not_the_line_after_it() {
    let (tight, spaced) = ("a:\n-x.yml:1\n-b: 1\n  c: -d\n", "a:\n- x.yml:1\n- b: 1\n  c: -d\n");
    check_slips(tight, FaultKind::MissingSpace, &[2, 3], true, spaced);
    check_slips("a: 1\nb 4\nc = x y\nd: 2\n", FaultKind::MissingColon, &[2, 3], false, "a: 1\nb: 4\nc: x y\nd: 2\n");
    let (reply, remarked) = ("Sure!\n\nHere it is.\na: 1\n祝好\n", "# Sure!\n\n# Here it is.\na: 1\n# 祝好\n");
    check_slips(reply, FaultKind::Prose, &[1, 5], false, remarked);
    assert!(!read("Only a sentence").is_broken());
}

#[test]
fn an_odd_space_is_named_where_it_is_syntax_and_kept_where_it_is_text() {
    let check = |before: &str, lines, after: &str| {
        let odd = |text: &str| text.replace('_', "\u{a0}").replace('=', "\u{3000}");
        check_slips(&odd(before), FaultKind::OddSpace, lines, true, &odd(after));
    };
    check("a:_Bog_King\nb: 1\n", &[1], "a: Bog_King\nb: 1\n");
    check("a:_1\nb:\n-_c:_x\n__d:_2_#_e\n", &[1, 3, 3, 4, 4, 4], "a: 1\nb:\n- c: x\n  d: 2 #_e\n");
    check("a:=1\nb:\n- ==text\n- c: 1\n=d: 2\n", &[1, 5], "a: 1\nb:\n- ==text\n- c: 1\n  d: 2\n");
    check(
        "a:_x_#_c\nb: [1,_'x,_y',_Big_Z]\nc:\n- x.yml_\n",
        &[1, 1, 2, 2, 4],
        "a: x #_c\nb: [1, 'x,_y', Big_Z]\nc:\n- x.yml\n",
    );
    check("a:_1\nb: Fan_#1\n", &[1], "a: 1\nb: Fan_#1\n");
    check("a: 1\n_\nb: 'x'_\n", &[2, 3], "a: 1\n \nb: 'x' \n");
}

#[test]
fn a_key_that_slipped_out_of_a_list_entry_is_named() {
    let check = |before, after| check_slips(before, FaultKind::Outdented, &[3], false, after);
    check("a:\n- b: 1\nc: 2\n- b: 3\n", "a:\n- b: 1\n  c: 2\n- b: 3\n");
    check("a:\n  - b: 1\n  c: 2\nd: 3\n", "a:\n  - b: 1\n    c: 2\nd: 3\n");
    check("a:\n- b: 1\n c: 2\n", "a:\n- b: 1\n  c: 2\n");
}

#[test]
fn a_fence_and_the_sentences_outside_it_are_one_fault() {
    check_slips("```yml\na: 1\n```\n", FaultKind::Fence, &[1], true, "a: 1\n");
    check_slips("a: 1\n```yaml\nb: 2\n```\nc: 3\n", FaultKind::Fence, &[2], true, "a: 1\nb: 2\nc: 3\n");
    check_slips("好的，如下：\n\n```yaml\na: 1\n```\nIt's done!\n", FaultKind::Prose, &[1], true, "a: 1\n");
    check_slips("```\na: 1\n```\nNote: raise it\n", FaultKind::Prose, &[4], false, "a: 1\n");
}

#[test]
fn a_slip_beside_another_error_is_reported_with_it_and_only_guessed_at() {
    let text = read("a:1\nb: 2\nc: *x\n");
    let [slip, other] = text.faults() else { panic!("{:?}", text.faults()) };
    assert_eq!((slip.kind, slip.repairs[0].is_sure, other.range.start), (FaultKind::MissingSpace, false, 12));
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
        damage in prop::collection::vec((any::<Index>(), "[-\\[\\]{}\"',:?&*!|>#% \t\r\n\u{feff}\u{a0}：`剑]{0,2}"), 1..4),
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
