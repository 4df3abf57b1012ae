//! Getting one item onto a seller's shelf. Sellers take only filters, so it takes a tag.

use serde_json::{Value, json};

use super::{
    Pick, Planned, Refusal,
    draft::{Draft, free_label},
    fakes, refuse,
};
use crate::{
    document::{Address, Node},
    ruleset::{
        Item, Ruleset,
        economy::{Filter, id_of, label_of},
        kinds,
    },
    shape::words::quoted,
};

const SELLERS: &str = "items/market/sellers";

/// How the ids of the tags made here begin. No other tag is ever put on an item, since it may mean something more.
const TAG_STEM: &str = "sold_by";

pub fn sell_at<'a>(ruleset: Ruleset<'a>, item: Item<'a>, pick: Pick<'_>) -> Planned {
    if item.data.has("passesFor") {
        return fakes::stock_existing(ruleset, item, pick);
    }
    if item.data.at("binds/cursed").is_true() {
        return refuse("No seller ever offers a cursed item. Drop it from a loot table instead");
    }
    if let Some(filter) = ruleset.at("items/market/unsold").items().find(|filter| item.matches(*filter)) {
        return refuse(format!("The market never sells {}", Filter::read(filter).words(ruleset)));
    }
    let mut draft = Draft::new(ruleset);
    let seller = seller(&mut draft, pick)?;
    let sells = seller.child("sells");
    let is_new = matches!(pick, Pick::New(_));
    let deals_in_it = !is_new && draft.node(&sells).items().any(|filter| item.matches(filter));
    if deals_in_it && item.data.has("cost") {
        return refuse(format!("{} already sells this", draft.name(&seller)));
    }
    ensure_cost(&mut draft, item)?;
    if deals_in_it {
        return draft.finish();
    }
    let own_tag = |filter: Node<'_>| {
        filter.get("tag").str().filter(|tag| filter.len() == 1 && tag.starts_with(TAG_STEM)).map(str::to_owned)
    };
    let known = draft.node(&sells).items().find_map(own_tag);
    let tag = match known {
        Some(tag) => tag,
        None => add_tag(&mut draft, &seller, is_new)?,
    };
    let label = quoted(draft.ruleset().label("items/tags", &tag));
    draft.push(&item.data.address().child("tags"), tag.into(), "This item has as many tags")?;
    draft.say(format!("Tag {} {label}", quoted(item.label())));
    draft.caution("Players and the Game Master see an item's tags. You can give this one another label later");
    draft.finish()
}

/// Declares a tag for a seller's own wares, and lets them sell what has it.
fn add_tag(draft: &mut Draft, seller: &Address, is_only_filter: bool) -> Result<String, Refusal> {
    let (node, sells) = (draft.node(seller), seller.child("sells"));
    let label = free_label(draft.ruleset().at("items/tags"), &format!("Sold by {}", label_of(node)), 80);
    let (tag, _) = draft.declare(&kinds::TAG, "items/tags", &format!("{TAG_STEM} {}", id_of(node)), &label)?;
    let filter = json!({ "tag": tag });
    if is_only_filter {
        draft.set(sells, json!([filter]))?;
    } else {
        draft.push(&sells, filter, "This seller sells as many kinds of thing")?;
    }
    draft.say(format!("Add the tag {}", quoted(&label)));
    draft.say(format!("Let {} sell items with that tag", draft.name(seller)));
    Ok(tag)
}

/// The address of a seller, who is declared first if new, along with the market.
pub fn seller(draft: &mut Draft, pick: Pick<'_>) -> Result<Address, Refusal> {
    let label = match pick {
        Pick::Existing(id) => return draft.find(&kinds::SELLER, SELLERS, id),
        Pick::New(label) => label,
    };
    if !draft.ruleset().at("items/market").exists() {
        draft.say("Add a market, with one size of place and one price level");
    } else if draft.ruleset().at(SELLERS).is_empty() {
        draft.caution("This is the first seller. From now on, only what some seller sells can be bought");
    }
    let (_, seller) = draft.declare(&kinds::SELLER, SELLERS, label, label)?;
    draft.say(format!("Add the seller {}", draft.name(&seller)));
    Ok(seller)
}

/// Gives an item without a cost a token one, since nothing without a cost is ever on sale.
pub fn ensure_cost(draft: &mut Draft, item: Item<'_>) -> Result<(), Refusal> {
    if item.data.has("cost") {
        return Ok(());
    }
    if draft.ruleset().at("items/currencies").is_empty() {
        draft.declare(&kinds::COIN, "items/currencies/0/units", "coin", "coins")?;
        draft.set(draft.ruleset().address("items/currencies/0/units/0/one"), "coin")?;
        draft.say("Add money, with a single kind of coin");
    }
    let (cost, words) = smallest_cost(draft.ruleset(), None)?;
    draft.set(item.data.address().child("cost"), cost)?;
    draft.say(format!("Give {} a cost of {words}, for you to change", quoted(item.label())));
    Ok(())
}

/// One of the smallest coin of the family that has `coin`, or else of the first, and the same in words.
pub fn smallest_cost(ruleset: Ruleset<'_>, coin: Option<&str>) -> Result<(Value, String), Refusal> {
    let mut families = ruleset.at("items/currencies").items().map(|family| family.get("units"));
    let family = families.clone().find(|units| coin.is_some_and(|id| units.by_id(id).exists())).or(families.next());
    let Some(smallest) = family.and_then(|units| units.items().min_by_key(|unit| unit.get("value").int())) else {
        return refuse("The ruleset's money has no coin yet");
    };
    let name = smallest.get("one").str().unwrap_or(label_of(smallest));
    Ok((json!({ "amount": 1, "unit": id_of(smallest) }), format!("1 {name}")))
}
