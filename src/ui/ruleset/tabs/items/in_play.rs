//! What an item's preview adds for a fake, and for a use in the Engine's own fights.

use egui::{RichText, Ui};

use crate::{
    odds::percent,
    ruleset::{
        model::{Item, ItemData, Seller, id_of, label_of},
        preview::{
            item_text::{Card, GmEntry, Holding},
            playtest::{Clue, EquippedCharacter, Spotting, in_engine_fights},
        },
    },
    text::words::numeral,
    ui::{
        editor::cx::Cx,
        kit::{
            theme,
            widgets::{Choice, caption, card, copyable, hint, pick_one, wrapped},
        },
        ruleset::preview::{item_card::player_card, property, tester::readout, tester_link},
    },
};

pub const ENGINE_FIGHTS: &str = "In Classic and Tactical fights";

pub fn show(ui: &mut Ui, cx: &mut Cx<'_>, item: Item<'_>) {
    if let Some(effect) = in_engine_fights(cx.ruleset(), item) {
        caption(ui, ENGINE_FIGHTS, |_| {});
        wrapped(ui, effect);
    }
    if item.is_fake() {
        cx.with_state(|cx, seller| show_fake(ui, cx, item, seller));
    }
}

/// The id of the seller who offers the fake. Empty for none.
#[derive(Default)]
struct AtSeller(String);

struct Fake {
    entry: String,
    card: Card,
    /// The ids and labels of the dishonest sellers whose manner gives something away.
    sellers: Vec<(String, String)>,
    spotting: Spotting,
}

impl Fake {
    fn new<'a>(bearer: &EquippedCharacter<'_, 'a>, item: Item<'a>, seller: &str) -> Self {
        let (world, found_out) = (bearer.world, Holding { unmasked: true, ..Holding::default() });
        let sellers = world.sellers().filter(|seller| !Seller(*seller).is_honest() && seller.has("manner"));
        let seller = sellers.clone().find(|other| id_of(*other) == seller).unwrap_or(item.data.absent());
        Self {
            entry: GmEntry::held(world, item, found_out).to_string(),
            card: Card::held(world.ruleset, item, found_out),
            sellers: sellers.map(|seller| (id_of(seller).to_owned(), label_of(seller).to_owned())).collect(),
            spotting: Spotting::new(bearer, item, seller),
        }
    }
}

fn show_fake(ui: &mut Ui, cx: &mut Cx<'_>, item: Item<'_>, AtSeller(seller): &mut AtSeller) {
    let address = item.entry.address();
    let fake = readout(cx, (address.clone(), seller.clone()), |bearer| {
        Some(Fake::new(bearer, bearer.world.ruleset.item_at(&address)?, seller))
    });
    let Some(fake) = fake.as_ref() else { return };
    copyable(ui, "Once it is found out", &fake.entry);
    player_card(ui, &fake.card);

    caption(ui, "Chance to notice", |ui| tester_link(ui, cx));
    if !fake.sellers.is_empty() {
        property(ui, "Offered by", |ui| {
            let all =
                std::iter::once(("", "No seller")).chain(fake.sellers.iter().map(|(id, label)| (&**id, &**label)));
            let current = all.clone().rfind(|(id, _)| id.is_empty() || id == seller).unwrap_or_default().1;
            let choices = || all.map(|(id, label)| Choice::new(id.to_owned(), label, "")).collect();
            if let Some(id) = pick_one(ui, "Offered by", current, choices) {
                *seller = id;
            }
        });
    }
    let Spotting { clues, warning, inspected, reveals } = &fake.spotting;
    let chance = |ui: &mut Ui, label: &str, chance: Option<f64>| {
        property(ui, label, |ui| _ = ui.label(theme::bold(chance.map_or("not worked out".to_owned(), percent))));
    };
    chance(ui, "Notices it while a friend buys it", *warning);
    match inspected.and_then(|index| clues.get(index)) {
        Some(clue) => {
            chance(ui, "Spots it on a close look", clue.chance);
            if clue.naming_chance > 0.0 {
                chance(ui, "Also learns what it really is", Some(clue.naming_chance));
            }
        }
        None if clues.is_empty() => {
            hint(ui, "It has no tells, so a close look finds nothing to check.");
        }
        None => {
            hint(ui, "No tell is open to this character, so a close look finds nothing to check.");
        }
    }
    if !clues.is_empty() {
        card(ui, |ui| {
            clues.iter().enumerate().for_each(|(index, clue)| show_clue(ui, clue, Some(index) == *inspected))
        });
    }
    if !reveals.is_empty() {
        copyable(ui, "Ways of seeing through it", &reveals.join("\n"));
    }
}

fn show_clue(ui: &mut Ui, clue: &Clue, is_rolled: bool) {
    let rolled = clue.chance.map(|chance| format!(", {} on a roll", percent(chance))).unwrap_or_default();
    let odds = clue.closed.map_or_else(|| format!("passive {}{rolled}", numeral(clue.passive)), str::to_lowercase);
    let text = format!("{} against {}: {odds}", clue.label, numeral(clue.dc));
    if is_rolled {
        wrapped(ui, theme::bold(text)).on_hover_text("A close look rolls this one, the likeliest to succeed");
    } else {
        wrapped(ui, text);
    }
    wrapped(ui, RichText::new(&clue.says).small().weak());
}
