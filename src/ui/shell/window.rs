//! Opening the window.

use std::{
    cell::Cell,
    panic::{AssertUnwindSafe, catch_unwind},
    path::PathBuf,
    rc::Rc,
};

use anyhow::{Context as _, bail};

use super::{
    app::App,
    crash::{self, CrashGuard},
    files,
    graphics::Attempt,
    platform,
};
use crate::{
    engine::{Network, Secret},
    ui::{kit::task::panic_message, ruleset::engine::Link},
    workspace::{Recovery, Settings, Workspace, crash_report_folder, manual_path},
};

const WITHOUT_WINDOW: &str = "The command line needs no display: see `rulesmith --help`";

/// Runs the window until it is closed. Gives `false` if it failed in another process, which has said why.
pub fn run(path: Option<PathBuf>) -> anyhow::Result<bool> {
    if let Err(cause) = platform::require_display() {
        bail!("cannot open a window: {cause}\n{WITHOUT_WINDOW}");
    }
    platform::close_own_console();
    crash::record_panics();
    let graphics = Attempt::from_environment();
    let (reports, has_opened, has_crashed) = (crash_report_folder(), Cell::new(false), Rc::new(Cell::new(false)));
    let guard = |app| -> Box<dyn eframe::App> {
        has_opened.set(true);
        Box::new(CrashGuard::new(app, reports.clone(), has_crashed.clone()))
    };
    match catch_unwind(AssertUnwindSafe(|| open_window(path, &graphics, guard))) {
        Ok(Ok(())) if !has_crashed.get() => return Ok(true),
        Ok(Ok(())) => {}
        Ok(Err(error)) if has_opened.get() => bail!("the window was lost: {error}"),
        Ok(Err(error)) => return try_other_graphics(graphics, &error.to_string()),
        Err(panic) if has_opened.get() => crash::tell_without_window(&*panic, &reports),
        Err(panic) => return try_other_graphics(graphics, panic_message(&*panic)),
    }
    bail!("a fault in Rulesmith closed the window")
}

fn try_other_graphics(failed: Attempt, cause: &str) -> anyhow::Result<bool> {
    let outcome = failed.failed(cause).map_err(anyhow::Error::msg);
    let outcome = outcome.and_then(|next| next.start_again().context(cause.to_owned()));
    outcome.or_else(|causes| {
        let advice = "Rulesmith could not draw its window. A newer graphics driver often helps.";
        platform::show_error_box("Rulesmith cannot start", &format!("{advice}\n\n{causes:#}"));
        bail!("cannot open a window:\n{causes:#}\n{WITHOUT_WINDOW}")
    })
}

pub(super) fn open_window(
    path: Option<PathBuf>,
    graphics: &Attempt,
    wrap: impl FnOnce(App) -> Box<dyn eframe::App>,
) -> anyhow::Result<()> {
    let await_drivers = graphics.load_drivers_early();
    let settings = Settings::user_folder().map(|folder| Settings::load(&folder)).unwrap_or_default();
    // The file is read while the window is being made, and so is nearly always there for the first frame.
    let early = path.clone().map(|path| std::thread::spawn(move || Workspace::open(&path)));
    let viewport = egui::ViewportBuilder::default()
        .with_title("Rulesmith")
        .with_app_id("rulesmith")
        .with_icon(eframe::icon_data::from_png_bytes(include_bytes!("../../../assets/rulesmith.png"))?)
        .with_inner_size(settings.window_size.unwrap_or([1280.0, 720.0]))
        .with_maximized(settings.maximised)
        .with_min_inner_size([640.0, 360.0]);
    let options = eframe::NativeOptions {
        viewport,
        wgpu_options: graphics.configuration(),
        // It smooths wide gradients, of which there are none, and slows a software renderer.
        dithering: false,
        window_builder: await_drivers,
        event_loop_builder: platform::event_loop_options(),
        ..Default::default()
    };
    let create = |window: &eframe::CreationContext<'_>| {
        let mut app = App::new(&window.egui_ctx, settings);
        app.files.system_dialog = Some(rfd::FileDialog::new().set_parent(window));
        app.files.takes_drops = platform::takes_dropped_files(window);
        app.manual_path = Some(manual_path());
        Link::new(Network::Open, Secret::from_environment()).install(&window.egui_ctx);
        if let Some(folder) = Recovery::user_folder() {
            files::start_recovery(&mut app, &folder);
        }
        if let Some((path, early)) = path.zip(early) {
            files::await_opening(&mut app, path, early, &window.egui_ctx);
        }
        Ok(wrap(app))
    };
    eframe::run_native("Rulesmith", options, Box::new(create)).map_err(|error| anyhow::anyhow!("{error}"))
}
