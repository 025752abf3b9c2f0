//! The words of a date.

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
