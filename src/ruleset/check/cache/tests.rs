use proptest::prelude::*;
use serde_json::json;

use super::RulesetChecker;
use crate::{
    document::{Address, Change, Document, Node, Step},
    ruleset::{
        MARINARA,
        check::rules::testing::{self, problems},
        examples::EXAMPLES,
    },
    shape::{Checker, Editor, Format, Problem},
    testing::{any_json, seeded},
};

/// A small ruleset that has one of most things, and a few problems whose messages draw on labels.
fn document() -> Document {
    testing::document(
        r#"{"base": "market gear file fake layer list forms", "items/tags": [{"id": "t", "label": "Shot"}],
            "X/item/tags": ["shot"], "X/aliases": ["Thing"], "S/stock/table": "pockets", "S/honest": false,
            "items/lootTables/0/entries": [{"item": "more/far"}, {"filter": {"category": "supply"}}, {"item": "goods/fake"}],
            "sheet/lists/0/pools": {"nameColumn": "name"}, "K/hangsOn/spends": "wind", "K/shapeKeeps": ["feats/wind", "howl"],
            "CR/actions/-": {"id": "howl", "name": "Howl", "budget": "action", "sequence": [{"action": "howl"}]},
            "catalogs/3": {"id": "feats", "label": "Feats", "feeds": ["feats"], "entries": [{"id": "wind", "label": "Wind",
                "rows": [{"list": "feats", "values": {"name": "Wind"}}], "mechanics": {"amends": [{"entry": "more/far"}]}}]},
            "catalogs/0/entries/-": {"id": "axe", "label": "Axe", "item": {"category": "weapon", "slots": {"hands": 1},
                "stats": {"armor": 1}, "attack": {"budget": "action", "damage": {"dice": "1d6", "type": "sharp"}, "reach": 2},
                "use": {"kind": "debuff", "budget": "action", "applies": [{"condition": "dazed", "duration": {"rounds": 1}}]}}}}"#,
    )
}

fn all_values(document: &Document) -> Vec<Node<'_>> {
    let mut values: Vec<Node<'_>> = document.texts().map(|text| text.root()).collect();
    let mut next = 0;
    while let Some(&node) = values.get(next) {
        values.extend(node.items().chain(node.members().map(|(_, member)| member)));
        next += 1;
    }
    values
}

#[derive(Clone, Debug)]
enum Act {
    Retype(serde_json::Value),
    /// Takes the value of another place, which is often a name that means something.
    Borrow(prop::sample::Index),
    Remove,
    Duplicate,
    MoveToFront,
    BreakSyntax,
    Fix(prop::sample::Index),
    Undo,
}

fn any_act() -> impl Strategy<Value = Act> {
    prop_oneof![
        2 => any_json().prop_map(Act::Retype),
        4 => any::<prop::sample::Index>().prop_map(Act::Borrow),
        3 => Just(Act::Remove),
        2 => Just(Act::Duplicate),
        2 => Just(Act::MoveToFront),
        1 => Just(Act::BreakSyntax),
        2 => any::<prop::sample::Index>().prop_map(Act::Fix),
        2 => Just(Act::Undo),
    ]
}

fn changes(editor: &Editor, place: prop::sample::Index, act: &Act) -> Vec<Change> {
    let values = all_values(editor.document());
    let node = *place.get(&values);
    let address = node.address();
    let member = (1..=address.steps().len())
        .map(|depth| address.prefix(depth))
        .rfind(|outer| outer.steps().len() < 5 && matches!(outer.last(), Some(Step::Index(_))));
    match (act, member) {
        (Act::Retype(value), _) => vec![Change::Set(address, value.clone())],
        (Act::Borrow(other), _) => {
            let alike: Vec<_> = values.iter().filter(|value| value.value_type() == node.value_type()).collect();
            vec![Change::Set(address, if alike.is_empty() { json!(0) } else { other.get(&alike).to_value() })]
        }
        (Act::Duplicate, Some(member)) => vec![Change::Copy { from: member.clone(), to: member }],
        (Act::MoveToFront, Some(member)) => match (member.parent(), member.last()) {
            (Some(list), Some(&Step::Index(from))) => vec![Change::Move { list, from, to: 0 }],
            _ => Vec::new(),
        },
        (Act::BreakSyntax, _) => vec![Change::Splice { file: address.file, range: node.range(), text: "[".into() }],
        (Act::Fix(which), _) => {
            let fixes: Vec<_> = editor.report().problems().iter().flat_map(|problem| &problem.fixes).collect();
            if fixes.is_empty() { Vec::new() } else { which.get(&fixes).changes.clone() }
        }
        _ => vec![Change::Remove(address)],
    }
}

