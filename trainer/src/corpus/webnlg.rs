//! WebNLG's XML, and the annotations that its enriched edition adds.

use anyhow::{Context, Result};
use roxmltree::{Document, Node};
use shared::{
    facts::{Facts, Triple, Triples},
    tokenizer::Span,
};

use super::Entry;

fn elements<'a, 'input>(node: Node<'a, 'input>, tag: &'static str) -> impl Iterator<Item = Node<'a, 'input>> {
    node.descendants().filter(move |child| child.has_tag_name(tag))
}

/// Drops the brackets with which DBpedia tells names apart, `Alien_(film)`, and those around a unit.
fn without_brackets(value: &str) -> String {
    let value = value.trim();
    let Some((name, note)) = value.strip_suffix(')').and_then(|rest| rest.rsplit_once('(')) else {
        return value.to_owned();
    };
    if name.ends_with('_') {
        name.to_owned()
    } else if name.trim().trim_matches('"').parse::<f64>().is_ok() {
        format!("{} {}", name.trim().trim_matches('"'), shared::facts::predicate::humanize(note))
    } else {
        value.to_owned()
    }
}

fn triple(node: Node) -> Result<Triple> {
    let parts: Vec<String> = node.text().unwrap_or_default().split(" | ").map(without_brackets).collect();
    Ok(parts.join(" | ").parse()?)
}

fn triples(entry: Node) -> Result<Triples> {
    let mut triples: Vec<Triple> = Vec::new();
    for triple in elements(entry, "mtriple").map(triple) {
        let triple = triple?;
        // Without their markup, two of the corpus's triples may be one.
        if !triples.contains(&triple) {
            triples.push(triple);
        }
    }
    Ok(Triples::new(triples)?)
}

fn text(lex: Node) -> Option<String> {
    let text = elements(lex, "text").next().unwrap_or(lex).text()?.trim();
    (!text.is_empty()).then(|| text.to_owned())
}

fn each_entry<T>(xml: &str, read: impl Fn(Node) -> Result<T>) -> Result<Vec<T>> {
    let document = Document::parse(xml)?;
    let read = |entry: Node| {
        read(entry).with_context(|| format!("line {}", document.text_pos_at(entry.range().start).row))
    };
    elements(document.root(), "entry").map(read).collect()
}

pub fn parse(xml: &str) -> Result<Vec<Entry>> {
    each_entry(xml, |entry| {
        Ok(Entry {
            facts: Facts::Triples(triples(entry)?),
            references: elements(entry, "lex").filter_map(text).collect(),
            id: entry.attribute("eid").unwrap_or_default().to_owned(),
            category: entry.attribute("category").unwrap_or_default().to_owned(),
        })
    })
}

/// A text of Enriched WebNLG.
pub struct AnnotatedText {
    pub triples: Triples,
    pub text: String,
    /// The triples of each sentence.
    pub sentences: Vec<Vec<Triple>>,
    /// Each referring expression's entity, as a triple gives it, and its place in the text.
    pub mentions: Vec<(String, Span)>,
}

pub fn parse_annotated(xml: &str) -> Result<Vec<AnnotatedText>> {
    let texts = each_entry(xml, |entry| {
        let annotated = |lex: Node| {
            let text = text(lex).unwrap_or_default();
            let sentences =
                elements(lex, "sentence").map(|sentence| elements(sentence, "striple").map(triple).collect());
            Ok(AnnotatedText {
                triples: triples(entry)?,
                sentences: sentences.collect::<Result<_>>()?,
                mentions: locate_references(lex, &text),
                text,
            })
        };
        elements(entry, "lex").map(annotated).collect::<Result<Vec<_>>>()
    })?;
    Ok(texts.into_iter().flatten().collect())
}

/// The annotation gives no offsets and respaces the words, so this walks its template through the
/// text with white space and quotes ignored.
fn locate_references(lex: Node, text: &str) -> Vec<(String, Span)> {
    let counts = |c: &char| !c.is_whitespace() && !"\"'`".contains(*c);
    let (offsets, squeezed): (Vec<usize>, Vec<char>) =
        text.char_indices().filter(|(_, c)| counts(c)).map(|(at, c)| (at, c.to_ascii_lowercase())).unzip();
    let mut cursor = 0;
    let mut advance = |words: &str, reach: usize| {
        let needle: Vec<char> = words.chars().filter(counts).map(|c| c.to_ascii_lowercase()).collect();
        let start = cursor
            + squeezed[cursor..]
                .windows(needle.len().max(1))
                .take(reach)
                .position(|window| window == needle)?;
        cursor = start + needle.len();
        Some(offsets[start]..offsets[cursor - 1] + squeezed[cursor - 1].len_utf8())
    };
    let mut references = elements(lex, "reference").peekable();
    let mut mentions = Vec::new();
    let template = elements(lex, "template").next().and_then(|template| template.text()).unwrap_or_default();
    for token in template.split_whitespace() {
        let Some(reference) =
            references.next_if(|reference| reference.attribute("tag").is_some_and(|tag| token.contains(tag)))
        else {
            advance(token, 4);
            continue;
        };
        let entity = shared::facts::without_markup(&without_brackets(
            reference.attribute("entity").unwrap_or_default(),
        ));
        mentions.extend(advance(reference.text().unwrap_or_default(), usize::MAX).map(|span| (entity, span)));
    }
    mentions
}

#[cfg(test)]
mod tests {
    use super::*;

    const XML: &str = r#"<benchmark><entries><entry category="Mill"><modifiedtripleset>
        <mtriple>Ash_Mill_(Kent) | height | 12.5 (metres)</mtriple><mtriple>Ash_Mill_(Kent) | motto | "Grind on"</mtriple>
        </modifiedtripleset><lex><sortedtripleset><sentence><striple>Ash_Mill_(Kent) | motto | "Grind on"</striple></sentence></sortedtripleset>
        <references><reference entity="Ash_Mill_(Kent)" tag="AGENT-1">It 's</reference></references>
        <text>With wit, it's tall.</text><template>With wit , AGENT-1 tall .</template></lex></entry></entries></benchmark>"#;

    #[test]
    fn drops_markup_and_disambiguating_brackets() {
        let entries = parse(XML).unwrap();
        assert_eq!(
            entries[0].facts.to_string(),
            "Ash Mill | height | 12.5 metres; Ash Mill | motto | Grind on"
        );
        assert_eq!(entries[0].references, ["With wit, it's tall."]);
    }

    #[test]
    fn locates_annotated_mentions() {
        assert_eq!(parse_annotated(XML).unwrap()[0].mentions, [("Ash Mill".to_owned(), 10..14)]);
    }
}
