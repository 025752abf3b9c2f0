//! Words the figures that no kind knows, in their headers' own words. Those of one sort share a phrase.

use indexmap::IndexMap;

use super::{
    surveyed::Column,
    tense::in_past,
    vocabulary::{Class, Words},
};
use crate::{
    english::{
        Feature, capitalized, indefinite_article, is_participle, is_plural, is_preposition, listed, plural,
        singular,
    },
    table::style::{Kind, Style},
    value::is_region,
};

/// One phrase has no more figures.
const LONGEST_SERIES: usize = 6;
const QUALIFIERS: [&str; 7] = ["total", "average", "mean", "median", "minimum", "maximum", "net"];
/// A word of so few letters may end in -s and be no plural.
const SHORT: usize = 3;
/// So many acronyms side by side are more likely labels than measures.
const LABELLING_ACRONYMS: usize = 3;

/// A header as what its figures are, and what they are of: "votes" and "for Quill".
struct Parsed<'a> {
    column: &'a Column<'a>,
    /// Empty where the header is only a label.
    measure: String,
    /// With its preposition, or empty.
    tail: String,
    unit: Option<String>,
}

fn is_acronym(word: &str) -> bool {
    word.len() > 1 && word.chars().filter(|letter| letter.is_uppercase()).count() > 1
}

/// Whether the word says what figures are.
fn is_measure(word: &str, words: &Words) -> bool {
    let word = &word.to_lowercase();
    let is_counted =
        is_plural(word) && word.len() > SHORT && words.has(word) && !is_region(&capitalized(word));
    is_counted
        || word == "species"
        || match words.class(word) {
            Some(class) => matches!(class, Class::Measure | Class::Amount | Class::Counted),
            None => Feature::Measure.marks(word),
        }
}

/// The header's words, with the capitals of any name in it.
fn cased(column: &Column, words: &Words, are_names: bool) -> Vec<String> {
    let typed = || column.title.split(|letter: char| !letter.is_alphanumeric());
    let case = |word: &str| {
        let is_capitalized = typed().any(|own| own.eq_ignore_ascii_case(word) && own != word);
        let is_name = is_capitalized && (are_names || !words.has(word)) || is_region(&capitalized(word));
        let is_shouted_name =
            word.len() > 4 && is_acronym(word) && !column.title.contains(char::is_lowercase);
        match () {
            () if is_shouted_name => capitalized(&word.to_lowercase()),
            () if is_name && !word.contains(char::is_uppercase) => capitalized(word),
            () => word.to_owned(),
        }
    };
    column.field.words.split(' ').map(case).collect()
}

