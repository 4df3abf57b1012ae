//! What every line needs: the item, who reads it, and the labels of what it names.

use super::{
    piece::MOST_CHARGES,
    text::{Sum, figure, prefixed, word},
};
use crate::{
    document::Node,
    ruleset::{
        model::{Item, ItemData, Ruleset},
        schema::id_kinds,
    },
    shape::Kind,
    text::words::joined,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reader {
    GameMaster,
    Player,
}

/// Tells one reader about one item.
#[derive(Clone, Copy)]
pub struct ItemDescriber<'a> {
    pub ruleset: Ruleset<'a>,
    /// The `item` object.
    pub data: Node<'a>,
    pub reader: Reader,
}

/// What a `worn`, `carried` or `otherwise` effect, or a condition in a fight, is said to do.
pub fn effect_phrases<'a>(ruleset: Ruleset<'a>, effect: Node<'a>, reader: Reader) -> Vec<String> {
    ItemDescriber { ruleset, data: effect.absent(), reader }.phrases(effect)
}

/// An item's attack, use, switch, effects and requirements as a reader is told them, one line each.
pub fn rule_lines<'a>(ruleset: Ruleset<'a>, item: Item<'a>, reader: Reader) -> Vec<String> {
    ItemDescriber::new(ruleset, item, reader).rules()
}

/// What a modifier's `against` is said to be against, with a space before it. It is empty for none that has words.
pub fn threat_words<'a>(ruleset: Ruleset<'a>, against: Node<'a>) -> String {
    ItemDescriber { ruleset, data: against.absent(), reader: Reader::Player }.against(against)
}

/// What the Engine calls the sheet value that a reference reads.
pub fn value_name<'a>(ruleset: Ruleset<'a>, reference: Node<'a>) -> String {
    ItemDescriber { ruleset, data: reference.absent(), reader: Reader::Player }.value_name(reference).alone()
}

/// The charges a full item is shown to hold. It shows none unless its use spends some.
pub fn charges_held(data: Node<'_>) -> Option<f64> {
    let max = data.own_value(data.at("charges/max")).num().filter(|_| data.at("use/charges").exists())?;
    Some(max.trunc().min(MOST_CHARGES))
}

/// The name of a sheet value.
pub struct ValueName {
    pub name: String,
    /// Whether the value is over items of some kind, so that the word `items` may follow.
    of_items: bool,
}

impl ValueName {
    /// With `items` where it applies, which keeps its space even after an empty name.
    pub fn in_sum(&self) -> String {
        format!("{}{}", self.name, if self.of_items { " items" } else { "" })
    }

    pub fn alone(&self) -> String {
        joined([self.name.as_str(), if self.of_items { "items" } else { "" }], " ")
    }
}

impl<'a> ItemDescriber<'a> {
    pub fn new(ruleset: Ruleset<'a>, item: Item<'a>, reader: Reader) -> Self {
        Self { ruleset, data: item.data, reader }
    }

    /// The Game Master's wording or the player's.
    pub fn either<T>(self, game_master: T, player: T) -> T {
        match self.reader {
            Reader::GameMaster => game_master,
            Reader::Player => player,
        }
    }

