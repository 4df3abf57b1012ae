//! Work on a large document, off the UI thread.
//!
//! The workspace goes to another thread and a stand-in is drawn meanwhile. Nothing else may edit until it is back, so
//! the queue waits, and keys and clicks are held and then played in order.

use std::{
    any::Any,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::mpsc::{Receiver, RecvTimeoutError, channel},
    time::Duration,
};

use egui::Context;

use super::{app::App, session::Session};
use crate::{
    document::Document,
    shape::Editor,
    ui::kit::{task::fault, toast::Toast},
    workspace::Workspace,
};

/// Up to this many bytes, checking a whole document takes no longer than a frame or two.
const LARGE: usize = 3 << 20;
/// How long a frame waits, so that most edits are done within it.
const PATIENCE: Duration = Duration::from_millis(3);

type Outcome = std::thread::Result<Box<dyn Any + Send>>;
type Then = Box<dyn FnOnce(&mut App, Box<dyn Any + Send>)>;

#[derive(Default)]
pub struct Busy {
    job: Option<(Receiver<(Workspace, Outcome)>, Then)>,
}

impl Busy {
    pub fn is_working(&self) -> bool {
        self.job.is_some()
    }
}

pub fn is_large(document: &Document) -> bool {
    document.texts().map(|text| text.len()).sum::<usize>() > LARGE
}

impl App {
    /// Runs `job` on the editor, then `then` with its result: at once for a small document, else when a thread is done.
    pub fn work<T: Send + 'static>(
        &mut self,
        ctx: &Context,
        job: impl FnOnce(&mut Editor) -> T + Send + 'static,
        then: impl FnOnce(&mut App, T) + 'static,
    ) {
        let is_long = self.session.as_ref().is_some_and(|session| is_large(session.workspace.editor.document()));
        self.work_on_workspace(ctx, is_long, |workspace| job(&mut workspace.editor), then);
    }

    /// Like [`work`](Self::work), for a job that needs the whole workspace. The caller says whether it may take long.
    pub fn work_on_workspace<T: Send + 'static>(
        &mut self,
        ctx: &Context,
        is_long: bool,
        job: impl FnOnce(&mut Workspace) -> T + Send + 'static,
        then: impl FnOnce(&mut App, T) + 'static,
    ) {
        let Some(Session { workspace, .. }) = &mut self.session else { return };
        if !is_long {
            let result = job(workspace);
            return then(self, result);
        }
        let stand_in = workspace.stand_in();
        let mut workspace = std::mem::replace(workspace, stand_in);
        let (sender, receiver) = channel();
        let waker = ctx.clone();
        std::thread::spawn(move || {
            let outcome = catch_unwind(AssertUnwindSafe(|| Box::new(job(&mut workspace)) as Box<dyn Any + Send>));
            sender.send((workspace, outcome)).ok();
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

    /// Takes the workspace back if its work ends within that time. What that leads to goes ahead of the waiting queue.
    pub fn await_work(&mut self, patience: Duration) {
        let Some((receiver, then)) = self.busy.job.take() else { return };
        let (workspace, outcome) = match receiver.recv_timeout(patience) {
            Ok(done) => done,
            Err(RecvTimeoutError::Timeout) => {
                self.busy.job = Some((receiver, then));
                return;
            }
            Err(RecvTimeoutError::Disconnected) => return,
        };
        if let Some(session) = &mut self.session {
            session.workspace = workspace;
        }
        let waiting = std::mem::take(&mut self.queue);
        match outcome {
            Ok(result) => then(self, result),
            Err(panic) => {
                self.toasts.push(Toast::failed(format!("{}. Save your work under another name", fault(&*panic))));
            }
        }
        self.queue.extend(waiting);
    }
}

#[cfg(test)]
mod tests {
    use egui::Event;

    use super::*;
    use crate::{document::Change, ruleset::fixture::STARTERS, ui::tests::Driver};

    fn large() -> Driver {
        let mut document = STARTERS[0].document("Large");
        let padding = Change::set(document.main().address("$comment"), " ".repeat(LARGE));
        document.apply(&[padding], &|_, _| Vec::new()).unwrap();
        Driver::open(document)
    }

    #[test]
    fn the_window_draws_during_long_work_and_loses_no_key() {
        let mut window = large();
        window.tab("Categories").find("Name of Weapon", |role| role == egui::Role::TextInput).focus();
        let (ctx, (finish, finished)) = (window.settle().harness.ctx.clone(), channel::<()>());
        let job = move |editor: &mut Editor| {
            finished.recv().unwrap();
            editor.apply("Slow", &[Change::set(editor.document().main().address("version"), 2)])
        };
        window.app().work(&ctx, job, |_, result| result.unwrap());

        window.frame(vec![Event::Text("Ar".into())]);
        window.frame(vec![Event::Text("ms".into())]);
        assert!(window.sees("Working…") && window.value("items/categories/0/label") == "Weapon");
        finish.send(()).unwrap();
        for _ in 0..3 {
            window.app().await_work(Duration::MAX);
            window.frame(Vec::new());
        }
        assert_eq!((window.value("version"), window.value("items/categories/0/label")), (2.into(), "Arms".into()));
    }

    #[test]
    fn long_work_that_fails_says_why_and_gives_the_document_back() {
        let mut window = large();
        let ctx = window.harness.ctx.clone();
        let change = Change::set(window.document().main().address("version"), 2);
        window.app().work(&ctx, move |editor| editor.apply("Raise", &[change]), |_, result| result.unwrap());
        window.app().await_work(Duration::MAX);
        window.app().work(&ctx, |_| panic!("out of luck"), |_, ()| {});
        window.app().await_work(Duration::MAX);
        assert!(window.settle().sees("out of luck") && window.workspace().editor.history().undo_label().is_some());
    }
}
