//! The lexicon: each word that Sayso knows, with its features and irregular forms, from `data/lexicon.txt`.

use std::sync::LazyLock;

use indexmap::IndexMap;

/// Defines the features, each with its name in the file.
macro_rules! features {
    ($($(#[$doc:meta])* $variant:ident = $name:literal,)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Feature { $($(#[$doc])* $variant),* }

        const NAMES: &str = concat!($($name, " "),*);
    };
}

features! {
    /// A base form. "Be" and the modals are not among them.
    Verb = "verb",
    /// A noun whose plural means its whole class: "makes capacitors".
    Countable = "countable",
    /// A noun that takes no "a" in its usual sense.
    Mass = "mass",
    /// A singular noun in -s, other than those in -ss, -us or -is.
    Singular = "singular",
    Adjective = "adjective",
    /// Any other word that prose writes without a capital.
    Common = "common",
    /// It may stand before a verb.
    Adverb = "adverb",
    Preposition = "preposition",
    /// A form of "be", or a verb that takes "not".
    Auxiliary = "auxiliary",
    Modal = "modal",
    /// It says nothing by itself.
    Function = "function",
    Pronoun = "pronoun",
    /// It opens a question.
    Question = "question",
    /// It negates its clause. "t" is what splitting leaves of "isn't".
    Negation = "negation",
    /// A negation does not reach past it.
    Conjunction = "conjunction",
    /// A noun that refers back after "the" or "this".
    Anaphoric = "anaphoric",
    /// It stands before a kind, and a later mention does without it: "former".
    Standing = "standing",
    /// What it stands before is not one of that kind: "vice president".
    Privative = "privative",
    /// A settlement or an area that lies within its country.
    Division = "division",
    /// It may stand inside a date: "the 2nd of March".
    DateFiller = "date-filler",
    /// An abbreviation that stands before a name or number, and so never ends a sentence.
    Title = "title",
    /// One that may end a sentence.
    Abbreviation = "abbreviation",
    /// It shows a new sentence after an abbreviation's full stop.
    Opener = "opener",
    /// A title before a person's name.
    Honorific = "honorific",
    /// Unless it is better known as a place.
    GivenName = "given-name",
    /// A Chinese, Korean, Vietnamese or Hungarian family name, which is written first.
    LeadingSurname = "leading-surname",
    /// It follows a surname.
    NameSuffix = "name-suffix",
    /// It follows a comma in a company's name.
    CompanySuffix = "company-suffix",
    /// It ends the names of sports teams.
    Nickname = "nickname",
    /// A newspaper whose name has it takes "the".
    Masthead = "masthead",
    /// It may stand between the parts of a name. "s" is what splitting leaves of a possessive.
    Connective = "connective",
    /// A field's name, without its spaces, that describes a subject and so cannot be one.
    Attribute = "attribute",
    /// A field that ends in it holds a name or a code, even where that is "Yes" or "NO".
    Naming = "naming",
    /// A column that ends in it is likely to hold what each row is about.
    Subject = "subject",
    /// A column that ends in it describes or sorts its rows.
    Category = "category",
    /// A column that ends in it holds people's names.
    Person = "person",
    /// A column that ends in it holds labels, which are never regrouped or rounded.
    Code = "code",
    /// A column that has it holds a figure, even where that is only ever 0 or 1.
    Measure = "measure",
    /// A column that has it holds quantities, so that 1976 is no year.
    Quantity = "quantity",
    /// It ends a header such as "sugarpercent", and hardly ever a word of the language.
    HeaderEnding = "header-ending",
    /// What a thing can be in: "is in lane 4".
    Container = "container",
    /// What a thing can be on: "is on the night shift".
    Track = "track",
}

pub(super) struct Entry {
    /// A bit for each feature.
    features: u64,
    /// Its plural, past and participle between slashes. Those that the plain rules give are empty.
    forms: String,
}

/// Unpacks what `build.rs` has packed.
static LEXICON: LazyLock<IndexMap<String, Entry, crate::hash::RandomState>> = LazyLock::new(|| {
    let bit = |name: &str| 1 << NAMES.split(' ').position(|known| known == name).expect("a known feature");
    let (mut lexicon, mut entry) = (IndexMap::default(), String::new());
    for line in include_str!(concat!(env!("OUT_DIR"), "/lexicon.txt")).lines() {
        let (names, packed) = line.split_once(':').unwrap_or_default();
        let features: u64 = names.split_terminator(' ').map(bit).sum();
        let endings = packed.split(|c: char| c.is_ascii_digit()).skip(1);
        for (shared, ending) in packed.bytes().filter(u8::is_ascii_digit).zip(endings) {
            entry.truncate(usize::from(shared - b'0'));
            entry += ending;
            let (word, forms) = entry.split_once('/').unwrap_or((&entry, ""));
            lexicon.insert(word.to_owned(), Entry { features, forms: forms.to_owned() });
        }
    }
    lexicon
});

#[derive(Clone, Copy)]
pub(super) enum Form {
    Plural,
    Past,
    Participle,
}

impl Entry {
    pub fn has(&self, feature: Feature) -> bool {
        self.features >> feature as u8 & 1 == 1
    }

    pub fn irregular(&self, form: Form) -> Option<&str> {
        self.forms.split('/').nth(form as usize).filter(|word| !word.is_empty())
    }
}

pub(super) fn entries() -> impl Iterator<Item = (&'static str, &'static Entry)> {
    LEXICON.iter().map(|(word, entry)| (word.as_str(), entry))
}

impl Feature {
    /// Whether the word has this feature. Case counts.
    pub fn marks(self, word: &str) -> bool {
        LEXICON.get(word).is_some_and(|entry| entry.has(self))
    }

    pub fn words(self) -> Vec<&'static str> {
        entries().filter(|(_, entry)| entry.has(self)).map(|(word, _)| word).collect()
    }
}

pub fn has_entry(word: &str) -> bool {
    LEXICON.contains_key(word)
}

#[test]
fn each_line_of_the_file_is_unpacked_as_it_stands() {
    let lines: Vec<&str> = super::data_lines(include_str!("data/lexicon.txt")).collect();
    assert_eq!(lines.len(), LEXICON.len(), "a word has two lines");
    for line in lines {
        let (word, rest) = line.split_once(' ').unwrap();
        let entry = &LEXICON[word];
        let features = NAMES.split(' ').enumerate().filter(|(bit, _)| entry.features >> bit & 1 == 1);
        let forms = [("plural", Form::Plural), ("past", Form::Past), ("participle", Form::Participle)]
            .into_iter()
            .filter_map(|(key, form)| Some(format!("{key}={}", entry.irregular(form)?)));
        let mut unpacked: Vec<String> = features.map(|(_, name)| name.to_owned()).chain(forms).collect();
        let mut written: Vec<&str> = rest.split(' ').collect();
        unpacked.sort();
        written.sort();
        assert_eq!(unpacked, written, "{word}");
    }
    assert!(Feature::Track.marks("shift") && !Feature::Track.marks("Shift") && !Feature::Verb.marks("oak"));
}
