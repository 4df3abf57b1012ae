//! All that is known of one attack at one target, and the words for it.

use super::{
    effects::{Lean, Resistance},
    exact::AttackOdds,
    forecast::{self, Forecast},
    matchup::{Matchup, Pairing, Part, Roll, Saves},
    rules::{FightDice, FightRules},
    turns::{TurnCounter, Turns},
};
use crate::{
    odds::{percent, rounded},
    ruleset::preview::item_text::aside,
    text::words::{counted, joined, listed},
};

/// A chart leaves off the highest amounts, which together are less likely than this.
const UNCHARTED_TAIL: f64 = 0.0005;

#[derive(Clone, Debug)]
pub struct Report {
    /// The weapon or the creature.
    pub attacker: String,
    /// The way in which the weapon is used, or the creature's action. It may be empty.
    pub manner: String,
    pub target: String,
    /// With the target's saves failed.
    pub odds: AttackOdds,
    /// False in a ruleset where only the chance to hit means anything.
    pub has_damage: bool,
    pub attacks_per_turn: f64,
    /// `None` for a target without health.
    pub turns: Option<Turns>,
    pub forecast: Forecast,
    /// The mean of an attack when the target makes its saves, if it has any.
    pub mean_if_saved: Option<f64>,
    pub off_hand_mean: Option<f64>,
    pub left_out: Vec<String>,
    roll_words: String,
    damage_words: String,
}

/// Amounts of damage that a chart draws as one bar.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bar {
    pub from: i64,
    pub to: i64,
    pub chance: f64,
}

impl Report {
    pub(super) fn new(attacker: &str, manner: String, pairing: Pairing<'_>) -> Self {
        let Pairing { rules, attack, target, .. } = pairing;
        let (matchup, saved) = (pairing.matchup(Saves::Failed), pairing.matchup(Saves::Made));
        let odds = AttackOdds::of(rules, &matchup);
        let turns = |health| TurnCounter::new(&odds.damage, &attack.pace, target).turns(health);
        let effects = [&pairing.attacker.effects.left_out_attacking, &target.effects.left_out_defending];
        Self {
            attacker: attacker.to_owned(),
            manner,
            target: target.name.clone(),
            has_damage: rules.has_damage,
            attacks_per_turn: attack.pace.attacks_per_turn(),
            turns: target.health.as_ref().map(turns),
            forecast: Forecast::of(pairing, &matchup, &odds),
            mean_if_saved: (saved != matchup).then(|| AttackOdds::of(rules, &saved).mean()),
            off_hand_mean: None,
            left_out: distinct(&[&attack.left_out, effects[0], effects[1], &rules.left_out]),
            roll_words: roll_words(rules, &matchup),
            damage_words: joined(matchup.ordinary.iter().map(|part| part_words(rules, part)), ", plus "),
            odds,
        }
    }

    /// `Flame tongue (Flames on) against Wight`.
    pub fn title(&self) -> String {
        format!("{}{} against {}", self.attacker, aside(&self.manner), self.target)
    }

    pub fn is_exact(&self) -> bool {
        self.odds.damage.is_exact()
    }

    pub fn damage_per_turn(&self) -> f64 {
        self.odds.mean() * self.attacks_per_turn
    }

    /// `55% to hit, 8.1 a turn`.
    pub fn summary(&self) -> String {
        let damage = self.has_damage.then(|| format!(", {} a turn", figure(self.damage_per_turn(), self.is_exact())));
        format!("{} to hit{}", percent(self.odds.hit), damage.unwrap_or_default())
    }

    /// Each figure with its name.
    pub fn facts(&self) -> Vec<(&'static str, String)> {
        let (odds, amount) = (&self.odds, |mean| figure(mean, self.is_exact()));
        let mut facts = vec![("Rolls", self.roll_words.clone())];
        if self.has_damage {
            facts.push(("Deals", self.damage_words.clone()));
        }
        let critical = if odds.critical > 0.0 { format!("{} critical", percent(odds.critical)) } else { String::new() };
        facts.push(("To hit", percent(odds.hit) + &aside(&critical)));
        if !self.has_damage {
            return facts;
        }
        let by_sort = match odds.mean_critical > odds.mean_ordinary {
            true => format!("{} ordinary, {} critical", amount(odds.mean_ordinary), amount(odds.mean_critical)),
            false => String::new(),
        };
        facts.push(("Damage a hit", amount(odds.mean_on_hit()) + &aside(&by_sort)));
        facts.push(("Damage an attack", amount(odds.mean())));
        facts.extend(self.mean_if_saved.map(|mean| ("If the target saves", amount(mean))));
        facts.extend(self.off_hand_mean.map(|mean| ("In the off hand", amount(mean))));
        let is_single = (self.attacks_per_turn - 1.0).abs() < 1e-9;
        let pace =
            if is_single { String::new() } else { format!("{} attacks a turn", rounded(self.attacks_per_turn, 3)) };
        facts.push(("Damage a turn", amount(self.damage_per_turn()) + &aside(&pace)));
        facts.extend(self.turns.map(|turns| ("Turns to win", turns_figure(turns.mean, turns.is_exact))));
        facts
    }

    pub fn forecast_misleads(&self) -> bool {
        self.has_damage && self.odds.hit > 0.0 && forecast::misleads(self.forecast.average, self.odds.mean_ordinary)
    }

