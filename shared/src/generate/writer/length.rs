//! Shares an exact word count out among the sentences.

use std::collections::BTreeMap;

use super::{SENTENCES_AT_ONCE, sentence::Wording};
use crate::{english::count_words, generate::GenerateError, runtime::tasks::map_concurrently};

/// A sentence stretches or shrinks until this many lengths in a row have failed.
const MAX_MISSES: usize = 2;

/// One sentence's ways of being said.
pub trait Wordings {
    async fn natural(&self) -> Wording;
    async fn of_length(&self, words: usize) -> Option<Wording>;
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

    async fn try_length(&mut self, words: usize) {
        if words > 0 && words.abs_diff(self.natural) <= self.reach() && !self.tried.contains_key(&words) {
            self.tried.insert(words, self.source.of_length(words).await);
        }
    }

    /// Tries the nearest untried length in a direction, and tells whether there was one.
    async fn explore(&mut self, direction: isize) -> bool {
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
                    self.try_length(words).await;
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

async fn start<W: Wordings>(sources: &[W]) -> Vec<Sentence<'_, W>> {
    let start = async |source| {
        let wording = W::natural(source).await;
        let natural = count_words(&wording.text);
        Sentence { source, natural, tried: BTreeMap::from([(natural, Some(wording))]) }
    };
    map_concurrently(SENTENCES_AT_ONCE, sources, start).await
}

/// Has each sentence try one more length, and tells whether any had one left.
async fn explore<W: Wordings>(sentences: &mut [Sentence<'_, W>], direction: isize) -> bool {
    map_concurrently(SENTENCES_AT_ONCE, sentences, async |sentence| sentence.explore(direction).await)
        .await
        .contains(&true)
}

/// Every count in the range must work, so it stops at the first gap on either side.
fn unbroken_range<W>(sentences: &[Sentence<W>]) -> [usize; 2] {
    let (reached, natural) = (totals(sentences), sentences.iter().map(|sentence| sentence.natural).sum());
    let is_reached = |total: &usize| reached.contains_key(total);
    [(0..=natural).rev().take_while(is_reached).last(), (natural..).take_while(is_reached).last()]
        .map(|end| end.unwrap_or(natural))
}

pub async fn range<W: Wordings>(sources: &[W], on_wider: &dyn Fn([usize; 2])) -> [usize; 2] {
    let mut sentences = start(sources).await;
    while explore(&mut sentences, -1).await | explore(&mut sentences, 1).await {
        on_wider(unbroken_range(&sentences));
    }
    unbroken_range(&sentences)
}

pub async fn fit<W: Wordings>(sources: &[W], words: usize) -> Result<Vec<Wording>, GenerateError> {
    let mut sentences = start(sources).await;
    let natural: usize = sentences.iter().map(|sentence| sentence.natural).sum();
    let direction: isize = if words < natural { -1 } else { 1 };

    // The first try shares the difference by the number of facts.
    let (mut change, mut facts) = (words.abs_diff(natural), sources.iter().map(W::fact_count).sum::<usize>());
    let first_tries = sentences.iter_mut().map(|sentence| {
        let share = change.saturating_mul(sentence.source.fact_count()).div_ceil(facts);
        (change, facts) = (change - share, facts - sentence.source.fact_count());
        let natural = sentence.natural;
        (sentence, if direction < 0 { natural.saturating_sub(share) } else { natural.saturating_add(share) })
    });
    map_concurrently(SENTENCES_AT_ONCE, first_tries, async |(sentence, words)| {
        sentence.try_length(words).await
    })
    .await;
    for direction in [direction, -direction] {
        loop {
            if let Some((_, lengths)) = totals(&sentences).remove(&words) {
                let chosen = sentences.iter_mut().zip(lengths);
                return Ok(chosen.filter_map(|(sentence, length)| sentence.tried.remove(&length)?).collect());
            }
            if !explore(&mut sentences, direction).await {
                break;
            }
        }
    }
    let [shortest, longest] = unbroken_range(&sentences);
    Err(GenerateError::Length { words, shortest, longest })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::tasks::expect_ready;

    /// The first length is the natural one.
    struct Lengths(&'static [usize]);

    impl Wordings for Lengths {
        async fn natural(&self) -> Wording {
            self.of_length(self.0[0]).await.unwrap()
        }

        async fn of_length(&self, words: usize) -> Option<Wording> {
            self.0.contains(&words).then(|| Wording { text: "w ".repeat(words), score: -1.0, origin: None })
        }

        fn fact_count(&self) -> usize {
            1
        }
    }

    #[test]
    fn meets_every_count_in_the_range_that_it_names() {
        let sentences = [Lengths(&[5, 7]), Lengths(&[6, 5, 7, 8])];
        assert_eq!(expect_ready(range(&sentences, &|_| ())), [10, 15]);
        for words in 10..=15 {
            assert_eq!(
                expect_ready(fit(&sentences, words))
                    .unwrap()
                    .iter()
                    .map(|wording| count_words(&wording.text))
                    .sum::<usize>(),
                words
            );
        }
        for words in [0, 9, 16, usize::MAX] {
            assert_eq!(
                expect_ready(fit(&sentences, words)),
                Err(GenerateError::Length { words, shortest: 10, longest: 15 })
            );
        }
    }
}
