//! An item's verb phrases, in its subject's tense and number.

use super::{
    costs::{ALTERNATIVE, NOUN_AS_OBJECT, NOUN_FOR_VERB, ROLE},
    items::{Item, Items},
    phrase::{Form, Head, Phrase},
};
use crate::{
    english::{Complement, VerbPhrase},
    writer::{lattice::Cost, phrasebook::Verbatim},
};

impl Items<'_> {
    /// The verb phrases that suit this item's values and subject, each with its cost.
    pub(super) fn says(&self, item: &Item) -> Vec<(String, Cost)> {
        let wording = item.wording();
        let own = wording.list.as_ref().filter(|_| item.values.len() > 1).unwrap_or(&wording.say);
        match wording.verbatim {
            Some(Verbatim::Clause) => return Vec::new(),
            Some(_) => return vec![(own[0].clone(), 0)],
            None => {}
        }
        // A value cannot be put into the plural, so "are a potter" is left to the noun.
        let agrees = |say: &&String| {
            !self.referent(item.subject).is_plural
                || VerbPhrase::parse(say).complement != Complement::Noun
                || wording.nouns.is_empty()
        };
        let indefinite = |say: &String| match (item.is_partial, item.values.len()) {
            (true, 1) => {
                say.replace(" as its ", " as a ").replace("has its ", "has a ").replace("is the ", "is a ")
            }
            (true, _) => say.replace(" as its ", " among its "),
            _ => say.clone(),
        };
        let mut says: Vec<(String, Cost)> =
            own.iter().filter(agrees).map(indefinite).zip((0..).map(|rank| rank * ALTERNATIVE)).collect();
        if let Some(noun) =
            self.noun(item).filter(|_| item.worded.ty.is_text() && !item.is_kind() && !item.worded.is_dated)
        {
            says.push((
                indefinite(&format!("has _ as its {noun}")),
                NOUN_AS_OBJECT + if says.is_empty() { 0 } else { NOUN_FOR_VERB },
            ));
        }
        if says.is_empty() && wording.nouns.is_empty() {
            says.extend(wording.say.first().map(|say| (say.clone(), 0)));
        }
        says
    }

    fn verb_form(item: &Item, text: &str) -> Form {
        let phrase = VerbPhrase::parse(text);
        // "no" would reach over what follows it, and a list would run on into it.
        let is_closed = phrase.complement == Complement::Possession
            && (phrase.rest.starts_with("no ")
                || phrase.rest.starts_with("its ")
                || item.values.len() > 1 && !text.contains("_ as "));
        Head::of(phrase).filter(|_| !is_closed).map_or(Form::Verb, Form::Headed)
    }

    pub(super) fn verbs(&self, index: usize) -> Vec<Phrase> {
        let item = &self.items[index];
        let mut verbs = Vec::new();
        for (rank, (say, cost)) in self.says(item).into_iter().enumerate() {
            let is_roundabout = cost < NOUN_AS_OBJECT
                && !item.is_verbatim()
                && VerbPhrase::parse(&say).complement == Complement::Role
                && self.noun(item).is_some();
            let is_first_choice = rank == 0 && cost == 0;
            let cost = cost + Cost::from(is_roundabout) * ROLE;
            for (number, (text, marking)) in
                self.additives(item, rank, self.conjugated(item, &say)).into_iter().enumerate()
            {
                let parts = self.fill_with(item, &text, &[], say.ends_with(" a _"));
                let phrase = Phrase {
                    is_first_choice,
                    ..self.phrase(index, parts, Self::verb_form(item, &text), cost + marking)
                };
                if number == 0 {
                    verbs.extend(self.emphatic(index, &say, &phrase));
                }
                let shared = self.with_shared_opening(&phrase, &text, index);
                let repeated = Cost::from(shared.is_some()) * ALTERNATIVE;
                verbs.extend(shared.into_iter().chain(self.with_tails(phrase, &say, index).into_iter().map(
                    |verb| Phrase {
                        cost: verb.cost + if verb.next == index + 1 { repeated } else { 0 },
                        ..verb
                    },
                )));
            }
        }
        verbs
    }
}

#[cfg(test)]
mod tests {
    use crate::writer::constructions::testing::{best, builds};

    #[test]
    fn agrees_with_several_and_with_the_dead() {
        let facts = "Ida Brenn and Tom Vale: residence = Leeds; place of death = York";
        assert_eq!(best(facts, "1 2"), "Ida Brenn and Tom Vale lived in Leeds and died in York.");
        assert!(!builds(facts, "1", "Ida Brenn and Tom Vale lives in Leeds."));
    }
}
