//! Problems in file order, with their places and excerpts of the source.

use std::{
    io::IsTerminal,
    ops::Range,
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::terminal::{Styled, harmless};
use crate::{
    document::{Document, LineCounter, Text},
    shape::{Fix, Problem, Severity},
    text::words::counted,
    workspace::resolved,
};

/// How many characters of a line are shown on each side of the fault.
const MARGIN: usize = 60;
/// How many further places of a repeated problem are named.
const PLACES: usize = 5;

/// Gives the fixes of a problem that is shown.
pub type FixesOf<'a> = &'a dyn Fn(&Problem) -> Vec<Fix>;

pub const OWN_FIXES: FixesOf<'static> = &|problem| problem.fixes.clone();

pub struct Placed<'a> {
    pub problem: &'a Problem,
    file: Arc<File<'a>>,
    /// Among the problems of its file.
    index: usize,
}

/// A file with the range of each of its problems, in order.
struct File<'a> {
    name: String,
    text: &'a Text,
    ranges: Vec<Range<usize>>,
    /// Counting lines reads the whole file, and most files of a large ruleset have no problem that is shown.
    positions: OnceLock<Vec<(usize, usize)>>,
}

impl Placed<'_> {
    pub fn file_name(&self) -> &str {
        &self.file.name
    }

    /// The line and the column.
    pub fn position(&self) -> (usize, usize) {
        let count = || {
            let mut counter = LineCounter::new(self.file.text);
            self.file.ranges.iter().map(|range| counter.position(range.start)).collect()
        };
        self.file.positions.get_or_init(count)[self.index]
    }
}

/// A path for messages, spelt as `given` was as far as that goes.
pub fn shown_path(path: &Path, given: &Path) -> String {
    let respelt = |typed: &Path| {
        let rest = path.strip_prefix(resolved(&Path::new(".").join(typed)).ok()?).ok()?;
        Some(typed.components().chain(rest.components()).collect::<PathBuf>())
    };
    given.ancestors().find_map(respelt).as_deref().unwrap_or(path).display().to_string()
}

pub fn place<'a>(
    document: &'a Document,
    problems: impl IntoIterator<Item = &'a Arc<Problem>>,
    file_name: impl Fn(&str) -> String,
) -> Vec<Placed<'a>> {
    let mut by_file: FxHashMap<&str, Vec<&Problem>> = FxHashMap::default();
    for problem in problems {
        let text = document.text(&problem.address.file).unwrap_or(document.main());
        by_file.entry(text.name()).or_default().push(problem);
    }
    let with_problems = |text| Some((text, by_file.remove(&**Text::name(text))?, file_name(text.name())));
    let files: Vec<_> = document.texts().filter_map(with_problems).collect();
    files.into_par_iter().flat_map_iter(|(text, problems, name)| place_in(document, text, problems, name)).collect()
}

fn place_in<'a>(document: &Document, text: &'a Text, problems: Vec<&'a Problem>, name: String) -> Vec<Placed<'a>> {
    let mut problems: Vec<_> = problems.into_iter().map(|problem| (problem.range_in(document), problem)).collect();
    problems.sort_by_key(|(range, problem)| (range.start, problem.severity()));
    let (ranges, problems): (_, Vec<_>) = problems.into_iter().unzip();
    let file = Arc::new(File { name, text, ranges, positions: OnceLock::new() });
    problems.into_iter().enumerate().map(|(index, problem)| Placed { problem, file: file.clone(), index }).collect()
}

/// Compiler-style text. Problems with one message are shown once, as are the warnings and notes of a code past three.
pub fn render(placed: &[Placed<'_>], fixes_of: FixesOf<'_>, stream: &impl IsTerminal) -> Styled {
    let mut groups: Vec<Vec<&Placed<'_>>> = Vec::new();
    let (mut by_message, mut by_code) = (FxHashMap::default(), FxHashMap::<&str, Vec<usize>>::default());
    for one in placed {
        let shown = by_code.entry(one.problem.code.id).or_default();
        let group = *by_message.entry((one.problem.code.id, &one.problem.message)).or_insert_with(|| {
            if shown.len() < 3 || one.problem.severity() == Severity::Error {
                shown.push(groups.len());
                groups.push(Vec::new());
            }
            shown[shown.len() - 1]
        });
        groups[group].push(one);
    }
    let is_styled = stream.is_terminal() && std::env::var_os("NO_COLOR").is_none() && !cfg!(windows);
    let renderer = if is_styled { Renderer::styled() } else { Renderer::plain() };
    let render = |group: &Vec<&Placed<'_>>| {
        // The renderer counts the column in the excerpt, which may lack the start of the line.
        let ((source, span), (line, column)) = (window(group[0]), group[0].position());
        let file = harmless(group[0].file_name());
        let counted = format!("{file}:{line}:{}", source[..span.start].chars().count() + 1);
        let fixes = fixes_of(group[0].problem);
        let text = renderer.render(&[excerpt(group[0], &group[1..], fixes.first(), source, span)]);
        text.replacen(&counted, &format!("{file}:{line}:{column}"), 1) + "\n\n"
    };
    Styled(groups.iter().map(render).collect())
}

fn excerpt<'a>(
    first: &'a Placed<'a>,
    repeats: &[&Placed<'_>],
    fix: Option<&Fix>,
    source: String,
    span: Range<usize>,
) -> Group<'a> {
    let problem = first.problem;
    let level = match problem.severity() {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let snippet = Snippet::source(source)
        .path(harmless(first.file_name()))
        .line_start(first.position().0)
        .annotation(AnnotationKind::Primary.span(span));
    let mut group = level.primary_title(harmless(&problem.message)).id(problem.code.id).element(snippet);
    if let Some(fix) = fix {
        group = group.element(Level::HELP.with_name("fix").message(harmless(&fix.label)));
    }
    if !repeats.is_empty() {
        let place = |other: &&Placed<'_>| match (other.position(), other.file_name()) {
            ((line, column), file) if file == first.file_name() => format!("{line}:{column}"),
            ((line, column), file) => format!("{file}:{line}:{column}"),
        };
        let places = repeats.iter().take(PLACES).map(place).collect::<Vec<_>>().join(", ");
        let rest = if repeats.len() > PLACES { " and on; --json lists them all" } else { "" };
        let note = format!("{} like this, at {places}{rest}", counted(repeats.len(), "more problem"));
        group = group.element(Level::NOTE.message(harmless(&note)));
    }
    group
}

/// The part of its first line that surrounds a fault, and the fault's span in that.
fn window(placed: &Placed<'_>) -> (String, Range<usize>) {
    let (text, Range { start, end }) = (placed.file.text, placed.file.ranges[placed.index].clone());
    // Enough bytes for more characters than are shown, however long each is.
    let reach = 4 * (MARGIN + 2);
    let head = |text: &str| match text.char_indices().nth(MARGIN) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.to_owned(),
    };
    let before = text.slice(start.saturating_sub(reach)..start);
    let before = before.rsplit('\n').next().unwrap_or_default().trim_start_matches('\u{feff}');
    let before = match before.char_indices().nth_back(MARGIN) {
        Some((cut, _)) => format!("…{}", &before[cut..]),
        None => before.to_owned(),
    };
    let rest = text.slice(start..start + 2 * reach);
    let rest = rest.split('\n').next().unwrap_or_default().trim_end_matches('\r');
    let (fault, after) = rest.split_at(rest.floor_char_boundary(end.saturating_sub(start)));
    let (shown, after) = (head(fault), if head(fault) == fault { head(after) } else { String::new() });
    (format!("{before}{shown}{after}"), before.len()..before.len() + shown.len())
}
