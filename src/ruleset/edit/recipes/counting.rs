//! Making a stat of the items that a character has count toward a number on their sheet.

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Value, json};

use super::{Planned, recipe::Recipe};
use crate::{
    document::{Address, Node},
    ruleset::{
        model::{Ruleset, SCHEMA, id_of, label_of},
        preview::sheet::{formula_words, inputs_of},
        schema::{id_kinds, paths, roles},
    },
    shape::{Refusal, Schema, refuse},
    text::words::quoted,
};

/// What a stat can count toward.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Total {
    Defense,
    /// A derived value, by its id.
    Derived(String),
    /// A new derived value with this label.
    New(String),
}

/// Which of a character's items count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Held {
    Worn,
    All,
}

/// The totals that may read items, each with its label: defense first, then the other derived values.
pub fn totals(ruleset: Ruleset<'_>) -> Vec<(Total, String)> {
    let (fixed, defense) = (fixed_values(ruleset), ruleset.at("combat/defense"));
    let own = defense.get("derived").str();
    let label = own.map_or("Defense", |id| ruleset.label(&id_kinds::DERIVED, id));
    let others = ruleset.derived().items().filter(|value| !fixed.contains(id_of(*value)) && Some(id_of(*value)) != own);
    let others = others.map(|value| (Total::Derived(id_of(value).to_owned()), label_of(value).to_owned()));
    defense.is_object().then(|| (Total::Defense, label.to_owned())).into_iter().chain(others).collect()
}

pub fn count_toward(ruleset: Ruleset<'_>, stat: &str, total: &Total, held: Held) -> Planned {
    let label = quoted(ruleset.label(&id_kinds::STAT, stat));
    if ruleset.stats().by_id(stat).get("type").str() != Some("number") {
        return refuse(format!("Only a number stat can be added up, and {label} is not one"));
    }
    let from = if held == Held::Worn { "worn" } else { "all" };
    let term = json!({ "itemStat": { "stat": stat, "from": from, "pick": "sum" } });
    let (mut recipe, defense) = (Recipe::new(ruleset), ruleset.at("combat/defense"));
    let existing = match total {
        Total::Defense => defense.get("derived").str(),
        Total::Derived(id) => Some(id.as_str()),
        Total::New(_) => None,
    };
    if let Some(id) = existing.filter(|id| reads_stat(ruleset, id, stat)) {
        return refuse(format!("{label} already counts toward {}", quoted(ruleset.label(&id_kinds::DERIVED, id))));
    }
    let value = match (total, existing.filter(|id| !fixed_values(ruleset).contains(id))) {
        (_, Some(id)) => add_term(&mut recipe, id, term)?,
        (Total::New(label), _) => {
            let label = recipe.checked_label(&ruleset.address(paths::DERIVED), label, "derived value")?;
            add_sum(&mut recipe, &label, json!([term]))?
        }
        (Total::Defense, None) if defense.is_object() => {
            let label = recipe.free_label(&ruleset.address(paths::DERIVED), "Defense");
            let value = add_sum(&mut recipe, &label, json!([defense.to_value(), term]))?;
            let reference = json!({ "derived": id_of(recipe.node(&value)) });
            recipe.set(defense.address(), reference)?;
            recipe.say(format!("Use {} as the defense in fights", recipe.name(&value)));
            value
        }
        (Total::Defense, None) => return refuse("The ruleset has no fight rules, so nobody has a defense"),
        (Total::Derived(id), None) => {
            let value = quoted(ruleset.label(&id_kinds::DERIVED, id));
            return refuse(format!("{value} sets a limit or a maximum, which may not depend on items"));
        }
    };
    show_the_game_master(&mut recipe, &value)?;
    if held == Held::Worn && !ruleset.binding().exists() && ruleset.slots().is_empty() {
        recipe.caution("Nothing can be worn yet: the ruleset has no slots");
    }
    recipe.finish()
}

fn add_sum(recipe: &mut Recipe, label: &str, terms: Value) -> Result<Address, Refusal> {
    let list = recipe.ruleset().address(paths::DERIVED);
    let value = json!({ "id": recipe.free_id(&list, label, None), "label": label, "op": "sum", "of": terms });
    let value = recipe.append(&list, value)?;
    recipe.say(format!(
        "Add the derived value {}: {}",
        quoted(label),
        formula_words(recipe.ruleset(), recipe.node(&value))
    ));
    Ok(value)
}

