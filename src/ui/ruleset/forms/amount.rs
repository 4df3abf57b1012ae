//! One box for a number, dice or both, whichever way the format writes them at that place.

use egui::Ui;
use serde_json::{Value, json};

use crate::{
    document::{Change, Node},
    ruleset::{
        edit::amount::{NOT_TAKEN_AWAY, TypedAmount},
        schema::{patterns, roles},
    },
    shape::{Key, Need, Shape, Type, has_right_type},
    text::words::quoted,
    ui::{
        editor::{
            cx::Cx,
            form::{Field, Form, Reading, SHORT_BOX, with_parents},
        },
        kit::widgets::{Choice, dropdown, pick_value},
    },
};

pub const WIDTH: f32 = 84.0;
const HINT: &str = "3, 2d6+1";
const WANTED: &str = "a number or dice, such as 3 or 2d6+1";
/// What people type for the one fixed word that an amount may be instead. The first is shown.
const ALL: [&str; 5] = ["all", "max", "full", "全部", "全"];

pub fn is_dice(shape: &Shape) -> bool {
    matches!(&shape.ty, Type::Text(rule) if rule.pattern.is_some_and(|own| own.regex == patterns::DICE.regex))
}

/// The box of a key that takes dice and nothing else.
pub fn dice_box<'a>(form: &mut Form<'_, 'a>, ui: &mut Ui, field: &Field<'a>, width: f32) {
    let read = |cx: &Cx<'_>, text: &str| match TypedAmount::read(text)?.to_value()? {
        dice @ Value::String(_) => Ok(with_parents(cx, Change::Set(field.address.clone(), dice))),
        _ => Err(format!("{} is a fixed number, and only dice such as 1d6 can stand here", quoted(text))),
    };
    let (shown, hint) = (field.node.str().unwrap_or_default().to_owned(), field.hint.unwrap_or("1d6").to_owned());
    form.typed_box(
        ui,
        field,
        width.min(SHORT_BOX),
        Reading { shown, hint, wanted: "dice such as 2d6", read: &read },
        None,
    );
}

/// The keys of an object that say one amount between them.
#[derive(Clone, Copy)]
struct AmountKeys {
    dice: &'static Key,
    flat: &'static Key,
    /// Whether `minus` says that the dice are taken away.
    has_minus: bool,
}

impl AmountKeys {
    /// A weapon's damage calls its number `bonus`.
    fn of(shape: &'static Shape, node: Node<'_>) -> Option<Self> {
        let key = |name: &str| shape.keys().find(|key| key.name == name);
        let dice = key("dice").filter(|key| is_dice(key.shape.resolve(node.get(key.name))))?;
        let is_number = |key: &&Key| matches!(key.shape.resolve(node.get(key.name)).ty, Type::Number(_));
        let flat = key("flat").or(key("bonus")).filter(is_number)?;
        // Beside a sheet value, `minus` is about that too, and keeps its own switch.
        let has_minus = shape.is(roles::MODIFIER) && !node.has("add") && (node.has("dice") || !node.has("minus"));
        let fits = |key: &Key| !node.has(key.name) || has_right_type(&key.shape, node.get(key.name));
        (fits(dice) && fits(flat)).then_some(Self { dice, flat, has_minus })
    }

    fn shown(self, node: Node<'_>) -> String {
        let (dice, flat) = (node.get(self.dice.name).str(), node.get(self.flat.name).raw());
        let sign = if self.has_minus && node.has("minus") { "-" } else { "" };
        match dice {
            Some(dice) if flat.is_empty() || flat.starts_with('-') => format!("{sign}{dice}{flat}"),
            Some(dice) => format!("{sign}{dice}+{flat}"),
            None => flat.into_owned(),
        }
    }

    /// The keys that say an amount. The number goes into the text of the dice only where its own key cannot hold it.
    fn values(self, amount: TypedAmount) -> Result<Value, String> {
        let holds = |flat: i64| match forms(&self.flat.shape)[0].ty {
            Type::Number(rule) => rule.allows(flat as f64),
            _ => false,
        };
        let mut values = match amount.dice_alone() {
            None if self.dice.need == Need::Required => return Err("This takes dice, such as 2d6".to_owned()),
            None => json!({ self.flat.name: amount.flat }),
            Some(_) if amount.takes_dice_away() && !self.has_minus => return Err(NOT_TAKEN_AWAY.to_owned()),
            Some(dice) if amount.flat == 0 => json!({ "dice": dice }),
            Some(dice) if holds(amount.flat) || amount.takes_dice_away() => {
                json!({ "dice": dice, self.flat.name: amount.flat })
            }
            Some(_) => json!({ "dice": amount.to_value()? }),
        };
        if amount.takes_dice_away() {
            values["minus"] = true.into();
        }
        Ok(values)
    }
}

