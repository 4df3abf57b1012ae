//! Holding a value to its shape: types, keys, lengths and the names that must exist.

use serde_json::Value;

use super::{
    Declare, Key, Kind, Names, Need, Object, OneOf, Problems, Role, Safety, Shape, Type, UNJUDGED, codes,
    repeated_keys, scalar, synonyms,
};
use crate::{
    document::{Change, Document, Node, ValueType},
    text::words::{counted, listed, nearest, quoted, shown},
};

/// Called for each value whose shape has a role and whose JSON type is right, before what is inside it is checked.
/// Returning false keeps the check out of that value.
pub type OnRole<'c, 'a> = &'c mut dyn FnMut(Role, Node<'a>, &mut Problems) -> bool;

pub struct ShapeCheck<'c, 'a> {
    pub document: &'a Document,
    pub names: &'c Names,
    pub problems: &'c mut Problems,
    pub on_role: OnRole<'c, 'a>,
    /// For the fix that declares an unknown name.
    pub declarer: fn(&Kind) -> Option<Declare>,
}

impl<'a> ShapeCheck<'_, 'a> {
    pub fn check(&mut self, shape: &Shape, node: Node<'a>) {
        self.value(shape, node, None);
    }

    fn value(&mut self, shape: &Shape, node: Node<'a>, key: Option<&Key>) {
        if !node.exists() {
            return;
        }
        let is_stray_null = key.is_some_and(|key| key.name_only) && node.value_type() == Some(ValueType::Null);
        if is_stray_null || !has_right_type(shape, node) {
            return self.wrong_type(shape, node, key);
        }
        if !shape.roles.iter().all(|role| (self.on_role)(*role, node, self.problems)) {
            return;
        }
        match &shape.ty {
            Type::Opaque(Some(ValueType::Null)) | Type::Bool | Type::Packed(..) => {}
            Type::Opaque(_) => self.leave_unjudged(node),
            Type::Number(number) => scalar::check_number(self.problems, *number, node),
            Type::Text(rule) => self.text(rule, node, None, key),
            Type::Choice(choices) => scalar::check_choice(self.problems, choices, node, key),
            Type::List { item, min, max, distinct } => {
                self.length(node, *min, *max, key);
                if *distinct {
                    self.repeats(node, *min);
                }
                node.items().for_each(|member| self.value(item, member, None));
            }
            Type::Tuple(keys) => {
                self.length(node, keys.len(), keys.len(), key);
                keys.iter().zip(node.items()).for_each(|(key, member)| self.value(&key.shape, member, Some(key)));
            }
            Type::Map { key: rule, value, min, max } => {
                self.length(node, *min, *max, key);
                self.overridden(node);
                for (name, member) in node.members() {
                    self.text(rule, member, Some(name), None);
                    self.value(value, member, None);
                }
            }
            Type::Object(object) => self.object(object, node, key),
            Type::Tagged { tag, variants } => match shape.object(node) {
                Some(object) => self.object(object, node, key),
                None => variants.iter().take(1).filter_map(|variant| variant.object.key(tag)).for_each(|tag| {
                    self.value(&tag.shape, node.get(tag.name), Some(tag));
                    if !node.has(tag.name) {
                        self.missing(tag, node);
                    }
                }),
            },
            Type::Either(alternatives) => self.value(&alternatives[shape.alternative(node)].1, node, key),
            Type::Recursive(shape) => self.value(shape(), node, key),
        }
    }

    fn leave_unjudged(&mut self, node: Node<'a>) {
        (self.on_role)(UNJUDGED, node, self.problems);
    }

    fn wrong_type(&mut self, shape: &Shape, node: Node<'a>, key: Option<&Key>) {
        let message = format!("Expected {}, found {}", expected(shape), shown(node));
        let problem = self.problems.add(&codes::WRONG_TYPE, node, message);
        if node.value_type() == Some(ValueType::Null) && is_optional(key) {
            problem.fix_by_removing(removal_safety(node));
        } else if let Some((value, safety)) = scalar::converted(shape, node) {
            problem.fix_by_setting(if node.is_written_plainly() { safety } else { Safety::Guess }, value);
        }
    }

    fn length(&mut self, node: Node<'a>, min: usize, max: usize, key: Option<&Key>) {
        let len = node.len();
        let message = match len {
            _ if (min..=max).contains(&len) => return,
            _ if min == max => format!("This needs exactly {}, and has {len}", counted(min, "member")),
            0 if is_optional(key) => "This may not be empty. Add to it, or leave it out".to_owned(),
            0 => format!("This needs at least {}", counted(min, "member")),
            _ if len < min => format!("This needs at least {min} members, and has {len}"),
            _ => format!("This has {len} members; the most allowed is {max}"),
        };
        let problem = self.problems.add(&codes::LIST_LENGTH, node, message);
        if len == 0 && is_optional(key) {
            problem.fix_by_removing(removal_safety(node));
        }
    }

    fn repeats(&mut self, list: Node<'a>, min: usize) {
        let mut seen = rustc_hash::FxHashSet::default();
        let repeats: Vec<Node<'_>> =
            list.items().filter(|member| member.str().is_some_and(|text| !seen.insert(text))).collect();
        if let Some(first) = repeats.first() {
            let changes: Vec<Change> = repeats.iter().rev().map(|repeat| Change::Remove(repeat.address())).collect();
            let message = format!("{} is listed more than once", shown(*first));
            let is_idle = repeats.iter().all(|repeat| removal_safety(*repeat) == Safety::Safe);
            let safety = Safety::safe_if(is_idle && list.len() - repeats.len() >= min);
            self.problems.add(&codes::LIST_REPEAT, list, message).fix(safety, "Remove the repeats", changes);
        }
    }

    fn overridden(&mut self, object: Node<'a>) {
        repeated_keys(object, object.text().syntax().comment_key, &codes::REPEATED_KEY, self.problems);
    }

    fn object(&mut self, object: &Object, node: Node<'a>, own_key: Option<&Key>) {
        self.overridden(node);
        let has = |name: &str| if object.any_case { node.get_any_case(name).exists() } else { node.has(name) };
        // A misspelt key is one mistake, so the key it was meant to be is not missed as well.
        let mut meant = Vec::new();
        for (name, member) in node.members() {
            match object.key(name) {
                Some(key) => self.value(&key.shape, member, Some(key)),
                None if object.open => self.leave_unjudged(member),
                None => match synonyms::meant_key(object, node, name).filter(|(key, _)| !meant.contains(&key.name)) {
                    Some((key, safety)) => {
                        self.other_word(name, member, key, safety);
                        meant.push(key.name);
                    }
                    None => {
                        let free = object.keys.iter().filter(|key| (key.name_only || !key.unlisted) && !has(key.name));
                        let guess = nearest(name, free.map(|key| key.name));
                        self.unknown_key(name, member, guess);
                        meant.extend(guess);
                    }
                },
            }
        }
        for key in object.required_keys() {
            if !has(key.name) && !meant.contains(&key.name) {
                self.missing(key, node);
            }
        }
        for group in object.one_of.iter().filter(|group| !meant.iter().any(|name| group.includes(name))) {
            self.one_of(object, group, node, own_key);
        }
    }

    fn unknown_key(&mut self, name: &str, member: Node<'a>, guess: Option<&str>) {
        let hint = guess.map(|guess| format!(". Did you mean \"{guess}\"?")).unwrap_or_default();
        let problem =
            self.problems.add(&codes::UNKNOWN_KEY, member, format!("Unknown key {}{hint}", quoted(name))).at_key();
        if let Some(guess) = guess {
            problem.fix_by_renaming(Safety::Guess, guess);
        } else {
            problem.fix_by_removing(Safety::Guess);
        }
    }

    fn other_word(&mut self, name: &str, member: Node<'a>, meant: &Key, safety: Safety) {
        let message = format!("Unknown key {}. Here it is called \"{}\"", quoted(name), meant.name);
        self.problems.add(&codes::UNKNOWN_KEY, member, message).at_key().fix_by_renaming(safety, meant.name);
    }

    fn missing(&mut self, key: &Key, object: Node<'a>) {
        let message = format!("{} (\"{}\") is required here", key.label, key.name);
        self.problems.add_at(&codes::MISSING_KEY, object.address().child(key.name), message);
    }

    fn one_of(&mut self, object: &Object, group: &OneOf, node: Node<'a>, own_key: Option<&Key>) {
        let present = || node.members().map(|(name, _)| name).filter(|name| group.includes(name));
        let count = present().count();
        if count == 1 || (count > 1 && !group.exclusive) {
            return;
        }
        let offered = object.keys.iter().filter(|key| group.includes(key.name) && !key.unlisted);
        let keys = listed(offered.map(|key| quoted(key.name)), "or");
        let message = match (count, group.exclusive) {
            (0, true) => format!("This needs one of {keys}"),
            (0, false) => format!("This needs at least one of {keys}"),
            _ => format!("This has {}, and may have only one of them", listed(present().map(quoted), "and")),
        };
        let problem = self.problems.add(group.code, node, message);
        if node.is_empty() && is_optional(own_key) {
            problem.fix_by_removing(Safety::Guess);
        }
    }
}

