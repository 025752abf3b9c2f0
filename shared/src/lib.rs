//! Sayso's library: facts and a plan go in, English comes out.
//!
//! It touches no file, network or DOM, and builds natively and for wasm. The modules are listed in
//! layers: each uses only those listed before it, and `tests/layers.rs` holds them to that.

pub mod order;

mod hash;

mod unicode;

pub mod runtime;

pub mod english;

pub mod value;

pub mod facts;

pub mod plan;

pub mod notation;

pub mod message;

pub mod table;

pub mod align;

pub mod metrics;

pub mod inspect;

pub mod papers;

pub mod writer;

pub mod generate;

pub mod formats;

pub mod lessons;
