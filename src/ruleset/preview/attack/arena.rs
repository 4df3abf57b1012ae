//! A character and the creatures that they may meet, under the active layers.

use super::{
    NoOdds, Report, Way, action,
    exact::AttackOdds,
    fighter::Fighter,
    matchup::{Pairing, Saves},
    rules::{FightDice, FightRules},
    weapon::Wielded,
};
use crate::{
    document::{Address, Node},
    ruleset::{
        model::{Item, ItemData, id_of, label_of},
        preview::{
            economy::{World, all_creatures},
            item_text::Holding,
            playtest::{TestCharacter, Thing},
            sheet::{Character, Held, Sheet},
        },
        schema::id_kinds,
    },
};

/// How many practice targets stand in where a ruleset has no creatures.
const PRACTICE_TARGETS: usize = 5;

pub struct Arena<'w, 'a> {
    pub world: &'w World<'a>,
    pub(super) rules: FightRules,
    name: String,
    character: Character,
    bag: Vec<Held<'a>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FoeId {
    /// By `catalog/entry`.
    Creature(String),
    /// From the easiest to hit.
    Practice(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AttackId {
    /// By `catalog/entry`.
    Weapon(String, Way),
    /// A creature, and the place of one of its actions.
    Action(FoeId, usize),
}

/// Someone to attack.
#[derive(Clone, Debug)]
pub struct Foe<'a> {
    pub id: FoeId,
    pub label: String,
    /// The label of its threat tier.
    pub tier: &'a str,
    /// `None` for a practice target.
    pub entry: Option<Node<'a>>,
}

impl Foe<'_> {
    pub fn address(&self) -> Option<Address> {
        self.entry.map(Node::address)
    }
}

impl<'w, 'a> Arena<'w, 'a> {
    pub fn new(world: &'w World<'a>, tester: &TestCharacter) -> Result<Self, NoOdds> {
        let held = tester.bag.iter().filter_map(|line| {
            let Thing::Item(reference) = &line.thing else { return None };
            let item = world.ruleset.item(reference)?;
            Some(Held { item, holding: line.holding.as_allowed(item) })
        });
        Ok(Self {
            world,
            rules: FightRules::read(world.ruleset)?,
            name: tester.name().to_owned(),
            character: under_layers(world, &tester.sheet),
            bag: held.collect(),
        })
    }

    /// Every creature in the order of the catalogs, hidden ones included, each with whether a layer hides it.
    pub fn creatures(&self) -> Vec<(Foe<'a>, bool)> {
        let (ruleset, mut found) = (self.world.ruleset, Vec::new());
        for (reference, entry) in all_creatures(ruleset).filter(|(_, entry)| entry.get("creature").is_object()) {
            let foe = Foe {
                id: FoeId::Creature(reference.to_string()),
                label: label_of(entry).to_owned(),
                tier: ruleset.label(&id_kinds::THREAT_TIER, entry.at("creature/tier").str().unwrap_or_default()),
                entry: Some(entry),
            };
            found.push((foe, self.world.layers.hiding(reference.catalog, entry).is_some()));
        }
        found
    }

