//! Many attacks against many targets: every weapon against every creature, or every creature against the character.

use rustc_hash::FxHashMap;

use super::{
    Arena, AttackId, Foe, FoeId, NoOdds, action,
    amount::Amount,
    exact::AttackOdds,
    fighter::Fighter,
    forecast,
    matchup::{Matchup, Pairing, Part, Roll, Saves},
    profile::Attack,
    report::distinct,
    rules::{FightDice, FightRules},
    turns::TurnCounter,
};
use crate::{
    document::Address,
    odds::{Dice, Distribution},
    ruleset::model::{Item, ItemData},
};

/// A table ends after about so many multiplications, which take a few seconds.
const MOST_WORK: u64 = 3_000_000_000;
/// What the steps that are not counted one by one are reckoned at.
const WORK_OF_A_CELL: u64 = 2_000;
const WORK_OF_A_SHEET_VALUE: u64 = 3_000;

#[derive(Clone, Debug, Default)]
pub struct Balance {
    pub lines: Vec<Line>,
    pub targets: Vec<Target>,
    pub has_damage: bool,
    /// Of every figure.
    pub left_out: Vec<String>,
    /// What has no figures, by name, and why.
    pub passed_over: Vec<(String, NoOdds)>,
    /// Whether there was too much to work out, so that the last lines are missing.
    pub is_cut_short: bool,
}

/// One attack against each target.
#[derive(Clone, Debug)]
pub struct Line {
    pub id: AttackId,
    /// Of the weapon or the creature.
    pub label: String,
    /// The way in which the weapon is used, or the creature's action. It may be empty.
    pub manner: String,
    /// A creature's threat tier.
    pub tier: String,
    pub address: Address,
    pub cost: Option<Cost>,
    pub is_fake: bool,
    pub spends_charges: bool,
    pub left_out: Vec<String>,
    pub figures: Vec<Figures>,
}

#[derive(Clone, Debug)]
pub struct Cost {
    pub family: usize,
    /// In the family's smallest coin.
    pub worth: u128,
    pub words: String,
}

#[derive(Clone, Debug)]
pub struct Target {
    /// `None` for the character.
    pub id: Option<FoeId>,
    pub label: String,
    pub tier: String,
    pub address: Option<Address>,
    pub left_out: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figures {
    pub hit: f64,
    /// Of a hit that is not critical.
    pub damage_per_hit: f64,
    pub damage_per_turn: f64,
    /// Infinite when the attack can deal nothing, and `None` for a target without health.
    pub turns: Option<f64>,
    /// The Engine's average for a hit, where that is far from the truth.
    pub misleading_forecast: Option<f64>,
    pub is_damage_exact: bool,
    pub are_turns_exact: bool,
}

/// Words that the names of weapons and of creatures must hold.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Narrowing {
    pub weapons: String,
    pub creatures: String,
}

impl Narrowing {
    pub fn keeps_weapon(&self, label: &str) -> bool {
        holds_words(label, &self.weapons)
    }

    pub fn keeps_creature(&self, label: &str, tier: &str) -> bool {
        holds_words(&format!("{label} {tier}"), &self.creatures)
    }
}

fn holds_words(name: &str, search: &str) -> bool {
    let name = name.to_lowercase();
    search.to_lowercase().split_whitespace().all(|word| name.contains(word))
}

impl Balance {
    fn empty(rules: &FightRules) -> Self {
        Self { has_damage: rules.has_damage, left_out: rules.left_out.clone(), ..Self::default() }
    }

    /// Each way of using each weapon, in the character's hands, against each foe.
    pub fn of_weapons(arena: &Arena<'_, '_>, narrowing: &Narrowing) -> Self {
        Self::of_weapons_within(arena, narrowing, MOST_WORK)
    }

