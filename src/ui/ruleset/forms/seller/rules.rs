//! What a seller sells, one rule to a row.

use std::ops::{Range, RangeInclusive};

use egui::{Align, Layout, RichText, Ui};

use crate::{
    document::Node,
    ruleset::{
        edit::recipes::set_sell_rule,
        model::{Ruleset, SellRule, id_of, label_of},
        schema::paths,
    },
    shape::{Tally, Type},
    ui::{
        editor::form::{Field, Form},
        kit::widgets::{Choice, Icon, caption, dropdown, icon_button, pick_value, quiet_button},
        ruleset::{item_ticks::pick_or_any, preview::or_unnamed},
    },
};

type Ranks = RangeInclusive<usize>;

pub fn show<'a>(form: &mut Form<'_, 'a>, ui: &mut Ui, sells: &Field<'a>) {
    let (Type::List { item, .. }, true) = (&sells.resolved().ty, sells.node.is_list()) else {
        return form.field(ui, sells);
    };
    caption(ui, "Sells whatever fits one of these rules", |ui| add(form, ui, sells));
    form.problems(ui, form.cx.report.at(&sells.address));
    let filters = form.members(sells, item);
    for (number, (members, rule)) in (1..).zip(SellRule::read_all(form.cx.ruleset(), sells.node)) {
        let own = &filters[members.clone()];
        let problems: Vec<_> = own.iter().flat_map(|filter| form.cx.report.under(&filter.address)).cloned().collect();
        let Some(rule) = rule.filter(|_| Tally::of(&problems).errors == 0) else {
            for filter in own {
                form.field(ui, filter);
            }
            continue;
        };
        let is_revealed = own.iter().any(|filter| form.take_reveal(&filter.address));
        ui.push_id(number, |ui| row(form, ui, sells, (number, members), &rule, is_revealed));
        form.problems(ui, &problems);
    }
}

fn row<'a>(
    form: &mut Form<'_, 'a>,
    ui: &mut Ui,
    sells: &Field<'a>,
    (number, members): (usize, Range<usize>),
    rule: &SellRule<'a>,
    is_revealed: bool,
) {
    let (ruleset, name) = (form.cx.ruleset(), format!("Rule {number}"));
    let mut write = |label: &str, rule: Option<&SellRule<'_>>| {
        form.cx.edit_drafted(label, |draft| set_sell_rule(draft, &sells.address, members.clone(), rule));
    };
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let width = ((ui.available_width() - 40.0) / 3.0).max(40.0);
        let size = egui::vec2(width, ui.available_height());
        let mut cell = |contents: &mut dyn FnMut(&mut Ui)| {
            ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
                ui.set_width(width);
                contents(ui);
            });
        };
        cell(&mut |ui| {
            let picked =
                pick_or_any(ui, &format!("{name} category"), "category", ruleset.categories(), rule.category, width);
            if let Some(category) = picked {
                write("Change rule", Some(&SellRule { category: category.as_deref(), ..rule.clone() }));
            }
        });
        cell(&mut |ui| {
            let words = rule.rarities.as_ref().map_or(ANY_RARITY.to_owned(), |it| rarity_words(ruleset.rarities(), it));
            let words = if rule.rarities.is_some() { RichText::new(words) } else { RichText::new(words).weak() };
            let button = dropdown(ui, &format!("{name} rarity"), words, "", width);
            if is_revealed {
                button.request_focus();
                button.scroll_to_me(None);
            }
            let choices = || {
                let ranges = rarity_ranges(ruleset).map(|(ranks, words)| Choice::new(Some(ranks), words, ""));
                [Choice::new(None, ANY_RARITY, "")].into_iter().chain(ranges).collect()
            };
            if let Some(rarities) = pick_value(&button, choices) {
                write("Change rule", Some(&SellRule { rarities, ..rule.clone() }));
            }
        });
        cell(&mut |ui| {
            if let Some(tag) = pick_or_any(ui, &format!("{name} tag"), "tag", ruleset.at(paths::TAGS), rule.tag, width)
            {
                write("Change rule", Some(&SellRule { tag: tag.as_deref(), ..rule.clone() }));
            }
        });
        if members.len() < sells.node.len() && icon_button(ui, Icon::X, &format!("Remove rule {number}")).clicked() {
            write("Remove rule", None);
        }
    });
}

/// What a new rule starts from.
#[derive(Clone)]
enum Start {
    Category(String),
    Rarities(Ranks),
    Tag(String),
}

fn add<'a>(form: &mut Form<'_, 'a>, ui: &mut Ui, sells: &Field<'a>) {
    let (ruleset, button) = (form.cx.ruleset(), quiet_button(ui, Icon::Plus, "Add a rule"));
    if form.cx.navigation.reveal.take_if(|target| *target == sells.address).is_some() {
        button.request_focus();
    }
    let choices = || {
        let things = |list: Node<'a>, start: fn(String) -> Start, noun: &'static str| {
            list.items().map(move |it| Choice::new(start(id_of(it).to_owned()), or_unnamed(label_of(it)), noun))
        };
        let rarities =
            rarity_ranges(ruleset).map(|(ranks, words)| Choice::new(Start::Rarities(ranks), words, "rarity"));
        let tags = things(ruleset.at(paths::TAGS), Start::Tag, "tag");
        let is_sold =
            |id: &str| sells.node.items().any(|rule| rule.len() == 1 && rule.get("category").str() == Some(id));
        let categories = things(ruleset.categories(), Start::Category, "category");
        let unsold = categories.filter(|choice| !matches!(&choice.value, Start::Category(id) if is_sold(id)));
        unsold.chain(tags).chain(rarities).collect()
    };
    let Some(start) = pick_value(&button, choices) else { return };
    let rule = match &start {
        Start::Category(id) => SellRule { category: Some(id), ..SellRule::default() },
        Start::Rarities(ranks) => SellRule { rarities: Some(ranks.clone()), ..SellRule::default() },
        Start::Tag(id) => SellRule { tag: Some(id), ..SellRule::default() },
    };
    let end = sells.node.len();
    form.cx.edit_drafted("Add rule", |draft| set_sell_rule(draft, &sells.address, end..end, Some(&rule)));
}

const ANY_RARITY: &str = "Any rarity";

/// Each rarity alone, then "or better", "or commoner" and the ranges in between.
fn rarity_ranges(ruleset: Ruleset<'_>) -> impl Iterator<Item = (Ranks, String)> {
    // More rarities than this are an error, and would make the list of ranges huge.
    const MOST: usize = 24;
    let count = ruleset.rarities().len().min(MOST);
    let mut ranges: Vec<Ranks> = (0..count).flat_map(|low| (low..count).map(move |high| low..=high)).collect();
    ranges.sort_by_key(|ranks| (ranks.start() != ranks.end()).then(|| (ranks.end() + 1 != count, *ranks.start() != 0)));
    ranges.into_iter().map(move |ranks| (ranks.clone(), rarity_words(ruleset.rarities(), &ranks)))
}

fn rarity_words(rarities: Node<'_>, ranks: &Ranks) -> String {
    let [low, high] = [ranks.start(), ranks.end()].map(|rank| or_unnamed(label_of(rarities.nth(*rank))));
    match (*ranks.start(), *ranks.end()) {
        (start, end) if start == end => low.to_owned(),
        (_, end) if end + 1 == rarities.len() => format!("{low} or better"),
        (0, _) => format!("{high} or commoner"),
        _ => format!("{low} to {high}"),
    }
}
