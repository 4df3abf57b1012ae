//! Keys and clicks that must wait for their turn.
//!
//! A slow frame brings many events at once, and egui would give them all to whatever had the focus when it began. So a
//! key or click that may move the focus ends its frame, and later keys wait until the box that it opens is there.

use std::collections::VecDeque;

use egui::{Context, Event, Key, Modifiers, RawInput};

/// A new dialog or list takes a frame to be measured, one to be drawn and one to take the focus.
const FRAMES_TO_OPEN: u8 = 3;

#[derive(Default)]
pub struct InputQueue {
    waiting: VecDeque<Event>,
    /// How many more frames pass before a key is let through.
    frames_to_wait: u8,
    /// The key that is down. Its repeats never wait, or they would pile up and go on after it is released.
    held_key: Option<Key>,
    /// The modifiers that were down at the last event taken.
    modifiers: Modifiers,
}

/// What an event asks of those after it.
#[derive(Clone, Copy, PartialEq)]
enum Effect {
    None,
    /// Text for the focused box.
    Types,
    /// Views take one such event a frame.
    EndsFrame,
    MayMoveFocus,
}

impl InputQueue {
    /// Whether nothing waits, and the next key would not.
    pub fn is_idle(&self) -> bool {
        self.waiting.is_empty() && self.frames_to_wait == 0
    }

    /// Takes a frame's events and lets only scrolling through, while nothing may edit the document.
    pub fn hold(&mut self, input: &mut RawInput) {
        let is_scrolling = |event: &Event| matches!(event, Event::MouseWheel { .. });
        let (scrolling, others): (Vec<_>, Vec<_>) =
            std::mem::take(&mut input.events).into_iter().partition(is_scrolling);
        self.take(others);
        input.events = scrolling;
    }

    /// Takes a frame's events, and gives it those whose turn has come, in order.
    ///
    /// With a modal open, clicks wait as keys do: until it is drawn, they would reach the button that opened it.
    pub fn pace(&mut self, ctx: &Context, input: &mut RawInput, has_modal: bool) {
        self.take(std::mem::take(&mut input.events));
        let is_opening = self.frames_to_wait > 0;
        self.frames_to_wait = self.frames_to_wait.saturating_sub(1);
        let (is_in_text, mut has_typed) = (ctx.text_edit_focused(), false);
        while let Some(event) = self.waiting.front() {
            let effect = self.effect(event, is_in_text);
            let can_wait = effect != Effect::None && (has_modal || !matches!(event, Event::PointerButton { .. }));
            let overtakes_text = has_typed && matches!(effect, Effect::EndsFrame | Effect::MayMoveFocus);
            if (can_wait && is_opening) || overtakes_text {
                break;
            }
            match event {
                Event::Key { key, pressed, .. } => self.held_key = pressed.then_some(*key),
                Event::WindowFocused(false) => self.held_key = None,
                _ => {}
            }
            input.events.extend(self.waiting.pop_front());
            match effect {
                Effect::None => {}
                Effect::Types => has_typed = true,
                Effect::EndsFrame => break,
                Effect::MayMoveFocus => {
                    self.frames_to_wait = FRAMES_TO_OPEN;
                    break;
                }
            }
        }
        if !self.is_idle() {
            ctx.request_repaint();
        }
    }

    /// On Windows, Delete with Shift comes as Cut, even if Ctrl is down too. That is a shortcut, and must erase nothing.
    fn take(&mut self, events: Vec<Event>) {
        for event in events {
            let modifiers = self.modifiers;
            self.waiting.push_back(match event {
                Event::ModifiersChanged(now) => {
                    self.modifiers = now;
                    event
                }
                Event::Cut if modifiers.ctrl && modifiers.shift => {
                    Event::Key { key: Key::Delete, physical_key: None, pressed: true, repeat: false, modifiers }
                }
                _ => event,
            });
        }
    }

    fn effect(&self, event: &Event, is_in_text: bool) -> Effect {
        match event {
            Event::Text(_) | Event::Ime(_) | Event::Paste(_) | Event::Cut | Event::Copy => Effect::Types,
            Event::PointerButton { pressed: true, .. } => Effect::EndsFrame,
            Event::PointerButton { pressed: false, .. } => Effect::MayMoveFocus,
            Event::Key { key, pressed: true, .. } if self.held_key == Some(*key) => Effect::None,
            Event::Key { key, pressed: true, modifiers, .. } => match key {
                _ if modifiers.command => Effect::MayMoveFocus,
                Key::Enter | Key::Tab | Key::Escape | Key::PageUp | Key::PageDown | Key::F1 | Key::F2 | Key::F8 => {
                    Effect::MayMoveFocus
                }
                Key::Space | Key::Delete if !is_in_text => Effect::MayMoveFocus,
                Key::ArrowUp | Key::ArrowDown => Effect::EndsFrame,
                _ => Effect::Types,
            },
            _ => Effect::None,
        }
    }
}
