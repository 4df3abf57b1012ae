//! A value in a few words, for a folded group or a list row that has no label.

use super::name::find_named;
use crate::{
    document::Node,
    shape::{Key, Shape, Type},
    text::words::capitalised,
    ui::editor::cx::Cx,
};

const MOST_PARTS: usize = 6;

/// What an object is called: its label, or else the first thing that it names or chooses.
pub fn title(cx: &Cx<'_>, shape: &Shape, node: Node<'_>) -> Option<String> {
    let about = || {
        let mut parts = Vec::new();
        describe(cx, shape, node, None, &mut parts);
        parts.into_iter().next().filter(|part| !part.is_empty()).map(|part| capitalised(&part))
    };
    label_of(node).map(str::to_owned).or_else(about)
}

/// What an object calls itself.
pub fn label_of<'a>(node: Node<'a>) -> Option<&'a str> {
    node.get("label").str().or(node.get("name").str()).filter(|label| !label.trim().is_empty())
}

pub fn summary(cx: &Cx<'_>, shape: &Shape, node: Node<'_>) -> String {
    let mut parts = Vec::new();
    describe(cx, shape, node, None, &mut parts);
    parts.join(", ")
}

fn describe(cx: &Cx<'_>, shape: &Shape, node: Node<'_>, key: Option<&Key>, parts: &mut Vec<String>) {
    if parts.len() >= MOST_PARTS {
        return;
    }
    if let Some(words) = cx.format_ui.summary(cx, shape, node) {
        return parts.push(words);
    }
    let (shape, label) = (shape.resolve(node), key.map_or("", |key| key.label).to_lowercase());
    let named = |rule: &crate::shape::TextRule, name: &str| {
        let found = rule.names.as_ref().and_then(|naming| find_named(cx, naming, name));
        found.map_or_else(|| name.chars().take(60).collect(), |found| found.label)
    };
    match &shape.ty {
        _ if node.is_true() => parts.push(label),
        Type::Number(_) => parts.push(format!("{label} {}", node.raw()).trim().to_owned()),
        Type::Text(rule) => parts.extend(node.str().map(|name| named(rule, name))),
        Type::Choice(choices) => parts.extend(
            choices
                .iter()
                .find(|(value, _)| !value.is_boolean() && node.to_value() == *value)
                .map(|(_, label)| label.clone()),
        ),
        Type::Packed(packing, fields) => describe(cx, fields, packing.unpacked(node).node(&node.address()), key, parts),
        Type::List { item, .. } => node.items().take(MOST_PARTS).for_each(|member| match label_of(member) {
            Some(label) => parts.push(label.to_owned()),
            None => describe(cx, item, member, None, parts),
        }),
        Type::Map { key, .. } => parts.extend(node.members().take(MOST_PARTS).map(|(name, value)| {
            let value = if value.num().is_some() { value.raw() } else { value.str().unwrap_or_default().into() };
            format!("{} {value}", named(key, name)).trim_end().to_owned()
        })),
        _ => {
            let known = node.members().filter_map(|(name, member)| Some((shape.object(node)?.key(name)?, member)));
            for (key, member) in known.filter(|(key, _)| !matches!(key.name, "id" | "label" | "name")) {
                describe(cx, &key.shape, member, Some(key), parts);
            }
        }
    }
}
