//! The keys that the Engine takes only beside certain others. A form offers them once it would.

use super::item_keys::{suits_attack, suits_use};
use crate::{
    document::{Address, Node, Step},
    ruleset::{model::Ruleset, schema::paths},
};

/// Whether the object at an address may be given a key as things are.
pub fn is_offered(ruleset: Ruleset<'_>, object: &Address, key: &str) -> bool {
    let keys = object.steps().iter().filter_map(|step| if let Step::Key(key) = step { Some(&**key) } else { None });
    let place = Place { ruleset, address: object, keys: keys.collect(), object: ruleset.document.node(object) };
    let verdict = place.in_effect(key).or_else(|| place.in_weapon(key)).or_else(|| place.in_use(key));
    let verdict = verdict.or_else(|| place.in_roll(key)).or_else(|| place.in_layer(key));
    let verdict =
        verdict.or_else(|| place.in_zone(key)).or_else(|| place.in_fight(key)).or_else(|| place.elsewhere(key));
    verdict.unwrap_or(true) && place.suits_item(key)
}

/// Each method answers for the keys that it knows.
struct Place<'a> {
    ruleset: Ruleset<'a>,
    address: &'a Address,
    /// The keys that lead to the object.
    keys: Vec<&'a str>,
    object: Node<'a>,
}

