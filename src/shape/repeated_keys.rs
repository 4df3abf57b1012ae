//! Keys that are written more than once in one object.

use super::{Code, Problems, Safety};
use crate::{
    document::{Change, Node},
    text::words::{quoted, shown},
};

/// Adds a problem for each overridden member of an object, unless its key is `ignored`.
#[inline]
pub fn repeated_keys(object: Node<'_>, ignored: Option<&str>, code: &'static Code, problems: &mut Problems) {
    if !object.repeats_a_key() {
        return;
    }
    // The fix removes every overridden member, so it is safe only if none of them says anything of its own.
    let is_idle = object.overridden().all(|(name, earlier)| {
        let last = object.get(name);
        earlier.range().len() == last.range().len() && earlier.raw() == last.raw() && !earlier.has_line_comment()
    });
    for (name, earlier) in object.overridden().filter(|(name, _)| Some(*name) != ignored) {
        let message = format!("{} is written twice here. Only the last counts, not {}", quoted(name), shown(earlier));
        let problem = problems.add_at(code, object.address().child(name), message);
        problem.fix(Safety::safe_if(is_idle), "Remove the earlier one", [Change::RemoveOverridden(object.address())]);
    }
}
