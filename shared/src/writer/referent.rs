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

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Referent {
    /// The value, after its column's name where it is only a number: "order 5531".
    pub name: String,
    pub takes_the: bool,
    /// One word that is not a common one, whose lower case may be meant, as in "adidas".
    pub may_be_brand: bool,
    /// Stands for the name after its first mention.
    pub surname: Option<String>,
    /// Stands for a thing's name in a later sentence: "the city".
    pub description: Option<String>,
    /// `None` for a person whose gender no fact gives.
    pub pronoun: Option<Pronoun>,
    pub is_person: bool,
    /// Whether its name takes a plural verb. One person's "they" does, and their name does not.
    pub is_plural: bool,
    /// Dead, ended or a date, and so spoken of in the past tense.
    pub is_past: bool,
}

impl Referent {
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
