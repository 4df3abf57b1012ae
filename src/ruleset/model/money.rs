//! Coins and their families.

use std::{cmp::Reverse, fmt};

use super::{Layers, Ruleset, id_of, label_of, whole};
use crate::document::Node;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Coin<'a> {
    pub id: &'a str,
    pub label: &'a str,
    pub one: Option<&'a str>,
    /// In its family's smallest coin. At least 1.
    pub value: u128,
    /// An index into [`Money::families`].
    pub family: usize,
    /// False when a layer removes it or its family.
    pub in_play: bool,
}

impl<'a> Coin<'a> {
    pub fn times(self, count: u128) -> Amount<'a> {
        Amount { coin: self, count }
    }
}

/// So many of one coin. It prints as the Engine says it: `3 shillings`, `1 gold piece`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Amount<'a> {
    pub coin: Coin<'a>,
    pub count: u128,
}

/// A coin's id stands for it when it is no longer than this, as `gp` is.
const ABBREVIATION: usize = 3;

impl<'a> Amount<'a> {
    /// For a narrow column: `15 gp`, where the coin's id is an abbreviation.
    pub fn brief(self) -> String {
        let (id, name) = (self.coin.id, self.coin_name());
        let is_abbreviation = id.len() <= ABBREVIATION && id.len() + 2 < name.chars().count();
        format!("{} {}", self.count, if is_abbreviation { id } else { name })
    }

    /// The coin's singular for exactly one, if it has one, otherwise its label.
    pub fn coin_name(self) -> &'a str {
        self.coin.one.filter(|_| self.count == 1).unwrap_or(self.coin.label)
    }

    /// In the family's smallest coin.
    pub fn worth(self) -> u128 {
        self.count.saturating_mul(self.coin.value)
    }
}

impl fmt::Display for Amount<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.count, self.coin_name())
    }
}

#[derive(Clone, Debug)]
pub struct Family<'a> {
    pub node: Node<'a>,
    pub label: &'a str,
    pub in_play: bool,
    /// Largest first, removed ones included.
    pub coins: Vec<Coin<'a>>,
}

impl<'a> Family<'a> {
    /// Largest first.
    pub fn coins_in_play(&self) -> impl DoubleEndedIterator<Item = Coin<'a>> + Clone {
        self.coins.iter().copied().filter(|coin| coin.in_play)
    }

    /// What one of its coins weighs.
    pub fn coin_weight(&self) -> f64 {
        self.node.get("perWeight").num().filter(|per| *per > 0.0).map_or(0.0, f64::recip)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Money<'a> {
    /// In declared order, removed ones included.
    pub families: Vec<Family<'a>>,
    /// Every coin in declared order, removed ones included.
    pub coins: Vec<Coin<'a>>,
}

impl<'a> Money<'a> {
    pub fn read(ruleset: Ruleset<'a>, layers: &Layers<'a>) -> Self {
        let mut money = Self::default();
        for (family, node) in ruleset.currencies().items().enumerate() {
            let in_play = layers.naming("currencies/removeFamilies", id_of(node)).is_none();
            let read = |unit: Node<'a>| {
                let (id, value) = (unit.get("id").str()?, whole(unit.get("value")).filter(|value| *value > 0)?);
                let in_play = in_play && layers.naming("currencies/removeUnits", id).is_none();
                Some(Coin { id, label: label_of(unit), one: unit.get("one").str(), value, family, in_play })
            };
            let mut coins: Vec<Coin<'a>> = node.get("units").items().filter_map(read).collect();
            money.coins.extend(&coins);
            coins.sort_by_key(|coin| Reverse(coin.value));
            money.families.push(Family { node, label: label_of(node), in_play, coins });
        }
        money
    }

    /// The coin with this id, in play or not.
    pub fn coin(&self, id: &str) -> Option<Coin<'a>> {
        self.coins.iter().copied().find(|coin| coin.id == id)
    }

    /// The coin in play that the Game Master means by a word: its id or label, in any case, singular or plural.
    pub fn named(&self, name: &str) -> Option<Coin<'a>> {
        let stem = |word: &str| {
            let word = word.trim().to_lowercase();
            let word = word.strip_suffix("ies").map_or(word.clone(), |stem| format!("{stem}y"));
            word.strip_suffix('s').unwrap_or(&word).to_owned()
        };
        let name = stem(name);
        self.coins.iter().copied().find(|coin| coin.in_play && (stem(coin.id) == name || stem(coin.label) == name))
    }

    pub fn family(&self, coin: Coin<'_>) -> &Family<'a> {
        &self.families[coin.family]
    }

    /// An `{amount, unit}` object as it is written.
    pub fn amount(&self, node: Node<'_>) -> Option<Amount<'a>> {
        Some(self.coin(node.get("unit").str()?)?.times(whole(node.get("amount"))?))
    }

    /// The amount itself, or for a removed coin the same worth in the largest remaining coin that divides it.
    /// `None` when the family is removed.
    pub fn restated(&self, amount: Amount<'a>) -> Option<Amount<'a>> {
        if amount.coin.in_play {
            return Some(amount);
        }
        in_one_coin(self.family(amount.coin).coins_in_play(), amount.worth())
    }

    /// A purse as the Game Master reads it: `Coin worth 100 bits`. `None` in a game without coins.
    pub fn purse_text(&self, purse: &[Amount<'_>]) -> Option<String> {
        let said = |family: &Family<'a>| {
            let smallest = family.coins_in_play().next_back()?;
            let worth = worth_of(purse.iter().filter(|held| held.coin.in_play && held.coin.family == smallest.family));
            (worth > 0).then(|| format!("{} worth {}", family.label, smallest.times(worth / smallest.value)))
        };
        let parts: Vec<String> = self.families.iter().filter_map(said).collect();
        let text = if parts.is_empty() { "no coins".to_owned() } else { parts.join(", ") };
        self.coins.iter().any(|coin| coin.in_play).then_some(text)
    }
}

pub fn worth_of<'p, 'a: 'p>(amounts: impl IntoIterator<Item = &'p Amount<'a>>) -> u128 {
    amounts.into_iter().fold(0, |sum, amount| sum.saturating_add(amount.worth()))
}

/// A worth in the first of these coins that divides it exactly.
pub fn in_one_coin<'a>(mut coins: impl Iterator<Item = Coin<'a>>, worth: u128) -> Option<Amount<'a>> {
    coins.find(|coin| worth.is_multiple_of(coin.value)).map(|coin| coin.times(worth / coin.value))
}

/// Takes as many of each supply in turn as fit in a worth. Also gives the worth left over.
pub fn greedy<'a>(supplies: impl Iterator<Item = Amount<'a>>, mut worth: u128) -> (Vec<Amount<'a>>, u128) {
    let mut taken = Vec::new();
    for supply in supplies {
        let part = supply.coin.times(supply.count.min(worth / supply.coin.value));
        worth -= part.worth();
        taken.extend((part.count > 0).then_some(part));
    }
    (taken, worth)
}

/// What one coin is called, if its name reads as an English plural.
pub fn singular(name: &str) -> Option<String> {
    let stem = name.strip_suffix('s').filter(|stem| stem.len() > 2 && !stem.ends_with('s'))?;
    Some(match (stem.strip_suffix("ie"), stem.strip_suffix('e')) {
        (Some(short), _) if short.len() > 1 => format!("{short}y"),
        (_, Some(short)) if short.ends_with("ch") || short.ends_with("sh") || short.ends_with('x') => short.to_owned(),
        _ => stem.to_owned(),
    })
}
