//! What a new value starts as, where that depends on the ruleset or on the place. A shape alone gives only the smallest
//! valid value, such as a difficulty of 1.

use serde_json::{Value, json};

use crate::{
    document::{Address, Node, Step, Syntax, Text, number},
    ruleset::{
        model::{Item, ItemData, Ruleset, id_of, label_of},
        preview::sheet::blank_value,
        schema::{id_kinds, paths, patterns, roles},
    },
    shape::{Key, Number, Shape, Type},
};

/// Makes the blank value that is to go at an address what an author most likely means there.
pub fn improve(ruleset: Ruleset<'_>, address: &Address, shape: &Shape, key: Option<&Key>, value: &mut Value) {
    let blank = Text::new("", &value.to_string(), Syntax::JSON);
    let mut starts = Starts { ruleset, given: Vec::new() };
    shape.walk(blank.root(), &mut |visit| {
        let inner = visit.node.address();
        let address = inner.steps().iter().fold(address.clone(), |address, step| address.child(step.clone()));
        let key = visit.key.or(key.filter(|_| inner.steps().is_empty())).map_or("", |key| key.name);
        let holder = visit.parent.or(address.parent().map(|holder| ruleset.document.node(&holder)));
        let place = Place {
            address,
            key,
            shape: visit.shape,
            blank: visit.node,
            holder: holder.unwrap_or(visit.node.absent()),
        };
        let better = if visit.map_key.is_none() { starts.of(&place) } else { None };
        let pointer: String = inner.steps().iter().map(|step| format!("/{step}")).collect();
        match (better, value.pointer_mut(&pointer)) {
            (Some(Start::Instead(better)), Some(value)) => *value = better,
            (Some(Start::With(Value::Object(keys))), Some(Value::Object(value))) => {
                value.extend(keys);
                return true;
            }
            _ => return true,
        }
        false
    });
}

/// Whom a use of this kind is most often aimed at.
pub fn usual_target(kind: &str) -> &'static str {
    if matches!(kind, "attack" | "debuff") { "enemy" } else { "ally" }
}

/// A little more of the first ability than a new character has, as a `{value, atLeast}`.
pub fn usual_need(ruleset: Ruleset<'_>) -> Option<Value> {
    let ability = ruleset.abilities().nth(0).present()?;
    let (usual, most) = (ability.get("default").num().unwrap_or(0.0), ability.get("max").num().unwrap_or(f64::MAX));
    let least = (usual + ((most - usual) / 4.0).ceil().clamp(1.0, 10.0)).min(most);
    Some(json!({ "value": { "abilityScore": id_of(ability) }, "atLeast": number(least) }))
}

/// The length of a cell of the board, or 5 in a ruleset that has none.
pub(super) fn usual_cell(ruleset: Ruleset<'_>) -> f64 {
    ruleset.at("combat/distance/perCell").num().unwrap_or(5.0)
}

/// What an option of a kit is called after its first line.
pub fn option_label(ruleset: Ruleset<'_>, line: &Value) -> Option<String> {
    let coins = |id: &str| {
        let coin = label_of(ruleset.coins().find(|coin| id_of(*coin) == id)?);
        Some(line["count"].as_i64().map_or(coin.to_owned(), |count| format!("{count} {coin}")))
    };
    let name = match (line["item"].as_str(), line["coins"].as_str()) {
        (Some(item), _) => ruleset.item(item)?.label().to_owned(),
        (_, Some(coin)) => coins(coin)?,
        _ => line["name"].as_str()?.to_owned(),
    };
    Some(name.chars().take(80).collect())
}

/// Parts of the names that a tag for ammunition tends to have.
const AMMUNITION: [&str; 8] = ["ammo", "ammun", "arrow", "bolt", "shot", "bullet", "箭", "弹"];

enum Start {
    Instead(Value),
    /// These keys are set, and the others stay and may get better starts of their own.
    With(Value),
}

struct Place<'p> {
    address: Address,
    /// Empty for a member of a list.
    key: &'p str,
    shape: &'p Shape,
    blank: Node<'p>,
    /// The object or list that it is in, whether that is new or not.
    holder: Node<'p>,
}

