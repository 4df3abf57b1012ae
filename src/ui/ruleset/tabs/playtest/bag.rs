//! The test character's bag, and what it does to them.

use egui::{Align, Button, DragValue, Label, Layout, RichText, Ui};

use crate::{
    document::Address,
    ruleset::{
        model::{Item, ItemData},
        preview::{
            economy::World,
            item_text::{Card, Holding},
            playtest::{Carried, EquippedCharacter, MOST_HELD, Shift, Thing, What},
        },
    },
    shape::Severity,
    text::words::numeral,
    ui::{
        editor::cx::Cx,
        kit::{
            theme::{ROW, tokens},
            widgets::{
                Choice, Icon, Picked, caption, chip, hint, icon_button, icon_text_button, pick_from, quiet_button,
                severity_icon, wrapped,
            },
        },
        ruleset::preview::{
            item_card::player_card,
            property,
            tester::{change, readout},
        },
    },
};

struct Bag {
    /// Each with whether it tells of trouble.
    chips: Vec<(String, bool)>,
    lines: Vec<Line>,
    shortfalls: Vec<String>,
    shifts: Vec<Shift>,
    effects: Vec<String>,
}

struct Line {
    name: String,
    holding: Holding,
    /// Its weight, or what is wrong with it.
    note: String,
    item: Option<(Address, Card)>,
    actions: Vec<Action>,
}

/// A button under a line: the holding it leads to, or why it is refused.
struct Action {
    label: &'static str,
    outcome: Result<Holding, String>,
}

impl Bag {
    fn new(bearer: &EquippedCharacter<'_, '_>) -> Self {
        let lines = bearer.carried.iter().map(|carried| Line::new(bearer, *carried)).collect();
        Self {
            chips: bearer.chips(),
            lines,
            shortfalls: bearer.shortfalls(),
            shifts: bearer.shifts(),
            effects: bearer.effects(),
        }
    }
}

impl Line {
    fn new<'a>(bearer: &EquippedCharacter<'_, 'a>, carried: Carried<'a>) -> Self {
        let (holding, weight) = (carried.holding, carried.weight * f64::from(carried.holding.count));
        let counted =
            |count, word| (count > 0).then(|| if holding.count > 1 { format!("{count} {word}") } else { word });
        let notes = [
            matches!(carried.what, What::Missing(_)).then(|| "not in the ruleset".to_owned()),
            counted(holding.equipped, "equipped".to_owned()),
            counted(holding.bound, "bound".to_owned()),
            (weight > 0.0).then(|| bearer.weight_text(weight)),
        ];
        Self {
            name: carried.name().to_owned(),
            holding,
            note: notes.into_iter().flatten().collect::<Vec<_>>().join(" · "),
            item: carried.item().map(|item| (item.entry.address(), Card::held(bearer.world.ruleset, item, holding))),
            actions: carried.item().map(|item| actions(bearer, item, holding)).unwrap_or_default(),
        }
    }
}

fn actions<'a>(bearer: &EquippedCharacter<'_, 'a>, item: Item<'a>, now: Holding) -> Vec<Action> {
    let Holding { count, equipped, bound, unmasked } = now;
    let (takes_slots, binds, is_fake) = (!item.slots().is_empty(), item.binds(), item.is_fake());
    let all = [
        (
            takes_slots && equipped < count,
            "Equip",
            bearer.why_not_equip(item),
            Holding { equipped: equipped.saturating_add(1), ..now },
        ),
        (equipped > 0, "Take off", None, Holding { equipped: equipped.saturating_sub(1), ..now }),
        // Binding a fake shows what it is.
        (
            binds && bound < count,
            "Bind",
            bearer.why_not_bind(item),
            Holding { bound: bound.saturating_add(1), unmasked: true, ..now },
        ),
        (bound > 0, "Unbind", None, Holding { bound: bound.saturating_sub(1), ..now }),
        (is_fake, if unmasked { "Disguise" } else { "Unmask" }, None, Holding { unmasked: !unmasked, ..now }),
    ];
    let offered = all.into_iter().filter(|(is_offered, ..)| *is_offered);
    offered.map(|(_, label, refusal, after)| Action { label, outcome: refusal.map_or(Ok(after), Err) }).collect()
}

