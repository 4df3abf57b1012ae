//! Small pieces of English for messages, and ids made from labels.

use std::fmt::Display;

use crate::document::{Node, ValueType};

/// The candidate that a misspelt word most likely meant.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: Vec<char> = plain_letters(word).collect();
    let limit = (word.len() / 3).clamp(1, 3).min(word.len().checked_sub(1)?);
    let (mut best, mut letters) = (None, Vec::new());
    for candidate in candidates {
        letters.clear();
        // One letter more than can match is enough to refuse a longer candidate.
        letters.extend(plain_letters(candidate).take(word.len() + limit + 1));
        let to_beat = best.map_or(limit + 1, |(edits, _)| edits);
        if let Some(edits) = (0..to_beat).find(|edits| is_within(&word, &letters, *edits)) {
            best = Some((edits, candidate));
        }
    }
    best.map(|(_, candidate)| candidate)
}

fn plain_letters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|c| !matches!(c, '_' | '-' | ' ')).flat_map(char::to_lowercase)
}

/// Whether so many edits turn one word into the other. An edit adds, drops or changes a letter, or swaps two. For a
/// few edits the cost is linear in the length.
fn is_within(a: &[char], b: &[char], edits: usize) -> bool {
    if a.len().abs_diff(b.len()) > edits {
        return false;
    }
    let shared = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let (a, b) = (&a[shared..], &b[shared..]);
    let ([a_first, a_rest @ ..], [b_first, b_rest @ ..]) = (a, b) else { return true };
    let Some(left) = edits.checked_sub(1) else { return false };
    let is_swap = a_rest.first() == Some(b_first) && b_rest.first() == Some(a_first);
    is_within(a_rest, b_rest, left)
        || is_within(a_rest, b, left)
        || is_within(a, b_rest, left)
        || (is_swap && is_within(&a_rest[1..], &b_rest[1..], left))
}

/// `a, b or c`, cut short after a dozen.
pub fn listed<T: Display>(words: impl IntoIterator<Item = T>, last_joint: &str) -> String {
    let mut rest = words.into_iter();
    let mut words: Vec<String> = rest.by_ref().take(13).map(|word| word.to_string()).collect();
    if words.len() > 12 {
        let more = words.drain(10..).count() + rest.count();
        words.push(format!("{more} more"));
    }
    match words.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {last_joint} {last}", rest.join(", ")),
        _ => words.concat(),
    }
}

/// The parts that are not empty, with a joint between them.
pub fn joined<T: AsRef<str>>(parts: impl IntoIterator<Item = T>, joint: &str) -> String {
    let mut text = String::new();
    for part in parts.into_iter().filter(|part| !part.as_ref().is_empty()) {
        text.push_str(if text.is_empty() { "" } else { joint });
        text.push_str(part.as_ref());
    }
    text
}

/// Text in quotes, cut short when it is long.
pub fn quoted(text: &str) -> String {
    let short: String = text.chars().take(40).map(|c| if c.is_control() { '␣' } else { c }).collect();
    format!("\"{short}{}\"", if text.chars().nth(40).is_some() { "…" } else { "" })
}

