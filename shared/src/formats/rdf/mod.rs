//! RDF: Turtle, N-Triples and JSON-LD, as people and as Wikidata and DBpedia write them.

mod housekeeping;
mod json_ld;
mod labels;
mod store;
mod telling;
mod terms;
mod turtle;
mod wikidata;

pub use terms::name_of_address;
pub use wikidata::{is_unknown_value, year_of_new_years_day};

use super::{error::FileError, options::ReadOptions, rows::Rows};

pub fn turtle_rows(text: &str, options: &ReadOptions) -> Rows<'static> {
    telling::rows(turtle::parse(text), options)
}

/// `None` unless the JSON is JSON-LD.
pub fn json_ld_rows(text: &str, options: &ReadOptions) -> Option<Result<Rows<'static>, FileError>> {
    Some(json_ld::parse(text)?.map(|store| telling::rows(store, options)))
}
