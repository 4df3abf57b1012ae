//! The window without a screen, for the benchmarks: frames are laid out and tessellated but not painted.

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use egui::{
    ClippedPrimitive, Context, Event, Key, Modifiers, MouseWheelUnit, RawInput, Rect, Role, TouchPhase,
    accesskit::Node, epaint::Primitive, pos2, vec2,
};

use super::app::App;
use crate::{
    document::Address,
    ui::{
        editor::{command::COMMANDS, cx::Action},
        ruleset::spreadsheet,
    },
    workspace::{Settings, Workspace},
};

pub struct Headless {
    ctx: Context,
    app: App,
    frames: u32,
    wants_repaint: bool,
    longest_frame: Duration,
    /// What a screen reader would hear of the last frame, while that is asked for.
    widgets: Vec<Node>,
}

impl Headless {
    pub fn new(workspace: Workspace) -> Self {
        let ctx = Context::default();
        let mut app = App::new(&ctx, Settings::default());
        app.show_workspace(workspace);
        let (longest_frame, widgets) = Default::default();
        let mut window = Self { ctx, app, frames: 0, wants_repaint: false, longest_frame, widgets };
        window.settle();
        window
    }

    /// Returns the number of vertices, which tells most pictures apart.
    fn frame(&mut self, events: Vec<Event>) -> usize {
        let start = Instant::now();
        self.frames += 1;
        let screen_rect = Some(Rect::from_min_size(pos2(0.0, 0.0), vec2(1280.0, 720.0)));
        let mut input =
            RawInput { screen_rect, events, time: Some(f64::from(self.frames) / 60.0), ..RawInput::default() };
        eframe::App::raw_input_hook(&mut self.app, &self.ctx, &mut input);
        let mut output = self.ctx.run_ui(input, |ui| self.app.frame(ui));
        output.textures_delta.clear();
        self.wants_repaint = output.viewport_output.values().any(|viewport| viewport.repaint_delay != Duration::MAX);
        let nodes = output.platform_output.accesskit_update.take().into_iter().flat_map(|tree| tree.nodes);
        self.widgets = nodes.map(|(_, node)| node).collect();
        let shapes = self.ctx.tessellate(output.shapes, output.pixels_per_point);
        self.longest_frame = self.longest_frame.max(start.elapsed());
        let vertices = |clipped: &ClippedPrimitive| match &clipped.primitive {
            Primitive::Mesh(mesh) => mesh.vertices.len(),
            _ => 0,
        };
        shapes.iter().map(vertices).sum()
    }

    /// In milliseconds, since this was last asked.
    pub fn take_longest_frame(&mut self) -> f64 {
        std::mem::take(&mut self.longest_frame).as_secs_f64() * 1000.0
    }

    /// Lets animations and work on other threads end.
    pub fn settle(&mut self) {
        for _ in 0..40 {
            self.frame(Vec::new());
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    /// Draws, at most 60 times a second, until the last edit is shown.
    pub fn finish(&mut self) {
        loop {
            self.app.await_work(Duration::from_millis(16));
            self.frame(Vec::new());
            if !self.app.busy.is_working() {
                return;
            }
        }
    }

    /// Draws 60 times a second until something has happened. All that the UI thread does is within those frames.
    pub fn draw_until(&mut self, has_happened: impl Fn(&mut Self) -> bool) {
        let start = Instant::now();
        while !has_happened(self) || self.app.busy.is_working() {
            assert!(start.elapsed() < Duration::from_secs(120), "it never happened");
            std::thread::sleep(Duration::from_millis(16));
            self.frame(Vec::new());
        }
    }

    fn widgets(&mut self) -> &[Node] {
        self.ctx.enable_accesskit();
        self.frame(Vec::new());
        self.ctx.disable_accesskit();
        &self.widgets
    }

    /// The middle of an enabled widget of this name.
    pub fn find(&mut self, name: &str) -> Option<[f32; 2]> {
        let widget = self.widgets().iter().find(|widget| widget.label() == Some(name) && !widget.is_disabled())?;
        widget.bounds().map(|at| [(at.x0 + at.x1) as f32 / 2.0, (at.y0 + at.y1) as f32 / 2.0])
    }

    /// The name of the grid's top left cell.
    pub fn first_cell(&mut self) -> Option<String> {
        let cells = self.widgets().iter().filter(|widget| widget.role() == Role::GridCell);
        let first = cells.min_by_key(|cell| cell.bounds().map(|at| (at.y0 as i32, at.x0 as i32)))?;
        first.label().map(str::to_owned)
    }

    pub fn click_on(&mut self, name: &str) {
        let at = self.find(name).unwrap_or_else(|| panic!("there is no {name}"));
        self.click(at);
        for _ in 0..6 {
            self.frame(Vec::new());
        }
    }

    pub fn import(&mut self, sheet: PathBuf) {
        self.app.queue.push(Action::Then(Box::new(|cx| spreadsheet::import(cx, sheet))));
    }

    pub fn revision(&self) -> u64 {
        self.workspace().map_or(0, |workspace| workspace.editor.revision())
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
        if let Some(key) = Key::from_name(key) {
            self.press_with(Modifiers::NONE, key);
        }
    }

    pub fn select_all(&mut self) {
        self.press_with(Modifiers::COMMAND, Key::A);
        self.settle();
    }

    fn press_with(&mut self, modifiers: Modifiers, key: Key) {
        let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        self.frame(vec![event(true), event(false)]);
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
    let graphics = super::graphics::Attempt::from_environment();
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    match path {
        Some(_) => drop(super::window::open_window(path, &graphics, |app| Box::new(Probe(Some(app), false)))),
        None => drop(eframe::run_native("Empty", options, Box::new(|_| Ok(Box::new(Probe(None, false)))))),
    }
    std::process::exit(1)
}