impl Place<'_> {
    fn is_under(&self, key: &str) -> bool {
        self.address.steps().iter().any(|step| matches!(step, Step::Key(own) if &**own == key))
    }

    fn has_keys(&self, names: &[&str]) -> bool {
        names.iter().all(|name| self.shape.keys().any(|key| key.name == *name))
    }
}

struct Starts<'a> {
    ruleset: Ruleset<'a>,
    /// The items that have been put in the new value so far.
    given: Vec<String>,
}

impl<'a> Starts<'a> {
    fn of(&mut self, place: &Place<'_>) -> Option<Start> {
        match &place.shape.ty {
            Type::Number(rule) => self.number(place, *rule).map(|start| Start::Instead(number(start))),
            Type::Choice(_) if place.key == "targets" => {
                Some(Start::Instead(usual_target(place.holder.get("kind").str().unwrap_or_default()).into()))
            }
            Type::Text(_) if place.key == "rolled" => {
                Some(Start::Instead(format!("1d{}", place.holder.get("max").int()?.max(2)).into()))
            }
            Type::Text(rule) if rule.pattern.is_some_and(|own| own.regex == patterns::DICE.regex) => {
                let is_counted = place.key == "dice" && !place.is_under("charges") && !place.is_under("modifiers");
                self.pool_dice().filter(|_| is_counted).map(|dice| Start::Instead(dice.into()))
            }
            Type::Text(rule) if rule.names.as_ref().is_some_and(|naming| naming.kinds == [&id_kinds::ITEM]) => {
                // Elsewhere no item is likelier than another, so the form asks.
                let item = self.spare_item(place).filter(|_| place.is_under("oneOf"))?;
                Some(Start::Instead(item.reference().to_string().into()))
            }
            Type::Text(_) => self.name(place).map(|id| Start::Instead(id.into())),
            Type::Object(_) if place.shape.is(roles::REF) => self.reference(place).map(Start::Instead),
            Type::Object(_) => self.object(place),
            Type::List { .. } => self.list(place).map(Start::Instead),
            _ => None,
        }
    }

    /// Where the first thing declared would be wrong. An empty name makes the form ask.
    fn name(&self, place: &Place<'_>) -> Option<&'a str> {
        let ruleset = self.ruleset;
        let likely = match place.key {
            "pool" if place.is_under("use") => {
                let health = [ruleset.at("combat/health/pool"), ruleset.at("battle/health/pool")].map(Node::str);
                ruleset.pools().items().map(id_of).find(|pool| !health.contains(&Some(*pool)))
            }
            "tag" if place.is_under("ammo") => {
                let sounds_right = |tag: &Node<'_>| {
                    let name = format!("{} {}", id_of(*tag), label_of(*tag)).to_lowercase();
                    AMMUNITION.iter().any(|word| name.contains(word))
                };
                ruleset.at(paths::TAGS).items().find(sounds_right).map(id_of)
            }
            "action" if place.is_under("sequence") => {
                let actions = ruleset.entry_at(&place.address)?.1.at("creature/actions").items();
                actions.filter(|action| !action.address().contains(&place.address)).map(id_of).next()
            }
            _ => return None,
        };
        Some(likely.unwrap_or_default())
    }

    fn list(&self, place: &Place<'_>) -> Option<Value> {
        let ruleset = self.ruleset;
        Some(match place.key {
            "removeUnits" => json!([id_of(ruleset.coins().max_by_key(|coin| coin.get("value").int())?)]),
            "countsAs" | "alsoApplies" | "suppresses" => {
                let own = place.holder.get("condition").str()?;
                json!([ruleset.conditions().items().map(id_of).find(|other| *other != own).unwrap_or_default()])
            }
            "blocks" => json!(["ranged"]),
            "faces" => {
                Value::from_iter(1..=place.holder.get("sides").int().filter(|_| place.is_under("dice"))?.min(20))
            }
            _ => return None,
        })
    }

