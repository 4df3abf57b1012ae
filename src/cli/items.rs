//! `rulesmith items export` and `rulesmith items import`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use encoding_rs::{Encoding, UTF_8};

use super::{Status, load, print, refusal, say};
use crate::{
    ruleset::model::{Catalog, Item, Ruleset},
    spreadsheet::{
        Columns, Declaring, FileType, ImportOptions, Mapping, Plan, Table, Target, Workbook, column_letters,
        plan_import,
    },
    text::{
        number::Decimal,
        words::{counted, listed, quoted},
    },
    workspace::{Workspace, read_bytes, write_export},
};

#[derive(clap::Subcommand)]
pub enum Args {
    /// Write a row for each item
    Export(Export),
    /// Show what a sheet would add and change, or apply it
    Import(Import),
}

#[derive(clap::Args)]
pub struct Export {
    /// A ruleset: a single file, a folder or a package file
    path: PathBuf,
    /// The file to write, ending in .xlsx, .csv or .tsv
    #[arg(short, long, value_name = "SHEET")]
    output: PathBuf,
    /// Only the items of this catalog
    #[arg(long, value_name = "ID")]
    catalog: Option<String>,
}

#[derive(clap::Args)]
pub struct Import {
    /// A ruleset: a single file, a folder or a package file
    path: PathBuf,
    /// An xlsx, CSV or TSV file with a header row
    sheet: PathBuf,
    /// The catalog that new items go to
    #[arg(long, value_name = "ID")]
    catalog: Option<String>,
    /// Make the changes and save, instead of only printing them
    #[arg(long)]
    apply: bool,
    /// Say what a column means, as in "Mass=stats.weight" or "F=Cost". With nothing after =, leave it out
    #[arg(long, value_name = "HEADER=COLUMN")]
    map: Vec<String>,
    /// Let an empty cell keep the item's value, instead of removing it
    #[arg(long)]
    skip_empty: bool,
    /// Also declare new categories, rarities and tags that look like misspellings
    #[arg(long)]
    declare_all: bool,
    /// The decimal mark, for a number such as 1,200 that reads both ways
    #[arg(long, value_name = "MARK")]
    decimal: Option<Decimal>,
    /// The encoding of a CSV or TSV file, such as gbk or windows-1252
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    encoding: Option<&'static Encoding>,
    /// The worksheet to read, in a workbook with several
    #[arg(long, value_name = "NAME")]
    worksheet: Option<String>,
}

fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(name.as_bytes()).ok_or("there is no such encoding")
}

pub fn run(args: &Args) -> Result<Status> {
    match args {
        Args::Export(args) => export(args),
        Args::Import(args) => import(args),
    }
}

/// Opens a ruleset whose items can all be read, and which has that catalog of items.
fn open(path: &Path, catalog: Option<&str>) -> Result<(Workspace, Columns)> {
    let store = load(path)?;
    if !store.is_ruleset() {
        return Err(refusal(format!("only a ruleset has items, and this is of the kind \"{}\"", store.format.name())));
    }
    let workspace = Workspace::from(store);
    let ruleset = Ruleset::new(workspace.editor.document());
    let unread =
        |it: &Catalog<'_>| it.header.has("asset") && it.entries.present().is_none_or(|list| list.text().is_broken());
    if ruleset.root.text().is_broken() || ruleset.item_catalogs().any(|catalog| unread(&catalog)) {
        return Err(refusal("a file of the ruleset is missing or has broken syntax; `rulesmith check` shows where"));
    }
    let ids = || ruleset.item_catalogs().map(|catalog| catalog.id);
    if let Some(unknown) = catalog.filter(|wanted| !ids().any(|id| id == *wanted)) {
        return Err(refusal(format!(
            "there is no catalog of items {}. Declared: {}",
            quoted(unknown),
            listed(ids(), "and")
        )));
    }
    let columns = Columns::new(ruleset, &workspace.editor.report().names);
    Ok((workspace, columns))
}

