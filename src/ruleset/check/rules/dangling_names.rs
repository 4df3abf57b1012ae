//! The names and value references at the [places](crate::ruleset::schema::places) outside the items.
//!
//! This runs after the shape and the other rules, and is silent about a value that they have already faulted.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use super::{
    RuleCx, check_shape,
    lookup::{each, folded},
};
use crate::{
    document::{Address, Node, Step},
    ruleset::{
        edit::declare,
        model::{Named, id_of, label_of},
        schema::{
            self,
            codes::{BASIC_REF, DANGLING_NAME, UNRESOLVED_NAME},
            id_kinds::*,
            patterns::is_allowed_id,
            places::{Dangling, Met, Name, REFERENCE_NAMES, Reading, Walk},
        },
    },
    shape::{
        Code, Declare, Declared, Kind, Names, Naming, Problems, Severity, Shape, ShapeCheck, TextRule, build::MANY,
    },
    text::words::{quoted, shown},
};

static FIXED_REF: LazyLock<Shape> = LazyLock::new(schema::basic_fixed_ref);
static LIVE_REF: LazyLock<Shape> = LazyLock::new(schema::basic_live_ref);

/// The references outside the entries that are worked out before play.
pub fn fixed_references(root: Node<'_>) -> Vec<Node<'_>> {
    let mut found = Vec::new();
    let visit = &mut |met| {
        if let Met::Reference(reference, Reading::Fixed) = met {
            found.push(reference);
        }
    };
    Walk { has_combat: true, visit }.frame(root);
    found
}

pub fn check(cx: RuleCx<'_>, problems: &mut Problems) {
    let (root, mut found) = (cx.ruleset.root, Problems::default());
    Walk { has_combat: root.has("combat"), visit: &mut |met| meet(cx, met, &mut found) }.frame(root);
    immunities_in_cells(cx, &mut found);
    prefixes(cx, &mut found);
    add_unreported(found, problems);
}

pub fn entry<'a>(cx: RuleCx<'a>, entry: Node<'a>, problems: &mut Problems) {
    let mut found = Problems::default();
    Walk { has_combat: cx.fight().exists(), visit: &mut |met| meet(cx, met, &mut found) }.entry(entry);
    add_unreported(found, problems);
}

/// Keeps one mistake to one problem. What is known of a value stands, unless it only warns of a name that is refused.
pub fn add_unreported(mut found: Problems, known: &mut Problems) {
    fn errors(problems: &Problems) -> FxHashSet<&Address> {
        let errors = problems.0.iter().filter(|problem| problem.severity() == Severity::Error);
        errors.map(|problem| &problem.address).collect()
    }
    if found.0.is_empty() {
        return;
    }
    let faulty = errors(known);
    let is_in_faulty_list = |address: &Address| {
        matches!(address.last(), Some(Step::Index(_))) && address.parent().is_some_and(|list| faulty.contains(&list))
    };
    found.0.retain(|problem| !faulty.contains(&problem.address) && !is_in_faulty_list(&problem.address));
    let refused = errors(&found);
    known.0.retain(|problem| *problem.code != UNRESOLVED_NAME || !refused.contains(&problem.address));
    let warnings = known.0.iter().filter(|problem| problem.severity() == Severity::Warning);
    let warned: FxHashSet<&Address> = warnings.map(|problem| &problem.address).collect();
    found.0.retain(|problem| problem.severity() == Severity::Error || !warned.contains(&problem.address));
    known.0.append(&mut found.0);
}

pub fn code_of(dangling: Dangling) -> &'static Code {
    if dangling == Dangling::Ignored { &UNRESOLVED_NAME } else { &DANGLING_NAME }
}

fn meet<'a>(cx: RuleCx<'a>, met: Met<'a>, problems: &mut Problems) {
    match met {
        Met::Name(name) => {
            let before = problems.0.len();
            for place in name.places {
                if let Some(named) = cx.ruleset.named(name, place.target).filter(|_| problems.0.len() == before) {
                    resolve(cx, name, named, code_of(place.dangling), problems);
                }
            }
        }
        Met::Reference(node, Reading::Unchecked) => names_of_reference(cx, node, &UNRESOLVED_NAME, problems),
        Met::Reference(node, _) if cx.ruleset.is_for_party(node) => names_of_reference(cx, node, &BASIC_REF, problems),
        Met::Reference(node, reading) => {
            check_shape(cx, if reading == Reading::Fixed { &FIXED_REF } else { &LIVE_REF }, node, problems);
        }
    }
}

