//! Variants of an item: its +1, +2 and +3, or one for each damage type.
//!
//! The ruleset holds no link between a variant and its base. A variant is found again by its name or its id, both of
//! which are made from the base's.

mod derive;
mod difference;
mod family;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use self::family::Families;
pub use self::{derive::can_vary, difference::Difference};
use crate::{
    document::{Address, Change, Step, number},
    odds::Dice,
    ruleset::{
        model::{Item, Ruleset, SCHEMA, label_of},
        schema::id_kinds,
    },
    shape::{Draft, Refusal},
    text::words::{numeral, quoted},
};

/// What sets one variant apart from its base.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Variation {
    Plus(u8),
    DamageType(String),
}

impl Variation {
    pub const BONUSES: [Self; 3] = [Self::Plus(1), Self::Plus(2), Self::Plus(3)];

    pub fn damage_types(ruleset: Ruleset<'_>) -> Vec<Self> {
        ruleset.list(&id_kinds::DAMAGE_TYPE).strs().map(|word| Self::DamageType(word.to_owned())).collect()
    }

    pub fn is_bonus(&self) -> bool {
        matches!(self, Self::Plus(_))
    }

    /// How often the rarity step and the price factor apply.
    fn steps(&self) -> u8 {
        match self {
            Self::Plus(bonus) => *bonus,
            Self::DamageType(_) => 1,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    pub variations: Vec<Variation>,
    /// What a weapon deals of the damage type on top of its own. Without it, its own damage is of that type.
    pub extra_damage: Option<Dice>,
    pub rarity_step: usize,
    pub price_factor: f64,
    pub gained_tag: Option<String>,
    pub lost_tag: Option<String>,
}

/// The items to vary, and what is most likely wanted of them. A variant among the chosen stands for its base, and
/// variants that exist already show what was asked for then.
pub fn propose(ruleset: Ruleset<'_>, chosen: &[Item<'_>]) -> (Vec<Address>, Request) {
    let families = Families::of(ruleset);
    let bases: BTreeSet<Address> = chosen.iter().map(|item| families.base_of(*item).entry.address()).collect();
    let bases = Vec::from_iter(bases);
    let request = families.likely_request(&items_at(ruleset, &bases));
    (bases, request)
}

fn items_at<'a>(ruleset: Ruleset<'a>, entries: &[Address]) -> Vec<Item<'a>> {
    let item = |address| ruleset.item_at(address);
    entries.iter().filter_map(item).collect()
}

#[derive(Debug)]
pub struct Variant {
    pub label: String,
    /// What it has that its base has not: "+1 to hit and damage".
    pub gain: String,
    pub rarity: String,
    pub cost: String,
    pub state: State,
    entry: Value,
}

#[derive(Debug)]
pub enum State {
    /// It is to go in after the entry at this address.
    New(Address),
    /// With all in which it differs from what its base now gives.
    Exists(Vec<Difference>),
}

#[derive(Debug, Default)]
pub struct Review {
    pub variants: Vec<Variant>,
    /// Why some are not made, in sentences.
    pub refusals: Vec<String>,
}

/// Works out every variant of the entries at these addresses.
pub fn review(ruleset: Ruleset<'_>, bases: &[Address], request: &Request) -> Review {
    let (families, mut review) = (Families::of(ruleset), Review::default());
    let deriver = derive::Deriver::new(ruleset, request);
    for base in items_at(ruleset, bases) {
        let mut previous = base.entry.address();
        for variation in &request.variations {
            let derived = match deriver.derive(base, variation) {
                Ok(Some(derived)) => derived,
                Ok(None) => continue,
                Err(why) => {
                    review.refusals.push(format!("{} {why}", quoted(base.label())));
                    break;
                }
            };
            let (mut entry, existing) = (derived.entry, families.variant(base, variation));
            let state = match existing {
                Some(variant) => {
                    if !family::is_named_as(variant, variation) {
                        entry["label"] = variant.label().into();
                    }
                    if variant.catalog == base.catalog {
                        previous = variant.entry.address();
                    }
                    State::Exists(difference::between(ruleset, variant.entry, &entry))
                }
                None => State::New(previous.clone()),
            };
            let label = entry["label"].as_str().unwrap_or_default().to_owned();
            let (rarity, cost) = difference::rarity_and_cost(ruleset, &entry["item"]);
            review.variants.push(Variant { label, gain: derived.gain, rarity, cost, state, entry });
        }
    }
    review
}

