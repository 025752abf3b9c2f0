//! A phrasebook's folder: reading it, and what its examples stand for.

mod coverage;
mod folder;
mod lint;
mod nearest;
mod own_words;
mod tables;
mod texts;
mod written;

pub use coverage::Coverage;
pub use folder::{PhrasebookFolder, Split};
pub use lint::lint;
pub use own_words::labelled_question;
pub use tables::Tables;
pub use texts::{Comparison, Origin, PlannedTexts};
pub use written::{WrittenSentence, fields_named};
