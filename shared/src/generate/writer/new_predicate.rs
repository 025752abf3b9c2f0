//! Whether a predicate that training never showed stands beside its own value, the right way round.
//!
//! The model has only the predicate's words to go on, and can put them in a frame that reverses
//! the fact ("Lunch precedes Keynote") or ties them to a neighbour. So only known frames pass.

use super::candidate::Candidate;
use crate::{
    constraint::{is_key_word, key_words},
    facts::predicate::{Relation, is_in},
    plan::Step,
};

const COPULAS: &str = "is was are were";
const JOINERS: &str = ", ; and";
const IRREGULAR_DEEDS: [(&str, &str); 6] = [
    ("writer", "written wrote"),
    ("maker", "made"),
    ("winner", "won"),
    ("teacher", "taught"),
    ("sender", "sent"),
    ("buyer", "bought"),
];

/// The words around the mention that completes a fact, without "the".
struct Frame<'a> {
    /// Before the previous mention, if that is the fact's other end.
    lead: Vec<&'a str>,
    /// Between the previous mention and this one.
    link: Vec<&'a str>,
    /// After this one, to the end of its clause.
    tail: Vec<&'a str>,
    predicate: &'a str,
    relation: Relation,
    is_time: bool,
    is_figure: bool,
}

pub fn is_well_framed(candidate: &Candidate, step: Step) -> bool {
    let Candidate { graph, script, taken, .. } = candidate;
    let edge = &graph.edges[step.fact];
    let value = &graph.entities[edge.object];
    let [first, second] = step.ends(graph);
    let index = script.steps.iter().position(|other| *other == step).expect("the step is the script's");
    let continues = |other: Option<&Step>| {
        other.is_some_and(|other| {
            other.value_first == step.value_first && graph.edges[other.fact].predicate == edge.predicate
        })
    };
    let completes = |&(turn, _): &(usize, usize)| {
        script.turns[turn].fact == step.fact && Some(script.turns[turn].entity) == second
    };
    // "Rice and egg are the fillings of the roll" is judged at its last fact.
    let Some(at) = taken.iter().rposition(completes) else { return continues(script.steps.get(index + 1)) };

    let before = |at: usize| {
        let start = at.checked_sub(1).map_or(0, |previous| taken[previous].1 + 1);
        (start..taken[at].1)
            .map(|place| candidate.word(place))
            .filter(|word| *word != "the")
            .collect::<Vec<_>>()
    };
    let other_end =
        at.checked_sub(1).filter(|&previous| Some(script.turns[taken[previous].0].entity) == first);
    let after = (taken[at].1 + 1..).map(|place| candidate.word(place));
    let frame = Frame {
        lead: other_end.map(before).unwrap_or_default(),
        link: before(at),
        tail: after.take_while(|word| !word.is_empty() && !is_in(JOINERS, word)).collect(),
        predicate: &edge.predicate,
        relation: Relation::of(&edge.predicate, value.is_time()),
        is_time: value.is_time(),
        is_figure: !value.is_time() && value.text.contains(|c: char| c.is_ascii_digit()),
    };
    let is_listed = continues(index.checked_sub(1).map(|previous| &script.steps[previous]))
        && frame.link.iter().all(|word| is_in(JOINERS, word));
    is_listed || if step.value_first { frame.says_value_first() } else { frame.says_subject_first() }
}

fn has(words: &[&str], list: &str) -> bool {
    words.iter().any(|word| is_in(list, word))
}

fn ends_in(words: &[&str], list: &str) -> bool {
    words.last().is_some_and(|word| is_in(list, word))
}

/// Whether `word` is what the doer did: "directed" for "director", "edited" for "editing".
fn is_deed_of(doer: &str, word: &str) -> bool {
    let doer = doer.strip_suffix('s').unwrap_or(doer);
    let root = ["er", "or", "ing"].iter().find_map(|ending| doer.strip_suffix(ending));
    root.is_some_and(|root| word.strip_suffix("ed").is_some_and(|done| done == root || done == doer))
        || IRREGULAR_DEEDS.iter().any(|&(listed, deeds)| listed == doer && is_in(deeds, word))
}

