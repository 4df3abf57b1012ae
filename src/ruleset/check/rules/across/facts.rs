//! All that the rules across entries may know about one entry. While an edit leaves it the same, they need not run.

use std::{
    hash::{BuildHasher, Hasher},
    ops::BitOr,
    sync::Arc,
};

use rustc_hash::FxBuildHasher;

use super::sought::{Sought, seek};
use crate::{
    document::{Node, Step},
    ruleset::{
        check::rules::{
            RuleCx,
            catalogs::variants_fault,
            lookup::{each, folded},
        },
        model::ItemData,
        schema::{
            id_kinds,
            places::{Dangling, Walk},
        },
    },
    shape::{Kind, Names},
};

/// A set of declared words and of facts about an item, one bit for each. An item matches a filter whose bits it has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Traits(u128);

const MOST_SLOTS: usize = 12;

/// Each kind of word with its first bit, and as many bits as a valid ruleset has such words. A test holds these to the
/// schema's limits.
pub static WORDS: [(&Kind, usize, usize); 5] = [
    (&id_kinds::CATEGORY, 0, 24),
    (&id_kinds::RARITY, 24, 12),
    (&id_kinds::TAG, 36, 48),
    (&id_kinds::STAT, 84, 24),
    (&id_kinds::SLOT, 108, MOST_SLOTS),
];

impl Traits {
    pub const NONE: Self = Self(0);
    pub const ANY_CATEGORY: Self = Self((1 << 24) - 1);
    pub const SERVICE: Self = Self(1 << 120);
    pub const FAKE: Self = Self(1 << 121);
    pub const CURSED: Self = Self(1 << 122);
    pub const NO_COST: Self = Self(1 << 123);
    /// What keeps an item from being an ordinary ware or drop.
    pub const ODD: Self = Self(0b1111 << 120);

    /// `None` for a word that is not declared.
    pub fn word(names: &Names, kind: &Kind, name: &str) -> Option<Self> {
        let (_, first, count) = WORDS.iter().find(|(known, ..)| std::ptr::eq(*known, kind))?;
        names.position(kind, name).filter(|position| position < count).map(|position| Self(1 << (first + position)))
    }

    /// `None` for a filter that has an error of its own.
    pub fn of_filter(names: &Names, filter: Node<'_>) -> Option<Self> {
        let keys = [("category", &id_kinds::CATEGORY), ("rarity", &id_kinds::RARITY), ("tag", &id_kinds::TAG)];
        let written = keys.into_iter().filter(|(key, _)| filter.has(key));
        let words = written.map(|(key, kind)| Self::word(names, kind, filter.get(key).str()?));
        words.reduce(|all, word| Some(all? | word?)).flatten()
    }

