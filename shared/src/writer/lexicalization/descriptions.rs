//! The nouns by which a text can refer back to an entity: its kind, or its role in another's fact.

use super::lexicalizer::Lexicalizer;
use crate::{
    english::{count_words, is_plural, is_preposition},
    value::Type,
    writer::{
        phrasebook::{Mark, Topic},
        referent::{Description, Ground, Referent, Role},
        wording::{Evidence, WordedFact, WordingSource},
    },
};

fn the(noun: &str, ground: Ground) -> Description {
    Description { text: format!("the {noun}"), ground }
}

impl Lexicalizer<'_> {
    /// Those of its kinds. With `may_infer`, also one that its name or a telling field shows.
    pub(super) fn descriptions(
        &self,
        entity: Option<usize>,
        may_infer: bool,
        evidence: &Evidence,
        facts: &[WordedFact],
    ) -> Vec<Description> {
        let is_kind =
            |&fact: &usize| facts[fact].wording.has(Mark::Kind) && !facts[fact].wording.has(Mark::Obvious);
        let kinds = || self.facts_about(entity).filter(is_kind);
        let of_kind = |fact: usize| {
            Some(the(&self.phrasebook.class_noun(&self.lookups[fact].value.text)?, Ground::Fact(fact)))
        };
        let of_clue = |fact: usize| {
            let mut blocks = self.phrasebook.blocks_with_clue(&facts[fact].name).iter();
            let noun = blocks.find_map(|&block| self.phrasebook.blocks()[block].noun.as_ref())?;
            Some(the(noun, Ground::Name))
        };
        let mut all: Vec<Description> = kinds().filter_map(of_kind).collect();
        if let Some(entity) = entity.filter(|_| may_infer && !self.graph.is_record) {
            let is_unclassed = kinds().next().is_none();
            let of_name = self.noun_in_name(&self.graph.entities[entity].text, is_unclassed, evidence);
            let clues = self.facts_about(Some(entity)).filter(|_| is_unclassed && of_name.is_none());
            all.extend(clues.filter_map(of_clue));
            all.extend(of_name.map(|noun| the(&noun, Ground::Name)));
        }
        all
    }

    /// The "airport" of Hayle Airport or the "comet" of Comet Varga. Its facts must agree, since the Old Mill may be a pub.
    fn noun_in_name(&self, name: &str, is_unclassed: bool, evidence: &Evidence) -> Option<String> {
        let (book, name) = (self.phrasebook, name.to_lowercase());
        let (first, _) = name.split_once(' ').filter(|_| !self.has_title(evidence))?;
        let agrees = |noun: &str, but: &[usize]| {
            book.blocks_of_kind(noun)
                .iter()
                .any(|block| evidence.blocks.contains(block) && !but.contains(block))
        };
        // Any place has the block of ports and capes, and Port Vila is a town.
        let opening = || {
            Some(first.to_owned()).filter(|noun| is_unclassed && agrees(noun, book.blocks_of_kind("place")))
        };
        book.class_noun(&name).filter(|noun| agrees(noun, &[])).or_else(opening)
    }

    /// Gives the fact's value its role, if the text has more to say of that value.
    pub(super) fn add_role(&self, fact: usize, facts: &[WordedFact], referents: &mut [Referent]) {
        let (edge, worded) = (&self.graph.edges[fact], &facts[fact]);
        let Some(owner) =
            edge.subject.filter(|_| !self.graph.is_record && self.graph.is_subject(edge.object))
        else {
            return;
        };
        let is_plain = |noun: &&String| {
            count_words(noun) <= 2 && !is_plural(noun) && !noun.split(' ').any(is_preposition)
        };
        let Some(noun) = worded.wording.nouns.iter().find(is_plain) else { return };
        let shares_noun = |other: &usize| facts[*other].wording.nouns.contains(noun);
        let is_sole = self.facts_about(edge.subject).filter(shares_noun).count() == 1
            && !worded.wording.has(Mark::Many);
        let is_named = worded.ty == Type::Name && worded.source == WordingSource::Phrasebook;
        let is_trait = matches!(worded.wording.topic, Some(Topic::Kind | Topic::Identity));
        if !is_sole || !is_named || is_trait || owner == edge.object || referents[edge.object].role.is_some()
        {
            return;
        }
        // "Its location is in Peru" and "its country has 9 million people" are a database's.
        let is_whereabouts =
            worded.wording.has(Mark::Region) || worded.wording.has(Mark::Nationality) || noun == "location";
        let definite = format!("the {noun}");
        let is_class = !self.phrasebook.blocks_of_kind(noun).is_empty()
            && noun != "location"
            && referents[owner].descriptions.iter().all(|own| own.text != definite);
        // "Its home region" says more than "its region".
        let fullest =
            worded.wording.nouns.iter().filter(is_plain).rfind(|own| own.ends_with(noun)).unwrap_or(noun);
        let owned = (!is_whereabouts).then(|| format!("{} {fullest}", referents[owner].possessive()));
        referents[edge.object].role = Some(Role { fact, owned, definite: is_class.then_some(definite) });
    }
}

#[cfg(test)]
mod tests {
    use crate::writer::constructions::testing::builds;

    #[test]
    fn a_name_may_open_with_its_kind() {
        let facts = "Comet Halda: orbital period = 74 years; discoverer = Bo Lind";
        assert!(builds(facts, "1 / 2", "The comet was discovered by Bo Lind."));
        let facts = "Port Ansel: elevation = 12 m; owned by = Bo Lind";
        assert!(!builds(facts, "1 / 2", "The port is owned by Bo Lind."));
    }

    #[test]
    fn a_field_shows_a_kind_only_where_no_fact_gives_one() {
        let facts = "Tides: number of pages = 90; author = Bo Lind";
        assert!(builds(facts, "1 / 2", "The book was written by Bo Lind."));
        assert!(!builds(
            &format!("{facts}; instance of = scholarly article"),
            "1 / 2",
            "The book was written by Bo Lind."
        ));
    }
}
