//! The Starting gear tab. Its preview is the player's dialog, working, for the test character.

use egui::{Button, RichText, Ui};

use super::sections;
use crate::{
    document::{Address, Node},
    odds::Roller,
    ruleset::{
        model::{Ruleset, id_of, label_of},
        preview::{
            economy::World,
            playtest::{EquippedCharacter, Kit, LineAt, Picks, Taken, kit_sections},
        },
        schema::paths,
    },
    text::words::joined,
    ui::{
        editor::{cx::Cx, tab::Tab},
        kit::{
            theme::{self, GAP, tokens},
            toast::Toast,
            widgets::{Choice, Icon, caption, card, copyable, hint, pick_one, wrapped},
        },
        ruleset::preview::{
            kept::save_when_idle,
            tester::{change, readout, test_character},
            tester_link,
        },
    },
};

pub fn tab(ruleset: Ruleset<'_>) -> Tab {
    let sections = vec![sections::list(
        ruleset,
        "Starting gear",
        paths::STARTING_GEAR,
        "kit",
        "What a new character can start with, and the choices they make.",
    )];
    Tab::new("Starting gear", Icon::Backpack, sections).preview(preview)
}

struct PlayerDialog {
    /// Under each heading, the kits' addresses and labels.
    sections: Vec<(String, Vec<(Address, String)>)>,
    kit: Option<Offer>,
}

struct Offer {
    label: String,
    summary: Option<String>,
    lines: Vec<Line>,
    choices: Vec<Question>,
    /// The label of the take-again box, when the bag has had a kit of this group.
    again: Option<String>,
    outcome: Result<Taken, String>,
}

struct Question {
    label: String,
    /// Each option's label, and whether it is offered.
    options: Vec<(String, bool)>,
    /// Those of the option picked.
    lines: Vec<Line>,
}

struct Line {
    at: LineAt,
    text: String,
    /// For a `oneOf` line, the references and labels to pick from.
    pickable: Vec<(String, String)>,
}

/// The picks made so far, and the kit they are for.
#[derive(Clone, Default, PartialEq)]
struct Picking(Option<Address>, Picks);

impl PlayerDialog {
    fn new(bearer: &EquippedCharacter<'_, '_>, Picking(selected, picks): &Picking) -> Self {
        let ruleset = bearer.world.ruleset;
        let kits = ruleset.starting_gear();
        let listed = |index| {
            let kit = kits.nth(index);
            let taken = if bearer.character.kits.iter().any(|id| id == id_of(kit)) { " (Taken)" } else { "" };
            (kit.address(), format!("{}{taken}", label_of(kit)))
        };
        let sections =
            kit_sections(bearer).into_iter().map(|(heading, kits)| (heading, kits.into_iter().map(listed).collect()));
        let kit = selected.as_ref().map(|address| ruleset.document.node(address)).filter(|kit| kit.is_object());
        Self {
            sections: sections.collect(),
            kit: kit.map(|kit| Offer::new(&Kit::new(bearer, kit), picks, bearer.character.name())),
        }
    }
}

impl Offer {
    fn new<'a>(kit: &Kit<'_, 'a>, picks: &Picks, who: &str) -> Self {
        let lines = |holder: Node<'a>, choice| {
            let lines = holder.get("lines").items().enumerate().filter_map(|(index, line)| {
                let pickable =
                    kit.pickable(line).into_iter().map(|item| (item.reference().to_string(), item.label().to_owned()));
                Some(Line { at: (choice, index), text: kit.line_text(line)?, pickable: pickable.collect() })
            });
            lines.collect::<Vec<_>>()
        };
        let question = |(index, choice): (usize, Node<'a>)| {
            let options = choice.get("options");
            let picked =
                picks.options.get(&index).map(|picked| options.nth(*picked)).filter(|option| kit.offers(*option));
            Question {
                label: label_of(choice).to_owned(),
                options: options.items().map(|option| (label_of(option).to_owned(), kit.offers(option))).collect(),
                lines: picked.map(|option| lines(option, Some(index))).unwrap_or_default(),
            }
        };
        let again = |earlier| {
            format!("{who} already took {}. Take this too, with the Game Master's agreement.", label_of(earlier))
        };
        Self {
            label: label_of(kit.node).to_owned(),
            summary: kit.node.get("summary").str().map(str::to_owned),
            lines: lines(kit.node, None),
            choices: kit.node.get("choices").items().enumerate().map(question).collect(),
            again: kit.earlier().map(again),
            outcome: kit.take(picks, None),
        }
    }
}

