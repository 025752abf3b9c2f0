//! A sentence that the model proposes, in the forms that its checks read.

use crate::{
    facts::{Facts, Graph},
    plan::Script,
    tokenizer::{Part, render},
};

pub struct Candidate<'a> {
    pub facts: &'a Facts,
    pub graph: &'a Graph,
    pub script: &'a Script,
    pub parts: Vec<Part>,
    /// One for each part: in lower case, and empty for a mention.
    pub words: Vec<String>,
    /// Each turn that was taken, with its place among the parts.
    pub taken: Vec<(usize, usize)>,
    pub text: String,
}

impl<'a> Candidate<'a> {
    pub fn new(facts: &'a Facts, graph: &'a Graph, script: &'a Script, parts: Vec<Part>) -> Self {
        let word =
            |part: &Part| if let Part::Word(word) = part { word.to_lowercase() } else { String::new() };
        let words: Vec<String> = parts.iter().map(word).collect();
        let mut taken: Vec<(usize, usize)> = Vec::new();
        for (place, (part, word)) in parts.iter().zip(&words).enumerate() {
            let done = taken.last().map_or(0, |&(turn, _)| turn + 1);
            let is_pronoun = word == "it" || word == "its";
            let turn = script.next_turn(done, |turn| {
                *part == Part::Entity(turn.entity) || is_pronoun && turn.allows_pronoun
            });
            taken.extend(turn.map(|turn| (turn, place)));
        }
        Self { facts, graph, script, text: render(graph, &parts), parts, words, taken }
    }

    /// Empty for a mention, and past either end.
    pub fn word(&self, place: usize) -> &str {
        self.words.get(place).map_or("", String::as_str)
    }
}

/// Holds a check to each case's verdict. A case has a plan, and its first sentence with spaces around the marks.
#[cfg(test)]
pub fn assert_verdicts(facts: &str, check: impl Fn(&Candidate) -> bool, cases: &[(&str, &str, bool)]) {
    let facts: Facts = facts.parse().unwrap();
    let graph = Graph::new(&facts);
    let part = |word: &str| {
        graph
            .entities
            .iter()
            .position(|entity| entity.text == word)
            .map_or(Part::Word(word.into()), Part::Entity)
    };
    for &(plan, text, expected) in cases {
        let script = Script::of(&graph, &crate::plan::Plan::parse(plan, facts.count()).unwrap()).remove(0);
        let candidate = Candidate::new(&facts, &graph, &script, text.split(' ').map(part).collect());
        assert_eq!(check(&candidate), expected, "{text}");
    }
}
