//! What a plan asks of each sentence: which entities it mentions, in what order.
//!
//! The writer's grammar keeps to it, and the check of a finished text reads it back.

use super::{Plan, Step};
use crate::facts::Graph;

/// One mention of an entity.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Turn {
    pub entity: usize,
    /// The fact that it helps to say.
    pub fact: usize,
    /// An optional turn names again what the reader already has in mind.
    pub required: bool,
    /// Whether a pronoun may take this turn.
    pub allows_pronoun: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Script {
    pub steps: Vec<Step>,
    pub turns: Vec<Turn>,
    /// The entities that earlier sentences introduced.
    pub known: Vec<usize>,
    /// The entity that a pronoun would mean at the start of this sentence.
    pub topic: Option<usize>,
    /// For each of the sentences just before that open with that topic too, the steps of the one before it.
    pub run: Vec<Vec<Step>>,
    /// The facts of all earlier sentences.
    pub said: Vec<usize>,
    /// The facts of all later ones.
    pub later: Vec<usize>,
    /// The steps of the sentence before.
    pub earlier: Vec<Step>,
    /// Whether the next sentence goes on about this one's subject.
    pub is_continued: bool,
}

impl Script {
    /// A script for each sentence of the plan.
    pub fn of(graph: &Graph, plan: &Plan) -> Vec<Self> {
        let mut scripts: Vec<Self> = Vec::new();
        let mut known: Vec<usize> = Vec::new();
        for steps in plan.sentences() {
            let topic = match scripts.last() {
                _ if graph.is_record => graph.edges[0].subject.filter(|subject| known.contains(subject)),
                Some(last) => last.sole_subject(graph),
                None => None,
            };
            let turns = if graph.is_record {
                record_turns(graph, steps, topic)
            } else {
                triple_turns(graph, steps, topic)
            };
            let earlier = scripts.last_mut().map_or_else(Vec::new, |last| {
                last.is_continued = topic.is_some() && graph.edges[steps[0].fact].subject == topic;
                last.steps.clone()
            });
            scripts.push(Self {
                run: scripts
                    .last()
                    .filter(|last| last.topic == topic && last.opens_with_topic(graph))
                    .map_or_else(Vec::new, |last| {
                        [&last.run[..], std::slice::from_ref(&last.earlier)].concat()
                    }),
                said: scripts.iter().flat_map(|script| &script.steps).map(|step| step.fact).collect(),
                later: plan.sentences()[scripts.len() + 1..].iter().flatten().map(|step| step.fact).collect(),
                steps: steps.clone(),
                known: known.clone(),
                topic,
                turns,
                earlier,
                is_continued: false,
            });
            for turn in &scripts[scripts.len() - 1].turns {
                if !known.contains(&turn.entity) {
                    known.push(turn.entity);
                }
            }
        }
        scripts
    }

    pub fn opens_with_topic(&self, graph: &Graph) -> bool {
        let Step { fact, value_first } = self.steps[0];
        self.topic.is_some() && graph.edges[fact].subject == self.topic && !value_first
    }

    /// The first fact's subject, if every fact hangs from it. Only then is a later "it" clear.
    fn sole_subject(&self, graph: &Graph) -> Option<usize> {
        let opener = graph.edges[self.steps[0].fact].subject?;
        let edges: Vec<_> = self.steps.iter().map(|step| &graph.edges[step.fact]).collect();
        let hangs = |index: usize| {
            edges[index].subject == Some(opener)
                || !self.steps[0].value_first
                    && edges[..index].iter().any(|earlier| Some(earlier.object) == edges[index].subject)
        };
        (0..edges.len()).all(hangs).then_some(opener)
    }

    /// The turn that a mention takes when `done` turns are behind, passing over optional ones.
    pub fn next_turn(&self, done: usize, matches: impl Fn(&Turn) -> bool) -> Option<usize> {
        let required = self.next_required(done);
        let is_match = |index: &usize| matches(&self.turns[*index]);
        required.filter(is_match).or_else(|| (done..required.unwrap_or(self.turns.len())).find(is_match))
    }

    pub fn next_required(&self, done: usize) -> Option<usize> {
        (done..self.turns.len()).find(|&index| self.turns[index].required)
    }

