//! Leng et al.'s measures of control (their section 2), read from the plain text by the aligner.

use indexmap::IndexSet;

use crate::{
    align::TripleAlignment,
    english::count_words,
    facts::Graph,
    metrics::Mean,
    notation::brackets::{Item, items},
    papers::align_triples,
    plan::Plan,
};

pub const SIGNATURE: &str = "Leng et al.|pronouns are mentions|edits:damerau-levenshtein";
pub const LENGTH_SIGNATURE: &str = "Leng et al.|words between white space";

/// Each from 0 to 100.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Control {
    /// Whether the text has the planned number of sentences.
    pub sentence_count: Mean,
    /// The share of each planned sentence's entities that the text has in that sentence.
    pub entity_distribution: Mean,
    /// One less the edits between the planned mentions and the text's, over the longer list.
    pub entity_order: Mean,
}

/// A mention that a plan of triples asks for.
#[derive(Debug, Clone, Copy)]
pub struct PlannedMention {
    pub sentence: usize,
    pub entity: usize,
    /// The fact that it opens or completes.
    pub fact: usize,
}

impl PlannedMention {
    pub fn place(&self) -> (usize, usize) {
        (self.sentence, self.entity)
    }
}

pub fn planned_mentions(graph: &Graph, plan: &Plan) -> Vec<PlannedMention> {
    let (mut mentions, mut sentence, mut root, mut open_fact) = (Vec::new(), 0, None, None);
    for item in items(graph, plan) {
        match item {
            Item::Entity(entity) => match open_fact.take() {
                Some(fact) => mentions.push(PlannedMention { sentence, entity, fact }),
                None => root = Some(entity),
            },
            Item::Predicate(fact) => {
                mentions.extend(root.take().map(|entity| PlannedMention { sentence, entity, fact }));
                open_fact = Some(fact);
            }
            mark => sentence += usize::from(mark == Item::SENTENCE_END),
        }
    }
    mentions
}

impl Control {
    /// For triples.
    pub fn of(graph: &Graph, plan: &Plan, text: &str) -> Self {
        Self::of_alignment(graph, plan, &align_triples(graph, text))
    }

    pub fn of_alignment(graph: &Graph, plan: &Plan, alignment: &TripleAlignment) -> Self {
        let planned: Vec<(usize, usize)> =
            planned_mentions(graph, plan).iter().map(PlannedMention::place).collect();
        let found: Vec<(usize, usize)> =
            alignment.mentions.iter().map(|mention| (mention.sentence, mention.entity)).collect();

        let wanted: IndexSet<&(usize, usize)> = planned.iter().collect();
        let placed = wanted.iter().filter(|mention| found.contains(mention)).count();
        let [planned, found] = [&planned, &found]
            .map(|mentions| mentions.iter().map(|&(_, entity)| entity).collect::<Vec<usize>>());
        let edits = strsim::generic_damerau_levenshtein(&planned, &found);
        Self {
            sentence_count: (100.0 * f64::from(alignment.sentences.len() == plan.sentences().len())).into(),
            entity_distribution: (100.0 * placed as f64 / wanted.len() as f64).into(),
            entity_order: (100.0 * (1.0 - edits as f64 / planned.len().max(found.len()) as f64)).into(),
        }
    }
}

/// The square of the number of words by which the text misses its length.
pub fn length_error(text: &str, words: usize) -> Mean {
    (count_words(text).abs_diff(words) as f64).powi(2).into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::metrics::Statistics;

    fn control(written: &str, text: &str) -> [f64; 3] {
        let (facts, plan) = crate::notation::read(written).unwrap();
        let control = Control::of(&Graph::new(&facts), &plan.unwrap(), text);
        [control.sentence_count, control.entity_distribution, control.entity_order].map(|mean| mean.score())
    }

    #[test]
    fn the_papers_example_of_entity_distribution() {
        let plan = "Andrews County Airport [> location > Texas] <SNT> Texas [> language > Spanish] <SNT>";
        let text = "Texas is the location of Andrews County Airport, where Spanish is spoken.";
        assert_eq!(control(plan, text)[..2], [0.0, 50.0]);
    }

    #[test]
    fn the_papers_example_of_entity_order() {
        let plan = "Agnes Kant [> nationality > Netherlands [> leader name > Mark Rutte]] <SNT> Netherlands [> currency > euro] <SNT>";
        let text = "Agnes Kant has the nationality of Netherlands where the leader is Mark Rutte and the currency is the euro.";
        assert_eq!(control(plan, text)[2], 80.0);
    }

    #[test]
    fn a_swap_is_one_edit_and_a_pronoun_is_a_mention() {
        let plan = "Ash Mill [> owner > Jan Moss] <SNT> Ash Mill [> location > Kent] <SNT>";
        assert_eq!(control(plan, "Jan Moss owns Ash Mill. It is in Kent."), [100.0, 100.0, 75.0]);
    }

    #[test]
    fn length_error_is_the_mean_square() {
        let errors = [length_error("a b c", 6), length_error("a b c", 2)];
        assert_eq!(errors.into_iter().sum::<Mean>().score(), 5.0);
    }
}
