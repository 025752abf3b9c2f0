//! The controls that change a plan by the names of its facts: one leads, and some may go.

use crate::{
    facts::{Facts, Graph, slot_key},
    plan::{Plan, Step},
    table::style::Style,
    writer::is_tail,
};

/// The leading fact shares its sentence with at most so many others.
const COMPANIONS: usize = 2;

fn facts_called(facts: &Facts, name: &str) -> Vec<usize> {
    let (key, names) = (slot_key(name), facts.relations());
    (0..names.len()).filter(|&fact| slot_key(names[fact]) == key).collect()
}

/// The plan without these facts, unless that leaves nothing to say.
fn without(plan: &Plan, facts: &Facts, gone: &[usize]) -> Option<Plan> {
    let graph = Graph::new(facts);
    let kept = |steps: &Vec<Step>| steps.iter().copied().filter(|step| !gone.contains(&step.fact)).collect();
    let mut sentences: Vec<Vec<Step>> = plan.sentences().iter().map(kept).collect();
    sentences.retain(|steps| !steps.is_empty());
    // A name that has lost its companions would make an empty sentence.
    if matches!(sentences.first()?[..], [only] if graph.names_subject(only.fact)) {
        let name = sentences.remove(0);
        sentences.first_mut()?.splice(0..0, name);
    }
    Plan::new(sentences, facts.count()).ok()
}

/// The plan with the style's `lead` first, after a record's name. What hangs on that fact comes with it.
pub fn led(plan: Plan, facts: &Facts, style: &Style) -> Plan {
    let Some(lead) = &style.lead else { return plan };
    let (graph, names) = (Graph::new(facts), facts.relations());
    let mut first = facts_called(facts, lead);
    first.retain(|&fact| !graph.names_subject(fact) && !graph.entities[graph.edges[fact].object].is_missing);
    let opening: Vec<usize> =
        plan.steps().map(|step| step.fact).filter(|&fact| !graph.names_subject(fact)).collect();
    if opening.starts_with(&first) {
        return plan;
    }
    let hangs = |step: &&Step| {
        let is_lead = |name: &String| slot_key(name) == slot_key(lead);
        let is_attached = style.column(names[step.fact]).is_some_and(|column| {
            column.placements.as_ref().is_some_and(|placements| is_lead(&placements.host))
                || column.follows.as_ref().is_some_and(is_lead)
                    && column.say.first().is_some_and(|say| is_tail(say))
        });
        is_attached
            || first.iter().any(|&fact| Some(graph.edges[fact].object) == graph.edges[step.fact].subject)
    };
    let followers = plan.sentences().iter().flat_map(|steps| {
        let after =
            steps.iter().rposition(|step| first.contains(&step.fact)).map_or(steps.len(), |last| last + 1);
        steps[after..].iter().take_while(hangs).map(|step| step.fact)
    });
    let name = plan.steps().map(|step| step.fact).filter(|&fact| graph.names_subject(fact));
    let moved: Vec<usize> = name.chain(first.iter().copied()).chain(followers).collect();
    let mut sentences = without(&plan, facts, &moved).map_or_else(Vec::new, |rest| rest.sentences().to_vec());
    let is_short = moved.iter().filter(|&&fact| !graph.names_subject(fact)).count() == 1;
    if !is_short || sentences.first().is_none_or(|steps| steps.len() > COMPANIONS) {
        sentences.insert(0, Vec::new());
    }
    sentences[0].splice(0..0, moved.into_iter().map(Step::from));
    Plan::new(sentences, facts.count()).expect("each fact is placed once")
}

/// The plan with the style's scene before all else, unless the plan is the user's and has it elsewhere.
pub fn staged(plan: Plan, facts: &Facts, style: &Style, is_given: bool) -> Plan {
    let Some(scene) = style.scene_in(facts).filter(|&scene| plan.place(scene).is_some()) else { return plan };
    let graph = Graph::new(facts);
    let opens =
        plan.steps().find(|step| !graph.names_subject(step.fact)).is_some_and(|step| step.fact == scene);
    let Some(rest) = without(&plan, facts, &[scene]).filter(|_| opens || !is_given) else { return plan };
    let mut sentences = rest.sentences().to_vec();
    sentences[0].insert(0, scene.into());
    Plan::new(sentences, facts.count()).expect("each fact is placed once")
}

/// The plan, and then each that is left as the style's `optional` columns go, with the facts that have gone.
pub fn pared(plan: &Plan, facts: &Facts, style: &Style) -> Vec<(Plan, Vec<usize>)> {
    let (graph, mut plans) = (Graph::new(facts), vec![(plan.clone(), Vec::new())]);
    for name in style.optional.iter().filter(|_| style.characters.is_some()) {
        let (last, gone) = &plans[plans.len() - 1];
        let mut next = facts_called(facts, name);
        next.retain(|&fact| last.place(fact).is_some() && !graph.names_subject(fact));
        let shorter = without(last, facts, &next)
            .filter(|_| !next.is_empty())
            .map(|plan| (plan, [&gone[..], &next].concat()));
        plans.extend(shorter);
    }
    plans
}
