//! Runs the papers' models on a task, and checks what they wrote.

use super::{GenerateError, Response, Task, Text};
use crate::papers::{
    Output,
    leng::{TripleModel, TripleOptions},
    mehta::RecordModel,
};

pub async fn write_record(model: &RecordModel, task: Task<'_>) -> Result<Text, GenerateError> {
    let Task { facts, plan, request, watch, .. } = task;
    if request.words.is_some() {
        return Err(GenerateError::Unsupported("write to a word count"));
    }
    let output = model.write(facts, plan, request.beam(), request.seed, watch).await?;
    let record = facts.as_record().expect("the model takes only records");
    Ok(checked(output, |text| Response::check_paraphrased(record, plan, text)))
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
    Ok(checked(output, |text| Response::check_aligned(facts, plan, text)))
}

fn checked(output: Output, check: impl FnOnce(String) -> Response) -> Text {
    let mut response = check(output.text);
    response.check_ending(&output.hypothesis, output.words);
    Text { response, passes: vec![output.pass] }
}
