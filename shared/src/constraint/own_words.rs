//! The words that the writer may add to the facts: its lexicon's, and forms of the predicates'.

use std::{
    collections::{BTreeSet, HashSet},
    ops::Bound,
    sync::LazyLock,
};

use crate::{
    english::{is_negation, stem},
    facts::{
        Graph,
        predicate::{flag_phrase, is_in},
    },
    plan::Script,
};

const GENDERED: &str = "he she his her hers him himself herself man woman men women male female mr mrs husband wife son \
    daughter father mother actor actress king queen chairman";
const NUMBERS: &str = "zero one two three four five six seven eight nine ten eleven twelve twenty thirty hundred thousand \
    million billion first second third fourth fifth half dozen twice";
const UNITS: &str = "m km kms cm mm kg kgs g gram grams kilogram kilograms metre metres meter meters kilometre kilometres \
    kilometer kilometers centimetres centimeters millimetre millimetres millimeter millimeters feet foot ft inch inches \
    mile miles square sq per second seconds minute minutes hour hours day days years degree degrees kelvin kelvins ton \
    tons tonnes litre litres liter liters cubic percent kmps sqkm mms ms sec secs hp usd dollar dollars euro euros pound pounds star stars";
/// What kind of thing an entity is, which the facts may not say.
const KINDS: &str = "airport airbase dish dishes dessert food book novel journal club team city town village country state \
    county university school institute college company building hospital hotel monument asteroid planet celestial car \
    vehicle ship rocket locomotive character comic fictional film movie band artist musician singer player footballer \
    football soccer astronaut stadium restaurant pub shop drug drugs pharmaceutical politician";
const OPINIONS: &str = "popular traditional famous great good best nice delicious major only currently now formerly later \
    recently still originally unfortunately once previous previously some many most excellent impressive";

const ENDINGS: [&str; 10] = ["", "s", "es", "ies", "d", "ed", "ing", "r", "er", "ly"];

pub fn is_unit(word: &str) -> bool {
    is_in(UNITS, word)
}

/// Whether a lower-case word would claim something by itself: a gender, number, unit, kind or opinion.
pub fn is_claim(word: &str) -> bool {
    static ALL: LazyLock<HashSet<&str>> = LazyLock::new(|| {
        [GENDERED, NUMBERS, UNITS, KINDS, OPINIONS].iter().flat_map(|list| list.split(' ')).collect()
    });
    ALL.contains(word) || !word.chars().all(|c| c.is_ascii_lowercase() || c == '-' || c == '\'')
}

#[derive(Debug)]
pub struct OwnWords<'a> {
    lexicon: &'a BTreeSet<String>,
    /// The words of this sentence's predicates, as written.
    predicates: Vec<String>,
    may_negate: bool,
    is_about_people: bool,
}

impl<'a> OwnWords<'a> {
    pub fn new(lexicon: &'a BTreeSet<String>, graph: &Graph, script: &Script) -> Self {
        let mut predicates: Vec<String> = Vec::new();
        for step in &script.steps {
            let predicate = &graph.edges[step.fact].predicate;
            let phrase = graph.flag(step.fact).map(|holds| flag_phrase(predicate, holds));
            predicates.extend(phrase.as_ref().unwrap_or(predicate).split([' ', '/']).map(str::to_owned));
        }
        let is_about_people = script.steps.iter().all(|step| graph.is_about_a_person(step.fact));
        // A record may speak of someone before it names them.
        if is_about_people && graph.is_record && script.topic.is_none() {
            predicates.push("person".to_owned());
        }
        Self {
            lexicon,
            predicates,
            is_about_people,
            may_negate: script.steps.iter().any(|step| graph.flag(step.fact) == Some(false)),
        }
    }

    pub(super) fn predicate_length(&self) -> usize {
        self.predicates.len()
    }

    /// Whether a lower-case word is one of the predicates', or another form of one.
    pub fn is_from_predicate(&self, word: &str) -> bool {
        let is_form = |own: &String| {
            let own = own.to_lowercase();
            let shared = word.bytes().zip(own.bytes()).take_while(|(a, b)| a == b).count();
            let is_inflected = ENDINGS.contains(&word.get(shared..).unwrap_or("?"));
            // A composer has not "composered".
            let is_overgrown = word.strip_suffix("ed") == Some(&own)
                && ["er", "or"].iter().any(|end| own.ends_with(end))
                && !own.ends_with("eer");
            // "stars" for `starring` is a verb, whatever else it may be.
            let is_verb = word.ends_with('s') && own.ends_with("ing");
            word == own
                || stem(word) == stem(&own)
                    && is_inflected
                    && !is_overgrown
                    && shared + 3 >= own.len()
                    && (!is_claim(word) || is_claim(&own) || is_verb)
        };
        self.predicates.iter().any(is_form)
    }

    /// The predicates' words as written, and their other forms.
    pub fn predicate_forms(&self) -> BTreeSet<String> {
        let mut forms: BTreeSet<String> = self.predicates.iter().cloned().collect();
        for own in self.predicates.iter().map(|own| own.to_lowercase()) {
            let roots = (0..=3).filter_map(|cut| own.get(..own.len().checked_sub(cut)?));
            let inflected = roots.flat_map(|root| ENDINGS.map(|ending| format!("{root}{ending}")));
            forms.extend(inflected.filter(|form| self.is_from_predicate(form)));
        }
        forms
    }

    pub fn allows(&self, word: &str) -> bool {
        let negates = word.split(['-', '\'']).any(is_negation);
        let is_impersonal = self.is_about_people && is_in("it its it's", word);
        self.is_from_predicate(word)
            || self.lexicon.contains(word) && (self.may_negate || !negates) && !is_impersonal
    }

    /// Whether an allowed word could start so. Only a predicate's words and the sentence's first take capitals.
    pub fn allows_start(&self, start: &str, opens_sentence: bool) -> bool {
        let lower = start.to_lowercase();
        if self.predicates.iter().any(|own| own.to_lowercase().starts_with(&lower)) {
            return true;
        }
        let in_lexicon = self
            .lexicon
            .range::<str, _>((Bound::Included(lower.as_str()), Bound::Unbounded))
            .next()
            .is_some_and(|word| word.starts_with(&lower));
        let in_predicate =
            self.predicates.iter().any(|own| lower.starts_with(stem(own)) && lower.len() <= own.len() + 3);
        !start.chars().skip(usize::from(opens_sentence)).any(char::is_uppercase)
            && (in_lexicon || in_predicate)
    }
}
