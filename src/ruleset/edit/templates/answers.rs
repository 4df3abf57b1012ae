//! What an author decides about a new thing.

use crate::odds::Dice;

/// The answers to the questions of all templates. Each template reads only its own.
///
/// Start from [`Template::defaults`](super::Template::defaults). A category, a tag, a condition and the like are given
/// by id or by label, and one that the ruleset does not have is declared.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answers {
    pub name: String,
    pub summary: String,
    /// Without one, it goes in the first catalog of its kind.
    pub catalog: Option<String>,
    pub category: Option<String>,
    pub rarity: Option<String>,
    pub tags: Vec<String>,
    pub price: Option<Price>,
    /// Left out where the ruleset counts no weight.
    pub weight: Option<f64>,
    pub stack: Option<u32>,

    /// What it deals, or heals.
    pub amount: Option<Dice>,
    pub damage_type: Option<String>,
    /// What a weapon attacks with.
    pub ability: Option<String>,
    /// What a weapon attacks with, or what reading a scroll takes.
    pub skill: Option<String>,
    pub hands: u32,
    /// A melee weapon's reach, the range of anything else, or how far a light shines.
    pub distance: Option<f64>,
    /// How far a flask splashes.
    pub burst: Option<f64>,
    /// The tag that a weapon shoots, or an item that has it. A weapon brings an item for a tag that has none.
    pub ammunition: Option<String>,
    /// What armor or a shield gives the stat that guards its wearer, or else their defense.
    pub protection: f64,

    pub spell: Spell,
    pub condition: Option<String>,
    /// What the condition is made to do, if it does nothing yet.
    pub hindrance: Hindrance,
    pub rounds: u32,
    pub save: Option<String>,
    /// Of the save, and of reading a scroll.
    pub difficulty: i64,
    pub charges: u32,
    pub regains: Regains,
    pub rest: Option<String>,

    pub bonus: Bonus,
    /// What a curse takes away, as a positive amount.
    pub penalty: Bonus,
    pub binds: bool,
    /// Who offers a service.
    pub seller: Option<String>,
    /// The `catalog/entry` of the item to start from.
    pub original: Option<String>,

    pub tier: Option<String>,
    /// What a monster's attack is called.
    pub attack_name: String,
    /// The loot table that a monster drops, or a list of items and coins for a new one.
    pub loot: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Price {
    pub amount: u64,
    /// Its id. In a ruleset without money, the label of a first coin.
    pub coin: String,
}

/// What a wand or a scroll does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Spell {
    #[default]
    Harms,
    Heals,
    /// It puts a condition on an enemy.
    Hinders,
}

/// What a new condition does in a fight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Hindrance {
    #[default]
    Weakens,
    Exposes,
    Holds,
    Stuns,
}

/// How many charges come back on a rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Regains {
    #[default]
    All,
    Amount(Dice),
    Nothing,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bonus {
    /// With 0, there is no bonus.
    pub amount: i64,
    pub to: BonusTo,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum BonusTo {
    Defense,
    Attacks,
    Damage,
    Saves,
    #[default]
    Checks,
    /// These three by id.
    Ability(String),
    Skill(String),
    Save(String),
}
