//! The parts of a ruleset, wherever its files keep them.
//!
//! The main text of the document is the ruleset. A catalog file is the text named as in its `asset`.

use super::{Catalog, Holds, Item, ItemRef, Seller};
use crate::{
    document::{Address, Document, Node},
    ruleset::schema::paths,
    shape::Kind,
};

/// An accessor for each part. It gives the list or the object, which may be absent.
macro_rules! parts {
    ($($name:ident $path:ident;)*) => {
        $(pub fn $name(self) -> Node<'a> {
            self.at(paths::$path)
        })*
    };
}

/// The sides of the die that the pools of a `resolution` block are made of.
pub fn pool_sides(resolution: Node<'_>) -> i64 {
    resolution.at("die/sides").int().unwrap_or(10)
}

#[derive(Clone, Copy, Debug)]
pub struct Ruleset<'a> {
    pub document: &'a Document,
    pub root: Node<'a>,
}

impl<'a> Ruleset<'a> {
    pub fn new(document: &'a Document) -> Self {
        Self { document, root: document.main().root() }
    }

    /// A value of the ruleset's own file by its keys, such as one of [`paths`].
    pub fn at(self, path: &str) -> Node<'a> {
        self.root.at(path)
    }

    /// The address of a path in the ruleset's own file, whether or not a value is there.
    pub fn address(self, path: &str) -> Address {
        self.document.main().address(path)
    }

    parts! {
        layers LAYERS;
        rests RESTS;
        resolution RESOLUTION;
        ability_modifier ABILITY_MODIFIER;
        difficulty_ladder DIFFICULTY_LADDER;
        proficiency_tiers PROFICIENCY_TIERS;
        categories CATEGORIES;
        rarities RARITIES;
        stats STATS;
        slots SLOTS;
        binding BINDING;
        carry CARRY;
        currencies CURRENCIES;
        loot_tables LOOT_TABLES;
        starting_gear STARTING_GEAR;
        market MARKET;
        places PLACES;
        abilities ABILITIES;
        skills SKILLS;
        saves SAVES;
        fields FIELDS;
        derived DERIVED;
        sheet_lists SHEET_LISTS;
        pools POOLS;
        tracks TRACKS;
        conditions CONDITIONS;
        budgets BUDGETS;
        threat_tiers THREAT_TIERS;
    }

    /// The list that declares the things of a kind.
    pub fn list(self, kind: &Kind) -> Node<'a> {
        self.at(kind.list)
    }

    pub fn list_address(self, kind: &Kind) -> Address {
        self.address(kind.list)
    }

    /// The label of the thing with this id, or else the id.
    pub fn label<'s>(self, kind: &Kind, id: &'s str) -> &'s str
    where
        'a: 's,
    {
        self.list(kind).by_id(id).get("label").str().unwrap_or(id)
    }

    pub fn sellers(self) -> impl Iterator<Item = Seller<'a>> + Clone {
        self.at(paths::SELLERS).items().map(Seller)
    }

    /// The coins of every family.
    pub fn coins(self) -> impl Iterator<Item = Node<'a>> + Clone {
        self.currencies().items().flat_map(|family| family.get("units").items())
    }

    /// The id of the stat that is an item's weight.
    pub fn weight_stat(self) -> Option<&'a str> {
        self.carry().get("stat").str()
    }

    /// What the author calls binding, such as Attunement.
    pub fn binding_word(self) -> &'a str {
        self.binding().get("label").str().filter(|label| !label.trim().is_empty()).unwrap_or("Binding")
    }

    /// The name and the number of each step of the ladder.
    pub fn difficulties(self) -> impl Iterator<Item = (&'a str, f64)> {
        let step =
            |step: Node<'a>| Some((step.get("label").str()?, step.get("dc").num().or(step.get("successes").num())?));
        self.difficulty_ladder().items().filter_map(step)
    }

    /// The difficulty in the middle of the ladder.
    pub fn fair_difficulty(self) -> i64 {
        let ladder = self.difficulty_ladder();
        let middle = ladder.nth(ladder.len().saturating_sub(1) / 2);
        middle.get("dc").int().or(middle.get("successes").int()).unwrap_or(10)
    }

    /// Whether checks are rolled as a pool of dice that count successes.
    pub fn rolls_pools(self) -> bool {
        self.at("resolution/kind").str() == Some("dice-pool")
    }

    /// The sides of the die that pools are made of.
    pub fn pool_sides(self) -> i64 {
        pool_sides(self.resolution())
    }

    /// Whether fights roll pools of dice too. Otherwise an attack is a sum against a defense.
    pub fn fights_with_pools(self) -> bool {
        self.at("combat/kind").str() == Some("dice-pool")
    }

    /// Whether fights roll a pool of either sort: of dice or of symbols.
    pub fn fights_with_any_pool(self) -> bool {
        matches!(self.at("combat/kind").str(), Some("dice-pool" | "symbol-pool"))
    }

    /// The object that names the pool or track that health is, in `combat` or else in `battle`.
    pub fn health(self) -> Node<'a> {
        self.at("combat/health").present().unwrap_or_else(|| self.at("battle/health"))
    }

    /// What a condition does in a fight. Absent if that is not said.
    pub fn fight_rules(self, condition: &str) -> Node<'a> {
        let all = self.at(paths::CONDITION_EFFECTS);
        all.items().find(|entry| entry.get("condition").str() == Some(condition)).unwrap_or(all.absent())
    }

    /// Whether a condition changes anything in a fight.
    pub fn has_fight_effect(self, condition: &str) -> bool {
        let is_effect = |(key, value): (&str, Node<'_>)| key != "condition" && !(value.is_list() && value.is_empty());
        self.fight_rules(condition).members().any(is_effect)
    }

    /// The steps of all the sheet's migrations, from the oldest version on.
    pub fn migration_steps(self) -> Vec<Node<'a>> {
        let mut migrations: Vec<Node<'a>> = self.at("sheet/migrations").items().collect();
        migrations.sort_by_key(|migration| migration.get("from").int());
        migrations.into_iter().flat_map(|migration| migration.get("steps").items()).collect()
    }

    pub fn catalogs(self) -> impl Iterator<Item = Catalog<'a>> + Clone {
        self.root.get("catalogs").items().map(move |header| Catalog::new(self.document, header))
    }

    pub fn catalog(self, id: &str) -> Option<Catalog<'a>> {
        self.catalogs().find(|catalog| catalog.id == id)
    }

    pub fn item_catalogs(self) -> impl Iterator<Item = Catalog<'a>> + Clone {
        self.catalogs().filter(|catalog| catalog.holds == Holds::Items)
    }

    /// Every item, in the order of the catalogs and of their entries.
    pub fn items(self) -> impl Iterator<Item = Item<'a>> + Clone {
        self.item_catalogs().flat_map(Catalog::items)
    }

    /// The item that `catalog/entry` names. This searches one catalog, so index the items to look up many.
    pub fn item(self, reference: &str) -> Option<Item<'a>> {
        let reference = ItemRef::parse(reference)?;
        let catalog = self.item_catalogs().find(|catalog| catalog.id == reference.catalog)?;
        catalog.items().find(|item| item.id() == reference.entry)
    }

    /// The catalog entry that holds an address, with its catalog.
    pub fn entry_at(self, address: &Address) -> Option<(Catalog<'a>, Node<'a>)> {
        self.catalogs().find_map(|catalog| {
            let list = catalog.entries.present()?.address();
            let step = address.steps().get(list.steps().len()).filter(|_| list.contains(address))?;
            Some((catalog, catalog.entries.step(step).present()?))
        })
    }

    /// The item that holds an address.
    pub fn item_at(self, address: &Address) -> Option<Item<'a>> {
        self.entry_at(address).and_then(|(catalog, entry)| Item::new(catalog.id, entry))
    }
}
