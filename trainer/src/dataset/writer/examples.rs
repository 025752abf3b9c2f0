//! The writer's two tasks as examples: joining a sentence, and answering a question.

use shared::{
    runtime::{model::MAX_SOURCE_TOKENS, tokenizer::Subwords},
    writer::{Part, Question, Sentence, WriterCodec},
};

use crate::nn::Example;

/// The writer's lattices hold it to a length, so its countdown is never used.
fn example(source: Vec<u32>, tokens: Vec<u32>) -> Example {
    Example {
        source,
        countdown: vec![0; tokens.len()],
        target: [vec![Subwords::START], tokens].concat(),
        soft_labels: Vec::new(),
    }
}

/// `None` if the sentence is more than the model can read.
pub fn of_sentence(codec: &WriterCodec, sentence: &Sentence, parts: &[Part]) -> Option<Example> {
    let source: Vec<u32> = sentence.source(codec)?.into_iter().map(|token| token.0).collect();
    let tokens = [codec.encode(parts, &sentence.entities), vec![Subwords::END]].concat();
    (source.len() <= MAX_SOURCE_TOKENS).then(|| example(source, tokens))
}

pub fn of_answer(codec: &WriterCodec, question: &Question, choice: usize) -> Example {
    example(codec.encode_prompt(&question.prompt), codec.encode_answer(&question.options[choice]))
}
