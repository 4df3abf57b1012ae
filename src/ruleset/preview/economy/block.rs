//! What the Game Master reads about the economy. The wording is the Engine's, character for character.

use super::{ActiveSeller, Good, Market, World, market::Terms};
use crate::{
    ruleset::{
        model::{id_of, label_of},
        schema::paths,
    },
    text::words::{joined, numeral},
};

/// How many of a seller's wares the block names.
const NAMED_WARES: usize = 12;

const CAUTION: &str = "Never name a price or say how many are left of a ware this block does not name: try the buy \
    first and narrate what the Engine answers.";
const DISHONEST_BUYER: &str = "A dishonest seller buys a fake as what it seems; an honest one sees through it, says \
    what it truly is and pays what that is worth.";
const INSPECT: &str = "Looking an item over: when someone studies a ware or something they carry before trusting it, \
    write [inventory: action=\"inspect\" item=\"<its name>\" who=\"<who looks>\" seller=\"<the seller>\"] (no seller \
    for something in their own bag). The Engine rolls and answers what they found; narrate that, and never roll it \
    yourself. Each may try once.";
const HELD: &str = "A buy answered \"held\" was not paid: someone else in the party noticed something off about it. \
    Have them warn the buyer in their own voice before it changes hands, with no dice: a hint, a look, a quiet word, \
    unless their nature is to say it openly. If the buyer still wants it, write the buy again and it goes through.";

/// Where the Game Master has said that the party is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Whereabouts {
    Unsaid,
    /// A place with no size.
    NoMarket,
    /// A place of this rank.
    At(usize),
}

impl<'a> Market<'_, 'a> {
    /// The MARKET block at a place that was given no name, on the fresh day that a seed stands for.
    pub fn block(&self, whereabouts: Whereabouts, day: u64) -> String {
        let mut lines = match whereabouts {
            Whereabouts::Unsaid => {
                vec!["MARKET: no place said yet. Say where the party is with [place:] before anyone buys.".to_owned()]
            }
            Whereabouts::NoMarket => vec!["MARKET: Here has no market.".to_owned()],
            Whereabouts::At(rank) => self.trade_lines(rank, day),
        };
        lines.extend(spotting_lines(self.world));
        lines.join("\n")
    }

    fn trade_lines(&self, rank: usize, day: u64) -> Vec<String> {
        let (place, level) = (self.place_label(rank), self.default_level.label);
        let levels = self.level_list("");
        let mut lines = vec![format!("MARKET: Here, a {place}. Prices at {level}, the default level ({levels}).")];
        let allowed = self.allowed(rank);
        lines.extend(self.present(rank).map(|seller| self.seller_line(seller, &allowed, rank, day)));
        if self.present(rank).next().is_none() {
            lines.push("- No seller keeps shop in a place this size.".to_owned());
        }
        lines.push(CAUTION.to_owned());
        if let Some(share) = self.buy_back.map(numeral) {
            let purse = self.places.get(rank).and_then(|place| place.purse);
            let cap = purse.map(|purse| format!(", up to {purse} a day ({purse} left today)")).unwrap_or_default();
            lines.push(format!("Selling: sellers here buy what they sell at ×{share} of the {level} price{cap}."));
            lines.extend(self.present(rank).any(|seller| !seller.is_honest).then(|| DISHONEST_BUYER.to_owned()));
        }
        lines
    }

    fn level_list(&self, default_mark: &str) -> String {
        commas(self.levels.iter().map(|level| {
            let mark = if level.node.is_same(self.default_level.node) { default_mark } else { "" };
            format!("{} ×{}{mark}", level.label, numeral(level.times))
        }))
    }

    fn seller_line(
        &self,
        seller: &ActiveSeller<'a>,
        allowed: &[(&Good<'a>, Terms<'a>)],
        rank: usize,
        day: u64,
    ) -> String {
        let price = |cost| self.world.say(self.price(cost));
        let warning = |good: &Good<'a>| {
            let risk = good.item.data.get("risky").str().filter(|_| seller.is_honest);
            risk.map(|risk| format!(" (warn the buyer first: {risk})")).unwrap_or_default()
        };
        let mut wares = allowed.iter().filter(|(good, _)| seller.deals_in(good));
        let named = commas(wares.by_ref().take(NAMED_WARES).map(|(good, terms)| {
            let service = if good.is_service() { " (a service)" } else { "" };
            let left = terms.limit.map(|limit| format!(" ({} left)", Self::limit_today(good, limit, rank, day)));
            format!("{} {}{service}{}{}", good.item.label(), price(terms.cost), left.unwrap_or_default(), warning(good))
        }));
        let stock = commas(self.stock(seller, rank, day).iter().map(|(entry, count)| {
            let own = entry.good.item.label();
            let suffix = match entry.disguise {
                Some(_) => format!(" (FAKE: really {own}; this seller passes it off as the real thing)"),
                None => warning(entry.good),
            };
            format!("{} ×{count} {}{suffix}", entry.shown().item.label(), price(entry.cost))
        }));

        let mut line = format!("- {}", seller.label);
        line.extend(seller.only.map(|buyers| format!(" (to {buyers} only)")));
        line += if seller.is_honest { ": " } else { " (dishonest): " };
        line += if named.is_empty() { "nothing" } else { &named };
        line.extend(Some(wares.count()).filter(|more| *more > 0).map(|more| format!(", and {more} more")));
        line.extend((!stock.is_empty()).then(|| format!("; in stock today: {stock}")));
        line
    }
}

