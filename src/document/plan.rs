//! Many changes to one text as a single splice, so that the text is scanned once and not once for each.

use std::{cmp::Reverse, collections::BTreeMap, ops::Range};

use super::{
    Address, Change, Document, Node, Text,
    change::{KeyOrder, usual_position},
    effect::{Effect, has_only_effects},
    syntax::{Fragment, Splice},
};

/// How often a text is scanned in search of the plans that do not work together. Those still in doubt are left out.
const MOST_TRIALS: usize = 48;

/// The splices that make some changes, worked out on a text that has not been changed yet.
#[derive(Default)]
pub struct Plan {
    steps: Vec<(Splice, Effect)>,
    is_partial: bool,
}

impl Plan {
    /// Whether some overridden members are left, which a later plan can remove.
    pub fn is_partial(&self) -> bool {
        self.is_partial
    }
}

impl Document {
    /// Plans one change, or the removal of several values from the last to the first. Gives `None` for changes that
    /// must be made one after another.
    pub fn plan(&self, changes: &[Change], order: KeyOrder<'_>) -> Option<Plan> {
        let is_backwards = |pair: &[Change]| {
            matches!(pair, [Change::Remove(first), Change::Remove(second)]
                if first.file == second.file && second < first && !second.contains(first))
        };
        if !changes.windows(2).all(is_backwards) || self.text(changes.first()?.file())?.is_broken() {
            return None;
        }
        let (mut plan, mut taken) = (Plan::default(), TakenRanges::default());
        for change in changes {
            if let Change::RemoveOverridden(object) = change {
                let (splices, is_partial) = overridden_removals(self.node(object), None);
                let steps = splices.into_iter().map(|splice| (splice, Effect::Nothing)).collect();
                return Some(Plan { steps, is_partial });
            }
            let step = self.single_splice(change, order).filter(|(splice, _)| taken.is_free(&splice.range))?;
            taken.add(&step.0.range);
            plan.steps.push(step);
        }
        Some(plan)
    }

    fn single_splice(&self, change: &Change, order: KeyOrder<'_>) -> Option<(Splice, Effect)> {
        let address: &Address = change.address()?;
        let (parent, key) = (address.parent()?, address.last()?.to_string());
        let (node, container, pointer) = (self.node(address), self.node(&parent), address.pointer.clone());
        let writer = node.text().syntax().writer();
        let is_written_once = || !container.repeats_a_key();
        match change {
            Change::Set(_, value) if !node.exists() && container.is_object() => {
                let position = usual_position(container, &key, &order(self, &parent));
                let splice = writer.insert(container, position, Some(&key), &Fragment::Value(value));
                Some((splice, Effect::Set(pointer, value.clone())))
            }
            // A list or an object is set member by member, which keeps its layout and its comments.
            Change::Set(_, value) if node.is_list() && value.is_array() => None,
            Change::Set(_, value) if node.is_object() && value.is_object() => None,
            Change::Set(_, value) if node.exists() && node.to_value() != *value => {
                Some((writer.replace(node, &Fragment::Value(value)), Effect::Set(pointer, value.clone())))
            }
            Change::Remove(_) if is_written_once() => {
                Some((writer.remove(container, container.position_of(node.present()?)?), Effect::Remove(pointer)))
            }
            Change::RenameKey(_, to) if is_written_once() && !container.has(to) => {
                Some((writer.rename_key(node.key()?, to), Effect::RenameKey(pointer, to.clone())))
            }
            _ => None,
        }
    }
}

impl Text {
    /// One change that carries out as many of the plans as can be made together, and the positions of those plans. A
    /// plan is left out if it overlaps an earlier one, or if it would change any value but its own.
    pub fn join_plans(&self, plans: &[Plan]) -> Option<(Change, Vec<usize>)> {
        let (mut taken, mut apart) = (TakenRanges::default(), Vec::new());
        for (position, plan) in plans.iter().enumerate() {
            if !plan.steps.is_empty() && plan.steps.iter().all(|(splice, _)| taken.is_free(&splice.range)) {
                for (splice, _) in &plan.steps {
                    taken.add(&splice.range);
                }
                apart.push((position, plan));
            }
        }
        let (mut accepted, mut result, mut in_doubt) = (Vec::new(), None, vec![&apart[..]]);
        for _ in 0..MOST_TRIALS {
            let Some(group) = in_doubt.pop() else { break };
            let tried = [&accepted[..], group].concat();
            if let Some(splice) = self.try_together(tried.iter().map(|(_, plan)| *plan)) {
                (accepted, result) = (tried, Some(splice));
            } else if group.len() > 1 {
                let (first, second) = group.split_at(group.len() / 2);
                in_doubt.extend([second, first]);
            }
        }
        let Splice { range, text } = result?;
        let positions = accepted.into_iter().map(|(position, _)| position).collect();
        Some((Change::Splice { file: self.name().clone(), range, text }, positions))
    }

    fn try_together<'p>(&self, plans: impl Iterator<Item = &'p Plan>) -> Option<Splice> {
        let mut steps: Vec<&(Splice, Effect)> = plans.flat_map(|plan| &plan.steps).collect();
        let splice = joined(self, steps.iter().map(|(splice, _)| splice))?;
        let mut after = self.clone();
        after.splice(splice.range.clone(), &splice.text);
        // From the last to the first, no effect moves the place of another.
        steps.sort_by_key(|(_, effect)| Reverse(effect.pointer()));
        has_only_effects(self.root().to_value(), steps.iter().map(|(_, effect)| effect), &after).then_some(splice)
    }
}

/// Splices that do not overlap as one, which takes in the text between them.
pub(super) fn joined<'s>(text: &Text, splices: impl IntoIterator<Item = &'s Splice>) -> Option<Splice> {
    let mut splices: Vec<&Splice> = splices.into_iter().collect();
    splices.sort_by_key(|splice| splice.range.start);
    let start = splices.first()?.range.start;
    let (mut end, mut whole) = (start, String::new());
    for splice in splices {
        whole.extend([&*text.slice(end..splice.range.start), &splice.text]);
        end = splice.range.end;
    }
    Some(Splice { range: start..end, text: whole })
}

/// The splices that remove an object's overridden members, or `only` those with one key, and whether any had to be
/// left out because it overlaps another.
pub(super) fn overridden_removals(object: Node<'_>, only: Option<&str>) -> (Vec<Splice>, bool) {
    let overridden = object.overridden().filter(|(key, _)| only.is_none_or(|only| only == *key));
    let positions: Vec<usize> = overridden.filter_map(|(_, member)| object.position_of(member)).collect();
    let (mut taken, mut splices) = (TakenRanges::default(), Vec::new());
    for position in positions.iter().rev() {
        let splice = object.text().syntax().writer().remove(object, *position);
        if taken.is_free(&splice.range) {
            taken.add(&splice.range);
            splices.push(splice);
        }
    }
    let is_partial = splices.len() < positions.len();
    (splices, is_partial)
}

/// Ranges that do not overlap: the end of each, by its start.
#[derive(Default)]
struct TakenRanges(BTreeMap<usize, usize>);

impl TakenRanges {
    fn is_free(&self, range: &Range<usize>) -> bool {
        !self.0.contains_key(&range.start)
            && self.0.range(..range.end).next_back().is_none_or(|(_, end)| *end <= range.start)
    }

    fn add(&mut self, range: &Range<usize>) {
        self.0.insert(range.start, range.end);
    }
}
