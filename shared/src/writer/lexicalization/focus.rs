//! Which entity a pronoun would mean, and whose turn it is to open a sentence with one.

use super::Lexicalization;
use crate::{
    plan::{Script, Step},
    value::{Type, is_region},
    writer::phrasebook::{Mark, Topic, ValueType},
};

impl Lexicalization {
    /// The entity that a pronoun could only mean at the start of a sentence.
    pub fn clear_topic(&self, script: &Script) -> Option<usize> {
        script.topic.filter(|&topic| self.keeps_focus(&script.earlier, topic))
    }

    /// Whether the sentence before had the turn to open with a pronoun for this one's topic. With `nouns_first`, a
    /// noun has the first turn.
    pub fn follows_pronoun(&self, script: &Script, nouns_first: bool) -> bool {
        let is_clear = |before: &[Step]| script.topic.is_some_and(|topic| self.keeps_focus(before, topic));
        script.run.iter().fold(nouns_first, |had_one, before| !had_one && is_clear(before))
    }

    /// Whether `fact` only says where the value of the fact `before` it lies.
    pub fn widens_place(&self, before: usize, fact: usize) -> bool {
        let worded = &self.facts[fact];
        let locates = worded.wording.topic == Some(Topic::Place)
            && matches!(worded.lead().as_str(), "is in _" | "is located in _")
            && self.value_is(before, ValueType::Place);
        self.graph.edges[before].object == self.subject_of(fact)
            && (worded.wording.has(Mark::Region) || locates)
    }

    /// Whether a sentence speaks of no rival, and opens no clause with one. The "Poland" of "Łódź, Poland" is none.
    fn keeps_focus(&self, steps: &[Step], topic: usize) -> bool {
        let turns_to_rival = |pair: &[Step]| {
            let widens_place = self.widens_place(pair[0].fact, pair[1].fact) && !pair[1].value_first;
            self.are_rivals(self.subject_of(pair[1].fact), topic) && !widens_place
        };
        let fronts_rival = |step: &Step| step.value_first && self.names_rival(step.fact, topic);
        let is_about_a_figure =
            steps.iter().any(|step| self.pointing.contains(&step.fact)) && !self.referents[topic].is_person;
        !steps.windows(2).any(turns_to_rival) && !steps.iter().any(fronts_rival) && !is_about_a_figure
    }

    /// Whether one pronoun could mean either entity. A person of no known gender could be any.
    pub fn are_rivals(&self, a: usize, b: usize) -> bool {
        let [own, other] = [a, b].map(|entity| &self.referents[entity]);
        let is_unknown =
            own.is_person && other.is_person && (own.pronoun.is_none() || other.pronoun.is_none());
        a != b && (own.pronoun == other.pronoun || is_unknown)
    }

    /// Whether a pronoun for `entity` could mean this fact's value. A figure, a term or a country is no rival.
    pub fn names_rival(&self, fact: usize, entity: usize) -> bool {
        let (worded, value) = (&self.facts[fact], self.graph.edges[fact].object);
        let is_backdrop = worded.wording.has(Mark::Region)
            || worded.wording.has(Mark::Nationality)
            || is_region(self.value_of(fact));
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
        let facts =
            "Night Ferry: directed by = Bo Lind; distributed by = Rook Films; cast member = Ines Roca";
        assert_eq!(best(facts, "<1 / 3"), "Bo Lind directed Night Ferry. It stars Ines Roca.");
        assert!(best(facts, "<2 / 3").ends_with(". Night Ferry stars Ines Roca."));
    }
}
