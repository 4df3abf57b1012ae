//! A seeded monkey at the window. It has only the pointer and the keyboard.
//!
//! A [route](routes) takes it to a tab, a view or a dialog, and from there it [acts at random](random). Then it undoes
//! everything, and each text must be byte for byte as it was opened. `MONKEY_SEED` gives the seed, and `MONKEY_STEPS`
//! how many random steps follow each route. Now and then [another program](outside) changes the file.

mod files;
mod outside;
mod random;
mod routes;

use std::{
    collections::BTreeSet,
    panic::{AssertUnwindSafe, catch_unwind},
    path::Path,
};

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role, accesskit::Toggled};
use egui_kittest::{Harness, kittest::NodeT as _};

use self::routes::Route;
use super::driver::{Driver, click_events, is_text_box, key_events, text_events};
use crate::{
    document::Document,
    engine::tests::mock::Mock,
    ui::{
        editor::command::Command,
        ruleset::grid,
        shell::{input::InputQueue, session::Session},
    },
    workspace::{Settings, Workspace, tests::Scratch},
};

const USUAL_SEED: u64 = 1;
const USUAL_STEPS: u64 = 10;
/// How many steps a failure lists.
const STEPS_SHOWN: usize = 40;
const NOWHERE: [&str; 0] = [];

struct Monkey {
    window: Driver,
    scratch: Scratch,
    /// The only server that its window can reach, whatever address it types.
    engine: Mock,
    random: fastrand::Rng,
    steps: Vec<String>,
    /// The tabs, views and dialogs that have been on screen.
    reached: BTreeSet<String>,
    /// Set while it types a path inside its own folder. No other key or click may reach the dialog that asks for one.
    is_giving_path: bool,
}

/// The name and the bytes of each text of the open document, as it was opened.
#[derive(Default)]
struct Opened(Option<Vec<(String, String)>>);

fn texts(document: &Document) -> Vec<(String, String)> {
    let mut texts: Vec<_> = document.texts().map(|text| (text.name().to_string(), text.source())).collect();
    texts.sort();
    texts
}

impl Monkey {
    fn new(file: &str, seed: u64) -> Self {
        let (scratch, engine) = (files::scratch(), Mock::start());
        // A control that is named after a label has no name once the monkey has emptied that.
        let builder =
            Harness::builder().with_size([1400.0, 1000.0]).allow_missing_glyphs().with_accessibility_check(false);
        let window = Driver::with(builder.with_step_dt(0.1)).showing(Workspace::open(&scratch.path(file)).unwrap());
        let window = window.with_engine(&engine);
        let (random, steps, reached) = (fastrand::Rng::with_seed(seed), Vec::new(), BTreeSet::new());
        let mut monkey = Self { window, scratch, engine, random, steps, reached, is_giving_path: false };
        monkey.look();
        monkey
    }

    /// Gives the events to one frame, and draws until all have had their turn.
    fn act(&mut self, step: String, events: Vec<Event>) -> &mut Self {
        let mut events = Some(events);
        self.steps.push(step);
        loop {
            if self.is_asked_for_path() && !self.is_giving_path {
                self.window.app().input = InputQueue::default();
                self.window.frame(vec![Event::ModifiersChanged(Modifiers::NONE)]).harness.run_steps(3);
                self.look();
                break;
            }
            if events.is_none() && self.window.app().input.is_idle() {
                break;
            }
            self.window.frame(events.take().unwrap_or_default());
            self.look();
        }
        assert!(!self.window.sees("fault in Rulesmith"), "work on another thread panicked");
        self
    }

    /// Notes what is on screen, and the bytes of a document that has just been opened.
    fn look(&mut self) {
        let app = self.window.app();
        let in_grid = app.with_cx(grid::is_shown) == Some(true);
        let mut dialogs: Vec<_> = app.overlays.iter().map(|overlay| overlay.type_name()).collect();
        if let Some(session) = &mut app.session {
            dialogs.extend(session.dialogs.iter().map(|dialog| dialog.type_name()));
            self.reached.insert(if in_grid { "Grid" } else { session.navigation.tab().title }.into());
            session.memory.get::<Opened>().0.get_or_insert_with(|| texts(session.workspace.saved()));
        }
        self.reached.extend(dialogs.into_iter().filter_map(|path| path.rsplit("::").next()).map(str::to_owned));
    }

