//! An area that a use leaves behind.

use super::prelude::*;

fn triggers(least: usize) -> Shape {
    distinct(
        labelled(&[("enter", "Entering"), ("turn-start", "Starting a turn"), ("turn-end", "Ending a turn")]),
        least,
        3,
    )
}

pub fn obscures() -> Shape {
    let after = object! { req "after" int(1, 10), "After", "Rounds of wind that it takes"; };
    object! {
        opt "pierced" set(name(&SENSE), 8), "Pierced by", "Senses that see through it";
        opt "light" flag(), "Only lightly", "It hinders sight without blocking it";
        opt "dispersed" flag_or(after), "Dispersed by wind", "Wind clears it";
        opt "darkness" flag(), "Darkness", "It is darkness, not fog or smoke";
        opt "notForCaster" flag(), "Not for the user", "The user sees through it";
    }
}

pub fn zone() -> Shape {
    let blocks =
        labelled(&[("move", "Movement"), ("sight", "Sight"), ("spells", "Spells"), ("ranged", "Ranged attacks")]);
    let turn = object! { req "budget" loose_budget(), "Spends", "What turning it costs"; };
    let close = object! {
        req "budget" loose_budget(), "Spends", "What closing it costs";
        opt "lingers" int(1, 14_400), "Lingers", "Rounds that it stays after being closed";
    };
    let drift = object! { req "distance" any_positive(), "Distance", "How far it drifts each round"; };
    let spreads = object! {
        req "by" span(), "By", "How much it grows each time";
        req "every" int(1, 14_400), "Every", "The rounds between growths";
        req "upTo" span(), "Up to", "Its largest size";
    };
    let burns = object! {
        req "by" some(damage_type(), 8), "Set alight by", "The damage types that burn it away";
        opt "amount" amount(), "Damage", "What those inside then take";
        opt "damageType" damage_type(), "Damage type", "What kind of damage that is";
    };
    let while_held = object! {
        req "condition" name(&CONDITION), "Condition", "Those who have this are harmed";
        req "amount" amount(), "Damage", "What they take each round";
        opt "damageType" damage_type(), "Damage type", "What kind of damage it is";
    };
    let dispels_dark = object! {
        req "upTo" int(0, 20), "Up to level", "Stronger darkness stays";
        opt "within" span(), "Within", "How far it reaches";
    };
    let dispels_light = object! { req "upTo" int(0, 20), "Up to level", "Stronger light stays"; };
    let hidden = object! { req "check" loose(&FIGHT_CHECK), "Check", "What it is spotted with"; };
    let disarm = object! {
        req "check" loose(&FIGHT_CHECK), "Check", "What it is disarmed with";
        opt "difficulty" difficulty(1, 60), "Difficulty", "What the roll must reach";
        opt "tripsOnFailBy" int(1, 30), "Trips on failing by", "Failing by this much sets it off";
    };
    let material = object! {
        req "of" id(), "Made of", "The material, such as stone";
        req "inches" int(1, 1200), "Thickness", "In inches";
    };
    let turns_shots = object! { opt "spares" some(text(60), 12), "Except", "Names of missiles that get through"; };
    let side = object! {
        req "distance" any_positive(), "Distance", "How far from the wall it harms";
        req "triggers" triggers(1), "Set off by", "When it harms those on that side";
    };
    object! {
        req "rounds" int(1, 14_400), "Rounds", "How long it lasts", .start(10).everyday();
        req "triggers" triggers(0), "Set off by", "When it affects someone in it", .start(json!(["enter"])).everyday();
        opt "atCast" boolean(), "Also at once", "It affects those inside when it is made";
        opt "art" string(1, 60).pattern(&patterns::ZONE_ART), "Picture",
            "The name of one of the Engine's zone pictures";
        opt "anchor" labelled(&[("point", "A point"), ("caster", "The user")]), "Centred on", "What it stays with";
        opt "carried" labelled(&[("own", "The user's own object"), ("any", "Any object")]), "Carried on",
            "It moves with an object";
        opt "endsWithCaller" labelled(&[("incapacitated", "Cannot act")]), "Ends when the user",
            "It ends early with its maker";
        opt "cover" labelled(&[("half", "Half"), ("three-quarters", "Three quarters")]), "Cover",
            "The cover that it gives";
        opt "untilLair" flag(), "Until the lair acts", "It ends at the next lair action";
        opt "outlasts" flag(), "Outlasts its maker", "It stays when the user is gone";
        opt "enterOnlyByMoving" flag(), "Only by moving in", "It does not go off when the zone moves onto someone";
        opt "breaksConcentration" flag(), "Breaks concentration", "Those who fail the save lose concentration";
        opt "disperses" flag(), "Disperses fog", "It clears fog and gas";
        opt "sealsAir" flag(), "Seals air", "Gas and air cannot pass";
        opt "damageCap" int(1, 100_000), "Damage in all", "It ends once it has dealt this much";
        opt "damageType" damage_type(), "Damage type", "The type of the damage that it deals later on";
        opt "blocks" set(blocks, 4), "Blocks", "What cannot pass through it";
        opt "lights" light(), "Light", "The light that it gives";
        opt "obscures" obscures(), "Obscures", "It hides what is in it";
        opt "turn" turn, "Can be turned", "The user can change its direction";
        opt "close" close, "Can be closed", "The user can end it early";
        opt "drift" drift, "Drifts", "It moves away from the user by itself";
        opt "spreads" spreads, "Spreads", "It grows over time";
        opt "burns" burns, "Burns away", "Certain damage destroys it";
        opt "whileHeld" unchecked(while_held), "Harms the held", "It harms those whom it holds";
        opt "dispelsDark" dispels_dark, "Dispels darkness", "It ends magical darkness";
        opt "dispelsLight" dispels_light, "Dispels light", "It ends magical light";
        opt "hidden" hidden, "Hidden", "It must be spotted";
        opt "disarm" disarm, "Can be disarmed", "A check makes it harmless";
        opt "material" material, "Material", "What a wall is made of";
        opt "turnsShots" turns_shots, "Turns shots", "Missiles through it miss";
        opt "side" side, "Harmful side", "One side of a wall harms those near it";
        opt "keepsOut" keeps_out(), "Keeps out", "Certain creatures cannot cross its edge";
        opt "move" moves(), "Can be moved", "The user can move it";
        opt "terrain" terrain(), "Ground", "How it hinders movement";
        opt "detonates" detonates(), "Detonates", "It goes off later";
        opt "inside" inside(), "Inside", "What holds for those in it";
        opt "forbids" forbids(), "Forbids", "What cannot be done in it";
        opt "wards" wards(), "Wards", "Spells from outside cannot affect it";
        opt "suppresses" suppresses(), "Suppresses", "Magic stops working in it";
        opt "sections" sections(), "Sections", "A wall can be broken piece by piece";
        opt "layers" layers(), "Layers", "A wall of several layers, each with its own effect";
        opt "stages" stages(), "Stages", "It changes as the rounds pass";
    }
}

