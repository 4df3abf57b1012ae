//! Starting gear: the kits on offer, and what one gives for the options picked.

use std::collections::BTreeMap;

use super::{EquippedCharacter, Found, MOST_HELD, Thing};
use crate::{
    document::Node,
    odds::{Dice, Roller},
    ruleset::{
        model::{Amount, Item, ItemData, label_of},
        preview::{
            economy::{World, line_items},
            item_text::prefixed,
            sheet::Sheet,
        },
    },
    text::words::joined,
};

/// The kits under the headings of the player's dialog, by their position in the ruleset.
pub fn kit_sections(bearer: &EquippedCharacter<'_, '_>) -> Vec<(String, Vec<usize>)> {
    let sheet = bearer.sheet.without_play();
    let kits = sheet.ruleset.starting_gear().items();
    let fits: Vec<_> = kits.map(|kit| kit.get("fits").present().map(|fits| sheet.within(fits))).collect();
    let (fitting, any) = (format!("Fits {}'s sheet", bearer.character.name()), "For any character");
    let sections = match (fits.contains(&Some(true)), fits.contains(&Some(false))) {
        (true, _) => vec![(&*fitting, Some(true)), (any, None), ("Other gear", Some(false))],
        (false, true) => vec![("Gear", Some(false)), (any, None)],
        (false, false) => vec![("Gear", None)],
    };
    let members = |wanted| (0..fits.len()).filter(|kit| fits[*kit] == wanted).collect::<Vec<_>>();
    let sections = sections.into_iter().map(|(heading, wanted)| (heading.to_owned(), members(wanted)));
    sections.filter(|(_, kits)| !kits.is_empty()).collect()
}

/// A line of a kit: the choice it belongs to, if any, and its position.
pub type LineAt = (Option<usize>, usize);

/// What the player has decided so far.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Picks {
    /// The option picked for each choice.
    pub options: BTreeMap<usize, usize>,
    /// The item picked for each `oneOf` line.
    pub items: BTreeMap<LineAt, String>,
    /// Whether the kit is taken although the bag has had one of its group.
    pub again: bool,
}

/// A kit as one character is offered it.
pub struct Kit<'b, 'a> {
    pub node: Node<'a>,
    pub(super) bearer: &'b EquippedCharacter<'b, 'a>,
    found: Found<'a>,
}

#[derive(Clone, Debug)]
pub(super) struct Gift<'a> {
    pub thing: Thing,
    pub name: &'a str,
    pub count: u32,
    pub item: Option<Item<'a>>,
    /// Of one piece.
    pub weight: f64,
    pub equip: bool,
}

/// What a kit gives, merged, and the labels of what the layers leave out.
#[derive(Debug, Default)]
pub(super) struct Contents<'a> {
    pub gifts: Vec<Gift<'a>>,
    pub left_out: Vec<String>,
}

impl<'b, 'a> Kit<'b, 'a> {
    pub fn new(bearer: &'b EquippedCharacter<'b, 'a>, node: Node<'a>) -> Self {
        let options = node.get("choices").items().flat_map(|choice| choice.get("options").items());
        let lines = options.chain([node]).flat_map(|holder| holder.get("lines").items());
        Self { node, bearer, found: Found::new(bearer.world.ruleset, lines.flat_map(line_items)) }
    }

    pub fn offers(&self, option: Node<'_>) -> bool {
        is_offered(self.bearer.sheet.without_play(), option)
    }

