//! The cells of a row that make it a weapon or armor: damage, range, hands and properties.

use serde_json::{Value, json};

use super::{
    Source, Target,
    cells::{Placed, RowReader},
    outfit::{Manner, Sort},
};
use crate::{
    ruleset::{
        edit::templates::{Blow, pool_die},
        model::Ruleset,
    },
    spreadsheet::{
        Answer, Cell, Column, Columns, Topic,
        fitting::{no_unit_question, rounded_product},
        lexicon::{self, Dimension},
        phrases::{self, Amount, Damage, Quantity, Range, without_footnote},
    },
    text::{number, words::quoted},
};

const DICE: &str = "attack.damage.dice";
const DAMAGE_TYPE: &str = "attack.damage.type";
const FLAT: &str = "attack.damage.bonus";
const EXTRA: &str = "attack.plus";
const VERSATILE: &str = "attack.versatile.dice";
const REACH: &str = "attack.reach";
const NORMAL: &str = "attack.range.normal";
const LONG: &str = "attack.range.long";

/// What lists give as the range of a weapon that only strikes, and of one with a long shaft, in feet.
const ARM_LENGTH: f64 = 5.0;
const POLE_LENGTH: f64 = 15.0;

/// What is gathered from a row, to be used once it is known whether the row is a weapon.
#[derive(Default)]
pub(super) struct WeaponCells {
    pub manner: Manner,
    has_damage: bool,
    /// Cells for the columns with these keys, by the position that each came from.
    parts: Vec<(usize, &'static str, Cell)>,
    distances: Vec<Distance>,
}

struct Distance {
    position: usize,
    key: &'static str,
    quantity: Quantity,
    /// Under the ruleset's own heading, so that it means what the ruleset means.
    is_exact: bool,
}

impl WeaponCells {
    fn add_range(&mut self, position: usize, key: &'static str, range: Range, source: Option<&Source>) {
        for (key, mut quantity) in [(key, range.normal)].into_iter().chain(range.long.map(|long| (LONG, long))) {
            if quantity.unit.is_empty() {
                quantity.unit = source.and_then(|source| source.unit.clone()).unwrap_or_default();
            }
            let is_exact = source.is_some_and(|source| source.is_exact);
            self.distances.push(Distance { position, key, quantity, is_exact });
        }
    }

    /// Takes out a range that only says that the weapon strikes, as the template's reach does too.
    fn drop_melee_range(&mut self) {
        let longest = if self.manner.has_reach { POLE_LENGTH } else { ARM_LENGTH };
        let with_long: Vec<usize> = self.distances.iter().filter(|it| it.key == LONG).map(|it| it.position).collect();
        let is_short = |quantity: &Quantity| {
            let is_in_feet = quantity.unit.is_empty() || lexicon::is_same_unit(&quantity.unit, "ft");
            is_in_feet
                && number::read(&quantity.digits, None).is_ok_and(|feet| feet % ARM_LENGTH == 0.0 && feet <= longest)
        };
        let is_reach = |it: &Distance| it.key == NORMAL && !with_long.contains(&it.position) && is_short(&it.quantity);
        let is_ranged = self.manner.is_ranged && !self.manner.is_melee;
        self.distances.retain(|distance| distance.is_exact || is_ranged || !is_reach(distance));
    }
}

impl RowReader<'_, '_> {
    /// Gives the dice, and keeps the rest of the cell for other columns.
    pub fn read_damage(&mut self, position: usize, column: usize, cell: &Cell) -> Cell {
        let Some(damage) = Damage::read(without_footnote(&cell.text())) else { return cell.clone() };
        let types = &self.columns[self.columns.of(DAMAGE_TYPE)];
        if damage.words.iter().any(|word| lexicon::HEALING.has(word) && !types.knows(word)) {
            let message = format!("{} is no damage, and is left out. Give the item a use", quoted(&cell.text()));
            self.lose(Some(position), column, message);
            return Cell::Empty;
        }
        self.weapon.has_damage = true;
        let is_stat = Some(column) == self.columns.damage;
        self.read_damage_words(position, column, damage.words);
        self.weapon.parts.extend(damage.two_handed.map(|dice| (position, VERSATILE, Cell::Text(dice))));
        let extra: Vec<Value> =
            damage.extra.iter().map(|(dice, words)| self.extra_damage(position, dice, words)).collect();
        if !extra.is_empty() {
            self.weapon.parts.push((position, EXTRA, Cell::Text(Value::from(extra).to_string())));
        }
        if let Some(remark) = damage.remark {
            self.lose(Some(position), column, format!("The remark {} is left out", quoted(&remark)));
        }
        match damage.amount {
            Amount::Dice(dice) => {
                if is_stat && !self.has_attack() {
                    self.weapon.parts.push((
                        position,
                        DICE,
                        Cell::Text(format!("[{}]", self.columns[column].own_id())),
                    ));
                }
                Cell::Text(dice)
            }
            Amount::Flat(flat) => {
                self.weapon.parts.push((position, FLAT, Cell::Number(flat.into())));
                if is_stat { Cell::Text(flat.to_string()) } else { Cell::Empty }
            }
        }
    }

