//! What the rarity caps leave of an item that the Game Master invents.

use rustc_hash::FxHashSet;
use serde_json::{Value, json};

use crate::{
    document::{Node, Text, number},
    ruleset::{
        model::{Item, Ruleset, SYNTAX, id_of, label_of},
        preview::{economy::World, item_text::GmEntry, sheet::inputs_of},
        schema::{id_kinds, paths},
    },
    text::words::{joined, numeral},
};

const MOST_NOTES: usize = 8;

/// How the Game Master is told of the caps beforehand. `None` when there is nothing to tell.
pub fn caps_told(ruleset: Ruleset<'_>) -> Option<String> {
    let is_shown = |id: &str| ruleset.stats().by_id(id).get("promptVisible").bool() != Some(false);
    let entries = ruleset.at(paths::RARITY_CAPS).items().filter_map(|cap| {
        let stats = cap.get("stats").members().filter(|(id, _)| is_shown(id));
        let most = stats.chain([("worn or carried bonus", cap.get("bonus"))]);
        let most = joined(most.filter_map(|(name, most)| Some(format!("{name} {}", numeral(most.num()?)))), ", ");
        cap.get("rarity").str().filter(|_| !most.is_empty()).map(|rarity| format!("{rarity} {most}"))
    });
    Some(joined(entries, "; ")).filter(|caps| !caps.is_empty()).map(|caps| format!("The most at each rarity: {caps}."))
}

/// An invented item as the Game Master would read it, before and after the caps of its rarity.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invention {
    pub proposed: GmEntry,
    pub allowed: GmEntry,
    /// What the player is told was changed.
    pub notes: Vec<String>,
}

impl Invention {
    /// A copy of one of the ruleset's items at this rarity, or else an item that overshoots every cap.
    pub fn new(world: &World<'_>, rarity: &str, like: Option<Item<'_>>) -> Self {
        let ruleset = world.ruleset;
        let cap = ruleset.at(paths::RARITY_CAPS).items().find(|cap| cap.get("rarity").str() == Some(rarity));
        let cap = cap.unwrap_or(ruleset.root.absent());
        let mut item = like.map_or_else(|| greedy(ruleset, cap), copy);
        item["rarity"] = rarity.into();
        let entry = |item: &Value| {
            let label = like.map_or("Invented item".to_owned(), |like| format!("Like {}", like.label()));
            let text = Text::new("", &json!({ "label": label, "item": item }).to_string(), SYNTAX);
            GmEntry::new(world, Item { catalog: "", entry: text.root(), data: text.root().get("item") })
        };
        let proposed = entry(&item);
        let mut capping = Capping { ruleset, cap, rarity: ruleset.label(&id_kinds::RARITY, rarity), notes: Vec::new() };
        capping.item(&mut item);
        capping.notes.truncate(MOST_NOTES);
        Self { proposed, allowed: entry(&item), notes: capping.notes }
    }
}

/// What `like` copies. A cost is never among it.
fn copy(like: Item<'_>) -> Value {
    let keys = [
        "category", "tags", "stats", "slots", "binds", "worn", "carried", "attack", "use", "charges", "requires",
        "stack",
    ];
    keys.into_iter().filter(|key| like.data.has(key)).map(|key| (key, like.data.get(key).to_value())).collect()
}

/// A proposal with each capped stat at its maximum and one bonus of every kind.
fn greedy(ruleset: Ruleset<'_>, cap: Node<'_>) -> Value {
    let at_most = |(id, _)| (id, ruleset.stats().by_id(id).get("max").to_value());
    let bonus = number(cap.get("bonus").num().unwrap_or(1.0) + 2.0);
    let changes = |(index, ability): (usize, Node<'_>)| {
        (
            id_of(ability).to_owned(),
            if index == 0 { json!({ "add": bonus }) } else { json!({ "set": ability.get("max").to_value() }) },
        )
    };
    let modifiers =
        json!([{ "to": "attacks", "flat": bonus }, { "to": "saves", "dice": "1d4" }, { "to": "checks", "flat": -1 }]);
    json!({
        "category": id_of(ruleset.categories().nth(0)),
        "stats": cap.get("stats").members().map(at_most).collect::<Value>(),
        "worn": { "modifiers": modifiers, "abilities": ruleset.abilities().items().take(2).enumerate().map(changes).collect::<Value>() },
    })
}

