//! The checks on a whole table and on a pack's patches.

use rustc_hash::FxHashSet;

use super::{
    codes::*,
    game::{MONSTERS, OLDER_MONSTERS},
    line::{DROPS, FIELDS, has_token, split, words},
    line_rules::LineCheck,
    pack::{self, Action, Fields, Patch, Step, Table, field_index, field_text},
    spelling::misspelt,
};
use crate::{
    document::{Change, Document, Node, ValueType},
    games::checking::regraded,
    shape::{Problem, Problems, Safety},
    text::words::{listed, nearest, quoted, shown},
};

pub struct Rules<'c> {
    /// For version 1.5.
    pub older: bool,
    pub base: &'c Table,
    pub problems: &'c mut Problems,
}

impl Rules<'_> {
    pub fn table(&mut self, lines: Node<'_>) {
        let table = Table::of(lines);
        let texts = lines.members().filter(|(_, line)| line.str().is_some());
        for ((monster, fields), (_, line)) in table.monsters.iter().zip(texts) {
            LineCheck { older: self.older, base: self.base, monster, fields }.line(&line.address(), self.problems);
            self.new_monster(monster, line);
        }
        lines.members().filter(|(_, line)| line.str().is_none()).for_each(|(_, line)| self.not_a_line(line));
        let expected = if self.older { &MONSTERS[..OLDER_MONSTERS] } else { &MONSTERS[..] };
        let missing: Vec<&str> = expected.iter().copied().filter(|monster| !lines.has(monster)).collect();
        let names = listed(missing.iter().map(|monster| quoted(monster)), "and");
        if missing.iter().any(|monster| MONSTERS[..OLDER_MONSTERS].contains(monster)) {
            self.problems.add(
                &MONSTER_MISSING,
                lines,
                format!("The table lacks {names}. The game throws when one spawns"),
            );
        } else if !missing.is_empty() {
            self.problems.add(
                regraded!(MONSTER_MISSING, Note),
                lines,
                format!("The table lacks {names}, new in version 1.6"),
            );
        }
    }

    fn not_a_line(&mut self, node: Node<'_>) {
        self.problems.add(
            &TOO_FEW_FIELDS,
            node,
            format!("A monster is a line of 15 fields, and this is {}", shown(node)),
        );
    }

    fn new_monster(&mut self, monster: &str, node: Node<'_>) {
        if !MONSTERS.contains(&monster) && self.base.get(monster).is_none() {
            self.problems.add(&NEW_MONSTER, node, format!("The game never spawns {} by itself", quoted(monster)));
        }
    }

    /// Applies every patch, whatever its conditions, and reports each fault at the patch that brings it.
    pub fn pack(&mut self, document: &Document, patches: &[Patch<'_>], known: &FxHashSet<&str>) {
        let mut table = self.base.clone();
        for patch in patches {
            if let Some(loaded) = patch.loads(document) {
                table = loaded;
            }
            let (mut operated, mut is_operated) = (Vec::<(Step<'_>, Fields)>::new(), FxHashSet::default());
            for step in patch.steps().into_iter().filter(|step| !has_token(step.monster)) {
                if !known.contains(step.monster) {
                    self.unknown_monster(step, known);
                } else if self.is_valid(step) {
                    let is_new_operation =
                        matches!(step.action, Action::Text(_)) && !is_operated.contains(step.monster);
                    let fields = table.get(step.monster);
                    let knows_drops = fields.is_some_and(|fields| fields.get(DROPS) != Some(&None));
                    // Whole pairs can be judged without the list that they join, as they must be when it is unknown.
                    if let Some(added) = added_drops(step)
                        && (!knows_drops || (is_new_operation && words(&added).len().is_multiple_of(2)))
                    {
                        self.added_drops(step, added);
                    } else if is_new_operation {
                        is_operated.insert(step.monster);
                        operated.push((step, fields.cloned().unwrap_or_else(|| vec![None; FIELDS.len()])));
                    }
                    table.apply(step);
                    self.step(step, table.get(step.monster));
                }
            }
            // One operation may finish what another began, so they are judged together.
            for (step, before) in operated {
                self.operated(step, &before, table.get(step.monster).unwrap_or(&before));
            }
        }
    }

    fn unknown_monster(&mut self, step: Step<'_>, known: &FxHashSet<&str>) {
        let at = step.naming.address();
        if self.problems.0.last().is_some_and(|last| last.address == at) {
            return;
        }
        let mut known: Vec<&str> =
            if self.problems.is_crowded() { Vec::new() } else { Vec::from_iter(known.iter().copied()) };
        known.sort_unstable();
        let near = nearest(step.monster, known);
        let hint = near.map_or("Another mod may add it".to_owned(), |near| format!("Did you mean \"{near}\"?"));
        let problem = self.problems.add(
            &UNKNOWN_MONSTER,
            step.naming,
            format!("There is no monster {}. {hint}", quoted(step.monster)),
        );
        match (near, step.action) {
            (Some(near), Action::Text(_)) => {
                problem.fix_by_setting(Safety::Guess, near);
            }
            (Some(near), _) if !step.naming.parent().is_some_and(|fields| fields.has(near)) => {
                problem.fix(Safety::Guess, format!("Use \"{near}\""), [Change::RenameKey(at, near.to_owned())]);
            }
            _ => {}
        }
    }

    fn is_valid(&mut self, step: Step<'_>) -> bool {
        let (Action::Field(index) | Action::Text(Some(index))) = step.action else { return true };
        let is_field = matches!(step.action, Action::Field(_));
        if has_token(index) {
            return false;
        } else if field_index(index).is_none() {
            self.problems.add(
                &FIELD_INDEX,
                step.node,
                format!("{} is not a field's number. They run from 0 to 14", quoted(index)),
            );
        } else if is_field && split(&field_text(step.node), b'/').len() > 1 {
            self.problems.add(
                &FIELD_SLASH,
                step.node,
                format!("{} holds a slash, which a single field cannot", shown(step.node)),
            );
        } else if pack::adds_drops(step.node) && step.node.get_any_case("Delimiter").str() != Some(" ") {
            self.append_delimiter(step.node);
        } else {
            return true;
        }
        false
    }

    fn append_delimiter(&mut self, operation: Node<'_>) {
        let message = "Drops that are added need a space as their separator";
        let problem = self.problems.add(&APPEND_DELIMITER, operation, message);
        let set = Change::set(operation.address().child("Delimiter"), " ");
        if let Some((name, node)) = misspelt(operation, "Delimiter") {
            problem.message = format!("{message}, and the key {} is ignored", quoted(name));
            problem.fix(
                Safety::Guess,
                "Rename it \"Delimiter\"",
                [Change::RenameKey(node.address(), "Delimiter".into()), set],
            );
        } else {
            let safety = Safety::safe_if(field_text(operation.get_any_case("Delimiter")).trim().is_empty());
            problem.fix(safety, "Separate them with a space", [set]);
        }
    }

    fn added_drops(&mut self, step: Step<'_>, added: String) {
        let unknown: Fields = vec![None; FIELDS.len()];
        let mut fields = unknown.clone();
        fields[DROPS] = Some(added);
        self.operated(step, &unknown, &fields);
    }

    fn step(&mut self, step: Step<'_>, after: Option<&Fields>) {
        let (at, monster) = (step.node.address(), step.monster);
        let Some(fields) = after else {
            if step.node.value_type() != Some(ValueType::Null) && matches!(step.action, Action::Entry) {
                self.not_a_line(step.node);
            } else if MONSTERS.contains(&monster) && matches!(step.action, Action::Entry) {
                self.problems.add(
                    &MONSTER_MISSING,
                    step.node,
                    format!("This deletes {}. The game throws when one spawns", quoted(monster)),
                );
            }
            return;
        };
        let check = LineCheck { older: self.older, base: self.base, monster, fields };
        let overwrites = match step.action {
            Action::Entry => {
                check.line(&at, self.problems);
                self.new_monster(monster, step.node);
                true
            }
            Action::Field(index) => {
                field_index(index).inspect(|index| check.field(*index, &at, self.problems)) == Some(DROPS)
            }
            Action::Text(_) => false,
        };
        if overwrites && (MONSTERS.contains(&monster) || self.base.get(monster).is_some()) {
            let message = format!("This overwrites the drops of {}, and any that other mods add", quoted(monster));
            self.problems.add(&REPLACES_DROPS, step.node, message);
        }
    }

    /// Reports, at a text operation, the faults of a line that it did not have before.
    fn operated(&mut self, step: Step<'_>, before: &Fields, after: &Fields) {
        let at = step.node.address();
        let [old, new] = [before, after].map(|fields| {
            let mut found = Problems::default();
            LineCheck { older: self.older, base: self.base, monster: step.monster, fields }.line(&at, &mut found);
            found.0
        });
        let was_odd = old.iter().any(|old| old.code == &DROPS_ODD);
        let old: FxHashSet<&str> = old.iter().map(|old| old.message.as_str()).collect();
        let is_new = |problem: &Problem| !(old.contains(&*problem.message) || (was_odd && problem.code == &DROPS_ODD));
        for problem in new.into_iter().filter(is_new) {
            self.problems.add_at(problem.code, at.clone(), problem.message);
        }
    }
}

/// The text that a step adds to a monster's drops, if it adds any.
fn added_drops(step: Step<'_>) -> Option<String> {
    let adds = matches!(step.action, Action::Text(Some(_))) && pack::adds_drops(step.node);
    adds.then(|| pack::operate(step.node, String::new())).filter(|text| !text.is_empty())
}
