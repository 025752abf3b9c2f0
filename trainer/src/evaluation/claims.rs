//! Holds the models to what lessons say of them.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use regex::Regex;
use shared::{
    generate::{Generator, Planner, Request, Text, Watch},
    lessons::{Claim, Lesson, Plans, RANKED_PLANS, Step, place},
    plan::{self, Plan},
    runtime::backend::Cpu,
};

const RANDOM_PLANS: usize = 60;

/// Writes every step's texts, and checks each claim. `load` gives a model by its name.
pub fn check(lessons: &[Lesson], load: impl Fn(&str) -> Result<Generator>) -> Result<()> {
    let mut models: BTreeMap<&str, Generator> = BTreeMap::new();
    for (number, lesson) in lessons.iter().enumerate() {
        for (index, step) in lesson.steps.iter().enumerate() {
            let has_side = |claim: &Claim| (1..=step.sides.len()).contains(&claim.side.unwrap_or(1));
            ensure!(
                step.claims.iter().all(has_side),
                "{}: a claim is about a side that it lacks",
                place(lessons, number, index)
            );
            for (side, settings) in step.sides.iter().enumerate() {
                let place = || format!("{}, side {}", place(lessons, number, index), side + 1);
                if !models.contains_key(settings.model.as_str()) {
                    models.insert(&settings.model, load(&settings.model).with_context(place)?);
                }
                let generator = &models[settings.model.as_str()];
                ensure!(
                    lesson.table.is_empty() || generator.is_writer(),
                    "{}: only a writer words a table",
                    place()
                );
                let request = settings.apply(step.request(lesson).map_err(anyhow::Error::msg)?);
                check_side(generator, &request, step, side + 1).with_context(place)?;
            }
        }
    }
    Ok(())
}

fn write(generator: &Generator, request: &Request) -> Result<Text> {
    let session = generator.session(Box::<Cpu>::default());
    Ok(session.finish(generator.write(&session, request, Watch::default()))?)
}

fn check_side(generator: &Generator, request: &Request, step: &Step, side: usize) -> Result<()> {
    let own = write(generator, request)?.response.text;
    for (claim, number) in step.claims.iter().zip(1..).filter(|(claim, _)| claim.side.unwrap_or(1) == side) {
        let requests = invited(generator, request, claim)?;
        let mut misses = Vec::new();
        for request in &requests {
            let text = write(generator, request)?;
            let miss = miss(claim, &text, &own)?;
            misses.extend(miss.map(|miss| format!("under the plan {}, {miss}", text.response.plan)));
        }
        let (held, [least, most]) = (requests.len() - misses.len(), claim.share.unwrap_or([1.0; 2]));
        ensure!(
            (least..=most).contains(&(held as f64 / requests.len() as f64)),
            "claim {number} holds of {held} of {} texts{}",
            requests.len(),
            misses.first().map(|miss| format!(": {miss}")).unwrap_or_default()
        );
    }
    Ok(())
}

/// Each plan that one move of one fact makes, or that leaves one fact out.
fn edits(plan: &Plan, facts: usize, omits: bool) -> Vec<Plan> {
    let mut all = Vec::new();
    for moved in plan.steps() {
        let without =
            |steps: &Vec<plan::Step>| steps.iter().copied().filter(|step| step.fact != moved.fact).collect();
        let mut rest: Vec<Vec<plan::Step>> = plan.sentences().iter().map(without).collect();
        all.extend(omits.then(|| rest.clone()));
        rest.push(Vec::new());
        for sentence in (0..rest.len()).filter(|_| !omits) {
            all.extend((0..=rest[sentence].len()).map(|position| {
                let mut sentences = rest.clone();
                sentences[sentence].insert(position, moved);
                sentences
            }));
        }
    }
    let plan_of = |mut sentences: Vec<Vec<plan::Step>>| {
        sentences.retain(|steps| !steps.is_empty());
        Plan::new(sentences, facts).ok()
    };
    all.into_iter().filter_map(plan_of).collect()
}

/// The requests that a claim is about.
fn invited(generator: &Generator, request: &Request, claim: &Claim) -> Result<Vec<Request>> {
    if claim.plans.is_none() && claim.plan.is_none() && !claim.lengths {
        return Ok(vec![request.clone()]);
    }
    let (facts, plan) = request.read()?;
    let plan = plan.context("the step has no plan")?;
    let planned = |planner: Planner, count: usize| {
        let plans = generator.plans(&facts, Some(planner), 0, count)?;
        anyhow::Ok(plans.into_iter().map(|(plan, _)| plan).collect::<Vec<Plan>>())
    };
    let plans = match (claim.plans, &claim.plan) {
        (None, None) => vec![plan.clone()],
        (None, Some(other)) => vec![Plan::parse(other, facts.count())?],
        (Some(Plans::Moves), _) => edits(&plan, facts.count(), false),
        (Some(Plans::Omissions), _) => edits(&plan, facts.count(), true),
        (Some(Plans::Random), _) => planned(Planner::Random, RANDOM_PLANS)?,
        (Some(Plans::TopFrequent), _) => planned(Planner::TopFrequent, 1)?,
        (Some(Plans::Ranked), _) => planned(generator.ranking_planner(&facts), RANKED_PLANS)?,
    };
    let mut requests = Vec::new();
    for other in plans {
        // As on the board, a word count goes with its plan.
        let (words, length_method) =
            if other == plan { (request.words, request.length_method) } else { (None, None) };
        let request = Request { plan: Some(other.to_string()), words, length_method, ..request.clone() };
        if claim.lengths {
            let session = generator.session(Box::<Cpu>::default());
            let [shortest, longest] = session.finish(generator.word_range(&session, &request))?;
            requests
                .extend((shortest..=longest).map(|words| Request { words: Some(words), ..request.clone() }));
        } else {
            requests.push(request);
        }
    }
    Ok(requests)
}

/// The first way in which a text is not as the claim has it.
fn miss(claim: &Claim, Text { response, passes, .. }: &Text, own: &str) -> Result<Option<String>> {
    let input: Vec<&str> =
        passes.iter().flat_map(|pass| &pass.input).map(|token| token.text.as_str()).collect();
    let wordings = response.wordings.iter().map(|worded| {
        Ok(format!(
            "{}: {}",
            serde_json::to_value(worded.source)?.as_str().unwrap_or_default(),
            worded.wording
        ))
    });
    let violations: Vec<&str> =
        response.violations.iter().map(|violation| violation.message.as_str()).collect();
    for (name, pattern, found) in [
        ("text", &claim.text, response.text.clone()),
        ("input", &claim.input, input.join(" ")),
        ("wordings", &claim.wordings, wordings.collect::<Result<Vec<String>>>()?.join("\n")),
        ("violations", &claim.violations, violations.join(" ")),
    ] {
        if let Some(pattern) = pattern
            && !Regex::new(pattern)?.is_match(&found)
        {
            return Ok(Some(format!("its pattern for the {name} does not match \"{found}\"")));
        }
    }
    let outcomes = [
        ("follows", claim.follows, violations.is_empty()),
        ("same_text", claim.same_text, response.text == own),
    ];
    let wrong = outcomes.into_iter().find(|&(_, claimed, found)| claimed == Some(!found));
    Ok(wrong.map(|(name, _, found)| format!("{name} is {found} of \"{}\"", response.text)))
}
