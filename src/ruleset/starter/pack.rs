//! The pack of common items. Each is made by its template, with numbers fitted to the answers.

use super::{Answers, Units};
use crate::{
    odds::Dice,
    ruleset::{
        edit::templates::{self, Bonus, BonusTo, Price, Regains, Spell, Template},
        model::{Layers, Money, Ruleset, id_of},
    },
    shape::{Draft, Refusal},
};

struct Ware {
    template: Template,
    name: &'static str,
    summary: &'static str,
    /// In a money whose third coin is worth 100.
    worth: f64,
    pounds: f64,
    /// 0 is the commonest.
    rarity: usize,
    does: Does,
}

/// What sets a ware apart from the others of its template.
#[derive(Clone, Copy)]
enum Does {
    AsUsual,
    /// The dice where they are summed, their number in a pool, the damage type and the hands that it takes.
    Strikes(&'static str, u16, &'static str, u32),
    /// The dice where they are summed, their number in a pool, and the ammunition.
    Shoots(&'static str, u16, &'static str),
    /// On a scale of ten.
    Protects(f64),
    /// The dice where they are summed, and the points in a pool.
    Heals(&'static str, i32),
    Stacks(u32),
    Chills,
    Guards,
}

macro_rules! pack {
    ($($template:ident $name:literal $worth:literal $pounds:literal $rarity:literal $does:expr, $summary:literal;)*) => {
        const PACK: &[Ware] = &[$(Ware {
            template: Template::$template, name: $name, summary: $summary,
            worth: $worth, pounds: $pounds, rarity: $rarity, does: $does,
        }),*];
    };
}

pack! {
    MeleeWeapon "Dagger" 100.0 1.0 0 Does::Strikes("1d4", 1, "piercing", 1), "Short enough to hide in a boot.";
    MeleeWeapon "Club" 20.0 2.0 0 Does::Strikes("1d4", 1, "blunt", 1), "A length of oak, thicker at one end.";
    MeleeWeapon "Spear" 200.0 4.0 0 Does::Strikes("1d6", 2, "piercing", 1), "An ash pole with a leaf of iron on it.";
    MeleeWeapon "Sword" 1200.0 3.0 0 Does::Strikes("1d8", 3, "slashing", 1), "Straight, plain and well balanced.";
    MeleeWeapon "Great axe" 2500.0 7.0 0 Does::Strikes("1d12", 4, "slashing", 2), "Made for trees, and never told so.";
    Ammunition "Arrows" 5.0 0.1 0 Does::Shoots("", 0, "Arrows"), "Fletched with goose feather.";
    Ammunition "Bolts" 8.0 0.1 0 Does::Shoots("", 0, "Bolts"), "Stubby, with square iron heads.";
    RangedWeapon "Bow" 1500.0 2.0 0 Does::Shoots("1d6", 2, "Arrows"), "A hunter's bow of yew. Keep the string dry.";
    RangedWeapon "Crossbow" 3000.0 6.0 0 Does::Shoots("1d10", 3, "Bolts"), "Anyone can learn it in an afternoon.";
    Shield "Shield" 800.0 6.0 0 Does::Protects(2.0), "Painted planks with an iron boss.";
    Armor "Leather armor" 1000.0 10.0 0 Does::Protects(2.0), "Boiled hard, and it smells of it.";
    Armor "Mail shirt" 6000.0 22.0 0 Does::Protects(4.0), "Thousands of rings, each riveted by hand.";
    Armor "Plate armor" 40000.0 45.0 1 Does::Protects(7.0), "Shaped to its first owner, who was about your size.";
    HealingPotion "Bandage" 10.0 0.1 0 Does::Heals("1d4", 1), "Clean linen, rolled around a pinch of moss.";
    HealingPotion "Healing potion" 2500.0 0.5 1 Does::Heals("2d6+2", 3), "Warm going down, and it tastes of nettles.";
    Poison "Vial of poison" 4000.0 0.1 1 Does::AsUsual, "The stopper is sealed with black wax.";
    ThrownFlask "Fire flask" 1500.0 1.0 0 Does::AsUsual, "Thin clay around something that hates the air.";
    Scroll "Scroll of flame" 5000.0 0.1 1 Does::AsUsual, "The ink is still warm.";
    Wand "Wand of frost" 40000.0 1.0 2 Does::Chills, "A birch twig that never thaws.";
    Ring "Ring of warding" 50000.0 0.0 2 Does::Guards, "A thin band, scratched by blows that missed.";
    Light "Torch" 2.0 1.0 0 Does::Stacks(10), "Rags and pitch on a stick.";
    PlainItem "Rope" 50.0 6.0 0 Does::AsUsual, "Hemp, and always a little shorter than you need.";
    PlainItem "Rations" 20.0 2.0 0 Does::Stacks(20), "Hard bread, harder cheese and dried fruit.";
    PlainItem "Bedroll" 60.0 5.0 0 Does::AsUsual, "Wool on the inside and oilcloth on the outside.";
    PlainItem "Lockpicks" 1000.0 0.5 0 Does::AsUsual, "Bent wires in a leather roll. Hard to explain.";
}

pub(super) fn add(draft: &mut Draft, answers: &Answers) -> Result<(), Refusal> {
    for ware in PACK {
        let ruleset = Ruleset::new(draft.document());
        let rarities = ruleset.rarities();
        let rarity = rarities.nth(ware.rarity.min(rarities.len().saturating_sub(1))).present().map(id_of);
        let mut fitted = templates::Answers {
            name: ware.name.to_owned(),
            summary: ware.summary.to_owned(),
            tags: Vec::new(),
            price: price(ruleset, ware.worth),
            weight: Some(if answers.units == Units::Metric { ware.pounds / 2.0 } else { ware.pounds }),
            ..ware.template.defaults_at(ruleset, rarity)
        };
        ware.does.fit(answers, &mut fitted);
        ware.template.add(draft, &fitted)?;
    }
    Ok(())
}

impl Does {
    fn fit(self, answers: &Answers, ware: &mut templates::Answers) {
        let damage = |summed: &str, in_pool: u16| match answers.roll.pool_die() {
            Some(sides) => Dice::new(in_pool, sides, 0),
            None => Dice::parse(summed),
        };
        match self {
            Self::AsUsual => {}
            Self::Strikes(summed, in_pool, damage_type, hands) => {
                ware.amount = damage(summed, in_pool);
                ware.damage_type = Some(damage_type.to_owned());
                ware.hands = hands;
            }
            Self::Shoots(summed, in_pool, ammunition) => {
                ware.amount = damage(summed, in_pool);
                ware.damage_type = Some("piercing".to_owned());
                ware.ammunition = Some(ammunition.to_owned());
            }
            Self::Protects(tenths) => ware.protection = (tenths * answers.roll.most_armor() as f64 / 10.0).ceil(),
            Self::Heals(summed, in_pool) => {
                ware.amount = if answers.roll.is_pool() { Some(Dice::fixed(in_pool)) } else { Dice::parse(summed) };
            }
            Self::Stacks(most) => ware.stack = Some(most),
            Self::Chills => {
                ware.spell = Spell::Harms;
                ware.damage_type = Some("cold".to_owned());
                ware.charges = 5;
                ware.regains = Dice::parse("1d4").map_or(Regains::All, Regains::Amount);
                ware.binds = answers.binding.is_some();
            }
            Self::Guards => ware.bonus = Bonus { amount: 1, to: BonusTo::Saves },
        }
    }
}

/// A round number of the largest coin that comes within a fifth of the worth.
fn price(ruleset: Ruleset<'_>, worth: f64) -> Option<Price> {
    let money = Money::read(ruleset, &Layers::default());
    let largest_first = &money.families.first()?.coins;
    let worth = match largest_first.iter().rev().nth(2) {
        Some(third) => worth * third.value as f64 / 100.0,
        // With fewer coins, small change would make the dear things too many digits long.
        None => worth * largest_first.first()?.value as f64 / 20.0,
    };
    let is_close = |count: f64| count.round() >= 1.0 && (count.round() / count - 1.0).abs() <= 0.2;
    let coin = largest_first.iter().find(|coin| is_close(worth / coin.value as f64)).or(largest_first.last())?;
    Some(Price { amount: (worth / coin.value as f64).round().max(1.0) as u64, coin: coin.id.to_owned() })
}
