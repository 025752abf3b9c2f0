//! The playground: one wasm module, which runs as the `page` and as its `worker`.
//!
//! The other modules need no browser, and also build natively for their tests.

pub mod board;
pub mod changes;
pub mod columns;
#[cfg(target_arch = "wasm32")]
mod deferred;
pub mod experiment;
pub mod history;
pub mod link;
#[cfg(target_arch = "wasm32")]
mod page;
pub mod phrases;
pub mod protocol;
pub mod report;
pub mod shelf;
pub mod site;
pub mod styles;
pub mod verdict;
pub mod work;
#[cfg(target_arch = "wasm32")]
mod worker;
