//! WebNLG's XML.

use indexmap::IndexSet;
use roxmltree::{Document, Node};

use super::{FileError, Row};
use crate::{
    english::humanize,
    facts::{FactsError, Triple},
    generate::GivenFacts,
};

/// The XML parser recurses, so a deeper file could overflow the stack.
const MAX_DEPTH: usize = 100;

pub fn elements<'a, 'input>(
    node: Node<'a, 'input>,
    tag: &'static str,
) -> impl Iterator<Item = Node<'a, 'input>> {
    node.descendants().filter(move |child| child.has_tag_name(tag))
}

/// Drops the brackets with which DBpedia tells names apart, `Alien_(film)`, and those around a unit.
pub fn without_brackets(value: &str) -> String {
    let value = value.trim();
    let Some((name, note)) = value.strip_suffix(')').and_then(|rest| rest.rsplit_once('(')) else {
        return value.to_owned();
    };
    if name.ends_with('_') {
        name.to_owned()
    } else if name.trim().trim_matches('"').parse::<f64>().is_ok() {
        format!("{} {}", name.trim().trim_matches('"'), humanize(note))
    } else {
        value.to_owned()
    }
}

pub fn triple(line: &str) -> Result<Triple, FactsError> {
    line.split(" | ").map(without_brackets).collect::<Vec<String>>().join(" | ").parse()
}

/// Without their markup, two of an entry's triples may be one.
pub fn triples(entry: Node) -> Result<Vec<Triple>, FactsError> {
    let triples = elements(entry, "mtriple").map(|node| triple(node.text().unwrap_or_default()));
    Ok(triples.collect::<Result<IndexSet<Triple>, _>>()?.into_iter().collect())
}

pub fn text(lex: Node) -> Option<String> {
    let text = elements(lex, "text").next().unwrap_or(lex).text()?.trim();
    (!text.is_empty()).then(|| text.to_owned())
}

pub fn document(xml: &str) -> Result<Document<'_>, FileError> {
    let (mut depth, mut line) = (0usize, 1);
    for tag in xml.split('<') {
        let is_leaf =
            tag.starts_with(['?', '!']) || tag.split('>').next().is_some_and(|inside| inside.ends_with('/'));
        depth = if tag.starts_with('/') { depth.saturating_sub(1) } else { depth + usize::from(!is_leaf) };
        if depth > MAX_DEPTH {
            return Err(FileError::at(line, format!("its elements nest more than {MAX_DEPTH} deep")));
        }
        line += tag.matches('\n').count();
    }
    Document::parse(xml)
        .map_err(|error| FileError::at(error.pos().row as usize, format!("it is not XML: {error}")))
}

pub(super) fn rows(xml: &str) -> Result<Vec<Row>, FileError> {
    let (document, mut line, mut counted) = (document(xml)?, 1, 0);
    let row = |entry: Node| {
        let start = entry.range().start;
        line += xml[std::mem::replace(&mut counted, start)..start].matches('\n').count();
        let facts = triples(entry).map(GivenFacts::Triples).map_err(|error| error.to_string());
        Row {
            references: elements(entry, "lex").filter_map(text).collect(),
            category: entry.attribute("category").unwrap_or_default().to_owned(),
            ..Row::new(line, entry.attribute("eid").into(), facts)
        }
    };
    if elements(document.root(), "mtriple").next().is_none() {
        return Err(FileError::Whole("it is XML, but not WebNLG's, which is the only kind that Sayso reads; save the data as CSV or JSON".to_owned()));
    }
    Ok(elements(document.root(), "entry").map(row).collect())
}
