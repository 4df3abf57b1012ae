//! How a ruleset's fights are rolled.

use super::{amount::Amount, folded, phrases_for, whole_at};
use crate::{
    document::Node,
    odds::PoolDie,
    ruleset::model::{Ruleset, pool_sides},
};

/// Why there are no odds to give.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoOdds {
    #[error("this ruleset has no fight rules, so the Engine never reads an attack")]
    NoFights,
    #[error(
        "odds are worked out only for dice that are added up against a defense, and for pools that count successes"
    )]
    OtherFight,
    #[error("the fight rules have no valid dice for an attack")]
    NoDice,
    #[error("it has no attack")]
    NoAttack,
    #[error("it has no action that deals damage")]
    NoDamagingAction,
    #[error("it can never fire, since its clip holds less than one attack shoots")]
    EmptyClip,
    #[error("the creature has no defense")]
    NoDefense,
}

#[derive(Clone, Debug)]
pub struct FightRules {
    pub dice: FightDice,
    pub allows_advantage: bool,
    /// False where initiative is a resource, since damage then means something else.
    pub has_damage: bool,
    /// Of every attack.
    pub left_out: Vec<String>,
}

#[derive(Clone, Debug)]
pub enum FightDice {
    Summed(SummedRules),
    Pool(PoolRules),
}

#[derive(Clone, Copy, Debug)]
pub struct SummedRules {
    pub dice: Amount,
    pub highest_face: HighestFace,
    pub one_misses: bool,
    pub critical: CriticalDamage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HighestFace {
    Ordinary,
    Hits,
    Critical,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CriticalDamage {
    Unchanged,
    DoubleDice,
    MaxDice,
}

#[derive(Clone, Debug)]
pub struct PoolRules {
    /// With the usual target.
    pub die: PoolDie,
    pub damage_die: PoolDie,
    pub fewest_dice: u32,
    pub most_dice: u32,
    pub easiest_target: u32,
    pub hardest_target: u32,
    pub soak: SoakRule,
    usual_harm: String,
    harm_by_type: Vec<(String, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SoakRule {
    Nobody,
    Rolled,
    TakenOffDice,
}

const POOL_LEFT_OUT: &[(&str, &str)] = &[
    ("resolution/pairs", "pairs of high dice"),
    ("resolution/stances", "stances"),
    ("resolution/exact", "exact hits"),
    ("resolution/target/from", "a character's own target number"),
    ("combat/damageKinds/remap", "rules that turn one kind of wound into another"),
];

impl FightRules {
    pub fn read(ruleset: Ruleset<'_>) -> Result<Self, NoOdds> {
        let combat = ruleset.at("combat").present().ok_or(NoOdds::NoFights)?;
        let (dice, block, mut left_out) = match (combat.get("kind").str(), ruleset.resolution().get("kind").str()) {
            (Some("attack-vs-defense"), Some("dice-sum")) => {
                let roll = combat.get("attackRoll");
                (SummedRules::read(roll).map(FightDice::Summed), roll, Vec::new())
            }
            (Some("dice-pool"), Some("dice-pool")) => {
                let rules = PoolRules::read(ruleset.resolution(), combat);
                (rules.map(FightDice::Pool), combat.get("pool"), phrases_for(ruleset.root, POOL_LEFT_OUT))
            }
            _ => return Err(NoOdds::OtherFight),
        };
        let has_damage = !combat.at("initiative/resource").exists();
        if !has_damage {
            left_out.push("damage, since attacks in this ruleset take and spend initiative".to_owned());
        }
        let allows_advantage = block.get("advantage").is_true();
        Ok(Self { dice: dice.ok_or(NoOdds::NoDice)?, allows_advantage, has_damage, left_out })
    }

    pub fn pool(&self) -> Option<&PoolRules> {
        if let FightDice::Pool(pool) = &self.dice { Some(pool) } else { None }
    }
}

/// A whole number within the limits that the Engine's import sets.
fn within(node: Node<'_>, least: u32, most: u32) -> Option<u32> {
    u32::try_from(whole_at(node)?).ok().filter(|number| (least..=most).contains(number))
}

impl SummedRules {
    fn read(roll: Node<'_>) -> Option<Self> {
        let (count, sides) = (within(roll.at("dice/count"), 1, 10)?, within(roll.at("dice/sides"), 2, 1000)?);
        let natural = |key| roll.get("naturals").get(key).str().filter(|_| count == 1);
        Some(Self {
            dice: Amount { count: count as u16, sides, flat: 0 },
            highest_face: match natural("max") {
                Some("critical") => HighestFace::Critical,
                Some("hit") => HighestFace::Hits,
                _ => HighestFace::Ordinary,
            },
            one_misses: natural("min") == Some("miss"),
            critical: match roll.get("critical").str() {
                Some("double-dice") => CriticalDamage::DoubleDice,
                Some("max-dice") => CriticalDamage::MaxDice,
                _ => CriticalDamage::Unchanged,
            },
        })
    }
}

impl CriticalDamage {
    /// What is thrown in place of an amount on a critical hit.
    pub fn applied_to(self, amount: Amount) -> Amount {
        match self {
            Self::Unchanged => amount,
            Self::DoubleDice => Amount { count: amount.count * 2, ..amount },
            Self::MaxDice => amount.plus(i64::from(amount.count) * i64::from(amount.sides)),
        }
    }
}

impl PoolRules {
    fn read(resolution: Node<'_>, combat: Node<'_>) -> Option<Self> {
        let number = |path| within(resolution.at(path), 0, 100);
        let or_default = |path, default| if resolution.at(path).exists() { number(path) } else { Some(default) };
        let (sides, target) = (
            u32::try_from(pool_sides(resolution)).ok().filter(|sides| (2..=100).contains(sides))?,
            number("target/default")?,
        );
        let kinds = combat.get("damageKinds");
        let by_type = kinds.get("byType").members().filter_map(|(of, kind)| Some((folded(of), kind.str()?.to_owned())));
        Some(Self {
            die: PoolDie {
                double_from: number("double/from"),
                explode_from: number("explode/from"),
                cancel_up_to: number("cancel/upTo").unwrap_or(0),
                ..PoolDie::plain(sides, target)
            },
            damage_die: PoolDie::plain(sides, within(combat.at("pool/damageTarget"), 0, 100).unwrap_or(target)),
            fewest_dice: or_default("pool/min", 1)?,
            most_dice: or_default("pool/max", 40)?,
            easiest_target: number("target/min").unwrap_or(target),
            hardest_target: number("target/max").unwrap_or(target),
            soak: match combat.at("pool/soak").present() {
                None => SoakRule::Nobody,
                Some(soak) if soak.get("roll").is_true() => SoakRule::Rolled,
                Some(_) => SoakRule::TakenOffDice,
            },
            usual_harm: kinds.get("default").str().unwrap_or_default().to_owned(),
            harm_by_type: by_type.collect(),
        })
    }

    /// The kind of wound that a damage type causes, which decides the soak.
    pub fn harm_of(&self, damage_type: &str) -> &str {
        self.harm_by_type.iter().find(|(of, _)| of == damage_type).map_or(&self.usual_harm, |(_, kind)| kind)
    }

    /// How many of so many damage or soak dice are thrown.
    pub fn thrown(&self, dice: i64) -> u32 {
        dice.clamp(0, self.most_dice.into()) as u32
    }
}
