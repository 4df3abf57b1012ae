//! The item's own keys: tags, slots, binding, selling, services, stacking and what it stores.

use serde_json::json;

#[cfg(test)]
use super::testing;
use super::{
    fixes::{OfferFix, add_with_removal},
    questions::{is_never_worn, may_stack, takes_no_slots},
};
use crate::{
    document::{Change, Node, number},
    ruleset::{
        check::rules::{
            RuleCx,
            lookup::{above, has_no_members},
        },
        edit::declare,
        model::ItemData,
        schema::{codes::UNKNOWN_DAMAGE_TYPE, id_kinds, paths},
    },
    shape::{Code, Problem, Problems, Safety, codes::declare_codes},
    text::words::{from_id, id_from_label, quoted, shown},
};

declare_codes! {
    Error ITEM_DUPLICATE_TAG "item-duplicate-tag" "An item has a tag or it has not, so each is listed once. Remove the repeat.";
    Error ITEM_SLOT_COUNT "item-slot-count" "An item cannot take more of a slot than a character has, or nobody could put it on. Take fewer, or raise the slot's `count`.";
    Error ITEM_BINDS_NEEDS_BINDING "item-binds-needs-binding" "An item that must be bound (attuned) needs the ruleset to say what binding is called and how many items one character may bind. Declare `items.binding`.";
    Error ITEM_SOLD_NEEDS_MARKET "item-sold-needs-market" "`sold` says where in the market an item is found, so the ruleset needs `items.market`. Add a market, or remove `sold`.";
    Error SERVICE_NEEDS_COST "service-needs-cost" "A service is only ever paid for, so it needs a `cost`. An amount of 0 will do.";
    Error SERVICE_NOT_CARRIED "service-not-carried" "A service never enters a bag, so it cannot have slots, a stack size, binding, effects, requirements, an attack, a use or charges. Remove those, or make it an ordinary item.";
    Error SERVICE_NOT_FAKE "service-not-fake" "Only something that is handed over can be a fake. Remove `passesFor` or `service`.";
    Error NEEDS_ANY_ALONE "needs-any-alone" "\"Any one is enough\" loosens a list of needs, so the list must be beside it. Add the needs, or remove the switch.";
    Error TOUCH_NEEDS_HEALTH "touch-needs-health" "An item that harms whoever takes it needs the ruleset to say what health is, in `combat.health` or `battle.health`.";
    Error TOGGLE_FREES_SLOTS "toggle-frees-slots" "A toggle can free the item's slots only if the item takes some. Give it a slot, or remove `freesSlots`.";
    Error CLAUSE_NEEDS_TOGGLE "clause-needs-toggle" "Extra damage that counts while the item is switched on needs a `toggle` to switch it. Add one, or change `when`.";
    Error AMMO_RIDER_NEEDS_TAG "ammo-rider-needs-tag" "A weapon finds its ammunition by tag, so ammunition without tags is never shot. Give the item the tag that the weapon's `ammo` names.";
    Error AMMO_RIDER_TOGGLED "ammo-rider-toggled" "Ammunition is never switched on, so its extra damage cannot depend on a toggle. Change `when` or remove it.";
    Error STACK_MUST_BE_ONE "stack-must-be-one" "Charges, forms and counted uses belong to one piece, so such an item must say `\"stack\": 1` itself.";
    Error STORES_FOUND_CATALOG "stores-found-catalog" "What an item is found holding must be something that it can store. Add the entry's catalog to `stores.catalogs`, or pick another entry.";
    Error STORES_FOUND_LEVEL "stores-found-level" "What an item is found holding must fit in it. Lower the level, or raise `stores.levels`.";
    Warning SOLD_WITHOUT_COST "sold-without-cost" "An item without a `cost` is never on sale, so where it is sold and what buyers are warned of never matter. Give it a cost.";
    Warning NEVER_WORN "never-worn" "An item is worn when it is equipped in a slot or bound. One that does neither never gives its `worn` effect, and its requirements never count. Give it a slot, or make the effect `carried`.";
}

