//! An author at the window.

use std::sync::Arc;

use egui::{Key, Modifiers, Role, accesskit};
use egui_kittest::{Harness, Node, kittest::NodeT as _};
use serde_json::Value;

use super::tasks::Tasks;
use crate::{
    document::{Document, Pointer},
    ruleset::{MARINARA, examples::EXAMPLES, fixture::STARTERS, model::Ruleset},
    ui::{
        editor::{command::Command, cx::Action},
        shell::app::App,
    },
    workspace::{Settings, Workspace},
};

pub struct Driver {
    pub harness: Harness<'static, App>,
    pub tasks: Arc<Tasks>,
    actions: usize,
}

impl Driver {
    /// The start screen, in a window tall enough that few things need scrolling.
    pub fn start() -> Self {
        Self::with(Harness::builder().with_size([1400.0, 1400.0]))
    }

    /// A small window that may show text for which no font is bundled.
    pub fn any_script() -> Self {
        Self::with(Harness::builder().with_size([1280.0, 720.0]).allow_missing_glyphs())
    }

    pub fn with(builder: egui_kittest::HarnessBuilder<App>) -> Self {
        let tasks = Arc::new(Tasks::default());
        let harness = builder.with_max_steps(12).build_eframe(|context| {
            tasks.install(&context.egui_ctx);
            App::new(&context.egui_ctx, Settings::default())
        });
        Self { harness, tasks, actions: 0 }
    }

    pub fn showing(mut self, workspace: Workspace) -> Self {
        self.app().show_workspace(workspace);
        self.settle();
        self
    }

    pub fn open(document: Document) -> Self {
        Self::start().showing(Workspace::untitled(document, &MARINARA))
    }

    /// A new dice-sum ruleset.
    pub fn starter() -> Self {
        Self::start().showing_starter()
    }

    pub fn showing_starter(self) -> Self {
        self.showing(Workspace::untitled(STARTERS[0].document("Test"), &MARINARA))
    }

    /// The dice-sum example.
    pub fn example() -> Self {
        Self::open(EXAMPLES[0].document())
    }

    /// How much the author has done so far: each click, key and typed or pasted value counts 1.
    ///
    /// Scrolling is free, and so are the raw events of [`frame`](Self::frame).
    pub fn actions(&self) -> usize {
        self.actions
    }

    pub fn app(&mut self) -> &mut App {
        self.harness.state_mut()
    }

    pub fn workspace(&self) -> &Workspace {
        &self.harness.state().session.as_ref().expect("a document is open").workspace
    }

    pub fn document(&self) -> &Document {
        self.workspace().editor.document()
    }

    /// The main text, as it would be saved.
    pub fn text(&self) -> String {
        self.document().main().source()
    }

    /// A value of the main text; null when absent.
    pub fn value(&self, pointer: &str) -> Value {
        self.document().main().root().follow(&Pointer::parse(pointer)).to_value()
    }

    /// A value of the item with this id; null when either is absent.
    pub fn item_value(&self, id: &str, path: &str) -> Value {
        let item = Ruleset::new(self.document()).items().find(|item| item.id() == id);
        item.map_or(Value::Null, |item| item.entry.at(path).to_value())
    }

