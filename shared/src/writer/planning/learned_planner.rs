//! A planner learned from the plans that people's texts follow.
//!
//! It is a log-linear model of the next move: which fact, in which direction, and whether it starts
//! a sentence. Features of the graph's shape and of the predicates' words carry over to new facts.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

use crate::{
    facts::{Entity, Graph},
    order::Order,
    plan::{Plan, Step},
    runtime::backend::log_softmax,
};

/// Only this many of the unsaid facts compete for a move, so that time grows linearly with the facts.
const WINDOW: usize = 12;
const MAX_SENTENCE_FACTS: usize = 8;
/// The most facts in an input of WebNLG.
const MAX_TRAINED_FACTS: usize = 7;
const BEAM: usize = 16;
const EPOCHS: usize = 3;
const LEARNING_RATE: f32 = 0.15;
/// Smaller weights are dropped, to keep the bundle small.
const MIN_WEIGHT: f32 = 0.12;
/// Where nothing else tells facts apart, they keep the order in which they were given.
const GIVEN_ORDER_BONUS: f32 = 0.02;

/// Weights by the hash of their feature.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct LearnedPlanner {
    weights: BTreeMap<u32, f32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Move {
    step: Step,
    opens_sentence: bool,
}

/// A graph as the features see it.
struct Board<'a> {
    graph: &'a Graph,
    /// A record with columns that training never showed is planned like triples, in its own order.
    keeps_order: bool,
}

fn hash(parts: &[&str]) -> u32 {
    // FNV-1a, which is the same in every build.
    parts
        .iter()
        .flat_map(|part| part.bytes().chain([0]))
        .fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

fn kind_of(entity: &Entity) -> &'static str {
    match entity.flag {
        Some(true) => "yes",
        Some(false) => "no",
        None if entity.is_time() => "time",
        None if entity.text.contains(|c: char| c.is_ascii_digit()) => "number",
        None => "words",
    }
}

fn digit(count: usize) -> &'static str {
    ["0", "1", "2", "3", "4", "5", "6", "7", "8"][count.min(8)]
}

impl Board<'_> {
    fn moves(&self, made: &[Move]) -> Vec<Move> {
        let mut unsaid: Vec<usize> = (0..self.graph.edges.len())
            .filter(|&fact| made.iter().all(|made| made.step.fact != fact))
            .collect();
        if self.keeps_order {
            unsaid.order_by_key(|&fact| !self.graph.names_subject(fact));
        }
        unsaid.truncate(if self.keeps_order { 1 } else { WINDOW });
        let sentence = current_sentence(made);
        let name_stands_alone =
            self.keeps_order && made.len() == 1 && self.graph.names_subject(made[0].step.fact);
        let mut moves = Vec::new();
        for fact in unsaid {
            for (value_first, opens_sentence) in [(false, false), (false, true), (true, false), (true, true)]
            {
                let fits = if opens_sentence {
                    !name_stands_alone
                } else {
                    (1..MAX_SENTENCE_FACTS).contains(&sentence.len())
                };
                if fits && (!value_first || self.graph.can_flip(fact)) {
                    moves.push(Move { step: Step { fact, value_first }, opens_sentence });
                }
            }
        }
        moves
    }

    fn features(&self, made: &[Move], next: Move) -> Vec<u32> {
        let (graph, edge) = (self.graph, &self.graph.edges[next.step.fact]);
        let corpus = if graph.is_record && !self.keeps_order { "record" } else { "triples" };
        let shape = [["on", "on flipped"], ["new", "new flipped"]][usize::from(next.opens_sentence)]
            [usize::from(next.step.value_first)];
        let predicate_at = |back: usize| {
            made.len()
                .checked_sub(back)
                .map_or("", |index| graph.edges[made[index].step.fact].predicate.as_str())
        };
        let (predicate, before, value) =
            (edge.predicate.as_str(), predicate_at(1), kind_of(&graph.entities[edge.object]));
        let sentence = current_sentence(made);
        let uncounted = usize::from(self.keeps_order && sentence.len() == made.len());
        let size = digit(sentence.len().saturating_sub(uncounted));
        let (left, sentences) = (
            digit(graph.edges.len() - made.len()),
            digit(made.iter().filter(|made| made.opens_sentence).count()),
        );
        let role = |entity: Option<usize>| match made.last().map(|last| last.step.ends(graph)) {
            Some([first, _]) if first == entity => "same start",
            Some([_, second]) if second == entity => "just said",
            _ if sentence.iter().any(|made| made.step.ends(graph).contains(&entity)) => "in sentence",
            _ if made.iter().any(|made| made.step.ends(graph).contains(&entity)) => "known",
            _ => "new",
        };
        let [first, second] = next.step.ends(graph).map(role);
        let is_root = digit(usize::from(
            graph.edges.iter().all(|other| Some(other.object) != edge.subject || graph.is_record),
        ));
        let unsaid_about = |entity: Option<usize>| {
            let is_unsaid = |fact: &usize| {
                graph.edges[*fact].subject == entity
                    && *fact != next.step.fact
                    && made.iter().all(|made| made.step.fact != *fact)
            };
            digit((0..graph.edges.len()).filter(is_unsaid).take(3).count())
        };
        let left_behind =
            made.last().map_or("", |last| unsaid_about(Some(graph.edges[last.step.fact].object)));
        let is_first = digit(made.len().min(1));

        let mut features: Vec<u32> = [
            &[shape, "size", size, left][..],
            &[shape, "sentences", sentences, size, left],
            &[shape, "link", first, second, is_root, is_first],
            &[shape, "link size", first, size],
            &[shape, "link left", first, left_behind],
            &[shape, "fan", first, unsaid_about(edge.subject), unsaid_about(Some(edge.object))],
            &[shape, "value", value, is_first],
            &[shape, "repeat", digit(usize::from(predicate == before)), first],
            &[shape, "predicate", predicate, is_first],
            &[shape, "pair", before, predicate],
        ]
        .iter()
        .map(|parts| hash(&[&[corpus], *parts].concat()))
        .collect();
        if corpus == "record" {
            let is_named = digit(usize::from(made.iter().any(|made| graph.names_subject(made.step.fact))));
            features.push(hash(&[shape, "three", predicate_at(2), before, predicate, sentences]));
            features.push(hash(&[shape, "pair value", before, predicate, value, is_named]));
            features.extend(
                made.iter()
                    .map(|made| hash(&[shape, "after", &graph.edges[made.step.fact].predicate, predicate])),
            );
        } else {
            features.extend(predicate.split(' ').map(|word| hash(&["word", word, is_first])));
        }
        features
    }
}