/// Reports each key that only a carried item may have, on a service, and says whether there was one.
pub fn service_is_carried(item: Node<'_>, problems: &mut Problems) -> bool {
    const CARRIED: [&str; 9] = ["slots", "stack", "binds", "worn", "carried", "requires", "attack", "use", "charges"];
    let service = item.get("service");
    if !service.is_true() {
        return false;
    }
    let carried = item.members().filter(|(key, _)| CARRIED.contains(key));
    let before = problems.0.len();
    for (key, value) in carried {
        let message = format!("A service is never carried, so it cannot have \"{key}\"");
        add_with_removal(problems, &SERVICE_NOT_CARRIED, value, message).or_remove(service);
    }
    problems.0.len() > before
}

pub fn check(cx: RuleCx<'_>, item: Node<'_>, problems: &mut Problems) {
    for (key, value) in item.members() {
        match key {
            "tags" => tags(cx, value, problems),
            "slots" => slots(cx, value, problems),
            "binds" => binds(cx, value, problems),
            "sold" if !cx.ruleset.market().exists() => sold_without_market(cx, value, problems),
            "sold" | "risky" if !item.cost().exists() && !item.is_service() && !item.is_fake() => {
                let message = format!("This item has no cost, so it is never on sale and \"{key}\" does nothing");
                offer_cost(cx, item, add_with_removal(problems, &SOLD_WITHOUT_COST, value, message));
            }
            "service" if value.is_true() => service(cx, item, problems),
            "userNeedsAny" => needs_any(item, "userNeedsAny", "userNeeds", value, problems),
            "touchHarms" => touch_harms(cx, value, problems),
            "toggle" if value.get("freesSlots").is_true() && takes_no_slots(item) => {
                let message = "This item takes no slots, so there are none to free";
                add_with_removal(problems, &TOGGLE_FREES_SLOTS, value.get("freesSlots"), message);
            }
            "attack" if !item.has("toggle") => toggled_without_toggle(cx, item, problems),
            "ammoRider" => ammo_rider(item, value, problems),
            "stores" => stores(value, problems),
            // A weapon that is never worn is an error of its own.
            "worn" | "requires" if is_never_worn(item) && !(item.has("attack") && cx.fight().exists()) => {
                never_worn(cx, item, key, problems);
            }
            _ => {}
        }
    }
    stack(item, problems);
}

/// Offers to let an item be equipped, in the slot that `preferred` is part of the id of, or else in the first.
pub fn offer_slot(cx: RuleCx<'_>, item: Node<'_>, preferred: &str, problem: &mut Problem) {
    let slots = cx.names.all(&id_kinds::SLOT);
    if let Some(slot) = slots.iter().find(|slot| slot.id.contains(preferred)).or(slots.first()) {
        let change = Change::set(item.address().child("slots").child(slot.id.as_str()), 1);
        problem.or_change(format!("Equip it in {}", quoted(&slot.label)), [change]);
    }
}

fn offer_cost(cx: RuleCx<'_>, item: Node<'_>, problem: &mut Problem) {
    if let Some(coin) = cx.first(&id_kinds::COIN) {
        let change = Change::set(item.address().child("cost"), json!({ "amount": 1, "unit": coin }));
        problem.or_change("Give it a cost", [change]);
    }
}

fn tags(cx: RuleCx<'_>, tags: Node<'_>, problems: &mut Problems) {
    for (index, tag) in tags.items().enumerate().skip(1) {
        let Some(id) = tag.str() else { continue };
        if tags.items().take(index).any(|earlier| earlier.str() == Some(id)) && cx.names.accepts(&id_kinds::TAG, id) {
            let message = format!("The tag {} is listed more than once", quoted(id));
            problems.add(&ITEM_DUPLICATE_TAG, tag, message).fix_by_removing(Safety::Safe);
        }
    }
}

fn slots(cx: RuleCx<'_>, slots: Node<'_>, problems: &mut Problems) {
    for (id, taken) in slots.members() {
        let count = cx.ruleset.slots().by_id(id).get("count");
        if let Some((wanted, most)) = above(taken, count).filter(|(wanted, most)| *wanted <= 20.0 && *most >= 1.0) {
            let label = quoted(cx.ruleset.label(&id_kinds::SLOT, id));
            let message = format!("This takes {wanted} of {label}, and a character has only {most}");
            let raise = [Change::Set(count.address(), number(wanted.ceil()))];
            let problem = problems.add(&ITEM_SLOT_COUNT, taken, message).or_use(most);
            problem.or_change(format!("Give characters {} of {label}", wanted.ceil()), raise);
        }
    }
}

