//! A column for each everyday key of the shape, each stat and each catalog filter.

use super::{
    Column,
    codec::{Codec, Switch},
    entry::{PRESENCE_KEY, unwrapped},
    fitting::Measure,
    lexicon, phrases,
    words::{Others, Words},
};
use crate::{
    document::Node,
    ruleset::{
        model::{PriceReader, Ruleset, SCHEMA, id_of, label_of},
        preview::economy::World,
        schema::{self, id_kinds, roles},
    },
    shape::{Draft, Key, Names, Need, Number, Severity, Shape, TextRule, Type},
    text::vocabulary::Vocabulary,
};

/// The keys of the columns that are measured as fights are.
const DISTANCES: [&str; 5] = ["attack.reach", "attack.range.normal", "attack.range.long", "use.range", "use.area.size"];

pub(super) fn columns(ruleset: Ruleset<'_>, names: &Names) -> Vec<Column> {
    let draft = Draft::new(ruleset.document, &SCHEMA);
    let mut builder = Builder { ruleset, names, draft, list: vec![catalog_column(ruleset)] };
    builder.keys_of(schema::entry(), &[], "");
    let distance = ruleset.at("combat/distance");
    for column in builder.list.iter_mut().filter(|column| DISTANCES.contains(&column.key.as_str())) {
        let square = distance.get("perCell").num();
        column.measure = distance.get("label").str().map(|unit| Measure { unit: unit.to_owned(), square });
    }
    builder.list
}

fn catalog_column(ruleset: Ruleset<'_>) -> Column {
    let vocabulary = Vocabulary::new(ruleset.item_catalogs().map(|catalog| (catalog.id, vec![catalog.label()])));
    let codec = Codec::Word(Words { vocabulary, noun: "catalog", others: Others::Refused });
    Column { key: "catalog".into(), ..Column::new(Vec::new(), "Catalog".into(), "The catalog that holds it", codec) }
}

struct Builder<'a> {
    ruleset: Ruleset<'a>,
    names: &'a Names,
    /// Only asked for room.
    draft: Draft,
    list: Vec<Column>,
}

