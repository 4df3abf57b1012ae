//! A new entry in the making: it finds or declares what the entry names, and keeps a list of what that took.

use serde_json::{Value, json};

use super::{Answers, Made, Price, terms};
use crate::{
    document::{Address, Document, Node, number},
    odds::Dice,
    ruleset::{
        edit::{declare::declare, recipes::Plan},
        model::{Catalog, Holds, Ruleset, SCHEMA, id_of, label_of},
        schema::{id_kinds, paths, patterns},
    },
    shape::{Draft, Kind, Refusal, Schema, refuse},
    text::words::{numeral, plural, quoted},
};

/// Of one item.
pub const MOST_TAGS: usize = 16;

pub struct Builder<'d> {
    pub draft: &'d mut Draft,
    brings: Vec<String>,
    cautions: Vec<String>,
}

impl<'d> Builder<'d> {
    pub fn new(draft: &'d mut Draft) -> Self {
        Self { draft, brings: Vec::new(), cautions: Vec::new() }
    }

    /// The ruleset as the steps so far leave it.
    pub fn ruleset(&self) -> Ruleset<'_> {
        Ruleset::new(self.draft.document())
    }

    pub fn say(&mut self, step: impl Into<String>) {
        self.brings.push(step.into());
    }

    pub fn caution(&mut self, caution: impl Into<String>) {
        self.cautions.push(caution.into());
    }

    /// Carries out a recipe that was planned on the ruleset as it now is.
    pub fn follow(&mut self, plan: Plan) -> Result<(), Refusal> {
        self.brings.extend(plan.steps);
        self.cautions.extend(plan.cautions);
        self.draft.apply(plan.changes)
    }

    pub fn finish(self, entry: Address) -> Made {
        Made { entry, brings: self.brings, cautions: self.cautions }
    }

    pub fn set(&mut self, path: &str, value: impl Into<Value>) -> Result<(), Refusal> {
        self.draft.set(self.ruleset().address(path), value)
    }

    /// Declares a thing with this label and these keys besides the usual ones. Gives its id.
    pub fn declare(&mut self, kind: &Kind, label: &str, keys: Value) -> Result<String, Refusal> {
        let list = self.ruleset().list_address(kind);
        let label = self.draft.checked_label(&list, label, kind.noun)?;
        let id = self.draft.free_id(&list, terms::id_stem(&label), None);
        let address = declare(self.draft, kind, &id, &label)?;
        for (key, value) in keys.as_object().into_iter().flatten() {
            self.draft.set(address.child(key.as_str()), value.clone())?;
        }
        self.say(format!("Add the {} {}", kind.noun, quoted(&label)));
        Ok(id)
    }

    /// The id of the thing that a name means, which is declared if there is none.
    pub fn find_or_declare(&mut self, kind: &Kind, name: &str) -> Result<String, Refusal> {
        match find(self.ruleset(), kind, name) {
            Some(id) => Ok(id.to_owned()),
            None => self.declare(kind, name, json!({})),
        }
    }

    /// A damage type as the ruleset spells it. Without a list of them, any word passes and none is declared.
    pub fn damage_type(&mut self, word: &str) -> Result<String, Refusal> {
        let (word, known) = (word.trim(), self.ruleset().at(paths::DAMAGE_TYPES));
        if let Some(own) = known.strs().find(|own| id_kinds::DAMAGE_TYPE.same_name(word, own)) {
            return Ok(own.to_owned());
        }
        let is_listed = known.exists();
        let word = prose(word, 40, "A damage type")?;
        if is_listed {
            declare(self.draft, &id_kinds::DAMAGE_TYPE, word, word)?;
            self.say(format!("Add the damage type {}", quoted(word)));
        }
        Ok(word.to_owned())
    }

    /// Damage as the ruleset throws it: a fight with pools has only one kind of die.
    pub fn damage(&mut self, dice: Dice) -> Dice {
        let other_die = pool_die(self.ruleset()).filter(|sides| dice.count() > 0 && *sides != dice.sides());
        let own = other_die.and_then(|sides| Dice::new(dice.count() as u16, sides, dice.modifier() as i32));
        if let Some(own) = own {
            self.caution(format!("Damage here is rolled with d{}, so this deals {own}", own.sides()));
        }
        own.unwrap_or(dice)
    }

    /// Gives an item a number stat, whose limits are widened if they must be.
    pub fn give_stat(&mut self, item: &mut Value, id: &str, value: f64) -> Result<(), Refusal> {
        let stat = self.ruleset().stats().by_id(id);
        let (name, address) = (quoted(label_of(stat)), stat.address());
        if value.fract() != 0.0 && stat.get("integer").bool() != Some(false) {
            return refuse(format!("{name} takes only whole numbers"));
        } else if let Some(min) = stat.get("min").num().filter(|min| value < *min) {
            return refuse(format!("{name} is at least {}", numeral(min)));
        } else if let Some(max) = stat.get("max").num().filter(|max| value > *max) {
            self.draft.set(address.child("max"), number(value))?;
            self.say(format!("Raise the highest {name} from {} to {}", numeral(max), numeral(value)));
        }
        item["stats"][id] = number(value);
        Ok(())
    }

    /// Writes what any item has: its category, rarity, tags, weight, stack and cost.
    pub fn describe(&mut self, item: &mut Value, answers: &Answers) -> Result<(), Refusal> {
        let Some(category) = &answers.category else { return refuse("An item needs a category") };
        item["category"] = self.find_or_declare(&id_kinds::CATEGORY, category)?.into();
        if let Some(rarity) = &answers.rarity {
            item["rarity"] = self.find_or_declare(&id_kinds::RARITY, rarity)?.into();
        }
        for tag in &answers.tags {
            add_tag(item, self.find_or_declare(&id_kinds::TAG, tag)?)?;
        }
        if let Some((stat, weight)) = self.ruleset().weight_stat().map(str::to_owned).zip(answers.weight) {
            self.give_stat(item, &stat, weight)?;
        }
        if let Some(stack) = answers.stack {
            item["stack"] = stack.into();
        }
        if let Some(price) = &answers.price {
            item["cost"] = json!({ "amount": price.amount, "unit": self.coin(price)? });
        }
        Ok(())
    }

    fn coin(&mut self, price: &Price) -> Result<String, Refusal> {
        let ruleset = self.ruleset();
        if ruleset.coins().any(|coin| id_of(coin) == price.coin) {
            return Ok(price.coin.clone());
        } else if ruleset.coins().next().is_some() {
            return refuse(format!("There is no coin {}", quoted(&price.coin)));
        }
        let (families, money) = (ruleset.address(paths::CURRENCIES), terms::MONEY.label(ruleset));
        let is_first_family = ruleset.currencies().is_empty();
        let label = prose(&price.coin, 40, "A coin's name")?;
        let id = self.draft.free_id(&families.join("0/units"), terms::id_stem(label), None);
        declare(self.draft, &id_kinds::COIN, &id, label)?;
        if is_first_family {
            self.draft.set(families.join("0/label"), money)?;
        }
        self.say(format!("Add money, with the coin {}", quoted(label)));
        Ok(id)
    }

    /// The list of entries of the catalog that a name means, or else of the first that holds such things.
    pub fn entries(&mut self, holds: Holds, name: Option<&str>) -> Result<Address, Refusal> {
        let is_meant = |catalog: &Catalog<'_>| name.is_none_or(|name| is_called(catalog.header, name));
        let known = self.ruleset().catalogs().find(|catalog| catalog.holds == holds && is_meant(catalog));
        match (known, name) {
            (Some(catalog), _) if catalog.header.has("asset") && !catalog.entries.exists() => {
                refuse(format!("The file of the catalog {} is missing or broken", quoted(catalog.label())))
            }
            (Some(catalog), _) => Ok(catalog.entries_address()),
            (None, Some(name)) => {
                let id = self.declare_catalog(holds, name)?;
                self.entries(holds, Some(&id))
            }
            (None, None) => refuse("There is no catalog to put it in"),
        }
    }

    pub fn declare_catalog(&mut self, holds: Holds, label: &str) -> Result<String, Refusal> {
        if holds == Holds::Items {
            return self.declare(&id_kinds::CATALOG, label, json!({}));
        }
        let list = self.ruleset().address(paths::CATALOGS);
        let label = self.draft.checked_label(&list, label, "catalog")?;
        let id = self.draft.free_id(&list, terms::id_stem(&label), None);
        self.draft.append(&list, json!({ "id": id, "label": label, "holds": "creatures", "entries": [] }))?;
        self.say(format!("Add the catalog {}", quoted(&label)));
        Ok(id)
    }

    /// The name that was typed for a new entry if no other has it, or a free one when none was typed.
    pub fn entry_label(&self, list: &Address, typed: &str, unnamed: &str) -> Result<String, Refusal> {
        if typed.trim().is_empty() {
            return Ok(self.draft.free_label(list, unnamed));
        }
        let label = prose(typed, 120, "A name")?;
        let folded = label.to_lowercase();
        let has_it = |entry: &Node<'_>| {
            entry.get("aliases").strs().chain([label_of(*entry)]).any(|name| name.trim().to_lowercase() == folded)
        };
        match SCHEMA.rival_lists(self.draft.document(), list).into_iter().flat_map(Node::items).find(has_it) {
            Some(other) => refuse(format!("The name is taken by {}", quoted(label_of(other)))),
            None => Ok(label.to_owned()),
        }
    }

    /// Appends `body` with an id, a label and a summary.
    pub fn append_entry(
        &mut self,
        list: &Address,
        label: &str,
        summary: &str,
        mut body: Value,
    ) -> Result<Address, Refusal> {
        let noun = if body["creature"].is_null() { "item" } else { "creature" };
        let stem = Some(terms::id_stem(label)).filter(|stem| stem.chars().any(|c| c.is_ascii_alphanumeric()));
        body["id"] = self.draft.free_id(list, stem.unwrap_or(noun), None).into();
        body["label"] = label.into();
        let summary = summary.split_whitespace().collect::<Vec<_>>().join(" ");
        if summary.chars().count() > 300 || summary.chars().any(char::is_control) {
            return refuse("A summary is plain text of at most 300 characters");
        } else if !summary.is_empty() {
            body["summary"] = summary.into();
        }
        let address = list.child(self.draft.node(list).len());
        self.draft.append(list, in_usual_order(self.draft.document(), &address, body))
    }
}

