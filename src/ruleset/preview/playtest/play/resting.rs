//! Taking a rest: what comes back on the sheet, and in the bag.

use super::{PieceAt, Play, Played};
use crate::{
    document::Node,
    odds::Roller,
    ruleset::{
        model::{id_of, is_wound_track, label_of},
        preview::{
            item_text::{Counted, Counter, prefixed, value_label},
            playtest::EquippedCharacter,
            sheet::{blank_value, rounded},
        },
        schema::paths,
    },
};

impl<'a> EquippedCharacter<'_, 'a> {
    pub fn rest(&self, id: &str, roller: &mut Roller) -> Played {
        let (rest, mut play) = (self.world.ruleset.rests().by_id(id), Play::new(self, roller));
        for row in rest.get("restore").items().filter(|row| self.sheet.within(row.get("when"))) {
            play.restore(row);
        }
        let cleared = rest.at("clear/conditions");
        play.end_conditions(|id| cleared.str() == Some("all") || cleared.strs().any(|named| named == id), usize::MAX);
        for put in rest.get("puts").items().filter(|put| self.sheet.within(put.get("when"))) {
            put.get("condition").str().into_iter().for_each(|id| play.put_on_condition(id));
        }
        let still_spent = play.recharge(id);
        if play.report.is_empty() {
            play.say("Nothing comes back.");
        }
        play.report.extend(still_spent);
        if rest.has("dice") {
            play.say("A player could also spend healing dice. They are not rolled here.");
        }
        play.finish()
    }
}

impl<'a> Play<'_, '_, 'a> {
    fn restore(&mut self, row: Node<'a>) {
        let (ruleset, sheet) = (self.bearer.world.ruleset, &self.bearer.sheet);
        let named = |key, list: Node<'a>| list.by_id(row.get(key).str()?).present();
        if let Some(state) = named("state", ruleset.at(paths::STATES)) {
            return self.set_state(state, row.get("to"));
        }
        let group = row.get("poolGroup").str();
        let grouped = ruleset.pools().items().filter(|pool| group.is_some() && pool.get("group").str() == group);
        let meters = grouped.chain(named("pool", ruleset.pools())).chain(named("track", ruleset.tracks()));
        let meters = Vec::from_iter(meters.filter(|meter| !sheet.hides(*meter)));
        // A share of the whole group goes to its pools in declared order.
        let whole = meters.iter().map(|meter| sheet.span(*meter).1).sum();
        let mut shared = row.get("shared").is_true().then(|| step(row.get("by"), whole));
        for meter in meters {
            let ((min, max), before) = (sheet.span(meter), self.standing(meter));
            let wanted = match (row.get("to").str(), row.get("to").num()) {
                (Some("max"), _) => max,
                (Some("min"), _) => min,
                (_, Some(number)) => number,
                _ => before + shared.unwrap_or_else(|| step(row.get("by"), max)),
            };
            // A rest only heals wounds.
            let moved = self.set_meter(meter, if is_wound_track(meter) { wanted.min(before) } else { wanted });
            let kind = row.get("kind").str().map(|id| label_of(meter.get("kinds").by_id(id)));
            self.report.extend(moved.map(|moved| moved + &prefixed(", if all were ", kind) + "."));
            shared = shared.map(|left| left - (self.standing(meter) - before));
        }
    }

    fn set_state(&mut self, state: Node<'a>, to: Node<'a>) {
        let usual = blank_value(state);
        let Some(value) = to.str().and_then(|to| if to == "default" { usual.as_str() } else { Some(to) }) else {
            return;
        };
        if self.bearer.sheet.state(state) != value {
            self.after.sheet.states.insert(id_of(state).to_owned(), value.to_owned());
            self.say(format!("{} is now {}.", label_of(state), value_label(state, value)));
        }
    }

    /// Recharges all in the bag that names the rest. Gives a sentence for each item that is spent and does not.
    fn recharge(&mut self, rest: &str) -> Vec<String> {
        let (bearer, mut still_spent) = (self.bearer, Vec::new());
        for (line, carried) in bearer.carried.iter().enumerate() {
            // Only reloading fills a clip.
            for counter in carried.item().into_iter().flat_map(Counter::all).filter(|it| it.counted != Counted::Shots) {
                let recharge = counter.node.get("recharge");
                let pieces = (0..carried.pieces.len()).map(|index| PieceAt { line, index });
                for at in pieces.filter(|at| bearer.left(*at, counter) < counter.max) {
                    if recharge.get("rests").strs().any(|id| id == rest) {
                        let regained = self.regain(at, counter, recharge.get("amount"));
                        self.say(format!("{} recharges: {regained}.", carried.name()));
                    } else {
                        let left = counter.words([bearer.left(at, counter)]);
                        still_spent.push(format!("{} does not recharge on this rest: {left}.", carried.name()));
                    }
                }
            }
        }
        still_spent
    }
}

/// How far a row's `by` moves something with this maximum.
fn step(by: Node<'_>, max: f64) -> f64 {
    match by.get("fractionOfMax").num() {
        Some(share) => rounded(share * max, by.get("round")).max(by.get("min").num().unwrap_or(0.0)),
        None => by.get("const").num().unwrap_or(0.0),
    }
}
