//! The test character's sheet as rows, ready to draw.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::{
    document::Node,
    ruleset::{
        model::{id_of, label_of},
        preview::{
            item_text::signed,
            playtest::{EquippedCharacter, RollChanges, Rolled},
            sheet::{Character, Sheet, blank_value, formula_words},
        },
        schema::paths,
    },
    text::words::{joined, numeral},
};

pub struct Group {
    pub title: String,
    pub starts_open: bool,
    pub rows: Vec<Row>,
}

pub struct Row {
    pub label: String,
    pub input: Option<(Target, Control)>,
    /// What it comes to, when that is not simply what is entered.
    pub result: String,
    pub help: String,
    /// What items and conditions do to it, shown under it.
    pub causes: String,
}

pub enum Control {
    Number {
        value: f64,
        min: f64,
        max: f64,
        is_whole: bool,
    },
    /// The label of the current value, then each value with its label.
    Choice(String, Vec<(String, String)>),
    Flag(bool),
    Text(String),
    Button(&'static str),
}

/// The part of a character that a control sets.
pub enum Target {
    Ability(String),
    Field(String),
    Training(String),
    Meter(String),
    State(String),
    Cell(String, usize, String),
    NewRow(String),
    RemovedRow(String, usize),
}

impl Target {
    pub fn set(&self, character: &mut Character, value: Value) {
        let (number, word) = (value.as_f64().unwrap_or(0.0), value.as_str().unwrap_or_default().to_owned());
        match self {
            Self::Ability(id) => character.abilities.extend([(id.clone(), number)]),
            Self::Field(id) => character.fields.extend([(id.clone(), value)]),
            Self::Training(id) => character.training.extend([(id.clone(), word)]),
            Self::Meter(id) => character.meters.extend([(id.clone(), number)]),
            Self::State(id) => character.states.extend([(id.clone(), word)]),
            Self::NewRow(list) => character.lists.entry(list.clone()).or_default().push(Default::default()),
            Self::Cell(list, row, column) => {
                if let Some(row) = character.lists.get_mut(list).and_then(|rows| rows.get_mut(*row)) {
                    row.insert(column.clone(), value);
                }
            }
            Self::RemovedRow(list, row) => {
                if let Some(rows) = character.lists.get_mut(list).filter(|rows| *row < rows.len()) {
                    rows.remove(*row);
                }
            }
        }
    }
}

impl Row {
    fn new(label: impl Into<String>, input: Option<(Target, Control)>) -> Self {
        Self { label: label.into(), input, result: String::new(), help: String::new(), causes: String::new() }
    }
}

/// Groups longer than this start folded.
const FEW: usize = 14;

pub fn groups(bearer: &EquippedCharacter<'_, '_>) -> Vec<Group> {
    let (sheet, ruleset) = (&bearer.sheet, bearer.world.ruleset);
    let shown = |path| ruleset.at(path).items().filter(|node| !sheet.hides(*node));
    let id = |node| id_of(node).to_owned();
    let field = |field| {
        let removed = bearer.world.layers.listed("fields").filter(|narrowed| id_of(*narrowed) == id_of(field));
        let removed: Vec<_> = removed.flat_map(|narrowed| narrowed.get("removeValues").strs()).collect();
        Row::new(
            label_of(field),
            Some((Target::Field(id(field)), control(field, &sheet.field(id_of(field)), &removed))),
        )
    };
    let meter = |meter| {
        let ((min, max), value) = (sheet.span(meter), sheet.standing(meter));
        let input = (Target::Meter(id(meter)), Control::Number { value, min, max, is_whole: true });
        (max > min)
            .then(|| Row { result: format!("at most {}", numeral(max)), ..Row::new(label_of(meter), Some(input)) })
    };
    let state =
        |state| Row::new(label_of(state), Some((Target::State(id(state)), control(state, &sheet.state(state), &[]))));
    let derived = |formula| Row {
        result: numeral(sheet.derived(id_of(formula))),
        help: formula_words(ruleset, formula),
        ..Row::new(label_of(formula), None)
    };
    let meters = shown(paths::POOLS).chain(shown(paths::TRACKS)).filter_map(meter);
    let group = |title: &str, rows: Vec<Row>| Group { title: title.to_owned(), starts_open: rows.len() <= FEW, rows };
    let mut groups = vec![
        Group {
            starts_open: true,
            ..group("Abilities", shown(paths::ABILITIES).map(|node| ability(sheet, node)).collect())
        },
        group("In play", meters.chain(shown(paths::STATES).map(state)).collect()),
        group("Saves", shown(paths::SAVES).map(|node| skill(sheet, node, Rolled::Save(node))).collect()),
        group("Fields", shown(paths::FIELDS).map(field).collect()),
        group("Derived values", shown(paths::DERIVED).map(derived).collect()),
        group("Skills", shown(paths::SKILLS).map(|node| skill(sheet, node, Rolled::Skill(node))).collect()),
    ];
    let mut sums = Vec::new();
    ["sheet", "resolution", "items"].into_iter().for_each(|block| find_sums(ruleset.at(block), &mut sums));
    groups.extend(
        shown(paths::SHEET_LISTS)
            .map(|list| Group { starts_open: false, ..group(label_of(list), list_rows(sheet, list, &sums)) }),
    );
    groups.retain(|group| !group.rows.is_empty());
    groups
}

fn ability(sheet: &Sheet<'_>, ability: Node<'_>) -> Row {
    let (id, own) = (id_of(ability), sheet.without_play().score(id_of(ability)));
    let (score, modifier) = (sheet.score(id), sheet.modifier(id));
    let input = (!ability.has("value")).then(|| (Target::Ability(id.to_owned()), number(ability, own)));
    let score_text = (score != own || input.is_none()).then(|| format!("now {}", numeral(score)));
    let modifier_text = (modifier != score).then(|| format!("modifier {}", signed(modifier)));
    let result = score_text.into_iter().chain(modifier_text).collect::<Vec<_>>().join(", ");
    Row { result, ..Row::new(label_of(ability), input) }
}

fn skill(sheet: &Sheet<'_>, skill: Node<'_>, rolled: Rolled<'_>) -> Row {
    let tiers = sheet.ruleset.proficiency_tiers().items();
    let tiers = tiers.map(|tier| (id_of(tier).to_owned(), label_of(tier).to_owned())).collect();
    let input =
        (Target::Training(id_of(skill).to_owned()), Control::Choice(label_of(sheet.tier(skill)).to_owned(), tiers));
    let changes = RollChanges::of(sheet, rolled);
    let result = joined([signed(sheet.skill(skill) + changes.flat), changes.remark(sheet)], ", ");
    Row { result, causes: changes.causes.join(" · "), ..Row::new(label_of(skill), Some(input)) }
}

fn number(declaration: Node<'_>, value: f64) -> Control {
    let limit = |key, none| declaration.get(key).num().unwrap_or(none);
    let (min, is_whole) = (limit("min", f64::MIN), declaration.get("integer").bool() != Some(false));
    Control::Number { value, min, max: limit("max", f64::MAX).max(min), is_whole }
}

/// The control for a field, a column or a state. `removed` are the values that layers take away.
fn control(declaration: Node<'_>, value: &Value, removed: &[&str]) -> Control {
    let label = |value: &str| declaration.get("valueLabels").get(value).str().unwrap_or(value).to_owned();
    let text = value.as_str().unwrap_or_default();
    match declaration.get("type").str() {
        _ if declaration.has("values") => {
            let values = declaration.get("values").strs().filter(|value| !removed.contains(value));
            Control::Choice(label(text), values.map(|value| (value.to_owned(), label(value))).collect())
        }
        Some("number") => number(declaration, value.as_f64().unwrap_or(0.0)),
        Some("boolean") => Control::Flag(value == true),
        _ => Control::Text(text.to_owned()),
    }
}

fn find_sums<'a>(node: Node<'a>, sums: &mut Vec<Node<'a>>) {
    sums.extend(node.get("listSum").present());
    node.items().chain(node.members().map(|(_, member)| member)).for_each(|inner| find_sums(inner, sums));
}

