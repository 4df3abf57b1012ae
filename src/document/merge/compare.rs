//! The values in which two versions of a document differ, with list members matched as a merge matches them.

use serde_json::Value;

use super::{
    Side, Waypoint,
    align::{self, same_data},
    name_of, names, source_of, value_of,
};
use crate::document::{Address, Document, Node, Text};

#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    /// In the newer version. For what was removed, what held it.
    pub address: Address,
    /// Empty for a whole file, whose value is its source.
    pub place: Vec<Waypoint>,
    pub old: Option<Value>,
    pub new: Option<Value>,
}

pub fn compare(old: &Document, new: &Document) -> Vec<Difference> {
    let mut found = Vec::new();
    for (old, new) in old.differences(new) {
        let (Some(address), count) = (new.or(old).map(|text| text.address("")), found.len()) else { continue };
        match old.zip(new) {
            Some((old, new)) => {
                if !old.is_broken() && !new.is_broken() {
                    values(old.root(), new.root(), &mut Vec::new(), &mut found);
                }
                if found.len() == count {
                    found.push(first_lines(old, new));
                }
            }
            None => {
                found.push(Difference { address, place: Vec::new(), old: old.map(source_of), new: new.map(source_of) })
            }
        }
    }
    found
}

/// For a change of spacing or comments, or in broken text: the first line that differs.
fn first_lines(old: &Text, new: &Text) -> Difference {
    let (address, old, new) = (new.address(""), old.source(), new.source());
    let same = old.split_inclusive('\n').zip(new.split_inclusive('\n')).take_while(|(old, new)| old == new).count();
    let line = |source: &str| source.lines().nth(same).map(Value::from);
    Difference { address, place: vec![Waypoint::Line(same + 1)], old: line(&old), new: line(&new) }
}

fn values(old: Node<'_>, new: Node<'_>, place: &mut Vec<Waypoint>, found: &mut Vec<Difference>) {
    if same_data(old, new) {
        return;
    }
    let mut members = Vec::new();
    if old.is_object() && new.is_object() {
        let removed = old.members_and_comment().filter(|(key, _)| !new.has(key));
        members.extend(
            new.members_and_comment()
                .chain(removed)
                .map(|(key, _)| (Waypoint::Key(key.to_owned()), old.get(key), new.get(key))),
        );
    } else if old.is_list() && new.is_list() {
        let (before, after): (Vec<_>, Vec<_>) = (old.items().collect(), new.items().collect());
        let slots = align::slots(&before, &after, &before);
        if align::leading_order(&slots) == Some(Side::Ours) {
            let place = [place, &[Waypoint::Order][..]].concat();
            found.push(Difference {
                address: new.address(),
                place,
                old: Some(names(&before)),
                new: Some(names(&after)),
            });
        }
        for slot in align::in_order(&slots, Side::Ours) {
            let (old, new) =
                (slot.base.map_or(old.absent(), |at| before[at]), slot.ours.map_or(new.absent(), |at| after[at]));
            let name = name_of((slot.ours.or(slot.base).unwrap_or(0), &new.present().unwrap_or(old)));
            members.push((Waypoint::Member(name), old, new));
        }
    } else {
        found.push(Difference { address: new.address(), place: place.clone(), old: value_of(old), new: value_of(new) });
    }
    for (waypoint, old, new) in members {
        place.push(waypoint);
        values(old, new, place, found);
        place.pop();
    }
}
