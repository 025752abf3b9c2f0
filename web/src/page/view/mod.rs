//! The page's components.

mod app;
mod cases;
mod chat;
mod chip;
mod column;
mod derived;
mod drag;
mod examples;
mod experiment;
mod findings;
mod footer;
mod graph;
mod guide;
mod header;
mod inside;
mod learning;
mod length;
mod lessons;
mod marks;
mod own_facts;
mod planners;
mod questions;
mod reads;
mod report;
mod results;
mod rows;
mod settings;
mod table;
mod table_rows;
mod text;
mod widgets;
mod workspace;

pub use app::App;
