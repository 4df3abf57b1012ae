use proptest::{prelude::*, sample::Index};
use serde_json::{Value, json};

use super::*;
use crate::{
    document::Syntax,
    testing::{any_json, same_data, seeded},
};

fn document(source: &str) -> Document {
    Document::new(Text::new("a.json", source, Syntax { long_lists: &["entries"], ..Syntax::JSON }))
}

fn merged(base: &str, ours: &str, theirs: &str, side: Side) -> (String, Vec<Conflict>) {
    let (mut result, mut conflicts) = (document(ours), Vec::new());
    let changes = merge(&document(base), &result, &document(theirs), &mut |conflict| {
        conflicts.push(conflict);
        side
    });
    result.apply(&changes, &|_, _| Vec::new()).unwrap();
    (result.main().source(), conflicts)
}

#[track_caller]
fn check(base: Value, ours: Value, theirs: Value, expected: Value) {
    let (source, conflicts) = merged(&base.to_string(), &ours.to_string(), &theirs.to_string(), Side::Ours);
    assert_eq!((serde_json::from_str::<Value>(&source).unwrap(), conflicts), (expected, Vec::new()));
}

#[test]
fn members_are_matched_by_id_through_moves_additions_and_removals() {
    let item = |id: &str, n: i32| json!({"id": id, "label": id, "n": n});
    check(
        json!([item("a", 1), item("b", 1), item("c", 1), item("d", 1)]),
        json!([item("a", 1), item("b", 2), item("x", 1), item("c", 1)]),
        json!([item("y", 1), item("c", 3), item("b", 1), item("a", 1), item("d", 1)]),
        json!([item("y", 1), item("c", 3), item("b", 2), item("x", 1), item("a", 1)]),
    );
    check(json!(["a", "b", "c"]), json!(["c", "a", "b"]), json!(["a", "x", "b", "c"]), json!(["c", "a", "x", "b"]));
    check(json!(["a"]), json!(["a", "x", "z"]), json!(["a", "x"]), json!(["a", "x", "z"]));
}

#[test]
fn an_edit_follows_a_member_whose_id_changed_or_that_has_none() {
    check(
        json!([{"id": "a", "label": "A", "n": 1}]),
        json!([{"id": "b", "label": "A", "n": 1}]),
        json!([{"id": "a", "label": "A", "n": 2}]),
        json!([{"id": "b", "label": "A", "n": 2}]),
    );
    check(
        json!([{"item": "a", "weight": 1}, {"item": "b", "weight": 1}]),
        json!([{"item": "b", "weight": 1}, {"item": "c", "weight": 1}]),
        json!([{"item": "a", "weight": 1}, {"item": "b", "weight": 9}]),
        json!([{"item": "b", "weight": 9}, {"item": "c", "weight": 1}]),
    );
}

