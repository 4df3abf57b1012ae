//! Unquoted text that starts with a colour code, which YAML takes for an anchor.

use rustc_hash::FxHashSet;

use super::checking::YAML_COLOUR_ANCHOR;
use crate::{
    document::{Change, Node, yaml},
    shape::{Problems, Safety, Shape, Type},
    text::words::shown,
};

/// Reports an anchor that is not among `aliases`. `file_shape` is the shape of the whole text.
pub fn check(node: Node<'_>, file_shape: &Shape, aliases: &FxHashSet<String>, problems: &mut Problems) {
    let raw = node.raw();
    let Some(after_mark) = raw.strip_prefix('&') else { return };
    let (anchor, value) = after_mark.split_at(after_mark.find(char::is_whitespace).unwrap_or(after_mark.len()));
    // `- &cPrice: 5` is a map whose first key has the anchor. An anchor on a line of its own is meant as one.
    let is_map_by_accident = node.is_object() && node.len() == 1 && !raw.contains(['\n', '{']);
    if aliases.contains(anchor) || node.is_list() || (node.is_object() && !is_map_by_accident) {
        return;
    }
    let read = if node.as_text().is_some() || node.is_object() { shown(node) } else { "nothing".to_owned() };
    let message = format!("Without quotes, the server drops `&{anchor}` and reads this as {read}");
    let problem = problems.add(&YAML_COLOUR_ANCHOR, node, message);
    let (file, range) = (node.text().name().clone(), node.range());

    let place = file_shape.locate(node.text().root(), problem.address.steps());
    let has_syntax = value.trim_start().starts_with(['\'', '"', '|', '>', '!'])
        || value.split_whitespace().any(|word| word.starts_with('#'));
    if anchor.starts_with(is_colour_code) && !has_syntax && place.is_none_or(|place| takes_text(place.shape)) {
        let text = yaml::single_quoted(&raw.lines().map(str::trim).collect::<Vec<_>>().join(" "));
        let safety = Safety::safe_if(value.is_empty() || yaml::is_coloured_word(anchor));
        problem.fix(safety, "Put it in quotes", [Change::Splice { file, range, text }]);
    } else if !value.is_empty() {
        let text = value.trim_start_matches([' ', '\t']).to_owned();
        problem.fix(Safety::Guess, "Remove the anchor", [Change::Splice { file, range, text }]);
    }
}

fn is_colour_code(code: char) -> bool {
    matches!(code.to_ascii_lowercase(), '0'..='9' | 'a'..='f' | 'k'..='o' | 'r' | 'x' | '#')
}

fn takes_text(shape: &Shape) -> bool {
    match &shape.ty {
        Type::Text(rule) => rule.names.is_none() && rule.pattern.is_none(),
        Type::Opaque(_) => true,
        Type::Either(alternatives) => alternatives.iter().any(|(_, shape)| takes_text(shape)),
        _ => false,
    }
}