fn current_sentence(made: &[Move]) -> &[Move] {
    &made[made.iter().rposition(|made| made.opens_sentence).unwrap_or(0)..]
}

/// Marks a field as seen in training.
fn column_feature(predicate: &str) -> u32 {
    hash(&["column", predicate])
}

impl LearnedPlanner {
    /// Whether the plans that it learned from had all these fields.
    pub fn knows(&self, graph: &Graph) -> bool {
        let is_known = |predicate: &str| self.weights.contains_key(&column_feature(predicate));
        graph.edges.iter().all(|edge| is_known(&edge.predicate))
    }

    pub fn is_empty(&self) -> bool {
        self.weights.is_empty()
    }

    /// Goes on from these weights by AdaGrad, on shuffled plans that each say all of their graph's facts.
    pub fn learn(&self, examples: &[(Graph, Plan)]) -> Self {
        // Each weight, and its summed squared gradient.
        let mut table: HashMap<u32, (f32, f32)> =
            self.weights.iter().map(|(&feature, &weight)| (feature, (weight, 1.0))).collect();
        for (graph, plan) in examples.iter().cycle().take(EPOCHS * examples.len()) {
            let board = Board { graph, keeps_order: false };
            let path: Vec<Move> = (plan.sentences().iter())
                .flat_map(|steps| {
                    steps.iter().enumerate().map(|(index, &step)| Move { step, opens_sentence: index == 0 })
                })
                .collect();
            for (done, taken) in path.iter().enumerate() {
                let moves = board.moves(&path[..done]);
                let features: Vec<Vec<u32>> =
                    moves.iter().map(|&next| board.features(&path[..done], next)).collect();
                let mut scores: Vec<f32> = features
                    .iter()
                    .map(|all| all.iter().filter_map(|feature| table.get(feature)).map(|entry| entry.0).sum())
                    .collect();
                log_softmax(&mut scores);
                for ((next, features), score) in
                    moves.iter().zip(&features).zip(scores).filter(|_| moves.contains(taken))
                {
                    let gradient = f32::from(next == taken) - libm::expf(score);
                    for feature in features {
                        let (weight, squares) = table.entry(*feature).or_insert((0.0, 1.0));
                        *squares += gradient * gradient;
                        *weight += LEARNING_RATE * gradient / squares.sqrt();
                    }
                }
            }
        }
        let kept = table.into_iter().filter(|(_, (weight, _))| weight.abs() >= MIN_WEIGHT);
        let mut weights: BTreeMap<u32, f32> =
            kept.map(|(feature, (weight, _))| (feature, (weight * 100.0).round() / 100.0)).collect();
        let columns = examples.iter().flat_map(|(graph, _)| &graph.edges);
        weights.extend(columns.map(|edge| (column_feature(&edge.predicate), 0.0)));
        weights.extend(self.weights.iter().filter(|(_, weight)| **weight == 0.0));
        Self { weights }
    }

