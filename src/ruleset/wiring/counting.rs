//! Making a stat of the items that a character has count toward a number on their sheet.

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Value, json};

use super::{
    Planned, Refusal,
    draft::{Draft, checked_label, free_label},
    refuse,
};
use crate::{
    document::{Address, Node},
    ruleset::{
        MARINARA, Ruleset,
        economy::{id_of, label_of},
        kinds, roles,
        sheet::formula_words,
    },
    shape::{
        Format,
        words::{id_from_label, quoted},
    },
};

const DERIVED: &str = "sheet/derived";
const FULL: &str = "The sheet has as many derived values";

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
    let label = own.map_or("Defense", |id| ruleset.label(DERIVED, id));
    let others =
        ruleset.at(DERIVED).items().filter(|value| !fixed.contains(id_of(*value)) && Some(id_of(*value)) != own);
    let others = others.map(|value| (Total::Derived(id_of(value).to_owned()), label_of(value).to_owned()));
    defense.is_object().then(|| (Total::Defense, label.to_owned())).into_iter().chain(others).collect()
}

pub fn count_toward(ruleset: Ruleset<'_>, stat: &str, total: &Total, held: Held) -> Planned {
    let label = quoted(ruleset.label("items/stats", stat));
    if ruleset.at("items/stats").by_id(stat).get("type").str() != Some("number") {
        return refuse(format!("Only a number stat can be added up, and {label} is not one"));
    }
    let from = if held == Held::Worn { "worn" } else { "all" };
    let term = json!({ "itemStat": { "stat": stat, "from": from, "pick": "sum" } });
    let (mut draft, defense) = (Draft::new(ruleset), ruleset.at("combat/defense"));
    let existing = match total {
        Total::Defense => defense.get("derived").str(),
        Total::Derived(id) => Some(id.as_str()),
        Total::New(_) => None,
    };
    if let Some(id) = existing.filter(|id| reads_stat(ruleset, id, stat)) {
        return refuse(format!("{label} already counts toward {}", quoted(ruleset.label(DERIVED, id))));
    }
    let value = match (total, existing.filter(|id| !fixed_values(ruleset).contains(id))) {
        (_, Some(id)) => add_term(&mut draft, id, term)?,
        (Total::New(label), _) => {
            let label = checked_label(label, 80, "derived value", ruleset.at(DERIVED))?;
            add_sum(&mut draft, &label, json!([term]))?
        }
        (Total::Defense, None) if defense.is_object() => {
            let label = free_label(ruleset.at(DERIVED), "Defense", 80);
            let value = add_sum(&mut draft, &label, json!([defense.to_value(), term]))?;
            draft.set(defense.address(), json!({ "derived": id_of(draft.node(&value)) }))?;
            draft.say(format!("Use {} as the defense in fights", draft.name(&value)));
            value
        }
        (Total::Defense, None) => return refuse("The ruleset has no fight rules, so nobody has a defense"),
        (Total::Derived(id), None) => {
            let value = quoted(ruleset.label(DERIVED, id));
            return refuse(format!("{value} sets a limit or a maximum, which may not depend on items"));
        }
    };
    show_the_game_master(&mut draft, &value)?;
    if held == Held::Worn && !ruleset.at("items/binding").exists() && ruleset.at("items/slots").is_empty() {
        draft.caution("Nothing can be worn yet: the ruleset has no slots");
    }
    draft.finish()
}

fn free_id(ruleset: Ruleset<'_>, label: &str) -> String {
    let is_taken = |id: &str| [DERIVED, "sheet/fields"].iter().any(|list| ruleset.at(list).by_id(id).exists());
    id_from_label(label, '_', "value", is_taken)
}

fn add_sum(draft: &mut Draft, label: &str, terms: Value) -> Result<Address, Refusal> {
    let value = json!({ "id": free_id(draft.ruleset(), label), "label": label, "op": "sum", "of": terms });
    let value = draft.push(&draft.ruleset().address(DERIVED), value, FULL)?;
    draft.say(format!(
        "Add the derived value {}: {}",
        quoted(label),
        formula_words(draft.ruleset(), draft.node(&value))
    ));
    Ok(value)
}

