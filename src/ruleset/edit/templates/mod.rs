//! Starting points for what people make: a weapon, a poison, a monster.
//!
//! [`Template::defaults`] gives [`Answers`] that are fitted to a ruleset, and [`Template::add`] turns answers into a new
//! entry on a draft, together with all that the entry needs. Where the ruleset already has things of the sort, they show
//! how such things are written there. An [`Interview`] puts the same answers as questions, in text that an author types.

mod answers;
mod builder;
mod copying;
mod creature;
mod defaults;
pub(super) mod guard;
mod interview;
mod needs;
mod peers;
mod questions;
pub(super) mod terms;
#[cfg(test)]
mod tests;
mod uses;
mod weapon;
mod wording;
mod worn;

use serde_json::{Value, json};

use self::builder::Builder;
pub(super) use self::builder::MOST_TAGS;
pub use self::{
    answers::{Answers, Bonus, BonusTo, Hindrance, Price, Regains, Spell},
    builder::pool_die,
    interview::{Asked, Interview, Typed},
    needs::{Need, add_binding},
    peers::{hand_slot, rarity_rank},
    questions::Question,
    weapon::{Blow, WeaponParts, weapon_parts},
    worn::body_slot,
};
use super::recipes::{Pick, sell_at};
use crate::{
    document::Address,
    ruleset::{
        model::{Holds, ItemData, Ruleset, id_of},
        schema::id_kinds,
    },
    shape::{Draft, Refusal, refuse},
};

/// How the name of an item begins until the author gives it one.
pub const UNNAMED: &str = "New ";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Template {
    MeleeWeapon,
    RangedWeapon,
    Ammunition,
    Shield,
    Armor,
    HealingPotion,
    Poison,
    ThrownFlask,
    Wand,
    Scroll,
    Ring,
    CursedItem,
    Light,
    Service,
    PlainItem,
    /// Any item of the ruleset serves as the template.
    Copy,
    Monster,
}

/// What a template has added to a draft.
#[derive(Clone, Debug)]
pub struct Made {
    pub entry: Address,
    /// What else was added or changed for it, one sentence for each thing.
    pub brings: Vec<String>,
    /// What the author may not expect.
    pub cautions: Vec<String>,
}

impl Template {
    pub const ALL: [Self; 17] = [
        Self::MeleeWeapon,
        Self::RangedWeapon,
        Self::Ammunition,
        Self::Shield,
        Self::Armor,
        Self::HealingPotion,
        Self::Poison,
        Self::ThrownFlask,
        Self::Wand,
        Self::Scroll,
        Self::Ring,
        Self::CursedItem,
        Self::Light,
        Self::Service,
        Self::PlainItem,
        Self::Copy,
        Self::Monster,
    ];

