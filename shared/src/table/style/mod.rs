//! A style: how to read and say each column of one kind of thing. `docs/styles.md` explains every key.

mod alternatives;
mod check;
mod check_derived;
mod day;
mod derived;
mod file;
mod ideas;
mod keys;
mod over;

pub use check::Mistake;
pub use day::Day;
pub use derived::{Derivation, Placements, Reference, in_braces, insert_index, insert_mark};
pub use file::StyleFileError;
pub use keys::{Case, ColumnStyle, FORMAT, Kind, LetterCase, Pronoun, PronounChoice, ROW_NUMBER, Style};
