//! What an effect is said to do.

use super::{
    describer::{ItemDescriber, Reader},
    text::{aside, figure, flagged, given, prefixed, signed, word},
};
use crate::{
    document::Node,
    ruleset::schema::id_kinds,
    text::words::{joined, listed, numeral},
};

impl<'a> ItemDescriber<'a> {
    pub fn phrases(self, effect: Node<'a>) -> Vec<String> {
        let list = |lead: &str, names: String| prefixed(lead, Some(names).filter(|names| !names.is_empty()));
        let guards = |key| joined(effect.get(key).items().map(|guard| self.guard(guard)), ", ");
        let fails = aside(&self.labels(&id_kinds::SAVE, effect.get("failsSaves"), ", "));
        let words = effect.get("effects").strs().map(|id| self.effect_word(id, effect));
        words
            .chain(effect.get("modifiers").items().flat_map(|modifier| self.modifier(modifier, effect)))
            .chain([list("fails saves", fails)])
            .chain(effect.get("abilities").members().map(|(id, change)| self.ability_change(id, change)))
            .chain([
                list("resists ", guards("resist")),
                list("vulnerable to ", guards("vulnerable")),
                list("immune to ", guards("immune")),
                list("immune to ", self.labels(&id_kinds::CONDITION, effect.get("conditionImmunities"), ", ")),
            ])
            .filter(|phrase| !phrase.is_empty())
            .collect()
    }

    /// ` (Dig, Ward)`: the `skills` or the `saves` that something is narrowed to.
    fn narrowed(self, holder: Node<'a>, key: &str) -> String {
        let kind = if key == "skills" { &id_kinds::SKILL } else { &id_kinds::SAVE };
        aside(&self.labels(kind, holder.get(key), ", "))
    }

    fn effect_word(self, id: &str, effect: Node<'a>) -> String {
        if let Some((rolls, lean @ ("advantage" | "disadvantage"))) =
            id.strip_prefix("own-").and_then(|id| id.split_once('-'))
        {
            match rolls {
                "checks" => return format!("{lean} on checks{}", self.narrowed(effect, "skills")),
                "saves" => return format!("{lean} on saves{}", self.narrowed(effect, "saves")),
                "attacks" => return format!("{lean} on attacks"),
                _ => {}
            }
        }
        let phrase = match id {
            "attacks-against-advantage" => "attacks against them have advantage",
            "attacks-against-disadvantage" => "attacks against them have disadvantage",
            "attacks-against-adjacent-advantage" => "attacks against them from next to them have advantage",
            "attacks-against-far-disadvantage" => "attacks against them from afar have disadvantage",
            "attacks-against-no-advantage" => "no attack against them has advantage",
            "attacks-from-adjacent-critical" => "a hit on them from next to them is critical",
            "cannot-act" => "cannot act",
            "cannot-react" => "cannot react",
            "speed-zero" => "cannot move",
            "resist-all" => "takes half of every harm",
            "criticals-against-normal" => self.either(id, "Critical hits against the wearer are normal hits"),
            _ => id,
        };
        phrase.to_owned()
    }

    fn modifier(self, modifier: Node<'a>, effect: Node<'a>) -> Vec<String> {
        if let Some(label) = word(modifier.get("label")) {
            return vec![label.to_owned()];
        }
        let sign = if modifier.get("minus").is_true() { "-" } else { "+" };
        let flat = modifier.get("flat").num().filter(|flat| *flat != 0.0).map(signed);
        let number = prefixed(sign, word(modifier.get("dice"))) + &flat.unwrap_or_default();
        let by = |change: &str| self.changed_by(change, modifier, effect);
        let times = modifier.get("times").num().map(|times| {
            let (plain, capital) = if times < 1.0 { ("half", "Half") } else { ("double", "Double") };
            match modifier.get("to").str() {
                Some("damage" | "damage-taken") => by(self.either(plain, capital)),
                Some("health-max") => "half health maximum".to_owned(),
                _ => by(plain),
            }
        });
        let critical = modifier.get("criticalDice").num().map(|dice| match self.reader {
            Reader::GameMaster => by(""),
            Reader::Player => {
                let noun = if dice == 1.0 { "die" } else { "dice" };
                format!("+{} weapon {noun} on a critical hit{}", numeral(dice), self.scope(modifier))
            }
        });
        let floor = modifier.get("atLeast").present().map(|floor| {
            let floor = figure(floor).unwrap_or_else(|| self.value_name(floor).in_sum());
            format!("{} at least {floor}", self.either("defense", "Defense"))
        });
        let number = (!number.is_empty()).then(|| by(&number));
        [number, times, word(modifier.get("mode")).map(by), critical, floor].into_iter().flatten().collect()
    }