impl Builder<'_> {
    fn keys_of(&mut self, shape: &Shape, path: &[String], title: &str) {
        for key in column_keys(shape) {
            let path = [path, &[key.name.to_owned()]].concat();
            let title = if title.is_empty() { key.label.to_owned() } else { format!("{title} / {}", key.label) };
            match key.name {
                "item" if path.len() == 1 => self.keys_of(&key.shape, &path, ""),
                "filters" if path.len() == 1 => self.filters(&path, key.help),
                _ if key.shape.is(roles::ITEM_STATS) => self.stats(&path, key.help),
                PRESENCE_KEY => {
                    self.list.push(Column::new(path.clone(), title, key.help, Codec::Switch(Switch::Presence)));
                    self.keys_of(&key.shape, &path, "Binding");
                }
                _ if column_keys(&key.shape).next().is_some() => self.keys_of(&key.shape, &path, &title),
                _ => self.list.push(Column::new(path, title, key.help, self.codec(&key.shape))),
            }
        }
    }

    fn push_own(&mut self, path: &[String], declaration: Node<'_>, help: &'static str, codec: Codec) {
        let path = [path, &[id_of(declaration).to_owned()]].concat();
        if declaration.get("id").str().is_some() && !self.list.iter().any(|column| column.path == path) {
            let carry = self.ruleset.carry();
            let unit = carry.get("unit").str().filter(|_| carry.get("stat").str() == Some(id_of(declaration)));
            let in_label = phrases::split_remark(label_of(declaration)).map(|(_, unit)| unit);
            let unit = unit.or(in_label.filter(|unit| lexicon::unit(unit).is_some()));
            let unit = unit.or(lexicon::BULK.has(label_of(declaration)).then_some("bulk"));
            let column = Column::new(path, label_of(declaration).to_owned(), help, codec);
            let measure = unit.map(|unit| Measure { unit: unit.to_owned(), square: None });
            self.list.push(Column { measure, ..column });
        }
    }

    fn stats(&mut self, path: &[String], help: &'static str) {
        for stat in self.ruleset.stats().items() {
            let limit = |key, otherwise| stat.get(key).num().unwrap_or(otherwise);
            let codec = match stat.get("type").str() {
                Some("number") => {
                    let whole = stat.get("integer").bool() != Some(false);
                    Codec::Number(Number { min: limit("min", ANY.min), max: limit("max", ANY.max), whole, ..ANY })
                }
                Some("boolean") => Codec::Switch(Switch::Bool),
                Some("enum") => {
                    let labelled = |value| (value, stat.get("valueLabels").get(value).str().into_iter().collect());
                    let vocabulary = Vocabulary::new(stat.get("values").strs().map(labelled));
                    Codec::Word(Words { vocabulary, noun: "value", others: Others::Refused })
                }
                Some("dice") => Codec::Text(any_text(40)),
                _ => Codec::Text(any_text(limit("maxLength", 4000.0) as usize)),
            };
            self.push_own(path, stat, help, codec);
        }
    }

    fn filters(&mut self, path: &[String], help: &'static str) {
        for filter in self.ruleset.item_catalogs().flat_map(|catalog| catalog.header.get("filters").items()) {
            let codec = match filter.get("type").str() {
                Some("number") => Codec::Number(ANY),
                Some("tags") => Codec::List(Box::new(Codec::Text(any_text(80)))),
                _ => Codec::Text(any_text(80)),
            };
            self.push_own(path, filter, help, codec);
        }
    }

    fn codec(&self, shape: &Shape) -> Codec {
        match &shape.ty {
            _ if shape.is(roles::COST) => Codec::Price(PriceReader::new(&World::plain(self.ruleset).money)),
            Type::Object(object) if shape.is(roles::STAT_READ) => match self.codec(&object.keys[0].shape) {
                Codec::Word(stats) => Codec::Stat(stats),
                _ => Codec::Json,
            },
            Type::Bool => Codec::Switch(Switch::Bool),
            Type::Choice(_) if shape.only_value() == Some(&true.into()) => Codec::Switch(Switch::Flag),
            Type::Choice(choices) => {
                let words = choices.iter().filter_map(|(value, label)| Some((value.as_str()?, vec![label.as_str()])));
                Codec::Word(Words { vocabulary: Vocabulary::new(words), noun: "choice", others: Others::Refused })
            }
            Type::Number(rule) => Codec::Number(*rule),
            Type::Text(rule) => self.words(rule).map_or_else(|| Codec::Text(rule.clone()), Codec::Word),
            Type::List { item, .. } => match self.codec(item) {
                Codec::Json => Codec::Json,
                member => Codec::List(Box::new(member)),
            },
            Type::Map { key, value, .. } => match (self.words(key), &value.ty) {
                (Some(words), Type::Number(rule)) => Codec::Counts(words, *rule),
                _ => Codec::Json,
            },
            Type::Either(choices) => Codec::Any(choices.iter().map(|(_, shape)| self.codec(shape)).collect()),
            _ => Codec::Json,
        }
    }

    fn words(&self, rule: &TextRule) -> Option<Words> {
        let naming = rule.names.as_ref()?;
        let kind = *naming.kinds.first().filter(|kind| ***kind != id_kinds::ITEM)?;
        let declared = naming.kinds.iter().flat_map(|kind| self.names.all(kind));
        let vocabulary = Vocabulary::new(declared.map(|thing| (thing.id.as_str(), vec![thing.label.as_str()])));
        let is_checked = self.names.judge(naming, "").is_some_and(|code| code.severity == Severity::Error);
        let declared = |longest| {
            let label = TextRule { pattern: Some(&schema::patterns::PROMPT_SAFE), ..any_text(longest) };
            Others::Declared { kind, label, room: self.draft.room(&self.ruleset.list_address(kind)) }
        };
        let others = if [&id_kinds::CATEGORY, &id_kinds::RARITY, &id_kinds::TAG, &id_kinds::SLOT].contains(&kind) {
            declared(80)
        } else if !is_checked {
            Others::Allowed(rule.clone())
        } else if *kind == id_kinds::DAMAGE_TYPE {
            declared(rule.max)
        } else {
            Others::Refused
        };
        Some(Words { vocabulary, noun: kind.noun, others })
    }
}

/// The keys of an object that are spread over columns. A cost and a value reference each stay in one cell.
fn column_keys(shape: &Shape) -> impl Iterator<Item = &Key> {
    let keys = match &unwrapped(shape).ty {
        Type::Object(object) if !shape.is(roles::COST) && !shape.is(roles::REF) => object.keys.as_slice(),
        _ => &[],
    };
    keys.iter().filter(|key| key.everyday || key.need == Need::Required || key.name == "aliases")
}

const ANY: Number =
    Number { min: f64::NEG_INFINITY, max: f64::INFINITY, whole: false, above_min: false, not_zero: false };

fn any_text(max: usize) -> TextRule {
    TextRule { min: 0, max, trim: false, pattern: None, declares: None, names: None }
}
