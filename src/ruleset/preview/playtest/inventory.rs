//! A bag as the Game Master reads it, and the chips that the player sees above it.

use super::{Company, EquippedCharacter, TestCharacter, What, equipped::Room};
use crate::{
    ruleset::{
        model::{Amount, Family},
        preview::item_text::{GmEntry, aside, hundredths, prefixed},
    },
    text::words::{joined, numeral},
};

impl EquippedCharacter<'_, '_> {
    /// The Game Master's inventory block. There is none when there is nothing to list.
    pub fn block(&self) -> Option<String> {
        let (name, has_coins) = (self.character.name(), self.world.money.coins.iter().any(|coin| coin.in_play));
        let unlisted = prefixed("\n", has_coins.then_some("Party members not listed carry nothing, coins included."));
        let only_bag = |bearer: &Self| {
            bearer.line(
                &format!("{}'s PACK", bearer.character.name()),
                " - the only bag in the party, everything the party carries",
            )
        };
        let player = || EquippedCharacter::new(self.world, TestCharacter::blank());
        let is_empty = self.entries().is_empty();
        (has_coins || !is_empty).then(|| match self.character.company {
            Company::Alone => self.line("PLAYER INVENTORY", "") + &unlisted,
            Company::Leader => only_bag(self),
            Company::Director => {
                self.line("PARTY PACK", " - the party's one shared pack, everything the party carries")
            }
            Company::Companion if is_empty => only_bag(&player()),
            Company::Companion => {
                let first = prefixed("\n", has_coins.then(|| player().line("- Player", "")));
                format!("PARTY INVENTORY:{first}\n{}{unlisted}", self.line(&format!("- {name}"), ""))
            }
        })
    }

    fn line(&self, heading: &str, remark: &str) -> String {
        let entries = Some(self.entries()).filter(|entries| !entries.is_empty());
        format!("{heading}{}{remark}: {}", aside(&self.note()), entries.as_deref().unwrap_or("nothing"))
    }

    fn entries(&self) -> String {
        let entries = self.carried.iter().filter_map(|carried| match carried.what {
            What::Item(item) => Some(GmEntry::in_play(self.world, item, carried.holding, carried.pieces)),
            What::Coins(amount) => Some(GmEntry::coins(self.world, amount)),
            What::Plain(name) => Some(GmEntry::plain(name, carried.holding.count)),
            What::Missing(_) => None,
        });
        joined(entries.map(|entry| entry.to_string()), "; ")
    }

    fn note(&self) -> String {
        let load = self.load().map(|load| {
            let (most, state) =
                (prefixed(", most ", load.limit.map(hundredths)), load.is_encumbered().then_some("encumbered"));
            format!(
                "load {} of {}{most}{}",
                hundredths(load.weight),
                hundredths(load.encumbered_above),
                prefixed(", ", state)
            )
        });
        let slots = joined(self.slots().map(|slot| taken(slot, " of ")), ", ");
        let parts = [
            load,
            self.binding().map(|room| taken(room, " of ")),
            Some(slots),
            self.world.money.purse_text(&self.purse()),
        ];
        joined(parts.into_iter().flatten(), "; ")
    }

    /// The chips above the player's bag, each with whether it tells of trouble.
    pub fn chips(&self) -> Vec<(String, bool)> {
        let load = self.load().map(|load| {
            let states = [(load.is_encumbered(), " · Encumbered"), (load.is_over_limit(), " · Over limit")];
            let states: String = states.into_iter().filter_map(|(holds, text)| holds.then_some(text)).collect();
            let most = prefixed(", at most ", load.limit.map(|limit| self.weight_text(limit)));
            (
                format!("Load {}/{}{most}{states}", hundredths(load.weight), self.weight_text(load.encumbered_above)),
                !states.is_empty(),
            )
        });
        let rooms =
            self.binding().into_iter().chain(self.slots()).map(|room| (taken(room, "/"), room.used > room.size));
        let purse = self.purse();
        let coins = self.world.money.families.iter().filter_map(|family| coin_chip(family, &purse));
        load.into_iter().chain(rooms).chain(coins.map(|chip| (chip, false))).collect()
    }

    /// A weight as the player sees it: `2.5 lb`.
    pub fn weight_text(&self, weight: f64) -> String {
        hundredths(weight) + &prefixed(" ", self.world.ruleset.carry().get("unit").str())
    }
}

fn taken(room: Room<'_>, joint: &str) -> String {
    format!("{} {}{joint}{}", room.label, numeral(room.used), numeral(room.size))
}

fn coin_chip(family: &Family<'_>, purse: &[Amount<'_>]) -> Option<String> {
    let held: Vec<_> =
        family.coins_in_play().filter_map(|coin| purse.iter().find(|held| held.coin.id == coin.id)).collect();
    let smallest = family.coins_in_play().next_back().filter(|_| !held.is_empty())?;
    let coins = joined(held.iter().map(|held| format!("{} x{}", held.coin.label, held.count)), ", ");
    let worth = held.iter().map(|held| held.worth()).sum::<u128>() / smallest.value;
    Some(format!("{}: {coins} (worth {worth} {})", family.label, smallest.label))
}
