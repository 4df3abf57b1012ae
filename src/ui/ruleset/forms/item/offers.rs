//! What can be added to a card: a button for each usual key, and a list of everything with what it is for.

use egui::Ui;

use super::lines::{Lines, at};
use crate::{
    document::{Address, Change},
    ruleset::{check::rules::modifier_takes, edit::offers::is_offered, schema::roles},
    shape::{Shape, Type},
    text::words::in_sentence,
    ui::{
        editor::form::{Field, Form, fresh, start_on, with_parents},
        kit::{
            theme::GAP,
            widgets::{Explained, Icon, pick_explained, quiet_button},
        },
    },
};

/// Whether the key at a path from the card's own value may be added.
pub type Suits<'s> = &'s dyn Fn(&str) -> bool;

#[derive(Clone)]
pub enum Offer<'a> {
    Key(Field<'a>),
    /// One more member of a list, of this shape.
    Member(Field<'a>, &'static Shape),
    /// A value written in another of the ways that it can be.
    Instead(Field<'a>, &'static Shape),
}

impl<'a> Offer<'a> {
    /// The key itself, or another member if it is a list of objects that has room.
    fn of(field: Field<'a>) -> Option<Self> {
        match &field.resolved().ty {
            _ if !field.node.exists() => Some(Self::Key(field)),
            Type::List { item, max, .. } if field.node.len() < *max && matches!(item.ty, Type::Object(_)) => {
                Some(Self::Member(field, item))
            }
            _ => None,
        }
    }

    pub fn accept(self, form: &mut Form<'_, 'a>) {
        match self {
            Self::Key(field) => form.add(&field),
            Self::Member(list, shape) => {
                let index = list.node.len();
                let member =
                    Field::new(shape, None, list.node.nth(index), list.address.child(index)).named(&list.label);
                let changes = with_parents(form.cx, Change::Append(list.address.clone(), fresh(form.cx, &member)));
                form.cx.format_ui.add_field(form.cx, &member, changes);
                start_on(form.cx, member.address);
            }
            Self::Instead(field, shape) => {
                form.set(&field, fresh(form.cx, &Field { shape, key: None, ..field.clone() }));
                form.cx.reveal(field.address);
            }
        }
    }
}

pub fn footer<'a>(lines: &mut Lines<'_, '_, 'a>, ui: &mut Ui, card: &Field<'a>, usual: &[&str], suits: Suits<'_>) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(GAP / 2.0, 0.0);
        ui.spacing_mut().button_padding.x = GAP / 2.0;
        for field in usual.iter().filter(|path| suits(path)).filter_map(|path| at(card, path)) {
            let (label, help) = (field.label.clone(), field.key.map_or("", |key| key.help));
            let Some(offer) = Offer::of(field) else { continue };
            let button = quiet_button(ui, Icon::Plus, &label).accessible_name(format!("Add {label}"));
            if button.on_hover_text(help).clicked() {
                offer.accept(lines.form);
            }
        }
        let button = quiet_button(ui, Icon::ListPlus, "More").accessible_name(format!("More for {}", card.name));
        if let Some(offer) = pick_explained(&button, || all(lines, card, suits)) {
            offer.accept(lines.form);
        }
    });
}

/// Under the name of each object that the card shows, the keys that it could have, the everyday ones first.
fn all<'a>(lines: &Lines<'_, '_, 'a>, card: &Field<'a>, suits: Suits<'_>) -> Vec<Explained<Offer<'a>>> {
    let mut opened: Vec<&Field<'a>> = lines.opened.iter().collect();
    opened.sort_by_key(|field| field.address.steps().len());
    let mut offers = Vec::new();
    let mut rare = Vec::new();
    for holder in opened {
        if let Type::List { item, max, .. } = &holder.resolved().ty
            && holder.node.len() < *max
        {
            let offer = Offer::Member(holder.clone(), item);
            offers.push(explain(holder, "One more", &holder.label, offer));
        }
        let Some(object) = holder.shape.object(holder.node) else { continue };
        for key in object.keys.iter().filter(|key| !key.unlisted) {
            let field = holder.child(key);
            let has_control = lines.controls.iter().any(|control| field.address.contains(&control.address));
            let has_rival = holder.has_rival_of(key);
            let fits_modifier = !holder.resolved().is(roles::MODIFIER) || modifier_takes(holder.node, key.name);
            let is_offered = fits_modifier && is_offered(lines.form.cx.ruleset(), &holder.address, key.name);
            if field.node.exists() || has_control || has_rival || !is_offered || !suits(&path(card, &field.address)) {
                continue;
            }
            let is_rare = !key.everyday && object.keys.iter().filter(|key| key.everyday).count() > 8;
            let (list, group) = if is_rare {
                (&mut rare, format!("{}, less often", holder.name))
            } else {
                (&mut offers, holder.name.clone())
            };
            list.push(explain(&field, &group, key.label, Offer::Key(field.clone())));
        }
    }
    offers.extend(lines.controls.iter().flat_map(other_ways));
    offers.append(&mut rare);
    offers
}

/// What a control in a line has no room to offer: its value's other forms, and a list's other sorts of member.
fn other_ways<'a>(field: &Field<'a>) -> Vec<Explained<Offer<'a>>> {
    const GROUP: &str = "Other ways to say it";
    let label = |way: &str| format!("{}: {}", field.name, in_sentence(way));
    let mut ways = Vec::new();
    if let Type::Either(alternatives) = &field.shape.ty {
        let current = field.shape.alternative(field.node);
        let reads_stat = alternatives.iter().any(|(_, shape)| shape.is(roles::STAT_READ));
        for (_, (way, shape)) in alternatives.iter().enumerate().filter(|(index, _)| reads_stat && *index != current) {
            let offer = explain(field, GROUP, &label(way), Offer::Instead(field.clone(), shape));
            let help = if shape.is(roles::STAT_READ) {
                "Read from one of the item's own stats"
            } else {
                "Written here, not read from a stat"
            };
            ways.push(Explained { help, ..offer });
        }
    }
    if let Type::List { item, max, .. } = &field.resolved().ty
        && (1..*max).contains(&field.node.len())
    {
        match &item.ty {
            Type::Either(sorts) => {
                let others = sorts.iter().skip(1);
                ways.extend(
                    others.map(|(way, shape)| explain(field, GROUP, &label(way), Offer::Member(field.clone(), shape))),
                );
            }
            _ if matches!(field.shape.ty, Type::Either(_)) => {
                ways.push(explain(field, GROUP, &label("The best of several"), Offer::Member(field.clone(), item)));
            }
            _ => {}
        }
    }
    ways
}

pub fn explain<T>(field: &Field<'_>, group: &str, label: &str, value: T) -> Explained<T> {
    let (help, keyword) = field.key.map_or(("", ""), |key| (key.help, key.name));
    Explained { group: group.to_owned(), label: label.to_owned(), help, keyword, value }
}

fn path(from: &Field<'_>, to: &Address) -> String {
    let steps = to.steps().iter().skip(from.address.steps().len()).map(ToString::to_string);
    steps.collect::<Vec<_>>().join("/")
}
