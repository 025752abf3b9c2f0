//! An item as a modifier of its subject's noun: "a French film", "a film directed by Ada Quill".

use super::{
    costs::ALTERNATIVE,
    items::Items,
    phrase::{Form, Phrase},
};
use crate::{
    english::{Complement, VerbPhrase, is_article, is_preposition},
    value::Type,
    writer::{part::Part, phrasebook::Mark},
};

/// The modifier that a verb phrase gives: "was born in _" gives "born in _".
fn reduced(say: &str) -> Option<(String, Form)> {
    let VerbPhrase { rest, complement, .. } = VerbPhrase::parse(say);
    match complement {
        Complement::Possession | Complement::Role => Some((format!("with {rest}"), Form::With)),
        Complement::Preposition => Some((rest.to_owned(), Form::Prepositional)),
        Complement::Noun => Some((rest.to_owned(), Form::Appositive)),
        Complement::Participle => Some((rest.to_owned(), Form::Participial)),
        Complement::Adjective | Complement::Other => None,
    }
}

impl Items<'_> {
    pub(super) fn modifiers(&self, index: usize) -> Vec<Phrase> {
        let item = &self.items[index];
        let suits_list = |after: &&String| {
            item.values.len() == 1
                || item.wording().list.is_none()
                || !after.split(' ').any(|word| is_article(word) || word == "its")
        };
        let written = item.wording().after.iter().filter(suits_list).zip(0..).map(|(after, rank)| {
            let form = match after.split(' ').next() {
                Some("with") => Form::With,
                Some(first) if is_preposition(first) => Form::Prepositional,
                _ => Form::Participial,
            };
            (after.clone(), after.clone(), form, rank * 2)
        });
        let derived = self
            .says(item)
            .into_iter()
            .filter_map(|(say, cost)| reduced(&say).map(|(text, form)| (text, say, form, cost)));
        let mut texts: Vec<_> = derived
            .filter(|(.., form, _)| {
                !(item.is_kind() || item.worded.is_dated || item.is_verbatim() && *form == Form::With)
            })
            .collect();
        written.for_each(|after| match texts.iter_mut().find(|known| known.0 == after.0) {
            Some(known) => known.3 = known.3.min(after.3),
            None => texts.push(after),
        });
        texts
            .into_iter()
            .flat_map(|(text, say, form, cost)| {
                self.with_tails(self.phrase(index, self.fill(item, &text), form, cost), &say, index)
            })
            .collect()
    }

    pub(super) fn premodifiers(&self, index: usize) -> Vec<Phrase> {
        let item = &self.items[index];
        let adjective = item
            .wording()
            .say
            .first()
            .map(|say| VerbPhrase::parse(say))
            .filter(|phrase| item.values.is_empty() && phrase.verb == "is" && !phrase.rest.contains(' '))
            .map(|phrase| phrase.rest);
        let nationality = match item.values[..] {
            [country] if item.wording().has(Mark::Nationality) => self
                .referent(country)
                .adjective
                .clone()
                .map(|text| vec![Part { text, ..self.name(country, true) }]),
            _ => None,
        };
        // A value of several words would run into its neighbours.
        let is_short = matches!(item.values[..], [value] if self.referent(value).name.split(' ').count() <= 2 && !self.opens_with_article(value));
        let written = item
            .wording()
            .before
            .iter()
            .map(String::as_str)
            .filter(|before| is_short && (item.worded.ty != Type::Amount || !before.contains("_-")));
        let bare = |before: &str| self.fill(item, &format!("a {before}")).split_off(1);
        adjective
            .into_iter()
            .chain(written)
            .map(bare)
            .chain(nationality)
            .zip(0..)
            .map(|(parts, rank)| self.phrase(index, parts, Form::Verb, rank * ALTERNATIVE))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use crate::writer::constructions::testing::{best, builds};

    #[test]
    fn only_a_subjects_own_country_becomes_an_adjective() {
        let facts = "Ada Quill: country of citizenship = Italy; occupation = potter; place of birth = Peru";
        assert_eq!(best(facts, "1 2"), "Ada Quill is an Italian potter.");
        assert!(!builds(facts, "3 2", "Ada Quill is a Peruvian potter."));
        assert!(!builds(facts, "2 1", "Ada Quill is an Italian potter."));
    }
}
