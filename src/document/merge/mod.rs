//! Three-way merge by structure: two sets of edits to one document become one.

mod align;
mod compare;
mod renames;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use serde_json::Value;
use similar::TextMerge;

use self::align::{Slot, same_data};
pub use self::compare::{Difference, compare};
use super::{Address, Change, Document, Node, Text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Ours,
    Theirs,
}

/// One step of the way to a value, which stays true though lists are reordered.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Waypoint {
    Key(String),
    /// A member of a list, by its label, its id or else its number.
    Member(String),
    /// The order of a list's members. Its value is their names, as one text.
    Order,
    /// The source text from this line on. Its value is that line.
    Line(usize),
}

/// One value that both sides changed, each in its own way.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Conflict {
    pub file: Arc<str>,
    /// Empty for a whole file, whose value is its source.
    pub place: Vec<Waypoint>,
    /// `None` where it was removed.
    pub ours: Option<Value>,
    pub theirs: Option<Value>,
}

/// Settles a conflict.
pub type Chooser<'a> = &'a mut dyn FnMut(Conflict) -> Side;

/// The changes that bring into `ours` what `theirs` did to `base`.
pub fn merge(base: &Document, ours: &Document, theirs: &Document, choose: Chooser<'_>) -> Vec<Change> {
    let (mut base, mut ours, mut theirs) = (base.clone(), ours.clone(), theirs.clone());
    let mut changes = Vec::new();
    // An edit follows its file to the name that the other side gave it.
    for rename in renames::of_edited_files(&base, &theirs, &ours) {
        rename.apply_to(&mut base);
        rename.apply_to(&mut ours);
        changes.push(Change::Rename { from: rename.from, to: rename.to });
    }
    for rename in renames::of_edited_files(&base, &ours, &theirs) {
        rename.apply_to(&mut base);
        rename.apply_to(&mut theirs);
    }
    changes.extend(merge_files(&base, &ours, &theirs, choose));
    changes
}

fn merge_files(base: &Document, ours: &Document, theirs: &Document, choose: Chooser<'_>) -> Vec<Change> {
    let mut changes = Vec::new();
    for (base, theirs) in base.differences(theirs) {
        let Some(file) = base.or(theirs).map(Text::name) else { continue };
        let ours = ours.text(file);
        let is_same = |a: Option<&Text>, b: Option<&Text>| a.zip(b).map_or(a.or(b).is_none(), |(a, b)| a.same_bytes(b));
        let merged = match (ours, theirs) {
            _ if is_same(ours, theirs) => continue,
            _ if is_same(ours, base) => None,
            (Some(ours), Some(theirs)) => Some(merge_text(base, ours, theirs, choose)),
            _ if choose(whole_file(file, ours, theirs)) == Side::Ours => continue,
            _ => None,
        };
        let file = file.clone();
        changes.push(match theirs {
            None => Change::Delete(file),
            Some(theirs) if ours.is_none() => Change::Create { file, text: theirs.source(), syntax: theirs.syntax() },
            Some(theirs) => Change::Rewrite { file, text: merged.unwrap_or_else(|| theirs.source()) },
        });
    }
    changes
}

fn whole_file(file: &Arc<str>, ours: Option<&Text>, theirs: Option<&Text>) -> Conflict {
    Conflict { file: file.clone(), place: Vec::new(), ours: ours.map(source_of), theirs: theirs.map(source_of) }
}

fn merge_text(base: Option<&Text>, ours: &Text, theirs: &Text, choose: Chooser<'_>) -> String {
    let by_lines = base.and_then(|base| merge_lines(base, ours, theirs));
    let merged = if [base, Some(ours), Some(theirs)].into_iter().flatten().any(Text::is_broken) {
        // A broken file from elsewhere is likely half written, and its lines are not to be trusted.
        by_lines.filter(|_| !theirs.is_broken())
    } else {
        // Merging lines keeps the spacing and comments of both sides, so it wins whenever it gives the right data.
        merge_values(base, ours, theirs, choose).map(|by_values| {
            let agrees = |source: &String| {
                let text = Text::new(theirs.name(), source, theirs.syntax());
                let faults = by_values.faults().len() + ours.faults().len();
                !text.is_broken() && text.faults().len() <= faults && same_data(text.root(), by_values.root())
            };
            by_lines.filter(agrees).unwrap_or_else(|| by_values.source())
        })
    };
    merged.unwrap_or_else(|| match choose(whole_file(ours.name(), Some(ours), Some(theirs))) {
        Side::Ours => ours.source(),
        Side::Theirs => theirs.source(),
    })
}

/// `None` when lines clash, or so many have changed that comparing them would stall.
fn merge_lines(base: &Text, ours: &Text, theirs: &Text) -> Option<String> {
    let [base, ours, theirs] = [base, ours, theirs].map(Text::source);
    let known: rustc_hash::FxHashSet<&str> = base.split_inclusive('\n').collect();
    let is_near = |side: &str| {
        let new = side.split_inclusive('\n').filter(|line| !known.contains(line)).count();
        new + side.lines().count().abs_diff(base.lines().count()) < 1000
    };
    let merged = (is_near(&ours) && is_near(&theirs)).then(|| TextMerge::from_lines(&*base, &*ours, &*theirs))?;
    (!merged.is_conflicted()).then(|| merged.to_string())
}

