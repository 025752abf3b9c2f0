//! A value's other forms: a nationality, a genre without its noun, and a value as running text has it.

use super::lexicalizer::Lexicalizer;
use crate::{
    english::{
        around_brackets, humanize, indefinite_article, is_countable, is_function_word, is_plural, plural,
        singular,
    },
    value::{Number, Type, as_common_noun, is_common_noun, nationality_of},
    writer::{
        phrasebook::{Mark, Topic, ValueType, Wording},
        referent::{Pronoun, Referent},
        wording::{Evidence, WordedFact, WordingSource},
    },
};

/// "48,213", for a figure whose field's name did not show that it is no label.
fn grouped(value: &str) -> Option<String> {
    let (figure, unit) = value.split_at(value.find(' ').unwrap_or(value.len()));
    let is_plain = |number: &Number| !number.is_grouped && !number.has_leading_zero() && !number.may_be_code;
    Number::parse(figure)
        .filter(|number| number.whole.len() > 4 && is_plain(number))
        .map(|number| format!("{number}{unit}"))
}

/// "English" for `English language`. "Machine language" needs both its words.
fn language(value: &str) -> Option<String> {
    let is_name =
        |name: &&str| name.starts_with(char::is_uppercase) && !name.contains(' ') && !is_common_noun(name);
    value.strip_suffix(" language").filter(is_name).map(str::to_owned)
}

