//! Tells common nouns, people and codes from other words.

use indexmap::IndexMap;

use super::column::Detected;
use crate::{
    table::{header::Header, style::Kind},
    value::{
        continent_of, is_american_state_only, is_common_noun, is_inverted_name, is_united_states, list_items,
        state_of,
    },
};

fn gender_of(letter: &str) -> Option<&'static str> {
    [("F", "female"), ("M", "male")]
        .into_iter()
        .find(|gender| gender.0.eq_ignore_ascii_case(letter))
        .map(|gender| gender.1)
}

/// Has each of its codes said as the name that `name_of` knows.
fn name_codes(column: &mut Detected, name_of: fn(&str) -> Option<&'static str>) {
    let named = column.tally.values().filter_map(|code| Some((code.to_owned(), name_of(code)?.to_owned())));
    column.style.values = named.collect();
}

pub fn detect(header: &Header, column: &mut Detected) -> Kind {
    if header.is(&["gender", "sex"]) {
        name_codes(column, gender_of);
    } else if header.has("continent") {
        name_codes(column, continent_of);
    }
    let (tally, separator) = (&column.tally, column.style.list.as_deref());
    let items = |cell| separator.map_or_else(|| vec![cell], |separator| list_items(cell, separator));
    let names: Vec<Option<bool>> =
        tally.values().flat_map(items).filter(|item| item.contains(", ")).map(is_inverted_name).collect();
    let sure_names = names.iter().filter(|name| **name == Some(true)).count();
    // Under `name`, "Portland, Oregon" is as likely as a person.
    let are_people = sure_names > 0
        && (header.names_people() && 3 * sure_names >= names.len()
            || header.ends_in("name") && 2 * sure_names > names.len());
    // "Hurricane" beside "Spitfire" is a name, and "Market town" beside "Victorian spa" is none.
    let has_nouns = || {
        let all = || tally.values().flat_map(items);
        let has_small_word =
            all().any(|item| item.split(' ').any(|word| word.starts_with(char::is_lowercase)));
        2 * all().filter(|item| is_common_noun(item)).count() + usize::from(has_small_word) > all().count()
    };
    match () {
        () if are_people => Kind::Person,
        () if header.classifies() && has_nouns() => Kind::Noun,
        // Lines 1, 5 and 8 are no counts of lines.
        () if separator.is_some()
            && tally
                .values()
                .flat_map(items)
                .all(|item| item.bytes().all(|digit| digit.is_ascii_digit())) =>
        {
            Kind::Identifier
        }
        () if separator.is_some() => Kind::List,
        () if header.identifies() || tally.is_mostly(&|cell| cell.contains("://") && !cell.contains(' ')) => {
            Kind::Identifier
        }
        () => Kind::Words,
    }
}

/// "AL" is Alabama only where the table shows that its states are American: by a column of countries, or
/// else by several codes, of which one is no other country's.
pub fn name_american_states(columns: &mut IndexMap<String, Detected>) {
    let ends_in = |name: &str, words: &str| Header::new(name).ends_in(words);
    let countries: Vec<&Detected> = columns
        .iter()
        .filter(|(name, _)| ends_in(name, "country nation"))
        .map(|(_, column)| column)
        .collect();
    let is_american = (!countries.is_empty()).then(|| {
        countries.iter().all(|column| {
            column.tally.values().next().is_some() && column.tally.values().all(is_united_states)
        })
    });
    for (_, column) in columns.iter_mut().filter(|(name, _)| ends_in(name, "state")) {
        let codes = || column.tally.values();
        let shows_itself = codes().count() > 1
            && codes().all(|code| state_of(code).is_some())
            && codes().any(is_american_state_only);
        if is_american.unwrap_or(shows_itself) && column.tally.is_mostly(&|code| state_of(code).is_some()) {
            name_codes(column, state_of);
        }
    }
}
