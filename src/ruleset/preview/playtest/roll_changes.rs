//! What a character's items and conditions do to one check or save.

use super::roll::Lean;
use crate::{
    document::Node,
    odds::Dice,
    ruleset::{
        model::id_of,
        preview::{
            item_text::{signed, threat_words},
            sheet::Sheet,
        },
        schema::{id_kinds, paths},
    },
    text::words::joined,
};

#[derive(Clone, Copy, Debug)]
pub enum Rolled<'a> {
    /// A check that is of no skill and no ability.
    Check,
    Ability(&'a str),
    Skill(Node<'a>),
    Save(Node<'a>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct RollChanges {
    pub flat: f64,
    /// Each with 1 when it is added, and -1 when it is taken off.
    pub dice: Vec<(Dice, i64)>,
    pub lean: Lean,
    /// Whether it is a save that fails without a roll.
    pub fails: bool,
    /// What each item or condition does, even if only at times: `Amulet: +2 against poison`.
    pub causes: Vec<String>,
}

impl<'a> Rolled<'a> {
    /// The roll that a `{skill}`, `{ability}` or `{value}` asks for.
    pub fn of_check(sheet: &Sheet<'a>, check: Node<'a>) -> Self {
        let skill = check.get("skill").str().map(|id| Self::Skill(sheet.ruleset.skills().by_id(id)));
        skill.or(check.get("ability").str().map(Self::Ability)).unwrap_or(Self::Check)
    }

    /// What a modifier's `to` calls it, and the key that narrows a modifier to some of its kind.
    fn keys(self) -> (&'static str, &'static str) {
        if matches!(self, Self::Save(_)) { ("saves", "saves") } else { ("checks", "skills") }
    }

    fn is_named_in(self, list: Node<'_>) -> bool {
        matches!(self, Self::Skill(own) | Self::Save(own) if list.strs().any(|id| id == id_of(own)))
    }

    /// A list that is left out means all.
    fn is_within(self, list: Node<'_>) -> bool {
        !list.exists() || self.is_named_in(list)
    }

    fn is_touched_by(self, sheet: &Sheet<'_>, modifier: Node<'_>, effect: Node<'_>) -> bool {
        let (to, narrowing) = self.keys();
        let (ability, is_trained) = match self {
            Self::Ability(id) => (Some(id), false),
            Self::Skill(skill) => {
                (skill.get("ability").str(), !sheet.tier(skill).is_same(sheet.ruleset.proficiency_tiers().nth(0)))
            }
            Self::Check | Self::Save(_) => (None, false),
        };
        modifier.get("to").str() == Some(to)
            && self.is_within(if modifier.has(narrowing) { modifier.get(narrowing) } else { effect.get(narrowing) })
            && (!modifier.has("abilities") || modifier.get("abilities").strs().any(|id| Some(id) == ability))
            && (!modifier.has("proficient") || is_trained)
    }
}

impl RollChanges {
    pub fn of<'a>(sheet: &Sheet<'a>, rolled: Rolled<'_>) -> Self {
        let mut changes = Self::default();
        for stack in sheet.stacks() {
            for effect in sheet.effects_of(*stack) {
                changes.add_effect(sheet, rolled, stack.item.label(), effect);
            }
        }
        for effect in sheet.ruleset.at(paths::CONDITION_EFFECTS).items() {
            if let Some(id) = effect.get("condition").str().filter(|id| sheet.character.conditions.contains(*id)) {
                changes.add_effect(sheet, rolled, sheet.ruleset.label(&id_kinds::CONDITION, id), effect);
            }
        }
        changes
    }

    fn add_effect<'a>(&mut self, sheet: &Sheet<'a>, rolled: Rolled<'_>, source: &str, effect: Node<'a>) {
        let (to, narrowing) = rolled.keys();
        let mut said = Vec::new();
        let leans = effect.get("effects").strs().filter_map(|word| word.strip_prefix(&format!("own-{to}-")));
        for lean in leans.filter(|_| rolled.is_within(effect.get(narrowing))) {
            self.lean.add(Some(lean));
            said.push(lean.to_owned());
        }
        for modifier in effect.get("modifiers").items().filter(|it| rolled.is_touched_by(sheet, *it, effect)) {
            said.push(self.add_modifier(sheet, modifier));
        }
        if matches!(rolled, Rolled::Save(_)) && rolled.is_named_in(effect.get("failsSaves")) {
            self.fails = true;
            said.push("fails".to_owned());
        }
        let said = joined(said, ", ");
        self.causes.extend((!said.is_empty()).then(|| format!("{source}: {said}")));
    }

    /// Adds it unless it holds only at times, and gives it in words.
    fn add_modifier<'a>(&mut self, sheet: &Sheet<'a>, modifier: Node<'a>) -> String {
        let sign = if modifier.get("minus").is_true() { -1 } else { 1 };
        let flat = modifier.get("flat").num().unwrap_or(0.0) + sheet.value(modifier.get("add")).trunc() * sign as f64;
        let dice = modifier.get("dice").str().and_then(Dice::parse).map(|dice| (dice, sign));
        let mode = modifier.get("mode").str();
        let parts = [(flat != 0.0).then(|| signed(flat)), dice.map(dice_words), mode.map(str::to_owned)];
        let said = joined(parts.into_iter().flatten(), " ");
        if ["against", "for", "rescue"].iter().any(|key| modifier.has(key)) {
            let threats = threat_words(sheet.ruleset, modifier.get("against"));
            return said + if threats.is_empty() { " at times" } else { &threats };
        }
        self.flat += flat;
        self.dice.extend(dice);
        self.lean.add(mode);
        said
    }

    /// All but the flat part: `+1d4, advantage`. It is empty when there is no more to say.
    pub fn remark(&self, sheet: &Sheet<'_>) -> String {
        if self.fails {
            return "always fails".to_owned();
        }
        let lean = match (self.lean.helped, self.lean.hindered) {
            _ if !sheet.ruleset.resolution().get("advantage").is_true() => "",
            (true, false) => "advantage",
            (false, true) => "disadvantage",
            _ => "",
        };
        joined(self.dice.iter().copied().map(dice_words).chain([lean.to_owned()]), ", ")
    }
}

fn dice_words((dice, sign): (Dice, i64)) -> String {
    format!("{}{dice}", if sign < 0 { '-' } else { '+' })
}
