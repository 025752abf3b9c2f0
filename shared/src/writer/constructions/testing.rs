//! What the constructions' tests ask of the grammar, with the shipped phrasebook and no model.

use std::sync::LazyLock;

use crate::{
    facts::{Facts, Triple, Triples},
    plan::{Plan, Script},
    writer::{Answers, Lattice, Lexicalization, Phrasebook, phrasebook::parse, refusal, render},
};

static PHRASEBOOK: LazyLock<Phrasebook> = LazyLock::new(|| {
    Phrasebook::new(parse(include_str!("../../../../public/models/writer/phrasebook.txt")).unwrap())
});

/// `facts` is a subject, a colon, and pairs such as `field = value` between semicolons.
/// `Value > field = value` is about another subject.
fn sentences(facts: &str, plan: &str) -> (Lexicalization, Vec<(Script, Lattice)>) {
    let (subject, pairs) = facts.split_once(": ").unwrap();
    let pairs = pairs.split("; ").map(|pair| pair.split_once(" = ").unwrap());
    let triple = |(field, value): (&str, &str)| {
        let (subject, field) = field.split_once(" > ").unwrap_or((subject, field));
        Triple::new(subject, field, value)
    };
    let triples = pairs.map(triple).collect();
    let facts = Facts::Triples(Triples::new(triples).unwrap());
    let lexicon = Lexicalization::new(&PHRASEBOOK, &facts, &Answers::new());
    let scripts = Script::of(&lexicon.graph, &Plan::parse(plan, facts.count()).unwrap());
    let with_lattice = |script: Script| {
        let lattice = super::Aggregation::new(&lexicon, &script).lattice();
        (script, lattice)
    };
    let sentences = scripts.into_iter().map(with_lattice).collect();
    (lexicon, sentences)
}

/// The cheapest text, which must pass the checks.
pub fn best(facts: &str, plan: &str) -> String {
    let (lexicon, sentences) = sentences(facts, plan);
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