/// Checks no more of a reference than that what it names exists.
fn names_of_reference<'a>(cx: RuleCx<'a>, reference: Node<'a>, code: &'static Code, problems: &mut Problems) {
    for (path, kind) in &REFERENCE_NAMES {
        if let Some(name) = plain_name(reference.at(path)) {
            let named = match cx.ruleset.party_list(kind, reference) {
                Some(list) => Named::Member(kind, list),
                None => Named::Declared(std::slice::from_ref(kind)),
            };
            resolve(cx, name, named, code, problems);
        }
    }
}

fn plain_name(node: Node<'_>) -> Option<Name<'_>> {
    Some(Name { text: node.str()?, node, is_key: false, places: &[] })
}

fn resolve<'a>(cx: RuleCx<'a>, name: Name<'a>, named: Named<'a>, code: &'static Code, problems: &mut Problems) {
    let is_declared = |kind: &&Kind| cx.names.accepts(kind, name.text);
    let mut report = |names: &Names, kinds: &[&'static Kind], declarer: fn(&Kind) -> Option<Declare>| {
        let naming = Naming { kinds: kinds.to_vec(), unknown: Some(code), only_with: None, lenient: false };
        let rule = TextRule { min: 0, max: MANY, trim: false, pattern: None, declares: None, names: Some(naming) };
        ShapeCheck { document: cx.ruleset.document, names, problems, on_role: &mut |_, _, _| true, declarer }.text(
            &rule,
            name.node,
            name.is_key.then_some(name.text),
            None,
        );
    };
    // A word that is no id cannot be declared as one.
    let declarer = |kind: &Kind| if kind.folded || is_allowed_id(name.text) { declare::declarer } else { no_declarer };
    match named {
        Named::Declared(kinds) if !kinds.iter().any(is_declared) => report(cx.names, kinds, declarer(kinds[0])),
        Named::Member(kind, list) if !list.items().any(|member| member_id(member) == name.text) => {
            report(&members(kind, list), &[kind], no_declarer);
        }
        Named::Repeated { kind, .. } if !is_declared(&kind) => report(cx.names, &[kind], no_declarer),
        Named::Repeated { kind, list, key } if !list.items().any(|member| member.get(key).str() == Some(name.text)) => {
            let fault = if *kind == LIST { "No attack comes from the" } else { "Nothing here puts on the" };
            problems.add(code, name.node, format!("{fault} {} {}", kind.noun, quoted(name.text)));
        }
        // It is there, or only other entries can tell.
        _ => {}
    }
}

fn no_declarer(_: &Kind) -> Option<Declare> {
    None
}

fn member_id(member: Node<'_>) -> &str {
    member.str().unwrap_or(id_of(member))
}

fn members(kind: &Kind, list: Node<'_>) -> Names {
    let mut names = Names::default();
    for member in list.items().filter(|member| !member_id(*member).is_empty()) {
        let (id, label) = (member_id(member).to_owned(), member.str().unwrap_or(label_of(member)).to_owned());
        names.add(kind, Declared { id, label, address: member.address() });
    }
    names
}

/// A choice column that gives immunities offers only conditions.
fn immunities_in_cells(cx: RuleCx<'_>, problems: &mut Problems) {
    let sources = cx.ruleset.at("combat/sheetHides").items();
    for source in sources.filter(|source| source.get("kind").str() == Some("conditionImmunities")) {
        for value in column(cx, source.get("list"), source.get("column")).get("values").items() {
            if value.str().is_some_and(|word| !cx.names.accepts(&CONDITION, &folded(word))) {
                let message = format!("This column gives immunities, and there is no condition {}", shown(value));
                problems.add(&DANGLING_NAME, value, message);
            }
        }
    }
}

/// The builder names some fields and derived values by how their ids begin.
fn prefixes(cx: RuleCx<'_>, problems: &mut Problems) {
    for step in cx.ruleset.at("sheet/builder/steps").items() {
        let prefix = step.at("upTo/per/prefix");
        let mut declared = cx.names.all(&FIELD).iter().chain(cx.names.all(&DERIVED));
        if prefix.str().is_some_and(|prefix| !declared.any(|thing| thing.id.starts_with(prefix))) {
            let message = format!("No field or derived value has an id that begins with {}", shown(prefix));
            problems.add(&DANGLING_NAME, prefix, message);
        }
        each(step, "cost/overrides/*/derived", &mut |derived| {
            let Some(prefix) = derived.get("prefix").str() else { return };
            let values = column(cx, step.get("list"), derived.get("cell")).get("values");
            let mut ids = values.strs().map(|value| format!("{prefix}{value}"));
            if let Some(id) = ids.find(|id| !cx.names.accepts(&DERIVED, id)) {
                problems.add(
                    &DANGLING_NAME,
                    derived.get("prefix"),
                    format!("There is no derived value {}", quoted(&id)),
                );
            }
        });
    }
}

