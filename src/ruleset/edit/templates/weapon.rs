//! Weapons, and what they shoot.

use serde_json::{Value, json};

use super::{
    Answers, Price, Template,
    builder::{Builder, add_tag, find, is_called},
    defaults::cell,
    peers::{Peers, commonest, hand_slot, median, shot_tags},
    terms,
};
use crate::{
    document::{Address, Node, number},
    ruleset::{
        model::{ItemData, Ruleset, id_of, label_of},
        schema::id_kinds,
    },
    shape::{Draft, Refusal, refuse},
    text::words::quoted,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blow {
    Melee,
    Ranged,
}

/// All that makes an item a weapon, but for the dice and the type of its damage. Nothing in it reads a stat.
#[derive(Clone, Debug, PartialEq)]
pub struct WeaponParts {
    /// The item's `slots`.
    pub slots: Value,
    /// The item's `attack`: its budget, what it hits with, what adds to its damage, and its reach or range.
    pub attack: Value,
}

/// The parts that the weapon templates use, with a slot declared if there is none for hands.
///
/// It reads every item, so ask once for many rows. It is refused in a ruleset without fight rules.
pub fn weapon_parts(draft: &mut Draft, blow: Blow) -> Result<WeaponParts, Refusal> {
    let ruleset = Ruleset::new(draft.document());
    if !ruleset.at("combat").exists() {
        return refuse("A weapon needs fight rules, and this ruleset has none");
    }
    let (attack, hands) = (usual_attack(ruleset, blow), blow.usual_hands());
    Ok(WeaponParts { slots: held(&mut Builder::new(draft), hands)?, attack })
}

impl Blow {
    fn template(self) -> Template {
        match self {
            Self::Melee => Template::MeleeWeapon,
            Self::Ranged => Template::RangedWeapon,
        }
    }

    pub(super) fn usual_hands(self) -> u32 {
        if self == Self::Melee { 1 } else { 2 }
    }
}

/// The `slots` of an item that takes so many hands, or all that a character has.
pub(super) fn held(builder: &mut Builder<'_>, hands: u32) -> Result<Value, Refusal> {
    let ruleset = builder.ruleset();
    let slot = match hand_slot(ruleset) {
        Some(slot) => slot.to_owned(),
        None => builder.declare(&id_kinds::SLOT, terms::HANDS.label(ruleset), json!({ "count": 2 }))?,
    };
    let most = builder.ruleset().slots().by_id(&slot).get("count").int().unwrap_or(1);
    Ok(json!({ slot: i64::from(hands).min(most).max(1) }))
}

/// The plainest weapon that strikes this way, or else the other way. Absent when there is no weapon.
fn model(ruleset: Ruleset<'_>, blow: Blow) -> (Node<'_>, bool) {
    let other = if blow == Blow::Melee { Blow::Ranged } else { Blow::Melee };
    match Peers::of(ruleset, blow.template()).plainest().present() {
        Some(own) => (own, true),
        None => (Peers::of(ruleset, other.template()).plainest(), false),
    }
}

/// An attack without damage dice, made as the ruleset's own weapons make theirs.
pub(super) fn usual_attack(ruleset: Ruleset<'_>, blow: Blow) -> Value {
    let (model, is_alike) = model(ruleset, blow);
    let written = |path: &str| model.own_value(model.get("attack").at(path));
    let budget = written("budget").str().filter(|id| ruleset.budgets().by_id(id).exists());
    let mut attack = json!({ "budget": budget.unwrap_or(id_of(ruleset.budgets().nth(0))), "damage": {} });

    let (ability, skill) = match blow {
        Blow::Melee => (&terms::STRENGTH, &terms::FIGHTING),
        Blow::Ranged => (&terms::AGILITY, &terms::SHOOTING),
    };
    let own_ability = written("toHit/abilities").str().or(written("toHit/abilities").nth(0).str());
    let (ability, skill) = match is_alike {
        true => (own_ability, written("toHit/skill").str()),
        false => {
            let skill = skill.find_in(ruleset.skills());
            let of_skill = skill.and_then(|id| ruleset.skills().by_id(id).get("ability").str());
            (of_skill.or(ability.find_or_first(ruleset.abilities())), skill)
        }
    };
    if let Some(ability) = ability {
        attack["toHit"]["abilities"] = json!([ability]);
        let adds_to_damage = if model.exists() { written("damage/abilities").exists() } else { !ruleset.rolls_pools() };
        if adds_to_damage {
            attack["damage"]["abilities"] = json!([ability]);
        }
    }
    if let Some(skill) = skill {
        attack["toHit"]["skill"] = skill.into();
    }
    let (alike, all) = (plain_weapons(ruleset, &[blow]), plain_weapons(ruleset, &[Blow::Melee, Blow::Ranged]));
    let nearest = if alike.is_empty() { &all } else { &alike };
    let habits = [
        ("toHit/proficiency", nearest),
        ("toHit/target", nearest),
        ("strikes", &all),
        ("toHit/sheetBonus", &alike),
        ("damage/sheetBonus", &alike),
        ("damage/oneHanded", &alike),
        ("damage/rerollUpTo", &alike),
    ];
    for (path, weapons) in habits {
        if let Some(value) = habit(weapons, path) {
            *place(&mut attack, path) = value;
        }
    }
    if let Some(cell) = cell(ruleset) {
        let usual = |path| median(alike.iter().filter_map(|item| item.own_value(item.get("attack").at(path)).num()));
        let normal = usual("range/normal").unwrap_or(12.0 * cell);
        let long = usual("range/long").unwrap_or(3.0 * normal).max(normal);
        match blow {
            Blow::Melee => attack["reach"] = number(cell),
            Blow::Ranged => attack["range"] = json!({ "normal": number(normal), "long": number(long.min(10_000.0)) }),
        }
    }
    attack
}

/// The weapons that strike in these ways and are as common as the plainest.
fn plain_weapons<'a>(ruleset: Ruleset<'a>, blows: &[Blow]) -> Vec<Node<'a>> {
    let peers = blows.iter().map(|blow| Peers::of(ruleset, blow.template()));
    peers.flat_map(|peers| peers.of_rarity(peers.plainest().rarity())).collect()
}

