//! The parts of a ruleset that are kept as they are and not judged, so that a verdict can say what it leaves out.

use rustc_hash::FxHashSet;

use crate::{
    document::{Address, Node, Step},
    ruleset::model::{
        Catalog, Ruleset, SCHEMA,
        files::{Member, members},
    },
    shape::{PLACE_JOINT, Report, key_labels},
    text::words::{counted, listed},
};

/// What is not judged outside the entries.
#[derive(Default)]
pub struct Unjudged {
    parts: Vec<String>,
    has_translations: bool,
}

impl Unjudged {
    /// `values` are those of the ruleset's own file that its check left alone, outermost first.
    pub fn new(Ruleset { document, .. }: Ruleset<'_>, values: &[Node<'_>]) -> Self {
        let mut addresses: Vec<Address> = values.iter().map(|node| node.address()).collect();
        addresses.retain(|address| !matches!(address.last(), Some(Step::Key(key)) if &**key == "$schema"));
        addresses.dedup_by(|inner, outer| outer.contains(inner));
        let part = |address: &Address| {
            let labels = key_labels(&SCHEMA, document, address, 0);
            labels[..labels.len().min(2)].join(PLACE_JOINT)
        };
        Self {
            parts: without_repeats(addresses.iter().map(part)),
            has_translations: members(document).iter().any(|(_, member, _)| *member == Member::Translation),
        }
    }

    /// Each part in an author's words. A catalog comes with the number of its entries that are partly judged.
    pub fn parts<'a>(&self, catalogs: impl Iterator<Item = (Catalog<'a>, usize)>) -> Vec<String> {
        let of_catalogs = catalogs
            .filter(|(_, count)| *count > 0)
            .map(|(catalog, count)| format!("parts of {} of {}", counted(count, "entry"), catalog.label()));
        let translations = self.has_translations.then(|| "the wording of translations".to_owned());
        without_repeats(self.parts.iter().cloned().chain(of_catalogs).chain(translations))
    }
}

fn without_repeats(parts: impl Iterator<Item = String>) -> Vec<String> {
    let mut seen = FxHashSet::default();
    parts.filter(|part| seen.insert(part.clone())).collect()
}

/// One sentence that names the parts, if there are any.
pub fn unjudged_sentence(Report { unjudged, .. }: &Report) -> Option<String> {
    (!unjudged.is_empty())
        .then(|| format!("Not judged here, so the Engine may still refuse them: {}.", listed(unjudged, "and")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        ruleset::{MARINARA, check::rules::testing::document, fixture::STARTERS},
        shape::Format,
    };

    #[test]
    fn a_new_ruleset_is_judged_whole() {
        for starter in STARTERS {
            assert_eq!(unjudged_sentence(&MARINARA.checker().check(&starter.document("Trial"))), None);
        }
    }

    #[test]
    fn each_part_that_is_not_judged_is_named_once() {
        let Report { unjudged: parts, .. } = MARINARA.checker().check(&document(
            r#"{"$schema": "a.json", "combat/morale": {"a": 1, "b": 2}, "CR/lairInitiative": 20, "CR/heads": {"count": 2}, "locales/de.json": {}}"#,
        ));
        assert_eq!(parts.len(), 3, "{parts:?}");
        assert!(
            parts[0].to_lowercase().ends_with("morale") && parts[1].starts_with("parts of 1 entry of"),
            "{parts:?}"
        );
    }
}
