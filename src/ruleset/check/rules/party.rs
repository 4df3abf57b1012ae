//! The sheet that a party shares, and which sheet each catalog is held to.

use serde_json::{Map, Value, json};

use super::{
    Formulas, RuleCx,
    lookup::{find, named, repeated, says},
    reports::refuse_key,
    stats_and_fields,
};
use crate::{
    document::{Change, Document, Node, Text},
    ruleset::{
        model::{self, Ruleset, SYNTAX, builder_reads, id_of},
        schema::codes::PARTY_SHAPE,
    },
    shape::{Fix, Names, Problems},
    text::words::shown,
};

/// The ruleset with the party's sheet in place of the character's, and without its catalogs' entries.
pub struct PartySheet {
    document: Document,
    names: Names,
    formulas: Formulas,
}

impl PartySheet {
    /// `None` for a ruleset in which nothing is held to the party's sheet.
    pub fn of(ruleset: Ruleset<'_>) -> Option<Self> {
        fn copy(object: Node<'_>, keep: impl Fn(&str) -> bool) -> Map<String, Value> {
            object
                .members()
                .filter(|(key, _)| keep(key))
                .map(|(key, value)| (key.to_owned(), value.to_value()))
                .collect()
        }
        let party = ruleset.at("party").present().filter(|party| party.has("builder") || party.has("lists"))?;
        let mut sheet = copy(party, |key| matches!(key, "fields" | "lists" | "builder"));
        sheet.insert("live".to_owned(), copy(party, |key| key == "pools").into());
        let headers: Vec<_> = ruleset.catalogs().map(|catalog| copy(catalog.header, |key| key != "entries")).collect();
        let mut root = copy(ruleset.root, |key| !matches!(key, "sheet" | "catalogs" | "party"));
        root.extend([("sheet".to_owned(), sheet.into()), ("catalogs".to_owned(), json!(headers))]);
        let document = Document::new(Text::new("party", &Value::from(root).to_string(), SYNTAX));
        let own = Ruleset::new(&document);
        let (names, formulas) = (model::names(own), Formulas::new(own));
        Some(Self { document, names, formulas })
    }
}

impl<'a> RuleCx<'a> {
    /// The same with the party's sheet in place of the character's.
    pub(super) fn for_party(self) -> Option<Self> {
        let PartySheet { document, names, formulas } = self.party?;
        Some(Self { ruleset: Ruleset::new(document), names, formulas, party: None, ..self })
    }

    /// Runs `check` with each sheet that a catalog's header and inline entries are held to.
    pub(super) fn with_sheets_of(
        self,
        header: Node<'_>,
        problems: &mut Problems,
        mut check: impl FnMut(Self, &mut Problems),
    ) {
        let character = Self { party: None, ..self };
        let Some(party) = self.for_party() else { return check(character, problems) };
        let is_read_by = |builder| builder_reads(self.ruleset.at(builder), id_of(header));
        let is_partys = is_read_by("party/builder");
        if !is_partys || is_read_by("sheet/builder") {
            check(character, problems);
        }
        // A party with lists and no builder is taken to read every catalog.
        if is_partys || !self.ruleset.at("party/builder").exists() {
            let mut found = Problems::default();
            check(party, &mut found);
            found.0.retain(|new| !problems.0.iter().any(|old| old.code == new.code && old.address == new.address));
            for mut problem in found.0 {
                // A fix that declares something would do so in the copy.
                let is_real = |change: &Change| self.ruleset.document.text(change.file()).is_some();
                problem.fixes.retain(|fix: &Fix| fix.changes.iter().all(is_real));
                problem.message.insert_str(0, "On the party's sheet: ");
                problems.0.push(problem);
            }
        }
    }
}

pub fn check(RuleCx { ruleset, .. }: RuleCx<'_>, problems: &mut Problems) {
    let party = ruleset.at("party");
    let fields = party.get("fields");
    if party.is_object() && fields.is_empty() && party.get("pools").is_empty() {
        problems.add(&PARTY_SHAPE, party, "The party's sheet needs at least one field or pool");
    }
    for id in repeated(find(party, "fields|pools|lists/*/id")) {
        problems.add(&PARTY_SHAPE, id, format!("The party's sheet has the id {} already", shown(id)));
    }
    for field in fields.items() {
        let why = "has no place on the party's sheet, which has no sections";
        refuse_key(&PARTY_SHAPE, field.get("section"), why, problems);
        stats_and_fields::field(field, problems);
    }
    let is_number_field = |name: Node<'_>| says(named(fields, name).get("type"), "number");
    for max in find(party, "pools/*/max") {
        if !max.has("const") && !is_number_field(max.get("field")) {
            problems.add(&PARTY_SHAPE, max, "This must be a number, or one of the party's number fields");
        }
    }
    for name in find(party, "fromMembers/*/field").into_iter().filter(|name| !is_number_field(*name)) {
        problems.add(&PARTY_SHAPE, name, format!("The party has no number field {}", shown(name)));
    }
}

#[cfg(test)]
pub const CASES: &[super::testing::Case] = super::testing::cases! {
    given { "party": {"label": "Crew", "fields": [{"id": "fame", "label": "Fame", "type": "number", "min": 0, "max": 4}]} };
    "party-shape" at "party": { "party/fields": [] } => { "party/pools": [{"id": "coin", "label": "Coin", "max": {"const": 9}}] };
    "party-shape" at "party/pools/0/max": { "party/pools": [{"id": "coin", "label": "Coin", "max": {"derived": "max_health"}}] } => { "party/pools/0/max": {"field": "fame"} };
    "party-shape" at "party/fromMembers/0/field": { "party/fromMembers": [{"field": "size", "count": true}] } => { "party/fromMembers/0/field": "fame" };
    "basic-ref" at "combat/defense/field": { "combat/defense": {"field": "fame"} } => { "combat/defense": {"const": 9} };
    "dangling-name" at "catalogs/2/feeds/0" also ["value-ref"]: {
        "base": "spell", "SP/offeredWhen": {"field": "fame"}, "party/builder/steps": [],
        "party/lists": [{"id": "feats", "label": "Feats", "maxItems": 9, "columns": [{"id": "name", "label": "Name", "type": "dice"}]}]
    } => { "party/builder/steps": [{"catalog": "spells"}] };
    "dangling-name" at "SP/rows/0/list": {
        "base": "list spell", "party/lists": [{"id": "boats", "label": "Boats", "maxItems": 9, "columns": [{"id": "name", "label": "Name", "type": "dice"}]}]
    } => { "party/builder/steps": [] };
};
