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
    /// Reads `1964-10-13`, if that day exists.
    pub fn from_iso(text: &str) -> Option<Self> {
        let number = |part: &str, digits: usize| {
            part.parse::<u32>()
                .ok()
                .filter(|_| part.len() == digits && part.bytes().all(|byte| byte.is_ascii_digit()))
        };
        let [year, month, day] = text.split('-').collect::<Vec<_>>().try_into().ok()?;
        let (year, month, day) = (number(year, 4)?, number(month, 2)?, number(day, 2)?);
        let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
        let days = [31, 28 + u32::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
        (year >= 1000 && (1..=*days.get(month.checked_sub(1)? as usize)?).contains(&day)).then_some(Self {
            year,
            month,
            day,
        })
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}, {}", MONTHS[self.month as usize - 1], self.day, self.year)
    }
}

#[test]
fn spells_out_only_real_dates() {
    assert_eq!(Date::from_iso("2000-02-29").unwrap().to_string(), "February 29, 2000");
    for text in ["1900-02-29", "2020-13-01", "2020-00-01", "2020-1-01", "0001-01-01", "2020-+1-01"] {
        assert_eq!(Date::from_iso(text), None, "{text}");
    }
}