fn add_term(draft: &mut Draft, id: &str, term: Value) -> Result<Address, Refusal> {
    let mut value = draft.find(&kinds::DERIVED, DERIVED, id)?;
    if draft.node(&value).get("op").str() == Some("sum") && draft.has_room(&value.child("of")) {
        draft.push(&value.child("of"), term, FULL)?;
    } else {
        // Its formula moves to a new value just above it, so that all that reads it gets the new sum.
        let (ruleset, old) = (draft.ruleset(), draft.node(&value));
        let label = free_label(ruleset.at(DERIVED), &format!("{} before items", label_of(old)), 80);
        let (base_id, mut base, mut sum) = (free_id(ruleset, &format!("{id} base")), old.to_value(), old.to_value());
        (base["id"], base["label"]) = (base_id.as_str().into(), label.as_str().into());
        let is_kept = |key: &str| matches!(key, "id" | "label" | "section" | "hideWhen" | "signed");
        sum.as_object_mut().into_iter().for_each(|sum| sum.retain(|key, _| is_kept(key)));
        (sum["op"], sum["of"]) = ("sum".into(), json!([{ "derived": base_id }, term]));
        let (list, index) =
            (ruleset.address(DERIVED), ruleset.at(DERIVED).items().take_while(|it| !it.is_same(old)).count());
        draft.say(format!("Keep the present formula as a new derived value, {}", quoted(&label)));
        draft.insert(&list, index, base, FULL)?;
        value = list.child(index + 1);
        draft.set(value.clone(), sum)?;
    }
    draft.say(format!("Change {} to: {}", draft.name(&value), formula_words(draft.ruleset(), draft.node(&value))));
    Ok(value)
}

fn show_the_game_master(draft: &mut Draft, value: &Address) -> Result<(), Refusal> {
    let (list, id) = (draft.ruleset().address("gm/sheetSummary/derived"), id_of(draft.node(value)).to_owned());
    if draft.node(&list).strs().any(|listed| listed == id) {
        return Ok(());
    }
    match draft.push(&list, id.into(), "The Game Master's summary has as many values") {
        Ok(_) => draft.say(format!("Show {} to the Game Master", draft.name(value))),
        Err(full) => draft.caution(format!("{full}, so they will not see {}", draft.name(value))),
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
    let derived: FxHashMap<&str, Node<'a>> = ruleset.at(DERIVED).items().map(|value| (id_of(value), value)).collect();
    let mut seen = FxHashSet::default();
    while let Some(named @ (key, id)) = open.pop() {
        let inputs = match key {
            _ if !seen.insert(named) => None,
            "derived" => derived.get(id).copied(),
            "skillMod" => Some(ruleset.at("sheet/skills").by_id(id).get("cap")),
            _ => Some(ruleset.at("sheet/saves").by_id(id).get("cap")),
        };
        inputs.into_iter().for_each(|inputs| each_named(inputs, &mut |input| open.push(input)));
    }
    seen.into_iter().filter(|(key, _)| *key == "derived").map(|(_, id)| id).collect()
}

fn reads_stat<'a>(ruleset: Ruleset<'a>, id: &'a str, stat: &str) -> bool {
    let reached = reached(ruleset, vec![("derived", id)]);
    let values = ruleset.at(DERIVED).items().filter(|value| reached.contains(id_of(*value)));
    let mut inputs = values.flat_map(|value| value.get("of").items().chain([value.get("of"), value.get("from")]));
    inputs.any(|input| input.at("itemStat/stat").str() == Some(stat))
}

/// The derived values that may not read items, because something that must be fixed reads them.
///
/// A reference in a part that the editor does not know is taken to be fixed, as most such references are.
fn fixed_values(ruleset: Ruleset<'_>) -> FxHashSet<&str> {
    let mut readers = FxHashMap::<Named<'_>, isize>::default();
    let mut tally = |node, by| each_named(node, &mut |named| *readers.entry(named).or_default() += by);
    let all_live = ["combat", "rests", "resolution/adjust", DERIVED].map(|path| ruleset.at(path));
    for text in ruleset.document.texts() {
        let Some(shape) = MARINARA.shape(ruleset.document, text) else { continue };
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