/// What the author has taken out of a review.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Declined {
    /// New variants, by their labels.
    pub variants: BTreeSet<String>,
    /// Values of existing variants that stay as they are.
    pub values: BTreeSet<Address>,
}

#[derive(Debug, Default)]
pub struct Outcome {
    pub made: usize,
    pub updated: usize,
    /// What else is changed so that the variants are valid, in sentences.
    pub besides: Vec<String>,
    pub changes: Vec<Change>,
}

impl Review {
    /// The changes that carry out all that was not declined.
    pub fn outcome(&self, ruleset: Ruleset<'_>, declined: &Declined) -> Result<Outcome, Refusal> {
        let (mut draft, mut outcome) = (Draft::new(ruleset.document, &SCHEMA), Outcome::default());
        let (mut new, mut touched) = (Vec::new(), Vec::new());
        for variant in &self.variants {
            match &variant.state {
                State::New(_) if declined.variants.contains(&variant.label) => continue,
                State::New(after) => new.push((after, &variant.entry)),
                State::Exists(differences) => {
                    let wanted = differences.iter().filter(|it| !declined.values.contains(&it.address));
                    let changes: Vec<Change> = wanted.map(Difference::change).collect();
                    if changes.is_empty() {
                        continue;
                    }
                    draft.apply(changes)?;
                    outcome.updated += 1;
                }
            }
            touched.push(&variant.entry);
        }
        // From the last to the first, no new entry moves the place of another.
        new.sort_by_key(|(after, _)| *after);
        for (after, entry) in new.iter().rev() {
            insert_after(&mut draft, after, (*entry).clone())?;
        }
        outcome.besides = raise_limits(ruleset, &mut draft, &touched)?;
        Ok(Outcome { made: new.len(), changes: draft.into_changes(), ..outcome })
    }
}

fn insert_after(draft: &mut Draft, after: &Address, mut entry: Value) -> Result<(), Refusal> {
    /// A longer id, with that of its catalog, would be more than anything can name.
    const LONGEST_ID: usize = 40;
    let (Some(list), Some(Step::Index(index))) = (after.parent(), after.last()) else { return Ok(()) };
    let id = entry["id"].as_str().unwrap_or_default();
    if id.len() > LONGEST_ID || draft.node(&list).by_id(id).exists() {
        entry["id"] = draft.free_id(&list, id, None).into();
    }
    draft.insert(&list, index + 1, entry).map(|_| ())
}

/// Lets each stat be as high as the variants need it.
fn raise_limits(ruleset: Ruleset<'_>, draft: &mut Draft, entries: &[&Value]) -> Result<Vec<String>, Refusal> {
    let mut highest = BTreeMap::<&str, f64>::new();
    for (stat, value) in entries.iter().filter_map(|entry| entry["item"]["stats"].as_object()).flatten() {
        if let Some(value) = value.as_f64() {
            highest.entry(stat).and_modify(|most| *most = most.max(value)).or_insert(value);
        }
    }
    let mut raised = Vec::new();
    for (stat, most) in highest.into_iter().map(|(id, most)| (ruleset.stats().by_id(id), most)) {
        if let Some(limit) = stat.get("max").num().filter(|limit| *limit < most) {
            draft.set(stat.get("max").address(), number(most))?;
            let (name, limit, most) = (quoted(label_of(stat)), numeral(limit), numeral(most));
            raised.push(format!("The limit of the stat {name} rises from {limit} to {most}"));
        }
    }
    Ok(raised)
}
