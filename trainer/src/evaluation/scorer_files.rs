//! Texts and references in the layouts that the challenges' own scorers read.

use std::collections::BTreeMap;

use shared::metrics::Pair;

fn lines<'a>(texts: impl Iterator<Item = &'a str>) -> Vec<u8> {
    texts
        .map(|text| text.split_whitespace().collect::<Vec<&str>>().join(" ") + "\n")
        .collect::<String>()
        .into_bytes()
}

/// For e2e-metrics, where an empty line parts one input's references from the next's.
pub fn e2e(pairs: &[Pair]) -> BTreeMap<String, Vec<u8>> {
    let groups: Vec<Vec<u8>> =
        pairs.iter().map(|(_, references)| lines(references.iter().map(String::as_str))).collect();
    // It reads a file without an empty line as one reference a line.
    let is_single = pairs.iter().all(|(_, references)| references.len() == 1);
    BTreeMap::from([
        ("outputs.txt".to_owned(), lines(pairs.iter().map(|pair| pair.0))),
        ("references.txt".to_owned(), if is_single { groups.concat() } else { groups.join(&b'\n') }),
    ])
}

/// For WebNLG's GenerationEval: a file for each input's first reference, its second, and so on.
pub fn webnlg(pairs: &[Pair]) -> BTreeMap<String, Vec<u8>> {
    let most = pairs.iter().map(|(_, references)| references.len()).max().unwrap_or(0);
    let references = (0..most).map(|number| {
        let texts = pairs.iter().map(|(_, references)| references.get(number).map_or("", String::as_str));
        (format!("reference{number}"), lines(texts))
    });
    references.chain([("hypothesis".to_owned(), lines(pairs.iter().map(|pair| pair.0)))]).collect()
}

#[test]
fn keeps_each_text_beside_its_references() {
    let references = [vec!["a\nb".to_owned(), "c".to_owned()], vec!["d".to_owned()]];
    let pairs: [Pair; 2] = [("x", &references[0]), ("y", &references[1])];
    assert_eq!(e2e(&pairs)["references.txt"], b"a b\nc\n\nd\n");
    let files = webnlg(&pairs);
    assert_eq!(
        [&files["hypothesis"][..], &files["reference0"], &files["reference1"]],
        [&b"x\ny\n"[..], b"a b\nd\n", b"c\n\n"]
    );
}
