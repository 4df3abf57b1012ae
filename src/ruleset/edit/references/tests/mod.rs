mod deleting;
mod places;
mod renaming;

use serde_json::{Value, json};

use super::Thing;
use crate::{
    document::{Change, Document, Text},
    ruleset::{MARINARA, fixture::STARTERS, model::SYNTAX},
    shape::{Format, Kind, Schema, Severity},
};

/// The d20 starter with these values set.
fn ruleset(values: &Value) -> Document {
    let document = STARTERS[0].document("Trial");
    let set = |(path, value): (&String, &Value)| Change::Set(document.main().address(path), value.clone());
    applied(&document, &values.as_object().unwrap().iter().map(set).collect::<Vec<_>>())
}

fn entry(id: &str, mut item: Value) -> Value {
    item.as_object_mut().unwrap().entry("category").or_insert(json!("supply"));
    json!({"id": id, "label": id, "item": item})
}

fn text(source: &str) -> Document {
    Document::new(Text::new("ruleset.json", source, SYNTAX))
}

#[track_caller]
fn applied(document: &Document, changes: &[Change]) -> Document {
    let mut changed = document.clone();
    changed.apply(changes, &|document, address| MARINARA.key_order(document, address)).unwrap();
    changed
}

#[track_caller]
fn thing(document: &Document, kind: &'static Kind, name: &str) -> Thing {
    Thing::find(document, kind, name).unwrap_or_else(|| panic!("no {} {name}", kind.noun))
}

fn value(document: &Document, path: &str) -> Value {
    document.node(&document.main().address(path)).to_value()
}

fn errors(document: &Document) -> Vec<String> {
    let report = MARINARA.checker().check(document);
    let errors = report.problems().iter().filter(|problem| problem.severity() == Severity::Error);
    errors.map(|problem| format!("{} {}", problem.code.id, problem.address.pointer)).collect()
}
