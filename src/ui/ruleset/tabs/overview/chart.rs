//! A scatter chart of items, in which a click on a point opens its item.

use egui::{CursorIcon, Stroke, Ui};
use egui_plot::{AxisHints, GridMark, MarkerShape, PlotPoint, PlotPoints, Points};
use rustc_hash::FxHashMap;

use crate::{
    odds::rounded,
    ruleset::preview::economy::Good,
    ui::{
        editor::{cx::Cx, dialog::Dialog},
        kit::{
            modal::{Flow, close_button},
            theme::tokens,
            widgets::{Choice, Picked, Picker, quiet_axis, round_marks, still_plot, whole_marks},
        },
    },
};

/// Items in one cell of a grid this fine share a point, so a chart of any number of items draws quickly.
const GRID: [f64; 2] = [70.0, 24.0];
/// How near, in points, the pointer must be to a point.
const REACH: f32 = 10.0;
/// How many of a point's items its tooltip names.
const MOST_NAMED: usize = 5;

/// What is plotted upward. Cost always runs to the right, in powers of ten.
pub enum Upward {
    Number(&'static str),
    /// A row for each label, the first at 0.
    Rows(Vec<String>),
}

pub struct Chart {
    upward: Upward,
    cost_title: String,
    points: Vec<PlotPoint>,
    /// For each point, a line for each item there: its reference, its name and its figures, with tabs between.
    items: Vec<String>,
    /// The points that are crossed.
    marked: Vec<PlotPoint>,
}

impl Chart {
    /// `plotted` gives each item with its cost, which is above 0, and its height.
    pub fn new<'g, 'a: 'g>(
        upward: Upward,
        cost_title: &str,
        plotted: impl Iterator<Item = (&'g Good<'a>, f64, f64)>,
        figures: impl Fn(&Good<'a>, f64) -> String,
    ) -> Self {
        let plotted: Vec<_> = plotted.map(|(good, cost, height)| (good, [cost.log10(), height])).collect();
        let cell_size = [0, 1].map(|axis| {
            let values = plotted.iter().map(|(_, at)| at[axis]);
            (values.clone().fold(f64::MIN, f64::max) - values.fold(f64::MAX, f64::min)).max(1.0) / GRID[axis]
        });
        let mut chart = Self {
            upward,
            cost_title: cost_title.to_owned(),
            points: Vec::new(),
            items: Vec::new(),
            marked: Vec::new(),
        };
        let mut cells = FxHashMap::default();
        for (good, at) in plotted {
            let point =
                *cells.entry([0, 1].map(|axis| (at[axis] / cell_size[axis]).round() as i64)).or_insert_with(|| {
                    chart.points.push(at.into());
                    chart.items.push(String::new());
                    chart.points.len() - 1
                });
            let name = good.item.label().replace(['\t', '\n'], " ");
            chart.items[point] += &format!("{}\t{name}\t{}\n", good.item.reference(), figures(good, at[1]));
        }
        chart
    }

    /// Crosses each point that has a marked item, which is told by its reference.
    pub fn marking(self, is_marked: impl Fn(&str) -> bool) -> Self {
        let points = self.points.iter().zip(&self.items);
        let marked = points.filter(|(_, items)| choices(items).any(|item| is_marked(&item.value)));
        Self { marked: marked.map(|(point, _)| *point).collect(), ..self }
    }

    pub fn is_empty(&self) -> bool {
        self.points.is_empty()
    }

