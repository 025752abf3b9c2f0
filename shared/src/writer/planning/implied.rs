//! Facts that a text shows without saying them.

use crate::{
    english::{Feature, is_preposition},
    plan::{Plan, Script},
    value::Type,
    writer::{
        lexicalization::Lexicalization,
        phrasebook::Mark,
        wording::{WordedFact, WordingSource},
    },
};

/// The first fact that is the same as this one.
pub fn original(lexicon: &Lexicalization, fact: usize) -> usize {
    let edges = &lexicon.graph.edges;
    let is_same = |other: &usize| {
        let (own, theirs) = (&edges[fact], &edges[*other]);
        own.subject == theirs.subject
            && own.predicate == theirs.predicate
            && lexicon.graph.entities[own.object] == lexicon.graph.entities[theirs.object]
    };
    (0..fact).find(is_same).unwrap_or(fact)
}

/// Whether a reader of the `said` facts knows this one too, pronouns apart.
pub fn follows_from(lexicon: &Lexicalization, fact: usize, said: &[usize]) -> bool {
    let (worded, value, subject) = (&lexicon.facts[fact], lexicon.value_of(fact), lexicon.subject_of(fact));
    let is_other = |&other: &usize| {
        other != fact && lexicon.subject_of(other) == subject && !lexicon.graph.names_subject(other)
    };
    let others: Vec<usize> = said.iter().copied().filter(is_other).collect();
    let name = format!(" {} ", lexicon.referents[subject].name.replace(['(', ')', ','], " "));
    // Two fields can come out in the same words.
    let says_the_same = |other: usize| {
        lexicon.value_of(other) == value
            && lexicon.facts[other].lead() == worded.lead()
            && lexicon.facts[other].source == WordingSource::Phrasebook
    };
    let classifies = |worded: &WordedFact| worded.wording.has(Mark::Kind) || worded.lead() == "is a _";
    // "The Duchy of Harnau" shows that it is one, though a film's title would not.
    let referent = &lexicon.referents[subject];
    let is_in_name = worded.wording.has(Mark::Kind)
        && referent.takes_the
        && !value.contains(' ')
        && name.to_lowercase().contains(&format!(" {} ", value.to_lowercase()));
    // "silent short film" and "silent film about food" both show "silent film".
    let is_narrower = |other: usize| {
        let (theirs, words) = (&lexicon.facts[other], lexicon.value_of(other).split(' '));
        let head: Vec<&str> = words.take_while(|word| !is_preposition(word) && *word != "based").collect();
        let has_words = head.last().copied() == value.rsplit(' ').next()
            && value.split(' ').all(|word| head.contains(&word))
            && !head.iter().any(|word| Feature::Privative.marks(word));
        let is_kind = theirs.wording.has(Mark::Kind) && !theirs.wording.has(Mark::Obvious);
        classifies(worded) && classifies(theirs) && has_words || worded.wording.has(Mark::Broad) && is_kind
    };
    // "village of Poland" shows its country, and "embassy of Poland" does not.
    let is_division = |kind: &str| kind.rsplit(' ').next().is_some_and(|noun| Feature::Division.marks(noun));
    let names_region = |other: usize| {
        let rest = lexicon.value_of(other).strip_suffix(value).filter(|_| classifies(&lexicon.facts[other]));
        worded.wording.has(Mark::Region)
            && rest.is_some_and(|rest| {
                let rest = rest.strip_suffix("the ").unwrap_or(rest);
                rest.ends_with(" in ") || rest.strip_suffix(" of ").is_some_and(is_division)
            })
    };
    // "rugby player" shows the sport.
    let names_field = |other: usize| {
        let noun = lexicon.value_of(other).strip_prefix(value).and_then(|rest| rest.strip_prefix(' '));
        let is_term =
            worded.ty == Type::Word && worded.source == WordingSource::Phrasebook && !classifies(worded);
        is_term
            && !lexicon.graph.is_record
            && classifies(&lexicon.facts[other])
            && matches!(noun, Some("player" | "club" | "team"))
    };
    // A day of birth shows its year.
    let is_more_exact = |other: usize| {
        let (theirs, date) =
            (&lexicon.facts[other], &lexicon.graph.entities[lexicon.graph.edges[other].object].date);
        worded.ty == Type::Year
            && theirs.ty == Type::Day
            && worded.source == WordingSource::Phrasebook
            && theirs.wording == worded.wording
            && date.as_ref().is_some_and(|date| date.year.to_string() == value)
    };
    !others.is_empty()
        && worded.source != WordingSource::Style
        && !lexicon.graph.names_subject(fact)
        && (worded.wording.has(Mark::Obvious)
            || is_in_name
            || worded.wording.has(Mark::NamePart) && name.contains(&format!(" {value} "))
            || others.iter().any(|&other| {
                original(lexicon, other) == original(lexicon, fact)
                    || says_the_same(other)
                    || is_narrower(other)
                    || is_more_exact(other)
                    || names_region(other)
                    || names_field(other)
            }))
}

