//! Runs the writer on a task, and checks what it wrote.

use super::{
    FactWording, GenerateError, Request, Response, Session, Task, Text, Violation, ViolationKind,
    controls::pared, response::char_span,
};
use crate::{
    inspect::{Asked, Pass, Watch},
    plan::{Plan, Script},
    runtime::tasks::{boxed, map_concurrently},
    table::style::Style,
    writer::{
        Check, Decoding, Lexicalization, SEARCHES_AT_ONCE, Sentence, SentenceWriter, WordingSource,
        WriterModel, Written,
        characters::{self, Attempt, Shorter},
        implied, is_idle, length, split_to_fit, without_duplicates,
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
        check: None,
    }
}

fn writers<'a>(
    decoding: Decoding<'a>,
    lexicon: &'a Lexicalization,
    scripts: &'a [Script],
) -> Vec<SentenceWriter<'a>> {
    let writer = |(index, script)| SentenceWriter::new(decoding, Sentence::new(lexicon, script), index);
    scripts.iter().enumerate().map(writer).collect()
}

async fn write_freely(writers: &[SentenceWriter<'_>], most_words: Option<usize>) -> Vec<Written> {
    map_concurrently(SEARCHES_AT_ONCE, writers, async |writer| {
        writer.within(writer.natural().await, most_words).await
    })
    .await
}

fn lengths(
    writers: &[SentenceWriter],
    natural: &[Written],
    most_words: Option<usize>,
) -> Vec<length::Lengths> {
    writers.iter().zip(natural).map(|(writer, natural)| writer.lengths(natural, most_words)).collect()
}

/// The plan as it is said, with the wordings that suit it and its scripts.
fn prepare(lexicon: &Lexicalization, plan: &Plan, style: &Style) -> (Plan, Lexicalization, Vec<Script>) {
    let mut plan = without_duplicates(lexicon, plan);
    if let Some(most_words) = style.sentence_words {
        plan = split_to_fit(lexicon, plan, most_words);
    }
    let (lexicon, scripts) = (lexicon.clone().fitted_to(&plan), Script::of(&lexicon.graph, &plan));
    (plan, lexicon, scripts)
}

pub async fn word_range(model: &WriterModel, task: Task<'_>) -> [usize; 2] {
    let (decoding, most_words) =
        (decoding(model, task.session, task.request, task.watch), task.style.sentence_words);
    let (_, lexicon, scripts) =
        prepare(&decoding.lexicalize(task.facts, task.style).await.0, task.plan, task.style);
    let writers = writers(decoding, &lexicon, &scripts);
    length::range(&lengths(&writers, &write_freely(&writers, most_words).await, most_words))
}

/// Each sentence, in as many words as the task asks for.
async fn sentences(writers: &[SentenceWriter<'_>], task: &Task<'_>) -> Result<Vec<Written>, GenerateError> {
    let Task { request, style, .. } = task;
    let mut sentences = write_freely(writers, style.sentence_words).await;
    if let Some(wanted) = request.words.or(style.words.filter(|_| !request.unmasked)) {
        let lengths = lengths(writers, &sentences, style.sentence_words);
        let words = request.words.unwrap_or_else(|| length::nearest(&lengths, wanted));
        let Some(fitted) = length::fit(&lengths, words) else {
            let [shortest, longest] = length::range(&lengths);
            return Err(GenerateError::Length { words, shortest, longest });
        };
        let resize = async |((writer, natural), words): ((&SentenceWriter, Written), usize)| {
            writer.of_length(natural, words).await
        };
        sentences =
            map_concurrently(SEARCHES_AT_ONCE, writers.iter().zip(sentences).zip(fitted), resize).await;
    }
    Ok(sentences)
}

/// The sentences within the task's characters, and the shorter wordings if it took those.
fn shortened(
    writers: &[SentenceWriter],
    natural: &[Written],
    task: &Task,
) -> (Result<Vec<Written>, GenerateError>, Option<Vec<Shorter>>) {
    let lengths: Vec<usize> = natural.iter().map(characters::length).collect();
    let Some(most) = task.style.characters.filter(|&most| characters::total(&lengths) > most) else {
        return (Ok(natural.to_vec()), None);
    };
    // An exact count of words leaves no choice.
    let free = writers.iter().filter(|_| task.request.words.is_none());
    let shorter: Vec<Shorter> = free.map(|writer| writer.shorter(task.style.sentence_words)).collect();
    let steps =
        |all: &Shorter| all.iter().map(|(cost, written)| (*cost, characters::length(written))).collect();
    let chosen = characters::fit(&lengths, &shorter.iter().map(steps).collect::<Vec<Vec<_>>>(), most);
    let sentence = |(index, step): (usize, Option<usize>)| {
        step.map_or(&natural[index], |step| &shorter[index][step].1).clone()
    };
    let sentences = chosen.map(|chosen| chosen.into_iter().enumerate().map(sentence).collect());
    (sentences.map_err(|least| GenerateError::Characters { most, least }), Some(shorter))
}

/// A text as the writer has chosen it.
pub struct Composed {
    pub lexicon: Lexicalization,
    pub plan: Plan,
    pub scripts: Vec<Script>,
    pub sentences: Vec<Written>,
    pub refusals: Vec<Check>,
    /// The optional facts that went for it to fit.
    pub dropped: Vec<usize>,
    /// Of a template with a limit in characters.
    pub attempts: Vec<Attempt>,
    pub passes: Vec<Pass>,
    pub questions: Vec<Asked>,
}

pub async fn compose(decoding: Decoding<'_>, task: Task<'_>) -> Result<Composed, GenerateError> {
    let (lexicon, answers) = decoding.lexicalize(task.facts, task.style).await;
    let mut plans = pared(task.plan, task.facts, task.style).into_iter().peekable();
    let mut attempts: Vec<Attempt> = Vec::new();
    loop {
        let (plan, dropped) = plans.next().expect("the last plan gives a text or an error");
        let (plan, lexicon, scripts) = prepare(&lexicon, &plan, task.style);
        let writers = writers(decoding, &lexicon, &scripts);
        let fitted = |natural: Vec<Written>| {
            let (sentences, shorter) = shortened(&writers, &natural, &task);
            if decoding.check.is_some() && task.style.characters.is_some() {
                attempts.push(Attempt { lexicon: lexicon.clone(), natural, shorter });
            }
            sentences
        };
        let sentences = match sentences(&writers, &task).await.and_then(fitted) {
            Ok(sentences) => sentences,
            Err(_) if plans.peek().is_some() => continue,
            Err(error) => return Err(error),
        };
        // A template's passes are never shown.
        let shown = writers.iter().zip(&sentences).filter(|_| decoding.check.is_none());
        let pass = async |(writer, written): (&SentenceWriter, &Written)| writer.pass(written).await;
        let passes = map_concurrently(SEARCHES_AT_ONCE, shown, pass).await;
        let refusals = writers.into_iter().flat_map(|writer| writer.refusals.take()).collect();
        let inspected = answers.iter().filter(|_| task.watch.inspects);
        let questions = inspected.map(|(question, &answer)| decoding.asked(question, answer)).collect();
        return Ok(Composed {
            lexicon,
            plan,
            scripts,
            sentences,
            refusals,
            dropped,
            attempts,
            passes,
            questions,
        });
    }
}

pub async fn write(model: &WriterModel, task: Task<'_>) -> Result<Text, GenerateError> {
    let has_limit = task.request.words.or(task.style.sentence_words).or(task.style.characters).is_some();
    if task.request.unmasked && has_limit {
        return Err(GenerateError::Unsupported("write to a length without its mask"));
    }
    let composed = boxed(compose(decoding(model, task.session, task.request, task.watch), task)).await?;
    let response = report(&task, &composed);
    let scores = response.scores(&composed.plan, None, task.request.words);
    Ok(Text { response, passes: composed.passes, questions: composed.questions, scores })
}

pub fn report(task: &Task<'_>, composed: &Composed) -> Response {
    let Composed { lexicon, plan, scripts, sentences, refusals, dropped, .. } = composed;
    let text = sentences.iter().map(|written| written.text.as_str()).collect::<Vec<&str>>().join(" ");
    let mut response = Response::check_copied(task.facts, lexicon, plan, text);
    refusals.iter().for_each(|&check| *response.refusals.entry(check).or_default() += 1);
    response.dropped = dropped.iter().map(|fact| fact + 1).collect();
    let (fields, mut start) = (task.facts.relations(), 0);
    for ((written, steps), number) in sentences.iter().zip(plan.sentences()).zip(1..) {
        response.plain_sentences.extend((written.is_fallback() && !task.request.plain).then_some(number));
        if written.failed == Some(Check::Wording) {
            let message = format!("Sentence {number} does not keep to its facts' wordings.");
            response.violations.push(Violation::of_text(ViolationKind::Wording, message));
        }
        for fact in steps.iter().map(|step| step.fact).filter(|&fact| !lexicon.graph.names_subject(fact)) {
            let worded = &lexicon.facts[fact];
            let source = if written.is_taught { WordingSource::Taught } else { worded.source };
            let (field, wording) = (
                fields[fact].to_owned(),
                worded.spelled(&worded.lead().replace("is , ", "is ").replace("is and ", "is ")),
            );
            let phrase = written.phrases.iter().find(|phrase| phrase.0 == fact);
            let span = phrase.map(|(_, span)| char_span(&written.text, span).map(|offset| start + offset));
            response.wordings.push(FactWording { fact: fact + 1, field, wording, source, span });
        }
        start += written.text.chars().count() + 1;
    }
    response.implied = implied(lexicon, scripts).into_iter().map(|fact| fact + 1).collect();
    let is_unsaid =
        |fact: usize| plan.steps().all(|step| step.fact != fact) && !response.implied.contains(&(fact + 1));
    let omitted = (0..lexicon.facts.len()).filter(|&fact| is_idle(lexicon, fact) && is_unsaid(fact));
    response.omitted = omitted.map(|fact| fact + 1).collect();
    response
}
