//! The checks that a candidate sentence must pass, beyond the mask that it was written under.

use super::{attachment::attaches_rightly, candidate::Candidate, new_predicate::is_well_framed};
use crate::{
    constraint::{Cues, is_key_word},
    english::is_function_word,
    facts::{
        Record,
        predicate::{Relation, flag_phrase, is_in},
    },
    papers::{
        adherence,
        mehta::{
            align_record, restaurant_schema,
            slot_error::{SlotError, content_errors},
        },
    },
    plan::Step,
    tokenizer::Part,
};

/// After the last mention, beside its predicate's words: "…is one of the ethnic groups there."
const MAX_CLOSING_PARTS: usize = 7;

impl Candidate<'_> {
    pub fn is_faithful(&self, cues: &Cues) -> bool {
        let words: Vec<String> =
            self.words.iter().map(|word| word.trim_end_matches("'s").to_owned()).collect();
        let scripts = std::slice::from_ref(self.script);
        self.script.steps.iter().all(|&step| self.says_predicate(step, &words, cues))
            && !self.script.steps.iter().any(|step| self.borrows_a_predicate(*step, &words))
            && !self.lists_unlike_facts()
            && !self.repeats_itself(&words)
            && !self.trails_off()
            && !mistakes_its(&words)
            && !self.owns_a_verb()
            && self.introduces_its_name(&words)
            && attaches_rightly(self)
            && adherence(self.graph, scripts, &self.text).is_exact(scripts)
            && self.states_only_its_slots()
    }

    /// "comes from Andalusia and Almond" makes an ingredient a region.
    fn lists_unlike_facts(&self) -> bool {
        let predicate = |turn: usize| &self.graph.edges[self.script.turns[turn].fact].predicate;
        self.taken.windows(2).any(|pair| {
            let ((earlier, from), (later, to)) = (pair[0], pair[1]);
            let link: Vec<&str> =
                (from + 1..to).map(|place| self.word(place)).filter(|word| !is_in(", the", word)).collect();
            link == ["and"]
                && is_in(". , and", self.word(to + 1))
                && predicate(earlier) != predicate(later)
                && !self.graph.is_record
        })
    }

    /// Whether it runs on after its last fact, as only filler does. A fact's own words may end it: "…is what Ada works for".
    fn trails_off(&self) -> bool {
        let own_words: usize = self
            .script
            .steps
            .last()
            .map_or(0, |step| self.graph.edges[step.fact].predicate.split(' ').count());
        self.taken.last().is_some_and(|&(_, place)| self.parts.len() - place > MAX_CLOSING_PARTS + own_words)
    }

    fn says_predicate(&self, step: Step, words: &[String], cues: &Cues) -> bool {
        let fact = step.fact;
        // The aligner reads a yes/no fact's own words, and a name needs none.
        if self.graph.names_subject(fact) || self.graph.flag(fact).is_some() {
            return true;
        }
        let edge = &self.graph.edges[fact];
        let value = &self.graph.entities[edge.object];
        let keeps_its_grammar = match Relation::of(&edge.predicate, value.is_time()) {
            _ if cues.knows(&edge.predicate) => true,
            _ if !is_well_framed(self, step) => false,
            // "opens at" must not become "opened at".
            Relation::Verb(_) => edge
                .predicate
                .split(' ')
                .all(|own| is_function_word(own) || words.iter().any(|word| word.eq_ignore_ascii_case(own))),
            Relation::Noun(_) => true,
        };
        // "June 11 is what Ada discovered" makes the date the thing.
        let is_a_thing = |place: usize| {
            self.parts[place] == Part::Entity(edge.object)
                && words[place + 1..].starts_with(&["is".to_owned(), "what".to_owned()])
        };
        let mistakes_a_time =
            value.is_time() && !edge.predicate.contains(' ') && (0..self.parts.len()).any(is_a_thing);
        keeps_its_grammar && !mistakes_a_time && cues.is_said(&edge.predicate, words)
    }

    /// Whether the value stands with another fact's noun: "a cheap customer rating", "the end date is Leeds".
    fn borrows_a_predicate(&self, step: Step, words: &[String]) -> bool {
        let edge = &self.graph.edges[step.fact];
        let is_own_value = |&place: &usize| self.parts[place] == Part::Entity(edge.object);
        let mut places = (0..self.parts.len()).filter(is_own_value);
        let (Some(place), None) = (places.next(), places.next()) else { return false };
        if step.value_first || self.graph.names_subject(step.fact) || self.graph.flag(step.fact).is_some() {
            return false;
        }
        let others = || {
            self.script
                .steps
                .iter()
                .map(|other| &self.graph.edges[other.fact])
                .filter(|other| other.predicate != edge.predicate)
        };
        let is_borrowed = |run: &[&String], may_own: bool| {
            let has = |predicate: &str| run.iter().any(|word| is_key_word(predicate, word));
            !has(&edge.predicate)
                && others()
                    .any(|other| has(&other.predicate) && !(may_own && other.subject == Some(edge.object)))
        };
        let after: Vec<&String> = words[place + 1..]
            .iter()
            .take_while(|word| word.len() > 2 && !is_function_word(word) && !word.ends_with("ed"))
            .collect();
        let is_in_clause = |&index: &usize| match self.parts[index] {
            Part::Entity(entity) => Some(entity) == edge.subject,
            Part::Word(_) => ![",", ";", "and"].contains(&words[index].as_str()),
        };
        let before: Vec<&String> =
            (0..place).rev().take_while(is_in_clause).map(|index| &words[index]).collect();
        let is_equated = before
            .iter()
            .find(|word| **word != "the")
            .is_some_and(|word| ["is", "was", "are"].contains(&word.as_str()));
        let runs_into_a_figure = matches!(self.parts.get(place + 1), Some(Part::Entity(next)) if self.graph.entities[*next].text.contains(|c: char| c.is_ascii_digit()) && !self.graph.is_subject(*next));
        is_borrowed(&after, true) || is_equated && is_borrowed(&before, false) || runs_into_a_figure
    }

    /// "its opens at", "is carries bicycles".
    fn owns_a_verb(&self) -> bool {
        let verb = |step: &Step| {
            let predicate = &self.graph.edges[step.fact].predicate;
            let Relation::Verb(phrase) = self.graph.flag(step.fact).map_or_else(
                || Relation::of(predicate, false),
                |_| Relation::Verb(flag_phrase(predicate, true)),
            ) else {
                return None;
            };
            phrase.split(' ').next().map(str::to_owned)
        };
        let is_marker = |part: &&Part| matches!(part, Part::Entity(entity) if self.graph.entities[*entity].flag.is_some());
        let spoken: Vec<&Part> = self.parts.iter().filter(|part| !is_marker(part)).collect();
        let is =
            |part: &Part, words: &str| matches!(part, Part::Word(word) if is_in(words, &word.to_lowercase()));
        let is_owned = |verb: String| {
            spoken.windows(2).any(|pair| is(pair[0], "'s its a an the has is") && is(pair[1], &verb))
        };
        self.script.steps.iter().filter_map(verb).any(is_owned)
    }

    /// A name that follows another slot must come as a name, not as in "the finish of walnut is Alder".
    /// The corpus shows the model many more ways for a restaurant.
    fn introduces_its_name(&self, words: &[String]) -> bool {
        let name = self.script.steps.iter().skip(1).find(|step| self.graph.names_subject(step.fact));
        let place = name.and_then(|name| self.parts.iter().position(|part| *part == Part::Entity(name.fact)));
        let Some(place) = place.filter(|_| self.restaurant().is_none()) else { return true };
        let link = words[..place].join(" ");
        let opens_a_clause = words.get(place + 1).is_some_and(|next| next != "." && next != ",");
        [" name is", " this is", " is called", " is named", " of"].iter().any(|ending| link.ends_with(ending))
            || opens_a_clause && [" ,", " and"].iter().any(|ending| link.ends_with(ending))
    }

    fn restaurant(&self) -> Option<&Record> {
        self.facts.as_record().filter(|record| restaurant_schema().resolve(record).is_ok())
    }

    /// A word may come once for each fact, or as often as the predicates have it.
    fn repeats_itself(&self, words: &[String]) -> bool {
        let in_predicates = |word: &str| {
            self.script
                .steps
                .iter()
                .map(|step| self.graph.edges[step.fact].predicate.matches(word).count())
                .sum::<usize>()
        };
        let is_overused = |word: &&String| {
            words.iter().filter(|other| other == word).count()
                > self.script.steps.len().max(in_predicates(word))
        };
        words.iter().filter(|word| word.len() > 2 && !is_function_word(word)).any(|word| is_overused(&word))
    }

    /// Around a restaurant's values the aligner knows paraphrases too, such as "high" beside the wrong noun.
    fn states_only_its_slots(&self) -> bool {
        let Some(record) = self.restaurant() else { return true };
        let is_planned = |fact: usize| self.script.steps.iter().any(|step| step.fact == fact);
        let refers_back = |error: &SlotError| matches!(error, SlotError::Added(mention) if mention.fact().is_some() && mention.fact() == self.script.topic);
        content_errors(record, &align_record(record, &self.text), is_planned).iter().all(refers_back)
    }
}

