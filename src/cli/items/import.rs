//! `rulesmith items import`

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use encoding_rs::{Encoding, UTF_8};

use super::open;
use crate::{
    cli::{Status, print, refusal, say},
    ruleset::model::Ruleset,
    spreadsheet::{
        Answer, Answers, Cell, Columns, ImportOptions, Mapping, Plan, Question, Table, Target, Topic, Unanswered,
        Workbook, column_letters, plan_import,
    },
    text::{
        number::Decimal,
        vocabulary::fold,
        words::{counted, listed, numeral, quoted},
    },
    workspace::read_bytes,
};

#[derive(clap::Args)]
pub struct Args {
    /// A ruleset: a single file, a folder or a package file
    path: PathBuf,
    /// A list of items: xlsx, xls, ods, CSV, TSV, a Markdown table, a bulleted list or a JSON list
    sheet: PathBuf,
    /// The catalog that new items go to
    #[arg(long, value_name = "ID")]
    catalog: Option<String>,
    /// Make the changes and save, instead of only printing them
    #[arg(long)]
    apply: bool,
    /// Say what a column means, as in "Mass=stats.weight", "F=Cost (gp)" or "Crit=new-stat". With nothing after =, leave it out
    #[arg(long, value_name = "HEADER=COLUMN")]
    map: Vec<String>,
    /// Give a value to the rows that have none, as in "Category=Gear" or "Coin=gold"
    #[arg(long, value_name = "COLUMN=VALUE", value_parser = pair)]
    all: Vec<(String, String)>,
    /// Match a word of the list to one of the ruleset's, as in "bludgeoning=blunt", or give its worth, as in "gp=10 silver"
    #[arg(long, value_name = "WORD=ID", value_parser = pair)]
    same: Vec<(String, String)>,
    /// Cut text that is too long at a sentence or a word
    #[arg(long)]
    shorten: bool,
    /// The list starts with an item, not with a header
    #[arg(long)]
    no_header: bool,
    /// Let an empty cell keep the item's value, instead of removing it
    #[arg(long)]
    skip_empty: bool,
    /// Also declare new coins, damage types, slots and words that look like misspellings, and widen stats to fit
    #[arg(long)]
    declare_all: bool,
    /// The decimal mark, for a number such as 1,200 that reads both ways
    #[arg(long, value_name = "MARK")]
    decimal: Option<Decimal>,
    /// The encoding of a text file, such as gbk or windows-1252
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    encoding: Option<&'static Encoding>,
    /// The worksheet to read, in a workbook with several
    #[arg(long, value_name = "NAME")]
    worksheet: Option<String>,
}

fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(name.as_bytes()).ok_or("there is no such encoding")
}

fn pair(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("it needs an = between its two parts")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}

pub fn run(args: &Args) -> Result<Status> {
    let (mut workspace, columns) = open(&args.path, args.catalog.as_deref())?;
    let workbook = Workbook::read(&read_bytes(&args.sheet)?, args.encoding, &columns)
        .map_err(|error| refusal(format!("{}: {error}", args.sheet.display())))?;
    if let Some(guessed) = workbook.encoding.filter(|used| args.encoding.is_none() && used.output_encoding() != UTF_8) {
        say(format_args!("warning: the sheet was read as {}. If that is wrong, give --encoding", guessed.name()));
    }
    let table = worksheet(&workbook, args.worksheet.as_deref(), &columns)?;
    let mut options = options(args, &columns)?;
    let mapping = mapping(table, args, &mut options.answers, &columns)?;
    let document = workspace.editor.document();
    let plan = plan_import(Ruleset::new(document), &columns, table, &mapping, &options);
    print(review(&plan))?;
    if !plan.issues.is_empty() {
        let issues = plan.distinct_issues();
        for (issue, rows) in &issues {
            say(format_args!("{issue}{}", if *rows > 1 { format!(" ({rows} rows)") } else { String::new() }));
            if let Some(remedy) = issue.question.and_then(|at| remedy(&plan.questions[at])) {
                say(format_args!("  {remedy}"));
            }
        }
        let problems = counted(issues.len(), "problem");
        return Err(refusal(format!("{} has {problems}, so nothing was changed.", args.sheet.display())));
    }
    plan.losses.iter().for_each(|loss| say(format_args!("note: {loss}")));
    warn_of_answers(&plan, &options.answers);
    plan.new_errors(document)?.iter().for_each(|error| say(format_args!("warning: this leaves an error. {error}")));
    if args.apply && !plan.changes.is_empty() {
        workspace.editor.apply("Import items", &plan.changes)?;
        workspace.save()?;
        say(format_args!("Saved {}.", args.path.display()));
    } else if !plan.changes.is_empty() {
        say("Nothing was changed yet. Add --apply to make these changes.");
    }
    Ok(Status::Fine)
}

