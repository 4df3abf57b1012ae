//! Small pieces of English for messages, and ids made from labels.

use std::fmt::Display;

use crate::document::{Node, ValueType};

/// The candidate that a misspelt word most likely meant.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let plain = |text: &str| text.to_lowercase().replace(['_', '-', ' '], "");
    let word = plain(word);
    let limit = (word.chars().count() / 3).clamp(1, 3);
    let near = candidates.into_iter().filter(|candidate| candidate.len().abs_diff(word.len()) <= 12);
    let scored = near.map(|candidate| (strsim::osa_distance(&word, &plain(candidate)), candidate));
    let plausible = |(distance, _): &(usize, &str)| *distance <= limit && *distance < word.chars().count();
    scored.filter(plausible).min_by_key(|(distance, _)| *distance).map(|(_, candidate)| candidate)
}

/// `a, b or c`, cut short after a dozen.
pub fn listed<T: Display>(words: impl IntoIterator<Item = T>, last_joint: &str) -> String {
    let mut words: Vec<String> = words.into_iter().map(|word| word.to_string()).collect();
    if words.len() > 12 {
        let more = words.drain(10..).count();
        words.push(format!("{more} more"));
    }
    match words.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {last_joint} {last}", rest.join(", ")),
        _ => words.concat(),
    }
}

/// Text in quotes, cut short when it is long.
pub fn quoted(text: &str) -> String {
    let short: String = text.chars().take(40).map(|c| if c.is_control() { '␣' } else { c }).collect();
    format!("\"{short}{}\"", if text.chars().nth(40).is_some() { "…" } else { "" })
}

/// A value as a message names it.
pub fn shown(node: Node<'_>) -> String {
    match node.value_type() {
        None => "nothing".to_owned(),
        Some(ValueType::Text) => quoted(node.str().unwrap_or_default()),
        Some(container @ (ValueType::List | ValueType::Object)) => container.noun().to_owned(),
        Some(_) => node.raw().chars().take(40).collect(),
    }
}

/// `1 error`, `2 errors`, `3 categories`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {}", if count == 1 { noun.to_owned() } else { plural(noun) })
}

/// `38 KB`, `1.5 MB`. It rounds up, so that a size over a limit never reads as the limit.
pub fn byte_size(bytes: usize) -> String {
    match bytes {
        0..1024 => counted(bytes, "byte"),
        1024..=1_047_552 => format!("{} KB", bytes.div_ceil(1024)),
        _ => format!("{} MB", (bytes as f64 / 1048576.0 * 10.0).ceil() / 10.0),
    }
}

pub fn plural(noun: &str) -> String {
    match noun.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o'])) {
        Some(stem) => format!("{stem}ies"),
        None if noun.ends_with(['s', 'x']) => format!("{noun}es"),
        None => format!("{noun}s"),
    }
}

/// `a town`, `an outpost`.
pub fn with_article(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with(|c| "aeiouAEIOU".contains(c)) { "an" } else { "a" })
}

pub fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

/// A label made from an id: `turn-end` gives `Turn end`.
pub fn from_id(id: &str) -> String {
    capitalised(&id.replace(['-', '_'], " "))
}

/// A free id made from a label: lower-case letters and digits joined by `joint`, starting with a letter and at most
/// 36 characters long. A label without Latin letters gives `fallback` and a number.
pub fn id_from_label(label: &str, joint: char, fallback: &str, is_taken: impl Fn(&str) -> bool) -> String {
    ids_from_label(label, joint, fallback).find(|id| !is_taken(id)).unwrap_or_default()
}

/// The ids that [`id_from_label`] tries, in order and without end.
pub fn ids_from_label(label: &str, joint: char, fallback: &str) -> impl Iterator<Item = String> + use<> {
    let slug = |text: &str| {
        let text = text.to_lowercase().replace(['\'', '’'], "");
        let words: Vec<&str> =
            text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
        words.join(&joint.to_string())
    };
    let (own, fallback) = (slug(&label.chars().map(without_accent).collect::<String>()), slug(fallback));
    let first = if own.is_empty() { 1 } else { 0 };
    let mut stem = match own.chars().next() {
        Some(c) if c.is_ascii_alphabetic() => own,
        Some(_) => format!("{fallback}{joint}{own}"),
        None => fallback,
    };
    stem.truncate(32);
    let stem = stem.trim_end_matches(joint).to_owned();
    (first..).map(move |n: usize| if n == 0 { stem.clone() } else { format!("{stem}{joint}{}", n + 1 - first) })
}

fn without_accent(c: char) -> char {
    const LETTERS: [(&str, char); 10] = [
        ("àáâãäåāăą", 'a'),
        ("çćč", 'c'),
        ("èéêëēęě", 'e'),
        ("ìíîïī", 'i'),
        ("ñńň", 'n'),
        ("òóôõöøōő", 'o'),
        ("ßśšş", 's'),
        ("ùúûüūůű", 'u'),
        ("ýÿ", 'y'),
        ("źżž", 'z'),
    ];
    let lower = c.to_lowercase().next().unwrap_or(c);
    LETTERS.iter().find(|(accented, _)| accented.contains(lower)).map_or(c, |(_, plain)| *plain)
}

/// A number as JavaScript prints it: `3`, `0.25`, `1e+21`, and never `-0`.
pub fn numeral(n: f64) -> String {
    match n.abs() {
        0.0 => "0".to_owned(),
        f64::INFINITY => if n < 0.0 { "-Infinity" } else { "Infinity" }.to_owned(),
        1e21.. => format!("{n:e}").replace('e', "e+"),
        ..1e-6 => format!("{n:e}"),
        _ => n.to_string(),
    }
}
