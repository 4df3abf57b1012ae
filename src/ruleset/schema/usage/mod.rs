//! What happens when an item is used: the everyday keys, and the rarer ones with simple values.

mod calls;
mod rare;

use std::sync::LazyLock;

use super::{
    applied::{Place, applied},
    attack::to_hit,
    prelude::*,
    zone::zone,
};

/// What a use can mainly do.
pub const USE_KINDS: [(&str, &str); 5] =
    [("heal", "Heals"), ("attack", "Harms"), ("buff", "Helps"), ("debuff", "Hinders"), ("utility", "Something else")];

pub const AREA_SHAPES: [&str; 5] = ["burst", "cone", "line", "box", "wall"];

/// It is the largest part of the table and occurs three times, so it is built once.
pub fn usage() -> Shape {
    static SHAPE: LazyLock<Shape> = LazyLock::new(|| {
        let parts = [everyday(), simple(), rare::known(), rare::partly_known_keys(), calls::keys()];
        object_of(parts.into_iter().flatten().collect()).names_only_with(ITEMS)
    });
    recursive(|| &SHAPE)
}

fn everyday() -> Vec<Key> {
    let targets = labelled(&[("self", "The user"), ("ally", "An ally"), ("enemy", "An enemy"), ("any", "Anyone")]);
    let restore = object! {
        req "pool" name(&POOL), "Pool", "The pool that is refilled", .everyday();
        req "amount" amount(), "Amount", "How much comes back", .everyday();
    };
    let gate = object! {
        req "check" check(), "Check", "What the user rolls", .everyday();
        req "difficulty" number_or_stat(difficulty(1, 100)), "Difficulty", "What the roll must reach", .everyday();
        opt "unless" object_of(threshold_keys(live_ref())), "Unless",
            "A user who reaches this value needs no roll", .everyday();
    };
    let ends = object! {
        req "conditions" set(condition_or_kind(), 16), "Conditions", "The conditions that it can end";
        opt "count" int(1, 16), "How many", "The most that one use ends";
        opt "from" loose_target_test(), "Only from", "Only those that such a creature caused";
        opt "chosen" flag(), "User chooses", "The user picks which one ends";
    };
    keys! {
        req "kind" labelled(&USE_KINDS), "Kind", "What it mainly does", .everyday();
        opt "budget" budget(), "Spends", "What using it costs in a fight", .everyday().usual();
        opt "free" flag(), "Free", "Using it costs no action", .everyday();
        opt "targets" targets, "Aimed at", "Who it can be used on", .everyday();
        opt "targetCount" int(1, 20), "Number of targets", "How many it can be aimed at", .everyday();
        opt "range" num(0, f64::INFINITY), "Range", "How far away a target can be", .everyday();
        opt "longRange" span(), "Long range", "How far it reaches with a penalty";
        opt "area" area(), "Area", "It affects everyone in a shape", .everyday();
        opt "friendlyFire" boolean(), "Hits allies too", "Its area does not spare the user's side", .everyday();
        opt "attackRoll" boolean(), "Needs an attack roll", "It must hit to have an effect", .everyday();
        opt "toHit" to_hit(), "To hit", "What is added to that roll", .everyday();
        opt "autoHit" boolean(), "Always hits", "It needs no roll to hit", .everyday();
        opt "amount" amount(), "Amount", "How much it heals or harms", .everyday();
        opt "amountAdd" live_ref(), "Plus from the sheet", "A value from the user's sheet that is added", .since(271);
        opt "damageType" damage_type(), "Damage type", "What kind of damage it deals", .everyday();
        opt "plus" list(extra_damage(), 0, 3), "Extra damage", "More damage of other types", .everyday();
        opt "temporary" amount(), "Temporary health", "A buffer of points that is lost first", .everyday();
        opt "restore" restore, "Restores a pool", "Refills a pool other than health", .since(60).everyday();
        opt "save" save(), "Save", "The target may save against it", .everyday();
        opt "saveDifficulty" number_or_stat(difficulty(0, 100)), "Save difficulty", "What its saves must reach", .everyday();
        opt "sheetDifficulty" live_ref(), "Difficulty from the sheet",
            "Its saves must reach this value of the user's", .since(269);
        opt "applies" list(applied(Place::Use), 0, 12), "Conditions",
            "Conditions that it puts on the target", .everyday();
        opt "appliesSelf" some(applied(Place::OnUser), 4), "Conditions on the user",
            "Conditions that it puts on the user", .since(311);
        opt "ends" ends, "Cures", "Conditions that it ends", .since(176);
        opt "targetTypes" target_types(), "Only some targets", "Which creatures it works on", .since(168);
        opt "concentration" boolean(), "Concentration",
            "It lasts only while the user concentrates", .since(174).everyday();
        opt "zone" zone(), "Zone", "Its area stays for a while", .since(174).everyday();
        opt "gate" gate, "Check to use", "The user must pass a check first", .since(62).everyday();
        opt "consumes" flag(), "Used up", "One of the item is gone afterwards", .everyday();
        opt "charges" int(1, 100), "Charges spent", "How many of the item's charges it spends", .everyday();
        opt "label" text(60), "Menu text", "Shown beside the item's name", .since(271);
        opt "title" text(60), "Menu title", "Shown instead of the item's name", .since(378);
    }
}

