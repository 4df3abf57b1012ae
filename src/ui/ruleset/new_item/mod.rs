//! New item: the templates, the questions of one, and what it will make.

mod outcome;
mod questions;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use egui::{Align, Key, Layout, Modifiers, RichText, ScrollArea, Ui, UiBuilder, vec2};

use self::outcome::Outcome;
use crate::{
    document::Address,
    ruleset::{
        edit::templates::{Answers, Interview, Question, Template, Typed},
        model::{Holds, label_of},
    },
    text::words::quoted,
    ui::{
        editor::{
            cx::Cx,
            dialog::Dialog,
            form::mark_fresh,
            members::{append_new, show_new},
        },
        kit::{
            background::Background,
            cached::Cached,
            modal::{Flow, button_row},
            theme::{GAP, tokens},
            widgets::{Icon, Row, primary_button, scroll_to_focus},
        },
    },
};

/// The height of the three columns, which stays the same from one template to the next.
const HEIGHT: f32 = 470.0;

/// These stay typed when another template is picked.
const KEPT: [Question; 4] = [Question::Name, Question::Summary, Question::Price, Question::Original];

/// The template that the last item was made from.
#[derive(Default)]
struct LastTemplate(Option<Template>);

pub struct NewItem {
    template: Template,
    /// The id of the catalog that it was opened from.
    catalog: Option<String>,
    typed: Typed,
    defaults: Cached<(u64, Template, [Option<String>; 2]), Answers>,
    interview: Cached<(u64, Template, Typed), Rc<Interview>>,
    outcome: Background<(u64, Template, Answers), Outcome>,
    /// The question whose box is to get the focus.
    wants_focus: Option<Question>,
    /// The name of the last thing that was made while it stayed open.
    made: Option<String>,
}

/// Opens the dialog for the catalog with this list of entries.
pub fn open_for(cx: &mut Cx<'_>, list: &Address) {
    let catalog = cx.ruleset().catalogs().find(|catalog| catalog.entries_address() == *list);
    let template = match catalog.map(|catalog| catalog.holds) {
        Some(Holds::Creatures) => Template::Monster,
        _ => cx.memory.get::<LastTemplate>().0.unwrap_or(Template::ALL[0]),
    };
    let dialog = NewItem::new(cx, template, catalog.map(|catalog| catalog.id));
    cx.open(dialog);
}

/// Opens the dialog from anywhere.
pub fn open(cx: &mut Cx<'_>) {
    let list = cx.navigation.section().map_or_else(|| cx.ruleset().address(""), |section| section.address.clone());
    open_for(cx, &list);
}

/// Opens the dialog with the selected item as the template.
pub fn open_like_selected(cx: &mut Cx<'_>) {
    let dialog = NewItem::new(cx, Template::Copy, None);
    cx.open(dialog);
}

/// Adds to a section without asking. A blank creature would be in error, so that is a monster of the first tier.
pub fn add_at_once(cx: &mut Cx<'_>, section: usize) {
    let (ruleset, list) = (cx.ruleset(), cx.navigation.tab().sections.get(section).map(|it| it.address.clone()));
    let mut bestiaries = ruleset.catalogs().filter(|catalog| catalog.holds == Holds::Creatures);
    let Some(catalog) = bestiaries.find(|catalog| Some(catalog.entries_address()) == list) else {
        return append_new(cx, section);
    };
    let answers = Answers { catalog: Some(catalog.id.to_owned()), ..Template::Monster.defaults(ruleset) };
    if let Some(made) = cx.edit_drafted("Add creature", |draft| Template::Monster.add(draft, &answers)) {
        cx.then(|cx| show_new(cx, made.entry));
    }
}