    fn number(&self, place: &Place<'_>, rule: Number) -> Option<f64> {
        let cell = usual_cell(self.ruleset);
        let is_penalty =
            place.is_under("otherwise") || self.ruleset.address(paths::CONDITION_EFFECTS).contains(&place.address);
        let start = match place.key {
            _ if place.shape.is(roles::DIFFICULTY) => self.ruleset.fair_difficulty() as f64,
            "from" if place.is_under("pairs") => self.ruleset.at("resolution/target/max").num()?,
            _ if place.blank.num() != Some(1.0) => return None,
            "flat" if is_penalty && place.is_under("modifiers") => -1.0,
            "atMost" if place.holder.has("value") => place.holder.get("atLeast").num()? + 2.0,
            "max" if place.is_under("clip") => 6.0,
            "rounds" | "targetCount" => 2.0,
            "stack" => 10.0,
            // Only lengths may be fractions.
            _ if rule.whole => return None,
            "reach" | "width" => cell,
            "size" | "push" | "pull" | "within" => 2.0 * cell,
            "bright" | "dim" => 4.0 * cell,
            "range" | "normal" | "distance" | "alerts" | "beyond" => 6.0 * cell,
            "long" | "longRange" => 18.0 * cell,
            _ => return None,
        };
        Some(start.max(rule.min).min(rule.max))
    }

    /// In a fight with pools, damage is thrown as the ruleset's own die.
    fn pool_dice(&self) -> Option<String> {
        let sides = self.ruleset.pool_sides();
        (self.ruleset.rolls_pools() && self.ruleset.fights_with_pools()).then(|| format!("2d{sides}"))
    }

    /// Where a number that never changes would be pointless, a reference starts at the first ability.
    fn reference(&self, place: &Place<'_>) -> Option<Value> {
        let ability = self.ruleset.abilities().nth(0).get("id").str();
        match place.key {
            _ if place.blank.get("const").num() != Some(1.0) => None,
            "sheetDifficulty" => Some(json!({ "const": self.ruleset.fair_difficulty() })),
            "strikes" => Some(json!({ "const": 2 })),
            "needsWaivedBy" => Some(json!({ "const": 0 })),
            "die" => Some(json!({ "const": 6 })),
            "fly" | "swim" | "climb" | "burrow" => Some(json!({ "const": number(6.0 * usual_cell(self.ruleset)) })),
            "cap" => Some(json!({ "const": 10 })),
            "add" | "amountAdd" | "sheetBonus" | "modifier" => Some(json!({ "abilityMod": ability? })),
            "countFrom" => Some(json!({ "abilityScore": ability? })),
            "value" if !place.holder.has("atLeast") && !place.holder.has("id") => {
                Some(json!({ "abilityMod": ability? }))
            }
            _ => None,
        }
    }

