//! Runs the papers' models on a task, and checks what they wrote.

use super::{GenerateError, Request, Response, Task, Text, Violation, ViolationKind};
use crate::{
    english::humanize,
    facts::Graph,
    papers::{
        leng::{TripleModel, TripleOptions},
        mehta::RecordModel,
    },
};

pub async fn write_record(model: &RecordModel, task: Task<'_>) -> Result<Text, GenerateError> {
    let Task { facts, plan, request, watch, .. } = task;
    if request.words.is_some() {
        return Err(GenerateError::Unsupported("write to a word count"));
    }
    let output = model.write(facts, plan, request.beam(), request.seed, watch).await?;
    let record = facts.as_record().expect("the model takes only records");
    let mut response = Response::check_paraphrased(record, plan, output.text);
    response.check_ending(&output.hypothesis, None);
    let scores = response.scores(plan, None, None);
    Ok(Text { response, passes: vec![output.pass], questions: Vec::new(), scores })
}

pub async fn write_triples(model: &TripleModel, task: Task<'_>) -> Result<Text, GenerateError> {
    let Task { session, facts, plan, request, watch, .. } = task;
    let options = TripleOptions {
        beam: request.beam(),
        seed: request.seed,
        words: request.words,
        length_method: request.length_method,
    };
    let output = model.write(session.batcher(), facts, plan, options, watch).await?;
    let (mut response, control) = Response::check_aligned(facts, plan, output.text);
    response.check_ending(&output.hypothesis, output.words);
    let (graph, names) = (Graph::new(facts), facts.relations());
    for fact in plan.steps().map(|step| step.fact).filter(|&fact| !model.knows(&graph.edges[fact].predicate))
    {
        let message = format!(
            "The model never learned “{}”, so what it says of that value is a guess.",
            humanize(names[fact])
        );
        let span = response.mentions.iter().rfind(|mention| mention.fact == fact + 1).map(|found| found.span);
        let kind = ViolationKind::UnknownRelation;
        response.violations.push(Violation { kind, message, fact: Some(fact + 1), span });
    }
    let entities = [control.entity_distribution, control.entity_order];
    let scores = response.scores(plan, Some(entities), output.words);
    Ok(Text { response, passes: vec![output.pass], questions: Vec::new(), scores })
}

/// A Transformer only aims at a count, so each is tried, outwards from its own length, until it misses one.
pub async fn word_range(model: &TripleModel, task: Task<'_>) -> Result<[usize; 2], GenerateError> {
    let words_for = async |words: Option<usize>| {
        let length_method = task.request.length_method.filter(|_| words.is_some());
        let request = Request { words, length_method, ..task.request.clone() };
        let text = Box::pin(write_triples(model, Task { request: &request, ..task })).await?;
        Ok::<usize, GenerateError>(text.response.words)
    };
    let natural = words_for(None).await?;
    let [mut shortest, mut longest] = [natural; 2];
    while 2 * shortest > natural + 1 && words_for(Some(shortest - 1)).await? == shortest - 1 {
        shortest -= 1;
    }
    while longest < 2 * natural && words_for(Some(longest + 1)).await? == longest + 1 {
        longest += 1;
    }
    Ok([shortest, longest])
}