/// The forms that a value can take.
fn forms(shape: &'static Shape) -> Vec<&'static Shape> {
    match &shape.ty {
        Type::Either(alternatives) => alternatives.iter().map(|(_, shape)| shape).collect(),
        _ => vec![shape],
    }
}

/// A value that is an amount and no more: `{dice, flat}`, and at some places a bare number or a word for "all" instead.
pub struct WholeAmount {
    keys: AmountKeys,
    takes_number: bool,
    all: Option<&'static Value>,
}

impl WholeAmount {
    pub fn of(field: &Field<'_>) -> Option<Self> {
        let (forms, node) = (forms(field.shape), field.node);
        let object = forms.iter().find(|shape| shape.keys().count() == 2)?;
        let keys = AmountKeys::of(object, node)?;
        let takes_number = forms.iter().any(|shape| matches!(shape.ty, Type::Number(_)));
        let all = forms.iter().find_map(|shape| shape.only_value());
        let is_covered = forms.len() == 1 + usize::from(takes_number) + usize::from(all.is_some());
        let is_sound = node.members().all(|(key, _)| [keys.dice.name, keys.flat.name].contains(&key))
            && node.str().is_none_or(|word| all.is_some_and(|all| all == word));
        (is_covered && is_sound).then_some(Self { keys, takes_number, all })
    }

    pub fn show<'a>(&self, form: &mut Form<'_, 'a>, ui: &mut Ui, field: &Field<'a>) {
        let shown = match field.node {
            node if node.str().is_some() => ALL[0].to_owned(),
            node if node.is_object() => self.keys.shown(node),
            node => node.raw().into_owned(),
        };
        let read =
            |cx: &Cx<'_>, text: &str| Ok(with_parents(cx, Change::Set(field.address.clone(), self.value(text)?)));
        let reading = Reading { shown, hint: HINT.to_owned(), wanted: WANTED, read: &read };
        form.typed_box(ui, field, WIDTH, reading, None);
        if self.all.is_some() {
            let examples = [("All", ALL[0], ""), ("A number", "1", "1"), ("Dice", "1d6", "1d6")];
            let choices = || examples.map(|(label, text, detail)| Choice::new(text, label, detail)).into();
            if let Some(text) = pick_value(&dropdown(ui, &field.name, "", "", 0.0), choices)
                && let Ok(value) = self.value(text)
            {
                form.set(field, value);
                form.cx.reveal(field.address.clone());
            }
        }
    }

    fn value(&self, text: &str) -> Result<Value, String> {
        if let Some(all) = self.all.filter(|_| ALL.contains(&&*text.to_lowercase())) {
            return Ok(all.clone());
        }
        match TypedAmount::read(text)? {
            TypedAmount { dice: None, flat } if self.takes_number => Ok(flat.into()),
            amount => self.keys.values(amount),
        }
    }
}

/// An amount among the other keys of an object, such as extra damage or a modifier.
pub struct AmountAmongKeys<'a> {
    object: Field<'a>,
    keys: AmountKeys,
}

impl<'a> AmountAmongKeys<'a> {
    pub fn of(object: &Field<'a>) -> Option<Self> {
        Some(Self { keys: AmountKeys::of(object.resolved(), object.node)?, object: object.clone() })
    }

    /// The fields that the box stands for, the dice first.
    pub fn parts(&self) -> Vec<Field<'a>> {
        let minus = self.object.get("minus").filter(|_| self.keys.has_minus);
        [self.keys.dice, self.keys.flat].map(|key| self.object.child(key)).into_iter().chain(minus).collect()
    }

    /// An empty box takes the amount away. Whether the object can do without one is for the rules to say.
    pub fn show(&self, form: &mut Form<'_, 'a>, ui: &mut Ui, name: &str) {
        let parts = self.parts();
        let read = |cx: &Cx<'_>, text: &str| {
            let values = if text.is_empty() { json!({}) } else { self.keys.values(TypedAmount::read(text)?)? };
            let change = |part: &Field<'_>| match part.key.and_then(|key| values.get(key.name)) {
                Some(value) => Change::Set(part.address.clone(), value.clone()),
                None => Change::Remove(part.address.clone()),
            };
            let mut changes = with_parents(cx, change(&parts[0]));
            changes.extend(parts[1..].iter().map(change));
            Ok(changes)
        };
        let shown = self.keys.shown(self.object.node);
        let field = Field { key: None, ..parts[0].clone() }.named(name);
        form.typed_box(ui, &field, WIDTH, Reading { shown, hint: HINT.to_owned(), wanted: WANTED, read: &read }, None);
    }

    /// The box in a row of the generic form, which goes by the first of its keys.
    pub fn row(&self, form: &mut Form<'_, 'a>, ui: &mut Ui) {
        let parts = self.parts();
        let name = if self.object.resolved().is(roles::MODIFIER) { self.keys.flat.label } else { "Amount" };
        if parts.iter().any(|part| form.take_reveal(&part.address)) {
            form.cx.navigation.reveal = Some(parts[0].address.clone());
        }
        let problems: Vec<_> = parts.iter().flat_map(|part| form.cx.report.under(&part.address)).cloned().collect();
        let row = Field { removal: None, ..parts[0].clone() }.named(name);
        form.row_with(ui, &row, &problems, |form, ui| self.show(form, ui, name));
    }
}

pub fn keys_in_one_box(object: &Field<'_>) -> &'static [&'static str] {
    match AmountKeys::of(object.resolved(), object.node) {
        Some(AmountKeys { has_minus: true, .. }) => &["dice", "flat", "minus"],
        Some(AmountKeys { flat, .. }) if flat.name == "flat" => &["dice", "flat"],
        _ => &[],
    }
}
