//! `rulesmith show`: previews. They check nothing, so they work on a ruleset that has errors elsewhere.

mod attack;
mod item;
mod loot;
mod market;
mod pay;
mod price;

use anyhow::Result;

use super::{
    Status, refusal,
    subject::{Subject, unknown},
};
use crate::ruleset::preview::economy::{Good, Market, World};

#[derive(clap::Subcommand)]
pub enum Args {
    /// What the Game Master or the player sees of one new, unworn item
    Item(item::Args),
    /// The exact odds of one attack with a weapon against a creature
    Attack(attack::Args),
    /// The exact odds of a loot table
    Loot(loot::Args),
    /// What the Game Master reads about a market on a fresh day
    Market(market::Args),
    /// An item's price, as the Engine says it
    Price(price::Args),
    /// The coins that pay a price from a purse, and the change
    Pay(pay::Args),
}

pub fn run(args: &Args) -> Result<Status> {
    match args {
        Args::Item(args) => item::run(args),
        Args::Attack(args) => attack::run(args),
        Args::Loot(args) => loot::run(args),
        Args::Market(args) => market::run(args),
        Args::Price(args) => price::run(args),
        Args::Pay(args) => pay::run(args),
    }
}

/// The item that `catalog/entry` names, hidden or not.
fn find_item<'w, 'a>(world: &'w World<'a>, reference: &str) -> Result<&'w Good<'a>> {
    let known = world.goods().iter().map(|good| good.item.reference().to_string());
    world.good(reference).ok_or_else(|| unknown("item", reference, known))
}

fn find_market<'w, 'a>(world: &'w World<'a>) -> Result<Market<'w, 'a>> {
    Market::of(world).ok_or_else(|| refusal("this ruleset has no market"))
}
