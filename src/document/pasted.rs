//! What comes along when JSON or YAML is copied from a chat or a web page: a Markdown fence, and sentences around it.

use std::ops::Range;

use super::{Fault, FaultKind, syntax::Splice};

pub const FENCE: &str = "```";
/// Sentences that come to more characters than this are more than a greeting, and may be worth keeping.
const LONGEST_REMARK: usize = 400;

/// Where a text begins after its byte-order mark.
pub fn text_start(source: &str) -> usize {
    source.len() - source.trim_start_matches('\u{feff}').len()
}

/// One fault for all the fence marks of a text. A mark that has a line to itself takes the line with it.
pub fn fence_fault(source: &str, marks: &[Range<usize>], language: &str) -> Option<Fault> {
    let removal = |mark: &Range<usize>| {
        let starts_line = mark.start == text_start(source) || source[..mark.start].ends_with('\n');
        let line_break = ["\r\n", "\n"].into_iter().find(|end| starts_line && source[mark.end..].starts_with(end));
        Splice::new(mark.start..mark.end + line_break.map_or(0, str::len), "")
    };
    Some(fence_at(marks.first()?.clone(), language, marks.iter().map(removal)))
}

fn fence_at(mark: Range<usize>, language: &str, removals: impl IntoIterator<Item = Splice>) -> Fault {
    let message = format!("This Markdown fence was pasted along with the {language}");
    Fault::new(FaultKind::Fence, mark, message).with_repair("Remove the fence", true, removals)
}

/// One fault for all that stands outside `data`.
pub fn wrapping_fault(source: &str, data: Range<usize>, language: &str) -> Fault {
    let start = text_start(source);
    let (before, after) = (&source[start..data.start], &source[data.end..]);
    let opening = before.rsplit_once(FENCE).filter(|(_, tag)| tag.trim().chars().all(|c| c.is_ascii_alphanumeric()));
    let is_padding = |c: char| c.is_whitespace() || c == '`';
    let intro = opening.map_or(before, |(intro, _)| intro).trim_matches(is_padding);
    let outro = after.trim_matches(is_padding);
    let line_break = ["\r\n", "\n"].into_iter().find(|end| after.starts_with(end)).unwrap_or_default();
    let splices = [Splice::new(start..data.start, ""), Splice::new(data.end..source.len(), line_break)];
    let (place, first, from) = match (intro.is_empty(), outro.is_empty()) {
        (true, true) => {
            let mark = before.find('`').map_or(data.end + after.find('`').unwrap_or(0), |at| start + at);
            return fence_at(mark..source.ceil_char_boundary(mark + 1), language, splices);
        }
        (false, true) => ("before", intro, start),
        (true, false) => ("after", outro, data.end),
        (false, false) => ("around", intro, start),
    };
    let at = source.len() - source[from..].trim_start_matches(is_padding).len();
    let line = at..at + first.lines().next().map_or(0, str::len);

    let has_more_code = [intro, outro].iter().any(|text| text.contains(FENCE));
    let more = if has_more_code { ". It holds another block of code: save that first" } else { "" };
    let message = format!("There is text {place} the {language}, as when a whole chat reply is pasted{more}");
    let is_fenced = opening.is_some() && after.trim_start().starts_with(FENCE);
    let is_short = intro.chars().count() + outro.chars().count() <= LONGEST_REMARK;
    let is_sure = is_fenced && is_short && !has_more_code && !may_be_data(intro) && !may_be_data(outro);

    Fault::new(FaultKind::Prose, line, message).with_repair(format!("Keep only the {language}"), is_sure, splices)
}

/// Whether some of a text reads as a key with a value, or as a comment.
fn may_be_data(text: &str) -> bool {
    let is_member = |line: &str| line.split_once(": ").is_some_and(|(key, _)| !key.contains(' '));
    ["\":", "//", "/*"].iter().any(|mark| text.contains(mark))
        || text.lines().map(str::trim).any(|line| line.starts_with('#') || is_member(line))
}
