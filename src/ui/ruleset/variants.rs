//! The Variants dialog: what to vary, every variant as it will be, and what a second run would change.

use std::sync::Arc;

use egui::{DragValue, Key, Label, RichText, ScrollArea, Ui, vec2};

use super::grid;
use crate::{
    document::Address,
    odds::Dice,
    ruleset::{
        edit::variants::{self, Declined, Difference, Outcome, Request, Review, State, Variant, Variation},
        model::{Item, Ruleset, id_of, label_of},
        schema::id_kinds,
    },
    shape::{Refusal, Severity},
    text::words::{counted, quoted},
    ui::{
        editor::{
            command::Command,
            cx::Cx,
            dialog::Dialog,
            form::{Field, Form},
        },
        kit::{
            background::Background,
            modal::{Flow, buttons},
            theme::{GAP, ROW, tokens},
            toast::Toast,
            widgets::{
                Choice, Icon, bullet, caption, card, failure, hint, pick_one, quiet_button, segmented, severity_icon,
                text_box,
            },
        },
    },
};

const LEAD: f32 = 64.0;
const VISIBLE_ROWS: usize = 9;
/// How many reasons are given before the rest are only counted.
const LISTED: usize = 3;

/// The button on an item's page.
pub fn on_item<'a>(form: &mut Form<'_, 'a>, ui: &mut Ui, entry: &Field<'a>) {
    if Item::new("", entry.node).is_some_and(|item| variants::can_vary(form.cx.ruleset(), item)) {
        let about = "Make its +1, +2 and +3, or one for each damage type. Do it again to update them.";
        if quiet_button(ui, Icon::Layers2, "Variants…").on_hover_text(about).clicked() {
            form.cx.run(Command::Variants);
        }
    }
}

/// Opens the dialog for the selected items.
pub fn start(cx: &mut Cx<'_>) {
    let (chosen, ruleset) = (grid::selected_items(cx), cx.ruleset());
    if !chosen.iter().any(|item| variants::can_vary(ruleset, *item)) {
        return cx.toast(Toast::failed("Select a weapon, a piece of armor or an item that deals damage first"));
    }
    let (bases, request) = variants::propose(ruleset, &chosen);
    let title = match &bases[..] {
        [base] => format!("Variants of {}", quoted(label_of(cx.document.node(base)))),
        _ => format!("Variants of {}", counted(bases.len(), "item")),
    };
    cx.open(VariantsDialog {
        title,
        has_weapon: bases.iter().any(|base| cx.document.node(base).at("item/attack").exists()),
        bases: bases.into(),
        are_bonuses: request.variations.iter().all(Variation::is_bonus),
        extra_damage: request.extra_damage.map_or("1d6".to_owned(), |dice| dice.to_string()),
        adds_damage: request.extra_damage.is_some(),
        request,
        declined: Declined::default(),
        planned: Background::default(),
    });
}

struct VariantsDialog {
    title: String,
    bases: Arc<[Address]>,
    has_weapon: bool,
    are_bonuses: bool,
    adds_damage: bool,
    /// As it is typed.
    extra_damage: String,
    request: Request,
    declined: Declined,
    planned: Background<Asked, Arc<Planned>>,
}

type Asked = (u64, Request, Declined);

struct Planned {
    asked: Asked,
    review: Review,
    outcome: Result<Outcome, Refusal>,
}

fn line(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui)) {
    ui.horizontal_top(|ui| {
        let lead = egui::Layout::left_to_right(egui::Align::Center);
        ui.allocate_ui_with_layout(vec2(LEAD, ROW), lead, |ui| {
            ui.set_min_size(vec2(LEAD, ROW));
            ui.weak(label);
        });
        ui.horizontal_wrapped(contents);
    });
}

impl VariantsDialog {
    fn variations(&mut self, ui: &mut Ui, ruleset: Ruleset<'_>) {
        let of_kind = |are_bonuses| match are_bonuses {
            true => Variation::BONUSES.to_vec(),
            false => Variation::damage_types(ruleset),
        };
        line(ui, "Make", |ui| {
            if segmented(ui, &mut self.are_bonuses, &[(true, "+1, +2 and +3"), (false, "One for each damage type")]) {
                self.request.variations = of_kind(self.are_bonuses);
            }
        });
        line(ui, "", |ui| {
            let all = of_kind(self.are_bonuses);
            if all.is_empty() {
                hint(ui, "This ruleset lists no damage types. Add some on the Combat tab.");
            }
            for variation in &all {
                let label = match variation {
                    Variation::Plus(bonus) => format!("+{bonus}"),
                    Variation::DamageType(word) => word.clone(),
                };
                let chosen = &mut self.request.variations;
                let mut is_on = chosen.contains(variation);
                if ui.checkbox(&mut is_on, label).changed() {
                    let stays = |other: &&Variation| if *other == variation { is_on } else { chosen.contains(other) };
                    *chosen = all.iter().filter(stays).cloned().collect();
                }
            }
        });
    }

