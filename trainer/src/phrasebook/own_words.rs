//! Written own-words clauses, as answers to the writer's questions.

use shared::{
    facts::{Facts, Record, Slot},
    value::Value,
    writer::{Answers, Lexicalization, Phrasebook, Question},
};

/// Without what the writer changes by itself.
fn normal_form(wording: &str) -> String {
    format!(" {} ", wording.to_lowercase().replace('-', " ").replace("\"_\"", "_"))
        .replace(" an ", " a ")
        .replace(" on _", " in _")
}

/// The question that the writer would ask about a name that its phrasebook lacks, unless just one frame fits,
/// and the wording that each option gives.
pub fn own_wordings(name: &str, value: &str) -> Option<(Option<Question>, Vec<String>)> {
    record(name, value).map(|facts| wordings_of(&facts))
}

fn record(name: &str, value: &str) -> Option<Facts> {
    // Of a person, no frame is held back as a guess.
    Record::new(vec![Slot::new("name", "Ada"), Slot::new(name, value)]).ok().map(Facts::Record)
}

fn wordings_of(facts: &Facts) -> (Option<Question>, Vec<String>) {
    let empty = Phrasebook::default();
    let question = Lexicalization::new(&empty, facts, &Answers::new()).questions.pop();
    let lead_with = |choice: usize| {
        let answers = question.iter().map(|question| (question.clone(), choice)).collect();
        Lexicalization::new(&empty, facts, &answers).facts[1].lead()
    };
    let leads = (0..question.as_ref().map_or(1, |question| question.options.len())).map(lead_with).collect();
    (question, leads)
}

/// That question, with the option that gives one of `wordings`. `None` if no frame gives any of them.
pub fn labelled_question(name: &str, value: &str, wordings: &[String]) -> Option<(Option<Question>, usize)> {
    let labelled = |facts: &Facts| {
        let (question, leads) = wordings_of(facts);
        let options = question.as_ref().map_or(&[][..], |question| &question.options);
        let place = |phrases: &[String], wording: &String| {
            phrases.iter().position(|phrase| normal_form(phrase) == normal_form(wording))
        };
        let choice =
            wordings.iter().find_map(|wording| place(&leads, wording).or_else(|| place(options, wording)))?;
        Some((question, choice))
    };
    // The wording may suit the value as a column of `kind = "text"` has it.
    let facts = record(name, value)?;
    labelled(&facts).or_else(|| labelled(&facts.with_values(None, ["1", value].map(Value::as_typed).into())))
}