/// Whether it tells a reader nothing: a database's housekeeping, a marker such as "N/A", or that Harnau's flag is the
/// "flag of Harnau".
pub fn is_idle(lexicon: &Lexicalization, fact: usize) -> bool {
    let worded = &lexicon.facts[fact];
    let owner = lexicon
        .value_of(fact)
        .to_lowercase()
        .strip_prefix(&format!("{} of ", worded.name))
        .map(str::to_owned);
    let subject = lexicon.referents[lexicon.subject_of(fact)].name.to_lowercase();
    let is_circular = owner.is_some_and(|owner| subject.ends_with(owner.trim_start_matches("the ")));
    lexicon.graph.entities[lexicon.graph.edges[fact].object].is_missing
        || is_circular && worded.source != WordingSource::Style && !worded.wording.has(Mark::Kind)
        || worded.wording.has(Mark::Housekeeping)
            && worded.source == WordingSource::Phrasebook
            && !lexicon.graph.names_subject(fact)
}

pub fn is_gender(lexicon: &Lexicalization, fact: usize) -> bool {
    let wording = &lexicon.facts[fact].wording;
    (wording.has(Mark::He) || wording.has(Mark::She))
        && lexicon.referents[lexicon.subject_of(fact)].is_gendered()
}

/// Whether one of the sentences refers to the subject by its pronoun.
pub fn has_pronoun(lexicon: &Lexicalization, scripts: &[Script], subject: usize) -> bool {
    let opens_with_it = |script: &Script| {
        lexicon.clear_topic(script) == Some(subject)
            && script.opens_with_topic(&lexicon.graph)
            && !lexicon.follows_pronoun(script, false)
    };
    scripts.iter().any(opens_with_it)
}

/// The facts that the sentences leave out and that their text shows anyway.
pub fn implied(lexicon: &Lexicalization, scripts: &[Script]) -> Vec<usize> {
    let said: Vec<usize> = scripts.iter().flat_map(|script| &script.steps).map(|step| step.fact).collect();
    let is_shown = |&fact: &usize| {
        follows_from(lexicon, fact, &said)
            || is_gender(lexicon, fact) && has_pronoun(lexicon, scripts, lexicon.subject_of(fact))
    };
    (0..lexicon.facts.len()).filter(|fact| !said.contains(fact)).filter(is_shown).collect()
}

/// The plan without the facts that repeat an earlier one of it.
pub fn without_duplicates(lexicon: &Lexicalization, plan: &Plan) -> Plan {
    let mut said: Vec<usize> = Vec::new();
    let mut sentences = plan.sentences().to_vec();
    for steps in &mut sentences {
        steps.retain(|step| {
            let first = original(lexicon, step.fact);
            (!said.contains(&first)).then(|| said.push(first)).is_some()
        });
    }
    sentences.retain(|steps| !steps.is_empty());
    Plan::new(sentences, lexicon.facts.len()).expect("the first step stays")
}

#[test]
fn a_value_that_another_contains_goes_without_saying() {
    use crate::writer::constructions::testing::unsaid;
    assert_eq!(unsaid("Bo Lind: occupation = rugby player; sport = rugby; sport = golf"), ["rugby"]);
    assert_eq!(
        unsaid("Bo Lind: birth year = 1961; date of birth = 1961-04-09; year of death = 1961"),
        ["1961"]
    );
    for whole in [
        "occupation = piano tuner; instrument = piano",
        "occupation = vice president; occupation = president",
        "instance of = embassy of Poland; country = Poland",
    ] {
        assert!(unsaid(&format!("Velm: {whole}")).is_empty(), "{whole}");
    }
    assert_eq!(unsaid("Harnau: flag = Flag of Harnau; flag = flag of Peru"), ["Flag of Harnau"]);
    assert_eq!(unsaid("Duchy of Harnau: instance of = duchy; instance of = historical country"), ["duchy"]);
    assert!(unsaid("Duchy of Harnau: instance of = duchy").is_empty());
    assert!(unsaid("Song of Harnau: instance of = song; performer = Bo Lind").is_empty());
    assert_eq!(unsaid("Velm: instance of = village of Poland; country = Poland; country = Peru"), ["Poland"]);
}
