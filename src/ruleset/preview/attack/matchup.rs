//! One attack at one target, as plain numbers. Equal matchups have equal odds.

use super::{
    amount::{Amount, Bonus},
    effects::{Lean, Modified, Modifier, Resistance},
    fighter::Fighter,
    profile::{Attack, Blow, OnSave},
    rules::{FightDice, FightRules, HighestFace, PoolRules, SoakRule, SummedRules},
    target_test::allows,
};

/// An attack, who makes it and whom it is aimed at.
#[derive(Clone, Copy)]
pub struct Pairing<'p> {
    pub rules: &'p FightRules,
    pub attacker: &'p Fighter,
    pub attack: &'p Attack,
    pub target: &'p Fighter,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Matchup<'p> {
    pub roll: Roll,
    pub ordinary: Vec<Part<'p>>,
    /// The parts of a critical hit, with their extra dice. Empty in a pool fight.
    pub critical: Vec<Part<'p>>,
    /// How often the total is doubled before resistance. It is halved when this is negative.
    pub doublings: i32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Roll {
    Lands,
    Summed(SummedRoll),
    Pool(PoolRoll),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SummedRoll {
    pub to_hit: i64,
    /// Thrown once, even with advantage.
    pub bonuses: Vec<Bonus>,
    pub defense: i64,
    pub lean: Option<Lean>,
    /// From this face up it hits whatever the defense.
    pub hits_from: Option<i64>,
    pub criticals: Criticals,
}

/// Which hits are critical.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Criticals {
    Never,
    HighFaces,
    EveryHit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PoolRoll {
    pub dice: u32,
    pub target_face: u32,
    pub needed: i64,
    pub lean: Option<Lean>,
}

/// A part of a blow that is rolled and resisted on its own.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Part<'p> {
    pub amount: Amount,
    pub damage_type: &'p str,
    /// Set for the attack's own part, which is the first.
    pub own: Option<OwnPart>,
    pub soak: i64,
    /// By a save.
    pub is_halved: bool,
    /// What modifiers add, after all the above.
    pub bonuses: Vec<Bonus>,
    pub resistance: Resistance,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OwnPart {
    pub reroll_up_to: u32,
    pub floor: i64,
    pub fewest_dice: i64,
}

/// How the target's saves against the damage go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Saves {
    Failed,
    Made,
}

impl<'p> Pairing<'p> {
    pub fn matchup(self, saves: Saves) -> Matchup<'p> {
        let roll = match (self.attack.to_hit, &self.rules.dice) {
            (None, _) => Roll::Lands,
            (Some(to_hit), FightDice::Summed(rules)) => Roll::Summed(self.summed_roll(rules, to_hit)),
            (Some(to_hit), FightDice::Pool(rules)) => Roll::Pool(self.pool_roll(rules, to_hit)),
        };
        let mut critical = Vec::new();
        if let FightDice::Summed(rules) = &self.rules.dice {
            critical = self.parts(true, saves);
            for part in &mut critical {
                part.amount = rules.critical.applied_to(part.amount);
                for bonus in &mut part.bonuses {
                    bonus.dice = rules.critical.applied_to(bonus.dice);
                }
            }
        }
        let doublings = self.damage_modifiers().map(|modifier| modifier.doublings).sum();
        Matchup { roll, ordinary: self.parts(false, saves), critical, doublings }
    }

    fn attackers(self, to: Modified) -> impl Iterator<Item = &'p Modifier> + Clone {
        self.attacker.effects.modifiers(to).filter(move |own| own.reaches(self.attack, &self.target.nature))
    }

    fn targets(self, to: Modified) -> impl Iterator<Item = &'p Modifier> + Clone {
        self.target.effects.modifiers(to).filter(move |own| own.reaches(self.attack, &self.attacker.nature))
    }

    fn defense(self) -> i64 {
        let modifiers = self.targets(Modified::Defense);
        let modified = self.target.defense + modifiers.clone().map(|modifier| modifier.bonus.flat).sum::<i64>();
        modifiers.filter_map(|modifier| modifier.at_least).fold(modified, i64::max)
    }

    /// The flat numbers that the weapon and the attacker's modifiers add against this target.
    fn added_to_hit(self) -> i64 {
        let against = self.attack.against.iter().filter(|versus| versus.target_is.fits(&self.target.nature));
        let modifiers = self.attackers(Modified::Attacks).map(|modifier| modifier.bonus.flat);
        against.map(|versus| versus.to_hit).chain(modifiers).sum()
    }

    /// A melee blow is taken to come from the next cell, and a ranged one from further away.
    fn is_adjacent(self) -> bool {
        self.attack.blow == Blow::Melee
    }

    fn lean(self) -> Option<Lean> {
        let (own, theirs) = (&self.attacker.effects, &self.target.effects);
        let against = self.attack.against.iter().filter(|versus| versus.target_is.fits(&self.target.nature));
        let modifiers = self.attackers(Modified::Attacks).chain(self.targets(Modified::AttacksTaken));
        let leans = against.map(|versus| versus.lean).chain(modifiers.map(|modifier| modifier.lean)).flatten();
        let is_helped = leans.clone().any(|lean| lean == Lean::Advantage)
            || own.says("own-attacks-advantage")
            || theirs.says("attacks-against-advantage")
            || (self.is_adjacent() && theirs.says("attacks-against-adjacent-advantage"));
        let is_hindered = leans.clone().any(|lean| lean == Lean::Disadvantage)
            || own.says("own-attacks-disadvantage")
            || theirs.says("attacks-against-disadvantage")
            || (!self.is_adjacent() && theirs.says("attacks-against-far-disadvantage"));
        match (is_helped && !theirs.says("attacks-against-no-advantage"), is_hindered) {
            _ if !self.rules.allows_advantage => None,
            (true, false) => Some(Lean::Advantage),
            (false, true) => Some(Lean::Disadvantage),
            _ => None,
        }
    }

    fn summed_roll(self, rules: &SummedRules, to_hit: i64) -> SummedRoll {
        let (highest, theirs) = (i64::from(rules.dice.sides), &self.target.effects);
        let every_hit_is_critical = self.attackers(Modified::Attacks).any(|modifier| modifier.makes_critical)
            || (self.is_adjacent() && theirs.says("attacks-from-adjacent-critical"));
        let dice = self.attackers(Modified::Attacks).map(|modifier| Bonus { flat: 0, ..modifier.bonus });
        SummedRoll {
            to_hit: to_hit + self.added_to_hit(),
            bonuses: dice.filter(|bonus| !bonus.is_nothing()).collect(),
            defense: self.defense(),
            lean: self.lean(),
            hits_from: match rules.highest_face {
                HighestFace::Ordinary => None,
                HighestFace::Hits => Some(highest),
                HighestFace::Critical => Some(self.attacker.critical_from.map_or(highest, |face| face.min(highest))),
            },
            criticals: match rules.highest_face {
                _ if theirs.says("criticals-against-normal") => Criticals::Never,
                _ if every_hit_is_critical => Criticals::EveryHit,
                HighestFace::Critical => Criticals::HighFaces,
                HighestFace::Ordinary | HighestFace::Hits => Criticals::Never,
            },
        }
    }

    fn pool_roll(self, rules: &PoolRules, to_hit: i64) -> PoolRoll {
        let dice = to_hit + self.added_to_hit() + self.attacker.wound_penalty;
        let (easiest, hardest) = (rules.easiest_target.into(), rules.hardest_target.into());
        let own_target = self.attack.target_face.filter(|_| easiest < hardest);
        PoolRoll {
            dice: rules.thrown(dice).max(rules.fewest_dice),
            target_face: own_target.map_or(rules.die.target, |face| face.clamp(easiest, hardest) as u32),
            needed: self.defense().max(1),
            lean: self.lean(),
        }
    }

    fn counts_for_damage(self, modifier: &Modifier) -> bool {
        modifier.also_unrolled || (self.attack.to_hit.is_some() && self.attack.on_save.is_none())
    }

    pub fn attackers_damage_modifiers(self) -> impl Iterator<Item = &'p Modifier> {
        self.attackers(Modified::Damage).filter(move |modifier| self.counts_for_damage(modifier))
    }

    /// The attacker's, then the target's.
    fn damage_modifiers(self) -> impl Iterator<Item = &'p Modifier> {
        let targets = self.targets(Modified::DamageTaken).filter(move |modifier| self.counts_for_damage(modifier));
        self.attackers_damage_modifiers().chain(targets)
    }

    fn part(self, amount: Amount, damage_type: &'p str) -> Part<'p> {
        let soaking = self.rules.pool().filter(|pool| pool.soak != SoakRule::Nobody);
        Part {
            amount,
            damage_type,
            own: None,
            soak: soaking.map_or(0, |pool| self.target.soak(pool.harm_of(damage_type))),
            is_halved: false,
            bonuses: Vec::new(),
            resistance: self.target.effects.resistance(damage_type, self.attack),
        }
    }

    fn parts(self, is_critical: bool, saves: Saves) -> Vec<Part<'p>> {
        let (attack, nature) = (self.attack, &self.target.nature);
        let taken = |on_save: Option<OnSave>| on_save.filter(|_| saves == Saves::Made).unwrap_or(OnSave::All);
        if taken(attack.on_save) == OnSave::Nothing {
            return Vec::new();
        }
        let own = OwnPart {
            reroll_up_to: attack.reroll_up_to,
            floor: attack.floor,
            fewest_dice: attack.fewest_damage_dice.or(self.attacker.fewest_damage_dice).unwrap_or(0),
        };
        let is_halved = taken(attack.on_save) == OnSave::Half;
        let mut parts = vec![Part { own: Some(own), is_halved, ..self.part(attack.damage, &attack.damage_type) }];
        for clause in &attack.clauses {
            let share = taken(clause.on_save.or(attack.on_save));
            let is_spared = clause.target_is_not.as_ref().is_some_and(|test| test.fits(nature));
            let fits = allows(clause.target_is.as_ref(), nature) && !is_spared;
            if fits && share != OnSave::Nothing && (is_critical || !clause.only_critical) {
                let damage_type = clause.damage_type.as_ref().unwrap_or(&attack.damage_type);
                parts.push(Part { is_halved: share == OnSave::Half, ..self.part(clause.amount, damage_type) });
            }
        }
        for modifier in self.damage_modifiers().filter(|modifier| !modifier.bonus.is_nothing()) {
            self.add_modifier(&mut parts, modifier);
        }
        parts
    }

    /// A modifier adds to the first part of its type, or makes a new part, which is not soaked.
    fn add_modifier(self, parts: &mut Vec<Part<'p>>, modifier: &'p Modifier) {
        let is_meant = |part: &&Part<'_>| {
            modifier.on_types.is_empty() || modifier.on_types.iter().any(|wanted| wanted == part.damage_type)
        };
        let Some(first_meant) = parts.iter().find(is_meant) else { return };
        let damage_type = modifier.damage_type.as_deref().unwrap_or(first_meant.damage_type);
        match parts.iter_mut().find(|part| part.damage_type == damage_type) {
            Some(part) => part.bonuses.push(modifier.bonus),
            None => {
                parts.push(Part { soak: 0, bonuses: vec![modifier.bonus], ..self.part(Amount::default(), damage_type) })
            }
        }
    }
}
