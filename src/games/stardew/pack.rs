//! Content Patcher packs: which patches edit the monsters, and what each does to a table.

use rustc_hash::{FxHashMap, FxHashSet};

use super::line::{DROPS, FIELDS, has_token, split};
use crate::document::{Document, Node, Text};

/// One monster's fields. `None` is a field that only the base table knows.
pub type Fields = Vec<Option<String>>;

#[derive(Clone, Debug, Default)]
pub struct Table {
    pub monsters: Vec<(String, Fields)>,
    /// Where each key is in `monsters`.
    positions: FxHashMap<String, usize>,
    /// Whether a monster that is not here does not exist.
    pub is_whole: bool,
}

#[derive(Clone, Copy)]
pub struct Patch<'a> {
    pub node: Node<'a>,
    /// Its own `When`, or that of the patch that included it.
    pub when: Option<Node<'a>>,
}

/// One thing that a patch does to one monster.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    pub monster: &'a str,
    /// The new line, the field's new value, or the operation.
    pub node: Node<'a>,
    /// Where the monster is named.
    pub naming: Node<'a>,
    pub action: Action<'a>,
}

#[derive(Clone, Copy)]
pub enum Action<'a> {
    Entry,
    /// With the field's index as written.
    Field(&'a str),
    /// On the field with that index, or on the whole line.
    Text(Option<&'a str>),
}

pub fn changes(root: Node<'_>) -> Node<'_> {
    root.get_any_case("Changes")
}

pub fn is(node: Node<'_>, key: &str, word: &str) -> bool {
    node.get_any_case(key).str().is_some_and(|text| text.trim().eq_ignore_ascii_case(word))
}

/// Whether one asset name is that of the monster table. Older packs write the file's ending too.
pub fn is_monsters(target: &str) -> bool {
    target.trim().replace('\\', "/").to_ascii_lowercase().trim_end_matches(".xnb") == "data/monsters"
}

pub fn targets_monsters(patch: Node<'_>) -> bool {
    patch.get_any_case("Target").str().unwrap_or_default().split(',').any(is_monsters)
}

/// Whether a patch includes files, or loads one as the table.
pub fn reads_files(patch: Node<'_>) -> bool {
    is(patch, "Action", "Include") || (is(patch, "Action", "Load") && targets_monsters(patch))
}

/// The paths that a patch [reads](reads_files), but for those with a token.
pub fn files(patch: Node<'_>) -> Vec<String> {
    let paths = patch.get_any_case("FromFile").str().filter(|_| reads_files(patch)).unwrap_or_default();
    let tidied = |path: &str| {
        let parts: Vec<&str> = path.trim().split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
        parts.join("/")
    };
    split(paths, b',').into_iter().map(tidied).filter(|path| !path.is_empty() && !has_token(path)).collect()
}

/// Whether a text operation appends or prepends to a monster's drops.
pub fn adds_drops(operation: Node<'_>) -> bool {
    let field = operation.get_any_case("Target").nth(2).as_text().and_then(field_index);
    field == Some(DROPS) && ["Append", "Prepend"].iter().any(|word| is(operation, "Operation", word))
}

/// The texts of a document by their paths in any letter case.
pub struct Texts<'a>(FxHashMap<String, &'a Text>);

impl<'a> Texts<'a> {
    pub fn of(document: &'a Document) -> Self {
        Self(document.texts().map(|text| (text.name().to_lowercase(), text)).collect())
    }

    pub fn get(&self, path: &str) -> Option<&'a Text> {
        self.0.get(&path.to_lowercase()).copied()
    }
}

pub fn field_index(written: &str) -> Option<usize> {
    written.trim().parse().ok().filter(|index| *index < FIELDS.len())
}

/// A field's value as the game gets it: `30.0` is `30`, and null is empty.
pub fn field_text(node: Node<'_>) -> String {
    node.num().map_or_else(|| node.as_text().unwrap_or_default().to_owned(), |number| number.to_string())
}

/// The patches on the monsters, included ones too, in the order they apply.
pub fn patches(document: &Document) -> Vec<Patch<'_>> {
    fn items<'a>(root: Node<'a>, when: Option<Node<'a>>) -> Vec<Patch<'a>> {
        let patch = |node: Node<'a>| Patch {
            node,
            when: Some(node.get_any_case("When")).filter(|own| !own.is_empty()).or(when),
        };
        changes(root)
            .items()
            .filter(|_| !root.text().is_broken())
            .map(patch)
            .collect::<Vec<_>>()
            .into_iter()
            .rev()
            .collect()
    }
    let (mut found, mut pending) = (Vec::new(), items(document.main().root(), None));
    let (present, mut seen) = (Texts::of(document), FxHashSet::from_iter([document.main().name()]));
    while let Some(patch) = pending.pop() {
        if is(patch.node, "Action", "Include") {
            let texts = files(patch.node).into_iter().rev().filter_map(|file| present.get(&file));
            let unseen = texts.filter(|text| seen.insert(text.name()));
            pending.extend(unseen.flat_map(|text| items(text.root(), patch.when)));
        } else if targets_monsters(patch.node) {
            found.push(patch);
        }
    }
    found.sort_by_key(|patch| (!is(patch.node, "Action", "Load"), priority(patch.node)));
    found
}

