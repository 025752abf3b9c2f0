//! Where a fact's wording comes from: a style, the phrasebook, or its field's own words.

mod own_words;
mod question;
mod subjects;
pub mod verbatim;
mod worded_fact;

pub use own_words::{describes, is_prose, lead, own_wordings, unless_unsure};
pub use question::{Answers, Question};
pub use subjects::{Evidence, Lookup};
pub use verbatim::{as_in_style, is_set_off, is_tail, unescaped, with_unit};
pub use worded_fact::{WordedFact, WordingSource};
