//! Draws a game's preview: headings, notes, tables, charts, coloured lines and inputs.

use egui::{Align, Color32, DragValue, FontId, Label, TextFormat, Ui, text::LayoutJob};
use egui_plot::{AxisHints, Corner, Legend, Line};

use crate::{
    games::preview::{Answers, Block, Chart, Control, Input, Span, Table, figure},
    spreadsheet::{Cell, write_block},
    ui::kit::{
        table::{self, Column},
        theme::{self, GAP, RADIUS, TEXT, tokens},
        widgets::{Choice, caption, copy_button, hint, pick_one, quiet_axis, still_plot},
    },
};

/// Behind an item's tooltip in Minecraft, whose colours are made for it.
const TOOLTIP: Color32 = Color32::from_rgb(0x1a, 0x0d, 0x22);

pub fn show(ui: &mut Ui, blocks: &[Block], answers: &mut Answers) {
    for (index, block) in blocks.iter().enumerate() {
        ui.push_id(index, |ui| match block {
            Block::Heading(title) => {
                let under = blocks[index + 1..].iter().take_while(|block| !matches!(block, Block::Heading(_)));
                let tables: Vec<&Table> = under
                    .filter_map(|block| if let Block::Table(table) = block { Some(table) } else { None })
                    .collect();
                ui.add_space(GAP);
                caption(ui, title, |ui| {
                    if !tables.is_empty() {
                        copy_button(ui, &format!("Copy for a spreadsheet: {title}"), || {
                            tables.into_iter().map(as_cells).collect()
                        });
                    }
                });
            }
            Block::Note(text) => {
                hint(ui, text);
            }
            Block::Table(own) => table(ui, own),
            Block::Chart(own) => chart(ui, own),
            Block::Lines(own) => lines(ui, own),
            Block::Input(own) => {
                if let Some(answer) = input(ui, own) {
                    answers.insert(own.key.clone(), answer);
                }
            }
        });
    }
}

fn is_figure(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit() || "<>?".contains(c))
}

fn as_cells(table: &Table) -> String {
    let cell = |text: &String| match text.replace(',', "").parse() {
        Ok(number) if is_figure(text) => Cell::Number(number),
        _ => Cell::Text(text.clone()),
    };
    write_block(
        &std::iter::once(&table.columns)
            .chain(&table.rows)
            .map(|row| row.iter().map(cell).collect())
            .collect::<Vec<_>>(),
    )
}

pub fn table<'t>(ui: &mut Ui, table: &'t Table) {
    let column = |(index, title): (usize, &'t String)| {
        let figures = table.rows.iter().filter(|row| is_figure(&row[index])).count();
        Column { title, align: if index > 0 && 2 * figures > table.rows.len() { Align::Max } else { Align::Min } }
    };
    let columns = table.columns.iter().enumerate().map(column).collect();
    let text = |row: usize, column: usize| table.rows[row][column].as_str();
    table::Table { name: "table", columns, len: table.rows.len(), text: &text }.show_wrapped(ui);
    ui.add_space(4.0);
}

fn chart(ui: &mut Ui, chart: &Chart) {
    let colours = tokens(ui).series;
    let short = |value: f64| match value.abs() {
        1e6.. => figure(value / 1e6) + "M",
        1e4.. => figure(value / 1e3) + "k",
        _ => figure(value),
    };
    let plot = still_plot(ui, chart.y).height(160.0).include_y(0.0).legend(Legend::default().position(Corner::LeftTop));
    let x = quiet_axis(ui, AxisHints::new_x(), chart.x).label_spacing(20.0..=21.0);
    let y = quiet_axis(ui, AxisHints::new_y(), chart.y).label_spacing(14.0..=15.0);
    let plot = plot.custom_x_axes(vec![x]).custom_y_axes(vec![y.formatter(move |mark, _| short(mark.value))]);
    let shown = plot.show(ui, |plot| {
        for ((name, points), colour) in chart.series.iter().zip(colours) {
            plot.line(Line::new(*name, points.clone()).color(colour).width(2.0));
        }
    });
    shown.response.accessible_name(format!("{} by {}", chart.y, chart.x.to_lowercase()));
}

fn lines(ui: &mut Ui, lines: &[Vec<Span>]) {
    theme::panel(TOOLTIP, 10, 8).corner_radius(RADIUS).show(ui, |ui| {
        ui.take_available_width();
        ui.spacing_mut().item_spacing.y = 2.0;
        for line in lines {
            let mut job = LayoutJob::default();
            for Span { text, rgb: [red, green, blue] } in line {
                job.append(
                    text,
                    0.0,
                    TextFormat::simple(FontId::proportional(TEXT), Color32::from_rgb(*red, *green, *blue)),
                );
            }
            ui.add(Label::new(job).wrap());
        }
    });
}

/// Returns the new answer when it changes.
fn input(ui: &mut Ui, Input { label, control, .. }: &Input) -> Option<f64> {
    let row = ui.horizontal_wrapped(|ui| match control {
        Control::Switch(on) => ui.checkbox(&mut on.clone(), label).changed().then(|| f64::from(!on)),
        Control::Number { value, min, max, whole } => {
            let (name, mut value) = (ui.weak(label), *value);
            let drag = DragValue::new(&mut value).range(*min..=*max).clamp_existing_to_range(false);
            let drag = if *whole { drag.fixed_decimals(0).speed(0.1) } else { drag.speed((max - min) / 200.0) };
            ui.add(drag).labelled_by(name.id).accessible_name(label).changed().then_some(value)
        }
        Control::Choice { options, .. } if options.len() < 2 => None,
        Control::Choice { options, chosen } => {
            ui.weak(label);
            let choices = || options.iter().enumerate().map(|(index, option)| Choice::new(index, option, "")).collect();
            pick_one(ui, label, &options[*chosen], choices).map(|index| index as f64)
        }
    });
    row.inner.inspect(|_| ui.request_repaint())
}
