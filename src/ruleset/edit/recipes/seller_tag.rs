//! The tag that marks the wares of one seller which no filter tells from other items.

use rustc_hash::FxHashSet;

use super::recipe::Recipe;
use crate::{
    document::{Address, Change, Node},
    ruleset::{
        edit::references::{Thing, search},
        model::{Filter, Item, ItemData, Ruleset, Seller, id_of, label_of},
        schema::{id_kinds, paths},
    },
    shape::{Refusal, refuse},
    text::words::{listed, quoted},
};

/// How the ids of these tags begin. No other tag is ever put on an item, since it may mean something more.
const STEM: &str = "sold_by";

pub struct SellerTag<'a> {
    pub id: &'a str,
    declaration: Address,
    /// The items that have it.
    items: Vec<Item<'a>>,
}

impl<'a> SellerTag<'a> {
    pub fn is_one(id: &str) -> bool {
        id.starts_with(STEM)
    }

    /// The seller's tag. One that anything else goes by, such as a copy of the seller, is no longer theirs to change.
    pub fn of(ruleset: Ruleset<'a>, seller: Node<'a>) -> Option<Self> {
        let tags = Seller(seller).sells().filter(|filter| filter.conditions() == 1).filter_map(|filter| filter.tag);
        tags.filter(|id| Self::is_one(id)).find_map(|id| {
            let thing = Thing::find(ruleset.document, &id_kinds::TAG, id)?;
            let items: Vec<_> = ruleset.items().filter(|item| item.has_tag(id)).collect();
            let uses = search(ruleset.document, std::slice::from_ref(&thing)).uses.len();
            (uses == items.len() + 1).then(|| Self { id, declaration: thing.declaration(), items })
        })
    }

    pub fn filter(&self) -> Filter<'a> {
        Filter { tag: Some(self.id), ..Filter::default() }
    }

    /// Leaves the seller's tag on exactly these items. It is declared when first needed, and goes with its last item.
    pub fn put_on(
        recipe: &mut Recipe,
        seller: &Address,
        tag: Option<&Self>,
        items: &[Item<'a>],
    ) -> Result<(), Refusal> {
        let id = match tag {
            Some(tag) => tag.id.to_owned(),
            None if items.is_empty() => return Ok(()),
            None => declare(recipe, seller)?,
        };
        let label = quoted(recipe.ruleset().label(&id_kinds::TAG, &id));
        let names = |items: &[&Item<'a>]| listed(items.iter().map(|item| quoted(item.label())), "and");
        let wanted: FxHashSet<_> = items.iter().map(|item| item.reference()).collect();
        let losing: Vec<_> =
            tag.iter().flat_map(|tag| &tag.items).filter(|item| !wanted.contains(&item.reference())).collect();
        let gaining: Vec<_> = items.iter().filter(|item| !item.has_tag(&id)).collect();
        let tags_of = |item: &Item<'a>| item.data.address().child("tags");
        if let Some(full) = gaining.iter().find(|item| recipe.room(&tags_of(item)) == 0) {
            return refuse(format!("This takes a tag, and {} has no room for another", quoted(full.label())));
        }
        let mut changes: Vec<_> =
            gaining.iter().map(|item| Change::Append(tags_of(item), id.as_str().into())).collect();
        for tags in losing.iter().map(|item| item.data.get("tags")) {
            let own = tags.items().find(|tag| tag.str() == Some(&id)).filter(|_| tags.len() > 1);
            changes.push(Change::Remove(own.unwrap_or(tags).address()));
        }
        recipe.apply(changes)?;
        if !gaining.is_empty() {
            recipe.say(format!("Put the tag {label} on {}", names(&gaining)));
            recipe.caution("Only a tag can pick out just these items. Players and the Game Master see an item's tags");
            recipe.mark_as_tagging();
        }
        if !losing.is_empty() {
            recipe.say(format!("Take the tag {label} off {}", names(&losing)));
        }
        if let Some(tag) = tag.filter(|_| items.is_empty()) {
            let filter = recipe.node(seller).get("sells").items().find(|filter| Filter::read(*filter) == tag.filter());
            let removals = filter.map(Node::address).into_iter().chain([tag.declaration.clone()]);
            recipe.apply(Vec::from_iter(removals.map(Change::Remove)))?;
            recipe.say(format!("Delete the tag {label}, which nothing needs any more"));
        }
        Ok(())
    }
}

/// Declares a tag for a seller's own wares, and lets them sell what has it.
fn declare(recipe: &mut Recipe, seller: &Address) -> Result<String, Refusal> {
    let node = recipe.node(seller);
    let label = recipe.free_label(&recipe.ruleset().address(paths::TAGS), &format!("Sold by {}", label_of(node)));
    let (tag, _) = recipe.declare(&id_kinds::TAG, &format!("{STEM} {}", id_of(node)), &label)?;
    recipe.append(&seller.child("sells"), Filter { tag: Some(&tag), ..Filter::default() }.to_value())?;
    recipe.say(format!("Add the tag {}", quoted(&label)));
    recipe.say(format!("Let {} sell items with that tag", recipe.name(seller)));
    Ok(tag)
}
