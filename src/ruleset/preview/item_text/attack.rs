//! A weapon's attack.

use super::{
    describer::ItemDescriber,
    text::{Sum, aside, figure, given, number_at, plural, prefixed, signed, tight, word},
};
use crate::{
    document::Node,
    ruleset::schema::id_kinds,
    text::words::{joined, numeral},
};

impl<'a> ItemDescriber<'a> {
    /// One line for the Game Master, up to five for the player.
    pub fn attack(self, attack: Node<'a>) -> Vec<String> {
        let (damage, unit) = (attack.get("damage"), self.distance_unit());
        let amount = self.terms(Sum::default().word(self.read(damage.get("dice")).str()), damage).text();
        let head = format!("{} ({}): ", self.either("attack", "Attack"), self.budget(attack.get("budget")));
        let blow =
            [head + &self.to_hit(attack.get("toHit")), self.damage(&amount, self.damage_type(damage.get("type")))];

        let number = |path| self.read(attack.at(path)).num();
        let reach = number("reach").filter(|reach| *reach > 0.0);
        let range = number("range/normal").filter(|normal| *normal > 0.0).map(|normal| {
            let long = number("range/long").filter(|long| *long > normal);
            format!("{}{}{unit}", numeral(normal), prefixed(" to ", long.map(numeral)))
        });
        let distances = [
            prefixed(self.either("reach ", "Reach "), reach.map(|reach| numeral(reach) + &unit)),
            prefixed(self.either("range ", "Range "), range),
            word(self.read(attack.at("versatile/dice")))
                .map(|dice| format!("{dice} with a hand free"))
                .unwrap_or_default(),
        ];

        let reload = |max| format!("{}, reload ({})", numeral(max), self.budget(attack.at("clip/reload")));
        let loading = [
            given(attack.get("ammo"), |ammo| self.ammunition(ammo)),
            prefixed(self.either("holds ", "Holds "), self.clip().map(reload)),
        ];

        let modes = Some(joined(attack.get("modes").items().map(mode), ", ")).filter(|modes| !modes.is_empty());
        let modes = [prefixed(self.either("modes ", "Modes: "), modes)];

        let off_hand = self.ruleset.at("combat/offHand").present().filter(|_| attack.get("offHand").is_true());
        let off_hand = off_hand.map(|rule| format!("({})", self.budget(rule.get("budget"))));
        let floor = number("floor").filter(|floor| *floor >= 1.0);
        let floor = floor.map(|floor| format!("{} on a hit{} before resistance", numeral(floor), self.either("", ",")));
        let spends = self.either(attack.get("spends"), attack.absent());
        let mut extras = vec![
            prefixed(self.either("off hand ", "Off hand "), off_hand),
            prefixed(self.either("at least ", "At least "), floor),
        ];
        extras.extend(attack.get("plus").items().map(|clause| self.clause(clause)));
        extras.extend(spends.items().map(|spend| self.spend(spend)));
        extras.extend(attack.get("onHit").items().map(|on_hit| self.on_hit(on_hit)));

        let lines = [&blow[..], &distances, &loading, &modes, &extras].map(|parts| joined(parts, ", "));
        self.either(vec![joined(&lines, ", ")], lines.into_iter().filter(|line| !line.is_empty()).collect())
    }

    /// How many shots the weapon holds, when it has a clip.
    pub fn clip(self) -> Option<f64> {
        self.read(self.data.at("attack/clip/max")).num().filter(|max| *max >= 1.0)
    }

    fn ammunition(self, ammo: Node<'a>) -> String {
        let recovered = ammo.get("recover").num().filter(|share| *share > 0.0);
        let recovered = recovered.map(|share| numeral((share * 100.0 + 0.5).floor()) + "% picked up after a won fight");
        let each = numeral(ammo.get("perAttack").num().unwrap_or(1.0));
        let (tag, rate) =
            (self.label(&id_kinds::TAG, ammo.get("tag")), format!("{each} an attack{}", prefixed(", ", recovered)));
        self.either(format!("ammunition {tag} ({rate})"), format!("Ammunition: {tag}, {rate}"))
    }

