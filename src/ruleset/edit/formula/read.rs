//! From references and derived values back to a formula.

use super::{Formula, Operation, Rounding, Terms, helpers::is_helper};
use crate::{
    document::Node,
    ruleset::model::{Ruleset, id_of},
};

/// Helpers that read each other in a circle, or over and over, are followed only so far.
const MOST_HELPERS: usize = 200;

impl Terms {
    /// The formula of a reference, or of a bare number. `None` for a value that is neither.
    pub fn formula_of_reference(&mut self, ruleset: Ruleset<'_>, reference: Node<'_>) -> Option<Formula> {
        match reference.num() {
            Some(number) => Some(Formula::Number(number)),
            None => Reader { terms: self, ruleset, helpers_left: MOST_HELPERS }.reference(reference),
        }
    }

    /// The formula of a derived value. `None` for a table, which has none, and for one with a fault in its shape.
    pub fn formula_of_derived(&mut self, ruleset: Ruleset<'_>, derived: Node<'_>) -> Option<Formula> {
        Reader { terms: self, ruleset, helpers_left: MOST_HELPERS }.derived(derived)
    }
}

struct Reader<'r> {
    terms: &'r mut Terms,
    ruleset: Ruleset<'r>,
    helpers_left: usize,
}

impl Reader<'_> {
    fn reference(&mut self, reference: Node<'_>) -> Option<Formula> {
        let mut sources = reference.members().filter(|(key, _)| *key != "read");
        let (Some((key, value)), None) = (sources.next(), sources.next()) else { return None };
        if key == "const" {
            return value.num().map(Formula::Number);
        }
        let is_named = |derived: &Node<'_>| key == "derived" && value.str() == Some(id_of(*derived));
        if let Some(helper) = self.ruleset.derived().items().find(is_named).filter(|derived| is_helper(*derived)) {
            self.helpers_left = self.helpers_left.checked_sub(1)?;
            return self.derived(helper);
        }
        let names_something = value.is_object() || value.str().is_some_and(|id| !id.is_empty());
        names_something.then(|| Formula::Term(self.terms.learn(self.ruleset, reference)))
    }

    fn derived(&mut self, derived: Node<'_>) -> Option<Formula> {
        let (op, of) = (derived.get("op").str()?, derived.get("of"));
        if let Some(operation) = Operation::from_op(op) {
            let parts: Vec<Formula> = of.items().map(|input| self.reference(input)).collect::<Option<_>>()?;
            return (!parts.is_empty()).then(|| Formula::combined(operation, parts));
        }
        let by = derived.get("multiplier").num().filter(|_| op == "scale")?;
        let inner = self.reference(of)?;
        let is_named = |rounding: &Rounding| derived.get("round").str() == Some(rounding.word());
        let rounding = [Rounding::Up, Rounding::Nearest].into_iter().find(is_named).unwrap_or(Rounding::Down);
        Some(match by {
            _ if !inner.is_whole() || by.fract() != 0.0 => Formula::Rounded(Box::new(inner), by, rounding),
            -1.0 => inner.negated(),
            _ => Formula::combined(Operation::Product, vec![inner, Formula::Number(by)]),
        })
    }
}