fn binds(cx: RuleCx<'_>, binds: Node<'_>, problems: &mut Problems) {
    if !cx.ruleset.binding().exists() {
        let message = "This item must be bound, and the ruleset does not say how binding works (\"items.binding\")";
        let binding = json!({ "label": "Bound", "max": { "const": 3 } });
        add_with_removal(problems, &ITEM_BINDS_NEEDS_BINDING, binds, message)
            .or_change("Let a character bind 3 items", [Change::Set(cx.ruleset.address(paths::BINDING), binding)]);
    }
    needs_any(binds, "needsAny", "needs", binds.get("needsAny"), problems);
}

fn sold_without_market(cx: RuleCx<'_>, sold: Node<'_>, problems: &mut Problems) {
    let message = "This says where it is sold, and the ruleset has no market (\"items.market\")";
    let problem = add_with_removal(problems, &ITEM_SOLD_NEEDS_MARKET, sold, message);
    let place = id_from_label(sold.get("place").str().unwrap_or("town"), '_', "place", |_| false);
    let market = declare::declaration(cx.ruleset.document, &id_kinds::PLACE, &place, &from_id(&place));
    if let Some(changes) = market.filter(|_| sold.get("place").str().is_none_or(|named| named == place)) {
        problem.or_change("Add a market", changes);
    }
}

fn service(cx: RuleCx<'_>, item: Node<'_>, problems: &mut Problems) {
    if !item.cost().exists() {
        let message = "A service needs a cost, even if that is 0";
        offer_cost(cx, item, add_with_removal(problems, &SERVICE_NEEDS_COST, item.get("service"), message));
    }
    if let Some(target) = item.passes_for().present() {
        add_with_removal(problems, &SERVICE_NOT_FAKE, target, "A service cannot be a fake");
    }
}

/// `switch` without `list` beside it, reported at `place`.
fn needs_any(object: Node<'_>, switch: &str, list: &str, place: Node<'_>, problems: &mut Problems) {
    if object.get(switch).is_true() && !object.has(list) {
        let message = format!("\"{switch}\" says that any one need is enough, and there is no \"{list}\" beside it");
        let remove = [Change::Remove(object.get(switch).address())];
        problems.add(&NEEDS_ANY_ALONE, place, message).fix(Safety::Guess, format!("Remove \"{switch}\""), remove);
    }
}

fn touch_harms(cx: RuleCx<'_>, harms: Node<'_>, problems: &mut Problems) {
    if !cx.ruleset.health().exists() {
        let message = "This harms whoever takes it, and the ruleset does not say what health is (\"combat.health\")";
        add_with_removal(problems, &TOUCH_NEEDS_HEALTH, harms, message);
    }
    harms.items().for_each(|harm| needs_any(harm, "needsAny", "needs", harm, problems));
    // Here alone the Engine does not cut the spaces off a damage type before it looks it up.
    let declared = cx.fight().get("damageTypes").strs();
    for written in harms.items().map(|harm| harm.get("type")) {
        if let Some(word) = written.str().filter(|word| word.trim() != *word)
            && declared.clone().any(|known| id_kinds::DAMAGE_TYPE.same_name(word, known))
        {
            let message = format!("{} has a space at one end, which makes it another word here", quoted(word));
            problems.add(&UNKNOWN_DAMAGE_TYPE, written, message).fix_by_setting(Safety::Safe, word.trim());
        }
    }
}

fn toggled<'a>(clauses: Node<'a>) -> impl Iterator<Item = Node<'a>> {
    clauses.items().map(|clause| clause.get("when")).filter(|when| when.str() == Some("toggled"))
}

fn toggled_without_toggle(cx: RuleCx<'_>, item: Node<'_>, problems: &mut Problems) {
    for when in toggled(item.at("attack/plus")) {
        let message = "This damage counts while the item is switched on, and the item has no toggle";
        let toggle = json!({ "label": "Power", "budget": cx.first(&id_kinds::BUDGET).unwrap_or("action") });
        add_with_removal(problems, &CLAUSE_NEEDS_TOGGLE, when, message)
            .or_change("Add a toggle", [Change::Set(item.address().child("toggle"), toggle)]);
    }
}

