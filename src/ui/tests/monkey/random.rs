//! One random step: what an impatient author might do to whatever is on screen.

use egui::{Event, ImeEvent, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, Rect, Role, TouchPhase, pos2, vec2};
use egui_kittest::kittest::NodeT as _;

use super::{Monkey, files};
use crate::ui::{
    editor::command::{COMMANDS, Command},
    tests::driver::{click_events, is_text_box, key_events, text_events},
};

pub const ITEM: &str = r#"{"id": "oar", "label": "Oar", "item": {"category": "boat", "tags": ["wet"]}}"#;

/// None can be part of a path, so that no id or file name made of them leads out of the monkey's folder.
const WORDS: &[&str] = &[
    "a",
    "e",
    "weapon",
    "Rope",
    "new_id",
    "0",
    "1",
    "-1",
    "7",
    "0.5",
    "999999999999",
    "1e308",
    "2d6",
    "100d100",
    "3 gulls",
    " ",
    "\"",
    "{",
    "]",
    ",",
    ": ",
    "#",
    "剑",
    "😀",
    "é",
];
const PASTES: &[&str] = &[ITEM, "Category\tName\nGear\tOar\n", "1\t2\n3\tx\n", "two\r\nlines", "", "[]"];
const KEYS: &[Key] = &[
    Key::Enter,
    Key::Enter,
    Key::Tab,
    Key::Tab,
    Key::Escape,
    Key::Space,
    Key::Backspace,
    Key::Delete,
    Key::ArrowUp,
    Key::ArrowDown,
    Key::ArrowLeft,
    Key::ArrowRight,
    Key::Home,
    Key::End,
    Key::F2,
    Key::F3,
];
const MODIFIERS: &[Modifiers] =
    &[Modifiers::NONE, Modifiers::NONE, Modifiers::NONE, Modifiers::NONE, Modifiers::SHIFT, Modifiers::COMMAND];
const PATHS: &[Option<&str>] =
    &[None, Some("new.json"), Some("new.csv"), Some("em"), Some(files::FOLDER), Some(files::SHEET)];
const SIZES: &[[f32; 2]] = &[[640.0, 360.0], [880.0, 600.0], [1280.0, 720.0], [1700.0, 900.0]];

pub struct Control {
    pub name: String,
    pub rect: Rect,
    role: Role,
}

impl Monkey {
    /// What can be clicked: the controls on screen, or while a dialog or a menu is open, those on top.
    pub(super) fn controls(&self) -> Vec<Control> {
        let ctx = &self.window.harness.ctx;
        let top = ctx.memory(|memory| memory.top_modal_layer()).is_some() || ctx.any_popup_open();
        let is_reachable = |rect: Rect| {
            let is_on_top = ctx.layer_id_at(rect.center()).is_some_and(|layer| layer.order != egui::Order::Background);
            ctx.content_rect().contains(rect.center()) && (!top || is_on_top)
        };
        let mut controls = Vec::new();
        for node in self.window.harness.root().children_recursive() {
            let data = node.accesskit_node();
            let is_control = !matches!(data.role(), Role::Label | Role::TextRun) && data.bounding_box().is_some();
            if let Some(name) = data.label().filter(|_| is_control && !data.is_disabled() && is_reachable(node.rect()))
            {
                controls.push(Control { name, rect: node.rect(), role: data.role() });
            }
        }
        // Those of the dialog come last. A few behind it are kept, since a click there must do no harm either.
        if top {
            controls.drain(..controls.len().saturating_sub(24));
        }
        controls
    }

    fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())]
    }

    /// A point in a control. Each role is as likely as another, so that a long list does not take all the clicks.
    fn aim(&mut self, wanted: impl Fn(Role) -> bool) -> (String, Pos2) {
        let mut controls = self.controls();
        controls.retain(|control| wanted(control.role));
        let mut roles: Vec<Role> = controls.iter().map(|control| control.role).collect();
        roles.sort_by_key(|role| *role as u8);
        roles.dedup();
        if let Some(role) = self.random.choice(roles).filter(|_| self.random.bool()) {
            controls.retain(|control| control.role == role);
        }
        let anywhere = ("anywhere".to_owned(), self.window.harness.ctx.content_rect());
        let (name, rect) = self.random.choice(controls).map_or(anywhere, |control| (control.name, control.rect));
        let mut within = |range: egui::Rangef| range.min + range.span() * (0.1 + 0.8 * self.random.f32());
        (name, pos2(within(rect.x_range()), within(rect.y_range())))
    }

    pub(super) fn random_step(&mut self) {
        if self.is_asked_for_path() {
            let path = self.one_of(PATHS);
            self.give_path(path);
            return;
        }
        if self.random.u8(..60) == 0 {
            let size = self.one_of(SIZES);
            self.steps.push(format!("resize to {size:?}"));
            self.window.harness.set_size(size.into()).step();
        }
        if self.random.u8(..25) == 0 {
            self.change_outside();
        }
        let (mut step, mut events) = self.gesture();
        // After a slow frame, several come at once.
        while self.random.u8(..5) == 0 {
            let (next, more) = self.gesture();
            step += &format!(", and at once {next}");
            events.extend(more);
        }
        self.act(step, events);
    }

    fn gesture(&mut self) -> (String, Vec<Event>) {
        match self.random.u8(..100) {
            0..40 => self.clicking(|_| true, PointerButton::Primary),
            40..43 => self.clicking(|_| false, PointerButton::Primary),
            43..46 => self.clicking(|_| true, PointerButton::Secondary),
            46..48 => {
                let (step, click) = self.clicking(|_| true, PointerButton::Primary);
                (format!("{step} twice"), [click.clone(), click].concat())
            }
            48..56 => {
                let ((step, click), word) = (self.clicking(is_text_box, PointerButton::Primary), self.one_of(WORDS));
                let select_all = key_events(Modifiers::COMMAND, Key::A);
                (format!("{step} and type {word:?} over it"), [click, select_all, text_events(word)].concat())
            }
            56..64 => {
                let word = self.one_of(WORDS);
                (format!("type {word:?}"), text_events(word))
            }
            64..78 => {
                let (modifiers, key) = (self.one_of(MODIFIERS), self.one_of(KEYS));
                (format!("press {key:?} with {modifiers:?}"), key_events(modifiers, key))
            }
            78..89 => self.shortcut(),
            89..92 => self.dragging(),
            92..96 => {
                let ((name, pos), delta) = (self.aim(|_| true), vec2(0.0, self.one_of(&[-600.0, -200.0, 300.0])));
                let (unit, phase, modifiers) = (MouseWheelUnit::Point, TouchPhase::Move, Modifiers::NONE);
                let wheel =
                    Event::MouseWheel { unit, delta, phase, modifiers, source: egui::MouseWheelSource::Trackpad };
                (format!("scroll {delta:?} over {name:?}"), vec![Event::PointerMoved(pos), wheel])
            }
            96..99 => {
                let text = self.one_of(PASTES).to_owned();
                let event = [Event::Copy, Event::Cut].into_iter().nth(self.random.usize(..6));
                let event = event.unwrap_or(Event::Paste(text));
                (format!("{event:?}"), vec![event])
            }
            _ => {
                let word = self.one_of(&["", "刀"]);
                let preedit = ImeEvent::Preedit { text: "dao".to_owned(), active_range_chars: None };
                (format!("compose {word:?}"), vec![Event::Ime(preedit), Event::Ime(ImeEvent::Commit(word.to_owned()))])
            }
        }
    }

    fn clicking(&mut self, wanted: impl Fn(Role) -> bool, button: PointerButton) -> (String, Vec<Event>) {
        let (name, pos) = self.aim(wanted);
        let modifiers = if self.random.u8(..4) == 0 { self.one_of(MODIFIERS) } else { Modifiers::NONE };
        (format!("click {name:?} at {pos:?} with {button:?} {modifiers:?}"), click_events(pos, button, modifiers))
    }

    fn dragging(&mut self) -> (String, Vec<Event>) {
        let (name, from) = self.aim(|_| true);
        let to = from + vec2(self.random.i8(-60..60).into(), self.random.i8(..).into());
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        let button = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers };
        self.act(format!("press on {name:?} at {from:?}"), vec![Event::PointerMoved(from), button(from, true)]);
        self.act(format!("drag to {to:?}"), vec![Event::PointerMoved(to)]);
        ("let go".to_owned(), vec![button(to, false)])
    }

    /// Any shortcut but those that close the document, which would end most runs before they began.
    fn shortcut(&mut self) -> (String, Vec<Event>) {
        let staying = COMMANDS.iter().filter(|info| !matches!(info.command, Command::Close | Command::Quit));
        let shortcuts: Vec<_> = staying.filter_map(|info| Some((info.label, *info.shortcuts.first()?))).collect();
        let (label, keys) = self.one_of(&shortcuts);
        (format!("press the keys for {label:?}"), key_events(keys.modifiers, keys.logical_key))
    }
}