fn preview(ui: &mut Ui, cx: &mut Cx<'_>) {
    save_when_idle(ui, cx);
    cx.with_state(|cx, picking: &mut Picking| {
        if picking.0 != cx.selected() {
            *picking = Picking(cx.selected(), Picks::default());
        }
        let dialog = readout(cx, picking.clone(), |bearer| PlayerDialog::new(bearer, picking));
        caption(ui, "The player's dialog", |ui| tester_link(ui, cx));
        if dialog.sections.is_empty() {
            hint(ui, "Add a kit to try it here as a player would.");
            return;
        }
        card(ui, |ui| {
            for (heading, kits) in &dialog.sections {
                ui.label(RichText::new(heading).small().weak());
                ui.horizontal_wrapped(|ui| {
                    for (address, label) in kits {
                        if ui.add(Button::new(label).selected(picking.0.as_ref() == Some(address)).truncate()).clicked()
                        {
                            cx.go(address.clone());
                        }
                    }
                });
            }
            if let Some(offer) = &dialog.kit {
                ui.separator();
                if show_offer(ui, offer, &mut picking.1) {
                    take(cx, picking);
                }
            }
        });
        if let Some(Offer { outcome: Ok(taken), .. }) = &dialog.kit {
            show_outcome(ui, taken);
        }
    });
}

/// Returns whether the kit is to be taken.
fn show_offer(ui: &mut Ui, offer: &Offer, picks: &mut Picks) -> bool {
    // The usual fill of a radio button is lost on a card.
    ui.visuals_mut().widgets.inactive.bg_fill = tokens(ui).hover;
    if let Some(summary) = &offer.summary {
        hint(ui, summary);
    }
    if !offer.lines.is_empty() {
        wrapped(ui, theme::bold("Always included"));
        show_lines(ui, &offer.lines, picks);
    }
    for (index, question) in offer.choices.iter().enumerate() {
        ui.add_space(GAP / 2.0);
        wrapped(ui, theme::bold(&question.label));
        for (option, (label, is_offered)) in question.options.iter().enumerate() {
            let is_picked = *is_offered && picks.options.get(&index) == Some(&option);
            let radio = ui.add_enabled(*is_offered, egui::RadioButton::new(is_picked, label));
            if radio.on_disabled_hover_text("Not offered to this character").clicked() {
                picks.options.insert(index, option);
            }
            if is_picked {
                ui.indent((index, option), |ui| show_lines(ui, &question.lines, picks));
            }
        }
    }
    ui.add_space(GAP);
    for remark in offer.outcome.iter().flat_map(|taken| &taken.remarks) {
        wrapped(ui, remark);
    }
    if let Some(again) = &offer.again {
        ui.checkbox(&mut picks.again, again);
    }
    let refusal = offer.outcome.as_ref().map_or_else(|open| Some(&**open), |taken| taken.after.as_ref().err().copied());
    let button = ui.add_enabled(refusal.is_none(), Button::new(format!("Take {}", offer.label)).truncate());
    if let Some(refusal) = refusal {
        let colour = if offer.outcome.is_ok() { tokens(ui).warning } else { tokens(ui).weak };
        wrapped(ui, RichText::new(refusal).color(colour));
    }
    button.on_hover_text("Puts it in the test character's bag").clicked()
}

fn show_lines(ui: &mut Ui, lines: &[Line], picks: &mut Picks) {
    let (given, to_pick): (Vec<_>, Vec<_>) = lines.iter().partition(|line| line.pickable.is_empty());
    if !given.is_empty() {
        wrapped(ui, joined(given.iter().map(|line| &line.text), " · "));
    }
    for line in to_pick {
        let picked = line.pickable.iter().find(|(reference, _)| picks.items.get(&line.at) == Some(reference));
        let choices =
            || line.pickable.iter().map(|(reference, label)| Choice::new(reference.clone(), label, "")).collect();
        ui.horizontal(|ui| {
            ui.label(&line.text);
            let reference = pick_one(ui, &line.text, picked.map_or("…", |(_, label)| label), choices);
            picks.items.extend(reference.map(|reference| (line.at, reference)));
        });
    }
}

fn show_outcome(ui: &mut Ui, taken: &Taken) {
    let parts = [
        ("Goes in the bag", &taken.entries),
        ("Gets equipped", &taken.equipped),
        ("Stays unequipped, for want of a slot", &taken.unequipped),
    ];
    for (title, names) in parts.into_iter().filter(|(_, names)| !names.is_empty()) {
        caption(ui, title, |_| {});
        wrapped(ui, names.join(" · "));
    }
    if taken.after.is_ok() {
        copyable(ui, "Journal entry", &taken.journal);
    }
}

/// Takes the kit again with its coins rolled, which may yet make it too heavy.
fn take(cx: &mut Cx<'_>, Picking(selected, picks): &Picking) {
    let Some(address) = selected else { return };
    let (layers, character) = (cx.layers(), test_character(cx));
    let world = World::new(cx.ruleset(), &layers);
    let bearer = EquippedCharacter::new(&world, &character);
    let taken = Kit::new(&bearer, cx.document.node(address)).take(picks, Some(&mut Roller::seeded(fastrand::u64(..))));
    match taken.and_then(|taken| Ok(taken.after?)) {
        Ok(after) => {
            cx.toast(Toast::done(format!("It is in {}'s bag, in the Playtest tab", after.name())));
            change(cx, |character| *character = after);
        }
        Err(why) => cx.toast(Toast::failed(format!("The kit was not taken. {why}"))),
    }
}
