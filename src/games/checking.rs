//! The checks that all games share: syntax, repeated keys, and the traps of YAML.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Game, Setup, colour_anchor, misread_yaml};
use crate::{
    document::{Address, Change, ChunkId, Dialect, Document, Node, Text, number, yaml},
    shape::{
        Checker, Code, Names, Problem, Problems, Report, Safety, Severity, Shape, ShapeCheck, Type,
        codes::declare_codes, repeated_keys, syntax_problems,
    },
};

declare_codes! {
    Error JSON_SYNTAX "json-syntax" "The game's JSON reader refuses this text, so none of the file is loaded.";
    Warning JSON_DUPLICATE_KEY "json-duplicate-key" "A key is written twice in one object. The game keeps the last value and loses the earlier one.";
    Error YAML_SYNTAX "yaml-syntax" "The server cannot read this YAML. Tabs, uneven indents, no-break spaces, a colon with no space after it, an apostrophe in single quotes and unquoted text that starts with a colour code are the usual causes.";
    Warning YAML_DUPLICATE_KEY "yaml-duplicate-key" "A key is written twice in one map. The server keeps the last value and loses the earlier one.";
    Warning YAML_COLOUR_ANCHOR "yaml-colour-anchor" "Unquoted text starts with `&`. YAML takes the first word for an anchor and drops it, colour code and all. Put the text in quotes.";
    Warning YAML_AMBIGUOUS_SCALAR "yaml-ambiguous-scalar" "The server reads YAML 1.1, in which `010` is 8, `1:30` is 90 and `no` is false. Other tools read this value differently. Write a number plainly, and put text in quotes.";
    Warning YAML_ODD_SPACE "yaml-odd-space" "YAML reads a no-break or full-width space as a letter, so an indent becomes part of a key, and a number becomes text. Such spaces come from web pages and input methods. It is an error where the server then refuses the value.";
    Warning YAML_COLON "yaml-colon" "A key needs a plain colon and a space after it. `money:500` and `money：500` are one piece of text, and set nothing. It is an error where the server then refuses the value.";
}

/// The same problem with another severity, for a code whose weight depends on the case.
macro_rules! regraded {
    ($code:expr, $severity:ident) => {{
        static CODE: $crate::shape::Code =
            $crate::shape::Code { id: $code.id, severity: $crate::shape::Severity::$severity, help: $code.help };
        &CODE
    }};
}
pub(super) use regraded;

pub fn checker(game: impl Game + Send + 'static, setup: Setup) -> Box<dyn Checker> {
    Box::new(GameChecker { game, setup, read: Memo::default(), ruled: Memo::default() })
}

struct GameChecker<G> {
    game: G,
    setup: Setup,
    read: Memo,
    ruled: Memo,
}

/// What a check found in each text, kept until the text or what else the check depends on changes.
#[derive(Default)]
pub struct Memo(FxHashMap<Arc<str>, (ChunkId, u64, Vec<Problem>)>);

impl Memo {
    /// `context` is a hash of all that `check` reads outside the text.
    pub(super) fn add(
        &mut self,
        text: &Text,
        context: u64,
        problems: &mut Problems,
        check: impl FnOnce(&mut Problems),
    ) {
        if self.0.get(text.name()).is_none_or(|(id, old, _)| *id != text.frame_id() || *old != context) {
            let mut found = Problems::default();
            check(&mut found);
            self.0.insert(text.name().clone(), (text.frame_id(), context, found.0));
        }
        problems.0.extend_from_slice(&self.0[text.name()].2);
    }
}

impl<G: Game + Send> Checker for GameChecker<G> {
    fn check(&mut self, document: &Document) -> Report {
        let mut problems = Problems::default();
        for text in document.texts().filter(|text| !self.game.is_read_only(document, text.name())) {
            if let Some(shape) = self.game.shape(document, text) {
                self.read.add(text, 0, &mut problems, |found| found.0 = reading_problems(text, shape));
            }
        }
        let names = self.game.check(document, &self.setup, &mut self.ruled, &mut problems);
        // A colour code that swallowed its value is one mistake, whatever the value then lacks.
        let is_anchor = |problem: &Problem| problem.code == &YAML_COLOUR_ANCHOR;
        let lost: FxHashSet<Address> = problems.0.iter().filter(|p| is_anchor(p)).map(|p| p.address.clone()).collect();
        problems.0.retain(|problem| {
            !self.game.is_read_only(document, &problem.address.file)
                && (is_anchor(problem) || !lost.contains(&problem.address))
        });
        fold_into_causes(&mut problems.0);
        Report::new(problems.into_shared(), Arc::new(names))
    }
}