impl<'a> Place<'a> {
    /// The key that the object is the value of, or a member of.
    fn owner(&self) -> &'a str {
        self.keys.last().copied().unwrap_or_default()
    }

    /// The value of the nearest key of this name on the way to the object, or the member of it that the object is in.
    fn around(&self, key: &str) -> Node<'a> {
        let steps = self.address.steps();
        let Some(at) = steps.iter().rposition(|step| matches!(step, Step::Key(own) if &**own == key)) else {
            return self.object.absent();
        };
        let is_list = matches!(steps.get(at + 1), Some(Step::Index(_)));
        self.ruleset.document.node(&self.address.prefix(at + 1 + usize::from(is_list)))
    }

    fn has(&self, path: &str) -> bool {
        self.object.at(path).exists()
    }

    fn is(&self, path: &str, words: &[&str]) -> bool {
        let value = self.object.at(path);
        value.str().into_iter().chain(value.strs()).any(|word| words.contains(&word))
    }

    fn fights_have(&self, path: &str) -> bool {
        self.ruleset.at("combat").at(path).exists()
    }

    fn suits_item(&self, key: &str) -> bool {
        let item = self.around("item");
        let below = |owner: &str| {
            let inner = &self.keys[self.keys.iter().position(|own| *own == owner)? + 1..];
            Some([inner, &[key]].concat().join("/")).filter(|_| item.exists())
        };
        below("attack").is_none_or(|path| suits_attack(self.ruleset, item, &path))
            && below("use").is_none_or(|path| suits_use(self.ruleset, item, self.around("use"), &path))
    }

    fn in_effect(&self, key: &str) -> Option<bool> {
        let (owner, has_charges) = (self.owner(), self.around("item").has("charges"));
        let is_condition = self.keys == ["combat", "conditions"];
        let is_effect = is_condition || matches!(owner, "worn" | "carried" | "otherwise");
        let changes = |rolls: &str| {
            self.object.get("modifiers").items().any(|modifier| modifier.get("to").str() == Some(rolls))
                || self.object.get("effects").strs().any(|word| word.starts_with(&format!("own-{rolls}")))
        };
        let is_worn = self.keys.contains(&"worn");
        Some(match (owner, key) {
            (_, "saves") if is_effect => changes("saves"),
            (_, "skills") if is_effect => changes("checks"),
            (_, "light") if is_condition => self.fights_have("sight/darkness"),
            ("otherwise", "abilities") => false,
            (_, "wornBy") => self.has("keepsOn") && self.object.len() == 1,
            (_, "whileLeft") => has_charges || self.around("item").has("moreUses"),
            (_, "paysSlots") | ("absorbs", "charges") => is_worn && has_charges,
            (_, "paysSlotsMax") => self.has("paysSlots"),
            ("absorbs", "lifetime") => is_worn,
            (_, "shade") => {
                self.object.get("bright").num() == Some(0.0) && !self.has("reveals") && !self.has("sunlight")
            }
            ("modifiers", "dice") if self.keys.starts_with(&["combat", "conditions"]) => {
                !self.ruleset.fights_with_pools() && !self.fights_have("symbols")
            }
            ("modifiers", "minus") => self.has("dice") || self.has("add"),
            ("modifiers", "atLeast") => !["flat", "dice", "times", "mode"].iter().any(|key| self.has(key)),
            ("modifiers", "rescue") => {
                let adds = self.object.get("flat").num().map_or(self.has("dice") || self.has("add"), |flat| flat > 0.0);
                self.is("to", &["attacks", "saves", "checks"]) && adds && !self.has("minus") && !self.has("mode")
            }
            _ => return None,
        })
    }

    fn in_weapon(&self, key: &str) -> Option<bool> {
        let attack = self.around("attack").present()?;
        Some(match (self.owner(), key) {
            ("modes", "ammo") => attack.has("ammo") || attack.has("clip"),
            ("modes", "target") => self.ruleset.rolls_pools(),
            ("modes" | "slay", "charges") => self.around("item").has("charges"),
            ("spends", "charges" | "uses") => !self.has("charges") && !self.has("uses"),
            ("spends", "chargeStep") => self.has("charges"),
            ("aroundHit" | "onHit", "of") => self.has("rounds"),
            ("slay", "saved") => self.has("save"),
            _ => return None,
        })
    }

    fn in_use(&self, key: &str) -> Option<bool> {
        let is_shaped = |shapes: &[&str]| self.is("shape", shapes);
        Some(match (self.owner(), key) {
            ("area", "width") => is_shaped(&["line", "wall"]),
            ("area", "ring") => is_shaped(&["wall"]),
            ("area", "ringOnly") => self.has("ring"),
            ("area", "copies") => is_shaped(&["burst", "box"]) && !self.has("around") && !self.has("oneCell"),
            ("area", "around" | "oneCell") => is_shaped(&["burst"]) && !self.has("copies") && !self.has("around"),
            ("area", "copiesWithin") => self.has("copies"),
            ("area", "throughWalls") => self.has("around"),
            ("use", "kindChoice") => self.has("applies") && self.fights_have("creatureTypes"),
            ("use", "raises" | "recovers") => self.is("kind", &["buff"]) && self.is("targets", &["self"]),
            ("use", "againBeforeRest") => self.ruleset.resolution().get("kind").str() == Some("dice-sum"),
            ("use", "chargesPerRound") => self.has("applies"),
            ("use", "duplicates") => self.is("kind", &["utility"]),
            ("use", "keepsCaught") => self.is("reaction/on", &["caught"]),
            ("use", "wieldsWhileCalled") => self.has("calls"),
            ("use", "targetsUpTo") => self.fights_have("sizes") && !self.has("area"),
            ("endsSpells", "above") => self.has("upTo"),
            ("calls", "tamedWhile") => self.is("side", &["none"]),
            ("reaction", "upTo") => self.around("use").has("level"),
            (_, "lastsDays") => self.is("duration", &["until-dispelled"]),
            (_, "escapeDc") => self.fights_have("contests"),
            (_, "escapeChecks") => self.has("escapeDc"),
            (_, "harmsPuller") => self.ruleset.at(paths::CONDITION_EFFECTS).items().any(|effect| effect.has("inside")),
            ("after", "fromDeparture") => self.fights_have("roundSeconds"),
            _ => return None,
        })
    }

    fn in_zone(&self, key: &str) -> Option<bool> {
        let shape = self.around("use").at("area/shape").str();
        Some(match (self.owner(), key) {
            ("zone", "side") => shape == Some("wall"),
            ("zone", "turn") => self.is("anchor", &["caster"]) && shape != Some("burst"),
            ("zone", "dispelsLight") => self.has("obscures/darkness"),
            ("zone", "material") => self.is("blocks", &["sight"]),
            ("zone", "sections") => self.is("blocks", &["move", "sight"]),
            ("keepsOut", "endsOnSweep") => {
                self.around("zone").get("anchor").str() == Some("caster") || self.around("zone").has("carried")
            }
            ("burns", "amount") => self.has("damageType"),
            ("terrain", "towardCaster") => self.has("difficult") || self.has("costTimes"),
            ("inside", "chooses") => self.fights_have("creatureTypes") && !self.has("is"),
            ("stages", "breaksConcentration") => self.fights_have("concentration"),
            _ => return None,
        })
    }

    fn in_fight(&self, key: &str) -> Option<bool> {
        let action = self.around("actions");
        Some(match (self.owner(), key) {
            ("creature", "soak") => self.fights_have("pool/soak") || self.fights_have("symbols/soak"),
            ("actions", "sequence") => {
                !["toHit", "autoHit", "damage", "save", "applies"].iter().any(|key| self.has(key))
            }
            ("actions", "saveDifficulty") => !self.has("save"),
            ("applies", "saveEnds") if action.exists() => action.has("save") || action.has("saveDifficulty"),
            ("applies", "when") if action.exists() => false,
            ("combat", "damageKinds") => self.has("health/track"),
            ("combat", "pool") => self.is("kind", &["dice-pool"]),
            ("combat", "attackRoll") => self.is("kind", &["attack-vs-defense"]),
            ("attackRoll", "naturals") => self.object.at("dice/count").int() <= Some(1),
            ("attackRoll", "criticalFrom") => self.is("naturals/max", &["critical"]),
            ("naturals", _) if self.keys.contains(&"attackRoll") => {
                self.around("attackRoll").at("dice/count").int() <= Some(1)
            }
            ("initiative", "plus") => self.has("pool"),
            ("initiative", "modifier" | "checkAbility") => self.has("dice"),
            ("initiative", "resource") => self.has("pool") && self.ruleset.fights_with_pools(),
            ("creatureTypes", "tagsFrom") => self.has("tags"),
            ("threat", "budget") => self.object.get("tiers").items().any(|tier| tier.has("worth")),
            _ => return None,
        })
    }

    fn in_roll(&self, key: &str) -> Option<bool> {
        let roll = self.ruleset.resolution();
        let is_one_die = roll.get("kind").str() == Some("dice-sum") && roll.at("dice/count").int().unwrap_or(1) == 1;
        Some(match (self.owner(), key) {
            ("resolution", "naturals" | "openEnded" | "unmodified") if self.is("kind", &["dice-sum"]) => is_one_die,
            ("naturals", "check" | "save") if self.keys[0] == "resolution" => is_one_die,
            ("outcomes", "naturals") => {
                is_one_die && roll.get("naturals").members().all(|(_, policy)| policy.str() == Some("none"))
            }
            ("proficiencyTiers", "multiplier") => roll.has("proficiency"),
            ("resolution", "duality") => roll.at("dice/count").int() == Some(2) && !roll.get("advantage").is_true(),
            ("resolution", "tierShift") => self.has("outcomes"),
            ("resolution", "spend") => !self.is("kind", &["dice-sum", "roll-against"]),
            (paths::LAYER_LADDER, "divide") => roll.get("kind").str() == Some("roll-against"),
            _ => return None,
        })
    }

    /// A layer can take away or replace only what the ruleset has, and must leave some of it.
    fn in_layer(&self, key: &str) -> Option<bool> {
        let ruleset = self.ruleset;
        Some(match key {
            _ if self.keys.first() != Some(&"layers") => return None,
            "conflicts" => ruleset.layers().len() > 1,
            "removeSellers" => ruleset.at(paths::SELLERS).len() > 1,
            "removeFamilies" => ruleset.currencies().len() > 1,
            "unsold" | "market" => ruleset.market().exists(),
            "lootTables" => !ruleset.loot_tables().is_empty(),
            _ => return None,
        })
    }

    fn elsewhere(&self, key: &str) -> Option<bool> {
        Some(match (self.owner(), key) {
            (owner, "needsAny") if owner != "use" => self.has("needs"),
            ("catalogs", "from" | "entries" | "asset") => !["from", "entries", "asset"].iter().any(|key| self.has(key)),
            ("restore", "kind") => self.has("track"),
            ("restore", "row" | "recharge") => self.has("listPools"),
            ("restore", "shared") => self.has("poolGroup") && self.has("by/fractionOfMax"),
            ("tracks", "fill" | "onFull") => self.has("levels") || self.has("boxes"),
            ("tracks", "extra") => self.has("levels"),
            ("lines", "roll" | "countFrom") => self.has("coins") && !self.has("roll") && !self.has("countFrom"),
            ("lines", "times") => self.has("roll") || self.has("countFrom"),
            ("catalogs", "feeds") => !self.is("holds", &["items", "creatures"]),
            _ => return None,
        })
    }
}
