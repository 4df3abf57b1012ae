//! The test character, kept in the settings, and the readouts made for them.

use std::rc::Rc;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    ruleset::{
        model::id_of,
        preview::{
            economy::World,
            playtest::{EquippedCharacter, TestCharacter},
        },
    },
    ui::{
        editor::cx::{Action, Cx},
        kit::cached::Cached,
    },
};

/// Its key among what the settings keep for a ruleset.
const KEY: &str = "testCharacter";
const VERSION: u64 = 1;

/// Read once for each open document, so that it stays while the ruleset's id is being changed.
#[derive(Default)]
struct Loaded(Option<Rc<TestCharacter>>);

#[derive(Default)]
struct Unsaved(bool);

pub fn test_character(cx: &mut Cx<'_>) -> Rc<TestCharacter> {
    let stored = cx.settings.rulesets.get(id_of(cx.ruleset().root));
    let load = || stored.and_then(|stored| TestCharacter::deserialize(&stored[KEY]).ok()).unwrap_or_default().into();
    cx.memory.get::<Loaded>().0.get_or_insert_with(load).clone()
}

/// Changes the test character. Keys that a later release stored beside this one's stay.
pub fn change(cx: &mut Cx<'_>, edit: impl FnOnce(&mut TestCharacter)) {
    let mut character = test_character(cx).as_ref().clone();
    edit(&mut character);
    let kept = cx.settings.rulesets.entry(id_of(cx.ruleset().root).to_owned()).or_default();
    let stored = as_object(as_object(kept).entry(KEY).or_insert(json!({})));
    stored.entry("version").or_insert(VERSION.into());
    stored.append(as_object(&mut json!(character)));
    cx.memory.get::<Loaded>().0 = Some(character.into());
    cx.memory.get::<Unsaved>().0 = true;
    // Any action brings another frame, which the views already drawn in this one need.
    cx.then(|_| {});
}

/// Writes the settings after a change, once the author has stopped dragging or typing.
pub fn keep(ui: &egui::Ui, cx: &mut Cx<'_>) {
    let is_busy = ui.input(|input| input.pointer.any_down()) || ui.ctx().text_edit_focused();
    if !is_busy && std::mem::take(&mut cx.memory.get::<Unsaved>().0) {
        cx.queue.push(Action::SaveSettings);
    }
}

fn as_object(value: &mut Value) -> &mut serde_json::Map<String, Value> {
    match value {
        Value::Object(object) => object,
        other => {
            *other = json!({});
            as_object(other)
        }
    }
}

/// What a readout was made from: the revision, the layers, the character and a key of the view's own.
type Inputs<K> = (u64, Vec<String>, Rc<TestCharacter>, K);

/// A value made from the test character under the active layers, and kept until something it was made from changes.
pub fn readout<K: PartialEq + 'static, T: 'static>(
    cx: &mut Cx<'_>,
    key: K,
    make: impl for<'a> FnOnce(&EquippedCharacter<'_, 'a>) -> T,
) -> Rc<T> {
    let (ruleset, layers, character) = (cx.ruleset(), cx.layers(), test_character(cx));
    let inputs = (cx.revision, layers.clone(), character.clone(), key);
    let make = || Rc::new(make(&EquippedCharacter::new(&World::new(ruleset, &layers), &character)));
    cx.memory.get::<Cached<Inputs<K>, Rc<T>>>().get(inputs, make).clone()
}