    pub(super) fn of_weapons_within(arena: &Arena<'_, '_>, narrowing: &Narrowing, mut work_left: u64) -> Self {
        let (rules, mut balance) = (&arena.rules, Self::empty(&arena.rules));
        let mut targets = Vec::new();
        for (foe, fighter) in balance.fighters(arena, narrowing) {
            balance.targets.push(Target {
                address: foe.address(),
                tier: foe.tier.to_owned(),
                id: Some(foe.id),
                ..Target::of(&fighter)
            });
            targets.push(fighter);
        }
        let work_of_a_sheet = WORK_OF_A_SHEET_VALUE * (arena.world.ruleset.derived().len() as u64 + 10);
        for item in arena.weapons().filter(|item| narrowing.keeps_weapon(item.label())) {
            let wielded = arena.wield(item);
            work_left = work_left.saturating_sub(work_of_a_sheet);
            for way in wielded.ways() {
                let attack = match wielded.attack(rules, way) {
                    Ok(attack) => attack,
                    Err(why) => {
                        balance.passed_over.push((item.label().to_owned(), why));
                        continue;
                    }
                };
                let Some(figures) = figures(rules, &wielded.wielder, &attack, &targets, &mut work_left) else {
                    return Self { is_cut_short: true, ..balance };
                };
                balance.lines.push(Line {
                    id: AttackId::Weapon(item.reference().to_string(), way),
                    label: item.label().to_owned(),
                    manner: wielded.way_label(way),
                    tier: String::new(),
                    address: item.entry.address(),
                    cost: cost(arena, item),
                    is_fake: item.is_fake(),
                    spends_charges: wielded.spends_charges(way),
                    left_out: distinct(&[&attack.left_out, &wielded.wielder.effects.left_out_attacking]),
                    figures,
                });
            }
        }
        balance
    }

    /// Each damaging action of each creature, against the character as they are equipped.
    pub fn of_creatures(arena: &Arena<'_, '_>, narrowing: &Narrowing) -> Self {
        let (rules, tester, mut work_left) = (&arena.rules, [arena.tester()], MOST_WORK);
        let mut balance = Self { targets: vec![Target::of(&tester[0])], ..Self::empty(rules) };
        for (foe, fighter) in balance.fighters(arena, narrowing) {
            let Some(entry) = foe.entry else { continue };
            let (creature, lines_before) = (entry.get("creature"), balance.lines.len());
            for (index, written) in creature.get("actions").items().enumerate() {
                let Some(attack) = action::read(arena.world.ruleset, creature, written) else { continue };
                let Some(figures) = figures(rules, &fighter, &attack, &tester, &mut work_left) else {
                    return Self { is_cut_short: true, ..balance };
                };
                balance.lines.push(Line {
                    id: AttackId::Action(foe.id.clone(), index),
                    label: foe.label.clone(),
                    manner: action::name(written).to_owned(),
                    tier: foe.tier.to_owned(),
                    address: entry.address(),
                    cost: None,
                    is_fake: false,
                    spends_charges: false,
                    left_out: distinct(&[&attack.left_out, &fighter.effects.left_out_attacking]),
                    figures,
                });
            }
            if balance.lines.len() == lines_before {
                balance.passed_over.push((foe.label, NoOdds::NoDamagingAction));
            }
        }
        balance
    }

    fn fighters<'a>(&mut self, arena: &Arena<'_, 'a>, narrowing: &Narrowing) -> Vec<(Foe<'a>, Fighter)> {
        let mut fighters = Vec::new();
        for foe in arena.foes().into_iter().filter(|foe| narrowing.keeps_creature(&foe.label, foe.tier)) {
            match arena.fighter(&foe) {
                Ok(fighter) => fighters.push((foe, fighter)),
                Err(why) => self.passed_over.push((foe.label, why)),
            }
        }
        fighters
    }

    /// Whether practice targets stand in for creatures.
    pub fn is_practice(&self) -> bool {
        matches!(self.targets.first(), Some(Target { id: Some(FoeId::Practice(_)), .. }))
    }
}

