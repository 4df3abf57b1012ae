//! A weapon in a character's hand as an attack.

use super::{
    NoOdds,
    amount::Amount,
    effects::Lean,
    fighter::Fighter,
    folded,
    pace::{Clip, Pace, spends_of},
    phrases_for,
    profile::{Attack, Blow, Versus},
    rules::FightRules,
    target_test::TargetTest,
    whole, whole_at,
};
use crate::{
    document::Node,
    ruleset::{
        model::{Item, ItemData, label_of},
        preview::sheet::Sheet,
    },
    text::words::quoted,
};

/// One of the ways in which a weapon attacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Usual,
    SwitchedOn,
    Thrown,
    /// By its place among the weapon's modes.
    Mode(usize),
    OffHand,
}

const LEFT_OUT: &[(&str, &str)] = &[
    ("onHit", "the conditions that a hit puts on"),
    ("slay", "slaying outright"),
    ("spends", "what it can spend on a hit"),
    ("bonusToDefense", "moving its bonus to defense"),
    ("othersWhileMarked", "attacks on others while a target is marked"),
    ("ammo", "running out of ammunition"),
];

const MODE_LEFT_OUT: &[(&str, &str)] = &[
    ("line", "harm to those in its line"),
    ("aroundHit", "what it does around the target"),
    ("charges", "running out of charges"),
];

/// The most shots that the Engine's import lets a clip hold.
const LARGEST_CLIP: i64 = 1000;

/// A weapon, and the sheet of the character who wields it.
pub struct Wielded<'s> {
    pub item: Item<'s>,
    pub sheet: Sheet<'s>,
    pub wielder: Fighter,
    /// Whether the character falls short of what binding it asks. They wield it all the same.
    pub is_unfit: bool,
}