/// The id of the thing that a name means: its id or its label, in any case, and else the singular or plural of either.
pub fn find<'a>(ruleset: Ruleset<'a>, kind: &Kind, name: &str) -> Option<&'a str> {
    let (things, name) = (ruleset.list(kind).items(), name.trim());
    let is_other_number = |thing: &Node<'_>| {
        let name = name.to_lowercase();
        let mut own = [id_of(*thing), label_of(*thing)].into_iter().map(str::to_lowercase);
        own.any(|own| plural(&own) == name || plural(&name) == own)
    };
    let by_label = || things.clone().find(|thing| label_of(*thing) == name);
    let by_id = || things.clone().find(|thing| id_of(*thing) == name);
    let in_any_case = || things.clone().find(|thing| is_called(*thing, name));
    by_id().or_else(by_label).or_else(in_any_case).or_else(|| things.clone().find(is_other_number)).map(id_of)
}

pub fn is_called(thing: Node<'_>, name: &str) -> bool {
    let name = name.trim().to_lowercase();
    [id_of(thing), label_of(thing)].iter().any(|own| own.trim().to_lowercase() == name)
}

/// Text that the Game Master will read, trimmed, if the Engine takes it.
pub fn prose<'t>(text: &'t str, most: usize, what: &str) -> Result<&'t str, Refusal> {
    let text = text.trim();
    if text.is_empty() || text.chars().count() > most {
        return refuse(format!("{what} has 1 to {most} characters"));
    }
    (patterns::PROMPT_SAFE.fault)(text).map_or(Ok(text), refuse)
}

