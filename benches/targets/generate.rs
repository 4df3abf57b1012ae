//! A ruleset of any size up to the Engine's largest, the same on every run.

use std::{fs, io, path::Path};

use fastrand::Rng;
use serde_json::{Value, json};

const CATALOGS: usize = 12;
const CATEGORIES: [&str; 8] = ["weapon", "bow", "armor", "potion", "wand", "ring", "tool", "treasure"];
const RARITIES: [&str; 5] = ["common", "uncommon", "rare", "fabled", "unique"];
const DAMAGE_TYPES: [&str; 3] = ["sharp", "blunt", "fire"];
const WORDS: [&str; 24] = [
    "ashen", "bright", "copper", "drowned", "elder", "frosted", "gilded", "hollow", "iron", "jagged", "knotted",
    "lunar", "mossy", "northern", "oaken", "pale", "quiet", "runed", "salted", "thorned", "umber", "veiled", "woven",
    "young",
];

#[derive(Clone, Copy)]
pub struct Plan {
    pub items: usize,
    /// Every item is of the first category.
    pub one_category: bool,
}

impl Plan {
    pub const fn of(items: usize) -> Self {
        Self { items, one_category: false }
    }

    /// Writes the ruleset as a folder, and says how many bytes that took.
    pub fn write(self, folder: &Path) -> io::Result<usize> {
        fs::create_dir_all(folder.join("catalogs"))?;
        let mut random = Rng::with_seed(8);
        let mut files = vec![("ruleset.json".to_owned(), format!("{:#}\n", self.ruleset(&mut random)))];
        for catalog in 0..CATALOGS {
            let entries: Vec<String> =
                (catalog..self.items).step_by(CATALOGS).map(|n| self.entry(n, &mut random)).collect();
            let (head, entries) =
                (format!("\"schemaVersion\": 1,\n  \"catalog\": \"shelf_{catalog}\""), entries.join(",\n"));
            files.push((
                format!("catalogs/shelf_{catalog}.json"),
                format!("{{\n  {head},\n  \"entries\": [\n{entries}\n  ]\n}}\n"),
            ));
        }
        files.iter().map(|(name, text)| fs::write(folder.join(name), text).map(|()| text.len())).sum()
    }

    fn ruleset(self, random: &mut Rng) -> Value {
        let mut ruleset: Value = serde_json::from_str(include_str!("../../tests/fixtures/dice-sum.json")).unwrap();
        let number = |id, max| json!({ "id": id, "label": id, "type": "number", "min": 0, "max": max });
        let tables: Vec<Value> = (0..24).map(|n| self.table(n, random)).collect();
        let sellers: Vec<Value> = (0..24).map(|n| self.seller(n, random)).collect();
        ruleset["items"] = json!({
            "categories": things(&CATEGORIES), "rarities": things(&RARITIES), "tags": things(&WORDS),
            "stats": [number("armor", 8), number("weight", 99), number("edge", 9), { "id": "harm", "label": "Harm", "type": "dice" }],
            "slots": ruleset["items"]["slots"],
            "binding": { "label": "Attuned", "max": { "const": 3 } },
            "carry": { "stat": "weight", "encumberedAbove": { "derived": "max_health" } },
            "currencies": ruleset["items"]["currencies"],
            "lootTables": tables,
            "market": {
                "prices": [{ "id": "fair", "label": "fair", "times": 1, "default": true }],
                "places": things(&["village", "city"]),
                "sold": [{ "filter": { "rarity": "rare" }, "place": "city", "limited": "1d2" }],
                "sellers": sellers,
            },
        });
        let header = |n| json!({ "id": format!("shelf_{n}"), "label": format!("Shelf {n}"), "holds": "items", "asset": format!("catalogs/shelf_{n}.json") });
        ruleset["catalogs"] = (0..CATALOGS).map(header).collect();
        ruleset
    }

