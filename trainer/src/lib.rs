//! The `sayso` program: corpora, training, export, evaluation and generation on the command line.

pub mod commands;
pub mod corpus;
pub mod dataset;
pub mod disk;
pub mod evaluation;
pub mod generation;
pub mod models;
pub mod network;
pub mod nn;
pub mod phrasebook;
pub mod pipeline;
pub mod pretrained;
pub mod process;
pub mod recipe;
pub mod training;
pub mod tune;
