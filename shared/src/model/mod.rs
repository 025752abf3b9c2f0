//! Inference for each architecture. Models see token ids only.

mod lstm;
mod transformer;

pub use lstm::Lstm;
pub use transformer::{EncodedSource, Transformer, position_bucket};

/// A model that has read its source and writes the target token by token.
pub trait Decoder {
    /// What one hypothesis remembers of its tokens.
    type State: Clone;

    /// The state before any token, and the token to feed first.
    fn start(&self) -> (Self::State, u32);

    /// Feeds each state its token, and gives the logits of the next: `[states, vocabulary]`.
    /// `countdown` tells a model that can use it how many words each state has left.
    fn step(&self, states: &mut [Self::State], tokens: &[u32], countdown: &[u32]) -> Vec<f32>;
}
