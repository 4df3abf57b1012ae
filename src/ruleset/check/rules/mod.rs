//! The rules that relate several keys. What one key alone may hold is in the shape.
//!
//! They fall into three groups by what they read, which is what lets the checker redo little after an edit:
//! [`check_frames`] reads no catalog entry, [`check_entry`] reads one, and [`across`] reads only facts about each.

pub mod across;
mod actions;
mod allowed_refs;
mod block;
mod builder;
mod builder_choices;
mod catalogs;
mod combat;
mod common_parts;
mod conditions;
mod coverage;
mod creatures;
mod dangling_names;
mod field_types;
mod fight_needs;
mod fight_tables;
pub mod files;
mod formulas;
mod gear;
pub mod ids;
mod item;
mod layer_fields;
mod layers;
mod lookup;
mod migrations;
mod party;
mod refs;
mod reports;
mod resolution;
mod rests;
mod sheet;
mod sheet_values;
mod stats_and_fields;
#[cfg(test)]
pub mod testing;
mod tracks;
mod unmeant_checks;

pub use allowed_refs::AllowedRefs;
pub use catalogs::needs_feeds;
pub use common_parts::CommonParts;
pub use formulas::{Formulas, Source};
pub use item::modifier_takes;
pub use party::PartySheet;
use rustc_hash::FxHashSet;

use crate::{
    document::{Address, Node, Text},
    ruleset::{
        edit::declare,
        model::{Catalog, Holds, Ruleset},
        schema::{self, roles},
    },
    shape::{Code, Names, Problems, Role, Severity, Shape, ShapeCheck, UNJUDGED, codes::UNKNOWN_KEY},
};

/// What a rule may read besides the value it is given.
///
/// A rule on one catalog entry is remembered with that entry, so it reads only the entry and the declarations: never
/// another entry, a seller, a loot table, starting gear, a layer or prose. A declared thing's label may shape a
/// message, but never decides whether there is a problem.
#[derive(Clone, Copy)]
pub struct RuleCx<'a> {
    pub ruleset: Ruleset<'a>,
    pub names: &'a Names,
    formulas: &'a Formulas,
    common: &'a CommonParts<'a>,
    party: Option<&'a PartySheet>,
    is_package: bool,
    /// Whether the fixes of an item that has no error are tried before they are offered.
    tries_all_fixes: bool,
}

impl<'a> RuleCx<'a> {
    pub fn new(ruleset: Ruleset<'a>, names: &'a Names, formulas: &'a Formulas, common: &'a CommonParts<'a>) -> Self {
        let is_package = files::is_package(ruleset);
        Self { ruleset, names, formulas, common, party: None, is_package, tries_all_fixes: true }
    }

    pub fn with_party(self, party: Option<&'a PartySheet>) -> Self {
        Self { party, ..self }
    }

    pub fn trying_all_fixes(self, tries_all_fixes: bool) -> Self {
        Self { tries_all_fixes, ..self }
    }
}

pub fn codes() -> Vec<&'static Code> {
    let families = [
        files::CODES,
        unmeant_checks::CODES,
        actions::CODES,
        builder_choices::CODES,
        field_types::CODES,
        fight_needs::CODES,
        fight_tables::CODES,
        layer_fields::CODES,
        migrations::CODES,
        sheet_values::CODES,
        tracks::CODES,
        ids::CODES,
        stats_and_fields::CODES,
        block::CODES,
        gear::CODES,
        catalogs::CODES,
        layers::CODES,
        refs::CODES,
        sheet::CODES,
        builder::CODES,
        rests::CODES,
        combat::CODES,
        conditions::CODES,
        creatures::CODES,
        coverage::CODES,
    ];
    [families.concat(), resolution::codes(), across::codes(), item::codes()].concat()
}

/// Checks the ruleset's own file and its catalog files, all but the entries in them. Gives the values of its own file
/// that are not judged.
pub fn check_frames<'a>(cx: RuleCx<'a>, catalog_files: &[&Text], problems: &mut Problems) -> Vec<Node<'a>> {
    let unjudged = check_shape(cx, schema::ruleset(), cx.ruleset.root, problems);
    for file in catalog_files {
        check_shape(cx, schema::catalog_file(), file.root(), problems);
    }
    where_sound(problems, |problems| {
        for root in std::iter::once(cx.ruleset.root).chain(catalog_files.iter().map(|file| file.root())) {
            files::nesting(root, 0, problems);
            if cx.is_package {
                files::package_schema(root, problems);
                files::package_comments(root, problems);
            }
        }
        let families = [
            ids::check,
            unmeant_checks::check,
            resolution::check,
            tracks::check,
            field_types::check,
            migrations::check,
            builder_choices::check,
            fight_needs::check,
            fight_tables::check,
            layer_fields::check,
            party::check,
            stats_and_fields::check,
            block::check,
            gear::check,
            catalogs::check,
            layers::check,
            sheet::check,
            builder::check,
            rests::check,
            combat::check,
            conditions::check,
            coverage::check,
        ];
        families.iter().for_each(|check| check(cx, problems));
    });
    dangling_names::check(cx, problems);
    unjudged
}

