//! How a column's dates are written, as in `M/D/YY`.

use crate::english::{Date, MONTHS, is_midnight};

/// As in spreadsheets, a year of two digits lies in the hundred years from this one.
const FIRST_SHORT_YEAR: u32 = 1930;

/// The order of the day, the month and the year, each with its number of letters. Any marks may part them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct DatePattern(Vec<(char, usize)>);

/// A cell's date, and its time of day if it has one.
fn without_time(cell: &str) -> (&str, Option<&str>) {
    let start = cell.find(':').and_then(|colon| cell[..colon].rfind([' ', 'T']));
    start.map_or((cell, None), |start| (cell[..start].trim_end_matches(" at"), Some(&cell[start + 1..])))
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

fn month_of(part: &str) -> Option<u32> {
    let is_meant = |month: &&str| {
        part.len() >= 3 && month.get(..part.len()).is_some_and(|start| start.eq_ignore_ascii_case(part))
    };
    let named = MONTHS.iter().position(is_meant).map(|index| index as u32 + 1);
    named.or_else(|| part.parse().ok().filter(|_| part.len() <= 2))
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
        let parts = parts(without_time(cell).0);
        parts.len() == 3 && parts.iter().all(|part| part.parse::<u32>().is_ok())
    }

    /// A day as ISO writes it, which the text spells out, and a month or a time in words.
    pub fn read(&self, cell: &str) -> Option<String> {
        let (date, time) = without_time(cell);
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
        let year = match (part('Y')?.parse::<u32>().ok()?, part('Y')?.len()) {
            (year, 4) => year,
            (year, 2) if self.0[place('Y')?].1 <= 2 => {
                FIRST_SHORT_YEAR + (year + 100 - FIRST_SHORT_YEAR % 100) % 100
            }
            _ => return None,
        };
        let day = part('D').map_or(Some(1), |day| day.parse().ok().filter(|_| day.len() <= 2))?;
        let date = Date::new(year, month_of(part('M')?)?, day)?;
        Some(match (part('D'), time.filter(|time| !is_midnight(time))) {
            (None, _) => format!("{} {year}", MONTHS[date.month as usize - 1]),
            (_, None) => format!("{year}-{:02}-{day:02}", date.month),
            (_, Some(time)) => format!("{date} at {}", time.replace('Z', " UTC")),
        })
    }
}

#[test]
fn reads_each_way_to_write_a_date() {
    let read = |pattern: &str, cell: &str| DatePattern::parse(pattern).unwrap().read(cell);
    for (pattern, cell) in [
        ("M/D/YY", "3/7/85"),
        ("m/d/yy", "Mar 7th, 1985"),
        ("DD.MM.YYYY", "07.03.1985 00:00"),
        ("D-MMM-YY", "7-MAR-85"),
        ("YYYYMMDD", "19850307"),
        ("YYYY-MM-DD", "1985-3-7T00:00:00Z"),
    ] {
        assert_eq!(read(pattern, cell).as_deref(), Some("1985-03-07"), "{cell}");
    }
    assert_eq!(read("YYYY-MM", "1871-11").unwrap(), "November 1871");
    assert_eq!(read("D/M/YY", "2/1/29 14:05").unwrap(), "January 2, 2029 at 14:05");
    assert_eq!(
        ["2/30/2020", "13/1/2020", "1/2/20", "1/2", "soon"].map(|cell| read("M/D/YYYY", cell)),
        [const { None }; 5]
    );
    assert!(["D/M", "M/D/Y/Y", "%d"].iter().all(|pattern| DatePattern::parse(pattern).is_err()));
}