fn area() -> Shape {
    object! {
        req "shape" choice(&AREA_SHAPES), "Shape", "The form of the area", .everyday();
        req "size" any_positive(), "Size", "Its radius or its length", .everyday();
        opt "width" any_positive(), "Width", "The width of a line or a wall", .since(184);
        opt "ring" any_positive(), "Ring", "A wall may form a ring of this size";
        opt "ringOnly" flag(), "Only as a ring", "The wall cannot be straight";
        opt "copies" int(2, 10), "Copies", "How many such areas it makes";
        opt "copiesWithin" span(), "Copies within", "How near each other they must be";
        opt "around" flag(), "Around the user", "The burst is centred on the user";
        opt "throughWalls" flag(), "Through walls", "Walls do not stop it";
        opt "oneCell" flag(), "One cell", "It fills a single cell";
    }
}

pub fn extra_damage() -> Shape {
    let save = object! {
        req "save" name(&SAVE), "Save", "What the target rolls", .everyday();
        opt "difficulty" difficulty(0, 1000), "Difficulty", "What the roll must reach, if not the use's own", .everyday();
        req "onSuccess" on_success(), "On a success", "What a target that saves takes", .everyday();
    };
    object! {
        opt "dice" dice(), "Dice", "The extra damage rolled", .everyday();
        opt "flat" int(-1000, 10_000), "Fixed amount", "Damage added to the dice, or dealt alone", .everyday();
        opt "type" damage_type(), "Damage type", "What kind of damage it is", .everyday();
        opt "save" save, "Save", "The target may save against it", .everyday();
        opt "targetIs" target_test(), "Only targets", "Only against such creatures", .since(168);
    }
    .at_least_one(&["dice", "flat"], &CLAUSE_EMPTY)
}

fn save() -> Shape {
    let mut keys = keys! {
        req "save" name(&SAVE), "Save", "What the target rolls", .everyday();
        req "onSuccess" on_success_or_negates(), "On a success", "What a target that saves takes", .everyday();
    };
    keys.extend(save_details(loose(&SAVE), |shape| shape, Place::FailedSave));
    object_of(keys)
}

/// The optional keys of a save, which a use and a creature's action share. `names` is put on the lists of names.
pub fn save_details(other_save: Shape, names: impl Fn(Shape) -> Shape, on_failure: Place) -> Vec<Key> {
    let against = object! {
        opt "conditions" some(name(&CONDITION), 8), "Conditions", "It counts as a save against these";
        opt "damage" some(damage_type(), 8), "Damage types", "It counts as a save against this damage";
        opt "qualities" some(id(), 8), "Qualities", "Words that describe the save, such as gas";
    };
    let succeeds = object! {
        opt "immune" some(damage_type(), 8), "Immune to damage", "Those immune to one of these";
        opt "conditionImmune" some(name(&CONDITION), 8), "Immune to conditions", "Those immune to one of these";
        opt "is" target_test(), "Creatures", "Such creatures";
    };
    let mode = object! {
        req "is" target_test(), "Creatures", "Who rolls this way";
        req "mode" advantage(), "Rolls with", "Roll twice and keep the better or the worse";
    };
    let failed_by = object! {
        opt "atLeast" int(1, 50), "Short by", "The save fell short by this much or more", .start(5);
        opt "resultAtMost" int(-50, 100), "Total at most", "The save came to this or less";
        req "applies" some(applied(on_failure), 4), "Conditions", "What is then put on as well";
    }
    .exactly_one(&["atLeast", "resultAtMost"], &USE_FAILED_BY);
    let failed_by = if on_failure == Place::Creature { names(failed_by) } else { failed_by };
    keys! {
        opt "or" other_save, "Or", "Another save that the target may roll instead";
        opt "ignoresCover" flag(), "Ignores cover", "Cover does not help the save", .since(74);
        opt "alliesMayFail" flag(), "Allies may fail", "A willing target need not roll";
        opt "advantageIfFought" flag(), "Easier when fought", "A target that the party is fighting has advantage";
        opt "against" names(not_empty(against)), "Counts as against", "Which bonuses to saves help";
        opt "succeeds" names(not_empty(succeeds)), "Always succeeds", "Who saves without a roll";
        opt "modes" names(some(mode, 4)), "Some roll differently", "Creatures with advantage or disadvantage";
        opt "failedBy" failed_by, "Badly failed", "A bad failure does more";
    }
}

