//! Words a column that the table's kind lacks by a general role, which holds of any person, any area or anything.

use indexmap::IndexMap;

use super::{
    kind::TableKind,
    matching::{Match, assign},
    surveyed::Column,
    vocabulary::Words,
};
use crate::{
    english::Feature,
    table::style::{ColumnStyle, Style},
};

/// The class whose roles hold of any subject.
const ANY: &str = "any";

/// Whether its cells say what each row is, as "market town" does and "premium" does not.
fn names_kinds(column: &Column) -> bool {
    let is_noun = |cell: &str| {
        let last = cell.rsplit(' ').next().unwrap_or_default().to_lowercase();
        [Feature::Countable, Feature::Subject, Feature::Anaphoric].iter().any(|class| class.marks(&last))
    };
    column.header.is(&["type", "kind"]) && column.found.tally.is_mostly(&is_noun)
}

/// Whether another column has that wording, so that the text would give one thing two values.
pub fn is_taken(style: &Style, keys: &ColumnStyle) -> bool {
    keys.say.first().is_some_and(|say| style.columns.values().any(|other| other.say.first() == Some(say)))
}

/// Words those of the `open` columns that have a role, and gives their names in the roles' order.
pub fn add_roles<'a>(
    style: &mut Style,
    general: &'a IndexMap<String, TableKind>,
    class: Option<&str>,
    open: &[&'a Column<'a>],
    words: &Words,
    is_past: bool,
) -> Vec<&'a str> {
    let mut worded: Vec<&str> = Vec::new();
    for (name, kind) in class.into_iter().chain([ANY]).filter_map(|name| general.get_key_value(name)) {
        let is_free = |column: &&Column| {
            // The phrasebook's own wording has more ways to be joined.
            let is_known =
                name == ANY && (words.is_worded(&column.field.words, column.keys()) || names_kinds(column));
            !is_known && !worded.contains(&column.name)
        };
        let found = Match::of_roles(kind, assign(kind, open.iter().copied().filter(is_free)));
        for (name, role) in &kind.columns {
            let Some(&column) = found.roles.get(name.as_str()) else { continue };
            let keys = found.keys_of(role, Some(column), is_past);
            if (keys.has_wording() || keys.skip.is_some()) && !is_taken(style, &keys) {
                style.columns.insert(column.name.to_owned(), keys);
                worded.push(column.name);
            }
        }
    }
    worded
}
