//! Columns that one phrase says together: a start and its end, and a city and its state.

use super::surveyed::{Column, Surveyed};
use crate::{
    english::{Feature, is_countable},
    table::style::{Kind, Style},
};

const SPANS: [(&str, &str); 5] =
    [("start", "end"), ("from", "to"), ("begin", "end"), ("started", "ended"), ("first", "last")];

/// Words a start and its end as one span, unless the style has words for either.
pub fn add_spans(style: &mut Style, table: &Surveyed, columns: &[Column]) {
    let is_open = |column: &&Column| {
        column.holds_dates()
            && style.column(column.name).is_none()
            && style.scene.as_deref() != Some(column.name)
            && !style.subject_columns().contains(&column.name)
    };
    let dates: Vec<&Column> = columns.iter().filter(is_open).collect();
    let without = |column: &Column, end: &str| {
        let words: Vec<&str> = column.field.words.split(' ').collect();
        let rest =
            words.iter().copied().filter(|word| ![end, "date", "year", "of", "at", "on"].contains(word));
        words.contains(&end).then(|| rest.collect::<Vec<&str>>().join(" "))
    };
    for (start, end) in dates.iter().flat_map(|start| dates.iter().map(move |end| (start, end))) {
        let Some(rest) = SPANS.iter().find_map(|(opens, closes)| {
            without(start, opens).filter(|rest| Some(rest) == without(end, closes).as_ref())
        }) else {
            continue;
        };
        let runs = if end.is_to_come { "runs" } else { "ran" };
        let is_thing = style
            .noun
            .as_deref()
            .or(table.detected.noun.as_deref())
            .is_some_and(|noun| !Feature::Person.marks(noun));
        let opening = match rest.as_str() {
            "" if is_thing && !start.header.has("first") => runs.to_owned(),
            "" => "is listed".to_owned(),
            noun if is_countable(noun) && !start.header.has("first") => format!("its {noun} {runs}"),
            _ => continue,
        };
        style.column_mut(start.name).say = vec![format!("{opening} from {{}} to {}", end.insert())];
    }
}

/// Says a city with its state or its country, unless the style has words for either.
pub fn add_place(style: &mut Style, columns: &[Column], is_of_people: bool) {
    let open = |names: &[&str]| {
        let is_open = |column: &&Column| {
            column.header.is(names)
                && style.column(column.name).is_none()
                && !style.subject_columns().contains(&column.name)
        };
        columns.iter().find(is_open).filter(|column| column.is(&[Kind::Words])).map(|column| column.name)
    };
    let (Some(city), [state, country]) =
        (open(&["city", "town"]), [&["state", "province"][..], &["country"]].map(open))
    else {
        return;
    };
    let opening = if is_of_people { "is from {}" } else { "is in {}" };
    let wider: Vec<String> = state.into_iter().chain(country).map(|name| format!(", {{{name}}}")).collect();
    if !wider.is_empty() {
        style.column_mut(city).say =
            (0..=wider.len()).rev().map(|count| format!("{opening}{}", wider[..count].concat())).collect();
    }
}
