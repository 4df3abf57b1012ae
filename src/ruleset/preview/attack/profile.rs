//! An attack as its maker has it, before there is a target: a weapon in hand, or a creature's action.

use super::{amount::Amount, effects::Lean, folded, pace::Pace, target_test::TargetTest};
use crate::{document::Node, ruleset::model::Ruleset};

/// The Engine throws no more dice than this for one amount, however many are written.
const MOST_DICE_THROWN: u16 = 100;

#[derive(Clone, Debug, Default)]
pub struct Attack {
    /// A bonus, or in a pool a number of dice. `None` for an attack that always lands.
    pub to_hit: Option<i64>,
    /// In a pool, the face that succeeds, when it is not the usual one.
    pub target_face: Option<i64>,
    pub ability: Option<String>,
    pub against: Vec<Versus>,
    pub blow: Blow,
    /// Otherwise it counts as a spell.
    pub is_weapon: bool,
    /// In a pool, a number of dice and of automatic successes.
    pub damage: Amount,
    pub damage_type: String,
    pub reroll_up_to: u32,
    pub floor: i64,
    pub fewest_damage_dice: Option<i64>,
    pub clauses: Vec<Clause>,
    /// The item tags that it carries past a resistance.
    pub qualities: Vec<String>,
    pub ignores_resistance: bool,
    /// Set when the target saves against the whole attack.
    pub on_save: Option<OnSave>,
    pub pace: Pace,
    pub left_out: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Blow {
    #[default]
    Melee,
    Ranged,
}

/// What a target that saves takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnSave {
    All,
    Half,
    Nothing,
}

/// More damage on the same blow.
#[derive(Clone, Debug)]
pub struct Clause {
    pub amount: Amount,
    /// The attack's own when it names none.
    pub damage_type: Option<String>,
    pub only_critical: bool,
    pub on_save: Option<OnSave>,
    pub target_is: Option<TargetTest>,
    pub target_is_not: Option<TargetTest>,
}

/// A better or worse roll against some targets.
#[derive(Clone, Debug)]
pub struct Versus {
    pub target_is: TargetTest,
    pub to_hit: i64,
    pub lean: Option<Lean>,
}

impl Blow {
    pub fn read(word: Node<'_>) -> Option<Self> {
        match word.str()? {
            "melee" => Some(Self::Melee),
            "ranged" => Some(Self::Ranged),
            _ => None,
        }
    }
}

impl Attack {
    /// Adds those of a list of clauses that the attack carries as it is made. Call it once `blow` is set.
    pub fn add_clauses(&mut self, ruleset: Ruleset<'_>, clauses: Node<'_>, is_switched_on: bool) {
        for clause in clauses.items() {
            let when = clause.get("when").str();
            let is_other_blow = Blow::read(clause.get("blow")).is_some_and(|blow| blow != self.blow);
            if is_other_blow || (when == Some("toggled") && !is_switched_on) {
                continue;
            }
            let target_is = TargetTest::read(ruleset, clause.get("targetIs"));
            if clause.has("marked") || target_is.as_ref().is_some_and(TargetTest::is_passing) {
                self.left_out.push("extra damage to a target that is marked or has a condition".to_owned());
            }
            if clause.has("marked") {
                continue;
            }
            let halves = |save: Node<'_>| save.get("onSuccess").str() == Some("half");
            self.clauses.push(Clause {
                amount: Amount::read(clause),
                damage_type: clause.get("type").str().map(folded),
                only_critical: when == Some("critical"),
                on_save: clause
                    .get("save")
                    .present()
                    .map(|save| if halves(save) { OnSave::Half } else { OnSave::Nothing }),
                target_is,
                target_is_not: TargetTest::read(ruleset, clause.get("not")),
            });
        }
    }

    /// Names the Engine's limit on dice when summed damage goes past it.
    pub fn note_dice_limit(&mut self) {
        let mut amounts = self.clauses.iter().map(|clause| clause.amount).chain([self.damage]);
        if amounts.any(|amount| amount.count > MOST_DICE_THROWN) {
            self.left_out.push(format!("that the Engine throws only the first {MOST_DICE_THROWN} dice of an amount"));
        }
    }
}
