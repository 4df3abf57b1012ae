//! The window without a screen, for the benchmarks: frames are laid out and tessellated but not painted.

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use egui::{Context, Event, Key, Modifiers, MouseWheelUnit, RawInput, Rect, TouchPhase, pos2, vec2};

use super::app::App;
use crate::{
    document::Address,
    ui::editor::{command::COMMANDS, cx::Action},
    workspace::{Settings, Workspace},
};

pub struct Headless {
    ctx: Context,
    app: App,
    frames: u32,
    wants_repaint: bool,
}

impl Headless {
    pub fn new(workspace: Workspace) -> Self {
        let ctx = Context::default();
        let mut app = App::new(&ctx, Settings::default());
        app.show_workspace(workspace);
        let mut window = Self { ctx, app, frames: 0, wants_repaint: false };
        window.settle();
        window
    }

    /// Returns the number of vertices, which tells most pictures apart.
    fn frame(&mut self, events: Vec<Event>) -> usize {
        self.frames += 1;
        let screen_rect = Some(Rect::from_min_size(pos2(0.0, 0.0), vec2(1280.0, 720.0)));
        let mut input =
            RawInput { screen_rect, events, time: Some(f64::from(self.frames) / 60.0), ..RawInput::default() };
        eframe::App::raw_input_hook(&mut self.app, &self.ctx, &mut input);
        let mut output = self.ctx.run_ui(input, |ui| self.app.frame(ui));
        output.textures_delta.clear();
        self.wants_repaint = output.viewport_output.values().any(|viewport| viewport.repaint_delay != Duration::MAX);
        let meshes = self.ctx.tessellate(output.shapes, output.pixels_per_point).into_iter();
        meshes
            .map(
                |clipped| {
                    if let egui::epaint::Primitive::Mesh(mesh) = clipped.primitive { mesh.vertices.len() } else { 0 }
                },
            )
            .sum()
    }

    /// Lets animations and work on other threads end.
    fn settle(&mut self) {
        for _ in 0..40 {
            self.frame(Vec::new());
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    /// Draws, at most 120 times a second, until the last edit is shown. Returns the longest frame in milliseconds.
    pub fn finish(&mut self) -> f64 {
        let mut longest = 0f64;
        loop {
            self.app.await_work(Duration::from_millis(8));
            let start = Instant::now();
            self.frame(Vec::new());
            longest = longest.max(start.elapsed().as_secs_f64() * 1000.0);
            if !self.app.busy.is_working() {
                return longest;
            }
        }
    }

    pub fn workspace(&self) -> Option<&Workspace> {
        Some(&self.app.session.as_ref()?.workspace)
    }

    /// The tabs that go on asking for frames when nothing happens.
    pub fn restless_tabs(&mut self) -> Vec<&'static str> {
        let tabs = self.app.with_cx(|cx| cx.navigation.tabs.clone()).unwrap_or_default();
        let is_restless = |(index, _): &(usize, _)| {
            self.app.with_cx(|cx| cx.navigation.open_tab(*index));
            (0..3).for_each(|_| self.settle());
            self.wants_repaint
        };
        tabs.iter().map(|tab| tab.title).enumerate().filter(is_restless).map(|(_, title)| title).collect()
    }

    /// Shows a value and focuses its field.
    pub fn go(&mut self, address: Address) {
        self.app.queue.push(Action::Go(address));
        for _ in 0..4 {
            self.frame(Vec::new());
        }
    }

    /// Runs the command whose label starts so.
    pub fn run(&mut self, label: &str) {
        self.app.queue.extend(
            COMMANDS.iter().find(|info| info.label.starts_with(label)).map(|info| Action::Command(info.command)),
        );
        self.settle();
    }

    pub fn types(&mut self, text: &str) {
        self.frame(vec![Event::Text(text.to_owned())]);
    }

    pub fn press(&mut self, key: &str) {
        let event =
            |key, pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE };
        self.frame(Key::from_name(key).into_iter().flat_map(|key| [event(key, true), event(key, false)]).collect());
    }

    pub fn click(&mut self, [x, y]: [f32; 2]) {
        for pressed in [true, false] {
            let (pos, button) = (pos2(x, y), egui::PointerButton::Primary);
            self.frame(vec![
                Event::PointerMoved(pos),
                Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE },
            ]);
        }
    }

    /// One frame in which the wheel turns by about five rows at a point.
    pub fn scroll(&mut self, [x, y]: [f32; 2]) -> usize {
        let (unit, phase) = (MouseWheelUnit::Point, TouchPhase::Move);
        let wheel = Event::MouseWheel {
            unit,
            delta: vec2(0.0, -120.0),
            phase,
            source: egui::MouseWheelSource::Trackpad,
            modifiers: Modifiers::NONE,
        };
        self.frame(vec![Event::PointerMoved(pos2(x, y)), wheel])
    }
}

/// Opens a real window on a document, or an empty one, and ends the process once that has been painted.
pub fn exit_once_usable(path: Option<PathBuf>) -> ! {
    struct Probe(Option<App>, bool);

    impl eframe::App for Probe {
        fn ui(&mut self, ui: &mut egui::Ui, _frame: &mut eframe::Frame) {
            if self.1 && ui.current_pass_index() == 0 {
                std::process::exit(0);
            }
            self.0.iter_mut().for_each(|app| app.run_queue(ui.ctx()));
            self.1 = self.0.as_ref().is_none_or(|app| app.session.is_some());
            self.0.iter_mut().for_each(|app| app.frame(ui));
            ui.request_repaint();
        }
    }

    let viewport = egui::ViewportBuilder::default().with_inner_size([1280.0, 720.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    match path {
        Some(_) => drop(super::window::open_window(path, |app| Box::new(Probe(Some(app), false)))),
        None => drop(eframe::run_native("Empty", options, Box::new(|_| Ok(Box::new(Probe(None, false)))))),
    }
    std::process::exit(1)
}
