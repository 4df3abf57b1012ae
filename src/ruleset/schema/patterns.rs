//! The rules on the characters of ids, references, dice and prose.

use super::codes::{BAD_CHARACTER, BAD_DICE, BAD_ID, BAD_REFERENCE};
use crate::{
    odds::Dice,
    shape::{Pattern, Safety},
    text::{
        number,
        words::{id_from_label, quoted},
    },
};

pub const LONGEST_ID: usize = 40;

/// The ruleset ids that the Engine keeps for itself.
pub const RESERVED_IDS: [&str; 2] = ["engine-legacy", "traditional"];

pub static ID: Pattern = Pattern {
    code: &BAD_ID,
    regex: "^[a-z][a-z0-9_]*$",
    fault: |text| unless(is_id(text), text, "an id. Use a to z, digits and _, and start with a letter"),
    repair: |text| Some((id_from_label(text, '_', "id", |_| false), Safety::Guess)),
    example: "new",
};

pub static ENTRY_ID: Pattern = Pattern {
    code: &BAD_ID,
    regex: "^[a-z0-9]+(-[a-z0-9]+)*$",
    fault: |text| unless(is_joined(text, '-'), text, "an id. Use a to z and digits, with single hyphens between words"),
    repair: |text| Some((id_from_label(text, '-', "item", |_| false), Safety::Guess)),
    example: "new",
};

pub static ICON: Pattern = Pattern {
    code: &BAD_ID,
    regex: "^ic_[a-z0-9]+(_[a-z0-9]+)*$",
    fault: |text| unless(is_picture(text, "ic_"), text, "the name of an icon, such as \"ic_long_sword\""),
    repair: |text| as_picture(text, "ic_"),
    example: "ic_item",
};

pub static ZONE_ART: Pattern = Pattern {
    code: &BAD_ID,
    regex: "^bz_[a-z0-9]+(_[a-z0-9]+)*$",
    fault: |text| unless(is_picture(text, "bz_"), text, "the name of a zone's picture, such as \"bz_fog\""),
    repair: |text| as_picture(text, "bz_"),
    example: "bz_fog",
};

const fn reference(regex: &'static str, fault: fn(&str) -> Option<String>) -> Pattern {
    let repair = |text: &str| Some((as_reference(text)?, Safety::Guess));
    Pattern { code: &BAD_REFERENCE, regex, fault, repair, example: "catalog/entry" }
}

pub static ITEM_REF: Pattern = reference("^[a-z][a-z0-9_]{0,39}/[a-z0-9]+(-[a-z0-9]+)*$", |text| {
    reference_fault(text, |catalog, entry| is_allowed_id(catalog) && is_joined(entry, '-'))
});

pub static ENTRY_REF: Pattern = reference("^[a-z][a-z0-9_]*/[a-z0-9]+(-[a-z0-9]+)*$", |text| {
    reference_fault(text, |catalog, entry| is_id(catalog) && is_joined(entry, '-'))
});

/// The entry's part may hold underscores too.
pub static STORED_REF: Pattern = reference("^[a-z][a-z0-9_]*/[a-z0-9][a-z0-9_-]*$", |text| {
    let is_entry = |entry: &str| entry.starts_with(is_plain) && entry.chars().all(|c| is_plain(c) || "_-".contains(c));
    reference_fault(text, |catalog, entry| is_id(catalog) && is_entry(entry))
});

pub static LOOSE_REF: Pattern = reference("^[^/]+/[^/]+$", |text| {
    reference_fault(text, |catalog, entry| !catalog.is_empty() && !entry.is_empty() && !entry.contains('/'))
});

pub static DICE: Pattern = Pattern {
    code: &BAD_DICE,
    regex: "^[1-9][0-9]{0,2}d([2-9]|[1-9][0-9]{1,3})([+-][0-9]{1,4})?$",
    fault: |text| unless(is_dice(text), text, "dice as the Engine reads them, such as \"2d6\" or \"1d8+3\""),
    repair: as_dice,
    example: "1d6",
};

/// Text that reaches the Game Master's prompt.
pub static PROMPT_SAFE: Pattern = Pattern {
    code: &BAD_CHARACTER,
    regex: r"^(?![\s\S]*(\{\{|\}\}))[^\u0000-\u001f\u007f\u0085\u2028\u2029\[\]]*$",
    fault: |text| {
        let text = unusual(text)?;
        let double = ["{{", "}}"].into_iter().find(|double| text.contains(double)).map(quoted);
        let refused = text.chars().find(|c| breaks_prompt(*c) || matches!(c, '[' | ']')).map(named).or(double)?;
        Some(format!("The Game Master reads this text, so it may not hold {refused}"))
    },
    repair: |text| {
        let (line, safety) = on_one_line(text, breaks_prompt);
        let mut safe = line.replace('[', "(").replace(']', ")");
        while safe.contains("{{") || safe.contains("}}") {
            safe = safe.replace("{{", "{").replace("}}", "}");
        }
        let safety = if safe == line { safety } else { Safety::Guess };
        Some((safe, safety))
    },
    example: "Unnamed",
};

