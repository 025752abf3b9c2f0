//! An item as a modifier of its subject's noun: "a French film", "a film directed by Ada Quill".

use super::{
    costs::ALTERNATIVE,
    items::{Item, Items},
    phrase::{Form, Phrase},
};
use crate::{
    english::{Clause, Complement, Tense, is_article, is_preposition},
    value::Type,
    writer::{lattice::Cost, part::Part, phrasebook::Mark},
};

/// The modifier that a verb phrase gives: "was born in _" gives "born in _".
fn reduced(say: &Clause) -> Option<(String, Form)> {
    let form = match say.complement {
        Complement::Possession | Complement::Role => return Some((format!("with {}", say.rest), Form::With)),
        Complement::Preposition => Form::Prepositional,
        Complement::Noun => Form::Appositive,
        Complement::Participle => Form::Participial,
        Complement::Adjective | Complement::Other => return None,
    };
    Some((say.reduced(), form))
}

impl Items<'_> {
    pub(super) fn modifiers(&self, index: usize) -> Vec<Phrase> {
        let item = &self.items[index];
        let is_reducible = |form: Form| {
            !(item.is_kind() || item.worded.is_dated || item.is_verbatim() && form == Form::With)
        };
        let derived = item.says.iter().filter_map(|(say, cost)| {
            let (text, form) = reduced(say).filter(|found| is_reducible(found.1))?;
            Some((text, say.clone(), form, *cost))
        });
        let mut texts: Vec<(String, Clause, Form, Cost)> = derived.collect();
        let suits_list = |after: &&String| {
            item.values.len() == 1
                || item.wording().list.is_none()
                || !after.split(' ').any(|word| is_article(word) || word == "its")
        };
        for (after, cost) in item.wording().after.iter().filter(suits_list).zip((0..).step_by(2)) {
            let form = match after.split(' ').next().unwrap_or_default() {
                "with" => Form::With,
                first if is_preposition(first) => Form::Prepositional,
                first if is_article(first) => Form::Appositive,
                first if first.ends_with("ing") => Form::Progressive,
                _ => Form::Participial,
            };
            match texts.iter_mut().find(|known| known.0 == *after) {
                Some(known) => known.3 = known.3.min(cost),
                None => texts.push((after.clone(), Clause::parse(&format!("is {after}")), form, cost)),
            }
        }
        let mut modifiers = Vec::new();
        for (text, say, form, cost) in texts {
            let phrase =
                self.phrase(index, self.fill(item, &text), form, cost + self.repetition(index, &say));
            modifiers.extend(self.with_tails(phrase, Some(&say), index));
        }
        let passives = |item: &Item| item.says.iter().filter(|say| say.0.is_passive).cloned().collect();
        for (clause, cost, last) in
            self.with_shared_object(index, passives).into_iter().filter(|_| !item.is_flipped)
        {
            let parts = self.fill(item, &clause.reduced());
            modifiers.push(self.phrase(last, parts, Form::Participial, cost));
        }
        modifiers
    }

    pub(super) fn premodifiers(&self, index: usize) -> Vec<Phrase> {
        let item = &self.items[index];
        let is_adjective = item.lead.complement == Complement::Adjective && item.lead.tense == Tense::Present;
        let adjective = (item.values.is_empty() && is_adjective).then(|| item.lead.reduced());
        let nationality = match item.values[..] {
            [country] if item.wording().has(Mark::Nationality) => self
                .referent(country)
                .adjective
                .clone()
                .map(|text| vec![Part { text, fact: Some(item.facts[0]), ..self.name(country, true) }]),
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
            .as_deref()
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
