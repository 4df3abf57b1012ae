//! The oldest Capability API that the ruleset needs, in the status bar, and the features that raise it.

use std::sync::{Arc, Mutex, PoisonError};

use egui::{Label, RichText, Sense, Ui};

use crate::{
    engine::CapabilityApi,
    ruleset::{
        check::min_version::{MinVersion, VersionScan},
        edit::references::{self, User},
    },
    ui::{
        editor::{cx::Cx, dialog::Dialog},
        kit::{
            background::Background,
            modal::{Flow, close_button},
            theme::GAP,
            widgets::hint,
        },
        ruleset::engine::verdict::exact_api,
    },
};

const FEATURE_LEVEL: &str = "The level rises as Marinara Engine learns new features. The Engine calls it its \
                             Capability API version, which is not the version of the program.";

#[derive(Default)]
struct Measured {
    scan: Arc<Mutex<VersionScan>>,
    needs: Background<u64, MinVersion>,
}

pub fn api_status(ui: &mut Ui, cx: &mut Cx<'_>) {
    cx.with_state(|cx, Measured { scan, needs }: &mut Measured| {
        let needs = needs.get(ui.ctx(), cx.revision, || {
            let (document, scan) = (cx.document.clone(), scan.clone());
            move || scan.lock().unwrap_or_else(PoisonError::into_inner).measure(&document)
        });
        let needs = match needs {
            Ok(Some(needs)) => needs,
            Ok(None) => return,
            Err(why) => {
                let words = RichText::new(format!("· the Engine that it needs is unknown, as {why}")).small();
                ui.add(Label::new(words.color(crate::ui::kit::theme::tokens(ui).error)).truncate());
                return;
            }
        };
        let exact = exact_api(cx);
        let source = if exact.is_some() { ", says your Engine" } else { "" };
        let text = format!("· needs an Engine of feature level {} or newer{source}", level(exact, needs));
        let label = ui.add(Label::new(RichText::new(text).small().weak()).sense(Sense::click()));
        if label.on_hover_text(format!("{FEATURE_LEVEL} Click for the features that raise it.")).clicked() {
            let users = needs.features.iter().flat_map(|feature| references::users(cx.document, [&feature.address]));
            cx.open(Features { users: users.collect(), needs: needs.clone(), exact });
        }
    });
}

/// The Engine's own number if it has given one, or else our lower bound.
fn level(exact: Option<CapabilityApi>, needs: &MinVersion) -> String {
    exact.map_or_else(|| needs.oldest().to_string(), |exact| exact.to_string())
}

struct Features {
    exact: Option<CapabilityApi>,
    needs: MinVersion,
    /// The first user of each feature.
    users: Vec<User>,
}

impl Dialog for Features {
    fn title(&self) -> String {
        format!("Needs an Engine of feature level {} or newer", level(self.exact, &self.needs))
    }

    fn width(&self) -> f32 {
        600.0
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) -> Flow {
        hint(ui, FEATURE_LEVEL);
        let others = match self.exact {
            Some(_) => "The level is your Engine's own figure, which also counts parts that Rulesmith does not check.",
            None => "Parts that Rulesmith does not check, such as spells, may need a newer Engine still.",
        };
        hint(ui, format!("An older Engine refuses these features, listed from the newest down. {others}"));
        ui.add_space(GAP);
        let went = super::rows(ui, cx, "features", self.users.len(), 14, |index| {
            let (feature, User { label, place, .. }) = (&self.needs.features[index], &self.users[index]);
            let more = if feature.count > 1 { format!(", and {} more", feature.count - 1) } else { String::new() };
            let detail = if place.is_empty() { format!("{label}{more}") } else { format!("{label} › {place}{more}") };
            (format!("{}  {}", feature.version, feature.label), detail, &feature.address)
        });
        close_button(ui, "Close").closed_if(went)
    }
}
