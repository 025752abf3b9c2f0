//! Words a column that the table's own kind lacks as another kind with the same subject does.

use super::{
    kind::TableKind,
    matching::{Keys, Match},
    surveyed::Column,
};
use crate::{
    english::{count_words, is_listed},
    table::style::{ColumnStyle, Style},
};

const AREAS: [&str; 9] =
    ["area", "country", "state", "county", "city", "town", "region", "neighborhood", "community"];
const VAGUE: &str =
    "total amount count value number score rate average sum net gross of percent percentage days hours";
/// A shorter abbreviation has too many senses.
const TELLING_LETTERS: usize = 5;

/// A date, or a plain header such as `total amount`, means what its own kind makes it mean.
fn is_telling(column: &Column) -> bool {
    let words = &column.field.words;
    let is_specific = count_words(words) > 1 || !is_listed(words) && words.len() >= TELLING_LETTERS;
    is_specific
        && column.keys().holds_figures()
        && !words.split(' ').all(|word| VAGUE.split(' ').any(|own| own == word))
}

/// Gives the names of the columns that it has worded. `noun` is what the subject is.
pub fn borrow(style: &mut Style, kinds: &[TableKind], columns: &[Column], noun: &str) -> Vec<String> {
    let is_area = |noun: &str| AREAS.contains(&noun);
    let mut siblings: Vec<&TableKind> = kinds.iter().filter(|kind| kind.noun == noun).collect();
    siblings.extend(kinds.iter().filter(|kind| kind.noun != noun && is_area(noun) && is_area(&kind.noun)));
    let is_past =
        columns.iter().any(|column| style.scene.as_deref() == Some(column.name) && !column.is_to_come);
    let is_open = |column: &&Column| {
        let is_taken = style.column(column.name).is_some() || style.subject_columns().contains(&column.name);
        is_telling(column)
            && !is_taken
            && style.scene.as_deref() != Some(column.name)
            && column.field.year.is_none()
    };
    let worded = |column: &Column| {
        let keys = Keys::of(column);
        let of_kind = |kind: &&TableKind| {
            let (name, role) = kind.columns.iter().find(|(_, role)| role.takes(column, &keys))?;
            Some(Match::of_one(kind, name, column).keys_of(role, Some(column), is_past))
                .filter(|own| !own.say.is_empty() || own.yes.is_some())
        };
        let own: ColumnStyle = siblings.iter().find_map(of_kind)?;
        Some((column.name.to_owned(), own))
    };
    let borrowed: Vec<(String, ColumnStyle)> = columns.iter().filter(is_open).filter_map(worded).collect();
    style.columns.extend(borrowed.clone());
    borrowed.into_iter().map(|(name, _)| name).collect()
}