fn column<'a>(cx: RuleCx<'a>, list: Node<'_>, column: Node<'_>) -> Node<'a> {
    let list = cx.ruleset.sheet_lists().by_id(list.str().unwrap_or_default());
    list.get("columns").by_id(column.str().unwrap_or_default())
}

#[cfg(test)]
pub const CASES: &[super::testing::Case] = super::testing::cases! {
    "dangling-name" at "combat/cover/saves/0": { "combat/cover/saves": ["endurnace"] } => { "combat/cover/saves/0": "endurance" };
    "dangling-name" at "AC/brokenNextLair/0": { "AC/brokenNextLair": ["bite"] } => { "AC/brokenNextLair": null };
    "dangling-name" at "K/notWhile/1": { "K/notWhile": ["cannot-act", "asleep"] } => { "K/notWhile/1": null };
    "dangling-name" at "K/onEnd/applies/0/endsWith": {
        "sheet/live/conditions/-": {"id": "slowed", "label": "Slowed"},
        "K/onEnd/applies": [{"condition": "dazed", "duration": {"rounds": 1}, "endsWith": "slowed"}]
    } => { "K/onEnd/applies/-": {"condition": "slowed", "duration": {"rounds": 1}} };
    "dangling-name" at "sheet/migrations/0/steps/0/to": {
        "sheet/version": 3, "sheet/migrations": [{"from": 1, "steps": [{"rename": "ability", "from": "wit", "to": "wits"}]}]
    } => { "sheet/migrations/-": {"from": 2, "steps": [{"rename": "ability", "from": "wits", "to": "mind"}]} };
    "dangling-name" at "sheet/lists/0/columns/3/values/1": {
        "base": "list", "sheet/lists/0/columns/-": {"id": "ward", "label": "Ward", "type": "enum", "values": ["Dazed", "asleep"]},
        "combat/sheetHides": [{"list": "feats", "column": "ward", "kind": "conditionImmunities"}]
    } => { "sheet/live/conditions/-": {"id": "asleep", "label": "Asleep"} };
    "dangling-name" at "sheet/builder/steps/0/upTo/per/prefix": {
        "sheet/builder/steps": [{"upTo": {"per": {"prefix": "slots_"}}}]
    } => { "sheet/builder/steps/0/upTo/per/prefix": "max_" };
    "dangling-name" at "sheet/builder/steps/0/cost/overrides/0/derived/prefix": {
        "base": "list", "sheet/lists/0/columns/-": {"id": "of", "label": "Of", "type": "enum", "values": ["health"]},
        "sheet/builder/steps": [{"list": "feats", "cost": {"overrides": [{"derived": {"prefix": "top_", "cell": "of"}}]}}]
    } => { "sheet/builder/steps/0/cost/overrides/0/derived/prefix": "max_" };
    "dangling-name" at "catalogs/2/entries/0/grants/sets/renown": {
        "catalogs/-": {"id": "crews", "label": "Crews", "entries": [{"id": "a", "label": "A", "grants": {"sets": {"renown": 1}}}]},
        "party": {"label": "Crew", "fields": [{"id": "renown", "label": "Renown", "type": "number", "min": 0, "max": 5}]}
    } => { "party/builder": {"steps": [{"id": "crew", "label": "Crew", "kind": "pick", "catalog": "crews"}]} };
    "unresolved-name" at "K/holderDies/difficulty/derived": { "K/holderDies/difficulty": {"derived": "grit"} } => { "K/holderDies/difficulty/derived": "defense" };
    "basic-ref" at "resolution/adjust/0/value/itemStat/stat": {
        "resolution/adjust": [{"value": {"itemStat": {"stat": "bulk", "from": "all", "pick": "sum"}}}]
    } => { "resolution/adjust/0/value/itemStat/stat": "armor" };
    "basic-ref" at "K/shakeOff/difficulty/derived": { "K/shakeOff/difficulty": {"derived": "grit"} } => { "K/shakeOff/difficulty/derived": "defense" };
    "basic-ref-live" at "sheet/builder/steps/0/when/livePool": {
        "sheet/builder/steps": [{"when": {"livePool": "health"}}]
    } => { "sheet/builder/steps/0/when": {"const": 1} };
};