/// What follows from a misread space or colon is the same mistake. It is left out, and lends the cause its severity.
fn fold_into_causes(problems: &mut Vec<Problem>) {
    let is_cause = |problem: &Problem| [YAML_ODD_SPACE.id, YAML_COLON.id].contains(&problem.code.id);
    let mut is_refused: FxHashMap<Address, bool> =
        problems.iter().filter(|problem| is_cause(problem)).map(|cause| (cause.address.clone(), false)).collect();
    if is_refused.is_empty() {
        return;
    }
    problems.retain(|problem| {
        // A rule may point at a field inside a line of text.
        let mut places = [Some(problem.address.clone()), problem.address.parent()].into_iter().flatten();
        let Some(cause) = places.find(|place| !place.steps().is_empty() && is_refused.contains_key(place)) else {
            return true;
        };
        if problem.severity() == Severity::Error {
            is_refused.insert(cause, true);
        }
        is_cause(problem)
    });
    for cause in problems.iter_mut().filter(|problem| is_cause(problem) && is_refused[&problem.address]) {
        cause.code =
            if cause.code == &YAML_COLON { regraded!(YAML_COLON, Error) } else { regraded!(YAML_ODD_SPACE, Error) };
    }
}

fn reading_problems(text: &Text, shape: &Shape) -> Vec<Problem> {
    let is_yaml = text.syntax().dialect == Dialect::Yaml;
    let mut problems = Problems::default();
    syntax_problems(text, &mut problems);
    problems.0.iter_mut().for_each(|problem| problem.code = if is_yaml { &YAML_SYNTAX } else { &JSON_SYNTAX });
    if text.is_broken() {
        return problems.0;
    }
    let (mut nodes, mut aliases, mut pending) = (Vec::new(), FxHashSet::default(), vec![text.root()]);
    while let Some(node) = pending.pop() {
        match node.raw().strip_prefix('*') {
            Some(alias) => {
                aliases.insert(alias.to_owned());
            }
            None => {
                pending.extend(node.items().chain(node.members_and_comment().map(|(_, member)| member)));
                nodes.push(node);
            }
        }
    }
    for node in nodes.iter().copied() {
        repeated_keys(node, None, if is_yaml { &YAML_DUPLICATE_KEY } else { &JSON_DUPLICATE_KEY }, &mut problems);
        colour_anchor::check(node, shape, &aliases, &mut problems);
    }
    if is_yaml {
        misread_yaml::check(text, &nodes, shape, &mut problems);
        shape.walk(text.root(), &mut |visit| {
            if matches!(visit.shape.ty, Type::Number(_) | Type::Text(_) | Type::Choice(_)) {
                ambiguous_scalar(visit.node, matches!(visit.shape.ty, Type::Number(_)), &mut problems);
            }
            true
        });
    }
    problems.0
}

fn ambiguous_scalar(node: Node<'_>, wants_number: bool, problems: &mut Problems) {
    let raw = node.raw();
    let Some(read) = node.as_text().filter(|_| yaml::is_ambiguous(&raw)) else { return };
    let read = if node.str().is_some() { "text or a date".to_owned() } else { read.to_owned() };
    let message = format!("The server reads `{raw}` as {read}, and other tools read it differently");
    let problem = problems.add(&YAML_AMBIGUOUS_SCALAR, node, message);
    let mut offer = |label: String, text: String| {
        problem.fix(
            Safety::Guess,
            label,
            [Change::Splice { file: node.text().name().clone(), range: node.range(), text }],
        );
    };
    match raw.replace('_', "").parse::<f64>().ok().or(node.num()).filter(|_| wants_number || node.str().is_some()) {
        Some(plain) => offer(format!("Use {plain}"), plain.to_string()),
        None => offer("Put it in quotes".to_owned(), yaml::single_quoted(&raw)),
    }
}

/// What holding a whole text to its shape finds, for a game to give its own codes to.
pub(super) fn shape_problems(document: &Document, names: &Names, shape: &Shape, text: &Text) -> Vec<Problem> {
    let mut problems = Problems::default();
    ShapeCheck { document, names, problems: &mut problems, on_role: &mut |_, _, _| true, declarer: |_| None }
        .check(shape, text.root());
    problems.0
}

/// Reports a chance outside 0 to 1. What looks like a percentage gets a fix, if `at` can be set.
pub(super) fn chance_range(problems: &mut Problems, code: &'static Code, at: Address, chance: f64) {
    if !(0.0..=1.0).contains(&chance) {
        let problem = problems.add_at(code, at, format!("A chance runs from 0 to 1, and this is {chance}"));
        if chance > 1.0 && chance <= 100.0 {
            problem.fix_by_setting(Safety::Guess, number(crate::odds::rounded(chance / 100.0, 12)));
        }
    }
}