#[test]
fn the_spelling_of_both_sides_stays() {
    let base = "{\n  \"a\": 1,\n  \"b\": 2,\n  \"c\": 3\n}\n";
    let (ours, theirs) = (base.replace("1,", "1.50, // mine"), base.replace("3", "  4e0"));
    assert_eq!(merged(base, &ours, &theirs, Side::Ours), (ours.replace("3", "  4e0"), Vec::new()));
    assert_eq!(merged(base, &base.replace('2', "5"), r#"{"c":3,"b":2,"a":7}"#, Side::Ours).0, r#"{"c":3,"b":5,"a":7}"#);
}

#[test]
fn only_a_true_conflict_asks_and_it_shows_both_sides() {
    let base = r#"[{"id":"a","label":"Rope","n":1,"m":1},{"id":"b","n":1}]"#;
    let ours = r#"[{"id":"a","label":"Rope","n":2,"m":2}]"#;
    let theirs = r#"[{"id":"a","label":"Rope","n":3,"m":1},{"id":"b","n":4}]"#;
    let (source, conflicts) = merged(base, ours, theirs, Side::Theirs);
    assert_eq!(source, theirs.replace(r#""m":1"#, r#""m":2"#));
    let shown: Vec<_> = conflicts.into_iter().map(|one| (one.place, one.ours, one.theirs)).collect();
    let member = |name: &str| Waypoint::Member(name.into());
    let changed = (vec![member("Rope"), Waypoint::Key("n".into())], Some(json!(2)), Some(json!(3)));
    assert_eq!(shown, [changed, (vec![member("b")], None, Some(json!({ "id": "b", "n": 4 })))]);
    assert_eq!(merged(base, ours, theirs, Side::Ours).0, ours);
    assert_eq!(merged("[1,2,3]", "[2,1,3]", "[1,3,2]", Side::Ours).1[0].place, [Waypoint::Order]);
}

#[test]
fn an_edit_is_not_merged_onto_a_line_that_replaced_its_own() {
    let line = |subject: &str, rest: &str| format!(r#"[{{"item":"a/first"}},{{{subject},"weight":2{rest}}}]"#);
    let (rope, lamp) = (r#""item":"kit/rope""#, r#""item":"kit/lamp""#);
    let (tools, arms) = (r#""pick":{"category":"tool"}"#, r#""pick":{"category":"arms"}"#);
    for (old, new) in [(rope, lamp), (rope, tools), (tools, arms), (tools, lamp)] {
        let (base, counted, replaced) = (line(old, ""), line(old, r#","count":3"#), line(new, ""));
        for (ours, theirs) in [(&counted, &replaced), (&replaced, &counted)] {
            for (side, expected) in [(Side::Ours, ours), (Side::Theirs, theirs)] {
                let (source, conflicts) = merged(&base, ours, theirs, side);
                let data = |source: &str| serde_json::from_str::<Value>(source).unwrap();
                assert_eq!((data(&source), conflicts.len()), (data(expected), 1));
            }
        }
    }
    check(
        json!([{"item": "a", "count": "1d4", "weight": 1}]),
        json!([{"item": "a", "count": "2d4", "weight": 1}]),
        json!([{"item": "a", "count": "1d4", "weight": 5}]),
        json!([{"item": "a", "count": "2d4", "weight": 5}]),
    );
}

#[test]
fn a_half_written_file_is_never_merged() {
    let (source, conflicts) = merged("[\n1,\n2,\n3\n]", "[\n9,\n2,\n3\n]", "[\n1,\n2,\n", Side::Ours);
    assert_eq!((source.as_str(), conflicts.len()), ("[\n9,\n2,\n3\n]", 1));
}

fn leaves(node: Node<'_>, found: &mut Vec<String>) {
    if node.is_empty() {
        found.push(node.address().pointer.to_string());
    }
    node.items().chain(node.members().map(|(_, member)| member)).for_each(|member| leaves(member, found));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn edits_to_different_values_merge_with_both_kept(
        members in prop::collection::vec(any_json(), 1..5),
        edits in prop::collection::vec((any::<Index>(), any::<bool>()), 1..8),
        pretty in any::<[bool; 3]>(),
    ) {
        let entries = members.iter().enumerate().map(|(n, data)| json!({"id": format!("e{n}"), "data": data}));
        let base = json!({"entries": entries.collect::<Value>(), "plain": members});
        let mut pointers = Vec::new();
        leaves(document(&base.to_string()).main().root(), &mut pointers);
        let unedited = document(&base.to_string());
        pointers.retain(|pointer| !align::is_name(unedited.node(&unedited.main().address(pointer))));
        let (mut ours, mut theirs, mut expected) = (base.clone(), base.clone(), base.clone());
        for (n, (index, is_ours)) in edits.iter().enumerate().take(pointers.len()) {
            let pointer = pointers.swap_remove(index.index(pointers.len()));
            for version in [if *is_ours { &mut ours } else { &mut theirs }, &mut expected] {
                *version.pointer_mut(&pointer).unwrap() = format!("edit {n}").into();
            }
        }
        let write = |value: &Value, pretty| if pretty { format!("{value:#}") } else { value.to_string() };
        let (source, conflicts) =
            merged(&write(&base, pretty[0]), &write(&ours, pretty[1]), &write(&theirs, pretty[2]), Side::Ours);
        prop_assert_eq!(conflicts, []);
        prop_assert!(same_data(&serde_json::from_str(&source).unwrap(), &expected), "{source}");
    }

    #[test]
    fn any_two_versions_merge_and_a_lone_change_wins(base in any_json(), ours in any_json(), theirs in any_json()) {
        let (source, _) = merged(&base.to_string(), &ours.to_string(), &theirs.to_string(), Side::Theirs);
        prop_assert!(serde_json::from_str::<Value>(&source).is_ok());
        let (source, conflicts) = merged(&base.to_string(), &ours.to_string(), &format!("{base:#} "), Side::Theirs);
        prop_assert!(conflicts.is_empty() && same_data(&serde_json::from_str(&source).unwrap(), &ours), "{source}");
    }
}
