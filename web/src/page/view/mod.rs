//! The page's components.

mod app;
mod chip;
mod column;
mod compare;
mod drag;
mod examples;
mod footer;
mod graph;
mod header;
mod inside;
mod length;
mod lessons;
mod marks;
mod own_facts;
mod planners;
mod reads;
mod results;
mod rows;
mod settings;
mod table;
mod table_rows;
mod text;
mod widgets;

pub use app::App;
