//! Finds the column that names what each row is about.

use indexmap::IndexMap;

use super::{detection::Detected, header::Header, style::Kind};
use crate::facts::{can_name_subject, slot_key};

/// A name is no longer than this.
const MAX_NAME_WORDS: usize = 12;
/// A column with a lower share of distinct values does not tell its rows apart.
const DISTINCT: f32 = 0.8;

pub fn is_distinct(column: &Detected) -> bool {
    column.tally.distinctness() >= DISTINCT
}

/// How likely the column is to be the subject. It is none below 1.
fn likelihood(name: &str, column: &Detected, is_first_text: bool, rows: usize) -> i32 {
    let (header, tally) = (Header::new(column.style.name.as_deref().unwrap_or(name)), &column.tally);
    let is_distinct = is_distinct(column);
    if 2 * tally.filled < rows || tally.has_lists || !can_name_subject(name) {
        return 0;
    }
    let is_qualified = header.has("first last middle given family nick file job user");
    let is_name = (header.last().ends_with("name") || header.last() == "title")
        && !is_qualified
        && !header.is(&["surname", "nickname", "filename"]);
    match column.style.kind {
        Some(kind)
            if (kind.is_words() || kind == Kind::List)
                && tally
                    .is_mostly(&|cell| cell.split(' ').count() <= MAX_NAME_WORDS && !cell.contains('@')) =>
        {
            let is_fit = !column.style.is_list() || is_name;
            let by_header = if is_name {
                4
            } else {
                3 * i32::from(header.names_a_subject()) - 4 * i32::from(header.names_a_category())
            };
            // Among many columns, one may be distinct by chance.
            let by_values = i32::from(is_distinct) * if is_first_text || by_header > 0 { 3 } else { 1 };
            i32::from(is_fit) * (by_header + by_values + 2 * i32::from(is_first_text))
        }
        Some(Kind::Date | Kind::Year) => 3 * i32::from(is_distinct && is_first_text),
        Some(Kind::Identifier) => 2 * i32::from(is_distinct && header.identifies()),
        Some(Kind::Count | Kind::Number | Kind::Amount) => i32::from(
            is_distinct
                && is_first_text
                && (header.names_a_subject() || !header.measures() && !header.is_plural()),
        ),
        _ => 0,
    }
}

/// A column or a pattern, among the `columns` that may be said. `None` where no column names the rows.
pub fn detect(columns: &IndexMap<&str, &Detected>, rows: usize) -> Option<String> {
    let called = |names: &[&str]| columns.keys().find(|name| names.contains(&slot_key(name).as_str()));
    if let Some(name) = called(&["name"]).or(called(&["fullname", "namefull"])) {
        return Some((*name).to_owned());
    }
    if let (Some(first), Some(last)) = (
        called(&["firstname", "givenname", "forename", "first", "namefirst"]),
        called(&["lastname", "surname", "familyname", "last", "namelast"]),
    ) {
        return Some(format!("{{{first}}} {{{last}}}"));
    }
    let is_words =
        |column: &&Detected| column.style.kind.is_some_and(Kind::is_words) && !column.style.is_list();
    let first_text = columns.values().position(is_words).unwrap_or(0);
    let ranked = columns.iter().enumerate().map(|(place, (name, column))| {
        let is_first = place == first_text || place == 0 && !is_words(column);
        (likelihood(name, column, is_first, rows), std::cmp::Reverse(place), name)
    });
    ranked.max().filter(|best| best.0 > 0).map(|best| (*best.2).to_owned())
}
