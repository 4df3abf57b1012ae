//! Deleting things that may be in use.

use rustc_hash::FxHashSet;

use super::{Found, Thing, Use, declared_kind, id_of, owner_lists, require_readable_but_for, search, search::Form};
use crate::{
    document::{Address, Change, Document, Node, Step},
    ruleset::{
        edit::formula::helpers_of,
        model::{self, Ruleset, SCHEMA},
        schema::{id_kinds::*, roles},
    },
    shape::{
        Declared, Kind, Names, Need, Refusal, Schema, Shape, Type,
        uses::{Hold, Removals, removals},
    },
};

/// What becomes of the uses of a deleted thing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fate {
    /// They name this other thing instead, which is one of its [`replacements`].
    Replace(String),
    /// They go, each with the smallest value that is nothing without it. No declared thing goes that way.
    Remove,
    Leave,
}

#[derive(Debug, Default)]
pub struct Deletion {
    /// To be applied as one batch.
    pub changes: Vec<Change>,
    /// What goes besides the things themselves.
    pub removed: Vec<Address>,
    /// The uses that will name nothing.
    pub left: Vec<Address>,
}

/// The places that say more about a thing instead of using it, each with how far up the member is that goes with it.
static BELONGINGS: [(&Kind, &str, usize); 5] = [
    (&CONDITION, "combat/conditions/condition", 1),
    (&RARITY, "items/rarityCaps/rarity", 1),
    (&TABLE, "layers/items/lootTables/id", 1),
    (&STAT_VALUE, "items/stats/valueLabels", 0),
    (&FIELD_VALUE, "sheet/fields/valueLabels", 0),
];

fn belonging(thing: &Thing, found: &Use) -> Option<Address> {
    let (_, place, up) = BELONGINGS.iter().find(|(kind, ..)| *kind == thing.kind)?;
    let steps = &found.address.steps()[..found.address.steps().len() - usize::from(found.form == Form::Key)];
    let keys = steps.iter().filter_map(|step| if let Step::Key(key) = step { Some(&**key) } else { None });
    keys.eq(place.split('/')).then(|| found.address.prefix(found.address.steps().len() - up))
}

/// What deleting some things touches.
struct Reach {
    /// Those things, then the ones declared inside them.
    things: Vec<Thing>,
    belongings: Vec<Address>,
    found: Found,
    files: Vec<Change>,
}

fn reach(document: &Document, deleted: &[Thing]) -> Reach {
    let mut things: Vec<Thing> =
        deleted.iter().filter(|thing| deleted.len() > 1 || !thing.has_twin(document)).cloned().collect();
    let declared = |thing: &Thing| document.node(&thing.declaration());
    let coins =
        deleted.iter().filter(|thing| *thing.kind == FAMILY).flat_map(|family| declared(family).get("units").items());
    things.extend(coins.filter_map(|coin| Thing::at(document, &coin.address())));
    let catalogs = deleted.iter().filter(|thing| *thing.kind == CATALOG);
    let files = catalogs.filter_map(|catalog| document.text(declared(catalog).get("asset").str()?));
    let files: Vec<_> = files.filter(|file| file.name() != document.main().name()).collect();

    let mut gone: FxHashSet<Address> = deleted.iter().map(Thing::declaration).collect();
    gone.extend(files.iter().map(|file| file.address("")));
    let Found { mut uses, mut look_alikes } = search(document, &things);
    let belongings: Vec<Address> = uses.iter().filter_map(|found| belonging(&things[found.thing], found)).collect();
    gone.extend(belongings.iter().cloned());
    let stays = |address: &Address| !(0..=address.steps().len()).any(|depth| gone.contains(&address.prefix(depth)));
    uses.retain(|found| stays(&found.address));
    look_alikes.retain(stays);
    let files = files.iter().map(|file| Change::Delete(file.name().clone())).collect();
    Reach { things, belongings, found: Found { uses, look_alikes }, files }
}

