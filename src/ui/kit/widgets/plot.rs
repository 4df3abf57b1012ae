//! What every chart looks like: still, plain and with quiet axes.

use egui::{FontId, RichText, Ui};
use egui_plot::{AxisHints, Plot};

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
