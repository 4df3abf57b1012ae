//! Saying why a text is not the YAML that it was meant to be.
//!
//! The parser stops at the first thing that it cannot fit in, which is often a line after the cause. So the lines are
//! searched for known slips, and the text is parsed once more with those repaired, to see whether they were all.

use std::ops::Range;

use saphyr_parser::ScanError;

use super::{
    line_end, line_start,
    scan::parse,
    single_quoted,
    slips::{self, Slips},
};
use crate::document::{
    Fault, FaultKind,
    fault::doubt_repairs,
    pasted::{FENCE, fence_fault, text_start, wrapping_fault},
    syntax::Splice,
};

/// The known slips of a text that cannot be read, and the first other error if there is one. Empty if it has no slip.
pub(super) fn named_faults(source: &str) -> Vec<Fault> {
    let (wrapping, data) = unwrapped(source);
    let mut faults = slips::find(source, data).certain;
    faults.extend(wrapping);
    if !faults.is_empty()
        && let Some(error) = error_after_repairs(source, &faults)
    {
        doubt_repairs(&mut faults);
        let other = fault_of(source, &error);
        let line = line_start(source, other.range.start)..=line_end(source, other.range.start);
        if !faults.iter().any(|fault| fault.kind != FaultKind::OddSpace && line.contains(&fault.range.start)) {
            faults.push(other);
        }
    }
    faults.sort_by_key(|fault| fault.range.start);
    faults
}

/// The slips in a text that is well formed, and so is read as something that was not meant.
pub fn misreadings(source: &str) -> Slips {
    let mut found = slips::find(source, text_start(source)..source.len());
    found.certain.retain(|fault| fault.kind == FaultKind::OddSpace);
    if !found.certain.is_empty() && error_after_repairs(source, &found.certain).is_some() {
        doubt_repairs(&mut found.certain);
    }
    doubt_repairs(&mut found.doubtful);
    found
}

/// The fault for a Markdown fence and the sentences outside it, and the part of the text that is left to search.
fn unwrapped(source: &str) -> (Option<Fault>, Range<usize>) {
    let whole = text_start(source)..source.len();
    let starts = source.match_indices(FENCE).map(|(at, _)| at);
    let starts = starts.filter(|at| *at == whole.start || source[..*at].ends_with('\n'));
    let mut marks: Vec<Range<usize>> = starts.map(|at| at..line_end(source, at)).collect();
    marks.retain(|mark| source[mark.clone()].trim_start_matches('`').trim().chars().all(|c| c.is_ascii_alphanumeric()));
    if let [opening, closing, ..] = &marks[..] {
        let data = source[opening.end..].find('\n').map_or(opening.end, |len| opening.end + len + 1)..closing.start;
        // A fenced piece may have been pasted into the middle of a file.
        let is_key = |line: &str| {
            line.starts_with(|c: char| c.is_ascii_lowercase())
                && line.split_once(':').is_some_and(|(key, _)| !key.contains(' '))
        };
        let mut outside = source[whole.start..opening.start].lines().chain(source[closing.end..].lines());
        if !outside.any(is_key) {
            return (Some(wrapping_fault(source, data.clone(), "YAML")), data);
        }
    }
    (fence_fault(source, &marks, "YAML"), whole)
}

/// Parses the text with the likeliest repair of each fault. Every line keeps its number.
fn error_after_repairs(source: &str, faults: &[Fault]) -> Option<ScanError> {
    let repairs = faults.iter().filter_map(|fault| fault.repairs.first());
    let mut splices: Vec<&Splice> = repairs.flat_map(|repair| &repair.splices).collect();
    splices.sort_by_key(|splice| (splice.range.start, splice.range.end));
    let (mut repaired, mut copied) = (String::with_capacity(source.len()), 0);
    for splice in splices {
        let Some(kept) = source.get(copied..splice.range.start) else { continue };
        repaired.extend([kept, &splice.text]);
        repaired.extend(source[splice.range.clone()].matches('\n'));
        copied = splice.range.end;
    }
    parse(&(repaired + &source[copied..])).1
}

fn offset_of(source: &str, error: &ScanError) -> usize {
    let start = text_start(source);
    let skipped = source[start..].split_inclusive('\n').take(error.marker().line().saturating_sub(1));
    let line = start + skipped.map(str::len).sum::<usize>();
    let end = line_end(source, line);
    source[line..end].char_indices().nth(error.marker().col()).map_or(end, |(offset, _)| line + offset)
}

/// The parser's error in an author's words.
pub(super) fn fault_of(source: &str, error: &ScanError) -> Fault {
    let at = offset_of(source, error);
    let (line, end) = (line_start(source, at), line_end(source, at));
    let text = source[line..end].trim_end();
    let item = text.trim_start().strip_prefix("- ").map(str::trim_start).filter(|item| item.starts_with('&'));
    let value = item.or_else(|| text.split_once(": ").map(|(_, value)| value.trim_start()));
    let has_colon = |value: &str| value.contains(": ") && !value.starts_with(['\'', '"', '[', '{']);
    if let Some(value) = value.filter(|value| value.starts_with(['&', '%', '@', '`']) || has_colon(value)) {
        let message = "YAML takes part of this text for syntax. Put it in quotes";
        let range = line + text.len() - value.len()..line + text.len();
        let in_quotes = Splice::new(range.clone(), single_quoted(value));
        return Fault::new(FaultKind::Unquoted, range, message).with_repair("Put it in quotes", false, [in_quotes]);
    }
    let info = error.info();
    let message = if info.contains("tab") && !info.contains("printable") {
        "YAML is indented with spaces, never tabs".to_owned()
    } else if info.contains("quoted scalar, found unexpected") || info.ends_with("in quoted scalar") {
        "This text has no closing quote".to_owned()
    } else if info.contains("trailing content") {
        "A quote or an apostrophe inside this text ends it too soon. Write `''` in single quotes, and `\\\"` in double"
            .to_owned()
    } else if info.contains("unknown escape") {
        "In double quotes a backslash must be written twice, and an apostrophe needs none".to_owned()
    } else if info.contains("unknown anchor") {
        "A value that starts with `*` must name an earlier `&` anchor. If it is text, put it in quotes".to_owned()
    } else if info.contains("block") || info.contains("not allowed") || info.contains("simple key") {
        "This does not fit with the lines above. Check the indent, and that each key is followed by `: `".to_owned()
    } else {
        format!("This is not well-formed YAML: {info}")
    };
    Fault::new(FaultKind::Unexpected, at..end, message)
}