    /// The codes of the errors and warnings.
    pub fn problems(&self) -> Vec<&'static str> {
        let problems = self.workspace().editor.report().problems().iter();
        problems
            .filter(|problem| problem.severity() != crate::shape::Severity::Note)
            .map(|problem| problem.code.id)
            .collect()
    }

    /// The codes of the errors.
    pub fn errors(&self) -> Vec<&'static str> {
        let problems = self.workspace().editor.report().problems().iter();
        problems
            .filter(|problem| problem.severity() == crate::shape::Severity::Error)
            .map(|problem| problem.code.id)
            .collect()
    }

    /// What the badge of a tab says.
    pub fn badge(&self, tab: &str) -> Option<String> {
        self.find(tab, |role| role == Role::Tab).value()
    }

    /// Adds a blank item to the only catalog, and names it.
    pub fn new_item(&mut self, label: &str) -> &mut Self {
        self.tab("Items").select("Goods").run(Command::Add).types(label)
    }

    pub fn settle(&mut self) -> &mut Self {
        self.harness.run();
        self
    }

    /// Draws one frame that is given all of these events, as a real window would be.
    pub fn frame(&mut self, events: Vec<egui::Event>) -> &mut Self {
        let (ctx, mut input) = (self.harness.ctx.clone(), egui::RawInput { events, ..Default::default() });
        eframe::App::raw_input_hook(self.app(), &ctx, &mut input);
        self.harness.input_mut().events = input.events;
        self.harness.step();
        self
    }

    /// Gives these events to one frame, as after a slow one, and draws until all have had their turn.
    pub fn at_once(&mut self, events: Vec<egui::Event>) -> &mut Self {
        self.frame(events);
        while !self.app().input.is_idle() {
            self.frame(Vec::new());
        }
        self.settle()
    }

    fn named(&self, name: &str, role: impl Fn(Role) -> bool) -> Option<Node<'_>> {
        let is_it = |node: &Node<'_>| {
            let node = node.accesskit_node();
            role(node.role()) && node.label().as_deref() == Some(name)
        };
        // What is drawn last is on top: a dialog's button rather than one behind it.
        self.harness.root().children_recursive().filter(is_it).last()
    }

    /// The control with this name. A failure lists those there are.
    #[track_caller]
    pub fn find(&self, name: &str, role: impl Fn(Role) -> bool) -> Node<'_> {
        self.named(name, role).unwrap_or_else(|| {
            let controls = self.harness.root().children_recursive().map(|node| node.accesskit_node());
            let controls = controls.filter(|node| node.role() != Role::Label).filter_map(|node| node.label());
            panic!("no control is named {name:?}. There are: {:?}", controls.collect::<Vec<_>>())
        })
    }

    /// Whether any text in the window holds these words.
    pub fn sees(&self, words: &str) -> bool {
        let holds = |text: Option<String>| text.is_some_and(|text| text.contains(words));
        self.harness.root().children_recursive().any(|node| holds(node.accesskit_node().label()) || holds(node.value()))
    }

    #[track_caller]
    fn press(&mut self, name: &str, role: impl Fn(Role) -> bool) -> &mut Self {
        self.find(name, &role).scroll_to_me();
        self.settle().find(name, role).click();
        self.actions += 1;
        self.settle()
    }

    /// Clicks a button, a link, a checkbox, a dropdown or a group's heading.
    #[track_caller]
    pub fn click(&mut self, name: &str) -> &mut Self {
        self.press(name, |role| {
            !matches!(role, Role::Label | Role::Tab | Role::TextRun | Role::TreeItem | Role::ListBoxOption | Role::Row)
                && !is_text_box(role)
        })
    }

    #[track_caller]
    pub fn tab(&mut self, title: &str) -> &mut Self {
        self.press(title, |role| role == Role::Tab)
    }

    /// Clicks a row of the list, or the grip of a table's row.
    #[track_caller]
    pub fn select(&mut self, label: &str) -> &mut Self {
        self.press(label, |role| matches!(role, Role::ListBoxOption | Role::TreeItem | Role::Row))
    }

    /// Types into whatever has the focus.
    pub fn types(&mut self, text: &str) -> &mut Self {
        self.harness.event(egui::Event::Text(text.to_owned()));
        self.actions += 1;
        self.settle()
    }

    /// Replaces what is in a text box, and leaves the focus there.
    #[track_caller]
    pub fn fill(&mut self, name: &str, text: &str) -> &mut Self {
        let is_empty = self.find(name, is_text_box).value().is_none_or(|text| text.is_empty());
        self.press(name, is_text_box).keys(Modifiers::COMMAND, Key::A);
        // Nobody selects the text of an empty box.
        self.actions -= usize::from(is_empty);
        if text.is_empty() { self.key(Key::Backspace) } else { self.types(text) }
    }

    /// Clicks a text box and types, which replaces the text of a box that selects it on a click.
    #[track_caller]
    pub fn type_in(&mut self, name: &str, text: &str) -> &mut Self {
        self.press(name, is_text_box).types(text)
    }

    /// Adds a row to a table, by the box under it.
    #[track_caller]
    pub fn add_row(&mut self, noun: &str, name: &str) -> &mut Self {
        self.fill(&format!("New {noun}"), name).key(Key::Enter)
    }

    /// Opens a picker, searches for a row and clicks it.
    #[track_caller]
    pub fn pick(&mut self, button: &str, row: &str) -> &mut Self {
        self.click(button).choose(row)
    }

    /// Searches the open picker for a row and clicks it.
    #[track_caller]
    pub fn choose(&mut self, row: &str) -> &mut Self {
        self.types(row).press(row, |role| role == Role::MenuItem)
    }

    /// Makes a new thing from a picker's last row. Its form stays open if it has one.
    #[track_caller]
    pub fn pick_new(&mut self, button: &str, row: &str, name: &str) -> &mut Self {
        self.click(button).types(name).press(row, |role| role == Role::MenuItem).click("Create")
    }

    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.harness.event(egui::Event::Paste(text.to_owned()));
        self.actions += 1;
        self.settle()
    }

    /// Presses the keys that copy, and gives what went to the clipboard.
    pub fn copied(&mut self) -> String {
        self.harness.event(egui::Event::Copy);
        self.actions += 1;
        self.harness.step();
        let text = self.harness.output().platform_output.commands.iter().find_map(|command| match command {
            egui::OutputCommand::CopyText(text) => Some(text.clone()),
            _ => None,
        });
        self.settle();
        text.unwrap_or_default()
    }

    pub fn key(&mut self, key: Key) -> &mut Self {
        self.keys(Modifiers::NONE, key)
    }

    pub fn keys(&mut self, modifiers: Modifiers, key: Key) -> &mut Self {
        self.harness.key_press_modifiers(modifiers, key);
        self.actions += 1;
        self.settle()
    }

    /// Runs a command by its shortcut, or as its menu would.
    pub fn run(&mut self, command: Command) -> &mut Self {
        match command.info().shortcuts.first() {
            Some(shortcut) => self.keys(shortcut.modifiers, shortcut.logical_key),
            None => {
                self.app().queue.push(Action::Command(command));
                // One click opens the menu, and one runs the command.
                self.actions += 2;
                self.settle()
            }
        }
    }
}

/// The events of pressing and releasing a key.
pub fn key_events(modifiers: Modifiers, key: Key) -> Vec<egui::Event> {
    let event = |pressed| egui::Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
    let held = egui::Event::ModifiersChanged;
    vec![held(modifiers), event(true), event(false), held(Modifiers::NONE)]
}

/// The events of typing, one for each character.
pub fn text_events(text: &str) -> Vec<egui::Event> {
    text.chars().map(|character| egui::Event::Text(character.to_string())).collect()
}

/// The events of moving the pointer to a place and clicking there.
pub fn click_events(pos: egui::Pos2, button: egui::PointerButton, modifiers: Modifiers) -> Vec<egui::Event> {
    let event = |pressed| egui::Event::PointerButton { pos, button, pressed, modifiers };
    let held = egui::Event::ModifiersChanged;
    vec![egui::Event::PointerMoved(pos), held(modifiers), event(true), event(false), held(Modifiers::NONE)]
}

pub fn is_text_box(role: accesskit::Role) -> bool {
    matches!(role, Role::TextInput | Role::MultilineTextInput)
}
