//! What the constructions' tests ask of the grammar, with the shipped phrasebook and no model.

use std::sync::LazyLock;

use crate::{
    facts::{Facts, Triple, Triples},
    plan::{Plan, Script},
    table::style::{ColumnStyle, Style},
    writer::{Answers, Lattice, Lexicalization, Phrasebook, best_plans, phrasebook::parse, refusal, render},
};

static PHRASEBOOK: LazyLock<Phrasebook> = LazyLock::new(|| {
    Phrasebook::new(parse(include_str!("../../../../public/models/writer/phrasebook.txt")).unwrap())
});

/// `facts` is a subject, a colon, and pairs such as `field = value` between semicolons.
/// `Value > field = value` is about another subject.
fn triples(facts: &str) -> Facts {
    let (subject, pairs) = facts.split_once(": ").unwrap();
    let pairs = pairs.split("; ").map(|pair| pair.split_once(" = ").unwrap());
    let triple = |(field, value): (&str, &str)| {
        let (subject, field) = field.split_once(" > ").unwrap_or((subject, field));
        Triple::new(subject, field, value)
    };
    let triples = pairs.map(triple).collect();
    Facts::Triples(Triples::new(triples).unwrap())
}

fn sentences(facts: &str, plan: &str) -> (Lexicalization, Vec<(Script, Lattice)>) {
    lattices(&triples(facts), plan, &Style::default())
}

pub fn planned(facts: &str) -> String {
    best_plans(&Lexicalization::new(&PHRASEBOOK, &triples(facts), &Answers::new()), 1)[0].0.to_string()
}

/// The values that the planner leaves out.
pub fn unsaid(facts: &str) -> Vec<String> {
    let lexicon = Lexicalization::new(&PHRASEBOOK, &triples(facts), &Answers::new());
    let (plan, _) = best_plans(&lexicon, 1).remove(0);
    let left = (0..lexicon.facts.len()).filter(|&fact| plan.steps().all(|step| step.fact != fact));
    left.map(|fact| lexicon.value_of(fact).to_owned()).collect()
}

fn lattices(facts: &Facts, plan: &str, style: &Style) -> (Lexicalization, Vec<(Script, Lattice)>) {
    let plan = Plan::parse(plan, facts.count()).unwrap();
    let lexicon = Lexicalization::styled(&PHRASEBOOK, facts, style, &Answers::new()).fitted_to(&plan);
    let scripts = Script::of(&lexicon.graph, &plan);
    let with_lattice = |script: Script| {
        let lattice = super::Aggregation::new(&lexicon, &script).lattice();
        (script, lattice)
    };
    let sentences = scripts.into_iter().map(with_lattice).collect();
    (lexicon, sentences)
}

/// The cheapest text, which must pass the checks.
pub fn best(facts: &str, plan: &str) -> String {
    cheapest(sentences(facts, plan))
}

/// The same for a record, of which each field in `says` has a style's phrase.
pub fn styled(record: &str, plan: &str, says: &[(&str, &str)]) -> String {
    let column = |say: &str| ColumnStyle { say: vec![say.to_owned()], ..ColumnStyle::default() };
    let columns = says.iter().map(|(field, say)| (field.to_string(), column(say))).collect();
    cheapest(lattices(&record.parse().unwrap(), plan, &Style { columns, ..Style::default() }))
}

fn cheapest((lexicon, sentences): (Lexicalization, Vec<(Script, Lattice)>)) -> String {
    let text = |(script, lattice): &(Script, Lattice)| {
        let text = render(&lattice.cheapest(None).unwrap());
        assert_eq!(refusal(&lexicon, script, lattice, &text), None, "{text}");
        text
    };
    sentences.iter().map(text).collect::<Vec<String>>().join(" ")
}

/// Whether the plan's last sentence can be this one, at any cost.
pub fn builds(facts: &str, plan: &str, sentence: &str) -> bool {
    sentences(facts, plan).1.last().unwrap().1.parse(sentence).is_some()
}
