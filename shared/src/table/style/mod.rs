//! A style: how to read and say each column of one kind of thing. `docs/styles.md` explains every key.

mod alternatives;
mod answer;
mod check;
mod check_derived;
mod day;
mod derived;
mod file;
mod ideas;
mod inserts;
mod keys;
mod over;
mod placements;

pub use answer::style_in;
pub use check::Mistake;
pub use day::Day;
pub use derived::{Derivation, Reference};
pub use file::{StyleFileError, toml_key};
pub use inserts::{in_braces, insert_index, insert_mark};
pub use keys::{
    Case, ColumnStyle, FORMAT, Kind, LetterCase, Pronoun, PronounChoice, ROW_NUMBER, Style, is_phrase,
};
pub use placements::Placements;