/// The worksheet of that name, or else the only one that holds items.
fn worksheet<'w>(workbook: &'w Workbook, name: Option<&str>, columns: &Columns) -> Result<&'w Table> {
    let fits = |table: &&Table| match name {
        Some(name) => table.name.to_lowercase() == name.to_lowercase(),
        None => workbook.tables.len() == 1 || Mapping::guess(table, columns).lists_items(),
    };
    let mut fitting = workbook.tables.iter().filter(fits);
    let table = fitting.next().filter(|_| fitting.next().is_none()).ok_or_else(|| {
        let names = listed(workbook.tables.iter().map(|table| quoted(&table.name)), "or");
        refusal(format!("choose a worksheet with --worksheet: {names}"))
    })?;
    for other in workbook.tables.iter().filter(|other| name.is_none() && !std::ptr::eq(*other, table)) {
        say(format_args!("The table {} is not imported. --worksheet chooses it", quoted(&other.name)));
    }
    Ok(table)
}

fn options(args: &Args, columns: &Columns) -> Result<ImportOptions> {
    let mut answers = Answers::new(if args.declare_all { Unanswered::Declared } else { Unanswered::Cautious });
    answers.same.clone_from(&args.same);
    if args.shorten {
        answers.give(Topic::LongText, "", Answer::Yes);
    }
    let for_all = |(name, value): &(String, String)| match Target::typed(name, columns) {
        Some((Target::Column(Columns::NAME | Columns::ID), _)) => {
            Err(refusal(format!("--all {name}: each item needs its own")))
        }
        Some((Target::Column(Columns::CATALOG), _)) => Err(refusal(format!("--all {name}: use --catalog"))),
        Some((target @ (Target::Column(_) | Target::Coin), unit)) => {
            Ok((target, Cell::typed(value).with_unit(unit.as_deref())))
        }
        _ => Err(refusal(format!("--all {name}={value}: items have no column {}", quoted(name)))),
    };
    let all = args.all.iter().map(for_all).collect::<Result<_>>()?;
    Ok(ImportOptions {
        catalog: args.catalog.clone(),
        decimal: args.decimal,
        skip_empty: args.skip_empty,
        all,
        answers,
    })
}

/// Takes from `answers` each `--same` that matches a heading to a stat.
fn mapping(table: &Table, args: &Args, answers: &mut Answers, columns: &Columns) -> Result<Mapping> {
    let lacks_header = args.no_header && !table.origin.has_made_header();
    let mut mapping = if lacks_header { Mapping::at(table, None, columns) } else { Mapping::guess(table, columns) };
    let headed = |mapping: &Mapping, heading: &str| {
        let sources = || mapping.sources.iter().map(|source| source.heading.as_str());
        let as_written =
            sources().position(|own| !own.is_empty() && own.to_lowercase() == heading.trim().to_lowercase());
        as_written.or_else(|| sources().position(|own| !fold(own).is_empty() && fold(own) == fold(heading)))
    };
    answers.same.retain(|(word, id)| {
        let is_foreign = |at: &usize| matches!(mapping.sources[*at].target, Target::Ignored | Target::NewStat);
        !headed(&mapping, word).filter(is_foreign).is_some_and(|position| mapping.set_by_name(position, id, columns))
    });
    for pair in &args.map {
        let (heading, column) =
            pair.rsplit_once('=').ok_or_else(|| anyhow!("--map takes HEADER=COLUMN, not {pair}"))?;
        let by_letter = || (0..mapping.sources.len()).find(|position| column_letters(*position) == heading);
        let position = headed(&mapping, heading).or_else(by_letter);
        let position = position.ok_or_else(|| refusal(format!("--map {pair}: the sheet has no such column")))?;
        if !mapping.set_by_name(position, column, columns) {
            let why = format!("items have no column {}. {heading}=new-stat declares a stat for it", quoted(column));
            return Err(refusal(format!("--map {pair}: {why}")));
        }
    }
    match mapping.header_row(table).map(|row| row.number) {
        Some(row) if !mapping.is_recognised => {
            say(format_args!("warning: row {row} was taken as the header. If it is an item, add --no-header"));
        }
        None if !args.no_header => say("note: no header was found, so the first row is read as an item"),
        _ => {}
    }
    warn_of_columns(table, &mapping, columns);
    Ok(mapping)
}

fn warn_of_columns(table: &Table, mapping: &Mapping, columns: &Columns) {
    let mut suggested = mapping.clone();
    suggested.suggest(table, columns);
    for (position, (source, suggested)) in mapping.sources.iter().zip(&suggested.sources).enumerate() {
        if source.is_left_out() && !suggested.is_repeat {
            let (letters, heading) = (column_letters(position), Some(&source.heading).filter(|it| !it.is_empty()));
            let name = heading.or(source.example.as_ref()).map_or("", String::as_str);
            let example = suggested.target.keyword(columns).map(|word| format!(", as in --map {letters}={word}"));
            let example = example.unwrap_or_default();
            say(format_args!("Column {letters} ({name}) is not imported. --map says what it means{example}"));
        }
    }
}