fn spotting_lines(world: &World<'_>) -> impl Iterator<Item = String> {
    let has_tells = world.visible_goods().any(|good| !good.item.data.get("tells").is_empty());
    let ways = commas(world.ruleset.at(paths::REVEALS).items().map(label_of));
    let reveal = (!ways.is_empty()).then(|| {
        format!(
            "A way of seeing through fakes cast on an item ({ways}): the same tag with with=\"<its name>\", and it \
             may be cast again."
        )
    });
    [(has_tells || reveal.is_some()).then(|| INSPECT.to_owned()), reveal, has_tells.then(|| HELD.to_owned())]
        .into_iter()
        .flatten()
}

impl World<'_> {
    /// The Game Master's instructions that hold the author's coins, places, price levels and tables. `…` stands for
    /// the Engine's fixed prose.
    pub fn instructions(&self) -> Vec<String> {
        let mut lines = Vec::from_iter(self.coin_instruction());
        if let Some(market) = Market::of(self) {
            let largest = market.place_label(market.places.len().saturating_sub(1));
            let places = commas(market.places.iter().map(|place| place.label));
            lines.push(format!(r#"- [place: name="Name" size="{largest}"] - … one of: {places} (smallest first). …"#));
            lines.push(format!(
                r#"- [inventory: action="buy" item="Name" count="1" level="{}" seller="Seller" who="Name"] - … Levels: {}; …"#,
                market.default_level.label,
                market.level_list(" (the default)"),
            ));
        }
        let tables = commas(self.tables().map(|table| format!("{} ({})", id_of(table), label_of(table))));
        lines.extend(
            (!tables.is_empty()).then(|| format!(r#"- [loot: table="id" who="Name"] - … Tables: {tables}. …"#)),
        );
        lines
    }

    fn coin_instruction(&self) -> Option<String> {
        let mut coins = self.money.coins.iter().filter(|coin| coin.in_play);
        let first = coins.next()?;
        let last = coins.rfind(|coin| coin.family == first.family).unwrap_or(first);
        let families = self
            .money
            .families
            .iter()
            .filter(|family| family.in_play)
            .map(|family| format!("{}: {}", family.label, commas(family.coins_in_play().map(|coin| coin.label))));
        Some(format!(
            r#"- [inventory: action="pay" amount="5 {}" who="Name"] and [inventory: action="earn" amount="12 {}" who="Name"] - … in the ruleset's coins ({}). …"#,
            last.label,
            first.label,
            joined(families, "; "),
        ))
    }
}

fn commas<T: AsRef<str>>(parts: impl Iterator<Item = T>) -> String {
    joined(parts, ", ")
}
