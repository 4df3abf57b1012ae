//! Using an item outside a fight, where all that it does is done to its user.

use super::{PieceAt, Play, counters::Cost};
use crate::{
    document::Node,
    odds::percent,
    ruleset::{
        model::{Item, ItemData, is_wound_track, label_of, loot_weight},
        preview::playtest::{
            EquippedCharacter,
            roll::totals_with,
            roll_changes::{RollChanges, Rolled},
        },
    },
    text::words::numeral,
};

/// A chance is drawn on a die of this many sides.
const FINE_DIE: u64 = 1_000_000;

pub(super) struct UsePlan<'a> {
    at: PieceAt,
    usage: Node<'a>,
    payment: Payment<'a>,
}

enum Payment<'a> {
    Nothing,
    Counted(Cost<'a>),
    /// It has no charge left, and may be used at a risk.
    Overuse,
}

impl<'a> EquippedCharacter<'_, 'a> {
    pub(super) fn plan_use(&self, line: usize, item: Item<'a>, which: Option<usize>) -> Result<UsePlan<'a>, String> {
        let further = item.data.get("moreUses");
        let owner = which.map_or(item.data, |index| further.nth(index));
        let usage = owner.get("use");
        if !self.sheet.may_use(item.data, "userNeeds") || !self.sheet.within(usage.get("usableWhen")) {
            return Err(format!("{} does not meet its needs", self.character.name()));
        }
        if usage.has("gate") && item.own_value(usage.at("gate/difficulty")).num().is_none() {
            return Err("Its check has no difficulty".to_owned());
        }
        let shared = owner.get("usesOf").str().and_then(|label| {
            further.items().find(|other| label_of(*other).trim().to_lowercase() == label.trim().to_lowercase())
        });
        let in_charges = Cost::in_charges(item, usage)?;
        let cost = Cost::in_uses(shared.unwrap_or(owner)).or(in_charges);
        match self.payer(line, item, cost.as_slice()) {
            Ok(at) => Ok(UsePlan { at, usage, payment: cost.map_or(Payment::Nothing, Payment::Counted) }),
            Err(why) => {
                let risked = in_charges.filter(|cost| cost.counter.node.has("overuse"));
                let is_empty = |at: &PieceAt| risked.is_some_and(|cost| self.left(*at, cost.counter) == 0);
                let at = self.ready_pieces(line, item)?.find(is_empty).ok_or(why)?;
                Ok(UsePlan { at, usage, payment: Payment::Overuse })
            }
        }
    }
}

impl<'a> Play<'_, '_, 'a> {
    pub(super) fn use_item(&mut self, item: Item<'a>, &UsePlan { at, usage, ref payment }: &UsePlan<'a>) {
        self.take_up(at.line, item);
        if matches!(payment, Payment::Overuse) && self.tears_apart(at, item) {
            self.lose(at);
            return;
        }
        let is_working = self.passes_gate(item, usage.get("gate"));
        let backfire = usage.get("backfires");
        let has_backfired = is_working && backfire.get("chance").num().is_some_and(|chance| self.happens(chance));
        if has_backfired {
            let harm = self.roll(backfire.get("amount"));
            self.say(format!("It backfires on its user for {}.", numeral(harm)));
            self.change_health(-harm);
        }
        if is_working && !(has_backfired && backfire.get("instead").is_true()) {
            let outcome = if usage.get("rollsTable").is_true() { self.roll_outcome(item) } else { usage };
            self.take_effect(outcome);
        }
        let is_whole = if let Payment::Counted(cost) = payment { self.spend(at, item, *cost) } else { true };
        if is_whole && has_backfired && backfire.get("destroys").is_true() {
            self.lose(at);
            self.say(format!("{} is destroyed.", item.label()));
        } else if is_whole && usage.get("consumes").is_true() {
            let left = self.lose(at);
            self.say(format!("{} is used up: {left} left.", item.label()));
        }
    }

    fn tears_apart(&mut self, at: PieceAt, item: Item<'a>) -> bool {
        let (overuse, piece) = (item.data.at("charges/overuse"), self.piece(at));
        piece.overuses = piece.overuses.saturating_add(1);
        let times = if overuse.get("cumulative").is_true() { piece.overuses } else { 1 };
        let chance = (overuse.get("chance").num().unwrap_or(0.0) * f64::from(times)).min(100.0);
        let is_torn = self.happens(chance);
        let fate = if is_torn { "tears apart for nothing" } else { "holds" };
        self.say(format!("Used with no charge left, at a risk of {}%, {} {fate}.", numeral(chance), item.label()));
        is_torn
    }

