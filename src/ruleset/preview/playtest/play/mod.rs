//! Playing with the bag: wearing, using, shooting and resting. Each gives the character afterwards, and a report.

mod counters;
mod deeds;
mod resting;
mod shooting;
#[cfg(test)]
mod tests;
mod using;

pub use deeds::Offer;

use super::{EquippedCharacter, TestCharacter, Thing};
use crate::{
    document::Node,
    odds::{Dice, Roller},
    ruleset::{
        model::{id_of, is_wound_track, label_of},
        preview::item_text::{Counter, Piece},
        schema::id_kinds,
    },
    text::words::numeral,
};

/// More new pieces than this are not rolled for, and arrive full.
const MOST_ROLLED: usize = 100;

#[derive(Clone, Debug, PartialEq)]
pub struct Played {
    pub after: TestCharacter,
    /// What happened, a sentence each.
    pub report: Vec<String>,
}

/// Something being played out. Lines of the bag keep their positions until it is finished.
struct Play<'p, 'w, 'a> {
    /// As they were before.
    bearer: &'p EquippedCharacter<'w, 'a>,
    roller: &'p mut Roller,
    after: TestCharacter,
    report: Vec<String>,
}

/// One piece of a line of the bag.
#[derive(Clone, Copy, Debug)]
struct PieceAt {
    line: usize,
    index: usize,
}

impl EquippedCharacter<'_, '_> {
    /// Adds to the bag. An item that is found with a rolled number of charges or uses gets its roll.
    pub fn receive(&self, thing: Thing, count: u32, roller: &mut Roller) -> Played {
        let mut play = Play::new(self, roller);
        play.receive(thing, count);
        play.finish()
    }
}

impl<'p, 'w, 'a> Play<'p, 'w, 'a> {
    fn new(bearer: &'p EquippedCharacter<'w, 'a>, roller: &'p mut Roller) -> Self {
        Self { bearer, roller, after: bearer.character.clone(), report: Vec::new() }
    }

    fn finish(mut self) -> Played {
        self.after.bag.retain(|line| line.holding.count > 0);
        for line in &mut self.after.bag {
            while line.pieces.pop_if(|piece| *piece == Piece::default()).is_some() {}
        }
        Played { after: self.after, report: self.report }
    }

    fn say(&mut self, sentence: impl Into<String>) {
        self.report.push(sentence.into());
    }

    fn receive(&mut self, thing: Thing, count: u32) {
        let item = if let Thing::Item(reference) = &thing { self.bearer.world.ruleset.item(reference) } else { None };
        let line = self.after.add(thing, count);
        let held = self.after.bag[line].holding.count as usize;
        for counter in item.into_iter().flat_map(Counter::all) {
            let Some(dice) = counter.node.get("rolled").str().and_then(Dice::parse) else { continue };
            for index in held.saturating_sub(count as usize)..held.min(MOST_ROLLED) {
                let left = self.roller.count(dice).min(counter.max.into()) as u32;
                self.piece(PieceAt { line, index }).set_left(counter, left);
            }
        }
    }

    fn piece(&mut self, at: PieceAt) -> &mut Piece {
        let pieces = &mut self.after.bag[at.line].pieces;
        pieces.resize(pieces.len().max(at.index + 1), Piece::default());
        &mut pieces[at.index]
    }

    /// Takes a piece out of the bag, and gives how many are left.
    fn lose(&mut self, at: PieceAt) -> u32 {
        let line = &mut self.after.bag[at.line];
        if at.index < line.pieces.len() {
            line.pieces.remove(at.index);
        }
        for pieces in [&mut line.holding.count, &mut line.holding.equipped, &mut line.holding.bound] {
            *pieces -= u32::from(at.index < *pieces as usize);
        }
        line.holding.count
    }

    /// A roll of `{dice, flat}`, raised to 0.
    fn roll(&mut self, amount: Node<'_>) -> f64 {
        let dice = amount.get("dice").str().and_then(Dice::parse).map_or(0, |dice| self.roller.total(dice));
        (dice as f64 + amount.get("flat").num().unwrap_or(0.0)).max(0.0)
    }

    fn happens(&mut self, chance_in_100: f64) -> bool {
        self.roller.face(100) as f64 <= chance_in_100
    }

    /// Where a pool or a track stands by now.
    fn standing(&self, meter: Node<'_>) -> f64 {
        let (min, max) = self.bearer.sheet.span(meter);
        let written = self.after.sheet.meters.get(id_of(meter));
        written.map_or_else(|| self.bearer.sheet.standing(meter), |value| value.min(max).max(min))
    }

    /// Moves a pool or a track as far as it goes. Says where it went, or gives `None` if it stays.
    fn set_meter(&mut self, meter: Node<'_>, wanted: f64) -> Option<String> {
        let ((min, max), before) = (self.bearer.sheet.span(meter), self.standing(meter));
        let now = wanted.min(max).max(min);
        (now != before).then(|| {
            self.after.sheet.meters.insert(id_of(meter).to_owned(), now);
            let marks = if is_wound_track(meter) { " marks" } else { "" };
            format!("{} {} → {} of {}{marks}", label_of(meter), numeral(before), numeral(now), numeral(max))
        })
    }

    fn put_on_condition(&mut self, id: &str) {
        let (who, label) = (self.bearer.character.name(), self.bearer.world.ruleset.label(&id_kinds::CONDITION, id));
        let mut stacks = self.bearer.sheet.stacks().iter();
        match stacks.find(|stack| stack.effect().get("conditionImmunities").strs().any(|immune| immune == id)) {
            Some(stack) => self.say(format!("{} keeps {label} off.", stack.item.label())),
            None => {
                self.after.sheet.conditions.insert(id.to_owned());
                self.say(format!("{who} now has {label}."));
            }
        }
    }

    /// Ends those of the character's conditions that are named, up to a number of them.
    fn end_conditions(&mut self, is_named: impl Fn(&str) -> bool, most: usize) {
        let ended = Vec::from_iter(self.after.sheet.conditions.iter().filter(|id| is_named(id)).take(most).cloned());
        for id in ended {
            self.after.sheet.conditions.remove(&id);
            self.say(format!("{} ends.", self.bearer.world.ruleset.label(&id_kinds::CONDITION, &id)));
        }
    }
}
