//! The chance of each outcome of a matchup.

use super::{
    effects::Lean,
    matchup::{Criticals, Matchup, Part, PoolRoll, Roll, SummedRoll},
    rules::{FightDice, FightRules, PoolRules, SoakRule, SummedRules},
};
use crate::odds::{Distribution, PoolDie};

/// Past so many halvings of a blow, each part is rounded on its own.
const MOST_HALVINGS: u32 = 3;
const MOST_DOUBLINGS: u32 = 16;

#[derive(Clone, Debug)]
pub struct AttackOdds {
    /// Criticals included.
    pub hit: f64,
    pub critical: f64,
    /// Of one attack, in which a miss deals 0.
    pub damage: Distribution,
    /// The mean damage of a hit that is not critical, and of one that is.
    pub mean_ordinary: f64,
    pub mean_critical: f64,
}

impl AttackOdds {
    pub fn of(rules: &FightRules, matchup: &Matchup<'_>) -> Self {
        match (&rules.dice, &matchup.roll) {
            (FightDice::Summed(rules), Roll::Summed(roll)) => summed(summed_chances(rules, roll), matchup),
            (FightDice::Summed(_), _) => {
                summed(Chances { ordinary: 1.0, is_exact: true, ..Chances::default() }, matchup)
            }
            (FightDice::Pool(rules), Roll::Pool(roll)) => pooled(rules, &margins(rules, *roll), matchup),
            (FightDice::Pool(rules), _) => pooled(rules, &Distribution::certain(0), matchup),
        }
    }

    pub fn mean(&self) -> f64 {
        self.damage.mean()
    }

    /// Criticals included. 0 for an attack that cannot hit.
    pub fn mean_on_hit(&self) -> f64 {
        if self.hit > 0.0 { self.mean() / self.hit } else { 0.0 }
    }
}

/// How a summed roll ends. Each is added up on its own, so that what cannot happen is exactly 0.
#[derive(Default)]
struct Chances {
    miss: f64,
    ordinary: f64,
    critical: f64,
    is_exact: bool,
}

pub fn leaning(once: Distribution, lean: Option<Lean>) -> Distribution {
    match lean {
        None => once,
        Some(Lean::Advantage) => once.better_of_two(),
        Some(Lean::Disadvantage) => once.worse_of_two(),
    }
}

fn summed_chances(rules: &SummedRules, roll: &SummedRoll) -> Chances {
    let kept = leaning(rules.dice.totals(), roll.lean);
    let is_high = |face| roll.hits_from.is_some_and(|from| face >= from);
    let is_fumble = |face| rules.one_misses && face == 1;
    let others = kept.filter_map(|face| (!is_high(face) && !is_fumble(face)).then_some(face + roll.to_hit));
    let totals = roll.bonuses.iter().fold(others, |totals, bonus| totals.plus(&bonus.totals()));
    let (high, reached) = (kept.chance(is_high), totals.chance(|total| total >= roll.defense));
    let (ordinary, critical) = match roll.criticals {
        Criticals::Never => (high + reached, 0.0),
        Criticals::HighFaces => (reached, high),
        Criticals::EveryHit => (0.0, high + reached),
    };
    let miss = kept.chance(is_fumble) + totals.chance(|total| total < roll.defense);
    Chances { miss, ordinary, critical, is_exact: totals.is_exact() }
}

fn summed(chances: Chances, matchup: &Matchup<'_>) -> AttackOdds {
    let thrown = |part: &Part<'_>| part.amount.totals_rerolling(part.own.map_or(0, |own| own.reroll_up_to));
    let ordinary = blow(&matchup.ordinary, matchup.doublings, thrown);
    let critical = (chances.critical > 0.0).then(|| blow(&matchup.critical, matchup.doublings, thrown));
    let critical = critical.as_ref().unwrap_or(&ordinary);
    let nothing = Distribution::certain(0);
    let damage =
        Distribution::mixed([(&nothing, chances.miss), (&ordinary, chances.ordinary), (critical, chances.critical)]);
    AttackOdds {
        hit: if chances.miss > 0.0 { (chances.ordinary + chances.critical).min(1.0) } else { 1.0 },
        critical: chances.critical.min(1.0),
        damage: if chances.is_exact { damage } else { damage.approximate() },
        mean_ordinary: ordinary.mean(),
        mean_critical: critical.mean(),
    }
}

/// By how many successes a pool passes those needed. A miss is negative.
fn margins(rules: &PoolRules, roll: PoolRoll) -> Distribution {
    let worth = PoolDie { target: roll.target_face, ..rules.die }.pool(roll.dice, rules.most_dice);
    leaning(worth, roll.lean).map(|successes| successes - roll.needed)
}

