//! What a text can say of a figure beyond the figure itself: its change, rank and share, and how it compares.
//! Each is true at the edges, or else is not said.

mod change;
mod comparison;
mod distribution;
mod phrases;
mod rank;
mod share;
mod terms;

pub use change::change;
pub use comparison::{Benchmark, comparison};
pub use distribution::{Distribution, compare};
pub use phrases::{Message, Phrases};
pub use rank::rank;
pub use share::share;
pub use terms::{Measure, PeerNames, Peers};
