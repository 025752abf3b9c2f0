//! A verb phrase as its verb and what completes it, which decide how it can be joined to another.

use super::{
    nouns::{is_mass, is_plural},
    verbs::is_participle,
    word_classes::{ADVERBS, is_adjective, is_article, is_preposition},
};

/// "Be" or "have" in one tense and any number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Auxiliary {
    Is,
    Was,
    Has,
    Had,
}

impl Auxiliary {
    fn of(verb: &str) -> Option<Self> {
        match verb {
            "is" | "are" => Some(Self::Is),
            "was" | "were" => Some(Self::Was),
            "has" | "have" => Some(Self::Has),
            "had" => Some(Self::Had),
            _ => None,
        }
    }

    pub fn is_copula(self) -> bool {
        matches!(self, Self::Is | Self::Was)
    }
}

/// What follows "be" or "have". In a phrase, `_` stands for a value.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Complement {
    /// "was directed by _"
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

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct VerbPhrase<'a> {
    pub verb: &'a str,
    pub rest: &'a str,
    pub auxiliary: Option<Auxiliary>,
    pub complement: Complement,
}

/// "has expired" and "has won _" are perfects, and "has heated seats" is none.
fn is_perfect(first: &str, later: &[&str]) -> bool {
    let is_plain = |word: &&str| !word.contains('_') && !is_preposition(word) && !is_article(word);
    let noun = later.join(" ");
    let modifies =
        first.ends_with("ed") && later.iter().all(is_plain) && (is_plural(&noun) || is_mass(&noun));
    first == "been" || is_participle(first) && !modifies
}

impl<'a> VerbPhrase<'a> {
    pub fn parse(phrase: &'a str) -> Self {
        let (verb, rest) = phrase.split_once(' ').unwrap_or((phrase, ""));
        let words: Vec<&str> = rest.split(' ').skip_while(|word| ADVERBS.contains(word)).collect();
        let auxiliary = Auxiliary::of(verb);
        let complement = match (auxiliary.map(Auxiliary::is_copula), &words[..]) {
            (None, _) | (_, [] | ["" | "not" | "to", ..]) => Complement::Other,
            (Some(false), ["_", "as", "its", ..]) => Complement::Role,
            (Some(false), [first, later @ ..]) if is_perfect(first, later) => Complement::Other,
            (Some(false), _) => Complement::Possession,
            (_, [first, ..]) if is_preposition(first) => Complement::Preposition,
            (_, [first, ..]) if is_article(first) => Complement::Noun,
            (_, [_]) if !rest.contains(' ') => Complement::Adjective,
            (_, [first, ..]) if is_participle(first) => Complement::Participle,
            (_, [first, second, ..]) if is_adjective(first) && is_preposition(second) => {
                Complement::Participle
            }
            _ => Complement::Other,
        };
        Self { verb, rest, auxiliary, complement }
    }

    /// "was born in _" as "was born" and "in".
    pub fn around_preposition(phrase: &str) -> Option<(&str, &str)> {
        phrase.strip_suffix(" _")?.rsplit_once(' ').filter(|(_, last)| is_preposition(last))
    }

    /// "Also" follows an auxiliary, and goes before a full verb.
    pub fn with_also(self) -> String {
        let Self { verb, rest, .. } = self;
        let is_auxiliary = match self.auxiliary {
            Some(auxiliary) => auxiliary.is_copula() || self.complement == Complement::Other,
            None => matches!(verb, "can" | "could" | "will"),
        };
        if is_auxiliary { format!("{verb} also {rest}") } else { format!("also {verb} {rest}") }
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
            .for_each(|phrase| assert_eq!(VerbPhrase::parse(phrase).complement, complement, "{phrase}"));
    }
}

#[test]
fn puts_also_in_its_place() {
    assert_eq!(
        ["was made by _", "has _ rooms", "has won _", "stars _"]
            .map(|phrase| VerbPhrase::parse(phrase).with_also()),
        ["was also made by _", "also has _ rooms", "has also won _", "also stars _"]
    );
}