fn symbol(template: Template) -> Icon {
    match template {
        Template::MeleeWeapon => Icon::Sword,
        Template::RangedWeapon => Icon::BowArrow,
        Template::Ammunition => Icon::Target,
        Template::Shield => Icon::Shield,
        Template::Armor => Icon::Shirt,
        Template::HealingPotion => Icon::HeartPulse,
        Template::Poison => Icon::Droplet,
        Template::ThrownFlask => Icon::FlaskRound,
        Template::Wand => Icon::WandSparkles,
        Template::Scroll => Icon::ScrollText,
        Template::Ring => Icon::Gem,
        Template::CursedItem => Icon::Ghost,
        Template::Light => Icon::Flame,
        Template::Service => Icon::HandCoins,
        Template::PlainItem => Icon::Package,
        Template::Copy => Icon::Copy,
        Template::Monster => Icon::Skull,
    }
}

impl NewItem {
    fn new(cx: &Cx<'_>, template: Template, catalog: Option<&str>) -> Self {
        let original = cx.selected().and_then(|address| cx.ruleset().item_at(&address));
        Self {
            template,
            catalog: catalog.map(str::to_owned),
            typed: original.map(|item| (Question::Original, item.label().to_owned())).into_iter().collect(),
            defaults: Cached::default(),
            interview: Cached::default(),
            outcome: Background::default(),
            wants_focus: Some(Question::Name),
            made: None,
        }
    }

    fn interview(&mut self, cx: &Cx<'_>) -> Rc<Interview> {
        let (ruleset, template, typed) = (cx.ruleset(), self.template, &self.typed);
        let leading = Interview::LEADING.map(|question| typed.get(&question).cloned());
        let fit = || Interview::defaults(ruleset, template, self.catalog.as_deref(), typed);
        let defaults = self.defaults.get((cx.revision, template, leading), fit);
        let ask = || Rc::new(Interview::new(ruleset, template, defaults.clone(), typed));
        self.interview.get((cx.revision, template, typed.clone()), ask).clone()
    }

    fn pick(&mut self, template: Template) {
        if template != self.template {
            self.template = template;
            self.typed.retain(|question, _| KEPT.contains(question));
        }
        self.wants_focus = Some(Question::Name);
    }