    /// The creatures that no layer hides. Where there are none, some practice targets.
    pub fn foes(&self) -> Vec<Foe<'a>> {
        let visible = self.creatures().into_iter().filter(|(_, is_hidden)| !is_hidden);
        let visible: Vec<_> = visible.map(|(foe, _)| foe).collect();
        if !visible.is_empty() {
            return visible;
        }
        let practice =
            |step| Foe { id: FoeId::Practice(step), label: self.practice_target(step).name, tier: "", entry: None };
        (0..PRACTICE_TARGETS).map(practice).collect()
    }

    /// The weapons that no layer hides.
    pub fn weapons(&self) -> impl Iterator<Item = Item<'a>> {
        self.world.ruleset.items().filter(|item| item.data.get("attack").is_object() && !self.world.hides(*item))
    }

    /// One attack with a weapon, which the character is given ready to use.
    pub fn weapon_report(&self, item: Item<'a>, way: Way, foe: &Foe<'_>) -> Result<Report, NoOdds> {
        if !item.data.get("attack").is_object() {
            return Err(NoOdds::NoAttack);
        }
        let (wielded, target) = (self.wield(item), self.fighter(foe)?);
        let attack = wielded.attack(&self.rules, way)?;
        let pairing = Pairing { rules: &self.rules, attacker: &wielded.wielder, attack: &attack, target: &target };
        let mut report = Report::new(item.label(), wielded.way_label(way), pairing);
        if way == Way::Usual
            && wielded.suits_off_hand()
            && let Ok(attack) = wielded.attack(&self.rules, Way::OffHand)
        {
            let matchup = Pairing { attack: &attack, ..pairing }.matchup(Saves::Failed);
            report.off_hand_mean = Some(AttackOdds::of(&self.rules, &matchup).mean());
        }
        Ok(report)
    }

    /// The ways in which the character can attack with a weapon, the usual one first.
    pub fn ways(&self, item: Item<'a>) -> Vec<Way> {
        self.wield(item).ways()
    }

    /// One of a creature's actions, aimed at the character as they are equipped.
    pub fn action_report(&self, foe: &Foe<'_>, index: usize) -> Result<Report, NoOdds> {
        let creature = foe.entry.ok_or(NoOdds::NoAttack)?.get("creature");
        let action = creature.get("actions").nth(index);
        let attack = action::read(self.world.ruleset, creature, action).ok_or(NoOdds::NoAttack)?;
        let (attacker, target) = (self.fighter(foe)?, self.tester());
        let pairing = Pairing { rules: &self.rules, attacker: &attacker, attack: &attack, target: &target };
        Ok(Report::new(&foe.label, action::name(action).to_owned(), pairing))
    }

    pub(super) fn fighter(&self, foe: &Foe<'_>) -> Result<Fighter, NoOdds> {
        match (&foe.id, foe.entry) {
            (FoeId::Practice(step), _) => Ok(self.practice_target(*step)),
            (FoeId::Creature(_), entry) => Fighter::creature(self.world.ruleset, entry.ok_or(NoOdds::NoDefense)?),
        }
    }

    /// The character as they are equipped.
    pub(super) fn tester(&self) -> Fighter {
        Fighter::character(&self.name, &Sheet::fixed(self.world.ruleset, &self.character).holding(&self.bag))
    }

    /// A blank character who only stands there, made harder to hit in even steps.
    fn practice_target(&self, step: usize) -> Fighter {
        let blank = Fighter::character("", &Sheet::blank(self.world.ruleset));
        let (easiest, stride) = match &self.rules.dice {
            FightDice::Summed(rules) => {
                (blank.defense, (i64::from(rules.dice.count) * i64::from(rules.dice.sides) / 7))
            }
            FightDice::Pool(_) => (blank.defense.max(1), 1),
        };
        let defense = easiest + stride.max(1) * step as i64;
        Fighter::plain(format!("Defense {defense}"), defense, blank.health)
    }

    /// The character with a weapon in hand. Other weapons in its slots are put away, and so is whatever has no room.
    pub(super) fn wield(&self, weapon: Item<'a>) -> Wielded<'_> {
        let ruleset = self.world.ruleset;
        let size = |slot| ruleset.slots().by_id(slot).get("count").num().unwrap_or(0.0);
        let mut room: Vec<(&str, f64)> =
            weapon.slots().members().map(|(slot, taken)| (slot, size(slot) - taken.num().unwrap_or(0.0))).collect();
        let is_weapon = |held: &&Held<'a>| held.item.reference() == weapon.reference();
        let own = self.bag.iter().find(is_weapon).map_or(Holding::default(), |held| held.holding);
        let in_hand = Holding { count: own.count.max(1), equipped: 1, bound: 1, ..own }.as_allowed(weapon);
        let mut bag = vec![Held { item: weapon, holding: in_hand }];
        for mut held in self.bag.iter().filter(|held| !is_weapon(held)).copied() {
            let (item, pieces) = (held.item, f64::from(held.holding.equipped));
            let taken = |slot| item.slots().get(slot).num().unwrap_or(0.0) * pieces;
            let is_rival = item.data.has("attack");
            if room.iter().any(|(slot, left)| taken(slot) > 0.0 && (is_rival || taken(slot) > *left)) {
                held.holding.equipped = 0;
            } else {
                for (slot, left) in &mut room {
                    *left -= taken(slot);
                }
            }
            bag.push(held);
        }
        let sheet = Sheet::fixed(ruleset, &self.character).holding(&bag);
        let is_unfit = sheet.stacks()[0].is_refused;
        let sheet = sheet.waiving_needs(0);
        Wielded { item: weapon, wielder: Fighter::character(&self.name, &sheet), sheet, is_unfit }
    }
}

/// The character with each choice that the active layers change: another default, or a value that is taken away.
fn under_layers(world: &World<'_>, character: &Character) -> Character {
    let mut narrowed = character.clone();
    for id in world.layers.listed("fields").map(id_of) {
        let changes = world.layers.listed("fields").filter(|change| id_of(*change) == id);
        let is_left =
            |value: &&str| !changes.clone().any(|change| change.get("removeValues").strs().any(|gone| gone == *value));
        let field = world.ruleset.fields().by_id(id);
        let written = character.fields.get(id).and_then(|value| value.as_str());
        let default =
            changes.clone().filter_map(|change| change.get("default").str()).last().or(field.get("default").str());
        if let Some(value) = written.into_iter().chain(default).chain(field.get("values").strs()).find(is_left) {
            narrowed.fields.insert(id.to_owned(), value.into());
        }
    }
    narrowed
}
