//! RDF's addresses and literals in words.

use crate::{
    english::{humanize, plural},
    value::{Date, DatePattern, Number, Value, flag_of},
};

pub const XSD: &str = "http://www.w3.org/2001/XMLSchema#";
pub const RDF_TYPE: &str = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type";
const RDF: &str = "http://www.w3.org/1999/02/22-rdf-syntax-ns#";
const LABELS: [&str; 3] = [
    "http://www.w3.org/2000/01/rdf-schema#label",
    "http://www.w3.org/2004/02/skos/core#prefLabel",
    "rdfs:label",
];

/// DBpedia's and Wikipedia's names, which may hold a slash.
fn article(iri: &str) -> Option<&str> {
    let name = ["/resource/", "/wiki/"].iter().find_map(|folder| iri.split_once(folder));
    name.map(|(_, name)| name).filter(|_| iri.contains("pedia.org/"))
}

/// What follows its namespace.
pub fn local_name(iri: &str) -> String {
    let name = article(iri)
        .unwrap_or_else(|| iri.trim_end_matches(['/', '#']).rsplit(['/', '#']).next().unwrap_or(iri));
    let name = if name.len() == iri.len() { name.rsplit(':').next().unwrap_or(name) } else { name };
    percent_encoding::percent_decode_str(name).decode_utf8_lossy().replace('_', " ")
}

/// The name in an address of DBpedia's.
pub fn name_of_address(cell: &str) -> Option<String> {
    (cell.starts_with("http") && cell.contains("dbpedia.org/resource/")).then(|| local_name(cell))
}

/// The address to say, if it is a page's or a mailbox's and no thing's. `field` leads to it.
pub fn whole_address<'a>(iri: &'a str, field: &str) -> Option<&'a str> {
    let Some((_, rest)) = iri.split_once("://").filter(|_| iri.starts_with("http")) else {
        return iri.strip_prefix("mailto:").or(iri.strip_prefix("tel:"));
    };
    let is_linked = humanize(field).split(' ').any(|word| {
        "homepage website webpage site page url link image logo photo weblog"
            .split(' ')
            .any(|known| known == word)
    });
    let (path, last) =
        (rest.split_once('/').map_or("", |(_, path)| path), rest.rsplit('/').next().unwrap_or_default());
    let is_file = [".html", ".htm", ".php", ".aspx", ".pdf", ".jpg", ".png", ".svg"]
        .iter()
        .any(|ending| last.ends_with(ending));
    (is_linked || article(iri).is_none() && (path.is_empty() || is_file || path.contains('?'))).then_some(iri)
}

/// Whether the property names its subject. Any other `label` may be a record label.
pub fn is_label(property: &str) -> bool {
    LABELS.contains(&property) || ["name", "prefLabel"].contains(&local_name(property).as_str())
}

/// As its datatype reads it.
pub fn literal_text(spelling: &str, datatype: &str) -> String {
    let text = spelling.split_whitespace().collect::<Vec<&str>>().join(" ");
    let number: Option<f64> = text.parse().ok().filter(|number: &f64| number.is_finite());
    let plain = || {
        number
            .filter(|_| text.contains(['e', 'E']))
            .map_or(text.trim_start_matches('+').to_owned(), Number::spelling_of)
    };
    // A day or a year may end in its zone.
    let without_zone = || {
        let zone = text.rfind(['+', '-']).filter(|&at| text.len() - at == 6 && text[at..].contains(':'));
        text[..zone.unwrap_or(text.len())].trim_end_matches('Z')
    };
    let written = |date: Date| Value::of_date(date).written();
    let read = match datatype.strip_prefix(XSD) {
        Some("boolean") => flag_of(&text).map(|holds| holds.to_string()),
        Some("date") => Date::parse(without_zone()).map(written),
        Some("gYear") => without_zone().parse().ok().map(Date::of_year).map(written),
        Some("dateTime") => Date::parse(&text).map(written),
        Some("gYearMonth") => DatePattern::parse("YYYY-MM")
            .ok()
            .filter(|_| !text.starts_with('-'))
            .and_then(|pattern| pattern.read(without_zone(), None))
            .map(written),
        Some("double" | "float" | "decimal" | "integer") => number.map(|_| plain()),
        Some(_) => None,
        None if datatype.is_empty() || datatype.starts_with(RDF) => None,
        // Any other datatype of a number is its unit.
        None => number.map(|number| {
            let unit = humanize(&local_name(datatype)).replace("us dollar", "US dollar");
            format!("{} {}", plain(), if number == 1.0 || unit.len() <= 3 { unit } else { plural(&unit) })
        }),
    };
    read.unwrap_or(text)
}
