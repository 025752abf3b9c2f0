//! A value's other forms: a nationality, a genre without its noun, and a name as running text has it.

use super::lexicalizer::Lexicalizer;
use crate::{
    english::{humanize, indefinite_article, is_countable, is_function_word, is_plural, plural},
    value::{Number, Type, as_common_noun, nationality_of},
    writer::{
        phrasebook::{Mark, ValueType, Wording},
        referent::{Pronoun, Referent},
        wording::{Evidence, WordedFact, WordingSource},
    },
};

impl Lexicalizer<'_> {
    /// Gives a fact's value its other forms. `evidence` is that of the fact's subject.
    pub(super) fn add_forms(
        &self,
        fact: usize,
        evidence: &Evidence,
        facts: &[WordedFact],
        value: &mut Referent,
    ) {
        // A form that is also a word of some wording could not be told from it.
        let is_free = |form: &&str| {
            facts.iter().flat_map(|worded| worded.wording.phrases()).all(|phrase| !phrase.contains(form))
        };
        let parted = |fact: usize| {
            self.lookups[fact].value.text.rsplit_once(' ').filter(|_| facts[fact].wording.has(Mark::Kind))
        };
        self.add_common_form(fact, facts, value);
        // The wording shows that "English language" is one.
        if let Some(language) =
            value.name.strip_suffix(" language").filter(|name| name.starts_with(char::is_uppercase))
            && facts[fact].source == WordingSource::Phrasebook
            && facts[fact].name.contains("language")
        {
            (value.plain_name, value.takes_the) = (Some(language.to_owned()), false);
        }
        if facts[fact].wording.has(Mark::Nationality) {
            value.adjective = nationality_of(&value.name).filter(|adjective| is_free(&adjective.as_str()));
        } else if let Some((genre, noun)) = parted(fact).filter(|_| self.has_title(evidence)) {
            let shares_noun =
                |other: usize| other != fact && parted(other).is_some_and(|parts| parts.1 == noun);
            let is_shared = self.facts_about(self.graph.edges[fact].subject).any(shares_noun);
            let is_modifier = genre.split(' ').all(|word| !is_function_word(word));
            value.genre =
                Some(genre).filter(|genre| is_shared && is_modifier && is_free(genre)).map(str::to_owned);
        }
    }

    /// A source such as DBpedia gives every value a capital and the singular. A user's own wording keeps both.
    fn add_common_form(&self, fact: usize, facts: &[WordedFact], value: &mut Referent) {
        let entity = self.graph.edges[fact].object;
        let all = |test: fn(&Wording) -> bool| {
            let mut uses = self.graph.edges.iter().zip(facts).filter(|(edge, _)| edge.object == entity);
            uses.all(|(_, worded)| worded.source == WordingSource::Phrasebook && test(&worded.wording))
        };
        if self.graph.is_record {
            return;
        }
        // The wording shows what the field's name did not: that the figure is no label.
        if all(|wording| {
            wording
                .value_types
                .iter()
                .all(|ty| matches!(ty, ValueType::Count | ValueType::Number | ValueType::Amount))
        }) {
            let (figure, unit) = value.name.split_at(value.name.find(' ').unwrap_or(value.name.len()));
            let number = Number::parse(figure).filter(|number| {
                number.whole.len() > 4
                    && !number.is_grouped
                    && !number.has_leading_zero()
                    && !number.may_be_code
            });
            value.plain_name = number.map(|number| format!("{number}{unit}"));
            return;
        }
        if !all(|wording| {
            wording.value_types.first() == Some(&ValueType::Word)
                || wording.has(Mark::Generic)
                || wording.has(Mark::Indefinite)
        }) {
            return;
        }
        // A capital after the first shows a name.
        let is_name = value.name.chars().skip(1).any(char::is_uppercase)
            || facts[fact].wording.value_types.first() != Some(&ValueType::Word);
        let mut text = if is_name { value.name.clone() } else { as_common_noun(&value.name) };
        if all(|wording| wording.has(Mark::Generic)) && is_countable(&text) && !self.graph.is_subject(entity)
        {
            (text, value.is_plural, value.pronoun) = (plural(&text), true, Some(Pronoun::They));
        }
        if all(|wording| wording.has(Mark::Indefinite)) && is_countable(&text) && facts[fact].ty == Type::Word
        {
            text = format!("{} {text}", indefinite_article(&text));
        }
        if text != value.name {
            (value.takes_the, value.plain_name) = (false, Some(text));
        }
    }

    /// Takes Wikipedia's brackets off a name such as `Tides (album)`, unless another has the same name without them.
    pub(super) fn add_epithet(&self, referent: &mut Referent) {
        let Some((name, noun)) = referent.name.strip_suffix(')').and_then(|rest| rest.split_once(" ("))
        else {
            return;
        };
        let noun = &if noun.starts_with(char::is_lowercase) && !noun.contains(' ') {
            humanize(noun)
        } else {
            noun.to_owned()
        };
        let is_kind = !noun.contains(|c: char| !c.is_lowercase() && c != ' ')
            && !is_plural(noun)
            && !self.phrasebook.blocks_of_kind(noun).is_empty();
        let namesakes =
            self.graph.entities.iter().filter(|entity| entity.text.split(" (").next() == Some(name));
        if is_kind && !self.graph.is_record && namesakes.count() == 1 {
            (referent.plain_name, referent.epithet) = (Some(name.to_owned()), Some(noun.to_owned()));
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::writer::constructions::testing::best;

    #[test]
    fn a_class_is_plural_and_a_material_is_not() {
        let facts =
            "Tarn Works: product or material produced = Capacitor; product or material produced = steel";
        assert_eq!(best(facts, "1 2"), "Tarn Works makes capacitors and steel.");
    }

    #[test]
    fn brackets_become_a_noun_unless_they_tell_two_things_apart() {
        assert_eq!(
            best("Tides (album): producer = Bo Lind", "1"),
            "The album Tides was produced by Bo Lind."
        );
        assert!(best("Tides (album): followed by = Tides (film)", "1").contains("(film)"));
        assert!(best("Tarn (Rook Mills): owned by = Bo Lind", "1").starts_with("Tarn (Rook Mills) "));
    }
}
