//! One entry naming an item: fakes, forms, what an item becomes or makes, what a creature carries.
//!
//! On import the Engine sees an entry's own catalog and those written in the ruleset's file. Installing a package from
//! the official catalog sees them all, and refuses some of what the import let through.

use super::{
    IndexedCatalog,
    facts::{Facts, ItemFacts, Link, LinkKind, Traits},
    index::{Index, Target},
    named::{ITEM_MISSING, ITEM_REF_CATALOG, ITEM_REF_ENTRY},
};
use crate::{
    document::{Address, Node},
    ruleset::{check::rules::RuleCx, model::ItemData, schema::id_kinds},
    shape::{Code, Problems, Safety, codes::declare_codes},
    text::words::{nearest, quoted},
};

declare_codes! {
    Error FAKE_SELF "fake-self" "A fake passes for another item, never for itself.";
    Error FAKE_TARGET_MISSING "fake-target-missing" "The item that a fake passes for must exist.";
    Error FAKE_TARGET_DECEPTIVE "fake-target-deceptive" "A fake passes for an honest item: not for another fake, and not for a cursed one.";
    Error FAKE_TARGET_SERVICE "fake-target-service" "A service is never held, so nothing can pass for one.";
    Error FAKE_TARGET_NO_COST "fake-target-no-cost" "A fake is sold at the price of the real thing, so that must have a cost. A cost of 0 will do.";
    Error FAKE_CATEGORY "fake-category" "A fake must be of the same category as the real thing, or it would give itself away.";
    Error FAKE_SLOTS "fake-slots" "A fake must take exactly the slots that the real thing takes.";
    Error FAKE_BINDS "fake-binds" "Either both a fake and the real thing must be bound, or neither.";
    Error ITEM_NAMES_ITSELF "item-names-itself" "An item cannot turn into itself, break into itself, or need itself to be worn first.";
    Error ITEM_LINK_MISSING "item-link-missing" "What an item turns into, needs worn or leaves behind must be an item that exists.";
    Error FORM_HAS_FORMS "form-has-forms" "Forms go one level deep: an item's other forms have no forms of their own.";
    Error MAKES_ITEMS_TARGET "makes-items-target" "What a use makes must be an item that exists.";
    Error WIELDS_TARGET "wields-target" "What a called creature lets its caller wield must be an item with an attack.";
    Warning INSTALL_FAKE "install-fake" "A fake whose real item is in another catalog file is held to the same rules as any fake by the official catalog. An import does not check it.";
    Warning INSTALL_TELLS_NOT_FAKE "install-tells-not-fake" "Only a fake has tells or fools a way of revealing. On any other item they do nothing, and the official catalog refuses them.";
    Warning INSTALL_TELL_CARRIES "install-tell-carries" "What someone must carry to notice a tell has to be an item of this ruleset. An import lets any other pass, but the official catalog refuses it.";
    Warning INSTALL_FOOLS_UNKNOWN "install-fools-unknown" "A fake can fool only a way that `items.revealsFakes` declares. An import lets any other pass, but the official catalog refuses it.";
    Warning INSTALL_BECOMES "install-becomes" "What an item becomes when it breaks has to be an item of this ruleset. An import lets any other pass, but the official catalog refuses it.";
}

impl Link {
    pub(super) fn address(&self, indexed: IndexedCatalog<'_>, position: usize) -> Address {
        let mut address = indexed.address(position);
        address.pointer.0.extend(self.path.iter().cloned());
        address
    }
}

/// The keys of a fake that need no other item to be judged.
pub fn fake_keys(cx: RuleCx<'_>, item: Node<'_>, problems: &mut Problems) {
    let fools = item.get("foolsReveal");
    for node in [item.get("tells"), fools].into_iter().filter(|node| node.exists() && !item.is_fake()) {
        let message = "Only a fake can have this, and this item passes for no other";
        problems.add(&INSTALL_TELLS_NOT_FAKE, node, message).fix_by_removing(Safety::Guess);
    }
    for (node, id) in fools.items().filter_map(|node| Some((node, node.str()?))) {
        if !cx.names.accepts(&id_kinds::REVEAL, id) {
            let problem = problems.add(
                &INSTALL_FOOLS_UNKNOWN,
                node,
                format!("There is no way to reveal fakes called {}", quoted(id)),
            );
            if let Some(near) = nearest(id, cx.names.all(&id_kinds::REVEAL).iter().map(|way| way.id.as_str())) {
                problem.fix_by_setting(Safety::Guess, near);
            }
        }
    }
}

