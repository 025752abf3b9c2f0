//! The `sayso` program: corpora, training, export, evaluation and generation on the command line.

pub mod architecture;
pub mod batch;
pub mod chunks;
pub mod claims;
pub mod commands;
pub mod corpus;
pub mod dataset;
pub mod device;
pub mod download;
pub mod evaluation;
pub mod files;
pub mod folders;
pub mod hub;
pub mod models;
pub mod nn;
mod output;
pub mod phrasebook;
pub mod pipeline;
pub mod process;
mod pruning;
pub mod recipe;
pub mod run;
pub mod server;
pub mod start;
mod starter;
pub mod t5;
pub mod training;
