//! Cells that a person would not copy as they stand: names in one case, states' codes, and figures as a program writes them.

use indexmap::IndexMap;

use super::{surveyed::Column, vocabulary::Words};
use crate::{
    english::is_listed,
    table::style::{Kind, LetterCase, Style},
    value::{is_american_state_only, state_of},
};

/// A word of so many capitals is seldom an acronym.
const SHOUTED_LETTERS: usize = 7;
/// A column whose figures are mostly so large is said in millions.
const HUGE: f64 = 1e7;
const MILLIONS: &str = r#"[>=1000000000]#,##0.##,,, "billion";[>=1000000]0.#,, "million";#,##0.##"#;
/// A format has room for only two conditions.
const TRILLIONS: &str = r#"[>=1000000000000]#,##0.##,,,, "trillion";[>=1000000000]0.##,,, "billion";#,##0"#;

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

/// "PET_FOOD" as "pet food", where its cells are such constants of a program.
fn without_underscores(column: &Column, words: &Words) -> IndexMap<String, String> {
    let cells = || column.found.tally.values();
    let is_constant =
        |cell: &str| cell.split('_').all(|word| words.has(word) && word.chars().all(char::is_alphabetic));
    let has_constants = column.found.tally.is_mostly(&is_constant) && cells().any(|cell| cell.contains('_'));
    let spaced = |cell: &str| (cell.to_owned(), cell.replace('_', " ").to_lowercase());
    let is_in_one_case =
        |cell: &&str| !cell.contains(char::is_lowercase) || !cell.contains(char::is_uppercase);
    cells().filter(|cell| has_constants && !cell.contains(' ') && is_in_one_case(cell)).map(spaced).collect()
}

/// A format for figures that a program has written with more digits than a person would.
fn shorter_figures(column: &Column) -> Option<&'static str> {
    let tally = &column.found.tally;
    let decimals = |cell: &str| cell.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    let is_huge = |cell: &str| column.figure(cell).is_some_and(|figure| figure >= HUGE);
    let is_padded = |cell: &str| cell.ends_with(".0");
    // Cents show an exact sum, and "5.0" may be a version or a mark.
    let has_cents = tally.is_mostly(&|cell| decimals(cell) == 2);
    let is_uneven = tally.values().any(|cell| decimals(cell) > 1) || tally.share(&is_padded) > 0.5;
    match () {
        () if tally.share(&|cell| column.figure(cell) >= Some(1e12)) > 0.5 => Some(TRILLIONS),
        () if tally.share(&is_huge) > 0.5 && !has_cents => Some(MILLIONS),
        () if column.keys().number.is_some() || column.header.has("version score rating grade gpa") => None,
        () => (is_uneven && tally.values().any(is_padded)).then_some("#,##0.######"),
    }
}

pub fn respell(style: &mut Style, columns: &[Column], words: &Words) {
    let subject: Vec<String> = style.subject_columns().into_iter().map(str::to_owned).collect();
    let is_subject = |column: &Column| subject.iter().any(|name| name == column.name);
    for column in columns {
        let (found, header) = (column.keys(), &column.header);
        let own = style.column(column.name).cloned().unwrap_or_default();
        let is_words = own.kind.or(found.kind) == Some(Kind::Words) && own.values.is_empty();
        let is_name = is_subject(column) && !column.title.to_lowercase().contains("species")
            || header.ends_in("city state county country region continent");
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
        } else if let values = without_underscores(column, words)
            && !values.is_empty()
            && own.values.is_empty()
            && !header.is_label()
            && !is_subject(column)
        {
            style.column_mut(column.name).values = values;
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
        let is_plain = column.holds_quantities()
            && !column.found.has_formats
            && own.number.as_deref().is_none_or(|own| own == "#,##0");
        if let Some(format) = shorter_figures(column).filter(|_| {
            is_plain && !is_subject(column) && (is_counted || found.number.as_deref() != Some("0"))
        }) {
            style.column_mut(column.name).number = Some(format.to_owned());
        }
    }
}
