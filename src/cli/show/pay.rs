//! `rulesmith show pay`

use anyhow::{Result, anyhow};
use serde_json::{Value, json};

use super::{Subject, unknown};
use crate::{
    cli::{Status, print, refusal},
    ruleset::{
        model::Amount,
        preview::economy::{Payment, Price, World},
    },
    text::words::quoted,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    subject: Subject,
    /// How many coins are owed
    amount: u64,
    /// The coin that they are owed in
    coin: String,
    /// The coins held, such as crown=1,penny=3. It may be empty
    #[arg(long, value_name = "COIN=N,…", num_args = 0..=1, default_value = "", default_missing_value = "")]
    purse: String,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    let store = args.subject.load()?;
    let world = args.subject.world(&store)?;
    match pay(&world, args) {
        Ok(payment) if args.json => print(json!({ "paid": counts(&payment.paid), "change": counts(&payment.change) }))?,
        Ok(payment) => print(payment.note().as_deref().unwrap_or("Nothing to pay."))?,
        Err((reason, error)) => {
            reason.filter(|_| args.json).map_or(Ok(()), |reason| print(json!({ "refused": reason })))?;
            return Err(error);
        }
    }
    Ok(Status::Fine)
}

/// An error, with the Engine's word for it when the Engine would refuse too.
type Refused = (Option<&'static str>, anyhow::Error);

fn pay<'a>(world: &World<'a>, args: &Args) -> Result<Payment<'a>, Refused> {
    let money = &world.money;
    let in_play = || money.coins.iter().filter(|coin| coin.in_play).map(|coin| coin.id);
    let unknown_coin = |name: &str| (Some("unknown-coin"), unknown("coin in play", name, in_play()));
    if in_play().next().is_none() {
        return Err((Some("no-currencies"), refusal("this game has no coins")));
    }
    let coin = money.named(&args.coin).ok_or_else(|| unknown_coin(&args.coin))?;
    let held = |part: &str| {
        let pair =
            part.split_once('=').and_then(|(name, count)| Some((name.trim(), count.trim().parse::<u64>().ok()?)));
        let (name, count) =
            pair.ok_or_else(|| (None, anyhow!("{} in --purse is not like {}=3", quoted(part), coin.id)))?;
        // A coin that a layer removes can still be held.
        Ok(money.coin(name).or_else(|| money.named(name)).ok_or_else(|| unknown_coin(name))?.times(count.into()))
    };
    let purse = args.purse.split(',').filter(|part| !part.trim().is_empty()).map(held);
    let purse = purse.collect::<Result<Vec<_>, Refused>>()?;
    world.pay(coin.times(args.amount.into()), &purse).map_err(|owed| {
        (Some("cannot-afford"), refusal(format!("the purse is {} short", world.say(Price { coin, owed }))))
    })
}

fn counts(amounts: &[Amount<'_>]) -> Value {
    amounts.iter().map(|amount| (amount.coin.id, u64::try_from(amount.count).unwrap_or(u64::MAX))).collect()
}
