//! Starting points for a new item, fitted to a ruleset's own ids.
//!
//! Where the ruleset already has an item of the sort, the plainest one shows how such items are written there.

use rustc_hash::FxHashSet;
use serde_json::{Value, json};

use crate::{
    document::{Address, Change, Node, number},
    ruleset::{
        model::{Catalog, ItemData, Ruleset, SCHEMA, id_of},
        schema::paths,
    },
    shape::{Draft, Refusal},
};

/// How the name of an item begins until the author gives it one.
pub const UNNAMED: &str = "New ";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Template {
    Weapon,
    Armor,
    Potion,
    Ammunition,
    Service,
    Blank,
}

#[derive(Clone, Debug)]
pub struct NewItem {
    /// They declare what the item cannot do without, such as a first coin, and then add it.
    pub changes: Vec<Change>,
    /// Where its entry will be.
    pub address: Address,
}

impl Template {
    pub const ALL: [Self; 6] = [Self::Weapon, Self::Armor, Self::Potion, Self::Ammunition, Self::Service, Self::Blank];

    pub fn label(self) -> &'static str {
        self.words().0
    }

    pub fn summary(self) -> &'static str {
        self.words().1
    }

    /// Its label, its summary, and words that the id or label of a fitting category may hold, the best first.
    fn words(self) -> (&'static str, &'static str, &'static [&'static str]) {
        match self {
            Self::Weapon => ("Weapon", "Held in the hand, with an attack", &["weapon", "武器", "兵器"]),
            Self::Armor => ("Armor", "Worn, and protects its wearer", &["armor", "armour", "甲", "护具", "防具"]),
            Self::Potion => ("Potion", "Heals, and is used up", &["potion", "药", "薬", "consum", "suppl", "gear"]),
            Self::Ammunition => ("Ammunition", "Stacks, and weapons shoot it", &["ammo", "ammu", "弹", "箭", "suppl"]),
            Self::Service => ("Service", "Paid for, and never carried", &["service", "服务"]),
            Self::Blank => ("Blank item", "Only a name and a category", &["gear", "misc", "suppl", "杂"]),
        }
    }

    /// A new item at the end of a catalog.
    pub fn create(self, ruleset: Ruleset<'_>, catalog: Catalog<'_>) -> Result<NewItem, Refusal> {
        let mut builder = ItemBuilder::new(ruleset);
        let model = self.model(ruleset);
        let category = model.and_then(|model| model.get("category").str()).map(str::to_owned);
        let mut item = json!({ "category": category.map_or_else(|| builder.category(self), Ok)? });
        if let Some(rarity) = builder.first(paths::RARITIES).filter(|_| !matches!(self, Self::Service | Self::Blank)) {
            item["rarity"] = rarity.into();
        }
        match (self, model) {
            (Self::Weapon, Some(model)) => {
                copy(model, &["tags", "stats", "slots", "cost"], &mut item);
                copy(model.get("attack"), &["budget", "toHit", "damage", "reach", "strikes"], &mut item["attack"]);
            }
            (Self::Armor | Self::Ammunition, Some(model)) => {
                copy(model, &["tags", "stats", "slots", "stack", "cost"], &mut item);
            }
            (Self::Weapon, None) => builder.weapon(&mut item)?,
            (Self::Armor, None) => builder.armor(&mut item)?,
            (Self::Ammunition, None) => builder.ammunition(&mut item)?,
            (Self::Potion, _) => builder.potion(model, &mut item),
            (Self::Service, _) => builder.service(&mut item)?,
            (Self::Blank, _) => {}
        }
        let (mut draft, list) = (builder.draft, catalog.entries_address());
        let noun = if self == Self::Blank { "item".to_owned() } else { self.label().to_lowercase() };
        let label = draft.free_label(&list, &format!("{UNNAMED}{noun}"));
        let entry = json!({ "id": draft.free_id(&list, &label, None), "label": label, "item": item });
        let address = draft.append(&list, entry)?;
        Ok(NewItem { changes: draft.into_changes(), address })
    }

    /// The `item` object of the plainest item of this sort.
    pub(super) fn model(self, ruleset: Ruleset<'_>) -> Option<Node<'_>> {
        let guards = guard_stats(ruleset);
        let shot: FxHashSet<&str> = ruleset.items().filter_map(|item| item.data.at("attack/ammo/tag").str()).collect();
        let fits = |item: &Node<'_>| match self {
            Self::Weapon => {
                item.at("attack/damage/dice").exists() && item.has("slots") && !item.get("attack").has("ammo")
            }
            Self::Armor => item.has("slots") && guards.iter().any(|stat| item.get("stats").has(stat)),
            Self::Potion => item.at("use/kind").str() == Some("heal") && item.at("use/consumes").is_true(),
            Self::Ammunition => item.tags().any(|tag| shot.contains(tag)),
            Self::Service => item.is_service(),
            Self::Blank => false,
        };
        let is_plain = |item: &Node<'_>| !item.binds() && !item.is_fake();
        let oddness = |item: &Node<'_>| {
            let in_hand = self == Self::Armor && item.slots().has("hands");
            (item.has("attack") != (self == Self::Weapon), in_hand, item.members().count() + item.get("attack").len())
        };
        ruleset.items().map(|item| item.data).filter(is_plain).filter(fits).min_by_key(oddness)
    }
}