fn target_types() -> Shape {
    let scores = || map(name(&ABILITY), int(-100, 1000), 0, MANY);
    not_empty(object! {
        opt "is" target_test(), "Only", "It works only on such creatures";
        opt "not" target_test(), "Never", "It never works on such creatures";
        opt "abilityAtMost" scores(), "Scores at most", "The highest ability scores that a target may have";
        opt "abilityAtLeast" scores(), "Scores at least", "The lowest ability scores that a target may have";
        opt "notImmuneTo" some(name(&CONDITION), 8), "Not immune to", "A target immune to one of these is spared";
        opt "calledBySelf" flag(), "Called by the user", "Only creatures that the user brought";
        opt "understands" flag(), "Understands the user", "Only creatures that understand speech";
        opt "uncontrolled" flag(), "Uncontrolled", "Only creatures that nobody commands";
    })
}

fn simple() -> Vec<Key> {
    let kind_choice = either([("One type", flag()), ("Several types", only("many"))]);
    let shares = either([("In full", flag()), ("By half", only("half"))]);
    keys! {
        opt "qualities" some(loose(&TAG), 8), "Counts as",
            "Item tags that its damage carries, such as silver", .since(101).everyday();
        opt "casts" name(&CATALOG), "Counts as casting", "Using it counts as casting from this catalog", .since(180);
        opt "level" int(0, 20), "Spell level", "The level that it counts as", .since(730);
        opt "components" set(name(&COMPONENT), 6), "Components", "What the user needs for it, such as speech";
        opt "needs" set(loose(&SENSE), 4), "Target needs senses", "The target must have these senses";
        opt "needsAny" flag(), "One sense is enough", "Any one of those senses will do";
        opt "seen" flag(), "Must see the target", "The target must be in sight";
        opt "notSelf" flag(), "Not on the user", "The user cannot be the target";
        opt "targetsUpTo" name(&SIZE), "Largest target", "Larger creatures are not affected", .since(317);
        opt "targetsWithin" any_positive(), "Targets within", "How near each other the targets must be";
        opt "targetsWithinFirst" any_positive(), "Near the first target",
            "How near the first target the others must be";
        opt "targetsRepeat" flag(), "Same target again", "One target can be picked several times", .since(308);
        opt "healthAtMost" int(0, 100_000), "Health at most", "A healthier target is not affected";
        opt "healthPool" not_empty(amount()), "Health affected",
            "It affects the weakest targets up to this much health";
        opt "usableWhen" bounds(unchecked_ref()), "Usable when", "Only while the user's sheet meets this", .since(166);
        opt "userHolds" set(name(&CONDITION), 8), "User must have", "Conditions that the user must have";
        opt "unlessImposing" set(loose(&CONDITION), 8), "Unless imposing",
            "Not while the user keeps one of these on someone";
        opt "beforeFight" flag(), "Before a fight", "It can be used as a fight begins";
        opt "outsideFight" flag(), "Outside a fight", "It is used only between fights";
        opt "beforeAttack" flag(), "Before attacking", "It must come before the turn's attacks";
        opt "castingRounds" int(2, 10), "Rounds to use", "How many rounds using it takes";
        opt "takesAim" flag(), "Takes aim", "It is aimed like an attack";
        opt "against" some(unchecked(versus()), 4), "Against some", "It hits certain targets more easily";
        opt "halfOnMiss" flag(), "Half on a miss", "A miss still deals half", .since(257);
        opt "amountTimes" int(2, 100), "Times the amount", "Multiplies what is rolled";
        opt "maxAgainst" target_test(), "Full damage against", "Such creatures take the highest roll";
        opt "damageTypeChoice" list(damage_type(), 2, 8), "Choice of damage", "The user picks one of these types";
        opt "dividedAmong" labelled(&[("caught", "Everyone caught")]), "Divided among", "The amount is shared out";
        opt "addsToBlow" flag(), "Adds to a blow", "Its amount is added to a hit";
        opt "strikesWith" blow(), "Strikes with", "It includes a weapon attack of this sort";
        opt "leavesAtLeast" int(1, 100_000), "Leaves at least", "It cannot bring health below this";
        opt "kills" flag(), "Kills", "The target dies";
        opt "killsAtMost" int(0, 100_000), "Kills up to health", "A target with no more health than this dies";
        opt "fellsKill" flag(), "Kills what it fells", "A target that it brings down dies";
        opt "healsAll" flag(), "Heals in full", "The target regains all health";
        opt "sharesHeal" shares, "Shares the healing", "The user is healed too";
        opt "stabilizes" flag(), "Stabilizes", "A dying target stops dying", .since(176);
        opt "unseals" flag(), "Unseals healing", "Wounds that resist healing can be healed again";
        opt "push" span(), "Pushes", "How far the target is pushed away";
        opt "pull" span(), "Pulls", "How far the target is pulled in";
        opt "pushesOutSaved" flag(), "Pushes out savers", "Those who save end up outside the area";
        opt "dropsOnFailedSave" flag(), "Drops what it holds", "A target that fails its save lets go";
        opt "appliesOneOf" flag(), "One condition only", "The user picks one of its conditions";
        opt "appliesSelfSaves" flag(), "User may save", "The user saves against the conditions on the user";
        opt "appliesToCalled" flag(), "On the called", "Its conditions go on the creatures that it calls";
        opt "keepsOn" unchecked(kept_on()), "Keeps conditions on", "Conditions that the user has while it lasts";
        opt "kindChoice" kind_choice, "Choice of creature type", "The user picks the creature types that it holds for";
        opt "cureOneOf" flag(), "One cure only", "The user picks one of its cures";
        opt "wardPick" flag(), "Choice of ward", "The user picks what it wards against";
        opt "endsCondition" loose(&CONDITION), "Ends its condition", "Using it ends this condition on the user";
        opt "steers" id(), "Steers", "What it lets the user direct";
        opt "dismissesIs" target_test(), "Dismisses only", "Only such creatures are sent away";
        opt "redirects" flag(), "Redirects", "It turns an attack to another target";
        opt "clears" labelled(&[("growth", "Plant growth")]), "Clears", "What it removes from its area", .since(318);
        opt "endsLayers" flag(), "Breaks wall layers", "It destroys a layer of a layered wall";
        opt "endsLayersAs" loose_ref(&ENTRY).role(roles::IN_CATALOG), "Breaks them as",
            "The spell that it counts as for that", .since(494);
        opt "takes" some(choice(&["dash", "disengage", "dodge"]), 3), "Takes an action",
            "Standard actions that it gives the user";
        opt "tracks" track_moves(), "Moves tracks", "Tracks that it raises or lowers";
        opt "initiativeMode" advantage(), "Initiative rolls with", "How the target rolls initiative";
        opt "ignoresSurpriseWith" entry_ref(&ENTRY), "No surprise with", "Using this entry first cancels surprise";
        opt "rollsTable" flag(), "Random outcome", "It draws one of the item's random outcomes", .since(559);
        opt "chargesPerRound" flag(), "Charges each round", "It spends charges for as long as it lasts", .since(623);
        opt "usesOf" text(80), "Spends uses of", "The name of the feature whose uses it spends";
        opt "usesSpent" int(2, 20), "Uses spent", "How many uses it spends at once";
        opt "usesChosen" flag(), "Choice of uses", "The user picks how many uses to spend";
        opt "usesSpentByLevel" flag(), "Uses by level", "It spends as many uses as the spell has levels";
        opt "perCostStepsMax" int(1, 20), "Steps at most", "The most extra steps that count";
        opt "perCostStepsEvery" int(2, 9), "Grows every", "It grows once for this many extra steps";
        opt "concentrationBelowStep" int(1, 9), "Concentration below",
            "From this many extra steps it needs no concentration";
        opt "material" anything(), "Material", "A costly ingredient, which only a spell can have", .unlisted();
    }
}
