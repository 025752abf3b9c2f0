//! One plan for many rows, by the names of their facts.

use super::{Plan, PlanError, Step};
use crate::facts::{Facts, Graph, slot_key};

/// Facts that the template does not know go into further sentences of this many.
const EXTRA_SENTENCE_FACTS: usize = 3;

pub struct Template {
    keys: Vec<String>,
    plan: Plan,
}

impl Template {
    /// `plan` counts the slots or predicates in `names`.
    pub fn new(names: &[impl AsRef<str>], plan: &str) -> Result<Self, PlanError> {
        Ok(Self {
            keys: names.iter().map(|name| slot_key(name.as_ref())).collect(),
            plan: Plan::parse(plan, names.len())?,
        })
    }

    /// Skips what these facts lack, and ends with those that the template never had.
    pub fn plan_for(&self, facts: &Facts) -> Result<Plan, PlanError> {
        let (keys, graph): (Vec<String>, Graph) =
            (facts.relations().into_iter().map(slot_key).collect(), Graph::new(facts));
        let mut spare: Vec<usize> = (0..keys.len()).collect();
        let mut take = |key: &String| Some(spare.remove(spare.iter().position(|&fact| keys[fact] == *key)?));
        let matches: Vec<Option<usize>> = self.keys.iter().map(&mut take).collect();
        let step = |step: &Step| {
            matches[step.fact]
                .map(|fact| Step { fact, value_first: step.value_first && graph.can_flip(fact) })
        };
        let mut sentences: Vec<Vec<Step>> =
            self.plan.sentences().iter().map(|steps| steps.iter().filter_map(step).collect()).collect();
        sentences.extend(
            spare.chunks(EXTRA_SENTENCE_FACTS).map(|facts| facts.iter().map(|&fact| fact.into()).collect()),
        );
        sentences.retain(|steps| !steps.is_empty());
        // A name that has lost its companions would make an empty sentence.
        if let [first, _, ..] = &sentences[..]
            && first.len() == 1
            && graph.names_subject(first[0].fact)
            && self.plan.sentences()[0].len() > 1
        {
            let second = sentences.remove(1);
            sentences[0].extend(second);
        }
        Plan::new(sentences, keys.len())
    }
}

#[test]
fn follows_names_and_not_numbers() {
    let template = Template::new(&["name", "price", "colour", "sku"], "1 3 / 2").unwrap();
    let plan = |facts: &str| template.plan_for(&facts.parse().unwrap()).unwrap().to_string();
    assert_eq!(plan("name[A], Colour[red], sku[7]"), "1 2");
    assert_eq!(plan("size[9], name[A], colour[red], price[3]"), "2 3 / 4 / 1");
    assert_eq!(plan("name[A], price[3]"), "1 2");
}