    /// Returns false while the extra damage is not yet a value.
    fn weapon_damage(&mut self, ui: &mut Ui) -> bool {
        if self.are_bonuses || !self.has_weapon {
            return true;
        }
        line(ui, "Weapons", |ui| {
            segmented(ui, &mut self.adds_damage, &[(false, "Deal that type instead"), (true, "Deal more of it")]);
            if self.adds_damage {
                ui.add(text_box(&mut self.extra_damage).desired_width(64.0)).accessible_name("Extra damage");
            }
        });
        let typed = crate::text::number::plain(&self.extra_damage).replace(' ', "");
        let flat = typed.parse().ok().filter(|flat| (1..=1000).contains(flat)).map(Dice::fixed);
        let extra = flat.or(Dice::parse_loose(&typed).and_then(|dice| Dice::parse(&dice.to_string())));
        if self.adds_damage && extra.is_none() {
            line(ui, "", |ui| failure(ui, "Type dice such as 1d6, or a number"));
            return false;
        }
        self.request.extra_damage = extra.filter(|_| self.adds_damage);
        true
    }

    fn worth(&mut self, ui: &mut Ui, ruleset: Ruleset<'_>) {
        line(ui, if self.are_bonuses { "Each +1" } else { "Each" }, |ui| {
            ui.label("costs");
            let factor = DragValue::new(&mut self.request.price_factor).range(0.1..=1000.0).speed(0.1).max_decimals(2);
            ui.add(factor).accessible_name("Price factor");
            ui.label(if ruleset.rarities().len() > 1 { "times as much, and is" } else { "times as much" });
            if ruleset.rarities().len() > 1 {
                let step = DragValue::new(&mut self.request.rarity_step).range(0..=ruleset.rarities().len() - 1);
                ui.add(step.speed(0.05)).accessible_name("Rarity step");
                ui.label(if self.request.rarity_step == 1 { "step rarer" } else { "steps rarer" });
            }
        });
        if !ruleset.list(&id_kinds::TAG).is_empty() {
            line(ui, "Tags", |ui| {
                tag(ui, ruleset, "Gains", &mut self.request.gained_tag);
                tag(ui, ruleset, "Loses", &mut self.request.lost_tag);
            });
        }
    }
}

fn tag(ui: &mut Ui, ruleset: Ruleset<'_>, name: &str, chosen: &mut Option<String>) {
    const NONE: &str = "No tag";
    let choices = || {
        let tags = ruleset.list(&id_kinds::TAG).items();
        let tags = tags.map(|tag| Choice::new(Some(id_of(tag).to_owned()), label_of(tag), ""));
        [Choice::new(None, NONE, "")].into_iter().chain(tags).collect()
    };
    ui.label(name);
    let current = chosen.as_deref().map_or(NONE, |tag| ruleset.label(&id_kinds::TAG, tag));
    if let Some(picked) = pick_one(ui, name, current, choices) {
        *chosen = picked;
    }
}

