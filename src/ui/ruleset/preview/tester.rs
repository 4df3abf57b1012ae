//! The test character, kept in the settings, and the readouts made for them.

use std::rc::Rc;

use serde::Deserialize;
use serde_json::json;

use super::kept::{keep, kept};
use crate::{
    ruleset::preview::{
        economy::World,
        playtest::{EquippedCharacter, TestCharacter},
    },
    ui::{editor::cx::Cx, kit::cached::Cached},
};

/// Its key among what the settings keep for a ruleset.
const KEY: &str = "testCharacter";

/// Read once for each open document, so that it stays while the ruleset's id is being changed.
#[derive(Default)]
struct Loaded(Option<Rc<TestCharacter>>);

pub fn test_character(cx: &mut Cx<'_>) -> Rc<TestCharacter> {
    if let Some(character) = &cx.memory.get::<Loaded>().0 {
        return character.clone();
    }
    let character = TestCharacter::deserialize(kept(cx, KEY)).unwrap_or_default();
    cx.memory.get::<Loaded>().0.insert(character.into()).clone()
}

pub fn change(cx: &mut Cx<'_>, edit: impl FnOnce(&mut TestCharacter)) {
    let mut character = test_character(cx).as_ref().clone();
    edit(&mut character);
    keep(cx, KEY, TestCharacter::VERSION, json!(character));
    cx.memory.get::<Loaded>().0 = Some(character.into());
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
