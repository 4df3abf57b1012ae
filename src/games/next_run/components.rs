//! Every component of the guide. A mod holds only differences, so each field is optional.

use super::shape::{LIST, SLOT, entity};
use crate::games::text;
use crate::shape::{Shape, build::*};

#[rustfmt::skip]
const COLOURS: &[&str] = &[
    "green", "superGreen", "lightGreen", "darkGreen", "red", "superRed", "darkRed", "gray", "lightGray", "darkGray",
    "lightBlue", "blue", "darkBlue", "darkDarkBlue", "grayYellow", "yellow", "pink", "cyan", "darkCyan",
    "almostBlack", "black", "orange", "darkOrange", "lightViolet", "purple", "chartreuse", "num", "gameBack", "blank",
    "halfTrans", "white", "base",
];

/// One of the game's own words, shown as it is spelt.
fn words(values: &[&str]) -> Shape {
    labelled(&values.iter().map(|value| (*value, *value)).collect::<Vec<_>>())
}

fn entity_or_random() -> Shape {
    either([("Entity", entity()), ("Random", only("Random"))])
}

/// A list that the guide does not say how to wrap.
fn wrapped(member: Shape) -> Shape {
    let under_key = object! { opt "list" list(member.clone(), 0, MANY), "List", "Its members", .everyday(); };
    either([("Under a key", under_key.open()), ("Plain list", list(member, 0, MANY))])
}

fn modifier() -> Shape {
    object! {
        opt "objType" text(), "Changes a", "Such as Stat, Skill, Prop, Item, ModableVal or PropMod", .everyday();
        opt "objName" entity(), "Entity", "The one it changes", .everyday();
        opt "objComp" text(), "Component", "The component of that entity";
        opt "objKey" text(), "Field", "The field of that component";
        opt "modType" words(&["add", "mult", "addPerLevel", "multPerLevel"]), "How", "Added or multiplied, once or for each level", .everyday();
        opt "now" any_num(), "By", "The amount", .everyday();
        opt "radius" any_int(), "Radius", "How many tiles it reaches";
        opt "subjTooltipText" text(), "Tooltip text", "What the changed thing's tooltip says";
        opt "skipPerTooltip" boolean(), "Hide per level", "Leaves the amount for each level out of the tooltip";
        opt "skipSubjTooltip" boolean(), "Hide from tooltip", "Leaves it out of the changed thing's tooltip";
    }
}