    fn read_damage_words(&mut self, position: usize, column: usize, words: Vec<String>) {
        const ABILITIES: &str = "attack.damage.abilities";
        let abilities = self.columns[self.columns.of(ABILITIES)].codec.vocabulary();
        let ability = |word: &str| match abilities?.beginning_with(word)[..] {
            [only] if word.chars().count() > 2 || abilities?.knows(word) => Some(abilities?.words[only].id.clone()),
            _ => None,
        };
        let (named, mut types): (Vec<String>, Vec<String>) =
            words.into_iter().partition(|word| ability(word).is_some());
        if !named.is_empty() {
            let ids: Vec<String> = named.iter().filter_map(|word| ability(word)).collect();
            self.weapon.parts.push((position, ABILITIES, Cell::Text(ids.join(", "))));
        }
        let own_types = &self.columns[self.columns.of(DAMAGE_TYPE)];
        for word in types.extract_if(.., |word| lexicon::ABILITIES.has(word) && !own_types.knows(word)) {
            self.lose(
                Some(position),
                column,
                format!("The ruleset has no ability {}, so it is left out", quoted(&word)),
            );
        }
        if let Some(word) = self.one_damage_type(position, column, types) {
            self.weapon.parts.push((position, DAMAGE_TYPE, Cell::Text(word)));
        }
    }

    /// An attack has one damage type: the first of these words that is known to be one.
    fn one_damage_type(&mut self, position: usize, column: usize, mut words: Vec<String>) -> Option<String> {
        let types = &self.columns[self.columns.of(DAMAGE_TYPE)];
        if types.knows(&words.join(" ")) {
            return Some(words.join(" "));
        }
        let known = words.iter().position(|word| types.knows(word) || lexicon::damage_type(word).is_some());
        let word = (!words.is_empty()).then(|| words.remove(known.unwrap_or(0)))?;
        if !words.is_empty() {
            let message = format!("An attack has one damage type, so {} is left out", quoted(&words.join(" ")));
            self.lose(Some(position), column, message);
        }
        let is_initial = word.len() == 1 && !types.knows(&word);
        let written_out = lexicon::damage_type(&word).filter(|_| is_initial).and_then(|family| family.words().next());
        Some(written_out.map_or(word, str::to_owned))
    }

    fn extra_damage(&mut self, position: usize, dice: &str, words: &[String]) -> Value {
        let (column, mut clause) = (self.columns.of(DAMAGE_TYPE), json!({ "dice": dice }));
        let word = self.one_damage_type(position, column, words.to_vec());
        if let Some(id) = word.and_then(|word| self.word(Some(position), column, &word)) {
            clause["type"] = id.into();
        }
        clause
    }

    /// `S`, `B/P` or `piercing or slashing`.
    pub fn read_damage_type(&mut self, position: usize, cell: &Cell) -> Cell {
        let (column, text) = (self.columns.of(DAMAGE_TYPE), cell.text());
        if self.survey.mapping.is_export() || text.starts_with('[') || self.columns[column].knows(&text) {
            return cell.clone();
        }
        let text = without_footnote(&text).replace(" or ", "/").replace(" and ", "/");
        let words =
            text.split(['/', ',', '&', '、']).map(|word| word.trim().to_owned()).filter(|word| !word.is_empty());
        self.one_damage_type(position, column, words.collect()).map_or(cell.clone(), Cell::Text)
    }

    /// Gives the cell back if it is no distance, for its column to judge.
    pub fn read_distance(&mut self, position: usize, source: &Source, column: usize, cell: &Cell) -> Option<Cell> {
        let key = [REACH, NORMAL, LONG].into_iter().find(|key| *key == self.columns[column].key)?;
        let text = cell.exact_text();
        let (name, detail) = phrases::split_property(without_footnote(&text));
        let is_manner =
            [lexicon::MELEE, lexicon::RANGED, lexicon::THROWN, lexicon::REACH].iter().any(|it| it.has(name));
        if is_manner {
            self.weapon.manner.note(name);
        }
        match Range::read(if is_manner { detail.unwrap_or_default() } else { without_footnote(&text) }) {
            Some(range) => self.weapon.add_range(position, key, range, Some(source)),
            None if is_manner && detail.is_none() => {}
            None => return Some(cell.clone()),
        }
        None
    }

