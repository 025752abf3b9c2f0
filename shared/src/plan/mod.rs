//! In what shape facts are said: which fact goes in which sentence, and in what order.

mod random;
mod script;
mod template;

use std::fmt;

pub use random::random_plan;
pub use script::{Script, Turn};
pub use template::Template;

use crate::facts::{Facts, Graph, excerpt};

/// The most facts in one sentence.
pub const MAX_SENTENCE_FACTS: usize = 50;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum PlanError {
    #[error("the plan says no fact; write it like 1 3 / 2")]
    Empty,
    #[error("sentence {0} of the plan is empty")]
    EmptySentence(usize),
    #[error("\"{0}\" in the plan is not a fact's number; write a plan like 1 3 / 2")]
    NotANumber(String),
    #[error("the plan names fact {fact}, but the facts are numbered 1 to {count}")]
    NoSuchFact { fact: usize, count: usize },
    #[error("sentence {0} of the plan has more than {MAX_SENTENCE_FACTS} facts; split it with /")]
    LongSentence(usize),
    #[error("the plan names fact {0} twice")]
    Repeated(usize),
}

/// One fact's turn in a sentence.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Step {
    /// Index of the fact, from 0. The plan string counts from 1.
    pub fact: usize,
    /// Whether a triple's value comes before its subject.
    pub value_first: bool,
}

impl Step {
    /// The entity that is mentioned first, and the one that completes the fact.
    pub fn ends(self, graph: &Graph) -> [Option<usize>; 2] {
        let edge = &graph.edges[self.fact];
        if self.value_first { [Some(edge.object), edge.subject] } else { [edge.subject, Some(edge.object)] }
    }
}

impl From<usize> for Step {
    fn from(fact: usize) -> Self {
        Self { fact, value_first: false }
    }
}

/// Where a plan puts a fact. Both count from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Place {
    pub sentence: usize,
    pub position: usize,
}

/// One or more non-empty sentences that name existing facts, each at most once.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Plan {
    sentences: Vec<Vec<Step>>,
}

impl Plan {
    pub fn new<S: Into<Step>>(sentences: Vec<Vec<S>>, fact_count: usize) -> Result<Self, PlanError> {
        let sentences: Vec<Vec<Step>> =
            sentences.into_iter().map(|steps| steps.into_iter().map(Into::into).collect()).collect();
        if sentences.iter().all(Vec::is_empty) {
            return Err(PlanError::Empty);
        }
        if let Some(empty) = sentences.iter().position(Vec::is_empty) {
            return Err(PlanError::EmptySentence(empty + 1));
        }
        let mut said = vec![false; fact_count];
        for &Step { fact, .. } in sentences.iter().flatten() {
            match said.get_mut(fact) {
                None => return Err(PlanError::NoSuchFact { fact: fact + 1, count: fact_count }),
                Some(true) => return Err(PlanError::Repeated(fact + 1)),
                Some(said) => *said = true,
            }
        }
        Ok(Self { sentences })
    }

    /// Without the facts whose value is missing, unless it has no others.
    pub fn without_missing(self, facts: &Facts) -> Self {
        let mut sentences = self.sentences.clone();
        let is_missing =
            |step: &Step| facts.typed_values().is_some_and(|values| values[step.fact].is_missing);
        sentences.iter_mut().for_each(|steps| steps.retain(|step| !is_missing(step)));
        sentences.retain(|steps| !steps.is_empty());
        Self::new(sentences, facts.count()).unwrap_or(self)
    }

    /// Reads the plan string, as in `1 <3 / 2`.
    pub fn parse(text: &str, fact_count: usize) -> Result<Self, PlanError> {
        let step = |word: &str| {
            let digits = word.strip_prefix('<').unwrap_or(word);
            let number: usize = digits.parse().map_err(|_| PlanError::NotANumber(excerpt(word)))?;
            let fact = number.checked_sub(1).ok_or(PlanError::NoSuchFact { fact: 0, count: fact_count })?;
            Ok(Step { fact, value_first: digits.len() < word.len() })
        };
        let sentence = |text: &str| {
            let words = text.split(|c: char| c.is_whitespace() || c == ',');
            words.filter(|word| !word.is_empty()).map(step).collect::<Result<Vec<Step>, PlanError>>()
        };
        Self::new(text.split('/').map(sentence).collect::<Result<_, _>>()?, fact_count)
    }

    pub fn sentences(&self) -> &[Vec<Step>] {
        &self.sentences
    }

    pub fn steps(&self) -> impl Iterator<Item = Step> {
        self.sentences.iter().flatten().copied()
    }

    /// Where `fact` goes, or `None` if it is left unsaid.
    pub fn place(&self, fact: usize) -> Option<Place> {
        self.sentences.iter().enumerate().find_map(|(sentence, steps)| {
            let position = steps.iter().position(|step| step.fact == fact)?;
            Some(Place { sentence, position })
        })
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let step = |step: &Step| format!("{}{}", if step.value_first { "<" } else { "" }, step.fact + 1);
        let sentence = |steps: &Vec<Step>| steps.iter().map(step).collect::<Vec<_>>().join(" ");
        f.write_str(&self.sentences.iter().map(sentence).collect::<Vec<_>>().join(" / "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_and_writes_the_plan_string() {
        let plan = Plan::parse(" 1,<3/2 ", 4).unwrap();
        assert_eq!(plan.to_string(), "1 <3 / 2");
        assert_eq!(plan.place(2), Some(Place { sentence: 0, position: 1 }));
        assert_eq!(plan.place(3), None);
    }

    #[test]
    fn names_the_cause_of_each_fault() {
        for (text, expected) in [
            (" / ", PlanError::Empty),
            ("1 / / 2", PlanError::EmptySentence(2)),
            ("1 food", PlanError::NotANumber("food".into())),
            ("1 -2", PlanError::NotANumber("-2".into())),
            ("0 1", PlanError::NoSuchFact { fact: 0, count: 3 }),
            ("1 / 4", PlanError::NoSuchFact { fact: 4, count: 3 }),
            ("1 2 / <2", PlanError::Repeated(2)),
        ] {
            assert_eq!(Plan::parse(text, 3), Err(expected), "{text}");
        }
    }
}
