//! The keys of packages, bosses, items and chests. Every object is open: the plugin has many more, which are kept.

use std::sync::LazyLock;

use serde_json::json;

use super::{files::Sort, loot::LOOT_TEXT};
use crate::{
    games::{text, texts},
    shape::{Kind, Shape, Type, build::*},
    text::words::from_id,
};

pub static ITEM_FILE: Kind = Kind::new("item", "item", None);

pub const SIZES: &[&str] =
    &["LAIR", "SANCTUM", "MINIDUNGEON", "DUNGEON", "RAID", "ADVENTURE", "OTHER", "ARENA", "REALM"];
pub const CONTENT_TYPES: &[&str] = &[
    "INSTANCED_DUNGEON",
    "DYNAMIC_DUNGEON",
    "OPEN_DUNGEON",
    "HUB",
    "SCHEMATIC_DUNGEON",
    "META_PACKAGE",
    "ITEMS_PACKAGE",
    "EVENTS_PACKAGE",
    "MODELS_PACKAGE",
];
pub const ITEM_TYPES: &[&str] = &["CUSTOM", "DROPPABLE", "UNIQUE", "CLASS_LOOT"];
pub const SCALABILITIES: &[&str] = &["SCALABLE", "FIXED", "LIMITED"];

pub fn of(sort: Sort) -> &'static Shape {
    match sort {
        Sort::Package => &PACKAGE,
        Sort::Boss => &BOSS,
        Sort::Item => &ITEM,
        Sort::Chest => &CHEST,
    }
}

fn words(values: &[&str]) -> Shape {
    Type::Choice(values.iter().map(|value| ((*value).into(), from_id(&value.to_lowercase()))).collect()).into()
}

fn tier() -> Shape {
    either([
        ("Tier", labelled(&[(0, "0: Normal"), (1, "1: Hard"), (2, "2: Mythic")])),
        ("Id", text()),
        ("Number", any_int()),
    ])
}

fn filter() -> Shape {
    let Type::Either(mut forms) = tier().ty else { unreachable!("a tier has several forms") };
    forms.push(("Several", list(tier(), 1, MANY)));
    Type::Either(forms).into()
}

fn loot() -> Shape {
    let fields = || {
        let fields = object! {
            opt "filename" string(1, MANY).names_any(&[&ITEM_FILE], None), "Item", "The file name of a custom item", .everyday();
            opt "material" text(), "Vanilla item", "A Minecraft material, in place of a custom item", .start("DIAMOND");
            opt "currencyAmount" any_int(), "Coins", "Elite coins, in place of an item";
            opt "command" text(), "Command", "Run in place of a drop. Only in a line of text";
            opt "chance" num(0, 1), "Chance", "From 0 to 1, rolled for each player who damaged the boss", .default(1).everyday();
            opt "amount" any_int(), "Amount", "How many one lucky roll gives", .default(1);
            opt "difficultyID" filter(), "Only on", "The difficulty it drops on. Outside a dungeon this blocks nothing", .everyday();
            opt "permission" text(), "Permission", "The player must have it";
            opt "wave" any_int(), "Wave", "For arenas";
            opt "itemlevel" any_int(), "Item level", "For arenas";
        };
        fields
            .any_case()
            .at_least_one(&["filename", "material", "currencyAmount", "command"], &super::codes::LOOT_SHAPE)
    };
    list(either([("Separate fields", fields()), ("One line", packed(&LOOT_TEXT, fields()))]), 0, MANY)
}

static PACKAGE: LazyLock<Shape> = LazyLock::new(|| {
    let difficulty = object! {
        req "name" text(), "Name", "What players choose it by", .start("normal");
        opt "levelSync" text(), "Level sync",
            "Better gear counts as this level. With a sign, as in +5, it counts from the dungeon's level", .start("+0").everyday();
        opt "id" tier(), "Id", "What loot and power filters call it", .everyday();
    };
    let package = object! {
        opt "isEnabled" boolean(), "Enabled", "Whether the plugin loads it", .default(true);
        opt "name" text(), "Name", "With & colour codes", .everyday();
        opt "dungeonSizeCategory" words(SIZES), "Size", "Without it, the rest of the file is not read", .everyday();
        opt "contentType" words(CONTENT_TYPES), "Type", "Instanced and dynamic dungeons have difficulties", .everyday();
        opt "worldName" text(), "World", "Bosses that spawn in this world belong to the dungeon";
        opt "contentLevel" any_int(), "Level", "What syncs with a sign count from. -1 in a dynamic dungeon", .everyday();
        opt "minPlayerCount" any_int(), "Fewest players", "Needed to start", .default(1);
        opt "maxPlayerCount" any_int(), "Most players", "Admitted at once", .default(5);
        opt "dungeonLockoutMinutes" any_int(), "Lockout in minutes", "For so long after a kill, a player gets no loot from that boss", .default(4320);
        opt "difficulties" list(difficulty, 0, MANY), "Difficulties", "From easiest to hardest", .everyday();
        opt "dungeonObjectives" texts(), "Objectives", "A boss's file name, or clearpercentage=0.8";
    };
    package.open()
});

