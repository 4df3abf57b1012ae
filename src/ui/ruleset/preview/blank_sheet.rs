//! The previews of the Character and Combat tabs: a blank sheet's numbers, and conditions in words.

use egui::{CursorIcon, Label, RichText, Sense, Ui};

use super::{property, tester::readout};
use crate::{
    document::{Address, Node},
    ruleset::{
        MARINARA,
        edit::formula::{Terms, helpers_of},
        model::{Ruleset, id_of, label_of},
        preview::{
            item_text::{Reader, effect_phrases, prefixed, signed},
            sheet::{Sheet, formula_words, words},
        },
        schema::paths,
    },
    shape::{Schema, Type},
    text::words::{joined, numeral},
    ui::{
        editor::cx::Cx,
        kit::{
            theme,
            widgets::{caption, card, hint, wrapped},
        },
    },
};

/// The keys of a condition that its words account for.
const WORDED: [&str; 11] = [
    "condition",
    "effects",
    "modifiers",
    "skills",
    "saves",
    "failsSaves",
    "abilities",
    "resist",
    "vulnerable",
    "immune",
    "conditionImmunities",
];

struct Entry {
    address: Address,
    label: String,
    value: String,
    words: String,
    /// Whether a blank sheet leaves it out. It is then shown only while selected.
    is_hidden: bool,
}

impl Entry {
    fn new(node: Node<'_>, label: &str, value: String, words: String) -> Self {
        Self { address: node.address(), label: label.to_owned(), value, words, is_hidden: false }
    }
}

type Parts = Vec<(&'static str, Vec<Entry>)>;

pub fn character(ui: &mut Ui, cx: &mut Cx<'_>) {
    let is_condition =
        cx.selected().is_some_and(|selected| cx.ruleset().address(paths::CONDITIONS).contains(&selected));
    if is_condition {
        show(ui, cx, "conditions", |ruleset| vec![("Conditions in a fight", conditions(ruleset, false))]);
    } else {
        show(ui, cx, "sheet", sheet_parts);
    }
}

pub fn combat(ui: &mut Ui, cx: &mut Cx<'_>) {
    if !cx.ruleset().root.has("combat") {
        caption(ui, "Fights", |_| {});
        hint(
            ui,
            "Without fight rules, the Engine runs its own Classic and Tactical fights. An item's preview says what its use does in them.",
        );
        return;
    }
    show(ui, cx, "combat", |ruleset| {
        vec![("A blank sheet in a fight", fight_numbers(ruleset)), ("Conditions", conditions(ruleset, true))]
    });
}

/// A formula that was typed is shown whole, not by the names of its parts.
fn worked_out(ruleset: Ruleset<'_>, derived: Node<'_>) -> String {
    let has_parts = !helpers_of(ruleset, derived).is_empty();
    let typed = has_parts.then(|| Terms::new(ruleset).formula_of_derived(ruleset, derived)).flatten();
    typed.map_or_else(|| formula_words(ruleset, derived), |formula| formula.to_string())
}

fn sheet_parts(ruleset: Ruleset<'_>) -> Parts {
    let sheet = Sheet::blank(ruleset);
    let part = |path, say: &dyn Fn(Node<'_>) -> (String, String)| {
        let entries = ruleset.at(path).items().map(|node| {
            let (value, words) = say(node);
            Entry { is_hidden: sheet.hides(node), ..Entry::new(node, label_of(node), value, words) }
        });
        entries.collect()
    };
    let ability = |ability: Node<'_>| {
        let (score, modifier) = (sheet.score(id_of(ability)), sheet.modifier(id_of(ability)));
        let modifier = (modifier != score).then(|| format!("({})", signed(modifier)));
        (
            numeral(score) + &prefixed(" ", modifier),
            joined(ability.get("value").items().map(|part| words(ruleset, part)), " + "),
        )
    };
    let skill = |skill: Node<'_>| (signed(sheet.skill(skill)), String::new());
    let pool = |pool: Node<'_>| {
        let most = if pool.at("max/const").exists() {
            String::new()
        } else {
            format!("up to {}", words(ruleset, pool.get("max")))
        };
        (format!("{} of {}", numeral(sheet.standing(pool)), numeral(sheet.span(pool).1)), most)
    };
    let field = |field: Node<'_>| {
        let value = sheet.field(id_of(field));
        (value.as_str().map_or_else(|| value.to_string(), str::to_owned), String::new())
    };
    vec![
        ("Abilities on a blank sheet", part(paths::ABILITIES, &ability)),
        (
            "Derived values",
            part(paths::DERIVED, &|node| (numeral(sheet.derived(id_of(node))), worked_out(ruleset, node))),
        ),
        ("Pools", part(paths::POOLS, &pool)),
        ("Skills", part(paths::SKILLS, &skill)),
        ("Saves", part(paths::SAVES, &skill)),
        ("Fields", part(paths::FIELDS, &field)),
    ]
}

