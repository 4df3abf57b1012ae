//! Faults of syntax as problems.

use super::{Code, Problem, Problems, Safety, codes};
use crate::{
    document::{Address, Change, Fault, FaultKind, Text},
    text::words::quoted,
};

/// Adds a problem for each fault of a text. Check nothing else in a text that [is broken](Text::is_broken).
pub fn syntax_problems(text: &Text, problems: &mut Problems) {
    for fault in text.faults() {
        let problem = add_fault(&codes::SYNTAX, text, text.address(""), fault, problems);
        if fault.kind == FaultKind::ConflictMarker {
            offer_sides(text, fault.range.start, problem);
        }
    }
}

/// Adds a fault of a text as a problem, with each of its repairs as a fix.
pub fn add_fault<'p>(
    code: &'static Code,
    text: &Text,
    address: Address,
    fault: &Fault,
    problems: &'p mut Problems,
) -> &'p mut Problem {
    let problem = problems.add_at(code, address, &fault.message);
    problem.range = Some(fault.range.clone());
    for repair in &fault.repairs {
        problem.fix(Safety::safe_if(repair.is_sure), &repair.label, Vec::from_iter(repair.change(text)));
    }
    problem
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
