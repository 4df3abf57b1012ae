//! A kit's page: a table of what everyone gets, and each choice as its options side by side.

mod lines;
#[cfg(test)]
mod tests;

use egui::{Align, Label, Layout, Rect, RichText, Ui, UiBuilder, vec2};
use rustc_hash::{FxHashMap, FxHashSet};

use super::fold::fold;
use crate::{
    document::{Address, Node},
    ruleset::{
        model::ItemData,
        preview::{economy::World, playtest::KitPricer},
    },
    shape::{Shape, Type},
    text::words::quoted,
    ui::{
        editor::form::{Field, Form, Keys, TOOLS},
        kit::{
            theme::{GAP, ROW},
            widgets::{Icon, caption, card, quiet_button},
        },
        ruleset::preview::cached_preview,
    },
};

/// The narrowest that an option may be beside another.
const OPTION_WIDTH: f32 = 215.0;
const UNFOLDED: &[&str] = &["label", "id", "lines", "choices"];

/// What the page says of a kit that takes reading the items.
#[derive(Default)]
struct Facts {
    /// Of the kit, of each option and of each line.
    worths: FxHashMap<Address, String>,
    /// The lines that give something which takes a slot.
    wearable: FxHashSet<Address>,
}

impl Facts {
    fn read(world: &World<'_>, kit: &Address) -> Self {
        let (pricer, kit, mut facts) = (KitPricer::new(world), world.ruleset.document.node(kit), Self::default());
        let options = kit.get("choices").items().flat_map(|choice| choice.get("options").items());
        for holder in options.chain([kit]) {
            let worth = if holder.is_same(kit) { pricer.kit(kit) } else { pricer.lines(holder) };
            facts.worths.insert(holder.address(), pricer.say(&worth));
            for line in holder.get("lines").items() {
                facts.worths.insert(line.address(), pricer.say(&pricer.line(line)));
                let references = line.get("item").str().into_iter().chain(line.get("oneOf").strs());
                if references.filter_map(|it| world.good(it)).any(|good| !good.item.slots().is_empty()) {
                    facts.wearable.insert(line.address());
                }
            }
        }
        facts
    }

    fn worth(&self, field: &Field<'_>) -> Option<&str> {
        self.worths.get(&field.address).map(String::as_str).filter(|worth| !worth.is_empty())
    }
}

pub fn page<'a>(form: &mut Form<'_, 'a>, ui: &mut Ui, kit: &Field<'a>) {
    form.keys(ui, kit, Keys::Only(&["label", "id"]));
    let group = kit.node.get("group").str().map(|group| format!("One of the group {}", quoted(group)));
    let heading = ("Summary, group and whom it suits", group.as_deref().unwrap_or_default());
    let rest = |form: &mut Form<'_, 'a>, ui: &mut Ui| {
        form.keys_and_offers(ui, kit, Keys::Except(UNFOLDED), |_| true);
    };
    fold(form, ui, kit, heading, |key| !UNFOLDED.contains(&key), rest);
    let facts = cached_preview(ui, form.cx, kit.address.clone(), Facts::read).unwrap_or_default();
    caption(ui, "Always included", |ui| {
        if let Some(worth) = facts.worth(kit) {
            let help = "What it would cost to buy, from the cheapest picks to the dearest";
            ui.weak(format!("The whole kit is worth {worth}")).on_hover_text(help);
        }
    });
    if let Some(lines) = kit.get("lines") {
        lines::table(form, ui, &lines, &facts);
    }
    let Some(choices) = kit.get("choices") else { return };
    let Some(shape) = member_shape(&choices) else { return form.field(ui, &choices) };
    form.problems(ui, form.cx.report.at(&choices.address));
    for (number, member) in (1..).zip(form.members(&choices, shape)) {
        ui.push_id(("choice", number), |ui| choice(form, ui, &member.named(format!("Choice {number}")), &facts));
    }
    ui.add_space(GAP);
    form.add_member_saying(ui, &choices, shape, "Add a choice");
}

