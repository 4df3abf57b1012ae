//! Lists that come as several tables, one under another, each with its own header.

use rustc_hash::FxHashMap;

use super::{Cell, Columns, Mapping, ReadError, Row, Table, Target, workbook::check_size};
use crate::text::vocabulary::fold;

/// A worksheet with its tables [joined](join). A table starts at each header that differs from the one before it, and a
/// title just above that names it. What stands above the first stays above the header.
pub fn unstacked(table: Table, columns: &Columns) -> Result<Table, ReadError> {
    let mut starts: Vec<usize> = Vec::new();
    for (index, row) in table.rows.iter().enumerate() {
        if is_header(row, columns) && starts.last().is_none_or(|last| table.rows[*last].cells != row.cells) {
            starts.push(index);
        }
    }
    if starts.len() < 2 || Mapping::guess(&table, columns).header.is_none_or(|header| !starts.contains(&header)) {
        return Ok(table);
    }
    let (mut rows, mut parts) = (table.rows, Vec::new());
    for start in starts.into_iter().rev() {
        let own = rows.split_off(start);
        let title = rows.pop_if(|row| row.only_cell().is_some());
        let name = title.as_ref().and_then(Row::only_cell).map(|(_, cell)| cell.text()).unwrap_or_default();
        parts.push(Table { name, rows: own, origin: table.origin });
    }
    parts.reverse();
    let mut whole = join(table.name, parts, columns)?;
    whole.rows.splice(0..0, rows);
    Ok(whole)
}

fn is_header(row: &Row, columns: &Columns) -> bool {
    let texts: Vec<String> = row.filled().map(Cell::text).collect();
    if texts.len() < 3 || texts.iter().any(|text| text.starts_with(|c: char| c.is_ascii_digit())) {
        return false;
    }
    let mut targets: Vec<Target> = texts.iter().filter_map(|text| Target::named(text, columns)).collect();
    targets.sort_unstable();
    targets.dedup();
    targets.len() >= 2 && targets.len() * 2 >= texts.len() && targets.contains(&Target::Column(columns.cost))
        || targets.len() >= 3 && targets.len() * 3 >= texts.len() * 2
}

/// One table with the columns of all of these, each of which starts with its header. A part's name is the section of
/// its rows.
pub fn join(name: String, parts: Vec<Table>, columns: &Columns) -> Result<Table, ReadError> {
    let origin = parts.first().map(|part| part.origin).unwrap_or_default();
    let mut header = Row::new(parts.first().and_then(|part| part.rows.first()).map_or(0, |row| row.number), Vec::new());
    let (mut rows, mut known) = (Vec::new(), FxHashMap::<(Target, String), (usize, Option<String>)>::default());
    for part in parts {
        // For each column of the part: its position in the whole, and a unit that only the part's header gives.
        let mut places: Vec<(usize, Option<String>)> = Vec::new();
        for source in Mapping::at(&part, Some(0), columns).sources {
            let (key, heading) = match source.target {
                Target::Column(Columns::NAME) => (String::new(), columns[Columns::NAME].header.clone()),
                Target::Column(_) => (String::new(), source.heading),
                _ => (fold(&source.heading), source.heading),
            };
            let next = header.cells.len();
            let (position, unit) = known.entry((source.target, key)).or_insert((next, source.unit.clone())).clone();
            let position = if places.iter().any(|(taken, _)| *taken == position) { next } else { position };
            if position == next {
                header.cells.push(Cell::typed(&heading));
            }
            places.push((position, source.unit.filter(|own| Some(own) != unit.as_ref())));
        }
        check_size(rows.len() + part.rows.len(), header.cells.len())?;
        let Some((own_header, own_rows)) = part.rows.split_first() else { continue };
        for row in own_rows.iter().filter(|row| row.cells != own_header.cells) {
            let mut cells = vec![Cell::Empty; header.cells.len()];
            for (cell, (position, unit)) in row.cells.iter().zip(&places) {
                cells[*position] = cell.with_unit(unit.as_deref());
            }
            let beyond: Vec<Cell> = row.cells.iter().skip(places.len()).cloned().collect();
            let section = Some(part.name.clone()).filter(|name| !name.is_empty());
            rows.push((Row { number: row.number, cells, section }, beyond));
        }
    }
    let width = header.cells.len();
    let widened = rows.into_iter().map(|(mut row, beyond)| {
        row.cells.resize(width, Cell::Empty);
        row.cells.extend(beyond);
        row
    });
    Ok(Table { name, rows: std::iter::once(header).chain(widened).collect(), origin })
}