    fn passes_gate(&mut self, item: Item<'a>, gate: Node<'a>) -> bool {
        let (sheet, check) = (&self.bearer.sheet, gate.get("check"));
        let Some(difficulty) = item.own_value(gate.get("difficulty")).num() else { return true };
        if gate.has("unless") && sheet.within(gate.get("unless")) {
            return true;
        }
        let changes = RollChanges::of(sheet, Rolled::of_check(sheet, check));
        let Some(totals) = totals_with(sheet, sheet.check(check), &changes, None) else {
            self.say("Its check is not rolled for this kind of dice, and counts as passed.");
            return true;
        };
        let difficulty = difficulty.trunc().clamp(1.0, 100.0);
        let chance = totals.at_least(difficulty);
        let is_passed = self.roller.face(FINE_DIE) as f64 <= (chance * FINE_DIE as f64).round();
        let outcome = if is_passed { "passed" } else { "failed, so it does nothing" };
        self.say(format!("Its check against {}, a {} chance, is {outcome}.", numeral(difficulty), percent(chance)));
        is_passed
    }

    /// The use of a row of the item's table of outcomes. A row may have none.
    fn roll_outcome(&mut self, item: Item<'a>) -> Node<'a> {
        let rows = item.data.get("useTable").items();
        let face = self.roller.face(rows.clone().map(|row| u64::from(loot_weight(row))).sum());
        let mut last_face = 0;
        for row in rows {
            last_face += u64::from(loot_weight(row));
            if face <= last_face {
                self.say(format!("Its table gives: {}.", label_of(row)));
                return row.get("use");
            }
        }
        item.data.absent()
    }

    fn take_effect(&mut self, usage: Node<'a>) {
        let (ruleset, kind) = (self.bearer.world.ruleset, usage.get("kind").str());
        if matches!(kind, Some("attack" | "debuff")) || usage.get("targets").str() == Some("enemy") {
            return self.say("It is aimed at a foe, and there is none here.");
        }
        let said_before = self.report.len();
        if kind == Some("heal") && usage.has("amount") {
            let amount = self.roll(usage.get("amount")) + self.bearer.sheet.value(usage.get("amountAdd")).trunc();
            self.say(format!("It heals {}.", numeral(amount.max(0.0))));
            self.change_health(amount.max(0.0));
        }
        if let Some(amount) = usage.get("temporary").present() {
            let points = self.roll(amount);
            self.say(format!("It gives {} temporary points.", numeral(points)));
        }
        if let Some(pool) = usage.at("restore/pool").str().and_then(|id| ruleset.pools().by_id(id).present()) {
            let wanted = self.standing(pool) + self.roll(usage.at("restore/amount"));
            let moved = self.set_meter(pool, wanted);
            self.say(moved.unwrap_or_else(|| format!("{} stays as it is", label_of(pool))) + ".");
        }
        let ended = usage.at("ends/conditions");
        let kinds_of = |id: &str| ruleset.fight_rules(id).get("kinds").strs();
        let is_ended = |id: &str| ended.strs().any(|named| named == id || kinds_of(id).any(|kind| kind == named));
        self.end_conditions(is_ended, usage.at("ends/count").num().map_or(usize::MAX, |count| count as usize));
        for applied in usage.get("applies").items().chain(usage.get("appliesSelf").items()) {
            if let Some(id) = applied.get("condition").str().filter(|_| self.bearer.sheet.within(applied.get("when"))) {
                self.put_on_condition(id);
            }
        }
        if self.report.len() == said_before {
            self.say("Its effect is not one that is played here.");
        }
    }

    /// A pool counts health and a track counts harm. A wound track moves by one mark, whatever the amount.
    fn change_health(&mut self, by: f64) {
        let ruleset = self.bearer.world.ruleset;
        let health = ruleset.at("combat/health").present().unwrap_or(ruleset.at("battle/health"));
        let named = |key, list: Node<'a>| list.by_id(health.get(key).str()?).present();
        let (meter, step) = match (named("pool", ruleset.pools()), named("track", ruleset.tracks())) {
            (Some(pool), _) => (pool, by),
            (_, Some(track)) if is_wound_track(track) => (track, -by.clamp(-1.0, 1.0)),
            (_, Some(track)) => (track, -by),
            _ => return,
        };
        let moved = self.set_meter(meter, self.standing(meter) + step);
        self.say(
            moved.unwrap_or_else(|| format!("{} stays at {}", label_of(meter), numeral(self.standing(meter)))) + ".",
        );
    }
}
