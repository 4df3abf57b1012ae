//! The package file: one JSON object that holds a manifest and each member in base64.

use base64::{
    Engine, alphabet,
    engine::{GeneralPurpose, general_purpose::PAD_INDIFFERENT},
    prelude::BASE64_STANDARD,
};
use rayon::prelude::*;
use serde_json::Value;

use crate::{
    document::{Document, Node, Syntax, Text},
    ruleset::{
        check::package::PACKAGE_MEMBER,
        model::files::{ENVELOPE, Member, PACKAGE_FORMAT, RULESET, members},
    },
    shape::Problems,
};

/// The Engine takes 53.
const MOST_MEMBERS: usize = 500;

pub fn is_package_file(root: Node<'_>) -> bool {
    root.get("format").str() == Some(PACKAGE_FORMAT)
}

/// Takes the members out. One that cannot be read stays in the envelope, where the checks find it.
pub fn unpack(file: &Text, problems: &mut Problems) -> Result<Document, String> {
    const LENIENT: GeneralPurpose =
        GeneralPurpose::new(&alphabet::STANDARD, PAD_INDIFFERENT.with_decode_allow_trailing_bits(true));
    let packed: Vec<(&str, Node<'_>)> = file.root().get("files").members().collect();
    if packed.len() > MOST_MEMBERS {
        return Err(format!("This package file holds {} files; Rulesmith opens up to {MOST_MEMBERS}", packed.len()));
    }
    let decoded = packed.into_par_iter().filter_map(|(path, node)| {
        let (member, encoded) = (Member::of(path)?, node.str()?);
        let strict = BASE64_STANDARD.decode(encoded).ok();
        let is_strict = strict.is_some();
        let bytes = strict.or_else(|| LENIENT.decode(encoded.split_whitespace().collect::<String>()).ok())?;
        Some((Text::new(path, std::str::from_utf8(&bytes).ok()?, member.syntax()), node, is_strict))
    });
    let decoded: Vec<(Text, Node<'_>, bool)> = decoded.collect();
    let main = decoded.iter().find(|(text, ..)| &**text.name() == RULESET);
    let main = main.ok_or(format!("This package file holds no {RULESET} that can be read as base64 of UTF-8 text"))?;
    let mut document = Document::new(main.0.clone());
    let blanks = decoded.iter().map(|(_, node, _)| (*node, "\"\"".to_owned()));
    let envelope = Text::new(ENVELOPE, &replaced(file, blanks), Syntax::JSON);
    for (text, _, is_strict) in decoded {
        if !is_strict {
            let message = format!("The base64 of {} has spaces or wrong padding. Saving mends that", text.name());
            problems.add_at(&PACKAGE_MEMBER, envelope.address("files").child(&**text.name()), message);
        }
        document.add(text);
    }
    document.add(envelope);
    Ok(document)
}

/// The package file of a [refreshed](crate::ruleset::model::manifest::refreshed) document.
/// `None` while its envelope has broken syntax.
pub fn pack(document: &Document) -> Option<String> {
    let envelope = document.text(ENVELOPE).filter(|envelope| !envelope.is_broken())?;
    let mut filled = Vec::new();
    for (path, _, text) in members(document) {
        let slot = envelope.root().get("files").get(path).present()?;
        filled.push((slot, Value::from(BASE64_STANDARD.encode(text.source())).to_string()));
    }
    Some(replaced(envelope, filled))
}

/// A text's source with other source in place of some values, none of which is inside another.
fn replaced<'a>(text: &Text, values: impl IntoIterator<Item = (Node<'a>, String)>) -> String {
    let mut values: Vec<_> = values.into_iter().map(|(node, source)| (node.range(), source)).collect();
    values.sort_by_key(|(range, _)| range.start);
    let (mut source, mut copied) = (String::new(), 0);
    for (range, new) in values {
        source.extend([&*text.slice(copied..range.start), &new]);
        copied = range.end;
    }
    source + &text.slice(copied..text.len())
}
