//! Which questions each template asks, and in what words.

use super::{Answers, Regains, Spell, Template, builder::find, defaults::cell, guard::guard_for};
use crate::ruleset::{
    model::{Ruleset, label_of},
    schema::id_kinds,
};

/// One for each of the [`Answers`]. An answer may depend only on those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Question {
    Original,
    Rarity,
    Tier,
    Spell,
    Name,
    Summary,
    Catalog,
    Category,
    Tags,
    Price,
    Weight,
    Amount,
    DamageType,
    Ability,
    Skill,
    Hands,
    Distance,
    Burst,
    Ammunition,
    Protection,
    Condition,
    Hindrance,
    Rounds,
    Save,
    Difficulty,
    Charges,
    Regains,
    Rest,
    Bonus,
    BonusTo,
    Penalty,
    PenaltyTo,
    Binds,
    Seller,
    AttackName,
    Loot,
}

/// Questions that belong together, and stand side by side.
pub type Line = &'static [Question];

impl Template {
    /// Its own questions, the name first. Some do not [apply](Question::applies) to every ruleset or to every answer.
    pub(super) fn own_questions(self) -> &'static [Line] {
        use Question::*;
        match self {
            Self::MeleeWeapon => &[&[Name], &[Amount, DamageType, Distance], &[Ability, Skill, Hands]],
            Self::RangedWeapon => &[&[Name], &[Amount, DamageType, Distance], &[Ammunition], &[Ability, Skill, Hands]],
            Self::Ammunition => &[&[Name], &[Ammunition]],
            Self::Shield | Self::Armor => &[&[Name], &[Protection]],
            Self::HealingPotion => &[&[Name], &[Amount]],
            Self::Poison => &[&[Name], &[Condition, Rounds], &[Hindrance], &[Save, Difficulty], &[Amount, DamageType]],
            Self::ThrownFlask => &[&[Name], &[Amount, DamageType], &[Distance, Burst], &[Save, Difficulty]],
            Self::Wand => &[
                &[Name],
                &[Spell, Binds],
                &[Amount, DamageType, Condition, Rounds, Distance],
                &[Hindrance],
                &[Charges, Regains, Rest],
                &[Save, Difficulty],
            ],
            Self::Scroll => &[
                &[Name],
                &[Spell],
                &[Amount, DamageType, Condition, Rounds, Distance],
                &[Hindrance],
                &[Save, Skill, Difficulty],
            ],
            Self::Ring => &[&[Name], &[Bonus, BonusTo, Binds]],
            Self::CursedItem => &[&[Name], &[Penalty, PenaltyTo], &[Bonus, BonusTo]],
            Self::Light => &[&[Name], &[Distance, Hands]],
            Self::Service => &[&[Name], &[Seller]],
            Self::PlainItem => &[&[Name]],
            Self::Copy => &[&[Name], &[Original, Amount]],
            Self::Monster => &[&[Name], &[Tier], &[AttackName, Distance], &[Amount, DamageType], &[Loot]],
        }
    }

    /// What is asked of every item, or of every creature.
    pub(super) fn common_questions(self) -> &'static [Line] {
        use Question::*;
        match self {
            Self::Monster => &[&[Catalog], &[Summary]],
            _ => &[&[Price, Weight, Rarity], &[Category, Tags, Catalog], &[Summary]],
        }
    }
}