    pub fn read_thrown(&mut self, position: usize, source: &Source, cell: &Cell) {
        self.weapon.manner.is_thrown = true;
        match Range::read(&cell.exact_text()) {
            Some(range) => self.weapon.add_range(position, NORMAL, range, Some(source)),
            None => {
                self.refuse(Some(position), self.columns.of(NORMAL), format!("{} is not a range", quoted(&cell.text())))
            }
        }
    }

    /// A bare number, as under `Hands`, counts hands. `1+` is one, with the other free.
    pub fn read_hands(&self, cell: &Cell) -> Cell {
        let count = cell.text().trim_end_matches('+').parse::<u8>().ok();
        match count.zip(self.survey.outfits.hand_slot.as_ref()) {
            Some((0, _)) => Cell::Empty,
            Some((count, hands)) => Cell::Text(format!("{hands}: {count}")),
            None => cell.clone(),
        }
    }

    /// Gives the tag for one of a weapon's properties, and keeps a range or dice in it for their own columns.
    pub fn read_property(&mut self, position: usize, text: &str) -> Option<String> {
        let (name, Some(detail)) = phrases::split_property(text) else { return Some(text.to_owned()) };
        let tags = self.columns.of("tags");
        let is_known = lexicon::PROPERTIES.iter().any(|words| words.has(name)) || self.columns[tags].knows(name);
        if !is_known && !detail.contains(char::is_numeric) {
            return Some(text.to_owned());
        }
        for part in phrases::members(detail) {
            let is_range = is_known || part.contains('/');
            match (Range::read(part).filter(|_| is_range), phrases::dice(part)) {
                (_, Some(dice)) if lexicon::VERSATILE.has(name) => {
                    self.weapon.parts.push((position, VERSATILE, Cell::Text(dice)));
                }
                (Some(range), _) => {
                    self.weapon.add_range(position, if lexicon::REACH.has(name) { REACH } else { NORMAL }, range, None);
                }
                // `Versatile S` and `Deadly d8` say something only as a whole.
                _ if !text.ends_with([')', '）']) => return Some(text.to_owned()),
                _ => {
                    self.lose(Some(position), tags, format!("{} is left out of the tag {}", quoted(part), quoted(name)))
                }
            }
        }
        Some(name.to_owned()).filter(|name| !lexicon::RANGE.has(name))
    }

    fn has_attack(&self) -> bool {
        self.item.is_some_and(|item| item.data.has("attack"))
    }

    /// Places what was gathered, and gives the row the parts that it needs in order to work.
    pub fn settle_weapon(&mut self) {
        let is_filled = |key| self.filled(self.columns.of(key)).is_some();
        let has_amount = self.weapon.has_damage || is_filled(DICE) || is_filled(FLAT);
        let deals_damage = has_amount || is_filled(DAMAGE_TYPE);
        // Our own sheets say all that there is to say of an attack.
        let is_spelt_out = is_filled("attack.budget") || (self.survey.mapping.is_export() && !deals_damage);
        if !(is_spelt_out || deals_damage || self.has_attack()) {
            self.report_unused();
            return self.outfit_armor();
        }
        self.weapon.drop_melee_range();
        let WeaponCells { manner, parts, distances, .. } = std::mem::take(&mut self.weapon);
        let blow = manner.blow(distances.iter().any(|distance| distance.key == NORMAL));
        for (position, key, cell) in parts {
            self.derive(Some(position), key, cell);
        }
        for distance in distances {
            self.place_distance(distance);
        }
        if !is_spelt_out {
            self.outfit_weapon(blow, manner, has_amount);
        }
    }

