//! Calendar dates in values.

use std::fmt;

use super::WordList;

pub static DATE_FILLERS: WordList = WordList::new(include_str!("data/date_fillers.txt"));

pub const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Date {
    pub year: u32,
    /// From 1.
    pub month: u32,
    pub day: u32,
}

impl Date {
    /// If that day exists.
    pub fn new(year: u32, month: u32, day: u32) -> Option<Self> {
        let is_leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
        let days = [31, 28 + u32::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
        let exists =
            (1000..10_000).contains(&year) && (1..=*days.get(month.checked_sub(1)? as usize)?).contains(&day);
        exists.then_some(Self { year, month, day })
    }

    /// Reads `1964-10-13`, also with the midnight that databases add to a day.
    pub fn from_iso(text: &str) -> Option<Self> {
        let number = |part: &str, digits: usize| {
            part.parse::<u32>()
                .ok()
                .filter(|_| part.len() == digits && part.bytes().all(|byte| byte.is_ascii_digit()))
        };
        let day =
            text.split_once(['T', ' ']).filter(|(_, time)| is_midnight(time)).map_or(text, |(day, _)| day);
        let [year, month, day] = day.split('-').collect::<Vec<_>>().try_into().ok()?;
        Self::new(number(year, 4)?, number(month, 2)?, number(day, 2)?)
    }
}

/// Whether it is `00:00`, with any seconds, fraction or zone.
pub fn is_midnight(time: &str) -> bool {
    let clock = time.split(['Z', '+', '-']).next().unwrap_or_default().trim_end_matches(" UTC");
    clock.contains(':') && clock.chars().all(|c| "0:.".contains(c))
        || matches!(clock, "12:00 AM" | "12:00:00 AM")
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}, {}", MONTHS[self.month as usize - 1], self.day, self.year)
    }
}

#[test]
fn spells_out_only_real_dates() {
    assert_eq!(Date::from_iso("2000-02-29").unwrap().to_string(), "February 29, 2000");
    assert_eq!(Date::from_iso("1985-03-07T00:00:00.000+01:00"), Date::new(1985, 3, 7));
    for text in [
        "1985-03-07T00:00:01Z",
        "1900-02-29",
        "2020-13-01",
        "2020-00-01",
        "2020-1-01",
        "0001-01-01",
        "2020-+1-01",
    ] {
        assert_eq!(Date::from_iso(text), None, "{text}");
    }
}