impl<'a> Parsed<'a> {
    /// `None` where the header is a verb's phrase, such as "goals scored", which the writer words well.
    /// `is_counted` tells that the user has said what its figures count.
    fn new(column: &'a Column<'a>, all: &[&Column], words: &Words, is_counted: bool) -> Option<Self> {
        let is_lone = |other: &&&Column| !other.field.words.contains(' ');
        let is_name = |other: &&&Column| {
            other.title.starts_with(char::is_uppercase)
                && other.title.len() > SHORT
                && !words.has(&other.field.words)
        };
        let are_names = 2 * all.iter().filter(is_lone).filter(is_name).count() >= all.len();
        let acronyms = all.iter().filter(is_lone).filter(|other| is_acronym(&other.field.words)).count();
        let mut own = cased(
            column,
            words,
            are_names && !column.field.words.contains(' ') && !is_measure(&column.field.words, words),
        );
        if own.len() > 1 && ["n", "no", "number"].contains(&own[0].as_str()) {
            own.splice(..1 + usize::from(own[1] == "of"), ["number", "of"].map(str::to_owned));
        }
        let is_percentage =
            own.len() > 1 && ["percent", "percentage", "%"].contains(&own[0].as_str()) && own[1] != "of";
        let unit = column
            .unit()
            .or((is_percentage && column.has_bare_figures() && !column.may_be_fractions()).then_some("%"));
        if is_percentage && unit == Some("%") {
            own.remove(0);
        }
        // Without its sign, a share keeps its word.
        own.extend((unit == Some("") && column.field.unit.is_some()).then(|| "percentage".to_owned()));
        let mut tail = String::new();
        let link = own
            .iter()
            .skip(1)
            .position(|word| is_preposition(word) && !["of", "per"].contains(&word.as_str()));
        if let Some(link) = link.filter(|link| link + 2 < own.len() && is_measure(&own[*link], words)) {
            tail = own.split_off(link + 1).join(" ");
        }
        // "price max" is the maximum price.
        if own.len() > 1
            && QUALIFIERS.contains(&own[own.len() - 1].as_str())
            && is_measure(&own[own.len() - 2], words)
        {
            own.rotate_right(1);
        }
        let head = own.iter().position(|word| ["of", "per"].contains(&word.as_str())).unwrap_or(own.len());
        let (first, last) = (own[0].as_str(), own[head.saturating_sub(1)].as_str());
        let is_group =
            |word: &str| [word, &plural(word)].iter().any(|own| words.class(own) == Some(Class::Group));
        let is_stem =
            all.iter().filter(|other| other.field.words.starts_with(&format!("{first} "))).count() > 1;
        let part = match () {
            () if own.len() < 2 || !tail.is_empty() || head < own.len() => None,
            () if is_group(last)
                && is_measure(&own[own.len() - 2], words)
                && !QUALIFIERS.contains(&own[own.len() - 2].as_str()) =>
            {
                Some(own.len() - 1)
            }
            () if is_stem && is_measure(first, words) && !is_measure(last, words) => Some(1),
            () => None,
        };
        if part.is_none() && own.len() > 1 && is_participle(last) && is_plural(&own[own.len() - 2]) {
            return None;
        }
        let is_said_as_measure = is_measure(last, words)
            || is_acronym(last) && (own.len() > 1 || acronyms < LABELLING_ACRONYMS)
            || own == ["value"]
            || QUALIFIERS.contains(&first) && is_plural(last);
        let label = part.or((!is_said_as_measure).then_some(0)).map(|at| own.split_off(at).join(" "));
        let has_years = column.field.year.is_some() && own.is_empty();
        if has_years && let Some(label) = &label {
            own = vec![label.clone(), "figure".to_owned()];
        } else if let Some(label) = label {
            let label = if is_group(&label) && !own.is_empty() && words.class(&label) != Some(Class::Group) {
                plural(&label)
            } else {
                label
            };
            // Votes "for quill" are for someone.
            let label = if is_counted && !label.split(' ').any(|word| words.has(word)) {
                capitalized(&label)
            } else {
                label
            };
            tail = format!("for {label} {tail}").trim_end().to_owned();
        }
        if let Some(year) = &column.field.year {
            tail = format!("{tail} in {year}").trim_start().to_owned();
        }
        Some(Self { column, measure: own.join(" "), tail, unit: unit.map(str::to_owned) })
    }

    /// The phrase up to its figure.
    fn opening(&self, words: &Words, is_series: bool, has_unit: bool) -> String {
        let measure = self.measure.as_str();
        let head =
            measure.split(' ').take_while(|word| !["of", "per"].contains(word)).last().unwrap_or_default();
        let (qualifier, rest) = measure.split_once(' ').filter(|own| QUALIFIERS.contains(&own.0)).unzip();
        let counted = rest.unwrap_or(measure);
        let (is_number_of, counted) =
            counted.strip_prefix("number of ").map_or((false, counted), |rest| (true, rest));
        let is_whole = self.column.is(&[Kind::Count]);
        let is_share_of_people =
            self.unit.as_deref() == Some("%") && is_plural(head) && words.class(head) != Some(Class::Amount);
        let is_count = is_share_of_people
            || !has_unit
                && (is_number_of
                    || (words.class(head) == Some(Class::Counted) || head == "species") && is_whole
                    || is_plural(head)
                        && !matches!(words.class(&singular(head)), Some(Class::Measure | Class::Amount))
                        && words.class(head) != Some(Class::Amount));
        match (measure, qualifier) {
            ("", _) if has_unit => "records {}".to_owned(),
            ("", _) if is_series => "its figures are {}".to_owned(),
            ("", _) => "has a figure of {}".to_owned(),
            ("value", _) if self.column.field.year.is_some() => "stands at {}".to_owned(),
            (_, Some("average" | "mean")) if is_count => format!("averages {{}} {}", plural(counted)),
            (_, Some(qualifier @ ("total" | "median" | "minimum" | "maximum"))) if is_count => {
                format!("has a {qualifier} of {{}} {}", plural(counted))
            }
            _ if is_count => {
                format!("has {{}} {}", plural(if qualifier.is_some() { measure } else { counted }))
            }
            _ if is_plural(head) || words.class(head) == Some(Class::Amount) => {
                format!("has {measure} of {{}}")
            }
            _ if words.class(head) == Some(Class::Counted) => {
                format!("has {} {measure} figure of {{}}", indefinite_article(measure))
            }
            // "A share of owners of 31%" has one "of" too many.
            _ if measure.contains(" of ") => format!("its {measure} is {{}}"),
            _ => format!("has {} {measure} of {{}}", indefinite_article(measure)),
        }
    }
}

