//! What the headings and cells of a balance table say.

use egui::{Color32, Sense, Ui, vec2};

use super::{
    arrangement::{Arrangement, Column, Measure, Reading, Subject},
    matrix::{self, Spot},
};
use crate::{
    odds::percent,
    ruleset::preview::{
        attack::{Balance, Figures, figure, turns_figure},
        item_text::aside,
    },
    text::words::{joined, listed},
    ui::{
        kit::{
            table::NO_VALUE,
            theme::tokens,
            widgets::{Icon, icon},
        },
        ruleset::preview::{or_unnamed, picked_fight::Side},
    },
};

pub struct Cells<'c> {
    pub balance: &'c Balance,
    pub arrangement: &'c Arrangement,
    /// The row and the column that are picked.
    pub picked: (Option<usize>, Option<usize>),
}

pub struct Heading<'c> {
    pub name: &'c str,
    /// Shown dim after the name.
    pub detail: &'c str,
    pub left_out: &'c [String],
}

#[derive(Default)]
pub struct Cell {
    pub text: String,
    /// From 0 to 1.
    pub shade: Option<f32>,
    pub is_best: bool,
    pub is_dim: bool,
    /// Whether the Engine's forecast misleads here.
    pub is_flagged: bool,
}

impl Heading<'_> {
    fn plain(name: &'static str) -> Self {
        Self { name, detail: "", left_out: &[] }
    }

    pub fn full_name(&self) -> String {
        format!("{}{}", self.name, aside(self.detail))
    }

    pub fn tooltip(&self) -> String {
        joined([self.full_name(), left_out_words(self.left_out.iter())], "\n")
    }
}

impl<'c> Cells<'c> {
    pub fn corner(&self) -> &'static str {
        match (self.arrangement.side, self.arrangement.rows[0].subject) {
            (Side::Weapons, Subject::Line(_)) => "Weapon",
            _ => "Creature",
        }
    }

    fn heading(&self, subject: Subject) -> Heading<'c> {
        let (detail, left_out) = match subject {
            Subject::Line(line) => (&self.balance.lines[line].manner, &self.balance.lines[line].left_out),
            Subject::Target(target) => (&self.balance.targets[target].tier, &self.balance.targets[target].left_out),
        };
        Heading { name: or_unnamed(subject.label(self.balance)), detail, left_out }
    }

    pub fn row_heading(&self, row: usize) -> Heading<'c> {
        self.heading(self.arrangement.rows[row].subject)
    }

    pub fn column_heading(&self, column: usize) -> Heading<'c> {
        match self.arrangement.columns[column] {
            Column::Cost => Heading::plain("Cost"),
            Column::Summary if self.arrangement.measure == Measure::Turns => Heading::plain("Median"),
            Column::Summary => Heading::plain("Average"),
            Column::Measure(measure) => Heading::plain(measure.label()),
            Column::Of(subject @ Subject::Line(_)) => self.heading(subject),
            Column::Of(subject @ Subject::Target(_)) => Heading { detail: "", ..self.heading(subject) },
        }
    }

    /// The next column that is about a creature or a weapon, in one direction.
    pub fn next_column(&self, from: usize, by: isize) -> Option<usize> {
        from.checked_add_signed(by).filter(|next| matches!(self.arrangement.columns.get(*next), Some(Column::Of(_))))
    }

    pub fn cell(&self, row: usize, column: usize) -> Cell {
        let (arrangement, balance) = (self.arrangement, self.balance);
        let (row, column) = (&arrangement.rows[row], arrangement.columns[column]);
        let Some(reading) = arrangement.reading(row, column) else {
            let text = match (column, row.subject) {
                (Column::Cost, Subject::Line(line)) => balance.lines[line].cost.as_ref().map(|cost| cost.words.clone()),
                _ => row.summary.map(|summary| said(arrangement.measure, summary, self.is_row_exact(row.subject))),
            };
            let is_dim = text.is_none() || column == Column::Cost;
            return Cell { text: text.unwrap_or(NO_VALUE.to_owned()), is_dim, ..Cell::default() };
        };
        let (figures, standing) = (reading.figures(balance), arrangement.standing(balance, reading));
        let does_nothing = reading.measure.of(figures).is_none_or(|value| value <= 0.0 || value.is_infinite());
        Cell {
            text: figure_in(reading.measure, figures),
            shade: (!does_nothing).then_some(standing.unwrap_or(0.3) as f32),
            is_best: standing.is_some_and(|standing| standing > 1.0 - 1e-6),
            is_dim: does_nothing,
            is_flagged: reading.measure == Measure::Damage && figures.misleading_forecast.is_some(),
        }
    }

    fn is_row_exact(&self, subject: Subject) -> bool {
        let is_exact = |figures: &Figures| is_exact(self.arrangement.measure, figures);
        match subject {
            Subject::Line(line) => self.balance.lines[line].figures.iter().all(is_exact),
            Subject::Target(target) => self.balance.lines.iter().all(|line| is_exact(&line.figures[target])),
        }
    }

    /// All the figures of a pair, or else the heading of the row.
    pub fn tooltip(&self, spot: Spot) -> String {
        let arrangement = self.arrangement;
        let reading = spot
            .column
            .and_then(|column| arrangement.reading(&arrangement.rows[spot.row], arrangement.columns[column]));
        let Some(reading @ Reading { line, target, .. }) = reading else { return self.row_heading(spot.row).tooltip() };
        let (attack, target) = (self.heading(Subject::Line(line)), self.heading(Subject::Target(target)));
        let figures = reading.figures(self.balance);
        let mut lines = vec![format!("{} against {}", attack.full_name(), target.name)];
        for measure in Measure::ALL.into_iter().filter(|measure| self.balance.has_damage || *measure == Measure::Hit) {
            lines.push(format!("{}: {}", measure.label(), figure_in(measure, figures)));
        }
        if let Some(average) = figures.misleading_forecast {
            let (forecast, truth) = (figure(average, true), figure(figures.damage_per_hit, figures.is_damage_exact));
            lines.push(format!("The Engine forecasts {forecast} for an ordinary hit, which really deals {truth}."));
        }
        lines.push(left_out_words(attack.left_out.iter().chain(target.left_out)));
        joined(lines, "\n")
    }
}