fn keeps_out() -> Shape {
    unchecked(object! {
        req "is" target_test(), "Creatures", "Who is kept out";
        opt "way" labelled(&[("in", "Going in"), ("out", "Going out")]), "Stops", "Which way they cannot cross";
        opt "attacksInto" only("disadvantage"), "Their attacks", "How they attack those inside";
        opt "cantGive" set(name(&CONDITION), 12), "Cannot cause", "Conditions that they cannot put on those inside";
        opt "frees" set(name(&CONDITION), 12), "Frees from", "Conditions from them that end inside";
        opt "reach" flag(), "Nor reach in", "They cannot reach across its edge";
        opt "endsOnSweep" flag(), "Ends if forced", "It ends when it is moved onto one of them";
    })
}

fn moves() -> Shape {
    partly_known(object! {
        req "budget" loose_budget(), "Spends", "What moving it costs";
        req "distance" any_positive(), "Distance", "How far it can be moved";
        opt "ram" flag(), "Rams", "It affects whoever it is moved into";
        opt "check" any_object(), "Check", "A check that moving it takes";
    })
}

fn terrain() -> Shape {
    partly_known(object! {
        opt "difficult" flag(), "Difficult", "Moving through it costs double";
        opt "costTimes" int(2, 10), "Movement cost", "Moving through it costs this many times as much";
        opt "halvesSpeed" flag(), "Halves speed", "Speed is halved inside";
        opt "towardCaster" flag(), "Only toward the user", "It hinders only movement toward the user";
        opt "slippery" flag(), "Slippery", "Those who cross it may fall";
        opt "spareSlowWalkers" flag(), "Spares the slow", "Careful walkers are not affected";
        opt "endsWalk" flag(), "Ends a move", "Whoever it catches stops there";
        opt "perDistance" any_object(), "Harm by distance", "Damage for each stretch that is crossed";
    })
}

fn detonates() -> Shape {
    partly_known(object! {
        opt "grows" amount(), "Grows by", "Damage added for each round that it waits";
        opt "touched" flag(), "When touched", "Touching it sets it off";
        opt "entered" flag(), "When entered", "Entering it sets it off";
        opt "by" loose_target_test(), "Only by", "Only such creatures set it off";
        opt "within" span(), "Within", "Coming this near sets it off";
        opt "becomes" any_object(), "Becomes", "The zone that it leaves behind";
        opt "stores" flag(), "Stores a spell", "It releases a spell that was put into it";
    })
}