    pub fn read(self, written: Node<'a>) -> Node<'a> {
        self.data.own_value(written)
    }

    /// The label of an id of a kind.
    pub fn label(self, kind: &Kind, id: Node<'a>) -> &'a str {
        id.str().map_or("", |id| self.ruleset.label(kind, id))
    }

    /// The labels of a list of ids, or of a single one.
    pub fn labels(self, kind: &Kind, ids: Node<'a>, joint: &str) -> String {
        joined(ids.items().chain([ids]).map(|id| self.label(kind, id)), joint)
    }

    pub fn budget(self, id: Node<'a>) -> &'a str {
        self.label(&id_kinds::BUDGET, id)
    }

    pub fn condition(self, id: Node<'a>) -> &'a str {
        self.label(&id_kinds::CONDITION, id)
    }

    pub fn save(self, holder: Node<'a>) -> &'a str {
        self.label(&id_kinds::SAVE, holder.get("save"))
    }

    /// ` paces`, or nothing when distances have no unit.
    pub fn distance_unit(self) -> String {
        prefixed(" ", word(self.ruleset.at("combat/distance/label")))
    }

    /// The category, the rarity and the tags.
    pub fn kind_words(self) -> Vec<String> {
        let own = [(&id_kinds::CATEGORY, self.data.get("category")), (&id_kinds::RARITY, self.data.get("rarity"))];
        let ids = own.into_iter().chain(self.data.get("tags").items().map(|tag| (&id_kinds::TAG, tag)));
        ids.map(|(kind, id)| self.label(kind, id).to_owned()).filter(|label| !label.is_empty()).collect()
    }

    /// The stats that this reader is shown, in the order they are declared.
    pub fn stats(self) -> Vec<String> {
        let shown = |stat: &Node<'a>| self.either(stat.get("promptVisible").bool() != Some(false), true);
        let text = |stat: Node<'a>| {
            let id = stat.get("id").str()?;
            let (label, value) = (stat.get("label").str().unwrap_or(id), self.data.get("stats").get(id));
            if value.is_true() {
                return Some(label.to_owned());
            }
            let value = figure(value).or_else(|| word(value).map(|value| value_label(stat, value).to_owned()))?;
            Some(format!("{label} {value}"))
        };
        self.ruleset.stats().items().filter(shown).filter_map(text).collect()
    }

    /// A damage type as written, or the label of the stat's value that it reads.
    pub fn damage_type(self, written: Node<'a>) -> Option<&'a str> {
        let stat = written.get("stat").str().map_or(written.absent(), |id| self.ruleset.stats().by_id(id));
        word(self.read(written)).map(|value| value_label(stat, value))
    }

    /// Adds the abilities, skill, bonus and sheet bonus of a to-hit or of damage.
    pub fn terms(self, sum: Sum, roll: Node<'a>) -> Sum {
        sum.word(Some(self.labels(&id_kinds::ABILITY, self.read(roll.get("abilities")), "/")))
            .word(Some(self.label(&id_kinds::SKILL, self.read(roll.get("skill")))))
            .number(self.read(roll.get("bonus")).num())
            .word(roll.get("sheetBonus").present().map(|value| self.value_name(value).in_sum()))
    }

    /// `Brawn + 1 to hit at 6`.
    pub fn to_hit(self, to_hit: Node<'a>) -> String {
        let proficiency = if to_hit.has("proficiency") { " + proficiency" } else { "" };
        let target = prefixed(" at ", figure(self.read(to_hit.get("target"))));
        format!("{}{proficiency} to hit{target}", self.terms(Sum::default(), to_hit).text())
    }

    /// An amount of harm with its type.
    pub fn damage(self, amount: &str, damage_type: Option<&str>) -> String {
        format!("{amount}{}{}", prefixed(" ", damage_type), self.either("", " damage"))
    }

    pub fn value_name(self, reference: Node<'a>) -> ValueName {
        let named = |name: String| ValueName { name, of_items: false };
        let Some((kind, value)) = reference.members().find(|(key, _)| *key != "read") else {
            return named(String::new());
        };
        let label = |kind| self.label(kind, value).to_owned();
        named(match kind {
            "const" => figure(value).unwrap_or_default(),
            "abilityScore" => label(&id_kinds::ABILITY),
            "abilityMod" => label(&id_kinds::ABILITY) + " modifier",
            "abilityModFromField" => label(&id_kinds::FIELD) + " modifier",
            "derived" => label(&id_kinds::DERIVED),
            "field" => label(&id_kinds::FIELD),
            "skillMod" => label(&id_kinds::SKILL),
            "saveMod" => label(&id_kinds::SAVE),
            "liveTrack" => label(&id_kinds::TRACK),
            "livePool" => label(&id_kinds::POOL),
            "listSum" => {
                let list = self.ruleset.sheet_lists().by_id(value.get("list").str().unwrap_or_default());
                let column = |id| list.get("columns").by_id(id).get("label").str().unwrap_or(id);
                let list = self.label(&id_kinds::LIST, value.get("list"));
                format!("{} ({list})", value.get("column").str().map_or("rows", column))
            }
            "itemStat" if value.has("stat") => self.label(&id_kinds::STAT, value.get("stat")).to_owned(),
            "itemStat" => {
                let kinds = [(&id_kinds::TAG, "tag"), (&id_kinds::CATEGORY, "category"), (&id_kinds::SLOT, "slot")];
                let name = joined(kinds.map(|(kind, key)| self.label(kind, value.get(key))), " ");
                return ValueName { name, of_items: true };
            }
            _ => String::new(),
        })
    }

    /// The rules of the item, one line each: attack, use, toggle, effects and requirements.
    /// The two readers get them in different orders.
    pub fn rules(self) -> Vec<String> {
        self.rules_with_sources().into_iter().map(|(_, line)| line).collect()
    }

    /// Each line of the rules, after the value that it tells of.
    pub fn rules_with_sources(self) -> Vec<(Node<'a>, String)> {
        let effect = |key: &str| {
            let phrases = Some(self.effect(self.data.get(key))).filter(|phrases| !phrases.is_empty());
            phrases.map(|phrases| (self.data.get(key), format!("{}{key}: {phrases}", self.either("", "While "))))
        };
        let requirements = self.data.get("requires").items().map(|entry| (entry, self.requirement(entry)));
        let passive: Vec<_> = effect("worn").into_iter().chain(effect("carried")).chain(requirements).collect();
        let object = |key| Some(self.data.get(key)).filter(|node| node.is_object());
        let mut active = Vec::new();
        if let Some(attack) = object("attack") {
            active.extend(self.attack(attack).into_iter().map(|line| (attack, line)));
        }
        active.extend(object("use").map(|using| (using, self.using(using))));
        active.extend(object("toggle").map(|toggle| (toggle, self.toggle(toggle))));
        self.either([&passive[..], &active[..]], [&active[..], &passive[..]]).concat()
    }

    pub fn effect(self, effect: Node<'a>) -> String {
        self.phrases(effect).join(self.either(", ", "; "))
    }

    pub fn requirement(self, entry: Node<'a>) -> String {
        let (name, least) = (self.value_name(entry.get("value")).alone(), figure(entry.get("atLeast")));
        let (needs, colon) = self.either(("needs", ""), ("Needs", ":"));
        let otherwise = self.effect(entry.get("otherwise"));
        format!("{needs} {name} {}, otherwise{colon} {otherwise}", least.unwrap_or_default())
    }

    pub fn toggle(self, toggle: Node<'a>) -> String {
        let (label, budget) = (toggle.get("label").str().unwrap_or_default(), self.budget(toggle.get("budget")));
        format!("{label}{} turned on or off ({budget})", self.either("", ":"))
    }
}

/// What a stat or a state calls one of its values.
pub fn value_label<'a>(stat: Node<'a>, value: &'a str) -> &'a str {
    stat.get("valueLabels").get(value).str().unwrap_or(value)
}
