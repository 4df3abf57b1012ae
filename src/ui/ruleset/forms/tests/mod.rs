mod starts;
mod typing;

use serde_json::Value;

use crate::{ruleset::check::rules::testing::document, ui::tests::Driver};

/// The window at a value of a patched starter.
fn showing(patch: &Value, path: &str) -> Driver {
    let mut window = Driver::open(document(&patch.to_string()));
    window.app().with_cx(|cx| cx.go(cx.ruleset().address(path)));
    window.settle();
    window
}
