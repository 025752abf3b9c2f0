//! A phrasebook's folder: reading it, and what its examples stand for.

mod folder;
mod lint;
mod own_words;
mod written;

pub use folder::{PhrasebookFolder, Split};
pub use lint::lint;
pub use own_words::labelled_question;
pub use written::{WrittenSentence, fields_named};