fn ammo_rider(item: Node<'_>, rider: Node<'_>, problems: &mut Problems) {
    if has_no_members(item.get("tags")) {
        let message = "Weapons find ammunition by its tag, and this item has none. Add the tag that a weapon shoots";
        add_with_removal(problems, &AMMO_RIDER_NEEDS_TAG, rider, message);
    }
    for when in toggled(rider.get("plus")) {
        add_with_removal(
            problems,
            &AMMO_RIDER_TOGGLED,
            when,
            "Ammunition is never switched on. Use \"always\" or \"critical\"",
        );
    }
}

fn stack(item: Node<'_>, problems: &mut Problems) {
    let reason = match () {
        () if item.has("charges") => "charges",
        () if item.has("forms") => "forms",
        () if item.get("moreUses").items().any(|further| further.has("uses")) => "counted uses",
        () => return,
    };
    if may_stack(item) {
        let message = format!("An item with {reason} must have a stack size of 1");
        offer_stack_of_one(item, problems.add_under(&STACK_MUST_BE_ONE, item, "stack", message));
    }
}

pub fn offer_stack_of_one(item: Node<'_>, problem: &mut Problem) {
    let (safety, verb) = if item.has("stack") { (Safety::Guess, "Use") } else { (Safety::Safe, "Add") };
    problem.fix(safety, format!("{verb} \"stack\": 1"), [Change::set(item.address().child("stack"), 1)]);
}

/// An entry reference whose catalog is not among `catalogs`.
pub fn outside_catalogs(code: &'static Code, entry: Node<'_>, catalogs: Node<'_>, problems: &mut Problems) {
    let Some(catalog) = entry.str().and_then(|entry| entry.split('/').next()) else { return };
    if catalogs.is_list() && !catalogs.strs().any(|listed| listed == catalog) {
        let message =
            format!("{} is in the catalog {}, which \"catalogs\" does not list", shown(entry), quoted(catalog));
        let add = [Change::set(catalogs.address().child(catalogs.len()), catalog)];
        problems.add(code, entry, message).or_change(format!("Add {} to the catalogs", quoted(catalog)), add);
    }
}

fn stores(stores: Node<'_>, problems: &mut Problems) {
    for found in stores.at("found/from").items() {
        if found.get("entry").str().is_some_and(|entry| entry.contains('/')) {
            outside_catalogs(&STORES_FOUND_CATALOG, found.get("entry"), stores.get("catalogs"), problems);
        }
        if let Some((level, most)) = above(found.get("level"), stores.get("levels")) {
            let message = format!("Level {level} does not fit in an item that stores up to {most}");
            problems.add(&STORES_FOUND_LEVEL, found.get("level"), message).or_use(most);
        }
    }
}

fn never_worn(cx: RuleCx<'_>, item: Node<'_>, key: &str, problems: &mut Problems) {
    let message = format!("This item takes no slot and is not bound, so it is never worn and \"{key}\" does nothing");
    let (value, problem) = (item.get(key), problems.add(&NEVER_WORN, item.get(key), message));
    offer_slot(cx, item, "", problem);
    if key == "worn" && !item.has("carried") {
        let changes = [Change::RenameKey(value.address(), "carried".to_owned())];
        problem.or_change("Let it work while carried", changes);
    }
}

