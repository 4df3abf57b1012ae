//! The paths of the table as one tree, in which a step costs one look-up.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{Dangling, Place, Reading, table};
use crate::document::Step;

const MEMBER: &str = "[]";
const ANY_KEY: &str = "<k>";
const ROOT: usize = 0;

static TREE: LazyLock<Tree> = LazyLock::new(Tree::compile);

/// All that the table says of one path.
#[derive(Clone, Debug)]
pub struct Branch {
    /// What a text here names, the strictest first.
    pub as_value: Vec<Place>,
    /// What the key that leads here names.
    pub as_key: Vec<Place>,
    pub(super) reading: Option<Reading>,
    pub(super) is_walked: bool,
    pub(super) needs_combat: bool,
    is_optional: bool,
    all_keys_optional: bool,
    keys: FxHashMap<&'static str, usize>,
    any_key: Option<usize>,
    member: Option<usize>,
}

impl Branch {
    fn new() -> Self {
        Self {
            as_value: Vec::new(),
            as_key: Vec::new(),
            reading: None,
            is_walked: true,
            needs_combat: false,
            is_optional: false,
            all_keys_optional: false,
            keys: FxHashMap::default(),
            any_key: None,
            member: None,
        }
    }

    /// That of the ruleset's own file.
    pub fn root() -> &'static Self {
        &TREE.branches[ROOT]
    }

    /// That of a catalog's header, and so of the root of its file.
    pub fn catalog() -> &'static Self {
        &TREE.branches[TREE.catalog]
    }

    pub(super) fn entry() -> &'static Self {
        &TREE.branches[TREE.entry]
    }

    pub(super) fn key(&self, key: &str) -> Option<&'static Self> {
        self.keys.get(key).copied().or(self.any_key).map(|index| &TREE.branches[index])
    }

    pub(super) fn member(&self) -> Option<&'static Self> {
        self.member.map(|index| &TREE.branches[index])
    }

    fn step(&self, step: &Step) -> Option<&'static Self> {
        match step {
            Step::Key(key) => self.key(key),
            Step::Index(_) => self.member(),
        }
    }

    pub fn follow(&'static self, steps: &[Step]) -> Option<&'static Self> {
        steps.iter().try_fold(self, Self::step)
    }

    /// How a value reference is read that lies these steps further in.
    pub fn reading_at(&'static self, steps: &[Step]) -> Reading {
        let on_the_way = steps.iter().scan(self, |branch, step| {
            *branch = branch.step(step)?;
            Some(branch.reading)
        });
        on_the_way.flatten().last().unwrap_or(Reading::Live)
    }

    pub(super) fn is_place(&self) -> bool {
        !self.as_value.is_empty() || !self.as_key.is_empty()
    }

    /// Whether an object here is known to be whole without this key.
    pub fn can_lose(&self, key: &str) -> bool {
        self.all_keys_optional || self.any_key.is_some() || self.key(key).is_some_and(|inner| inner.is_optional)
    }

    fn edges(&self) -> impl Iterator<Item = (&'static str, usize)> {
        let keys = self.keys.iter().map(|(key, index)| (*key, *index));
        keys.chain(self.any_key.map(|index| (ANY_KEY, index))).chain(self.member.map(|index| (MEMBER, index)))
    }

    /// Every path from the root that names something, with its branch. Those inside an item are left out.
    #[cfg(test)]
    pub fn all_places() -> Vec<(Vec<&'static str>, &'static Self)> {
        let (mut pending, mut found) = (vec![(Vec::new(), Self::root())], Vec::new());
        while let Some((path, branch)) = pending.pop() {
            assert!(branch.keys.is_empty() || branch.any_key.is_none(), "{path:?} is both a map and an object");
            for (step, index) in branch.edges().filter(|(step, _)| *step != "item" || path.len() != 4) {
                pending.push(([&path[..], &[step]].concat(), &TREE.branches[index]));
            }
            found.extend(branch.is_place().then_some((path, branch)));
        }
        found.sort_by(|a, b| a.0.cmp(&b.0));
        found
    }
}

struct Tree {
    branches: Vec<Branch>,
    catalog: usize,
    entry: usize,
    /// The ends of the paths that each prefix stands for.
    prefixes: FxHashMap<&'static str, Vec<usize>>,
}

