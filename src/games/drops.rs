//! Drop lists as all four games have them, and their exact odds.

use rustc_hash::FxHashMap;

use super::preview::{Preview, figure};
use crate::odds::percent;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Good {
    /// The game's own id.
    pub id: String,
    pub label: String,
    pub is_coin: bool,
    pub summary: Option<String>,
    /// In the game's gold.
    pub cost: Option<f64>,
    pub slot: Option<String>,
    /// A stat's label and this item's value in it.
    pub stat: Option<(String, f64)>,
}

impl Good {
    pub fn new(id: impl Into<String>, label: impl Into<String>) -> Self {
        Self { id: id.into(), label: label.into(), ..Self::default() }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub good: Good,
    /// A chance or a weight, as the list's [`Draw`] says.
    pub chance: f64,
    /// The count is a whole number from the first to the second, each equally likely.
    pub count: (f64, f64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Draw {
    /// Each line is rolled by itself.
    EachAlone,
    /// One line is picked, by weight.
    OnePick,
}

#[derive(Clone, Debug, PartialEq)]
pub struct DropList {
    pub label: String,
    pub draw: Draw,
    pub lines: Vec<Line>,
}

/// What a ruleset can take from another game's file.
#[derive(Clone, Debug, Default)]
pub struct Offer {
    /// Items that the file defines. Those that only its lists name are in the lists.
    pub goods: Vec<Good>,
    pub lists: Vec<DropList>,
    /// All that has no counterpart in a ruleset, each in a short sentence.
    pub left_behind: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Odds<'a> {
    pub nothing: f64,
    /// In the order first listed.
    pub drops: Vec<Chance<'a>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Chance<'a> {
    pub good: &'a Good,
    /// Of at least one.
    pub chance: f64,
    pub mean: f64,
}

impl Line {
    /// The chance that its count is at least 1, and the count's mean. A count below 0 gives nothing.
    pub fn count_odds(&self) -> (f64, f64) {
        let (low, high) = (self.count.0.min(self.count.1), self.count.0.max(self.count.1));
        let first = if low.fract() == 0.0 { low.max(1.0) } else { low.max(0.0) };
        let share = if high <= 0.0 { 0.0 } else { (high - first + 1.0) / (high - low + 1.0) };
        (share, share * (first + high) / 2.0)
    }
}

impl DropList {
    /// Each line with the chance that it comes up in one roll of the list.
    pub fn shares(&self) -> impl Iterator<Item = (&Line, f64)> + Clone {
        let usable = |line: &Line| if line.chance > 0.0 { line.chance.min(1e18) } else { 0.0 };
        let total: f64 = self.lines.iter().map(usable).sum();
        let scale = if self.draw == Draw::OnePick && total > 0.0 { total } else { 1.0 };
        self.lines.iter().map(move |line| (line, (usable(line) / scale).min(1.0)))
    }

    /// The odds when the whole list is rolled so many times.
    pub fn odds(&self, rolls: u16) -> Odds<'_> {
        let either = |a: f64, b: f64| if self.draw == Draw::OnePick { (a + b).min(1.0) } else { a + b - a * b };
        let (mut drops, mut index, mut any) = (Vec::<Chance<'_>>::new(), FxHashMap::default(), 0.0);
        for (line, share) in self.shares() {
            let at = *index.entry(&line.good.id).or_insert(drops.len());
            if at == drops.len() {
                drops.push(Chance { good: &line.good, chance: 0.0, mean: 0.0 });
            }
            let (some, mean) = line.count_odds();
            drops[at].chance = either(drops[at].chance, share * some);
            drops[at].mean += share * mean * f64::from(rolls);
            any = either(any, share * some);
        }
        let never = |chance: f64| (1.0 - chance).powi(rolls.into());
        drops.iter_mut().filter(|_| rolls != 1).for_each(|drop| drop.chance = 1.0 - never(drop.chance));
        Odds { nothing: never(any), drops }
    }
}

/// How many tries give that confidence of having seen something. Infinite for what never happens.
pub fn tries_for(confidence: f64, chance: f64) -> f64 {
    if chance <= 0.0 {
        f64::INFINITY
    } else {
        ((1.0 - confidence).ln() / (-chance.min(1.0)).ln_1p() - 1e-9).ceil().max(1.0)
    }
}

impl Preview<'_> {
    /// The odds of a kill.
    pub fn kill_odds(&mut self, odds: &Odds<'_>) {
        let row = |drop: &Chance<'_>| {
            let kills = [0.5, 0.9].map(|confidence| figure(tries_for(confidence, drop.chance))).join(" / ");
            [drop.good.label.clone(), percent(drop.chance), figure(drop.mean), kills]
        };
        self.table(["Drop", "Chance", "Mean", "Kills*"], odds.drops.iter().map(row));
        self.note(match odds.drops.is_empty() {
            true => "Nothing drops from this list".to_owned(),
            false => format!("Nothing at all: {}\n*Kills for a 50% / 90% chance of seeing it", percent(odds.nothing)),
        });
    }
}
