//! What a phrasebook holds: blocks of fields, each with its wording. `docs/phrasebook.md` explains every key.

use crate::{english::matches_pattern, value::Type};

/// Defines an enum whose variants a phrasebook writes as words.
macro_rules! keywords {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $word:literal),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub enum $name { $($variant),* }

        impl $name {
            pub(super) const WORDS: &[(&str, Self)] = &[$(($word, Self::$variant)),*];
        }
    };
}

keywords!(
    /// In the order in which an editor would tell them.
    Topic {
        Kind = "kind", Identity = "identity", Place = "place", Start = "start", Education = "education",
        Makers = "makers", People = "people", Work = "work", Content = "content", Measure = "measure",
        Money = "money", Award = "award", Family = "family", Relation = "relation", End = "end",
        Reference = "reference",
    }
);
keywords!(Mark {
    Kind = "kind", Many = "many", Ends = "ends", Timeless = "timeless", Region = "region", He = "he", She = "she",
    NamePart = "name-part", Surname = "surname", Obvious = "obvious", Broad = "broad",
    Housekeeping = "housekeeping", Nationality = "nationality", Generic = "generic", Indefinite = "indefinite",
    Definite = "definite",
});
keywords!(ValueType {
    Person = "person", Place = "place", Name = "name", Word = "word", Date = "date", Day = "day", Count = "count",
    Number = "number", Amount = "amount", Code = "code", Any = "any",
});
keywords!(Subject { Person = "person", Thing = "thing", Any = "any" });

impl ValueType {
    /// 2 for a value of just this type, 1 for one that its wordings also suit, and 0 for any other.
    fn fit(self, ty: Type) -> u8 {
        match (self, ty) {
            (_, Type::YesNo) => 0,
            (Self::Person | Self::Place | Self::Name, Type::Name)
            | (Self::Word, Type::Word)
            | (Self::Date, Type::Day | Type::Period | Type::Year)
            | (Self::Day, Type::Day | Type::Period)
            | (Self::Count, Type::Count)
            | (Self::Number, Type::Number)
            | (Self::Amount, Type::Amount)
            | (Self::Code, Type::Code) => 2,
            (Self::Person | Self::Place | Self::Name | Self::Word, Type::Name | Type::Word)
            | (Self::Count | Self::Number, Type::Year | Type::Count)
            | (
                Self::Code,
                Type::Name | Type::Word | Type::Year | Type::Count | Type::Number | Type::Amount,
            )
            | (Self::Any, _) => 1,
            _ => 0,
        }
    }
}

/// The ways to say one fact. In each phrase `_` is the value and `@` the subject.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Wording {
    pub say: Vec<String>,
    /// `None` where `say` also suits several values.
    pub list: Option<Vec<String>>,
    pub nouns: Vec<String>,
    pub before: Vec<String>,
    pub after: Vec<String>,
    pub flips: Vec<String>,
    /// Whole clauses, for a subject that is a place or a date.
    pub impersonals: Vec<String>,
    pub topic: Option<Topic>,
    pub marks: Vec<Mark>,
    pub value_types: Vec<ValueType>,
    /// Set where `say` is a style's one phrase, whose words must stay as they are.
    pub verbatim: Option<Verbatim>,
}

/// What a style's phrase is to its sentence.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verbatim {
    /// "served under _"
    Verb,
    /// "for _ days", which goes on from the phrase before it, and has an "is" for where there is none.
    Tail,
    /// "the record is _"
    Clause,
}

impl Wording {
    pub fn has(&self, mark: Mark) -> bool {
        self.marks.contains(&mark)
    }

    pub fn takes_dates(&self) -> bool {
        self.value_types.iter().any(|value_type| matches!(value_type, ValueType::Date | ValueType::Day))
    }

    pub fn phrases(&self) -> impl Iterator<Item = &String> {
        [&self.say, &self.nouns, &self.before, &self.after, &self.flips, &self.impersonals]
            .into_iter()
            .chain(&self.list)
            .flatten()
    }

    pub fn phrases_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let lists = [
            &mut self.say,
            &mut self.nouns,
            &mut self.before,
            &mut self.after,
            &mut self.flips,
            &mut self.impersonals,
        ];
        lists.into_iter().chain(&mut self.list).flatten()
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Field {
    pub line: usize,
    pub names: Vec<String>,
    /// In lower case.
    pub only: Vec<String>,
    /// A frame's conditions on the words of a name.
    pub conditions: Vec<String>,
    pub wording: Wording,
    pub yes: Vec<String>,
    pub no: Vec<String>,
    pub examples: Vec<String>,
}

impl Field {
    /// How well its wordings suit a value: 0 if they do not.
    pub fn fit(&self, value: &str, ty: Type) -> u8 {
        if !self.yes.is_empty() {
            u8::from(ty == Type::YesNo)
        } else if self.only.is_empty() {
            self.wording.value_types.iter().map(|value_type| value_type.fit(ty)).max().unwrap_or(0)
        } else {
            let value = if value.contains(char::is_uppercase) { &value.to_lowercase() } else { value };
            3 * u8::from(ty != Type::YesNo && self.only.iter().any(|only| matches_pattern(only, value)))
        }
    }

    /// Its wording of a value, or of a yes or a no.
    pub fn wording_for(&self, flag: Option<bool>) -> Wording {
        match flag {
            Some(holds) => {
                let polarity = if holds { "" } else { "no " };
                let impersonals =
                    self.wording.impersonals.iter().map(|clause| format!("{polarity}{clause}")).collect();
                Wording {
                    say: if holds { &self.yes } else { &self.no }.clone(),
                    impersonals,
                    ..self.wording.clone()
                }
            }
            None => self.wording.clone(),
        }
    }
}

/// A name and a value, with the wording that keeps to the name's own words.
#[derive(Debug, Clone, PartialEq)]
pub struct OwnWordsExample {
    pub line: usize,
    pub name: String,
    pub value: String,
    pub wording: String,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Block {
    pub line: usize,
    pub title: String,
    pub kinds: Vec<String>,
    pub clues: Vec<String>,
    /// What a subject that has one of its clues surely is.
    pub noun: Option<String>,
    pub subject: Option<Subject>,
    /// Whether its subjects are named by titles, which take no "the".
    pub has_titles: bool,
    pub fields: Vec<Field>,
    /// From here on, what only training reads.
    pub examples: Vec<String>,
    /// Each with its line.
    pub sentences: Vec<(usize, String)>,
    pub own_words: Vec<OwnWordsExample>,
}

impl Block {
    pub fn is_general(&self) -> bool {
        self.kinds.is_empty() && self.clues.is_empty()
    }
}
