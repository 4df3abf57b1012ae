//! The answers that a template starts with: what the ruleset's own items of its sort say, or else what is usual.

use super::{
    Answers, Blow, Bonus, BonusTo, Price, Template,
    builder::pool_die,
    copying,
    guard::guard_for,
    peers::{Peers, commonest, is_nearly_all, median, rarity_rank, shot_tags},
    terms::{self, Term},
    weapon::usual_attack,
};
use crate::{
    document::Node,
    odds::Dice,
    ruleset::{
        model::{ItemData, Layers, Money, Ruleset, id_of},
        schema::paths,
    },
};

/// How many times dearer an item is than one of the rarity before, where the ruleset's own prices do not say.
const RARITY_FACTOR: f64 = 4.0;

/// What is usual for a sort of item in any ruleset.
struct Usual {
    /// The first is looked for before the ruleset's own items are asked, and the last is declared if none is found.
    categories: &'static [&'static Term],
    /// As a multiple of an ordinary item's.
    price: f64,
    weight: f64,
    stack: Option<u32>,
    is_magic: bool,
}

impl Template {
    /// Answers that suit the ruleset as they are, for an item of the rarity that such items mostly have.
    pub fn defaults(self, ruleset: Ruleset<'_>) -> Answers {
        self.defaults_at(ruleset, None)
    }

    /// The same for a rarity, by its id. The price and the tags follow it.
    pub fn defaults_at(self, ruleset: Ruleset<'_>, rarity: Option<&str>) -> Answers {
        let mut answers = match self {
            Self::Copy => return ruleset.items().last().map(|it| copying::answers_of(ruleset, it)).unwrap_or_default(),
            Self::Monster => return monster(ruleset),
            _ => Answers { hands: 1, rounds: 3, difficulty: ruleset.fair_difficulty(), ..Answers::default() },
        };
        let fitter = Fitter { ruleset, template: self, peers: Peers::of(ruleset, self), usual: self.usual() };
        fitter.describe(rarity, &mut answers);
        fitter.own_answers(&mut answers);
        answers
    }

    fn usual(self) -> Usual {
        use terms::*;
        static CATEGORIES: [&[&Term]; 11] = [
            &[&WEAPON],
            &[&AMMUNITION, &SUPPLY, &AMMUNITION],
            &[&SHIELD, &ARMOR],
            &[&ARMOR],
            &[&POTION, &SUPPLY, &POTION],
            &[&POISON, &SUPPLY, &POTION, &POISON],
            &[&WAND, &MAGIC],
            &[&SCROLL, &MAGIC],
            &[&RING, &MAGIC],
            &[&SERVICE],
            &[&GEAR],
        ];
        let [weapon, shot, shield, armor, potion, poison, wand, scroll, ring, service, gear] = CATEGORIES;
        let (categories, price, weight, stack) = match self {
            Self::MeleeWeapon => (weapon, 2.0, 3.0, None),
            Self::RangedWeapon => (weapon, 3.0, 3.0, None),
            Self::Ammunition => (shot, 0.02, 0.1, Some(20)),
            Self::Shield => (shield, 2.0, 6.0, None),
            Self::Armor => (armor, 4.0, 10.0, None),
            Self::HealingPotion => (potion, 2.0, 0.5, Some(10)),
            Self::Poison => (poison, 4.0, 0.1, Some(10)),
            Self::ThrownFlask => (gear, 3.0, 1.0, Some(5)),
            Self::Wand => (wand, 8.0, 1.0, None),
            Self::Scroll => (scroll, 2.0, 0.1, Some(5)),
            Self::Ring => (ring, 8.0, 0.0, None),
            Self::CursedItem => (ring, 4.0, 0.0, None),
            Self::Light => (gear, 0.5, 1.0, None),
            Self::Service => (service, 0.5, 0.0, None),
            Self::PlainItem | Self::Copy | Self::Monster => (gear, 0.5, 1.0, None),
        };
        let is_magic = matches!(self, Self::Wand | Self::Scroll | Self::Ring | Self::CursedItem);
        Usual { categories, price, weight, stack, is_magic }
    }
}

/// The size of one cell of the board, if fights have one.
pub(super) fn cell(ruleset: Ruleset<'_>) -> Option<f64> {
    let distance = ruleset.at("combat/distance").present()?;
    Some(distance.get("perCell").num().filter(|size| (0.0..=100.0).contains(size) && *size > 0.0).unwrap_or(1.0))
}

/// A `{dice, flat}` as one roll.
pub(super) fn read_amount(amount: Node<'_>) -> Option<Dice> {
    let flat = i32::try_from(amount.get("flat").int().unwrap_or(0)).ok()?;
    match amount.get("dice").str() {
        Some(text) => {
            let dice = Dice::parse(text)?;
            Dice::new(dice.count() as u16, dice.sides(), flat.checked_add(dice.modifier() as i32)?)
        }
        None => amount.has("flat").then_some(Dice::fixed(flat)),
    }
}