    fn outfit_weapon(&mut self, blow: Blow, manner: Manner, has_amount: bool) {
        let ruleset = Ruleset::new(self.survey.draft.document());
        let lists_properties = self.survey.mapping.position(Target::Column(self.columns.of("tags"))).is_some();
        let Some(mut parts) = self.survey.outfits.weapon(ruleset, blow, manner, lists_properties) else { return };
        let sides = pool_die(ruleset).unwrap_or(6);
        if !has_amount {
            parts["attack"]["damage"]["dice"] = format!("1d{sides}").into();
        }
        if !self.has_attack() {
            if !has_amount {
                let column = self.columns.of(DAMAGE_TYPE);
                let message = format!("The row has a damage type but no damage, so it is given 1d{sides}");
                self.lose(self.survey.mapping.position(Target::Column(column)), column, message);
            }
            self.planner.defaults = Some(parts);
        } else if has_amount || self.filled(self.columns.of(DAMAGE_TYPE)).is_some() {
            // A weapon keeps its own parts. The empty cells of a row that could have made it do not take them away.
            let (columns, entry) = (self.columns, json!({ "item": parts }));
            let is_kept = |column: &Column| {
                let is_listed =
                    [DICE, DAMAGE_TYPE, FLAT, VERSATILE, EXTRA, REACH, NORMAL, LONG].contains(&column.key.as_str());
                column.value_in(&entry).is_some() || (column.key.starts_with("attack.") && !is_listed)
            };
            self.placed
                .retain(|placed| !(is_kept(&columns[placed.column]) && columns[placed.column].says_no(&placed.cell)));
            self.apply_new_properties(manner, &entry);
        }
    }

    /// A property that the row gives a weapon for the first time does what it would do for a new one.
    fn apply_new_properties(&mut self, manner: Manner, entry: &Value) {
        let (columns, mut old) = (self.columns, Manner::default());
        let Some(item) = self.item.filter(|_| !self.survey.mapping.is_export()) else { return };
        old.note(&columns[columns.of("tags")].cell(item).text());
        let changed: [(bool, &[&str]); 3] = [
            (manner.is_two_handed && !old.is_two_handed, &["slots"]),
            (manner.has_finesse && !old.has_finesse, &["attack.toHit.abilities", "attack.damage.abilities"]),
            (manner.has_reach && !old.has_reach, &[REACH]),
        ];
        for key in changed.into_iter().filter(|(is_new, _)| *is_new).flat_map(|(_, keys)| keys) {
            let column = columns.of(key);
            if let Some(value) = columns[column].value_in(entry).filter(|_| !self.is_given(column)) {
                self.put(None, column, columns[column].codec.write(value));
            }
        }
    }

    fn outfit_armor(&mut self) {
        if self.survey.sort_of(&self.row.row) == Some(Sort::Armor) {
            let says_shield = |column| self.filled(column).is_some_and(|cell| lexicon::SHIELD.occur_in(&cell.text()));
            let is_shield = says_shield(Columns::NAME) || says_shield(self.columns.category);
            self.planner.defaults = self.survey.outfits.armor(is_shield);
        }
    }

    /// An attack that deals nothing is an error, so a row without damage gets no part of one.
    fn report_unused(&mut self) {
        let WeaponCells { parts, distances, .. } = std::mem::take(&mut self.weapon);
        let columns = self.columns;
        let is_of_attack = |it: &mut Placed| columns[it.column].key.starts_with("attack.") && !it.cell.is_empty();
        let mut unused: Vec<_> = self.placed.extract_if(.., is_of_attack).map(|it| (it.position, it.column)).collect();
        unused.extend(parts.iter().map(|(position, key, _)| (Some(*position), columns.of(key))));
        unused.extend(distances.iter().filter(|it| it.key != LONG).map(|it| (Some(it.position), columns.of(it.key))));
        unused.dedup_by_key(|(_, column)| *column);
        for (position, column) in unused {
            self.lose(position, column, "This is left out, since a row without damage gets no attack".to_owned());
        }
    }

    fn place_distance(&mut self, Distance { position, key, quantity, is_exact }: Distance) {
        let (column, at) = (self.columns.of(key), Some(position));
        let written = Cell::typed(&format!("{} {}", quantity.digits, quantity.unit));
        let measure = match &self.columns[column].measure {
            Some(measure) if quantity.unit.is_empty() && !is_exact && !lexicon::is_same_unit(&measure.unit, "ft") => {
                measure
            }
            None if !is_exact => {
                let message =
                    format!("The ruleset's fights have no distances, so {} is left out", quoted(&written.text()));
                return self.lose(at, column, message);
            }
            _ => return self.derive(at, key, written),
        };
        let question = || no_unit_question(Dimension::Distance, &quantity.digits, measure);
        let reading = &mut self.planner.reading;
        let amount = number::read_with_fractions(&quantity.digits, reading.decimal);
        match (reading.questions.ask(Topic::NoUnit, Dimension::Distance.word(), question), amount) {
            (Some(Answer::Worth(factor, _)), Ok(amount)) => {
                self.derive(at, key, Cell::Number(rounded_product(amount, factor)))
            }
            (Some(_), _) => self.derive(at, key, written),
            (None, _) => self.refuse(at, column, format!("{} has no unit", quoted(&quantity.digits))),
        }
    }
}
