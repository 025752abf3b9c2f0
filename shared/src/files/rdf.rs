//! Turtle and N-Triples.

use std::collections::{HashMap, HashSet};

use oxrdf::{NamedNode, Term};
use oxttl::TurtleParser;
use serde_json::Value;

use super::{
    FileError, Row,
    rdf_terms::{is_foreign, is_label, labelled_node, literal_text, local_name},
    statements::{Statement, into_inputs},
};
use crate::{english::humanize, facts::Triple, order::Order};

/// How deep nameless nodes may nest.
const MAX_DEPTH: usize = 8;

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
            Ok(triple) => {
                triples.push((line, triple.subject.into(), triple.predicate.into_string(), triple.object))
            }
            Err(cause) => faults.push((line, cause)),
        }
    }
    // Of a value in several languages, English is the one to say. All that names a thing is one value.
    let field = |(_, subject, property, _): &(usize, Term, String, Term)| {
        (subject.clone(), if is_label(property) { String::new() } else { property.clone() })
    };
    let in_english: HashSet<(Term, String)> =
        triples.iter().filter(|triple| !is_foreign(&triple.3)).map(field).collect();
    triples.retain(|triple| !is_foreign(&triple.3) || !in_english.contains(&field(triple)));
    let mut labels: HashMap<Term, String> = HashMap::new();
    triples.retain(|(_, subject, property, object)| match object {
        Term::Literal(label) if is_label(property) => {
            labels.entry(subject.clone()).or_insert_with(|| label.value().to_owned()) != label.value()
                && !is_foreign(object)
        }
        _ => true,
    });
    let node = |iri: String| Term::from(NamedNode::new_unchecked(iri));
    // What the file says of its own properties is no fact to tell.
    let properties: HashSet<Term> =
        triples.iter().flat_map(|triple| [triple.2.clone(), labelled_node(&triple.2)]).map(node).collect();
    triples.retain(|triple| !properties.contains(&triple.1));
    for (_, _, property, _) in &mut triples {
        let label =
            [property.clone(), labelled_node(property)].into_iter().find_map(|iri| labels.get(&node(iri)));
        *property = label.cloned().unwrap_or_else(|| local_name(property));
    }
    let name = |term: &Term| match term {
        Term::Literal(literal) => Some(literal_text(literal)),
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
