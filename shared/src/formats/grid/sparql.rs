//! The results of a SPARQL query, in which `xLabel` says what the address under `x` stands for.

use super::cells::{Grid, Record};
use crate::{
    facts::Members,
    formats::rdf::{is_unknown_value, name_of_address, year_of_new_years_day},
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

/// `None` unless the text is results in JSON.
pub fn grid_of_results(text: &str) -> Option<Grid<'_>> {
    let all: Members = serde_json::from_str(text).ok()?;
    let header: Vec<String> = Members::of(all.raw("head")?)?.get("vars")?;
    let bindings = Members::items(Members::of(all.raw("results")?)?.raw("bindings")?);
    let (names, mut line, mut counted) = (header.clone(), 1, 0);
    let record = move |binding: &serde_json::value::RawValue| {
        let start = binding.get().as_ptr().addr() - text.as_ptr().addr();
        line += text[std::mem::replace(&mut counted, start)..start].matches('\n').count();
        let terms = Members::of(binding);
        let cell = |name: &String| {
            let term = Members::of(terms.as_ref()?.raw(name)?)?;
            term.get("value").filter(|_| term.get::<String>("type").as_deref() != Some("bnode"))
        };
        Ok(Record::new(line, names.iter().map(|name| cell(name).unwrap_or_default()).collect()))
    };
    let mut grid = Grid::new(0, header, ',', bindings.into_iter().map(record));
    // Each value has its own row.
    grid.hints.iter_mut().for_each(|hint| hint.has_no_lists = true);
    Some(grid)
}
