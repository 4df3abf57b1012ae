//! The derived values that a formula adds: how they are named and known, and when they go.

use rustc_hash::FxHashMap;

use crate::{
    document::{Address, Document, Node},
    ruleset::{
        model::{Ruleset, id_of},
        schema::paths,
    },
};

/// A helper's id ends in this, or in this and a number: `limit_formula`, `defense_formula_2`.
const MARK: &str = "_formula";
const LONGEST_STEM: usize = 28;

/// The ids that the helpers of a formula may take, in order and without end.
pub(super) fn ids(owner: &str) -> impl Iterator<Item = String> + use<> {
    let stem: String = owner.rsplit_once(MARK).map_or(owner, |(stem, _)| stem).chars().take(LONGEST_STEM).collect();
    (1..).map(move |n: usize| if n == 1 { format!("{stem}{MARK}") } else { format!("{stem}{MARK}_{n}") })
}

/// One that the author has made a table of, or given a place on the sheet, is their own from then on.
pub fn is_helper(derived: Node<'_>) -> bool {
    let is_number = |rest: &str| rest.strip_prefix('_').is_some_and(|digits| digits.parse::<u32>().is_ok());
    let is_marked = id_of(derived).rsplit_once(MARK).is_some_and(|(_, rest)| rest.is_empty() || is_number(rest));
    is_marked && derived.members().all(|(key, _)| matches!(key, "id" | "label" | "op" | "of" | "multiplier" | "round"))
}

/// The positions of the helpers that only this value needs, the last first.
pub(super) fn needed_only_by(ruleset: Ruleset<'_>, value: Node<'_>) -> Vec<usize> {
    let mut lost = FxHashMap::default();
    count_reads(value, &mut lost);
    if !lost.keys().any(|id| id.contains(MARK)) {
        return Vec::new();
    }
    let (mentions, derived) = (mentions(ruleset.document), Vec::from_iter(ruleset.derived().items()));
    let mut positions = Vec::new();
    for (position, helper) in derived.into_iter().enumerate().rev().filter(|(_, derived)| is_helper(*derived)) {
        // One mention is its own id.
        let is_unread = |lost: &usize| mentions.get(id_of(helper)) == Some(&(lost + 1));
        if lost.get(id_of(helper)).is_some_and(is_unread) && !helper.address().contains(&value.address()) {
            count_reads(helper, &mut lost);
            positions.push(position);
        }
    }
    positions
}

/// The helpers that would be left over without this value, the last first.
pub fn helpers_of(ruleset: Ruleset<'_>, value: Node<'_>) -> Vec<Address> {
    let list = ruleset.address(paths::DERIVED);
    needed_only_by(ruleset, value).into_iter().map(|position| list.child(position)).collect()
}

/// Counts each `{"derived": id}` inside a value.
fn count_reads<'a>(value: Node<'a>, counts: &mut FxHashMap<&'a str, usize>) {
    let mut pending = vec![value];
    while let Some(node) = pending.pop() {
        if let Some(id) = node.get("derived").str() {
            *counts.entry(id).or_default() += 1;
        }
        pending.extend(node.items().chain(node.members().map(|(_, member)| member)));
    }
}

/// How often each id that could be a helper's is written, in any file and for any purpose. Unlike a search for uses,
/// this is quick enough for each keystroke, and it can err only by keeping a helper.
fn mentions(document: &Document) -> FxHashMap<String, usize> {
    let mut counts = FxHashMap::default();
    for source in document.texts().map(|text| text.source()) {
        let is_outside = |c: char| !c.is_ascii_alphanumeric() && c != '_';
        for (at, _) in source.match_indices(MARK) {
            let before = source[..at].rsplit(is_outside).next().unwrap_or_default();
            let after = source[at..].split(is_outside).next().unwrap_or_default();
            *counts.entry(format!("{before}{after}")).or_default() += 1;
        }
    }
    counts
}
