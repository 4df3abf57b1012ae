//! The checks on one mod's files as they are written.

use super::{
    codes::*,
    mods::{Layer, MODINFO, Sort, holds_entries, sort_of},
    shape::{ENTITIES, LISTS},
};
use crate::{
    document::{Change, Document, Node, Syntax, Text, ValueType, number},
    games::checking::{JSON_SYNTAX, regraded, shape_problems},
    shape::{Names, Problem, Problems, Safety, Shape, codes as shared},
    text::words::{self, nearest, quoted, shown},
};

const LANGUAGES: [&str; 13] =
    ["enUS", "ruRU", "deDE", "frFR", "esES", "itIT", "ptBR", "plPL", "trTR", "jaJP", "koKR", "zhCN", "zhTW"];
const WORKSHOP_KEYS: [&str; 4] = ["steam_id", "created_time", "changed_time", "author"];

pub fn check(document: &Document, names: &Names, layer: &Layer<'_>, problems: &mut Problems) {
    if let (None, Some(folder), Some(first)) =
        (layer.info(), layer.folder.filter(|folder| !folder.is_empty()), layer.texts.first())
    {
        let info = serde_json::json!({"title": words::from_id(layer.folder_name()), "order": 0});
        let create = Change::Create {
            file: format!("{folder}{MODINFO}").into(),
            text: format!("{info:#}\n"),
            syntax: Syntax::JSON,
        };
        let problem = problems.add(
            &MODINFO_MISSING,
            first.root(),
            format!("The game skips {}, which has no {MODINFO}", quoted(layer.folder_name())),
        );
        problem.fix(Safety::Guess, format!("Add a {MODINFO}"), [create]);
    }
    for text in &layer.texts {
        match sort_of(text) {
            Sort::Translation => language(document, text, problems),
            _ if text.is_broken() => {}
            _ if !text.root().is_object() => {
                problems.add(&JSON_SYNTAX, text.root(), "The file must be one object, between { and }");
            }
            Sort::Info => info(text.root(), layer.folder_name(), problems),
            sort @ (Sort::Entities | Sort::Lists) => data(document, names, sort, text, problems),
        }
    }
}

fn language(document: &Document, text: &Text, problems: &mut Problems) {
    let Some((folder, name)) = text.name().trim_end_matches(".json").rsplit_once('/') else { return };
    if !LANGUAGES.contains(&name) {
        let problem = problems.add(
            &LANGUAGE_FILE,
            text.root(),
            format!("{} is none of the game's languages: {}", quoted(name), LANGUAGES.join(", ")),
        );
        if let Some(to) = nearest(name, LANGUAGES)
            .map(|near| format!("{folder}/{near}.json"))
            .filter(|to| document.text(to).is_none())
        {
            problem.fix(
                Safety::Guess,
                format!("Rename it {to}"),
                [Change::Rename { from: text.name().clone(), to: to.into() }],
            );
        }
    }
}

fn info(info: Node<'_>, folder: &str, problems: &mut Problems) {
    if info.get("title").as_text().is_none_or(|title| title.trim().is_empty()) {
        problems.add_under(&MODINFO_TITLE, info, "title", "The mod has no title");
    }
    if let Some(order) = info.get("order").present().filter(|order| order.num().is_none()) {
        let problem =
            problems.add(&ORDER_TYPE, order, format!("The order must be a number, and {} counts as 0", shown(order)));
        if let Some(meant) =
            order.str().and_then(|text| text.trim().parse::<f64>().ok()).filter(|meant| meant.is_finite())
        {
            problem.fix_by_setting(Safety::Safe, number(meant));
        }
    }
    if info.get("steam_id").as_text() == Some(folder) {
        let message = "Unless you are its author, the game overwrites this folder from the Workshop at every start. To build on it, remove its Workshop keys and rename the folder";
        let changes = WORKSHOP_KEYS.map(|key| Change::Remove(info.address().child(key)));
        problems.add(&WORKSHOP_COPY, info.get("steam_id"), message).fix(
            Safety::Guess,
            "Remove the Workshop keys",
            changes,
        );
    }
}

fn data(document: &Document, names: &Names, sort: Sort, text: &Text, problems: &mut Problems) {
    let shape: &Shape = if sort == Sort::Lists { &LISTS } else { &ENTITIES };
    problems.0.extend(
        shape_problems(document, names, shape, text).into_iter().filter_map(|problem| recoded(document, sort, problem)),
    );
    let mut pending = vec![text.root()];
    while let Some(node) = pending.pop() {
        if node.value_type() == Some(ValueType::Null) {
            problems
                .add(&NULL, node, "null does not delete anything. Leave the key out, or give an entry a chance of 0")
                .fix_by_removing(Safety::Guess);
        }
        pending.extend(node.items().chain(node.members().map(|(_, member)| member)));
    }
}

/// A problem of shape under this game's code; `None` where the guide does not say enough to call it one.
fn recoded(document: &Document, sort: Sort, mut problem: Problem) -> Option<Problem> {
    let (node, steps) = (document.node(&problem.address), problem.address.steps());
    let step = |depth: usize| steps.get(depth).map(ToString::to_string).unwrap_or_default();
    let is_lists = sort == Sort::Lists;
    let has_entries =
        || holds_entries(&step(0)) || node.text().root().get(&step(0)).items().any(|entry| entry.has("obj"));
    let is_uncertain = if is_lists { !has_entries() } else { ["Mods", "ModableVals", "Childs"].contains(&&*step(1)) };
    let is_slip = problem.fixes.iter().flat_map(|fix| &fix.changes).any(|change| {
        matches!(change, Change::RenameKey(_, near) if strsim::osa_distance(&near.to_lowercase(), &step(steps.len() - 1).to_lowercase()) <= 1)
    });
    problem.code = match (problem.code == &shared::UNKNOWN_KEY, steps.len() == 2 && !is_lists, is_slip) {
        (true, ..) if is_lists && is_uncertain => return None,
        (true, true, true) => regraded!(UNKNOWN_COMPONENT, Warning),
        (true, true, false) => &UNKNOWN_COMPONENT,
        (true, false, true) => regraded!(UNKNOWN_FIELD, Warning),
        (true, false, false) => &UNKNOWN_FIELD,
        _ if problem.code == &shared::BAD_CHOICE => &ENUM,
        _ if [&UNKNOWN_ENTITY, &UNKNOWN_LIST, &UNKNOWN_SLOT].contains(&problem.code) && node.str() != Some("") => {
            problem.code
        }
        _ if is_uncertain || node.value_type() == Some(ValueType::Null) => return None,
        _ if problem.code == &ENTRY_NO_OBJ => &ENTRY_NO_OBJ,
        _ if problem.code == &shared::WRONG_TYPE || problem.code == &shared::OUT_OF_RANGE => &WRONG_TYPE,
        _ => return None,
    };
    Some(problem)
}
