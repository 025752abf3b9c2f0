//! Words a column that the table's own kind lacks as another kind with the same subject does.

use super::{kind::TableKind, matching::Match, roles::is_taken, surveyed::Column};
use crate::{
    english::{Feature, count_words, is_listed},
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

pub fn is_area(noun: &str) -> bool {
    AREAS.contains(&noun) || Feature::Division.marks(noun)
}

/// Words those of the `open` columns that it can. `noun` is what the subject is.
pub fn borrow(style: &mut Style, kinds: &[TableKind], open: &[&Column], noun: &str, is_past: bool) {
    let mut siblings: Vec<&TableKind> = kinds.iter().filter(|kind| kind.noun == noun).collect();
    siblings.extend(
        kinds.iter().filter(|kind| kind.noun != noun && is_area(noun) && AREAS.contains(&kind.noun.as_str())),
    );
    let worded = |column: &&Column| {
        let of_kind = |kind: &&TableKind| {
            let (name, role) = kind.columns.iter().find(|(_, role)| role.takes(column))?;
            Some(Match::of_roles(kind, [(name.as_str(), *column)].into()).keys_of(
                role,
                Some(column),
                is_past,
            ))
            .filter(|own| !own.say.is_empty() || own.yes.is_some())
        };
        let own: ColumnStyle = siblings.iter().find_map(of_kind)?;
        Some((column.name.to_owned(), own))
    };
    let telling = open.iter().filter(|column| is_telling(column) && column.field.year.is_none());
    for (name, keys) in telling.filter_map(worded) {
        if !is_taken(style, &keys) {
            style.columns.insert(name, keys);
        }
    }
}
