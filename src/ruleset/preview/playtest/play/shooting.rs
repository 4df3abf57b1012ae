//! What an attack spends, and reloading.

use super::{PieceAt, Play, counters::Cost};
use crate::{
    document::Node,
    ruleset::{
        model::{Item, ItemData},
        preview::{item_text::Counter, playtest::EquippedCharacter},
        schema::id_kinds,
    },
};

pub(super) struct AttackPlan<'a> {
    at: PieceAt,
    costs: Vec<Cost<'a>>,
    /// How much ammunition it takes from the bag.
    from_bag: u32,
}

pub(super) struct ReloadPlan<'a> {
    at: PieceAt,
    clip: Counter<'a>,
    rounds: u32,
}

fn ammunition_tag(weapon: Item<'_>) -> Option<&str> {
    weapon.data.at("attack/ammo/tag").str()
}

impl<'a> EquippedCharacter<'_, 'a> {
    /// The lines of the bag that a weapon shoots, in order.
    fn ammunition_lines(&self, weapon: Item<'a>) -> Vec<usize> {
        let is_shot = |item: Item<'_>| ammunition_tag(weapon).is_some_and(|tag| item.has_tag(tag));
        (0..self.carried.len()).filter(|line| self.carried[*line].item().is_some_and(is_shot)).collect()
    }

    /// `None` for a weapon that needs none.
    fn ammunition(&self, weapon: Item<'a>) -> Option<u32> {
        let counts = self.ammunition_lines(weapon).into_iter().map(|line| self.carried[line].holding.count);
        ammunition_tag(weapon).map(|_| counts.fold(0, u32::saturating_add))
    }

    fn ammunition_label(&self, weapon: Item<'a>) -> &'a str {
        self.world.ruleset.label(&id_kinds::TAG, ammunition_tag(weapon).unwrap_or_default())
    }

    pub(super) fn ammunition_words(&self, weapon: Item<'a>) -> Option<String> {
        self.ammunition(weapon).map(|count| format!("{}: {count} in the bag", self.ammunition_label(weapon)))
    }

    pub(super) fn plan_attack(
        &self,
        line: usize,
        item: Item<'a>,
        mode: Option<usize>,
    ) -> Result<AttackPlan<'a>, String> {
        let attack = item.data.get("attack");
        let mode: Node<'a> = mode.map_or(attack.absent(), |index| attack.get("modes").nth(index));
        let shots = mode.get("ammo").num().or(attack.at("ammo/perAttack").num()).unwrap_or(1.0) as u32;
        let loaded = Counter::clip(item).map(|counter| Cost { counter, amount: shots });
        let costs = Vec::from_iter(loaded.into_iter().chain(Cost::in_charges(item, mode)?));
        let at = self.payer(line, item, &costs)?;
        match self.ammunition(item).filter(|_| loaded.is_none()) {
            Some(held) if held < shots => Err(format!("It takes {shots} {} from the bag", self.ammunition_label(item))),
            held => Ok(AttackPlan { at, costs, from_bag: held.map_or(0, |_| shots) }),
        }
    }

    pub(super) fn plan_extra(&self, line: usize, item: Item<'a>, which: usize) -> Result<AttackPlan<'a>, String> {
        let extra = item.data.at("attack/spends").nth(which);
        let costs = Vec::from_iter(Cost::in_uses(extra).or(Cost::in_charges(item, extra)?));
        Ok(AttackPlan { at: self.payer(line, item, &costs)?, costs, from_bag: 0 })
    }

    pub(super) fn plan_reload(&self, line: usize, item: Item<'a>) -> Result<ReloadPlan<'a>, String> {
        let clip = Counter::clip(item).ok_or("It has no clip")?;
        let at = self.ready_pieces(line, item)?.find(|at| self.left(*at, clip) < clip.max).ok_or("It is full")?;
        match (clip.max - self.left(at, clip)).min(self.ammunition(item).unwrap_or(u32::MAX)) {
            0 => Err(format!("The bag has no {}", self.ammunition_label(item))),
            rounds => Ok(ReloadPlan { at, clip, rounds }),
        }
    }
}

impl<'a> Play<'_, '_, 'a> {
    pub(super) fn attack(&mut self, weapon: Item<'a>, plan: &AttackPlan<'a>) {
        self.take_up(plan.at.line, weapon);
        for cost in &plan.costs {
            self.spend(plan.at, weapon, *cost);
        }
        self.take_ammunition(weapon, plan.from_bag);
    }

    pub(super) fn reload(&mut self, weapon: Item<'a>, &ReloadPlan { at, clip, rounds }: &ReloadPlan<'a>) {
        let left = self.bearer.left(at, clip) + rounds;
        self.piece(at).set_left(clip, left);
        self.say(clip.words([left]) + ".");
        self.take_ammunition(weapon, rounds);
    }

    /// From the first line that has some, then from the next.
    fn take_ammunition(&mut self, weapon: Item<'a>, mut wanted: u32) {
        for line in self.bearer.ammunition_lines(weapon) {
            let held = self.after.bag[line].holding.count;
            let taken = held.min(wanted);
            if taken > 0 {
                wanted -= taken;
                self.after.bag[line].set_count(held - taken);
                self.say(format!("{} {held} → {}.", self.bearer.carried[line].name(), held - taken));
            }
        }
    }
}
