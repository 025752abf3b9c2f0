//! Cells that a person would not copy as they stand: names in one case, states' codes, and counts without commas.

use super::surveyed::Column;
use crate::{
    english::is_listed,
    table::style::{Kind, LetterCase, Style},
    value::{is_american_state_only, state_of},
};

/// A word of so many capitals is seldom an acronym.
const SHOUTED_LETTERS: usize = 7;

fn is_in_one_case(column: &Column, is_name: bool) -> bool {
    let cells = || column.found.tally.values();
    let is_long = |word: &str| word.len() >= SHOUTED_LETTERS && word.chars().all(char::is_alphabetic);
    let is_shouted = cells().all(|cell| !cell.contains(char::is_lowercase))
        && 4 * cells().filter(|cell| cell.split(' ').any(is_long)).count() >= cells().count();
    let is_lowered = is_name
        && cells().all(|cell| !cell.contains(|c: char| c.is_uppercase() || "_@.".contains(c)))
        && !column.found.tally.is_mostly(&|cell| cell.split(' ').all(is_listed));
    (is_shouted || is_lowered)
        && !column.header.is_label()
        && !column.header.has("user username handle login word")
}

fn holds_state_codes(column: &Column) -> bool {
    let cells = || column.found.tally.values();
    cells().all(|cell| state_of(cell).is_some()) && cells().count() > 2 && cells().any(is_american_state_only)
}

pub fn respell(style: &mut Style, columns: &[Column]) {
    let subject: Vec<String> = style.subject_columns().into_iter().map(str::to_owned).collect();
    let is_subject = |column: &Column| subject.iter().any(|name| name == column.name);
    for column in columns {
        let (found, header) = (column.keys(), &column.header);
        let own = style.column(column.name).cloned().unwrap_or_default();
        let is_words = own.kind.or(found.kind) == Some(Kind::Words) && own.values.is_empty();
        let is_name = is_subject(column) && !column.title.to_lowercase().contains("species")
            || header.ends_in("city state county country");
        if is_words && holds_state_codes(column) {
            let names = || column.found.tally.values().filter_map(state_of);
            let is_own_code = columns.iter().any(|other| {
                is_subject(other)
                    && names()
                        .zip(other.found.tally.values())
                        .all(|(name, cell)| name.eq_ignore_ascii_case(cell))
            });
            let keys = style.column_mut(column.name);
            if is_own_code {
                (keys.say, keys.kind) = (vec!["is abbreviated {}".to_owned()], Some(Kind::Text));
            } else if column.title.to_lowercase().contains("state") {
                keys.values = column
                    .found
                    .tally
                    .values()
                    .zip(names())
                    .map(|(code, name)| (code.to_owned(), name.to_owned()))
                    .collect();
            }
        } else if is_words && own.case.is_none() && is_in_one_case(column, is_name) {
            style.column_mut(column.name).case = Some(LetterCase::Title);
        }
        // Labels and years are all of one length.
        let lengths = || column.found.tally.values().map(str::len);
        let is_counted = lengths().min() != lengths().max()
            && !header.is_label()
            && !header.is_about_time()
            && !is_subject(column);
        if found.number.as_deref() == Some("0") && own.number.is_none() && is_counted {
            style.column_mut(column.name).number = Some("#,##0".to_owned());
        }
    }
}
