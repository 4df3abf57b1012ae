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
    let is_row = |line: &&Line<'_>| line.has_cells() || delimited::has_header(line.words, &|word| columns.knows(word));
    (2 * bullets.len() > prose && !others.iter().any(is_row)).then(|| table(&entries(&lines, columns), columns))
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
        let indent = line[..line.len() - line.trim_start().len()].replace('\t', "    ").chars().count();
        let says_something = words.contains(char::is_alphanumeric) && !words.starts_with("```");
        says_something.then_some(Self { number: index + 1, indent, has_bullet, words })
    }

    /// One stray space is no indent.
    fn is_inside(&self, outer: &Self) -> bool {
        self.indent > outer.indent + 1
    }

    /// Whether it has a separator as files write one, with no space after it.
    fn has_cells(&self) -> bool {
        let is_joint = |[before, mark, after]: &[u8; 3]| {
            matches!(mark, b',' | b';' | b'\t')
                && *after != b' '
                && !(before.is_ascii_digit() && after.is_ascii_digit())
        };
        self.words.as_bytes().array_windows().any(is_joint)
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
    for (index, line) in lines.iter().enumerate() {
        group = group.filter(|group| line.is_inside(group.line));
        let entry = Entry::new(line, group.as_ref().map(|group| group.name).or(heading), columns);
        let follows_closely = index > 0 && lines[index - 1].number + 1 == line.number;
        let is_heading = |words: &&str| {
            *words != line.words || !follows_closely || entries.is_empty() || columns[columns.category].knows(words)
        };
        let new_heading = line.heading().filter(is_heading);
        match entries.last_mut().filter(|last| last.section == entry.section) {
            Some(last) if line.is_inside(last.line) && last.is_bare() && entry.is_an_item(columns) => {
                let section = Some(last.name);
                group = Some(std::mem::replace(last, Entry { section, ..entry }));
            }
            Some(last) if entry.describes(last, columns) => last.add_line(&entry, columns),
            // An item may have lost its bullet, and prose has no values.
            _ if line.has_bullet || !entry.values.is_empty() => entries.push(entry),
            _ if new_heading.is_some() => heading = new_heading,
            Some(last) if line.number < last_bullet || follows_closely => last.add_line(&entry, columns),
            _ => {}
        }
    }
    entries
}

impl<'a> Entry<'a> {
    fn new(line: &'a Line<'a>, section: Option<&'a str>, columns: &Columns) -> Self {
        let words = line.words.trim_end_matches([':', '：']);
        let is_before_value = |joint: &Range<usize>| {
            let rest = &words[joint.end..];
            value(&rest[..first_joint(rest, BETWEEN).start], columns).is_some()
        };
        let end = first_joint(words, AFTER_NAME);
        let end = joints(&words[..end.start], BETWEEN).find(is_before_value).unwrap_or(end);
        let mut entry = Self { line, section, name: "", values: Vec::new(), summary: Vec::new() };
        entry.name = entry.take_remark(words[..end.start].trim(), columns).trim_matches(EMPHASIS);
        entry.describe(&words[end.end..], columns);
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

    fn describes(&self, above: &Self, columns: &Columns) -> bool {
        match self.line.is_inside(above.line) {
            true => !self.is_an_item(columns) || self.values.is_empty(),
            false => !self.line.has_bullet && self.title(columns).is_some(),
        }
    }

    /// The column that the line starts with the title of, and what follows the title.
    fn title(&self, columns: &Columns) -> Option<(Target, &'a str)> {
        let (title, rest) = self.line.words.split_once([':', '：'])?;
        Target::named(title, columns).zip(Some(rest.trim()).filter(|rest| !rest.is_empty()))
    }

    fn add_line(&mut self, other: &Self, columns: &Columns) {
        let summary = other.title(columns).filter(|(target, _)| *target == Target::Column(columns.of("summary")));
        self.describe(summary.map_or(other.line.words, |(_, text)| text), columns);
    }

    /// Takes the values in a text, and adds the rest to the summary.
    fn describe(&mut self, text: &'a str, columns: &Columns) {
        let (mut start, mut unsaid) = (0, 0);
        let text = self.take_remark(text.trim(), columns);
        for joint in joints(text, BETWEEN).chain(std::iter::once(text.len()..text.len())) {
            let Some(piece) = text.get(start..joint.start) else { continue };
            // In the middle of a sentence, the name of a category is just a word.
            let is_at_end = unsaid == start || joint.is_empty();
            if (is_at_end || piece.contains(char::is_numeric)) && self.take(piece, columns) {
                self.add_to_summary(&text[unsaid..start]);
                unsaid = joint.end;
            }
            start = joint.end;
        }
        self.add_to_summary(&text[unsaid..]);
    }

    fn add_to_summary(&mut self, text: &'a str) {
        self.summary.extend(Some(text.trim()).filter(|text| !text.is_empty()));
    }

    /// Takes the brackets off the end of a text, if they hold a value.
    fn take_remark(&mut self, text: &'a str, columns: &Columns) -> &'a str {
        let Some((before, remark)) = split_remark(text).filter(|(_, remark)| !remark.contains(OPENERS)) else {
            return text;
        };
        let (values, parts) = (self.values.len(), self.summary.len());
        self.describe(remark, columns);
        if self.values.len() > values {
            return before;
        }
        self.summary.truncate(parts);
        text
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

/// An empty range at the end, if there is none.
fn first_joint(text: &str, marks: &[&str]) -> Range<usize> {
    joints(text, marks).next().unwrap_or(text.len()..text.len())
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
        let summary = joined(&entry.summary, " ");
        let summary = Cell::typed(summary.trim_end_matches([' ', ',', ';', '-', '–', '—', '|', '，', '；']));
        let section = entry.section.filter(|section| has_sections || columns[columns.category].knows(section));
        let cells = [Cell::typed(entry.name)].into_iter().chain(firsts.iter().map(cell)).chain([summary]).collect();
        Row { number: entry.line.number, cells, section: section.map(str::to_owned) }
    };
    let headings = ["Name"].into_iter().chain(firsts.iter().map(|first| first.heading)).chain(["Summary"]);
    let header = Row::new(0, headings.map(Cell::typed).collect());
    let rows = [header].into_iter().chain(entries.iter().map(row)).collect();
    Table { name: String::new(), rows, origin: Origin::Bullets }
}