    fn is_asked_for_path(&mut self) -> bool {
        self.window.app().overlays.iter().any(|overlay| overlay.type_name().ends_with("::Picking"))
    }

    fn click_at(&mut self, name: &str, pos: Pos2) -> &mut Self {
        self.act(format!("click {name:?} at {pos:?}"), click_events(pos, PointerButton::Primary, Modifiers::NONE))
    }

    #[track_caller]
    fn click_as(&mut self, name: &str, role: impl Fn(Role) -> bool) -> &mut Self {
        let pos = self.window.find(name, role).rect().center();
        self.click_at(name, pos)
    }

    #[track_caller]
    fn click(&mut self, name: &str) -> &mut Self {
        self.click_as(name, |role| !matches!(role, Role::Label | Role::TextRun | Role::Tab))
    }

    #[track_caller]
    fn tab(&mut self, title: &str) -> &mut Self {
        self.click_as(title, |role| role == Role::Tab)
    }

    /// Notes a view as reached, if the control that switches to it is on.
    #[track_caller]
    fn switch_to(&mut self, view: &str) -> &mut Self {
        let switch = self.click(view).window.find(view, |role| role != Role::Label && role != Role::TextRun);
        let switch = switch.accesskit_node();
        if switch.toggled() == Some(Toggled::True) || switch.is_selected() == Some(true) {
            self.reached.insert(view.to_owned());
        }
        self
    }

    fn keys(&mut self, modifiers: Modifiers, key: Key) -> &mut Self {
        self.act(format!("press {key:?} with {modifiers:?}"), key_events(modifiers, key))
    }

    fn key(&mut self, key: Key) -> &mut Self {
        self.keys(Modifiers::NONE, key)
    }

    fn types(&mut self, text: &str) -> &mut Self {
        self.act(format!("type {text:?}"), text_events(text))
    }

    fn paste(&mut self, text: &str) -> &mut Self {
        self.act(format!("paste {text:?}"), vec![Event::Paste(text.to_owned())])
    }

    #[track_caller]
    fn fill(&mut self, name: &str, text: &str) -> &mut Self {
        self.click_as(name, is_text_box).keys(Modifiers::COMMAND, Key::A).types(text)
    }

    /// Runs a command by its shortcut, or else from the palette.
    fn run(&mut self, command: Command) -> &mut Self {
        match command.info().shortcuts.first() {
            Some(shortcut) => self.keys(shortcut.modifiers, shortcut.logical_key),
            None => self.run(Command::Palette).types(command.info().label).key(Key::Enter),
        }
    }

    /// Answers the dialog that asks for a path, with one in the monkey's folder or by cancelling, and so closes it.
    fn give_path(&mut self, name: Option<&str>) -> &mut Self {
        self.is_giving_path = true;
        if let Some(path) = name.map(|name| self.scratch.path(name).display().to_string()) {
            self.fill("Type or paste a path", &path);
            if self.window.find("Type or paste a path", is_text_box).value() == Some(path) {
                self.key(Key::Enter);
            }
        }
        if self.is_asked_for_path() {
            self.key(Key::Escape);
        }
        self.is_giving_path = false;
        self
    }

    /// Closes every dialog and menu.
    fn back_out(&mut self) -> &mut Self {
        for _ in 0..10 {
            if self.is_asked_for_path() {
                self.give_path(None);
            } else if self.window.app().has_modal() || self.window.harness.ctx.any_popup_open() {
                self.key(Key::Escape);
            } else {
                return self;
            }
        }
        panic!("Escape does not close what is open");
    }

    fn undo_everything_and_compare(&mut self) {
        // The first undo also enters any text that was still being typed, which may ask a question.
        self.back_out().run(Command::Undo);
        for _ in 0..self.steps.len() {
            let Some(session) = &mut self.back_out().window.app().session else { return };
            if session.workspace.editor.history().undo_label().is_none() {
                let now = texts(session.workspace.editor.document());
                assert!(session.memory.get::<Opened>().0 == Some(now), "undoing everything left other bytes");
                return;
            }
            let mut held_down = key_events(Modifiers::COMMAND, Key::Z);
            held_down.splice(1..1, vec![held_down[1].clone(); 7]);
            self.act("hold Ctrl+Z".to_owned(), held_down);
        }
        panic!("there is no end of steps to undo");
    }
}

