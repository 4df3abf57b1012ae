//! What can be done with a line of the bag.

use super::{PieceAt, Play, Played};
use crate::{
    odds::Roller,
    ruleset::{
        model::{Item, ItemData, label_of},
        preview::{
            item_text::{Counter, Holding},
            playtest::{Carried, EquippedCharacter},
        },
    },
    text::words::{counted, joined},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    Equip,
    TakeOff,
    Bind,
    Unbind,
    Disguise,
    Unmask,
    SwitchOn,
    SwitchOff,
    /// The item's own use, or the further use at this position.
    Use(Option<usize>),
    /// A plain attack, or one in the mode at this position.
    Attack(Option<usize>),
    /// Adds the extra at this position of `attack.spends` to a hit.
    AddToHit(usize),
    Reload,
    /// Lets the time pass after which an empty item recharges.
    Wait,
}

impl Deed {
    /// For a deed that turns a state on or off, whether that state holds before it.
    pub fn state_before(self) -> Option<bool> {
        match self {
            Self::Bind | Self::SwitchOn => Some(false),
            Self::Unbind | Self::SwitchOff => Some(true),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub deed: Deed,
    /// In the ruleset's own words where it has some.
    pub label: String,
    /// Why the Engine would refuse it now.
    pub refusal: Option<String>,
}

impl<'a> EquippedCharacter<'_, 'a> {
    pub(super) fn item_at(&self, line: usize) -> Option<(Carried<'a>, Item<'a>)> {
        let carried = *self.carried.get(line)?;
        Some((carried, carried.item()?))
    }

    pub fn offers(&self, line: usize) -> Vec<Offer> {
        let Some((carried, item)) = self.item_at(line) else { return Vec::new() };
        let Holding { count, equipped, bound, unmasked } = carried.holding;
        let (data, binding) = (item.data, self.world.ruleset.binding_word());
        let (attack, switch) = (data.get("attack"), data.at("toggle/label").str().unwrap_or("Switch"));
        let switched_on = carried.switched_on(count);
        let using = data.at("use/title").str().or(data.at("use/label").str()).unwrap_or("Use");
        let shoots = attack.has("ammo") || attack.has("clip");

        let mut deeds = Vec::new();
        let mut offer = |is_offered: bool, deed: Deed, label: &str| {
            deeds.extend(is_offered.then(|| (deed, label.to_owned())));
        };
        offer(!item.slots().is_empty() && equipped < count, Deed::Equip, "Equip");
        offer(equipped > 0, Deed::TakeOff, "Take off");
        offer(bound > 0, Deed::Unbind, binding);
        offer(item.binds() && bound < count, Deed::Bind, binding);
        offer(switched_on > 0, Deed::SwitchOff, switch);
        offer(data.has("toggle") && switched_on < count, Deed::SwitchOn, switch);
        offer(data.has("use"), Deed::Use(None), using);
        for (index, more) in data.get("moreUses").items().enumerate() {
            offer(true, Deed::Use(Some(index)), label_of(more));
        }
        offer(shoots, Deed::Attack(None), "Shoot");
        for (index, mode) in attack.get("modes").items().enumerate() {
            offer(shoots || mode.has("charges"), Deed::Attack(Some(index)), label_of(mode));
        }
        for (index, extra) in attack.get("spends").items().enumerate() {
            offer(true, Deed::AddToHit(index), label_of(extra));
        }
        offer(Counter::clip(item).is_some(), Deed::Reload, "Reload");
        offer(self.waiting(line, item).is_some(), Deed::Wait, "Let time pass");
        offer(item.is_fake() && unmasked, Deed::Disguise, "Disguise");
        offer(item.is_fake() && !unmasked, Deed::Unmask, "Unmask");
        deeds.into_iter().map(|(deed, label)| Offer { deed, label, refusal: self.refusal(line, item, deed) }).collect()
    }

    fn refusal(&self, line: usize, item: Item<'a>, deed: Deed) -> Option<String> {
        match deed {
            Deed::Equip => self.why_not_equip(item),
            Deed::Bind => self.why_not_bind(item),
            // Switched off, it needs its slots back.
            Deed::SwitchOff if self.carried[line].slotless() > 0 => self.why_not_equip(item),
            Deed::Use(which) => self.plan_use(line, item, which).err(),
            Deed::Attack(mode) => self.plan_attack(line, item, mode).err(),
            Deed::AddToHit(which) => self.plan_extra(line, item, which).err(),
            Deed::Reload => self.plan_reload(line, item).err(),
            _ => None,
        }
    }

    /// Does one of a line's [offers](Self::offers), as the Game Master would: a curse stops nothing.
    pub fn perform(&self, line: usize, deed: Deed, roller: &mut Roller) -> Result<Played, String> {
        let offer = self.offers(line).into_iter().find(|offer| offer.deed == deed);
        let (offer, (carried, item)) = offer.zip(self.item_at(line)).ok_or("That cannot be done with it")?;
        offer.refusal.map_or(Ok(()), Err)?;
        let mut play = Play::new(self, roller);
        play.after.bag[line].holding = carried.holding;
        let holding = &mut play.after.bag[line].holding;
        match deed {
            Deed::Equip => holding.equipped += 1,
            Deed::TakeOff => holding.equipped -= 1,
            Deed::Bind => holding.bound += 1,
            Deed::Unbind => holding.bound -= 1,
            Deed::Disguise => holding.unmasked = false,
            Deed::Unmask => holding.unmasked = true,
            Deed::SwitchOn => play.switch(line, item, true),
            Deed::SwitchOff => play.switch(line, item, false),
            Deed::Use(which) => play.use_item(item, &self.plan_use(line, item, which)?),
            Deed::Attack(mode) => play.attack(item, &self.plan_attack(line, item, mode)?),
            Deed::AddToHit(which) => play.attack(item, &self.plan_extra(line, item, which)?),
            Deed::Reload => play.reload(item, &self.plan_reload(line, item)?),
            Deed::Wait => play.wait(line, item),
        }
        if matches!(deed, Deed::Bind | Deed::Use(_)) && item.is_fake() && !carried.holding.unmasked {
            play.after.bag[line].holding.unmasked = true;
            play.say(format!("That shows it for what it is: {}.", item.label()));
        }
        if matches!(deed, Deed::TakeOff | Deed::Unbind) && item.is_cursed() && carried.holding.bound > 0 {
            play.say("Only the Game Master can do that. A player would be refused, since it is cursed.");
        }
        Ok(play.finish())
    }

    /// What the curse on a line's item means for a player, if it has one.
    pub fn curse(&self, line: usize) -> Option<String> {
        let (carried, _) = self.item_at(line).filter(|(_, item)| item.is_cursed())?;
        let word = self.world.ruleset.binding_word();
        Some(match carried.holding.bound {
            0 => format!("Cursed: once {word} is ticked, a player could not take it off."),
            _ => format!("Cursed: a player could not take it off, give it away, drop it or untick {word}."),
        })
    }
}

impl<'a> Play<'_, '_, 'a> {
    fn switch(&mut self, line: usize, item: Item<'a>, is_on: bool) {
        let pieces = self.bearer.carried[line].pieces;
        let index = pieces.iter().position(|piece| piece.switched_on != is_on).unwrap_or(pieces.len());
        self.piece(PieceAt { line, index }).switched_on = is_on;
        let toggle = item.data.get("toggle");
        let mut clauses = item.data.at("attack/plus").items().filter(|it| it.get("when").str() == Some("toggled"));
        let effects = [
            clauses.next().map(|_| "its hits deal their extra damage".to_owned()),
            toggle.get("freesSlots").is_true().then(|| "it takes no slot".to_owned()),
            toggle
                .get("rounds")
                .int()
                .map(|rounds| format!("it lasts {} of a fight", counted(rounds as usize, "round"))),
        ];
        let effects = joined(effects.into_iter().flatten().filter(|_| is_on), ", and ");
        let state = format!("{} is {}", label_of(toggle), if is_on { "on" } else { "off" });
        self.say(joined([state, effects], ": ") + ".");
    }

    fn wait(&mut self, line: usize, item: Item<'a>) {
        let Some((at, counter)) = self.bearer.waiting(line, item) else { return };
        let recharge = counter.node.get("recharge");
        let days = recharge.at("after/days").int().map(|days| counted(days as usize, "day"));
        let hours = recharge.at("after/hours").present().map(|hours| counted(self.roll(hours) as usize, "hour"));
        let regained = self.regain(at, counter, recharge.get("amount"));
        self.say(format!("After {}: {regained}.", joined(days.into_iter().chain(hours), " and ")));
    }
}
