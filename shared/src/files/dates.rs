//! Finds how a column's dates are written.

use super::{header_words::HeaderWords, tally::Tally};
use crate::{english::Date, style::DatePattern};

const OF_DAYS: [&str; 3] = ["YYYY-MM-DD", "M/D/YYYY", "D/M/YYYY"];
/// These leave the century open.
const WITH_SHORT_YEARS: [&str; 2] = ["M/D/YY", "D/M/YY"];
const OF_MONTHS: [&str; 2] = ["YYYY-MM", "M/YYYY"];

pub enum Dates {
    Iso,
    Written(&'static str),
    /// The patterns that may be meant.
    Unsure(Vec<&'static str>),
}

fn read(pattern: &str, cell: &str) -> Option<String> {
    DatePattern::parse(pattern).ok()?.read(cell).filter(|_| cell.contains(|c: char| !c.is_ascii_digit()))
}

/// Those of the patterns that read every cell which any of them reads, if most cells are dates.
fn fitting(patterns: &[&'static str], tally: &Tally) -> Option<Vec<&'static str>> {
    let is_date = |cell: &str| patterns.iter().any(|pattern| read(pattern, cell).is_some());
    let dates = || tally.values().filter(|cell| is_date(cell) && Date::from_iso(cell).is_none());
    let fits = |pattern: &&str| dates().all(|cell| read(pattern, cell).is_some());
    tally
        .is_mostly(|cell| is_date(cell) || Date::from_iso(cell).is_some())
        .then(|| patterns.iter().copied().filter(fits).collect())
}

/// `None` unless the column holds dates.
pub fn detect(header: &HeaderWords, tally: &Tally) -> Option<Dates> {
    if tally.is_mostly(|cell| Date::from_iso(cell).is_some())
        && !tally.values().any(|cell| {
            Date::from_iso(cell).is_none() && cell.len() > 4 && cell.starts_with(|c: char| c.is_ascii_digit())
        })
    {
        return Some(Dates::Iso);
    }
    if header.has(&["date"])
        && tally.is_mostly(|cell| {
            DatePattern::parse("YYYYMMDD").is_ok_and(|pattern| {
                cell.len() == 8 && cell.parse::<u32>().is_ok() && pattern.read(cell).is_some()
            })
        })
    {
        return Some(Dates::Written("YYYYMMDD"));
    }
    if let Some(patterns) = fitting(&OF_DAYS, tally) {
        return Some(match patterns[..] {
            [only] => Dates::Written(only),
            // Nobody parts a month-first date with dots.
            [_, _] if tally.values().all(|cell| cell.matches('.').count() == 2) => Dates::Written("D/M/YYYY"),
            [one, other] if tally.values().all(|cell| read(one, cell) == read(other, cell)) => {
                Dates::Written(one)
            }
            [] => Dates::Unsure(OF_DAYS[1..].to_vec()),
            _ => Dates::Unsure(patterns),
        });
    }
    // "2011-12" may be a season, and "1.2.10" a version.
    let is_plausible = header.is_about_time()
        || tally.is_mostly(|cell| cell.contains('/') || cell.contains(char::is_alphabetic));
    let short = fitting(&WITH_SHORT_YEARS, tally).filter(|_| is_plausible);
    let has_many_months =
        tally.values().count() > 2 && !header.has(&["season", "year", "years", "term", "version"]);
    let months = || fitting(&OF_MONTHS, tally).filter(|_| is_plausible || has_many_months)?.first().copied();
    short
        .map(|patterns| Dates::Unsure(if patterns.is_empty() { WITH_SHORT_YEARS.to_vec() } else { patterns }))
        .or_else(|| months().map(Dates::Written))
}
