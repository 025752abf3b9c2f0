//! Flips that keep a run of sentences from all opening with one name.

use crate::{
    english::Complement,
    plan::Step,
    writer::{lexicalization::Lexicalization, phrasebook::Mark},
};

/// Whether the sentence is about a person who has no pronoun, and can open as "Born in Leeds, Lind studied…" does.
fn can_front(lexicon: &Lexicalization, facts: &[usize]) -> bool {
    let &[first, second, ..] = facts else { return false };
    let (subject, lead) = (lexicon.subject_of(first), lexicon.lead(first));
    let is_verb = |fact: usize| {
        lexicon.facts[fact].wording.verbatim.is_none() && !lexicon.facts[fact].wording.say.is_empty()
    };
    lexicon.referents[subject].pronoun.is_none()
        && lexicon.subject_of(second) == subject
        && matches!(lead.complement, Complement::Participle | Complement::Noun)
        && is_verb(first)
        && is_verb(second)
        && !lexicon.are_one_field(first, second)
        && !lexicon.facts[first].wording.has(Mark::Ends)
        && !(lead.has_full_verb() && lead.has_verb_of(lexicon.lead(second)))
}

/// Flips the first fact of a later sentence where that reads well, but never in two sentences running.
pub fn with_varied_openings(lexicon: &Lexicalization, sentences: Vec<Vec<usize>>) -> Vec<Vec<Step>> {
    let mut varied: Vec<Vec<Step>> = Vec::new();
    for facts in sentences {
        let repeats_name = varied.last().is_some_and(|last| {
            !last[0].value_first && lexicon.subject_of(last[0].fact) == lexicon.subject_of(facts[0])
        });
        let is_fronted = repeats_name && !lexicon.graph.is_record && can_front(lexicon, &facts);
        varied.push(
            facts.iter().map(|&fact| Step { fact, value_first: is_fronted && fact == facts[0] }).collect(),
        );
    }
    varied
}

#[test]
fn a_name_does_not_open_every_sentence() {
    use crate::writer::constructions::testing::planned;
    let facts = "Bo Lind: occupation = potter; country of citizenship = Peru; member of = Tern Guild; \
        award received = Orby Prize for Modern Ceramics; place of birth = Velm; educated at = Velm College; employer = Orby Pottery Works";
    assert!(planned(facts).contains('<'), "{}", planned(facts));
    assert!(!planned(&format!("{facts}; gender = male")).contains('<'));
}