    fn category(self, n: usize) -> &'static str {
        CATEGORIES[if self.one_category { 0 } else { n % CATEGORIES.len() }]
    }

    fn filter(self, random: &mut Rng) -> Value {
        let category = self.category(random.usize(..));
        match random.bool() {
            true => json!({ "category": category, "rarity": pick(&RARITIES, random) }),
            false => json!({ "category": category, "tag": pick(&WORDS, random) }),
        }
    }

    fn table(self, n: usize, random: &mut Rng) -> Value {
        let line = |position: usize| match position % 3 {
            0 => json!({ "item": reference(random.usize(..self.items)), "weight": 3, "count": "1d2" }),
            1 => json!({ "filter": self.filter(random), "weight": 2 }),
            _ => json!({ "coins": "silver", "count": "3d6" }),
        };
        json!({ "id": format!("hoard_{n}"), "label": format!("Hoard {n}"), "rolls": "1d4", "entries": (0..48).map(line).collect::<Value>() })
    }

    fn seller(self, n: usize, random: &mut Rng) -> Value {
        let sells: Value = (0..12).map(|_| self.filter(random)).collect();
        json!({ "id": format!("seller_{n}"), "label": format!("Seller {n}"), "sells": sells, "stock": { "table": format!("hoard_{n}") } })
    }

    /// Laid out as authors do: one line for each key of the item.
    fn entry(self, n: usize, random: &mut Rng) -> String {
        let summary: Vec<&str> = (0..random.usize(18..34)).map(|_| pick(&WORDS, random)).collect();
        let label = format!("{} {} {n}", pick(&WORDS, random), CATEGORIES[n % CATEGORIES.len()]);
        let mut tags = WORDS;
        random.shuffle(&mut tags);
        let common = json!({
            "category": self.category(n), "rarity": pick(&RARITIES, random), "tags": tags[..random.usize(1..4)],
            "cost": { "amount": random.u32(1..5000), "unit": "silver" },
        });
        let own = properties(n, random);
        let members = [&common, &own].into_iter().flat_map(|part| part.as_object().unwrap());
        let lines: Vec<String> = members.map(|(key, value)| format!("        \"{key}\": {}", spaced(value))).collect();
        format!(
            "    {{\n      \"id\": \"item-{n}\",\n      \"label\": \"{label}\",\n      \"summary\": \"{}.\",\n      \"item\": {{\n{}\n      }}\n    }}",
            summary.join(" "),
            lines.join(",\n"),
        )
    }
}

pub fn reference(n: usize) -> String {
    format!("shelf_{}/item-{n}", n % CATALOGS)
}

fn pick(words: &[&'static str], random: &mut Rng) -> &'static str {
    words[random.usize(..words.len())]
}

fn things(ids: &[&str]) -> Value {
    ids.iter().map(|id| json!({ "id": id, "label": id.to_uppercase() })).collect()
}

fn spaced(value: &Value) -> String {
    value.to_string().replace(',', ", ").replace(':', ": ").replace('{', "{ ").replace('}', " }")
}

fn properties(n: usize, random: &mut Rng) -> Value {
    let dice = format!("{}d{}", random.u8(1..4), 2 * random.u8(2..7));
    let (weight, bonus, damage) = (random.u8(1..20), random.u8(1..4), pick(&DAMAGE_TYPES, random));
    let save = json!({ "save": "endurance", "difficulty": random.u8(10..18) });
    let effect = json!({
        "modifiers": [{ "to": "saves", "flat": bonus, "saves": ["endurance"] }, { "to": "checks", "mode": "advantage", "skills": ["noticing"] }],
        "resist": [damage],
    });
    let blast = json!({
        "kind": "attack", "budget": "action", "targets": "enemy", "range": 12, "amount": { "dice": dice }, "damageType": damage,
        "save": { "save": "endurance", "onSuccess": "half" }, "saveDifficulty": 13,
        "applies": [{ "condition": "dazed", "duration": { "rounds": bonus } }],
    });
    match CATEGORIES[n % CATEGORIES.len()] {
        "weapon" => json!({
            "stats": { "weight": weight, "harm": dice, "edge": bonus }, "slots": { "hands": 1 },
            "attack": {
                "budget": "action", "toHit": { "abilities": ["might", "agility"], "skill": "fighting", "bonus": { "stat": "edge" } },
                "damage": { "dice": { "stat": "harm" }, "abilities": ["might"], "type": damage }, "reach": 2,
                "onHit": [{ "condition": "dazed", "atLeast": 5, "rounds": 1, "save": save }],
            },
        }),
        "bow" => json!({
            "stats": { "weight": weight }, "slots": { "hands": 2 },
            "attack": {
                "budget": "action", "toHit": { "abilities": ["agility"] }, "damage": { "dice": dice, "type": damage },
                "range": { "normal": 24, "long": 96 }, "ammo": { "tag": pick(&WORDS, random), "recover": 0.5 },
                "modes": [{ "id": "volley", "label": "Volley", "ammo": 3, "toHit": -2, "targets": 3 }],
            },
        }),
        "armor" => json!({
            "stats": { "weight": weight, "armor": bonus }, "slots": { "body": 1 }, "worn": effect,
            "requires": [{ "value": { "abilityScore": "might" }, "atLeast": 2, "otherwise": { "modifiers": [{ "to": "speed", "flat": -2 }] } }],
        }),
        "wand" => {
            let mut usage = blast;
            usage["charges"] = 1.into();
            let charges = json!({ "max": 7, "recharge": { "rests": ["sleep"], "amount": { "dice": "1d6" } }, "breaksOn": { "die": 20, "atMost": 1 } });
            json!({ "stats": { "weight": 1 }, "stack": 1, "use": usage, "charges": charges })
        }
        "ring" => {
            json!({ "stats": { "weight": 0 }, "binds": { "restriction": "Only for the sworn" }, "worn": effect, "use": blast })
        }
        "potion" => json!({
            "stats": { "weight": 1 }, "stack": 20,
            "use": { "kind": "heal", "budget": "action", "consumes": true, "targets": "ally", "amount": { "dice": dice, "flat": bonus } },
        }),
        _ => json!({ "stats": { "weight": weight }, "stack": 5, "carried": effect }),
    }
}