fn assert_fresh(editor: &Editor) {
    let fresh = MARINARA.checker().check(editor.document());
    assert_eq!(editor.report().problems(), fresh.problems(), "in {}", editor.document().main().source());
    assert_eq!(editor.report().names, fresh.names);
    assert_eq!(editor.report().unjudged, fresh.unjudged);
}

fn assert_same_with_fixes_tried_later(editor: &Editor) {
    let (document, mut checker) = (editor.document(), RulesetChecker::with_untried_fixes());
    let report = checker.check(document);
    let tried = |problem: &Problem| Problem { fixes: checker.tried_fixes(document, problem), ..problem.clone() };
    let tried: Vec<_> = report.problems().iter().map(|problem| tried(problem).into()).collect();
    assert_eq!(editor.report().problems(), tried, "in {}", document.main().source());
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn after_any_edits_the_kept_problems_are_those_of_a_fresh_check(
        acts in prop::collection::vec((any::<prop::sample::Index>(), any_act()), 1..12),
        example in prop::option::weighted(0.2, 0..EXAMPLES.len()),
    ) {
        let mut editor = Editor::new(example.map_or_else(document, |at| EXAMPLES[at].document()), &MARINARA);
        for (place, act) in &acts {
            if matches!(act, Act::Undo) || editor.document().texts().any(|text| text.is_broken()) {
                editor.undo();
            } else {
                editor.apply("", &changes(&editor, *place, act)).ok();
            }
            assert_fresh(&editor);
        }
        assert_same_with_fixes_tried_later(&editor);
    }
}

/// Sets a value, and says whether the problem at an address is the very one that was there before.
fn keeps(editor: &mut Editor, path: &str, value: serde_json::Value, address: &Address) -> bool {
    let before = editor.report().at(address)[0].clone();
    editor.apply("", &[Change::Set(editor.document().main().address(path), value)]).unwrap();
    assert_fresh(editor);
    std::sync::Arc::ptr_eq(&before, &editor.report().at(address)[0])
}

#[test]
fn an_entry_is_checked_again_only_when_what_it_reads_changes() {
    let (mut editor, tag) =
        (Editor::new(document(), &MARINARA), Address::new("catalogs/more.json", "entries/0/item/tags/0"));
    assert!(keeps(&mut editor, "items/market/sellers/0/label", json!("Fence"), &tag));
    assert!(keeps(&mut editor, "catalogs/0/entries/0/label", json!("Other"), &tag));
    assert!(!keeps(&mut editor, "items/tags/0/label", json!("Powder"), &tag));
    assert!(!keeps(&mut editor, "items/slots/0/count", json!(3), &tag));
}

#[test]
fn typing_a_name_makes_and_ends_a_clash() {
    let (mut editor, alias) =
        (Editor::new(document(), &MARINARA), Address::new("catalogs/more.json", "entries/0/aliases/0"));
    for (label, clashes) in [("Thin", 0), ("Think", 0), ("Thing", 1), ("THING", 1), ("Far", 0)] {
        editor
            .apply("", &[Change::set(editor.document().main().address("catalogs/0/entries/0/label"), label)])
            .unwrap();
        assert_fresh(&editor);
        assert_eq!(editor.report().at(&alias).len(), clashes, "{label}");
    }
}

#[test]
fn broken_syntax_is_the_only_problem_that_it_causes() {
    let codes = |patch| {
        let is_error = |problem: &&std::sync::Arc<Problem>| problem.severity() == crate::shape::Severity::Error;
        let found = problems(&testing::document(patch));
        let mut codes: Vec<_> = found
            .iter()
            .filter(|problem| is_error(problem) || problem.code.id == "item-missing")
            .map(|problem| problem.code.id)
            .collect();
        codes.dedup();
        codes
    };
    assert_eq!(
        codes(
            r#"{"base": "file", "T": {"item": "more/far"}, "I/passesFor": "more/far", "catalogs/more.json": "{\"entries\": [{\"id\": "}"#
        ),
        ["syntax"]
    );
    assert_eq!(codes(r#"{"base": "file", "replace": ["\"items\":{", "\"items\":"]}"#), ["syntax"]);
}
