//! References and formulas in an author's words.

use crate::{
    document::Node,
    ruleset::{
        model::Ruleset,
        preview::item_text::{prefixed, value_name},
        schema::id_kinds,
    },
    text::words::{joined, listed, numeral, quoted, shown},
};

/// What stands for a part that has not been chosen yet.
const UNSET: &str = "?";

/// A value reference as words: `Wits modifier`, `Guard of worn items`.
pub fn words<'a>(ruleset: Ruleset<'a>, reference: Node<'a>) -> String {
    let name = value_name(ruleset, reference);
    let text = match reference.get("read").str() {
        _ if reference.has("itemStat") => item_words(ruleset, reference.get("itemStat")),
        _ if reference.has("listSum") => list_words(ruleset, reference.get("listSum")),
        _ if reference.has("livePool") => format!("{name} left"),
        Some(read) if read != "value" => format!("{name} {read}"),
        _ => name,
    };
    if text.is_empty() { UNSET.to_owned() } else { text }
}

/// A derived value's formula as words: `6 + Wits modifier + Guard of worn items`.
pub fn formula_words<'a>(ruleset: Ruleset<'a>, formula: Node<'a>) -> String {
    let (of, from, table) = (formula.get("of"), formula.get("from"), formula.get("table"));
    let inputs = of.items().map(|input| words(ruleset, input));
    let state = from.get("liveState").str().map(|id| ruleset.label(&id_kinds::STATE, id).to_owned());
    let by =
        |rows: Vec<String>| format!("by {}: {}", state.unwrap_or_else(|| words(ruleset, from)), listed(rows, "or"));
    let otherwise = format!(", otherwise {}", numeral(formula.get("default").num().unwrap_or(0.0)));
    let text = match formula.get("op").str().unwrap_or_default() {
        "sum" => inputs.fold(String::new(), |sum, term| match term.strip_prefix('-') {
            Some(taken) if !sum.is_empty() && taken.parse::<f64>().is_ok() => format!("{sum} - {taken}"),
            _ => joined([sum, term], " + "),
        }),
        "multiply" => joined(inputs, " × "),
        "min" => format!("the lowest of {}", listed(inputs, "and")),
        "max" => format!("the highest of {}", listed(inputs, "and")),
        "scale" => {
            let round = formula.get("round").str().unwrap_or("down").replace("nearest", "to the nearest");
            format!("{} × {}, rounded {round}", words(ruleset, of), shown(formula.get("multiplier")))
        }
        "stepTable" => {
            by(table.items().map(|row| format!("{} from {}", shown(row.nth(1)), shown(row.nth(0)))).collect())
        }
        "enumTable" => by(table.members().map(|(value, n)| format!("{} for {value}", shown(n))).collect()) + &otherwise,
        "wordsTable" => {
            by(table.members().map(|(phrase, n)| format!("{} with {}", shown(n), quoted(phrase))).collect())
                + &otherwise
        }
        _ => String::new(),
    };
    if text.is_empty() { UNSET.to_owned() } else { text }
}

fn item_words<'a>(ruleset: Ruleset<'a>, query: Node<'a>) -> String {
    let label = |key, kind| query.get(key).str().map(|id| ruleset.label(kind, id));
    let from = query.get("from").str().filter(|from| *from != "all").unwrap_or("held");
    let kind = [Some(from), label("tag", &id_kinds::TAG), label("category", &id_kinds::CATEGORY), Some("items")];
    let items = joined(kind.into_iter().flatten(), " ") + &prefixed(" in ", label("slot", &id_kinds::SLOT));
    let stat = label("stat", &id_kinds::STAT);
    let text = match query.get("pick").str() {
        Some("count") => format!("number of {items}{}", prefixed(" with ", stat)),
        Some("max") => format!("highest {} of {items}", stat.unwrap_or(UNSET)),
        Some("min") => format!("lowest {} of {items}", stat.unwrap_or(UNSET)),
        _ => format!("{} of {items}", stat.unwrap_or(UNSET)),
    };
    let fallback = query.get("default").num().filter(|n| *n != 0.0).map(|n| format!("({} with none)", numeral(n)));
    text + &prefixed(" ", fallback)
}

fn list_words<'a>(ruleset: Ruleset<'a>, sum: Node<'a>) -> String {
    let id = sum.get("list").str().unwrap_or(UNSET);
    let columns = ruleset.sheet_lists().by_id(id).get("columns");
    let column = |path| sum.at(path).str().map(|id| columns.by_id(id).get("label").str().unwrap_or(id));
    let what = column("column").map_or("number of rows".to_owned(), |column| format!("total {column}"));
    let test = column("where/column").map(|column| format!("{column} is {}", shown(sum.at("where/equals"))));
    format!(
        "{what} in {}{}{}",
        ruleset.label(&id_kinds::LIST, id),
        prefixed(" marked ", column("onlyWhen")),
        prefixed(" where ", test)
    )
}