    fn object(&mut self, place: &Place<'_>) -> Option<Start> {
        let ruleset = self.ruleset;
        if place.key == "regains" && place.is_under("breaksOn") {
            Some(Start::With(json!({ "atLeast": place.holder.get("die").int()? })))
        } else if place.has_keys(&["value", "atLeast"]) {
            let mut need = usual_need(ruleset)?;
            if place.has_keys(&["label"]) {
                need["label"] = format!("those with enough {}", label_of(ruleset.abilities().nth(0))).into();
            }
            Some(Start::With(need))
        } else if place.has_keys(&["lines", "choices"]) && !place.blank.has("lines") {
            Some(Start::With(json!({ "lines": [self.kit_line(place)] })))
        } else if place.has_keys(&["lines", "offeredWhen"]) {
            let line = self.kit_line(place);
            Some(Start::Instead(json!({ "label": option_label(ruleset, &line)?, "lines": [line] })))
        } else if place.has_keys(&["rolls", "entries"]) && place.is_under("layers") {
            let replaced = ruleset.loot_tables().by_id(id_of(place.blank)).present()?;
            Some(Start::Instead(replaced.to_value()))
        } else if place.has_keys(&["name", "toHit", "damage"]) {
            Some(Start::With(self.action(place)))
        } else if place.shape.is(roles::HIDE_WHEN) {
            let field = ruleset.fields().by_id(place.blank.get("field").str()?).present()?;
            Some(Start::With(json!({ "equals": blank_value(field) })))
        } else if place.has_keys(&["types", "flying"]) && ruleset.at(paths::CREATURE_TYPES).is_empty() {
            Some(Start::Instead(json!({ "flying": true })))
        } else if place.has_keys(&["condition", "atLeast", "rounds"]) {
            Some(Start::With(json!({ "rounds": 2 })))
        } else if place.has_keys(&["save", "difficulty"]) && place.is_under("creature") {
            Some(Start::With(json!({ "difficulty": ruleset.fair_difficulty() })))
        } else if place.has_keys(&["charges", "uses", "drain"]) {
            let has_charges = ruleset.entry_at(&place.address)?.1.at("item/charges").exists();
            let label = place.blank.get("label").to_value();
            let spend = json!({ "label": label, "uses": { "max": 1 }, "amount": { "dice": self.dice() } });
            (!has_charges).then_some(Start::Instead(spend))
        } else if place.has_keys(&["id", "hide"]) {
            self.hiding_rule().map(Start::Instead)
        } else if place.has_keys(&["kind", "targets", "amount"]) {
            Some(Start::With(json!({ "targets": "ally", "amount": { "dice": self.dice() } })))
        } else {
            None
        }
    }

    /// A creature's new action is an attack as good as its tier's.
    fn action(&self, place: &Place<'_>) -> Value {
        let creature = self.ruleset.entry_at(&place.address).map(|(_, entry)| entry.get("creature"));
        let tiers = self.ruleset.threat_tiers();
        let tier = creature.and_then(|creature| creature.get("tier").str()).map_or(tiers.nth(0), |id| tiers.by_id(id));
        json!({ "toHit": tier.get("toHit").int().unwrap_or(3), "damage": { "dice": self.dice() } })
    }

    fn dice(&self) -> String {
        self.pool_dice().unwrap_or("1d6".to_owned())
    }

    /// A layer can hide only by a filter that the catalog has.
    fn hiding_rule(&self) -> Option<Value> {
        let catalog = self.ruleset.catalogs().find(|catalog| !catalog.header.get("filters").is_empty())?;
        let filter = catalog.header.get("filters").nth(0);
        let mut values = catalog.entries.items().map(|entry| entry.get("filters").get(id_of(filter)));
        let word = values.find_map(|value| value.str().or(value.nth(0).str())).unwrap_or_default();
        let hide = match filter.get("type").str() {
            Some("number") => json!({ "filter": id_of(filter), "above": 1 }),
            _ => json!({ "filter": id_of(filter), "equals": word }),
        };
        Some(json!({ "id": catalog.id, "hide": hide }))
    }

    fn kit_line(&mut self, place: &Place<'_>) -> Value {
        match (self.spare_item(place), self.ruleset.coins().next()) {
            (Some(item), _) => json!({ "item": item.reference().to_string() }),
            (None, Some(coin)) => json!({ "coins": id_of(coin), "count": 10 }),
            (None, None) => json!({ "name": "Rations" }),
        }
    }

    /// An item that the kit does not give yet, or else one that the new value does not.
    fn spare_item(&mut self, place: &Place<'_>) -> Option<Item<'a>> {
        let kits = self.ruleset.address(paths::STARTING_GEAR);
        let kit = kits.contains(&place.address).then(|| place.address.prefix(kits.steps().len() + 1))?;
        let kit = self.ruleset.document.node(&kit).raw();
        let is_free = |item: &Item<'_>| {
            !item.is_service() && !item.is_fake() && !self.given.contains(&item.reference().to_string())
        };
        let mut free = self.ruleset.items().filter(is_free);
        let item = free.clone().find(|item| !kit.contains(&format!("\"{}\"", item.reference()))).or(free.next())?;
        self.given.push(item.reference().to_string());
        Some(item)
    }
}
