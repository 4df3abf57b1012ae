//! Putting one item on a seller's shelf or taking it off, and no other.
//!
//! A seller names no items, only filters. So this looks for the fewest filters that give the wanted wares, and marks
//! with a tag of the seller's own only the items that no filter tells from the rest.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Planned, recipe::Recipe, seller_tag::SellerTag, selling::ensure_cost};
use crate::{
    document::{Address, Change},
    ruleset::{
        model::{Filter, Item, ItemData, Ruleset, Seller},
        preview::economy::World,
        schema::paths,
    },
    shape::{Refusal, refuse},
    text::words::{counted, listed, quoted},
};

/// What to do when no filters give exactly the wanted wares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fallback {
    /// Mark items with a tag, which players see.
    #[default]
    Tag,
    /// Let as few other items as can be come or go too.
    OtherItems,
}

pub fn add_ware<'a>(ruleset: Ruleset<'a>, seller: &Address, item: Item<'a>, fallback: Fallback) -> Planned {
    let mut recipe = Recipe::new(ruleset);
    put_on_shelf(&mut recipe, ruleset, seller, item, fallback)?;
    recipe.finish()
}

/// `ruleset` is as it was before the recipe, and has no such seller if the recipe declared them.
pub(super) fn put_on_shelf<'a>(
    recipe: &mut Recipe,
    ruleset: Ruleset<'a>,
    seller: &Address,
    item: Item<'a>,
    fallback: Fallback,
) -> Result<(), Refusal> {
    if item.is_fake() {
        return refuse("A fake is never among the wares. Only a dishonest seller's daily stock offers it");
    } else if item.is_cursed() {
        return refuse("No seller ever offers a cursed item. Drop it from a loot table instead");
    } else if let Some(filter) = ruleset.at(paths::UNSOLD).items().map(Filter::read).find(|it| it.matches(item)) {
        return refuse(format!("The market never sells {}", filter.words(ruleset)));
    }
    let shelf = Shelf::read(recipe, ruleset, seller, item);
    let deals_in_it = any_matches(&shelf.filters, item);
    if deals_in_it && item.cost().exists() {
        return refuse(format!("{} already sells this", recipe.name(seller)));
    }
    ensure_cost(recipe, item)?;
    if deals_in_it {
        return Ok(());
    }
    let wanted = shelf.with_item(fallback);
    shelf.write(recipe, wanted)
}

pub fn remove_ware<'a>(ruleset: Ruleset<'a>, seller: &Address, item: Item<'a>, fallback: Fallback) -> Planned {
    let mut recipe = Recipe::new(ruleset);
    let shelf = Shelf::read(&recipe, ruleset, seller, item);
    if !any_matches(&shelf.filters, item) {
        return refuse(format!("{} does not sell this", recipe.name(seller)));
    }
    let wanted = shelf.without_item(fallback);
    if wanted.filters.is_empty() && wanted.tagged.is_empty() {
        let who = recipe.name(seller);
        return refuse(format!("{who} would have nothing left to sell. Tick another item first, or delete the seller"));
    }
    if shelf.rules().any(|rule| rule.matches(item)) && shelf.has_new(&wanted) {
        recipe.caution("An item that you add later is sold here only if it fits one of the narrower rules");
    }
    shelf.write(&mut recipe, wanted)?;
    recipe.finish()
}

fn any_matches(filters: &[Filter<'_>], item: Item<'_>) -> bool {
    filters.iter().any(|filter| filter.matches(item))
}

struct Shelf<'a> {
    ruleset: Ruleset<'a>,
    seller: Address,
    /// The item that is to come or go.
    item: Item<'a>,
    filters: Vec<Filter<'a>>,
    most_filters: usize,
    tag: Option<SellerTag<'a>>,
    /// The other items that the seller sells.
    sold: Vec<Item<'a>>,
    /// Those that a filter would put on the shelf, now or once they have a cost.
    unsold: Vec<Item<'a>>,
    /// Those that no filter puts on a shelf, such as fakes.
    barred: Vec<Item<'a>>,
}

/// What a seller is to sell: what fits these filters, and these items by the seller's own tag.
struct Wanted<'a> {
    filters: Vec<Filter<'a>>,
    tagged: Vec<Item<'a>>,
}