    /// What the Engine's menu says, and the truth where that differs much. `None` where damage is not worked out.
    pub fn forecast_words(&self) -> Option<String> {
        let hit = if self.odds.critical > 0.0 { "An ordinary hit" } else { "A hit" };
        let truth = format!(" {hit} really deals {}.", figure(self.odds.mean_ordinary, self.is_exact()));
        let truth = if self.forecast_misleads() { truth.as_str() } else { "" };
        self.has_damage.then(|| format!("The Engine's menu says “{}”.{truth}", self.forecast))
    }

    /// Sentences on what the figures are not.
    pub fn caveats(&self) -> Vec<String> {
        let mut caveats = Vec::new();
        if !self.left_out.is_empty() {
            caveats.push(format!("The numbers leave out {}.", listed(&self.left_out, "and")));
        }
        if self.has_damage && self.mean_if_saved.is_some() {
            caveats.push("The target is taken to fail its save.".to_owned());
        }
        if !self.is_exact() {
            caveats.push("The numbers are approximate, since the dice are very large.".to_owned());
        } else if self.has_damage && self.turns.is_some_and(|turns| !turns.is_exact) {
            caveats.push("The turns to win are approximate, since the fight is very long.".to_owned());
        }
        caveats
    }

    /// The damage of one attack in about so many bars at most. Dealing nothing is a bar of its own.
    pub fn bars(&self, most: i64) -> Vec<Bar> {
        let (mut charted, mut tail): (Vec<_>, _) = (self.odds.damage.outcomes().collect(), 0.0);
        let allowed = UNCHARTED_TAIL * self.odds.damage.chance(|amount| amount > 0);
        while let Some((_, chance)) = charted.pop_if(|(_, chance)| tail + *chance < allowed) {
            tail += chance;
        }
        let highest = charted.last().map_or(0, |(amount, _)| *amount);
        // Doubled damage is always even, so bars of an odd width would rise and fall by turns.
        let width = if highest <= most { 1 } else { (highest / most / 2 + 1) * 2 };
        let first_of_bar = |amount: i64| if amount == 0 { 0 } else { (amount - 1) / width * width + 1 };
        let bars = charted.chunk_by(|a, b| first_of_bar(a.0) == first_of_bar(b.0)).map(|amounts| {
            let from = first_of_bar(amounts[0].0);
            let to = if from == 0 { 0 } else { from.saturating_add(width - 1) };
            Bar { from, to, chance: amounts.iter().map(|(_, chance)| chance).sum() }
        });
        bars.collect()
    }
}

/// A mean to three digits, marked when it is approximate: `8.12`, `≈4995000`.
pub fn figure(mean: f64, is_exact: bool) -> String {
    let mark = if is_exact { "" } else { "≈" };
    match mean {
        _ if mean <= 0.0 => format!("{mark}0"),
        _ if mean < 0.001 => "<0.001".to_owned(),
        _ if mean < 1.0 => format!("{mark}{}", rounded(mean, 2)),
        _ if mean < 1e9 => format!("{mark}{}", rounded(mean, 3)),
        _ => format!("{mark}{mean:.1e}"),
    }
}

pub fn turns_figure(turns: f64, is_exact: bool) -> String {
    if turns.is_finite() { figure(turns, is_exact) } else { "never".to_owned() }
}

/// The phrases of several lists, each once.
pub(super) fn distinct(lists: &[&Vec<String>]) -> Vec<String> {
    let mut phrases = Vec::new();
    for phrase in lists.iter().copied().flatten() {
        if !phrases.contains(phrase) {
            phrases.push(phrase.clone());
        }
    }
    phrases
}

fn roll_words(rules: &FightRules, matchup: &Matchup<'_>) -> String {
    let (words, lean) = match (&matchup.roll, &rules.dice) {
        (Roll::Summed(roll), FightDice::Summed(rules)) => {
            let bonuses: String = roll.bonuses.iter().map(ToString::to_string).collect();
            (format!("{}{bonuses} against {}", rules.dice.plus(roll.to_hit), roll.defense), roll.lean)
        }
        (Roll::Pool(roll), _) => {
            let dice = counted(roll.dice as usize, "die");
            (format!("{dice} at {}, needing {}", roll.target_face, roll.needed), roll.lean)
        }
        _ => ("Nothing: it always lands".to_owned(), None),
    };
    match lean {
        None => words,
        Some(Lean::Advantage) => words + ", with advantage",
        Some(Lean::Disadvantage) => words + ", with disadvantage",
    }
}

fn part_words(rules: &FightRules, part: &Part<'_>) -> String {
    let bonuses: String = part.bonuses.iter().map(ToString::to_string).collect();
    let amount = match (rules.pool(), part.amount.count, part.amount.flat) {
        (_, 0, 0) if !bonuses.is_empty() => String::new(),
        (None, ..) => part.amount.to_string(),
        (Some(_), count, 0) => counted(count.into(), "die"),
        (Some(_), count, flat) => format!("{} {flat:+}", counted(count.into(), "die")),
    };
    let floor = part.own.map(|own| own.floor).filter(|floor| *floor > 0).map(|floor| format!("at least {floor}"));
    let resistance = match part.resistance {
        Resistance::None => "",
        Resistance::Immune => "immune",
        Resistance::Resistant => "halved",
        Resistance::Vulnerable => "doubled",
    };
    let soak = (part.soak > 0).then(|| format!("soak {}", part.soak));
    let remarks = joined([soak.unwrap_or_default().as_str(), &floor.unwrap_or_default(), resistance], ", ");
    joined([(amount + &bonuses).trim_start_matches('+'), part.damage_type], " ") + &aside(&remarks)
}
