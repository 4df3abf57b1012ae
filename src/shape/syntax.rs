//! Faults of syntax as problems.

use super::{Problem, Problems, Safety, codes};
use crate::{
    document::{Change, FaultKind, Text},
    text::words::quoted,
};

/// Adds a problem for each fault of a text. Check nothing else in a text that [is broken](Text::is_broken).
pub fn syntax_problems(text: &Text, problems: &mut Problems) {
    // What breaks a text may be a quote that ended too soon, and then every slip after that is misread.
    let is_broken = text.is_broken();
    for fault in text.faults() {
        let problem = problems.add_at(&codes::SYNTAX, text.address(""), &fault.message);
        problem.range = Some(fault.range.clone());
        if fault.kind == FaultKind::ConflictMarker {
            offer_sides(text, fault.range.start, problem);
        }
        let Some(repair) = &fault.repair else { continue };
        let (label, safety) = match fault.kind {
            FaultKind::Comment => ("Remove the comment", Safety::Guess),
            FaultKind::RawControl | FaultKind::BadEscape => ("Escape it", Safety::Guess),
            FaultKind::Unquoted => ("Put it in quotes", Safety::Guess),
            FaultKind::LeadingZero => ("Remove the leading zeros", Safety::Guess),
            FaultKind::MissingComma => ("Add the comma", Safety::Safe),
            FaultKind::TrailingComma | FaultKind::Fence => ("Remove it", Safety::Safe),
            _ => ("Write it as JSON does", Safety::Safe),
        };
        problem.fix(
            if is_broken { Safety::Guess } else { safety },
            label,
            [Change::Splice { file: text.name().clone(), range: fault.range.clone(), text: repair.clone() }],
        );
    }
}

/// Offers to keep either side of the git conflict whose first marker is at `start`.
fn offer_sides(text: &Text, start: usize, problem: &mut Problem) {
    let rest = text.slice(start..text.len());
    let mut lines = rest.split_inclusive('\n');
    let Some(opening) = lines.next().filter(|line| line.starts_with("<<<<<<<")) else { return };
    let (mut sides, mut side, mut end) = ([String::new(), String::new()], Some(0), start + opening.len());
    for line in lines {
        end += line.len();
        match line.get(..7) {
            Some("|||||||") => side = None,
            Some("=======") => side = Some(1),
            Some(">>>>>>>") => {
                for (kept, (whose, marker)) in sides.into_iter().zip([("our", opening), ("their", line)]) {
                    let label = format!("Keep {whose} side {}", quoted(marker[7..].trim()));
                    problem.fix(
                        Safety::Guess,
                        label,
                        [Change::Splice { file: text.name().clone(), range: start..end, text: kept }],
                    );
                }
                return;
            }
            _ => side.into_iter().for_each(|side| sides[side].push_str(line)),
        }
    }
}