    pub fn label(self) -> &'static str {
        self.words().0
    }

    pub fn summary(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::MeleeWeapon => ("Melee weapon", "Strikes from close by"),
            Self::RangedWeapon => ("Ranged weapon", "With its ammunition"),
            Self::Ammunition => ("Ammunition", "Weapons shoot it"),
            Self::Shield => ("Shield", "Held, and protects"),
            Self::Armor => ("Armor", "Worn, and protects"),
            Self::HealingPotion => ("Healing potion", "Heals, and is used up"),
            Self::Poison => ("Poison", "Puts on a condition"),
            Self::ThrownFlask => ("Thrown flask", "Bursts where it lands"),
            Self::Wand => ("Wand", "Spends charges"),
            Self::Scroll => ("Scroll", "Is read once"),
            Self::Ring => ("Ring", "A bonus while worn"),
            Self::CursedItem => ("Cursed item", "Cannot be taken off"),
            Self::Light => ("Light", "A torch or a lantern"),
            Self::Service => ("Service", "Paid for, never carried"),
            Self::PlainItem => ("Plain item", "Rope, food, a gem"),
            Self::Copy => ("Like another item", "Start from any item"),
            Self::Monster => ("Monster", "At a threat tier"),
        }
    }

    /// The kind of catalog that it goes in.
    pub fn holds(self) -> Holds {
        if self == Self::Monster { Holds::Creatures } else { Holds::Items }
    }

    /// Appends the new entry, and first whatever it needs. After a refusal the draft may hold a part of that.
    pub fn add(self, draft: &mut Draft, answers: &Answers) -> Result<Made, Refusal> {
        let mut builder = Builder::new(draft);
        for need in self.missing(builder.ruleset(), answers) {
            need.add(&mut builder)?;
        }
        let document = builder.draft.document().clone();
        let ruleset = Ruleset::new(&document);
        let list = builder.entries(self.holds(), answers.catalog.as_deref())?;
        let label = builder.entry_label(&list, &answers.name, &self.unnamed())?;
        let body = match self {
            Self::Monster => json!({ "creature": creature::at_tier(&mut builder, ruleset, answers)? }),
            Self::Copy => copying::entry(&mut builder, ruleset, &list, answers)?,
            _ => json!({ "item": self.item(&mut builder, ruleset, answers)? }),
        };
        let entry = builder.append_entry(&list, &label, &answers.summary, body)?;
        match self {
            Self::RangedWeapon => weapon::bring_ammunition(&mut builder, &entry, answers)?,
            Self::Service => offer(&mut builder, &entry, answers)?,
            _ => {}
        }
        Ok(builder.finish(entry))
    }

    /// What an entry is called when the author gives it no name.
    fn unnamed(self) -> String {
        let is_any_item = matches!(self, Self::PlainItem | Self::Copy);
        format!("{UNNAMED}{}", if is_any_item { "item".to_owned() } else { self.label().to_lowercase() })
    }

    fn item(self, builder: &mut Builder<'_>, ruleset: Ruleset<'_>, answers: &Answers) -> Result<Value, Refusal> {
        let mut item = json!({});
        builder.describe(&mut item, answers)?;
        match self {
            Self::MeleeWeapon => weapon::arm(builder, ruleset, Blow::Melee, answers, &mut item)?,
            Self::RangedWeapon => weapon::arm(builder, ruleset, Blow::Ranged, answers, &mut item)?,
            Self::Ammunition => weapon::ammunition(builder, answers, &mut item)?,
            Self::Shield | Self::Armor => worn::protect(builder, ruleset, self, answers, &mut item)?,
            Self::HealingPotion => uses::potion(builder, answers, &mut item)?,
            Self::Poison => uses::poison(builder, answers, &mut item)?,
            Self::ThrownFlask => uses::flask(builder, answers, &mut item)?,
            Self::Wand => uses::wand(builder, answers, &mut item)?,
            Self::Scroll => uses::scroll(builder, answers, &mut item)?,
            Self::Ring => worn::ring(builder, ruleset, answers, &mut item)?,
            Self::CursedItem => worn::cursed(builder, ruleset, answers, &mut item)?,
            Self::Light => worn::light(builder, answers, &mut item)?,
            Self::Service if answers.price.is_none() => return refuse("A service needs a price"),
            Self::Service => item["service"] = true.into(),
            Self::PlainItem | Self::Copy | Self::Monster => {}
        }
        Ok(item)
    }
}

/// Has a seller offer a new service, which can only be bought. Where there are no sellers, it is sold anywhere.
fn offer(builder: &mut Builder<'_>, entry: &Address, answers: &Answers) -> Result<(), Refusal> {
    let Some(name) = &answers.seller else { return Ok(()) };
    let ruleset = builder.ruleset();
    let item = ruleset.item_at(entry);
    let known = builder::find(ruleset, &id_kinds::SELLER, name);
    let Some(item) = item.filter(|item| item.is_service()) else { return Ok(()) };
    if ruleset
        .sellers()
        .any(|seller| Some(id_of(seller.0)) == known && seller.sells().any(|filter| filter.matches(item)))
    {
        return Ok(());
    }
    let plan = sell_at(ruleset, item, known.map_or(Pick::New(name), Pick::Existing))?;
    builder.follow(plan)
}
