//! The results of a SPARQL query, in which `xLabel` says what the address under `x` stands for.

use indexmap::IndexSet;
use serde_json::value::RawValue;

use super::cells::{Grid, Record};
use crate::{
    facts::Members,
    formats::rdf::{is_unknown_value, name_of_address, year_of_new_years_day},
    table::MAX_COLUMNS,
};

/// A term as TSV results write it: `<address>`, `"text"@en` or `"5"^^<type>`.
fn without_syntax(cell: &str) -> &str {
    let quoted = || {
        cell.strip_prefix('"')?
            .rsplit_once('"')
            .filter(|(_, rest)| rest.is_empty() || rest.starts_with(['@', '^']))
    };
    quoted().map(|(text, _)| text).or_else(|| cell.strip_prefix('<')?.strip_suffix('>')).unwrap_or(cell)
}

fn term_of(name: &str) -> Option<&str> {
    // A record label is a company.
    name.trim_start_matches('?')
        .strip_suffix("Label")
        .filter(|term| term.ends_with(char::is_alphanumeric) && *term != "record")
}

/// Gives the labels their terms' names, and leaves those terms unsaid. Any other table stays as it is.
pub fn labelled(mut grid: Grid) -> Grid {
    let names: Vec<&str> = grid.header.iter().map(|name| name.trim_start_matches('?')).collect();
    let terms: Vec<Option<&str>> = names.iter().map(|name| term_of(name)).collect();
    let is_results = terms.iter().flatten().any(|term| names.contains(term) || *term == "item")
        || terms.iter().flatten().count() > 1
        || grid.header.iter().all(|name| name.starts_with('?'))
        || grid.hints.iter().all(|hint| hint.has_no_lists);
    if !is_results {
        return grid;
    }
    let first_label = terms.iter().position(Option::is_some);
    for (place, hint) in grid.hints.iter_mut().enumerate() {
        let is_about_term = ["Description", "AltLabel"]
            .iter()
            .any(|ending| names[place].strip_suffix(ending).is_some_and(|term| terms.contains(&Some(term))));
        hint.is_unsaid |= terms.contains(&Some(names[place])) || is_about_term;
        hint.name = terms[place]
            .map(|term| if Some(place) == first_label { format!("{term} name") } else { term.to_owned() });
    }
    let is_unsaid: Vec<bool> = grid.hints.iter().map(|hint| hint.is_unsaid).collect();
    let read = move |mut record: Record| {
        for (place, cell) in
            record.cells.iter_mut().enumerate().filter(|(place, _)| is_unsaid.get(*place) == Some(&false))
        {
            let term = without_syntax(cell);
            let value = match () {
                () if is_unknown_value(term) => String::new(),
                () => year_of_new_years_day(term)
                    .or_else(|| name_of_address(term))
                    .unwrap_or_else(|| term.to_owned()),
            };
            if value != *cell {
                record.shown.push((place, std::mem::replace(cell, value)));
            }
        }
        record
    };
    Grid { records: Box::new(grid.records.map(move |record| record.map(&read))), ..grid }
}

/// The variables and the bindings of results in the standard's JSON, or in the plain one of Wikidata's service.
fn results(text: &str) -> Option<(Vec<String>, Vec<&RawValue>)> {
    if let Ok(all) = serde_json::from_str::<Members>(text) {
        let bindings = Members::items(Members::of(all.raw("results")?)?.raw("bindings")?);
        return Some((Members::of(all.raw("head")?)?.get("vars")?, bindings));
    }
    let bindings: Vec<&RawValue> = text.contains("Label\"").then(|| serde_json::from_str(text).ok())??;
    let keys = bindings
        .iter()
        .filter_map(|binding| Members::of(binding))
        .flat_map(|members| members.0)
        .map(|(key, _)| key);
    let names: IndexSet<String> = keys.collect();
    let is_labelled =
        names.iter().filter_map(|name| term_of(name)).any(|term| term == "item" || names.contains(term));
    (is_labelled && names.len() <= MAX_COLUMNS).then(|| (names.into_iter().collect(), bindings))
}

/// `None` unless the text is results in JSON.
pub fn grid_of_results(text: &str) -> Option<Grid<'_>> {
    let (header, bindings) = results(text)?;
    let (names, mut line, mut counted) = (header.clone(), 1, 0);
    let record = move |binding: &RawValue| {
        let start = binding.get().as_ptr().addr() - text.as_ptr().addr();
        line += text[std::mem::replace(&mut counted, start)..start].matches('\n').count();
        let terms = Members::of(binding);
        let cell = |name: &String| {
            let term = terms.as_ref()?.raw(name)?;
            let Some(term) = Members::of(term) else {
                return Some(Members::text(term)).filter(|_| term.get() != "null");
            };
            term.get("value").filter(|_| term.get::<String>("type").as_deref() != Some("bnode"))
        };
        Ok(Record::new(line, names.iter().map(|name| cell(name).unwrap_or_default()).collect()))
    };
    let mut grid = Grid::new(0, header, ',', bindings.into_iter().map(record));
    // Each value has its own row.
    grid.hints.iter_mut().for_each(|hint| hint.has_no_lists = true);
    Some(grid)
}
