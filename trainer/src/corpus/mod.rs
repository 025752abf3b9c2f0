//! Corpus files: facts with the texts that people wrote for them.

mod columns;
mod enriched;
mod entry;
pub mod fetch;
mod read;
mod rel2text;
mod selection;

pub use columns::{ColumnArgs, Reading};
pub use enriched::AnnotatedText;
pub use entry::Entry;
pub use read::{Fault, files, read, read_annotated, read_file, read_with_references, rows, rows_of};
pub use selection::Selection;
