//! Problems under a field, and the list of them all.

use std::sync::Arc;

use egui::{Align, Button, Layout, RichText, ScrollArea, TextStyle, TextWrapMode, Ui, WidgetText};

use super::{
    command::Command,
    cx::Cx,
    dialog::Dialog,
    tab,
    typed::{TypedTexts, UNFINISHED},
};
use crate::{
    shape::{Code, Fix, Problem, SafeFixes, Severity, safe_fixes},
    text::words::counted,
    ui::kit::{
        modal::{Flow, close_button},
        theme::{self, INDENT, ROW, tokens},
        toast::Toast,
        widgets::{Icon, Row, hint, icon_button, quiet_button, severity_icon, severity_symbol, wrapped},
    },
};

/// More problems than this with one code fold into a single row.
const FOLD_OVER: usize = 3;

/// The problems of one field, each with its fixes.
pub fn inline(ui: &mut Ui, cx: &mut Cx<'_>, problems: &[Arc<Problem>]) {
    for problem in problems.iter().take(8) {
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing.x = 5.0;
            let mark = ui.add(egui::Label::new(severity_icon(ui, problem.severity()).size(12.0)));
            mark.on_hover_text(problem.code.help);
            ui.vertical(|ui| {
                let colour = tokens(ui).severity(problem.severity());
                wrapped(ui, RichText::new(&problem.message).small().color(colour)).on_hover_text(problem.code.help);
                if problem.code == &UNFINISHED && small_button(ui, "Discard what is typed") {
                    cx.memory.get::<TypedTexts>().discard(&problem.address);
                    ui.request_repaint();
                }
                if !problem.fixes.is_empty() {
                    ui.horizontal_wrapped(|ui| {
                        for fix in &problem.fixes {
                            fix_button(ui, cx, fix);
                        }
                    });
                }
            });
        });
        ui.add_space(2.0);
    }
}

fn small_button(ui: &mut Ui, label: &str) -> bool {
    ui.add(Button::new(RichText::new(label).small().color(tokens(ui).accent)).small().truncate()).clicked()
}

fn fix_button(ui: &mut Ui, cx: &mut Cx<'_>, fix: &Fix) {
    if small_button(ui, &fix.label) {
        cx.edit(&fix.label, fix.changes.clone());
    }
}

#[derive(Clone, Copy)]
enum Line {
    /// A problem by its index in the report, and whether it is inside a group.
    One(usize, bool),
    Group(&'static Code, usize),
}

#[derive(Default)]
struct List {
    lines: Vec<Line>,
    has_safe_fix: bool,
    /// The report that `lines` was made for.
    made_for: Option<u64>,
    unfolded: Vec<&'static str>,
    show_notes: bool,
    /// The index of the problem last gone to.
    cursor: Option<usize>,
}

impl List {
    fn refresh(&mut self, cx: &mut Cx<'_>) {
        let problems = cx.report.problems();
        if self.made_for.replace(cx.report_key()) == Some(cx.report_key()) {
            return;
        }
        let mut groups: Vec<(&'static Code, Vec<usize>)> = Vec::new();
        for (index, problem) in problems.iter().enumerate() {
            match groups.iter_mut().rfind(|(code, _)| std::ptr::eq(*code, problem.code)) {
                Some((_, members)) => members.push(index),
                None => groups.push((problem.code, vec![index])),
            }
        }
        groups.retain(|(code, _)| self.show_notes || code.severity != Severity::Note);
        groups.sort_by_key(|(code, _)| code.severity);
        self.has_safe_fix = problems.iter().any(|problem| problem.safe_fix().is_some());
        self.lines.clear();
        for (code, members) in groups {
            let is_group = members.len() > FOLD_OVER && cx.format_ui.are_alike(code);
            if is_group {
                self.lines.push(Line::Group(code, members.len()));
            }
            let shown = if is_group && !self.unfolded.contains(&code.id) { 1 } else { members.len() };
            self.lines.extend(members[..shown].iter().map(|index| Line::One(*index, is_group)));
        }
    }
}

pub fn show(ui: &mut Ui, cx: &mut Cx<'_>) {
    cx.with_state(|cx, list: &mut List| {
        list.refresh(cx);
        header(ui, cx, list);
        ui.spacing_mut().item_spacing.y = 0.0;
        if list.lines.is_empty() {
            ui.indent("none", |ui| hint(ui, "No errors or warnings"));
        }
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, list.lines.len(), |ui, rows| {
            for line in list.lines[rows].iter().copied() {
                match line {
                    Line::One(index, is_nested) => {
                        if problem_row(ui, cx, &cx.report.problems()[index], is_nested) {
                            list.cursor = Some(index);
                        }
                    }
                    Line::Group(code, count) => {
                        let at = list.unfolded.iter().position(|id| *id == code.id);
                        let label = format!("{} like this", counted(count, &code.severity.to_string()));
                        let mut row = Row::new(label).detail(code.id);
                        let chevron = if at.is_some() { Icon::ChevronDown } else { Icon::ChevronRight };
                        row.icon = Some((chevron, Some(tokens(ui).severity(code.severity))));
                        let response = row.show(ui).on_hover_text(code.help);
                        response.context_menu(|ui| code_menu(ui, cx, code));
                        if response.clicked() {
                            match at {
                                Some(at) => {
                                    list.unfolded.remove(at);
                                }
                                None => list.unfolded.push(code.id),
                            }
                            list.made_for = None;
                        }
                    }
                }
            }
        });
    });
}

fn header(ui: &mut Ui, cx: &mut Cx<'_>, list: &mut List) {
    ui.horizontal(|ui| {
        ui.add_space(theme::GAP);
        ui.label(theme::bold("Problems"));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if icon_button(ui, Icon::X, "Hide problems").clicked() {
                cx.run(Command::Problems);
            }
            cx.format_ui.problem_tools(ui, cx);
            let notes = cx.report.tally().notes;
            if notes > 0 && ui.checkbox(&mut list.show_notes, format!("Show {}", counted(notes, "note"))).changed() {
                list.made_for = None;
            }
            let muted = cx.settings.muted.len();
            if muted > 0 && quiet_button(ui, Icon::Bell, &format!("Unmute {}", counted(muted, "kind"))).clicked() {
                cx.settings.muted.clear();
            }
            if list.has_safe_fix && quiet_button(ui, Icon::WandSparkles, "Fix all that is safe").clicked() {
                cx.run(Command::FixAll);
            }
        });
    });
}

