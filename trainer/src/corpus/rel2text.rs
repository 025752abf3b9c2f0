//! Rel2Text (Kasner, Konstas and Dušek 2023): one triple and one sentence a row.

use serde::Deserialize;
use shared::facts::{Facts, Triple, Triples};

use super::Entry;

#[derive(Deserialize)]
struct File {
    data: Vec<Row>,
}

#[derive(Deserialize)]
struct Row {
    /// `<head> Ada <rel> residence <tail> Leeds`
    #[serde(rename = "in")]
    triple: String,
    out: String,
}

/// `None` unless the bytes are one of its files.
pub fn parse(bytes: &[u8]) -> Option<Vec<Entry>> {
    let entry = |(row, line): (Row, usize)| {
        let (subject, rest) = row.triple.strip_prefix("<head> ")?.split_once(" <rel> ")?;
        let (predicate, object) = rest.split_once(" <tail> ")?;
        let facts = Facts::Triples(Triples::new(vec![Triple::new(subject, predicate, object)]).ok()?);
        Some(Entry {
            facts,
            style: Default::default(),
            references: vec![row.out],
            reference_lines: vec![line],
            category: String::new(),
            id: String::new(),
            line,
        })
    };
    serde_json::from_slice::<File>(bytes).ok()?.data.into_iter().zip(1..).map(entry).collect()
}

#[test]
fn reads_a_row_and_passes_over_other_json() {
    let entries = parse(
        br#"{"data": [{"in": "<head> Ada <rel> lives in <tail> Leeds", "out": "Ada lives in Leeds."}]}"#,
    )
    .unwrap();
    assert_eq!(
        (entries[0].facts.to_string().as_str(), entries[0].references.len()),
        ("Ada | lives in | Leeds", 1)
    );
    assert!(parse(br#"{"data": [{"in": "stock", "out": "3"}]}"#).is_none());
}
