//! Brief messages in a corner. A failure stays longer; what must not be missed is a banner instead.

use egui::{Align2, Area, Context, Frame, Id, Order, vec2};

use super::{
    theme::tokens,
    widgets::{Icon, icon, icon_button, wrapped},
};

const SECONDS: f64 = 4.0;
const FAILURE_SECONDS: f64 = 15.0;

pub struct Toast {
    text: String,
    is_failure: bool,
    shown_at: Option<f64>,
}

impl Toast {
    pub fn done(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_failure: false, shown_at: None }
    }

    pub fn failed(text: impl std::fmt::Display) -> Self {
        Self { text: crate::text::words::capitalised(&text.to_string()), is_failure: true, shown_at: None }
    }
}

#[derive(Default)]
pub struct Toasts(Vec<Toast>);

impl Toasts {
    pub fn push(&mut self, toast: Toast) {
        self.0.retain(|earlier| toast.is_failure && earlier.is_failure && earlier.text != toast.text);
        self.0.push(toast);
    }

    pub fn show(&mut self, ctx: &Context) {
        let now = ctx.input(|input| input.time);
        self.0.retain_mut(|toast| {
            let left =
                *toast.shown_at.get_or_insert(now) + if toast.is_failure { FAILURE_SECONDS } else { SECONDS } - now;
            if left > 0.0 {
                ctx.request_repaint_after_secs(left.max(0.5) as f32);
            }
            left > 0.0
        });
        if self.0.is_empty() {
            return;
        }
        Area::new(Id::unique("toasts")).order(Order::Tooltip).anchor(Align2::RIGHT_BOTTOM, vec2(-16.0, -36.0)).show(
            ctx,
            |ui| {
                self.0.retain(|toast| {
                    let card = Frame::popup(ui.style()).inner_margin(10).show(ui, |ui| {
                        ui.set_width(320.0);
                        ui.horizontal_top(|ui| {
                            let tokens = tokens(ui);
                            let (symbol, colour) = if toast.is_failure {
                                (Icon::CircleX, tokens.error)
                            } else {
                                (Icon::CircleCheck, tokens.good)
                            };
                            ui.add_sized([14.0, 24.0], egui::Label::new(icon(symbol).color(colour)));
                            ui.vertical(|ui| {
                                ui.set_width(268.0);
                                ui.add_space(4.0);
                                wrapped(ui, &toast.text);
                            });
                            icon_button(ui, Icon::X, "Dismiss").clicked()
                        })
                    });
                    !card.inner.inner
                });
            },
        );
    }
}