static BOSS: LazyLock<Shape> = LazyLock::new(|| {
    let power = object! {
        opt "filename" text(), "Power", "A power's file name, or the boss to summon", .start("taze.yml").everyday();
        opt "summonType" text(), "Summons", "When it calls reinforcements, such as ON_HIT";
        opt "difficultyID" filter(), "Only on", "The difficulties it applies on", .start(json!([1, 2])).everyday();
    };
    let boss = object! {
        opt "isEnabled" boolean(), "Enabled", "Whether the plugin loads it", .default(true);
        opt "entityType" text(), "Creature", "A Minecraft entity type", .default("ZOMBIE").everyday();
        opt "name" text(), "Name", "With & colour codes", .everyday();
        opt "level" either([("Fixed", any_int()), ("Dynamic", only("dynamic")), ("Text", text())]), "Level", "Dynamic follows the players nearby", .everyday();
        opt "instanced" boolean(), "In an instanced dungeon", "Its health then grows with the party", .default(false);
        opt "healthMultiplier" any_num(), "Health multiplier", "Times the usual health for its level", .default(1).everyday();
        opt "damageMultiplier" any_num(), "Damage multiplier", "Times the usual damage for its level", .default(1);
        opt "uniqueLootList" loot(), "Loot", "Each entry is rolled by itself", .everyday();
        opt "powers" list(either([("Always", text()), ("With options", power.open())]), 0, MANY), "Powers", "What it does in a fight", .everyday();
        opt "phases" texts(), "Phases", "file.yml:0.5 turns it into that boss at half health. Loot comes from the file it dies as";
        opt "spawnLocations" texts(), "Spawn places", "world,x,y,z,yaw,pitch";
        opt "dropsEliteMobsLoot" boolean(), "Drops elite loot", "Coins and generated gear", .default(true);
        opt "dropsRandomLoot" boolean(), "Drops random loot", "Items from the server-wide pool", .default(true);
        opt "dropsVanillaLoot" boolean(), "Drops vanilla loot", "What the creature drops in Minecraft", .default(true);
    };
    boss.open()
});

static ITEM: LazyLock<Shape> = LazyLock::new(|| {
    let item = object! {
        opt "isEnabled" boolean(), "Enabled", "A disabled item never drops", .default(true);
        opt "material" text(), "Material", "A Minecraft material", .default("WOODEN_SWORD").everyday();
        opt "name" text(), "Name", "With & colour codes", .everyday();
        opt "lore" texts(), "Lore", "The lines under its name", .everyday();
        opt "enchantments" texts(), "Enchantments", "A name, a comma and a level: SHARPNESS,3", .start(json!(["UNBREAKING,1"])).everyday();
        opt "potionEffects" texts(), "Potion effects", "Such as SPEED,2,self,continuous", .start(json!(["SPEED,0,self,continuous"]));
        opt "itemType" words(ITEM_TYPES), "Found", "Custom: drops and shops. Droppable: drops. Unique: only where it is listed", .default("CUSTOM").everyday();
        opt "scalability" words(SCALABILITIES), "Scaling", "Whether its level follows the boss that drops it", .default("SCALABLE");
        opt "dropWeight" either([("Weight", any_num()), ("Dynamic", only("dynamic"))]), "Drop weight", "Its share of random drops. It does not affect listed loot";
        opt "level" any_int(), "Level", "0 takes the material's level", .default(0);
    };
    item.open()
});

static CHEST: LazyLock<Shape> =
    LazyLock::new(|| object! { opt "lootList" loot(), "Loot", "Each entry is rolled by itself", .everyday(); }.open());