/// The commonest value at a path of these weapons' attacks, if most of them have one.
fn habit(weapons: &[Node<'_>], path: &str) -> Option<Value> {
    let given = weapons.iter().filter_map(|item| item.own_value(item.get("attack").at(path)).present());
    let values: Vec<Value> = given.map(Node::to_plain_value).collect();
    commonest(values.iter()).filter(|_| 2 * values.len() > weapons.len()).cloned()
}

/// The value at a path, which is made if it is not there.
fn place<'v>(value: &'v mut Value, path: &str) -> &'v mut Value {
    path.split('/').fold(value, |inner, key| &mut inner[key])
}

fn remove(object: &mut Value, key: &str) {
    if let Some(object) = object.as_object_mut() {
        object.shift_remove(key);
    }
}

pub(super) fn arm(
    builder: &mut Builder<'_>,
    ruleset: Ruleset<'_>,
    blow: Blow,
    answers: &Answers,
    item: &mut Value,
) -> Result<(), Refusal> {
    let Some(dice) = answers.amount else { return refuse("A weapon needs damage") };
    let (mut attack, dice) = (usual_attack(ruleset, blow), builder.damage(dice));
    match dice.count() {
        0 => attack["damage"]["bonus"] = dice.modifier().clamp(-100, 100).into(),
        _ => attack["damage"]["dice"] = dice.to_string().into(),
    }
    if let Some(word) = &answers.damage_type {
        attack["damage"]["type"] = builder.damage_type(word)?.into();
    }
    rolled_with(builder, answers, &mut attack)?;
    match answers.distance.filter(|_| cell(ruleset).is_some()) {
        Some(reach) if blow == Blow::Melee => attack["reach"] = number(reach),
        Some(normal) => {
            let usual = |key: &str| attack["range"][key].as_f64().unwrap_or(0.0).max(1.0);
            let long = (normal * usual("long") / usual("normal")).round().min(10_000.0).max(normal);
            attack["range"] = json!({ "normal": number(normal), "long": number(long) });
        }
        None => {}
    }
    if let Some(name) = answers.ammunition.as_ref().filter(|_| blow == Blow::Ranged) {
        attack["ammo"] = json!({ "tag": ammunition_tag(builder, name)? });
    }
    item["slots"] = held(builder, answers.hands)?;
    keep_in_stats(ruleset, model(ruleset, blow).0, &mut attack, item);
    item["attack"] = attack;
    Ok(())
}

fn rolled_with(builder: &mut Builder<'_>, answers: &Answers, attack: &mut Value) -> Result<(), Refusal> {
    let adds_to_damage = !attack["damage"]["abilities"].is_null();
    let mut to_hit = attack["toHit"].take();
    remove(attack, "toHit");
    remove(&mut to_hit, "abilities");
    remove(&mut to_hit, "skill");
    remove(&mut attack["damage"], "abilities");
    if let Some(name) = &answers.ability {
        let Some(ability) = find(builder.ruleset(), &id_kinds::ABILITY, name) else {
            return refuse(format!("There is no ability {}", quoted(name)));
        };
        to_hit["abilities"] = json!([ability]);
        if adds_to_damage {
            attack["damage"]["abilities"] = json!([ability]);
        }
    }
    if let Some(name) = &answers.skill {
        to_hit["skill"] = builder.find_or_declare(&id_kinds::SKILL, name)?.into();
    }
    if to_hit.as_object().is_some_and(|keys| !keys.is_empty()) {
        attack["toHit"] = to_hit;
    }
    Ok(())
}

