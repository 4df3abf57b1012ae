//! What a character carries, wears and has bound, and what that does to them.

use super::{BagLine, Found, RollChanges, Rolled, TestCharacter, Thing, exceeds};
use crate::{
    document::Node,
    ruleset::{
        model::{Amount, Item, ItemData, id_of, label_of},
        preview::{
            economy::World,
            item_text::{Holding, Piece, Reader, effect_phrases, value_name},
            sheet::{Held, Sheet},
        },
        schema::paths,
    },
    text::words::{listed, numeral},
};

/// A test character with their bag looked up in the ruleset.
pub struct EquippedCharacter<'w, 'a> {
    pub world: &'w World<'a>,
    pub character: &'a TestCharacter,
    /// In play, with the bag.
    pub sheet: Sheet<'a>,
    /// One for each line of the bag.
    pub carried: Vec<Carried<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Carried<'a> {
    pub what: What<'a>,
    pub holding: Holding,
    pub pieces: &'a [Piece],
    /// Of one piece.
    pub weight: f64,
}

#[derive(Clone, Copy, Debug)]
pub enum What<'a> {
    Item(Item<'a>),
    Coins(Amount<'a>),
    Plain(&'a str),
    /// The id of an item or a coin that the ruleset no longer has.
    Missing(&'a str),
}

impl<'a> Carried<'a> {
    pub fn item(self) -> Option<Item<'a>> {
        if let What::Item(item) = self.what { Some(item) } else { None }
    }

    /// How many of its first pieces are switched on.
    pub fn switched_on(self, first: u32) -> u32 {
        let has_switch = self.item().is_some_and(|item| item.data.has("toggle"));
        self.pieces.iter().take(first as usize).filter(|piece| has_switch && piece.switched_on).count() as u32
    }

    /// How many of its equipped pieces take no slot, for being switched on.
    pub fn slotless(self) -> u32 {
        let frees_slots = self.item().is_some_and(|item| item.data.at("toggle/freesSlots").is_true());
        if frees_slots { self.switched_on(self.holding.equipped) } else { 0 }
    }

    pub fn name(self) -> &'a str {
        match self.what {
            What::Item(item) => item.label(),
            What::Coins(amount) => amount.coin.label,
            What::Plain(name) | What::Missing(name) => name,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Load {
    pub weight: f64,
    pub encumbered_above: f64,
    pub limit: Option<f64>,
}

impl Load {
    pub fn is_encumbered(self) -> bool {
        exceeds(self.weight, self.encumbered_above)
    }

    pub fn is_over_limit(self) -> bool {
        self.limit.is_some_and(|limit| exceeds(self.weight, limit))
    }
}

/// How much of a slot, or of the binding limit, is taken.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Room<'a> {
    pub label: &'a str,
    pub used: f64,
    pub size: f64,
}

/// A number on the sheet that the bag changes.
#[derive(Clone, Debug, PartialEq)]
pub struct Shift {
    pub label: String,
    pub without: f64,
    pub with: f64,
    /// For a skill or a save, what the bag does besides: `+1d4, advantage`.
    pub remark: String,
}

impl<'w, 'a> EquippedCharacter<'w, 'a> {
    pub fn new(world: &'w World<'a>, character: &'a TestCharacter) -> Self {
        let ruleset = world.ruleset;
        let reference = |thing: &'a Thing| if let Thing::Item(reference) = thing { Some(&**reference) } else { None };
        let found = Found::new(ruleset, character.bag.iter().filter_map(|line| reference(&line.thing)));
        let look_up = |line: &'a BagLine| {
            let (thing, holding) = (&line.thing, line.holding);
            let what = match thing {
                Thing::Item(reference) => found.get(reference).map_or(What::Missing(reference), What::Item),
                Thing::Coin(id) => {
                    world.money.coin(id).map_or(What::Missing(id), |coin| What::Coins(coin.times(holding.count.into())))
                }
                Thing::Plain(name) => What::Plain(name),
            };
            let (holding, weight) = match what {
                What::Item(item) => {
                    (holding.as_allowed(item), holding.mask(ruleset, item).unwrap_or(item).weight(ruleset))
                }
                What::Coins(amount) => (holding, world.money.family(amount.coin).coin_weight()),
                What::Plain(_) | What::Missing(_) => (holding, 0.0),
            };
            Carried { what, holding, pieces: &line.pieces[..line.pieces.len().min(holding.count as usize)], weight }
        };
        let carried: Vec<_> = character.bag.iter().map(look_up).collect();
        let held: Vec<_> = carried.iter().filter_map(|c| Some(Held { item: c.item()?, holding: c.holding })).collect();
        Self { world, character, sheet: Sheet::fixed(ruleset, &character.sheet).holding(&held), carried }
    }

    fn items(&self) -> impl Iterator<Item = (Item<'a>, Holding)> {
        self.carried.iter().filter_map(|carried| Some((carried.item()?, carried.holding)))
    }

    pub fn purse(&self) -> Vec<Amount<'a>> {
        self.carried.iter().filter_map(|c| if let What::Coins(amount) = c.what { Some(amount) } else { None }).collect()
    }

    /// `None` in a ruleset where nothing has weight.
    pub fn load(&self) -> Option<Load> {
        let (carry, sheet) = (self.world.ruleset.carry().present()?, self.sheet.without_play());
        Some(Load {
            weight: self.carried.iter().map(|carried| carried.weight * f64::from(carried.holding.count)).sum(),
            encumbered_above: sheet.value(carry.get("encumberedAbove")),
            limit: carry.get("limit").present().map(|limit| sheet.value(limit)),
        })
    }

    pub fn binding(&self) -> Option<Room<'a>> {
        let binding = self.world.ruleset.binding().present()?;
        Some(Room {
            label: binding.get("label").str().unwrap_or("Bound"),
            used: self.items().map(|(_, holding)| f64::from(holding.bound)).sum(),
            size: self.sheet.without_play().value(binding.get("max")).floor().max(0.0),
        })
    }

    pub fn slots(&self) -> impl Iterator<Item = Room<'a>> {
        self.world.ruleset.slots().items().map(|slot| self.slot(slot))
    }

    fn slot(&self, slot: Node<'a>) -> Room<'a> {
        let taken = |item: Item<'_>| item.slots().get(id_of(slot)).num().unwrap_or(0.0);
        let used = |carried: &Carried<'_>| {
            Some(taken(carried.item()?) * f64::from(carried.holding.equipped - carried.slotless()))
        };
        let used = self.carried.iter().filter_map(used).sum();
        Room { label: label_of(slot), used, size: slot.get("count").num().unwrap_or(0.0) }
    }

    /// Why one more piece of an item cannot be put on.
    pub fn why_not_equip(&self, item: Item<'_>) -> Option<String> {
        if item.slots().is_empty() {
            return Some("It takes no slot".to_owned());
        }
        item.slots().members().find_map(|(id, taken)| {
            let Some(slot) = self.world.ruleset.slots().by_id(id).present() else {
                return Some(format!("The ruleset has no slot \"{id}\""));
            };
            let room = self.slot(slot);
            (room.used + taken.num().unwrap_or(0.0) > room.size).then(|| format!("No room in {}", room.label))
        })
    }

    /// Why one more piece of an item cannot be bound.
    pub fn why_not_bind(&self, item: Item<'a>) -> Option<String> {
        let Some(room) = self.binding().filter(|_| item.binds()) else {
            return Some("It does not bind".to_owned());
        };
        let is_worn = |reference: &str| {
            self.sheet.stacks().iter().any(|stack| stack.worn > 0 && stack.item.reference().to_string() == reference)
        };
        let label = |reference| self.world.ruleset.item(reference).map_or(reference, Item::label);
        let mut asked = item.data.at("binds/needsWorn").items().map(|group| group.get("anyOf").strs());
        match asked.find(|any_of| !any_of.clone().any(is_worn)) {
            Some(any_of) => Some(format!("It needs {} worn first", listed(any_of.map(label), "or"))),
            None => (room.used >= room.size).then(|| format!("{} is at its most, {}", room.label, numeral(room.size))),
        }
    }

    /// Each way in which the character falls short of what their items ask, as a sentence.
    pub fn shortfalls(&self) -> Vec<String> {
        let ruleset = self.world.ruleset;
        let short_of = |bounds: Node<'a>| {
            let limits = [("atLeast", "at least"), ("atMost", "at most")];
            let limits =
                limits.iter().filter_map(|(key, word)| Some(format!("{word} {}", numeral(bounds.get(key).num()?))));
            let has = numeral(self.sheet.value(bounds.get("value")));
            format!("{} {} (has {has})", value_name(ruleset, bounds.get("value")), listed(limits, "and"))
        };
        let needs = |holder: Node<'a>, key: &str| {
            let joint = if holder.get(&format!("{key}Any")).is_true() { "or" } else { "and" };
            listed(holder.get(key).items().filter(|bounds| !self.sheet.within(*bounds)).map(short_of), joint)
        };
        let mut found = Vec::new();
        for stack in self.sheet.stacks() {
            let (label, data) = (stack.item.label(), stack.item.data);
            found.extend(self.sheet.unmet(*stack).map(|entry| {
                let phrases = effect_phrases(ruleset, entry.get("otherwise"), Reader::Player).join("; ");
                format!("{label} needs {}{}{phrases}", short_of(entry), if phrases.is_empty() { "" } else { ", so: " })
            }));
            if stack.is_refused {
                found.push(format!("{label} counts as not worn: it needs {}", needs(data.get("binds"), "needs")));
            }
            if !self.sheet.may_use(data, "userNeeds") {
                found.push(format!("{label} cannot be used: it needs {}", needs(data, "userNeeds")));
            }
        }
        found
    }

    /// What each item's effect in force is said to do.
    pub fn effects(&self) -> Vec<String> {
        let said = self.sheet.stacks().iter().filter_map(|stack| {
            let phrases = effect_phrases(self.world.ruleset, stack.effect(), Reader::Player);
            (!phrases.is_empty()).then(|| format!("{}: {}", stack.item.label(), phrases.join("; ")))
        });
        said.collect()
    }

    /// The abilities, shown derived values, skills and saves that are not what they would be with an empty bag.
    pub fn shifts(&self) -> Vec<Shift> {
        type Read = fn(&Sheet<'_>, Node<'_>) -> (f64, String);
        fn roll(sheet: &Sheet<'_>, node: Node<'_>, rolled: Rolled<'_>) -> (f64, String) {
            let changes = RollChanges::of(sheet, rolled);
            (sheet.skill(node) + changes.flat, changes.remark(sheet))
        }
        let parts: [(&str, Read); 4] = [
            (paths::ABILITIES, |sheet, ability| (sheet.score(id_of(ability)), String::new())),
            (paths::DERIVED, |sheet, derived| (sheet.derived(id_of(derived)), String::new())),
            (paths::SKILLS, |sheet, skill| roll(sheet, skill, Rolled::Skill(skill))),
            (paths::SAVES, |sheet, save| roll(sheet, save, Rolled::Save(save))),
        ];
        let bare = self.sheet.holding(&[]);
        let mut shifts = Vec::new();
        for (path, read) in parts {
            for node in self.world.ruleset.at(path).items().filter(|node| !self.sheet.hides(*node)) {
                let ((without, usual), (with, remark)) = (read(&bare, node), read(&self.sheet, node));
                if (with - without).abs() > 0.0 || remark != usual {
                    shifts.push(Shift { label: label_of(node).to_owned(), without, with, remark });
                }
            }
        }
        shifts
    }
}
