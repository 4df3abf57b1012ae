//! What the views of a ruleset read from their context.

use crate::{ruleset::model::Ruleset, ui::editor::cx::Cx};

/// The ids of the tabs that other views lead to.
pub const BALANCE_TAB: &str = "balance";
pub const ITEMS_TAB: &str = "items";
pub const PLAYTEST_TAB: &str = "playtest";

/// The layers that are switched on for every preview.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ActiveLayers(pub Vec<String>);

impl<'a> Cx<'a> {
    pub(in crate::ui) fn ruleset(&self) -> Ruleset<'a> {
        Ruleset::new(self.document)
    }

    pub(super) fn layers(&mut self) -> Vec<String> {
        self.memory.get::<ActiveLayers>().0.clone()
    }
}
