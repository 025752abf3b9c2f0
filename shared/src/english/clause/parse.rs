//! From a wording's words to a clause. What it cannot read stays as it is, so realizing gives the words back.

use super::{Clause, Complement, MainVerb, Tense};
use crate::english::{
    lexicon::Feature,
    nouns::{is_mass, is_plural},
    verbs::{Verb, is_participle},
    word_classes::{is_adjective, is_article, is_preposition},
};

fn first_word(words: &str) -> (&str, &str) {
    words.split_once(' ').unwrap_or((words, ""))
}

/// The opening adverbs with their spaces, and the rest.
fn adverbs(words: &str) -> (&str, &str) {
    let is_adverb = |word: &&str| word.strip_suffix(' ').is_some_and(|word| Feature::Adverb.marks(word));
    words.split_at(words.split_inclusive(' ').take_while(is_adverb).map(str::len).sum())
}

/// "has expired" and "has won _" are perfects, and "has heated seats" is none.
fn is_perfect(first: &str, later: &str) -> bool {
    let is_plain = |word: &str| !word.contains('_') && !is_preposition(word) && !is_article(word);
    let modifies =
        first.ends_with("ed") && later.split(' ').all(is_plain) && (is_plural(later) || is_mass(later));
    first == "been" || is_participle(first) && !modifies
}

fn of_participle(word: &str) -> MainVerb {
    Verb::of_participle(word).map_or_else(|| MainVerb::Fixed(word.to_owned()), MainVerb::Known)
}

impl Clause {
    pub fn parse(phrase: &str) -> Self {
        let (opening, words) = adverbs(phrase);
        let (first, after) = first_word(words);
        let (is_negative, affirmed) = after.strip_prefix("not ").map_or((false, after), |rest| (true, rest));
        let (inner, predicate) = adverbs(affirmed);
        let (next, later) = first_word(predicate);
        let mut clause = Self {
            verb: MainVerb::Be,
            tense: if matches!(first, "was" | "were" | "had" | "did") { Tense::Past } else { Tense::Present },
            is_plural: matches!(first, "are" | "were" | "have" | "do"),
            is_perfect: false,
            is_passive: false,
            is_negative,
            adverbs: [opening, inner].map(str::to_owned),
            complement: Complement::Other,
            rest: later.to_owned(),
        };
        match first {
            "is" | "are" | "was" | "were" => clause.follow_be(predicate),
            "has" | "have" | "had" if is_perfect(next, later) => {
                clause.is_perfect = true;
                if next == "been" { clause.follow_be(later) } else { clause.verb = of_participle(next) }
            }
            "does" | "do" | "did" if let Some(verb) = Verb::of_base(next).filter(|_| is_negative) => {
                clause.verb = MainVerb::Known(verb)
            }
            _ => {
                let present = if clause.is_plural { Verb::of_base(first) } else { Verb::of_present(first) };
                let past = Verb::of_past(first).filter(|_| present.is_none());
                let known = present.or(past).filter(|_| !Feature::Modal.marks(first));
                clause.verb = known.map_or_else(|| MainVerb::Fixed(first.to_owned()), MainVerb::Known);
                clause.tense = if past.is_some() { Tense::Past } else { Tense::Present };
                (clause.is_negative, clause.adverbs[1], clause.rest) =
                    (false, String::new(), after.to_owned());
            }
        }
        if opening.is_empty() && !clause.is_negative && !clause.is_perfect {
            clause.complement = clause.complement_of(adverbs(after).1);
        }
        clause
    }

    fn follow_be(&mut self, predicate: &str) {
        let (next, later) = first_word(predicate);
        self.is_passive = is_participle(next);
        (self.verb, self.rest) = match self.is_passive {
            true => (of_participle(next), later.to_owned()),
            false => (MainVerb::Be, predicate.to_owned()),
        };
    }

    fn complement_of(&self, predicate: &str) -> Complement {
        let (first, later) = first_word(predicate);
        match () {
            () if matches!(first, "" | "not" | "to") => Complement::Other,
            () if self.is_of("have") && predicate.starts_with("_ as its ") => Complement::Role,
            () if self.is_of("have") => Complement::Possession,
            () if self.verb != MainVerb::Be && !self.is_passive => Complement::Other,
            () if is_preposition(first) => Complement::Preposition,
            () if is_article(first) => Complement::Noun,
            () if later.is_empty() && !self.has_adverb() => Complement::Adjective,
            () if self.is_passive || is_adjective(first) && is_preposition(first_word(later).0) => {
                Complement::Participle
            }
            () => Complement::Other,
        }
    }
}

#[test]
fn tells_what_completes_the_verb() {
    use Complement::*;
    for (complement, phrases) in [
        (Participle, &["was directed by _", "were first shown on _", "is famous for _"][..]),
        (Preposition, &["is from _"]),
        (Noun, &["is a member of _", "was the capital of _"]),
        (Adjective, &["is vegan", "is _"]),
        (Possession, &["has _ pages", "had a garden", "has heated seats"]),
        (Role, &["has _ as its capital"]),
        (
            Other,
            &["stars _", "is not vegan", "has won _", "has expired", "has passed inspection", "has to _"],
        ),
    ] {
        phrases
            .iter()
            .for_each(|phrase| assert_eq!(Clause::parse(phrase).complement, complement, "{phrase}"));
    }
}

#[test]
fn any_words_come_out_as_they_went_in() {
    let words = [
        "", "is", "were", "has", "had", "do", "did", "not", "also", "been", "won", "glorped", "can", "will",
        "run", "_", "Ünë",
    ];
    for number in 0..words.len().pow(4) {
        let picked = (0..4).map(|place| words[number / words.len().pow(place) % words.len()]);
        let phrase = picked.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
        assert_eq!(Clause::parse(&phrase).to_string(), phrase);
    }
}
