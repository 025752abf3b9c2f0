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
    pub use crate::runtime::tokenizer::*;
}
