//! Turtle and N-Triples.

use std::collections::HashMap;

use oxrdf::Term;
use oxttl::TurtleParser;
use serde_json::Value;

use super::{
    FileError, Row,
    statements::{Statement, into_inputs},
};
use crate::{english::humanize, facts::Triple, order::Order};

/// The local names of the properties that name a thing, as in RDFS, SKOS, FOAF and schema.org.
const LABELS: [&str; 3] = ["label", "prefLabel", "name"];
/// How deep nameless nodes may nest.
const MAX_DEPTH: usize = 8;

fn local_name(iri: &str) -> String {
    let name = iri.trim_end_matches(['/', '#']).rsplit(['/', '#']).next().unwrap_or(iri);
    let name = if name.len() == iri.len() { name.rsplit(':').next().unwrap_or(name) } else { name };
    percent_encoding::percent_decode_str(name).decode_utf8_lossy().replace('_', " ")
}

fn language(term: &Term) -> Option<&str> {
    if let Term::Literal(literal) = term {
        literal.language().filter(|tag| tag.split('-').next() != Some("en"))
    } else {
        None
    }
}

/// Each triple with the line on which the parser completed it, or that line's fault.
fn parse(text: &str) -> Vec<(usize, Result<oxrdf::Triple, String>)> {
    let parser = TurtleParser::new().with_base_iri("file:///").expect("the base is valid");
    let (mut parser, mut found) = (parser.low_level(), Vec::new());
    let count = text.split_inclusive('\n').count();
    for (line, number) in text.split_inclusive('\n').zip(1..) {
        parser.extend_from_slice(line.as_bytes());
        if number == count {
            parser.end();
        }
        found.extend(
            std::iter::from_fn(|| parser.parse_next())
                .map(|triple| (number, triple.map_err(|error| error.message().to_owned()))),
        );
    }
    found
}

pub fn rows(text: &str) -> Result<Vec<Row>, FileError> {
    let mut triples: Vec<(usize, Term, String, Term)> = Vec::new();
    let mut faults: Vec<(usize, String)> = Vec::new();
    for (line, parsed) in parse(text) {
        match parsed {
            Ok(triple) => triples.push((
                line,
                triple.subject.into(),
                local_name(triple.predicate.as_str()),
                triple.object,
            )),
            Err(cause) => faults.push((line, cause)),
        }
    }
    // Of a value in several languages, English is the one to say.
    let in_english: std::collections::HashSet<(Term, String)> = triples
        .iter()
        .filter(|triple| language(&triple.3).is_none())
        .map(|triple| (triple.1.clone(), triple.2.clone()))
        .collect();
    triples.retain(|triple| {
        language(&triple.3).is_none() || !in_english.contains(&(triple.1.clone(), triple.2.clone()))
    });
    let mut labels: HashMap<Term, String> = HashMap::new();
    triples.retain(|(_, subject, predicate, object)| match object {
        Term::Literal(label) if LABELS.contains(&predicate.as_str()) => {
            labels.entry(subject.clone()).or_insert_with(|| label.value().to_owned()) != label.value()
        }
        _ => true,
    });
    let name = |term: &Term| match term {
        Term::Literal(literal) => Some(literal.value().split_whitespace().collect::<Vec<&str>>().join(" ")),
        Term::NamedNode(node) if !labels.contains_key(term) => Some(local_name(node.as_str())),
        _ => labels.get(term).cloned(),
    };
    let owners: HashMap<&Term, (&Term, &String)> =
        triples.iter().map(|(_, subject, predicate, object)| (object, (subject, predicate))).collect();

    let mut statement = Vec::new();
    for (line, subject, predicate, object) in &triples {
        let Some(value) = name(object).filter(|value| !value.is_empty()) else { continue };
        // A nameless node's facts become its owner's: `address [ city "Łódź" ]` gives "address city".
        let (mut subject, mut predicate) = (subject, predicate.clone());
        for _ in 0..MAX_DEPTH {
            if let Some(&(owner, link)) = owners.get(subject).filter(|_| name(subject).is_none()) {
                let is_list = ["first", "rest"].contains(&predicate.as_str());
                (subject, predicate) = (
                    owner,
                    if is_list {
                        link.clone()
                    } else {
                        format!("{} {}", humanize(link), humanize(&predicate))
                    },
                );
            }
        }
        match name(subject) {
            Some(_) if value == "nil" && !object.is_literal() => {}
            Some(subject_name) => statement.push(Statement {
                line: *line,
                nodes: (subject.to_string(), (!object.is_literal()).then(|| object.to_string())),
                triple: Triple::new(&subject_name, &predicate, &value),
                references: Vec::new(),
            }),
            None => faults.push((
                *line,
                format!(
                    "its subject has no name, or lies more than {MAX_DEPTH} nodes deep; give it an rdfs:label"
                ),
            )),
        }
    }
    faults.dedup_by_key(|(line, _)| *line);
    let mut rows = into_inputs(&statement);
    rows.extend(faults.into_iter().map(|(line, cause)| Row::new(line, Value::Null, Err(cause))));
    rows.order_by_key(|row| row.line);
    Ok(rows)
}
