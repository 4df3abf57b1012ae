//! What a kit would cost to buy, whoever takes it and whatever they already have.

use super::gear::{coins_given, count_of};
use crate::{
    document::Node,
    odds::Dice,
    ruleset::{
        model::Amount,
        preview::{
            economy::{World, line_items},
            sheet::Sheet,
        },
    },
};

/// The least and the most that something comes to in each family of coins, counted in the family's smallest.
#[derive(Clone, Debug, PartialEq)]
pub struct Worth(Vec<Bounds>);

type Bounds = (f64, f64);

/// Coins that are read from the sheet count as on a blank one.
pub struct KitPricer<'w, 'a> {
    world: &'w World<'a>,
    sheet: Sheet<'a>,
}

impl<'w, 'a> KitPricer<'w, 'a> {
    pub fn new(world: &'w World<'a>) -> Self {
        Self { world, sheet: Sheet::blank(world.ruleset) }
    }

    pub fn kit(&self, kit: Node<'a>) -> Worth {
        let choice = |choice: Node<'a>| self.one_of(choice.get("options").items().map(|option| self.lines(option)));
        self.sum(kit.get("choices").items().map(choice).chain([self.lines(kit)]))
    }

    /// Of the lines of a kit or of an option.
    pub fn lines(&self, holder: Node<'a>) -> Worth {
        self.sum(holder.get("lines").items().map(|line| self.line(line)))
    }

    pub fn line(&self, line: Node<'a>) -> Worth {
        let money = &self.world.money;
        if let Some(coin) = line.get("coins").str().and_then(|id| money.coin(id)) {
            let rolled = [Dice::min, Dice::max].map(|roll| coins_given(&self.sheet, line, roll));
            let each = money.family(coin).in_play.then(|| coin.times(1));
            return self.one_of(rolled.into_iter().map(|count| self.amount(each, count as f64)));
        }
        let goods = line_items(line).filter_map(|reference| self.world.good(reference));
        let given = goods.filter(|good| !good.is_hidden && !good.is_service());
        self.one_of(given.map(|good| self.amount(good.cost, count_of(line).into())))
    }

    /// `3 shillings`, `2 to 5 crowns`, or no text when it is worth nothing.
    pub fn say(&self, worth: &Worth) -> String {
        let is_same_coin = |name: &str, plural: &str| {
            name == plural || self.world.money.coins.iter().any(|coin| coin.one == Some(name) && coin.label == plural)
        };
        let families = worth.0.iter().enumerate().filter(|(_, (_, most))| *most > 0.0);
        let said = families.map(|(family, (least, most))| {
            let [from, to] = [*least, *most].map(|worth| self.world.say_roughly(family, worth));
            match (from.split_once(' '), to.split_once(' ')) {
                _ if from == to => to,
                _ if *least == 0.0 => format!("up to {to}"),
                (Some((count, coin)), Some((_, same))) if is_same_coin(coin, same) => format!("{count} to {to}"),
                _ => format!("{from} to {to}"),
            }
        });
        said.collect::<Vec<_>>().join(" and ")
    }

    fn amount(&self, each: Option<Amount<'a>>, count: f64) -> Worth {
        let mut worth = Worth(vec![(0.0, 0.0); self.world.money.families.len()]);
        if let Some(each) = each {
            let total = each.worth() as f64 * count;
            worth.0[each.coin.family] = (total, total);
        }
        worth
    }

    fn sum(&self, parts: impl Iterator<Item = Worth>) -> Worth {
        self.combined(parts, |a, b| (a.0 + b.0, a.1 + b.1))
    }

    fn one_of(&self, parts: impl Iterator<Item = Worth>) -> Worth {
        self.combined(parts, |a, b| (a.0.min(b.0), a.1.max(b.1)))
    }

    fn combined(&self, parts: impl Iterator<Item = Worth>, join: fn(Bounds, Bounds) -> Bounds) -> Worth {
        let whole = parts.reduce(|a, b| Worth(a.0.into_iter().zip(b.0).map(|(a, b)| join(a, b)).collect()));
        whole.unwrap_or_else(|| self.amount(None, 0.0))
    }
}
