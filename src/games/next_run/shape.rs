//! The shapes of a mod's three sorts of file.

use std::sync::LazyLock;

use super::{codes, components::components};
use crate::games::text;
use crate::shape::{Kind, Shape, build::*};

pub static ENTITY: Kind = Kind::new("entity", "entity", Some(&codes::UNKNOWN_ENTITY));
pub static LIST: Kind = Kind::new("list", "list", Some(&codes::UNKNOWN_LIST));
pub static SLOT: Kind = Kind::new("slot", "slot", Some(&codes::UNKNOWN_SLOT));

pub fn entity() -> Shape {
    text().names(&ENTITY)
}

pub static MODINFO: LazyLock<Shape> = LazyLock::new(|| {
    let info = object! {
        opt "title" text(), "Title", "Shown in the Workshop", .everyday();
        opt "description" string(0, MANY), "Description", "Shown in the Workshop", .everyday();
        opt "version" text(), "Version", "Shown in the Workshop", .start("1.0").everyday();
        opt "tags" list(text(), 0, MANY), "Tags", "For finding it in the Workshop";
        opt "order" any_num(), "Order", "Where two mods set one value, the higher order wins", .default(0).everyday();
    };
    info.open()
});

pub static ENTITIES: LazyLock<Shape> = LazyLock::new(|| map(string(1, MANY), components(), 0, MANY));

pub static LISTS: LazyLock<Shape> = LazyLock::new(|| {
    let entry = || {
        object! {
            opt "obj" entity(), "Gives", "The entity, which also says which of the game's entries this changes", .everyday();
            opt "min" any_num(), "Least", "The smallest quantity", .everyday();
            opt "max" any_num(), "Most", "The largest quantity", .everyday();
            opt "chance" any_num(), "Chance", "Its weight in the list. 0 takes it out", .start(10).everyday();
        }
    };
    let member = || {
        either([
            ("Entry", entry().at_least_one(&["obj"], &codes::ENTRY_NO_OBJ)),
            ("Name", text()),
            ("Number", any_num()),
        ])
    };
    let under_key = object! { req "list" list(member(), 0, MANY), "List", "Its members"; };
    let keyed = map(text(), either([("Entry", entry()), ("Name", text()), ("Other", anything())]), 0, MANY);
    map(
        string(1, MANY),
        either([("List", list(member(), 0, MANY)), ("By name", keyed), ("Under a key", under_key.open())]),
        0,
        MANY,
    )
});
