//! Units: their spellings, and their place beside a figure.

use std::sync::LazyLock;

use super::number::{CURRENCIES, Number, is_currency};
use crate::{
    english::{by_spelling, humanize, is_preposition, plural, singular},
    hash::HashMap,
};

static UNITS: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| by_spelling(include_str!("data/units.txt")));

/// As it is written beside a figure.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Unit(pub String);

impl Unit {
    pub fn is_currency(&self) -> bool {
        is_currency(&self.0)
    }

    /// `figure` may be a wording's mark for one.
    pub fn around(&self, figure: &str) -> String {
        match self.0.as_str() {
            sign if self.is_currency() => format!("{sign}{figure}"),
            sign @ ("%" | "‰" | "°") => format!("{figure}{sign}"),
            unit => format!("{figure} {unit}"),
        }
    }

    /// Whether the words that follow a figure start with it, in any spelling.
    pub fn opens(&self, words: &str) -> bool {
        let words: Vec<&str> =
            words.split_whitespace().map(|word| word.trim_end_matches([',', '.'])).collect();
        (1..=words.len().min(3)).map(|count| words[..count].join(" ")).any(|spelling| {
            spelling == self.0
                || unit_of(&spelling, true).is_some_and(|unit| Some(unit) == unit_of(&self.0, true))
        })
    }
}

/// `is_marked` tells whether the spelling stands where a unit must, so that even a letter is one.
pub fn unit_of(spelling: &str, is_marked: bool) -> Option<&'static str> {
    let lower = spelling.to_lowercase();
    let known =
        UNITS.get(lower.as_str()).or_else(|| UNITS.get(format!("?{lower}").as_str()).filter(|_| is_marked));
    known.copied()
}

/// How many of a name's words are left without the unit that ends it, and that unit.
pub fn split_unit(words: &[String]) -> Option<(usize, &'static str)> {
    (words.len().saturating_sub(4).max(1)..words.len()).find_map(|start| {
        let spelling = words[start..].join(" ");
        let bare = spelling.trim_matches(['(', ')', '[', ']']);
        let after_in = bare.strip_prefix("in ");
        // "cost per kg" is no cost in kilograms.
        let is_free = !["sq", "square", "cu", "cubic"].contains(&words[start - 1].as_str())
            && !is_preposition(&words[start - 1])
            && (words[start - 1].contains(char::is_alphabetic) || start > 1 && spelling.starts_with('('));
        let is_of_time = ["time", "duration", "runtime", "delay", "age"].contains(&words[start - 1].as_str())
            && bare != "min";
        let is_marked = after_in.is_some() || spelling.starts_with(['(', '[']) || is_of_time;
        Some((start, unit_of(after_in.unwrap_or(bare), is_marked)?)).filter(|_| is_free)
    })
}

/// The figure of a cell such as `12500 kg`, and the rest with its space, if that is a known unit.
pub fn split_quantity(cell: &str) -> Option<(&str, &str)> {
    let is_of_figure = |c: char| c.is_ascii_digit() || "-−+.,".contains(c) || CURRENCIES.contains(&c);
    let (figure, unit) = cell.split_at(cell.find(|c| !is_of_figure(c))?);
    (!figure.is_empty() && unit_of(unit.trim(), unit.starts_with(' ')).is_some()).then_some((figure, unit))
}

/// A figure with a unit's name as Wikidata or DBpedia gives it, `1218 square kilometre` or `2.5 (kilometrePerSeconds)`,
/// as a person writes it.
pub fn spelled_quantity(cell: &str) -> Option<String> {
    let (figure, typed) = cell.split_once(' ').map(|(figure, unit)| (figure, unit.trim()))?;
    let number = Number::parse(figure).filter(|number| number.is_bare() && number.magnitude() != 1.0)?;
    let bracketed = typed.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).map(humanize);
    let words = bracketed.as_deref().unwrap_or(typed);
    let (counted, per) = words.split_once(" per ").unwrap_or((words, ""));
    let symbol = |words: &str| {
        let name = words.rsplit(' ').next().filter(|name| name.len() > 2)?;
        [name, &plural(name), &singular(name)].into_iter().find_map(|name| unit_of(name, true))
    };
    let unit = match (symbol(counted), symbol(per)) {
        (Some(degrees @ ("°C" | "°F")), None) => bracketed.as_ref().map(|_| degrees.to_owned())?,
        (None, _) if bracketed.is_none() => return None,
        (None, None) => return None,
        _ if per.is_empty() => plural(counted),
        _ => format!(
            "{} per {}",
            plural(counted),
            if bracketed.is_some() { singular(per) } else { per.to_owned() }
        ),
    };
    let is_named = bracketed.is_some() || unit_of(counted.rsplit(' ').next()?, true).is_none();
    (unit != typed && is_named).then(|| format!("{number} {unit}"))
}

#[test]
fn a_units_name_agrees_with_its_figure() {
    assert_eq!(
        ["1218 square kilometre", "130 kilometre per hour", "75 minute"]
            .map(|cell| spelled_quantity(cell).unwrap()),
        ["1,218 square kilometres", "130 kilometres per hour", "75 minutes"]
    );
    assert_eq!(
        ["2.5 (kilometrePerSeconds)", "1299 (inhabitants per square kilometre)", "-7 (degreeCelsius)"]
            .map(|cell| spelled_quantity(cell).unwrap()),
        ["2.5 kilometres per second", "1,299 inhabitants per square kilometre", "-7 °C"]
    );
    for kept in [
        "1 metre",
        "5 star",
        "3 kg",
        "2019 season",
        "24 hour service",
        "2 million",
        "40 percent",
        "1917 (film)",
    ] {
        assert_eq!(spelled_quantity(kept), None, "{kept}");
    }
}

#[test]
fn a_unit_is_known_in_any_spelling() {
    let kilograms = Unit("kg".to_owned());
    assert_eq!(
        [" kilos in all", " kg.", " pounds", ""].map(|words| kilograms.opens(words)),
        [true, true, false, false]
    );
    assert_eq!(["12500 kg", "2019 season", "kg"].map(split_quantity), [Some(("12500", " kg")), None, None]);
    assert_eq!(["₹", "%", "m"].map(|unit| Unit(unit.to_owned()).around("5")), ["₹5", "5%", "5 m"]);
}
