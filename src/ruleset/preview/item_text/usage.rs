//! An item's use, with its charges and its gate.

use super::{
    describer::{ItemDescriber, Reader, charges_held},
    text::{figure, flagged, given, number_at, plural, prefixed, spaced, word},
};
use crate::{
    document::Node,
    ruleset::schema::id_kinds,
    text::words::{joined, numeral},
};

impl<'a> ItemDescriber<'a> {
    pub fn using(self, using: Node<'a>) -> String {
        let unit = self.distance_unit();
        let amount = using.get("amount").present().map(spaced);
        let effect = match amount {
            _ if using.get("kind").str() != Some("heal") => {
                amount.map(|amount| self.damage(&amount, word(using.get("damageType")))).unwrap_or_default()
            }
            Some(amount) => format!("heals {amount}"),
            None => self.either("heals", "").to_owned(),
        };
        let to_hit = using.get("toHit").present().filter(|_| using.get("attackRoll").is_true());
        let parts = [
            effect,
            to_hit.map(|to_hit| self.to_hit(to_hit)).unwrap_or_default(),
            given(using.get("save"), |save| self.called_save(save, self.read(using.get("saveDifficulty")))),
            joined(using.get("applies").items().map(|applied| self.condition(applied.get("condition"))), ", "),
            given(using.get("temporary"), |amount| format!("{} temporary", spaced(amount))),
            given(using.get("restore"), |restore| {
                let pool = self.label(&id_kinds::POOL, restore.get("pool"));
                format!("restores {} {pool}", spaced(restore.get("amount")))
            }),
            prefixed("range ", figure(using.get("range")).map(|range| range + &unit)),
            given(using.get("area"), |area| {
                let shape = area.get("shape").str().unwrap_or_default();
                let shape = if shape == "box" { self.either(shape, "cube") } else { shape };
                format!("{shape} {}{unit}", number_at(area, "size"))
            }),
            flagged(using.get("consumes"), "used up"),
            flagged(using.get("concentration"), "concentration"),
            given(using.get("zone"), |zone| format!("the area stays {}", plural(zone.get("rounds"), "round"))),
            given(using.get("ends"), |ends| self.ends(ends)),
            flagged(using.get("stabilizes"), "stabilizes the dying"),
            given(self.either(using.get("backfires"), using.absent()), backfires),
            given(using.get("revives"), |revives| {
                let within = plural(revives.get("withinRounds"), "round");
                format!("revives one dead no longer than {within} at {}", spaced(revives.get("health")))
            }),
            if using.has("charges") {
                charges_held(self.data).map(|max| self.charges(using, max)).unwrap_or_default()
            } else {
                String::new()
            },
            given(using.get("gate"), |gate| self.gate(gate)),
        ];
        let is_free = using.get("free").is_true() || !using.has("budget");
        let budget = if is_free { "free" } else { self.budget(using.get("budget")) };
        format!("{} ({budget}): {}", self.either("use", "Use"), joined(parts, ", "))
    }

    fn called_save(self, save: Node<'a>, difficulty: Node<'a>) -> String {
        let outcome = match save.get("onSuccess").str() {
            Some("half") => " for half",
            Some("negates") => " negates it",
            _ => "",
        };
        match self.reader {
            Reader::GameMaster => format!("{}{} save{outcome}", self.save(save), prefixed(" ", figure(difficulty))),
            Reader::Player => format!("{} save{}{outcome}", self.save(save), prefixed(" of ", figure(difficulty))),
        }
    }

    fn ends(self, ends: Node<'a>) -> String {
        let conditions = ends.get("conditions");
        let count = ends.get("count").num().filter(|count| *count < conditions.len() as f64);
        let count = count.map(|count| numeral(count) + " of ").unwrap_or_default();
        format!("ends {count}{}", self.labels(&id_kinds::CONDITION, conditions, ", "))
    }

    fn charges(self, using: Node<'a>, max: f64) -> String {
        let spends = format!("spends {} of {} charges", number_at(using, "charges"), numeral(max));
        joined([spends, self.fate_of_charges()], ", ")
    }

