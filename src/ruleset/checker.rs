//! Checking a whole ruleset.

use std::sync::Arc;

use super::{MARINARA, Ruleset, package, shape};
use crate::{
    document::Document,
    shape::{Checker, Format, Problems, Report, ShapeCheck, syntax_problems},
};

#[derive(Default)]
pub struct RulesetChecker {}

impl Checker for RulesetChecker {
    fn check(&mut self, document: &Document) -> Report {
        let (names, mut problems) = (shape::names(Ruleset::new(document)), Problems::default());
        for text in document.texts() {
            let Some(shape) = MARINARA.shape(document, text) else { continue };
            syntax_problems(text, &mut problems);
            if text.is_broken() || document.main().is_broken() {
                continue;
            }
            let on_role = &mut |role, node, problems: &mut Problems| {
                shape::check_role(role, node, &names, problems);
                true
            };
            ShapeCheck { document, names: &names, problems: &mut problems, on_role }.check(shape, text.root());
        }
        package::check(document, &mut problems);
        Report::new(problems.into_shared(), Arc::new(names))
    }
}