    pub fn show(&self, ui: &mut Ui, cx: &mut Cx<'_>, name: &str) {
        let tokens = tokens(ui);
        let cost = quiet_axis(ui, AxisHints::new_x(), &self.cost_title).label_spacing(20.0..=21.0);
        let upward = |title| quiet_axis(ui, AxisHints::new_y(), title).label_spacing(10.0..=11.0);
        let plot = still_plot(ui, name)
            .custom_x_axes(vec![cost.formatter(|mark, _| power_of_ten(mark.value))])
            .x_grid_spacer(whole_marks);
        let plot = match &self.upward {
            Upward::Number(text) => {
                plot.custom_y_axes(vec![upward(text)]).y_grid_spacer(round_marks).include_y(0.0).height(200.0)
            }
            Upward::Rows(labels) => {
                let shown = labels.clone();
                let label = move |mark: GridMark, _: &_| {
                    shown.get(mark.value as usize).filter(|_| mark.value >= 0.0).cloned().unwrap_or_default()
                };
                let plot = plot.custom_y_axes(vec![upward("").formatter(label)]).y_grid_spacer(whole_marks);
                plot.include_y(-0.4).include_y(labels.len() as f64 - 0.6).height(50.0 + 28.0 * labels.len() as f32)
            }
        };
        // A whole power of ten at each end gives even one point a scale.
        let costs = self.points.iter().map(|point| point.x);
        let plot = plot
            .include_x(costs.clone().fold(f64::MAX, f64::min).floor())
            .include_x(costs.fold(f64::MIN, f64::max).floor() + 1.0);
        let points = Points::new("", PlotPoints::Borrowed(&self.points)).color(tokens.series[0].gamma_multiply(0.8));
        let crosses =
            Points::new("", PlotPoints::Borrowed(&self.marked)).shape(MarkerShape::Cross).color(tokens.warning);
        let shown = plot.show(ui, |plot| {
            plot.points(points.radius(3.0).allow_hover(false));
            plot.points(crosses.radius(6.5).allow_hover(false));
        });

        let response = shown.response.accessible_name(name);
        let Some(pointer) = response.hover_pos() else { return };
        let positions = self.points.iter().map(|point| shown.transform.position_from_point(point)).zip(&self.items);
        let near = positions.filter(|(at, _)| at.distance(pointer) <= REACH);
        let Some((at, items)) = near.min_by(|(a, _), (b, _)| a.distance(pointer).total_cmp(&b.distance(pointer)))
        else {
            return;
        };
        ui.painter().circle_stroke(at, 5.5, Stroke::new(1.5, tokens.strong));
        let mut named: Vec<String> =
            choices(items).take(MOST_NAMED + 1).map(|item| format!("{}: {}", item.label, item.detail)).collect();
        named.iter_mut().skip(MOST_NAMED).for_each(|last| *last = "and more".to_owned());
        if response.on_hover_cursor(CursorIcon::PointingHand).on_hover_text_at_pointer(named.join("\n")).clicked() {
            match &Vec::from_iter(choices(items))[..] {
                [only] => open_item(cx, &only.value),
                several => cx.open(WhichItem(Picker::new(several.to_vec()))),
            }
        }
    }
}

fn choices(items: &str) -> impl Iterator<Item = Choice<String>> {
    items.lines().filter_map(|line| {
        let (reference, rest) = line.split_once('\t')?;
        rest.split_once('\t').map(|(name, figures)| Choice::new(reference.to_owned(), name, figures))
    })
}

fn open_item(cx: &mut Cx<'_>, reference: &str) {
    if let Some(item) = cx.ruleset().item(reference) {
        cx.go(item.entry.address());
    }
}

struct WhichItem(Picker<String>);

impl Dialog for WhichItem {
    fn title(&self) -> String {
        "Items at this point".to_owned()
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) -> Flow {
        if let Some(Picked::Value(reference)) = ui.scope(|ui| self.0.show(ui, "Find one of these items", None)).inner {
            open_item(cx, &reference);
            return Flow::Close;
        }
        close_button(ui, "Close")
    }
}

/// `0.01`, `100`, `10k`.
fn power_of_ten(power: f64) -> String {
    let (suffix, taken) = [("M", 6.0), ("k", 3.0)].into_iter().find(|(_, least)| power >= *least).unwrap_or(("", 0.0));
    format!("{}{suffix}", rounded(10f64.powf(power - taken), 1))
}
