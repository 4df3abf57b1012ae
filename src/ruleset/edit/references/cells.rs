//! Names in the cells of the sheet's lists, which mean something only because a rule reads their column.

use crate::{
    document::Node,
    ruleset::{model::Ruleset, schema::id_kinds::*},
    shape::{Kind, uses::Mention},
};

/// A column by the id of its list and its own.
pub type Column<'a> = (&'a str, &'a str);

/// The columns whose cells name things of a kind. Tags come after `except`, among other words.
pub fn columns_naming<'a>(ruleset: Ruleset<'a>, kind: &Kind) -> Vec<Column<'a>> {
    let read = |reader: Node<'a>, list: &str, column: &str| reader.get(list).str().zip(reader.at(column).str());
    let attacks = |column| ruleset.at("combat/attacks").items().filter_map(move |attack| read(attack, "list", column));
    let hides = |of_conditions: bool| {
        let is_wanted =
            move |source: &Node<'_>| (source.get("kind").str() == Some("conditionImmunities")) == of_conditions;
        let sources = ruleset.at("combat/sheetHides").items().filter(is_wanted);
        sources.filter_map(move |source| read(source, "list", "column"))
    };
    if *kind == ABILITY {
        attacks("toHit/ability/column").chain(attacks("damage/ability/column")).collect()
    } else if *kind == SKILL {
        let contextual = ruleset.sheet_lists().items().filter_map(|list| read(list, "id", "contextual/skill"));
        attacks("toHit/skill/column").chain(contextual).collect()
    } else if *kind == DAMAGE_TYPE {
        attacks("damage/type/column").chain(hides(false)).collect()
    } else if *kind == CONDITION || *kind == TAG {
        hides(*kind == CONDITION).collect()
    } else {
        Vec::new()
    }
}

/// The column that a mention is a cell or a value of.
pub fn column_of<'a>(mention: &Mention<'_, 'a>) -> Option<Column<'a>> {
    let key = |depth: usize| mention.holders().nth(depth).map(|(_, key)| key);
    let beside = |depth: usize, key: &str| mention.holders().nth(depth)?.0.get(key).str();
    if mention.is_at("/sheet/lists/columns/values|default") {
        beside(1, "id").zip(beside(0, "id"))
    } else if mention.is_at("/sheet/lists/columns/valueLabels/#") {
        beside(2, "id").zip(beside(1, "id"))
    } else if ["rows/values/*", "/combat/attacks/always/*", "/sheet/builder/steps/defaults/*"]
        .iter()
        .any(|place| mention.is_at(place))
    {
        beside(1, "list").zip(key(0))
    } else if mention.is_at("creature/sheet/lists/*/*") {
        key(1).zip(key(0))
    } else {
        None
    }
}

/// The words of a cell and what stands between them, each with whether it comes after an `except`.
pub fn cell_words(cell: &str) -> impl Iterator<Item = (&str, bool)> {
    let pieces = cell.split_inclusive([' ', ',']).flat_map(|piece| {
        let (word, gap) = piece.split_at(piece.trim_end_matches([' ', ',']).len());
        [word, gap]
    });
    pieces.scan(false, |is_exception, piece| {
        let was = *is_exception;
        *is_exception = (was || piece.eq_ignore_ascii_case("except")) && piece != ",";
        Some((piece, was))
    })
}
