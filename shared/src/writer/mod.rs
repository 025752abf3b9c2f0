//! The writer, which says any facts. The phrasebook gives each fact a wording, a grammar lists the ways to
//! join a sentence's wordings, and the model chooses among them.

mod check;
mod codec;
mod constructions;
mod lattice;
mod lexicalization;
mod part;
pub mod phrasebook;
mod planning;
mod ranking;
mod referent;
mod spelling;
pub mod template;
mod wording;

pub use check::{Adherence, Check, Departure, Fault, refusal};
pub use codec::{PLACEHOLDERS, WriterCodec, placeholder_piece};
pub use lattice::{Cost, Lattice};
pub use lexicalization::Lexicalization;
pub use part::{Part, render};
pub use phrasebook::Phrasebook;
pub use planning::{
    LearnedPlanner, best_plans, implied, is_gender, is_idle, split_to_fit, without_duplicates,
};
pub use ranking::{
    Decoding, Memory, PHRASEBOOK_FILE, Recall, SEARCHES_AT_ONCE, Sentence, SentenceWriter, TAUGHT_FILE,
    TaughtSentences, WriterModel, WriterPlanners, Written,
};
pub use ranking::{characters, length};
pub use referent::Pronoun;
pub use wording::{Answers, Question, WordingSource, as_in_style, is_tail, unescaped};
