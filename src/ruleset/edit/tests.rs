//! Adding and duplicating, on every list of the examples.

use super::declare::{declare, declarer};
use crate::{
    document::{Address, Document, Node},
    ruleset::{
        MARINARA,
        examples::EXAMPLES,
        model::{Ruleset, SCHEMA},
        schema::id_kinds,
    },
    shape::{Draft, Format},
};

/// The problems that a new member would have if it had no room, or no id or label of its own.
fn clashes(document: &Document) -> Vec<String> {
    let report = MARINARA.checker().check(document);
    let codes = ["duplicate", "shared-id", "repeated", "clash", "list-length", "text-length"];
    let found = report.problems().iter().filter(|problem| codes.iter().any(|code| problem.code.id.contains(code)));
    // A copy of a coin is worth what its original is, and says so at once.
    let found = found.filter(|problem| problem.address.last() != Some(&"value".into()));
    found.map(|problem| format!("{}: {}", problem.address, problem.message)).collect()
}

fn first_members_with_ids(node: Node<'_>, found: &mut Vec<Address>) {
    if node.nth(0).has("id") && node.nth(0).has("label") {
        found.push(node.nth(0).address());
    }
    for inner in node.items().take(1).chain(node.members().map(|(_, member)| member)) {
        first_members_with_ids(inner, found);
    }
}

#[test]
fn a_duplicate_has_an_id_and_a_label_of_its_own_or_is_refused() {
    for document in EXAMPLES.iter().map(|example| example.document()) {
        let (mut members, mut draft) = (Vec::new(), Draft::new(&document, &SCHEMA));
        for text in document.texts() {
            first_members_with_ids(text.root(), &mut members);
        }
        // The id of a layer's table is not its own: it names the table that it replaces.
        members.retain(|member| member.steps().len() <= 2 || !document.main().address("layers").contains(member));
        assert!(members.len() > 10);
        for (number, member) in members.iter().enumerate().rev() {
            draft.set(member.child("label"), format!("{number:02}{}", "剑".repeat(38))).unwrap();
            draft.duplicate(member).ok();
            draft.duplicate(member).ok();
        }
        assert_eq!(clashes(draft.document()), clashes(&document));
    }
}

#[test]
fn a_list_is_filled_to_its_limit_and_no_further() {
    let document = EXAMPLES[0].document();
    let mut draft = Draft::new(&document, &SCHEMA);
    for kind in id_kinds::ALL.iter().filter(|kind| !kind.list.is_empty() && declarer(kind).is_some()) {
        let list = Ruleset::new(&document).list_address(kind);
        let room = draft.room(&list);
        for number in 0..=room.min(50) {
            let id = draft.free_id(&list, &format!("new {number}"), None);
            let label = draft.free_label(&list, "New");
            assert_eq!(declare(&mut draft, kind, &id, &label).is_ok(), number < room, "{}", kind.noun);
        }
    }
    assert_eq!(clashes(draft.document()), [""; 0]);
    assert_eq!(MARINARA.checker().check(draft.document()).tally().errors, 0);
}
