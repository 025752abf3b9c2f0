//! Which names take "the": by their own words, and by what their fields show them to be.

use super::lexicalizer::Lexicalizer;
use crate::{
    english::{around_brackets, definiteness, has_nickname, takes_the},
    writer::{
        phrasebook::{Mark, Subject, Topic, ValueType},
        spelling,
        wording::{Evidence, WordedFact, WordingSource},
    },
};

/// Whether a field's value is no person, and no work or product whose title might look like a description.
fn names_institution(worded: &WordedFact) -> bool {
    let wording = &worded.wording;
    let is_tie = matches!(
        wording.topic,
        Some(Topic::Place | Topic::Start | Topic::Education | Topic::Award | Topic::Relation | Topic::End)
    );
    worded.source == WordingSource::Phrasebook
        && wording.value_types.first() != Some(&ValueType::Person)
        && (is_tie || wording.has(Mark::Definite) || wording.value_types.first() == Some(&ValueType::Place))
}

impl Lexicalizer<'_> {
    pub(super) fn is_of_teams(&self) -> bool {
        self.graph.is_record
            && (self.noun.is_some_and(spelling::names_teams)
                || self.lookups.iter().any(|lookup| spelling::names_teams(&lookup.name.words)))
    }

    /// "The Velm Herald", although other titles take no "the".
    pub(super) fn is_masthead(&self, entity: Option<usize>, name: &str, facts: &[WordedFact]) -> bool {
        let kinds = self.facts_about(entity).filter(|&fact| facts[fact].wording.has(Mark::Kind));
        let noun = self.noun.filter(|_| entity == self.graph.edges[0].subject);
        let mut kinds = kinds.map(|fact| self.lookups[fact].value.text.as_str()).chain(noun);
        kinds.any(|kind| kind.ends_with("newspaper")) && takes_the(name, spelling::has_masthead(name))
    }

    pub(super) fn has_article(
        &self,
        entity: Option<usize>,
        evidence: &Evidence,
        facts: &[WordedFact],
    ) -> bool {
        let Some(entity) = entity else { return false };
        let name = around_brackets(&self.graph.entities[entity].text).0;
        let uses = || {
            (0..facts.len())
                .filter(|&fact| self.graph.edges[fact].object == entity && !self.graph.names_subject(fact))
        };
        // What follows a film has a title too, and who follows a king is a person.
        let may_be_peer = |fact: usize| {
            let subject =
                Evidence::about(self.graph.edges[fact].subject, self.graph, &self.lookups, self.phrasebook);
            facts[fact].wording.topic == Some(Topic::Relation)
                && (subject.blocks.is_empty() || subject.personhood > 0 || self.has_title(&subject))
        };
        let is_thing = evidence
            .blocks
            .iter()
            .any(|&block| self.phrasebook.blocks()[block].subject == Some(Subject::Thing));
        // A shop or a firm may be called "Golden Spoon".
        let is_institution = || match uses().next() {
            Some(_) => uses().all(|fact| names_institution(&facts[fact]) && !may_be_peer(fact)),
            None => is_thing && !self.graph.is_record && name.contains(" of "),
        };
        let is_marked = uses().any(|fact| facts[fact].wording.has(Mark::Definite));
        definiteness(name).unwrap_or_else(|| {
            is_marked && spelling::is_spelled_out(name)
                || has_nickname(name) && self.is_of_teams() && uses().next().is_some()
                || spelling::may_be_institution(name) && is_institution()
        })
    }
}

#[cfg(test)]
mod tests {
    use crate::writer::constructions::testing::best;

    #[test]
    fn an_institution_takes_one_and_a_title_or_a_person_does_not() {
        for (facts, text) in [
            ("Pashalik of Velm: instance of = province", "The Pashalik of Velm is a province."),
            ("Harnau: legislative body = Velmer Rat", "Harnau's legislature is the Velmer Rat."),
            (
                "Harnau: replaces = Captaincy of Orby; instance of = colony",
                "Harnau replaced the Captaincy of Orby.",
            ),
            (
                "Tides: followed by = Garden of Salt; instance of = film",
                "Tides was followed by Garden of Salt.",
            ),
            ("Velm Herald: instance of = newspaper", "The Velm Herald is a newspaper."),
            ("Velmer Zeitung: instance of = newspaper", "Velmer Zeitung is a newspaper."),
            ("Bo Lind: notable work = Garden of Salt", "Bo Lind is known for Garden of Salt."),
            ("Bo Lind: spouse = Adelheid of Harnau", "Bo Lind married Adelheid of Harnau."),
        ] {
            assert_eq!(best(facts, "1"), text);
        }
    }
}