pub fn components() -> Shape {
    object! {
        opt "Tooltip" object! {
            opt "text" text(), "Name", "The name shown", .everyday();
            opt "desc" text(), "Description", "The tooltip's text", .everyday();
            opt "desc2" text(), "Second description", "More text under the first";
            opt "redDesc" text(), "Warning text", "Shown in red";
            opt "totalTextAs" text(), "Total shown as", "What the tooltip calls its total";
            opt "ttPos" words(&["top", "left"]), "Position", "Where the tooltip appears";
            opt "dontShowDuration" boolean(), "Hide duration", "Leaves its duration out";
            opt "hideSources" boolean(), "Hide sources", "Leaves out what modifies it";
            opt "hideAsSubjTT" boolean(), "Hide as a source", "Leaves it out of other tooltips";
        }, "Name and tooltip", "What players read about it", .everyday();
        opt "Item" object! {
            opt "slot" text().names(&SLOT), "Slot", "Where it is worn", .everyday();
            opt "stackable" boolean(), "Stacks", "Several share one cell";
            opt "upgradable" boolean(), "Upgradable", "It can be upgraded";
            opt "upProgress" any_num(), "Upgrade time", "How long an upgrade takes";
            opt "order" any_num(), "Shop order", "Lower comes first";
        }, "Item", "It can be carried", .everyday();
        opt "Cost" object! {
            opt "raw" any_num(), "Base price", "In gold", .everyday();
        }, "Price", "The base of its buying and selling prices", .everyday();
        opt "Equip" object! {}, "Wearable", "It can be worn";
        opt "Res" object! {}, "Resource", "It is a resource";
        opt "Slot" object! {
            opt "name" text(), "Slot name", "What items call it", .everyday();
        }, "Slot", "A place where items are worn";
        opt "Shop" object! {
            opt "slots" any_int(), "Goods on sale", "How many it offers at once", .everyday();
            opt "type" text().names(&LIST), "Stock list", "The list it draws from", .everyday();
        }, "Shop", "It sells goods";
        opt "Usable" object! {
            opt "stat" entity(), "Stat", "The stat it raises";
            opt "skill" entity(), "Skill", "The skill it raises";
            opt "nowBonus" any_num(), "Bonus", "Added to the current value";
            opt "maxBonus" any_num(), "Bonus to maximum", "Added to the highest value";
            opt "cure" boolean(), "Cures", "It cures";
        }, "Usable", "What using it does";
        opt "Blueprint" object! {
            opt "item" entity(), "Makes", "The item crafted";
            opt "build" entity(), "Builds", "The building raised";
            opt "costName1" entity(), "Resource 1", "What it uses up";
            opt "costName2" entity(), "Resource 2", "What it uses up";
            opt "costName3" entity(), "Resource 3", "What it uses up";
            opt "costNum1" any_num(), "Amount 1", "How much of that resource";
            opt "costNum2" any_num(), "Amount 2", "How much of that resource";
            opt "costNum3" any_num(), "Amount 3", "How much of that resource";
        }, "Blueprint", "It lets something be crafted or built";
        opt "Tom" object! {
            opt "cast" entity(), "Spell", "An entity that is a spell", .everyday();
        }, "Spell tome", "It teaches a spell";
        opt "Mob" object! {
            opt "type" words(&["Warriors", "Defenders", "Mages", "Gatherers", "Crafters"]), "Type", "Picks the list that half of its rewards come from", .everyday();
            opt "hell" boolean(), "From hell", "It belongs to hell's forces";
            opt "undead" boolean(), "Undead", "It is undead";
            opt "upMob" entity(), "Upgrades to", "The creature it becomes";
            opt "upCostName" entity(), "Upgrade resource", "What the upgrade uses up";
            opt "upCostNum" any_num(), "Upgrade amount", "How much of it; 1 if not given";
        }, "Creature", "It can be fought";
        opt "Addon" object! {
            opt "skill" entity_or_random(), "Skill", "The skill it concerns";
            opt "unit" entity_or_random(), "Unit", "The unit it gives";
            opt "item" entity_or_random(), "Item", "The item it gives";
            opt "phyChanceMulti" any_num(), "Physical chance", "In percent";
            opt "magChanceMulti" any_num(), "Magical chance", "In percent";
            opt "progressMulti" any_num(), "Progress", "In percent";
            opt "dmgMulti" any_num(), "Damage", "In percent";
        }, "Addon", "An extra on a dungeon or ruin";
        opt "Gatherable" object! {
            opt "gather" entity(), "Gives", "What is gathered", .everyday();
            opt "deposit" boolean(), "Deposit", "It is a deposit";
        }, "Gatherable", "Something can be gathered here";
        opt "Container" object! {
            opt "cells" any_int(), "Cells", "How many things fit";
            opt "cellsPanel" text(), "Panel", "Where its cells are shown";
        }, "Container", "It holds other things";
        opt "Mods" wrapped(modifier()), "Modifiers", "How it changes other things";
        opt "Total" object! {
            opt "now" any_num(), "Value", "The current value", .everyday();
            opt "inc" any_num(), "Per turn", "Added each turn";
            opt "min" any_num(), "Least", "The lowest it can be";
            opt "max" any_num(), "Most", "The highest it can be";
            opt "rndMin" any_num(), "Random least", "A roll replaces the value";
            opt "rndMax" any_num(), "Random most", "A roll replaces the value";
            opt "rndCeil" boolean(), "Round the roll up", "To a whole number";
            opt "overMax" boolean(), "May pass the most", "It can rise above its highest";
            opt "delIfZero" boolean(), "Gone at zero", "It is removed when it reaches 0";
            opt "numPercent" boolean(), "As a percentage", "How it is shown";
        }, "Amount", "A number that it keeps";
        opt "Level" object! {
            opt "now" any_num(), "Level", "The current level", .everyday();
            opt "min" any_num(), "Lowest", "The lowest it can be";
            opt "max" any_num(), "Highest", "The highest it can be";
            opt "localLevelPlus" any_int(), "Above the region", "Added to the region's level";
        }, "Level", "It has a level";
        opt "Duration" object! {
            opt "now" any_num(), "Turns left", "The current duration", .everyday();
            opt "min" any_num(), "Least", "The shortest it can be";
            opt "max" any_num(), "Most", "The longest it can be";
            opt "delIfZero" boolean(), "Gone at zero", "It is removed when time runs out";
        }, "Duration", "It lasts for a time";
        opt "GameClass" object! {
            opt "text" text(), "Name", "The name shown";
            opt "gold" any_num(), "Gold", "Starting gold";
            opt "remains" any_num(), "Remains", "Starting remains";
            opt "equip" list(entity(), 0, MANY), "Equipment", "Worn from the start";
            opt "units" entity(), "Units", "Starting units";
            opt "itemName" entity(), "Item", "A starting item";
            opt "itemNum" any_num(), "Item count", "How many of that item";
            opt "learnList" text().names(&LIST), "Learns from", "The list of what it may start knowing";
            opt "learnNum" any_num(), "Learns", "How many of that list";
            opt "bonusSkill1" text(), "Strong skill 1", "A skill it is good at";
            opt "bonusSkill2" text(), "Strong skill 2", "A skill it is good at";
            opt "bonusSkillVal1" any_num(), "Bonus 1", "By how much";
            opt "bonusSkillVal2" any_num(), "Bonus 2", "By how much";
            opt "debuffSkill1" text(), "Weak skill 1", "A skill it is bad at";
            opt "debuffSkill2" text(), "Weak skill 2", "A skill it is bad at";
            opt "debuffSkillVal1" any_num(), "Penalty 1", "By how much";
            opt "debuffSkillVal2" any_num(), "Penalty 2", "By how much";
            opt "portrait_back" text(), "Portrait background", "An image's name";
            opt "portrait_front" text(), "Portrait", "An image's name";
            opt "figurine" text(), "Figurine", "Its image on the map";
            opt "doll" text(), "Doll", "Its image in the inventory";
            opt "defStance" text(), "Default stance", "The stance it starts in";
            opt "lessTime" any_num(), "Less time", "Taken off the time limit";
            opt "manaBonus" any_num(), "Mana bonus", "Extra mana";
            opt "upgradeDexterityBonusMod" any_num(), "Upgrade dexterity bonus", "Scales what dexterity adds to upgrades";
            opt "skillPointsPerLevel" any_num(), "Skill points", "Gained at each level";
            opt "upgradeManaCostMod" any_num(), "Upgrade mana cost", "Scales the mana an upgrade takes";
            opt "freeRegion" boolean(), "Free region", "It starts with a region";
            opt "necroBonus" boolean(), "Necromancer bonus", "It has the necromancer's bonus";
            opt "druidBonus" boolean(), "Druid bonus", "It has the druid's bonus";
            opt "stances" boolean(), "Stances", "It can change stance";
            opt "notDemo" boolean(), "Not in the demo", "Left out of the demo";
            opt "notTutorial" boolean(), "Not in the tutorial", "Left out of the tutorial";
        }, "Class", "A class that players can start as";
        opt "Button" object! {
            opt "icon" text(), "Icon", "A picture in the icons folder", .everyday();
            opt "panel" text(), "Panel", "Where the button is";
            opt "iconType" words(&["btn", "btnBig"]), "Size", "A normal or a big button";
            opt "color" words(COLOURS), "Colour", "One of the game's named colours";
            opt "numText1" any_num(), "Number", "The number on the button";
            opt "numText1Type" text(), "Number shows", "What that number is";
            opt "numTextAdd" text(), "Number suffix", "Text after the number";
            opt "numCustom" text(), "Custom number", "A number of the game's own making";
            opt "numIcon" text(), "Number icon", "A picture beside the number";
            opt "hotkey" text(), "Hotkey", "The key that presses it";
            opt "upMiniPred" text(), "Upgrade action", "The action on its small upgrade button";
            opt "craftMiniPred" text(), "Craft action", "The action on its small craft button";
            opt "raiseMiniPred" text(), "Raise action", "The action on its small raise button";
            opt "x" any_num(), "X", "Its place across";
            opt "y" any_num(), "Y", "Its place down";
            opt "hide" boolean(), "Hidden", "It is never shown";
            opt "hideIfZero" boolean(), "Hidden at zero", "It is not shown while its amount is 0";
            opt "disabled" boolean(), "Disabled", "It is greyed out";
            opt "interactable" boolean(), "Clickable", "On unless turned off";
            opt "cantBeDeselect" boolean(), "Stays selected", "It cannot be deselected";
            opt "cantBeSelect" boolean(), "Not selectable", "It cannot be selected";
            opt "draggable" boolean(), "Draggable", "It can be dragged";
        }, "Button", "How it appears in the interface";
        opt "GameMode" object! {
            opt "text" text(), "Name", "The name shown";
            opt "back" text(), "Background", "An image's name";
            opt "scenario" text(), "Scenario", "The scenario it starts";
            opt "moreTime" any_num(), "More time", "Added to the time limit";
            opt "lessTime" any_num(), "Less time", "Taken off the time limit";
            opt "woundChance" any_num(), "Wound chance", "The chance of a wound";
            opt "notDemo" boolean(), "Not in the demo", "Left out of the demo";
            opt "noHellAttacks" boolean(), "No hell attacks", "Hell does not attack";
            opt "savesOnExitOnly" boolean(), "Saves on exit only", "No saving during play";
        }, "Game mode", "A way to play";
        opt "Biome" object! {
            opt "frequency" any_num(), "Frequency", "A weight; 0 is never";
            opt "hexBase" text(), "Base tile", "The tile it is made of";
            opt "hexPatterns" list(text(), 0, MANY), "Tile patterns", "Tile names joined by #";
            opt "music" text(), "Music", "What plays there";
            opt "mobLevel1" entity(), "Level 1 creature", "What lives there at that region level";
            opt "mobLevel2" entity(), "Level 2 creature", "What lives there at that region level";
            opt "mobLevel3" entity(), "Level 3 creature", "What lives there at that region level";
            opt "mobLevel4" entity(), "Level 4 creature", "What lives there at that region level";
            opt "mobLevel5" entity(), "Level 5 creature", "What lives there at that region level";
            opt "mobLevel6" entity(), "Level 6 creature", "What lives there at that region level";
            opt "mobLevel7" entity(), "Level 7 creature", "What lives there at that region level";
            opt "mobLevel8" entity(), "Level 8 creature", "What lives there at that region level";
        }, "Biome", "A kind of land";
        opt "TileAsset" object! {
            opt "tileMap" text(), "Layer", "Such as LandTilemap, ObjectTilemap or RoadTilemap";
            opt "rawSprite" text(), "Sprite", "A picture in the tiles folder";
            opt "icon" text(), "Icon", "Its picture elsewhere";
            opt "buttonIcon" boolean(), "Use the button's icon", "In place of its own";
            opt "delLevel" any_num(), "Removal level", "The level at which it is cleared";
        }, "Map tile", "How it appears on the map";
        opt "Dungeon" object! {
            opt "magic" boolean(), "Magical", "It is a magical one";
            opt "boss" boolean(), "Boss", "It has a boss";
        }, "Dungeon", "It is a dungeon";
        opt "Center" object! {
            opt "captureProgress" any_num(), "Capture time", "How long taking it takes";
            opt "upProgress" any_num(), "Upgrade time", "How long an upgrade takes";
            opt "upProp" entity(), "Upgrades to", "What it becomes";
            opt "upCostName1" entity(), "Resource 1", "What the upgrade uses up";
            opt "upCostName2" entity(), "Resource 2", "What the upgrade uses up";
            opt "upCostName3" entity(), "Resource 3", "What the upgrade uses up";
            opt "upCostNum1" any_num(), "Amount 1", "How much of that resource";
            opt "upCostNum2" any_num(), "Amount 2", "How much of that resource";
            opt "upCostNum3" any_num(), "Amount 3", "How much of that resource";
        }, "Settlement", "The centre of a region";
        opt "AlliedForest" object! {
            opt "allyBonus" any_num(), "Bonus", "What allies gain";
        }, "Allied forest", "A forest that helps its allies";
        opt "Graveyard" object! {
            opt "now" any_num(), "Remains", "How many it holds";
            opt "rndMin" any_num(), "Random least", "A roll replaces that number";
            opt "rndMax" any_num(), "Random most", "A roll replaces that number";
            opt "rndCeil" boolean(), "Round the roll up", "To a whole number";
        }, "Graveyard", "It holds remains";
        opt "Pred" object! {
            opt "action" text(), "Action", "What the game does";
            opt "skill" text(), "Skill", "The skill it uses";
            opt "onlyClass" text(), "Only for class", "The class that has it";
            opt "local" boolean(), "Local", "It acts where the player stands";
            opt "attackPred" boolean(), "Attack", "It is an attack";
            opt "gatherPred" boolean(), "Gathering", "It is gathering";
            opt "craftPred" boolean(), "Crafting", "It is crafting";
            opt "longPred" boolean(), "Long", "It takes several turns";
            opt "repeat" boolean(), "Repeats", "It starts again when done";
            opt "noOwner" boolean(), "No owner", "It belongs to nobody";
            opt "skipLongTooltip" boolean(), "Short tooltip", "Leaves out the long tooltip";
        }, "Action", "Something a player can do";
        opt "Cast" object! {
            opt "mana" any_num(), "Mana", "What casting costs", .everyday();
            opt "attack" any_num(), "Attack", "Its strength as an attack";
            opt "gather" any_num(), "Gather", "Its strength at gathering";
            opt "craft" any_num(), "Craft", "Its strength at crafting";
            opt "heal" any_num(), "Heal", "How much it heals";
            opt "explore" any_num(), "Explore", "How far it reveals";
            opt "predSkill" text(), "Skill", "The skill it uses";
            opt "notSkills" text(), "Not for skills", "Skills it does not work with";
            opt "newEvent" entity(), "Starts event", "The event it brings";
            opt "teleport" boolean(), "Teleports", "It moves the caster";
        }, "Spell", "It can be cast";
        opt "Event" object! {
            opt "uniq" boolean(), "Unique", "It happens only once";
            opt "rndEvent" boolean(), "Random", "It can happen by chance";
            opt "nextEvent1" entity(), "Next event 1", "What can follow it";
            opt "nextEvent2" entity(), "Next event 2", "What can follow it";
            opt "castType" text(), "Spell type", "The kind of spell it counts as";
        }, "Event", "Something that happens";
        opt "Proc" object! {
            opt "addEvent" entity(), "Event", "The event it adds", .everyday();
        }, "Trigger", "It sets off an event";
        opt "ProcMod" object! {
            opt "proc" text(), "Trigger", "The trigger it sets off";
            opt "chance" any_num(), "Chance", "How likely that is";
            opt "dependsLevel" boolean(), "Grows with level", "The chance depends on its level";
        }, "Trigger chance", "A chance to set off a trigger";
        opt "ModableVals" wrapped(object! { opt "now" any_num(), "Value", "The current value", .everyday(); }.open()), "Variables", "Values that modifiers can change";
        opt "Vision" object! {
            opt "explore" any_int(), "Range", "How many tiles away", .everyday();
        }, "Vision", "It reveals the map";
        opt "Audio_comp" object! {
            opt "click" text(), "On click", "A sound's name";
            opt "added" text(), "On gaining it", "A sound's name";
            opt "ambient1" text(), "Ambient 1", "A sound's name";
            opt "ambient2" text(), "Ambient 2", "A sound's name";
            opt "ambient3" text(), "Ambient 3", "A sound's name";
            opt "process" list(text(), 0, MANY), "While working", "Sounds' names";
            opt "waits" list(any_num(), 0, MANY), "Pauses", "Between those sounds";
            opt "rndProcess" boolean(), "In random order", "For the working sounds";
            opt "finish" text(), "On finishing", "A sound's name";
        }, "Sounds", "What it sounds like";
        opt "Childs" object! {
            opt "list" list(entity(), 0, MANY), "Entities", "Each is made along with it", .everyday();
        }, "Children", "Entities that come with it";
        opt "Preds" object! {
            opt "list" list(text(), 0, MANY), "Actions", "Their names", .everyday();
        }, "Actions", "What can be done with it";
        opt "Ruins" object! {}, "Ruins", "It is a ruin";
        opt "Build" object! {}, "Building", "It is a building";
        opt "Drankable" object! {}, "Drinkable", "It can be drunk from";
        opt "Sphinx" object! {}, "Sphinx", "It is a sphinx";
        opt "Living_tree" object! {}, "Living tree", "It is a living tree";
        opt "Remains" object! {}, "Remains", "It is remains";
        opt "TurnAct" object! {}, "Acts each turn", "It does something every turn";
    }
}