impl Question {
    /// Whether the answer would make a difference.
    pub(super) fn applies(self, ruleset: Ruleset<'_>, template: Template, answers: &Answers) -> bool {
        let spell = match template {
            Template::Wand | Template::Scroll => Some(answers.spell),
            _ => None,
        };
        let hinders = template == Template::Poison || spell == Some(Spell::Hinders);
        let is_resisted = spell != Some(Spell::Heals);
        match self {
            Self::Catalog => ruleset.catalogs().filter(|catalog| catalog.holds == template.holds()).count() > 1,
            Self::Rarity => !ruleset.rarities().is_empty() && template != Template::Service,
            Self::Weight => ruleset.weight_stat().is_some() && template != Template::Service,
            Self::Amount if template == Template::Copy => {
                let original = answers.original.as_ref().and_then(|reference| ruleset.item(reference));
                original.is_some_and(|item| super::copying::main_amount(item.data).is_some())
            }
            Self::Amount => spell != Some(Spell::Hinders),
            Self::DamageType => spell.is_none_or(|spell| spell == Spell::Harms),
            Self::Ability => !ruleset.abilities().is_empty(),
            Self::Skill => !ruleset.skills().is_empty(),
            Self::Distance | Self::Burst => cell(ruleset).is_some() || template == Template::Light,
            Self::Condition | Self::Rounds => hinders,
            Self::Hindrance => {
                let known = answers.condition.as_ref().and_then(|name| find(ruleset, &id_kinds::CONDITION, name));
                hinders && ruleset.at("combat").exists() && !known.is_some_and(|id| ruleset.has_fight_effect(id))
            }
            Self::Save => is_resisted,
            Self::Difficulty => {
                (is_resisted && answers.save.is_some()) || (template == Template::Scroll && answers.skill.is_some())
            }
            Self::Rest => answers.regains != Regains::Nothing,
            Self::Binds => ruleset.binding().exists(),
            Self::Seller => ruleset.sellers().next().is_some(),
            Self::Tier => !ruleset.threat_tiers().is_empty(),
            _ => true,
        }
    }

    pub(super) fn label(self, ruleset: Ruleset<'_>, template: Template, answers: &Answers) -> String {
        let label = match self {
            Self::Original => "Start from",
            Self::Rarity => "Rarity",
            Self::Tier => "Threat tier",
            Self::Spell => "What it does",
            Self::Name => "Name",
            Self::Summary => "Summary",
            Self::Catalog => "Catalog",
            Self::Category => "Category",
            Self::Tags => "Tags",
            Self::Price => "Price",
            Self::Weight => ruleset.weight_stat().map_or("Weight", |stat| ruleset.label(&id_kinds::STAT, stat)),
            Self::Amount if template == Template::HealingPotion || answers.spell == Spell::Heals => "Healing",
            Self::Amount => "Damage",
            Self::DamageType => "Damage type",
            Self::Ability => "Ability",
            Self::Skill if template == Template::Scroll => "Skill to read it",
            Self::Skill => "Skill",
            Self::Hands => "Hands",
            Self::Distance => match template {
                Template::MeleeWeapon | Template::Monster => "Reach",
                Template::Light => "Bright light",
                _ => "Range",
            },
            Self::Burst => "Burst",
            Self::Ammunition if template == Template::Ammunition => "Shot as",
            Self::Ammunition => "Shoots",
            Self::Protection => {
                guard_for(ruleset, template).map_or("Defense", |guard| label_of(ruleset.stats().by_id(guard.stat)))
            }
            Self::Condition => "Condition",
            Self::Hindrance => "The condition",
            Self::Rounds => "Rounds",
            Self::Save => "Save",
            Self::Difficulty => "Difficulty",
            Self::Charges => "Charges",
            Self::Regains => "Regains",
            Self::Rest => "After",
            Self::Bonus => "Bonus",
            Self::BonusTo => "Bonus to",
            Self::Penalty => "Penalty",
            Self::PenaltyTo => "Penalty to",
            Self::Binds => ruleset.binding_word(),
            Self::Seller => "Sold by",
            Self::AttackName => "Attack",
            Self::Loot => "Drops",
        };
        label.to_owned()
    }

    /// What an empty box says.
    pub(super) fn hint(self, template: Template) -> &'static str {
        match self {
            Self::Name => "What is it called?",
            Self::Summary => "A line that players read",
            Self::Amount if template == Template::Monster => "As its tier",
            Self::Tags => "None, or a list",
            Self::Loot => "A table, items, or 2d6 and a coin",
            Self::Ammunition => "Nothing",
            _ => "None",
        }
    }

    /// What its number counts.
    pub(super) fn unit(self, ruleset: Ruleset<'_>) -> &str {
        let unit = match self {
            Self::Distance | Self::Burst => ruleset.at("combat/distance/label").str(),
            Self::Weight => ruleset.carry().get("unit").str(),
            _ => None,
        };
        unit.unwrap_or_default()
    }
}
