//! A style: how to read and say each column of one kind of thing. `docs/styles.md` explains every key.

mod check;
mod day;
mod file;
mod keys;
mod over;

pub use check::Mistake;
pub use day::Day;
pub use file::StyleFileError;
pub use keys::{ColumnStyle, FORMAT, Kind, LetterCase, Pronoun, PronounChoice, ROW_NUMBER, Style};
