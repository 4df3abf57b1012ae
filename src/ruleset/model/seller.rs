//! A seller of the market.

use super::Filter;
use crate::document::Node;

#[derive(Clone, Copy, Debug)]
pub struct Seller<'a>(pub Node<'a>);

impl<'a> Seller<'a> {
    /// Only `"honest": false` makes a seller dishonest.
    pub fn is_honest(self) -> bool {
        self.0.get("honest").bool() != Some(false)
    }

    /// The kinds of item that they sell and buy.
    pub fn sells(self) -> impl Iterator<Item = Filter<'a>> + Clone {
        self.0.get("sells").items().map(Filter::read)
    }

    /// The id of the loot table that is rolled for their stock.
    pub fn stock_table(self) -> Option<&'a str> {
        self.0.at("stock/table").str()
    }
}
