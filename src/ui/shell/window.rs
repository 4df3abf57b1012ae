//! Opening the window.

use std::{
    cell::Cell,
    panic::{AssertUnwindSafe, catch_unwind},
    path::PathBuf,
    rc::Rc,
};

use super::{app, crash, files, platform};
use crate::{
    engine::{Network, Secret},
    ui::ruleset::engine::Link,
    workspace::{Recovery, Settings, Workspace, crash_report_folder},
};

pub fn run(path: Option<PathBuf>) -> anyhow::Result<()> {
    crash::record_panics();
    let (reports, has_crashed) = (crash_report_folder(), Rc::new(Cell::new(false)));
    let show = || open_window(path, |app| Box::new(crash::CrashGuard::new(app, reports.clone(), has_crashed.clone())));
    match catch_unwind(AssertUnwindSafe(show)) {
        Ok(Ok(())) if !has_crashed.get() => return Ok(()),
        Ok(Ok(())) => {}
        Ok(Err(error)) => {
            anyhow::bail!("cannot open a window: {error}\nThe command line needs no display: see `rulesmith --help`")
        }
        Err(panic) => crash::tell_without_window(&*panic, &reports),
    }
    anyhow::bail!("a fault in Rulesmith closed the window")
}

pub(super) fn open_window(
    path: Option<PathBuf>,
    wrap: impl FnOnce(app::App) -> Box<dyn eframe::App>,
) -> anyhow::Result<()> {
    platform::require_display()?;
    platform::close_own_console();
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
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let create = |context: &eframe::CreationContext<'_>| {
        let mut app = app::App::new(&context.egui_ctx, settings);
        app.files.has_system_dialog = true;
        Link::new(Network::Open, Secret::from_environment()).install(&context.egui_ctx);
        if let Some(folder) = Recovery::user_folder() {
            files::start_recovery(&mut app, &folder);
        }
        if let Some((path, early)) = path.zip(early) {
            files::await_opening(&mut app, path, early, &context.egui_ctx);
        }
        Ok(wrap(app))
    };
    eframe::run_native("Rulesmith", options, Box::new(create)).map_err(|error| anyhow::anyhow!("{error}"))
}