fn priority(patch: Node<'_>) -> i64 {
    let text = patch.get_any_case("Priority").str().unwrap_or_default().replace(' ', "").to_ascii_lowercase();
    let (word, offset) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
    let base =
        [("early", -1000), ("late", 1000)].into_iter().find(|(name, _)| *name == word).map_or(0, |(_, base)| base);
    base + i64::from(offset.parse::<i32>().unwrap_or(0))
}

impl<'a> Patch<'a> {
    /// In the order they apply. A patch with a `TargetField` works inside some other value, and gives none.
    pub fn steps(self) -> Vec<Step<'a>> {
        let part = |key| self.node.get_any_case(key);
        if !is(self.node, "Action", "EditData") || !part("TargetField").is_empty() {
            return Vec::new();
        }
        let entries = part("Entries").members().map(|(monster, node)| Step {
            monster,
            node,
            naming: node,
            action: Action::Entry,
        });
        let fields = part("Fields").members().flat_map(|(monster, naming)| {
            naming.members().map(move |(index, node)| Step { monster, node, naming, action: Action::Field(index) })
        });
        let operations = part("TextOperations").items().filter_map(|node| {
            let target = node.get_any_case("Target");
            let part = target.nth(0).str()?;
            let on_field = part.eq_ignore_ascii_case("Fields");
            if !on_field && !part.eq_ignore_ascii_case("Entries") {
                return None;
            }
            let action = Action::Text(on_field.then(|| target.nth(2).as_text().unwrap_or_default()));
            Some(Step { monster: target.nth(1).str()?, node, naming: target.nth(1), action })
        });
        entries.chain(fields).chain(operations).collect()
    }

    /// The table that this patch puts in the place of the game's.
    pub fn loads(self, document: &Document) -> Option<Table> {
        let file = files(self.node).into_iter().next()?;
        Some(Table::of(Texts::of(document).get(&file)?.root()))
    }
}

pub fn fields_of(line: &str) -> Fields {
    split(line, b'/').into_iter().map(|field| Some(field.to_owned())).collect()
}

/// The line, when every field of it is known.
pub fn line_of(fields: &Fields) -> Option<String> {
    Some(fields.iter().map(Option::as_deref).collect::<Option<Vec<_>>>()?.join("/"))
}

impl Table {
    pub fn of(lines: Node<'_>) -> Self {
        let monsters = lines.members().filter_map(|(key, line)| Some((key.to_owned(), fields_of(line.str()?))));
        let monsters: Vec<(String, Fields)> = monsters.collect();
        let positions = monsters.iter().enumerate().map(|(at, (key, _))| (key.clone(), at)).collect();
        Self { monsters, positions, is_whole: true }
    }

    pub fn get(&self, monster: &str) -> Option<&Fields> {
        self.positions.get(monster).map(|at| &self.monsters[*at].1)
    }

    fn remove(&mut self, monster: &str) {
        let Some(removed) = self.positions.remove(monster) else { return };
        self.monsters.remove(removed);
        for at in self.positions.values_mut().filter(|at| **at > removed) {
            *at -= 1;
        }
    }

    pub fn apply(&mut self, step: Step<'_>) {
        let at = self.positions.get(step.monster).copied();
        let is_entry = matches!(step.action, Action::Entry);
        if is_entry && step.node.str().is_none() {
            return self.remove(step.monster);
        } else if at.is_none() && !is_entry && self.is_whole {
            return;
        }
        let fields = match at {
            Some(at) => &mut self.monsters[at].1,
            None => {
                self.positions.insert(step.monster.to_owned(), self.monsters.len());
                &mut self.monsters.push_mut((step.monster.to_owned(), vec![None; FIELDS.len()])).1
            }
        };
        match step.action {
            Action::Entry => *fields = fields_of(&field_text(step.node)),
            Action::Text(None) => {
                if let Some(line) = line_of(fields) {
                    *fields = fields_of(&operate(step.node, line));
                }
            }
            Action::Field(index) | Action::Text(Some(index)) => {
                let Some(field) = field_index(index).and_then(|index| fields.get_mut(index)) else { return };
                match step.action {
                    Action::Field(_) => *field = Some(field_text(step.node)),
                    _ => *field = field.take().map(|old| operate(step.node, old)),
                }
            }
        }
    }
}

/// A text after a text operation.
pub fn operate(operation: Node<'_>, old: String) -> String {
    let [value, delimiter, search] =
        ["Value", "Delimiter", "Search"].map(|key| field_text(operation.get_any_case(key)));
    let joint = if old.is_empty() { "" } else { &delimiter };
    if is(operation, "Operation", "Append") {
        old + joint + value.trim()
    } else if is(operation, "Operation", "Prepend") {
        format!("{}{joint}{old}", value.trim())
    } else if is(operation, "Operation", "RemoveDelimited") && !delimiter.is_empty() {
        let mut words: Vec<&str> = old.split(&delimiter).collect();
        let matches = |word: &&str| *word == search;
        if is(operation, "ReplaceMode", "First") {
            words.iter().position(matches).map(|at| words.remove(at));
        } else if is(operation, "ReplaceMode", "Last") {
            words.iter().rposition(matches).map(|at| words.remove(at));
        } else {
            words.retain(|word| !matches(word));
        }
        words.join(&delimiter)
    } else {
        old
    }
}
