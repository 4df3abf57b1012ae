//! `rulesmith show price`

use anyhow::Result;

use super::{Subject, find_item, find_market, unknown};
use crate::{
    cli::{Status, print, refusal},
    ruleset::{
        model::id_of,
        preview::economy::{Market, Price},
    },
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    subject: Subject,
    /// The item, as catalog/entry
    #[arg(value_name = "REF")]
    item: String,
    /// A price level other than the default one
    #[arg(long, value_name = "ID")]
    level: Option<String>,
    /// How many are bought
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
}

pub fn run(args: &Args) -> Result<Status> {
    let store = args.subject.load()?;
    let world = args.subject.world(&store)?;
    let times = match &args.level {
        None => Market::of(&world).map_or(1.0, |market| market.default_level.times),
        Some(name) => {
            let market = find_market(&world)?;
            let levels = market.levels.iter().map(|level| id_of(level.node));
            market.level_named(name).ok_or_else(|| unknown("price level", name, levels))?.times
        }
    };
    let cost = world.buying_cost(find_item(&world, &args.item)?);
    let cost = cost.map_err(|reason| refusal(format!("{} has no price. {}", args.item, reason.words)))?;
    print(world.say(Price::of(cost, times).for_count(args.count.into())))?;
    Ok(Status::Fine)
}
