//! What happens when a character takes a kit.

use super::{
    EquippedCharacter, Kit, Picks, TestCharacter, exceeds,
    gear::{Contents, Gift},
};
use crate::{
    document::Node,
    odds::Roller,
    ruleset::{
        model::{ItemData, id_of, label_of},
        preview::{economy::World, item_text::prefixed},
    },
    text::words::joined,
};

/// The most pieces of one entry that are put on.
const MOST_EQUIPPED: u32 = 16;

/// The outcome of taking a kit, for the options picked.
#[derive(Clone, Debug, PartialEq)]
pub struct Taken {
    /// The lines at the foot of the player's dialog.
    pub remarks: Vec<String>,
    /// What goes into the bag: `Torch x3`.
    pub entries: Vec<String>,
    pub equipped: Vec<String>,
    /// Marked to be equipped, and left in the bag for want of a slot.
    pub unequipped: Vec<String>,
    pub journal: String,
    /// The character afterwards, or why the Engine refuses.
    pub after: Result<TestCharacter, &'static str>,
}

impl<'a> Kit<'_, 'a> {
    /// The kit of this one's group that the character has already taken.
    pub fn earlier(&self) -> Option<Node<'a>> {
        let kits = self.bearer.world.ruleset.starting_gear();
        let group = self.node.get("group").str();
        let in_group = |kit: &Node<'_>| kit.is_same(self.node) || (group.is_some() && kit.get("group").str() == group);
        self.bearer.character.kits.iter().filter_map(|id| kits.by_id(id).present()).find(in_group)
    }

    /// Without a roller, coins that are still to be rolled count as nothing. The error says what is still to be done.
    pub fn take(&self, picks: &Picks, roller: Option<&mut Roller>) -> Result<Taken, String> {
        let (bearer, who) = (self.bearer, self.bearer.character.name());
        let is_empty = self.contents(picks, Some(&mut Roller::seeded(0)))?.gifts.is_empty();
        let Contents { mut gifts, left_out } = self.contents(picks, roller)?;
        let mut had = Vec::new();
        for gift in
            gifts.iter_mut().filter(|gift| !picks.again && gift.item.is_some_and(|item| !item.slots().is_empty()))
        {
            if let Some(line) = bearer.character.bag.iter().find(|line| line.thing == gift.thing) {
                gift.count = gift.count.saturating_sub(line.holding.count);
                had.push(gift.name);
            }
        }
        gifts.retain(|gift| gift.count > 0);

        let weight: f64 = gifts.iter().map(|gift| gift.weight * f64::from(gift.count)).sum();
        let room = bearer.load().and_then(|load| Some(load.limit? - load.weight));
        let is_too_heavy = weight > 0.0 && room.is_some_and(|room| exceeds(weight, room));
        let weighs = room.map(|room| match (bearer.weight_text(weight), bearer.weight_text(room.max(0.0))) {
            (weight, room) if is_too_heavy => format!("Weighs {weight}, more than the {room} {who} can still carry."),
            (weight, room) => format!("Weighs {weight}; {who} can carry {room} more."),
        });
        let remarks = [
            is_empty.then(|| "Nothing of this gear is in this game.".to_owned()),
            (!left_out.is_empty()).then(|| format!("Not in this game, so left out: {}", left_out.join(", "))),
            weighs,
        ];
        let refusals = [
            (is_empty, "There is nothing to give"),
            (self.earlier().is_some() && !picks.again, "A bag takes one kit of each group"),
            (is_too_heavy, "It is too heavy"),
        ];

        let (after, equipped, unequipped) = self.put_on(&gifts);
        let entries: Vec<_> = gifts.iter().map(|gift| with_count(gift.name, gift.count)).collect();
        let took = (!entries.is_empty()).then(|| format!("{who} took {}.", entries.join(", ")));
        let had = (!had.is_empty()).then(|| format!("{who} already had {}.", had.join(", ")));
        Ok(Taken {
            remarks: remarks.into_iter().flatten().collect(),
            journal: format!("Starting gear: {}\n{}", label_of(self.node), joined(took.into_iter().chain(had), " ")),
            after: refusals.into_iter().find(|(holds, _)| *holds).map_or(Ok(after), |(_, why)| Err(why)),
            entries,
            equipped,
            unequipped,
        })
    }

    /// The character with the gifts, then what of them is put on and what finds no room.
    fn put_on(&self, gifts: &[Gift<'a>]) -> (TestCharacter, Vec<String>, Vec<String>) {
        let mut after = self.bearer.character.clone();
        after.kits.push(id_of(self.node).to_owned());
        let lines: Vec<usize> = gifts.iter().map(|gift| after.add(gift.thing.clone(), gift.count)).collect();
        let (world, filled) = (World::plain(self.bearer.world.ruleset), after.clone());
        let mut dressed = EquippedCharacter::new(&world, &filled);
        let (mut equipped, mut unequipped) = (Vec::new(), Vec::new());
        for (gift, line) in gifts.iter().zip(lines).filter(|(gift, _)| gift.equip) {
            let mut worn = 0;
            while worn < gift.count.min(MOST_EQUIPPED)
                && gift.item.is_some_and(|item| dressed.why_not_equip(item).is_none())
            {
                dressed.carried[line].holding.equipped += 1;
                worn += 1;
            }
            after.bag[line].holding.equipped += worn;
            equipped.extend((worn > 0).then(|| with_count(gift.name, worn)));
            unequipped.extend((worn < gift.count).then(|| with_count(gift.name, gift.count - worn)));
        }
        (after, equipped, unequipped)
    }
}

fn with_count(name: &str, count: u32) -> String {
    format!("{name}{}", prefixed(" x", Some(count).filter(|count| *count > 1)))
}