/// The shape of the members of a list that is absent or holds only objects. Any other is left to the generic form.
fn member_shape(list: &Field<'_>) -> Option<&'static Shape> {
    let Type::List { item, .. } = &list.resolved().ty else { return None };
    let is_sound = !list.node.exists() || list.node.is_list() && list.node.items().all(Node::is_object);
    is_sound.then_some(item)
}

fn choice<'a>(form: &mut Form<'_, 'a>, ui: &mut Ui, choice: &Field<'a>, facts: &Facts) {
    let Some(options) = choice.get("options").map(|options| choice.part(options)) else { return };
    let shape = member_shape(&options);
    caption(ui, &choice.name, |ui| {
        if let Some(shape) = shape {
            form.add_member_saying(ui, &options, shape, "Add an option");
        }
    });
    title_row(form, ui, choice);
    form.keys(ui, choice, Keys::Except(&["label", "options"]));
    let Some(shape) = shape else { return form.field(ui, &options) };
    form.problems(ui, form.cx.report.at(&options.address));
    let members = form.members(&options, shape);
    let abreast = ((ui.available_width() / OPTION_WIDTH) as usize).clamp(1, members.len().max(1));
    for (band, members) in members.chunks(abreast).enumerate() {
        ui.columns(abreast, |columns| {
            for (index, (ui, member)) in columns.iter_mut().zip(members).enumerate() {
                let member = member.clone().named(format!("{} option {}", choice.name, band * abreast + index + 1));
                ui.with_layout(Layout::top_down(Align::Min), |ui| card(ui, |ui| option(form, ui, &member, facts)));
            }
        });
    }
}

fn option<'a>(form: &mut Form<'_, 'a>, ui: &mut Ui, option: &Field<'a>, facts: &Facts) {
    const REST: Keys = Keys::Except(&["label", "lines"]);
    form.with_split(ui.cursor().left() + 64.0, |form| {
        title_row(form, ui, option);
        if let Some(lines) = option.get("lines") {
            lines::table(form, ui, &option.part(lines), facts);
        }
        form.keys(ui, option, REST);
        ui.separator();
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if let Some(when) = option.get("offeredWhen").filter(|when| !when.node.exists()) {
                    let name = format!("Offer {} only to some", option.name.to_lowercase());
                    if quiet_button(ui, Icon::Plus, "Only if").accessible_name(&name).on_hover_text(name).clicked() {
                        form.add(&when);
                    }
                }
                let worth = Label::new(RichText::new(facts.worth(option).unwrap_or_default()).weak()).truncate();
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(worth));
            });
        });
    });
}

/// The label of a choice or an option, with the tools of the whole.
fn title_row<'a>(form: &mut Form<'_, 'a>, ui: &mut Ui, owner: &Field<'a>) {
    let Some(label) = owner.get("label").map(|label| owner.part(label)) else { return };
    if label.has_wrong_type() {
        return form.field(ui, &label);
    }
    let (_, row) = ui.allocate_space(vec2(ui.available_width(), ROW));
    let is_whole_revealed = form.cx.navigation.reveal.take_if(|target| *target == owner.address).is_some();
    cell(form, ui, &label, row.with_max_x(row.right() - TOOLS), is_whole_revealed);
    form.tools(ui, owner, row);
    for address in [&owner.address, &label.address] {
        form.problems(ui, form.cx.report.at(address));
    }
}

/// A field's control in a rectangle. It takes the focus when it is revealed, or when told to.
fn cell<'a>(form: &mut Form<'_, 'a>, ui: &mut Ui, field: &Field<'a>, rect: Rect, takes_focus: bool) {
    let takes_focus = form.take_reveal(&field.address) || takes_focus;
    cell_with(form, ui, field, rect, takes_focus, |form, ui| form.control(ui, field, rect.width()));
}

/// Like [`cell`], for a control that is drawn by hand.
fn cell_with<'a>(
    form: &mut Form<'_, 'a>,
    ui: &mut Ui,
    field: &Field<'a>,
    rect: Rect,
    takes_focus: bool,
    control: impl FnOnce(&mut Form<'_, 'a>, &mut Ui),
) {
    form.wants_focus = takes_focus;
    if takes_focus {
        ui.scroll_to_rect(rect.expand(2.0 * ROW), None);
    }
    let builder = UiBuilder::new().id_salt(form.id_of(field)).max_rect(rect);
    control(form, &mut ui.new_child(builder.layout(Layout::left_to_right(Align::Center))));
    form.wants_focus = false;
}
