//! The parts of a ruleset that are kept as they are and not judged, so that a verdict can say what it leaves out.

use rayon::prelude::*;

use crate::{
    document::{Document, Node, ValueType},
    ruleset::{
        model::{
            Ruleset, SCHEMA,
            files::{Member, members},
        },
        schema::{self, roles},
    },
    shape::{PLACE_JOINT, Shape, Type, key_labels},
    text::words::{counted, listed},
};

/// Each part in an author's words, in the order written. Reads every entry, so it is not for each keystroke.
pub fn unjudged_parts(document: &Document) -> Vec<String> {
    let (ruleset, mut parts) = (Ruleset::new(document), Vec::new());
    for node in unjudged_values(schema::ruleset(), ruleset.root) {
        let address = node.address();
        let labels = key_labels(&SCHEMA, document, &address, 0);
        parts.push(labels[..labels.len().min(2)].join(PLACE_JOINT));
    }
    for catalog in ruleset.catalogs() {
        let is_partly_judged = |entry: &Node<'_>| !unjudged_values(schema::entry(), *entry).is_empty();
        match catalog.entries.items().collect::<Vec<_>>().into_par_iter().filter(is_partly_judged).count() {
            0 => {}
            count => parts.push(format!("parts of {} of {}", counted(count, "entry"), catalog.label())),
        }
    }
    if members(document).iter().any(|(_, member, _)| *member == Member::Translation) {
        parts.push("the wording of translations".to_owned());
    }
    let mut seen = rustc_hash::FxHashSet::default();
    parts.retain(|part| seen.insert(part.clone()));
    parts
}

/// One sentence that names the parts, if there are any.
pub fn unjudged_sentence(document: &Document) -> Option<String> {
    let parts = unjudged_parts(document);
    (!parts.is_empty())
        .then(|| format!("Not judged here, so the Engine may still refuse them: {}.", listed(parts, "and")))
}

/// The values that have rules of which the schema knows nothing. Entries of catalogs are left out.
fn unjudged_values<'a>(shape: &Shape, root: Node<'a>) -> Vec<Node<'a>> {
    let mut found = Vec::new();
    shape.walk(root, &mut |visit| {
        let is_editor_hint = visit.key.is_some_and(|key| key.name == "$schema");
        let is_opaque = matches!(visit.shape.ty, Type::Opaque(only) if only != Some(ValueType::Null));
        if visit.shape.is(roles::NOT_CHECKED) || (is_opaque && !is_editor_hint) {
            found.push(visit.node);
            return false;
        }
        // Most values are texts and numbers, and the walk has nothing more to do there.
        if !visit.node.is_object() && !visit.node.is_list() {
            return false;
        }
        if let Some(object) = visit.shape.object(visit.node).filter(|object| object.open) {
            found.extend(visit.node.members().filter(|(key, _)| object.key(key).is_none()).map(|(_, value)| value));
        }
        !visit.shape.is(roles::ENTRIES)
    });
    found
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ruleset::{check::rules::testing::document, fixture::STARTERS};

    #[test]
    fn a_new_ruleset_is_judged_whole() {
        for starter in STARTERS {
            assert_eq!(unjudged_sentence(&starter.document("Trial")), None);
        }
    }

    #[test]
    fn each_part_that_is_not_judged_is_named_once() {
        let parts = unjudged_parts(&document(
            r#"{"combat/morale": {"a": 1, "b": 2}, "CR/lairInitiative": 20, "CR/heads": {"count": 2}, "locales/de.json": {}}"#,
        ));
        assert_eq!(parts.len(), 3, "{parts:?}");
        assert!(
            parts[0].to_lowercase().ends_with("morale") && parts[1].starts_with("parts of 1 entry of"),
            "{parts:?}"
        );
    }
}