impl<'s> Wielded<'s> {
    fn written(&self) -> Node<'s> {
        self.item.data.get("attack")
    }

    fn mode(&self, way: Way) -> Node<'s> {
        if let Way::Mode(index) = way { self.written().get("modes").nth(index) } else { self.written().absent() }
    }

    /// The ways in which it makes the main attack of a turn, the usual one first.
    pub fn ways(&self) -> Vec<Way> {
        let (written, mut ways) = (self.written(), vec![Way::Usual]);
        let mut clauses = written.get("plus").items();
        if clauses.clone().any(|clause| clause.get("when").str() == Some("toggled")) {
            ways.push(Way::SwitchedOn);
        }
        let minds_blow = clauses.any(|clause| clause.has("blow")) || self.wielder.effects.minds_blow();
        if minds_blow && self.has_distance("reach") && self.has_distance("range/normal") {
            ways.push(Way::Thrown);
        }
        ways.extend((0..written.get("modes").items().count()).map(Way::Mode));
        ways
    }

    /// Empty for the usual way.
    pub fn way_label(&self, way: Way) -> String {
        match way {
            Way::Usual => String::new(),
            Way::SwitchedOn => format!("{} on", self.item.data.at("toggle/label").str().unwrap_or("switched")),
            Way::Thrown => "thrown".to_owned(),
            Way::Mode(_) => label_of(self.mode(way)).to_owned(),
            Way::OffHand => "off hand".to_owned(),
        }
    }

    /// Whether it can be used so only while charges last.
    pub fn spends_charges(&self, way: Way) -> bool {
        self.mode(way).has("charges")
    }

    pub fn suits_off_hand(&self) -> bool {
        self.written().get("offHand").is_true() && self.sheet.ruleset.at("combat/offHand").exists()
    }

    pub fn attack(&self, rules: &FightRules, way: Way) -> Result<Attack, NoOdds> {
        let (written, mode, ruleset) = (self.written(), self.mode(way), self.sheet.ruleset);
        let rider = self.ammunition().map_or(written.absent(), |shot| shot.data.get("ammoRider"));
        let situational = [mode, rider].iter().filter_map(|source| whole_at(source.get("toHit"))).sum::<i64>();
        let (ability, to_hit) = self.to_hit();
        let is_shot = self.has_distance("range/normal") && !self.has_distance("reach");
        let mut attack = Attack {
            to_hit: Some(to_hit + situational),
            target_face: rules.pool().map(|pool| {
                let own = self.number(written.at("toHit/target")).unwrap_or(pool.die.target.into());
                own + whole_at(mode.get("target")).unwrap_or(0)
            }),
            ability: ability.map(str::to_owned),
            blow: if is_shot || way == Way::Thrown || mode.has("range") { Blow::Ranged } else { Blow::Melee },
            is_weapon: true,
            qualities: self.item.tags().map(str::to_owned).collect(),
            ignores_resistance: written.get("ignoresResistance").is_true(),
            pace: self.pace(way)?,
            left_out: [phrases_for(written, LEFT_OUT), phrases_for(mode, MODE_LEFT_OUT)].concat(),
            ..Attack::default()
        };
        self.read_damage(&mut attack, rules, way);
        self.read_against(&mut attack);
        for source in [written, mode, rider] {
            attack.add_clauses(ruleset, source.get("plus"), way == Way::SwitchedOn);
        }
        if whole_at(mode.get("targets")).is_some_and(|targets| targets > 1) {
            attack.left_out.push("its other targets".to_owned());
        }
        if self.is_unfit {
            attack.left_out.push("that this character could not bind it".to_owned());
        }
        if rules.pool().is_none() {
            attack.note_dice_limit();
        }
        Ok(attack)
    }

    /// A number that may be a stat of the item, with what `statsIf` adds to that stat.
    fn number(&self, written: Node<'s>) -> Option<i64> {
        let own = self.item.own_value(written).num();
        let Some(stat) = written.get("stat").str() else { return own.map(whole) };
        let met = self.item.data.get("statsIf").items().filter(|line| self.sheet.meets(*line, "needs"));
        own.into_iter().chain(met.filter_map(|line| line.get("add").get(stat).num())).reduce(|a, b| a + b).map(whole)
    }

    fn sheet_value(&self, reference: Node<'s>) -> i64 {
        whole(self.sheet.value(reference))
    }

    fn has_distance(&self, path: &str) -> bool {
        self.item.own_value(self.written().at(path)).num().is_some_and(|distance| distance > 0.0)
    }

    /// A list of abilities, or the one that a stat holds.
    fn abilities(&self, written: Node<'s>) -> Vec<&'s str> {
        let value = self.item.own_value(written);
        value.str().into_iter().chain(value.strs()).collect()
    }

    /// The first thing in the bag that it shoots.
    fn ammunition(&self) -> Option<Item<'s>> {
        let tag = self.written().at("ammo/tag").str()?;
        self.sheet.stacks().iter().find(|stack| stack.count > 0 && stack.item.has_tag(tag)).map(|stack| stack.item)
    }

    /// The ability that it is rolled with, and the bonus or the pool.
    fn to_hit(&self) -> (Option<&'s str>, i64) {
        let (roll, sheet) = (self.written().get("toHit"), &self.sheet);
        let skill =
            self.item.own_value(roll.get("skill")).str().and_then(|id| sheet.ruleset.skills().by_id(id).present());
        let base = |ability: Option<&str>| {
            let own = match skill {
                Some(skill) => sheet.skill_with(skill, ability),
                None => ability.map_or(0.0, |ability| sheet.modifier(ability)),
            };
            whole(own.floor()) + whole(sheet.adjustments(ability).sum())
        };
        // Of equals, the first is used.
        let best = self.abilities(roll.get("abilities")).into_iter().rev().max_by_key(|ability| base(Some(ability)));
        let ability = best.or(skill.and_then(|skill| skill.get("ability").str()));
        let proficiency = if sheet.value(roll.get("proficiency")) > 0.0 { whole(sheet.proficiency_bonus()) } else { 0 };
        let bonuses = self.number(roll.get("bonus")).unwrap_or(0) + self.sheet_value(roll.get("sheetBonus"));
        (ability, base(ability) + proficiency + bonuses)
    }

    /// Whether every slot that it takes has room for as much again.
    fn has_free_hand(&self) -> bool {
        self.item.slots().members().all(|(slot, taken)| {
            let share = |item: Item<'_>| item.slots().get(slot).num().unwrap_or(0.0);
            let used: f64 = self.sheet.stacks().iter().map(|stack| share(stack.item) * f64::from(stack.worn)).sum();
            let size = self.sheet.ruleset.slots().by_id(slot).get("count").num().unwrap_or(0.0);
            size - used >= taken.num().unwrap_or(0.0)
        })
    }

    fn read_damage(&self, attack: &mut Attack, rules: &FightRules, way: Way) {
        let (written, damage) = (self.written(), self.written().get("damage"));
        let versatile = self.item.own_value(written.at("versatile/dice")).str();
        let versatile = versatile.filter(|_| way != Way::OffHand && self.has_free_hand());
        let takes_two = self.item.slots().members().any(|(_, taken)| taken.num().is_some_and(|taken| taken >= 2.0));
        let is_two_handed = versatile.is_some() || takes_two;
        let text = versatile.or(self.item.own_value(damage.get("dice")).str());
        let dice = text.and_then(Amount::parse);
        if let (Some(text), None) = (text, dice) {
            attack.left_out.push(format!("its damage {}, which the Engine cannot read as dice", quoted(text)));
        }
        let drops_sheet_bonus = damage.get("oneHanded").is_true() && is_two_handed;
        let sheet_bonus = if drops_sheet_bonus { 0 } else { self.sheet_value(damage.get("sheetBonus")) };
        let own = dice.unwrap_or_default().plus(self.number(damage.get("bonus")).unwrap_or(0) + sheet_bonus);
        let ability = self.damage_ability(way);
        attack.damage = match rules.pool() {
            Some(pool) => {
                let count = (i64::from(own.count) + ability).clamp(0, u16::MAX.into()) as u16;
                Amount { count, sides: pool.die.sides, flat: own.flat.max(0) }
            }
            None => own.plus(ability),
        };
        attack.damage_type = self.item.own_value(damage.get("type")).str().map(folded).unwrap_or_default();
        if is_two_handed && rules.pool().is_none() {
            let most = i64::from(own.sides.saturating_sub(1));
            attack.reroll_up_to = self.sheet_value(damage.get("rerollUpTo")).clamp(0, most) as u32;
        }
        attack.floor = self.number(written.get("floor")).unwrap_or(0).max(0);
        attack.fewest_damage_dice = damage.get("minimum").present().and_then(|minimum| match minimum.has("stat") {
            true => self.number(minimum),
            false => Some(self.sheet_value(minimum)),
        });
    }

    fn damage_ability(&self, way: Way) -> i64 {
        let abilities = self.abilities(self.written().at("damage/abilities"));
        let best = abilities.into_iter().map(|ability| whole(self.sheet.modifier(ability))).max().unwrap_or(0);
        let off_hand = self.sheet.ruleset.at("combat/offHand");
        let is_penalty_only = way == Way::OffHand
            && off_hand.get("ability").str() == Some("penalty-only")
            && self.sheet.value(off_hand.get("fullWhen")) <= 0.0;
        if is_penalty_only { best.min(0) } else { best }
    }

    fn read_against(&self, attack: &mut Attack) {
        for versus in self.written().get("against").items() {
            let test = TargetTest::read(self.sheet.ruleset, versus.get("is")).filter(|_| !versus.has("marked"));
            if test.as_ref().is_none_or(TargetTest::is_passing) {
                attack.left_out.push("its roll against a target that is marked or has a condition".to_owned());
            }
            if let Some(target_is) = test {
                let (to_hit, lean) = (whole_at(versus.get("toHit")).unwrap_or(0), Lean::read(versus.get("mode")));
                attack.against.push(Versus { target_is, to_hit, lean });
            }
        }
    }

    fn pace(&self, way: Way) -> Result<Pace, NoOdds> {
        let (written, ruleset) = (self.written(), self.sheet.ruleset);
        let (budget, strikes) = match way {
            Way::OffHand => (ruleset.at("combat/offHand/budget").str(), 1),
            _ => (written.get("budget").str(), self.sheet_value(written.get("strikes")).max(1).unsigned_abs()),
        };
        let spends = spends_of(ruleset, budget);
        let Some(clip) = written.get("clip").present() else { return Ok(Pace::steady(spends * strikes)) };
        let shots = whole_at(self.mode(way).get("ammo")).or(whole_at(written.at("ammo/perAttack"))).unwrap_or(1);
        let attacks = self.number(clip.get("max")).unwrap_or(0).min(LARGEST_CLIP) / shots.max(1);
        if attacks < 1 {
            return Err(NoOdds::EmptyClip);
        }
        let reload = clip.get("reload").str();
        let free_reloads = (reload != budget).then(|| spends_of(ruleset, reload));
        Ok(Pace::with_clip(spends, strikes, Clip { attacks: attacks.unsigned_abs(), free_reloads }))
    }
}
