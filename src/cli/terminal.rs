//! Writing results and messages. Text from a file may hold control characters, which a terminal would obey.

use std::{
    fmt::Display,
    io::{self, Write},
};

use anyhow::{Context, Result};

const ESCAPE: char = '\u{1b}';

/// Text with its control characters spelt out, other than line ends and tabs. JSON keeps its meaning.
pub fn harmless(text: &str) -> String {
    spelt_out(text, &['\n', '\t'])
}

fn spelt_out(text: &str, kept: &[char]) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() && !kept.contains(&c) {
            shown.push_str(&format!("\\u{:04x}", u32::from(c)));
        } else {
            shown.push(c);
        }
    }
    shown
}

/// Text whose escapes are our own colours. Whatever it quotes has been made [`harmless`].
pub struct Styled(pub String);

impl Styled {
    fn shown(&self) -> String {
        spelt_out(&self.0, &['\n', '\t', ESCAPE])
    }

    pub fn print(&self) -> Result<()> {
        write_result(&self.shown())
    }

    pub fn say(&self) {
        write_message(self.shown().trim_end());
    }
}

/// Prints a result and a line end.
pub fn print(result: impl Display) -> Result<()> {
    write_result(&(harmless(&result.to_string()) + "\n"))
}

/// Prints a message and a line end.
pub fn say(message: impl Display) {
    write_message(&harmless(&message.to_string()));
}

/// A reader that has stopped listening is no error.
fn write_result(text: &str) -> Result<()> {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write the result"),
    }
}

/// If this fails, there is nowhere left to say so.
fn write_message(text: &str) {
    writeln!(io::stderr(), "{text}").ok();
}