    pub fn has_all(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    pub fn has_any(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[must_use]
    pub fn only(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Traits {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ItemFacts {
    /// Its category, rarity and tags, and what is odd about it.
    pub traits: Traits,
    /// The stats that it gives and the slots that it takes.
    pub uses: Traits,
    /// How many it takes of each slot, in declared order.
    pub slots: [u8; MOST_SLOTS],
    pub stack: Option<i64>,
    pub weight: f64,
    pub binds: bool,
    pub has_forms: bool,
    pub has_attack: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkKind {
    PassesFor,
    Becomes,
    Form,
    NeedsWorn,
    Caught,
    Makes,
    Wields,
    Carries,
    Inventory,
    Access,
    Conjures,
    Table,
    Variant,
    VariantOf,
    /// The entry is the default of the `exclusive` group that the target names.
    DefaultOf,
    /// It is at one of the places outside the items.
    Place(Sought, Dangling),
}

/// Something that an entry names, and that only other entries can confirm.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub kind: LinkKind,
    pub target: Box<str>,
    /// From the entry to where it is written.
    pub path: Vec<Step>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Facts {
    pub id: Option<Arc<str>>,
    pub item: Option<ItemFacts>,
    pub links: Vec<Link>,
    /// The ids of a creature's actions.
    pub actions: Vec<Box<str>>,
    /// The names of the rows that it writes into lists with pools, as the Engine compares them.
    pub pool_rows: Vec<Box<str>>,
}

impl Facts {
    pub fn of<'a>(cx: RuleCx<'a>, entry: Node<'a>) -> Self {
        let (mut facts, mut links) = (Self::default(), Links { entry, found: Vec::new() });
        for (key, node) in entry.members() {
            match key {
                "id" => facts.id = node.str().map(Arc::from),
                "item" if node.is_object() => facts.item = Some(item_facts(cx, node, &mut links)),
                "creature" => {
                    links.add(LinkKind::Inventory, node, "inventory/*/item");
                    links.add(LinkKind::Table, node, "inventory/*/table");
                    links.add(LinkKind::Table, node, "loot");
                    let actions = node.get("actions").items();
                    facts.actions = actions.filter_map(|action| action.get("id").str()).map(Box::from).collect();
                }
                "rows" => facts.pool_rows = node.items().filter_map(|row| pool_row(cx, row)).collect(),
                "mechanics" => {
                    links.add(LinkKind::Makes, node, "makesItems/item");
                    links.add(LinkKind::Caught, node, "keepsCaught/otherwise");
                    links.add(LinkKind::Conjures, node, "conjures/items/*");
                }
                "grants" => links.add(LinkKind::Access, node, "itemAccess/*"),
                "variants" if variants_fault(entry).is_none() => links.add(LinkKind::Variant, node, "*"),
                "variantOf" if variants_fault(entry).is_none() => links.add(LinkKind::VariantOf, node, ""),
                "exclusive" if entry.get("exclusiveDefault").is_true() => links.add(LinkKind::DefaultOf, node, ""),
                _ => {}
            }
        }
        let mut link =
            |node, sought, dangling, target: &str| links.push(LinkKind::Place(sought, dangling), node, target);
        Walk { has_combat: cx.fight().exists(), visit: &mut |met| seek(cx, met, &mut link) }.entry(entry);
        Self { links: links.found, ..facts }
    }

    pub fn targets(&self, kind: LinkKind) -> impl Iterator<Item = &str> {
        self.links.iter().filter(move |link| link.kind == kind).map(|link| &*link.target)
    }
}

struct Links<'a> {
    entry: Node<'a>,
    found: Vec<Link>,
}

impl<'a> Links<'a> {
    fn add(&mut self, kind: LinkKind, node: Node<'a>, path: &str) {
        each(node, path, &mut |node| {
            if let Some(target) = node.str() {
                self.push(kind, node, target);
            }
        });
    }

    fn push(&mut self, kind: LinkKind, node: Node<'a>, target: &str) {
        let path = node.address().pointer.0.split_off(self.entry.address().steps().len());
        self.found.push(Link { kind, target: target.into(), path });
    }

    fn add_use(&mut self, cx: RuleCx<'_>, usage: Node<'a>) {
        self.add(LinkKind::Makes, usage, "makesItems/item");
        if usage.has("wieldsWhileCalled") && cx.fight().exists() {
            self.add(LinkKind::Wields, usage, "wieldsWhileCalled/items/*");
        }
    }
}

fn pool_row(cx: RuleCx<'_>, row: Node<'_>) -> Option<Box<str>> {
    let column = cx.ruleset.sheet_lists().by_id(row.get("list").str()?).at("pools/nameColumn").str()?;
    Some(folded(row.get("values").get(column).str()?).into())
}

fn item_facts<'a>(cx: RuleCx<'_>, item: Node<'a>, links: &mut Links<'a>) -> ItemFacts {
    let mut facts = ItemFacts { weight: item.weight_by(cx.common.weight_stat), ..ItemFacts::default() };
    let word = |kind, name: &str| Traits::word(cx.names, kind, name).unwrap_or_default();
    let words =
        |kind, names: &mut dyn Iterator<Item = &str>| names.fold(Traits::NONE, |all, name| all | word(kind, name));
    let flag = |flag, is_set| if is_set { flag } else { Traits::NONE };
    for (key, node) in item.members() {
        let traits = match key {
            "category" => words(&id_kinds::CATEGORY, &mut node.str().into_iter()),
            "rarity" => words(&id_kinds::RARITY, &mut node.str().into_iter()),
            "tags" => words(&id_kinds::TAG, &mut node.strs()),
            "service" => flag(Traits::SERVICE, node.is_true()),
            "passesFor" => Traits::FAKE,
            "binds" => flag(Traits::CURSED, node.get("cursed").is_true()),
            _ => Traits::NONE,
        };
        facts.traits = facts.traits | traits;
        match key {
            "stats" => facts.uses = facts.uses | words(&id_kinds::STAT, &mut node.members().map(|(id, _)| id)),
            "slots" => {
                facts.uses = facts.uses | words(&id_kinds::SLOT, &mut node.members().map(|(id, _)| id));
                for (id, count) in node.members() {
                    if let Some(taken) = cx.names.position(&id_kinds::SLOT, id).and_then(|at| facts.slots.get_mut(at)) {
                        *taken = count.int().unwrap_or(1).clamp(1, 255) as u8;
                    }
                }
            }
            "stack" => facts.stack = node.int().filter(|stack| *stack > 0),
            "attack" => facts.has_attack = true,
            "passesFor" => links.add(LinkKind::PassesFor, node, ""),
            "tells" => links.add(LinkKind::Carries, node, "*/carries/anyOf/*"),
            "charges" => links.add(LinkKind::Becomes, node, "breaksOn/becomes"),
            "binds" => {
                facts.binds = true;
                links.add(LinkKind::NeedsWorn, node, "needsWorn/*/anyOf/*");
            }
            "forms" => {
                facts.has_forms = true;
                links.add(LinkKind::Form, node, "into/*/item");
            }
            "use" | "moreUses" | "useTable" => each(node, if key == "use" { "" } else { "*/use" }, &mut |usage| {
                links.add_use(cx, usage);
                if key != "useTable" {
                    links.add(LinkKind::Caught, usage, "keepsCaught/otherwise");
                }
            }),
            _ => {}
        }
    }
    facts.traits = facts.traits | flag(Traits::NO_COST, !item.cost().exists());
    facts
}

/// The names by which an item is found in play, hashed so that they are quick to compare.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NameKeys {
    pub label: Option<u64>,
    pub aliases: Box<[Option<u64>]>,
}

impl NameKeys {
    pub(super) fn all(&self) -> impl Iterator<Item = u64> {
        self.aliases.iter().chain([&self.label]).flatten().copied()
    }

    pub(super) fn has(&self, key: u64) -> bool {
        self.label == Some(key) || self.aliases.contains(&Some(key))
    }

    pub fn of(entry: Node<'_>) -> Self {
        let key = |name: Node<'_>| {
            let mut hasher = FxBuildHasher.build_hasher();
            hasher.write(folded(name.str().filter(|name| !name.is_empty())?).as_bytes());
            Some(hasher.finish())
        };
        match entry.has("item") {
            true => Self { label: key(entry.get("label")), aliases: entry.get("aliases").items().map(key).collect() },
            false => Self::default(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        ruleset::{
            check::rules::{CommonParts, Formulas},
            examples::EXAMPLES,
            model::{self, Filter, Ruleset, SCHEMA},
        },
        shape::Draft,
    };

    #[test]
    fn each_kind_of_word_has_as_many_bits_as_the_schema_allows_words() {
        let document = EXAMPLES[0].document();
        let (ruleset, mut next_bit) = (Ruleset::new(&document), 0);
        for (kind, first, bits) in WORDS {
            let limit = ruleset.list(kind).len() + Draft::new(&document, &SCHEMA).room(&ruleset.list_address(kind));
            assert_eq!((first, bits), (next_bit, limit), "{}", kind.noun);
            next_bit += bits;
        }
        assert!(next_bit <= Traits::ODD.0.trailing_zeros() as usize);
        assert_eq!(Traits::ANY_CATEGORY.0.count_ones() as usize, WORDS[0].2);
    }

    #[test]
    fn the_bits_match_the_items_that_a_filter_does() {
        let mut matches = 0;
        for document in EXAMPLES.iter().map(|example| example.document()) {
            let ruleset = Ruleset::new(&document);
            let (names, formulas, common) = (model::names(ruleset), Formulas::new(ruleset), CommonParts::of(ruleset));
            let lines = ruleset.loot_tables().items().flat_map(|table| table.get("entries").items());
            let sold = ruleset.sellers().flat_map(|seller| seller.0.get("sells").items());
            for filter in lines.filter_map(|line| line.get("filter").present()).chain(sold) {
                let wanted = Traits::of_filter(&names, filter).unwrap();
                for item in ruleset.items() {
                    let facts = Facts::of(RuleCx::new(ruleset, &names, &formulas, &common), item.entry).item.unwrap();
                    assert_eq!(facts.traits.has_all(wanted), Filter::read(filter).matches(item));
                    matches += usize::from(facts.traits.has_all(wanted));
                }
            }
        }
        assert!(matches > 100);
    }
}