fn export(args: &Export) -> Result<Status> {
    let cannot_write = || format!("cannot write {}", args.output.display());
    let file_type = FileType::of(&args.output).with_context(cannot_write)?;
    let (workspace, columns) = open(&args.path, args.catalog.as_deref())?;
    let is_wanted = |item: &Item<'_>| args.catalog.as_ref().is_none_or(|id| id == item.catalog);
    let items: Vec<Item<'_>> = Ruleset::new(workspace.editor.document()).items().filter(is_wanted).collect();
    let bytes = file_type.write(&columns.sheet(&items)).with_context(cannot_write)?;
    write_export(workspace.store(), &args.output, &bytes)?;
    print(format_args!("Wrote {} to {}", counted(items.len(), "item"), args.output.display()))?;
    Ok(Status::Fine)
}

fn import(args: &Import) -> Result<Status> {
    let (mut workspace, columns) = open(&args.path, args.catalog.as_deref())?;
    let workbook = Workbook::read(&read_bytes(&args.sheet)?, args.encoding, &columns)
        .map_err(|error| refusal(format!("{}: {error}", args.sheet.display())))?;
    if let Some(guessed) = workbook.encoding.filter(|used| args.encoding.is_none() && used.output_encoding() != UTF_8) {
        say(format_args!("warning: the sheet was read as {}. If that is wrong, give --encoding", guessed.name()));
    }
    let table = worksheet(&workbook, args.worksheet.as_deref(), &columns)?;
    let mapping = mapping(table, &args.map, &columns)?;
    let options = ImportOptions {
        catalog: args.catalog.clone(),
        decimal: args.decimal,
        skip_empty: args.skip_empty,
        declaring: if args.declare_all { Declaring::All } else { Declaring::default() },
    };
    let document = workspace.editor.document();
    let plan = plan_import(Ruleset::new(document), &columns, table, &mapping, &options);
    print(review(&plan))?;
    if !plan.issues.is_empty() {
        plan.issues.iter().for_each(say);
        let hint = if plan.missing.iter().any(|word| !word.accepted) {
            " If the new words are meant, add --declare-all."
        } else {
            ""
        };
        let problems = counted(plan.issues.len(), "problem");
        return Err(refusal(format!("{} has {problems}, so nothing was changed.{hint}", args.sheet.display())));
    }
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
        None => workbook.tables.len() == 1 || Mapping::guess(table, columns).can_tell_items_apart(),
    };
    let mut fitting = workbook.tables.iter().filter(fits);
    fitting.next().filter(|_| fitting.next().is_none()).ok_or_else(|| {
        let names = listed(workbook.tables.iter().map(|table| quoted(&table.name)), "or");
        refusal(format!("choose a worksheet with --worksheet: {names}"))
    })
}

fn mapping(table: &Table, pairs: &[String], columns: &Columns) -> Result<Mapping> {
    let mut mapping = Mapping::guess(table, columns);
    for pair in pairs {
        let (header, column) = pair.rsplit_once('=').ok_or_else(|| anyhow!("--map takes HEADER=COLUMN, not {pair}"))?;
        let target = if column.is_empty() { Some(Target::Ignored) } else { Target::named(column, columns) };
        let target = target.ok_or_else(|| refusal(format!("--map {pair}: items have no column {}", quoted(column))))?;
        let by_text = mapping.headings(table).find(|(_, text, _)| text.to_lowercase() == header.trim().to_lowercase());
        let by_letter = || (0..mapping.targets.len()).find(|position| column_letters(*position) == header);
        let position = by_text.map(|(position, ..)| position).or_else(by_letter);
        let position = position.ok_or_else(|| refusal(format!("--map {pair}: the sheet has no such column")))?;
        mapping.set(position, target);
    }
    for (position, text, _) in mapping.headings(table).filter(|(.., target)| *target == Target::Ignored) {
        say(format_args!("Column {} ({text}) is not imported. --map says what it means", column_letters(position)));
    }
    Ok(mapping)
}

fn review(plan: &Plan) -> String {
    let mut lines = Vec::new();
    for word in plan.missing.iter().filter(|word| word.accepted) {
        lines.push(format!("Declare the {} {} as {}", word.kind.noun, quoted(&word.label), word.id));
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
