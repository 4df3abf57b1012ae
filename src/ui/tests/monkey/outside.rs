//! Another program, which changes the open file while the monkey is at work.

use std::time::Duration;

use serde_json::Value;

use super::Monkey;
use crate::workspace::write_file;

/// Reverses, shortens or empties some of the lists in a value.
fn disturb(value: &mut Value, random: &mut fastrand::Rng) {
    match value {
        Value::Array(members) => {
            match random.u8(..12) {
                0 | 1 => members.reverse(),
                2 => members.retain(|_| random.bool()),
                _ => {}
            }
            for member in members {
                disturb(member, random);
            }
        }
        Value::Object(members) => {
            for member in members.values_mut() {
                disturb(member, random);
            }
        }
        _ => {}
    }
}

impl Monkey {
    /// Changes the main file, if that is JSON, and draws until the window has read it.
    pub(super) fn change_outside(&mut self) {
        let session = self.window.app().session.as_ref();
        let Some(path) = session.and_then(|session| session.workspace.path()) else { return };
        let read = std::fs::read(&path).ok().and_then(|bytes| serde_json::from_slice::<Value>(&bytes).ok());
        let Some(mut value) = read else { return };
        disturb(&mut value, &mut self.random);
        let text = format!("{value:#}");
        write_file(&path, text.as_bytes()).unwrap();
        self.steps.push("change the file outside".to_owned());

        for _ in 0..100 {
            std::thread::sleep(Duration::from_millis(30));
            self.window.harness.step();
            let is_read = self.window.workspace().store().is_some_and(|store| store.document.main().source() == text);
            if is_read || self.window.sees("that you changed too") {
                break;
            }
        }
        self.act("wait".to_owned(), Vec::new());
    }
}
