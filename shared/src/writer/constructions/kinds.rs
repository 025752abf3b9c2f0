//! What a subject is, as a noun: "a potter and poet", "a silent comedy film".

use super::{
    costs::{MISLEADING, UNMARKED_REPEAT},
    items::{Item, Items},
    phrase::{Form, Phrase},
};
use crate::{
    english::{Complement, is_preposition},
    writer::{lattice::Cost, part::Part},
};

/// More genres than this before one noun are hard to read.
const MAX_STACKED: usize = 3;

impl Items<'_> {
    /// A work's genres before their one noun.
    fn stacked(&self, item: &Item) -> Option<Vec<Part>> {
        let (&last, others) =
            item.values.split_last().filter(|_| (2..=MAX_STACKED).contains(&item.values.len()))?;
        let noun = self.referent(last).name.rsplit(' ').next()?;
        let genre = |&value: &usize| {
            let referent = self.referent(value);
            let text = referent.genre.clone().filter(|genre| referent.name == format!("{genre} {noun}"))?;
            Some(Part { text, ..self.name(value, true) })
        };
        let parts = others.iter().map(genre).chain([Some(self.name(last, true))]);
        parts.zip(&item.facts).map(|(part, &fact)| Some(Part { fact: Some(fact), ..part? })).collect()
    }

    pub(super) fn kinds(&self, index: usize) -> Vec<Phrase> {
        let item = &self.items[index];
        // A style's "works as a _" keeps its verb.
        let is_own_verb = item.is_verbatim() && item.lead.complement != Complement::Noun;
        if !item.is_kind()
            || is_own_verb
            || item.values.is_empty()
            || self.referent(item.subject).is_plural
            || self.opens_with_article(item.values[0])
        {
            return Vec::new();
        }
        // "a potter and poet" suits people best, and "a pub and an inn" things.
        let is_person = self.referent(item.subject).is_person;
        let stacked = self.stacked(item);
        let repeated_noun = Cost::from(stacked.is_some()) * UNMARKED_REPEAT;
        let listed = |repeats_a: bool| {
            let parts = self.fill_with(item, "a _", &[], repeats_a).split_off(1);
            // "a state in Peru and county in Chile"
            let is_unclear = !repeats_a
                && item.values.len() > 1
                && item.facts.iter().any(|&fact| self.lexicon.value_of(fact).split(' ').any(is_preposition));
            (
                parts,
                repeated_noun
                    + Cost::from(item.values.len() > 1 && repeats_a == is_person)
                    + Cost::from(is_unclear) * MISLEADING,
            )
        };
        let lists = [false, true].into_iter().take(item.values.len()).map(listed);
        let kind = |(parts, cost)| Phrase { last: None, ..self.phrase(index, parts, Form::Kind, cost) };
        stacked.map(|parts| (parts, 0)).into_iter().chain(lists).map(kind).collect()
    }
}

#[cfg(test)]
mod tests {
    use crate::writer::constructions::testing::{best, builds, styled};

    #[test]
    fn stacks_a_works_genres() {
        let facts = "Night Ferry: genre = silent film; genre = comedy film";
        assert_eq!(best(facts, "1 2"), "Night Ferry is a silent comedy film.");
    }

    #[test]
    fn a_styles_verb_stays() {
        let (record, says) =
            ("name[Bo Lind], occupation[potter], birth place[Leeds]", [("occupation", "works as a {}")]);
        assert!(styled(record, "1 2 3", &says).starts_with("Bo Lind works as a potter"));
    }

    #[test]
    fn stacks_no_occupations() {
        let facts = "Bo Lind: occupation = police officer; occupation = military officer";
        assert_eq!(best(facts, "1 2"), "Bo Lind is a police officer and a military officer.");
        assert!(!builds(facts, "1 2", "Bo Lind is a police military officer."));
    }
}
