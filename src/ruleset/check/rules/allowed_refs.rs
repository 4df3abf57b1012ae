//! What a value reference at one place may name, so that a picker offers nothing that a rule would then refuse.

use super::{
    dangling_names::fixed_references,
    formulas::{Formulas, Source, inputs, parts_of_skills},
};
use crate::{
    document::{Address, Node, Step},
    ruleset::{
        model::{Ruleset, SCHEMA},
        schema::{self, paths, roles},
    },
    shape::{Schema, Shape},
    text::words::quoted,
};

/// The limits of one place. Making one reads the whole sheet, so make it when a picker opens.
pub struct AllowedRefs<'a> {
    ruleset: Ruleset<'a>,
    formulas: Formulas,
    /// The position of the derived value that the reference is an input of.
    derived: Option<usize>,
    is_fixed: bool,
    goes_into_skills: bool,
    goes_into_ability: bool,
}

impl<'a> AllowedRefs<'a> {
    /// For the reference at an address, whether or not one is written there yet.
    pub fn at(ruleset: Ruleset<'a>, address: &Address) -> Self {
        let formulas = Formulas::new(ruleset);
        let under = |path| ruleset.address(path).contains(address);
        let has_step = |keys: &[&str]| address.steps().iter().any(|step| keys.contains(&&*step.to_string()));
        let derived = match address.steps().get(2) {
            Some(Step::Index(position)) if under(paths::DERIVED) => Some(*position),
            _ => None,
        };
        let feeds =
            |readers: Vec<Node<'_>>| derived.is_some_and(|position| reaches(ruleset, &formulas, readers, position));
        let values = ruleset.abilities().items().flat_map(|ability| ability.get("value").items());
        let last_before_skills =
            parts_of_skills(ruleset).filter_map(|part| formulas.position(Source::of(part)?.0)).max();
        Self {
            is_fixed: SCHEMA.locate(ruleset.document, address).is_some_and(|located| is_fixed(located.shape))
                || feeds(fixed_places(ruleset)),
            goes_into_skills: (under("sheet") && has_step(&["cap", "untrained", "checkAdd"]))
                || derived.is_some_and(|position| Some(position) <= last_before_skills),
            goes_into_ability: (under(paths::ABILITIES) && has_step(&["value"])) || feeds(values.collect()),
            ruleset,
            formulas,
            derived,
        }
    }

    /// Why a source may not be used here, if it may not. An empty name asks about its key as such.
    pub fn refusal(&self, source: Source<'_>) -> Option<String> {
        let reads = self.formulas.reads(self.ruleset, source);
        if source.key == "itemStat" && !self.ruleset.root.has("items") {
            Some("The ruleset has no items".to_owned())
        } else if self.formulas.position(source).zip(self.derived).is_some_and(|(other, own)| other >= own) {
            Some(format!("{} is not above this value, so it is not known yet", quoted(source.name)))
        } else if let Some(what) = reads.live.filter(|_| self.is_fixed) {
            Some(format!("This is needed before play, so it cannot read {what}"))
        } else if self.goes_into_skills && self.formulas.needs_skills(source) {
            Some("This is worked out before skills and saves are".to_owned())
        } else {
            let message = "This goes into a computed ability, so it cannot depend on one";
            (self.goes_into_ability && reads.computed_ability).then(|| message.to_owned())
        }
    }
}

fn is_fixed(shape: &Shape) -> bool {
    shape.is(roles::FIXED_REF) || shape.is(roles::BASIC_FIXED_REF)
}

/// The fixed references outside the catalogs' entries.
fn fixed_places(ruleset: Ruleset<'_>) -> Vec<Node<'_>> {
    let mut found = fixed_references(ruleset.root);
    schema::ruleset().walk(ruleset.root, &mut |visit| {
        found.extend(is_fixed(visit.shape).then_some(visit.node));
        !visit.shape.is(roles::ENTRIES) && !visit.shape.is(roles::REF)
    });
    found
}

/// Whether any of these references reads the derived value at a position, through any number of others.
fn reaches<'a>(ruleset: Ruleset<'a>, formulas: &Formulas, mut pending: Vec<Node<'a>>, position: usize) -> bool {
    let derived: Vec<Node<'_>> = ruleset.derived().items().collect();
    let mut is_read = vec![false; derived.len()];
    while let Some(reference) = pending.pop() {
        if let Some(at) = Source::of(reference).and_then(|(source, _)| formulas.position(source))
            && !std::mem::replace(&mut is_read[at], true)
        {
            pending.extend(inputs(derived[at]));
        }
    }
    is_read.get(position) == Some(&true)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::{
        document::Change,
        ruleset::check::rules::testing::{document, problems},
        shape::Severity,
    };

    #[test]
    fn a_source_is_offered_exactly_where_the_rules_take_it() {
        let document = document(
            r#"{"sheet/derived/-": {"id": "passive", "label": "P", "op": "sum", "of": [{"skillMod": "noticing"}]},
                "sheet/skills/0/cap": {"derived": "defense"}, "sheet/abilities/2/value": [{"derived": "max_health"}],
                "items/binding": {"label": "Bound", "max": {"const": 3}}}"#,
        );
        let places = [
            "items/binding/max",
            "combat/defense",
            "sheet/derived/0/of/0",
            "sheet/derived/1/of/0",
            "sheet/derived/2/of/0",
            "sheet/skills/1/cap",
            "sheet/abilities/2/value/0",
        ];
        let sources = [
            ("derived", "max_health"),
            ("derived", "defense"),
            ("derived", "passive"),
            ("livePool", "health"),
            ("skillMod", "fighting"),
            ("saveMod", "endurance"),
            ("abilityMod", "mind"),
        ];
        for (place, (key, name)) in places.into_iter().flat_map(|place| sources.map(|source| (place, source))) {
            let (address, mut changed) = (document.main().address(place), document.clone());
            let refusal = AllowedRefs::at(Ruleset::new(&document), &address).refusal(Source { key, name });
            changed.apply(&[Change::Set(address, json!({ key: name }))], &|_, _| Vec::new()).unwrap();
            let errors: Vec<_> =
                problems(&changed).into_iter().filter(|found| found.severity() == Severity::Error).collect();
            assert_eq!(refusal.is_none(), errors.is_empty(), "{key} {name} at {place}: {refusal:?} {errors:?}");
        }
    }
}
