//! A clause without its subject, as a verb with its features and a complement. It becomes a string last.
//!
//! In a wording, `_` stands for a value and `@` for a subject that follows the verb.

mod parse;
mod realize;

use super::{verbs::Verb, word_classes::is_preposition};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum MainVerb {
    Be,
    Known(&'static Verb),
    /// A modal, or a word that the lexicon lacks. It stays as it is written.
    Fixed(String),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Tense {
    Present,
    Past,
    Future,
}

/// What follows "be" or "have".
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Complement {
    /// "was directed by _", and "is famous for _"
    Participle,
    /// "is from _"
    Preposition,
    /// "is a member of _"
    Noun,
    /// "is vegan"
    Adjective,
    /// "has _ pages"
    Possession,
    /// "has _ as its capital"
    Role,
    /// Of any other verb, of a perfect, and after "not".
    Other,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Clause {
    pub verb: MainVerb,
    pub tense: Tense,
    pub is_plural: bool,
    pub is_perfect: bool,
    pub is_passive: bool,
    pub is_negative: bool,
    /// The adverbs before the first verb and those after an auxiliary, each with its space.
    adverbs: [String; 2],
    pub complement: Complement,
    /// The words after the main verb.
    pub rest: String,
}

impl Clause {
    /// As it is said of a subject in the past, or of several.
    pub fn inflected(&self, in_past: bool, in_plural: bool) -> Self {
        let turns_past = in_past && self.tense == Tense::Present;
        Self {
            tense: if turns_past { Tense::Past } else { self.tense },
            is_plural: self.is_plural || in_plural,
            // "has won _" becomes "won _", which needs no earlier time as "had won _" does.
            is_perfect: self.is_perfect && (!turns_past || self.rest.is_empty() || self.is_fixed()),
            ..self.clone()
        }
    }

    /// The same, with any further verb in it too, as in "won _ games and has 9 points".
    pub fn inflected_throughout(&self, in_past: bool, in_plural: bool) -> Self {
        let opens_with_verb = |at: &usize| {
            let verb = self.rest[*at..].split_once(' ').map_or("", |(verb, _)| verb);
            matches!(verb, "is" | "was" | "has") || super::is_present(verb)
        };
        let second = self.rest.match_indices(" and ").map(|(at, link)| at + link.len()).find(opens_with_verb);
        let inflected = self.inflected(in_past, in_plural);
        let Some((first, second)) = second.map(|at| self.rest.split_at(at)) else { return inflected };
        inflected
            .with_rest(&format!("{first}{}", Self::parse(second).inflected_throughout(in_past, in_plural)))
    }

    /// A past or a perfect, as it is said of a time to come. The present can say that as it is.
    pub fn in_future(self) -> Self {
        let is_over = self.tense == Tense::Past || self.is_perfect;
        match is_over && (self.is_passive || !self.is_fixed()) {
            true => Self { tense: Tense::Future, is_perfect: false, ..self.after_auxiliary("") },
            false => self,
        }
    }

    pub fn negated(self) -> Self {
        Self { is_negative: true, ..self.after_auxiliary("") }
    }

    pub fn with_also(self) -> Self {
        // "Also has" no longer opens with its verb.
        let complement = if self.is_of("have") { Complement::Other } else { self.complement };
        Self { complement, ..self.after_auxiliary("also ") }
    }

    /// With `adverb` and all its own adverbs in the place that follows an auxiliary.
    fn after_auxiliary(self, adverb: &str) -> Self {
        let adverbs = [String::new(), format!("{adverb}{}", self.adverbs.concat())];
        Self { adverbs, complement: Complement::Other, ..self }
    }

    /// "was founded by _" as "founded @", which can follow the value.
    pub fn active(&self) -> Option<Self> {
        (self.is_passive && self.rest == "by _" && !self.is_fixed()).then(|| Self {
            is_passive: false,
            is_plural: false,
            complement: Complement::Other,
            ..self.with_rest("@")
        })
    }

    pub fn with_rest(&self, rest: &str) -> Self {
        Self { rest: rest.to_owned(), ..self.clone() }
    }

    /// "was born in _" as "was born" and "in".
    pub fn around_preposition(&self) -> Option<(Self, &str)> {
        let before = self.rest.strip_suffix(" _")?;
        let (rest, last) = before.rsplit_once(' ').unwrap_or(("", before));
        is_preposition(last).then(|| (self.with_rest(rest), last))
    }

    /// Whether both are "was born" or both "died", whatever follows.
    pub fn has_verb_of(&self, other: &Self) -> bool {
        self.verb == other.verb && self.is_passive == other.is_passive
    }

    pub fn is_of(&self, base: &str) -> bool {
        matches!(self.verb, MainVerb::Known(verb) if verb.base == base && !self.is_passive)
    }

    /// Whether its verb says more than "be" or "have" does.
    pub fn has_full_verb(&self) -> bool {
        self.verb != MainVerb::Be && !self.is_of("have")
    }

    pub fn has_adverb(&self) -> bool {
        self.adverbs.iter().any(|adverbs| !adverbs.is_empty())
    }

    fn is_fixed(&self) -> bool {
        matches!(self.verb, MainVerb::Fixed(_))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn changed<const N: usize>(phrases: [&str; N], change: fn(Clause) -> Clause) -> [String; N] {
        phrases.map(|phrase| change(Clause::parse(phrase)).to_string())
    }

    #[test]
    fn inflects_the_first_verb_alone() {
        for (phrase, past, plural) in [
            ("is based in _", "was based in _", "are based in _"),
            ("was born in _", "was born in _", "were born in _"),
            ("also carries _", "also carried _", "also carry _"),
            ("stars _", "starred _", "star _"),
            ("has won _", "won _", "have won _"),
            ("has been in _", "was in _", "have been in _"),
            ("has limited seats", "had limited seats", "have limited seats"),
            ("does not swim", "did not swim", "do not swim"),
            ("cannot fly", "could not fly", "cannot fly"),
            ("glorps _", "glorps _", "glorps _"),
        ] {
            let inflected = |past, plural| Clause::parse(phrase).inflected(past, plural).to_string();
            assert_eq!([inflected(true, false), inflected(false, true)], [past, plural]);
        }
    }

    #[test]
    fn puts_the_past_into_the_future() {
        assert_eq!(
            changed(
                ["was built in _", "first flew on _", "has opened on _", "starts on _"],
                Clause::in_future
            ),
            ["will be built in _", "will first fly on _", "will open on _", "starts on _"]
        );
    }

    #[test]
    fn negates_each_kind_of_verb() {
        assert_eq!(
            changed(
                ["runs on Linux", "survived", "can swim", "is vegan", "has expired", "has a lift"],
                Clause::negated
            ),
            [
                "does not run on Linux",
                "did not survive",
                "cannot swim",
                "is not vegan",
                "has not expired",
                "does not have a lift"
            ]
        );
    }

    #[test]
    fn puts_also_in_its_place() {
        assert_eq!(
            changed(
                ["was made by _", "has _ rooms", "has won _", "stars _", "can seat _"],
                Clause::with_also
            ),
            ["was also made by _", "also has _ rooms", "has also won _", "also stars _", "can also seat _"]
        );
    }
}
