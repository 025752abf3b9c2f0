//! Reads dates: those that show their own order and century, and those in a column's pattern such as `M/D/YY`.

use super::date::{Date, Qualifier, is_midnight};
use crate::english::MONTHS;

/// As in spreadsheets, a year of two digits lies in the hundred years from this one.
const FIRST_SHORT_YEAR: i32 = 1930;
/// With the abbreviations of genealogists' files.
const QUALIFIERS: [(Qualifier, &str); 3] = [
    (Qualifier::About, "about abt approximately approx around circa ca c est cal ~"),
    (Qualifier::Before, "before bef"),
    (Qualifier::After, "after aft"),
];

/// The order of the day, the month and the year, each with its number of letters. Any marks may part them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct DatePattern(Vec<(char, usize)>);

/// A cell's date, and its time of day unless that is midnight.
fn split_time(cell: &str) -> (&str, Option<String>) {
    let Some(start) = cell.find(':').and_then(|colon| cell[..colon].rfind([' ', 'T'])) else {
        return (cell, None);
    };
    let time = Some(&cell[start + 1..]).filter(|time| !is_midnight(time)).map(|time| {
        let (clock, rest) = time
            .split_at(time.find(|c: char| !c.is_ascii_digit() && !":.".contains(c)).unwrap_or(time.len()));
        let whole_minutes = clock
            .strip_suffix(".000")
            .unwrap_or(clock)
            .strip_suffix(":00")
            .filter(|clock| clock.contains(':'));
        format!("{}{}", whole_minutes.unwrap_or(clock), if rest == "Z" { " UTC" } else { rest })
    });
    (cell[..start].trim_end_matches(" at"), time)
}

/// Its runs of digits and of letters, but for "th" and "of".
fn parts(date: &str) -> Vec<&str> {
    let runs = date.as_bytes().chunk_by(|a, b| {
        (a.is_ascii_digit(), a.is_ascii_alphabetic()) == (b.is_ascii_digit(), b.is_ascii_alphabetic())
    });
    let runs =
        runs.filter_map(|run| str::from_utf8(run).ok()).filter(|run| run.contains(char::is_alphanumeric));
    runs.filter(|run| !["st", "nd", "rd", "th", "of"].contains(run)).collect()
}

/// From its first three letters or more.
pub(super) fn month_named(part: &str) -> Option<u8> {
    let is_meant = |month: &&str| {
        part.len() >= 3 && month.get(..part.len()).is_some_and(|start| start.eq_ignore_ascii_case(part))
    };
    MONTHS.iter().position(is_meant).map(|index| index as u8 + 1)
}

fn small(part: &str) -> Option<u8> {
    part.parse().ok().filter(|_| part.len() <= 2)
}

fn of_month(year: i32, month: u8) -> Option<Date> {
    Some(Date { day: None, ..Date::new(year, month, 1)? })
}

/// A date without a qualifier.
fn exact(cell: &str) -> Option<Date> {
    let (date, time) = split_time(cell);
    if date.contains(|c: char| !c.is_ascii_alphanumeric() && !" ,./-+".contains(c)) {
        return None;
    }
    let mut parts = parts(date);
    let era = parts
        .iter()
        .position(|part| ["BC", "BCE", "AD", "CE"].contains(part))
        .map(|place| parts.remove(place));
    let year = |part: &str| match (part.parse::<i32>().ok().filter(|_| part.len() <= 4)?, era) {
        (year, Some("BC" | "BCE")) => Some(1 - year).filter(|_| year > 0),
        (year, None) if date.starts_with('-') => Some(-year).filter(|_| part.len() == 4),
        (year, _) => Some(year).filter(|_| era.is_some() || part.len() == 4),
    };
    let read = match parts[..] {
        [only] if era.is_some() || date.len() <= 5 && date.ends_with(only) => Date::of_year(year(only)?),
        [month, last] if let Some(month) = month_named(month) => of_month(year(last)?, month)?,
        [month, day, last] | [day, month, last]
            if let Some(month) = month_named(month).filter(|_| small(day).is_some()) =>
        {
            Date::new(year(last)?, month, small(day)?)?
        }
        [first, month, day] if first.len() == 4 => {
            Date::new(year(first)?, month_named(month).or(small(month))?, small(day)?)?
        }
        _ => return None,
    };
    (time.is_none() || read.day.is_some()).then_some(Date { time, ..read })
}

impl Date {
    /// Reads a date that can mean only one thing: `2014-7-1`, `4 May 1990`, `-0412-03-09`, `ABT 1851` or a year.
    pub fn parse(cell: &str) -> Option<Self> {
        let (opening, rest) = cell.split_at(cell.find(|c: char| !c.is_ascii_alphabetic() && c != '~')?);
        let (opening, rest) = (opening.to_ascii_lowercase(), rest.trim_start_matches(['.', ' ']));
        if let Some((qualifier, _)) =
            QUALIFIERS.iter().find(|(_, words)| words.split(' ').any(|word| word == opening))
        {
            return Some(Self { qualifier: Some(*qualifier), ..exact(rest)? });
        }
        if ["between", "bet"].contains(&opening.as_str()) {
            let (first, last) = rest.split_once(" and ").or(rest.split_once(" AND "))?;
            let last = exact(last).filter(|last| last.month.is_none())?;
            return Some(Self { qualifier: Some(Qualifier::Until(last.year)), ..exact(first)? });
        }
        exact(cell)
    }