struct Capping<'a> {
    ruleset: Ruleset<'a>,
    cap: Node<'a>,
    /// The rarity's label.
    rarity: &'a str,
    notes: Vec<String>,
}

impl Capping<'_> {
    fn item(&mut self, item: &mut Value) {
        for stat in self.ruleset.stats().items() {
            let value = item.get_mut("stats").and_then(|stats| stats.get_mut(id_of(stat)));
            if let Some((value, most)) = value.zip(self.cap.get("stats").get(id_of(stat)).num())
                && let Some(was) = value.as_f64().filter(|was| *was > most)
            {
                *value = number(most);
                let (label, most, was) = (label_of(stat), numeral(most), numeral(was));
                self.notes.push(format!("{label} is {most} instead of {was}, the most at {}.", self.rarity));
            }
        }
        let guards =
            defense_stats(self.ruleset).iter().any(|stat| item["stats"][stat].as_f64().is_some_and(|n| n != 0.0));
        if let Some(Value::Array(modifiers)) = item.pointer_mut("/worn/modifiers").filter(|_| guards) {
            modifiers.retain(|modifier| modifier["to"] != "defense");
        }
        for when in ["worn", "carried"] {
            if let Some((effect, bonus)) = item.get_mut(when).zip(self.cap.get("bonus").num()) {
                self.effect(effect, when, bonus);
            }
        }
    }

    /// A part left with nothing stays as an empty object, of which nothing is said.
    fn effect(&mut self, effect: &mut Value, when: &str, bonus: f64) {
        let modifiers = effect.get_mut("modifiers").and_then(Value::as_array_mut).into_iter().flatten();
        for modifier in modifiers.filter(|modifier| modifier["to"] != "speed").filter_map(Value::as_object_mut) {
            self.lower(modifier, "flat", when, bonus);
            if !modifier.contains_key("minus")
                && let Some(Value::String(dice)) = modifier.remove("dice")
            {
                let rarity = self.rarity;
                self.notes.push(format!(
                    "A bonus in dice cannot be held to {rarity}'s most, so +{dice} while {when} was left out."
                ));
            }
        }
        let abilities = effect.get_mut("abilities").and_then(Value::as_object_mut).into_iter().flatten();
        for change in abilities.filter_map(|(_, change)| change.as_object_mut()) {
            self.lower(change, "add", when, bonus);
            if change.remove("set").is_some() {
                let rarity = self.rarity;
                self.notes.push(format!(
                    "An ability set by an invented item cannot be held to {rarity}'s most, so it was left out."
                ));
            }
        }
    }

    fn lower(&mut self, holder: &mut serde_json::Map<String, Value>, key: &str, when: &str, bonus: f64) {
        let Some(was) = holder.get(key).and_then(Value::as_f64).filter(|was| *was > bonus) else { return };
        holder[key] = if bonus == 0.0 { Value::Null } else { number(bonus) };
        let (bonus, was) = (numeral(bonus), numeral(was));
        self.notes.push(format!("A bonus while {when} is +{bonus} instead of +{was}, the most at {}.", self.rarity));
    }
}

/// The item stats that the ruleset's defense reads, through any number of derived values.
fn defense_stats(ruleset: Ruleset<'_>) -> Vec<&str> {
    let (mut stats, mut seen, mut pending) = (Vec::new(), FxHashSet::default(), vec![ruleset.at("combat/defense")]);
    while let Some(reference) = pending.pop() {
        stats.extend(reference.at("itemStat/stat").str());
        if let Some(id) = reference.get("derived").str().filter(|id| seen.insert(*id)) {
            pending.extend(inputs_of(ruleset.derived().by_id(id)));
        }
    }
    stats
}
