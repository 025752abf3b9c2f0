//! Which entity a pronoun would mean, and whose turn it is to open a sentence with one.

use super::Lexicalization;
use crate::{
    plan::{Script, Step},
    value::Type,
    writer::phrasebook::{Mark, ValueType},
};

impl Lexicalization {
    /// The entity that a pronoun could only mean at the start of a sentence.
    pub fn clear_topic(&self, script: &Script) -> Option<usize> {
        script.topic.filter(|&topic| self.keeps_focus(&script.earlier, topic))
    }

    /// Whether the sentence before had the turn to open with a pronoun for this one's topic.
    pub fn follows_pronoun(&self, script: &Script) -> bool {
        let is_clear = |before: &[Step]| script.topic.is_some_and(|topic| self.keeps_focus(before, topic));
        script.run.iter().fold(false, |had_one, before| !had_one && is_clear(before))
    }

    /// Whether a sentence speaks of no rival, and opens no clause with one. The "Poland" of "Łódź, Poland" is none.
    fn keeps_focus(&self, steps: &[Step], topic: usize) -> bool {
        let turns_to_rival = |pair: &[Step]| {
            let (before, subject) = (&self.graph.edges[pair[0].fact], self.subject_of(pair[1].fact));
            let widens_place = before.object == subject
                && self.facts[pair[1].fact].wording.has(Mark::Region)
                && !pair[1].value_first;
            self.are_rivals(subject, topic) && !widens_place
        };
        let fronts_rival = |step: &Step| step.value_first && self.names_rival(step.fact, topic);
        !steps.windows(2).any(turns_to_rival) && !steps.iter().any(fronts_rival)
    }

    /// Whether one pronoun could mean either entity. A person of no known gender could be any.
    pub fn are_rivals(&self, a: usize, b: usize) -> bool {
        let [own, other] = [a, b].map(|entity| &self.referents[entity]);
        let is_unknown =
            own.is_person && other.is_person && (own.pronoun.is_none() || other.pronoun.is_none());
        a != b && (own.pronoun == other.pronoun || is_unknown)
    }

    /// Whether a pronoun for `entity` could mean this fact's value. None means a figure, a term or the subject's country.
    pub fn names_rival(&self, fact: usize, entity: usize) -> bool {
        let (worded, value) = (&self.facts[fact], self.graph.edges[fact].object);
        let is_backdrop = worded.wording.has(Mark::Region) || worded.wording.has(Mark::Nationality);
        let is_apart = self.value_is(fact, ValueType::Person) && !self.referents[entity].is_person;
        self.are_rivals(value, entity)
            && !is_apart
            && worded.ty == Type::Name
            && !is_backdrop
            && !self.value_is(fact, ValueType::Word)
    }
}

#[cfg(test)]
mod tests {
    use crate::writer::constructions::testing::best;

    #[test]
    fn a_flip_keeps_the_pronoun_unless_it_could_mean_the_value() {
        let facts = "Night Ferry: director = Bo Lind; distributed by = Rook Films; number of pages = 90";
        assert_eq!(best(facts, "<1 / 3"), "Bo Lind directed Night Ferry. It has 90 pages.");
        assert!(best(facts, "<2 / 3").ends_with(". Night Ferry has 90 pages."));
    }
}