    /// A change, such as `+1` or `advantage`, and what the modifier makes it to.
    fn changed_by(self, change: &str, modifier: Node<'a>, effect: Node<'a>) -> String {
        let narrowed = |key| self.narrowed(if modifier.has(key) { modifier } else { effect }, key);
        let target = match modifier.get("to").str().unwrap_or_default() {
            "checks" => format!("on checks{}", narrowed("skills")),
            "saves" => format!("on saves{}{}", narrowed("saves"), self.against(modifier.get("against"))),
            "attacks" => "on attacks".to_owned(),
            "attacks-taken" => "on attacks against them".to_owned(),
            "checks-taken" => format!("on checks to find them{}", narrowed("skills")),
            "save-difficulty" => self
                .either("on the difficulty of their saves", "to the difficulty of the saves they call for")
                .to_owned(),
            "defense" => self.defense_word().to_owned(),
            "damage" => format!("damage dealt on attack hits{}", self.scope(modifier)),
            "damage-taken" => format!("damage taken on attack hits{}", self.scope(modifier)),
            other => other.to_owned(),
        };
        format!("{change} {target}")
    }

    fn defense_word(self) -> &'a str {
        let label = |key, kind| self.ruleset.at("combat/defense").get(key).present().map(|id| self.label(kind, id));
        label("derived", &id_kinds::DERIVED).or_else(|| label("field", &id_kinds::FIELD)).unwrap_or("defense")
    }

    /// ` against poison or magic`, or nothing.
    pub fn against(self, against: Node<'a>) -> String {
        let conditions = self.labels(&id_kinds::CONDITION, against.get("conditions"), " or ");
        let threats =
            [conditions, joined(against.get("damage").strs(), " or "), flagged(against.get("magic"), "magic")];
        prefixed(" against ", Some(joined(threats, " or ")).filter(|threats| !threats.is_empty()))
    }

    /// Which hits a change to damage applies to.
    fn scope(self, modifier: Node<'a>) -> String {
        let written = |key| modifier.get(key).str().unwrap_or_default().to_owned();
        let unseen_by_player = |key| self.either(modifier.get(key), modifier.absent());
        let parts = [
            Some(written("attacks")).filter(|attacks| attacks != "any").unwrap_or_default(),
            written("blow"),
            given(modifier.get("ability"), |ability| format!("using {}", self.label(&id_kinds::ABILITY, ability))),
            written("damageType"),
            flagged(modifier.get("fromSource"), &format!("from the condition{}s source only", self.either('\'', '’'))),
            given(unseen_by_player("onTypes"), |types| format!("only on {} damage", joined(types.strs(), " or "))),
            flagged(unseen_by_player("spentOnUse"), "once"),
        ];
        aside(&joined(parts, ", "))
    }

    fn ability_change(self, id: &'a str, change: Node<'a>) -> String {
        let ability = self.ruleset.label(&id_kinds::ABILITY, id);
        match (figure(change.get("set")), change.get("add").num()) {
            (Some(score), _) => format!("{ability} at least {score}"),
            (_, Some(added)) => format!("{} {ability}", signed(added)),
            _ => String::new(),
        }
    }

    /// A damage type, with the tags it makes an exception for.
    fn guard(self, guard: Node<'a>) -> String {
        let damage_type = guard.str().or(guard.get("type").str()).unwrap_or_default();
        let tags = guard.get("except").strs();
        match self.reader {
            _ if tags.clone().next().is_none() => damage_type.to_owned(),
            Reader::GameMaster => format!("{damage_type} except {}", joined(tags, " ")),
            Reader::Player => {
                format!(
                    "{damage_type} (not from {})",
                    listed(tags.map(|tag| tag.to_lowercase().replace('_', " ")), "or")
                )
            }
        }
    }
}
