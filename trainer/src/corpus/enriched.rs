//! The annotations that Enriched WebNLG adds.

use anyhow::Result;
use roxmltree::Node;
use shared::{
    english::Span,
    facts::{Triple, Triples},
    formats::webnlg::{document, elements, text, triple, triples, without_brackets},
};

/// A text of Enriched WebNLG.
pub struct AnnotatedText {
    pub triples: Triples,
    pub text: String,
    /// The triples of each sentence.
    pub sentences: Vec<Vec<Triple>>,
    /// Each referring expression's entity, as a triple gives it, and its place in the text.
    pub mentions: Vec<(String, Span)>,
}

pub fn parse(xml: &str) -> Result<Vec<AnnotatedText>> {
    let annotated = |(entry, lex): (Node, Node)| {
        let text = text(lex).unwrap_or_default();
        let of_sentence = |sentence| {
            elements(sentence, "striple").map(|node| triple(node.text().unwrap_or_default())).collect()
        };
        Ok(AnnotatedText {
            triples: Triples::new(triples(entry)?)?,
            sentences: elements(lex, "sentence").map(of_sentence).collect::<Result<_, _>>()?,
            mentions: locate_references(lex, &text),
            text,
        })
    };
    let document = document(xml)?;
    elements(document.root(), "entry")
        .flat_map(|entry| elements(entry, "lex").map(move |lex| (entry, lex)))
        .map(annotated)
        .collect()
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

#[test]
fn locates_annotated_mentions() {
    let xml = r#"<entry><mtriple>Ash_Mill_(Kent) | height | 12.5 (metres)</mtriple>
        <lex><reference entity="Ash_Mill_(Kent)" tag="AGENT-1">It 's</reference>
        <text>With wit, it's tall.</text><template>With wit , AGENT-1 tall .</template></lex></entry>"#;
    assert_eq!(parse(xml).unwrap()[0].mentions, [("Ash Mill".to_owned(), 10..14)]);
}
