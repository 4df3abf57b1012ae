//! Changing how a derived value is worked out, without losing what it reads.

use serde_json::{Value, json};

use super::{
    Formula, Home, Operation, Terms,
    write::{Writer, set_working},
};
use crate::{
    document::{Change, Node, number},
    ruleset::{
        model::{Ruleset, id_of},
        schema::paths,
    },
    shape::{Refusal, refuse},
};

/// Gives a derived value another `op`. One that takes a single input takes the whole of the old formula.
pub fn change_kind(ruleset: Ruleset<'_>, derived: Node<'_>, op: &str) -> Result<Vec<Change>, Refusal> {
    let (home, mut terms) = (Home::Derived(derived.address()), Terms::new(ruleset));
    let mut writer = Writer::new(ruleset, &home);
    let old = Operation::from_op(derived.get("op").str().unwrap_or_default());
    let single = derived.get(if derived.get("op").str() == Some("stepTable") { "from" } else { "of" });
    let inputs = single.items().chain(single.is_object().then_some(single));
    let mut inputs: Vec<Formula> = inputs.filter_map(|input| terms.formula_of_reference(ruleset, input)).collect();
    if inputs.is_empty() {
        inputs.push(Formula::Number(0.0));
    }
    let whole = Formula::combined(old.unwrap_or(Operation::Sum), inputs.clone());
    let working = match (op, Operation::from_op(op)) {
        (_, Some(operation)) => {
            if inputs.len() == 1 && operation != Operation::Sum {
                let multiplier = derived.get("multiplier").num().unwrap_or(1.0);
                inputs.push(Formula::Number(if operation == Operation::Product { multiplier } else { 0.0 }));
            }
            json!({ "op": op, "of": writer.inputs(operation, &inputs) })
        }
        ("scale", _) => {
            let (of, by) = match (old, &inputs[..]) {
                (Some(Operation::Product), [of, Formula::Number(by)] | [Formula::Number(by), of]) => (of, *by),
                _ => (&whole, 1.0),
            };
            json!({ "op": op, "of": writer.reference(of), "multiplier": number(by) })
        }
        ("stepTable", _) => json!({ "op": op, "from": writer.reference(&whole), "table": [[0, 0], [1, 1]] }),
        _ => table_by_field(ruleset, derived, op)?,
    };
    writer.finish(set_working(home.address(), &working))
}

/// A table that looks up a choice or words. It keeps its field and its rows where the other kind can use them.
fn table_by_field(ruleset: Ruleset<'_>, derived: Node<'_>, op: &str) -> Result<Value, Refusal> {
    let by_words = op == "wordsTable";
    let suits = |field: &Node<'_>| match field.get("type").str() {
        Some("enum") => true,
        other => by_words && other == Some("text"),
    };
    let own = derived.at("from/field").str().map(|id| ruleset.fields().by_id(id)).filter(suits);
    let state = ruleset.at(paths::STATES).nth(0).present().filter(|_| !by_words);
    let (key, source) = match (own.or(ruleset.fields().items().find(suits)), state) {
        (Some(field), _) => ("field", field),
        (None, Some(state)) => ("liveState", state),
        (None, None) if by_words => {
            return refuse("This table reads a text or choice field. Add one under Fields first");
        }
        (None, None) => return refuse("This table reads a choice field. Add one under Fields first"),
    };
    let (values, old) = (source.get("values").strs(), derived.get("table"));
    let mut rows: Vec<(&str, Value)> = match by_words && own.is_some() {
        true => old.members().map(|(phrase, result)| (phrase, result.to_value())).collect(),
        false => values.map(|value| (value, number(old.get(value).num().unwrap_or(0.0)))).collect(),
    };
    if rows.is_empty() {
        rows.push(("word", 1.into()));
    }
    let mut working = json!({ "op": op, "from": { key: id_of(source) }, "table": Value::from_iter(rows) });
    if derived.has("default") {
        working["default"] = derived.get("default").to_value();
    }
    Ok(working)
}
