use proptest::{prelude::*, sample::Index};
use serde_json::{Value, json};

use super::*;
use crate::testing::{any_json, same_data, seeded};

const SYNTAX: Syntax = Syntax { dialect: Dialect::Json, comment_key: Some("$comment"), long_lists: &["rows"] };

fn open(source: &str) -> Document {
    Document::new(Text::new("a", source, SYNTAX))
}

fn at(pointer: &str) -> Address {
    Address::new("a", pointer)
}

fn apply(document: &mut Document, changes: &[Change]) -> Result<Edit, EditError> {
    document.apply(changes, &|_, _| vec!["id", "label", "cost"])
}

#[track_caller]
fn check(before: &str, change: Change, after: &str) {
    let mut document = open(before);
    let edit = apply(&mut document, &[change]).unwrap();
    assert_eq!(document.main().source(), after);
    document.undo(&edit);
    assert_eq!(document.main().source(), before);
}

#[test]
fn many_texts_leave_a_list_in_one_scan() {
    let source = format!("[\"a\"{}, \"b\"]", ", \"a\"".repeat(2000));
    let mut document = Document::new(Text::new("a", &source, Syntax::JSON));
    let removals: Vec<_> = (1..=2000).rev().map(|index| Change::Remove(Address::new("a", "").child(index))).collect();
    let edit = apply(&mut document, &removals).unwrap();
    assert_eq!((edit.ops.len(), document.main().source().as_str()), (1, "[\"a\", \"b\"]"));
}

/// The source after the likeliest repair of each fault.
pub fn repaired(text: &Text) -> String {
    let mut splices: Vec<_> = text.faults().iter().flat_map(|fault| &fault.repairs[0].splices).collect();
    splices.sort_by_key(|splice| splice.range.start);
    let mut source = text.source();
    for splice in splices.into_iter().rev() {
        source.replace_range(splice.range.clone(), &splice.text);
    }
    source
}

