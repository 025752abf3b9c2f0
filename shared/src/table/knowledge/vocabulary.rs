//! The words of tables' headers: what each says of a figure, and how a cryptic header is spelled out.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::{
    english::{Feature, base_form, capitalized, has_entry, is_listed, is_plural, name_words, singular},
    facts::slot_key,
    hash::HashMap,
    table::{
        Header,
        field_name::abbreviation,
        style::{ColumnStyle, Kind},
    },
    value::{is_region, unit_of},
};

/// A shorter word is too likely to be two others by chance.
const RUN_TOGETHER_LETTERS: usize = 5;
/// No word is so long, and trying each place would be slow.
const LONGEST_WORD: usize = 30;
const PART_LETTERS: usize = 3;

/// As a phrasebook has it. In each list, spaces part the words.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Vocabulary {
    abbreviations: IndexMap<String, String>,
    measures: String,
    amounts: String,
    counted: String,
    steps: String,
    groups: String,
    others: String,
    personal: String,
    /// The keys of the fields for which the rest of the phrasebook has a verb, whatever the subject. Packing fills them in.
    pub worded_figures: String,
    pub worded_amounts: String,
    pub worded_words: String,
}

/// What a word says of the figures under it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Class {
    /// "has a depth of 7"
    Measure,
    /// "has debt of 7"
    Amount,
    /// "has 7 runs"
    Counted,
    /// "episode 7"
    Step,
    /// "7 for women"
    Group,
    Other,
}

/// A vocabulary, ready to be looked up.
pub struct Words<'a> {
    vocabulary: &'a Vocabulary,
    classes: HashMap<&'a str, Class>,
}

impl Vocabulary {
    pub(super) fn extend(&mut self, other: Self) {
        self.abbreviations.extend(other.abbreviations);
        for (own, more) in [
            (&mut self.measures, other.measures),
            (&mut self.amounts, other.amounts),
            (&mut self.counted, other.counted),
            (&mut self.steps, other.steps),
            (&mut self.groups, other.groups),
            (&mut self.others, other.others),
            (&mut self.personal, other.personal),
        ] {
            *own = own.split_whitespace().chain(more.split_whitespace()).collect::<Vec<&str>>().join(" ");
        }
    }

    pub(super) fn words(&self) -> Words<'_> {
        let lists = [
            (&self.others, Class::Other),
            (&self.groups, Class::Group),
            (&self.steps, Class::Step),
            (&self.counted, Class::Counted),
            (&self.amounts, Class::Amount),
            (&self.measures, Class::Measure),
        ];
        let classes =
            lists.into_iter().flat_map(|(list, class)| list.split(' ').map(move |word| (word, class)));
        Words { vocabulary: self, classes: classes.collect() }
    }
}

