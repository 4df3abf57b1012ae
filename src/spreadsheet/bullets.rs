//! A bulleted or numbered list as a table: `- Longsword (15 gp, 3 lb): A plain blade`.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::{
    Cell, Columns, Origin, Row, Table, Target, delimited, lexicon,
    phrases::{Amount, CLOSERS, Damage, OPENERS, Quantity, split_remark},
};
use crate::text::words::{joined, without_bullet};

/// What may end an item's name.
const AFTER_NAME: &[&str] = &[" - ", " – ", "—", " | ", ": ", "："];
/// What may stand between the things that a line says.
const BETWEEN: &[&str] = &[" - ", " – ", "—", " | ", ", ", "; ", ". ", "，", "；", "。"];

const EMPHASIS: [char; 2] = ['*', '_'];

/// `None` for a text in which too few lines have a bullet.
pub fn read(text: &str, columns: &Columns) -> Option<Table> {
    let text = text.replace("\r\n", "\n").replace("**", "");
    let lines: Vec<Line<'_>> = text.split(['\n', '\r']).enumerate().filter_map(Line::new).collect();
    let (bullets, others): (Vec<_>, Vec<_>) = lines.iter().partition(|line| line.has_bullet);
    let prose = others.iter().filter(|line| line.indent == 0 && line.heading().is_none()).count();
    // The footnotes of a short table may outnumber its rows.
    let has_header = || others.iter().any(|line| delimited::has_header(line.words, &|word| columns.knows(word)));
    (2 * bullets.len() > prose && !has_header()).then(|| table(&entries(&lines, columns), columns))
}

struct Line<'a> {
    number: usize,
    indent: usize,
    has_bullet: bool,
    words: &'a str,
}

impl<'a> Line<'a> {
    fn new((index, line): (usize, &'a str)) -> Option<Self> {
        // A numbered row of cells is no bullet.
        let words = without_bullet(line).filter(|words| !words.trim().contains('\t'));
        let (has_bullet, words) = (words.is_some(), words.unwrap_or(line).trim());
        let words = ["[ ] ", "[x] "].into_iter().find_map(|tick_box| words.strip_prefix(tick_box)).unwrap_or(words);
        let indent = line.len() - line.trim_start().len();
        let says_something = words.contains(char::is_alphanumeric) && !words.starts_with("```");
        says_something.then_some(Self { number: index + 1, indent, has_bullet, words })
    }

    /// A few words that have no bullet and are no sentence.
    fn heading(&self) -> Option<&'a str> {
        let bare = self.words.trim_matches(['#', ':', '：', ' ']);
        let is_short = bare.split(' ').count() <= 4 && !bare.contains(['.', ',', ';', '\t', '，', '。']);
        (!self.has_bullet && (self.words.starts_with('#') || is_short)).then_some(bare)
    }
}

/// What is said of one item.
struct Entry<'a> {
    line: &'a Line<'a>,
    section: Option<&'a str>,
    name: &'a str,
    values: Vec<Value<'a>>,
    summary: Vec<&'a str>,
}

#[derive(Clone, Copy)]
struct Value<'a> {
    heading: &'a str,
    target: Target,
    text: &'a str,
}