/// The sides of the one die that damage is thrown with, in a fight with pools.
pub fn pool_die(ruleset: Ruleset<'_>) -> Option<u32> {
    let has_pools = ruleset.rolls_pools() && (ruleset.fights_with_pools() || !ruleset.at("combat").exists());
    has_pools.then(|| ruleset.pool_sides().clamp(2, 100) as u32)
}

/// `{dice, flat}`, as a use's amount and a creature's damage are written.
pub fn amount(dice: Dice) -> Value {
    let mut amount = json!({});
    if dice.count() > 0 {
        amount["dice"] = format!("{}d{}", dice.count(), dice.sides()).into();
    }
    if dice.count() == 0 || dice.modifier() != 0 {
        amount["flat"] = dice.modifier().into();
    }
    amount
}

pub fn add_tag(item: &mut Value, tag: String) -> Result<(), Refusal> {
    let mut tags = item["tags"].as_array().cloned().unwrap_or_default();
    if !tags.iter().any(|own| *own == tag) {
        tags.push(tag.into());
    }
    if tags.len() > MOST_TAGS {
        return refuse(format!("An item has at most {MOST_TAGS} tags"));
    }
    item["tags"] = tags.into();
    Ok(())
}

/// An object and those inside it with their keys in the order in which files usually write them.
fn in_usual_order(document: &Document, address: &Address, value: Value) -> Value {
    let Value::Object(object) = value else { return value };
    let order = SCHEMA.key_order(document, address);
    let mut members: Vec<(String, Value)> = object.into_iter().collect();
    members.sort_by_key(|(key, _)| order.iter().position(|known| known == key).unwrap_or(order.len()));
    let ordered = |(key, inner): (String, Value)| {
        let inner = in_usual_order(document, &address.child(key.as_str()), inner);
        (key, inner)
    };
    members.into_iter().map(ordered).collect()
}