/// Where the model reads a value of its attack from a stat, so does the new weapon, if that stat can hold the value.
fn keep_in_stats(ruleset: Ruleset<'_>, model: Node<'_>, attack: &mut Value, item: &mut Value) {
    const PLACES: [&str; 9] = [
        "damage/dice",
        "damage/type",
        "damage/abilities",
        "toHit/abilities",
        "toHit/skill",
        "toHit/target",
        "reach",
        "range/normal",
        "range/long",
    ];
    for path in PLACES {
        let Some(id) = model.get("attack").at(path).get("stat").str() else { continue };
        let Some(written) = attack.pointer_mut(&format!("/{path}")) else { continue };
        let (value, stat) = (if written.is_array() { &written[0] } else { &*written }, ruleset.stats().by_id(id));
        let fits = match (stat.get("type").str(), value.as_f64()) {
            (Some("enum"), _) => stat.get("values").strs().any(|allowed| value == allowed),
            (Some("number"), Some(own)) => {
                own.fract() == 0.0 && stat.get("min").num() <= Some(own) && Some(own) <= stat.get("max").num()
            }
            _ => value.as_str().is_some_and(|text| text.len() as i64 <= stat.get("maxLength").int().unwrap_or(40)),
        };
        let given = item.pointer(&format!("/stats/{id}"));
        if fits && stat.exists() && given.is_none_or(|given| given == value) {
            item["stats"][id] = value.clone();
            *written = json!({ "stat": id });
        }
    }
}

/// The tag that a name means: a tag's own name, or that of an item which weapons shoot.
pub(super) fn known_ammunition<'a>(ruleset: Ruleset<'a>, name: &str) -> Option<&'a str> {
    find(ruleset, &id_kinds::TAG, name).or_else(|| {
        let item = ruleset.items().find(|item| is_called(item.entry, name))?;
        shot_tags(ruleset).into_iter().find(|tag| item.has_tag(tag))
    })
}

fn ammunition_tag(builder: &mut Builder<'_>, name: &str) -> Result<String, Refusal> {
    match known_ammunition(builder.ruleset(), name) {
        Some(tag) => Ok(tag.to_owned()),
        None => builder.declare(&id_kinds::TAG, name, json!({})),
    }
}

pub(super) fn ammunition(builder: &mut Builder<'_>, answers: &Answers, item: &mut Value) -> Result<(), Refusal> {
    let Some(name) = &answers.ammunition else { return refuse("Say what weapons shoot it as, such as arrows") };
    add_tag(item, ammunition_tag(builder, name)?)
}

/// Gives a new weapon something to shoot, if no item has its tag: the item of that name, or else a new one.
pub(super) fn bring_ammunition(builder: &mut Builder<'_>, weapon: &Address, answers: &Answers) -> Result<(), Refusal> {
    let document = builder.draft.document().clone();
    let ruleset = Ruleset::new(&document);
    let Some((name, tag)) = answers.ammunition.as_ref().zip(document.node(weapon).at("item/attack/ammo/tag").str())
    else {
        return Ok(());
    };
    if ruleset.items().any(|item| item.has_tag(tag)) {
        return Ok(());
    }
    let name = if name == tag { ruleset.label(&id_kinds::TAG, tag) } else { name.trim() };
    if let Some(item) = ruleset.items().find(|item| is_called(item.entry, name) && !item.is_service()) {
        builder.say(format!("Give the item {} that tag", quoted(item.label())));
        return builder.draft.append(&item.data.address().child("tags"), tag.into()).map(drop);
    }
    let shot = Answers {
        name: name.to_owned(),
        catalog: answers.catalog.clone(),
        ammunition: Some(tag.to_owned()),
        ..Template::Ammunition.defaults(ruleset)
    };
    for step in Template::Ammunition.add(builder.draft, &shot)?.brings {
        builder.say(step);
    }
    let coin = |price: &Price| ruleset.coins().find(|coin| id_of(*coin) == price.coin).map_or("", label_of);
    let price = shot.price.as_ref().map(|price| format!(" at {} {}", price.amount, coin(price)));
    builder.say(format!("Add the item {}{}, for it to shoot", quoted(name), price.unwrap_or_default()));
    Ok(())
}