fn left_out_words<'p>(phrases: impl Iterator<Item = &'p String>) -> String {
    let phrases = listed(phrases, "and");
    if phrases.is_empty() { phrases } else { format!("The numbers leave out {phrases}.") }
}

fn is_exact(measure: Measure, figures: &Figures) -> bool {
    if measure == Measure::Turns { figures.are_turns_exact } else { figures.is_damage_exact }
}

fn figure_in(measure: Measure, figures: &Figures) -> String {
    measure.of(figures).map_or(NO_VALUE.to_owned(), |value| said(measure, value, is_exact(measure, figures)))
}

fn said(measure: Measure, value: f64, is_exact: bool) -> String {
    match measure {
        Measure::Hit => percent(value),
        // With the same number of decimals, a column is read at a glance.
        _ if is_exact && (0.1..10.0).contains(&value) => format!("{:.2}", (value * 100.0).round() / 100.0),
        _ if is_exact && (10.0..100.0).contains(&value) => format!("{:.1}", (value * 10.0).round() / 10.0),
        Measure::Damage => figure(value, is_exact),
        Measure::Turns => turns_figure(value, is_exact),
    }
}

/// The fill of a cell. Weapons are shaded as something good, and creatures as a danger.
pub fn shade_colour(ui: &Ui, side: Side, shade: f32) -> Color32 {
    let colour = if side == Side::Weapons { tokens(ui).good } else { tokens(ui).series[5] };
    colour.gamma_multiply(0.05 + 0.37 * shade)
}

/// What the shades and the marks mean.
pub fn legend(ui: &mut Ui, side: Side) {
    let words = |ui: &mut Ui, text: &str| {
        ui.add(egui::Label::new(egui::RichText::new(text).small().weak()).extend());
        ui.add_space(8.0);
    };
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let (ramp, _) = ui.allocate_exact_size(vec2(40.0, 12.0), Sense::hover());
        for step in 0..4 {
            let swatch =
                ramp.with_min_x(ramp.left() + 10.0 * step as f32).with_max_x(ramp.left() + 10.0 * (step + 1) as f32);
            ui.painter().rect_filled(swatch, 0, shade_colour(ui, side, step as f32 / 3.0));
        }
        words(ui, if side == Side::Weapons { "Better against that creature" } else { "More dangerous" });
        let (corner, _) = ui.allocate_exact_size(vec2(8.0, 8.0), Sense::hover());
        matrix::paint_flag(ui, corner);
        words(ui, "The Engine's forecast is far off");
        ui.label(icon(Icon::Info).weak());
        words(ui, "Something is left out");
    });
}
