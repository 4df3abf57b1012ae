//! Which members of three versions of a list are the same member.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::Side;
use crate::document::Node;

/// One member, by its index in each version that has it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Slot {
    pub base: Option<usize>,
    pub ours: Option<usize>,
    pub theirs: Option<usize>,
}

/// Equality in which spelling and the order of keys do not count. Two absent values are equal.
pub(super) fn same_data(a: Node<'_>, b: Node<'_>) -> bool {
    if a.value_type() != b.value_type() {
        false
    } else if a.is_object() {
        let (left, right) = (a.members_and_comment(), b.members_and_comment());
        let in_step = left.clone().zip(right.clone());
        left.count() == right.count()
            && in_step
                .into_iter()
                .all(|((key, a), (other, value))| same_data(a, if key == other { value } else { b.get(key) }))
    } else if a.is_list() {
        a.len() == b.len() && a.items().zip(b.items()).all(|(a, b)| same_data(a, b))
    } else {
        a.str() == b.str() && (a.str().is_some() || a.to_value() == b.to_value())
    }
}

pub(super) fn slots(base: &[Node<'_>], ours: &[Node<'_>], theirs: &[Node<'_>]) -> Vec<Slot> {
    let (in_ours, in_theirs) = (pair(base, ours), pair(base, theirs));
    let mut slots: Vec<Slot> =
        (0..base.len()).map(|at| Slot { base: Some(at), ours: in_ours[at], theirs: in_theirs[at] }).collect();
    // What both sides added is added once.
    let mut their_new = by_identity(theirs, unpaired(&in_theirs, theirs.len()));
    for at in unpaired(&in_ours, ours.len()) {
        let theirs = their_new.get_mut(&identity(ours[at])).and_then(VecDeque::pop_front);
        slots.push(Slot { base: None, ours: Some(at), theirs });
    }
    slots.extend(their_new.into_values().flatten().map(|at| Slot { theirs: Some(at), ..Slot::default() }));
    slots
}

/// The side whose order the result takes. `None` when both reordered, differently.
pub(super) fn leading_order(slots: &[Slot]) -> Option<Side> {
    let mut shared: Vec<(usize, usize)> =
        slots.iter().filter(|slot| slot.base.is_some()).filter_map(|slot| slot.ours.zip(slot.theirs)).collect();
    if shared.is_sorted_by_key(|(ours, _)| *ours) {
        return Some(Side::Theirs);
    }
    let theirs_kept_order = shared.is_sorted_by_key(|(_, theirs)| *theirs);
    shared.sort_unstable();
    (theirs_kept_order || shared.is_sorted_by_key(|(_, theirs)| *theirs)).then_some(Side::Ours)
}

/// In one side's order, with what only the other has after the member it follows there.
pub(super) fn in_order(slots: &[Slot], leader: Side) -> Vec<Slot> {
    let indexes = |slot: &Slot| if leader == Side::Ours { (slot.ours, slot.theirs) } else { (slot.theirs, slot.ours) };
    let mut slots: Vec<Slot> = slots.iter().copied().filter(|slot| slot.ours.or(slot.theirs).is_some()).collect();
    slots.sort_by_key(|slot| indexes(slot).1);
    let mut after = None;
    let mut keyed: Vec<_> = (slots.into_iter())
        .map(|slot| match indexes(&slot) {
            (Some(led), other) => {
                after = other.map_or(after, |_| Some(led));
                ((Some(led), None), slot)
            }
            (None, other) => ((after, other), slot),
        })
        .collect();
    keyed.sort_by_key(|(key, _)| *key);
    keyed.into_iter().map(|(_, slot)| slot).collect()
}

/// Whether both sides changed a member that has no id, and one of them made it name something else. It may then be
/// another member altogether, to which the other side's edit does not belong.
pub(super) fn may_be_replaced(base: Node<'_>, ours: Node<'_>, theirs: Node<'_>) -> bool {
    let both_changed = [ours, theirs].into_iter().all(|side| side.is_object() && !same_data(base, side));
    let names_differ = |(key, value): (&str, Node<'_>)| is_name(value) && !same_data(ours.get(key), theirs.get(key));
    !base.has("id") && both_changed && base.members().any(names_differ)
}

/// Whether a value reads like an id or a filter made of ids, and not like a number, dice or prose.
pub(super) fn is_name(value: Node<'_>) -> bool {
    match value.str() {
        Some(text) => text.starts_with(char::is_alphabetic) && !text.contains(' '),
        None => value.is_object() && !value.is_empty() && value.members().all(|(_, inner)| is_name(inner)),
    }
}

/// Its id, or else all that it holds.
fn identity(member: Node<'_>) -> String {
    member.get("id").str().map_or_else(|| member.to_value().to_string(), |id| format!("id {id}"))
}

fn by_identity(members: &[Node<'_>], indexes: Vec<usize>) -> FxHashMap<String, VecDeque<usize>> {
    let mut found: FxHashMap<String, VecDeque<usize>> = FxHashMap::default();
    indexes.into_iter().for_each(|at| found.entry(identity(members[at])).or_default().push_back(at));
    found
}

fn unpaired(pairs: &[Option<usize>], len: usize) -> Vec<usize> {
    let mut is_free = vec![true; len];
    pairs.iter().flatten().for_each(|at| is_free[*at] = false);
    (0..len).filter(|at| is_free[*at]).collect()
}

/// For each old member, its index in the new list.
fn pair(old: &[Node<'_>], new: &[Node<'_>]) -> Vec<Option<usize>> {
    let is_same = |(a, b): (&Node<'_>, &Node<'_>)| identity(*a) == identity(*b);
    let mut pairs = vec![None; old.len()];
    // Equal members that stayed where they were go first, so that repeats keep their own places.
    if old.len() == new.len() {
        (0..old.len()).filter(|at| is_same((&old[*at], &new[*at]))).for_each(|at| pairs[at] = Some(at));
    } else {
        let head = old.iter().zip(new).take_while(|both| is_same(*both)).count();
        let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(|both| is_same(*both)).count();
        (0..head).for_each(|at| pairs[at] = Some(at));
        (1..=tail).for_each(|back| pairs[old.len() - back] = Some(new.len() - back));
    }
    let mut free = by_identity(new, unpaired(&pairs, new.len()));
    for (pair, member) in pairs.iter_mut().zip(old).filter(|(pair, _)| pair.is_none()) {
        *pair = free.get_mut(&identity(*member)).and_then(VecDeque::pop_front);
    }
    pair_edited(old, new, &mut pairs);
    pairs
}

/// Pairs what is left over between the same neighbours: members that were edited, or given another id.
fn pair_edited(old: &[Node<'_>], new: &[Node<'_>], pairs: &mut [Option<usize>]) {
    let mut is_free = vec![false; new.len()];
    unpaired(pairs, new.len()).into_iter().for_each(|at| is_free[at] = true);
    let mut start = 0;
    while start < old.len() {
        let gone = start..start + pairs[start..].iter().take_while(|pair| pair.is_none()).count();
        let first = start.checked_sub(1).and_then(|before| pairs[before]).map_or(0, |before| before + 1);
        let come = first..first + is_free[first..].iter().take(gone.len() * 50).take_while(|is_free| **is_free).count();
        for (offset, at) in gone.clone().enumerate() {
            let in_place = (gone.len() == come.len()).then_some(first + offset).filter(|at| is_free[*at]);
            let is_anonymous = |other: &usize| !old[at].has("id") && !new[*other].has("id");
            let near = come.clone().skip(offset.saturating_sub(25)).take(50).rev().filter(|other| is_free[*other]);
            let likest =
                near.map(|other| (likeness(old[at], new[other]), other)).filter(|(likeness, _)| *likeness >= 50);
            let likest = likest.max_by_key(|(likeness, other)| (*likeness, Some(*other) == in_place));
            pairs[at] = in_place.filter(is_anonymous).or(likest.map(|(_, other)| other));
            pairs[at].into_iter().for_each(|taken| is_free[taken] = false);
        }
        start = gone.end + 1;
    }
}

/// The percentage of two objects' members, ids aside, that are equal. A new label as well as a new id makes a new thing.
fn likeness(a: Node<'_>, b: Node<'_>) -> usize {
    if a.has("id") && !same_data(a.get("label"), b.get("label")) {
        return 0;
    }
    let equal = a.members().filter(|(key, value)| *key != "id" && same_data(*value, b.get(key))).count();
    equal * 100 / (a.len().max(b.len()).saturating_sub(usize::from(a.has("id")))).max(1)
}