/// The uses that would name nothing once these things are gone.
pub fn uses_lost(document: &Document, things: &[Thing]) -> Found {
    reach(document, things).found
}

/// What can take over the uses of these things, which are of one kind.
pub fn replacements(document: &Document, names: &Names, things: &[Thing]) -> Vec<Declared> {
    let Some(first) = things.first().filter(|first| ![&FAMILY, &CATALOG].contains(&first.kind)) else {
        return Vec::new();
    };
    let declaration = first.declaration();
    let mut choices = match owner_lists(first.kind) {
        None => names.all(first.kind).to_vec(),
        Some(_) if is_entry(first.kind) => {
            let is_creature = document.node(&declaration).has("creature");
            model::choices(Ruleset::new(document), names, if is_creature { &CREATURE } else { &ITEM })
        }
        Some(_) => {
            let siblings = declaration.parent().into_iter().flat_map(|list| document.node(&list).items());
            let declared = |member: Node<'_>| {
                let id = id_of(member).str()?.to_owned();
                let label = member.get("label").str().unwrap_or(&id).to_owned();
                Some(Declared { id, label, address: id_of(member).address() })
            };
            siblings.filter_map(declared).collect()
        }
    };
    let going: FxHashSet<&Address> = things.iter().map(|thing| &thing.address).collect();
    let type_of = |id: &Address| id.parent().and_then(|thing| document.node(&thing).get("type").str());
    choices.retain(|choice| !going.contains(&choice.address) && type_of(&choice.address) == type_of(&first.address));
    choices
}

pub fn delete(document: &Document, deleted: &[Thing], fate: &Fate) -> Result<Deletion, Refusal> {
    require_readable_but_for(document, deleted)?;
    let Reach { things, belongings, found, files } = reach(document, deleted);
    let mut deletion = Deletion::default();
    let mut unwanted = belongings;
    let mut renamed_keys = Vec::new();
    // The lists and maps that have been given the replacement, which each may hold only once.
    let mut given = FxHashSet::default();
    for found in found.uses {
        match fate {
            Fate::Replace(new) if holds_already(document, &found, new, &mut given) => unwanted.push(found.address),
            Fate::Replace(new) => {
                let change = found.rewritten(document, &things[found.thing].spelling(), new);
                if found.form == Form::Key { &mut renamed_keys } else { &mut deletion.changes }.push(change);
            }
            Fate::Remove if found.form != Form::Exception => unwanted.push(found.address),
            Fate::Remove | Fate::Leave => deletion.left.push(found.address),
        }
    }
    deletion.changes.extend(renamed_keys.into_iter().rev());

    let guards = plain_guards(document, &mut unwanted);
    deletion.changes.extend(guards);
    let taken_out = removals_with_actions(document, unwanted);
    deletion.left.extend(taken_out.left);
    deletion.removed = taken_out.removed;
    let mut going = [declarations(document, deleted), deletion.removed.clone()].concat();
    let helpers = going.iter().flat_map(|value| helpers_of(Ruleset::new(document), document.node(value)));
    going.extend(Vec::from_iter(helpers));
    going.sort();
    going.dedup_by(|inner, outer| outer.contains(inner));
    deletion.changes.extend(going.into_iter().rev().map(Change::Remove));
    deletion.changes.extend(files);
    Ok(deletion)
}