impl<'a> Shelf<'a> {
    fn read(recipe: &Recipe, ruleset: Ruleset<'a>, seller: &Address, item: Item<'a>) -> Self {
        let (node, sells) = (ruleset.document.node(seller), seller.child("sells"));
        let mut shelf = Self {
            ruleset,
            seller: seller.clone(),
            item,
            filters: Seller(node).sells().collect(),
            most_filters: recipe.room(&sells).saturating_add(recipe.node(&sells).len()),
            tag: SellerTag::of(ruleset, node),
            sold: Vec::new(),
            unsold: Vec::new(),
            barred: Vec::new(),
        };
        let world = World::plain(ruleset);
        let never_sold: Vec<_> = world.unsold().map(Filter::read).collect();
        for good in world.goods().iter().filter(|good| !good.item.entry.is_same(item.entry)) {
            let is_allowed = !good.is_fake() && !good.is_cursed() && !never_sold.iter().any(|it| good.matches(*it));
            match any_matches(&shelf.filters, good.item) {
                true if is_allowed && good.cost.is_some() => shelf.sold.push(good.item),
                false if is_allowed => shelf.unsold.push(good.item),
                _ => shelf.barred.push(good.item),
            }
        }
        shelf
    }

    /// The filters but for that of the seller's own tag.
    fn rules(&self) -> impl Iterator<Item = Filter<'a>> {
        self.filters.iter().copied().filter(|filter| self.tag.as_ref().is_none_or(|tag| *filter != tag.filter()))
    }

    /// Whether an item has the seller's own tag.
    fn is_tagged(&self, item: Item<'a>) -> bool {
        self.tag.as_ref().is_some_and(|tag| item.has_tag(tag.id))
    }

    fn has_new(&self, wanted: &Wanted<'a>) -> bool {
        wanted.filters.iter().any(|filter| !self.filters.contains(filter))
    }

    /// The filters that could be written for an item. A tag made for some seller comes and goes, so none rests on one.
    fn candidates(item: Item<'a>) -> impl Iterator<Item = Filter<'a>> {
        Filter::all_matching(item).into_iter().filter(|filter| !filter.tag.is_some_and(SellerTag::is_one))
    }

    /// These filters, and the tag for whatever else has it or is among `wares`.
    fn with_rest_tagged(&self, filters: Vec<Filter<'a>>, wares: impl Iterator<Item = Item<'a>>) -> Wanted<'a> {
        let all = wares.chain(self.barred.iter().copied().filter(|item| self.is_tagged(*item)));
        Wanted { tagged: all.filter(|item| !any_matches(&filters, *item)).collect(), filters }
    }

    fn with_item(&self, fallback: Fallback) -> Wanted<'a> {
        let wares = || self.sold.iter().copied().chain([self.item]);
        let count = |items: &[Item<'a>], filter: Filter<'a>| items.iter().filter(|item| filter.matches(**item)).count();
        let options = Self::candidates(self.item).filter_map(|new| {
            let others = count(&self.unsold, new);
            if others > 0 && fallback == Fallback::Tag {
                return None;
            }
            let filters = self.rules().filter(|rule| !rule.is_within(new)).chain([new]).collect();
            let wanted = self.with_rest_tagged(filters, wares());
            let size = wanted.filters.len() + usize::from(!wanted.tagged.is_empty());
            // Among equals, one that names the category is the least likely to catch items that are added later.
            let cost = (others, wanted.tagged.len(), size, new.category.is_none());
            (size <= self.most_filters).then_some((cost, wanted))
        });
        match options.min_by_key(|(cost, _)| *cost) {
            Some((_, wanted)) => wanted,
            None => self.with_rest_tagged(self.with_room_for_tag(self.rules().collect()), wares()),
        }
    }

    fn without_item(&self, fallback: Fallback) -> Wanted<'a> {
        let (dropped, mut filters): (Vec<_>, Vec<_>) = self.rules().partition(|rule| rule.matches(self.item));
        let kept = filters.len();
        let mut lost = self.sold.clone();
        lost.retain(|item| !any_matches(&filters, *item) && !self.is_tagged(*item));
        let too_wide: FxHashSet<_> =
            self.unsold.iter().chain([&self.item]).flat_map(|item| Self::candidates(*item)).collect();
        let mut gains = Vec::new();
        while filters.len() < self.most_filters
            && let Some(best) = Self::widest(&lost, &too_wide, &dropped)
        {
            let before = lost.len();
            lost.retain(|item| !best.matches(*item));
            filters.push(best);
            gains.push(before - lost.len());
        }
        if !lost.is_empty() && fallback == Fallback::Tag {
            // Once there must be a tag, a rule for a single item is only clutter.
            filters.truncate(kept + gains.iter().filter(|gain| **gain > 1).count());
        }
        let stays = |item: &Item<'a>| fallback == Fallback::Tag || self.is_tagged(*item);
        let wanted = self.with_rest_tagged(filters, self.sold.iter().copied().filter(stays));
        if wanted.tagged.is_empty() {
            return wanted;
        }
        self.with_rest_tagged(self.with_room_for_tag(wanted.filters), self.sold.iter().copied().filter(stays))
    }

    /// The filter that matches the most of `items`. Among equals, one that narrows a dropped rule, then the simplest.
    fn widest(items: &[Item<'a>], too_wide: &FxHashSet<Filter<'a>>, dropped: &[Filter<'a>]) -> Option<Filter<'a>> {
        let mut counts: FxHashMap<Filter<'a>, usize> = FxHashMap::default();
        for filter in items.iter().flat_map(|item| Self::candidates(*item)).filter(|it| !too_wide.contains(it)) {
            *counts.entry(filter).or_default() += 1;
        }
        let rank = |(filter, count): &(Filter<'a>, usize)| {
            let narrows = dropped.iter().any(|rule| filter.is_within(*rule));
            (Reverse(*count), !narrows, filter.conditions(), filter.tag, filter.rarity, filter.category)
        };
        counts.into_iter().min_by_key(rank).map(|(filter, _)| filter)
    }

    /// A full list gives up the filter that sells the least.
    fn with_room_for_tag(&self, mut filters: Vec<Filter<'a>>) -> Vec<Filter<'a>> {
        let wares = |filter: &Filter<'a>| self.sold.iter().filter(|item| filter.matches(**item)).count();
        if filters.len() >= self.most_filters
            && let Some(least) = filters.iter().copied().rev().min_by_key(wares)
        {
            filters.retain(|filter| *filter != least);
        }
        filters
    }

    fn write(&self, recipe: &mut Recipe, wanted: Wanted<'a>) -> Result<(), Refusal> {
        let (sells, who) = (self.seller.child("sells"), recipe.name(&self.seller));
        let words = |filters: &[Filter<'a>]| listed(filters.iter().map(|it| quoted(&it.words(self.ruleset))), "and");
        let mut gone: Vec<_> = self.rules().filter(|rule| !wanted.filters.contains(rule)).collect();
        gone.dedup();
        let new: Vec<_> = wanted.filters.iter().copied().filter(|filter| !self.filters.contains(filter)).collect();
        match (gone.is_empty(), new.is_empty()) {
            (true, true) => {}
            (true, false) => recipe.say(format!("Let {who} sell {}", words(&new))),
            (false, true) => recipe.say(format!("Take {} out of the rules of {who}", words(&gone))),
            (false, false) => recipe.say(format!("Let {who} sell {} instead of {}", words(&new), words(&gone))),
        }
        // A seller who was just declared has a filter that only holds the place.
        let is_gone = |index: &usize| self.filters.get(*index).is_none_or(|filter| gone.contains(filter));
        let removed: Vec<usize> = (0..recipe.node(&sells).len()).filter(is_gone).collect();
        let at = removed.first().copied().unwrap_or(self.filters.len());
        let mut changes: Vec<_> = removed.iter().rev().map(|index| Change::Remove(sells.child(*index))).collect();
        changes.extend(new.iter().rev().map(|filter| Change::Insert(sells.child(at), filter.to_value())));
        recipe.apply(changes)?;
        SellerTag::put_on(recipe, &self.seller, self.tag.as_ref(), &wanted.tagged)?;
        self.tell_of_others(recipe, &who);
        Ok(())
    }

    /// Compares what the seller deals in before and after.
    fn tell_of_others(&self, recipe: &mut Recipe, who: &str) {
        let now: Vec<_> = Seller(recipe.node(&self.seller)).sells().collect();
        let dealt_in: FxHashSet<_> =
            recipe.ruleset().items().filter(|item| any_matches(&now, *item)).map(Item::reference).collect();
        let turned = |items: &[Item<'a>], to: bool| -> Vec<&'a str> {
            let has_turned = |item: &&Item<'a>| {
                dealt_in.contains(&item.reference()) == to && any_matches(&self.filters, **item) != to
            };
            items.iter().filter(has_turned).map(|item| item.label()).collect()
        };
        let mut bought = self.barred.clone();
        bought.retain(|item| self.ruleset.market().has("buyBack") && item.cost().exists() && !item.is_service());
        let (priced, costless): (Vec<_>, Vec<_>) = self.unsold.iter().partition(|item| item.cost().exists());
        let effects = [
            ("also sell", turned(&priced, true), ""),
            ("also sell", turned(&costless, true), " once given a cost"),
            ("no longer sell", turned(&self.sold, false), ""),
            ("also buy", turned(&bought, true), " from the party"),
            ("no longer buy", turned(&bought, false), " from the party"),
        ];
        for (verb, labels, from) in effects.into_iter().filter(|(_, labels, _)| !labels.is_empty()) {
            let names = listed(labels.iter().map(|label| quoted(label)), "and");
            recipe.caution(format!("{who} will {verb} {}{from}: {names}", counted(labels.len(), "other item")));
        }
    }
}
