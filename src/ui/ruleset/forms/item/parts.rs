//! What is in each open card.

use egui::Ui;

use super::{
    attack,
    card::Card,
    controls::{NUMBER, keep_together, named, part, word},
    effect,
    lines::{Lines, at, given},
    offers, usage,
};
use crate::{
    document::Change,
    ruleset::{
        edit::item_keys::{suits_attack, suits_item, suits_use},
        preview::item_text::Part,
    },
    shape::Type,
    ui::{
        editor::form::{Field, declared_at},
        kit::{
            theme,
            widgets::{Icon, icon_button},
        },
    },
};

pub fn show<'a>(lines: &mut Lines<'_, '_, 'a>, ui: &mut Ui, card: &Card<'a>, data: &Field<'a>) {
    let (field, ruleset, item) = (&card.field, lines.form.cx.ruleset(), data.node);
    let anything = |_: &str| true;
    match card.part {
        Some(Part::Fake) => fake(lines, ui, field, data),
        Some(Part::Attack) => {
            attack::show(lines, ui, field);
            lines.rest_folded(ui, field);
            super::attack_odds::show(lines, ui);
            offers::footer(lines, ui, field, attack::USUAL, &|path| suits_attack(ruleset, item, path));
        }
        Some(Part::Use) => {
            usage::show(lines, ui, field);
            lines.rest_folded(ui, field);
            offers::footer(lines, ui, field, usage::usual(field), &|path| suits_use(ruleset, item, field.node, path));
        }
        Some(Part::FurtherUse) => further_use(lines, ui, field),
        Some(Part::Worn | Part::Carried) => {
            effect::show(lines, ui, field);
            lines.rest_folded(ui, field);
            let is_worn = card.part == Some(Part::Worn);
            offers::footer(lines, ui, field, effect::USUAL, &|path| is_worn || !path.starts_with("paysSlots"));
        }
        Some(Part::Requirement) => requirement(lines, ui, field),
        Some(Part::Charges) => {
            charges(lines, ui, field);
            lines.rest(ui, field);
            offers::footer(lines, ui, field, &["recharge", "breaksOn"], &anything);
        }
        Some(Part::Switch) => {
            lines.line(ui, "Called", |lines, ui| {
                lines.boxed(ui, part(field, "label"), 140.0, "");
                word(ui, "and takes");
                lines.pick(ui, named(field, "budget", "Switch takes"), "");
            });
            lines.rest(ui, field);
            offers::footer(lines, ui, field, &[], &|path| path != "freesSlots" || item.has("slots"));
        }
        Some(Part::Binding) => {
            lines.line(ui, "Who may", |lines, ui| lines.boxed(ui, at(field, "restriction"), f32::INFINITY, "Anyone"));
            lines.each(ui, at(field, "needs"), need);
            lines.line(ui, "", |lines, ui| lines.tick(ui, at(field, "cursed")));
            lines.rest(ui, field);
            offers::footer(lines, ui, field, &["needs"], &|path| path != "needsAny" || field.node.has("needs"));
        }
        None if let Type::Map { key, value, .. } = &field.shape.ty => {
            lines.form.problems(ui, lines.form.cx.report.at(&field.address));
            for entry in lines.form.entries(field, key, value) {
                lines.form.field(ui, &entry);
            }
            let (blank, address) = (value.blank(&lines.form.cx.report.names), field.address.clone());
            lines.form.add_entry(ui, field, key, move |name| vec![Change::Set(address.child(name), blank.clone())]);
        }
        None if let Type::List { item, .. } = &field.shape.ty => {
            let is_laid_out = field.key.is_some_and(|key| key.name == "userNeeds");
            if is_laid_out {
                lines.each(ui, Some(field.clone()), need);
            }
            lines.rest(ui, field);
            if is_laid_out {
                lines.line(ui, "", |lines, ui| lines.tick(ui, at(data, "userNeedsAny")));
                lines.rest_of_key(ui, data, "userNeedsAny");
                offers::footer(lines, ui, field, &[], &anything);
            } else {
                lines.form.add_member(ui, field, item);
            }
        }
        None => {
            lines.rest(ui, field);
            offers::footer(lines, ui, field, &[], &anything);
        }
    }
}

fn further_use<'a>(lines: &mut Lines<'_, '_, 'a>, ui: &mut Ui, further: &Field<'a>) {
    let (ruleset, item, used) = (lines.form.cx.ruleset(), lines.item.data, further.node.get("use"));
    lines
        .line(ui, "Called", |lines, ui| lines.boxed(ui, named(further, "label", "Name of the further use"), 220.0, ""));
    if let Some(usage) = given(further, "use") {
        usage::show(lines, ui, &usage);
    }
    if let Some(counter) = given(further, "uses") {
        lines.line_of(ui, "Works", &counter, |lines, ui| {
            lines.boxed(ui, at(&counter, "max"), NUMBER, "");
            word(ui, "times");
        });
        recharge(lines, ui, &counter);
    }
    lines.rest_folded(ui, further);
    let suits = |path: &str| match path.strip_prefix("use/") {
        Some("label" | "rollsTable") => false,
        Some(path) => suits_use(ruleset, item, used, path),
        None => path != "uses" || !used.has("charges"),
    };
    offers::footer(lines, ui, further, &["use/amount", "use/save", "use/area", "use/applies"], &suits);
}