/// The changes that make `items.carry` weigh items by a stat that sounds like a weight, or else by a new one.
pub fn weigh_by_weight(ruleset: Ruleset<'_>) -> Vec<Change> {
    let mut builder = ItemBuilder::new(ruleset);
    let known = builder.sounding_like(paths::STATS, &["weight", "bulk", "mass", "重", "무게"]);
    if known.is_some_and(|id| ruleset.stats().by_id(id).get("min").num() < Some(0.0)) {
        return Vec::new();
    }
    let new = json!({ "id": "weight", "label": "Weight", "type": "number", "min": 0, "max": 1000, "integer": false });
    let stat = builder.or_declare(known, paths::STATS, new);
    let weighed = stat.and_then(|stat| builder.draft.set(ruleset.address(paths::CARRY).child("stat"), stat));
    weighed.map(|()| builder.draft.into_changes()).unwrap_or_default()
}

/// Copies keys, without the comments that were written about the model.
pub(super) fn copy(from: Node<'_>, keys: &[&str], to: &mut Value) {
    fn bare(node: Node<'_>) -> Value {
        if node.is_object() { node.members().map(|(key, inner)| (key, bare(inner))).collect() } else { node.to_value() }
    }
    for key in keys.iter().filter(|key| from.has(key)) {
        to[key] = bare(from.get(key));
    }
}

/// The stats that the sheet's derived values read from worn items.
fn guard_stats(ruleset: Ruleset<'_>) -> Vec<&str> {
    let inputs = ruleset.derived().items().map(|derived| derived.get("of"));
    let reads = inputs.flat_map(|of| of.items().chain([of])).map(|input| input.get("itemStat"));
    let weight = ruleset.weight_stat();
    let worn = reads.filter(|read| read.get("from").str() == Some("worn"));
    worn.filter_map(|read| read.get("stat").str()).filter(|stat| Some(*stat) != weight).collect()
}

/// Fills in a new item, and declares what it needs.
pub(super) struct ItemBuilder<'a> {
    pub ruleset: Ruleset<'a>,
    pub draft: Draft,
}

impl<'a> ItemBuilder<'a> {
    pub fn new(ruleset: Ruleset<'a>) -> Self {
        Self { ruleset, draft: Draft::new(ruleset.document, &SCHEMA) }
    }