pub fn check(index: &Index<'_>, problems: &mut Problems) {
    for &indexed in index.catalogs {
        for (position, entry) in
            indexed.contents.linking.iter().map(|position| (*position, &indexed.contents.facts[*position]))
        {
            for link in &entry.links {
                let Some(target) = index.target(&link.target) else { continue };
                let Some((code, message)) = fault(indexed, entry, link.kind, &target) else { continue };
                let problem = problems.add_at(code, link.address(indexed, position), message);
                if target.item.is_none() {
                    index.suggest(&target, problem);
                }
            }
        }
    }
}

fn fault(
    own: IndexedCatalog<'_>,
    entry: &Facts,
    kind: LinkKind,
    target: &Target<'_, '_>,
) -> Option<(&'static Code, String)> {
    use LinkKind::*;
    let is_own_catalog = target.reference.catalog == own.catalog.id;
    let is_self = is_own_catalog && entry.id.as_deref() == Some(target.reference.entry);
    let is_in_view = is_own_catalog || target.indexed.is_some_and(|indexed| indexed.catalog.header.has("entries"));
    let is_named_wrongly = target.indexed.is_none() || target.is_inline();
    let name = || quoted(&target.reference.to_string());
    let Some(item) = target.item else {
        let code = match kind {
            Table | Variant | VariantOf | DefaultOf | Place(..) => return None,
            PassesFor if is_in_view => &FAKE_TARGET_MISSING,
            Becomes | Form | NeedsWorn | Caught if is_in_view => &ITEM_LINK_MISSING,
            _ if !target.is_missing() => return None,
            PassesFor => &INSTALL_FAKE,
            Becomes => &INSTALL_BECOMES,
            Carries => &INSTALL_TELL_CARRIES,
            Conjures => &ITEM_LINK_MISSING,
            Makes if is_named_wrongly => &MAKES_ITEMS_TARGET,
            Wields if is_named_wrongly => &WIELDS_TARGET,
            Access if target.indexed.is_none() => &ITEM_REF_CATALOG,
            Access if target.is_inline() => &ITEM_REF_ENTRY,
            Form | NeedsWorn | Caught | Makes | Wields | Access | Inventory => &ITEM_MISSING,
        };
        return Some((code, target.missing()));
    };
    match kind {
        PassesFor if is_self => Some((&FAKE_SELF, "A fake cannot pass for itself".to_owned())),
        PassesFor => {
            let (code, fault) = fake_fault(entry.item?, item)?;
            Some((
                if is_in_view { code } else { &INSTALL_FAKE },
                format!("This cannot pass for {}, which {fault}", name()),
            ))
        }
        Becomes | Form | NeedsWorn if is_self => Some((&ITEM_NAMES_ITSELF, format!("{} is this very item", name()))),
        Form if is_in_view && item.has_forms => Some((&FORM_HAS_FORMS, format!("{} has forms of its own", name()))),
        Wields if target.is_inline() && !item.has_attack => Some((&WIELDS_TARGET, format!("{} has no attack", name()))),
        _ => None,
    }
}

fn fake_fault(fake: ItemFacts, real: ItemFacts) -> Option<(&'static Code, &'static str)> {
    let categories = [fake, real].map(|item| item.traits.only(Traits::ANY_CATEGORY));
    let faults = [
        (real.traits.has_any(Traits::FAKE), &FAKE_TARGET_DECEPTIVE, "is a fake itself"),
        (real.traits.has_any(Traits::CURSED), &FAKE_TARGET_DECEPTIVE, "is cursed"),
        (real.traits.has_any(Traits::SERVICE), &FAKE_TARGET_SERVICE, "is a service"),
        (real.traits.has_any(Traits::NO_COST), &FAKE_TARGET_NO_COST, "has no cost"),
        (
            categories[0] != categories[1] && !categories.contains(&Traits::NONE),
            &FAKE_CATEGORY,
            "is of another category",
        ),
        (fake.slots != real.slots, &FAKE_SLOTS, "takes other slots"),
        (real.binds && !fake.binds, &FAKE_BINDS, "must be bound, while this need not"),
        (fake.binds && !real.binds, &FAKE_BINDS, "need not be bound, while this must"),
    ];
    faults.into_iter().find(|(is_broken, ..)| *is_broken).map(|(_, code, fault)| (code, fault))
}