fn owned(text: Option<&str>) -> Option<String> {
    text.map(str::to_owned)
}

fn monster(ruleset: Ruleset<'_>) -> Answers {
    Answers {
        tier: owned(ruleset.threat_tiers().nth(0).get("id").str()),
        attack_name: terms::ATTACK.label(ruleset).to_owned(),
        damage_type: owned(weapon_damage_type(ruleset, &Peers::of(ruleset, Template::MeleeWeapon))),
        distance: cell(ruleset),
        ..Answers::default()
    }
}

fn weapon_damage_type<'a>(ruleset: Ruleset<'a>, weapons: &Peers<'a>) -> Option<&'a str> {
    let dealt = weapons.items.iter().filter_map(|item| item.own_value(item.at("attack/damage/type")).str());
    commonest(dealt).or(ruleset.at(paths::DAMAGE_TYPES).strs().next())
}

struct Fitter<'a> {
    ruleset: Ruleset<'a>,
    template: Template,
    peers: Peers<'a>,
    usual: Usual,
}

impl<'a> Fitter<'a> {
    fn describe(&self, rarity: Option<&str>, answers: &mut Answers) {
        let is_service = self.template == Template::Service;
        let rarities = self.ruleset.rarities();
        let rank = usize::from(self.usual.is_magic).min(rarities.len().saturating_sub(1));
        let rarity = rarity.or(rarities.nth(rank).get("id").str().filter(|_| !is_service));
        let alike = self.peers.of_rarity(rarity);
        answers.category = Some(self.category().to_owned());
        answers.rarity = owned(rarity);
        answers.tags = self.tags(&alike);
        // Armor starts with the protection of the plainest, so it costs and weighs as that does.
        let most = if self.template == Template::Armor { 1 } else { usize::MAX };
        answers.price = self.price(rarity, &alike[..alike.len().min(most)]);
        answers.weight = self.weight(&self.peers.items[..self.peers.items.len().min(most)]).filter(|_| !is_service);
        answers.stack = self.usual.stack.map(|usual| {
            let stacks = self.peers.items.iter().filter_map(|item| u32::try_from(item.get("stack").int()?).ok());
            stacks.max().unwrap_or(usual)
        });
    }

