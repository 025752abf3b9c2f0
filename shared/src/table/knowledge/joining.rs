//! Columns that one phrase says together: a start and its end, a city and its state, and one figure in several years.

use super::{
    questions::is_clear,
    surveyed::{Column, Surveyed},
};
use crate::{
    english::{Feature, has_given_name, indefinite_article, is_countable, is_mass, is_plural, listed},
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
        style.column_mut(start.name).say =
            vec![format!("{opening} from {{}} to {{{}}}", end.name.replace(['{', '}', '.'], " "))];
    }
}

/// Says a city with its state or its country, unless the style has words for either.
pub fn add_place(style: &mut Style, columns: &[Column]) {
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
    let named = columns.iter().filter(|column| style.subject_columns().contains(&column.name));
    let is_of_people = style.noun.as_deref().is_some_and(|noun| Feature::Person.marks(noun))
        || columns.iter().any(|column| column.header.is(&["gender", "sex", "first name", "last name"]))
        || named.into_iter().any(|column| column.found.tally.is_mostly(&has_given_name));
    let opening = if is_of_people { "is from {}" } else { "is in {}" };
    let wider: Vec<String> = state.into_iter().chain(country).map(|name| format!(", {{{name}}}")).collect();
    if !wider.is_empty() {
        style.column_mut(city).say =
            (0..=wider.len()).rev().map(|count| format!("{opening}{}", wider[..count].concat())).collect();
    }
}

/// "Had a population of 5 in 1992, 6 in 1993 and 8 in 1994", unless the style has words for any of them.
pub fn add_series(style: &mut Style, table: &Surveyed, columns: &[Column]) {
    let today = table.own.today().year.to_string();
    let is_open = |column: &&Column| {
        column.keys().holds_figures()
            && column.field.year.as_ref().is_some_and(|year| *year <= today)
            && is_clear(column)
            && style.column(column.name).is_none()
    };
    let dated: Vec<&Column> = columns.iter().filter(is_open).collect();
    for series in dated.chunk_by(|a, b| a.field.words == b.field.words).filter(|series| series.len() > 2) {
        let (first, words) = (series[0], &series[0].field.words);
        let opening = match () {
            () if words == "value" => "stood at {}".to_owned(),
            () if is_plural(words) && first.is(&[Kind::Count]) => format!("had {{}} {words}"),
            () if is_plural(words) || is_mass(words) => format!("had {words} of {{}}"),
            () => format!("had {} {words} of {{}}", indefinite_article(words)),
        };
        let part = |(place, column): (usize, &&Column)| {
            let figure = if place == 0 {
                opening.clone()
            } else {
                format!("{{{}}}", column.name.replace(['{', '}', '.'], " "))
            };
            format!("{figure} in {}", column.field.year.as_deref().unwrap_or_default())
        };
        let parts: Vec<String> = series.iter().enumerate().map(part).collect();
        let keys = style.column_mut(first.name);
        (keys.say, keys.unit) = (vec![listed(parts.iter().map(String::as_str))], first.keys().unit.clone());
    }
}
