//! A JSON Schema (draft 7) made from a format's shapes and the names that one document declares.

use rustc_hash::FxHashMap;
use serde_json::{Map, Value, json};

use super::{Declared, Format, Key, Names, Number, Object, Severity, Shape, TextRule, Type, build::MANY};
use crate::document::{Document, ValueType, number};

/// One schema for all files of the document. A file that is not the main one is told by its required keys.
pub fn json_schema(format: &dyn Format, document: &Document, names: &Names) -> Value {
    let mut shapes: Vec<&'static Shape> = Vec::new();
    for shape in document.texts().filter_map(|text| format.shape(document, text)) {
        if !shapes.iter().any(|known| std::ptr::eq(*known, shape)) {
            shapes.push(shape);
        }
    }
    let comment = document.main().syntax().comment_key;
    let (definitions, shared, recursive) = Default::default();
    let mut writer = Writer { format, document, names, comment, definitions, shared, recursive };
    let mut body = shapes.first().map_or_else(|| json!({}), |main| writer.schema(main, "main"));
    for other in shapes.iter().skip(1) {
        if let Some(keys) = other.object(document.main().root()).map(required).filter(|keys| !keys.is_empty()) {
            body = json!({"if": {"required": keys}, "then": writer.schema(other, "file"), "else": body});
        }
    }
    let mut schema = json!({"$schema": "http://json-schema.org/draft-07/schema#", "title": format.name()});
    merge(&mut schema, body);
    schema["definitions"] = writer.definitions.into();
    schema
}

struct Writer<'a> {
    format: &'a dyn Format,
    document: &'a Document,
    names: &'a Names,
    comment: Option<&'static str>,
    definitions: Map<String, Value>,
    /// The reference to each schema that has a definition, by its text.
    shared: FxHashMap<String, Value>,
    recursive: FxHashMap<*const Shape, Value>,
}

