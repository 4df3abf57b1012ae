//! What a designer decides first.

use super::Roll;
use crate::ruleset::model::money;

#[derive(Clone, Debug, PartialEq)]
pub struct Answers {
    pub name: String,
    pub roll: Roll,
    pub abilities: Vec<String>,
    /// Abilities are scores of 3 to 20 that give a modifier, rather than modifiers. In a pool they are dice.
    pub has_scores: bool,
    /// For each [`Purpose`], the name of the ability that the author picked, if they did.
    pub picked: [Option<String>; 4],
    /// The smallest first.
    pub coins: Vec<CoinAnswer>,
    /// The commonest first.
    pub rarities: Vec<String>,
    pub units: Units,
    pub counts_weight: bool,
    /// What binding is called, if it counts.
    pub binding: Option<String>,
    pub has_pack: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CoinAnswer {
    pub name: String,
    /// In the coin before it. The first coin's is not read.
    pub worth: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Units {
    Metric,
    Imperial,
}

/// What the rules of a new ruleset need an ability for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Strength,
    Agility,
    Toughness,
    Mind,
}

impl Purpose {
    pub const ALL: [Self; 4] = [Self::Strength, Self::Agility, Self::Toughness, Self::Mind];

    pub fn label(self) -> &'static str {
        match self {
            Self::Strength => "Strikes and carries",
            Self::Agility => "Aims and dodges",
            Self::Toughness => "Gives health",
            Self::Mind => "Notices and resists",
        }
    }

    /// What the name of a fitting ability may hold, the best first.
    fn words(self) -> &'static [&'static str] {
        match self {
            Self::Strength => &["str", "might", "brawn", "muscle", "power", "force", "body", "phys", "力", "힘"],
            Self::Agility => &["dex", "agil", "reflex", "finesse", "grace", "speed", "quick", "敏", "身法", "민첩"],
            Self::Toughness => {
                &["con", "endur", "stam", "tough", "vig", "vital", "grit", "body", "体", "體", "耐", "체"]
            }
            Self::Mind => &["wis", "will", "wit", "perc", "mind", "sense", "int", "感", "智", "心", "지"],
        }
    }
}

impl Default for Answers {
    fn default() -> Self {
        let names = |names: &[&str]| names.iter().map(|name| (*name).to_owned()).collect();
        Self {
            name: String::new(),
            roll: Roll::default(),
            abilities: names(&["Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma"]),
            has_scores: true,
            picked: Default::default(),
            coins: ["copper", "silver", "gold"].map(|name| CoinAnswer { name: name.to_owned(), worth: 10 }).into(),
            rarities: names(&["Common", "Uncommon", "Rare", "Legendary"]),
            units: Units::Metric,
            counts_weight: true,
            binding: None,
            has_pack: true,
        }
    }
}

impl Answers {
    /// The position of the ability that was picked for a purpose, or else of the one whose name fits best.
    pub fn ability_for(&self, purpose: Purpose) -> usize {
        let names = || self.abilities.iter();
        let picked = self.picked[purpose as usize].as_ref().and_then(|picked| names().position(|name| name == picked));
        let fits = |name: &String, word: &str| match word.is_ascii() {
            true => name.to_lowercase().starts_with(word),
            false => name.contains(word),
        };
        let fitting = || purpose.words().iter().find_map(|word| names().position(|name| fits(name, word)));
        picked.or_else(fitting).unwrap_or_else(|| match purpose {
            Purpose::Toughness if self.abilities.len() < Purpose::ALL.len() => self.ability_for(Purpose::Strength),
            _ => (purpose as usize).min(self.abilities.len().saturating_sub(1)),
        })
    }

    pub(super) fn uses_scores(&self) -> bool {
        self.has_scores && !self.roll.is_pool()
    }
}

impl CoinAnswer {
    /// What one of them is called, where the name is an English plural.
    pub fn singular(&self) -> Option<String> {
        let name = self.name.trim();
        // "Denarius" and "louis" are no plurals.
        money::singular(name).filter(|_| !name.ends_with("us") && !name.ends_with("is"))
    }
}

/// The names in a list that is typed on one line.
pub fn split_names(typed: &str) -> Vec<String> {
    let names = typed.split([',', ';', '，', '；', '、', '\t', '\n']).map(str::trim);
    names.filter(|name| !name.is_empty()).map(str::to_owned).collect()
}