impl Tree {
    fn compile() -> Self {
        let mut tree =
            Self { branches: vec![Branch::new()], catalog: ROOT, entry: ROOT, prefixes: FxHashMap::default() };
        for (prefix, paths) in table::PREFIXES {
            let ends = tree.ends(paths);
            tree.prefixes.insert(prefix, ends);
        }
        (tree.catalog, tree.entry) = (tree.ends("catalogs[]")[0], tree.ends("E")[0]);
        for &(target, dangling, paths) in table::VALUES {
            tree.mark(paths, |branch| add(&mut branch.as_value, Place { target, dangling }));
        }
        for &(target, dangling, paths) in table::KEYS {
            tree.mark(paths, |branch| add(&mut branch.as_key, Place { target, dangling }));
        }
        for &(reading, paths) in table::READINGS {
            tree.mark(paths, |branch| branch.reading = Some(reading));
        }
        tree.mark(table::NOT_WALKED, |branch| branch.is_walked = false);
        tree.mark(table::ONLY_WITH_COMBAT, |branch| branch.needs_combat = true);
        tree.mark(table::ALL_KEYS_OPTIONAL, |branch| branch.all_keys_optional = true);
        tree.mark(table::OPTIONAL_KEYS, |branch| branch.is_optional = true);
        for (copy, original) in table::UNCHECKED_COPIES {
            let (copy, original) = (tree.ends(copy)[0], tree.ends(original)[0]);
            tree.copy_unchecked(original, copy);
            tree.branches[copy].reading = Some(Reading::Unchecked);
        }
        for (parts, original) in table::ITEM_PARTS {
            let original = tree.ends(original)[0];
            let original = tree.branches[original].clone();
            tree.mark(parts, |branch| *branch = original.clone());
        }
        tree
    }

    fn mark(&mut self, paths: &'static str, change: impl Fn(&mut Branch)) {
        for end in self.ends(paths) {
            change(&mut self.branches[end]);
        }
    }

    /// The branches that some paths lead to from the root, which are made if need be.
    fn ends(&mut self, paths: &'static str) -> Vec<usize> {
        paths.split_whitespace().flat_map(|path| self.grow(vec![ROOT], path)).collect()
    }

    fn grow(&mut self, mut ends: Vec<usize>, mut path: &'static str) -> Vec<usize> {
        while !path.is_empty() {
            let (step, rest) = first_step(path);
            ends = if let Some(inside) = step.strip_prefix('{').and_then(|step| step.strip_suffix('}')) {
                alternatives(inside).flat_map(|path| self.grow(ends.clone(), path)).collect()
            } else if step.starts_with(|first: char| first.is_ascii_uppercase()) {
                self.prefixes[step].clone()
            } else {
                ends.into_iter().map(|end| self.child(end, step)).collect()
            };
            path = rest.trim_start_matches('.');
        }
        ends
    }

    fn child(&mut self, parent: usize, step: &'static str) -> usize {
        let (new, branch) = (self.branches.len(), &mut self.branches[parent]);
        let child = *match step {
            MEMBER => branch.member.get_or_insert(new),
            ANY_KEY => branch.any_key.get_or_insert(new),
            key => branch.keys.entry(key).or_insert(new),
        };
        if child == new {
            self.branches.push(Branch::new());
        }
        child
    }

    fn copy_unchecked(&mut self, original: usize, copy: usize) {
        let original = self.branches[original].clone();
        let branch = &mut self.branches[copy];
        for (places, copied) in [(&original.as_value, &mut branch.as_value), (&original.as_key, &mut branch.as_key)] {
            for place in places {
                add(copied, Place { dangling: Dangling::Ignored, ..*place });
            }
        }
        branch.is_optional |= original.is_optional;
        branch.all_keys_optional |= original.all_keys_optional;
        for (step, inner) in original.edges() {
            let inner_copy = self.child(copy, step);
            self.copy_unchecked(inner, inner_copy);
        }
    }
}

/// Of two places with one target, the stricter stays.
fn add(places: &mut Vec<Place>, new: Place) {
    match places.iter_mut().find(|place| place.target == new.target) {
        Some(place) => place.dangling = place.dangling.min(new.dangling),
        None => places.push(new),
    }
    places.sort_by_key(|place| place.dangling);
}

/// Splits a key, a `[]` or a group in braces off the front of a path.
fn first_step(path: &str) -> (&str, &str) {
    let mut depth = 0;
    let ends_here = |(at, letter): &(usize, char)| {
        let is_next_step = *at > 0 && depth == 0 && matches!(letter, '.' | '[');
        depth += nesting(*letter);
        is_next_step
    };
    path.split_at(path.char_indices().find(ends_here).map_or(path.len(), |(at, _)| at))
}

/// Splits at the commas that are not inside further braces.
fn alternatives(inside: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    inside.split(move |letter| {
        depth += nesting(letter);
        depth == 0 && letter == ','
    })
}

fn nesting(letter: char) -> i32 {
    i32::from(letter == '{') - i32::from(letter == '}')
}