fn pooled(rules: &PoolRules, margins: &Distribution, matchup: &Matchup<'_>) -> AttackOdds {
    let (hit, miss) = (margins.chance(|margin| margin >= 0), margins.chance(|margin| margin < 0));
    let on_hit = margins.outcomes().filter(|(margin, _)| *margin >= 0).map(|(margin, chance)| (margin, chance / hit));
    let (extra_dice, nothing) = (Distribution::listed(on_hit), Distribution::certain(0));
    let thrown = |part: &Part<'_>| pool_part(rules, part, if part.own.is_some() { &extra_dice } else { &nothing });
    let ordinary = blow(&matchup.ordinary, matchup.doublings, thrown);
    AttackOdds {
        hit: if miss > 0.0 { hit } else { 1.0 },
        critical: 0.0,
        damage: Distribution::mixed([(&nothing, miss), (&ordinary, hit)]),
        mean_ordinary: ordinary.mean(),
        mean_critical: ordinary.mean(),
    }
}

/// How many damage dice a part throws in a pool fight.
pub fn damage_dice(rules: &PoolRules, part: &Part<'_>, extra_dice: i64) -> u32 {
    let soaked = if rules.soak == SoakRule::TakenOffDice { part.soak } else { 0 };
    let dice = i64::from(part.amount.count) + extra_dice - soaked;
    rules.thrown(dice.max(part.own.map_or(0, |own| own.fewest_dice)))
}

/// How many soak dice are thrown against a part.
pub fn soak_dice(rules: &PoolRules, part: &Part<'_>) -> u32 {
    if rules.soak == SoakRule::Rolled { rules.thrown(part.soak) } else { 0 }
}

fn pool_part(rules: &PoolRules, part: &Part<'_>, extra_dice: &Distribution) -> Distribution {
    let die = rules.damage_die.worth();
    let successes = die.repeated_by(&extra_dice.map(|extra| damage_dice(rules, part, extra).into()));
    let soaked = die.repeated(soak_dice(rules, part)).map(|soaked| -soaked);
    successes.plus(&soaked).map(|left| (left + part.amount.flat).max(0))
}

/// The damage of a hit, from what each part throws.
///
/// A halved blow is rounded down once, so the fraction that one part leaves is carried to the next.
fn blow(parts: &[Part<'_>], doublings: i32, thrown: impl Fn(&Part<'_>) -> Distribution) -> Distribution {
    let (halvings, doublings) = (doublings.min(0).unsigned_abs(), doublings.max(0).unsigned_abs());
    let times = 1i64 << doublings.min(MOST_DOUBLINGS);
    let (divisor, uncarried) = (1i64 << halvings.min(MOST_HALVINGS), halvings.saturating_sub(MOST_HALVINGS).min(62));
    // The damage so far, by the fraction that is carried.
    let mut so_far = vec![(0, Distribution::certain(0))];
    for part in parts {
        let amounts = modified(part, &thrown(part)).map(|amount| amount.saturating_mul(times) >> uncarried);
        let leaving = |fraction: i64| {
            let sums = so_far.iter().map(|(carried, before)| {
                let scaled = amounts.map(|amount| amount.saturating_add(*carried));
                let landed = |scaled: i64| part.resistance.applied_to(scaled / divisor);
                before.plus(&scaled.filter_map(|scaled| (scaled % divisor == fraction).then(|| landed(scaled))))
            });
            (fraction, joined(&sums.collect::<Vec<_>>()))
        };
        so_far = (0..divisor).map(leaving).collect();
    }
    let damage = joined(so_far.iter().map(|(_, part)| part));
    if uncarried > 0 || doublings > MOST_DOUBLINGS { damage.approximate() } else { damage }
}

/// The whole of which these are the parts.
fn joined<'d>(parts: impl IntoIterator<Item = &'d Distribution>) -> Distribution {
    Distribution::mixed(parts.into_iter().map(|part| (part, 1.0)))
}

/// What a part throws after its floor, its save and its modifiers. Never below 0.
fn modified(part: &Part<'_>, thrown: &Distribution) -> Distribution {
    let own = thrown.map(|total| {
        let total = part.own.map_or(total, |own| total.max(own.floor));
        if part.is_halved { total.div_euclid(2) } else { total }
    });
    part.bonuses.iter().fold(own, |totals, bonus| totals.plus(&bonus.totals())).map(|total| total.max(0))
}