    /// How the charges come back, and what happens when they run out.
    pub fn fate_of_charges(self) -> String {
        let charges = self.data.get("charges");
        let recharge = given(charges.get("recharge"), |recharge| self.recharge(recharge));
        let breaks = charges.get("breaksOn");
        let emptied = |faces: String| format!("on {faces} on a d{} when emptied", number_at(breaks, "die"));
        let low_faces = match breaks.get("atMost").num() {
            Some(1.0) => "a 1".to_owned(),
            _ => format!("1 to {}", number_at(breaks, "atMost")),
        };
        if self.reader == Reader::Player {
            return joined([recharge, given(breaks, |_| format!("breaks {}", emptied(low_faces)))], ", ");
        }
        let fate = breaks
            .get("becomes")
            .str()
            .map_or("breaks".to_owned(), |into| format!("becomes {}", self.inline_label(into)));
        let overuse = given(charges.get("overuse"), |overuse| {
            let (chance, rising) =
                (number_at(overuse, "chance"), flagged(overuse.get("cumulative"), " more each time"));
            format!("may be used with none left, {chance}%{rising} to tear apart for nothing")
        });
        let regains = given(breaks.get("regains"), |regains| {
            let (least, die) = (number_at(regains, "atLeast"), number_at(breaks, "die"));
            let faces = if least == die { format!("a {die}") } else { format!("{least} to {die}") };
            format!("regains {} {}", spaced(regains.get("amount")), emptied(faces))
        });
        let lost = given(breaks.get("atMost"), |_| format!("{fate} {}", emptied(low_faces)));
        joined([recharge, lost, overuse, regains], ", ")
    }

    pub fn recharge(self, recharge: Node<'a>) -> String {
        let amount = recharge.get("amount");
        let amount = if amount.str() == Some("max") { "all".to_owned() } else { spaced(amount) };
        let rests = Some(self.labels(&id_kinds::REST, recharge.get("rests"), self.either(" or ", ", ")))
            .filter(|rests| !rests.is_empty());
        let after = recharge.get("after");
        let days = figure(after.get("days")).map(|days| days + " days");
        let waits = days.into_iter().chain(after.get("hours").present().map(|hours| spaced(hours) + " hours"));
        match self.reader {
            Reader::GameMaster => {
                let or = if rests.is_some() { " or" } else { "" };
                let wait = given(after, |_| {
                    format!("{or} once {} of game time have passed since it ran out", joined(waits, " and "))
                });
                format!("regains {amount}{}{wait}", prefixed(" on ", rests))
            }
            Reader::Player => {
                let waits = waits.map(|wait| format!("comes back {wait} of game time after running out"));
                joined(waits.chain(rests.map(|rests| format!("regains {amount} on {rests}"))), ", ")
            }
        }
    }

    /// The label of an item written in the ruleset's own file, or else the reference.
    fn inline_label(self, reference: &'a str) -> &'a str {
        let is_inline = |catalog| self.ruleset.catalog(catalog).is_some_and(|catalog| catalog.header.has("entries"));
        let inline = reference.split_once('/').filter(|(catalog, _)| is_inline(catalog));
        inline.and_then(|_| self.ruleset.item(reference)).map_or(reference, |item| item.label())
    }

    fn gate(self, gate: Node<'a>) -> String {
        let check = gate.get("check");
        let check = match (check.get("skill").present(), check.get("ability").present()) {
            (Some(skill), _) => self.label(&id_kinds::SKILL, skill).to_owned(),
            (_, Some(ability)) => self.label(&id_kinds::ABILITY, ability).to_owned(),
            _ => self.value_name(check.get("value")).name,
        };
        let difficulty = self.read(gate.get("difficulty")).num().map(|n| numeral(n.trunc().clamp(1.0, 100.0)));
        let unless = given(gate.get("unless"), |unless| {
            let value = self.value_name(unless.get("value"));
            let (comma, name) = self.either((",", value.name.clone()), ("", value.alone()));
            format!("{comma} unless {name} is {} or more", number_at(unless, "atLeast"))
        });
        let against = prefixed(" against ", difficulty.as_deref().or(self.either(None, Some("?"))));
        let failed = self.either("; failed, it is used up for nothing", ", and a failed one uses it up for nothing");
        format!("needs a {check} check{against} first{unless}{failed}")
    }
}

fn backfires(backfires: Node<'_>) -> String {
    let harm = spaced(backfires.get("amount")) + &prefixed(" ", word(backfires.get("damageType")));
    let destroyed = flagged(backfires.get("destroys"), " and be destroyed");
    format!("{}% each use to backfire for {harm} to its user{destroyed}", number_at(backfires, "chance"))
}
