//! The checks on one monster's fields, wherever they were written.

use serde_json::json;

use super::{
    codes::*,
    game::{COINS, MONSTERS, OLDER_MONSTERS, RESOURCES, object_name},
    line::{self, DAMAGE, DROPS, FIELDS, HEALTH, MINE_MONSTER, MISS_CHANCE, Sort, has_token},
    pack::{Fields, Table},
};
use crate::{
    document::{Address, Change, number},
    games::checking::{chance_range, regraded},
    shape::{Problems, Safety},
    text::words::quoted,
};

pub struct LineCheck<'c> {
    /// For version 1.5.
    pub older: bool,
    pub base: &'c Table,
    pub monster: &'c str,
    pub fields: &'c Fields,
}

impl LineCheck<'_> {
    /// Checks a whole line that is written at an address.
    pub fn line(&self, at: &Address, problems: &mut Problems) {
        let (len, needed) = (self.fields.len(), if self.older { 13 } else { FIELDS.len() });
        let text = |index: usize| self.text(index).unwrap_or_default();
        let is_open = (0..len).any(|index| has_token(text(index)));
        if len < needed && !is_open {
            let message = format!("{} has {len} fields, and the game needs {needed}", quoted(self.monster));
            let problem = problems.add_at(&TOO_FEW_FIELDS, at.clone(), message);
            if len == FIELDS.len() - 1 && !self.monster.contains('/') {
                problem.fix(
                    Safety::Guess,
                    "Add its key as the shown name",
                    [Change::set(at.child("name"), self.monster)],
                );
            }
        } else if len > FIELDS.len() {
            let message =
                format!("{} has {len} fields, not 15. A slash in the name starts a new field", quoted(self.monster));
            let problem = problems.add_at(&EXTRA_FIELDS, at.clone(), message);
            problem.fix(Safety::Guess, "Remove the extra fields", [Change::Remove(at.child("extra"))]);
        }
        // When a field is missing from the middle, every later one is out of place: that is one mistake.
        if len >= needed || self.text(MINE_MONSTER).and_then(line::boolean).is_some() {
            (0..len.min(FIELDS.len())).for_each(|index| self.field(index, &at.child(FIELDS[index].0), problems));
        }
    }

    fn text(&self, index: usize) -> Option<&str> {
        self.fields.get(index)?.as_deref()
    }

    /// Checks one field that is written at an address.
    pub fn field(&self, index: usize, at: &Address, problems: &mut Problems) {
        let Some(text) = self.text(index).filter(|text| index == DROPS || !has_token(text)) else { return };
        match FIELDS[index].1 {
            Sort::Int => self.int(index, text, at, problems),
            Sort::Number => {
                let is_mine = self.is_mine_monster();
                let dodge = float(text, at, problems).filter(|_| index == MISS_CHANCE);
                if let Some(dodge) = dodge.filter(|dodge| *dodge >= if is_mine { 0.5 } else { 1.0 }) {
                    let when = if dodge < 1.0 { " once the mine's bottom is reached" } else { "" };
                    problems.add_at(
                        &NEVER_HIT,
                        at.clone(),
                        format!("With a dodge chance of {dodge}, every attack misses{when}"),
                    );
                }
            }
            Sort::Bool if line::boolean(text).is_none() => {
                let problem =
                    problems.add_at(&BAD_BOOLEAN, at.clone(), format!("{} is neither true nor false", quoted(text)));
                problem.fix_by_setting(Safety::Guess, ["1", "yes", "on"].contains(&&*text.trim().to_lowercase()));
            }
            Sort::Drops => self.drops(text, at, problems),
            Sort::Bool | Sort::Text => {}
        }
    }

    fn is_mine_monster(&self) -> bool {
        let by_default = || !["Fireball", "Crow", "Frog", "Cat"].contains(&self.monster);
        self.text(MINE_MONSTER).map_or_else(by_default, |text| line::boolean(text) == Some(true))
    }

    fn int(&self, index: usize, text: &str, at: &Address, problems: &mut Problems) {
        let Some(value) = line::int(text) else {
            let is_harmless = index == 13 || (!self.older && [2, 3, 5].contains(&index));
            let code = if is_harmless { regraded!(BAD_INTEGER, Warning) } else { &BAD_INTEGER };
            let problem = problems.add_at(code, at.clone(), format!("{} is not a whole number", quoted(text)));
            if let Some(near) = line::float(text).filter(|near| near.abs() <= i32::MAX.into()) {
                let safety = if near.fract() == 0.0 && !text.contains(',') { Safety::Safe } else { Safety::Guess };
                problem.fix(
                    safety,
                    format!("Use {}", near.round()),
                    [Change::set(at.clone(), near.round().to_string())],
                );
            }
            return;
        };
        let throws = self.is_mine_monster() && ((index == HEALTH && value < 0) || (index == DAMAGE && value <= -2));
        if throws {
            let message =
                format!("With {} of {value}, the game throws once the mine's bottom is reached", FIELDS[index].0);
            problems.add_at(regraded!(HEALTH_NOT_POSITIVE, Error), at.clone(), message);
        } else if index == HEALTH && value <= 0 {
            problems.add_at(&HEALTH_NOT_POSITIVE, at.clone(), format!("Health is {value}, and should be at least 1"));
        } else if index == 2
            && self.older
            && self.text(3).and_then(line::int).is_some_and(|most| value > most.saturating_add(1))
        {
            problems.add_at(&BAD_INTEGER, at.clone(), "Version 1.5 throws when the least coins are more than the most");
        } else if (index == 2 || index == 3) && self.usual_coins(index).is_some_and(|usual| usual != value) {
            problems.add_at(&COINS_UNUSED, at.clone(), "Monsters never drop these coins, so this changes nothing");
        }
    }

    fn usual_coins(&self, index: usize) -> Option<i32> {
        match self.base.get(self.monster) {
            Some(fields) => line::int(fields.get(index)?.as_deref()?),
            None if !MONSTERS[..OLDER_MONSTERS].contains(&self.monster) => None,
            None => Some(COINS.iter().find(|(key, _)| *key == self.monster).map_or(0, |(_, coins)| coins[index - 2])),
        }
    }

    fn drops(&self, text: &str, at: &Address, problems: &mut Problems) {
        let words = line::words(text);
        if self.older && (words.is_empty() || words.join(" ") != text) {
            let tidy = if words.is_empty() { "80 0".to_owned() } else { words.join(" ") };
            let problem = problems.add_at(
                &DROPS_SPACING,
                at.clone(),
                "Version 1.5 throws on an empty drop list or a stray space",
            );
            problem.fix(
                Safety::safe_if(!words.is_empty()),
                format!("Use {}", quoted(&tidy)),
                [Change::set(at.clone(), tidy)],
            );
        }
        // A token may stand for any number of words.
        if words.len() % 2 == 1 {
            if !has_token(text) {
                let message =
                    format!("The drop list {} has an odd number of words. Each id needs a chance", quoted(text));
                problems.add_at(&DROPS_ODD, at.clone(), message);
            }
            return;
        }
        for (index, pair) in words.chunks(2).enumerate().filter(|(_, pair)| !pair.iter().any(|word| has_token(word))) {
            self.pair(pair[0], pair[1], &at.child(index), problems);
        }
    }

    fn pair(&self, id: &str, chance: &str, at: &Address, problems: &mut Problems) {
        let is_code = |code: &str| RESOURCES.iter().any(|(short, _)| *short == code);
        if let Some(meant) = line::float(id).filter(|value| id.contains('.') && *value < 1.0) {
            let problem = problems.add_at(
                &DROP_PAIR_SWAPPED,
                at.clone(),
                format!("In \"{id} {chance}\", the id should come first"),
            );
            problem.fix(
                Safety::Guess,
                "Swap them",
                [Change::Set(at.clone(), json!({"item": chance, "chance": number(meant)}))],
            );
            return;
        } else if self.older && line::int(id).is_none() {
            let problem = problems.add_at(
                &DROP_ID_NOT_INTEGER,
                at.child("item"),
                format!("Version 1.5 cannot read the id {}", quoted(id)),
            );
            if let Some(bare) = id.strip_prefix("(O)").filter(|bare| line::int(bare).is_some()) {
                problem.fix_by_setting(Safety::Safe, bare);
            }
        } else if id
            .strip_prefix('-')
            .is_some_and(|code| !is_code(code) && !RESOURCES.iter().any(|(_, object)| *object == code))
        {
            let message = format!("{id} is no resource's code. A negative id is not a category here");
            problems.add_at(&NEGATIVE_ID_UNKNOWN, at.child("item"), message);
        } else if let Some((_, object)) = RESOURCES.iter().find(|(short, _)| *short == id) {
            let message = format!(
                "{} is -{id}. Without its minus, {id} is something else",
                object_name(object).unwrap_or(object)
            );
            problems
                .add_at(&RESOURCE_ID_UNSIGNED, at.child("item"), message)
                .fix_by_setting(Safety::Guess, format!("-{id}"));
        }
        if let Some(chance) = float(chance, &at.child("chance"), problems) {
            chance_range(problems, &CHANCE_OUT_OF_RANGE, at.child("chance"), chance);
        }
    }
}

/// A number, unless something is wrong with how it is written.
fn float(text: &str, at: &Address, problems: &mut Problems) -> Option<f64> {
    let (code, message, meant) = match line::float(text) {
        Some(value) if !text.contains(',') => return Some(value),
        Some(value) => (
            &DECIMAL_COMMA,
            format!("The game reads {} as {value}", quoted(text)),
            line::float(&text.replace(',', ".")),
        ),
        None => {
            let percent = text.trim().strip_suffix('%').and_then(line::float).map(|percent| percent / 100.0);
            (
                &BAD_NUMBER,
                format!("{} is not a number", quoted(text)),
                percent.or_else(|| line::float(&text.trim_end_matches('f').replace(',', "."))),
            )
        }
    };
    let problem = problems.add_at(code, at.clone(), message);
    if let Some(meant) = meant.filter(|meant| meant.is_finite()) {
        problem.fix_by_setting(Safety::safe_if(code == &DECIMAL_COMMA && (0.0..1.0).contains(&meant)), number(meant));
    }
    None
}
