//! HTTP: downloads, and the server of `sayso serve`.

pub mod download;
pub mod server;