impl Writer<'_> {
    /// Like [`schema`](Self::schema), but a long one is written only once however often it occurs.
    fn part(&mut self, shape: &Shape, name: &str) -> Value {
        let schema = self.schema(shape, name);
        let text = schema.to_string();
        if text.len() < 160 {
            return schema;
        }
        if !self.shared.contains_key(&text) {
            let (_, reference) = self.define(name, schema);
            self.shared.insert(text.clone(), reference);
        }
        self.shared[&text].clone()
    }

    /// Adds a definition under a free name, and gives that name and a reference to it.
    fn define(&mut self, name: &str, schema: Value) -> (String, Value) {
        let stem: String = name.chars().filter(char::is_ascii_alphanumeric).collect();
        let numbered = |n| if n == 1 && !stem.is_empty() { stem.clone() } else { format!("{stem}{n}") };
        let name = (1..).map(numbered).find(|name| !self.definitions.contains_key(name)).unwrap_or_default();
        self.definitions.insert(name.clone(), schema);
        let reference = json!({"allOf": [{"$ref": format!("#/definitions/{name}")}]});
        (name, reference)
    }

    fn schema(&mut self, shape: &Shape, name: &str) -> Value {
        match &shape.ty {
            Type::Opaque(None) => json!({}),
            Type::Opaque(Some(value_type)) => json!({"type": type_name(*value_type)}),
            Type::Bool => json!({"type": "boolean"}),
            Type::Packed(..) => json!({"type": "string"}),
            Type::Number(rule) => number_schema(*rule),
            Type::Text(rule) => self.text(rule),
            Type::Choice(choices) => one_of(choices.iter().map(|(value, label)| (value.clone(), label.as_str()))),
            Type::List { item, min, max, distinct } => {
                let mut schema = json!({"type": "array", "items": self.part(item, name)});
                limit(&mut schema, "Items", *min, *max);
                merge(&mut schema, if *distinct { json!({"uniqueItems": true}) } else { Value::Null });
                schema
            }
            Type::Tuple(keys) => {
                let items: Vec<Value> = keys.iter().map(|key| self.key(key)).collect();
                json!({"type": "array", "items": items, "minItems": keys.len(), "maxItems": keys.len()})
            }
            Type::Map { key, value, min, max } => {
                let mut schema = self.map(shape, key, value, name);
                limit(&mut schema, "Properties", *min, max.saturating_add(usize::from(self.comment.is_some())));
                schema
            }
            Type::Object(object) => self.object(object),
            Type::Tagged { tag, variants } => {
                let tags = one_of(variants.iter().map(|variant| (variant.name.into(), variant.label)));
                let case = |variant: &super::Variant| {
                    let test = json!({"required": [tag], "properties": {*tag: {"const": variant.name}}});
                    json!({"if": test, "then": self.object(&variant.object)})
                };
                let cases: Vec<Value> = variants.iter().map(case).collect();
                json!({"type": "object", "required": [tag], "properties": {*tag: tags}, "allOf": cases})
            }
            Type::Either(alternatives) => {
                json!({"anyOf": alternatives.iter().map(|(_, shape)| self.part(shape, name)).collect::<Vec<_>>()})
            }
            Type::Recursive(shape) => {
                let address = std::ptr::from_ref(shape());
                if !self.recursive.contains_key(&address) {
                    let (name, reference) = self.define(name, Value::Null);
                    self.recursive.insert(address, reference);
                    let schema = self.schema(shape(), &name);
                    self.definitions.insert(name, schema);
                }
                self.recursive[&address].clone()
            }
        }
    }

    fn key(&mut self, key: &Key) -> Value {
        let mut schema = json!({"title": key.label, "description": key.help});
        merge(&mut schema, self.part(&key.shape, key.name));
        merge(&mut schema, key.default.as_ref().map(|default| json!({"default": default})).into());
        merge(&mut schema, key.unlisted.then(|| json!({"doNotSuggest": true})).into());
        schema
    }

    /// An object with these keys and its comment, and with others if `rest` is not false.
    fn properties(&self, mut properties: Map<String, Value>, rest: Value) -> Value {
        properties.extend(self.comment.map(|key| (key.to_owned(), json!({}))));
        json!({"type": "object", "properties": properties, "additionalProperties": rest})
    }

    fn object(&mut self, object: &Object) -> Value {
        let keys = object.keys.iter().map(|key| (key.name.to_owned(), self.key(key))).collect();
        let mut schema = self.properties(keys, (object.open || object.any_case).into());
        if object.any_case {
            return schema;
        }
        let group = |group: &super::OneOf| {
            let members = object.keys.iter().filter(|key| group.includes(key.name));
            let members: Vec<Value> = members.map(|key| json!({"required": [key.name]})).collect();
            json!({if group.exclusive { "oneOf" } else { "anyOf" }: members})
        };
        let lists = [("required", required(object)), ("allOf", object.one_of.iter().map(group).collect())];
        lists.into_iter().filter(|(_, list)| !list.is_empty()).for_each(|(key, list)| schema[key] = list.into());
        schema
    }

    fn map(&mut self, shape: &Shape, key: &TextRule, value: &Shape, name: &str) -> Value {
        let value = self.part(value, name);
        let (declared, is_closed) = self.named(key);
        let own =
            shape.roles.iter().find_map(|role| self.format.declared_keys(self.document, *role)).unwrap_or_default();
        let property = |Declared { id, label, .. }| {
            let own = own.iter().find(|(key, _)| key.id == id).map(|(_, shape)| self.schema(shape, name));
            let mut schema = json!({"title": label});
            merge(&mut schema, own.unwrap_or_else(|| value.clone()));
            (id, schema)
        };
        let properties = declared.into_iter().map(property).collect();
        self.properties(properties, if is_closed { false.into() } else { value })
    }

    /// What a text can name, and whether anything else is an error.
    fn named(&self, rule: &TextRule) -> (Vec<Declared>, bool) {
        let Some(naming) = &rule.names else { return (Vec::new(), false) };
        let kinds = naming.kinds.iter().map(|kind| if naming.lenient { kind.owner() } else { kind });
        let mut seen = rustc_hash::FxHashSet::default();
        let declared = kinds.flat_map(|kind| self.format.choices(self.document, self.names, kind));
        let is_refused = self.names.judge(naming, "\0").is_some_and(|code| code.severity == Severity::Error);
        let is_closed = is_refused && !naming.kinds.iter().any(|kind| kind.folded);
        (declared.filter(|thing| seen.insert(thing.id.clone())).collect(), is_closed)
    }

    fn text(&self, rule: &TextRule) -> Value {
        let (declared, is_closed) = self.named(rule);
        if is_closed {
            return one_of(declared.iter().map(|thing| (thing.id.as_str().into(), thing.label.as_str())));
        }
        let mut schema = json!({"type": "string"});
        limit(&mut schema, "Length", rule.min, if rule.trim { MANY } else { rule.max });
        merge(&mut schema, rule.pattern.map(|pattern| json!({"pattern": pattern.regex})).into());
        if !declared.is_empty() {
            schema["examples"] = declared.into_iter().map(|thing| thing.id).collect();
        }
        schema
    }
}

fn merge(schema: &mut Value, more: Value) {
    if let (Value::Object(schema), Value::Object(more)) = (schema, more) {
        schema.extend(more);
    }
}

fn required(object: &Object) -> Vec<Value> {
    object.required_keys().map(|key| key.name.into()).collect()
}

fn limit(schema: &mut Value, what: &str, min: usize, max: usize) {
    let limits = [("min", min, 0), ("max", max, MANY)].into_iter().filter(|(_, limit, none)| limit != none);
    limits.for_each(|(end, limit, _)| schema[format!("{end}{what}")] = limit.into());
}

/// `enumDescriptions` is how Visual Studio Code learns the label of each value.
fn one_of<'a>(choices: impl Iterator<Item = (Value, &'a str)>) -> Value {
    let (values, labels): (Vec<Value>, Vec<&str>) = choices.unzip();
    if values.is_empty() { json!({"not": {}}) } else { json!({"enum": values, "enumDescriptions": labels}) }
}

fn number_schema(rule: Number) -> Value {
    let mut schema = json!({"type": if rule.whole { "integer" } else { "number" }});
    let limits = [(if rule.above_min { "exclusiveMinimum" } else { "minimum" }, rule.min), ("maximum", rule.max)];
    limits.into_iter().filter(|(_, limit)| limit.is_finite()).for_each(|(key, limit)| schema[key] = number(limit));
    merge(&mut schema, rule.not_zero.then(|| json!({"not": {"const": 0}})).into());
    schema
}

fn type_name(value_type: ValueType) -> &'static str {
    match value_type {
        ValueType::Null => "null",
        ValueType::Bool => "boolean",
        ValueType::Number => "number",
        ValueType::Text => "string",
        ValueType::List => "array",
        ValueType::Object => "object",
    }
}
