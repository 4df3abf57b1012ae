//! The boxes for the Engine's address and its admin secret.

use egui::{Context, Response, TextEdit, Ui};

use super::Link;
use crate::{
    engine::{DEFAULT_URL, EngineUrl, SECRET_VARIABLE, UrlError},
    ui::{
        editor::cx::Action,
        kit::{
            theme::ROW,
            widgets::{failure, left_by_enter, text_box},
        },
    },
    workspace::Settings,
};

const LABEL_WIDTH: f32 = 92.0;

/// What is typed counts only once it is [kept](Self::keep), so that no login or half an address gets into the settings.
pub struct ConnectionForm {
    url: String,
    link: Link,
    wants_focus: bool,
}

impl ConnectionForm {
    pub fn new(ctx: &Context, settings: &Settings) -> Self {
        Self {
            url: settings.engine_url.clone().unwrap_or_else(|| DEFAULT_URL.to_owned()),
            link: Link::of(ctx),
            wants_focus: true,
        }
    }

    /// `None` for an empty box, which stands for the default.
    fn url(&self) -> Result<Option<EngineUrl>, UrlError> {
        Some(&self.url).filter(|url| !url.trim().is_empty()).map(|url| url.parse()).transpose()
    }

    pub fn is_valid(&self) -> bool {
        self.url().is_ok()
    }

    /// Returns whether Enter was pressed on a valid form.
    pub fn show(&mut self, ui: &mut Ui) -> bool {
        let address = row(ui, "Address", text_box(&mut self.url).hint_text(DEFAULT_URL));
        if !ui.is_sizing_pass() && std::mem::take(&mut self.wants_focus) {
            address.request_focus();
        }
        if let Err(error) = self.url() {
            failure(ui, &error.to_string());
        }
        let prompt = match self.link.environment_secret {
            Some(_) => format!("Taken from {SECRET_VARIABLE}"),
            None => "Only for an Engine in Docker or on another computer".to_owned(),
        };
        let secret = row(ui, "Admin secret", text_box(&mut self.link.typed_secret).password(true).hint_text(prompt));
        (left_by_enter(&address) || left_by_enter(&secret)) && self.is_valid()
    }

    /// Stores the address. The secret lasts until the window closes.
    pub fn keep(&self, ctx: &Context, settings: &mut Settings, queue: &mut Vec<Action>) {
        if let Ok(url) = self.url() {
            settings.engine_url = url.map(|url| url.to_string());
            queue.push(Action::SaveSettings);
            self.link.clone().install(ctx);
        }
    }
}

fn row(ui: &mut Ui, name: &str, text_box: TextEdit<'_>) -> Response {
    let row = ui.horizontal(|ui| {
        ui.set_min_height(ROW);
        let label = ui.label(name);
        ui.add_space((LABEL_WIDTH - label.rect.width()).max(0.0));
        ui.add(text_box.id_salt(name).desired_width(f32::INFINITY)).labelled_by(label.id)
    });
    row.inner
}