impl OneOf {
    pub fn includes(&self, name: &str) -> bool {
        self.keys.is_empty() || self.keys.contains(&name)
    }
}

/// Removing a value that says nothing is safe, unless a comment or an anchor goes with it: `colour: #ff0000` is null.
pub(super) fn removal_safety(node: Node<'_>) -> Safety {
    Safety::safe_if(node.is_written_plainly() && !node.has_line_comment())
}

pub(super) fn is_optional(key: Option<&Key>) -> bool {
    key.is_some_and(|key| key.need == Need::Optional)
}

/// Whether the value is of a JSON type that the shape can take.
pub fn has_right_type(shape: &Shape, node: Node<'_>) -> bool {
    let found = node.value_type();
    match &shape.ty {
        Type::Opaque(wanted) => wanted.is_none() || *wanted == found,
        Type::Bool => found == Some(ValueType::Bool),
        Type::Number(_) => found == Some(ValueType::Number),
        Type::Text(_) | Type::Packed(..) => found == Some(ValueType::Text),
        Type::Choice(choices) => choices.iter().any(|(value, _)| scalar::same_type(node, value)),
        Type::List { .. } | Type::Tuple(_) => node.is_list(),
        Type::Map { .. } | Type::Object(_) | Type::Tagged { .. } => node.is_object(),
        Type::Either(alternatives) => alternatives.iter().any(|(_, shape)| has_right_type(shape, node)),
        Type::Recursive(shape) => has_right_type(shape(), node),
    }
}

