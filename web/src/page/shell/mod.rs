//! What every view stands on: the site and its models, the worker, the browser, and the frame of the page.

pub mod browser;
pub mod engine;
pub mod footer;
pub mod header;
mod navigation;
mod state;
pub mod storage;
pub mod widgets;

pub use navigation::{Place, board_of_entry};
pub use state::{PageState, State};