fn fight_numbers(ruleset: Ruleset<'_>) -> Vec<Entry> {
    let sheet = Sheet::blank(ruleset);
    let health = ruleset.at("combat/health/pool").str().map(|id| ruleset.pools().by_id(id).get("max"));
    let paths = [
        ("Defense", "combat/defense"),
        ("Initiative modifier", "combat/initiative/modifier"),
        ("Initiative pool", "combat/initiative/pool"),
        ("Soak", "combat/pool/soak/all"),
        ("Movement", "combat/economy/movement"),
    ];
    let references =
        health.map(|max| ("Health", max)).into_iter().chain(paths.map(|(label, path)| (label, ruleset.at(path))));
    let entries = references.filter(|(_, reference)| reference.exists()).map(|(label, reference)| {
        let formula = reference.get("derived").str().and_then(|id| ruleset.derived().by_id(id).present());
        let (value, name) = (numeral(sheet.value(reference)), words(ruleset, reference));
        let name = if name == value { String::new() } else { name };
        Entry::new(
            reference,
            label,
            value,
            name + &prefixed(" = ", formula.map(|formula| worked_out(ruleset, formula))),
        )
    });
    entries.collect()
}

/// Each condition with its effect, leading to the effect or to the condition's own declaration.
fn conditions(ruleset: Ruleset<'_>, to_effects: bool) -> Vec<Entry> {
    let entries = ruleset.conditions().items().map(|condition| {
        let effect = ruleset.fight_rules(id_of(condition)).present();
        let said = effect.map(|effect| effect_words(ruleset, effect));
        let said = said.filter(|said| !said.is_empty()).unwrap_or("changes nothing in a fight".to_owned());
        Entry::new(effect.filter(|_| to_effects).unwrap_or(condition), label_of(condition), String::new(), said)
    });
    entries.collect()
}

/// An item's phrases where there are any. For the rest, the forms' labels.
fn effect_words<'a>(ruleset: Ruleset<'a>, effect: Node<'a>) -> String {
    let place = |node: Node<'_>| MARINARA.locate(ruleset.document, &node.address());
    let labelled = |id: &str| {
        let word = effect.get("effects").items().find(|word| word.str() == Some(id))?;
        let Type::Choice(choices) = &place(word)?.shape.ty else { return None };
        choices.iter().find(|(value, _)| value == id).map(|(_, label)| label.to_lowercase())
    };
    let phrases =
        effect_phrases(ruleset, effect, Reader::Player).into_iter().map(|phrase| labelled(&phrase).unwrap_or(phrase));
    let others = effect.members().filter(|(key, _)| !WORDED.contains(key)).map(|(key, value)| {
        place(value)
            .and_then(|place| place.key)
            .map_or_else(|| format!("has “{key}”"), |key| format!("has “{}”", key.label))
    });
    joined(phrases.chain(others), "; ")
}

/// The selected thing in a card, then all the rest.
fn show(ui: &mut Ui, cx: &mut Cx<'_>, name: &'static str, make: impl FnOnce(Ruleset<'_>) -> Parts) {
    let (parts, selected) = (readout(cx, name, |bearer| make(bearer.world.ruleset)), cx.selected());
    if let Some(entry) =
        parts.iter().flat_map(|(_, entries)| entries).find(|entry| selected.as_ref() == Some(&entry.address))
    {
        caption(ui, "Selected", |_| {});
        card(ui, |ui| {
            wrapped(ui, theme::bold(joined([&entry.label, &entry.value], ": ")));
            if !entry.words.is_empty() {
                wrapped(ui, &entry.words);
            }
            if entry.is_hidden {
                hint(ui, "A blank sheet does not show it.");
            }
        });
    }
    for (title, entries) in parts.iter().filter(|(_, entries)| entries.iter().any(|entry| !entry.is_hidden)) {
        caption(ui, title, |_| {});
        for entry in entries.iter().filter(|entry| !entry.is_hidden) {
            ui.spacing_mut().item_spacing.y = 0.0;
            let label = property(ui, RichText::new(&entry.label).color(theme::tokens(ui).text), |ui| {
                _ = ui.add(Label::new(theme::bold(&entry.value)).truncate())
            });
            if label.interact(Sense::click()).on_hover_cursor(CursorIcon::PointingHand).clicked() {
                cx.go(entry.address.clone());
            }
            if !entry.words.is_empty() {
                wrapped(ui, RichText::new(&entry.words).small().weak());
                ui.add_space(theme::GAP / 2.0);
            }
        }
    }
}