/// "its is open", "its it is", "it winner is".
fn mistakes_its(words: &[String]) -> bool {
    let is_verb = |word: &String| ["is", "was", "has", "does"].contains(&word.as_str());
    let is_noun = |word: &String| word.len() > 2 && word != "also" && !is_function_word(word);
    words.windows(3).any(|run| {
        run[0] == "its" && (is_verb(&run[1]) || run[1] == "it")
            || run[0] == "it" && is_noun(&run[1]) && is_verb(&run[2])
    })
}

#[test]
fn refuses_sentences_that_follow_the_plan_but_mislead() {
    let facts = "name[Alder], finish[walnut], price[9], opensAt[noon], legs[4]";
    super::candidate::assert_verdicts(
        facts,
        |candidate| candidate.is_faithful(&Cues::default()),
        &[
            ("2 1", "its finish is walnut , and its name is Alder .", true),
            ("2 1", "the finish of walnut is Alder .", false),
            ("1 2 3", "Alder has a walnut finish and a price of 9 .", true),
            ("1 2 3", "Alder has a walnut price and its finish is 9 .", false),
            ("1 2", "Alder is walnut .", false),
            ("4", "it opens at noon .", true),
            ("1 4", "the Alder opens at noon .", true),
            ("4", "its opens at noon .", false),
            ("4", "it opened at noon .", false),
            ("5", "it has 4 legs .", true),
            ("5", "it legs 4 .", false),
        ],
    );
}

#[test]
fn refuses_a_false_list_and_filler() {
    let check = |candidate: &Candidate| !candidate.lists_unlike_facts() && !candidate.trails_off();
    super::candidate::assert_verdicts(
        "Soup|region|Kent; Soup|ingredient|leek; Soup|region|Fife",
        check,
        &[
            ("1 3", "Soup is from Kent and Fife .", true),
            ("1 2", "Soup is from Kent and leek .", false),
            ("1 2", "Soup is from Kent and leek is an ingredient .", true),
            ("1", "Soup is from Kent , the region that it was said to be from .", false),
        ],
    );
}