#[test]
fn setting_a_value_touches_only_its_characters() {
    check("\u{feff}{\r\n\t\"a\" : 1.50, \"b\":2}", Change::set(at("b"), 30), "\u{feff}{\r\n\t\"a\" : 1.50, \"b\":30}");
    check(r#"{"a": 1.50}"#, Change::set(at("a"), 1.5), r#"{"a": 1.50}"#);
    check(
        r#"{"$comment": "x", "a": 1.0, "b": 2}"#,
        Change::set(at(""), json!({"a": 1})),
        r#"{"$comment": "x", "a": 1.0}"#,
    );
}

#[test]
fn new_text_follows_its_neighbours_and_the_usual_order() {
    check(r#"{"id":"a","cost":1}"#, Change::set(at("label"), "A"), r#"{"id":"a","label":"A","cost":1}"#);
    check(
        "{\r\n\t\"cost\": { \"a\": 1 }\r\n}",
        Change::set(at("id/x"), 2.0),
        "{\r\n\t\"id\": { \"x\": 2 },\r\n\t\"cost\": { \"a\": 1 }\r\n}",
    );
    check(
        "{\n  \"rows\": []\n}",
        Change::Append(at("rows"), json!({"id": "a"})),
        "{\n  \"rows\": [\n    { \"id\": \"a\" }\n  ]\n}",
    );
    check(
        "{\n  \"a\": {\n    \"b\": 1\n  }\n}",
        Change::set(at("c"), json!({"d": 2})),
        "{\n  \"a\": {\n    \"b\": 1\n  },\n  \"c\": {\n    \"d\": 2\n  }\n}",
    );
}

#[test]
fn removing_keeps_comments_and_takes_every_repeat_of_a_key() {
    check("[1, // one\n2 /* , */, // two\n3]", Change::Remove(at("1")), "[1, // one\n /* , */ // two\n3]");
    check(r#"{"a": 1, "b": 2, "a": 3}"#, Change::Remove(at("a")), r#"{"b": 2}"#);
    check("{\"a\": [\n  1\n]}", Change::Remove(at("a/0")), "{\"a\": []}");
}

#[test]
fn moving_and_copying_keep_the_spelling() {
    check("[1.50, 2, 3]", Change::Move { list: at(""), from: 0, to: 2 }, "[2, 3, 1.50]");
    check("[1.50, 2]", Change::Copy { from: at("0"), to: at("2") }, "[1.50, 2, 1.50]");
}

#[test]
fn a_failed_batch_changes_nothing() {
    let mut document = open(r#"{"a": 1}"#);
    let error = apply(&mut document, &[Change::set(at("b"), 2), Change::set(at("a/c"), 3)]).unwrap_err();
    assert_eq!(error, EditError::WrongType(at("a"), "an object"));
    assert_eq!(document.main().source(), r#"{"a": 1}"#);
    assert_eq!(apply(&mut open("{"), &[Change::set(at("a"), 1)]).unwrap_err(), EditError::BrokenSyntax("a".into()));
}

#[test]
fn untouched_members_of_a_long_list_keep_their_identity() {
    let mut document = open(r#"{"name": "x", "rows": [{"n": 1}, {"n": 2}]}"#);
    let (frame, second) = (document.main().frame_id(), document.node(&at("rows/1")).chunk_id());
    apply(&mut document, &[Change::set(at("rows/0/n"), 100)]).unwrap();
    assert_eq!(document.main().frame_id(), frame);
    apply(&mut document, &[Change::set(at("name"), "y"), Change::Insert(at("rows/0"), json!({"n": 0}))]).unwrap();
    assert!(document.node(&at("rows/2")).is_in(&second));
    assert_eq!(document.node(&at("rows/2/n")).raw(), "2");
}

#[test]
fn a_run_of_typing_is_one_step_and_undo_says_where_it_was() {
    let (mut document, mut history) = (open(r#"{"a": "", "b": ""}"#), History::default());
    for (key, text, run) in [("a", "x", 1), ("a", "xy", 1), ("b", "z", 2)] {
        let edit = apply(&mut document, &[Change::set(at(key), text)]).unwrap();
        history.push("Type", edit, Some(at(key)), Some(Run(run)));
    }
    assert_eq!([history.undo(&mut document), history.undo(&mut document)], [Some(at("b")), Some(at("a"))]);
    assert_eq!((document.main().source().as_str(), history.undo_label()), (r#"{"a": "", "b": ""}"#, None));
    history.redo(&mut document);
    assert_eq!(document.main().source(), r#"{"a": "xy", "b": ""}"#);
}

fn every_node<'a>(node: Node<'a>, found: &mut Vec<Node<'a>>) {
    found.push(node);
    node.items().chain(node.members().map(|(_, member)| member)).for_each(|member| every_node(member, found));
}

/// Picks a change that suits the chosen value, and makes it to `model` as well.
pub(super) fn change_both(document: &Document, model: &mut Value, pick: Index, action: u8, new: Value) -> Change {
    let mut nodes = Vec::new();
    every_node(document.main().root(), &mut nodes);
    let address = pick.get(&nodes).address();
    match (action, model.pointer_mut(&address.pointer.to_string()).unwrap()) {
        (0, Value::Array(items)) => {
            let index = pick.index(items.len() + 1);
            items.insert(index, new.clone());
            Change::Insert(address.child(index), new)
        }
        (1, Value::Array(items)) if !items.is_empty() => {
            let index = pick.index(items.len());
            items.remove(index);
            Change::Remove(address.child(index))
        }
        (2, Value::Array(items)) if !items.is_empty() => {
            let (moved, to) = (items.remove(0), pick.index(items.len() + 1));
            items.insert(to, moved);
            Change::Move { list: address, from: 0, to }
        }
        (0 | 2, Value::Object(members)) => {
            members.insert("new".into(), new.clone());
            Change::Set(address.child("new"), new)
        }
        (1, Value::Object(members)) if !members.is_empty() => {
            let key = members.keys().nth(pick.index(members.len())).unwrap().clone();
            members.remove(&key);
            Change::Remove(address.child(key.as_str()))
        }
        (_, old) => {
            *old = new.clone();
            Change::Set(address, new)
        }
    }
}

fn rows() -> impl Strategy<Value = Value> {
    let rows = prop::collection::vec(any_json().prop_map(|value| json!({"v": value})), 0..5);
    (rows, any_json()).prop_map(|(rows, other)| json!({"rows": rows, "other": other}))
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn random_edits_give_the_value_expected_and_undo_restores_every_byte(
        mut model in rows(),
        layout in 0..3,
        steps in prop::collection::vec((any::<Index>(), 0..4u8, any_json()), 1..10),
    ) {
        let before = match layout {
            0 => model.to_string(),
            1 => format!("{model:#}\n"),
            _ => format!("\u{feff}{model:#}").replace('\n', "\r\n"),
        };
        let (mut document, mut history) = (open(&before), History::default());
        for (pick, action, new) in steps {
            let change = change_both(&document, &mut model, pick, action, new);
            history.push("Edit", apply(&mut document, &[change]).unwrap(), None, None);
            let source = document.main().source();
            let written: Value = serde_json::from_str(source.trim_start_matches('\u{feff}')).unwrap();
            prop_assert!(same_data(&written, &model), "{source} is not {model}");
            prop_assert!(same_data(&document.main().root().to_value(), &model));
        }
        while history.undo_label().is_some() {
            history.undo(&mut document);
        }
        prop_assert_eq!(document.main().source(), before);
    }

    #[test]
    fn rescanning_in_part_equals_scanning_afresh(
        value in rows(),
        splices in prop::collection::vec((any::<Index>(), 0..12usize, "(\\{\"k\":1\\},|[\\[\\]{}\", 1a]){0,2}"), 1..6),
    ) {
        let mut source = value.to_string();
        let mut document = open(&source);
        for (index, len, text) in splices {
            let start = source.floor_char_boundary(index.index(source.len() + 1));
            let range = start..source.floor_char_boundary(start + len / 4 * len);
            source.replace_range(range.clone(), &text);
            apply(&mut document, &[Change::Splice { file: "a".into(), range, text }]).unwrap();
            let describe = |text: &Text| {
                let mut nodes = Vec::new();
                every_node(text.root(), &mut nodes);
                let nodes: Vec<_> = nodes.iter().map(|node| (node.address(), node.range(), node.to_value())).collect();
                (text.source(), text.faults().to_vec(), nodes)
            };
            prop_assert_eq!(describe(document.main()), describe(open(&source).main()));
        }
    }

    #[test]
    fn typing_anywhere_leaves_each_value_where_a_new_scan_finds_it(
        model in rows(),
        keys in prop::collection::vec((any::<Index>(), 0..3usize, "[a:剑 ]{0,2}"), 1..8),
    ) {
        fn layout(node: Node<'_>) -> Vec<(std::ops::Range<usize>, Option<&str>)> {
            let inner = node.items().chain(node.members().map(|(key, _)| node.get(key)));
            inner.flat_map(layout).chain([(node.range(), node.str())]).collect()
        }
        let mut document = open(&format!("{model:#}"));
        for (place, len, text) in keys {
            let (source, file) = (document.main().source(), document.main().name().clone());
            let quotes: Vec<usize> = source.match_indices('"').map(|(at, _)| at + 1).chain([0]).collect();
            let start = *place.get(&quotes);
            let range = start..source.floor_char_boundary(start + len);
            apply(&mut document, &[Change::Splice { file, range, text }]).unwrap();
            let fresh = open(&document.main().source());
            prop_assert_eq!(layout(document.main().root()), layout(fresh.main().root()));
            prop_assert_eq!(document.main().faults(), fresh.main().faults());
        }
    }
}
