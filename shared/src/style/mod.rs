//! A style: how to read and say each column of one kind of thing. `docs/styles.md` explains every key.

mod apply;
mod cells;
mod check;
mod dates;
mod file;
mod keys;
mod numbers;

pub use apply::{StyleError, Styled};
pub use cells::{flag_of, is_odd};
pub use check::Mistake;
pub use dates::DatePattern;
pub use file::StyleFileError;
pub use keys::{ColumnStyle, FORMAT, Kind, LetterCase, Pronoun, PronounChoice, ROW_NUMBER, Style};
pub use numbers::{NumberFormat, number_of};