    pub fn first(&self, list: &str) -> Option<&'a str> {
        self.ruleset.at(list).nth(0).get("id").str()
    }

    /// The id of the member of a list whose id or label holds the earliest of these words.
    pub fn sounding_like(&self, list: &str, words: &[&str]) -> Option<&'a str> {
        let holds = |member: &Node<'_>, word: &str| {
            ["id", "label"].iter().any(|key| member.get(key).str().is_some_and(|own| own.to_lowercase().contains(word)))
        };
        let found = words.iter().find_map(|word| self.ruleset.at(list).items().find(|member| holds(member, word)));
        found?.get("id").str()
    }

    /// That id, or else the id of `member`, which is then declared.
    fn or_declare(&mut self, id: Option<&str>, list: &str, member: Value) -> Result<String, Refusal> {
        if let Some(id) = id {
            return Ok(id.to_owned());
        }
        let added = self.draft.append(&self.ruleset.address(list), member)?;
        Ok(id_of(self.draft.node(&added)).to_owned())
    }

    fn category(&mut self, template: Template) -> Result<String, Refusal> {
        let fitting = self.sounding_like(paths::CATEGORIES, template.words().2);
        let must_do = template == Template::Blank || self.draft.room(&self.ruleset.address(paths::CATEGORIES)) == 0;
        let label = if template == Template::Blank { "Gear" } else { template.label() };
        let new = json!({ "id": label.to_lowercase(), "label": label });
        self.or_declare(fitting.or(self.first(paths::CATEGORIES).filter(|_| must_do)), paths::CATEGORIES, new)
    }

    fn slot(&mut self, words: &[&str], new: Value) -> Result<Value, Refusal> {
        let slot = self.sounding_like(paths::SLOTS, words).or(self.first(paths::SLOTS));
        Ok(json!({ self.or_declare(slot, paths::SLOTS, new)?: 1 }))
    }

    pub fn hand_slot(&mut self) -> Result<Value, Refusal> {
        self.slot(&["hand", "手"], json!({ "id": "hands", "label": "Hands", "count": 2 }))
    }

    pub fn body_slot(&mut self) -> Result<Value, Refusal> {
        self.slot(&["body", "armor", "armour", "torso", "身"], json!({ "id": "body", "label": "Body", "count": 1 }))
    }

    /// A pool ruleset throws damage as its own die.
    pub fn damage_dice(&self, count: u32) -> String {
        let is_pool = self.ruleset.rolls_pools();
        let sides = if is_pool { self.ruleset.at("resolution/die/sides").int().unwrap_or(10) } else { 6 };
        format!("{count}d{sides}")
    }

    pub fn budget(&self) -> Option<&'a str> {
        self.first(paths::BUDGETS)
    }

    pub fn weapon(&mut self, item: &mut Value) -> Result<(), Refusal> {
        item["slots"] = self.hand_slot()?;
        let mut attack = json!({ "budget": self.budget().unwrap_or("action") });
        if let Some(ability) = self.first(paths::ABILITIES) {
            attack["toHit"] = json!({ "abilities": [ability] });
        }
        attack["damage"] = json!({ "dice": self.damage_dice(1) });
        if let Some(word) = self.ruleset.at(paths::DAMAGE_TYPES).strs().next() {
            attack["damage"]["type"] = word.into();
        }
        item["attack"] = attack;
        Ok(())
    }

    fn armor(&mut self, item: &mut Value) -> Result<(), Refusal> {
        let stats = self.ruleset.stats();
        let guard = guard_stats(self.ruleset).into_iter().find_map(|id| {
            let (min, max) = stats.by_id(id).get("min").num().zip(stats.by_id(id).get("max").num())?;
            Some((id, number(1f64.max(min).min(max))))
        });
        if let Some((stat, value)) = &guard {
            item["stats"] = json!({ *stat: value });
        }
        item["slots"] = self.body_slot()?;
        if guard.is_none() {
            item["worn"] = json!({ "modifiers": [{ "to": "defense", "flat": 1 }] });
        }
        Ok(())
    }

    fn ammunition(&mut self, item: &mut Value) -> Result<(), Refusal> {
        let shot = self.ruleset.items().find_map(|item| item.data.at("attack/ammo/tag").str());
        let tag = shot.or(self.sounding_like(paths::TAGS, &["ammo", "ammu", "arrow", "箭", "弹"]));
        item["tags"] = json!([self.or_declare(tag, paths::TAGS, json!({ "id": "arrow", "label": "Arrow" }))?]);
        item["stack"] = 20.into();
        Ok(())
    }

    fn potion(&self, model: Option<Node<'_>>, item: &mut Value) {
        if let Some(model) = model {
            copy(model, &["stats", "stack", "cost"], item);
        }
        item["use"] = json!({ "kind": "heal" });
        if let Some(budget) = self.budget() {
            item["use"]["budget"] = budget.into();
        }
        let amount = model.and_then(|model| model.at("use/amount").present());
        item["use"]["targets"] = "self".into();
        item["use"]["amount"] = amount.map_or(json!({ "dice": "1d4" }), Node::to_value);
        item["use"]["consumes"] = true.into();
    }

    fn service(&mut self, item: &mut Value) -> Result<(), Refusal> {
        let coin = self.ruleset.currencies().nth(0).get("units").nth(0).get("id").str();
        if coin.is_none() {
            let units = json!([{ "id": "coin", "label": "coins", "one": "coin", "value": 1 }]);
            self.or_declare(None, paths::CURRENCIES, json!({ "id": "money", "label": "Money", "units": units }))?;
        }
        item["cost"] = json!({ "amount": 1, "unit": coin.unwrap_or("coin") });
        item["service"] = true.into();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        document::Document,
        ruleset::{
            MARINARA,
            examples::{EXAMPLES, STARTERS},
        },
        shape::{Editor, Severity},
        workspace::Workspace,
    };

    /// Adds an item from each template, twice, and returns the first of each.
    fn assert_all_fit(document: Document) -> Vec<Value> {
        let mut editor = Editor::new(document, &MARINARA);
        let errors = editor.report().tally().errors;
        let mut add = |template: Template| {
            let ruleset = Ruleset::new(editor.document());
            let new = template.create(ruleset, ruleset.item_catalogs().last().unwrap()).unwrap();
            editor.apply("New item", &new.changes).unwrap();
            let problems = editor.report().under(&new.address).iter();
            // A weapon is rightly warned about in a ruleset without fights, and a service until someone sells it.
            let problems =
                problems.filter(|problem| !["attack-without-combat", "service-unsold"].contains(&problem.code.id));
            let faults: Vec<_> = problems.filter(|problem| problem.severity() != Severity::Note).collect();
            assert!(faults.is_empty() && editor.report().tally().errors == errors, "{template:?}: {faults:#?}");
            editor.document().node(&new.address).to_value()
        };
        let first = Template::ALL.map(&mut add).to_vec();
        assert_eq!(Template::ALL.map(add)[0]["label"], "New weapon 2");
        first
    }

    #[test]
    fn every_template_is_valid_in_the_examples() {
        let made: Vec<_> = EXAMPLES.iter().map(|example| assert_all_fit(example.document())).collect();
        let categories: Vec<_> = made[2].iter().map(|entry| entry["item"]["category"].clone()).collect();
        assert_eq!(categories, ["tool", "suit", "supply", "load", "service", "supply"]);
        assert_eq!(made[1][0]["item"]["attack"]["toHit"]["abilities"], json!({ "stat": "style" }));
    }

    #[test]
    fn every_template_is_valid_in_a_new_ruleset() {
        for starter in STARTERS {
            let made = assert_all_fit(starter.document("Test"));
            assert_eq!(
                made[1]["item"],
                json!({ "category": "armor", "stats": { "armor": 1 }, "slots": { "body": 1 } })
            );
        }
    }

    #[test]
    fn what_a_template_needs_is_declared_in_a_bare_ruleset() {
        let mut document = STARTERS[0].document("Test");
        let address = |path| document.main().address(path);
        let mut changes =
            ["combat", "catalogs/1", "sheet/derived/1", "gm/sheetSummary"].map(address).map(Change::Remove).to_vec();
        changes.push(Change::Set(address("items"), json!({ "categories": [{ "id": "thing", "label": "Thing" }] })));
        document.apply(&changes, &|_, _| Vec::new()).unwrap();
        assert_eq!(assert_all_fit(document)[4]["item"]["cost"]["unit"], "coin");
    }

    #[test]
    #[ignore = "needs the real rulesets in ../shared/corpus"]
    fn every_template_is_valid_in_the_real_rulesets() {
        let corpus = std::path::Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/corpus/marinara"));
        for name in ["ember-roads.json", "gravewatch.json", "5e"] {
            assert_all_fit(Workspace::open(&corpus.join(name)).unwrap().editor.document().clone());
        }
    }
}
