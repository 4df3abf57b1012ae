//! The attack and the creature that the author is looking at. The Attack card and the Balance tab share them.

use crate::ruleset::preview::attack::{AttackId, FoeId};

/// Who attacks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Side {
    #[default]
    Weapons,
    Creatures,
}

/// It lasts while the document is open. What is not picked, or is gone, is the first there is.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PickedFight {
    pub side: Side,
    pub weapon: Option<AttackId>,
    /// Whom the weapon attacks.
    pub foe: Option<FoeId>,
    /// What attacks the test character.
    pub action: Option<AttackId>,
    /// Whether the Balance table has yet to scroll to it.
    pub wants_showing: bool,
}

impl PickedFight {
    pub fn attack(&self) -> Option<&AttackId> {
        match self.side {
            Side::Weapons => self.weapon.as_ref(),
            Side::Creatures => self.action.as_ref(),
        }
    }
}
