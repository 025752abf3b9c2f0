//! JSON and JSON Lines files, and files with bare facts on each line.

mod items;

use std::io::Read;

use items::Item;
use serde_json::{Value, value::RawValue};

use super::{
    error::FileError,
    grid,
    layout::Layout,
    options::ReadOptions,
    rdf,
    row::Row,
    rows::Rows,
    text::{Line, Lines},
};
use crate::{
    facts::{Members, Slot, excerpt},
    table::{Schema, Survey},
};

/// An object with a list of objects under one of these only wraps that list.
const WRAPPER_KEYS: [&str; 9] =
    ["data", "items", "results", "records", "rows", "values", "entries", "value", "features"];
/// What web services put beside their lists.
const METADATA_KEYS: [&str; 16] = [
    "links", "_links", "meta", "metadata", "count", "total", "page", "pages", "limit", "offset", "next",
    "previous", "status", "success", "version", "errors",
];

fn line_items(file: impl Read) -> impl Iterator<Item = Result<Item, FileError>> {
    let mut lines = Lines::new(file);
    let item = |(line, text): Line| match text.as_deref().map(str::trim) {
        Ok("") => None,
        Ok(json) if json.starts_with('{') || json.starts_with("[[\"") => Some(Item::new(line, json)),
        Ok(facts) => Some(Item::of_facts(line, Ok(facts.into()))),
        Err(cause) => Some(Item::of_facts(line, Err(cause.clone()))),
    };
    std::iter::from_fn(move || lines.next_line().transpose())
        .filter_map(move |line| line.map(item).transpose())
}

/// `None` unless the records are of one kind, as a table's rows are.
fn shared_layout(survey: Survey, options: &ReadOptions) -> Result<Option<Layout>, FileError> {
    let layout = (survey.rows > 0).then(|| Layout::new(survey, options, false)).transpose()?;
    let is_table = |Schema { is_uniform, needs_subject, columns, .. }: &Schema| {
        *is_uniform || *needs_subject && columns.len() < 50
    };
    Ok(layout.filter(|layout| is_table(&layout.table.schema)))
}

pub fn layout_of_lines(file: impl Read, options: &ReadOptions) -> Result<Option<Layout>, FileError> {
    let mut survey = Survey::for_style(options.style.as_ref());
    // The rows before a fatal one are still served.
    for item in line_items(file).map_while(Result::ok) {
        if let Item::Record { cells, .. } = item {
            survey.add(&cells);
        }
    }
    shared_layout(survey, options)
}

/// A record that is read by itself may lack columns that the style has.
fn lone_row(line: usize, number: usize, cells: &[Slot], options: &ReadOptions) -> Row {
    let mut survey = Survey::default();
    survey.add(cells);
    let mut row = match Layout::new(survey, &ReadOptions { style: None, ..options.clone() }, false) {
        Ok(layout) => layout.row(line, number, cells.to_vec()),
        Err(cause) => Row::new(line, Value::Null, Err(cause.to_string())),
    };
    if let (Some(own), Some(detected)) = (&options.style, &row.request.style) {
        row.request.style = Some(own.over(detected).into());
    }
    row
}

fn rows<'a>(
    items: impl Iterator<Item = Result<Item, FileError>> + Send + 'a,
    layout: Option<Layout>,
    options: &ReadOptions,
) -> Rows<'a> {
    let (shared, options, mut number) = (layout.clone(), options.clone(), 0);
    let mut row = move |item: Item| {
        number += 1;
        let (line, id, cells) = match item {
            Item::Whole(row) => return *row,
            Item::Record { line, id, cells } => (line, id, cells),
        };
        let mut row = match &shared {
            Some(layout) => Row { cells: layout.cells(&cells), ..layout.row(line, number, cells) },
            None => lone_row(line, number, &cells, &options),
        };
        row.request.id = id;
        row
    };
    let rows = Rows::new(items.map(move |item| item.map(&mut row)));
    layout.into_iter().fold(rows, Rows::under)
}

pub fn lines<'a>(file: impl Read + Send + 'a, layout: Option<Layout>, options: &ReadOptions) -> Rows<'a> {
    rows(line_items(file), layout, options)
}

fn list(value: &RawValue) -> Option<Vec<&RawValue>> {
    let is_triples =
        serde_json::from_str::<Vec<[String; 3]>>(value.get()).is_ok_and(|triples| !triples.is_empty());
    serde_json::from_str(value.get()).ok().filter(|_| !is_triples)
}

/// The items of the lists that an object wraps, and the keys that are then not read. A record with a list in it wraps none.
fn wrapped(value: &RawValue) -> Option<(Vec<&RawValue>, Vec<String>)> {
    let Members(members) = serde_json::from_str(value.get()).ok()?;
    let (mut lists, mut others) = (Vec::new(), Vec::new());
    for (key, member) in members {
        let is_of_objects =
            |items: &Vec<&RawValue>| items.first().is_some_and(|first| first.get().starts_with('{'));
        match list(member).filter(|items| is_of_objects(items) && !METADATA_KEYS.contains(&key.as_str())) {
            Some(items) => lists.push((key, items)),
            None => others.push(key),
        }
    }
    let is_wrapper = others.iter().all(|key| METADATA_KEYS.contains(&key.as_str()))
        || lists.iter().any(|(key, _)| WRAPPER_KEYS.contains(&key.as_str()));
    (is_wrapper && !lists.is_empty())
        .then(|| (lists.into_iter().flat_map(|(_, items)| items).collect(), others))
}

/// SPARQL results, JSON-LD, a list of items, an object that wraps such lists, or items one after another.
pub fn whole(text: &str, options: &ReadOptions) -> Result<Rows<'static>, FileError> {
    if let Some(results) = grid::grid_of_results(text) {
        let surveyed = grid::survey(results, options)?;
        let mut rows =
            grid::rows(grid::grid_of_results(text).expect("it was read before"), surveyed, options)?;
        let all: Vec<Row> = rows.by_ref().collect::<Result<_, _>>()?;
        let mut whole = Rows::of_all(all).noting(rows.notes);
        whole.table = rows.table;
        return Ok(whole);
    }
    if let Some(rows) = rdf::json_ld_rows(text, options) {
        return rows;
    }
    let (mut values, mut unread): (Vec<&RawValue>, Vec<String>) = Default::default();
    for value in serde_json::Deserializer::from_str(text).into_iter::<&RawValue>() {
        let value = value.map_err(|error| FileError::at(error.line(), format!("it is not JSON: {error}")))?;
        let (items, keys) = list(value)
            .map(|items| (items, Vec::new()))
            .or_else(|| wrapped(value))
            .unwrap_or_else(|| (vec![value], Vec::new()));
        values.extend(items);
        unread.extend(keys);
    }
    let (mut line, mut counted, mut survey) = (1, 0, Survey::for_style(options.style.as_ref()));
    let item = |value: &RawValue| {
        let start = value.get().as_ptr().addr() - text.as_ptr().addr();
        line += text[std::mem::replace(&mut counted, start)..start].matches('\n').count();
        let item = Item::new(line, value.get());
        if let Item::Record { cells, .. } = &item {
            survey.add(cells);
        }
        Ok(item)
    };
    let items: Vec<Result<Item, FileError>> = values.into_iter().map(item).collect();
    let mut rows = rows(items.into_iter(), shared_layout(survey, options)?, options);
    rows.notes.extend(
        (!unread.is_empty())
            .then(|| format!("only the list of items is read, and not {}", excerpt(&unread.join(", ")))),
    );
    Ok(rows)
}
