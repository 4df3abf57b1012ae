//! What every chart looks like: still, plain and with quiet axes.

use egui::{FontId, RichText, Ui};
use egui_plot::{AxisHints, GridInput, GridMark, Plot};

use crate::ui::kit::theme::{SMALL, tokens};

/// A plot that cannot be moved or zoomed, and so scrolls with its pane.
pub fn still_plot<'a>(ui: &Ui, name: &str) -> Plot<'a> {
    let plot = Plot::new(name).allow_zoom(false).allow_scroll(false).allow_drag(false).allow_boxed_zoom(false);
    let plot = plot.allow_axis_zoom_drag(false).show_x(false).show_y(false).show_crosshair(false);
    plot.show_background(false).grid_color(tokens(ui).hover).grid_fade(0.0)
}

/// An axis with small, dim marks. An empty title takes no room.
pub fn quiet_axis<'a>(ui: &Ui, axis: AxisHints<'a>, title: &str) -> AxisHints<'a> {
    let axis = axis.tick_label_font(FontId::proportional(SMALL)).tick_label_color(tokens(ui).weak);
    if title.is_empty() { axis } else { axis.label(RichText::new(title).small().color(tokens(ui).weak)) }
}

/// A mark at each whole number.
pub fn whole_marks(input: GridInput) -> Vec<GridMark> {
    let (first, last) = (input.bounds.0.ceil() as i64, input.bounds.1.floor() as i64);
    (first..=last).take(64).map(|value| GridMark { value: value as f64, step_size: 1.0 }).collect()
}

/// About five marks, 1, 2 or 5 times a power of ten apart.
pub fn round_marks(input: GridInput) -> Vec<GridMark> {
    let least = (input.bounds.1 - input.bounds.0) / 7.0;
    let power = 10f64.powf(least.log10().floor());
    let step_size =
        [1.0, 2.0, 5.0].map(|times| times * power).into_iter().find(|step| *step >= least).unwrap_or(10.0 * power);
    let whole = whole_marks(GridInput { bounds: (input.bounds.0 / step_size, input.bounds.1 / step_size), ..input });
    whole.into_iter().map(|mark| GridMark { value: mark.value * step_size, step_size }).collect()
}
