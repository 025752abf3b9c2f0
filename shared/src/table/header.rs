//! What a column's name says of it.

use crate::{
    english::{Feature, is_adjective, is_named_by, is_participle, is_plural, name_words, singular},
    value::split_unit,
};

pub const MAX_COLUMNS: usize = 2000;

/// The name of a column that has none in the header.
pub fn unnamed_column(place: usize) -> String {
    format!("column {}", place + 1)
}

pub struct Header {
    /// In lower case, between spaces.
    words: String,
    /// The one that it ends in, as `weight_kg` does.
    pub unit: Option<&'static str>,
    is_question: bool,
}

impl Header {
    pub fn new(name: &str) -> Self {
        let words = name_words(name);
        // A year may follow the unit: "weight (kg) 2004".
        let is_year = |word: &String| crate::value::is_year(word.trim_matches(['(', ')']));
        let before_year = match &words[..] {
            [before @ .., preposition, year] if preposition == "in" && is_year(year) => before,
            [before @ .., year] if is_year(year) => before,
            all => all,
        };
        Self {
            unit: split_unit(before_year).map(|(_, unit)| unit),
            words: words.join(" ").to_lowercase().replace(" (s)", "(s)"),
            is_question: name.ends_with('?'),
        }
    }

    pub fn is(&self, names: &[&str]) -> bool {
        names.contains(&self.words.as_str())
    }

    /// Whether it has one of these words, which spaces part.
    pub fn has(&self, words: &str) -> bool {
        self.words.split(' ').any(|own| words.split(' ').any(|word| word == own))
    }

    pub fn ends_in(&self, words: &str) -> bool {
        words.split(' ').any(|word| word == self.noun())
    }

    pub fn first(&self) -> &str {
        self.words.split(' ').next().unwrap_or_default()
    }

    pub fn last(&self) -> &str {
        self.words.rsplit(' ').next().unwrap_or_default()
    }

    /// Its last word, in the singular.
    fn noun(&self) -> String {
        singular(self.last().trim_end_matches("(s)"))
    }

    pub fn is_plural(&self) -> bool {
        is_plural(&self.words) || self.words.ends_with("(s)")
    }

    /// "is_vegan", "active?" and "deleted_flag".
    pub fn asks(&self) -> bool {
        let opens_with_verb = self.words.contains(' ')
            && (Feature::Auxiliary.marks(self.first()) || ["has", "had"].contains(&self.first()));
        self.is_question
            || opens_with_verb
            || ["flag", "yn", "y/n", "(y/n)", "indicator"].contains(&self.last())
    }

    /// "vegan" and "survived".
    pub fn describes(&self) -> bool {
        !self.is_plural() && (is_adjective(self.last()) || is_participle(self.last()))
    }

    /// Whether it holds a figure, even where that is only ever 0 or 1.
    pub fn measures(&self) -> bool {
        self.counts()
            || self.words.contains('#')
            || self.words.split(' ').any(|word| Feature::Measure.marks(word))
    }

    fn counts(&self) -> bool {
        self.unit.is_some()
            || ["n ", "number of ", "no of ", "num ", "# "].iter().any(|start| self.words.starts_with(start))
    }

    /// Whether its figures are amounts of something, and so no years and no labels.
    pub fn is_quantity(&self) -> bool {
        let has_noun = self.words.split(' ').any(|word| Feature::Quantity.marks(word));
        self.counts()
            || !self.names_a_year() && (self.is_plural() || has_noun && !Feature::Code.marks(self.last()))
    }

    /// Whether its figures can only be whole.
    pub fn counts_things(&self) -> bool {
        self.unit.is_none() && (self.counts() || self.ends_in("population pop count attendance inhabitant resident employee visitor student member vote unit"))
    }

    /// Whether its figures are labels, such as a flight's number.
    pub fn is_label(&self) -> bool {
        !self.is_quantity() && (Feature::Code.marks(self.last()) || self.has("number no num nr #"))
            || self.is_coordinate()
    }

    pub fn is_coordinate(&self) -> bool {
        self.has("lat latitude lon long lng longitude easting northing") || self.is(&["x", "y"])
    }

    pub fn identifies(&self) -> bool {
        !self.has("of")
            && self.ends_in(
                "id code zip zipcode postcode sku isbn uuid guid phone telephone tel mobile fax fips",
            )
    }

    /// "release year" and "years active", but not "visitors per year".
    pub fn names_a_year(&self) -> bool {
        self.has("year yr years") && !self.has("per a of") && !self.ends_in("round")
            || self.words.starts_with("year of ")
    }

    pub fn is_about_time(&self) -> bool {
        self.names_a_year()
            || self.is_birth_or_death()
            || self.has("date month since founded established inception built opened closed released published married dissolved start end created updated at on")
    }

    pub fn is_birth_or_death(&self) -> bool {
        self.has("born birth birthday birthdate dob died death dod baptised baptized buried")
    }

    pub fn is_named_by(&self, cell: &str) -> bool {
        is_named_by(&self.words, cell)
    }

    pub fn names_a_subject(&self) -> bool {
        Feature::Subject.marks(self.last())
    }

    /// What its cells name: "city" for `city` and for `City name`.
    pub fn subject_noun(&self) -> Option<&str> {
        let noun = [" name", " title"].iter().find_map(|ending| self.words.strip_suffix(ending));
        Some(noun.unwrap_or(&self.words)).filter(|noun| Feature::Subject.marks(noun))
    }

    pub fn names_a_category(&self) -> bool {
        Feature::Category.marks(self.last())
    }

    pub fn names_people(&self) -> bool {
        Feature::Person.marks(&self.noun()) || self.last() == "by"
    }

    /// Whether its cells say what sort of thing something is, in common nouns or adjectives.
    pub fn classifies(&self) -> bool {
        self.is(&["instance of", "subclass of", "job title", "product line", "payment method", "marital status"])
            || self.ends_in("type kind category occupation profession job position status condition colour color material genre gender sex shape weather education payment finish species")
    }

    /// Whether it is a usual name for a field, as a value seldom is.
    pub fn is_usual(&self) -> bool {
        self.has("name title date")
            || self.names_a_subject()
            || self.names_a_category()
            || self.identifies()
            || self.measures()
    }
}
