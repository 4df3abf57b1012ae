//! What the game's own code and data say: the monsters it asks for, and the names of what they drop.

/// The keys that the game spawns. The last two came with 1.6.
#[rustfmt::skip]
pub const MONSTERS: [&str; 51] = [
    "Green Slime", "Dust Spirit", "Bat", "Frost Bat", "Lava Bat", "Iridium Bat", "Stone Golem", "Wilderness Golem",
    "Grub", "Fly", "Frost Jelly", "Sludge", "Shadow Guy", "Ghost", "Carbon Ghost", "Duggy", "Rock Crab", "Lava Crab",
    "Iridium Crab", "Fireball", "Squid Kid", "Skeleton Warrior", "Crow", "Frog", "Cat", "Shadow Brute", "Shadow Shaman",
    "Skeleton", "Skeleton Mage", "Metal Head", "Spiker", "Bug", "Mummy", "Big Slime", "Serpent", "Pepper Rex",
    "Tiger Slime", "Lava Lurk", "Hot Head", "Magma Sprite", "Magma Duggy", "Magma Sparker", "False Magma Cap",
    "Dwarvish Sentry", "Putrid Ghost", "Shadow Sniper", "Spider", "Royal Serpent", "Blue Squid", "Iridium Golem",
    "Truffle Crab",
];

/// How many of [`MONSTERS`] 1.5 has.
pub const OLDER_MONSTERS: usize = 49;

/// The least and most coins of the monsters that have any.
#[rustfmt::skip]
pub const COINS: [(&str, [i32; 2]); 11] = [
    ("Ghost", [0, 3]), ("Carbon Ghost", [0, 3]), ("Skeleton Warrior", [1, 3]), ("Crow", [0, 1]), ("Frog", [0, 1]),
    ("Skeleton", [0, 2]), ("Skeleton Mage", [0, 2]), ("Mummy", [0, 3]), ("Serpent", [0, 2]), ("Putrid Ghost", [0, 3]),
    ("Royal Serpent", [0, 2]),
];

/// The short codes that follow a minus, and the resource that each gives.
pub const RESOURCES: [(&str, &str); 7] =
    [("0", "378"), ("2", "380"), ("4", "382"), ("6", "384"), ("10", "386"), ("12", "388"), ("14", "390")];

/// The objects in the game's own drop lists.
#[rustfmt::skip]
pub const OBJECTS: &[(&str, &str)] = &[
    ("60", "Emerald"), ("62", "Aquamarine"), ("64", "Ruby"), ("66", "Amethyst"), ("68", "Topaz"), ("70", "Jade"),
    ("72", "Diamond"), ("74", "Prismatic Shard"), ("80", "Quartz"), ("84", "Frozen Tear"), ("86", "Earth Crystal"),
    ("92", "Sap"), ("96", "Dwarf Scroll I"), ("97", "Dwarf Scroll II"), ("98", "Dwarf Scroll III"),
    ("99", "Dwarf Scroll IV"), ("105", "Chewing Stick"), ("106", "Ornamental Fan"), ("108", "Rare Disc"),
    ("114", "Ancient Seed"), ("153", "Green Algae"), ("156", "Ghostfish"), ("157", "White Algae"),
    ("166", "Treasure Chest"), ("203", "Strange Bun"), ("226", "Spicy Eel"), ("232", "Rice Pudding"),
    ("243", "Miner's Treat"), ("273", "Rice Shoot"), ("280", "Yam"), ("286", "Cherry Bomb"), ("287", "Bomb"),
    ("288", "Mega Bomb"), ("293", "Brick Floor"), ("329", "Stone Floor"), ("334", "Copper Bar"), ("335", "Iron Bar"),
    ("336", "Gold Bar"), ("337", "Iridium Bar"), ("338", "Refined Quartz"), ("349", "Energy Tonic"),
    ("378", "Copper Ore"), ("380", "Iron Ore"), ("382", "Coal"), ("384", "Gold Ore"), ("386", "Iridium Ore"),
    ("388", "Wood"), ("390", "Stone"), ("412", "Winter Root"), ("414", "Crystal Fruit"), ("428", "Cloth"),
    ("430", "Truffle"), ("432", "Truffle Oil"), ("433", "Coffee Bean"), ("446", "Rabbit's Foot"), ("535", "Geode"),
    ("579", "Prehistoric Scapula"), ("684", "Bug Meat"), ("717", "Crab"), ("732", "Crab Cakes"), ("749", "Omni Geode"),
    ("766", "Slime"), ("767", "Bat Wing"), ("768", "Solar Essence"), ("769", "Void Essence"), ("770", "Mixed Seeds"),
    ("771", "Fiber"), ("773", "Life Elixir"), ("787", "Battery Pack"), ("814", "Squid Ink"), ("831", "Taro Tuber"),
    ("833", "Pineapple Seeds"), ("848", "Cinder Shard"), ("851", "Magma Cap"), ("852", "Dragon Tooth"),
    ("856", "Curiosity Lure"), ("881", "Bone Fragment"),
];

pub fn object_name(id: &str) -> Option<&'static str> {
    OBJECTS.iter().find(|(known, _)| *known == id).map(|(_, name)| *name)
}