impl Target {
    fn of(fighter: &Fighter) -> Self {
        let left_out = distinct(&[&fighter.effects.left_out_defending]);
        Self { id: None, label: fighter.name.clone(), tier: String::new(), address: None, left_out }
    }
}

fn cost<'a>(arena: &Arena<'_, 'a>, item: Item<'a>) -> Option<Cost> {
    let cost = arena.world.shown_cost(item)?;
    Some(Cost { family: cost.coin.family, worth: cost.worth(), words: cost.brief() })
}

/// What targets that an attack cannot tell apart share. Only their health differs.
struct Shared {
    figures: Figures,
    counter: TurnCounter,
}

impl Shared {
    fn new(pairing: Pairing<'_>, matchup: &Matchup<'_>) -> Self {
        let odds = AttackOdds::of(pairing.rules, matchup);
        let (average, damage_per_hit) = (forecast::average(pairing, matchup), odds.mean_ordinary);
        let misleads = pairing.rules.has_damage && odds.hit > 0.0 && forecast::misleads(average, damage_per_hit);
        let figures = Figures {
            hit: odds.hit,
            damage_per_hit,
            damage_per_turn: odds.mean() * pairing.attack.pace.attacks_per_turn(),
            turns: None,
            misleading_forecast: misleads.then_some(average),
            is_damage_exact: odds.damage.is_exact(),
            are_turns_exact: true,
        };
        let mut counter = TurnCounter::new(&odds.damage, &pairing.attack.pace, pairing.target);
        counter.work += work_of(pairing.rules, matchup);
        Self { figures, counter }
    }
}

/// A rough and generous guess at what the odds of a matchup take.
fn work_of(rules: &FightRules, matchup: &Matchup<'_>) -> u64 {
    let of_amount =
        |amount: Amount| WORK_OF_A_CELL + Dice::new(amount.count, amount.sides, 0).map_or(0, Distribution::work_of);
    // Dice that are rerolled are added up by doubling, which takes several sums.
    let of_part =
        |part: &Part<'_>| of_amount(part.amount) * if part.own.is_some_and(|own| own.reroll_up_to > 0) { 8 } else { 1 };
    let parts = matchup.ordinary.iter().chain(&matchup.critical);
    let rolled = if let Roll::Summed(roll) = &matchup.roll { &roll.bonuses[..] } else { &[] };
    let bonuses = parts.clone().flat_map(|part| &part.bonuses).chain(rolled).map(|bonus| of_amount(bonus.dice));
    let own: u64 = match &rules.dice {
        FightDice::Summed(rules) => of_amount(rules.dice) + parts.map(of_part).sum::<u64>(),
        FightDice::Pool(rules) => 400 * u64::from(rules.most_dice).pow(2) * (parts.count() as u64 + 1),
    };
    own + bonuses.sum::<u64>()
}

/// `None` once the work allowed is spent.
fn figures(
    rules: &FightRules,
    attacker: &Fighter,
    attack: &Attack,
    targets: &[Fighter],
    work_left: &mut u64,
) -> Option<Vec<Figures>> {
    let mut known = FxHashMap::default();
    let against = |target| {
        let pairing = Pairing { rules, attacker, attack, target };
        let entry = known.entry((pairing.matchup(Saves::Failed), pairing.target.counts_blows));
        let Shared { figures, counter } = entry.or_insert_with_key(|(matchup, _)| Shared::new(pairing, matchup));
        let turns = pairing.target.health.as_ref().map(|health| counter.turns(health));
        *work_left = work_left.checked_sub(WORK_OF_A_CELL + std::mem::take(&mut counter.work))?;
        let are_turns_exact = turns.is_none_or(|turns| turns.is_exact);
        Some(Figures { turns: turns.map(|turns| turns.mean), are_turns_exact, ..*figures })
    };
    targets.iter().map(against).collect()
}
