//! Questions about the ruleset and about an item that several rules ask.

use crate::{
    document::Node,
    ruleset::{
        check::rules::{
            RuleCx,
            lookup::{above, is_blank},
        },
        model::ItemData,
        schema::id_kinds,
    },
    shape::Kind,
};

impl<'a> RuleCx<'a> {
    /// Whether the face that a pool's dice must reach can be changed.
    pub fn has_movable_target(self) -> bool {
        let target = self.ruleset.at("resolution/target");
        self.ruleset.rolls_pools() && above(target.get("max"), target.get("min")).is_some()
    }

    /// The id of the first thing of a kind, for a fix that must name one.
    pub(super) fn first(self, kind: &Kind) -> Option<&'a str> {
        self.names.all(kind).first().map(|thing| thing.id.as_str())
    }

    /// The id that a value gives, if a condition has it.
    pub(super) fn known_condition<'n>(self, id: Node<'n>) -> Option<&'n str> {
        id.str().filter(|id| self.names.accepts(&id_kinds::CONDITION, id))
    }
}

/// Every use of an item: its own, its further ones and the outcomes of its table.
pub fn uses<'a>(item: Node<'a>) -> impl Iterator<Item = Node<'a>> {
    let holders = std::iter::once(item).chain(item.get("moreUses").items()).chain(item.get("useTable").items());
    holders.map(|holder| holder.get("use")).filter(|usage| usage.is_object())
}

/// Whether `slots` is absent or empty. One of the wrong type is neither.
pub fn takes_no_slots(item: Node<'_>) -> bool {
    let slots = item.slots();
    !slots.exists() || is_blank(slots)
}

pub fn is_never_worn(item: Node<'_>) -> bool {
    takes_no_slots(item) && !item.binds()
}

/// Whether `stack` is absent, or a number other than 1.
pub fn may_stack(item: Node<'_>) -> bool {
    let stack = item.get("stack");
    !stack.exists() || stack.num().is_some_and(|size| size != 1.0)
}
