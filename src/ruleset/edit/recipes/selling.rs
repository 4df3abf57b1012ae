//! Getting one item onto a seller's shelf. Sellers take only filters, so it takes a tag.

use serde_json::{Value, json};

use super::{Pick, Planned, fakes, recipe::Recipe};
use crate::{
    document::{Address, Node},
    ruleset::{
        edit::declare::declare,
        model::{Filter, Item, ItemData, Ruleset, id_of, label_of},
        schema::{id_kinds, paths},
    },
    shape::{Refusal, refuse},
    text::words::quoted,
};

/// How the ids of the tags made here begin. No other tag is ever put on an item, since it may mean something more.
const TAG_STEM: &str = "sold_by";

pub fn sell_at<'a>(ruleset: Ruleset<'a>, item: Item<'a>, pick: Pick<'_>) -> Planned {
    if item.is_fake() {
        return fakes::stock_existing(ruleset, item, pick);
    }
    if item.is_cursed() {
        return refuse("No seller ever offers a cursed item. Drop it from a loot table instead");
    }
    if let Some(filter) = ruleset.at(paths::UNSOLD).items().find(|filter| Filter::read(*filter).matches(item)) {
        return refuse(format!("The market never sells {}", Filter::read(filter).words(ruleset)));
    }
    let mut recipe = Recipe::new(ruleset);
    let seller = seller(&mut recipe, pick)?;
    let sells = seller.child("sells");
    let is_new = matches!(pick, Pick::New(_));
    let deals_in_it = !is_new && recipe.node(&sells).items().any(|filter| Filter::read(filter).matches(item));
    if deals_in_it && item.cost().exists() {
        return refuse(format!("{} already sells this", recipe.name(&seller)));
    }
    ensure_cost(&mut recipe, item)?;
    if deals_in_it {
        return recipe.finish();
    }
    let own_tag = |filter: Node<'_>| {
        filter.get("tag").str().filter(|tag| filter.len() == 1 && tag.starts_with(TAG_STEM)).map(str::to_owned)
    };
    let known = recipe.node(&sells).items().find_map(own_tag);
    let tag = match known {
        Some(tag) => tag,
        None => add_tag(&mut recipe, &seller, is_new)?,
    };
    let label = quoted(recipe.ruleset().label(&id_kinds::TAG, &tag));
    recipe.append(&item.data.address().child("tags"), tag.into())?;
    recipe.say(format!("Tag {} {label}", quoted(item.label())));
    recipe.caution("Players and the Game Master see an item's tags. You can give this one another label later");
    recipe.finish()
}

/// Declares a tag for a seller's own wares, and lets them sell what has it.
fn add_tag(recipe: &mut Recipe, seller: &Address, is_only_filter: bool) -> Result<String, Refusal> {
    let (node, sells) = (recipe.node(seller), seller.child("sells"));
    let label = recipe.free_label(&recipe.ruleset().address(paths::TAGS), &format!("Sold by {}", label_of(node)));
    let (tag, _) = recipe.declare(&id_kinds::TAG, &format!("{TAG_STEM} {}", id_of(node)), &label)?;
    let filter = json!({ "tag": tag });
    if is_only_filter {
        recipe.set(sells, json!([filter]))?;
    } else {
        recipe.append(&sells, filter)?;
    }
    recipe.say(format!("Add the tag {}", quoted(&label)));
    recipe.say(format!("Let {} sell items with that tag", recipe.name(seller)));
    Ok(tag)
}

/// The address of a seller, who is declared first if new, along with the market.
pub fn seller(recipe: &mut Recipe, pick: Pick<'_>) -> Result<Address, Refusal> {
    let label = match pick {
        Pick::Existing(id) => return recipe.find(&id_kinds::SELLER, id),
        Pick::New(label) => label,
    };
    if !recipe.ruleset().market().exists() {
        recipe.say("Add a market, with one size of place and one price level");
    } else if recipe.ruleset().at(paths::SELLERS).is_empty() {
        recipe.caution("This is the first seller. From now on, only what some seller sells can be bought");
    }
    let (_, seller) = recipe.declare(&id_kinds::SELLER, label, label)?;
    recipe.say(format!("Add the seller {}", recipe.name(&seller)));
    Ok(seller)
}

/// Gives an item without a cost a token one, since nothing without a cost is ever on sale.
pub fn ensure_cost(recipe: &mut Recipe, item: Item<'_>) -> Result<(), Refusal> {
    if item.cost().exists() {
        return Ok(());
    }
    if recipe.ruleset().currencies().is_empty() {
        let coin = declare(recipe, &id_kinds::COIN, "coin", "coins")?;
        recipe.set(coin.child("one"), "coin")?;
        recipe.say("Add money, with a single kind of coin");
    }
    let (cost, words) = smallest_cost(recipe.ruleset(), None)?;
    recipe.set(item.data.address().child("cost"), cost)?;
    recipe.say(format!("Give {} a cost of {words}, for you to change", quoted(item.label())));
    Ok(())
}

/// One of the smallest coin of the family that has `coin`, or else of the first, and the same in words.
pub fn smallest_cost(ruleset: Ruleset<'_>, coin: Option<&str>) -> Result<(Value, String), Refusal> {
    let mut families = ruleset.currencies().items().map(|family| family.get("units"));
    let family = families.clone().find(|units| coin.is_some_and(|id| units.by_id(id).exists())).or(families.next());
    let Some(smallest) = family.and_then(|units| units.items().min_by_key(|unit| unit.get("value").int())) else {
        return refuse("The ruleset's money has no coin yet");
    };
    let name = smallest.get("one").str().unwrap_or(label_of(smallest));
    Ok((json!({ "amount": 1, "unit": id_of(smallest) }), format!("1 {name}")))
}