/// The columns that one phrase says.
pub struct Series {
    pub columns: Vec<String>,
    /// Whether their headers leave open what the figures are.
    pub is_unexplained: bool,
}

/// Words these `columns`. `given` is the user's style, whose units say what a label's figures are.
pub fn add_figures(
    style: &mut Style,
    given: &Style,
    columns: &[&Column],
    words: &Words,
    is_past: bool,
) -> Vec<Series> {
    let has_unit = |parsed: &Parsed| {
        let own =
            given.column(parsed.column.name).and_then(|keys| keys.unit.as_ref()).or(parsed.unit.as_ref());
        own.map_or(!parsed.column.has_bare_figures(), |unit| !unit.is_empty())
    };
    let is_counted = |column: &Column| {
        given.column(column.name).and_then(|keys| keys.unit.as_deref()).is_some_and(is_plural)
    };
    let mut sorts: IndexMap<(String, bool, bool), Vec<Parsed>> = IndexMap::new();
    for parsed in columns.iter().filter_map(|column| Parsed::new(column, columns, words, is_counted(column)))
    {
        // Only a tail tells a figure from the others of its phrase.
        let measure = if parsed.tail.is_empty() { parsed.column.name } else { &parsed.measure };
        let sort = (measure.to_owned(), has_unit(&parsed), parsed.column.field.year.is_some());
        sorts.entry(sort).or_default().push(parsed);
    }
    let mut all = Vec::new();
    for sort in sorts.values() {
        for series in sort.chunks(sort.len().div_ceil(sort.len().div_ceil(LONGEST_SERIES))) {
            let phrase = |series: &[Parsed]| {
                let first = &series[0];
                let label =
                    first.tail.strip_prefix("for ").filter(|label| !label.contains(' ') && !is_plural(label));
                if let Some(label) =
                    label.filter(|_| series.len() == 1 && first.measure.is_empty() && !has_unit(first))
                {
                    return format!("has {} {label} figure of {{}}", indefinite_article(label));
                }
                let opening = first.opening(words, series.len() > 1, has_unit(first));
                let others = series[1..].iter().map(|own| format!("{} {}", own.column.insert(), own.tail));
                let parts: Vec<String> =
                    [format!("{opening} {}", first.tail)].into_iter().chain(others).collect();
                listed(parts.iter().map(|part| part.trim_end()))
            };
            for (place, own) in series.iter().enumerate() {
                let keys = style.column_mut(own.column.name);
                // A gap ends the phrase, and the next figure opens another.
                keys.say = (place..series.len()).rev().map(|last| phrase(&series[place..=last])).collect();
                if is_past || own.column.field.year.is_some() {
                    keys.say.iter_mut().for_each(|say| *say = in_past(say));
                }
                keys.unit = own.unit.clone();
                // Its commas were left out only since it might have been a label.
                let is_sure = series.len() > 1 || !own.measure.is_empty();
                keys.number =
                    (is_sure && own.column.keys().number.as_deref() == Some("0")).then(|| "#,##0".to_owned());
            }
            all.push(Series {
                columns: series.iter().map(|own| own.column.name.to_owned()).collect(),
                is_unexplained: ["", "value"].contains(&series[0].measure.as_str()) && !has_unit(&series[0]),
            });
        }
    }
    all
}
