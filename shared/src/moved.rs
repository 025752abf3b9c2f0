//! The library's former paths, until the trainer and the page use the present ones.

pub mod root {
    pub use crate::runtime::{bundle, model};

    pub mod backend {
        pub use crate::runtime::backend::{Epilogue as Then, *};
    }

    pub mod search {
        pub use crate::runtime::search::{Transition as Verdict, Unconstrained as Free, *};
    }

    pub mod tasks {
        pub use crate::runtime::tasks::{expect_ready as at_once, map_concurrently as side_by_side, *};
    }
}

pub mod tokenizer {
    pub use crate::{
        english::{Piece, Span, Token, capitalized, count_words, join, overlap, sentences, tokenize},
        papers::{
            leng::{
                Progress as Written, TripleCodec, TripleNotation, TripleSource, UNKNOWN_WORD,
                entity_placeholder, entity_token, length_token,
            },
            mehta::{RecordCodec, placeholder},
        },
        runtime::tokenizer::{END, PAD, START, Subwords, Vocabulary, WORD_START},
    };
}

pub mod facts {
    pub use crate::{
        english::{Date, MONTHS},
        papers::mehta::{KnownSlot, Schema, SlotSpec, value_key},
    };
}

pub mod predicate {
    pub use crate::english::{as_flag, humanize, is_function_word, is_plural, stem};
}

pub mod align {
    pub use crate::{
        english::is_negation,
        papers::{
            align_triples,
            mehta::{Reading, RecordAlignment, SlotMention, align_record, as_restaurant, restaurant_schema},
            plan_of,
        },
    };
}

pub mod metrics {
    pub use crate::papers::{leng::control, mehta::slot_error};
}

pub mod planner {
    pub use crate::{
        papers::{
            leng::{LengthPredictor, depth_first_plan},
            mehta::{SEQ2SEQ_MODEL, Seq2seqPlanner, TopFrequent},
        },
        plan::random_plan,
    };
}

impl crate::align::Adherence {
    pub fn of(graph: &crate::facts::Graph, scripts: &[crate::plan::Script], text: &str) -> Self {
        crate::papers::adherence(graph, scripts, text)
    }
}
