//! The value of a reference, of a skill and of a check.

use serde_json::Value;

use super::{
    Row, Sheet,
    character::{cell, equals},
    derived::step,
    rounded,
};
use crate::{
    document::Node,
    ruleset::{model::id_of, schema::paths},
};

impl Sheet<'_> {
    /// The value of a reference such as `{"abilityMod": "wits"}`.
    pub fn value(&self, reference: Node<'_>) -> f64 {
        let named = |key, path| Some(self.ruleset.at(path).by_id(reference.get(key).str()?));
        match named("skillMod", paths::SKILLS).or_else(|| named("saveMod", paths::SAVES)) {
            Some(skill) => self.skill(skill),
            None => self.value_below_skills(reference),
        }
    }

    /// What skills are made of may not read a skill, which is also what keeps them from reading themselves.
    fn value_below_skills(&self, reference: Node<'_>) -> f64 {
        let Some((kind, what)) = reference.members().find(|(key, _)| *key != "read") else { return 0.0 };
        let id = what.str().unwrap_or_default();
        let live = |path| self.ruleset.at(path).by_id(id).present().filter(|_| self.fixed.is_some());
        match kind {
            "const" => what.num().unwrap_or(0.0),
            "field" => self.field(id).as_f64().unwrap_or(0.0),
            "derived" => self.derived(id),
            "abilityScore" => self.score(id),
            "abilityMod" => self.modifier(id),
            "abilityModFromField" => self.field(id).as_str().map_or(0.0, |ability| self.modifier(ability)),
            "livePool" => live(paths::POOLS).map_or(0.0, |pool| self.standing(pool)),
            "liveTrack" => live(paths::TRACKS).map_or(0.0, |track| self.track(track, reference.get("read").str())),
            "listSum" => self.list_sum(what),
            "itemStat" => self.item_stat(what),
            _ => 0.0,
        }
    }

    /// The tier that the character has in a skill or a save.
    pub fn tier(&self, skill: Node<'_>) -> Node<'_> {
        let tiers = self.ruleset.proficiency_tiers();
        self.character.training.get(id_of(skill)).and_then(|id| tiers.by_id(id).present()).unwrap_or(tiers.nth(0))
    }

    /// The number of a skill or a save, from its declaration.
    pub fn skill(&self, skill: Node<'_>) -> f64 {
        self.skill_with(skill, skill.get("ability").str())
    }

    /// The number of a skill when it is rolled with this ability in place of its own.
    pub fn skill_with(&self, skill: Node<'_>, ability: Option<&str>) -> f64 {
        if !skill.exists() {
            return 0.0;
        }
        let (tier, whole) = (self.tier(skill), |reference| self.value_below_skills(reference).floor());
        let training = self.training(tier);
        let section = self.ruleset.at(paths::SECTIONS).by_id(skill.get("section").str().unwrap_or_default());
        let rule = skill.get("untrained").present().unwrap_or(section.get("untrained"));
        let is_untrained = tier.is_same(self.ruleset.proficiency_tiers().nth(0));
        let untrained = if is_untrained { rule.get("by").num().unwrap_or_else(|| whole(rule.get("add"))) } else { 0.0 };
        let total = ability.map_or(0.0, |ability| self.modifier(ability)) + training + untrained;
        skill.get("cap").present().map_or(total, |cap| total.min(whole(cap)))
    }

    pub fn proficiency_bonus(&self) -> f64 {
        let own = self.without_play().value_below_skills(self.ruleset.at("resolution/proficiency/bonus"));
        own + self.proficiency_from_items()
    }

    /// What a training rank adds to a skill.
    pub fn training(&self, tier: Node<'_>) -> f64 {
        let share = tier.get("multiplier").num().unwrap_or(0.0) * self.proficiency_bonus();
        rounded(share, tier.get("round")) + tier.get("flat").num().unwrap_or(0.0)
    }

    /// What a `{skill}`, `{ability}` or `{value}` check adds to its roll, with what the resolution adjusts it by.
    pub fn check(&self, check: Node<'_>) -> f64 {
        let skill = self.ruleset.skills().by_id(check.get("skill").str().unwrap_or_default());
        let own = match check.get("ability").str() {
            Some(id) => self.modifier(id) + self.value(self.ruleset.abilities().by_id(id).get("checkAdd")),
            None => self.skill(skill) + self.value(check.get("value")),
        };
        let ability = check.get("ability").str().or(skill.get("ability").str());
        own.trunc() + self.adjustments(ability).map(f64::trunc).sum::<f64>()
    }

    /// Each amount that the resolution adds to a roll made with this ability.
    pub fn adjustments(&self, ability: Option<&str>) -> impl Iterator<Item = f64> {
        let applies =
            move |line: &Node<'_>| !line.has("abilities") || line.get("abilities").strs().any(|id| Some(id) == ability);
        self.ruleset.at("resolution/adjust").items().filter(applies).map(|line| self.value(line.get("value")))
    }

    /// What the wound track named by the resolution takes off every roll.
    pub fn wound_penalty(&self) -> f64 {
        let track = self.ruleset.at("resolution/penaltyFrom").str().map(|id| self.ruleset.tracks().by_id(id));
        track.map_or(0.0, |track| self.track(track, Some("penalty")))
    }

    fn track(&self, track: Node<'_>, read: Option<&str>) -> f64 {
        let ((min, max), value) = (self.span(track), self.standing(track));
        let by_boxes = track.at("boxes/penalty");
        match read {
            Some("filled") => value - min,
            Some("remaining") => max - value,
            Some("penalty") if by_boxes.get("by").str() == Some("remaining") => {
                step(by_boxes.get("table"), max - value)
            }
            Some("penalty") if by_boxes.exists() => step(by_boxes.get("table"), value),
            Some("penalty") => {
                let last_marked = track.get("levels").items().take(value as usize).last();
                last_marked.and_then(|level| level.get("penalty").num()).unwrap_or(0.0)
            }
            _ => value,
        }
    }

    fn list_sum(&self, sum: Node<'_>) -> f64 {
        let Some((id, rows)) = sum.get("list").str().and_then(|id| self.character.lists.get_key_value(id)) else {
            return 0.0;
        };
        let Some(list) = self.ruleset.sheet_lists().by_id(id).present().filter(|list| !self.hides(*list)) else {
            return 0.0;
        };
        let read = |row: &Row, path| sum.at(path).str().map(|column| cell(row, list, column));
        let kept = rows.iter().filter(|row| {
            read(row, "onlyWhen").is_none_or(|flag| flag == Value::Bool(true))
                && read(row, "where/column").is_none_or(|value| equals(&value, sum.at("where/equals")))
        });
        kept.map(|row| read(row, "column").map_or(1.0, |value| value.as_f64().unwrap_or(0.0))).sum()
    }
}