/// The rows of a list, with only the columns that some formula reads. A list that none reads has no rows.
fn list_rows(sheet: &Sheet<'_>, list: Node<'_>, sums: &[Node<'_>]) -> Vec<Row> {
    let (id, columns) = (id_of(list), list.get("columns"));
    let sums: Vec<_> = sums.iter().filter(|sum| sum.get("list").str() == Some(id)).collect();
    let named =
        sums.iter().flat_map(|sum| ["column", "onlyWhen", "where/column"].map(|path| sum.at(path).str())).flatten();
    let read: BTreeSet<&str> =
        named.flat_map(|column| columns.by_id(column).get("sum").strs().chain([column])).collect();
    let mut rows = Vec::new();
    for (index, cells) in sheet.character.lists.get(id).into_iter().flatten().enumerate() {
        let remove = (Target::RemovedRow(id.to_owned(), index), Control::Button("Remove"));
        rows.push(Row::new(format!("Row {}", index + 1), Some(remove)));
        for column in columns.items().filter(|column| read.contains(id_of(*column)) && !column.has("sum")) {
            let empty = if column.has("default") { blank_value(column) } else { Value::Null };
            let control = control(column, cells.get(id_of(column)).unwrap_or(&empty), &[]);
            rows.push(Row::new(
                label_of(column),
                Some((Target::Cell(id.to_owned(), index, id_of(column).to_owned()), control)),
            ));
        }
    }
    let add = (Target::NewRow(id.to_owned()), Control::Button("Add row"));
    rows.extend((!sums.is_empty()).then(|| Row::new("", Some(add))));
    rows
}