/// What the player's picker lists: visible items but services, then coins.
fn choices(world: &World<'_>) -> Vec<Choice<Thing>> {
    let items = world.visible_goods().filter(|good| !good.is_service()).map(|good| {
        let reference = good.item.reference().to_string();
        Choice::new(Thing::Item(reference.clone()), good.item.label(), reference)
    });
    let coins = world.money.coins.iter().filter(|coin| coin.in_play);
    items
        .chain(
            coins.map(|coin| Choice::new(Thing::Coin(coin.id.to_owned()), coin.label, world.money.family(*coin).label)),
        )
        .collect()
}

pub fn show(ui: &mut Ui, cx: &mut Cx<'_>) {
    let bag = readout(cx, (), Bag::new);
    caption(ui, "Bag", |ui| {
        let add = icon_text_button(ui, Icon::Plus, "Add to bag…");
        match pick_from(&add, Some("A plain item"), || choices(&World::new(cx.ruleset(), &cx.layers()))) {
            Some(Picked::Value(thing)) => change(cx, |character| _ = character.add(thing, 1)),
            Some(Picked::New(name)) if !name.is_empty() => {
                change(cx, |character| _ = character.add(Thing::Plain(name), 1))
            }
            _ => {}
        }
        if !bag.lines.is_empty() && quiet_button(ui, Icon::Trash2, "Empty the bag").clicked() {
            change(cx, |character| (character.bag, character.kits) = Default::default());
        }
    });
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 0.0);
        for (text, is_trouble) in &bag.chips {
            if *is_trouble {
                ui.label(severity_icon(ui, Severity::Warning));
            }
            chip(ui, text).on_hover_text(text);
        }
    });
    if bag.lines.is_empty() {
        hint(
            ui,
            "Add items and coins, then equip and bind them to see what they do. Starting gear can fill the bag too.",
        );
    }
    for (index, line) in bag.lines.iter().enumerate() {
        ui.push_id(index, |ui| show_line(ui, cx, index, line));
    }
    if !bag.shortfalls.is_empty() {
        caption(ui, "Unmet requirements", |_| {});
        for shortfall in &bag.shortfalls {
            wrapped(ui, RichText::new(shortfall).color(tokens(ui).warning));
        }
    }
    if !bag.shifts.is_empty() || !bag.effects.is_empty() {
        caption(ui, "What the bag changes", |_| {});
        for Shift { label, without, with } in &bag.shifts {
            property(ui, label, |ui| _ = ui.label(format!("{} → {}", numeral(*without), numeral(*with))));
        }
        bag.effects.iter().for_each(|effect| drop(wrapped(ui, effect)));
    }
}

fn show_line(ui: &mut Ui, cx: &mut Cx<'_>, index: usize, line: &Line) {
    let (mut holding, mut is_removed) = (line.holding, false);
    ui.add(egui::Separator::default().spacing(2.0));
    ui.allocate_ui_with_layout(egui::vec2(ui.available_width(), ROW), Layout::right_to_left(Align::Center), |ui| {
        is_removed = icon_button(ui, Icon::X, &format!("Remove {}", line.name)).clicked();
        let mut count = holding.count;
        let drag = DragValue::new(&mut count).range(1..=MOST_HELD).speed(0.1).prefix("×");
        ui.add(drag).accessible_name(format!("Count of {}", line.name));
        holding.set_count(count);
        ui.label(RichText::new(&line.note).small().weak());
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| match &line.item {
            Some((address, card)) => {
                let name = Label::new(RichText::new(&line.name).color(tokens(ui).accent))
                    .truncate()
                    .show_tooltip_when_elided(false);
                let name = ui.add(name.sense(egui::Sense::click())).on_hover_cursor(egui::CursorIcon::PointingHand);
                if name.on_hover_ui(|ui| player_card(ui, card)).clicked() {
                    cx.go(address.clone());
                }
            }
            None => drop(ui.add(Label::new(&line.name).truncate())),
        });
    });
    if !line.actions.is_empty() {
        ui.horizontal_wrapped(|ui| {
            for Action { label, outcome } in &line.actions {
                let button = ui
                    .add_enabled(outcome.is_ok(), Button::new(*label))
                    .accessible_name(format!("{label} {}", line.name));
                match outcome {
                    Ok(after) if button.clicked() => holding = *after,
                    Ok(_) => {}
                    Err(why) => drop(ui.label(RichText::new(why).small().weak())),
                }
            }
        });
    }
    if is_removed || holding != line.holding {
        change(cx, |character| match character.bag.get_mut(index) {
            Some(_) if is_removed => drop(character.bag.remove(index)),
            Some(line) => line.holding = holding,
            None => {}
        });
    }
}
