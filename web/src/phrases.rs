//! Cuts a text into the phrases that say each column, so that a click on one can reword it.

use shared::{english::base_form, generate::Response};

/// The words that join two phrases belong to neither.
const JOINS: [&str; 12] = ["and", "it", "he", "she", "they", "who", "which", "that", "also", "for", "s", ""];

fn bare(word: &str) -> String {
    let word = word.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
    base_form(&word).map_or(word.clone(), |base| base.to_owned()).trim_end_matches('s').to_owned()
}

/// The whole text in runs, each with its column if it has one.
pub fn phrases(response: &Response) -> Vec<(String, Option<&str>)> {
    let chars: Vec<char> = response.text.chars().collect();
    let text = |start: usize, end: usize| chars[start.min(end)..end].iter().collect::<String>();
    let (mut runs, mut done) = (Vec::<(String, Option<&str>)>::new(), 0);
    for (index, mention) in response.mentions.iter().enumerate() {
        let [start, end] = mention.span;
        let is_value = |fact: usize| {
            response.mentions[index + 1..]
                .iter()
                .all(|later| later.fact != fact || later.sentence != mention.sentence)
        };
        let Some(worded) = response
            .wordings
            .iter()
            .find(|worded| worded.fact == mention.fact && is_value(worded.fact) && start >= done)
        else {
            runs.push((text(done, end.max(done)), None));
            done = end.max(done);
            continue;
        };
        let (before, own_opening) = (text(done, start), worded.wording.split(' ').next().unwrap_or_default());
        let from_stop = before
            .rfind(['.', ';'])
            .filter(|&stop| before[stop + 1..].starts_with(' '))
            .map_or(0, |stop| stop + 1);
        let joins = before[from_stop..].split_inclusive(' ').take_while(|word| {
            JOINS.contains(&bare(word).as_str()) && word.trim() != own_opening && word.ends_with(' ')
        });
        let (joined, opening) = before.split_at(from_stop + joins.map(str::len).sum::<usize>());
        // What its wording has after the value, as far as the text has it too.
        let after =
            text(end, response.mentions.get(index + 1).map_or(chars.len(), |next| next.span[0].max(end)));
        let own = worded.wording.rsplit_once('_').map_or("", |(_, after)| after).split_inclusive(' ');
        let kept: String = after
            .split_inclusive(' ')
            .zip(own)
            .take_while(|(word, own)| bare(word) == bare(own))
            .map(|(word, _)| word)
            .collect();
        let kept = kept.trim_end_matches([' ', ',', '.', ';']);
        runs.push((joined.to_owned(), None));
        runs.push((format!("{opening}{}{kept}", text(start, end)), Some(&worded.field)));
        done = end + kept.chars().count();
    }
    runs.push((text(done, chars.len()), None));
    runs.retain(|(text, _)| !text.is_empty());
    runs
}

#[test]
fn each_phrase_has_its_wordings_words() {
    let text = "Ann served under Carter and weighs 1 kilo. She left for Łódź.";
    let response = serde_json::json!({
        "id": null, "text": text, "sentences": [], "plan": "", "words": 0, "violations": [], "plain_sentences": [],
        "implied": [], "omitted": [], "refusals": {}, "odd_values": [],
        "mentions": ([(1, 0, 3), (2, 17, 23), (3, 35, 36), (4, 56, 60)].map(|(fact, start, end)| serde_json::json!({ "fact": fact, "sentence": 1, "span": [start, end] }))),
        "wordings": ([(2, "served under _"), (3, "weighs _ kilos"), (4, "left for _")].map(|(fact, wording)| serde_json::json!({ "fact": fact, "field": "a", "wording": wording, "source": "style" }))),
    });
    let response: Response = serde_json::from_value(response).unwrap();
    let marked: String = phrases(&response)
        .into_iter()
        .map(|(text, column)| column.map_or(text.clone(), |_| format!("[{text}]")))
        .collect();
    assert_eq!(marked, "Ann [served under Carter] and [weighs 1 kilo]. She [left for Łódź].");
}
