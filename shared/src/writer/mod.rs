//! The writer, which says any facts. The phrasebook gives each fact a wording, a grammar lists the ways to
//! join a sentence's wordings, and the model chooses among them.

mod aggregation;
mod check;
mod codec;
mod decoding;
mod field_name;
mod format_one;
mod implied;
mod lattice;
mod learned_planner;
pub mod length;
mod lexicalization;
mod mask;
mod memory;
mod model;
mod own_words;
mod part;
pub mod phrasebook;
mod planner;
mod question;
mod read_back;
mod referent;
mod sentence;
mod subjects;
mod taught;
mod verbatim;
mod worded_fact;

pub use check::{Check, refusal};
pub use codec::{PLACEHOLDERS, WriterCodec, placeholder_piece};
pub use decoding::{Decoding, SEARCHES_AT_ONCE, SentenceWriter, Written};
pub use implied::{implied, is_gender, without_duplicates};
pub use lattice::{Cost, Lattice};
pub use learned_planner::LearnedPlanner;
pub use lexicalization::Lexicalization;
pub use memory::Memory;
pub use model::{PHRASEBOOK_FILE, TAUGHT_FILE, WriterModel, WriterPlanners};
pub use part::{Part, render};
pub use phrasebook::Phrasebook;
pub use planner::best_plans;
pub use question::{Answers, Question};
pub use read_back::{Adherence, Departure, Fault};
pub use referent::Pronoun;
pub use sentence::Sentence;
pub use taught::TaughtSentences;
pub use verbatim::{as_in_style, unescaped};
pub use worded_fact::WordingSource;
