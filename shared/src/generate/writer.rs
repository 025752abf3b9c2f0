//! Runs the writer on a task, and checks what it wrote.

use super::{
    FactWording, GenerateError, Request, Response, Session, Task, Text, Violation, ViolationKind,
    response::char_span,
};
use crate::{
    inspect::Watch,
    plan::Script,
    runtime::tasks::map_concurrently,
    writer::{
        Check, Decoding, Lexicalization, SEARCHES_AT_ONCE, Sentence, SentenceWriter, WordingSource,
        WriterModel, Written, implied, is_idle, length, unescaped, without_duplicates,
    },
};

pub fn decoding<'a>(
    model: &'a WriterModel,
    session: &'a Session,
    request: &Request,
    watch: Watch<'a>,
) -> Decoding<'a> {
    Decoding {
        model,
        batcher: session.batcher(),
        memory: session.memory(),
        beam: request.beam(),
        seed: request.seed,
        unmasked: request.unmasked,
        is_without_model: request.plain,
        watch,
    }
}

async fn write_freely<'a>(
    decoding: Decoding<'a>,
    lexicon: &'a Lexicalization,
    scripts: &'a [Script],
) -> Vec<(SentenceWriter<'a>, Written)> {
    let write = async |(index, script): (usize, &'a Script)| {
        let writer = SentenceWriter::new(decoding, Sentence::new(lexicon, script), index);
        let written = writer.natural().await;
        (writer, written)
    };
    map_concurrently(SEARCHES_AT_ONCE, scripts.iter().enumerate(), write).await
}

fn lengths(sentences: &[(SentenceWriter, Written)]) -> Vec<length::Lengths> {
    sentences.iter().map(|(writer, natural)| writer.lengths(natural)).collect()
}

pub async fn word_range(model: &WriterModel, task: Task<'_>) -> [usize; 2] {
    let decoding = decoding(model, task.session, task.request, task.watch);
    let (mut lexicon, _) = decoding.lexicalize(task.facts, task.style).await;
    lexicon.part_tails(task.plan);
    let scripts = Script::of(&lexicon.graph, &without_duplicates(&lexicon, task.plan));
    length::range(&lengths(&write_freely(decoding, &lexicon, &scripts).await))
}

pub async fn write(model: &WriterModel, task: Task<'_>) -> Result<Text, GenerateError> {
    if task.request.unmasked && task.request.words.is_some() {
        return Err(GenerateError::Unsupported("write to a word count without its mask"));
    }
    let decoding = decoding(model, task.session, task.request, task.watch);
    let (mut lexicon, answers) = decoding.lexicalize(task.facts, task.style).await;
    lexicon.part_tails(task.plan);
    let plan = without_duplicates(&lexicon, task.plan);
    let scripts = Script::of(&lexicon.graph, &plan);
    let mut sentences = write_freely(decoding, &lexicon, &scripts).await;
    if let Some(wanted) = task.request.words.or(task.style.words.filter(|_| !task.request.unmasked)) {
        let lengths = lengths(&sentences);
        let words = task.request.words.unwrap_or_else(|| length::nearest(&lengths, wanted));
        let Some(fitted) = length::fit(&lengths, words) else {
            let [shortest, longest] = length::range(&lengths);
            return Err(GenerateError::Length { words, shortest, longest });
        };
        let resized = map_concurrently(
            SEARCHES_AT_ONCE,
            sentences.iter().zip(fitted),
            async |((writer, natural), words)| writer.of_length(natural.clone(), words).await,
        )
        .await;
        sentences.iter_mut().zip(resized).for_each(|(sentence, resized)| sentence.1 = resized);
    }
    let passes =
        map_concurrently(SEARCHES_AT_ONCE, &sentences, async |(writer, written)| writer.pass(written).await)
            .await;
    let text = sentences.iter().map(|(_, written)| written.text.as_str()).collect::<Vec<&str>>().join(" ");
    let mut response = Response::check_copied(task.facts, &lexicon, &plan, text);
    let (fields, mut start) = (task.facts.relations(), 0);
    for (((writer, written), steps), number) in sentences.iter().zip(plan.sentences()).zip(1..) {
        response.plain_sentences.extend((written.is_fallback() && !task.request.plain).then_some(number));
        writer.refusals.borrow().iter().for_each(|&check| *response.refusals.entry(check).or_default() += 1);
        if written.failed == Some(Check::Wording) {
            let message = format!("Sentence {number} does not keep to its facts' wordings.");
            response.violations.push(Violation::of_text(ViolationKind::Wording, message));
        }
        for fact in steps.iter().map(|step| step.fact).filter(|&fact| !lexicon.graph.names_subject(fact)) {
            let worded = &lexicon.facts[fact];
            let source = if written.is_taught { WordingSource::Taught } else { worded.source };
            let (field, wording) = (fields[fact].to_owned(), unescaped(&worded.lead()));
            let phrase = written.phrases.iter().find(|phrase| phrase.0 == fact);
            let span = phrase.map(|(_, span)| char_span(&written.text, span).map(|offset| start + offset));
            response.wordings.push(FactWording { fact: fact + 1, field, wording, source, span });
        }
        start += written.text.chars().count() + 1;
    }
    response.implied = implied(&lexicon, &scripts).into_iter().map(|fact| fact + 1).collect();
    let is_unsaid =
        |fact: usize| plan.steps().all(|step| step.fact != fact) && !response.implied.contains(&(fact + 1));
    let omitted = (0..lexicon.facts.len()).filter(|&fact| is_idle(&lexicon, fact) && is_unsaid(fact));
    response.omitted = omitted.map(|fact| fact + 1).collect();
    let inspected = answers.iter().filter(|_| task.watch.inspects);
    let questions = inspected.map(|(question, &answer)| decoding.asked(question, answer)).collect();
    let scores = response.scores(&plan, None, task.request.words);
    Ok(Text { response, passes, questions, scores })
}
