//! Cuts a text into the phrases that say each column, so that a click on one can reword it.

use shared::generate::Response;

/// The whole text in runs, each with its column if it has one.
pub fn phrases(response: &Response) -> Vec<(String, Option<&str>)> {
    let (mut chars, mut done, mut runs) = (response.text.chars(), 0, Vec::new());
    for worded in &response.wordings {
        if let Some([start, end]) = worded.span.filter(|span| span[0] >= done) {
            runs.push((chars.by_ref().take(start - done).collect::<String>(), None));
            runs.push((chars.by_ref().take(end - start).collect(), Some(worded.field.as_str())));
            done = end;
        }
    }
    runs.push((chars.collect(), None));
    runs.retain(|(text, _)| !text.is_empty());
    runs
}

#[test]
fn keeps_the_whole_text_and_counts_characters() {
    use shared::{generate::FactWording, writer::WordingSource};
    let worded = |span| FactWording {
        fact: 1,
        field: "a".into(),
        wording: String::new(),
        source: WordingSource::Style,
        span,
    };
    let wordings = [Some([5, 16]), None, Some([21, 34])].map(worded).into();
    let response =
        Response { text: "Łeba is in Łódź! and weighs 1 kilo.".into(), wordings, ..Response::default() };
    let marked: String = phrases(&response)
        .into_iter()
        .map(|(text, column)| column.map_or(text.clone(), |_| format!("[{text}]")))
        .collect();
    assert_eq!(marked, "Łeba [is in Łódź!] and [weighs 1 kilo].");
}
