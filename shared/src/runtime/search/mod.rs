//! One loop for greedy search, beam search and sampling.

mod constraint;
mod ranking;
mod sampling;

pub use constraint::{Constraint, Transition, Unconstrained, forced_run};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use ranking::{Expansion, Ranking};
use sampling::add_gumbel_noise;

use crate::{
    order::Order,
    runtime::{
        backend::log_softmax,
        model::{Decoder, Prediction},
    },
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Settings {
    /// 1 is greedy search.
    pub beam: usize,
    pub max_tokens: usize,
    /// With a seed, seeded noise on each token's score turns the search into sampling.
    pub seed: Option<u64>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Hypothesis {
    pub tokens: Vec<u32>,
    /// The log probability of the tokens and of the end, with any sampling noise. Forced tokens that all
    /// hypotheses share are left out.
    pub score: f32,
    /// False if the search ran out of tokens first.
    pub finished: bool,
}

impl Hypothesis {
    pub fn score_per_token(&self) -> f32 {
        self.score / (self.tokens.len() + 1) as f32
    }
}

/// The finished hypotheses, best first by score per token. If none finished, the unfinished ones.
/// `on_step` sees the tokens of the one that leads.
pub async fn search<D: Decoder, C: Constraint>(
    decoder: &D,
    constraint: &C,
    settings: Settings,
    on_step: impl Fn(&[u32]),
) -> Vec<Hypothesis> {
    let mut noise = settings.seed.map(ChaCha8Rng::seed_from_u64);
    let (state, first) = decoder.start();
    let mut states = vec![state];
    let mut live = vec![(Hypothesis { tokens: Vec::new(), score: 0.0, finished: false }, constraint.start())];
    let mut finished: Vec<Hypothesis> = Vec::new();
    let (mut last, mut countdown, mut next, mut next_states) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    let (mut prediction, mut ranking) = (Prediction::default(), Ranking::default());
    for _ in 0..settings.max_tokens {
        // Without a rival, forced tokens decide nothing: the model reads them in one pass, or not at all.
        if live.len() == 1
            && finished.is_empty()
            && let Some((mut hypothesis, progress)) = live.pop()
        {
            let (run, progress) = forced_run(constraint, progress);
            let Some(progress) = progress else {
                hypothesis.tokens.extend(run);
                return vec![Hypothesis { finished: true, ..hypothesis }];
            };
            for token in run {
                decoder.feed(&mut states[0], *hypothesis.tokens.last().unwrap_or(&first)).await;
                hypothesis.tokens.push(token);
            }
            live.push((hypothesis, progress));
        }
        last.clear();
        last.extend(live.iter().map(|(hypothesis, _)| *hypothesis.tokens.last().unwrap_or(&first)));
        countdown.clear();
        countdown.extend(live.iter().map(|(_, progress)| constraint.countdown(progress)));
        decoder.step(&mut states, &last, &countdown, &mut prediction).await;
        let (columns, scores) = (prediction.logits.len() / live.len(), &mut prediction.logits);
        for (row, (parent, _)) in scores.chunks_mut(columns).zip(&live) {
            log_softmax(row);
            if let Some(noise) = &mut noise {
                add_gumbel_noise(row, noise);
            }
            row.iter_mut().for_each(|score| *score += parent.score);
        }

        let forced = live.iter().enumerate().filter_map(|(parent, (_, progress))| {
            let index = parent * columns + decoder.column(constraint.forced(progress)?)?;
            Some(Expansion { score: scores[index], index })
        });
        let forced = forced.max();
        let others = ranking.of(scores).filter(|other| Some(*other) != forced);
        for Expansion { score, index } in forced.into_iter().chain(others) {
            let mut rivals = finished.iter().chain(next.first().map(|(leader, _): &(Hypothesis, _)| leader));
            if rivals.any(|rival| score < rival.score - constraint.margin()) {
                break;
            }
            let (parent, token) = (index / columns, decoder.token(index % columns));
            let (Hypothesis { tokens, .. }, progress) = &live[parent];
            match constraint.advance(progress, token) {
                Transition::Forbid => {}
                Transition::Finish => {
                    finished.push(Hypothesis { tokens: tokens.clone(), score, finished: true })
                }
                Transition::Continue(progress) => {
                    next.push((
                        Hypothesis { tokens: [tokens, &[token][..]].concat(), score, finished: false },
                        progress,
                    ));
                    next_states.push(states[parent].clone());
                }
            }
            // Each finished hypothesis narrows the beam, so the search ends when all have finished.
            if next.len() + finished.len() == settings.beam {
                break;
            }
        }
        std::mem::swap(&mut live, &mut next);
        std::mem::swap(&mut states, &mut next_states);
        next.clear();
        next_states.clear();
        let Some((leader, _)) = live.first() else { break };
        if finished.is_empty() {
            on_step(&leader.tokens);
        }
    }
    if finished.is_empty() {
        finished.extend(live.into_iter().map(|(hypothesis, _)| hypothesis));
    }
    finished.order_by(|a, b| b.score_per_token().total_cmp(&a.score_per_token()));
    finished
}

/// The log probability that the model gives each of `tokens` when it has no word budget.
pub async fn token_scores<D: Decoder>(decoder: &D, tokens: &[u32]) -> Vec<f32> {
    let ((state, mut last), mut prediction) = (decoder.start(), Prediction::default());
    let (mut states, mut scores) = ([state], Vec::new());
    for &token in tokens {
        decoder.step(&mut states, &[std::mem::replace(&mut last, token)], &[0], &mut prediction).await;
        log_softmax(&mut prediction.logits);
        scores.push(decoder.column(token).map_or(f32::NEG_INFINITY, |column| prediction.logits[column]));
    }
    scores
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Token 0 ends. Token 1 is the likelier start, but only token 2 leads to a likely end.
    struct Bigram;

    impl Decoder for Bigram {
        type State = ();

        fn start(&self) -> ((), u32) {
            ((), 0)
        }

        async fn step(&self, _: &mut [()], tokens: &[u32], _: &[u32], prediction: &mut Prediction) {
            let table = [[0.001, 0.6, 0.399], [0.4, 0.3, 0.3], [0.98, 0.01, 0.01]];
            prediction.logits = tokens.iter().flat_map(|&token| table[token as usize].map(f32::ln)).collect();
        }
    }

    fn best(beam: usize, seed: Option<u64>, end: u32, unwritable: &[u32]) -> Hypothesis {
        let constraint = Unconstrained { end, unwritable: unwritable.to_vec() };
        crate::runtime::tasks::expect_ready(search(
            &Bigram,
            &constraint,
            Settings { beam, max_tokens: 5, seed },
            |_| (),
        ))
        .remove(0)
    }

    #[test]
    fn a_beam_finds_what_greedy_search_misses() {
        assert_eq!(best(1, None, 0, &[]).tokens, [1]);
        assert_eq!(best(2, None, 0, &[]).tokens, [2]);
        assert_eq!(best(2, None, 0, &[2]).tokens, [1]);
    }

    /// Any first token, then 2 and 2, then the end.
    struct Tail {
        names_its_token: bool,
        margin: f32,
    }

    impl Constraint for Tail {
        type State = usize;

        fn start(&self) -> usize {
            0
        }

        fn advance(&self, &written: &usize, token: u32) -> Transition<usize> {
            match (written, token) {
                (0, 1..) | (1 | 2, 2) => Transition::Continue(written + 1),
                (3, 0) => Transition::Finish,
                _ => Transition::Forbid,
            }
        }

        fn only_token(&self, &written: &usize) -> Option<u32> {
            [None, Some(2), Some(2), Some(0)][written].filter(|_| self.names_its_token)
        }

        fn margin(&self) -> f32 {
            self.margin
        }
    }

    #[test]
    fn forced_tokens_change_no_output_and_a_margin_thins_the_beam() {
        let found = |beam, names_its_token, margin| {
            let (tail, settings) =
                (Tail { names_its_token, margin }, Settings { beam, max_tokens: 5, seed: None });
            let all = crate::runtime::tasks::expect_ready(search(&Bigram, &tail, settings, |_| ()));
            all.into_iter().map(|hypothesis| hypothesis.tokens).collect::<Vec<_>>()
        };
        for names_its_token in [false, true] {
            assert_eq!(found(1, names_its_token, 9.0), [[1, 2, 2]]);
            assert_eq!(found(2, names_its_token, 9.0), [[1, 2, 2], [2, 2, 2]]);
            assert_eq!(found(2, names_its_token, 1.0), [[1, 2, 2]]);
        }
    }

    #[test]
    fn stops_at_the_limit_and_says_so() {
        let endless = best(2, None, 9, &[]);
        assert_eq!((endless.tokens.len(), endless.finished), (5, false));
    }

    #[test]
    fn a_seed_fixes_the_sample() {
        let firsts: Vec<u32> = (0..200).map(|seed| best(1, Some(seed), 0, &[]).tokens[0]).collect();
        let ones = firsts.iter().filter(|&&token| token == 1).count();
        assert!((110..150).contains(&ones), "{ones}");
        assert_eq!(best(1, Some(7), 0, &[]), best(1, Some(7), 0, &[]));
    }
}
