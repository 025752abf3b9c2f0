//! A request that explains the style format and describes one table.

use crate::{
    facts::{GivenFacts, excerpt},
    table::{Column, Schema, style::Kind},
};

/// The rows that it shows come from among so many first ones.
pub const SURVEYED_ROWS: usize = 5000;
const ROWS_SHOWN: usize = 6;
const COLUMNS_SHOWN: usize = 60;

fn kind_name(kind: Option<Kind>) -> &'static str {
    match kind {
        Some(Kind::YesNo) => "yes/no",
        Some(Kind::Count) => "whole numbers",
        Some(Kind::Number | Kind::Amount) => "numbers",
        Some(Kind::Year) => "years",
        Some(Kind::Date) => "dates",
        Some(Kind::List) => "lists",
        Some(Kind::Identifier) => "labels",
        _ => "words",
    }
}

/// Without `rows`, it holds no cell of the table.
pub fn prompt(file_name: &str, schema: &Schema, rows: &[&GivenFacts]) -> String {
    let name = file_name.rsplit(['/', '\\']).next().unwrap_or_default();
    let mut lines =
        vec![include_str!("instructions.txt").to_owned(), format!("My table is {name}. Its columns:")];
    for column in schema.columns.iter().take(COLUMNS_SHOWN) {
        let keys = schema.detected.column(&column.name).cloned().unwrap_or_default();
        let unit = keys.unit.map(|unit| format!(" in {unit}")).unwrap_or_default();
        let values: Vec<String> = column.values.iter().map(|value| excerpt(value)).collect();
        let is_category = !rows.is_empty() && !values.is_empty() && 2 * values.len() <= rows.len();
        let values = if is_category { format!(", only {}", values.join(" | ")) } else { String::new() };
        lines.push(format!("- \"{}\": {}{unit}{values}", column.name, kind_name(keys.kind)));
    }
    if !rows.is_empty() {
        lines.push("\nSome of its rows:".to_owned());
    }
    for row in rows.iter().step_by(rows.len().div_ceil(ROWS_SHOWN).max(1)) {
        let GivenFacts::Slots(slots) = row else { continue };
        let cell = |column: &Column| {
            slots
                .iter()
                .find(|slot| slot.name == column.name)
                .map_or_else(String::new, |slot| excerpt(&slot.value).replace('\n', " "))
        };
        let cells: Vec<String> = schema.columns.iter().take(COLUMNS_SHOWN).map(cell).collect();
        lines.push(cells.join(" | "));
    }
    lines.join("\n") + "\n"
}