fn requirement<'a>(lines: &mut Lines<'_, '_, 'a>, ui: &mut Ui, requirement: &Field<'a>) {
    lines.line(ui, "Needs", |lines, ui| {
        lines.sheet_value(ui, part(requirement, "value"));
        word(ui, "of at least");
        lines.boxed(ui, part(requirement, "atLeast"), NUMBER, "");
    });
    ui.label(theme::bold("For a wearer who falls short").size(theme::SMALL).weak());
    if let Some(otherwise) = given(requirement, "otherwise") {
        effect::show(lines, ui, &otherwise);
    }
    lines.rest(ui, requirement);
    let usual = ["otherwise/modifiers", "otherwise/effects"];
    offers::footer(lines, ui, requirement, &usual, &|path| path != "otherwise/abilities");
}

fn need<'a>(lines: &mut Lines<'_, '_, 'a>, ui: &mut Ui, need: &Field<'a>) {
    lines.line_of(ui, "Needs", need, |lines, ui| {
        lines.sheet_value(ui, part(need, "value"));
        for (words, bound) in [("of at least", "atLeast"), ("at most", "atMost")] {
            if need.node.has(bound) {
                keep_together(ui, 120.0);
                word(ui, words);
                lines.boxed(ui, part(need, bound), NUMBER, "");
            }
        }
    });
}

fn charges<'a>(lines: &mut Lines<'_, '_, 'a>, ui: &mut Ui, charges: &Field<'a>) {
    lines.line(ui, "Holds", |lines, ui| {
        lines.boxed(ui, named(charges, "max", "Charges held"), NUMBER, "");
        word(ui, "charges");
    });
    recharge(lines, ui, charges);
    if let Some(breaks) = given(charges, "breaksOn") {
        lines.line_of(ui, "Breaks", &breaks, |lines, ui| {
            word(ui, "when emptied, on");
            lines.boxed(ui, at(&breaks, "atMost"), NUMBER - 8.0, "–");
            word(ui, "or less on a d");
            lines.boxed(ui, at(&breaks, "die"), NUMBER - 8.0, "");
        });
    }
}

fn recharge<'a>(lines: &mut Lines<'_, '_, 'a>, ui: &mut Ui, counter: &Field<'a>) {
    let Some(recharge) = given(counter, "recharge") else { return };
    lines.line_of(ui, "Regains", &recharge, |lines, ui| {
        if let Some(amount) = at(&recharge, "amount") {
            lines.amount(ui, &amount);
        }
        keep_together(ui, 130.0);
        word(ui, "on");
        lines.chips(ui, at(&recharge, "rests"));
    });
}

fn fake<'a>(lines: &mut Lines<'_, '_, 'a>, ui: &mut Ui, real: &Field<'a>, data: &Field<'a>) {
    lines.line(ui, "Passes for", |lines, ui| {
        lines.pick(ui, Some(Field { key: None, name: "Passes for".to_owned(), ..real.clone() }), "");
        let Type::Text(rule) = &real.shape.ty else { return };
        let found = rule.names.as_ref().zip(real.node.str()).and_then(|(naming, name)| lines.form.find(naming, name));
        if let Some(found) = found
            && icon_button(ui, Icon::ArrowUpRight, &format!("Go to {}", found.label)).clicked()
        {
            lines.form.cx.go(declared_at(&found));
        }
    });
    lines.each(ui, at(data, "tells"), |lines, ui, tell| {
        lines.line_of(ui, "A tell", tell, |lines, ui| {
            lines.boxed(ui, part(tell, "says"), f32::INFINITY, "What gives it away")
        });
        lines.line(ui, "", |lines, ui| {
            word(ui, "noticed with");
            lines.check(ui, part(tell, "check"));
            keep_together(ui, 100.0);
            word(ui, "against");
            lines.boxed(ui, part(tell, "dc"), NUMBER, "");
        });
        if let Some(carries) = given(tell, "carries") {
            lines.line_of(ui, "", &tell.part(carries), |lines, ui| {
                word(ui, "by someone who carries");
                lines.chips(ui, part(tell, "carries/anyOf"));
            });
        }
    });
    lines.chip_line(ui, "Hidden from", at(data, "foolsReveal"));
    for key in ["tells", "foolsReveal"] {
        lines.rest_of_key(ui, data, key);
    }
    let (ruleset, item) = (lines.form.cx.ruleset(), data.node);
    let whole = data.clone().named(&real.name);
    offers::footer(lines, ui, &whole, &["tells", "foolsReveal"], &|path| suits_item(ruleset, item, path));
}