#[cfg(test)]
pub const CASES: &[crate::ruleset::check::rules::testing::Case] = crate::ruleset::check::rules::testing::cases! {
    "fake-self" at "Y/passesFor": { "base": "fake", "Y/passesFor": "goods/fake" } => { "Y/passesFor": "goods/thing" };
    "fake-target-missing" at "Y/passesFor": { "base": "fake", "Y/passesFor": "goods/thign" } => { "E/id": "thign" };
    "fake-target-missing" at "X/item/passesFor": { "base": "file", "X/item/passesFor": "foes/footpad" } => {
        "catalogs/-": {"id": "lent", "label": "Lent", "holds": "items", "from": {"ruleset": "a", "catalog": "b"}}, "X/item/passesFor": "lent/any"
    };
    "fake-target-deceptive" at "Y/passesFor": {
        "base": "fake", "items/binding": {"label": "B", "max": {"const": 1}}, "I/binds/cursed": true, "Y/binds/cursed": true
    } => { "I/binds/cursed": false };
    "fake-target-service" at "Y/passesFor": { "base": "fake", "I/service": true } => { "I/service": null };
    "fake-target-no-cost" at "Y/passesFor": { "base": "fake", "I/cost": null } => { "I/cost": {"amount": 0, "unit": "silver"} };
    "fake-category" at "Y/passesFor": { "base": "fake", "Y/category": "armor" } => { "I/category": "armor" };
    "fake-slots" at "Y/passesFor": { "base": "fake", "I/slots/hands": 2, "Y/slots/hands": 1 } => { "I/slots": {}, "Y/slots": null };
    "fake-binds" at "Y/passesFor": { "base": "fake", "items/binding": {"label": "B", "max": {"const": 1}}, "I/binds": {} } => { "Y/binds": {} };
    "install-fake" at "I/passesFor": { "base": "file", "I/passesFor": "more/far", "X/item/category": "armor" } => { "I/category": "armor" };
    "install-fake" at "I/passesFor": { "base": "file", "I/passesFor": "less/far" } => { "I/passesFor": "more/far" };
    "item-names-itself" at "I/forms/into/0/item": { "base": "file forms", "I/forms/into/0/item": "goods/thing" } => { "I/forms/into/0/item": "more/far" };
    "item-link-missing" at "I/forms/into/0/item": { "base": "file forms", "I/forms/into/0/item": "goods/far" } => { "I/forms/into/0/item": "more/gone" };
    "item-missing" at "I/forms/into/0/item": { "base": "file forms", "X/id": "gone" } => { "X/id": "far" };
    "form-has-forms" at "X/item/forms/into/0/item": {
        "base": "file forms", "X/item/stack": 1, "X/item/forms": {"label": "F", "budget": "action", "into": [{"label": "A", "item": "goods/thing"}]}
    } => { "I/forms": null };
    "makes-items-target" at "U/makesItems/item": {
        "base": "file", "U": {"kind": "utility", "free": true, "makesItems": {"item": "goods/far", "count": 1}}
    } => { "U/makesItems/item": "more/gone" };
    "wields-target" at "U/wieldsWhileCalled/items/0": {
        "U": {"kind": "utility", "free": true, "calls": {"creature": "foes/footpad"}, "wieldsWhileCalled": {"items": ["goods/thing"]}}
    } => { "I/slots/hands": 1, "A": {"budget": "action", "damage": {"dice": "1d6"}} };
    "install-becomes" at "I/charges/breaksOn/becomes": {
        "base": "file", "I/stack": 1, "U": {"kind": "heal", "free": true, "charges": 1, "amount": {"flat": 1}},
        "I/charges": {"max": 3, "breaksOn": {"die": 20, "atMost": 1, "becomes": "more/fra"}}
    } => { "I/charges/breaksOn/becomes": "more/far" };
    "install-tells-not-fake" at "I/tells": { "base": "file", "I/tells": [{"check": {"skill": "noticing"}, "dc": 9, "says": "off"}] } => { "I/passesFor": "more/far" };
    "install-tell-carries" at "Y/tells/0/carries/anyOf/0": {
        "base": "fake", "Y/tells": [{"check": {"skill": "noticing"}, "dc": 9, "says": "off", "carries": {"anyOf": ["goods/lens"]}}]
    } => { "Y/tells/0/carries/anyOf/0": "goods/thing" };
    "install-fools-unknown" at "Y/foolsReveal/0": { "base": "fake", "Y/foolsReveal": ["lens"] } => { "items/revealsFakes": [{"id": "lens", "label": "Lens"}] };
    "item-missing" at "CR/inventory/0/item": { "CR/inventory": [{"item": "goods/things"}] } => { "CR/inventory/0/item": "goods/thing" };
};
