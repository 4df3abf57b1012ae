//! The tabs of a ruleset.

use egui::Ui;
use serde_json::json;

use super::{Content, Section, Tab};
use crate::{
    document::{Change, Document},
    ruleset::{
        model::{Catalog, Holds, Ruleset},
        preview::sheet,
        schema::paths,
    },
    text::words::numeral,
    ui::{
        economy,
        form::{Field, Form, Keys},
        play, preview,
        theme::GAP,
        widgets::{Icon, card, hint, quiet_button, wrapped},
        wiring,
    },
};

pub fn tabs(document: &Document) -> Vec<Tab> {
    let ruleset = Ruleset::new(document);
    let list = |title, path, noun, about| Section::new(title, ruleset.address(path), Content::Things(noun), about);
    let only =
        |title, path, keys, about| Section::new(title, ruleset.address(path), Content::Form(Keys::Only(keys)), about);
    let form = |title, path, except, about| {
        Section::new(title, ruleset.address(path), Content::Form(Keys::Except(except)), about)
    };
    let catalogs = |holds, noun, about| {
        let held = ruleset.catalogs().filter(move |catalog| catalog.holds == holds);
        held.map(move |catalog| catalog_section(ruleset, catalog, noun, about))
    };

    let overview = vec![
        only(
            "Ruleset",
            "",
            &["name", "id", "version", "edition", "license", "coverage"],
            "What the Engine lists this ruleset as.",
        ),
        only(
            "Item rules",
            "items",
            &["propose", "native", "freeform", "drawOnUse", "needsWaivedBy"],
            "Switches that hold for all items.",
        ),
        only(
            "Spotting fakes",
            "items",
            &["passiveBase", "warnBy", "namesItAt", "revealsFakes"],
            "How a character notices that an item is not what it seems.",
        ),
        form("Game Master", "gm", &[], "What the Game Master is told about checks and about the sheet."),
    ];
    let categories = vec![
        list(
            "Categories",
            paths::CATEGORIES,
            "category",
            "Every item is of one category. Sellers and loot tables pick items by it.",
        ),
        list("Rarities", paths::RARITIES, "rarity", "How rare an item is. List the commonest first."),
        list(
            "Rarity caps",
            paths::RARITY_CAPS,
            "rarity cap",
            "The most that an item of a rarity may have when the Game Master invents it.",
        ),
        list(
            "Tags",
            paths::TAGS,
            "tag",
            "Words that an item can have any number of. Ammunition, sellers and loot go by them.",
        ),
    ];
    let stats = vec![
        list(
            "Stats",
            paths::STATS,
            "stat",
            "What items are measured by, such as weight or armor. Formulas and attacks can read a stat.",
        )
        .action(wiring::on_stat),
    ];
    let slots = vec![
        list(
            "Slots",
            paths::SLOTS,
            "slot",
            "Where items are worn or held, and how many of each place a character has.",
        ),
        form(
            "Binding",
            paths::BINDING,
            &[],
            "Some items work only once bound to a character, who can bind only so many. Often called attunement.",
        ),
        form("Carrying", paths::CARRY, &[], "Which stat is an item's weight, and how much a character can carry."),
    ];
    let money = vec![list(
        "Currencies",
        paths::CURRENCIES,
        "currency",
        "Coins that can be changed into one another. The smallest is worth 1.",
    )];
    let items = catalogs(
        Holds::Items,
        "item",
        "A catalog is a list of items that players pick from and that sellers and loot draw on.",
    )
    .map(|section| section.action(wiring::on_item))
    .collect();
    let loot = vec![
        list(
            "Loot tables",
            paths::LOOT_TABLES,
            "loot table",
            "What a creature drops or a seller has in stock. Each roll picks one line, by weight.",
        )
        .action(wiring::on_table),
    ];
    let sellers = vec![
        list("Sellers", paths::SELLERS, "seller", "The kinds of shop, and what each of them sells."),
        list(
            "Place sizes",
            paths::PLACES,
            "place size",
            "How big a place can be, smallest first. Larger places sell more.",
        ),
        list(
            "Price levels",
            paths::PRICE_LEVELS,
            "price level",
            "What the Game Master may ask, as a multiple of an item's cost.",
        ),
        form(
            "Market rules",
            paths::MARKET,
            &["sellers", "places", "prices"],
            "What is sold from which size of place, what is never sold, and what sellers pay.",
        ),
    ];
    let gear = vec![list(
        "Starting gear",
        paths::STARTING_GEAR,
        "kit",
        "What a new character can start with, and the choices they make.",
    )];
    let character = vec![
        list("Abilities", paths::ABILITIES, "ability", "The scores that every character has."),
        list("Skills", paths::SKILLS, "skill", "What a character can be trained in."),
        list("Saves", paths::SAVES, "save", "The rolls that resist an effect."),
        list("Fields", paths::FIELDS, "field", "What a player writes on the sheet, such as a level."),
        list("Derived values", paths::DERIVED, "derived value", "Formulas. Each may read those above it.")
            .extra(formula),
        list("Pools", paths::POOLS, "pool", "What is spent and restored, such as health."),
        list("Conditions", paths::CONDITIONS, "condition", "States that an item or a blow can put on someone.")
            .extra(fight_effect),
        list("Rests", "rests", "rest", "Ways to recover. Items with charges recharge on them."),
    ];
    let mut combat = vec![
        form(
            "Fight rules",
            "combat",
            &["conditions", "threat"],
            "The ruleset's own fights. Without them, the Engine never reads an item's attack.",
        ),
        list(
            "Budgets",
            paths::BUDGETS,
            "budget",
            "What a turn is spent from, such as an action. The first is the main one.",
        ),
        list("Condition effects", paths::CONDITION_EFFECTS, "condition effect", "What a condition does in a fight."),
        list(
            "Threat tiers",
            paths::THREAT_TIERS,
            "threat tier",
            "How dangerous a creature is. Every creature needs one.",
        ),
    ];
    combat.extend(catalogs(Holds::Creatures, "creature", "Opponents, and what they drop."));
    let layers = vec![list(
        "Layers",
        "layers",
        "layer",
        "Variants that a game can switch on: a layer hides items, removes coins or sellers, or replaces loot tables.",
    )];

    vec![
        Tab::new("Overview", Icon::LayoutDashboard, overview).preview(economy::overview),
        Tab { starts_group: true, ..Tab::new("Categories", Icon::Shapes, categories).preview(play::caps::show) },
        Tab::new("Stats", Icon::Ruler, stats).preview(preview::words::show),
        Tab::new("Slots", Icon::Shirt, slots).preview(preview::words::show),
        Tab::new("Money", Icon::Coins, money).preview(economy::money),
        Tab {
            is_home: true,
            starts_group: true,
            ..Tab::new("Items", Icon::Swords, items).preview(preview::item::show)
        },
        Tab::new("Loot tables", Icon::Dices, loot).preview(economy::loot),
        Tab::new("Sellers", Icon::Store, sellers).preview(economy::market),
        Tab::new("Starting gear", Icon::Backpack, gear).preview(play::gear::show),
        Tab { starts_group: true, ..Tab::new("Character", Icon::User, character).preview(play::blank::character) },
        Tab::new("Combat", Icon::Shield, combat).preview(play::blank::combat),
        Tab::new("Layers", Icon::Layers, layers).preview(economy::layer),
        Tab { starts_group: true, ..Tab::custom(play::TITLE, Icon::FlaskConical, play::tab).preview(play::preview) },
    ]
}

