//! How a text refers to one entity. It is decided once, so that all sentences agree.

use crate::table::style;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pronoun {
    It,
    He,
    She,
    They,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Case {
    Subject,
    Object,
    Possessive,
}

impl Pronoun {
    pub fn of_style(pronoun: style::Pronoun) -> Option<Self> {
        match pronoun {
            style::Pronoun::It => Some(Self::It),
            style::Pronoun::He => Some(Self::He),
            style::Pronoun::She => Some(Self::She),
            style::Pronoun::They => Some(Self::They),
            style::Pronoun::Name => None,
        }
    }

    pub fn form(self, case: Case) -> &'static str {
        let forms = match self {
            Self::It => ["it", "it", "its"],
            Self::He => ["he", "him", "his"],
            Self::She => ["she", "her", "her"],
            Self::They => ["they", "them", "their"],
        };
        forms[case as usize]
    }
}

/// A noun that stands for a name after its first mention.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Description {
    /// "the city"
    pub text: String,
    pub ground: Ground,
}

/// What tells the reader that the entity is one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ground {
    Style,
    /// "Hayle Airport", or a field that only such a thing has.
    Name,
    Fact(usize),
}

/// What an entity is to the subject of the one fact whose only value it is.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Role {
    pub fact: usize,
    /// "its author"
    pub owned: Option<String>,
    /// "the region"
    pub definite: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Referent {
    /// The value, after its column's name where it is only a number: "order 5531".
    pub name: String,
    pub takes_the: bool,
    /// Whether that only describes it, as "a loan" does, and so would mean another if it came again.
    pub is_phrase: bool,
    /// One word that is not a common one, whose lower case may be meant, as in "adidas".
    pub may_be_brand: bool,
    /// Stands for the name after its first mention: a surname, or a town without its region.
    pub short_name: Option<String>,
    pub descriptions: Vec<Description>,
    /// Whether a style says what it is, so that a noun opens every other sentence.
    pub takes_turns: bool,
    pub role: Option<Role>,
    /// The preposition that makes a place or a date the setting of a clause.
    pub setting: Option<&'static str>,
    /// Of a country that is a subject's own: "French".
    pub adjective: Option<String>,
    /// Of a work's kind, without the noun that another of its kinds has too: "silent".
    pub genre: Option<String>,
    /// As running text has it, where that differs: "cameras" for `Camera`, and "Tides" for `Tides (album)`.
    pub plain_name: Option<String>,
    /// The noun from such brackets, which introduces it: "the album Tides".
    pub epithet: Option<String>,
    /// `None` for a person whose gender no fact gives.
    pub pronoun: Option<Pronoun>,
    pub is_person: bool,
    /// Whether its name takes a plural verb. One person's "they" does, and their name does not.
    pub is_plural: bool,
    /// Dead, ended or a date, and so spoken of in the past tense.
    pub is_past: bool,
}

impl Referent {
    /// What a text may call it, apart from its value.
    pub fn other_names(&self) -> impl Iterator<Item = &String> {
        let descriptions = self.descriptions.iter().map(|description| &description.text);
        self.short_name
            .iter()
            .chain(&self.adjective)
            .chain(&self.genre)
            .chain(&self.plain_name)
            .chain(descriptions)
    }

    pub fn has_singular_they(&self) -> bool {
        self.pronoun == Some(Pronoun::They) && !self.is_plural
    }

    pub fn possessive(&self) -> &'static str {
        self.pronoun
            .map_or(if self.is_person { "their" } else { "its" }, |pronoun| pronoun.form(Case::Possessive))
    }

    pub fn is_gendered(&self) -> bool {
        matches!(self.pronoun, Some(Pronoun::He | Pronoun::She))
    }
}