/// A row for each variant, and under one that exists, a row for each of its differences.
fn rows(ui: &mut Ui, review: &Review, declined: &mut Declined) {
    let mut rows = Vec::new();
    for variant in &review.variants {
        rows.push((variant, None));
        if let State::Exists(differences) = &variant.state {
            rows.extend(differences.iter().map(|difference| (variant, Some(difference))));
        }
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    let height = ROW * (rows.len() as f32).min(VISIBLE_ROWS as f32 + 0.5);
    let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink([false, true]);
    area.show_rows(ui, ROW, rows.len(), |ui, visible| {
        for (variant, difference) in &rows[visible] {
            ui.horizontal(|ui| {
                ui.set_height(ROW);
                match difference {
                    None => variant_row(ui, variant, declined),
                    Some(difference) => difference_row(ui, variant, difference, declined),
                }
            });
        }
    });
}

fn cell(ui: &mut Ui, width: f32, text: RichText) {
    ui.allocate_ui_with_layout(vec2(width, ROW), egui::Layout::left_to_right(egui::Align::Center), |ui| {
        ui.set_min_width(width);
        ui.add(Label::new(text).truncate());
    });
}

/// A tick that is on unless `key` is among the declined.
fn tick<T: Ord + Clone>(ui: &mut Ui, name: String, key: &T, declined: &mut std::collections::BTreeSet<T>) {
    let mut is_on = !declined.contains(key);
    if ui.checkbox(&mut is_on, "").accessible_name(name).changed() && !declined.remove(key) {
        declined.insert(key.clone());
    }
}

fn variant_row(ui: &mut Ui, variant: &Variant, declined: &mut Declined) {
    let (start, width) = (ui.cursor().left(), ui.available_width() - 3.0 * ROW);
    let state = match &variant.state {
        State::New(_) => {
            tick(ui, format!("Make {}", variant.label), &variant.label, &mut declined.variants);
            RichText::new("New").color(tokens(ui).good)
        }
        State::Exists(differences) if differences.is_empty() => RichText::new("Up to date").weak(),
        State::Exists(_) => RichText::new("Differs").color(tokens(ui).warning),
    };
    ui.add_space((start + 1.2 * ROW - ui.cursor().left()).max(0.0));
    cell(ui, 0.29 * width, RichText::new(&variant.label).strong());
    cell(ui, 0.26 * width, RichText::new(&variant.gain));
    cell(ui, 0.16 * width, RichText::new(&variant.rarity));
    cell(ui, 0.16 * width, RichText::new(&variant.cost));
    cell(ui, 0.13 * width, state);
}

fn difference_row(ui: &mut Ui, variant: &Variant, difference: &Difference, declined: &mut Declined) {
    let Difference { address, place, before, after, .. } = difference;
    ui.add_space(1.2 * ROW);
    tick(ui, format!("Update {place} of {}", variant.label), address, &mut declined.values);
    ui.weak(place);
    let words = match declined.values.contains(address) {
        true => format!("stays {before}"),
        false => format!("from {before} to {after}"),
    };
    ui.add(Label::new(words).truncate());
}

fn remarks(ui: &mut Ui, planned: &Planned) {
    let besides = planned.outcome.iter().flat_map(|outcome| &outcome.besides);
    for remark in besides.chain(planned.review.refusals.iter().take(LISTED)) {
        bullet(ui, severity_icon(ui, Severity::Note), remark);
    }
    if let Some(more) = planned.review.refusals.len().checked_sub(LISTED).filter(|more| *more > 0) {
        hint(ui, format!("{} cannot have these variants either", counted(more, "more item")));
    }
    if let Err(refusal) = &planned.outcome {
        failure(ui, &refusal.0);
    }
}

/// The words of the button, and of the undo step.
fn deed(outcome: Option<&Outcome>) -> String {
    match outcome.map_or((0, 0), |outcome| (outcome.made, outcome.updated)) {
        (0, 0) => "Make variants".to_owned(),
        (made, 0) => format!("Make {}", counted(made, "variant")),
        (0, updated) => format!("Update {}", counted(updated, "variant")),
        (made, updated) => format!("Make {made} and update {updated}"),
    }
}

impl Dialog for VariantsDialog {
    fn title(&self) -> String {
        self.title.clone()
    }

    fn width(&self) -> f32 {
        700.0
    }

    fn survives_outside_change(&self) -> bool {
        false
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) -> Flow {
        let is_entered = ui.memory(|memory| memory.focused().is_none()) && ui.input(|it| it.key_pressed(Key::Enter));
        self.variations(ui, cx.ruleset());
        let is_complete = self.weapon_damage(ui);
        self.worth(ui, cx.ruleset());

        let asked: Asked = (cx.revision, self.request.clone(), self.declined.clone());
        let planned = self.planned.get(ui.ctx(), asked.clone(), || {
            let (document, bases, asked) = (cx.document.clone(), self.bases.clone(), asked.clone());
            move || {
                let review = variants::review(Ruleset::new(&document), &bases, &asked.1);
                let outcome = review.outcome(Ruleset::new(&document), &asked.2);
                Arc::new(Planned { asked, review, outcome })
            }
        });
        let planned = planned.inspect_err(|why| failure(ui, why)).ok().flatten().cloned();
        caption(ui, "What they will be", |_| {});
        card(ui, |ui| match &planned {
            None => {
                ui.spinner();
            }
            Some(planned) if planned.review.variants.is_empty() => {
                hint(ui, "There is nothing to make");
            }
            Some(planned) => rows(ui, &planned.review, &mut self.declined),
        });
        ui.add_space(GAP / 2.0);
        if let Some(planned) = &planned {
            remarks(ui, planned);
        }

        let outcome = planned.as_deref().and_then(|planned| planned.outcome.as_ref().ok());
        let is_current = is_complete && planned.as_ref().is_some_and(|planned| planned.asked == asked);
        let ready = outcome.filter(|outcome| is_current && !outcome.changes.is_empty());
        let mut accepted = is_entered;
        let flow = buttons(ui, &deed(outcome), ready.is_some(), || accepted = true);
        let Some(outcome) = ready.filter(|_| accepted) else { return flow };
        cx.edit(deed(Some(outcome)), outcome.changes.clone());
        Flow::Close
    }
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use crate::ui::{editor::command::Command, tests::Driver};

    #[test]
    fn three_variants_take_at_most_five_actions_and_one_undo() {
        let mut window = Driver::example();
        let before = window.text();
        window.tab("Items").select("Cutlass").click("Variants…");
        assert!(window.sees("+2 to hit and damage"));
        window.click("Make 3 variants");
        assert!(window.actions() <= 5);
        assert_eq!(window.item_value("cutlass-plus-3", "item/attack/toHit/bonus"), 3);
        assert!(window.problems().is_empty());
        assert_eq!(window.run(Command::Undo).text(), before);
    }

    #[test]
    fn a_second_run_lists_what_differs_and_keeps_what_is_unticked() {
        let mut window = Driver::example();
        window.tab("Items").select("Cutlass").click("Variants…").click("Make 3 variants");
        let old = window.item_value("cutlass", "summary");
        window.fill("Summary", "Newly ground.").click("Variants…").click("Update Summary of Cutlass +3");
        window.click("Update 2 variants");
        let summaries = ["cutlass-plus-2", "cutlass-plus-3"].map(|id| window.item_value(id, "summary"));
        assert_eq!(summaries, [Value::from("Newly ground."), old]);
    }
}
