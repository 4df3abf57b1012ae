//! What the settings keep for each ruleset, by its id: things that the author sets up to try it with.

use serde_json::{Map, Value};

use crate::{
    ruleset::model::id_of,
    ui::editor::cx::{Action, Cx},
};

#[derive(Default)]
struct Unsaved(bool);

/// Null when nothing is kept under the key.
pub fn kept<'c>(cx: &'c Cx<'_>, key: &str) -> &'c Value {
    cx.settings.rulesets.get(id_of(cx.ruleset().root)).map_or(&Value::Null, |kept| &kept[key])
}

/// Keeps the keys of an object. Those that a later release stored beside them stay, and so does its higher version.
pub fn keep(cx: &mut Cx<'_>, key: &str, version: u64, mut value: Value) {
    let id = id_of(cx.ruleset().root).to_owned();
    let all = as_object(cx.settings.rulesets.entry(id).or_default());
    let stored = as_object(all.entry(key).or_insert(Value::Null));
    let version = stored.get("version").and_then(Value::as_u64).map_or(version, |stored| stored.max(version));
    stored.insert("version".to_owned(), version.into());
    stored.append(as_object(&mut value));
    cx.memory.get::<Unsaved>().0 = true;
    // Any action brings another frame, which the views already drawn in this one need.
    cx.then(|_| {});
}

/// Writes the settings after a change, once the author has stopped dragging or typing.
pub fn save_when_idle(ui: &egui::Ui, cx: &mut Cx<'_>) {
    let is_busy = ui.input(|input| input.pointer.any_down()) || ui.ctx().text_edit_focused();
    if !is_busy && std::mem::take(&mut cx.memory.get::<Unsaved>().0) {
        cx.queue.push(Action::SaveSettings);
    }
}

fn as_object(value: &mut Value) -> &mut Map<String, Value> {
    match value {
        Value::Object(object) => object,
        other => {
            *other = Map::new().into();
            as_object(other)
        }
    }
}
