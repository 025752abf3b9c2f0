//! RDF's names and literals in words.

use oxrdf::{Literal, Term};

use crate::{
    english::{humanize, plural},
    style::{DatePattern, flag_of},
};

const XSD: &str = "http://www.w3.org/2001/XMLSchema#";
const RDF: &str = "http://www.w3.org/1999/02/22-rdf-syntax-ns#";
const LABELS: [&str; 2] =
    ["http://www.w3.org/2000/01/rdf-schema#label", "http://www.w3.org/2004/02/skos/core#prefLabel"];

/// What follows its namespace. DBpedia's and Wikipedia's names may hold a slash.
pub fn local_name(iri: &str) -> String {
    let article = ["/resource/", "/wiki/"]
        .iter()
        .find_map(|folder| iri.split_once(folder))
        .map(|(_, name)| name)
        .filter(|_| iri.contains("pedia.org/"));
    let name =
        article.unwrap_or_else(|| iri.trim_end_matches(['/', '#']).rsplit(['/', '#']).next().unwrap_or(iri));
    let name = if name.len() == iri.len() { name.rsplit(':').next().unwrap_or(name) } else { name };
    percent_encoding::percent_decode_str(name).decode_utf8_lossy().replace('_', " ")
}

/// Whether the property names its subject. Any other `label` may be a record label.
pub fn is_label(property: &str) -> bool {
    LABELS.contains(&property) || ["name", "prefLabel"].contains(&local_name(property).as_str())
}

/// Wikidata puts a property's label on its entity.
pub fn labelled_node(property: &str) -> String {
    property.replace("wikidata.org/prop/direct/", "wikidata.org/entity/")
}

pub fn is_foreign(term: &Term) -> bool {
    matches!(term, Term::Literal(literal) if literal.language().is_some_and(|tag| tag.split('-').next() != Some("en")))
}

/// As its datatype reads it.
pub fn literal_text(literal: &Literal) -> String {
    let (text, datatype) =
        (literal.value().split_whitespace().collect::<Vec<&str>>().join(" "), literal.datatype().as_str());
    let number: Option<f64> = text.parse().ok().filter(|number: &f64| number.is_finite());
    let plain = number
        .filter(|_| text.contains(['e', 'E']))
        .map_or(text.trim_start_matches('+').to_owned(), |number| number.to_string());
    let date = |pattern: &str| DatePattern::parse(pattern).ok()?.read(text.trim_end_matches('Z'));
    let read = match datatype.strip_prefix(XSD) {
        Some("boolean") => flag_of(&text).map(|holds| holds.to_string()),
        Some("date") => date("YYYY-MM-DD")
            .or_else(|| text.get(..10).filter(|_| !text.starts_with('-')).map(str::to_owned)),
        Some("dateTime") => DatePattern::parse("YYYY-MM-DD").ok().and_then(|pattern| pattern.read(&text)),
        Some("gYearMonth") => date("YYYY-MM"),
        Some("double" | "float" | "decimal") => number.map(|_| plain),
        Some(_) => None,
        None if datatype.starts_with(RDF) => None,
        // Any other datatype of a number is its unit.
        None => number.map(|number| {
            let unit = humanize(&local_name(datatype)).replace("us dollar", "US dollar");
            format!("{plain} {}", if number == 1.0 || unit.len() <= 3 { unit } else { plural(&unit) })
        }),
    };
    read.unwrap_or(text)
}
