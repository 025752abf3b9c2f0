//! What a column's name says of it.

use crate::{
    english::{AUXILIARIES, WordList, humanize, is_adjective, is_named_by, is_participle, is_plural},
    writer::unit_in,
};

static SUBJECT_NOUNS: WordList = WordList::new(include_str!("data/subject_nouns.txt"));
static CATEGORY_NOUNS: WordList = WordList::new(include_str!("data/category_nouns.txt"));
static MEASURE_NOUNS: WordList = WordList::new(include_str!("data/measure_nouns.txt"));

pub struct HeaderWords {
    /// In lower case, between spaces.
    words: String,
    pub has_unit: bool,
    is_question: bool,
}

impl HeaderWords {
    pub fn new(name: &str) -> Self {
        Self {
            words: humanize(name).to_lowercase(),
            has_unit: unit_in(name).is_some(),
            is_question: name.ends_with('?'),
        }
    }

    pub fn is(&self, names: &[&str]) -> bool {
        names.contains(&self.words.as_str())
    }

    pub fn has(&self, words: &[&str]) -> bool {
        self.words.split(' ').any(|word| words.contains(&word))
    }

    pub fn first(&self) -> &str {
        self.words.split(' ').next().unwrap_or_default()
    }

    pub fn last(&self) -> &str {
        self.words.rsplit(' ').next().unwrap_or_default()
    }

    pub fn is_plural(&self) -> bool {
        is_plural(&self.words) || self.words.ends_with("(s)")
    }

    /// "is_vegan", "active?" and "deleted_flag".
    pub fn asks(&self) -> bool {
        let opens_with_verb = self.words.contains(' ')
            && (AUXILIARIES.contains(self.first()) || ["has", "had"].contains(&self.first()));
        self.is_question
            || opens_with_verb
            || ["flag", "yn", "y/n", "(y/n)", "indicator"].contains(&self.last())
    }

    /// "vegan" and "survived".
    pub fn describes(&self) -> bool {
        !self.is_plural() && (is_adjective(self.last()) || is_participle(self.last()))
    }

    pub fn measures(&self) -> bool {
        self.has_unit
            || self.words.starts_with("n ")
            || self.words.contains('#')
            || self.words.split(' ').any(|word| MEASURE_NOUNS.contains(word))
    }

    pub fn identifies(&self) -> bool {
        ["id", "code", "zip", "zipcode", "postcode", "sku", "isbn", "uuid", "guid", "phone", "fips"]
            .contains(&self.last())
    }

    pub fn is_about_time(&self) -> bool {
        self.has(&[
            "date", "month", "born", "died", "since", "founded", "released", "start", "end", "created",
            "updated", "at", "on",
        ])
    }

    pub fn is_named_by(&self, cell: &str) -> bool {
        is_named_by(&self.words, cell)
    }

    pub fn names_a_subject(&self) -> bool {
        SUBJECT_NOUNS.contains(self.last())
    }

    pub fn names_a_category(&self) -> bool {
        CATEGORY_NOUNS.contains(self.last())
    }

    /// Whether it is a usual name for a field, as a value seldom is.
    pub fn is_usual(&self) -> bool {
        self.has(&["name", "title", "date"])
            || self.names_a_subject()
            || self.names_a_category()
            || self.identifies()
            || self.measures()
    }
}