impl Frame<'_> {
    fn has_key(&self, words: &[&str]) -> bool {
        words.iter().any(|word| is_key_word(self.predicate, word))
    }

    /// Whether the words have the predicate's own, as they are or in the plural.
    fn names_it(&self, words: &[&str]) -> bool {
        let is_said =
            |key: &String| words.iter().any(|word| word == key || word.strip_suffix('s') == Some(key));
        key_words(self.predicate).iter().any(|keys| keys.iter().all(is_said))
    }

    /// The part of the link, between commas and "and", that has a word of the predicate.
    fn clause(&self) -> &[&str] {
        let is_break = |word: &&str| is_in(JOINERS, word) && !is_in(self.predicate, word);
        self.link.rsplit(is_break).find(|clause| self.has_key(clause)).unwrap_or(&[])
    }

    /// The clause before the predicate's first word.
    fn opening(&self) -> &[&str] {
        self.clause().split(|word| self.has_key(&[word]) || is_in(self.predicate, word)).next().unwrap_or(&[])
    }

    fn ends_in_deed(&self, words: &[&str]) -> bool {
        words
            .last()
            .is_some_and(|word| is_deed_of(self.predicate.rsplit(' ').next().unwrap_or_default(), word))
    }

    /// "directed by" for `director`, or "released on" for `releaseDate`.
    fn ends_in_passive(&self, words: &[&str]) -> bool {
        let is_event = self.is_time || self.predicate.ends_with(" place");
        match words {
            [before @ .., "by"] => self.ends_in_deed(before),
            [.., verb, "in" | "on" | "at"] => is_event && verb.ends_with("ed") && self.has_key(&[verb]),
            _ => false,
        }
    }

    fn says_subject_first(&self) -> bool {
        let (clause, opening) = (self.clause(), self.opening());
        if let Relation::Verb(verb) = &self.relation {
            return !clause.is_empty() && verb.ends_with(" by") == ends_in(clause, "by");
        }
        if clause.is_empty() {
            let is_of_subject = self.names_it(&self.lead) && ends_in(&self.lead, "of for in");
            // "the narrator of Keynote is Wu", "has 40 slides"
            return is_of_subject && has(&self.link, COPULAS)
                || self.names_it(&self.tail) && ends_in(&self.link, "has have had with in on at and , a an");
        }
        let opens_a_clause = clause.len() < self.link.len();
        let is_owned = ends_in(opening, "its whose 's their where") || opening.is_empty() && opens_a_clause;
        let is_had =
            has(opening, "has have had with having") || matches!(opening, ["a" | "an"]) && opens_a_clause;
        // "totalled 40"
        let is_reached = self.is_figure
            && clause.last().is_some_and(|word| word.strip_suffix("ed") == Some(self.predicate));
        self.names_it(clause)
            && (is_owned && has(&clause[opening.len()..], COPULAS) || is_had && ends_in(clause, "of"))
            || self.ends_in_passive(clause)
            || is_reached
    }

    fn says_value_first(&self) -> bool {
        let clause = self.clause();
        // "Directed by Ada, the film…"
        let is_fronted = self.link == [","] && self.has_key(&self.lead);
        match &self.relation {
            Relation::Verb(verb) if is_fronted => verb.rsplit(' ').next() == self.lead.last().copied(),
            Relation::Verb(_) if clause.is_empty() => {
                has(&self.link, "what who where when") && self.has_key(&self.tail)
            }
            Relation::Verb(verb) if verb.ends_with(" by") => !has(clause, "by") && !has(clause, COPULAS),
            Relation::Verb(_) => ends_in(clause, "by"),
            Relation::Noun(_) if is_fronted => self.ends_in_passive(&self.lead),
            Relation::Noun(_) => {
                let is_role = self.names_it(clause)
                    && ends_in(clause, "of for in on")
                    && !has(self.opening(), "has have had with its whose 's");
                is_role
                    || self.ends_in_deed(clause) && !has(clause, COPULAS)
                    || has(&self.link, COPULAS)
                        && self.tail.first() == Some(&"'s")
                        && self.names_it(&self.tail)
            }
        }
    }
}

#[test]
fn refuses_a_reversed_or_displaced_predicate() {
    let facts = "Keynote|precedes|Lunch; Keynote|narrator|Wu; Keynote|hostedBy|Acme; Keynote|slides|40; Keynote|narrator|Bo";
    let check =
        |candidate: &Candidate| candidate.script.steps.iter().all(|&step| is_well_framed(candidate, step));
    super::candidate::assert_verdicts(
        facts,
        check,
        &[
            ("1", "Keynote precedes Lunch .", true),
            ("<1", "Lunch precedes Keynote .", false),
            ("<1", "Lunch is what Keynote precedes .", true),
            ("<1", "Lunch is preceded by Keynote .", true),
            ("2 5", "Keynote was narrated by Wu and Bo .", true),
            ("2", "the narrator of Keynote is Wu .", true),
            ("2", "Keynote narrated Wu .", false),
            ("2", "Keynote is the narrator of Wu .", false),
            ("2", "Keynote is narrator Wu .", false),
            ("2", "Keynote was narrator by Wu .", false),
            ("2", "Keynote is a narrator with Wu .", false),
            ("4", "Keynote has 40 slide .", false),
            ("3 2", "Keynote is hosted by Acme and narrator of Wu .", false),
            ("<2", "Wu narrated Keynote .", true),
            ("<2", "narrated by Wu , Keynote .", true),
            ("<2", "Wu was narrated by Keynote .", false),
            ("<2", "Wu 's narrator is Keynote .", false),
            ("<2 <5", "Wu and Bo are the narrators of Keynote .", true),
            ("<2 <3", "Wu is the narrator of Acme , and Keynote is hosted .", false),
            ("3", "Keynote hosted Acme .", false),
            ("<3", "Acme hosted Keynote .", true),
            ("<3", "Acme is hosted by Keynote .", false),
            ("4 3", "Keynote has 40 slides and is hosted by Acme .", true),
            ("4 3", "Keynote is hosted by 40 and has Acme slides .", false),
        ],
    );
}