/// Text that only players read.
pub static PLAIN: Pattern = Pattern {
    code: &BAD_CHARACTER,
    regex: r"^[^\u0000-\u001f\u007f-\u009f\u2028\u2029]*$",
    fault: |text| {
        let refused = unusual(text)?.chars().find(|c| breaks_line(*c))?;
        Some(format!("This text may not hold {}", named(refused)))
    },
    repair: |text| Some(on_one_line(text, breaks_line)),
    example: "",
};

fn unless(is_fine: bool, text: &str, wanted: &str) -> Option<String> {
    (!is_fine).then(|| format!("{} is not {wanted}", quoted(text)))
}

fn is_plain(c: char) -> bool {
    c.is_ascii_lowercase() || c.is_ascii_digit()
}

fn is_id(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_lowercase()) && text.bytes().all(|byte| is_plain(byte.into()) || byte == b'_')
}

/// Whether a text can be the id of a declared thing, in its length too.
pub fn is_allowed_id(text: &str) -> bool {
    is_id(text) && text.len() <= LONGEST_ID
}

fn is_joined(text: &str, joint: char) -> bool {
    let is_word = |word: &[u8]| !word.is_empty() && word.iter().all(|byte| is_plain((*byte).into()));
    text.as_bytes().split(|byte| char::from(*byte) == joint).all(is_word)
}

fn is_picture(text: &str, prefix: &str) -> bool {
    text.strip_prefix(prefix).is_some_and(|name| is_joined(name, '_'))
}

fn as_picture(text: &str, prefix: &str) -> Option<(String, Safety)> {
    let name = id_from_label(text, '_', "picture", |_| false);
    Some((format!("{prefix}{}", name.strip_prefix(prefix).unwrap_or(&name)), Safety::Guess))
}

fn reference_fault(text: &str, is_fine: impl Fn(&str, &str) -> bool) -> Option<String> {
    let is_fine = text.split_once('/').is_some_and(|(catalog, entry)| is_fine(catalog, entry));
    unless(is_fine, text, "a catalog's id, a slash and an entry's id, such as \"gear/long-sword\"")
}

fn as_reference(text: &str) -> Option<String> {
    let text = text.to_lowercase();
    let (catalog, entry) = text.split_once(['/', '\\', ':', '.', '／'])?;
    Some(format!("{}/{}", catalog.trim().replace([' ', '-'], "_"), entry.trim().replace([' ', '_'], "-")))
}

fn is_dice(text: &str) -> bool {
    Dice::parse(text).is_some()
}

/// Mends capitals, spaces, full-width characters and a missing count.
fn as_dice(text: &str) -> Option<(String, Safety)> {
    let text = number::plain(text).replace('–', "-").to_lowercase();
    let words: Vec<&str> = text.split_whitespace().collect();
    let is_digit = |c: char| c.is_ascii_digit();
    if words.windows(2).any(|pair| pair[0].ends_with(is_digit) && pair[1].starts_with(is_digit)) {
        return None;
    }
    let dice = words.concat();
    Some((if dice.starts_with('d') { format!("1{dice}") } else { dice }, Safety::Safe))
}

/// `None` for ASCII letters, digits and common punctuation, which most prose is. With no early exit, many bytes are tested
/// at once.
fn unusual(text: &str) -> Option<&str> {
    let is_unusual = |byte| !matches!(byte, b' '..=b'Z' | b'a'..=b'z');
    text.bytes().fold(false, |any, byte| any | is_unusual(byte)).then_some(text)
}

fn breaks_prompt(c: char) -> bool {
    c.is_ascii_control() || matches!(c, '\u{85}' | '\u{2028}' | '\u{2029}')
}

fn breaks_line(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}' | '\u{2029}')
}

fn named(c: char) -> String {
    match c {
        '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => "a line break".to_owned(),
        '\t' => "a tab".to_owned(),
        '[' | ']' => "square brackets".to_owned(),
        _ => format!("the invisible character U+{:04X}", c as u32),
    }
}

/// Puts one space for each run of refused characters. That is safe when they were all meant as white space.
fn on_one_line(text: &str, is_refused: fn(char) -> bool) -> (String, Safety) {
    let pieces: Vec<&str> = text.split(is_refused).map(|piece| piece.trim_matches(' ')).collect();
    let is_spacing = text.chars().filter(|c| is_refused(*c)).all(char::is_whitespace);
    let line = pieces.into_iter().filter(|piece| !piece.is_empty()).collect::<Vec<_>>().join(" ");
    (line, Safety::safe_if(is_spacing && !may_be_path(text)))
}

/// Whether a tab or a line break may be a backslash and the first letter of a name, as in `C:\notes\test`.
fn may_be_path(text: &str) -> bool {
    let is_escape = |c: char| matches!(c, '\n' | '\r' | '\t' | '\u{c}');
    let goes_on_a_name = |c: char| c.is_ascii_graphic() && !c.is_ascii_uppercase();
    let mut pairs = text.chars().zip(text.chars().skip(1));
    pairs.any(|(a, b)| (is_escape(a) && goes_on_a_name(b)) || (matches!(a, ':' | '\\') && is_escape(b)))
}