fn add_term(recipe: &mut Recipe, id: &str, term: Value) -> Result<Address, Refusal> {
    let mut value = recipe.find(&id_kinds::DERIVED, id)?;
    if recipe.node(&value).get("op").str() == Some("sum") && recipe.room(&value.child("of")) > 0 {
        recipe.append(&value.child("of"), term)?;
    } else {
        // Its formula moves to a new value just above it, so that all that reads it gets the new sum.
        let (ruleset, old) = (recipe.ruleset(), recipe.node(&value));
        let list = ruleset.address(paths::DERIVED);
        let label = recipe.free_label(&list, &format!("{} before items", label_of(old)));
        let base_id = recipe.free_id(&list, &format!("{id} base"), None);
        let (mut base, mut sum) = (old.to_value(), old.to_value());
        (base["id"], base["label"]) = (base_id.as_str().into(), label.as_str().into());
        let is_kept = |key: &str| matches!(key, "id" | "label" | "section" | "hideWhen" | "signed");
        if let Some(sum) = sum.as_object_mut() {
            sum.retain(|key, _| is_kept(key));
        }
        (sum["op"], sum["of"]) = ("sum".into(), json!([{ "derived": base_id }, term]));
        let index = ruleset.derived().items().take_while(|it| !it.is_same(old)).count();
        recipe.say(format!("Keep the present formula as a new derived value, {}", quoted(&label)));
        recipe.insert(&list, index, base)?;
        value = list.child(index + 1);
        recipe.set(value.clone(), sum)?;
    }
    recipe.say(format!("Change {} to: {}", recipe.name(&value), formula_words(recipe.ruleset(), recipe.node(&value))));
    Ok(value)
}

fn show_the_game_master(recipe: &mut Recipe, value: &Address) -> Result<(), Refusal> {
    let (list, id) = (recipe.ruleset().address("gm/sheetSummary/derived"), id_of(recipe.node(value)).to_owned());
    if recipe.node(&list).strs().any(|listed| listed == id) {
        return Ok(());
    }
    match recipe.append(&list, id.into()) {
        Ok(_) => recipe.say(format!("Show {} to the Game Master", recipe.name(value))),
        Err(_) => {
            recipe.caution(format!("The Game Master's summary is full, so they will not see {}", recipe.name(value)))
        }
    }
    Ok(())
}

/// A sheet value that a reference can name: the key that names it, and its id.
type Named<'a> = (&'a str, &'a str);

/// Meets every member, at any depth, whose key could make it a reference to a derived value, a skill or a save.
fn each_named<'a>(node: Node<'a>, meet: &mut impl FnMut(Named<'a>)) {
    for (key, value) in node.members() {
        match value.str() {
            Some(id) if matches!(key, "derived" | "skillMod" | "saveMod") => meet((key, id)),
            _ => each_named(value, meet),
        }
    }
    node.items().for_each(|member| each_named(member, meet));
}

/// The derived values that these read, directly or through others.
fn reached<'a>(ruleset: Ruleset<'a>, mut open: Vec<Named<'a>>) -> FxHashSet<&'a str> {
    let derived: FxHashMap<&str, Node<'a>> = ruleset.derived().items().map(|value| (id_of(value), value)).collect();
    let mut seen = FxHashSet::default();
    while let Some(named @ (key, id)) = open.pop() {
        let inputs = match key {
            _ if !seen.insert(named) => None,
            "derived" => derived.get(id).copied(),
            "skillMod" => Some(ruleset.skills().by_id(id).get("cap")),
            _ => Some(ruleset.saves().by_id(id).get("cap")),
        };
        inputs.into_iter().for_each(|inputs| each_named(inputs, &mut |input| open.push(input)));
    }
    seen.into_iter().filter(|(key, _)| *key == "derived").map(|(_, id)| id).collect()
}

fn reads_stat<'a>(ruleset: Ruleset<'a>, id: &'a str, stat: &str) -> bool {
    let reached = reached(ruleset, vec![("derived", id)]);
    let values = ruleset.derived().items().filter(|value| reached.contains(id_of(*value)));
    values.flat_map(inputs_of).any(|input| input.at("itemStat/stat").str() == Some(stat))
}

/// The derived values that may not read items, because something that must be fixed reads them.
///
/// A reference in a part that the editor does not know is taken to be fixed, as most such references are.
fn fixed_values(ruleset: Ruleset<'_>) -> FxHashSet<&str> {
    let mut readers = FxHashMap::<Named<'_>, isize>::default();
    let mut tally = |node, by| each_named(node, &mut |named| *readers.entry(named).or_default() += by);
    let all_live = ["combat", "rests", "resolution/adjust", paths::DERIVED].map(|path| ruleset.at(path));
    for text in ruleset.document.texts() {
        let Some(shape) = SCHEMA.shape(ruleset.document, text) else { continue };
        tally(text.root(), 1);
        shape.walk(text.root(), &mut |visit| {
            let is_live =
                [roles::LIVE_REF, roles::BASIC_LIVE_REF, roles::LOOSE_REF].iter().any(|role| visit.shape.is(*role));
            let is_done = all_live.iter().any(|part| part.exists() && part.is_same(visit.node));
            if is_live && !is_done && visit.map_key.is_none() {
                tally(visit.node, -1);
            }
            !is_live && !is_done
        });
    }
    all_live.into_iter().for_each(|part| tally(part, -1));
    reached(ruleset, readers.into_iter().filter(|(_, count)| *count > 0).map(|(named, _)| named).collect())
}