fn setting(name: &str, usual: u64) -> u64 {
    std::env::var(name).map_or(usual, |value| value.parse().unwrap_or_else(|_| panic!("{name} must be a number")))
}

/// Takes a route, acts at random, undoes it all, and fails unless the route reached `place`.
///
/// Returns whether all went well, so that one run can show several faults.
#[must_use]
fn let_loose(file: &str, place: &str, route: impl FnOnce(&mut Monkey) -> &mut Monkey) -> bool {
    let (seed, steps) = (setting("MONKEY_SEED", USUAL_SEED), setting("MONKEY_STEPS", USUAL_STEPS));
    let own_seed = file.bytes().chain(place.bytes()).fold(seed, |seed, byte| seed.wrapping_mul(31) ^ u64::from(byte));
    let mut monkey = Monkey::new(file, own_seed);
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        route(&mut monkey);
        assert!(monkey.reached.contains(place), "the route reached only {:?}", monkey.reached);
        for _ in 0..steps {
            monkey.random_step();
        }
        monkey.undo_everything_and_compare();
    }));
    if outcome.is_err() {
        let last = &monkey.steps[monkey.steps.len().saturating_sub(STEPS_SHOWN)..];
        eprintln!("MONKEY_SEED={seed} MONKEY_STEPS={steps} failed in {file}, from {place}, after:");
        eprintln!("  {}", last.join("\n  "));
    }
    outcome.is_ok()
}

/// Gives the places from which something went wrong.
fn take_routes(routes: &[Route]) -> Vec<&'static str> {
    routes.iter().filter(|(file, place, route)| !let_loose(file, place, route)).map(|(_, place, _)| *place).collect()
}

/// Gives the tabs from which something went wrong.
fn visit_each_tab(file: &str) -> Vec<&'static str> {
    let workspace = Workspace::open(&files::scratch().path(file)).unwrap();
    let tabs = Session::new(workspace, &Settings::default()).navigation.tabs;
    tabs.iter().map(|tab| tab.title).filter(|title| !let_loose(file, title, |monkey| monkey.tab(title))).collect()
}

#[test]
fn in_each_tab_of_a_ruleset() {
    assert_eq!(visit_each_tab(files::RULESET), NOWHERE);
}

#[test]
fn in_each_tab_of_each_other_game() {
    assert_eq!(files::OF_OTHER_GAMES.map(visit_each_tab).concat(), NOWHERE);
}

#[test]
fn has_a_file_of_every_format() {
    let scratch = files::scratch();
    let format_of = |file| Workspace::open(&scratch.path(file)).unwrap().editor.format().id();
    let formats: BTreeSet<_> = files::OF_OTHER_GAMES.into_iter().chain([files::RULESET]).map(format_of).collect();
    assert_eq!(formats, crate::games::formats().map(|format| format.id()).collect());
}

#[test]
fn in_each_view() {
    assert_eq!(take_routes(routes::TO_VIEWS), NOWHERE);
}

#[test]
fn in_each_dialog_about_things() {
    assert_eq!(take_routes(routes::TO_DIALOGS_ABOUT_THINGS), NOWHERE);
}

#[test]
fn in_each_dialog_of_the_menus() {
    assert_eq!(take_routes(routes::TO_DIALOGS_OF_THE_MENUS), NOWHERE);
}

/// The types that the code under a folder makes a dialog or an overlay.
fn dialogs_in(folder: &Path, found: &mut BTreeSet<String>) {
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.file_stem().is_some_and(|stem| stem == "tests") {
            continue;
        } else if path.is_dir() {
            dialogs_in(&path, found);
            continue;
        }
        for line in std::fs::read_to_string(&path).unwrap().lines() {
            let name = line.strip_prefix("impl Dialog for ").or(line.strip_prefix("impl Overlay for "));
            found.extend(name.map(|name| name.trim_end_matches(" {").to_owned()));
        }
    }
}

#[test]
fn has_a_route_to_every_dialog() {
    let mut dialogs = BTreeSet::new();
    dialogs_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/ui"), &mut dialogs);
    let routes = routes::TO_DIALOGS_ABOUT_THINGS.iter().chain(routes::TO_DIALOGS_OF_THE_MENUS);
    assert_eq!(dialogs, routes.map(|(_, place, _)| (*place).to_owned()).collect());
}
