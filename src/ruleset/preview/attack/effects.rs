//! What items, conditions and levels do to a fighter's attacks, and to attacks on them.

use super::{
    amount::{Amount, Bonus},
    folded, owned_words,
    profile::{Attack, Blow},
    target_test::{Nature, TargetTest, allows},
    whole, whole_at,
};
use crate::{document::Node, ruleset::model::Ruleset};

/// The value of a reference for one fighter.
pub type Values<'v> = &'v dyn Fn(Node<'_>) -> f64;

#[derive(Clone, Debug, Default)]
pub struct Effects {
    words: Vec<String>,
    modifiers: Vec<Modifier>,
    resist: Vec<Guard>,
    immune: Vec<Guard>,
    vulnerable: Vec<String>,
    pub left_out_attacking: Vec<String>,
    pub left_out_defending: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Modified {
    Attacks,
    Damage,
    Defense,
    AttacksTaken,
    DamageTaken,
    Health,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lean {
    Advantage,
    Disadvantage,
}

#[derive(Clone, Debug)]
pub struct Modifier {
    to: Modified,
    pub bonus: Bonus,
    /// 1 for twice as much, and -1 for half.
    pub doublings: i32,
    pub lean: Option<Lean>,
    pub at_least: Option<i64>,
    pub makes_critical: bool,
    pub damage_type: Option<String>,
    pub on_types: Vec<String>,
    pub also_unrolled: bool,
    /// Whether it is for weapons or for spells, when it is not for both.
    for_weapons: Option<bool>,
    ability: Option<String>,
    blow: Option<Blow>,
    opponent: Option<TargetTest>,
}

/// A resistance or an immunity.
#[derive(Clone, Debug)]
struct Guard {
    damage_type: String,
    except: Vec<String>,
}

/// What a target makes of one part of a blow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Resistance {
    None,
    Immune,
    Resistant,
    Vulnerable,
}

/// A modifier with one of these keys depends on more than one plain attack can know.
const PASSED_OVER: &[(&str, &str)] = &[
    ("criticalDice", "extra dice on a critical hit"),
    ("diceTimes", "multiplied dice"),
    ("rescue", "a bonus that rescues a miss"),
    ("oncePer", "a bonus that counts once a turn"),
    ("whenTarget", "a bonus against a target that is caught unready"),
    ("targetHoldsFromSelf", "a bonus against a marked target"),
    ("atTypesIn", "a bonus against chosen creature types"),
    ("atSource", "a modifier against its source"),
    ("fromSource", "a modifier against its source"),
    ("opportunity", "a modifier to opportunity attacks"),
    ("afterHitBy", "a bonus after being hit"),
];

impl Effects {
    /// Adds an item's effect, a condition, a level or a creature's own resistances. `source` names it.
    pub fn add(&mut self, ruleset: Ruleset<'_>, source: &str, effect: Node<'_>, values: Values<'_>) {
        let guard = |guard: Node<'_>| {
            let damage_type = folded(guard.str().or(guard.get("type").str())?);
            Some(Guard { damage_type, except: owned_words(guard.get("except")) })
        };
        self.words.extend(owned_words(effect.get("effects")));
        self.resist.extend(effect.get("resist").items().filter_map(guard));
        self.immune.extend(effect.get("immune").items().filter_map(guard));
        self.vulnerable.extend(effect.get("vulnerable").strs().map(folded));
        if effect.get("effects").strs().any(|word| ["cannot-act", "cannot-harm"].contains(&word)) {
            self.left_out_attacking.push(format!("that {source} forbids attacking"));
        }
        for written in effect.get("modifiers").items().filter(|written| !written.has("falls")) {
            let Some(modifier) = Modifier::read(ruleset, written, values) else { continue };
            let left_out = match modifier.to {
                Modified::Attacks | Modified::Damage => &mut self.left_out_attacking,
                _ => &mut self.left_out_defending,
            };
            let passed_over = PASSED_OVER.iter().find(|(key, _)| written.has(key)).map(|(_, phrase)| *phrase);
            let scales_some_types = modifier.doublings != 0 && !modifier.on_types.is_empty();
            match passed_over.or(scales_some_types.then_some("a multiplier on some damage types")) {
                Some(phrase) => left_out.push(format!("{phrase} ({source})")),
                None => self.modifiers.push(modifier),
            }
        }
    }

    /// Whether an effect word, such as `resist-all`, is in force.
    pub fn says(&self, word: &str) -> bool {
        self.words.iter().any(|own| own == word)
    }

    pub fn modifiers(&self, to: Modified) -> impl Iterator<Item = &Modifier> + Clone {
        self.modifiers.iter().filter(move |modifier| modifier.to == to)
    }

    /// Whether some modifier tells a thrown weapon from a swung one.
    pub fn minds_blow(&self) -> bool {
        self.modifiers(Modified::Attacks).chain(self.modifiers(Modified::Damage)).any(|own| own.blow.is_some())
    }

    pub fn resistance(&self, damage_type: &str, attack: &Attack) -> Resistance {
        let holds = |guard: &Guard| {
            guard.damage_type == damage_type && !guard.except.iter().any(|tag| attack.qualities.contains(tag))
        };
        if self.immune.iter().any(holds) {
            return Resistance::Immune;
        }
        let is_ignored = attack.ignores_resistance && !damage_type.is_empty() && damage_type == attack.damage_type;
        let resists = !is_ignored && (self.says("resist-all") || self.resist.iter().any(holds));
        match (resists, self.vulnerable.iter().any(|own| own == damage_type)) {
            (true, false) => Resistance::Resistant,
            (false, true) => Resistance::Vulnerable,
            _ => Resistance::None,
        }
    }
}

impl Lean {
    pub fn read(mode: Node<'_>) -> Option<Self> {
        match mode.str()? {
            "advantage" => Some(Self::Advantage),
            "disadvantage" => Some(Self::Disadvantage),
            _ => None,
        }
    }
}

impl Resistance {
    pub fn applied_to(self, damage: i64) -> i64 {
        match self {
            Self::None => damage,
            Self::Immune => 0,
            Self::Resistant => damage / 2,
            Self::Vulnerable => damage.saturating_mul(2),
        }
    }
}

impl Modifier {
    /// `None` for one that has no bearing on attacks.
    fn read(ruleset: Ruleset<'_>, modifier: Node<'_>, values: Values<'_>) -> Option<Self> {
        let to = match modifier.get("to").str()? {
            "attacks" => Modified::Attacks,
            "damage" => Modified::Damage,
            "defense" => Modified::Defense,
            "attacks-taken" => Modified::AttacksTaken,
            "damage-taken" => Modified::DamageTaken,
            "health-max" => Modified::Health,
            _ => return None,
        };
        let (is_minus, added) = (modifier.get("minus").is_true(), whole(values(modifier.get("add"))));
        let at_least = modifier.get("atLeast").present();
        Some(Self {
            to,
            bonus: Bonus {
                flat: whole_at(modifier.get("flat")).unwrap_or(0) + if is_minus { -added } else { added },
                dice: modifier.get("dice").str().and_then(Amount::parse).unwrap_or_default(),
                is_minus,
            },
            doublings: modifier.get("times").num().map_or(0, |times| i32::from(times > 1.0) - i32::from(times < 1.0)),
            lean: Lean::read(modifier.get("mode")),
            at_least: at_least.map(|least| whole(least.num().unwrap_or_else(|| values(least)))),
            makes_critical: modifier.get("critical").is_true(),
            damage_type: modifier.get("damageType").str().map(folded),
            on_types: modifier.get("onTypes").strs().map(folded).collect(),
            also_unrolled: modifier.get("alsoUnrolled").is_true(),
            for_weapons: modifier.get("attacks").str().filter(|sort| *sort != "any").map(|sort| sort == "weapon"),
            ability: modifier.get("ability").str().map(str::to_owned),
            blow: Blow::read(modifier.get("blow")),
            opponent: TargetTest::read(ruleset, modifier.get("at").present().unwrap_or(modifier.get("from"))),
        })
    }

    /// Whether it counts for an attack. `opponent` is the one who does not hold the modifier.
    pub fn reaches(&self, attack: &Attack, opponent: &Nature) -> bool {
        self.for_weapons.is_none_or(|for_weapons| for_weapons == attack.is_weapon)
            && (self.ability.is_none() || self.ability == attack.ability)
            && self.blow.is_none_or(|blow| blow == attack.blow)
            && allows(self.opponent.as_ref(), opponent)
    }
}