fn inside() -> Shape {
    let save = object! {
        req "save" name(&SAVE), "Save", "What they roll";
        req "ignoresUntilLeaves" flag(), "Holds until it leaves", "One success is enough until the creature leaves";
        opt "onCast" flag(), "Also at once", "Those inside roll when it is made";
    };
    partly_known(object! {
        opt "conditions" set(name(&CONDITION), 8), "Conditions", "Those inside have these";
        opt "immune" some(damage_type(), 12), "Immune to", "Those inside take no such damage";
        opt "is" target_test(), "Only creatures", "It holds only for such creatures";
        opt "chooses" labelled(&[("type", "A creature type")]), "User chooses", "The user picks who it holds for";
        opt "save" save, "Save", "Those inside may resist it";
    })
}

fn forbids() -> Shape {
    let save = object! {
        req "save" name(&SAVE), "Save", "What is rolled to get through";
        req "difficulty" labelled(&[("caster", "The user's")]), "Difficulty", "What the roll must reach";
    };
    let teleport = either([("In and out", flag()), ("Only in", only("into")), ("Unless saved", save)]);
    partly_known(object! {
        opt "components" set(name(&COMPONENT), 8), "Components", "Spells that need these cannot be cast";
        opt "teleport" teleport, "Teleporting", "Nobody can teleport across its edge";
        opt "casts" set(name(&CATALOG), 8), "Casting from", "Entries of these catalogs cannot be cast";
    })
}

fn wards() -> Shape {
    partly_known(object! {
        req "catalogs" set(name(&CATALOG), 8), "Catalogs", "Where the spells come from";
        req "maxLevel" int(0, 20), "Highest level", "Stronger spells get through";
        opt "by" spell_level_by(), "Level counted by", "Which level of a spell counts";
        opt "maxLevelPerCostStep" int(1, 10), "Levels per step", "More levels for each extra step paid";
        opt "where" any_object(), "Only where", "Only spells with a certain filter value";
        opt "entries" some(string(0, MANY).names(&ENTRY), 24), "Only these", "Only these spells";
    })
}

fn suppresses() -> Shape {
    partly_known(object! {
        opt "catalogs" set(name(&CATALOG), 8), "Catalogs", "Entries of these stop working";
        opt "tags" set(loose(&TAG), 8), "Item tags", "Items with these tags stop working";
        opt "setsAsideCalled" flag(), "Sets aside the called", "Called creatures vanish while inside";
    })
}

fn sections() -> Shape {
    let broken = object! {
        opt "save" name(&SAVE), "Save", "What those who pass through roll";
        opt "damageType" damage_type(), "Damage type", "What kind of damage they take";
    };
    partly_known(object! {
        req "every" any_positive(), "Length", "The length of one section";
        req "health" int(1, 100_000), "Health", "The damage that breaks a section";
        req "defense" int(0, 1000), "Defense", "What an attack on it must reach";
        opt "vulnerable" some(damage_type(), 16), "Vulnerable to", "Damage of these types is doubled";
        opt "resist" some(damage_type(), 16), "Resists", "Damage of these types is halved";
        opt "immune" some(damage_type(), 16), "Immune to", "Damage of these types does nothing";
        opt "broken" broken.open(), "When broken", "What a broken section leaves behind";
    })
}

fn layers() -> Shape {
    let spares =
        either([("A side", labelled(&[("caster", "The user"), ("allies", "Allies")])), ("With details", any_object())]);
    partly_known(object! {
        req "rows" some(anything(), 12), "Layers", "The layers, from the outside in";
        opt "spares" spares, "Spares", "Who can pass unharmed";
        opt "flash" any_object(), "Flash", "What it does to those who come near";
    })
}

fn stages() -> Shape {
    let stage = object! {
        req "from" int(2, 1000), "From round", "The round in which this stage begins";
        req "label" text(40), "Name", "What this stage is called";
        opt "amount" amount(), "Damage", "What it deals";
        opt "damageType" damage_type(), "Damage type", "What kind of damage it is";
        opt "save" name(&SAVE), "Save", "What those inside roll";
        opt "onSave" on_success(), "On a success", "What someone who saves takes";
        opt "count" int(1, 20), "Targets", "How many it strikes";
        opt "difficult" flag(), "Difficult ground", "Moving through it costs double";
        opt "obscures" flag(), "Obscures", "It hides what is in it";
        opt "noRanged" flag(), "No ranged attacks", "Nobody can shoot in it";
        opt "breaksConcentration" flag(), "Breaks concentration", "It threatens concentration";
        opt "disperses" flag(), "Disperses fog", "It clears fog and gas";
    };
    partly_known(some(stage, 10))
}
