//! Work on a large document, off the UI thread.
//!
//! The editor goes to another thread and a stand-in is drawn meanwhile. Nothing else may edit until it is back, so
//! the queue waits, and keys and clicks are held and then played in order.

use std::{
    any::Any,
    collections::VecDeque,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::mpsc::{Receiver, RecvTimeoutError, channel},
    time::Duration,
};

use egui::{Context, Event, RawInput};

use super::{app::App, toast::Toast};
use crate::shape::Editor;

/// Up to this many bytes, checking a whole document takes no longer than a frame or two.
const LARGE: usize = 3 << 20;
/// How long a frame waits, so that most edits are done within it.
const PATIENCE: Duration = Duration::from_millis(3);

type Outcome = std::thread::Result<Box<dyn Any + Send>>;
type Then = Box<dyn FnOnce(&mut App, Box<dyn Any + Send>)>;

#[derive(Default)]
pub struct Busy {
    job: Option<(Receiver<(Editor, Outcome)>, Then)>,
    held: VecDeque<Event>,
}

impl Busy {
    pub fn is_working(&self) -> bool {
        self.job.is_some()
    }

    /// Holds back what could edit while work is under way, and afterwards lets it through one key or click a frame.
    pub fn filter_input(&mut self, ctx: &Context, input: &mut RawInput) {
        if self.job.is_none() && self.held.is_empty() {
            return;
        }
        let is_passive = |event: &Event| matches!(event, Event::MouseWheel { .. });
        let (passive, active): (Vec<_>, Vec<_>) = std::mem::take(&mut input.events).into_iter().partition(is_passive);
        self.held.extend(active);
        input.events = passive;
        while self.job.is_none()
            && let Some(event) = self.held.pop_front()
        {
            let ends_frame = matches!(event, Event::Key { pressed: true, .. } | Event::PointerButton { .. });
            input.events.push(event);
            if ends_frame {
                ctx.request_repaint();
                break;
            }
        }
    }
}

impl App {
    /// Runs `job` on the editor, then `then` with its result: at once for a small document, else when a thread is done.
    pub fn work<T: Send + 'static>(
        &mut self,
        ctx: &Context,
        job: impl FnOnce(&mut Editor) -> T + Send + 'static,
        then: impl FnOnce(&mut App, T) + 'static,
    ) {
        let Some(editor) = self.session.as_mut().map(|session| &mut session.workspace.editor) else { return };
        if editor.document().texts().map(|text| text.len()).sum::<usize>() <= LARGE {
            let result = job(editor);
            return then(self, result);
        }
        let stand_in = editor.stand_in();
        let (mut editor, waker, (sender, receiver)) = (std::mem::replace(editor, stand_in), ctx.clone(), channel());
        std::thread::spawn(move || {
            let outcome = catch_unwind(AssertUnwindSafe(|| Box::new(job(&mut editor)) as Box<dyn Any + Send>));
            sender.send((editor, outcome)).ok();
            waker.request_repaint();
        });
        let then = |app: &mut App, result: Box<dyn Any + Send>| {
            if let Ok(result) = result.downcast() {
                then(app, *result);
            }
        };
        self.busy.job = Some((receiver, Box::new(then)));
        self.await_work(PATIENCE);
    }

    /// Takes the editor back if its work ends within that time. What that leads to goes ahead of the waiting queue.
    pub fn await_work(&mut self, patience: Duration) {
        let Some((receiver, then)) = self.busy.job.take() else { return };
        let (editor, outcome) = match receiver.recv_timeout(patience) {
            Ok(done) => done,
            Err(RecvTimeoutError::Timeout) => return self.busy.job = Some((receiver, then)),
            Err(RecvTimeoutError::Disconnected) => return,
        };
        if let Some(session) = &mut self.session {
            session.workspace.editor = editor;
        }
        let waiting = std::mem::take(&mut self.queue);
        match outcome {
            Ok(result) => then(self, result),
            Err(_) => {
                self.toasts.push(Toast::failed("a fault in Rulesmith stopped this. Save your work under another name"))
            }
        }
        self.queue.extend(waiting);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{document::Change, ruleset::examples::STARTERS, ui::tests::Driver};

    #[test]
    fn the_window_draws_during_long_work_and_loses_no_key() {
        let mut document = STARTERS[0].document("Large");
        let padding = Change::set(document.main().address("$comment"), " ".repeat(LARGE));
        document.apply(&[padding], &|_, _| Vec::new()).unwrap();
        let mut window = Driver::open(document);
        window.tab("Categories").find("Name", |role| role == egui::Role::TextInput).focus();
        let (ctx, (finish, finished)) = (window.settle().harness.ctx.clone(), channel::<()>());
        let job = move |editor: &mut Editor| {
            finished.recv().unwrap();
            editor.apply("Slow", &[Change::set(editor.document().main().address("version"), 2)])
        };
        window.app().work(&ctx, job, |_, result| result.unwrap());

        let frame = |window: &mut Driver, events| {
            let mut input = RawInput { events, ..RawInput::default() };
            window.app().busy.filter_input(&ctx, &mut input);
            window.harness.input_mut().events = input.events;
            window.harness.step();
        };
        frame(&mut window, vec![Event::Text("Ar".into())]);
        frame(&mut window, vec![Event::Text("ms".into())]);
        assert!(window.sees("Working…") && window.value("items/categories/0/label") == "Weapon");
        finish.send(()).unwrap();
        for _ in 0..3 {
            window.app().await_work(Duration::MAX);
            frame(&mut window, Vec::new());
        }
        assert_eq!((window.value("version"), window.value("items/categories/0/label")), (2.into(), "Arms".into()));
    }
}