/// Text of at most so many characters: up to the end of a sentence if that keeps half, or else of a word, with `…`.
pub fn shortened(text: &str, most: usize) -> String {
    let Some((limit, _)) = text.char_indices().nth(most) else { return text.to_owned() };
    let ends_sentence = |(at, c): &(usize, char)| {
        let after = &text[at + c.len_utf8()..];
        let starts_another = after.starts_with(' ') && !after.trim_start().starts_with(char::is_lowercase);
        "。！？".contains(*c) || (".!?".contains(*c) && starts_another)
    };
    let sentence = text[..limit].char_indices().rev().find(ends_sentence).map(|(at, c)| at + c.len_utf8());
    if let Some(end) = sentence.filter(|end| *end >= limit / 2) {
        return text[..end].to_owned();
    }
    let room = &text[..text[..limit].char_indices().next_back().map_or(0, |(at, _)| at)];
    let word = room.rfind([' ', '，', '、', '；']).filter(|end| *end >= limit / 2).unwrap_or(room.len());
    format!("{}…", room[..word].trim_end_matches([' ', ',', ';', ':']))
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

/// What follows the bullet or the number of a line in a list. `None` for a line that has neither.
pub fn without_bullet(line: &str) -> Option<&str> {
    let is_bullet = |mark: &str| {
        let number = mark.strip_suffix(['.', ')']).filter(|digits| digits.parse::<u32>().is_ok());
        number.is_some() || ["-", "*", "+", "•", "◦", "▪", "·", "–"].contains(&mark)
    };
    let line = line.trim_start();
    let unspaced = line.strip_prefix(['-', '•']).filter(|rest| rest.starts_with(char::is_alphabetic));
    unspaced.or(line.split_once([' ', '\t']).filter(|(mark, _)| is_bullet(mark)).map(|(_, rest)| rest))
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
        None if noun == "die" => "dice".to_owned(),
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

/// A label as it stands within a sentence: `Add price level`, but `Change GM invents items`.
pub fn in_sentence(label: &str) -> String {
    let is_initials = |word: &str| word.chars().filter(|c| c.is_uppercase()).count() > 1;
    let word = |word: &str| if is_initials(word) { word.to_owned() } else { word.to_lowercase() };
    label.split(' ').map(word).collect::<Vec<_>>().join(" ")
}

/// A label made from an id: `turn-end` gives `Turn end`.
pub fn from_id(id: &str) -> String {
    capitalised(&id.replace(['-', '_'], " "))
}

/// `damageDice` as `damage Dice`.
pub fn split_camel_case(text: &str) -> String {
    let mut split = String::new();
    for c in text.chars() {
        if c.is_uppercase() && split.ends_with(char::is_lowercase) {
            split.push(' ');
        }
        split.push(c);
    }
    split
}

/// `label`, or `label 2` and so on when that is taken.
pub fn free_label(label: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = |n| if n == 1 { label.to_owned() } else { format!("{label} {n}") };
    (1..).map(numbered).find(|label| !is_taken(label)).unwrap_or_default()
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::nearest;
    use crate::testing::seeded;

    #[test]
    fn a_very_long_id_is_still_matched() {
        let (unlike, meant) = ("b".repeat(100_000), "a".repeat(100_000));
        assert_eq!(nearest(&format!("x{meant}"), [unlike.as_str(), meant.as_str()]), Some(meant.as_str()));
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn the_nearest_word_is_the_first_with_the_fewest_edits(
            word in "[abc]{0,10}",
            candidates in prop::collection::vec("[abc]{0,12}", 0..6),
        ) {
            let scored = candidates.iter().map(|candidate| (strsim::osa_distance(&word, candidate), candidate.as_str()));
            let close = scored.filter(|(edits, _)| *edits <= (word.len() / 3).clamp(1, 3) && *edits < word.len());
            let expected = close.min_by_key(|(edits, _)| *edits).map(|(_, candidate)| candidate);
            prop_assert_eq!(nearest(&word, candidates.iter().map(String::as_str)), expected);
        }
    }

    #[test]
    fn long_text_is_cut_at_a_sentence_or_else_at_a_word() {
        let cases = [
            ("It rolls. It turns. It stops.", 22, "It rolls. It turns."),
            ("It weighs 2 lb. and rolls on and on", 24, "It weighs 2 lb. and…"),
            ("一把好刀。削铁如泥，吹毛断发。", 9, "一把好刀。"),
            ("削铁如泥吹毛断发", 5, "削铁如泥…"),
            ("Short.", 6, "Short."),
        ];
        for (text, most, short) in cases {
            assert_eq!(super::shortened(text, most), short);
        }
    }

    #[test]
    fn initials_keep_their_capitals_within_a_sentence() {
        assert_eq!(["GM invents items", "Price level"].map(super::in_sentence), ["GM invents items", "price level"]);
    }
}
