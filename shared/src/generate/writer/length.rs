//! Shares an exact word count out among the sentences.

use std::collections::BTreeMap;

use super::sentence::Wording;
use crate::{generate::GenerateError, tokenizer::count_words};

/// A sentence stretches or shrinks until this many lengths in a row have failed.
const MAX_MISSES: usize = 2;

/// One sentence's ways of being said.
pub trait Wordings {
    fn natural(&self) -> Wording;
    fn of_length(&self, words: usize) -> Option<Wording>;
    fn fact_count(&self) -> usize;
}

struct Sentence<'a, W> {
    source: &'a W,
    natural: usize,
    /// Each length tried, with its wording if it has one.
    tried: BTreeMap<usize, Option<Wording>>,
}

impl<W: Wordings> Sentence<'_, W> {
    /// The furthest that it may stray from its natural length, since more could only be filler.
    fn reach(&self) -> usize {
        3 + 3 * self.source.fact_count()
    }

    fn try_length(&mut self, words: usize) {
        if words > 0 && words.abs_diff(self.natural) <= self.reach() {
            self.tried.entry(words).or_insert_with(|| self.source.of_length(words));
        }
    }

    /// Tries the nearest untried length in a direction, and tells whether there was one.
    fn explore(&mut self, direction: isize) -> bool {
        let mut misses = 0;
        for distance in 1..=self.reach() as isize {
            let Some(words) = self
                .natural
                .checked_add_signed(direction * distance)
                .filter(|&words| words > 0 && misses < MAX_MISSES)
            else {
                break;
            };
            match self.tried.get(&words) {
                Some(Some(_)) => misses = 0,
                Some(None) => misses += 1,
                None => {
                    self.try_length(words);
                    return true;
                }
            }
        }
        false
    }
}

/// For each total that the wordings found so far can reach, the likeliest choice of lengths.
fn totals<W>(sentences: &[Sentence<W>]) -> BTreeMap<usize, (f32, Vec<usize>)> {
    sentences.iter().fold(BTreeMap::from([(0, (0.0, Vec::new()))]), |before, sentence| {
        let mut after: BTreeMap<usize, (f32, Vec<usize>)> = BTreeMap::new();
        for (total, (score, lengths)) in &before {
            for (&words, wording) in &sentence.tried {
                let Some(score) = wording.as_ref().map(|wording| score + wording.score) else { continue };
                if after.get(&(total + words)).is_none_or(|(best, _)| score > *best) {
                    after.insert(total + words, (score, [lengths, &[words][..]].concat()));
                }
            }
        }
        after
    })
}

pub fn fit<W: Wordings>(sources: &[W], words: usize) -> Result<Vec<Wording>, GenerateError> {
    let start = |source| {
        let wording = W::natural(source);
        let natural = count_words(&wording.text);
        Sentence { source, natural, tried: BTreeMap::from([(natural, Some(wording))]) }
    };
    let mut sentences: Vec<Sentence<W>> = sources.iter().map(start).collect();
    let natural: usize = sentences.iter().map(|sentence| sentence.natural).sum();
    let direction = if words < natural { -1 } else { 1 };

    // The first try shares the difference by the number of facts.
    let (mut change, mut facts) = (words.abs_diff(natural), sources.iter().map(W::fact_count).sum::<usize>());
    for sentence in &mut sentences {
        let share = change.saturating_mul(sentence.source.fact_count()).div_ceil(facts);
        (change, facts) = (change - share, facts - sentence.source.fact_count());
        sentence.try_length(if direction < 0 {
            sentence.natural.saturating_sub(share)
        } else {
            sentence.natural.saturating_add(share)
        });
    }
    for direction in [direction, -direction] {
        loop {
            if let Some((_, lengths)) = totals(&sentences).remove(&words) {
                return Ok(sentences
                    .iter_mut()
                    .zip(lengths)
                    .filter_map(|(sentence, length)| sentence.tried.remove(&length)?)
                    .collect());
            }
            if sentences.iter_mut().map(|sentence| sentence.explore(direction)).filter(|&tried| tried).count()
                == 0
            {
                break;
            }
        }
    }
    // Every count in the range must work, so it stops at the first gap on either side.
    let reached = totals(&sentences);
    let shortest =
        (0..=natural).rev().take_while(|total| reached.contains_key(total)).last().unwrap_or(natural);
    let longest = (natural..).take_while(|total| reached.contains_key(total)).last().unwrap_or(natural);
    Err(GenerateError::Length { words, shortest, longest })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first length is the natural one.
    struct Lengths(&'static [usize]);

    impl Wordings for Lengths {
        fn natural(&self) -> Wording {
            self.of_length(self.0[0]).unwrap()
        }

        fn of_length(&self, words: usize) -> Option<Wording> {
            self.0.contains(&words).then(|| Wording {
                text: "w ".repeat(words),
                score: -1.0,
                is_plain: false,
            })
        }

        fn fact_count(&self) -> usize {
            1
        }
    }

    #[test]
    fn meets_every_count_in_the_range_that_it_names() {
        let sentences = [Lengths(&[5, 7]), Lengths(&[6, 5, 7, 8])];
        for words in 10..=15 {
            assert_eq!(
                fit(&sentences, words)
                    .unwrap()
                    .iter()
                    .map(|wording| count_words(&wording.text))
                    .sum::<usize>(),
                words
            );
        }
        for words in [0, 9, 16, usize::MAX] {
            assert_eq!(
                fit(&sentences, words),
                Err(GenerateError::Length { words, shortest: 10, longest: 15 })
            );
        }
    }
}
