//! The sentences among which a shape's text is fitted to its characters, so that a row can choose without the writer.

use super::{fill::Sentence, shape::Shape};
use crate::writer::{
    lattice::Cost,
    ranking::characters::{self, Attempt},
};

struct Candidates {
    natural: Vec<Sentence>,
    shorter: Option<Vec<Vec<(Cost, Sentence)>>>,
}

/// For the plan, and for each that was left as its optional facts went, as far as a row has needed them.
pub struct Fitting(Vec<Candidates>);

impl Fitting {
    pub fn new(attempts: &[Attempt]) -> Self {
        let candidates = |Attempt { lexicon, natural, shorter }: &Attempt| {
            let of_sentence = |all: &characters::Shorter| {
                all.iter().map(|(cost, written)| (*cost, Sentence::new(&written.parts, lexicon))).collect()
            };
            Candidates {
                natural: natural.iter().map(|written| Sentence::new(&written.parts, lexicon)).collect(),
                shorter: shorter.as_ref().map(|all| all.iter().map(of_sentence).collect()),
            }
        };
        Self(attempts.iter().map(candidates).collect())
    }

    /// Larger where it serves more rows.
    pub fn reach(&self) -> (usize, bool) {
        (self.0.len(), self.0.last().is_some_and(|last| last.shorter.is_some()))
    }

    /// The plan that this row takes, and each sentence's shorter wording. `None` if it needs more than is known.
    pub fn choose(&self, shape: &Shape, most: usize) -> Option<(usize, Vec<Option<usize>>)> {
        let mut text = String::new();
        let mut length = |sentence: &Sentence| {
            text.clear();
            sentence.write(&mut text, shape);
            text.chars().count()
        };
        for (plan, Candidates { natural, shorter }) in self.0.iter().enumerate() {
            let natural: Vec<usize> = natural.iter().map(&mut length).collect();
            if characters::total(&natural) <= most {
                return Some((plan, Vec::new()));
            }
            let lengths =
                |all: &Vec<(Cost, Sentence)>| all.iter().map(|(cost, own)| (*cost, length(own))).collect();
            let shorter: Vec<Vec<(Cost, usize)>> = shorter.as_ref()?.iter().map(lengths).collect();
            if let Ok(chosen) = characters::fit(&natural, &shorter, most) {
                return Some((plan, chosen));
            }
        }
        None
    }
}