/// What a shape takes, for "expected …".
fn expected(shape: &Shape) -> String {
    match &shape.ty {
        Type::Opaque(wanted) => wanted.map_or("a value", ValueType::noun).to_owned(),
        Type::Bool => ValueType::Bool.noun().to_owned(),
        Type::Number(number) => if number.whole { "a whole number" } else { "a number" }.to_owned(),
        Type::Text(rule) => match (rule.names.as_ref().and_then(|naming| naming.kinds.first()), rule.pattern) {
            (Some(kind), _) => format!("the id of one {}", kind.noun),
            (None, Some(pattern)) if !pattern.example.is_empty() => format!("text such as \"{}\"", pattern.example),
            _ => "text".to_owned(),
        },
        Type::Packed(..) => "text".to_owned(),
        Type::Choice(choices) => listed(choices.iter().map(|(value, _)| Value::to_string(value)), "or"),
        Type::List { .. } | Type::Tuple(_) => "a list".to_owned(),
        Type::Object(Object { keys, .. }) if !keys.is_empty() => {
            format!("an object such as {{ \"{}\": … }}", keys[0].name)
        }
        Type::Map { .. } | Type::Object(_) | Type::Tagged { .. } => "an object".to_owned(),
        Type::Either(alternatives) => listed(alternatives.iter().map(|(_, shape)| expected(shape)), "or"),
        Type::Recursive(shape) => expected(shape()),
    }
}
