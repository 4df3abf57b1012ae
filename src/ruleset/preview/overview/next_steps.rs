//! What an author would sensibly do next, going by what the ruleset lacks.

use crate::{
    document::Address,
    ruleset::{
        model::{ItemData, Ruleset},
        preview::economy::World,
        schema::paths,
    },
    text::words::counted,
};

/// Fewer items than this need no rarities to tell them apart.
const MANY_ITEMS: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub enum Deed {
    AddCatalog,
    /// Adds a thing to the list at this address.
    Add(Address),
    Show(Address),
    ImportItems,
    Playtest,
    Export,
}

#[derive(Clone, Debug, PartialEq)]
pub struct NextStep {
    pub title: &'static str,
    pub why: String,
    pub button: &'static str,
    pub deed: Deed,
}

impl NextStep {
    fn new(title: &'static str, why: impl Into<String>, button: &'static str, deed: Deed) -> Self {
        Self { title, why: why.into(), button, deed }
    }
}

/// The most pressing first. A ruleset with errors cannot be exported, so that is not suggested for one.
pub fn next_steps(ruleset: Ruleset<'_>, has_errors: bool) -> Vec<NextStep> {
    let world = World::plain(ruleset);
    if world.goods().is_empty() && world.blind_spot().is_none() {
        return first_items(ruleset);
    }
    let lacking = [prices(&world), sellers(&world), loot(&world), kits(&world), sources(&world), rarities(&world)];
    let mut steps: Vec<NextStep> = lacking.into_iter().flatten().collect();
    let why = "Equip a test character, and see what the items do to their sheet and their rolls.";
    steps.push(NextStep::new("Try it out", why, "Open Playtest", Deed::Playtest));
    if !has_errors {
        let why = "Nothing here would make the Engine refuse it. Export makes the file to import there.";
        steps.push(NextStep::new("Take it to the Engine", why, "Export the ruleset…", Deed::Export));
    }
    steps
}

fn first_items(ruleset: Ruleset<'_>) -> Vec<NextStep> {
    let Some(catalog) = ruleset.item_catalogs().next() else {
        let why = "Items are kept in catalogs. Most rulesets need only one.";
        return vec![NextStep::new("Make room for items", why, "Add a catalog", Deed::AddCatalog)];
    };
    vec![
        NextStep::new(
            "Write your first item",
            "Start from a weapon, armor, a potion or a blank. Shops, loot and starting gear all draw on items.",
            "Add an item…",
            Deed::Add(catalog.entries_address()),
        ),
        NextStep::new(
            "Or bring a list",
            "If your items are in a spreadsheet already, import them all at once.",
            "Import a spreadsheet…",
            Deed::ImportItems,
        ),
        NextStep::new(
            "Choose your words",
            "Categories, rarities and tags sort your items. Sellers and loot tables pick by them.",
            "Open the categories",
            Deed::Show(ruleset.address(paths::CATEGORIES)),
        ),
    ]
}

/// Some items are priceless on purpose, so this speaks up only while most are.
fn prices(world: &World<'_>) -> Option<NextStep> {
    if world.money.coins.is_empty() {
        let deed = Deed::Add(world.ruleset.address(paths::CURRENCIES));
        return Some(NextStep::new("Mint some coins", "Without money, nothing has a price.", "Add money", deed));
    }
    let unpriced: Vec<_> = world.goods().iter().filter(|good| !good.item.cost().exists()).collect();
    let first = unpriced.first().filter(|_| unpriced.len() * 2 > world.goods().len())?;
    let why = format!("No seller can sell {} without a cost.", counted(unpriced.len(), "item"));
    Some(NextStep::new("Set prices", why, "Open the first", Deed::Show(first.item.entry.address())))
}

fn sellers(world: &World<'_>) -> Option<NextStep> {
    let is_lacking = world.sellers().next().is_none() && world.goods().iter().any(|good| good.cost.is_some());
    let why = "Items have prices, but no one sells them yet.";
    let deed = Deed::Add(world.ruleset.address(paths::SELLERS));
    is_lacking.then(|| NextStep::new("Open a shop", why, "Add a seller", deed))
}

fn loot(world: &World<'_>) -> Option<NextStep> {
    let Some(first) = world.tables().next() else {
        let why = "A loot table says what a beaten creature drops, and how often.";
        let deed = Deed::Add(world.ruleset.address(paths::LOOT_TABLES));
        return Some(NextStep::new("Hide some treasure", why, "Add a loot table", deed));
    };
    let gives_only_coins = world.tables().flat_map(|table| table.get("entries").items()).all(|line| line.has("coins"));
    let why = "No loot table gives an item yet.";
    gives_only_coins
        .then(|| NextStep::new("Put items in the loot", why, "Open the loot table", Deed::Show(first.address())))
}

fn kits(world: &World<'_>) -> Option<NextStep> {
    let why = "A kit is what a new character starts with. Without one, their bag is empty.";
    let deed = Deed::Add(world.ruleset.address(paths::STARTING_GEAR));
    world.ruleset.starting_gear().is_empty().then(|| NextStep::new("Pack starting gear", why, "Add a kit", deed))
}

/// Items that not even the Game Master may hand out. Until there is a seller, adding one is the step.
fn sources(world: &World<'_>) -> Option<NextStep> {
    world.sellers().next()?;
    let mut lost = world.unobtainable();
    lost.retain(|good| !world.is_gm_to_give(good));
    let deed = Deed::Show(lost.first()?.item.entry.address());
    let why = format!("Nothing sells, drops or gives {}, and the Game Master may not.", counted(lost.len(), "item"));
    Some(NextStep::new("Bring every item into play", why, "Open the first of them", deed))
}

fn rarities(world: &World<'_>) -> Option<NextStep> {
    let is_lacking = world.goods().len() >= MANY_ITEMS && world.ruleset.rarities().is_empty();
    let why = "With rarities, shops and loot can keep the best items scarce.";
    let deed = Deed::Add(world.ruleset.address(paths::RARITIES));
    is_lacking.then(|| NextStep::new("Rank items by rarity", why, "Add a rarity", deed))
}