impl Words<'_> {
    pub fn class(&self, word: &str) -> Option<Class> {
        self.classes.get(word).copied()
    }

    /// Whether the header names what a person has and an animal has not.
    pub fn is_personal(&self, header: &Header) -> bool {
        header.has(&self.vocabulary.personal)
    }

    /// Whether a reader would know it.
    pub fn has(&self, word: &str) -> bool {
        is_listed(word) || self.is_entry(&word.to_lowercase())
    }

    /// Whether the phrasebook's general fields have a verb for it.
    pub fn is_worded(&self, header: &str, column: &ColumnStyle) -> bool {
        let keys = match column.kind {
            Some(Kind::Amount) => &self.vocabulary.worded_amounts,
            _ if column.holds_figures() => &self.vocabulary.worded_figures,
            _ => &self.vocabulary.worded_words,
        };
        let key = slot_key(header);
        keys.split(' ').any(|own| own == key)
    }

    /// Unlike `has`, this guesses nothing from an ending, which "popdensity" shares with a word.
    fn is_entry(&self, word: &str) -> bool {
        [word, &singular(word)].iter().any(|form| has_entry(form) || self.classes.contains_key(*form))
    }

    fn long_form(&self, word: &str, is_first: bool, is_last: bool) -> Option<&str> {
        let own = |key: &str| self.vocabulary.abbreviations.get(key).map(String::as_str);
        own(word)
            .or_else(|| own(&format!("{word} *")).filter(|_| !is_last))
            .or_else(|| own(&format!("* {word}")).filter(|_| is_last && !is_first))
            .or_else(|| abbreviation(word, is_first, is_last))
    }

    /// The words that it runs together, two or else three, each spelled out.
    fn parts(&self, word: &str) -> Option<String> {
        let part = |part: &str, is_first: bool, is_last: bool| match self.long_form(part, is_first, is_last) {
            Some(long)
                if part.len() >= PART_LETTERS || part.len() == 2 && long.len() > 2 && is_first != is_last =>
            {
                Some(long.to_owned())
            }
            _ => (part.len() >= PART_LETTERS && self.is_entry(part) && !Feature::Function.marks(part))
                .then(|| part.to_owned()),
        };
        // "Portland" and "Johnson" end in words too, but in none that a header would.
        let ends_header = |long: &String| {
            let last = long.rsplit(' ').next().unwrap_or_default();
            self.class(&singular(last)).or(self.class(last)).is_some_and(|class| class != Class::Other)
                || [Feature::HeaderEnding, Feature::Category, Feature::Naming]
                    .iter()
                    .any(|own| own.marks(last))
                || last == "capita"
        };
        let pair = |word: &str, is_first: bool| {
            (1..word.len()).find_map(|at| {
                let last = part(&word[at..], false, true).filter(ends_header)?;
                let is_count = is_first && word[..at] == *"n" && word.len() > PART_LETTERS + 1;
                let is_counted = is_plural(&last) || self.class(&last) == Some(Class::Counted);
                let first = if is_count && is_counted {
                    "number of".to_owned()
                } else {
                    part(&word[..at], is_first, false)?
                };
                Some(format!("{first} {last}"))
            })
        };
        pair(word, true).or_else(|| {
            (PART_LETTERS..word.len()).find_map(|at| {
                Some(format!("{} {}", part(&word[..at], true, false)?, pair(&word[at..], false)?))
            })
        })
    }

    /// The header in plain words, unless it is that already.
    pub fn spelled(&self, header: &str) -> Option<String> {
        let words = name_words(header);
        let plain = |(place, word): (usize, &String)| {
            let (lower, is_first, is_last) = (word.to_lowercase(), place == 0, place + 1 == words.len());
            let is_unit = !is_first && unit_of(word, false).is_some();
            if is_unit || abbreviation(&lower, is_first, is_last).is_some() {
                return None;
            }
            let is_run_together = (RUN_TOGETHER_LETTERS..LONGEST_WORD).contains(&word.len())
                && word.bytes().all(|letter| letter.is_ascii_lowercase())
                && !self.is_entry(word)
                && base_form(word).is_none()
                && !is_region(&capitalized(word));
            let long = self.long_form(&lower, is_first, is_last).map(str::to_owned);
            long.or_else(|| is_run_together.then(|| self.parts(word)).flatten()).filter(|long| long != word)
        };
        let plain: Vec<Option<String>> = words.iter().enumerate().map(plain).collect();
        plain.iter().any(Option::is_some).then(|| {
            let all = plain.iter().zip(&words).map(|(plain, word)| plain.as_deref().unwrap_or(word));
            all.collect::<Vec<&str>>().join(" ")
        })
    }
}

#[test]
fn spells_out_and_parts_a_header_and_leaves_a_word_or_a_name() {
    let vocabulary = Vocabulary {
        abbreviations: [("mfgr", "manufacturer"), ("av *", "average")]
            .map(|(a, b)| (a.into(), b.into()))
            .into(),
        measures: "wage ground".into(),
        amounts: "growth land".into(),
        counted: "firm".into(),
        others: "background".into(),
        ..Vocabulary::default()
    };
    for (header, spelled) in [
        ("mfgr_name", Some("manufacturer name")),
        ("popgrowth", Some("population growth")),
        ("avwage", Some("average wage")),
        ("nfirm", Some("number of firm")),
        ("av", None),
        ("background", None),
        ("Iceland", None),
        ("Buchanan", None),
        ("avg_height_cm", None),
    ] {
        assert_eq!(vocabulary.words().spelled(header).as_deref(), spelled, "{header}");
    }
}
