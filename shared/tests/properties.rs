//! Seeded properties over random facts and plans.

use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use sayso_shared::{
    english::capitalized,
    facts::{Facts, Graph, Record, Slot, Triple, Triples},
    generate::{Generator, Memory, Request, Response, Watch},
    notation,
    papers::{leng::depth_first_plan, plan_of},
    plan::{Plan, Script, random_plan},
    runtime::{backend::Cpu, bundle::Bundle, tasks::map_concurrently},
    writer::{
        Answers, LearnedPlanner, Lexicalization, Phrasebook, Sentence, TaughtSentences, best_plans, implied,
        refusal, render, without_duplicates,
    },
};

const VALUES: [&str; 14] = [
    "Ada",
    "Ada Quill",
    "Łódź",
    "007",
    "7",
    "{x}",
    "St. Ives F.C.",
    "Go. Now!",
    "東京",
    "2001-05-06",
    "low rent",
    "a_b [c]",
    "yes",
    "no",
];
const PREDICATES: [&str; 8] = [
    "birthPlace",
    "owned by",
    "hasGarden",
    "top_speed",
    "sells",
    "is part of",
    "familyFriendly",
    "No. of doors",
];

fn cases() -> impl Iterator<Item = (Facts, Graph, Plan)> {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    (0..600).filter_map(move |_| {
        let count = rng.random_range(1..7);
        let predicates: Vec<&str> = PREDICATES.choose_multiple(&mut rng, count).copied().collect();
        let is_record = rng.random_bool(0.4);
        let mut pick = |values: &[&'static str]| *values.choose(&mut rng).unwrap();
        let facts = if is_record {
            let name = Slot::new("name", pick(&VALUES[..12]));
            Facts::Record(
                Record::new(
                    predicates.iter().map(|name| Slot::new(name, pick(&VALUES))).chain([name]).collect(),
                )
                .ok()?,
            )
        } else {
            Facts::Triples(
                Triples::new(
                    predicates
                        .iter()
                        .map(|predicate| Triple::new(pick(&VALUES[..8]), predicate, pick(&VALUES)))
                        .collect(),
                )
                .ok()?,
            )
        };
        let graph = Graph::new(&facts);
        let plan = random_plan(&graph, &mut rng);
        Some((facts, graph, plan))
    })
}

fn plain_text(lexicon: &Lexicalization, plan: &Plan) -> String {
    let scripts = Script::of(&lexicon.graph, plan);
    scripts.iter().map(|script| render(&Sentence::new(lexicon, script).plain())).collect::<Vec<_>>().join(" ")
}

fn own_words(facts: &Facts) -> Lexicalization {
    Lexicalization::new(&Phrasebook::default(), facts, &Answers::new())
}

#[test]
fn notations_keep_the_facts_and_the_plan() {
    let said = |facts: &Facts, plan: &Plan| -> Vec<Vec<(String, bool)>> {
        plan.sentences()
            .iter()
            .map(|steps| steps.iter().map(|step| (facts.describe(step.fact), step.value_first)).collect())
            .collect()
    };
    for (facts, _, plan) in cases() {
        assert_eq!(Plan::parse(&plan.to_string(), facts.count()).as_ref(), Ok(&plan));
        let written = notation::write(&facts, &plan);
        let (read_facts, read_plan) = notation::read(&written).expect(&written);
        assert_eq!(said(&read_facts, &read_plan.unwrap()), said(&facts, &plan), "{written}");
    }
}

#[test]
fn the_plain_wording_follows_any_plan() {
    let check = |(facts, _, plan): (Facts, Graph, Plan)| {
        let lexicon = own_words(&facts);
        let Response { text, violations, .. } =
            Response::check_copied(&facts, &lexicon, &plan, plain_text(&lexicon, &plan));
        violations.first().map(|violation| format!("{facts} under {plan}: {text} {}", violation.message))
    };
    let failures: Vec<String> = cases().filter_map(check).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn the_aligner_finds_a_plan_in_any_plain_wording() {
    for (facts, _, plan) in cases().take(200) {
        assert!(plan_of(&facts, &plain_text(&own_words(&facts), &plan)).is_some(), "{facts} under {plan}");
    }
}

#[test]
fn every_length_of_a_lattice_has_a_path_that_passes_the_checks() {
    let mut failures = Vec::new();
    for (facts, _, plan) in cases().take(200) {
        let lexicon = own_words(&facts);
        for script in Script::of(&lexicon.graph, &without_duplicates(&lexicon, &plan)) {
            let lattice = Sentence::new(&lexicon, &script).lattice(&TaughtSentences::default());
            for &(words, _) in lattice.lengths() {
                let text = render(&lattice.cheapest(Some(words)).unwrap());
                if text.split_whitespace().count() != words
                    || refusal(&lexicon, &script, &lattice, &text).is_some()
                {
                    failures.push(format!("{facts} under {plan}: {text}"));
                }
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn the_editor_says_or_implies_every_fact() {
    for (facts, ..) in cases() {
        let lexicon = own_words(&facts);
        for (plan, _) in best_plans(&lexicon, 3) {
            assert_eq!(
                plan.steps().count() + implied(&lexicon, &Script::of(&lexicon.graph, &plan)).len(),
                facts.count(),
                "{facts} under {plan}"
            );
        }
    }
}

#[test]
fn the_learned_planner_says_every_fact_once() {
    let examples: Vec<(Graph, Plan)> = cases().take(50).map(|(_, graph, plan)| (graph, plan)).collect();
    let planner = LearnedPlanner::default().learn(&examples);
    for (facts, graph, _) in cases().skip(50).take(50) {
        for (plan, _) in planner.best(&graph, 3) {
            assert_eq!(plan.steps().count(), facts.count());
            assert!(plan.steps().all(|step| !step.value_first || graph.can_flip(step.fact)));
        }
    }
}

#[test]
fn a_depth_first_plan_says_every_fact_and_flips_only_what_can_be() {
    for (facts, graph, _) in cases() {
        let plan = depth_first_plan(&graph);
        assert_eq!(plan.steps().count(), facts.count(), "{facts}");
        assert!(plan.steps().all(|step| !step.value_first || graph.can_flip(step.fact)), "{facts}");
    }
}

fn writer() -> Generator {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../public/models/writer");
    Generator::new(&Bundle::read(|file| std::fs::read(folder.join(file))).unwrap()).unwrap()
}

fn requests(count: usize) -> Vec<Request> {
    cases()
        .take(count)
        .map(|(facts, _, plan)| Request { plan: Some(plan.to_string()), ..Request::new(&facts) })
        .collect()
}

#[test]
fn the_writer_follows_any_plan_and_keeps_every_value() {
    let writer = writer();
    let session = writer.session(Box::<Cpu>::default());
    let responses = session
        .finish(map_concurrently(8, requests(40), async |request| writer.respond(&session, &request).await));
    for ((facts, graph, plan), response) in cases().zip(responses) {
        let Response { text, violations, .. } = response.unwrap();
        let mut values = graph.entities.iter().filter(|entity| entity.flag.is_none());
        let is_intact =
            values.all(|value| text.contains(&value.text) || text.contains(&capitalized(&value.text)));
        assert!(is_intact && violations.is_empty(), "{facts} under {plan}: {text} {violations:?}");
    }
}

#[test]
fn neither_batching_nor_memory_changes_a_text() {
    let (writer, requests) = (writer(), requests(5));
    let alone: Vec<Response> = requests.iter().map(|request| writer.generate(request).unwrap()).collect();
    let session = writer.session(Box::<Cpu>::default()).remembering(Memory::default());
    for is_remembered in [false, true] {
        let write = async |request| writer.write(&session, request, Watch::default()).await.unwrap();
        for (text, alone) in session.finish(map_concurrently(5, &requests, write)).iter().zip(&alone) {
            assert_eq!(&text.response, alone);
            assert_eq!(text.passes.iter().any(|pass| pass.is_rewritten), !is_remembered);
        }
    }
}