#[cfg(test)]
pub const CASES: &[testing::Case] = testing::cases! {
    "item-duplicate-tag" at "I/tags/1": { "items/tags": [{ "id": "old", "label": "Old" }], "I/tags": ["old", "old"] }
        => { "I/tags": ["old"] };
    "item-slot-count" at "I/slots/hands": { "I/slots": { "hands": 3 } } => { "I/slots": { "hands": 2, "body": 1 } };
    "item-binds-needs-binding" at "I/binds": { "I/binds": {} }
        => { "items/binding": { "label": "Attuned", "max": { "const": 2 } } };
    "item-sold-needs-market" at "I/sold": { "I/sold": { "place": "city" } } => { "I/sold": null };
    "service-needs-cost" at "I/service": { "I/service": true } => { "I/cost": { "amount": 0, "unit": "silver" } };
    "service-not-carried" at "I/slots": { "I/service": true, "I/cost": { "amount": 1, "unit": "silver" }, "I/slots": {} }
        => { "I/slots": null };
    "service-not-carried" at "I/charges": { "I/service": true, "I/cost": { "amount": 1, "unit": "silver" }, "I/charges": { "max": 1 } }
        => { "I/charges": null };
    "service-not-fake" at "I/passesFor": {
        "catalogs/0/entries/-": { "id": "real", "label": "Real", "item": { "category": "supply", "cost": { "amount": 1, "unit": "silver" } } },
        "I/service": true, "I/cost": { "amount": 1, "unit": "silver" }, "I/passesFor": "goods/real"
    } => { "I/service": null };
    "needs-any-alone" at "I/userNeedsAny": { "I/userNeedsAny": true } => { "I/userNeeds": [{ "value": { "const": 1 }, "atLeast": 1 }] };
    "needs-any-alone" at "I/binds/needsAny": { "items/binding": { "label": "Bound", "max": { "const": 2 } }, "I/binds": { "needsAny": true } }
        => { "I/binds": {} };
    "needs-any-alone" at "I/touchHarms/0": { "I/touchHarms": [{ "flat": 1, "needsAny": true }] } => { "I/touchHarms/0/needsAny": null };
    "touch-needs-health" at "I/touchHarms": { "combat": null, "catalogs/1": null, "I/touchHarms": [{ "flat": 1 }] }
        => { "battle": { "health": { "pool": "health" } } };
    "unknown-damage-type" at "I/touchHarms/0/type": { "I/touchHarms": [{ "flat": 1, "type": "Fire " }] } => { "I/touchHarms/0/type": "Fire" };
    "toggle-frees-slots" at "I/toggle/freesSlots": { "I/toggle": { "label": "Float", "budget": "action", "freesSlots": true } }
        => { "I/slots": { "hands": 1 } };
    "clause-needs-toggle" at "A/plus/0/when": {
        "I/slots": { "hands": 1 }, "A": { "budget": "action", "damage": { "dice": "1d6" }, "plus": [{ "flat": 1, "when": "toggled" }] }
    } => { "A/plus": null, "A/modes": [{ "id": "hot", "label": "Hot", "plus": [{ "flat": 1, "when": "toggled" }] }] };
    "ammo-rider-needs-tag" at "I/ammoRider": { "I/tags": [], "I/ammoRider": { "plus": [{ "flat": 1 }] } }
        => { "items/tags": [{ "id": "arrow", "label": "Arrow" }], "I/tags": ["arrow"] };
    "ammo-rider-toggled" at "I/ammoRider/plus/0/when": {
        "items/tags": [{ "id": "arrow", "label": "Arrow" }], "I/tags": ["arrow"], "I/ammoRider": { "plus": [{ "flat": 1, "when": "toggled" }] }
    } => { "I/ammoRider/plus/0/when": "critical" };
    "stack-must-be-one" at "I/stack": { "I/charges": { "max": 3 }, "U": { "kind": "buff", "free": true, "charges": 1 } } => { "I/stack": 1 };
    "stack-must-be-one" at "I/stack": {
        "I/stack": 5, "U": { "kind": "buff", "free": true },
        "I/moreUses": [{ "label": "Again", "use": { "kind": "buff", "free": true }, "uses": { "max": 1 } }]
    } => { "I/moreUses/0/uses": null };
    "stores-found-catalog" at "I/stores/found/from/0/entry": {
        "I/stores": { "catalogs": ["goods"], "levels": 3, "found": { "levels": "1d2", "from": [{ "entry": "foes/footpad", "level": 1 }] } }
    } => { "I/stores/catalogs/-": "foes" };
    "stores-found-level" at "I/stores/found/from/0/level": {
        "I/stores": { "catalogs": ["foes"], "levels": 3, "found": { "levels": "1d2", "from": [{ "entry": "foes/footpad", "level": 4 }] } }
    } => { "I/stores/levels": 4 };
    "sold-without-cost" at "I/risky": { "I/risky": "It bites" } => { "I/cost": { "amount": 2, "unit": "silver" } };
    "never-worn" at "F": { "F/modifiers": [{ "to": "speed", "flat": 2 }] } => { "I/slots": { "body": 1 } };
};