    fn category(&self) -> &'a str {
        let (declared, terms) = (self.ruleset.categories(), self.usual.categories);
        let guarded = matches!(self.template, Template::Armor | Template::Shield)
            .then(|| guard_for(self.ruleset, self.template)?.read.get("category").str());
        let by_name = || terms[0].find_in(declared).filter(|_| terms.len() > 1);
        let by_habit = || commonest(self.peers.items.iter().filter_map(|item| item.category()));
        let by_kin = || {
            let kin = match self.template {
                Template::Shield => Template::Armor,
                Template::RangedWeapon => Template::MeleeWeapon,
                Template::CursedItem | Template::Wand => Template::Ring,
                Template::Ring => Template::CursedItem,
                Template::Poison => Template::HealingPotion,
                Template::ThrownFlask | Template::Light => Template::PlainItem,
                _ => return None,
            };
            commonest(Peers::of(self.ruleset, kin).items.iter().filter_map(|item| item.category()))
        };
        let by_any_name = || terms.iter().find_map(|term| term.find_in(declared));
        let found = guarded.flatten().or_else(by_name).or_else(by_habit).or_else(by_any_name).or_else(by_kin);
        let when_full = || declared.nth(0).get("id").str().filter(|_| declared.len() >= 24);
        found.or_else(when_full).unwrap_or(terms[terms.len() - 1].label(self.ruleset))
    }

    /// Those that nearly all of several such items have, such as the one by which a smith knows what to sell.
    fn tags(&self, alike: &[Node<'a>]) -> Vec<String> {
        let Some(plainest) = alike.first() else { return Vec::new() };
        let goes_with_training = self.peers.all_have("requires") && plainest.is_same(self.peers.plainest());
        let is_usual = |tag: &&str| {
            alike.len() >= 3 && is_nearly_all(alike.iter().filter(|item| item.has_tag(tag)).count(), alike.len())
        };
        let shot = shot_tags(self.ruleset);
        let tags = plainest.tags().filter(|tag| !shot.contains(tag) && (goes_with_training || is_usual(tag)));
        tags.map(str::to_owned).collect()
    }

    /// The middle price of such items, in a round number of a coin that prices are given in.
    fn price(&self, rarity: Option<&str>, alike: &[Node<'a>]) -> Option<Price> {
        let money = Money::read(self.ruleset, &Layers::default());
        let costs = || self.ruleset.items().filter_map(|item| Some((item, money.amount(item.cost())?)));
        let family = commonest(costs().map(|(_, cost)| cost.coin.family)).unwrap_or(0);
        let Some(coins) = money.families.get(family).map(|family| &family.coins).filter(|all| !all.is_empty()) else {
            let coin = terms::COINS.label(self.ruleset).to_owned();
            return (self.template == Template::Service).then_some(Price { amount: 1, coin });
        };
        let rank = |rarity| rarity_rank(self.ruleset, rarity).unwrap_or(0);
        // What an item would cost at the commonest rarity.
        let plain_worth = |item: Node<'a>| {
            let cost = money.amount(item.cost()).filter(|cost| cost.coin.family == family && cost.count > 0)?;
            Some(cost.worth() as f64 / RARITY_FACTOR.powi(rank(item.rarity()) as i32))
        };
        let middle = |items: &[Node<'a>]| median(items.iter().filter_map(|item| plain_worth(*item)));
        let by_ordinary = || {
            let second_coin = coins.iter().rev().nth(1).map_or(5.0, |coin| 2.0 * coin.value as f64);
            self.usual.price * median(costs().filter_map(|(item, _)| plain_worth(item.data))).unwrap_or(second_coin)
        };
        let plain = middle(alike).or_else(|| middle(&self.peers.items)).unwrap_or_else(by_ordinary);
        let worth = plain * RARITY_FACTOR.powi(rank(rarity) as i32);

        let is_used = |id: &str| costs().nth(9).is_none() || costs().any(|(_, cost)| cost.coin.id == id);
        let is_close = |count: f64| count >= 1.0 && (count.round() / count - 1.0).abs() < 0.15;
        let coin = coins.iter().find(|coin| is_close(worth / coin.value as f64) && is_used(coin.id)).or(coins.last())?;
        let count = (worth / coin.value as f64).clamp(1.0, 1e9);
        let step = 10f64.powf((count.log10().floor() - 1.0).max(0.0));
        Some(Price { amount: ((count / step).round() * step) as u64, coin: coin.id.to_owned() })
    }

    fn weight(&self, like: &[Node<'a>]) -> Option<f64> {
        let id = self.ruleset.weight_stat()?;
        let stat = self.ruleset.stats().by_id(id);
        let (min, max) = stat.get("min").num().zip(stat.get("max").num())?;
        // On a short scale of bulk, armor takes about a third of it.
        let pounds = self.usual.weight * (max / 30.0).min(1.0);
        let usual = if self.ruleset.carry().get("unit").str() == Some("kg") { pounds / 2.0 } else { pounds };
        let weight = median(like.iter().filter_map(|item| item.stat(id).num())).unwrap_or(usual);
        let precision = if stat.get("integer").bool() == Some(false) { 100.0 } else { 1.0 };
        Some(((weight * precision).round() / precision).min(max).max(min))
    }

    /// So many dice of a pool, or else these.
    fn damage(&self, in_pool: u16, count: u16, sides: u32) -> Option<Dice> {
        pool_die(self.ruleset).map_or(Dice::new(count, sides, 0), |sides| Dice::new(in_pool, sides, 0))
    }

    fn cells(&self, count: f64) -> Option<f64> {
        cell(self.ruleset).map(|cell| cell * count)
    }

    fn own_answers(&self, answers: &mut Answers) {
        let ruleset = self.ruleset;
        let damage_type = |term: &Term| owned(term.find_in(ruleset.at(paths::DAMAGE_TYPES)));
        match self.template {
            Template::MeleeWeapon => self.weapon(Blow::Melee, answers),
            Template::RangedWeapon => self.weapon(Blow::Ranged, answers),
            Template::Ammunition => answers.ammunition = Some(self.ammunition()),
            Template::Shield | Template::Armor => answers.protection = self.protection(),
            Template::HealingPotion => {
                let usual = if ruleset.fights_with_pools() { Some(Dice::fixed(2)) } else { Dice::new(2, 4, 0) };
                answers.amount = read_amount(self.peers.plainest().at("use/amount")).or(usual);
                answers.distance = self.cells(1.0);
            }
            Template::Poison => {
                answers.condition = Some(self.condition());
                answers.damage_type = damage_type(&terms::POISON);
                answers.save = owned(terms::ENDURANCE.find_or_first(ruleset.saves()));
                answers.distance = self.cells(1.0);
            }
            Template::ThrownFlask | Template::Wand | Template::Scroll => {
                let is_flask = self.template == Template::ThrownFlask;
                let count = if self.template == Template::Scroll { 3 } else { 2 };
                answers.amount = self.damage(count + 1, count, 6);
                answers.damage_type = damage_type(&terms::FIRE);
                answers.condition = Some(self.condition());
                answers.save = owned(terms::DODGE.find_or_first(ruleset.saves()));
                answers.distance = self.cells(if is_flask { 4.0 } else { 12.0 });
                answers.burst = self.cells(1.0);
                answers.charges = 7;
                let rest = terms::SLEEP.find_or_first(ruleset.rests());
                let usual_rest =
                    commonest(self.peers.items.iter().flat_map(|it| it.at("charges/recharge/rests").strs()));
                answers.rest = owned(usual_rest.or(rest).or(Some(terms::SLEEP.label(ruleset))));
                let usual_skill = self.peers.plainest().at("use/gate/check/skill").str();
                answers.skill = owned(usual_skill.or(terms::LORE.find_in(ruleset.skills())));
            }
            Template::Ring | Template::CursedItem => {
                let has_fights = ruleset.at("combat").exists();
                let is_ring = self.template == Template::Ring;
                let to = if ruleset.saves().is_empty() { BonusTo::Checks } else { BonusTo::Saves };
                let lure = if has_fights { BonusTo::Attacks } else { BonusTo::Checks };
                answers.penalty = Bonus { amount: 1, to: if has_fights { to.clone() } else { BonusTo::Checks } };
                answers.bonus = Bonus { amount: i64::from(is_ring || has_fights), to: if is_ring { to } else { lure } };
                answers.binds = ruleset.binding().exists();
            }
            Template::Light => answers.distance = Some(self.cells(4.0).unwrap_or(20.0)),
            Template::Service => answers.seller = self.seller(answers.category.as_deref()),
            Template::PlainItem | Template::Copy | Template::Monster => {}
        }
    }

    fn weapon(&self, blow: Blow, answers: &mut Answers) {
        let attack = usual_attack(self.ruleset, blow);
        let rolls = self.peers.items.iter().filter_map(|item| copying::main_amount(*item));
        let piercing = terms::PIERCING.find_in(self.ruleset.at(paths::DAMAGE_TYPES));
        let is_first_bow = blow == Blow::Ranged && self.peers.items.is_empty();
        answers.amount = commonest(rolls).or(self.damage(2, 1, 6));
        answers.damage_type =
            owned(piercing.filter(|_| is_first_bow).or(weapon_damage_type(self.ruleset, &self.peers)));
        answers.ability = owned(attack["toHit"]["abilities"][0].as_str());
        answers.skill = owned(attack["toHit"]["skill"].as_str());
        answers.hands = blow.usual_hands();
        answers.distance = attack["reach"].as_f64().or(attack["range"]["normal"].as_f64());
        answers.ammunition = (blow == Blow::Ranged).then(|| self.ammunition());
    }

    fn ammunition(&self) -> String {
        let shot = commonest(self.ruleset.items().filter_map(|item| item.data.at("attack/ammo/tag").str()));
        let named = || terms::ARROWS.find_in(self.ruleset.at(paths::TAGS));
        shot.or_else(named).unwrap_or(terms::ARROWS.label(self.ruleset)).to_owned()
    }

    /// What the plainest such item gives, or else one more than having none.
    fn protection(&self) -> f64 {
        let Some(guard) = guard_for(self.ruleset, self.template) else { return 1.0 };
        let least = self.ruleset.stats().by_id(guard.stat).get("min").num().unwrap_or(0.0);
        let own = self.peers.items.iter().find_map(|item| item.stat(guard.stat).num().filter(|value| *value > 0.0));
        own.unwrap_or((guard.read.get("default").num().unwrap_or(0.0) + 1.0).max(least))
    }

    /// The ruleset's word for being poisoned, or else a new one. A spell takes any that does something.
    fn condition(&self) -> String {
        let conditions = self.ruleset.conditions();
        let applied = self.peers.items.iter().filter(|item| item.at("use/kind").str() == Some("debuff"));
        let applied = applied.filter_map(|item| item.at("use/applies").nth(0).get("condition").str());
        let working = || conditions.items().map(id_of).find(|id| self.ruleset.has_fight_effect(id));
        let known = match self.template {
            Template::Poison => terms::POISONED.find_in(conditions),
            _ => commonest(applied).or_else(working),
        };
        known.unwrap_or(terms::POISONED.label(self.ruleset)).to_owned()
    }

    /// A seller who deals in a category already, or else the first.
    fn seller(&self, category: Option<&str>) -> Option<String> {
        let mut sellers = self.ruleset.sellers();
        let dealer = sellers.clone().find(|seller| seller.sells().any(|filter| filter.category == category));
        dealer.or(sellers.next()).map(|seller| id_of(seller.0).to_owned())
    }
}