    /// Whether it is what a database writes for no date, or for an end that has not come.
    pub fn is_placeholder(cell: &str) -> bool {
        ["9999-", "0000-00-00", "0001-01-01", "2999-12-31", "4712-12-31"]
            .iter()
            .any(|start| cell.starts_with(start))
            && DatePattern::is_figures(cell)
            || ["12/31/9999", "31/12/9999", "31.12.9999", "99991231"].contains(&split_time(cell).0)
    }
}

impl DatePattern {
    pub fn parse(text: &str) -> Result<Self, String> {
        let letters = text.to_ascii_uppercase().into_bytes();
        let runs = letters.chunk_by(|a, b| a == b).filter(|run| run[0].is_ascii_alphanumeric());
        let fields: Vec<(char, usize)> = runs.map(|run| (char::from(run[0]), run.len())).collect();
        let has = |letter: char| fields.iter().any(|field| field.0 == letter);
        if has('Y') && has('M') && fields.len() == 2 + usize::from(has('D')) {
            Ok(Self(fields))
        } else {
            Err("must give the order of Y, M and perhaps D, like M/D/YY, DD.MM.YYYY or YYYY-MM".to_owned())
        }
    }

    /// Whether a cell has the figures of a date, in whatever order.
    pub fn is_figures(cell: &str) -> bool {
        let parts = parts(split_time(cell).0);
        parts.len() == 3 && parts.iter().all(|part| part.parse::<u32>().is_ok())
    }

    /// With a `latest` day, a year of two digits lies in the hundred years up to it.
    pub fn read(&self, cell: &str, latest: Option<&Date>) -> Option<Date> {
        let (date, time) = split_time(cell);
        let mut parts = parts(date);
        if let [mut rest] = parts[..]
            && self.0.iter().all(|field| field.1 > 1)
            && rest.len() == self.0.iter().map(|field| field.1).sum::<usize>()
        {
            let cut = |field: &(char, usize)| {
                rest.split_at_checked(field.1).map(|(own, after)| (rest = after, own).1)
            };
            parts = self.0.iter().map(cut).collect::<Option<_>>()?;
        }
        let place = |letter: char| self.0.iter().position(|field| field.0 == letter);
        let part = |letter: char| parts.get(place(letter)?).copied().filter(|_| parts.len() == self.0.len());
        let month = month_named(part('M')?).or(small(part('M')?))?;
        let in_year = |year: i32| match part('D') {
            Some(day) => Some(Date { time: time.clone(), ..Date::new(year, month, small(day)?)? }),
            None => of_month(year, month),
        };
        match (part('Y')?.parse::<i32>().ok()?, part('Y')?.len(), latest) {
            (year, 4, _) => in_year(year),
            (_, 2, _) if self.0[place('Y')?].1 > 2 => None,
            (year, 2, None) => in_year(FIRST_SHORT_YEAR + (year - FIRST_SHORT_YEAR).rem_euclid(100)),
            (year, 2, Some(latest)) => {
                let last = latest.year - (latest.year - year).rem_euclid(100);
                in_year(last).filter(|date| !date.is_after(latest)).or_else(|| in_year(last - 100))
            }
            _ => None,
        }
    }
}

#[test]
fn reads_each_pattern() {
    let read = |pattern: &str, cell: &str, latest: Option<&Date>| {
        DatePattern::parse(pattern).unwrap().read(cell, latest).map(|date| date.to_string())
    };
    for (pattern, cell) in [
        ("M/D/YY", "3/7/85"),
        ("m/d/yy", "Mar 7th, 1985"),
        ("DD.MM.YYYY", "07.03.1985 00:00"),
        ("D-MMM-YY", "7-MAR-85"),
        ("YYYYMMDD", "19850307"),
        ("YYYY-MM-DD", "1985-3-7T00:00:00Z"),
    ] {
        assert_eq!(read(pattern, cell, None).unwrap(), "March 7, 1985", "{cell}");
    }
    assert_eq!(read("YYYY-MM", "1871-11", None).unwrap(), "November 1871");
    assert_eq!(read("D/M/YY", "2/1/29 14:05:00", None).unwrap(), "January 2, 2029 at 14:05");
    let today = Date::new(2027, 6, 1);
    assert_eq!(
        ["2/1/29", "1/6/27", "2/6/27"].map(|cell| read("D/M/YY", cell, today.as_ref()).unwrap()),
        ["January 2, 1929", "June 1, 2027", "June 2, 1927"]
    );
    assert!(
        ["2/30/2020", "13/1/2020", "1/2/20", "1/2", "soon"]
            .iter()
            .all(|cell| read("M/D/YYYY", cell, None).is_none())
    );
    assert!(["D/M", "M/D/Y/Y", "%d"].iter().all(|pattern| DatePattern::parse(pattern).is_err()));
}

#[test]
fn reads_a_date_that_needs_no_pattern_and_reads_its_own_words_back() {
    for (cell, said) in [
        ("2014-7-1", "July 1, 2014"),
        ("4 May 1990", "May 4, 1990"),
        ("mar 2021", "March 2021"),
        ("2024-03-07T14:05:00Z", "March 7, 2024 at 14:05 UTC"),
        ("-0043-03-15T00:00:00Z", "March 15, 44 BC"),
        ("0079", "AD 79"),
        ("c. 500 BCE", "about 500 BC"),
        ("BEF 3 MAR 1900", "before March 3, 1900"),
        ("BET 1840 AND 1845", "between 1840 and 1845"),
    ] {
        let date = Date::parse(cell).unwrap();
        assert_eq!((date.to_string().as_str(), Date::parse(said)), (said, Some(date)));
    }
    for cell in ["3/7/1985", "7-Mar-85", "2011-12", "May", "about 12", "1990s", "1990 – 5 May", "1200 10:30"]
    {
        assert_eq!(Date::parse(cell), None, "{cell}");
    }
}
