//! Turtle, and N-Triples, which is a part of it.

use oxrdf::Term;
use oxttl::TurtleParser;

use super::store::{Class, Store};
use crate::formats::statements::Statement;

/// A file that is no Turtle has a fault on every line, and these show that well enough.
const MAX_FAULTS: usize = 1000;

fn number_of(term: Term, store: &mut Store) -> u32 {
    match term {
        Term::NamedNode(node) => store.iri(node.as_str()),
        Term::BlankNode(node) => store.term(Class::Blank, node.as_str()),
        Term::Literal(literal) => {
            let typed = || Class::Literal(literal.datatype().as_str().to_owned());
            store.term(
                literal.language().map_or_else(typed, |tag| Class::Tagged(tag.to_owned())),
                literal.value(),
            )
        }
    }
}

/// Each triple and each fault has the line on which the parser completed it.
pub fn parse(text: &str) -> Store {
    let parser = TurtleParser::new().with_base_iri("file:///").expect("the base is valid");
    let (mut parser, mut store) = (parser.low_level(), Store::default());
    let mut lines = text.split_inclusive('\n').zip(1..).peekable();
    while let Some((text, line)) = lines.next() {
        parser.extend_from_slice(text.as_bytes());
        if lines.peek().is_none() {
            parser.end();
        }
        while let Some(parsed) = parser.parse_next() {
            match parsed {
                Ok(triple) => {
                    let terms = [triple.subject.into(), triple.predicate.into(), triple.object];
                    let [subject, predicate, object] = terms.map(|term| number_of(term, &mut store));
                    store.statements.push(Statement { line, subject, predicate, object });
                }
                Err(_) if store.faults.last().is_some_and(|last| last.0 == line) => {}
                Err(_) if store.faults.len() == MAX_FAULTS => {
                    store
                        .faults
                        .push((line, format!("after {MAX_FAULTS} faults, the rest of the file is not read")));
                    return store;
                }
                Err(error) => store.faults.push((line, error.message().to_owned())),
            }
        }
    }
    store
}