/// `--same gp=gold`, in quotes if a shell needs them.
fn same_flag(word: &str, meaning: &str) -> String {
    let pair = format!("{word}={meaning}");
    let is_plain = pair.chars().all(|c| c.is_alphanumeric() || "=_-.".contains(c));
    if is_plain { format!("--same {pair}") } else { format!("--same \"{pair}\"") }
}

fn worth_flag(question: &Question) -> Option<String> {
    question.options.iter().rev().find_map(|(answer, _)| match answer {
        Answer::Worth(amount, id) => {
            Some(same_flag(&question.word, &format!("{} {id}", numeral((amount * 1e4).round() / 1e4))))
        }
        _ => None,
    })
}

/// The flags that settle a question.
fn remedy(question: &Question) -> Option<String> {
    let suggested = if let Some(Answer::Same(id)) = &question.suggested { Some(id.as_str()) } else { None };
    let same = same_flag(&question.word, suggested.unwrap_or("ID"));
    let ways = match question.topic {
        Topic::NoCategory => return Some("--all Category=NAME gives these rows a category".to_owned()),
        Topic::NoCoin => return Some("--all Coin=NAME gives these prices a coin".to_owned()),
        Topic::LongText => return Some("--shorten cuts it at a sentence or a word".to_owned()),
        Topic::Limits => return Some("--declare-all widens the stat's limits".to_owned()),
        Topic::Unit | Topic::NoUnit => {
            let unit = question.matches().next().map_or("", |(id, _)| id);
            let worth = worth_flag(question).unwrap_or_else(|| same_flag(&question.word, &format!("NUMBER {unit}")));
            vec![format!("{worth} converts them"), format!("{} keeps the numbers", same_flag(&question.word, unit))]
        }
        Topic::Coin => {
            let worth = worth_flag(question).map(|flag| format!("{flag} declares it with that worth"));
            let declares = worth.is_none().then(|| "--declare-all declares it".to_owned());
            let is_usual = matches!(question.suggested, Some(Answer::Worth(..)));
            let worth = worth.map(|said| if is_usual { format!("{said}, as does --declare-all") } else { said });
            [format!("{same} matches it")].into_iter().chain(worth).chain(declares).collect()
        }
        Topic::Word(_) => {
            let declares = question.new_thing.as_ref().map(|_| "--declare-all declares it".to_owned());
            let drops =
                || question.label_of(&Answer::Drop).map(|_| format!("{} leaves it out", same_flag(&question.word, "")));
            [format!("{same} matches it")].into_iter().chain(declares.or_else(drops)).collect()
        }
        Topic::Decimal | Topic::Unreadable | Topic::Headings | Topic::ArmorBase => return None,
    };
    let misfit = question.misfit.as_ref().map(|typed| format!("The ruleset has no {} to match it to. ", quoted(typed)));
    Some(format!("{}{}", misfit.unwrap_or_default(), ways.join("; ")))
}

/// Says what was assumed, and which `--same` had no effect.
fn warn_of_answers(plan: &Plan, answers: &Answers) {
    for question in plan.questions.iter().filter(|question| question.rows > 0) {
        let Some(label) = question.answer.as_ref().and_then(|answer| question.label_of(answer)) else { continue };
        match question.topic {
            Topic::ArmorBase => say(format_args!("note: {}. {label}", question.subject)),
            Topic::NoUnit
                if question.suggested.is_none() && !answers.same.iter().any(|(word, _)| question.is_about(word)) =>
            {
                let other = worth_flag(question).map(|flag| format!(". {flag} converts them"));
                say(format_args!(
                    "note: {}, and they are taken as that{}",
                    question.subject,
                    other.unwrap_or_default()
                ));
            }
            _ => {}
        }
    }
    for (word, _) in answers.same.iter().filter(|(word, _)| !plan.questions.iter().any(|it| it.is_about(word))) {
        say(format_args!("warning: --same {word} has no effect: the list has no such word that the ruleset lacks"));
    }
}

fn review(plan: &Plan) -> String {
    let mut lines = plan.declared.clone();
    for question in plan.questions.iter().filter(|question| matches!(question.topic, Topic::Coin | Topic::Word(_))) {
        if let Some(label) =
            question.answer.as_ref().filter(|it| matches!(it, Answer::Same(_))).and_then(|it| question.label_of(it))
        {
            lines.push(format!("{} is read as {}", question.subject, quoted(label)));
        }
    }
    for item in &plan.items {
        lines.push(format!("{} {} ({})", if item.is_new { "Add" } else { "Change" }, item.label, item.reference));
        let shown = |text: &str| if text.is_empty() { "(none)".to_owned() } else { text.to_owned() };
        lines.extend(item.cells.iter().map(|(title, old, new)| match item.is_new {
            true => format!("  {title}: {new}"),
            false => format!("  {title}: {} -> {}", shown(old), shown(new)),
        }));
    }
    lines.push(plan.summary());
    lines.join("\n")
}