/// A kind whose label is a plural: "ruin", or "one of the Anatolian beyliks".
fn one_of(kind: &str) -> String {
    if kind.starts_with(char::is_uppercase) { format!("one of the {kind}") } else { singular(kind) }
}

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
        // Never "an Australian Australian rules footballer".
        let is_in_kind = |word: &str| {
            let mut others = self.facts_about(self.graph.edges[fact].subject);
            others.any(|other| {
                facts[other].wording.has(Mark::Kind) && self.lookups[other].value.text.contains(word)
            })
        };
        self.add_plain_name(fact, facts, value);
        if facts[fact].wording.has(Mark::Nationality) {
            value.adjective = nationality_of(&value.name)
                .filter(|adjective| is_free(&adjective.as_str()) && !is_in_kind(adjective));
        } else if let Some((genre, noun)) = parted(fact).filter(|_| self.has_title(evidence)) {
            let shares_noun =
                |other: usize| other != fact && parted(other).is_some_and(|parts| parts.1 == noun);
            let is_shared = self.facts_about(self.graph.edges[fact].subject).any(shares_noun);
            let is_modifier = genre.split(' ').all(|word| !is_function_word(word));
            value.genre =
                Some(genre).filter(|genre| is_shared && is_modifier && is_free(genre)).map(str::to_owned);
        }
    }

    /// Whether each fact with this value passes `test`, and no style asks for the value as it is.
    fn may_change(&self, entity: usize, facts: &[WordedFact], test: impl Fn(&WordedFact) -> bool) -> bool {
        let mut uses = (0..facts.len()).filter(|&fact| self.graph.edges[fact].object == entity);
        let is_open =
            |fact: usize| facts[fact].source != WordingSource::Style && !self.lookups[fact].is_as_typed();
        !self.graph.is_record && uses.all(|fact| is_open(fact) && test(&facts[fact]))
    }

    /// A graph's labels are made for no sentence, and only the phrasebook knows what sort of value each is.
    fn add_plain_name(&self, fact: usize, facts: &[WordedFact], value: &mut Referent) {
        let (entity, worded) = (self.graph.edges[fact].object, &facts[fact]);
        let all = |test: &dyn Fn(&Wording) -> bool| {
            self.may_change(entity, facts, |worded| {
                worded.source == WordingSource::Phrasebook && test(&worded.wording)
            })
        };
        let is_figure =
            |ty: &ValueType| matches!(ty, ValueType::Count | ValueType::Number | ValueType::Amount);
        // Where a field also takes names, `Queen` is one, and `Food processing` is none.
        let later = value.name.split_once(' ').map_or("", |(_, later)| later);
        let is_term = |wording: &Wording| {
            wording.value_types == [ValueType::Word]
                || wording.value_types.first() == Some(&ValueType::Word) && !later.is_empty()
        };
        let mut text = match () {
            () if all(&|wording| wording.value_types.iter().all(is_figure)) => grouped(&value.name),
            () if is_plural(&value.name) && all(&|wording| wording.has(Mark::Kind)) => {
                Some(one_of(&value.name))
            }
            () if worded.name.contains("language") && all(&|_| true) => language(&value.name),
            () if all(&is_term) && !later.contains(char::is_uppercase) => Some(as_common_noun(&value.name)),
            () => None,
        }
        .unwrap_or_else(|| value.name.clone());
        if Type::of(&text) == Type::Word && is_countable(&text) && !self.graph.is_subject(entity) {
            if all(&|wording| wording.has(Mark::Generic)) {
                (text, value.is_plural, value.pronoun) = (plural(&text), true, Some(Pronoun::They));
            } else if all(&|wording| wording.has(Mark::Indefinite)) {
                text = format!("{} {text}", indefinite_article(&text));
            }
        }
        if text != value.name {
            (value.takes_the, value.plain_name) = (false, Some(text));
        }
    }

    /// Takes Wikipedia's brackets off a name such as `Tides (album)`, unless another has the same name without them.
    pub(super) fn add_epithet(&self, entity: usize, facts: &[WordedFact], referent: &mut Referent) {
        let (name, Some(typed)) = around_brackets(&referent.name) else { return };
        let noun = if typed.starts_with(char::is_lowercase) && !typed.contains(' ') {
            &humanize(typed)
        } else {
            typed
        };
        let is_kind = !noun.contains(|c: char| !c.is_lowercase() && c != ' ')
            && !is_plural(noun)
            && !self.phrasebook.blocks_of_kind(noun).is_empty();
        // A kind, a title or a region stands where no noun can go before it.
        let takes_noun = |worded: &WordedFact| {
            !matches!(worded.wording.topic, Some(Topic::Kind | Topic::Identity))
                && !worded.wording.has(Mark::Region)
        };
        let namesakes = self.graph.entities.iter().filter(|other| around_brackets(&other.text).0 == name);
        if is_kind && self.may_change(entity, facts, takes_noun) && namesakes.count() == 1 {
            let has_kind = self.facts_about(Some(entity)).any(|fact| facts[fact].wording.has(Mark::Kind));
            let is_said = has_kind || name.to_lowercase().contains(noun);
            (referent.plain_name, referent.epithet) =
                (Some(name.to_owned()), (!is_said).then(|| noun.to_owned()));
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::writer::constructions::testing::best;

    #[test]
    fn a_class_is_plural_and_a_material_or_a_name_is_not() {
        let facts =
            "Tarn Works: product or material produced = capacitor; product or material produced = steel";
        assert_eq!(best(facts, "1 2"), "Tarn Works makes capacitors and steel.");
        assert_eq!(
            best("Tides: main subject = Bath; main subject = Sea lion", "1 2"),
            "Tides is about Bath and sea lions."
        );
    }

    #[test]
    fn a_kind_is_one_thing() {
        assert_eq!(best("Harnau: instance of = Baltic duchies", "1"), "Harnau is one of the Baltic duchies.");
        assert_eq!(best("Old Keep: instance of = castle ruins", "1"), "Old Keep is a castle ruin.");
    }

    #[test]
    fn a_language_loses_its_noun_only_where_its_name_stands_alone() {
        for (value, said) in
            [("Welsh language", "Welsh."), ("American Sign language", "American Sign language.")]
        {
            assert!(best(&format!("Bo Lind: native language = {value}"), "1").ends_with(said), "{value}");
        }
    }

    #[test]
    fn brackets_become_a_noun_unless_they_tell_two_things_apart() {
        assert_eq!(
            best("Tides (album): producer = Bo Lind", "1"),
            "The album Tides was produced by Bo Lind."
        );
        assert_eq!(best("Tides (film): instance of = film", "1"), "Tides is a film.");
        assert!(best("Tides (album): followed by = Tides (film)", "1").contains("(film)"));
        assert!(best("Orby: country = Georgia (country)", "1").contains("Georgia (country)"));
        assert!(best("Tarn (Rook Mills): owned by = Bo Lind", "1").starts_with("Tarn (Rook Mills) "));
    }
}
