//! The odds of a check, for rulesets that add dice up or count successes in a pool.

use std::{cmp::Ordering, collections::BTreeMap};

use super::{RollChanges, Rolled};
use crate::{
    document::Node,
    odds::{Dice, Distribution},
    ruleset::preview::sheet::Sheet,
};

/// The most pairs of totals that one addition goes through.
const MOST_PAIRS: usize = 200_000;
/// How many times in a row one die is followed through exploding.
const EXPLOSIONS: usize = 16;
const MOST_POOL: f64 = 100.0;

/// The chance of each total.
#[derive(Clone, Debug)]
pub struct Totals(BTreeMap<i64, f64>);

impl Totals {
    fn certain(total: i64) -> Self {
        Self([(total, 1.0)].into())
    }

    fn of(outcomes: impl Iterator<Item = (i64, f64)>) -> Self {
        let mut totals = BTreeMap::new();
        outcomes.for_each(|(total, chance)| *totals.entry(total).or_insert(0.0) += chance);
        Self(totals)
    }

    fn rolled(dice: Dice, sign: i64) -> Option<Self> {
        let distribution = Some(Distribution::of(dice)).filter(Distribution::is_exact)?;
        Some(Self::of(distribution.outcomes().map(|(total, chance)| (total * sign, chance))))
    }

    fn combined(&self, other: &Self, by: fn(i64, i64) -> i64) -> Option<Self> {
        let pairs = self.0.iter().flat_map(|(a, p)| other.0.iter().map(move |(b, q)| (by(*a, *b), p * q)));
        (self.0.len() * other.0.len() <= MOST_PAIRS).then(|| Self::of(pairs.filter(|(_, chance)| *chance > 1e-18)))
    }

    pub fn at_least(&self, least: f64) -> f64 {
        self.0.iter().filter(|(total, _)| **total as f64 >= least).fold(0.0, |sum, (_, chance)| sum + chance).min(1.0)
    }
}

/// Whether something helps a roll and whether something hinders it. Both together cancel out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lean {
    pub helped: bool,
    pub hindered: bool,
}

impl Lean {
    pub fn sign(self) -> f64 {
        f64::from(self.helped) - f64::from(self.hindered)
    }

    pub(super) fn add(&mut self, word: Option<&str>) {
        self.helped |= word == Some("advantage");
        self.hindered |= word == Some("disadvantage");
    }
}

/// The totals of a check with this modifier, wounds and the items and conditions that touch every check included.
/// `None` for other kinds of resolution, and for dice too large to go through.
pub fn check_totals(sheet: &Sheet<'_>, modifier: f64, lean: Lean) -> Option<Totals> {
    totals_against(sheet, modifier, lean, None)
}

/// Like [`check_totals`], where a pool's dice must reach `target` in place of the usual face.
pub(super) fn totals_against(sheet: &Sheet<'_>, modifier: f64, lean: Lean, target: Option<i64>) -> Option<Totals> {
    let mut changes = RollChanges::of(sheet, Rolled::Check);
    changes.lean.helped |= lean.helped;
    changes.lean.hindered |= lean.hindered;
    totals_with(sheet, modifier, &changes, target)
}

/// The totals of a check with this modifier, these changes and wounds.
pub(super) fn totals_with(
    sheet: &Sheet<'_>,
    modifier: f64,
    changes: &RollChanges,
    target: Option<i64>,
) -> Option<Totals> {
    let mut bonus = Totals::certain(((modifier + sheet.wound_penalty()) as i64).saturating_add(changes.flat as i64));
    for (dice, sign) in &changes.dice {
        bonus = bonus.combined(&Totals::rolled(*dice, *sign)?, i64::saturating_add)?;
    }
    let resolution = sheet.ruleset.at("resolution");
    match resolution.get("kind").str()? {
        "dice-sum" => summed(resolution, changes.lean)?.combined(&bonus, i64::saturating_add),
        "dice-pool" => pooled(resolution, &bonus, target),
        _ => None,
    }
}

fn summed(resolution: Node<'_>, lean: Lean) -> Option<Totals> {
    let (count, sides) =
        (resolution.at("dice/count").int().unwrap_or(1), resolution.at("dice/sides").int().unwrap_or(20));
    let once = match resolution.at("dice/faces").present() {
        None => Totals::rolled(Dice::new(count.try_into().ok()?, sides.try_into().ok()?, 0)?, 1)?,
        Some(faces) => {
            let die = Totals::of(faces.items().filter_map(Node::int).map(|worth| (worth, 1.0 / faces.len() as f64)));
            (0..count.min(10)).try_fold(Totals::certain(0), |sum, _| sum.combined(&die, i64::saturating_add))?
        }
    };
    match lean.helped.cmp(&lean.hindered) {
        Ordering::Greater if resolution.get("advantage").is_true() => once.combined(&once, i64::max),
        Ordering::Less if resolution.get("advantage").is_true() => once.combined(&once, i64::min),
        _ => Some(once),
    }
}

/// The successes of a pool whose size is itself a matter of chance.
fn pooled(resolution: Node<'_>, sizes: &Totals, target: Option<i64>) -> Option<Totals> {
    let sides = Some(resolution.at("die/sides").int().unwrap_or(10)).filter(|sides| (2..=100).contains(sides))?;
    let target = target.or(resolution.at("target/default").int())?;
    let reaches = |face, path| resolution.at(path).int().is_some_and(|from| face >= from);
    let successes = |face| match face >= target {
        true => 1 + i64::from(reaches(face, "double/from")),
        false => -i64::from(resolution.at("cancel/upTo").int().is_some_and(|most| face <= most)),
    };
    let mut die = Totals::certain(0);
    for _ in 0..=EXPLOSIONS {
        let (again, stop) = (die, Totals::certain(0));
        let follows = |face| if reaches(face, "explode/from") { &again } else { &stop };
        let faces = (1..=sides).flat_map(|face| follows(face).0.iter().map(move |more| (face, more)));
        die = Totals::of(faces.map(|(face, (more, chance))| (successes(face) + more, chance / sides as f64)));
    }
    let bound = |key, default| resolution.get("pool").get(key).num().unwrap_or(default).clamp(0.0, MOST_POOL) as i64;
    let sizes = Totals::of(
        sizes.0.iter().map(|(size, chance)| ((*size).min(bound("max", MOST_POOL)).max(bound("min", 1.0)), *chance)),
    );
    let (mut pool, mut outcomes) = (Totals::certain(0), Vec::new());
    for size in 0..=*sizes.0.keys().last()? {
        let share = sizes.0.get(&size).unwrap_or(&0.0);
        outcomes.extend(pool.0.iter().map(|(total, chance)| ((*total).max(0), chance * share)));
        pool = pool.combined(&die, i64::saturating_add)?;
    }
    Some(Totals::of(outcomes.into_iter()))
}