/// Their text, with our changes made to it. `None` when its syntax cannot take one of them.
fn merge_values(base: Option<&Text>, ours: &Text, theirs: &Text, choose: Chooser<'_>) -> Option<Text> {
    let mut merger = Merger { changes: Vec::new(), place: Vec::new(), choose };
    merger.value(base.map_or(ours.root().absent(), Text::root), ours.root(), theirs.root(), &theirs.address(""));
    let mut document = Document::new(theirs.clone());
    document.apply(&merger.changes, &|_, _| Vec::new()).ok()?;
    Some(document.main().clone())
}

struct Merger<'a> {
    changes: Vec<Change>,
    place: Vec<Waypoint>,
    choose: Chooser<'a>,
}

impl Merger<'_> {
    /// Merges a value that both sides have, or that an object's key may lack.
    fn value(&mut self, base: Node<'_>, ours: Node<'_>, theirs: Node<'_>, at: &Address) {
        if same_data(ours, base) || same_data(ours, theirs) {
            return;
        }
        if ours.is_object() && theirs.is_object() {
            let removed = theirs.members_and_comment().filter(|(key, _)| !ours.has(key));
            for (key, _) in ours.members_and_comment().chain(removed) {
                self.place.push(Waypoint::Key(key.to_owned()));
                self.value(base.get(key), ours.get(key), theirs.get(key), &at.child(key));
                self.place.pop();
            }
        } else if ours.is_list() && theirs.is_list() {
            self.list(base, ours, theirs, at);
        } else if same_data(theirs, base) || self.ask(ours, theirs) == Side::Ours {
            self.changes.push(if ours.exists() {
                Change::Set(at.clone(), ours.to_value())
            } else {
                Change::Remove(at.clone())
            });
        }
    }

    fn ask(&mut self, ours: Node<'_>, theirs: Node<'_>) -> Side {
        let (file, place) = (ours.text().name().clone(), self.place.clone());
        (self.choose)(Conflict { file, place, ours: value_of(ours), theirs: value_of(theirs) })
    }

    fn list(&mut self, base: Node<'_>, ours: Node<'_>, theirs: Node<'_>, at: &Address) {
        let [old, our, their] = [base, ours, theirs].map(|list| list.items().collect::<Vec<_>>());
        let slots = align::slots(&old, &our, &their);
        let order = align::leading_order(&slots).unwrap_or_else(|| {
            let (file, place) = (at.file.clone(), [&self.place[..], &[Waypoint::Order]].concat());
            (self.choose)(Conflict { file, place, ours: Some(names(&our)), theirs: Some(names(&their)) })
        });
        let mut kept = Vec::new();
        for slot in align::in_order(&slots, order) {
            let [base, ours, theirs] = [(&old, slot.base), (&our, slot.ours), (&their, slot.theirs)]
                .map(|(members, index)| index.map_or(ours.absent(), |index| members[index]));
            let present = ours.present().unwrap_or(theirs);
            self.place.push(Waypoint::Member(name_of((slot.ours.or(slot.theirs).unwrap_or(0), &present))));
            let stays = match slot {
                Slot { theirs: Some(index), .. } if align::may_be_replaced(base, ours, theirs) => {
                    if self.ask(ours, theirs) == Side::Ours {
                        self.changes.push(Change::Set(at.child(index), ours.to_value()));
                    }
                    true
                }
                Slot { ours: Some(_), theirs: Some(index), .. } => {
                    self.value(base, ours, theirs, &at.child(index));
                    true
                }
                Slot { base: None, .. } => true,
                _ => !same_data(base, present) && (self.ask(ours, theirs) == Side::Ours) == ours.exists(),
            };
            self.place.pop();
            kept.extend(stays.then_some((slot.theirs, ours)));
        }
        self.arrange(at, their.len(), &kept);
    }

    /// Turns their list into `wanted`: each is one of their members by its index, or else one of ours.
    fn arrange(&mut self, list: &Address, len: usize, wanted: &[(Option<usize>, Node<'_>)]) {
        let mut stays = vec![false; len];
        wanted.iter().filter_map(|(index, _)| *index).for_each(|index| stays[index] = true);
        self.changes
            .extend((0..len).rev().filter(|index| !stays[*index]).map(|index| Change::Remove(list.child(index))));
        let mut waiting: std::collections::VecDeque<usize> = (0..len).filter(|index| stays[*index]).collect();
        for (to, (index, ours)) in wanted.iter().enumerate() {
            match index.and_then(|index| waiting.iter().position(|waiting| *waiting == index)) {
                Some(ahead) => {
                    waiting.remove(ahead);
                    self.changes.push(Change::Move { list: list.clone(), from: to + ahead, to });
                }
                None => self.changes.push(Change::Insert(list.child(to), ours.to_value())),
            }
        }
    }
}

fn name_of((index, member): (usize, &Node<'_>)) -> String {
    let name = member.get("label").str().or(member.get("id").str()).or(member.str());
    name.map_or_else(|| format!("#{}", index + 1), str::to_owned)
}

fn names(members: &[Node<'_>]) -> Value {
    members.iter().enumerate().map(name_of).collect::<Vec<_>>().join(", ").into()
}

fn value_of(node: Node<'_>) -> Option<Value> {
    node.present().map(Node::to_value)
}

fn source_of(text: &Text) -> Value {
    text.source().into()
}
