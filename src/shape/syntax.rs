//! Faults of syntax as problems.

use super::{Problems, Safety, codes};
use crate::document::{Change, FaultKind, Text};

/// Adds a problem for each fault of a text. Check nothing else in a text that [is broken](Text::is_broken).
pub fn syntax_problems(text: &Text, problems: &mut Problems) {
    for fault in text.faults() {
        let problem = problems.add_at(&codes::SYNTAX, text.address(""), &fault.message);
        problem.range = Some(fault.range.clone());
        let Some(repair) = &fault.repair else { continue };
        let (label, safety) = match fault.kind {
            FaultKind::Comment => ("Remove the comment", Safety::Guess),
            FaultKind::RawControl | FaultKind::BadEscape => ("Escape it", Safety::Guess),
            FaultKind::Unquoted => ("Put it in quotes", Safety::Guess),
            FaultKind::MissingComma => ("Add the comma", Safety::Safe),
            FaultKind::TrailingComma | FaultKind::Fence => ("Remove it", Safety::Safe),
            _ => ("Write it as JSON does", Safety::Safe),
        };
        problem.fix(
            safety,
            label,
            [Change::Splice { file: text.name().clone(), range: fault.range.clone(), text: repair.clone() }],
        );
    }
}