    /// The items that a `oneOf` line lets the player pick from.
    pub fn pickable(&self, line: Node<'a>) -> Vec<Item<'a>> {
        let listed = line.get("oneOf").strs().filter_map(|reference| self.found.get(reference));
        listed.filter(|item| self.can_give(*item)).collect()
    }

    fn can_give(&self, item: Item<'_>) -> bool {
        !self.bearer.world.hides(item) && !item.is_service()
    }

    fn label(&self, reference: &'a str) -> &'a str {
        self.found.get(reference).map_or(reference, Item::label)
    }

    /// A line as the dialog words it. Coins that come to nothing are not shown.
    pub fn line_text(&self, line: Node<'a>) -> Option<String> {
        let many = Some(count_of(line)).filter(|count| *count > 1);
        let Some(coin) = line.get("coins").str() else {
            let name = line.get("item").str().map(|reference| self.label(reference)).or(line.get("name").str());
            let pick = || format!("Pick one{}", many.map(|count| format!(" ({count} of it)")).unwrap_or_default());
            return Some(name.map_or_else(pick, |name| format!("{name}{}", prefixed(" x", many))));
        };
        let money = &self.bearer.world.money;
        let coin = money.coin(coin).filter(|coin| money.family(*coin).in_play)?;
        if let Some(roll) = line.get("roll").str().filter(|_| !line.has("countFrom")) {
            let times = prefixed(" x ", line.get("times").int().filter(|times| *times > 1));
            return Some(format!("{roll}{times} {}, rolled when taken", coin.label));
        }
        let count = coins_given(self.bearer.sheet.without_play(), line, |_| 0);
        money.restated(coin.times(count)).filter(|_| count > 0).map(|amount| amount.to_string())
    }

    /// Without a roller, coins that are still to be rolled count as nothing. The error says what is still to be done.
    pub(super) fn contents(&self, picks: &Picks, mut roller: Option<&mut Roller>) -> Result<Contents<'a>, String> {
        let mut holders = vec![(None, self.node)];
        for (index, choice) in self.node.get("choices").items().enumerate() {
            let options = choice.get("options");
            match picks.options.get(&index).map(|picked| options.nth(*picked)).filter(|option| self.offers(*option)) {
                Some(option) => holders.push((Some(index), option)),
                None if !options.items().any(|option| self.offers(option)) => {}
                None => return Err(format!("Pick an option for {}", label_of(choice))),
            }
        }
        let mut contents = Contents::default();
        for (choice, holder) in holders {
            for (index, line) in holder.get("lines").items().enumerate() {
                let roll = |dice| roller.as_deref_mut().map_or(0, |roller| roller.total(dice));
                match self.gift(line, picks.items.get(&(choice, index)), roll)? {
                    Ok(gift) => contents.add(gift),
                    Err(label) => contents.left_out.push(label),
                }
            }
        }
        Ok(contents)
    }

    /// What a line gives, or else the label under which it is reported as left out.
    fn gift(
        &self,
        line: Node<'a>,
        pick: Option<&String>,
        roll: impl FnOnce(Dice) -> i64,
    ) -> Result<Result<Gift<'a>, String>, String> {
        let (world, count) = (self.bearer.world, count_of(line));
        let plain = |thing, name| Gift { thing, name, count, item: None, weight: 0.0, equip: false };
        if let Some(name) = line.get("name").str() {
            return Ok(Ok(plain(Thing::Plain(name.to_owned()), name)));
        }
        if let Some(id) = line.get("coins").str() {
            let coin = world.money.coin(id).ok_or_else(|| format!("The ruleset has no coin \"{id}\""))?;
            let amount = world.money.restated(coin.times(coins_given(self.bearer.sheet.without_play(), line, roll)));
            return Ok(amount.ok_or_else(|| coin.label.to_owned()).map(|Amount { coin, count }| Gift {
                count: count.min(MOST_HELD.into()) as u32,
                weight: world.money.family(coin).coin_weight(),
                ..plain(Thing::Coin(coin.id.to_owned()), coin.label)
            }));
        }
        if let Some(unknown) = line_items(line).find(|reference| self.found.get(reference).is_none()) {
            return Err(format!("The ruleset has no item \"{unknown}\""));
        }
        let offered: Vec<_> =
            line_items(line).filter_map(|r| self.found.get(r)).filter(|item| self.can_give(*item)).collect();
        if offered.is_empty() {
            return Ok(Err(joined(line_items(line).map(|reference| self.label(reference)), " or ")));
        }
        let is_picked = |item: &Item<'_>| line.has("item") || pick == Some(&item.reference().to_string());
        let item = offered.into_iter().find(is_picked).ok_or("Pick an item for each line that says \"Pick one\"")?;
        Ok(Ok(Gift {
            item: Some(item),
            weight: item.weight(world.ruleset),
            equip: line.get("equip").is_true(),
            ..plain(Thing::Item(item.reference().to_string()), item.label())
        }))
    }
}

impl<'a> Contents<'a> {
    fn add(&mut self, gift: Gift<'a>) {
        match self.gifts.iter_mut().find(|earlier| earlier.thing.is(&gift.thing)) {
            Some(earlier) => {
                earlier.count = (earlier.count + gift.count).min(MOST_HELD);
                earlier.equip |= gift.equip;
            }
            None => self.gifts.extend((gift.count > 0).then_some(gift)),
        }
    }
}

/// The most that a kit can weigh, coins rolled at their highest, with the option of each choice that makes it so.
pub fn heaviest<'a>(
    world: &World<'_>,
    sheet: &Sheet<'_>,
    kit: Node<'a>,
    item_weight: impl Fn(&str) -> f64,
) -> (f64, Vec<Node<'a>>) {
    let line_weight = |line: Node<'_>| match line.get("coins").str().and_then(|id| world.money.coin(id)) {
        Some(coin) => coins_given(sheet, line, Dice::max) as f64 * world.money.family(coin).coin_weight(),
        None => line_items(line).map(&item_weight).fold(0.0, f64::max) * f64::from(count_of(line)),
    };
    let weight = |holder: Node<'_>| holder.get("lines").items().map(line_weight).sum::<f64>();
    let heaviest_option = |choice: Node<'a>| {
        let offered = choice.get("options").items().filter(|option| is_offered(sheet, *option));
        offered.map(|option| (weight(option), option)).max_by(|a, b| a.0.total_cmp(&b.0))
    };
    let (weights, options): (Vec<f64>, _) = kit.get("choices").items().filter_map(heaviest_option).unzip();
    (weight(kit) + weights.iter().sum::<f64>(), options)
}

fn is_offered(sheet: &Sheet<'_>, option: Node<'_>) -> bool {
    option.exists() && option.get("offeredWhen").present().is_none_or(|when| sheet.value(when) > 0.0)
}

pub(super) fn count_of(line: Node<'_>) -> u32 {
    line.get("count").int().map_or(1, |count| count.clamp(0, MOST_HELD.into()) as u32)
}

pub(super) fn coins_given(sheet: &Sheet<'_>, line: Node<'_>, roll: impl FnOnce(Dice) -> i64) -> u128 {
    let each = match (line.get("countFrom").present(), line.get("roll").str().and_then(Dice::parse_loose)) {
        (Some(reference), _) => sheet.value(reference).floor(),
        (None, Some(dice)) => roll(dice) as f64,
        (None, None) => return count_of(line).into(),
    };
    (each.max(0.0) * line.get("times").num().unwrap_or(1.0)) as u128
}
