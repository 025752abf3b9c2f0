//! Clauses built on a field's noun: "its director is Ada Quill".

use super::{
    automaton::{Grammar, Moves, State},
    costs::{ALTERNATIVE, MISLEADING, NOUN_FOR_VERB},
    items::{Item, Items, Precedent},
    phrase::{Form, Phrase},
    references::Mention,
};
use crate::{
    english::{Clause, Complement, is_mass, is_plural, is_preposition, plural},
    value::Type,
    writer::{lattice::Cost, part::Part, phrasebook::Mark, referent::Case},
};

/// What "the NOUN of X" costs, where the noun has a preposition of its own.
pub fn doubled_preposition<'a>(mut noun: impl DoubleEndedIterator<Item = &'a str>) -> Cost {
    match noun.rfind(|word| is_preposition(word)) {
        Some("of") => 3,
        Some(_) => 12,
        None => 0,
    }
}

impl Items<'_> {
    fn in_number(&self, item: &Item, noun: &str) -> String {
        if item.values.len() > 1 && !is_mass(noun) { plural(noun) } else { noun.to_owned() }
    }

    pub(super) fn noun(&self, item: &Item) -> Option<String> {
        let is_one_field = item.facts.iter().all(|&fact| self.lexicon.facts[fact].name == item.worded.name);
        item.wording().nouns.first().filter(|_| is_one_field).map(|noun| self.in_number(item, noun))
    }

    pub(super) fn nouns(&self, index: usize) -> Vec<(Vec<Part>, Phrase)> {
        let item = &self.items[index];
        let has_verb = item.says.first().is_some_and(|say| say.1 == 0);
        let is_noun_anyway = item.lead.complement == Complement::Role;
        let nouns = item.wording().nouns.iter().filter(|_| self.noun(item).is_some() && !item.is_verbatim());
        let clause = |(noun, rank): (&String, Cost)| {
            let noun = if item.is_partial { plural(noun) } else { self.in_number(item, noun) };
            let verb = match (item.is_partial, item.precedent) {
                (true, Precedent::SameField) => "also includes",
                (true, _) => "includes",
                (false, _) => "is",
            };
            let verb = Clause::parse(verb).inflected(self.is_past(item), item.is_partial || is_plural(&noun));
            let is_misleading = item.wording().has(Mark::Many) && has_verb && !item.is_partial;
            let cost = rank * ALTERNATIVE
                + Cost::from(item.is_partial && item.values.len() == 1)
                + (Cost::from(has_verb && !is_noun_anyway) + Cost::from(is_misleading)) * NOUN_FOR_VERB;
            let phrase = self.phrase(
                index,
                self.fill(item, &format!("{verb} {}", item.worded.slot)),
                Form::Noun,
                cost,
            );
            (
                Part::words_of(item.facts[0], &noun),
                Phrase { is_first_choice: rank == 0 && !has_verb, ..phrase },
            )
        };
        nouns.zip(0..).map(clause).collect()
    }
}

impl Grammar<'_> {
    pub(super) fn say_noun_clause(&self, state: State, moves: &mut Moves) {
        let (sentence, index, after) = (self.sentence, state.item, State { subject: None, ..state });
        let item = &sentence.items[index];
        let subject = sentence.referent(item.subject);
        // After "The capital of Harnau is Velm.", the next sentence's "it" would be Velm.
        let draws_pronoun = index == 0
            && sentence.script.is_continued
            && item.worded.ty == Type::Name
            && subject.pronoun.is_some()
            && item.values.iter().any(|&value| sentence.referent(value).pronoun == subject.pronoun);
        for (noun, phrase) in &self.phrases[index].nouns {
            for owner in sentence.references(index, Case::Possessive) {
                let cost = owner.cost + owner.as_possessive() + Cost::from(owner.mention == Mention::Name);
                moves.phrase(&[&owner.parts[..], noun].concat(), phrase, cost, after);
            }
            let cost = 1
                + Cost::from(draws_pronoun) * MISLEADING
                + doubled_preposition(noun.iter().map(|part| part.text.as_str()))
                + 4 * Cost::from(subject.is_person);
            for owner in sentence.references(index, Case::Object) {
                if owner.mention != Mention::Pronoun {
                    let lead = [&Part::words("the"), &noun[..], &Part::words("of"), &owner.parts].concat();
                    moves.phrase(
                        &lead,
                        phrase,
                        owner.cost + cost + 3 * Cost::from(owner.mention == Mention::Description),
                        after,
                    );
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::writer::constructions::testing::{best, builds};

    #[test]
    fn prefers_a_clause_to_a_role() {
        let facts = "Harnau: capital = Velm; borders = Orby";
        assert_eq!(best(facts, "1 / 2"), "Harnau's capital is Velm. It borders Orby.");
        assert!(!builds(facts, "1", "The capital of Velm is Harnau."));
    }
}
