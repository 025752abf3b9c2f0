//! What a style says beyond its table. The cells are copied, so only this can be false.

use std::{collections::HashSet, fmt};

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use crate::{
    english::{is_function_word, is_negation, is_preposition, name_words, stem},
    facts::slot_key,
    plan::Template,
    table::style::{ColumnStyle, Style},
    value::CURRENCIES,
};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Addition {
    /// A column, "each row", or "it leaves out" for the columns that are not said.
    pub place: String,
    /// Each added word, unit and meaning of a code.
    pub items: Vec<String>,
}

impl fmt::Display for Addition {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}: {}", self.place, self.items.join(", "))
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let outside_braces = text
        .split('{')
        .enumerate()
        .map(|(index, piece)| piece.split_once('}').filter(|_| index > 0).map_or(piece, |own| own.1));
    let is_gap = |c: char| !c.is_alphanumeric() && !"%°".contains(c) && !CURRENCIES.contains(&c);
    outside_braces.flat_map(move |piece| piece.split(is_gap)).filter(|word| !word.is_empty())
}

/// The columns that a style's plan leaves out, and that nothing else of it uses.
fn left_out(style: &Style, headers: &[String]) -> Vec<String> {
    let Some(plan) = style.plan.as_deref().map(Template::named) else { return Vec::new() };
    let inserted = style.columns.values().flat_map(ColumnStyle::names).map(|(_, name)| name);
    let named = style.subject_columns().into_iter().chain(style.pronoun_column()).map(str::to_owned);
    let used: HashSet<String> = named.chain(inserted).map(|name| slot_key(&name)).collect();
    headers.iter().filter(|name| !plan.says(name) && !used.contains(&slot_key(name))).cloned().collect()
}

/// `headers` are the table's own.
pub fn additions(style: &Style, headers: &[String]) -> Vec<Addition> {
    let known: HashSet<String> = headers
        .iter()
        .flat_map(|header| name_words(header))
        .map(|word| stem(&word.to_lowercase()).to_owned())
        .collect();
    let is_new = |word: &&str| {
        let word = word.to_lowercase();
        let is_idle = is_function_word(&word)
            || is_preposition(&word)
            || ["is", "was", "has", "had", "its"].contains(&word.as_str());
        is_negation(&word) || !is_idle && !known.contains(stem(&word))
    };
    let quoted = |texts: Vec<&String>| -> Vec<String> {
        let new: IndexSet<&str> = texts.into_iter().flat_map(|text| words(text)).filter(is_new).collect();
        new.into_iter().map(|word| format!("\"{word}\"")).collect()
    };
    let of_column = |(name, keys): (&String, &ColumnStyle)| {
        let mut items =
            quoted(keys.phrases().chain([&keys.yes, &keys.no, &keys.name].into_iter().flatten()).collect());
        items.extend(keys.unit.iter().filter(|unit| !unit.is_empty()).map(|unit| format!("the unit {unit}")));
        let is_telling =
            |format: &&String| format.contains(|c: char| !"#0,.".contains(c)) || format.ends_with(',');
        items.extend(keys.number.iter().filter(is_telling).map(|format| format!("the format {format}")));
        items.extend(keys.date.iter().map(|order| format!("dates read as {order}")));
        items.extend(keys.formula.iter().map(|formula| format!("the formula {formula}")));
        items.extend(keys.values.iter().map(|(code, meaning)| format!("{code} means \"{meaning}\"")));
        Addition { place: name.clone(), items }
    };
    let of_row = Addition {
        place: "each row".to_owned(),
        items: quoted(style.subject.iter().chain(&style.noun).collect()),
    };
    let columns = style.columns.iter().chain(style.texts.values().flat_map(|text| &text.columns));
    let unsaid = Addition { place: "it leaves out".to_owned(), items: left_out(style, headers) };
    [of_row]
        .into_iter()
        .chain(columns.map(of_column))
        .chain([unsaid])
        .filter(|own| !own.items.is_empty())
        .collect()
}

#[test]
fn lists_what_the_headers_lack_and_nothing_else() {
    let style = "subject = 'order {id}'\n[columns]\ntotal = { say = 'has a total of ${} a month', values = { X = 'void' } }\n\
        weight = { say = 'has a weight of {}', unit = 'kg' }\ncity.say = 'is in the city of {}'";
    let headers = ["id", "total", "weight", "city"].map(str::to_owned);
    let found: Vec<String> =
        additions(&Style::from_toml(style).unwrap(), &headers).iter().map(Addition::to_string).collect();
    assert_eq!(
        found,
        ["each row: \"order\"", "total: \"$\", \"month\", X means \"void\"", "weight: the unit kg"]
    );
}