fn entries<'a>(lines: &'a [Line<'a>], columns: &Columns) -> Vec<Entry<'a>> {
    let last_bullet = lines.iter().rfind(|line| line.has_bullet).map_or(0, |line| line.number);
    // A group is a bullet that only names those inside it.
    let (mut entries, mut heading, mut group) = (Vec::<Entry<'a>>::new(), None, None::<Entry<'a>>);
    for line in lines {
        group = group.filter(|group| group.line.indent < line.indent);
        let entry = Entry::new(line, group.as_ref().map(|group| group.name).or(heading), columns);
        match entries.last_mut().filter(|last| last.section == entry.section) {
            Some(last) if last.line.indent < line.indent && last.is_bare() && entry.is_an_item(columns) => {
                let section = Some(last.name);
                group = Some(std::mem::replace(last, Entry { section, ..entry }));
            }
            Some(last) if last.line.indent < line.indent || (!line.has_bullet && entry.title(columns).is_some()) => {
                last.add_line(&entry, columns)
            }
            // An item may have lost its bullet, and prose has no values.
            _ if line.has_bullet || !entry.values.is_empty() => entries.push(entry),
            _ if line.heading().is_some() => heading = line.heading(),
            Some(last) if line.number < last_bullet || line.number == last_bullet + 1 => last.add_line(&entry, columns),
            _ => {}
        }
    }
    entries
}

impl<'a> Entry<'a> {
    fn new(line: &'a Line<'a>, section: Option<&'a str>, columns: &Columns) -> Self {
        let words = line.words.trim_end_matches([':', '：']);
        let end = joints(words, AFTER_NAME).next().unwrap_or(words.len()..words.len());
        let mut entry = Self { line, section, name: "", values: Vec::new(), summary: Vec::new() };
        entry.name = entry.take_last_values(words[..end.start].trim(), columns).trim_matches(EMPHASIS);
        let rest = entry.take_values(words[end.end..].trim(), columns);
        entry.summary.push(rest);
        entry.summary.retain(|part| !part.is_empty());
        entry
    }

    fn is_bare(&self) -> bool {
        self.values.is_empty() && self.summary.is_empty()
    }

    /// Whether an inner line names a thing, and does not describe the one above it.
    fn is_an_item(&self, columns: &Columns) -> bool {
        let is_detail = value(self.name, columns).is_some() || self.title(columns).is_some();
        self.line.has_bullet && !is_detail && !self.name.ends_with(['.', '。'])
    }

    /// The column that the line starts with the title of, and what follows the title.
    fn title(&self, columns: &Columns) -> Option<(Target, &'a str)> {
        let (title, rest) = self.line.words.split_once([':', '：'])?;
        Target::named(title, columns).zip(Some(rest.trim()).filter(|rest| !rest.is_empty()))
    }

    fn add_line(&mut self, other: &Self, columns: &Columns) {
        let summary = other.title(columns).filter(|(target, _)| *target == Target::Column(columns.of("summary")));
        let rest = self.take_values(summary.map_or(other.line.words, |(_, text)| text), columns);
        self.summary.push(rest);
    }

    /// Takes the values at both ends of a text, and gives what is left between them.
    fn take_values(&mut self, mut text: &'a str, columns: &Columns) -> &'a str {
        loop {
            let end = joints(text, BETWEEN).next().unwrap_or(text.len()..text.len());
            if !self.take(&text[..end.start], columns) {
                return self.take_last_values(text, columns);
            }
            text = text[end.end..].trim_start();
        }
    }

    /// Takes the values that follow the start of a text, even in brackets, and gives that start.
    fn take_last_values(&mut self, mut text: &'a str, columns: &Columns) -> &'a str {
        while let Some(joint) = joints(text, BETWEEN).last().filter(|joint| self.take(&text[joint.end..], columns)) {
            text = text[..joint.start].trim_end();
        }
        match split_remark(text).filter(|(_, remark)| !remark.contains(OPENERS)) {
            Some((before, remark))
                if let rest = self.take_values(remark, columns)
                    && rest != remark =>
            {
                self.summary.push(rest);
                before
            }
            _ => text,
        }
    }

    /// Says whether the text is a value of a sort that the item still lacks.
    fn take(&mut self, text: &'a str, columns: &Columns) -> bool {
        let new = value(text, columns).filter(|new| self.values.iter().all(|own| own.target != new.target));
        self.values.extend(new);
        new.is_some()
    }
}

/// A text that says what it is, as `Weight: 3` does, or that can only be one thing.
fn value<'a>(text: &'a str, columns: &Columns) -> Option<Value<'a>> {
    let text = text.trim().trim_end_matches(['.', '。']).trim_matches(EMPHASIS);
    let under = |heading: &'a str, text| Some(Value { heading, target: target_of(heading, columns)?, text });
    if let Some(titled) = text.split_once([':', '：']).and_then(|(title, text)| under(title.trim(), text)) {
        return Some(titled);
    }
    let unit = Quantity::read(text).map(|quantity| quantity.unit).unwrap_or_default();
    let is_damage_word = |word: &String| {
        word == "damage"
            || lexicon::damage_type(word).is_some()
            || columns[columns.of("attack.damage.type")].knows(word)
    };
    let is_damage =
        |damage: Damage| matches!(damage.amount, Amount::Dice(_)) && damage.words.iter().all(is_damage_word);
    let candidates = [
        ("Cost", columns.is_coin(&unit)),
        ("Weight", lexicon::is_weight(&unit)),
        ("Damage", Damage::read(text).is_some_and(is_damage)),
        ("Category", columns[columns.category].knows(text)),
        ("Rarity", columns[columns.of("rarity")].knows(text) || lexicon::RARITIES.iter().any(|it| it.has(text))),
    ];
    candidates.into_iter().find(|(_, fits)| *fits).and_then(|(heading, _)| under(heading, text))
}

/// The column that a word heads, unless a line fills that one by its place.
fn target_of(heading: &str, columns: &Columns) -> Option<Target> {
    // A title with a unit would give that unit to the whole column.
    let heading = Some(heading).filter(|heading| !heading.contains(OPENERS))?;
    let placed = [Columns::NAME, Columns::ID, columns.of("summary")].map(Target::Column);
    Target::named(heading, columns).filter(|target| !placed.contains(target))
}

/// Where one of the marks stands outside brackets.
fn joints(text: &str, marks: &[&str]) -> impl Iterator<Item = Range<usize>> {
    let mut depth = 0usize;
    text.char_indices().filter_map(move |(at, c)| {
        depth = (depth + usize::from(OPENERS.contains(&c))).saturating_sub(usize::from(CLOSERS.contains(&c)));
        marks.iter().find(|mark| depth == 0 && text[at..].starts_with(**mark)).map(|mark| at..at + mark.len())
    })
}

fn table(entries: &[Entry<'_>], columns: &Columns) -> Table {
    let mut seen = FxHashSet::default();
    let firsts: Vec<_> = entries.iter().flat_map(|entry| &entry.values).filter(|it| seen.insert(it.target)).collect();
    // One heading over the whole list is its title, unless it names a category.
    let has_sections = entries.iter().any(|entry| entry.section != entries[0].section);
    let row = |entry: &Entry<'_>| {
        let cell = |first: &&Value<'_>| {
            let own = entry.values.iter().find(|own| own.target == first.target);
            own.map_or(Cell::Empty, |own| Cell::typed(own.text))
        };
        let (name, summary) = (Cell::typed(entry.name), Cell::typed(&joined(&entry.summary, " ")));
        let section = entry.section.filter(|section| has_sections || columns[columns.category].knows(section));
        let cells = [name].into_iter().chain(firsts.iter().map(cell)).chain([summary]).collect();
        Row { number: entry.line.number, cells, section: section.map(str::to_owned) }
    };
    let headings = ["Name"].into_iter().chain(firsts.iter().map(|first| first.heading)).chain(["Summary"]);
    let header = Row::new(0, headings.map(Cell::typed).collect());
    let rows = [header].into_iter().chain(entries.iter().map(row)).collect();
    Table { name: String::new(), rows, origin: Origin::Bullets }
}
