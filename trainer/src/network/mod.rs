//! HTTP: downloads, and the server of `sayso serve`.

pub mod download;
mod refusal;
pub mod server;