    /// Its distinct entities, in order of first mention.
    pub fn entities(&self) -> Vec<usize> {
        let mut entities = Vec::new();
        for turn in &self.turns {
            if !entities.contains(&turn.entity) {
                entities.push(turn.entity);
            }
        }
        entities
    }
}

/// Each slot's value in order. Once the subject has been named, it may be named again before any.
fn record_turns(graph: &Graph, steps: &[Step], mut subject: Option<usize>) -> Vec<Turn> {
    let mut turns: Vec<Turn> = Vec::new();
    let mut just_named = false;
    for &Step { fact, .. } in steps {
        let turn = |entity: usize, required: bool| Turn { entity, fact, required, allows_pronoun: false };
        turns.extend(subject.filter(|_| !just_named || turns.len() > 1).map(|subject| turn(subject, false)));
        turns.push(turn(fact, true));
        just_named = graph.names_subject(fact);
        subject = subject.or(just_named.then_some(fact));
    }
    if let Some(entity) = subject.filter(|_| !just_named) {
        turns.push(Turn { entity, fact: entity, required: false, allows_pronoun: false });
    }
    turns
}

/// Each triple's two ends in its direction. The second end completes the fact, so it is mentioned
/// even if it was before; the first may go without saying once the sentence has it.
fn triple_turns(graph: &Graph, steps: &[Step], topic: Option<usize>) -> Vec<Turn> {
    let ends = |step: &Step| -> (usize, usize) {
        step.ends(graph).map(|end| end.expect("a triple has a subject")).into()
    };
    let mut turns: Vec<Turn> = Vec::new();
    for (index, step) in steps.iter().enumerate() {
        let (first, second) = ends(step);
        let is_new = |entity: usize, turns: &[Turn]| turns.iter().all(|turn| turn.entity != entity);
        let subject = if step.value_first { second } else { first };
        let is_in_mind = topic == Some(subject) || !is_new(subject, &turns);
        let allows_pronoun = is_in_mind && !step.value_first;
        turns.push(Turn { entity: first, fact: step.fact, required: is_new(first, &turns), allows_pronoun });
        // "Rice and egg are in the dish": one mention may complete a run of facts.
        // So may that of "written and directed by Bo Lind".
        let is_shared = steps.get(index + 1).is_some_and(|after| {
            let (next, end) = ends(after);
            let has_same_ends = next == first && after.value_first == step.value_first;
            end == second && next != second && (has_same_ends || is_new(next, &turns))
        });
        turns.push(Turn {
            entity: second,
            fact: step.fact,
            required: !is_shared,
            allows_pronoun: is_in_mind && step.value_first,
        });
    }
    turns
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::facts::Facts;

    /// `?` marks an optional turn, and `*` one that a pronoun may take.
    fn turns(facts: &str, plan: &str) -> String {
        let graph = Graph::new(&facts.parse::<Facts>().unwrap());
        let show = |turn: &Turn| {
            format!(
                "{}{}{}",
                graph.entities[turn.entity].text,
                ["?", ""][turn.required as usize],
                ["", "*"][turn.allows_pronoun as usize]
            )
        };
        let scripts = Script::of(&graph, &Plan::parse(plan, graph.edges.len()).unwrap());
        scripts
            .iter()
            .map(|script| script.turns.iter().map(show).collect::<Vec<_>>().join(" "))
            .collect::<Vec<_>>()
            .join(" / ")
    }

    #[test]
    fn scripts_chains_siblings_cycles_and_unconnected_facts() {
        let facts = "A|p|B; B|p|C; A|q|D; C|p|A; X|p|Y";
        assert_eq!(turns(facts, "1 2 / 3"), "A B B?* C / A* D");
        assert_eq!(turns(facts, "1 5 / 3"), "A B X Y / A D");
        assert_eq!(turns(facts, "<1 <3 / 5"), "B A? D A* / X Y");
        assert_eq!(turns(facts, "1 2 4 5"), "A B B?* C C?* A X Y");
        assert_eq!(turns("A|birthPlace|B; A|q|D", "1 / 2"), "A B / A* D");
    }

    #[test]
    fn a_record_refers_back_only_to_a_name_that_it_has_said() {
        let facts = "name[N], food[F], area[A]";
        assert_eq!(turns(facts, "2 1 / 3"), "F N / N? A N?");
        assert_eq!(turns(facts, "2 / 3"), "F / A");
    }
}
