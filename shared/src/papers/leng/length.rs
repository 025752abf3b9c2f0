//! Leng et al.'s control of length, and their length predictor (their section 2.3).

use std::str::FromStr;

use serde::{Deserialize, Serialize, de::value::StrDeserializer};

use crate::{
    english::count_words,
    facts::Graph,
    notation::brackets::{Item, items},
    plan::Plan,
};

/// The two ways of asking for a length.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LengthMethod {
    /// The model reads the length before the plan.
    Input,
    /// The end token keeps a place in the beam once the length is reached.
    Decoding,
}

impl FromStr for LengthMethod {
    type Err = serde::de::value::Error;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::deserialize(StrDeserializer::new(name))
    }
}

/// A linear regression from the size of a plan to the words of its text.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct LengthPredictor {
    intercept: f64,
    per_triple: f64,
    per_word: f64,
}

/// The plan's triples, and the words of its entities and predicates as the brackets have them.
fn size(graph: &Graph, plan: &Plan) -> [f64; 2] {
    let words = |item: Item| match item {
        Item::Entity(entity) => count_words(&graph.entities[entity].text),
        Item::Predicate(fact) => count_words(&graph.edges[fact].predicate),
        Item::Mark(_) => 0,
    };
    [plan.steps().count(), items(graph, plan).into_iter().map(words).sum()].map(|count| count as f64)
}

impl LengthPredictor {
    /// Least squares over plans of triples, each with the words of its text.
    pub fn fit<'a>(examples: impl IntoIterator<Item = (&'a Graph, &'a Plan, usize)>) -> Self {
        let row = |(graph, plan, words)| {
            let [triples, plan_words] = size(graph, plan);
            [triples, plan_words, words as f64]
        };
        let rows: Vec<[f64; 3]> = examples.into_iter().map(row).collect();
        let mean = |column: usize| rows.iter().map(|row| row[column]).sum::<f64>() / rows.len().max(1) as f64;
        let means = [0, 1, 2].map(mean);
        let moment = |a: usize, b: usize| {
            rows.iter().map(|row| (row[a] - means[a]) * (row[b] - means[b])).sum::<f64>()
        };
        // A trace of ridge keeps it solvable where all plans have one size.
        let (triples, words, both) = (moment(0, 0) + 1e-6, moment(1, 1) + 1e-6, moment(0, 1));
        let determinant = triples * words - both * both;
        let per_triple = (moment(0, 2) * words - moment(1, 2) * both) / determinant;
        let per_word = (moment(1, 2) * triples - moment(0, 2) * both) / determinant;
        Self { intercept: means[2] - per_triple * means[0] - per_word * means[1], per_triple, per_word }
    }

    pub fn predict(&self, graph: &Graph, plan: &Plan) -> usize {
        let [triples, words] = size(graph, plan);
        (self.intercept + self.per_triple * triples + self.per_word * words).round().max(1.0) as usize
    }
}

#[test]
fn recovers_an_exact_line() {
    let graph = Graph::new(&"A|p|B; A|q|C c c; A|r|D d".parse().unwrap());
    // One word, two for each triple, and three for each word of the plan.
    let plans = [("1", 12), ("2", 18), ("1 2", 26), ("1 / 3", 26)]
        .map(|(plan, words)| (Plan::parse(plan, 3).unwrap(), words));
    let predictor = LengthPredictor::fit(plans.iter().map(|(plan, words)| (&graph, plan, *words)));
    assert_eq!(predictor.predict(&graph, &Plan::parse("1 2 3", 3).unwrap()), 37);
}