/// Returns whether the row was gone to.
pub fn problem_row(ui: &mut Ui, cx: &mut Cx<'_>, problem: &Problem, is_nested: bool) -> bool {
    let place = tab::place_name(cx, &problem.address);
    let mut text = egui::text::LayoutJob::default();
    for part in [RichText::new(format!("{place}   ")).weak(), RichText::new(&problem.message).color(tokens(ui).text)] {
        part.append_to(&mut text, ui.style(), egui::FontSelection::Default, Align::Center);
    }
    let mut row = Row::new(text);
    row.icon = Some((severity_symbol(problem.severity()), Some(tokens(ui).severity(problem.severity()))));
    row.indent = if is_nested { INDENT } else { 0.0 };
    let fix = problem.fixes.first().filter(|_| ui.available_width() > 700.0);
    let width_of = |fix: &Fix| {
        let label = WidgetText::from(&fix.label).into_galley(ui, Some(TextWrapMode::Extend), 0.0, TextStyle::Small);
        (label.size().x + 24.0).min(220.0)
    };
    row.reserve = ROW + fix.map_or(0.0, width_of);
    let reserve = row.reserve;
    let response = row.show(ui);
    response.context_menu(|ui| code_menu(ui, cx, problem.code));
    let tools = response.rect.with_min_x(response.rect.right() - reserve - theme::GAP);
    let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(tools).layout(Layout::right_to_left(Align::Center)));
    egui::Popup::menu(&icon_button(ui, Icon::Ellipsis, "About this problem"))
        .show(|ui| code_menu(ui, cx, problem.code));
    if let Some(fix) = fix {
        fix_button(ui, cx, fix);
    }
    if response.clicked() {
        cx.go_to_problem(problem);
    }
    response.clicked()
}

fn code_menu(ui: &mut Ui, cx: &mut Cx<'_>, code: &'static Code) {
    if ui.button("Explain this rule").clicked() {
        cx.open(Explanation(code));
    }
    if code.severity != Severity::Error && ui.button(format!("Mute every {} of this kind", code.severity)).clicked() {
        cx.settings.muted.extend([code.id.to_owned()]);
    }
}

struct Explanation(&'static Code);

impl Dialog for Explanation {
    fn title(&self) -> String {
        format!("{}: {}", crate::text::words::capitalised(&self.0.severity.to_string()), self.0.id)
    }

    fn show(&mut self, ui: &mut Ui, _cx: &mut Cx<'_>) -> Flow {
        wrapped(ui, self.0.help);
        close_button(ui, "Close")
    }
}

/// Goes to the next error or warning, round to the first after the last.
pub fn go_to_next(cx: &mut Cx<'_>) {
    let (problems, cursor) = (cx.report.problems(), &mut cx.memory.get::<List>().cursor);
    let start = cursor.map_or(0, |cursor| cursor + 1);
    let mut order = (0..problems.len()).map(|offset| (start + offset) % problems.len());
    *cursor = order.find(|index| problems[*index].severity() != Severity::Note);
    match *cursor {
        Some(index) => cx.navigation.go_to_problem(&problems[index], cx.document),
        None => cx.toast(Toast::done("No errors or warnings")),
    }
}

pub fn fix_all(cx: &mut Cx<'_>) {
    let format = cx.format;
    cx.compute(
        move |document| safe_fixes(document, format),
        |cx, SafeFixes { changes, mended }| {
            cx.edit("Apply all safe fixes", changes);
            cx.toast(match mended.len() {
                0 => Toast::done("Nothing can be fixed without your choice"),
                count => Toast::done(format!("Fixed {}", counted(count, "problem"))),
            });
        },
    );
}
