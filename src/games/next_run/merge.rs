//! Mods laid over the game's data, remembering who set each value.

use rustc_hash::FxHashMap;

use super::mods::{Layer, Sort, layers, sort_of, unwrapped};
use crate::{
    document::{Document, Node},
    games::drops::{Draw, DropList, Good, Line},
};

#[derive(Default)]
pub struct Merged<'a> {
    /// Each layer that writes this value, by its index, with what it writes. The last one counts.
    pub writes: Vec<(usize, Node<'a>)>,
    /// An object's keys, or a list's entries by their `obj`.
    pub members: Vec<(&'a str, Merged<'a>)>,
    index: FxHashMap<(&'a str, usize), usize>,
}

/// Whether a list is merged entry by entry, rather than replaced.
fn is_entries(node: Node<'_>) -> bool {
    node.items().any(|entry| entry.get("obj").str().is_some())
}

impl<'a> Merged<'a> {
    fn add(&mut self, layer: usize, node: Node<'a>) {
        let is_mergeable = |node: Node<'_>| node.is_object() || is_entries(node);
        if !is_mergeable(node) {
            self.members.clear();
            self.index.clear();
        }
        self.writes.push((layer, node));
        let entries = node.items().filter_map(|entry| Some((entry.get("obj").str()?, entry)));
        // An entity that a list has twice is matched first with first.
        let mut seen: FxHashMap<&str, usize> = FxHashMap::default();
        for (key, member) in node.members().chain(entries) {
            let nth = if node.is_list() { *seen.entry(key).and_modify(|nth| *nth += 1).or_default() } else { 0 };
            self.member(key, nth).add(layer, member);
        }
    }

    fn member(&mut self, key: &'a str, nth: usize) -> &mut Self {
        let at = *self.index.entry((key, nth)).or_insert(self.members.len());
        if at == self.members.len() {
            self.members.push((key, Self::default()));
        }
        &mut self.members[at].1
    }

    pub fn get(&self, key: &'a str) -> Option<&Self> {
        self.index.get(&(key, 0)).map(|at| &self.members[*at].1)
    }

    /// The value that counts at a path such as `"Cost/raw"`.
    pub fn at(&self, path: &'a str) -> Option<Node<'a>> {
        path.split('/').try_fold(self, |merged, key| merged.get(key))?.node()
    }

    pub fn node(&self) -> Option<Node<'a>> {
        self.writes.last().map(|(_, node)| *node)
    }

    /// Whether it is one value, which a later mod replaces whole.
    pub fn is_single(&self) -> bool {
        self.node().is_some_and(|node| !node.is_object() && !is_entries(node))
    }

    /// Meets this value and all inside it, each with the keys that lead to it.
    pub fn walk<'m>(&'m self, path: &mut Vec<&'a str>, visit: &mut dyn FnMut(&[&'a str], &'m Self)) {
        visit(path, self);
        for (key, member) in &self.members {
            path.push(key);
            member.walk(path, visit);
            path.pop();
        }
    }

    /// The entries of a list, each with the entity it gives.
    pub fn entries(&self) -> impl Iterator<Item = (&'a str, &Self)> + Clone {
        let entries = self.members.iter().filter(|(_, entry)| entry.node().is_some_and(Node::is_object));
        entries.map(|(key, entry)| (entry.at("obj").and_then(Node::str).unwrap_or(key), entry))
    }
}

/// The game as it is with every mod applied.
pub struct World<'a> {
    pub layers: Vec<Layer<'a>>,
    pub entities: Merged<'a>,
    pub lists: Merged<'a>,
}

impl<'a> World<'a> {
    pub fn new(document: &'a Document, base: Option<&'a Document>) -> Self {
        let mut world = Self { layers: layers(document, base), entities: Merged::default(), lists: Merged::default() };
        for (index, layer) in world.layers.iter().enumerate() {
            for text in layer.texts.iter().filter(|text| !text.is_broken()) {
                let members = text.root().members();
                match sort_of(text) {
                    Sort::Entities => members.for_each(|(id, entity)| world.entities.member(id, 0).add(index, entity)),
                    Sort::Lists => {
                        members.for_each(|(name, list)| world.lists.member(name, 0).add(index, unwrapped(list)))
                    }
                    Sort::Info | Sort::Translation => {}
                }
            }
        }
        world
    }

    pub fn has_base(&self) -> bool {
        self.layers.first().is_some_and(|layer| layer.folder.is_none())
    }

    pub fn good(&self, id: &'a str) -> Good {
        let at = |path| self.entities.get(id)?.at(path);
        let text = |path| at(path).and_then(Node::str).map(str::to_owned);
        Good {
            is_coin: id == "Gold",
            summary: text("Tooltip/desc"),
            cost: at("Cost/raw").and_then(Node::num),
            slot: text("Item/slot"),
            ..Good::new(id, text("Tooltip/text").unwrap_or_else(|| id.to_owned()))
        }
    }

    pub fn drop_list(&self, name: &'a str, draw: Draw) -> DropList {
        let entries = self.lists.get(name).into_iter().flat_map(Merged::entries);
        let number = |entry: &Merged<'a>, key| entry.at(key).and_then(Node::num);
        let is_percent =
            draw == Draw::EachAlone && entries.clone().any(|(_, entry)| number(entry, "chance") > Some(1.0));
        let line = |(id, entry): (&'a str, &Merged<'a>)| {
            let (least, most) = (number(entry, "min"), number(entry, "max"));
            let chance = number(entry, "chance").map_or(1.0, |chance| if is_percent { chance / 100.0 } else { chance });
            Line { good: self.good(id), chance, count: (least.or(most).unwrap_or(1.0), most.or(least).unwrap_or(1.0)) }
        };
        DropList { label: name.to_owned(), draw, lines: entries.map(line).collect() }
    }
}