/// Checks one entry of a catalog, and says whether all of it is judged. `problems` must start out empty.
pub fn check_entry(cx: RuleCx<'_>, catalog: Catalog<'_>, entry: Node<'_>, problems: &mut Problems) -> bool {
    let mut is_judged_whole = true;
    let mut check = |cx: RuleCx<'_>, problems: &mut Problems| {
        if !catalogs::lacks_block(cx.ruleset, catalog) {
            is_judged_whole = check_shape(cx, schema::entry(), entry, problems).is_empty();
            entry_rules(cx, catalog, entry, problems);
        }
    };
    if catalog.header.has("entries") {
        cx.with_sheets_of(catalog.header, problems, check);
    } else {
        check(cx, problems);
    }
    is_judged_whole
}

fn entry_rules(cx: RuleCx<'_>, catalog: Catalog<'_>, entry: Node<'_>, problems: &mut Problems) {
    if !entry.is_object() {
        return;
    }
    files::nesting(entry, if catalog.header.has("entries") { 4 } else { 2 }, problems);
    if cx.is_package {
        files::package_comments(entry, problems);
    }
    // An entry whose "item" is misspelt is one mistake.
    let has_kind = || ["item", "creature", "rows"].iter().any(|key| entry.has(key));
    let has_unknown_key = problems.0.iter().any(|problem| *problem.code == UNKNOWN_KEY);
    // The trial also drops the problems that only follow from a misspelt key.
    let cx = cx.trying_all_fixes(cx.tries_all_fixes || has_unknown_key);
    if (has_unknown_key && !has_kind()) || !catalogs::belongs(catalog, entry, problems) {
        return;
    }
    where_sound(problems, |problems| {
        catalogs::entry(catalog, entry, problems);
        match catalog.holds {
            Holds::Items => {
                across::fake_keys(cx, entry.get("item"), problems);
                item::check(cx, entry.get("item"), problems);
            }
            Holds::Creatures => creatures::check(cx, entry.get("creature"), problems),
            Holds::Rows => {
                sheet_values::entry(cx, catalog, entry, problems);
                builder_choices::entry(cx.ruleset, entry, problems);
                field_types::entry(cx.ruleset, entry, problems);
                fight_needs::mechanics(cx.ruleset, entry.get("mechanics"), problems);
            }
        }
    });
    dangling_names::entry(cx, entry, problems);
}

/// Gives the values that are not judged, outermost first.
fn check_shape<'a>(cx: RuleCx<'a>, shape: &Shape, node: Node<'a>, problems: &mut Problems) -> Vec<Node<'a>> {
    let mut unjudged = Vec::new();
    let on_role = &mut |role, node, problems: &mut Problems| {
        if role == roles::CATALOG_HEADER && cx.party.is_some() {
            cx.with_sheets_of(node, problems, |cx, problems| {
                unjudged.extend(check_shape(cx, schema::catalog(), node, problems));
            });
            return false;
        }
        if role == UNJUDGED || role == roles::NOT_CHECKED {
            unjudged.push(node);
        }
        on_role(cx, role, node, problems);
        role != roles::ENTRIES
    };
    ShapeCheck { document: cx.ruleset.document, names: cx.names, problems, on_role, declarer: declare::declarer }
        .check(shape, node);
    unjudged
}

fn on_role(cx: RuleCx<'_>, role: Role, node: Node<'_>, problems: &mut Problems) {
    schema::check_role(role, node, cx.names, problems);
    match role {
        roles::FIXED_REF | roles::LIVE_REF => refs::item_side(cx, node, role == roles::FIXED_REF, problems),
        roles::BASIC_FIXED_REF | roles::BASIC_LIVE_REF => {
            refs::basic(cx, node, role == roles::BASIC_FIXED_REF, problems)
        }
        roles::HIDE_WHEN => sheet::hide_when(cx, node, problems),
        _ => item::on_role(cx, role, node, problems),
    }
}

/// Runs rules, and keeps only what they say about values that have no error yet.
fn where_sound(problems: &mut Problems, rules: impl FnOnce(&mut Problems)) {
    let mut found = Problems::default();
    rules(&mut found);
    if !found.0.is_empty() {
        let errors = problems.0.iter().filter(|problem| problem.severity() == Severity::Error);
        let faulty: FxHashSet<&Address> = errors.map(|problem| &problem.address).collect();
        found.0.retain(|problem| !faulty.contains(&problem.address));
        problems.0.append(&mut found.0);
    }
}