    /// In the name, the arrows go through the templates.
    fn step_by_arrows(&mut self, ui: &Ui) {
        if !ui.memory(|memory| memory.has_focus(questions::box_id(Question::Name))) {
            return;
        }
        let at = Template::ALL.iter().position(|template| *template == self.template).unwrap_or(0);
        for (key, step) in [(Key::ArrowDown, 1), (Key::ArrowUp, Template::ALL.len() - 1)] {
            if ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)) {
                self.pick(Template::ALL[(at + step) % Template::ALL.len()]);
            }
        }
    }

    fn templates(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 3.0;
        for template in Template::ALL {
            let row = Row::new(template.label()).icon(symbol(template)).detail(template.summary());
            let response = row.selected(template == self.template).show(ui);
            if response.clicked() {
                self.pick(template);
            } else if template == self.template && self.wants_focus == Some(Question::Name) {
                response.scroll_to_me(None);
            }
        }
    }

    /// Makes the entry in one undo step. Returns false, having said why, if it cannot be made.
    fn create(&mut self, cx: &mut Cx<'_>, stays_open: bool) -> bool {
        let (interview, template) = (self.interview(cx), self.template);
        if let Some(faulty) = interview.faulty() {
            self.wants_focus = Some(faulty.question);
            return false;
        }
        let label = if template == Template::Monster { "Add creature" } else { "Add item" };
        let Some((name, entry)) = cx.edit_drafted(label, |draft| {
            let entry = template.add(draft, &interview.answers)?.entry;
            Ok((label_of(draft.node(&entry)).to_owned(), entry))
        }) else {
            return false;
        };
        if template != Template::Monster {
            cx.memory.get::<LastTemplate>().0 = Some(template);
        }
        if interview.answers.name.is_empty() && !stays_open {
            cx.then(|cx| show_new(cx, entry));
        } else {
            cx.then(|cx| {
                cx.navigation.go(&entry, cx.document);
                cx.navigation.reveal = None;
                mark_fresh(cx, entry);
            });
        }
        self.made = Some(name);
        self.typed.retain(|question, _| matches!(question, Question::Catalog | Question::Original));
        self.wants_focus = Some(Question::Name);
        true
    }

    /// The buttons, and beside them what is wrong or what was just made. Enter in a box counts as a click.
    fn footer(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, interview: &Interview, is_in_a_box: bool) -> Flow {
        let enter = |modifiers| ui.input_mut(|input| input.consume_key(modifiers, Key::Enter));
        let mut another = enter(Modifiers::COMMAND);
        let mut last = (is_in_a_box || ui.memory(|memory| memory.focused().is_none())) && enter(Modifiers::NONE);
        let is_cancelled = button_row(ui, |ui| {
            let primary = if interview.missing.is_empty() { "Create" } else { "Add what is missing and create" };
            last |= primary_button(ui, primary).on_hover_text("Enter").clicked();
            let keys = ui.format_shortcut(&egui::KeyboardShortcut::new(Modifiers::COMMAND, Key::Enter));
            let button = egui::Button::new("Create and make another").shortcut_text(keys);
            another |= ui.add(button).accessible_name("Create and make another").clicked();
            let is_cancelled = ui.button(if self.made.is_some() { "Close" } else { "Cancel" }).clicked();
            let status = match (interview.faulty(), &self.made) {
                (Some(asked), _) => {
                    let fault = asked.fault.as_deref().unwrap_or_default();
                    RichText::new(format!("{}: {fault}", asked.label)).color(tokens(ui).error)
                }
                (None, Some(name)) => RichText::new(format!("Made {}", quoted(name))).color(tokens(ui).good),
                (None, None) => RichText::new("In the name, Up and Down pick a template").weak(),
            };
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(egui::Label::new(status).truncate()));
            is_cancelled
        });
        let is_made = (another || last) && self.create(cx, another);
        if is_cancelled || (is_made && !another) { Flow::Close } else { Flow::Stay }
    }
}

impl Dialog for NewItem {
    fn title(&self) -> String {
        if self.template == Template::Monster { "New creature" } else { "New item" }.to_owned()
    }

    fn width(&self) -> f32 {
        1060.0
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) -> Flow {
        self.step_by_arrows(ui);
        let height = HEIGHT.min(ui.content_rect().height() - 170.0).max(120.0);
        let (_, body) = ui.allocate_space(vec2(ui.available_width(), height));
        let (list, rest) = body.split_left_right_at_fraction(0.28);
        let (form, preview) = rest.split_left_right_at_fraction(0.61);
        let column = |ui: &mut Ui, name: &str, rect, contents: &mut dyn FnMut(&mut Ui)| {
            let mut ui = ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect));
            ScrollArea::vertical().auto_shrink(false).show(&mut ui, |ui| {
                contents(ui);
                scroll_to_focus(ui);
            });
        };
        column(ui, "templates", list.with_max_x(list.right() - GAP), &mut |ui| self.templates(ui));
        ui.painter().vline(form.left(), form.y_range(), ui.visuals().widgets.noninteractive.bg_stroke);

        let (interview, mut is_in_a_box) = (self.interview(cx), false);
        column(ui, "questions", form.shrink2(vec2(2.0 * GAP, 0.0)), &mut |ui| {
            is_in_a_box = questions::show(ui, &interview, &mut self.typed, &mut self.wants_focus);
        });
        let interview = self.interview(cx);
        column(ui, "outcome", preview, &mut |ui| {
            if let Some((question, text)) = outcome::show(ui, cx, self.template, &interview, &mut self.outcome) {
                self.typed.insert(question, text);
                self.wants_focus = Some(question);
            }
        });
        self.footer(ui, cx, &interview, is_in_a_box)
    }
}