    fn clause(self, clause: Node<'a>) -> String {
        let (test, joint) = (clause.get("targetIs"), self.either(" or ", ", "));
        let kinds = [(&id_kinds::CREATURE_TYPE, "types"), (&id_kinds::CREATURE_TAG, "tags")];
        let targets = joined(kinds.map(|(kind, key)| self.labels(kind, test.get(key), joint)), joint);
        let when = match (clause.get("when").str(), self.data.at("toggle/label").str()) {
            (Some("critical"), _) => "on a critical hit".to_owned(),
            (Some("toggled"), Some(toggle)) => format!("while {toggle} is on"),
            _ => String::new(),
        };
        let save = given(clause.get("save"), |save| {
            let outcome = if save.get("onSuccess").str() == Some("half") { "for half" } else { "negates" };
            format!("({} {outcome})", self.save_against(save))
        });
        let amount = format!("+{}{}", tight(clause), prefixed(" ", word(clause.get("type"))));
        joined([amount, prefixed("against ", Some(targets).filter(|labels| !labels.is_empty())), when, save], " ")
    }

    fn on_hit(self, on_hit: Node<'a>) -> String {
        let ends = given(on_hit.get("saveEnds"), |save| {
            let when = match save.get("at").str() {
                Some("turn-start") => "at the start of each turn",
                Some("damaged") => "each time it takes damage",
                _ => "at the end of each turn",
            };
            format!("until a {} save {when}", self.save_against(save))
        });
        let dealt = format!("{} when a hit deals {} or more", self.lasting(on_hit), number_at(on_hit, "atLeast"));
        joined([dealt, self.resists(on_hit), ends], ", ")
    }

    fn spend(self, spend: Node<'a>) -> String {
        let price = match spend.get("uses").present() {
            Some(uses) => format!("one of its {}", plural(uses.get("max"), "use")),
            None => given(spend.get("charges"), |charges| plural(charges, "charge")),
        };
        let damage_type = prefixed(" ", word(spend.get("type")));
        let amount = given(spend.get("amount"), |amount| format!(" for +{}{damage_type}", tight(amount)));
        let step = given(spend.get("chargeStep"), |step| {
            format!(", up to {} more for +{} each", number_at(step, "max"), tight(step.get("amount")))
        });
        let condition = |on_hit| format!(", {}{}", self.lasting(on_hit), aside(&self.resists(on_hit)));
        let conditions: String = spend.get("onHit").items().map(condition).collect();
        format!("{}: on a hit, {price}{amount}{step}{conditions}", spend.get("label").str().unwrap_or_default())
    }

    /// `Marked for 2 rounds`.
    fn lasting(self, on_hit: Node<'a>) -> String {
        let rounds = figure(on_hit.get("rounds")).map(|rounds| rounds + " rounds");
        format!("{}{}", self.condition(on_hit.get("condition")), prefixed(" for ", rounds))
    }

    fn resists(self, on_hit: Node<'a>) -> String {
        given(on_hit.get("save"), |save| format!("{} resists", self.save_against(save)))
    }

    /// `Steel 7`.
    fn save_against(self, save: Node<'a>) -> String {
        format!("{} {}", self.save(save), number_at(save, "difficulty"))
    }
}

fn mode(mode: Node<'_>) -> String {
    let changes = [
        figure(mode.get("ammo")).map(|shots| format!("{shots} shots")),
        mode.get("toHit").num().map(|n| format!("{} to hit", signed(n))),
        mode.get("target").num().map(|n| format!("target {}", signed(n))),
        figure(mode.get("targets")).map(|targets| format!("up to {targets} targets")),
    ];
    format!("{}{}", mode.get("label").str().unwrap_or_default(), aside(&joined(changes.into_iter().flatten(), ", ")))
}