fn catalog_section(ruleset: Ruleset<'_>, catalog: Catalog<'_>, noun: &'static str, about: &'static str) -> Section {
    let header = catalog.header.address();
    let file = catalog.header.get("asset").str().and_then(|asset| ruleset.document.text(asset));
    let entries = match file {
        Some(file) if !catalog.header.has("entries") => file.address("entries"),
        _ => header.child("entries"),
    };
    Section { header: Some(header), ..Section::new(catalog.label(), entries, Content::Things(noun), about) }
}

/// A derived value in words, and what it comes to.
fn formula<'a>(form: &mut Form<'_, 'a>, ui: &mut Ui, derived: &Field<'a>) {
    let ruleset = form.cx.ruleset();
    let value = sheet::Sheet::blank(ruleset).derived(derived.node.get("id").str().unwrap_or_default());
    ui.add_space(GAP);
    card(ui, |ui| {
        wrapped(ui, sheet::formula_words(ruleset, derived.node));
        hint(ui, format!("{} on a blank sheet", numeral(value)));
    });
}

/// The other half of a condition, which the file keeps under `combat`.
fn fight_effect<'a>(form: &mut Form<'_, 'a>, ui: &mut Ui, condition: &Field<'a>) {
    let (ruleset, id) = (form.cx.ruleset(), condition.node.get("id").str());
    ui.add_space(GAP);
    let effect = ruleset.at(paths::CONDITION_EFFECTS).items().find(|effect| effect.get("condition").str() == id);
    match effect.and_then(|effect| Field::at(form.cx, &effect.address())) {
        Some(effect) => {
            let effect = Field { removal: Some(Change::Remove(effect.address.clone())), ..effect.named("In a fight") };
            form.group(ui, &effect, |form, ui| form.page(ui, &effect, Keys::Except(&["condition"])));
        }
        None if !ruleset.root.has("combat") => {
            drop(hint(ui, "A condition changes numbers only once the Combat tab has fight rules."))
        }
        None => {
            if quiet_button(ui, Icon::Plus, "Give it an effect in a fight").clicked() {
                form.cx.edit(
                    "Add condition effect",
                    [Change::Append(ruleset.address(paths::CONDITION_EFFECTS), json!({ "condition": id }))],
                );
            }
        }
    }
}
