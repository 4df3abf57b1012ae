//! The box in which a formula is typed, and the list of the names that it may have.

use egui::Ui;
use rustc_hash::FxHashMap;

use crate::{
    document::{Change, ChunkId, number},
    ruleset::{
        check::rules::{AllowedRefs, Source},
        edit::formula::{FUNCTIONS, Formula, Home, Term, Terms, helpers_of, write},
        preview::sheet::Sheet,
    },
    shape::Type,
    text::words::{numeral, quoted},
    ui::{
        editor::{
            cx::Cx,
            form::{BoxLook, Completion, Field, Form, Reading, with_parents},
        },
        kit::widgets::Choice,
    },
};

/// What is known of the sheet, kept until the document changes: it takes a while to work out.
#[derive(Default)]
struct Known {
    frame: Option<ChunkId>,
    terms: Terms,
    /// By the text of a reference or a derived value: its formula, and what that comes to on a blank sheet.
    formulas: FxHashMap<String, (Option<Formula>, f64)>,
}

fn with_known<'a, R>(cx: &mut Cx<'a>, view: impl FnOnce(&mut Cx<'a>, &mut Known) -> R) -> R {
    cx.with_state(|cx, known: &mut Known| {
        let frame = Some(cx.document.main().frame_id());
        if known.frame != frame {
            *known = Known { frame, terms: Terms::new(cx.ruleset()), formulas: FxHashMap::default() };
        }
        view(cx, known)
    })
}

/// The formula in a home if it has one, and its value on a blank sheet.
pub fn current(cx: &mut Cx<'_>, home: &Home) -> (Option<Formula>, f64) {
    with_known(cx, |cx, Known { terms, formulas, .. }| {
        let (ruleset, node) = (cx.ruleset(), cx.document.node(home.address()));
        let work_out = || match home {
            Home::Reference(_) => (terms.formula_of_reference(ruleset, node), Sheet::blank(ruleset).value(node)),
            Home::Derived(_) => {
                let id = node.get("id").str().unwrap_or_default();
                (terms.formula_of_derived(ruleset, node), Sheet::blank(ruleset).derived(id))
            }
        };
        formulas.entry(node.raw().into_owned()).or_insert_with(work_out).clone()
    })
}

/// `= 12`, for a formula that is more than a number.
pub fn show_value(cx: &mut Cx<'_>, ui: &mut Ui, home: &Home) {
    if let (Some(Formula::Term(_) | Formula::Combined(..) | Formula::Rounded(..)), value) = current(cx, home) {
        ui.weak(format!("= {}", numeral((value * 1e4).round() / 1e4))).on_hover_text("On a blank character sheet");
    }
}

/// `field` gives the box its name and its place among the problems.
pub fn text_box<'a>(form: &mut Form<'_, 'a>, ui: &mut Ui, field: &Field<'a>, home: &Home, look: BoxLook) {
    let (old, _) = current(form.cx, home);
    let known = std::mem::take(form.cx.memory.get::<Known>());
    let read = |cx: &Cx<'_>, text: &str| match known.terms.parse(text)? {
        formula if old.as_ref() == Some(&formula) => Ok(Vec::new()),
        formula => changes(cx, field, home, &formula),
    };
    let shown = old.as_ref().map(Formula::to_string).unwrap_or_default();
    let hint = "A number or a formula".to_owned();
    let reading = Reading { shown, hint, wanted: "a number or a formula", read: &read };
    form.completing_box(ui, field, look, reading, |cx, text| completions(cx, &known.terms, home, text));
    *form.cx.memory.get::<Known>() = known;
}

/// The changes that put a formula in its home, unless it reads something that may not be read there.
pub fn changes(cx: &Cx<'_>, field: &Field<'_>, home: &Home, formula: &Formula) -> Result<Vec<Change>, String> {
    let ruleset = cx.ruleset();
    let allowed = AllowedRefs::at(ruleset, home.address());
    if let Some((term, why)) = formula.terms().into_iter().find_map(|term| Some((term, refusal(&allowed, term)?))) {
        return Err(format!("{} cannot be used here. {why}", quoted(&term.name)));
    }
    let mut changes = match (formula, &field.shape.ty) {
        (Formula::Number(value), Type::Either(forms)) if matches!(forms[0].1.ty, Type::Number(_)) => {
            let leftovers = helpers_of(ruleset, field.node).into_iter().map(Change::Remove);
            [Change::Set(field.address.clone(), number(*value))].into_iter().chain(leftovers).collect()
        }
        _ => write(ruleset, home, formula).map_err(|refusal| refusal.0)?,
    };
    let rest = changes.split_off(1);
    Ok(changes.into_iter().flat_map(|first| with_parents(cx, first)).chain(rest).collect())
}

fn refusal(allowed: &AllowedRefs<'_>, term: &Term) -> Option<String> {
    let (key, name) = term.reference.as_object()?.iter().find(|(key, _)| *key != "read")?;
    allowed.refusal(Source { key, name: name.as_str().unwrap_or_default() })
}

fn completions(cx: &Cx<'_>, terms: &Terms, home: &Home, text: &str) -> (usize, Vec<Completion>) {
    let (allowed, (start, terms)) = (AllowedRefs::at(cx.ruleset(), home.address()), terms.completions(text));
    let names = terms.into_iter().filter(|term| refusal(&allowed, term).is_none());
    let names = names.map(|term| Completion { text: term.name.clone(), detail: term.noun });
    let word = text[start..].to_lowercase();
    let functions = FUNCTIONS
        .iter()
        .filter(|function| !word.is_empty() && function.names.iter().any(|name| name.starts_with(&word)));
    let functions =
        functions.map(|function| Completion { text: format!("{}(", function.names[0]), detail: function.about });
    (start, names.chain(functions).collect())
}

/// Every value that may be read in a home.
pub fn choices(cx: &mut Cx<'_>, home: &Home) -> Vec<Choice<Term>> {
    with_known(cx, |cx, known| {
        let allowed = AllowedRefs::at(cx.ruleset(), home.address());
        let terms = known.terms.offered().iter().filter(|term| refusal(&allowed, term).is_none());
        terms.map(|term| Choice::new(term.clone(), &term.name, term.noun)).collect()
    })
}