/// An action of a creature can go with a use, and then its own uses must go too.
fn removals_with_actions(document: &Document, mut unwanted: Vec<Address>) -> Removals {
    let ruleset = Ruleset::new(document);
    let can_lose = |object: &Address, key: &str| {
        ruleset.places_of(object).follow(object.steps()).is_some_and(|branch| branch.can_lose(key))
    };
    let mut followed: Vec<Thing> = Vec::new();
    loop {
        let taken_out = removals(&SCHEMA, document, unwanted.iter().cloned(), hold, can_lose);
        let members = taken_out.removed.iter().flat_map(|removed| {
            let node = document.node(removed);
            node.items().chain([node]).filter(|member| member.has("id"))
        });
        let actions = members.filter_map(|member| Thing::action_at(document, &member.get("id").address()));
        let actions: Vec<Thing> = actions.filter(|action| !followed.contains(action)).collect();
        if actions.is_empty() {
            return taken_out;
        }
        let stays = |address: &Address| !taken_out.removed.iter().any(|removed| removed.contains(address));
        unwanted.extend(search(document, &actions).uses.into_iter().map(|found| found.address).filter(stays));
        followed.extend(actions);
    }
}

fn holds_already(document: &Document, found: &Use, new: &str, given: &mut FxHashSet<Address>) -> bool {
    let Some(address) = found.address.parent() else { return false };
    let container = document.node(&address);
    match found.form {
        Form::Key => container.has(new) || !given.insert(address),
        Form::Whole if container.is_list() => container.strs().any(|held| held == new) || !given.insert(address),
        _ => false,
    }
}

fn hold(shape: Option<&Shape>, node: Node<'_>) -> Hold {
    let address = node.address();
    let is_named = |keys: &[&str]| matches!(address.last(), Some(Step::Key(key)) if keys.contains(&&**key));
    // A layer's `market` only lists changes, so it may go.
    let is_market = is_named(&["market"]) && address.steps().len() == 2;
    let is_main_part = node.is_object() && (address.steps().len() == 1 || is_market || is_named(&["item", "creature"]));
    if is_main_part || shape.and_then(|shape| declared_kind(shape, node)).is_some() {
        Hold::Keep
    } else if shape.is_some_and(|shape| shape.is(roles::FILTER)) || is_named(&["itemStat"]) {
        // It would take in more items without one of its keys.
        Hold::Whole
    } else if is_named(&["binds"]) || (is_named(&["rests"]) && node.parent().is_some_and(|wait| wait.has("after"))) {
        Hold::MayBeEmpty
    } else {
        Hold::Usual
    }
}

/// A guard such as `{"type": "cold", "except": ["silver"]}` that loses all its exceptions becomes `"cold"`.
fn plain_guards(document: &Document, unwanted: &mut Vec<Address>) -> Vec<Change> {
    let all: FxHashSet<Address> = unwanted.iter().cloned().collect();
    let mut changes = Vec::new();
    unwanted.retain(|address| {
        let Some(list) = address.parent().filter(|list| list.last() == Some(&"except".into())) else { return true };
        let guard = list.prefix(list.steps().len() - 1);
        let is_emptied = (0..document.node(&list).len()).all(|index| all.contains(&list.child(index)));
        let damage = document.node(&guard).get("type").str().filter(|_| is_emptied);
        changes.extend(damage.map(|damage| Change::set(guard, damage)));
        damage.is_none()
    });
    changes
}

/// The members that declare the things, or their whole list where it may be left out but not be empty.
fn declarations(document: &Document, things: &[Thing]) -> Vec<Address> {
    let members: FxHashSet<Address> = things.iter().map(Thing::declaration).collect();
    let lists: FxHashSet<Address> = members.iter().filter_map(Address::parent).collect();
    let emptied =
        lists.into_iter().filter(|list| (0..document.node(list).len()).all(|at| members.contains(&list.child(at))));
    let left_out = emptied.filter_map(|list| {
        let located = SCHEMA.locate(document, &list)?;
        let Type::List { min, .. } = located.shape.ty else { return None };
        match things[0].kind {
            // An empty list of damage types would refuse every word, and `threat` is nothing without a tier.
            kind if *kind == DAMAGE_TYPE => Some(list),
            kind if *kind == THREAT_TIER => list.parent(),
            _ => (min > 0 && located.key?.need == Need::Optional).then_some(list),
        }
    });
    left_out.chain(members.iter().cloned()).collect()
}
