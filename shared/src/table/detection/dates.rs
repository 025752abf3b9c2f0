//! Finds whether a column holds dates, and how they are written.

use super::column::Detected;
use crate::{
    table::{header::Header, tally::Tally},
    value::{Date, DatePattern, Number},
};

const OF_DAYS: [&str; 2] = ["M/D/YYYY", "D/M/YYYY"];
/// These leave the century open.
const WITH_SHORT_YEARS: [&str; 2] = ["M/D/YY", "D/M/YY"];
const OF_MONTHS: [&str; 2] = ["YYYY-MM", "M/YYYY"];

fn read(pattern: &str, cell: &str) -> Option<Date> {
    DatePattern::parse(pattern).ok()?.read(cell, None).filter(|_| Number::parse(cell).is_none())
}

/// Those of the patterns that read every cell which any of them reads, if most cells are dates.
fn fitting(patterns: &[&'static str], tally: &Tally) -> Option<Vec<&'static str>> {
    let needs_pattern = |cell: &str| {
        Date::parse(cell).is_none() && patterns.iter().any(|pattern| read(pattern, cell).is_some())
    };
    let dates: Vec<&str> = tally.values().filter(|cell| needs_pattern(cell)).collect();
    let fits = |pattern: &&str| dates.iter().all(|cell| read(pattern, cell).is_some());
    (!dates.is_empty() && tally.is_mostly(&|cell| needs_pattern(cell) || Date::parse(cell).is_some()))
        .then(|| patterns.iter().copied().filter(fits).collect())
}

/// The patterns that may be meant, and whether the only one is sure.
fn patterns(header: &Header, tally: &Tally) -> Option<(Vec<&'static str>, bool)> {
    let is_packed = |cell: &str| {
        cell.parse::<u32>().is_ok()
            && DatePattern::parse("YYYYMMDD").is_ok_and(|pattern| pattern.read(cell, None).is_some())
    };
    if header.has("date") && tally.is_mostly(&is_packed) {
        return Some((vec!["YYYYMMDD"], true));
    }
    if let Some(patterns) = fitting(&OF_DAYS, tally) {
        return Some(match patterns[..] {
            [_] => (patterns, true),
            // Nobody parts a month-first date with dots.
            [_, _] if tally.values().all(|cell| cell.matches('.').count() == 2) => (vec!["D/M/YYYY"], true),
            [one, other] if tally.values().all(|cell| read(one, cell) == read(other, cell)) => {
                (vec![one], true)
            }
            _ => (OF_DAYS.to_vec(), false),
        });
    }
    // "2011-12" may be a season, and "1.2.10" a version.
    let is_spelled = tally.is_mostly(&|cell| cell.contains('/') || cell.contains(char::is_alphabetic));
    let is_plausible = header.is_about_time() || is_spelled;
    if let Some(patterns) = fitting(&WITH_SHORT_YEARS, tally).filter(|_| is_plausible) {
        return Some((if patterns.is_empty() { WITH_SHORT_YEARS.to_vec() } else { patterns }, false));
    }
    let has_months = (is_plausible || tally.values().count() > 2)
        && !header.has("season year years term semester trimester quarter half week version");
    Some((vec![*fitting(&OF_MONTHS, tally).filter(|_| has_months)?.first()?], true))
}

pub fn detect(header: &Header, column: &mut Detected) -> bool {
    let tally = &column.tally;
    if !tally.is_mostly(&|cell| cell.contains(|c: char| c.is_ascii_digit())) {
        return false;
    }
    // "about 1500" may as well be a count.
    let is_dated = |cell: &str| {
        Number::parse(cell).is_none()
            && Date::parse(cell).is_some_and(|date| {
                date.month.is_some() || date.qualifier.is_none() || header.is_about_time()
            })
    };
    match patterns(header, tally) {
        Some((patterns, true)) => column.style.date = Some(patterns[0].to_owned()),
        Some((patterns, false)) => column.date_patterns = patterns,
        None => {
            let is_early_year =
                |cell: &str| header.is_about_time() && cell.len() == 4 && cell.starts_with('0');
            return tally.values().any(|cell| is_dated(cell) || is_early_year(cell))
                && tally.is_mostly(&|cell| Date::parse(cell).is_some());
        }
    }
    true
}