    /// Up to `count` plans that say every fact, the likeliest first, each with its probability.
    pub fn best(&self, graph: &Graph, count: usize) -> Vec<(Plan, f32)> {
        let parts = graph.connected_parts();
        if graph.edges.len() <= MAX_TRAINED_FACTS || graph.is_record || parts.len() == 1 {
            return self.best_of_whole(graph, count);
        }
        // Training never showed a text move on to a new matter, so each is planned alone. The plans differ in the first.
        let of_part = |facts: &Vec<usize>| {
            let edges = facts.iter().map(|&fact| graph.edges[fact].clone()).collect();
            self.best_of_whole(&Graph { edges, ..graph.clone() }, count)
        };
        let ranked: Vec<Vec<(Plan, f32)>> = parts.iter().map(of_part).collect();
        let joined = |first: &(Plan, f32)| {
            let (mut sentences, mut probability) = (Vec::<Vec<Step>>::new(), 1.0);
            for ((plan, share), facts) in
                [first].into_iter().chain(ranked[1..].iter().map(|plans| &plans[0])).zip(&parts)
            {
                let renumbered = |steps: &Vec<Step>| {
                    steps.iter().map(|step| Step { fact: facts[step.fact], ..*step }).collect()
                };
                sentences.extend(plan.sentences().iter().map(renumbered));
                probability *= share;
            }
            (Plan::new(sentences, graph.edges.len()).expect("each fact is in one part"), probability)
        };
        ranked[0].iter().map(joined).collect()
    }

    fn best_of_whole(&self, graph: &Graph, count: usize) -> Vec<(Plan, f32)> {
        let has_new_column =
            graph.edges.iter().any(|edge| !self.weights.contains_key(&column_feature(&edge.predicate)));
        let board = Board { graph, keeps_order: graph.is_record && has_new_column };
        let mut beam: Vec<(Vec<Move>, f32)> = vec![(Vec::new(), 0.0)];
        for _ in 0..graph.edges.len() {
            let mut extended: Vec<(usize, Move, f32)> = Vec::new();
            for (parent, (made, score)) in beam.iter().enumerate() {
                let moves = board.moves(made);
                let weigh = |&next: &Move| {
                    let learned: f32 = board
                        .features(made, next)
                        .iter()
                        .filter_map(|feature| self.weights.get(feature))
                        .sum();
                    learned - GIVEN_ORDER_BONUS * next.step.fact as f32
                };
                let mut scores: Vec<f32> = moves.iter().map(weigh).collect();
                log_softmax(&mut scores);
                extended
                    .extend(moves.into_iter().zip(scores).map(|(next, gain)| (parent, next, score + gain)));
            }
            extended.order_by(|a, b| b.2.total_cmp(&a.2));
            extended.truncate(BEAM.max(count));
            beam = extended
                .into_iter()
                .map(|(parent, next, score)| ([&beam[parent].0[..], &[next]].concat(), score))
                .collect();
        }
        let to_plan = |(made, score): (Vec<Move>, f32)| {
            let sentences = made
                .chunk_by(|_, next| !next.opens_sentence)
                .map(|moves| moves.iter().map(|made| made.step).collect::<Vec<Step>>());
            (
                Plan::new(sentences.collect(), graph.edges.len()).expect("each move takes an unsaid fact"),
                libm::expf(score),
            )
        };
        beam.into_iter().take(count).map(to_plan).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::facts::Facts;

    fn graph(facts: &str) -> Graph {
        Graph::new(&facts.parse::<Facts>().unwrap())
    }

    #[test]
    fn learns_an_order_and_a_split_that_carry_over() {
        let example = (graph("B|capital|C; A|death|D; A|birth|B"), Plan::parse("3 1 / 2", 3).unwrap());
        let planner = LearnedPlanner::default().learn(&vec![example; 40]);
        let best = planner.best(&graph("X|death|W; X|birth|Y; Y|mayor|Z"), 3);
        assert_eq!(best[0].0.to_string(), "2 3 / 1");
        assert!(best.len() == 3 && best[0].1 > best[1].1 && best[1].1 >= best[2].1);
    }

    #[test]
    fn a_long_input_keeps_unconnected_matters_in_sentences_of_their_own() {
        let facts: String = (0..9).map(|fact| format!("S{} | p | V{fact};", fact % 3)).collect();
        for (plan, _) in LearnedPlanner::default().best(&graph(&facts), 3) {
            assert_eq!(
                plan.steps().map(|step| step.fact % 3).collect::<Vec<_>>(),
                [0, 0, 0, 1, 1, 1, 2, 2, 2]
            );
            assert!(
                plan.sentences()
                    .iter()
                    .all(|steps| steps.iter().all(|step| step.fact % 3 == steps[0].fact % 3))
            );
        }
    }

    #[test]
    fn a_record_with_new_columns_keeps_its_order_after_its_name() {
        let (plan, _) =
            LearnedPlanner::default().best(&graph("price[3], name[Tea], origin[Assam]"), 1).remove(0);
        assert_eq!(plan.steps().map(|step| step.fact).collect::<Vec<_>>(), [1, 0, 2]);
        assert!(plan.sentences()[0].len() > 1);
    }
}
