//! Which piece of an item pays for something, and what spending and regaining do to it.

use super::{PieceAt, Play};
use crate::{
    document::Node,
    ruleset::{
        model::{Item, ItemData},
        preview::{
            item_text::{Counted, Counter},
            playtest::{EquippedCharacter, Thing},
        },
    },
};

/// A line of the bag names the counters of this many pieces.
const MOST_SHOWN: usize = 8;

#[derive(Clone, Copy, Debug)]
pub(super) struct Cost<'a> {
    pub counter: Counter<'a>,
    pub amount: u32,
}

impl<'a> Cost<'a> {
    /// The `charges` that a use, a mode or an extra on a hit spends, if it spends any.
    pub fn in_charges(item: Item<'a>, spender: Node<'_>) -> Result<Option<Self>, String> {
        let Some(amount) = spender.get("charges").num() else { return Ok(None) };
        let counter = Counter::charges(item).ok_or("Its charges have no maximum")?;
        Ok(Some(Self { counter, amount: amount as u32 }))
    }

    /// One from the own counter of a further use or of an extra on a hit, if it has one.
    pub fn in_uses(owner: Node<'a>) -> Option<Self> {
        Counter::uses(owner).map(|counter| Self { counter, amount: 1 })
    }

    fn shortfall(self) -> String {
        match (self.counter.counted, self.amount) {
            (Counted::Shots, 1) => "It is not loaded".to_owned(),
            (Counted::Shots, shots) => format!("It takes {shots} loaded"),
            (Counted::Charges, 1) => "No charges are left".to_owned(),
            (Counted::Charges, charges) => format!("It takes {charges} charges"),
            (Counted::Uses(_), _) => "No uses are left".to_owned(),
        }
    }
}

impl<'a> EquippedCharacter<'_, 'a> {
    /// What is left in each counter of a line, and of its ammunition: `2 of 3 charges left`.
    pub fn gauges(&self, line: usize) -> Vec<String> {
        let Some((carried, item)) = self.item_at(line) else { return Vec::new() };
        let shown = 0..MOST_SHOWN.min(carried.holding.count as usize);
        let words = |counter: Counter<'a>| counter.words(shown.clone().map(|at| counter.left_in(carried.pieces, at)));
        Counter::all(item).map(words).chain(self.ammunition_words(item)).collect()
    }

    /// The pieces that can be used: those that are worn, where the item is one to wear. They come first in a line.
    pub(super) fn ready_pieces(&self, line: usize, item: Item<'a>) -> Result<impl Iterator<Item = PieceAt>, String> {
        let (carried, ruleset) = (self.carried[line], self.world.ruleset);
        let equipped = match carried.holding.equipped {
            _ if item.slots().is_empty() => carried.holding.count,
            0 if item.is_drawn_on_use(ruleset) => self.why_not_equip(item).map_or(Ok(1), Err)?,
            0 => return Err("It must be equipped first".to_owned()),
            equipped => equipped,
        };
        let ready = match carried.holding.bound {
            _ if !item.binds() => equipped,
            0 => return Err(format!("Tick {} first", ruleset.binding_word())),
            bound => bound.min(equipped),
        };
        // All beyond the listed pieces are new, so one stands for them.
        Ok((0..(ready as usize).min(carried.pieces.len() + 1)).map(move |index| PieceAt { line, index }))
    }

    /// The first ready piece that can pay all of the costs, or why none can.
    pub(super) fn payer(&self, line: usize, item: Item<'a>, costs: &[Cost<'a>]) -> Result<PieceAt, String> {
        let unpaid = |at: PieceAt| costs.iter().find(|cost| self.left(at, cost.counter) < cost.amount);
        let first = PieceAt { line, index: 0 };
        self.ready_pieces(line, item)?
            .find(|at| unpaid(*at).is_none())
            .ok_or_else(|| unpaid(first).map_or("None is left".to_owned(), |cost| cost.shortfall()))
    }

    pub(super) fn left(&self, at: PieceAt, counter: Counter<'_>) -> u32 {
        counter.left_in(self.carried[at.line].pieces, at.index)
    }

    /// The first counter that has run out and comes back with time.
    pub(super) fn waiting(&self, line: usize, item: Item<'a>) -> Option<(PieceAt, Counter<'a>)> {
        let timed = Counter::all(item).filter(|counter| counter.node.at("recharge/after").exists());
        let pieces = (0..self.carried[line].pieces.len()).map(|index| PieceAt { line, index });
        timed.flat_map(|counter| pieces.clone().map(move |at| (at, counter))).find(|(at, it)| self.left(*at, *it) == 0)
    }
}

impl<'a> Play<'_, '_, 'a> {
    /// Equips an item that is put on by using it.
    pub(super) fn take_up(&mut self, line: usize, item: Item<'a>) {
        if self.after.bag[line].holding.equipped == 0 && !item.slots().is_empty() {
            self.after.bag[line].holding.equipped = 1;
            self.say(format!("Using {} equips it.", item.label()));
        }
    }

    /// Gives whether the piece is still there, since spending its last charge may break it.
    pub(super) fn spend(&mut self, at: PieceAt, item: Item<'a>, Cost { counter, amount }: Cost<'a>) -> bool {
        let left = self.piece(at).left(counter).saturating_sub(amount);
        self.piece(at).set_left(counter, left);
        self.say(counter.words([left]) + ".");
        let breaks = counter.node.get("breaksOn");
        let Some(sides) = breaks.get("die").num().filter(|_| left == 0) else { return true };
        let face = self.roller.face(sides as u64) as f64;
        let roll = format!("Emptied, it rolls {face} on a d{sides}");
        if breaks.get("atMost").num().is_some_and(|most| face <= most) {
            self.lose(at);
            match breaks.get("becomes").str().and_then(|reference| self.bearer.world.ruleset.item(reference)) {
                Some(remains) => {
                    self.receive(Thing::Item(remains.reference().to_string()), 1);
                    self.say(format!("{roll}: {} becomes {}.", item.label(), remains.label()));
                }
                None => self.say(format!("{roll}: {} breaks.", item.label())),
            }
            return false;
        }
        if breaks.at("regains/atLeast").num().is_some_and(|least| face >= least) {
            let regained = self.regain(at, counter, breaks.at("regains/amount"));
            self.say(format!("{roll} and regains some: {regained}."));
        } else {
            self.say(format!("{roll} and holds."));
        }
        true
    }

    /// Adds `"max"` or a rolled amount to a counter, and says what it then holds.
    pub(super) fn regain(&mut self, at: PieceAt, counter: Counter<'a>, amount: Node<'_>) -> String {
        let gained = if amount.str() == Some("max") { counter.max } else { self.roll(amount) as u32 };
        let piece = self.piece(at);
        piece.set_left(counter, piece.left(counter).saturating_add(gained));
        counter.words([piece.left(counter)])
    }
}
