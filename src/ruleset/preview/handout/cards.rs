//! Item cards, by category.

use super::{Audience, Body, Chapter, ItemCard, Section, secrets};
use crate::{
    ruleset::{
        model::{ItemData, id_of, label_of},
        preview::{
            economy::{Good, Market, World},
            item_text::{Card, Holding, Part, Reader, rule_lines},
        },
        schema::id_kinds,
    },
    text::words::{capitalised, joined, numeral},
};

/// The items under the label of each category that has some, in declared order. Those of no known category come last.
pub fn by_category<'w, 'a>(world: &World<'a>, goods: &[&'w Good<'a>]) -> Vec<(&'a str, Vec<&'w Good<'a>>)> {
    let categories = Vec::from_iter(world.ruleset.categories().items());
    let labels = categories.iter().map(|category| label_of(*category)).chain(["Other"]);
    let mut groups = Vec::from_iter(labels.map(|label| (label, Vec::new())));
    for good in goods {
        let position = categories.iter().position(|category| good.category == Some(id_of(*category)));
        groups[position.unwrap_or(categories.len())].1.push(*good);
    }
    groups.retain(|(_, goods)| !goods.is_empty());
    groups
}

pub fn chapter<'a>(world: &World<'a>, goods: &[&Good<'a>], audience: Audience) -> Chapter {
    let rarities = world.ruleset.rarities().items().map(id_of);
    let rarities = Vec::from_iter(rarities.filter(|id| goods.iter().any(|good| good.rarity == Some(*id))));
    let market = Market::of(world);
    let card = |good: &Good<'a>| {
        let own = Card::held(world.ruleset, good.item, Holding { unmasked: true, ..Holding::default() });
        let price = match &market {
            Some(market) => good.cost.map(|cost| world.say(market.price(cost))),
            None => world.shown_cost(good.item).map(|cost| cost.to_string()),
        };
        ItemCard {
            name: own.name,
            price,
            kind: own.chips.join(" · "),
            tier: rarities.iter().position(|id| good.rarity == Some(*id)).unwrap_or(0),
            stats: own.stats.join(" · "),
            rules: rules(world, good, audience),
            summary: own.summary,
            secrets: if audience == Audience::GameMaster { secrets::of_item(world, good) } else { Vec::new() },
        }
    };
    let sections = by_category(world, goods)
        .into_iter()
        .map(|(category, goods)| Section::new(category, Body::Cards(goods.into_iter().map(card).collect())));
    Chapter { title: "Items", intro: Vec::new(), sections: sections.collect() }
}

/// The Engine's own lines for this reader, then what its screen shows in other ways: further uses, slots and binding.
fn rules<'a>(world: &World<'a>, good: &Good<'a>, audience: Audience) -> Vec<String> {
    let (ruleset, item) = (world.ruleset, good.item);
    let reader = if audience == Audience::GameMaster { Reader::GameMaster } else { Reader::Player };
    let mut lines = Vec::from_iter(rule_lines(ruleset, item, reader).iter().map(|line| capitalised(line)));
    lines.extend(item.data.get("moreUses").items().map(|more| {
        format!("{}. {}", Part::FurtherUse.title(ruleset, more), Part::FurtherUse.sentence(ruleset, item, more))
    }));
    let slots = item.slots().members().map(|(id, taken)| {
        let pieces = taken.num().filter(|taken| *taken > 1.0).map(|taken| format!("×{}", numeral(taken)));
        joined([ruleset.label(&id_kinds::SLOT, id), &pieces.unwrap_or_default()], " ")
    });
    let slots = joined(slots, ", ");
    lines.extend((!slots.is_empty()).then(|| format!("Slot: {slots}")));
    let restriction = item.data.at("binds/restriction").str().unwrap_or("needed");
    lines.extend(item.binds().then(|| format!("{}: {restriction}", ruleset.binding_word())));
    lines
}
